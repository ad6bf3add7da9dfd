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

mod make;
mod metric;
pub(crate) mod notation;
mod plan;
mod position;
mod puzzle;
mod rules;
mod side;
mod solver;
#[cfg(test)]
mod tests;

pub use make::{Made, Recipe, Wish};
pub use metric::Metric;
pub use notation::{Goal, Notation, ReadOptions};
pub use plan::{Move, Plan};
pub use position::Position;
pub use puzzle::Puzzle;
pub use side::Side;
pub use solver::{Exploration, Survey};
