//! The three functions that serve every job: `ask`, `read` and `draw`.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde::Serialize;

use super::errors::{argument_hint, input_fault, warn_from_worker};
use super::limits::LimitArguments;
use super::wire::{
    Object, PuzzleSource, answer_to_python, from_python, question_from_python, render, to_python,
};
use crate::api::error_report::ErrorReport;
use crate::api::{AnswerContext, Question, QuestionVisitor};
use crate::text::PuzzleData;
use crate::{Entry, Limits};

/// Answers a question about one puzzle.
#[pyfunction]
pub(super) fn ask<'py>(
    question: &Object<'py>,
    puzzle: &Object<'py>,
    limit_arguments: LimitArguments,
) -> PyResult<Object<'py>> {
    question_from_python(question)?.accept(AnswerPuzzle {
        py: question.py(),
        source: PuzzleSource::new(puzzle)?,
        limits: limit_arguments,
    })
}

struct AnswerPuzzle<'py> {
    py: Python<'py>,
    source: PuzzleSource<'py>,
    limits: LimitArguments,
}

impl<'py> QuestionVisitor for AnswerPuzzle<'py> {
    type Output = PyResult<Object<'py>>;

    fn visit<Q: Question>(self, question: &Q) -> Self::Output {
        let entry = self.source.entry(question);
        let puzzle = entry.puzzle.map_err(input_fault)?;
        let work = |limits: &Limits| {
            let context = AnswerContext {
                limits,
                warn: &warn_from_worker,
            };
            question.answer(&puzzle, context)
        };
        let answered = self
            .limits
            .run_restartable(self.py, work, |answered| answered.as_ref().ok()?.limit())?;
        let answer = answered.map_err(input_fault)?;
        answer_to_python(self.py, &answer, Q::plan(&answer.detail), &entry.notes)
    }
}

/// Reads puzzles without solving them: all those of a collection, or else the only one.
#[pyfunction]
pub(super) fn read<'py>(
    question: &Object<'py>,
    puzzle: &Object<'py>,
    is_collection: bool,
) -> PyResult<Object<'py>> {
    let readings = question_from_python(question)?.accept(ReadPuzzles {
        source: PuzzleSource::new(puzzle)?,
        is_collection,
    });
    to_python(question.py(), &readings)
}

/// One entry of a file. It has either `data` or an `error`.
#[derive(Serialize)]
struct PuzzleReading {
    title: Option<String>,
    data: Option<PuzzleData>,
    error: Option<ErrorReport>,
    notes: Vec<String>,
}

impl PuzzleReading {
    fn new<Q: Question>(question: &Q, entry: Entry<Q::Puzzle>) -> Self {
        let (data, error) = match &entry.puzzle {
            Ok(puzzle) => (Some(question.whole_data(puzzle, None)), None),
            Err(error) => (None, Some(ErrorReport::new(error, argument_hint))),
        };
        Self {
            title: entry.title,
            data,
            error,
            notes: entry.notes.iter().map(ToString::to_string).collect(),
        }
    }
}

struct ReadPuzzles<'py> {
    source: PuzzleSource<'py>,
    is_collection: bool,
}

impl QuestionVisitor for ReadPuzzles<'_> {
    type Output = Vec<PuzzleReading>;

    fn visit<Q: Question>(self, question: &Q) -> Self::Output {
        match &self.source {
            PuzzleSource::Text(text) if self.is_collection => question
                .read(Box::new(text.as_bytes()))
                .map(|entry| PuzzleReading::new(question, entry))
                .collect(),
            source => vec![PuzzleReading::new(question, source.entry(question))],
        }
    }
}

/// Draws a puzzle with the detail of an earlier answer, and gives the bytes of the picture.
#[pyfunction]
pub(super) fn draw<'py>(
    question: &Object<'py>,
    puzzle: &Object<'py>,
    detail: &Object<'py>,
    title: &str,
    drawing: &Object<'py>,
) -> PyResult<Vec<u8>> {
    question_from_python(question)?.accept(DrawPuzzle {
        source: PuzzleSource::new(puzzle)?,
        detail,
        title,
        drawing,
    })
}

struct DrawPuzzle<'a, 'py> {
    source: PuzzleSource<'py>,
    detail: &'a Object<'py>,
    title: &'a str,
    drawing: &'a Object<'py>,
}

impl QuestionVisitor for DrawPuzzle<'_, '_> {
    type Output = PyResult<Vec<u8>>;

    fn visit<Q: Question>(self, question: &Q) -> Self::Output {
        let puzzle = self.source.puzzle(question)?;
        let detail = from_python(self.detail)?;
        let picture = Q::picture(&puzzle, &detail)
            .ok_or_else(|| PyValueError::new_err("there is nothing to draw"))?;
        render(picture.reason(Q::reason(&detail)), self.title, self.drawing)
    }
}
