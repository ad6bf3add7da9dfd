//! A route as the cells it visits.

use std::fmt;
use std::str::FromStr;

use crate::text::words::placed_words;
use crate::{Cell, InputError};

/// A cell's row and column in half the space of a [`Cell`]. A route may have millions.
pub(super) type PackedCell = [u32; 2];

/// Packs a cell of a map.
#[inline(always)]
pub(super) fn pack(cell: Cell) -> PackedCell {
    [cell.row as u32, cell.col as u32]
}

#[inline(always)]
pub(super) fn unpack([row, col]: PackedCell) -> Cell {
    Cell::new(row as usize, col as usize)
}

/// The cells from the start to the target. As text they count from 1: `1,1 2,2 2,3`. Brackets
/// around them are allowed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Plan {
    pub(super) cells: Vec<PackedCell>,
}

impl Plan {
    /// The cells, the start first.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.cells.iter().map(|&cell| unpack(cell))
    }
}

impl FromIterator<Cell> for Plan {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        // No map is this large, so a cell that is clamped to it is still off the map.
        const LARGEST: usize = u32::MAX as usize - 1;
        let clamp = |cell: Cell| Cell::new(cell.row.min(LARGEST), cell.col.min(LARGEST));
        Self {
            cells: cells.into_iter().map(clamp).map(pack).collect(),
        }
    }
}

impl FromStr for Plan {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let mut numbers = Vec::new();
        for (line, text) in (1..).zip(text.lines()) {
            for (column, word) in placed_words(text, ",;()[]") {
                let Ok(number @ 1..) = word.parse::<u32>() else {
                    let message = format!("{word:?} is no row or column: they count from 1");
                    return Err(InputError::at(line, column, message));
                };
                numbers.push(number - 1);
            }
        }
        match numbers.as_chunks::<2>() {
            (cells, []) => Ok(Self {
                cells: cells.to_vec(),
            }),
            _ => Err(InputError::new("the last cell has a row but no column")),
        }
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for cell in self.cells() {
            write!(f, "{separator}{cell}")?;
            separator = " ";
        }
        Ok(())
    }
}
