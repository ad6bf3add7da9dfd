//! A puzzle as the page holds it. Links and saved edits are made of this, so its fields may only be added to.

use base64::Engine;
use serde::{Deserialize, Serialize};

use crate::api::cave::CaveQuestion;
use crate::api::count::{CountQuestion, Wanted};
use crate::api::route::RouteQuestion;
use crate::api::slide::SlideQuestion;
use crate::api::{AnyQuestion, Errand, PuzzleData, Question, Row};
use crate::slide::Side;
use crate::slide::notation::PLAIN_MARKS;
use crate::text::{Job, Key, Role};
use crate::{Cell, InputError};

/// The most rows or columns that the page shows.
pub(super) const LONGEST_SIDE: usize = 100;

/// In a document without marks, these are what they are in Rush Hour's files, unless one is the red car.
const RUSH_MARKS: [(&str, Role); 2] = [("o", Role::Empty), ("x", Role::Wall)];

/// In a document without marks, one of these is the empty cell if the board has no other and none is the red car.
const EMPTY_MARKS: [&str; 5] = ["0", "_", "x", "*", "@"];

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
    /// For sliding blocks, where a name such as `o` would otherwise be taken for a mark.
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
        let (rows, cols) = data
            .full
            .unwrap_or((data.rows.len(), data.rows.first().map_or(0, Row::len)));
        fits(rows, cols)?;
        if data.settings.contains_key(&Key::To) {
            return Err(InputError::new(
                "the playground cannot show a start that is also the target",
            ));
        }
        let setting = |key| data.settings.get(&key).cloned().unwrap_or_default();
        let gates = data
            .stated_settings()
            .find(Key::Gates)
            .map(|gates| gates.cells())
            .transpose()?;
        let mut document = Self {
            job: data.job.unwrap_or_default(),
            rush: data.settings.contains_key(&Key::RedCar),
            piece: setting(Key::Piece),
            metric: setting(Key::Metric),
            modulus: setting(Key::Mod),
            car: setting(Key::RedCar),
            exit: setting(Key::Exit),
            marks: String::new(),
            gates: gates.into_iter().flatten().map(|(_, gate)| gate).collect(),
            covers: data.settings.contains_key(&Key::Covers),
            title: data.title.unwrap_or_default(),
            rows: data.rows.into_iter().map(row_text).collect(),
            goal: data.goal.into_iter().flatten().map(row_text).collect(),
        };
        // Its names are those of pieces, and must stay so after an edit, such as ticking Rush Hour's box.
        let mut doubtful_names = RUSH_MARKS
            .into_iter()
            .map(|(name, _)| name)
            .chain(EMPTY_MARKS);
        if document.job == Job::Slide && doubtful_names.any(|name| document.has_name(name)) {
            document.marks = PLAIN_MARKS.into();
        }
        Ok(document)
    }

    /// How often each row of sliding blocks has that name.
    fn counts_by_row(&self, wanted: &str) -> impl Iterator<Item = usize> {
        self.rows
            .iter()
            .map(move |row| row.split(' ').filter(|&name| name == wanted).count())
    }

    fn has_name(&self, name: &str) -> bool {
        self.counts_by_row(name).any(|count| count > 0)
    }

    /// The roles of the names of sliding blocks. They are always spelt out, so that what a link means does not depend
    /// on the conventions by which files are read.
    fn all_marks(&self) -> String {
        if !self.marks.is_empty() {
            return self.marks.clone();
        }
        let is_piece = |name: &str| self.rush && name == self.car;
        let is_mark = |name: &str| self.has_name(name) && !is_piece(name);
        let mut roles: Vec<_> = RUSH_MARKS
            .into_iter()
            .filter(|&(name, _)| self.rush && is_mark(name))
            .collect();
        let has_empty_cell =
            self.has_name(".") || roles.iter().any(|&(_, role)| role == Role::Empty);
        let is_unused = |name: &str| roles.iter().all(|&(used, _)| used != name);
        let candidates: Vec<_> = EMPTY_MARKS
            .into_iter()
            .filter(|name| is_mark(name) && is_unused(name))
            .collect();
        let are_names = has_empty_cell
            || EMPTY_MARKS
                .into_iter()
                .any(|name| is_piece(name) && self.has_name(name));
        if let (false, &[name]) = (are_names, &candidates[..]) {
            roles.push((name, Role::Empty));
        }
        let pairs = roles.into_iter().map(|(name, role)| role.given_to(name));
        [PLAIN_MARKS.to_owned()]
            .into_iter()
            .chain(pairs)
            .collect::<Vec<_>>()
            .join(",")
    }

    /// The car that is chosen. Until one is, the page shows `X` as the red car if that points at the exit and follows no
    /// `W`, and otherwise `A`.
    fn red_car(&self) -> Option<&str> {
        let exit = self.exit.trim().parse().unwrap_or_default();
        let is_x_lying = self.counts_by_row("X").any(|count| count > 1);
        let is_x_red =
            is_x_lying == matches!(exit, Side::Left | Side::Right) && !self.has_name("W");
        let candidates = [Some(self.car.as_str()), is_x_red.then_some("X"), Some("A")];
        candidates
            .into_iter()
            .flatten()
            .find(|name| self.has_name(name))
    }

    /// The question that it asks. The page keeps what other tabs and earlier edits left in it, such as gates that are
    /// off the board or the name of a car that is rubbed out, and that is left out here.
    fn data(&self) -> PuzzleData {
        let given = |text: &str, applies: bool| {
            Some(text.trim().to_owned()).filter(|text| applies && !text.is_empty())
        };
        let (is_slide, is_rush) = (self.job == Job::Slide, self.job == Job::Slide && self.rush);
        let is_on_board = |gate: &&Cell| {
            self.rows
                .get(gate.row)
                .is_some_and(|row| gate.col < row.split(' ').count())
        };
        let gates: Vec<String> = self
            .gates
            .iter()
            .filter(is_on_board)
            .map(ToString::to_string)
            .collect();
        PuzzleData {
            job: Some(self.job),
            title: Some(self.title.clone()),
            rows: self.as_rows(&self.rows),
            goal: (is_slide && !is_rush && !self.goal.is_empty()).then(|| self.as_rows(&self.goal)),
            ..PuzzleData::default()
        }
        .with(Key::Piece, given(&self.piece, self.job == Job::Route))
        .with(Key::Metric, given(&self.metric, is_slide))
        .with(
            Key::Mod,
            given(
                &self.modulus,
                matches!(self.job, Job::Dominoes | Job::Cycles | Job::Paths),
            ),
        )
        .with(
            Key::Covers,
            given("yes", self.job == Job::Cycles && self.covers),
        )
        .with(Key::RedCar, self.red_car().filter(|_| is_rush))
        .with(Key::Exit, given(&self.exit, is_rush))
        .with(Key::Gates, given(&gates.join(" "), is_slide))
        .with(Key::Marks, is_slide.then(|| self.all_marks()))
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
        self.question()
            .run(Print(self))
            .unwrap_or_else(|_| self.data())
            .to_string()
    }

    /// The end of a link to it.
    pub fn fragment(&self) -> String {
        let json = serde_json::to_vec(self).expect("strings always serialise");
        format!(
            "#v1.{}",
            base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(json)
        )
    }

    /// With a reason wherever one is quickly found, which a cave's core is not.
    pub(super) fn question(&self) -> AnyQuestion {
        let count = CountQuestion {
            job: self.job,
            wanted: Wanted::CountAndExample,
            why: true,
            ..CountQuestion::default()
        };
        match self.job {
            Job::Cave => AnyQuestion::Cave(CaveQuestion::default()),
            Job::Route => AnyQuestion::Route(RouteQuestion {
                why: true,
                ..RouteQuestion::default()
            }),
            Job::Slide => AnyQuestion::Slide(SlideQuestion {
                rush: self.rush,
                why: true,
                ..SlideQuestion::default()
            }),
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
        let (line, column) = (
            error.line().filter(|_| !error.is_about_whole)? - 1,
            error.column()? - 1,
        );
        Some(
            line.checked_sub(self.rows.len() + 1)
                .map_or([0, line, column], |row| [1, row, column]),
        )
    }
}
