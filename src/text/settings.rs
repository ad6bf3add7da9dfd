//! Lines such as `piece = knight`, with which a file states the rest of its question.

use std::fmt::Display;
use std::str::FromStr;

use super::words::placed_words;
use super::{InputError, Job, Line};
use crate::Cell;

impl Job {
    /// What its files may set, besides the job and the marks.
    fn keys(self) -> &'static [Key] {
        match self {
            Self::Cave => &[],
            Self::Route => &[Key::Piece, Key::From, Key::To],
            Self::Slide => &[Key::Metric, Key::RedCar, Key::Exit, Key::Gates],
            Self::Dominoes => &[Key::Mod],
            Self::Cycles => &[Key::Mod, Key::Covers],
            Self::Paths => &[Key::Mod, Key::From, Key::To],
        }
    }
}

/// The name of a setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Key {
    Job,
    Marks,
    Piece,
    From,
    To,
    Metric,
    Mod,
    Covers,
    RedCar,
    Exit,
    Gates,
}

impl Key {
    const NAMES: [(&str, Self); 11] = [
        ("job", Self::Job),
        ("marks", Self::Marks),
        ("piece", Self::Piece),
        ("from", Self::From),
        ("to", Self::To),
        ("metric", Self::Metric),
        ("mod", Self::Mod),
        ("covers", Self::Covers),
        ("red car", Self::RedCar),
        ("exit", Self::Exit),
        ("gates", Self::Gates),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    pub fn called(name: &str) -> Option<Self> {
        let other_names = [("gate", Self::Gates), ("modulus", Self::Mod)];
        let mut names = Self::NAMES.into_iter().chain(other_names);
        names
            .find(|(known, _)| known.eq_ignore_ascii_case(name.trim()))
            .map(|(_, key)| key)
    }

    /// Whether its value is cells. Others count those from 0 or put the column first, so only `=` says that they are ours.
    pub fn takes_cells(self) -> bool {
        matches!(self, Self::From | Self::To | Self::Gates)
    }

    /// Whether its place is below the board.
    pub fn stands_below(self) -> bool {
        matches!(self, Self::RedCar | Self::Exit | Self::Gates)
    }
}

/// One setting, and where its value begins.
#[derive(Clone, Debug)]
pub struct Stated {
    pub key: Key,
    pub value: String,
    /// It is 0 for a setting that comes from no file.
    pub line: usize,
    column: usize,
}

impl Stated {
    /// The setting whose value is `rest`, the end of `line`.
    pub(super) fn new(key: Key, line: &Line, rest: &str) -> Self {
        let value = rest.trim_start();
        let column = line.text.chars().count() - value.chars().count() + 1;
        // A comment may follow, or a spreadsheet's empty cells.
        let value = value.split(';').next().unwrap_or_default();
        let value = value.trim_end_matches(|ch: char| ch.is_whitespace() || ch == ',' || ch == '"');
        Self {
            key,
            value: value.into(),
            line: line.number,
            column,
        }
    }

    pub fn error(&self, message: impl Into<String>) -> InputError {
        self.error_at(self.column, message)
    }

    pub fn error_at(&self, column: usize, message: impl Into<String>) -> InputError {
        if self.line == 0 {
            InputError::new(message)
        } else {
            InputError::at(self.line, column, message)
        }
    }

