//! Puzzles as text: the reader that every job shares, and the one printer.
//!
//! People write grids in many ways, and few of those say what they are. The reader takes a file as
//! the puzzles that it certainly means. Wherever two readings are left it does not guess: it
//! refuses, and names the flag or the edit that would settle the matter. `docs/formats.md` states
//! the rules for users.
//!
//! A file goes through three steps, each with a folder:
//!
//! ```text
//!                   structure/                cells/              roles/
//! Room 12           title "Room 12"
//! 2 3               size line, 2 x 3
//! S, ., X     ->    Block "S, ., X"     ->    Grid S . X    ->    Sheet  start free wall
//! ., ., T                 "., ., T"                . . T                 free  free target
//! ```
//!
//! 1. [`structure`] accounts for every line. It cuts the file into [`RowBlock`]s of rows, and gives
//!    each title, setting and size line to its puzzle.
//! 2. [`cells`] splits the rows of a block into a rectangle of marks, the [`CellGrid`].
//! 3. [`roles`] looks at the whole board to decide what each mark means, which gives a [`Sheet`].
//!    Sliding blocks do this step themselves, since their marks are the names of pieces.
//!
//! The files beside those folders hold what the steps share. [`lines`] decodes the input,
//! [`words`] is the tokenizer, and [`alphabet`] knows which marks each job may have. A notation
//! that belongs to one job, such as XSB, lives with that job and takes its lines from the same
//! [`PuzzleFile`]. [`printer`] goes the other way, from a [`PuzzleData`] to text.

mod alphabet;
mod block;
mod cells;
mod data;
mod error;
mod heading;
mod job;
mod lines;
mod marks;
mod printer;
mod roles;
mod settings;
mod structure;
pub(crate) mod words;

pub(crate) use alphabet::{Alphabet, OTHER_EMPTY_CELLS, is_blank};
pub(crate) use block::{RowBlock, RowForm, SizeLine};
pub(crate) use cells::{CellGrid, Spaces};
pub(crate) use data::{ArrayRow, PuzzleData};
pub use error::{InputError, Note, Setting};
pub(crate) use heading::Heading;
pub(crate) use job::Job;
pub(crate) use lines::{Line, Lines};
pub use marks::{FreeDigit, Marks};
pub(crate) use marks::{Role, SPACE};
pub(crate) use printer::FULL;
#[cfg(feature = "cli")]
pub(crate) use printer::lay_out;
pub(crate) use roles::Sheet;
pub(crate) use settings::{SettingKey, Settings};
pub use structure::Entry;
pub(crate) use structure::{PuzzleFile, SkippedLine, Syntax, entries, only_entry};
