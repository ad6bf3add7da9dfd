//! A puzzle as the page holds it. Links and saved edits are made of this, so its fields may only be added to.

use base64::Engine;
use serde::{Deserialize, Serialize};

use crate::ask::cave::CaveQuestion;
use crate::ask::count::{CountQuestion, Wanted};
use crate::ask::route::RouteQuestion;
use crate::ask::slide::SlideQuestion;
use crate::ask::{AnyQuestion, Errand, PuzzleData, Question, Row};
use crate::slide::notation::PLAIN_MARKS;
use crate::text::{Job, Key};
use crate::{Cell, InputError};

/// The most rows or columns that the page shows.
pub(super) const LONGEST_SIDE: usize = 100;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Document {
    #[serde(default = "first_job")]
    pub job: Job,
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
    /// Where a name such as `o` would otherwise be taken for a mark.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub marks: String,
}

fn first_job() -> Job {
    Job::Cave
}

fn fits(rows: usize, cols: usize) -> Result<(), InputError> {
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
    /// `data` has its job.
    pub(super) fn new(data: PuzzleData) -> Result<Self, InputError> {
        let (rows, cols) = data.full.unwrap_or((data.rows.len(), data.rows.first().map_or(0, Row::len)));
        fits(rows, cols)?;
        if data.settings.contains_key(&Key::To) {
            return Err(InputError::new("the playground cannot show a start that is also the target"));
        }
        let setting = |key| data.settings.get(&key).cloned().unwrap_or_default();
        let gates = data.stated_settings().find(Key::Gates).map(|gates| gates.cells()).transpose()?;
        Ok(Self {
            job: data.job.unwrap_or_default(),
            rush: data.settings.contains_key(&Key::RedCar),
            piece: setting(Key::Piece),
            metric: setting(Key::Metric),
            modulus: setting(Key::Mod),
            car: setting(Key::RedCar),
            exit: setting(Key::Exit),
            marks: setting(Key::Marks),
            gates: gates.into_iter().flatten().map(|(_, gate)| gate).collect(),
            covers: data.settings.contains_key(&Key::Covers),
            title: data.title.unwrap_or_default(),
            rows: data.rows.into_iter().map(row_text).collect(),
            goal: data.goal.into_iter().flatten().map(row_text).collect(),
        })
    }

    /// The question that it asks. The page keeps what other tabs and earlier edits left in it, such as gates that are
    /// off the board or the name of a car that is rubbed out, and that is left out here.
    fn data(&self) -> PuzzleData {
        let given = |text: &str, applies: bool| Some(text.trim().to_owned()).filter(|text| applies && !text.is_empty());
        let has_name = |wanted: &str| self.rows.iter().any(|row| row.split(' ').any(|name| name == wanted));
        let (is_slide, is_rush) = (self.job == Job::Slide, self.job == Job::Slide && self.rush);
        let is_on_board = |gate: &&Cell| self.rows.get(gate.row).is_some_and(|row| gate.col < row.split(' ').count());
        let gates: Vec<String> = self.gates.iter().filter(is_on_board).map(ToString::to_string).collect();
        // The editor gives each piece a name of its own, so there is no doubt to raise about them.
        let marks = if !is_rush && has_name(".") { PLAIN_MARKS } else { &self.marks };
        PuzzleData {
            job: Some(self.job),
            title: Some(self.title.clone()),
            rows: self.as_rows(&self.rows),
            goal: (is_slide && !is_rush && !self.goal.is_empty()).then(|| self.as_rows(&self.goal)),
            ..PuzzleData::default()
        }
        .with(Key::Piece, given(&self.piece, self.job == Job::Route))
        .with(Key::Metric, given(&self.metric, is_slide))
        .with(Key::Mod, given(&self.modulus, matches!(self.job, Job::Dominoes | Job::Cycles | Job::Paths)))
        .with(Key::Covers, given("yes", self.job == Job::Cycles && self.covers))
        .with(Key::RedCar, given(&self.car, is_rush && has_name(&self.car)))
        .with(Key::Exit, given(&self.exit, is_rush))
        .with(Key::Gates, given(&gates.join(" "), is_slide))
        .with(Key::Marks, given(marks, is_slide))
    }

    /// The file that the command reads. A drawing that is no puzzle yet is printed as it is.
    pub(super) fn text(&self) -> String {
        struct Print<'a>(&'a Document);
        impl Errand for Print<'_> {
            type Output = Result<PuzzleData, InputError>;

            fn run<Q: Question>(self, question: &Q) -> Self::Output {
                Ok(question.whole_data(&self.0.puzzle(question)?, Some(self.0.title.clone())))
            }
        }
        self.question().run(Print(self)).unwrap_or_else(|_| self.data()).to_string()
    }

    /// The end of a link to it.
    pub fn fragment(&self) -> String {
        let json = serde_json::to_vec(self).expect("strings always serialise");
        format!("#v1.{}", base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(json))
    }

    /// With a reason wherever one is quickly found, which a cave's core is not.
    pub(super) fn question(&self) -> AnyQuestion {
        let count =
            CountQuestion { job: self.job, wanted: Wanted::CountAndExample, why: true, ..CountQuestion::default() };
        match self.job {
            Job::Cave => AnyQuestion::Cave(CaveQuestion::default()),
            Job::Route => AnyQuestion::Route(RouteQuestion { why: true, ..RouteQuestion::default() }),
            Job::Slide => AnyQuestion::Slide(SlideQuestion { rush: self.rush, why: true, ..SlideQuestion::default() }),
            Job::Dominoes => AnyQuestion::Dominoes(count),
            Job::Cycles => AnyQuestion::Cycles(count),
            Job::Paths => AnyQuestion::Paths(count),
        }
    }

    fn as_rows(&self, rows: &[String]) -> Vec<Row> {
        let row = |text: &String| match self.job {
            Job::Slide => Row::Names(text.split(' ').map(String::from).collect()),
            _ => Row::Marks(text.clone()),
        };
        rows.iter().map(row).collect()
    }

    pub(super) fn puzzle<Q: Question>(&self, question: &Q) -> Result<Q::Puzzle, InputError> {
        let data = self.data();
        fits(data.rows.len(), data.rows.first().map_or(0, Row::len))?;
        question.build(&data).puzzle
    }

    /// The cell of an error in the rows: 0 for the start or 1 for the goal, then row and column, all from 0.
    pub(super) fn locate(&self, error: &InputError) -> Option<[usize; 3]> {
        let (line, column) = (error.line().filter(|_| !error.is_about_whole)? - 1, error.column()? - 1);
        Some(line.checked_sub(self.rows.len() + 1).map_or([0, line, column], |row| [1, row, column]))
    }
}
