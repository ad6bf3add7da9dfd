//! What is counted: tilings, cycles, covers or paths.
//!
//! Each of them *links* neighbouring free cells so that every cell gets a certain number of links,
//! its *degree*. An end of a path is *given* if the pattern names its cell, and otherwise it is
//! *free*.

use super::Board;
use crate::grid::Size;
use crate::{Cell, InputError};

/// A way to link neighbouring free cells so that none is left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pattern {
    /// Tilings by dominoes. A board with no free cell has one.
    #[default]
    Tilings,
    /// Hamiltonian cycles: cycles through every free cell, without direction or starting point.
    Cycles,
    /// Sets of disjoint cycles that cover the free cells, also known as 2-factors. A board with no
    /// free cell has one.
    Covers,
    /// Hamiltonian paths: paths through every free cell, without direction. A lone cell is a path.
    Paths {
        /// One end, or `None` if it may be anywhere.
        from: Option<Cell>,
        /// The other end, or `None` if it may be anywhere.
        to: Option<Cell>,
    },
}

impl Pattern {
    /// What one solution is called in messages.
    #[cfg_attr(not(feature = "api"), expect(dead_code))]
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

    /// A path's `from` and `to`. The other patterns have neither.
    pub(super) fn ends(self) -> [Option<Cell>; 2] {
        match self {
            Self::Paths { from, to } => [from, to],
            _ => [None; 2],
        }
    }

    pub(super) fn given_ends(self) -> impl Iterator<Item = Cell> {
        self.ends().into_iter().flatten()
    }

    /// How many ends of a path may be anywhere. It is 0 for the other patterns.
    pub(super) fn unfixed_end_count(self) -> usize {
        if self.is_paths() {
            2 - self.given_ends().count()
        } else {
            0
        }
    }

    /// The same pattern on a board that has been trimmed or turned. `moved` says where each cell
    /// has gone.
    pub(super) fn with_ends_moved(self, moved: impl Fn(Cell) -> Cell) -> Self {
        match self {
            Self::Paths { from, to } => Self::Paths {
                from: from.map(&moved),
                to: to.map(&moved),
            },
            other => other,
        }
    }

    /// How many links a cell has, unless an unfixed end of the path falls on it.
    pub(super) fn degree(self, cell: Cell) -> u8 {
        if self == Self::Tilings || self.ends().contains(&Some(cell)) {
            1
        } else {
            2
        }
    }

    /// Whether the numbers of black and white cells allow a solution.
    ///
    /// Every link joins a black cell to a white one, so both colours have the same number of links.
    /// Only the ends of a path, which have one link fewer, can make up for a surplus of one colour.
    pub(super) fn suits_colours(self, board: &Board) -> bool {
        let given_signs: i64 = self.given_ends().map(Board::colour_sign).sum();
        let imbalance = 2 * board.colour_surplus() - given_signs;
        imbalance.abs() <= self.unfixed_end_count() as i64
    }

    /// Fails unless each given end is a free cell of a board of this size.
    pub(super) fn check_ends(
        self,
        (rows, cols): Size,
        is_free: impl Fn(Cell) -> bool,
    ) -> Result<(), InputError> {
        for end in self.given_ends() {
            if end.row >= rows || end.col >= cols {
                return Err(InputError::new(format!(
                    "the end at {end} is outside the board of {rows} x {cols}"
                )));
            }
            if !is_free(end) {
                return Err(InputError::new(format!(
                    "the end at {end} is on a forbidden cell"
                )));
            }
        }
        Ok(())
    }
}
