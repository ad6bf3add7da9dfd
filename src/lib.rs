//! Proven answers to grid puzzles.
//!
//! Every job reads alike: parse a puzzle, solve it within [`Limits`], and replay a plan by the rules.
//!
//! ```
//! use gridwit::Limits;
//! use gridwit::cave::Cave;
//!
//! let cave: Cave = "110131\n104040\n100101\n200000".parse()?;
//! let outcome = cave.solve(&Limits::default());
//! assert_eq!(outcome.cost(), Some(2));
//! assert_eq!(cave.replay(outcome.plan().unwrap()), Ok(2));
//! # Ok::<(), gridwit::InputError>(())
//! ```
//!
//! A number is always the proven minimum. When a limit ends the work first, the [`Verdict`] is `Unknown`, with bounds.

mod budget;
pub mod cave;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod count;
mod crew;
#[cfg(feature = "cli")]
mod draw;
mod grid;
mod limits;
mod outcome;
#[cfg(feature = "python")]
mod python;
pub mod route;
pub mod slide;

pub use grid::{Cell, Direction, Entry, InputError};
pub use limits::{Limit, Limits, Progress};
pub use outcome::{Outcome, PlanError, Stats, Verdict};

/// Runs the README's Rust example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
