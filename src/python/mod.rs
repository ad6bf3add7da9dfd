//! `gridwit._native`: hands the questions of the Python package in `python/` to [`crate::api`].

mod listing;
mod make;
mod position;
mod wire;
mod work;

use std::ffi::CString;

use pyo3::exceptions::{PyRuntimeWarning, PyValueError};
use pyo3::prelude::*;
use pythonize::pythonize;
use serde::Serialize;

use crate::api::answer::{Answer, Refusal};
use crate::api::{AnyQuestion, Errand, Means, PuzzleData, Question, Source, write_whole};
use crate::{Entry, slide};
use wire::{ARGUMENTS, Given, fault, render, reply, take};
use work::Allowance;

fn warn(text: &str) {
    // Where warnings are errors there is nobody on this thread to raise one to.
    Python::attach(|py| {
        let warned = CString::new(text)
            .map_err(PyErr::from)
            .and_then(|text| PyErr::warn(py, &py.get_type::<PyRuntimeWarning>(), &text, 1));
        warned.unwrap_or_else(|error| error.write_unraisable(py, None));
    });
}

struct Ask<'a, 'py> {
    py: Python<'py>,
    source: Source<'a>,
    allowance: Allowance,
}

impl<'py> Errand for Ask<'_, 'py> {
    type Output = PyResult<Bound<'py, PyAny>>;

    fn run<Q: Question>(self, question: &Q) -> Self::Output {
        let Entry { puzzle, notes, .. } = question.puzzle(self.source);
        let puzzle = puzzle.map_err(fault)?;
        let work = |limits: &_| {
            question.answer(
                &puzzle,
                Means {
                    limits,
                    warn: &warn,
                },
            )
        };
        let answer = self.allowance.try_then_watch(self.py, work, |answer| {
            answer.as_ref().ok().and_then(Answer::limit)
        })?;
        let answer = answer.map_err(fault)?;
        reply(
            self.py,
            &answer,
            Q::plan(&answer.detail).map(ToString::to_string),
            &notes,
        )
    }
}

struct Draw<'a, 'py> {
    source: Source<'a>,
    detail: &'a Bound<'py, PyAny>,
    title: &'a str,
    drawing: &'a Bound<'py, PyAny>,
}

impl Errand for Draw<'_, '_> {
    type Output = PyResult<Vec<u8>>;

    fn run<Q: Question>(self, question: &Q) -> Self::Output {
        let (puzzle, detail) = (
            question.puzzle(self.source).puzzle.map_err(fault)?,
            take(self.detail)?,
        );
        let picture = question
            .picture(&puzzle, &detail)
            .ok_or_else(|| PyValueError::new_err("there is nothing to draw"))?;
        render(picture.reason(Q::reason(&detail)), self.title, self.drawing)
    }
}

#[derive(Serialize)]
struct Reading {
    title: Option<String>,
    data: Option<PuzzleData>,
    error: Option<Refusal>,
    notes: Vec<String>,
}

/// Reads all the puzzles of a text, or just the one that it must hold.
struct Read<'a> {
    source: Source<'a>,
    is_collection: bool,
}

impl Errand for Read<'_> {
    type Output = Vec<Reading>;

    fn run<Q: Question>(self, question: &Q) -> Vec<Reading> {
        let reading = |Entry {
                           title,
                           puzzle,
                           notes,
                           ..
                       }| Reading {
            title,
            data: puzzle
                .as_ref()
                .ok()
                .map(|puzzle| question.whole_data(puzzle, None)),
            error: puzzle.err().map(|error| ARGUMENTS.refusal(&error)),
            notes: notes.iter().map(ToString::to_string).collect(),
        };
        match self.source {
            Source::Text(text) if self.is_collection => {
                question.read(Box::new(text)).map(reading).collect()
            }
            source => vec![reading(question.puzzle(source))],
        }
    }
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::listing::Listing;
    #[pymodule_export]
    use super::make::{make_against, make_cave, make_pack, make_slide, make_suite};
    #[pymodule_export]
    use super::position::Position;
    use super::*;

    #[pyfunction]
    fn ask<'py>(
        question: &Bound<'py, PyAny>,
        puzzle: &Bound<'py, PyAny>,
        allowance: Allowance,
    ) -> PyResult<Bound<'py, PyAny>> {
        take::<AnyQuestion>(question)?.run(Ask {
            py: question.py(),
            source: Given::new(puzzle)?.source(),
            allowance,
        })
    }

    #[pyfunction]
    fn read<'py>(
        question: &Bound<'py, PyAny>,
        puzzle: &Bound<'py, PyAny>,
        is_collection: bool,
    ) -> PyResult<Bound<'py, PyAny>> {
        let readings = take::<AnyQuestion>(question)?.run(Read {
            source: Given::new(puzzle)?.source(),
            is_collection,
        });
        Ok(pythonize(question.py(), &readings)?)
    }

    #[pyfunction]
    fn draw(
        question: &Bound<'_, PyAny>,
        puzzle: &Bound<'_, PyAny>,
        detail: &Bound<'_, PyAny>,
        title: &str,
        drawing: &Bound<'_, PyAny>,
    ) -> PyResult<Vec<u8>> {
        take::<AnyQuestion>(question)?.run(Draw {
            source: Given::new(puzzle)?.source(),
            detail,
            title,
            drawing,
        })
    }

    #[pyfunction]
    fn text(data: &Bound<'_, PyAny>) -> PyResult<String> {
        Ok(take::<PuzzleData>(data)?.to_string())
    }

    #[pyfunction]
    fn names() -> Vec<&'static str> {
        slide::Puzzle::names().collect()
    }

    #[pyfunction]
    fn save(path: std::path::PathBuf, data: &[u8]) -> PyResult<()> {
        Ok(write_whole(&path, |file| file.write_all(data))?)
    }

    #[cfg(feature = "cli")]
    #[pyfunction]
    fn main(py: Python<'_>, arguments: Vec<std::ffi::OsString>) -> u8 {
        py.detach(|| crate::cli::run(arguments))
    }
}
