//! What is counted.

use super::Board;
use crate::{Cell, InputError};

/// A way to link neighbouring free cells so that none is left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pattern {
    /// Tilings by dominoes. A board with no free cell has one.
    #[default]
    Tilings,
    /// Cycles through every free cell, without direction or starting point.
    Cycles,
    /// Sets of disjoint cycles that cover the free cells. A board with no free cell has one.
    Covers,
    /// Paths through every free cell, without direction. A lone cell is a path.
    Paths {
        /// One end, or `None` for any.
        from: Option<Cell>,
        /// The other end, or `None` for any.
        to: Option<Cell>,
    },
}

impl Pattern {
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Tilings => "tiling",
            Self::Cycles => "cycle",
            Self::Covers => "cover",
            Self::Paths { .. } => "path",
        }
    }

    pub(crate) fn is_paths(self) -> bool {
        matches!(self, Self::Paths { .. })
    }

    /// Whether a solution must be in one piece.
    pub(super) fn is_connected(self) -> bool {
        matches!(self, Self::Cycles | Self::Paths { .. })
    }

    pub(super) fn ends(self) -> [Option<Cell>; 2] {
        if let Self::Paths { from, to } = self {
            [from, to]
        } else {
            [None; 2]
        }
    }

    pub(super) fn given_ends(self) -> impl Iterator<Item = Cell> {
        self.ends().into_iter().flatten()
    }

    pub(super) fn free_ends(self) -> usize {
        if self.is_paths() {
            2 - self.given_ends().count()
        } else {
            0
        }
    }

    pub(super) fn with_ends_moved(self, moved: impl Fn(Cell) -> Cell) -> Self {
        match self {
            Self::Paths { from, to } => Self::Paths {
                from: from.map(&moved),
                to: to.map(&moved),
            },
            other => other,
        }
    }

    /// The links that a cell has, unless it is a free end.
    pub(super) fn degree(self, cell: Cell) -> u8 {
        if self == Self::Tilings || self.ends().contains(&Some(cell)) {
            1
        } else {
            2
        }
    }

    /// Every link joins a black cell to a white one, so only the ends of a path can make up for a surplus of one colour.
    pub(super) fn suits_colours(self, board: &Board) -> bool {
        let left_over =
            2 * board.surplus() - self.given_ends().map(Board::colour_sign).sum::<i64>();
        left_over.abs() <= self.free_ends() as i64
    }

    pub(super) fn check_ends(
        self,
        (rows, cols): (usize, usize),
        is_free: impl Fn(Cell) -> bool,
    ) -> Result<(), InputError> {
        self.given_ends().try_for_each(|end| {
            match (end.row < rows && end.col < cols, is_free(end)) {
                (false, _) => Err(InputError::new(format!(
                    "the end at {end} is outside the board of {rows} x {cols}"
                ))),
                (_, false) => Err(InputError::new(format!(
                    "the end at {end} is on a forbidden cell"
                ))),
                _ => Ok(()),
            }
        })
    }
}
