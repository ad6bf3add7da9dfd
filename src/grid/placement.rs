//! A rectangle of a map, turned or mirrored.

use crate::Cell;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    pub corner: Cell,
    /// Its rows and columns on the map.
    pub size: (usize, usize),
    /// From 0 to 7: the bits say whether rows are reversed, columns are, and then both are swapped.
    pub symmetry: u8,
}

impl Placement {
    pub const SYMMETRIES: u8 = 8;

    fn swapped<T>(self, (first, second): (T, T)) -> (T, T) {
        if self.symmetry & 4 == 0 {
            (first, second)
        } else {
            (second, first)
        }
    }

    fn reversed(self, (row, col): (usize, usize)) -> (usize, usize) {
        let flip = |at: usize, length: usize, bit: u8| {
            if self.symmetry & bit == 0 {
                at
            } else {
                length - 1 - at
            }
        };
        (flip(row, self.size.0, 1), flip(col, self.size.1, 2))
    }

    /// The rows and columns of the image.
    pub fn image_size(self) -> (usize, usize) {
        self.swapped(self.size)
    }

    /// The steps on the map, as rows and columns, that a step down and a step right in the image come to.
    pub fn axes(self) -> [[i8; 2]; 2] {
        let sign = |bit: u8| if self.symmetry & bit == 0 { 1 } else { -1 };
        self.swapped(([sign(1), 0], [0, sign(2)])).into()
    }

    /// Where a cell of the map is in the image, if it lies in the rectangle.
    pub fn image(self, cell: Cell) -> Option<Cell> {
        let (row, col) = (
            cell.row.checked_sub(self.corner.row)?,
            cell.col.checked_sub(self.corner.col)?,
        );
        let (row, col) = (row < self.size.0 && col < self.size.1)
            .then(|| self.swapped(self.reversed((row, col))))?;
        Some(Cell::new(row, col))
    }

    /// Where a cell of the image is on the map.
    pub fn original(self, cell: Cell) -> Cell {
        let (row, col) = self.reversed(self.swapped((cell.row, cell.col)));
        Cell::new(self.corner.row + row, self.corner.col + col)
    }
}
