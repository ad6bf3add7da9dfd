//! Puzzles as text: the reader that every job shares, and the one printer.
//!
//! A file is read in three steps, and whatever one of them cannot settle is refused with the flag or the edit that would.
//!
//! 1. **Account for every character.** [`lines`] decodes the file, and [`file`] splits it into blocks of rows and the
//!    leads between them. Each line of a lead is one of the [`kinds`], or one of the [`headers`]. [`literal`] takes the
//!    rows out of a program's list, and [`cells`] splits rows into cells.
//! 2. **Give marks their roles from the whole board,** in [`roles`].
//! 3. **Compare the readings.** Wherever two are left, such as a size line that could be a row, there is no guess.
//!
//! Notations that belong to one job, such as XSB, live with that job and take their lines from the same [`File`].

mod block;
mod cells;
mod collection;
mod data;
mod error;
mod file;
mod headers;
mod job;
mod kinds;
mod lead;
mod lines;
mod literal;
mod marks;
mod roles;
mod rows;
mod settings;
mod sheet;
mod titles;
pub(crate) mod words;

pub(crate) use block::{Block, Form, SizeLine};
pub(crate) use cells::{Grid, Spaces};
pub use collection::Entry;
pub(crate) use collection::{entries, only_entry};
#[cfg(feature = "cli")]
pub(crate) use data::lay_out;
pub(crate) use data::{FULL, PuzzleData, Row};
pub use error::{InputError, Note, Setting};
pub(crate) use file::{File, Syntax};
pub(crate) use headers::is_blank;
pub(crate) use job::Job;
pub(crate) use kinds::{Heading, Remark};
pub(crate) use lines::{Line, Lines};
pub use marks::{FreeDigit, Marks};
pub(crate) use marks::{Role, SPACE};
pub(crate) use roles::{Alphabet, OTHER_EMPTY_CELLS};
pub(crate) use settings::{Key, Settings};
pub(crate) use sheet::Sheet;
