//! The fewest moves for Klotski, Rush Hour and any sliding-block puzzle.
//!
//! ```
//! use gridwit::slide::{Metric, Puzzle};
//!
//! let puzzle = Puzzle::named("klotski")?;
//! assert_eq!(puzzle.solve(&Default::default()).cost(), Some(81));
//! assert_eq!(puzzle.metric(Metric::Steps).solve(&Default::default()).cost(), Some(116));
//! # Ok::<(), gridwit::InputError>(())
//! ```

mod general;
mod kinds;
mod named;
mod packed;
mod plan;
mod puzzle;
mod reader;
mod rules;
mod rush;
mod search;
mod seen;
#[cfg(test)]
mod tests;
mod tokens;

pub use plan::{Metric, Move, Plan};
pub use puzzle::Puzzle;
#[cfg(feature = "cli")]
pub(crate) use puzzle::lay_out;
pub use reader::Notation;
#[cfg(feature = "cli")]
pub(crate) use rules::Game;
pub use search::{Exploration, Survey};
