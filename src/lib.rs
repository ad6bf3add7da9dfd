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
//! Each search also has a `Position` to step through.
//!
//! The default feature `cli` builds the command. It includes `draw`, for pictures, and `serde`, with which cells, plans
//! and limits take the form that they have in the command's JSON.

// Some of the crate's insides serve one front end only. The build with all of them shows what is truly unused.
#![cfg_attr(not(all(feature = "cli", feature = "python")), allow(dead_code))]

#[cfg(any(feature = "playground", feature = "python"))]
mod api;
pub mod cave;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod count;
#[cfg(feature = "draw")]
pub mod draw;
mod grid;
#[cfg(feature = "playground")]
#[doc(hidden)]
pub mod playground;
#[cfg(feature = "python")]
mod python;
pub mod route;
mod runtime;
#[cfg(feature = "serde")]
mod serial;
pub mod slide;
mod text;

pub use grid::{Cell, Direction};
pub use runtime::limits::{Limit, Limits, Progress};
pub use runtime::outcome::{Outcome, PlanError, Stats, Verdict};
pub use runtime::reason::{Reason, ReasonKind};
pub use text::{Entry, FreeDigit, InputError, Marks, Note, Setting};

/// Runs the README's Rust example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
