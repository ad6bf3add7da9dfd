//! Grids as arrays.

use serde::{Deserialize, Serialize};

use crate::Cell;
use crate::slide::Side;

#[derive(Clone, Serialize, Deserialize)]
#[serde(untagged, expecting = "a row is a string, or a list of strings")]
pub enum Row {
    /// A cell a character.
    Marks(String),
    Names(Vec<String>),
}

/// A puzzle as arrays that [`Question::build`](super::Question::build) takes back.
#[derive(Default, Serialize)]
pub struct Layout {
    pub rows: Vec<Row>,
    /// For sliding blocks: the goal, and Rush Hour's red car if those rules hold.
    pub goal: Option<Vec<Row>>,
    pub car: Option<String>,
    /// Unless it is the usual one.
    pub exit: Option<Side>,
    pub gates: Vec<Cell>,
}

impl Row {
    /// Each cell as its one character, or else as its name.
    pub fn marks(&self) -> impl Iterator<Item = Result<char, &str>> {
        let (marks, names) = match self {
            Self::Marks(marks) => (marks.as_str(), &[][..]),
            Self::Names(names) => ("", &names[..]),
        };
        marks.chars().map(Ok).chain(names.iter().map(|name| name.parse().map_err(|_| name.as_str())))
    }

    pub fn names(&self) -> Vec<String> {
        self.marks().map(|mark| mark.map_or_else(String::from, String::from)).collect()
    }
}

impl Layout {
    pub fn of_marks(rows: impl Iterator<Item = String>) -> Self {
        Self { rows: rows.map(Row::Marks).collect(), ..Self::default() }
    }
}
