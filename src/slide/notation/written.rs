//! A grid as it is written, before anything has been decided about it.

use super::tokens::{MOST_CELLS, TokenGrid};
use crate::InputError;
use crate::text::{ArrayRow, CellGrid, RowBlock, SizeLine, Spaces};

/// A start or a goal as it is written: its marks have no roles yet, and it may be a flat list.
#[derive(Clone, Debug)]
pub(crate) struct WrittenGrid {
    pub(super) grid: TokenGrid,
    /// The size that a line above it states.
    pub(super) size_line: Option<SizeLine>,
    /// Whether its rows and columns are beyond doubt, as an array's are.
    pub(super) has_exact_shape: bool,
}

impl WrittenGrid {
    /// The grid of an array. In errors, its first row counts as line `first_line`.
    pub fn from_array(rows: &[ArrayRow], first_line: usize) -> Result<Self, InputError> {
        let block = RowBlock::from_array(rows, first_line, MOST_CELLS)?;
        let is_one_column = false;
        let grid = CellGrid::new(block, Spaces::Inside, is_one_column, MOST_CELLS)?;
        Ok(Self {
            grid: TokenGrid::new(&grid)?,
            size_line: None,
            has_exact_shape: true,
        })
    }
}
