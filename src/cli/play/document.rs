//! A puzzle as the page holds it. Links and saved edits are made of this, so its fields may only be added to.

use base64::Engine;
use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use crate::cave::Cave;
use crate::count::{self, Board};
use crate::route::Map;
use crate::slide::{Notation, Puzzle};
use crate::{Entry, InputError};

/// The most rows or columns that the page shows.
pub(super) const LONGEST_SIDE: usize = 100;

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    #[default]
    Cave,
    Route,
    Slide,
    Dominoes,
    Cycles,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Document {
    pub job: Kind,
    pub title: String,
    /// In the command line's characters; for `slide`, names parted by single spaces.
    pub rows: Vec<String>,
    pub goal: Vec<String>,
    pub rush: bool,
    /// The options, as on the command line; empty for the default.
    pub piece: String,
    pub metric: String,
    pub modulus: String,
}

fn first<T>(mut entries: impl Iterator<Item = Entry<T>>) -> Result<(T, String), InputError> {
    let entry = entries.next().ok_or_else(|| InputError::new("no puzzle: the input is empty"))?;
    Ok((entry.puzzle?, entry.title.unwrap_or_default()))
}

fn fits((rows, cols): (usize, usize)) -> Result<(), InputError> {
    let message = format!("the playground takes up to {LONGEST_SIDE} rows and columns; the command line takes more");
    if rows.max(cols) <= LONGEST_SIDE { Ok(()) } else { Err(InputError::new(message)) }
}

impl Document {
    fn of_lines(job: Kind, title: String, text: &str) -> Self {
        Self {
            job,
            title,
            rows: text.lines().skip(usize::from(job == Kind::Cave)).map(String::from).collect(),
            ..Self::default()
        }
    }

    pub fn of_cave(cave: &Cave, title: String) -> Self {
        Self::of_lines(Kind::Cave, title, &cave.to_string())
    }

    pub fn of_slide(puzzle: &Puzzle, title: String) -> Self {
        let rows = |grid: Vec<Vec<String>>| grid.iter().map(|row| row.join(" ")).collect();
        Self {
            job: Kind::Slide,
            title,
            rows: rows(puzzle.start_grid()),
            goal: rows(puzzle.goal_grid()),
            rush: puzzle.is_rush,
            ..Self::default()
        }
    }

    /// The first puzzle of a file.
    pub fn read(bytes: &[u8], job: Kind) -> Result<Self, InputError> {
        match job {
            Kind::Cave => first(Cave::read_all(bytes))
                .and_then(|(cave, title)| fits(cave.size()).map(|()| Self::of_cave(&cave, title))),
            Kind::Route => first(Map::read_all(bytes))
                .and_then(|(map, title)| fits(map.size()).map(|()| Self::of_lines(job, title, &map.to_string()))),
            Kind::Slide => {
                let read = |notation| first(Puzzle::read_all(bytes, notation));
                let (puzzle, title) =
                    read(Notation::StartAndGoal).or_else(|error| read(Notation::Rush).or(Err(error)))?;
                fits(puzzle.size()).map(|()| Self::of_slide(&puzzle, title))
            }
            Kind::Dominoes | Kind::Cycles => {
                let (board, title) = first(Board::read_all(bytes, count::Notation::Marks))?;
                fits(board.size()).map(|()| Self::of_lines(job, title, &board.to_string()))
            }
        }
    }

    /// Reads the file for `likeliest`, or else for the first job that can. The error is that of `likeliest`.
    pub fn read_any(bytes: &[u8], likeliest: Kind) -> Result<Self, InputError> {
        let others = [Kind::Cave, Kind::Dominoes, Kind::Route, Kind::Slide];
        Self::read(bytes, likeliest)
            .or_else(|error| others.into_iter().find_map(|job| Self::read(bytes, job).ok()).ok_or(error))
    }

    pub fn fragment(&self) -> String {
        let json = serde_json::to_vec(self).expect("strings always serialise");
        format!("#v1.{}", base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(json))
    }

    /// As a file for the command line: a size line, the rows, and any goal after a blank line.
    pub fn text(&self) -> Result<String, InputError> {
        let width = |row: &String| if self.job == Kind::Slide { row.split(' ').count() } else { row.len() };
        let (rows, cols) = (self.rows.len(), self.rows.first().map_or(0, width));
        fits((rows, cols))?;
        let goal = if self.job == Kind::Slide && !self.rush { self.goal.join("\n") } else { String::new() };
        Ok(format!("{rows} {cols}\n{}\n\n{goal}", self.rows.join("\n")))
    }

    /// Where an error in [`Self::text`] is: 0 for the start or 1 for the goal, then row and column, all from 0.
    pub fn locate(&self, error: &InputError) -> Option<[usize; 3]> {
        let (line, column) = (error.line()?.checked_sub(2)?, error.column()? - 1);
        let (grid, row) = line.checked_sub(self.rows.len() + 1).map_or((0, line), |row| (1, row));
        let text = [&self.rows, &self.goal][grid].get(row)?;
        Some([
            grid,
            row,
            if self.job == Kind::Slide { text.chars().take(column).filter(|&ch| ch == ' ').count() } else { column },
        ])
    }
}
