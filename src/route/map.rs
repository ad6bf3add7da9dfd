//! A board of free and forbidden cells, kept as 8 x 8 tiles of one bit a cell.

use std::fmt;
use std::sync::Arc;

use super::Piece;
use crate::grid::check_size;
use crate::text::Sheet;
use crate::{Cell, InputError, Setting};

/// The places of the two ends in a map's marks.
pub(super) const START: usize = 0;
pub(super) const TARGET: usize = 1;

/// A board, perhaps with a start and a target marked on it.
///
/// It parses from rows of `.`, `#`, `S` and `T`, or from a Moving AI `.map` file, and displays as such rows. A clone
/// shares its cells.
#[derive(Clone, Debug, Eq)]
pub struct Map {
    size: (usize, usize),
    /// Tiles in a row of tiles. The board has a border of empty tiles, so each of its own has eight neighbours.
    pub(super) stride: usize,
    /// Bit `8 * row + column` of a tile is set if that cell is free. An open board keeps no tiles, so that asking for a
    /// huge one costs nothing.
    tiles: Arc<[u64]>,
    pub(super) marks: [Option<Cell>; 2],
}

/// A map with a piece, a start and a target: the question that [`Route::solve`] answers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub(crate) map: Map,
    pub(crate) piece: Piece,
    pub(crate) start: Cell,
    pub(crate) target: Cell,
}

/// A tile with its rows and columns exchanged. Each step swaps the corners of blocks, of 2, 4 and then 8 cells a side.
fn transposed(mut tile: u64) -> u64 {
    for (distance, corners) in [
        (7, 0x00aa_00aa_00aa_00aa),
        (14, 0x0000_cccc_0000_cccc),
        (28, 0x0000_0000_f0f0_f0f0),
    ] {
        let difference = (tile ^ (tile >> distance)) & corners;
        tile ^= difference ^ (difference << distance);
    }
    tile
}

impl Map {
    /// The most cells a map may have: 16,384 x 16,384, in any shape.
    pub const MAX_CELLS: usize = 1 << 28;

    /// A map with no forbidden cell and no marks.
    pub fn open(rows: usize, cols: usize) -> Result<Self, InputError> {
        check_size(rows, cols, Self::MAX_CELLS).map_err(InputError::new)?;
        Ok(Self {
            size: (rows, cols),
            stride: cols.div_ceil(8) + 1,
            tiles: Arc::default(),
            marks: [None; 2],
        })
    }

    /// A map without marks, from rows in which `true` is free.
    pub fn from_rows<R: AsRef<[bool]>>(rows: &[R]) -> Result<Self, InputError> {
        Sheet::from_flags(rows, Self::MAX_CELLS).map(|sheet| Self::from_sheet(&sheet))
    }

    pub(super) fn from_sheet(sheet: &Sheet) -> Self {
        let marks = sheet
            .ends
            .map(|end| end.map(|index| Cell::at(index, sheet.cols)));
        Self {
            marks,
            ..Self::pack(sheet.size(), sheet.cells.chunks(sheet.cols))
        }
    }

    pub(super) fn tile_count(&self) -> usize {
        (self.size.0.div_ceil(8) + 2) * self.stride + 1
    }

    /// Tells `take` the number and the free cells of each tile that has any.
    pub(super) fn for_each_tile(&self, mut take: impl FnMut(usize, u64)) {
        if !self.tiles.is_empty() {
            return self
                .tiles
                .iter()
                .enumerate()
                .for_each(|(tile, &free)| take(tile, free));
        }
        let (rows, cols) = self.size;
        for top in (0..rows).step_by(8) {
            let first_column = 0x0101_0101_0101_0101u64 >> (8 * (top + 8).saturating_sub(rows));
            for left in (0..cols).step_by(8) {
                take(
                    self.locate(Cell::new(top, left)).0,
                    first_column * ((1 << (cols - left).min(8)) - 1),
                );
            }
        }
    }

