//! What exploring a puzzle returns.

use crate::slide::{Plan, Puzzle};
use crate::{Limit, Outcome};

/// A solution together with a survey of all positions.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exploration {
    /// As from [`Puzzle::solve`].
    pub outcome: Outcome<Plan>,
    /// The survey, or the limit that cut it short.
    pub survey: Result<Survey, Limit>,
}

/// What can be reached from the start.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Survey {
    /// The number of positions. Equal pieces that the goal does not name are interchangeable;
    /// mirror images are distinct.
    pub positions: u64,
    /// The largest distance from the goal, and the puzzle that starts there; `None` if the goal
    /// cannot be reached.
    pub farthest: Option<(u64, Puzzle)>,
}
