//! Proven answers to grid puzzles.
//!
//! Every job is used in the same way: parse a puzzle, solve it within [`Limits`], and replay a plan
//! by the rules.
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
//! A number is always the proven minimum. When a limit ends the work first, the [`Verdict`] is
//! `Unknown`, with bounds. Each job that finds plans also has a `Position`, to play move by move.
//!
//! | Module | What it finds |
//! | --- | --- |
//! | [`cave`] | the fewest rock pushes that take an explorer to a treasure |
//! | [`route`] | the fewest moves of a king, a knight or any leaper |
//! | [`slide`] | the fewest moves for Klotski, Rush Hour and other sliding blocks |
//! | [`count`] | the number of domino tilings, Hamiltonian cycles or Hamiltonian paths |
//!
//! # Features
//!
//! - `draw` adds pictures.
//! - `serde` serialises cells, plans and limits in the form that they have in the command's JSON.
//! - `cli`, the default, builds the command, and includes both.

// The layers, from the bottom up. A layer never uses a later one.

// What all jobs share.
mod grid;
mod runtime;
mod text;

// The jobs. None uses another.
pub mod cave;
pub mod count;
pub mod route;
pub mod slide;

// Pictures and serde, for every job.
#[cfg(feature = "draw")]
pub mod draw;
#[cfg(feature = "serde")]
mod serial;

// Questions and answers, and the judging of other programs against them.
#[cfg(feature = "api")]
mod api;
#[cfg(feature = "cli")]
mod contest;

// The front ends, which only translate.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "playground")]
#[doc(hidden)]
pub mod playground;
#[cfg(feature = "python")]
mod python;

pub use grid::{Cell, Direction};
pub use runtime::limits::{Limit, Limits, Progress};
pub use runtime::outcome::{Outcome, PlanError, Stats, Verdict};
pub use runtime::reason::{Reason, ReasonKind};
pub use text::{Entry, FreeDigit, InputError, Marks, Note, Setting};

/// Runs the README's Rust example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
