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
mod metric;
mod named;
pub(crate) mod notation;
mod packed;
mod plan;
mod position;
mod puzzle;
mod rules;
mod search;
mod seen;
mod space;
#[cfg(test)]
mod tests;
mod tokens;
mod why;

pub use metric::Metric;
pub use notation::{Goal, Notation, ReadOptions};
pub use plan::{Move, Plan};
pub use position::Position;
pub use puzzle::Puzzle;
pub use search::{Exploration, Survey};