    fn pack<'a>(size: (usize, usize), rows: impl Iterator<Item = &'a [u8]>) -> Self {
        let stride = size.1.div_ceil(8) + 1;
        let mut tiles = vec![0; (size.0.div_ceil(8) + 2) * stride + 1];
        // Each tile is filled with a byte for each column, which takes only a shift for eight cells, and then turned.
        for (row, codes) in rows.enumerate() {
            let bits =
                |codes: [u8; 8]| (u64::from_le_bytes(codes) & 0x0101_0101_0101_0101) << (row % 8);
            let band = &mut tiles[(row / 8 + 1) * stride + 1..];
            let (whole, rest) = codes.as_chunks::<8>();
            for (tile, &codes) in band.iter_mut().zip(whole) {
                *tile |= bits(codes);
            }
            band[whole.len()] |= bits(std::array::from_fn(|col| {
                rest.get(col).copied().unwrap_or(0)
            }));
        }
        for tile in &mut tiles {
            *tile = transposed(*tile);
        }
        Self {
            size,
            stride,
            tiles: tiles.into(),
            marks: [None; 2],
        }
    }

    /// Rows and columns.
    pub fn size(&self) -> (usize, usize) {
        self.size
    }

    /// Whether `cell` is on the map and free.
    #[inline]
    pub fn is_free(&self, cell: Cell) -> bool {
        if self.tiles.is_empty() {
            cell.row < self.size.0 && cell.col < self.size.1
        } else {
            self.has(&self.tiles, cell)
        }
    }

    /// The cell marked `S`.
    pub fn start(&self) -> Option<Cell> {
        self.marks[0]
    }

    /// The cell marked `T`.
    pub fn target(&self) -> Option<Cell> {
        self.marks[1]
    }

    pub(crate) fn text_rows(&self) -> impl Iterator<Item = String> {
        let mark = |cell: Cell| match self.marks.iter().position(|&mark| mark == Some(cell)) {
            Some(end) => ['S', 'T'][end],
            None if self.is_free(cell) => '.',
            None => '#',
        };
        (0..self.size.0).map(move |row| {
            (0..self.size.1)
                .map(|col| mark(Cell::new(row, col)))
                .collect()
        })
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
        (
            (cell.row / 8 + 1) * self.stride + cell.col / 8 + 1,
            1 << (cell.row % 8 * 8 + cell.col % 8),
        )
    }

    /// The cell of a tile's lowest set bit.
    #[inline]
    pub(super) fn cell(&self, tile: usize, bits: u64) -> Cell {
        let (corner, bit) = (
            Cell::at(tile - 1, self.stride),
            bits.trailing_zeros() as usize,
        );
        Cell::new((corner.row - 1) * 8 + bit / 8, corner.col * 8 + bit % 8)
    }

    /// Asks for the way of `piece` between two free cells. `None` stands for the cell marked `S` or `T`.
    pub fn route(
        self,
        piece: Piece,
        from: Option<Cell>,
        to: Option<Cell>,
    ) -> Result<Route, InputError> {
        let (start, target) = (self.end(START, from)?, self.end(TARGET, to)?);
        Ok(Route {
            map: self,
            piece,
            start,
            target,
        })
    }

    /// The same map with these ends in place of those that it marks. They must be free.
    pub(crate) fn with_ends(mut self, ends: [Option<Cell>; 2]) -> Result<Self, InputError> {
        for (which, given) in ends
            .into_iter()
            .enumerate()
            .filter(|(_, given)| given.is_some())
        {
            self.marks[which] = Some(self.end(which, given)?);
        }
        Ok(self)
    }

    /// The start or the target: the cell given, or else the one marked. It must be free.
    pub(super) fn end(&self, which: usize, given: Option<Cell>) -> Result<Cell, InputError> {
        let (name, mark, setting) = [
            ("start", 'S', Setting::Start),
            ("target", 'T', Setting::Target),
        ][which];
        let (rows, cols) = self.size;
        let Some(cell) = given.or(self.marks[which]) else {
            return Err(InputError::new(format!(
                "the map has no {name}: none is marked with {mark}"
            ))
            .settled_by(setting));
        };
        if cell.row >= rows || cell.col >= cols {
            Err(InputError::new(format!(
                "the {name} {cell} is off the map, which has {rows} rows and {cols} columns"
            )))
        } else if !self.is_free(cell) {
            Err(InputError::new(format!(
                "the {name} {cell} is a forbidden cell"
            )))
        } else {
            Ok(cell)
        }
    }
}

impl Route {
    /// The board.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// What moves on it.
    pub fn piece(&self) -> Piece {
        self.piece
    }

    /// Where the piece starts.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// Where it must get to.
    pub fn target(&self) -> Cell {
        self.target
    }
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        let free_cells = |map: &Self| match &map.tiles[..] {
            [] => map.size.0 * map.size.1,
            tiles => tiles.iter().map(|tile| tile.count_ones() as usize).sum(),
        };
        let is_either_open = self.tiles.is_empty() || other.tiles.is_empty();
        (self.size, self.marks) == (other.size, other.marks)
            && if is_either_open {
                free_cells(self) == free_cells(other)
            } else {
                self.tiles == other.tiles
            }
    }
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text_rows().try_for_each(|row| writeln!(f, "{row}"))
    }
}
