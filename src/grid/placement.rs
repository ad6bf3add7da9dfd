//! A rectangle of a map, turned or mirrored.

use super::{Cell, Size};

/// The bits of [`Placement::symmetry`]. Rows and columns are reversed first, and swapped last.
const REVERSES_ROWS: u8 = 1;
const REVERSES_COLS: u8 = 2;
const TRANSPOSES: u8 = 4;

/// A rectangle of a map, with one of the eight symmetries of a square.
///
/// Its *image* is the rectangle cut out and then turned or mirrored, with cells of its own that
/// count from 0. For example:
///
/// ```text
/// rectangle    symmetry 1    symmetry 2    symmetry 4    symmetry 5
/// abc          def           cba           ad            da
/// def          abc           fed           be            eb
///                                          cf            fc
/// ```
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    /// The rectangle's top left cell on the map.
    pub corner: Cell,
    /// Its rows and columns on the map.
    pub size: Size,
    /// From 0, which changes nothing, to 7. Bit 0 reverses the order of the rows, bit 1 that of the
    /// columns, and bit 2 then swaps rows and columns.
    pub symmetry: u8,
}

impl Placement {
    pub const SYMMETRIES: u8 = 8;

    /// The symmetries below this number swap nothing, so their images have the rectangle's size.
    pub const SIZE_KEEPING_SYMMETRIES: u8 = TRANSPOSES;

    /// The whole of a map of this size.
    pub fn whole(size: Size, symmetry: u8) -> Self {
        Self {
            corner: Cell::new(0, 0),
            size,
            symmetry,
        }
    }

    /// The same rectangle with each of the eight symmetries.
    pub fn with_each_symmetry(self) -> impl Iterator<Item = Self> {
        (0..Self::SYMMETRIES).map(move |symmetry| Self { symmetry, ..self })
    }

    /// The rows and columns of the image.
    pub fn image_size(self) -> Size {
        self.transposed(self.size)
    }

    /// The steps on the map, as rows and columns, that a step down and a step right in the image
    /// come to.
    pub fn axes(self) -> [[i8; 2]; 2] {
        let sign = |bit: u8| if self.has(bit) { -1 } else { 1 };
        let down = [sign(REVERSES_ROWS), 0];
        let right = [0, sign(REVERSES_COLS)];
        self.transposed((down, right)).into()
    }

    /// Where a cell of the map is in the image, if it lies in the rectangle.
    pub fn image(self, cell: Cell) -> Option<Cell> {
        let (rows, cols) = self.size;
        let row = cell.row.checked_sub(self.corner.row)?;
        let col = cell.col.checked_sub(self.corner.col)?;
        if row >= rows || col >= cols {
            return None;
        }
        let (row, col) = self.transposed(self.reversed((row, col)));
        Some(Cell::new(row, col))
    }

    /// Where a cell of the image is on the map.
    pub fn original(self, cell: Cell) -> Cell {
        let (row, col) = self.reversed(self.transposed((cell.row, cell.col)));
        Cell::new(self.corner.row + row, self.corner.col + col)
    }

    fn has(self, bit: u8) -> bool {
        self.symmetry & bit != 0
    }

    /// Swaps a pair, if the symmetry swaps rows and columns.
    fn transposed<T>(self, (first, second): (T, T)) -> (T, T) {
        if self.has(TRANSPOSES) {
            (second, first)
        } else {
            (first, second)
        }
    }

    /// Counts a row and a column of the rectangle from the other side, where the symmetry says so.
    fn reversed(self, (mut row, mut col): (usize, usize)) -> (usize, usize) {
        let (rows, cols) = self.size;
        if self.has(REVERSES_ROWS) {
            row = rows - 1 - row;
        }
        if self.has(REVERSES_COLS) {
            col = cols - 1 - col;
        }
        (row, col)
    }
}
