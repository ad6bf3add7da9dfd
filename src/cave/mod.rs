//! The fewest rock pushes that take an explorer to the treasure, or proof that none do.
//!
//! The explorer steps in four directions and stays on the map. Stepping into a rock pushes it one cell, which costs 1;
//! the cell beyond must be on the map and hold no wall, rock or treasure. Nothing is pulled, and walking is free.

mod barriers;
mod best_first;
mod first_entry;
mod lessons;
mod lineup;
mod make;
mod map;
mod method;
mod placement;
mod plan;
mod plan_count;
mod planes;
mod position;
mod problem;
mod proof;
mod reader;
mod rooms;
mod rules;
mod run_length;
mod schedule;
mod solve;
mod stroll;
mod terrain;
#[cfg(test)]
mod tests;
mod trail;
mod why;
mod xsb;

pub use make::{Challenge, Made, Recipe, Response, Wish};
pub use map::{Cave, Tile};
#[doc(hidden)]
pub use method::Method;
pub use plan::Plan;
pub use position::Position;
pub use proof::{Claim, Proof, Verification};
pub use why::Core;