    /// Its cells, each with its column in the line.
    pub fn cells(&self) -> Result<Vec<(usize, Cell)>, InputError> {
        let refuse = |offset: usize| {
            let message = format!(
                "expected {} as row,column and counted from 1, such as 6,2",
                self.key.name()
            );
            self.error_at(self.column + offset - 1, message)
        };
        let number = |&(offset, word): &(usize, &str)| {
            word.parse::<usize>()
                .ok()
                .and_then(|number| number.checked_sub(1))
                .ok_or_else(|| refuse(offset))
        };
        let words: Vec<_> = placed_words(&self.value, ",\"").collect();
        let mut cells = Vec::new();
        for pair in words.chunks(2) {
            let [row, col] = pair else {
                return Err(refuse(pair[0].0));
            };
            cells.push((
                self.column + row.0 - 1,
                Cell::new(number(row)?, number(col)?),
            ));
        }
        if cells.is_empty() {
            Err(refuse(1))
        } else {
            Ok(cells)
        }
    }
}

/// The settings of one puzzle.
#[derive(Clone, Debug, Default)]
pub struct Settings(Vec<Stated>);

impl Settings {
    pub fn of_values<'a>(values: impl Iterator<Item = (Key, &'a str)>) -> Self {
        Self(
            values
                .map(|(key, value)| Stated {
                    key,
                    value: value.trim().into(),
                    line: 0,
                    column: 1,
                })
                .collect(),
        )
    }

    /// Gates add up. Any other setting has one value.
    pub fn add(&mut self, stated: Stated) -> Result<(), InputError> {
        match self.find(stated.key) {
            Some(earlier) if stated.key != Key::Gates && earlier.value != stated.value => {
                Err(stated.error(format!(
                    "{} is already set, in line {}",
                    stated.key.name(),
                    earlier.line
                )))
            }
            _ => {
                self.0.push(stated);
                Ok(())
            }
        }
    }

    /// Adds those of the whole file's settings that the puzzle does not make itself.
    pub fn inherit(&mut self, file: &Self) {
        let lacking: Vec<Stated> = file
            .0
            .iter()
            .filter(|stated| self.find(stated.key).is_none())
            .cloned()
            .collect();
        self.0.extend(lacking);
    }

    pub fn all(&self, key: Key) -> impl Iterator<Item = &Stated> {
        self.0.iter().filter(move |stated| stated.key == key)
    }

    pub fn find(&self, key: Key) -> Option<&Stated> {
        self.all(key).next()
    }

    pub fn get<T: FromStr<Err: Display>>(&self, key: Key) -> Result<Option<T>, InputError> {
        let parse = |stated: &Stated| {
            stated
                .value
                .parse()
                .map_err(|cause| stated.error(format!("{}: {cause}", key.name())))
        };
        self.find(key).map(parse).transpose()
    }

    /// Whether a setting is `yes`.
    pub fn is_on(&self, key: Key) -> Result<bool, InputError> {
        let Some(stated) = self.find(key) else {
            return Ok(false);
        };
        match stated.value.to_lowercase().as_str() {
            "yes" | "true" => Ok(true),
            "no" | "false" => Ok(false),
            _ => Err(stated.error(format!("{}: expected yes or no", key.name()))),
        }
    }

    /// The start and the target: those that a board has `marked`, or else those of `from` and `to`.
    pub fn ends(
        &self,
        marked: [Option<Cell>; 2],
        is_free: impl Fn(Cell) -> bool,
    ) -> Result<[Option<Cell>; 2], InputError> {
        let mut ends = marked;
        for (end, key) in ends.iter_mut().zip([Key::From, Key::To]) {
            let Some(stated) = self.find(key) else {
                continue;
            };
            match stated.cells()?[..] {
                [(_, cell)] if end.is_some_and(|marked| marked != cell) => {
                    return Err(
                        stated.error(format!("{}: the board marks another cell", key.name()))
                    );
                }
                [(_, cell)] if is_free(cell) => *end = Some(cell),
                _ => {
                    return Err(stated.error(format!(
                        "{}: expected one free cell of the board",
                        key.name()
                    )));
                }
            }
        }
        Ok(ends)
    }

    /// Refuses settings that suit none of the jobs for which the file is read.
    pub fn check_for(&self, jobs: &[Job]) -> Result<(), InputError> {
        for stated in &self.0 {
            let message = match (stated.key, Job::called(&stated.value)) {
                (Key::Job, None) => {
                    "job: expected cave, route, slide, dominoes, cycles or paths".into()
                }
                (Key::Job, Some(job)) if !jobs.contains(&job) => {
                    format!(
                        "this puzzle is for the job {}: run that job, or remove this line",
                        job.name()
                    )
                }
                (Key::Job | Key::Marks, _) => continue,
                (key, _) if jobs.iter().any(|job| job.keys().contains(&key)) => continue,
                (key, _) => format!(
                    "the job {} has no setting called {}",
                    jobs[0].name(),
                    key.name()
                ),
            };
            return Err(stated.error_at(1, message));
        }
        Ok(())
    }
}
