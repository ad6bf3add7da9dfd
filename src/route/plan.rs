//! A route as the cells it visits.

use std::fmt;
use std::str::FromStr;

use crate::text::words::placed_words;
use crate::{Cell, InputError};

/// The cells from the start to the target. As text they count from 1: `1,1 2,2 2,3`; brackets around them are allowed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Plan {
    pub(super) cells: Vec<[u32; 2]>,
}

impl Plan {
    /// The cells, the start first.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> {
        self.cells
            .iter()
            .map(|&[row, col]| Cell::new(row as usize, col as usize))
    }
}

impl FromIterator<Cell> for Plan {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        // No map is that large, so such a cell stays off it.
        let narrow = |place: usize| place.min(u32::MAX as usize - 1) as u32;
        Self {
            cells: cells
                .into_iter()
                .map(|cell| [narrow(cell.row), narrow(cell.col)])
                .collect(),
        }
    }
}

impl FromStr for Plan {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let mut numbers = Vec::new();
        for (line, text) in (1..).zip(text.lines()) {
            for (column, word) in placed_words(text, ",;()[]") {
                let number = word
                    .parse::<u32>()
                    .ok()
                    .and_then(|number| number.checked_sub(1));
                numbers.push(number.ok_or_else(|| {
                    InputError::at(
                        line,
                        column,
                        format!("{word:?} is no row or column: they count from 1"),
                    )
                })?);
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
        self.cells().enumerate().try_for_each(|(number, cell)| {
            write!(f, "{}{cell}", if number == 0 { "" } else { " " })
        })
    }
}
