//! A puzzle as the page holds it. Links and saved edits are made of this, so its fields may only be added to.

use std::str::FromStr;

use base64::Engine;
use serde::de::IntoDeserializer;
use serde::{Deserialize, Serialize};

use crate::ask::cave::CaveQuestion;
use crate::ask::count::{CountJob, CountQuestion, Wanted};
use crate::ask::route::RouteQuestion;
use crate::ask::slide::{GivenGoal, SlideQuestion};
use crate::ask::{AnyQuestion, Layout, Question, Row};
use crate::{Cell, InputError};

/// The most rows or columns that the page shows.
pub(super) const LONGEST_SIDE: usize = 100;

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    #[default]
    Cave,
    Route,
    Slide,
    Dominoes,
    Cycles,
    Paths,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Document {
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
    #[serde(skip_serializing_if = "String::is_empty")]
    pub car: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub exit: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub gates: Vec<Cell>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub covers: bool,
}

impl Kind {
    pub const NAMES: [&str; 6] = ["cave", "route", "slide", "dominoes", "cycles", "paths"];
}

impl FromStr for Kind {
    type Err = serde::de::value::Error;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::deserialize(name.into_deserializer())
    }
}

fn option<T: FromStr<Err = InputError>>(text: &str) -> Result<Option<T>, InputError> {
    (!text.trim().is_empty()).then(|| text.trim().parse()).transpose()
}

pub(super) fn fits(rows: &[Row]) -> Result<(), InputError> {
    let (rows, cols) = (rows.len(), rows.first().map_or(0, |row| row.marks().count()));
    if rows.max(cols) <= LONGEST_SIDE {
        return Ok(());
    }
    Err(InputError::new(format!(
        "this board is {rows} x {cols}, and the playground takes up to {LONGEST_SIDE} rows and columns"
    )))
}

pub(super) fn row_text(row: Row) -> String {
    match row {
        Row::Marks(marks) => marks,
        Row::Names(names) => names.join(" "),
    }
}

impl Document {
    pub(super) fn new(job: Kind, title: String, Layout { rows, goal, car, exit, gates }: Layout) -> Self {
        let (rows, goal) =
            (rows.into_iter().map(row_text).collect(), goal.into_iter().flatten().map(row_text).collect());
        let exit = exit.map(|side| side.to_string()).unwrap_or_default();
        Self {
            job,
            title,
            rows,
            goal,
            rush: car.is_some(),
            car: car.unwrap_or_default(),
            exit,
            gates,
            ..Self::default()
        }
    }

    /// The end of a link to it.
    pub fn fragment(&self) -> String {
        let json = serde_json::to_vec(self).expect("strings always serialise");
        format!("#v1.{}", base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(json))
    }

    /// With a reason wherever one is quickly found, which a cave's core is not.
    pub(super) fn question(&self) -> Result<AnyQuestion, InputError> {
        Ok(match self.job {
            Kind::Cave => AnyQuestion::Cave(CaveQuestion::default()),
            Kind::Route => {
                AnyQuestion::Route(RouteQuestion { piece: option(&self.piece)?, why: true, ..RouteQuestion::default() })
            }
            Kind::Slide => AnyQuestion::Slide(SlideQuestion {
                metric: option(&self.metric)?.unwrap_or_default(),
                goal: (!self.rush && !self.goal.is_empty()).then(|| GivenGoal::Rows(self.as_rows(&self.goal))),
                rush: self.rush,
                why: true,
                exit: option(&self.exit)?.filter(|_| self.rush),
                // The page keeps gates when the board shrinks, and the name after the car is rubbed out.
                gates: self
                    .gates
                    .iter()
                    .copied()
                    .filter(|gate| self.rows.get(gate.row).is_some_and(|row| gate.col < row.split(' ').count()))
                    .collect(),
                car: Some(self.car.clone())
                    .filter(|car| self.rows.iter().any(|row| row.split(' ').any(|name| name == car))),
                ..SlideQuestion::default()
            }),
            Kind::Dominoes => AnyQuestion::Dominoes(self.count_question(CountJob::Dominoes)?),
            Kind::Cycles => AnyQuestion::Cycles(self.count_question(CountJob::Cycles)?),
            Kind::Paths => AnyQuestion::Paths(self.count_question(CountJob::Paths)?),
        })
    }

    fn count_question(&self, job: CountJob) -> Result<CountQuestion, InputError> {
        Ok(CountQuestion {
            job,
            covers: self.covers,
            wanted: Wanted::CountAndExample,
            why: true,
            modulus: option(&self.modulus)?,
            ..CountQuestion::default()
        })
    }

    fn as_rows(&self, rows: &[String]) -> Vec<Row> {
        let row = |text: &String| match self.job {
            Kind::Slide => Row::Names(text.split(' ').map(String::from).collect()),
            _ => Row::Marks(text.clone()),
        };
        rows.iter().map(row).collect()
    }

    pub(super) fn puzzle<Q: Question>(&self, question: &Q) -> Result<Q::Puzzle, InputError> {
        let rows = self.as_rows(&self.rows);
        fits(&rows).and_then(|()| question.build(&rows).puzzle)
    }

    /// The cell of an error in the rows: 0 for the start or 1 for the goal, then row and column, all from 0.
    pub(super) fn locate(&self, error: &InputError) -> Option<[usize; 3]> {
        let (line, column) = (error.line().filter(|_| !error.is_about_whole)? - 1, error.column()? - 1);
        Some(line.checked_sub(self.rows.len() + 1).map_or([0, line, column], |row| [1, row, column]))
    }

    /// The line and the column of a cell in the document's file: a size line, the rows, a blank line and the goal.
    pub(super) fn place_in_file(&self, [grid, row, col]: [usize; 3]) -> (usize, usize) {
        let text = [&self.rows, &self.goal][grid].get(row).filter(|_| self.job == Kind::Slide);
        let column = text.map_or(col, |text| text.split(' ').take(col).map(|name| name.chars().count() + 1).sum());
        (2 + grid * (self.rows.len() + 1) + row, column + 1)
    }
}
