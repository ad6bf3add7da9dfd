//! The ways in which people write sliding-block puzzles, a file for each, and arrays.

mod block;
mod car_list;
mod empty_mark;
mod goal;
mod json;
mod options;
mod pair;
mod passages;
pub mod print;
mod reader;
mod rush;
mod tile_lines;
mod tiles;

use std::io::Read;
use std::str::FromStr;

pub use goal::Goal;
pub use options::{Notation, ReadOptions};

use super::Puzzle;
use super::tokens::Names;
use crate::grid::{entries, only_entry};
use crate::{Entry, InputError, Note};
use block::Block;
use reader::Reader;

impl Puzzle {
    /// A puzzle from the rows of its start and of its goal. A cell is `.` empty (in the goal: anything), `#` a wall, or
    /// the name of a piece. If the start has no `.`, then `0`, `_`, `x`, `*` or `@` is the empty cell.
    /// An error's line counts as if the goal stood below the start and a blank line.
    ///
    /// ```
    /// let puzzle = gridwit::slide::Puzzle::from_rows(&[["14", ".", "15"]], &[["14", "15", "."]])?;
    /// assert_eq!(puzzle.solve(&Default::default()).cost(), Some(1));
    /// # Ok::<(), gridwit::InputError>(())
    /// ```
    pub fn from_rows<R: AsRef<[S]>, S: AsRef<str>>(start: &[R], goal: &[R]) -> Result<Self, InputError> {
        let start = Grid::rows(start, None)?;
        let goal = Grid::rows(goal, Some(&start))?;
        Self::from_parts(start, Some(goal), &ReadOptions::default(), &mut Vec::new())
    }

    /// A puzzle from the rows of its start alone. `options` give it a goal, or Rush Hour's rules.
    pub fn from_start_rows<R: AsRef<[S]>, S: AsRef<str>>(
        start: &[R],
        options: &ReadOptions,
    ) -> Result<Self, InputError> {
        Self::from_parts(Grid::rows(start, None)?, None, options, &mut Vec::new())
    }

    /// The puzzles of a file, one by one. A bad one does not hide those after it.
    pub fn read_all<'a>(input: impl Read + 'a, notation: Notation) -> impl Iterator<Item = Entry<Self>> {
        Self::read_with(input, ReadOptions { notation, ..ReadOptions::default() })
    }

    /// Like [`Self::read_all`], with options.
    pub fn read_with<'a>(input: impl Read + 'a, options: ReadOptions) -> impl Iterator<Item = Entry<Self>> {
        entries(Reader::new(input, options))
    }

    /// Without a `goal`, the options must give one.
    pub(crate) fn from_parts(
        Grid(start): Grid,
        goal: Option<Grid>,
        options: &ReadOptions,
        notes: &mut Vec<Note>,
    ) -> Result<Self, InputError> {
        match goal {
            Some(Grid(goal)) => pair::puzzle(start, goal, notes),
            None => pair::lone_puzzle(start, options, notes),
        }
    }
}

/// A start or a goal, by itself.
pub(crate) struct Grid(Block);

impl Grid {
    pub fn text(text: &[u8], start: Option<&Self>) -> Result<Self, InputError> {
        Reader::new(text, ReadOptions::default()).only_grid(start.map(|start| &start.0)).map(Self)
    }

    /// A goal's rows are numbered as if they stood below its `start` and a blank line.
    pub fn rows<R: AsRef<[S]>, S: AsRef<str>>(rows: &[R], start: Option<&Self>) -> Result<Self, InputError> {
        Names::from_rows(rows, start.map_or(1, |start| start.0.names.size().0 + 2))
            .map(|names| Self(Block::exactly(names)))
    }
}

impl FromStr for Puzzle {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        only_entry(Self::read_all(text.as_bytes(), Notation::default())).puzzle
    }
}
