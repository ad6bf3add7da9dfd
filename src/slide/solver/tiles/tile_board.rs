//! The board of a puzzle with numbered tiles, and how a position on it is written.
//!
//! Cells are numbered in reading order. The *blank* is the one empty cell. A tile's *home* is the
//! cell where the goal wants it, and the blank's home is the cell that is left over. A tile is
//! known by its home, so the goal is the same whatever the tiles are called.

use crate::{Cell, Direction};

/// The search recurses once for each step of a plan. Beyond 12 x 12 cells, that could outgrow a
/// thread's stack.
pub(super) const MOST_CELLS: usize = 144;

/// A position: for each cell, the home of the tile on it. The blank's home stands for the blank.
pub(super) type TileOrder = Vec<u8>;

/// A rectangle without walls. It is all that a pattern database depends on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct TileBoard {
    /// The number of cells.
    pub cells: usize,
    pub cols: usize,
    pub blank_home: usize,
}

impl TileBoard {
    pub fn rows(self) -> usize {
        self.cells / self.cols
    }

    /// The Manhattan distance between two cells.
    pub fn distance(self, from: usize, to: usize) -> usize {
        Cell::at(from, self.cols).side_distance(Cell::at(to, self.cols))
    }

    /// The cell one step away, unless that is off the board.
    pub fn neighbour(self, cell: usize, direction: Direction) -> Option<usize> {
        let size = (self.rows(), self.cols);
        let neighbour = Cell::at(cell, self.cols).shifted(direction.delta(), size)?;
        Some(neighbour.index(self.cols))
    }

    /// The cell where the blank is.
    pub fn blank_in(self, order: &[u8]) -> usize {
        order
            .iter()
            .position(|&home| usize::from(home) == self.blank_home)
            .expect("there is a blank")
    }

    /// For each reflection or rotation that maps the board onto itself, the image of each cell. The
    /// first changes nothing.
    pub fn symmetries(self) -> Vec<Vec<usize>> {
        const FLIPS_COLUMNS: usize = 1;
        const FLIPS_ROWS: usize = 2;
        const TRANSPOSES: usize = 4;
        let image = |symmetry: usize, cell: usize| {
            let Cell { mut row, mut col } = Cell::at(cell, self.cols);
            if symmetry & TRANSPOSES != 0 {
                std::mem::swap(&mut row, &mut col);
            }
            if symmetry & FLIPS_ROWS != 0 {
                row = self.rows() - 1 - row;
            }
            if symmetry & FLIPS_COLUMNS != 0 {
                col = self.cols - 1 - col;
            }
            row * self.cols + col
        };
        // Only a square can be transposed.
        let symmetry_count = if self.rows() == self.cols { 8 } else { 4 };
        (0..symmetry_count)
            .map(|symmetry| (0..self.cells).map(|cell| image(symmetry, cell)).collect())
            .collect()
    }
}
