//! Questions and answers: what every front end can ask of a job, typed, with a file for each job.
//!
//! A front end fills in a job's [`Question`], gives it a puzzle as text or as rows, and translates the [`Answer`].

pub mod answer;
pub mod cave;
pub mod check;
mod checkpoint;
pub mod count;
mod files;
mod look;
pub mod make;
pub mod play;
pub mod proof;
pub mod route;
pub mod slide;

use std::fmt::Display;
use std::io::Read;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use answer::{Answer, Finding};
pub use files::write_whole;
#[cfg(any(feature = "cli", feature = "python"))]
pub use look::Look;

use crate::draw::Picture;
use crate::text::{Job, Key, only_entry};
pub(crate) use crate::text::{PuzzleData, Row};
use crate::{Entry, InputError, Limits, Reason};

/// The static site is downloaded, so it is built without the work that its page never asks for.
const GOES_BEYOND_PAGE: bool = cfg!(any(feature = "cli", feature = "python"));

pub type Entries<'a, P> = Box<dyn Iterator<Item = Entry<P>> + 'a>;

/// One puzzle, as a caller has it.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    Text(&'a [u8]),
    Data(&'a PuzzleData),
    /// The question itself says which, by a size or a name.
    Question,
}

/// What the work may use, and where to say at once what cannot wait for the answer.
#[derive(Clone, Copy)]
pub struct Means<'a> {
    pub limits: &'a Limits,
    pub warn: &'a (dyn Fn(&str) + Sync),
}

/// The options of one job: how to read its puzzles, and what to find out about each.
pub trait Question: Sync {
    type Puzzle: Sync;
    /// What an answer holds besides its finding.
    type Detail: Default + Send + Serialize + DeserializeOwned;

    fn job(&self) -> Job;

    /// The puzzles of a file. An option overrides what the file sets.
    fn read<'a>(&self, input: Box<dyn Read + 'a>) -> Entries<'a, Self::Puzzle>;

    /// No row of an array is ever a size line or a title.
    fn build(&self, data: &PuzzleData) -> Entry<Self::Puzzle>;

    /// The puzzle that the options describe by themselves, with its name as the title.
    fn own_puzzle(&self) -> Option<Entry<Self::Puzzle>> {
        None
    }

    fn answer(
        &self,
        puzzle: &Self::Puzzle,
        means: Means<'_>,
    ) -> Result<Answer<Self::Detail>, InputError>;

    /// The puzzle with what was found; `None` if there is nothing to see.
    fn picture<'a>(
        &self,
        puzzle: &'a Self::Puzzle,
        detail: &'a Self::Detail,
    ) -> Option<Picture<'a>>;

    /// The puzzle's cells and settings, which [`Self::build`] takes back.
    fn data(puzzle: &Self::Puzzle) -> PuzzleData;

    /// The same with its job and title: the whole question.
    fn whole_data(&self, puzzle: &Self::Puzzle, title: Option<String>) -> PuzzleData {
        PuzzleData {
            job: Some(self.job()),
            title,
            ..Self::data(puzzle)
        }
    }

    /// The puzzle as a contest gives it to a program: a line with the size, and the rows.
    fn text(puzzle: &Self::Puzzle) -> String {
        let mut data = Self::data(puzzle);
        // These are in the problem's statement.
        data.settings
            .retain(|key, _| !matches!(key, Key::Piece | Key::Metric | Key::Mod | Key::Covers));
        data.to_string()
    }

    /// Replays a plan's text, before which its cost may stand.
    fn replay(&self, _puzzle: &Self::Puzzle, _plan: &str) -> Result<Finding, InputError> {
        Err(InputError::new("a count is one number"))
    }

    fn plan(_detail: &Self::Detail) -> Option<&dyn Display> {
        None
    }

    /// Why there is no solution, if that was asked and found.
    fn reason(_detail: &Self::Detail) -> Option<&Reason> {
        None
    }

    /// The memory that a detail holds while it is shown.
    fn bytes(_detail: &Self::Detail) -> usize {
        0
    }

    fn puzzle(&self, source: Source<'_>) -> Entry<Self::Puzzle> {
        match source {
            Source::Text(text) => only_entry(self.read(Box::new(text))),
            Source::Data(data) => self.build(data),
            Source::Question => self
                .own_puzzle()
                .unwrap_or_else(|| Entry::noting(|_| Err(InputError::new("no puzzle is given")))),
        }
    }
}

/// A question of any job. As data it is the job's name over the options: `{"route": {"piece": "knight"}}`.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum AnyQuestion {
    Cave(cave::CaveQuestion),
    Route(route::RouteQuestion),
    Slide(slide::SlideQuestion),
    Dominoes(count::CountQuestion),
    #[serde(deserialize_with = "count::CountQuestion::of_cycles")]
    Cycles(count::CountQuestion),
    #[serde(deserialize_with = "count::CountQuestion::of_paths")]
    Paths(count::CountQuestion),
}

/// What a front end does with a question, whichever job's it is.
pub trait Errand {
    type Output;

    fn run<Q: Question>(self, question: &Q) -> Self::Output;
}

impl AnyQuestion {
    pub fn run<E: Errand>(&self, errand: E) -> E::Output {
        match self {
            Self::Cave(question) => errand.run(question),
            Self::Route(question) => errand.run(question),
            Self::Slide(question) => errand.run(question),
            Self::Dominoes(question) | Self::Cycles(question) | Self::Paths(question) => {
                errand.run(question)
            }
        }
    }
}
