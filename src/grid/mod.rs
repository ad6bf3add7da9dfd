//! The geometry that all jobs share: cells, directions, sizes, symmetries, and rows as bits.

mod bit_row;
mod placement;

use std::fmt;

pub(crate) use bit_row::BitRow;
pub(crate) use placement::Placement;

/// A cell of a board, counted from 0 at the top left.
///
/// It is displayed as on the command line, which counts from 1: `Cell { row: 0, col: 2 }` is `1,3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    /// Rows above it.
    pub row: usize,
    /// Columns to its left.
    pub col: usize,
}

impl Cell {
    /// The cell in this row and column.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The cell with this index in reading order, on a board with `cols` columns.
    pub(crate) const fn at(index: usize, cols: usize) -> Self {
        Self::new(index / cols, index % cols)
    }

    /// The inverse of [`Self::at`].
    pub(crate) const fn index(self, cols: usize) -> usize {
        self.row * cols + self.col
    }

    /// The Chebyshev distance: the steps to `other` across sides and corners.
    pub(crate) fn king_distance(self, other: Self) -> usize {
        self.row
            .abs_diff(other.row)
            .max(self.col.abs_diff(other.col))
    }

    /// The Manhattan distance: the steps to `other` across sides.
    pub(crate) const fn side_distance(self, other: Self) -> usize {
        self.row.abs_diff(other.row) + self.col.abs_diff(other.col)
    }

    /// The cell that far away, if a board of this size has it.
    pub(crate) fn shifted(
        self,
        (down, right): (isize, isize),
        (rows, cols): (usize, usize),
    ) -> Option<Self> {
        let row = self
            .row
            .checked_add_signed(down)
            .filter(|&row| row < rows)?;
        let col = self
            .col
            .checked_add_signed(right)
            .filter(|&col| col < cols)?;
        Some(Self { row, col })
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{},{}",
            self.row.saturating_add(1),
            self.col.saturating_add(1)
        )
    }
}

/// One of the four ways to a side-neighbour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// To the row above: `u`.
    Up,
    /// To the next column: `r`.
    Right,
    /// To the row below: `d`.
    Down,
    /// To the previous column: `l`.
    Left,
}

impl Direction {
    /// In the order of their discriminants, so that `index ^ 2` is the opposite.
    pub(crate) const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// Rows down and columns to the right.
    pub(crate) const fn delta(self) -> (isize, isize) {
        [(-1, 0), (0, 1), (1, 0), (0, -1)][self as usize]
    }

    pub(crate) const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }

    /// Its letter in a plan.
    pub const fn letter(self) -> char {
        ['u', 'r', 'd', 'l'][self as usize]
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|direction| direction.letter() == letter.to_ascii_lowercase())
    }
}

/// Rows and columns.
pub(crate) type Size = (usize, usize);

/// Says what is wrong with a board of this size, if it has no cell or too many.
pub(crate) fn check_size(rows: usize, cols: usize, most_cells: usize) -> Result<(), String> {
    match rows.saturating_mul(cols) {
        0 => Err("a grid needs at least one row and one column".into()),
        cells if cells > most_cells => Err(format!(
            "the grid is larger than the limit of {most_cells} cells"
        )),
        _ => Ok(()),
    }
}
