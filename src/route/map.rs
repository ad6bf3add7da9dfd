//! A board of free and forbidden cells, kept as 8 x 8 tiles of one bit a cell.

use std::fmt::{self, Write};
use std::io::Read;
use std::str::FromStr;

use super::{Piece, moving_ai};
use crate::grid::{Alphabet, GridReader, Sheet, Unique, check_size, only_entry};
use crate::{Cell, Entry, InputError};

/// The lowest bit of a code says that the cell is free.
const MARKS: Alphabet = Alphabet {
    cells: &[(b'.', 1), (b'#', 0), (b'S', 3), (b'T', 5)],
    unique: &[Unique { code: 3, name: "start" }, Unique { code: 5, name: "target" }],
    legend: ". free, # forbidden, S start or T target",
};

/// A board, perhaps with a start and a target marked on it.
///
/// It parses from rows of `.`, `#`, `S` and `T`, or from a Moving AI `.map` file, and displays as such rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    size: (usize, usize),
    /// Tiles in a row of tiles. The board has a border of empty tiles, so each of its own has eight neighbours.
    pub(super) stride: usize,
    /// Bit `8 * row + column` of a tile is set if that cell is free.
    pub(super) tiles: Vec<u64>,
    marks: [Option<Cell>; 2],
}

/// A map with a piece, a start and a target: the question that [`Route::solve`] answers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub(crate) map: Map,
    pub(crate) piece: Piece,
    pub(crate) start: Cell,
    pub(crate) target: Cell,
}

impl Map {
    /// The most cells a map may have: 16,384 x 16,384, in any shape.
    pub const MAX_CELLS: usize = 1 << 28;

    /// A map with no forbidden cell and no marks.
    pub fn open(rows: usize, cols: usize) -> Result<Self, InputError> {
        check_size(rows, cols, Self::MAX_CELLS).map_err(InputError::new)?;
        let row = vec![1; cols];
        Ok(Self::pack((rows, cols), std::iter::repeat_n(&row[..], rows)))
    }

    /// A map without marks, from rows in which `true` is free.
    pub fn from_rows<R: AsRef<[bool]>>(rows: &[R]) -> Result<Self, InputError> {
        Sheet::from_flags(rows, &MARKS, Self::MAX_CELLS).and_then(Self::from_sheet)
    }

    /// The maps of a file, one by one. A bad one does not hide those after it.
    pub fn read_all<'a>(input: impl Read + 'a) -> impl Iterator<Item = Entry<Self>> {
        GridReader::new(input, &MARKS, moving_ai::DIALECT, Self::MAX_CELLS).puzzles(Self::from_sheet)
    }

    fn from_sheet(sheet: Sheet) -> Result<Self, InputError> {
        let marks = sheet.found.map(|found| found.map(|index| Cell::at(index, sheet.cols)));
        Ok(Self { marks, ..Self::pack((sheet.rows(), sheet.cols), sheet.cells.chunks(sheet.cols)) })
    }

    fn pack<'a>(size: (usize, usize), rows: impl Iterator<Item = &'a [u8]>) -> Self {
        let stride = size.1.div_ceil(8) + 1;
        let mut tiles = vec![0; (size.0.div_ceil(8) + 2) * stride + 1];
        // The product gathers the lowest bits of eight bytes in the highest byte.
        let bits = |codes: [u8; 8]| {
            (u64::from_le_bytes(codes) & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56
        };
        for (row, codes) in rows.enumerate() {
            let (whole, rest) = codes.as_chunks::<8>();
            let last = std::array::from_fn(|col| rest.get(col).copied().unwrap_or(0));
            for (tile, &codes) in tiles[(row / 8 + 1) * stride + 1..].iter_mut().zip(whole.iter().chain([&last])) {
                *tile |= bits(codes) << (row % 8 * 8);
            }
        }
        Self { size, stride, tiles, marks: [None; 2] }
    }

    /// Rows and columns.
    pub fn size(&self) -> (usize, usize) {
        self.size
    }

    /// Whether `cell` is on the map and free.
    #[inline]
    pub fn is_free(&self, cell: Cell) -> bool {
        self.has(&self.tiles, cell)
    }

    /// Whether `cell` is on the map, and set in `plane`, which is laid out like the map's tiles.
    #[inline(always)]
    pub(super) fn has(&self, plane: &[u64], cell: Cell) -> bool {
        cell.row < self.size.0 && cell.col < self.size.1 && {
            let (tile, bit) = self.locate(cell);
            plane[tile] & bit != 0
        }
    }

    /// The tile of a cell of the map, and its bit there.
    #[inline]
    pub(super) fn locate(&self, cell: Cell) -> (usize, u64) {
        ((cell.row / 8 + 1) * self.stride + cell.col / 8 + 1, 1 << (cell.row % 8 * 8 + cell.col % 8))
    }

    /// The cell of a tile's lowest set bit.
    #[inline]
    pub(super) fn cell(&self, tile: usize, bits: u64) -> Cell {
        let (corner, bit) = (Cell::at(tile - 1, self.stride), bits.trailing_zeros() as usize);
        Cell::new((corner.row - 1) * 8 + bit / 8, corner.col * 8 + bit % 8)
    }

    /// Asks for the way of `piece` between two free cells. `None` stands for the cell marked `S` or `T`.
    pub fn route(self, piece: Piece, from: Option<Cell>, to: Option<Cell>) -> Result<Route, InputError> {
        let (start, target) = (self.start(from)?, self.endpoint(to.or(self.marks[1]), "target", "T")?);
        Ok(Route { map: self, piece, start, target })
    }

    #[cfg(feature = "cli")]
    pub(crate) fn has_target(&self) -> bool {
        self.marks[1].is_some()
    }

    pub(super) fn start(&self, from: Option<Cell>) -> Result<Cell, InputError> {
        self.endpoint(from.or(self.marks[0]), "start", "S")
    }

    fn endpoint(&self, cell: Option<Cell>, name: &str, mark: &str) -> Result<Cell, InputError> {
        let (rows, cols) = self.size;
        Err(InputError::new(match cell {
            Some(cell) if self.is_free(cell) => return Ok(cell),
            Some(cell) if cell.row < rows && cell.col < cols => format!("the {name} {cell} is a forbidden cell"),
            Some(cell) => format!("the {name} {cell} is off the map, which has {rows} rows and {cols} columns"),
            None => format!("the map has no {name}: mark one with {mark}, or give its row and column"),
        }))
    }
}

impl FromStr for Map {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        only_entry(Self::read_all(text.as_bytes()))
    }
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in 0..self.size.0 {
            for cell in (0..self.size.1).map(|col| Cell::new(row, col)) {
                let mark = self.marks.iter().position(|&mark| mark == Some(cell));
                f.write_char(mark.map_or(if self.is_free(cell) { '.' } else { '#' }, |mark| ['S', 'T'][mark]))?;
            }
            f.write_char('\n')?;
        }
        Ok(())
    }
}
