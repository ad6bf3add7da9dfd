//! The first step of reading: accounts for every line of a file.
//!
//! A file is a sequence of *blocks*, which are the rows of one grid, with a *preamble* before each
//! and one after the last:
//!
//! ```text
//! 2                 preamble   the number of cases
//! Room 1                       a title
//! 2 3                          a size line
//! S..               block
//! ..T
//!                   preamble   a blank line
//! piece = knight               a setting
//! S.#.              block
//! ..T.
//! ```
//!
//! **The invariant** is that no line is dropped unless it certainly cannot change a puzzle. So a
//! line in doubt counts as a row. A line that is wrongly taken as a row is refused later, for its
//! marks or its width, but a row that is wrongly left out would change the puzzle unseen.
//!
//! From the top down:
//!
//! - [`collection`] gives out the puzzles one by one, and [`titles`] says whose each title is.
//! - [`mod@file`] is the cursor through which a job reads, and [`setting_lines`] says whose each
//!   setting is.
//! - [`preamble`] reads the lines between two blocks. [`rows`] reads a block of plain lines, and
//!   [`literal`] one that is written as a list in a program.
//! - [`line_kind`] recognises the lines that say what they are. The others are told from rows by
//!   the rules in [`numbers`], [`prose`] and [`hash_comment`].
//!
//! Each of those rules comes with a file that it is *for* and one that it is *not for*. They are
//! written on one line with ` / ` for a line break, so `2 3 / S.. / ..T` has three lines, and
//! `/ /` is a blank line. `tests/it/reading/rules.rs` runs them.

mod collection;
mod file;
mod hash_comment;
mod line_kind;
mod literal;
mod numbers;
mod preamble;
mod prose;
mod rows;
mod setting_lines;
mod titles;

pub use collection::Entry;
pub(crate) use collection::{entries, only_entry};
pub(crate) use file::{PuzzleFile, Syntax};
pub(crate) use line_kind::SkippedLine;
