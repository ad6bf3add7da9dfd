//! Answers, pictures and made maps for the page.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::document::{Document, LONGEST_SIDE};
use super::{CONTROLS, json_line};
use crate::api::answer::{Answer, Refusal};
use crate::api::cave::CaveQuestion;
use crate::api::{Errand, Means, Question};
use crate::cave::{Recipe, Wish};
use crate::draw::Format;
use crate::{InputError, Limits};

/// The command's JSON, with what the command says beside it.
#[derive(Serialize)]
struct Remarked<'a, D> {
    #[serde(flatten)]
    answer: &'a Answer<D>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    remarks: Vec<String>,
}

pub(super) fn answer_line<D: Serialize>(answer: &Answer<D>) -> Vec<u8> {
    json_line(&Remarked {
        answer,
        remarks: answer.remarks.iter().map(ToString::to_string).collect(),
    })
}

pub(super) fn quietly(limits: &Limits) -> Means<'_> {
    Means {
        limits,
        warn: &|_| {},
    }
}

struct Solve<'a>(&'a Document, &'a Limits);

impl Errand for Solve<'_> {
    type Output = Result<Vec<u8>, InputError>;

    fn run<Q: Question>(self, question: &Q) -> Self::Output {
        Ok(answer_line(
            &question.answer(&self.0.puzzle(question)?, quietly(self.1))?,
        ))
    }
}

pub(super) fn solve(document: &Document, limits: &Limits) -> Result<Vec<u8>, InputError> {
    document.question().run(Solve(document, limits))
}

#[derive(Serialize)]
struct Located {
    #[serde(flatten)]
    refusal: Refusal,
    cell: Option<[usize; 3]>,
}

/// An error becomes a line of JSON as the command prints it, which also names its cell. Its line and column are
/// those of an array.
pub(super) fn or_refusal(document: &Document, line: Result<Vec<u8>, InputError>) -> Vec<u8> {
    line.unwrap_or_else(|error| {
        json_line(&Located {
            refusal: CONTROLS.refusal(&error),
            cell: document.locate(&error),
        })
    })
}

#[derive(Deserialize)]
pub(super) struct Answered {
    pub doc: Document,
    pub reply: Value,
}

struct Draw<'a> {
    document: &'a Document,
    known: Option<&'a Value>,
    format: Format,
    limits: &'a Limits,
}

impl Errand for Draw<'_> {
    type Output = Result<Vec<u8>, InputError>;

    fn run<Q: Question>(self, question: &Q) -> Self::Output {
        let puzzle = self.document.puzzle(question)?;
        let detail = match self.known {
            Some(reply) => {
                Q::Detail::deserialize(reply).map_err(|error| InputError::new(error.to_string()))?
            }
            None => question.answer(&puzzle, quietly(self.limits))?.detail,
        };
        let picture = question
            .picture(&puzzle, &detail)
            .ok_or_else(|| InputError::new("there is nothing to draw"))?;
        let picture = picture
            .title(&self.document.title)
            .reason(Q::reason(&detail));
        picture
            .render(self.format, self.limits)
            .map_err(|error| InputError::new(error.to_string()))
    }
}

/// Without a `known` reply, it solves first.
pub(super) fn draw(
    document: &Document,
    known: Option<&Value>,
    format: Format,
    limits: &Limits,
) -> Result<Vec<u8>, InputError> {
    document.question().run(Draw {
        document,
        known,
        format,
        limits,
    })
}

#[derive(Deserialize)]
pub(super) struct Wanted {
    rows: usize,
    cols: usize,
    seed: u64,
    /// `None` asks for an impossible map.
    pushes: Option<u64>,
}

pub(super) fn make(
    &Wanted {
        rows,
        cols,
        seed,
        pushes,
    }: &Wanted,
    limits: &Limits,
) -> Result<Document, InputError> {
    let (rows, cols, wish) = (
        rows.min(LONGEST_SIDE),
        cols.min(LONGEST_SIDE),
        pushes.map_or(Wish::Impossible, Wish::Exactly),
    );
    let made = Recipe::new(rows, cols)?.seed(seed).wish(wish).breed(limits);
    let made = made.map_err(|limit| InputError::new(limit.to_string()))?;
    let title = if made.meets_wish {
        format!("Made map {seed}")
    } else {
        "The nearest map that was found in time".into()
    };
    Document::new(CaveQuestion::default().whole_data(&made.cave, Some(title)))
}
