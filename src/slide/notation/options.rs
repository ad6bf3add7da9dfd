//! What the caller says about a file.

use super::goal::Goal;
use super::written::WrittenGrid;
use crate::Marks;
use crate::slide::Side;

/// How a file writes its puzzles. Rush Hour's board on one line and its list of cars are understood
/// in both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// A start grid, a blank line, and a goal grid.
    #[default]
    StartAndGoal,
    /// One grid, by Rush Hour's rules.
    Rush,
}

/// What a file of puzzles may leave unsaid.
///
/// ```
/// use gridwit::slide::{Goal, Puzzle, ReadOptions};
///
/// let mut options = ReadOptions::default();
/// options.goal = Some(Goal::BlankLast);
/// let entry = Puzzle::read_with("1 2 3 4 5 6 7 0 8".as_bytes(), options).next().unwrap();
/// assert_eq!(entry.puzzle?.size(), (3, 3));
/// # Ok::<(), gridwit::InputError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Whether a grid has a goal below it or follows Rush Hour's rules.
    pub notation: Notation,
    /// Says that each grid is a lone start, with this goal.
    pub goal: Option<Goal>,
    /// Rush Hour's red car. By default it is the one that the file names, or the `A`, `X` or `R` in
    /// the exit's row or column.
    pub car: Option<String>,
    /// The side of Rush Hour's exit. By default it is the one that the file gives, or else the
    /// right.
    pub exit: Option<Side>,
    /// The rows and columns for a flat list of cells, or for a list of cars, whose board is
    /// otherwise 6 x 6.
    pub size: Option<(usize, usize)>,
    /// For grids whose walls, empty cells or single pieces have other marks than the usual ones.
    pub marks: Marks,
    /// Says that each grid is a lone start, with this goal grid.
    pub(crate) goal_grid: Option<WrittenGrid>,
}
