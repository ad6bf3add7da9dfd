//! The ways in which people write sliding-block puzzles.

mod car_list;
mod goal;
mod named;
mod options;
mod reader;
mod roles;
mod rush;
mod tiles;
pub(super) mod tokens;

use std::fmt;
use std::io::Read;
use std::str::FromStr;

pub use goal::Goal;
pub use options::{Notation, ReadOptions};
#[cfg(any(feature = "playground", feature = "python"))]
pub(crate) use reader::Written;

use super::{Metric, Puzzle, Side};
use crate::text::{Key, PuzzleData, Row, only_entry};
use crate::{Entry, InputError, Note};

/// With these marks no other is taken for an empty cell or a wall, so names stay as they are.
pub(crate) const PLAIN_MARKS: &str = "empty=.,wall=#";

fn array<R: AsRef<[S]>, S: AsRef<str>>(rows: &[R]) -> Vec<Row> {
    rows.iter()
        .map(|row| {
            Row::Names(
                row.as_ref()
                    .iter()
                    .map(|name| name.as_ref().into())
                    .collect(),
            )
        })
        .collect()
}

impl Puzzle {
    /// A puzzle from the rows of its start and of its goal. A cell is `.` empty (in the goal: anything), `#` a wall, or
    /// the name of a piece. If the start has no `.`, then a mark such as `0` or `_` is the empty cell.
    /// An error's line counts as if the goal stood below the start and a blank line.
    ///
    /// ```
    /// let puzzle = gridwit::slide::Puzzle::from_rows(&[["14", ".", "15"]], &[["14", "15", "."]])?;
    /// assert_eq!(puzzle.solve(&Default::default()).cost(), Some(1));
    /// # Ok::<(), gridwit::InputError>(())
    /// ```
    pub fn from_rows<R: AsRef<[S]>, S: AsRef<str>>(
        start: &[R],
        goal: &[R],
    ) -> Result<Self, InputError> {
        let data = PuzzleData {
            rows: array(start),
            goal: Some(array(goal)),
            ..PuzzleData::default()
        };
        Self::from_data(&data, &ReadOptions::default(), &mut Vec::new())
    }

    /// The same for rows in which only `.` and `#` name no piece.
    pub(crate) fn from_plain_rows<R: AsRef<[S]>, S: AsRef<str>>(
        start: &[R],
        goal: &[R],
    ) -> Result<Self, InputError> {
        let data = PuzzleData {
            rows: array(start),
            goal: Some(array(goal)),
            ..PuzzleData::default()
        };
        Self::from_data(
            &data.with(Key::Marks, Some(PLAIN_MARKS)),
            &ReadOptions::default(),
            &mut Vec::new(),
        )
    }

    /// A puzzle from the rows of its start alone. `options` give it a goal, or Rush Hour's rules.
    pub fn from_start_rows<R: AsRef<[S]>, S: AsRef<str>>(
        start: &[R],
        options: &ReadOptions,
    ) -> Result<Self, InputError> {
        Self::from_data(
            &PuzzleData {
                rows: array(start),
                ..PuzzleData::default()
            },
            options,
            &mut Vec::new(),
        )
    }

    pub(crate) fn from_data(
        data: &PuzzleData,
        options: &ReadOptions,
        notes: &mut Vec<Note>,
    ) -> Result<Self, InputError> {
        reader::from_data(data, options, notes)
    }

    /// It has marks only where its names would otherwise be misread or refused.
    pub(crate) fn data(&self) -> PuzzleData {
        let gates: Vec<String> = self.gates.iter().map(ToString::to_string).collect();
        let data = PuzzleData {
            rows: array(&self.start_rows()),
            goal: Some(array(&self.goal_rows())),
            ..PuzzleData::default()
        }
        .with(
            Key::Metric,
            Some(self.metric).filter(|&metric| metric != Metric::default()),
        )
        .with(Key::RedCar, self.red_car())
        .with(
            Key::Exit,
            self.exit().filter(|&side| side != Side::default()),
        )
        .with(
            Key::Gates,
            Some(gates.join(" ")).filter(|gates| !gates.is_empty()),
        );
        let reads_back = Self::from_data(&data, &ReadOptions::default(), &mut Vec::new())
            .is_ok_and(|puzzle| puzzle.start_rows() == self.start_rows());
        data.with(Key::Marks, (!reads_back).then_some(PLAIN_MARKS))
    }

    /// The puzzles of a file, one by one. A bad one does not hide those after it.
    pub fn read_all<'a>(
        input: impl Read + 'a,
        notation: Notation,
    ) -> impl Iterator<Item = Entry<Self>> {
        Self::read_with(
            input,
            ReadOptions {
                notation,
                ..ReadOptions::default()
            },
        )
    }

    /// Like [`Self::read_all`], with options.
    pub fn read_with<'a>(
        input: impl Read + 'a,
        options: ReadOptions,
    ) -> impl Iterator<Item = Entry<Self>> {
        reader::puzzles(input, options)
    }
}

impl FromStr for Puzzle {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        only_entry(Self::read_all(text.as_bytes(), Notation::default())).puzzle
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.data().fmt(f)
    }
}
