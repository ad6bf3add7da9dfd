//! The fewest rock pushes that take an explorer to the treasure, or proof that none do.
//!
//! The explorer steps in four directions and stays on the map. Stepping into a rock pushes it one cell, which costs 1;
//! the cell beyond must be on the map and hold no wall, rock or treasure. Nothing is pulled, and walking is free.

mod make;
mod notation;
mod plan;
mod position;
mod proof;
mod puzzle;
mod rules;
mod solver;
#[cfg(test)]
mod tests;

pub use make::{Challenge, Made, Recipe, Response, Wish};
pub use plan::Plan;
pub use position::Position;
pub use proof::{Claim, Proof, Verification};
pub use puzzle::{Cave, Tile};
#[doc(hidden)]
pub use solver::method::Method;
pub use solver::why::Core;
