//! The positions of all three searches, as one class.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pythonize::pythonize;
use serde::Serialize;

use super::wire::{Given, fault, render, reply, take};
use super::work::Allowance;
use crate::api::answer::Answer;
use crate::api::play::{Planned, Play, Search};
use crate::api::{AnyQuestion, Source};
use crate::draw::Picture;

pyo3::import_exception!(gridwit._errors, IllegalMove);

type Object<'py> = PyResult<Bound<'py, PyAny>>;

/// [`Play`], with Python's values in place of the job's own.
trait AnyPlay: Send + Sync {
    fn state<'py>(&self, py: Python<'py>) -> Object<'py>;
    fn legal_moves<'py>(&self, py: Python<'py>) -> Object<'py>;
    fn play(&mut self, one: &Bound<'_, PyAny>) -> PyResult<()>;
    fn undo<'py>(&mut self, py: Python<'py>) -> Object<'py>;
    fn solve<'py>(&self, py: Python<'py>, allowance: &Allowance) -> Object<'py>;
    fn rows<'py>(&self, py: Python<'py>) -> Object<'py>;
    fn history<'py>(&self, py: Python<'py>) -> Object<'py>;
    fn picture(&self) -> Picture<'_>;
}

#[derive(Serialize)]
struct State {
    cost: u64,
    won: bool,
}

#[derive(Serialize)]
struct History<P> {
    plan_text: String,
    plan: P,
}

impl<P: Play> AnyPlay for P {
    fn state<'py>(&self, py: Python<'py>) -> Object<'py> {
        Ok(pythonize(
            py,
            &State {
                cost: self.cost(),
                won: self.is_won(),
            },
        )?)
    }

    fn legal_moves<'py>(&self, py: Python<'py>) -> Object<'py> {
        Ok(pythonize(py, &Play::legal_moves(self))?)
    }

    fn play(&mut self, one: &Bound<'_, PyAny>) -> PyResult<()> {
        Play::play(self, take(one)?).map_err(|error| IllegalMove::new_err(error.to_string()))
    }

    fn undo<'py>(&mut self, py: Python<'py>) -> Object<'py> {
        Ok(pythonize(py, &Play::undo(self))?)
    }

    fn solve<'py>(&self, py: Python<'py>, allowance: &Allowance) -> Object<'py> {
        let solve =
            |limits: &_| Answer::of_search(Play::solve(self, limits), |plan| Planned { plan });
        let answer = allowance.try_then_watch(py, solve, Answer::limit)?;
        reply(
            py,
            &answer,
            answer.detail.plan.as_ref().map(ToString::to_string),
            &[],
        )
    }

    fn rows<'py>(&self, py: Python<'py>) -> Object<'py> {
        Ok(pythonize(py, &Play::rows(self))?)
    }

    fn history<'py>(&self, py: Python<'py>) -> Object<'py> {
        let plan = self.plan();
        Ok(pythonize(
            py,
            &History {
                plan_text: plan.to_string(),
                plan,
            },
        )?)
    }

    fn picture(&self) -> Picture<'_> {
        Play::picture(self)
    }
}

#[pyclass(module = "gridwit._native")]
pub(super) struct Position(Box<dyn AnyPlay>);

fn start(question: &impl Search, source: Source<'_>) -> PyResult<Position> {
    let position = question
        .puzzle(source)
        .puzzle
        .and_then(|puzzle| question.start(&puzzle));
    Ok(Position(Box::new(position.map_err(fault)?)))
}

#[pymethods]
impl Position {
    #[new]
    fn new(question: &Bound<'_, PyAny>, puzzle: &Bound<'_, PyAny>) -> PyResult<Self> {
        let given = Given::new(puzzle)?;
        match take(question)? {
            AnyQuestion::Cave(question) => start(&question, given.source()),
            AnyQuestion::Route(question) => start(&question, given.source()),
            AnyQuestion::Slide(question) => start(&question, given.source()),
            _ => Err(PyValueError::new_err(
                "only cave, route and slide have positions",
            )),
        }
    }

    fn state<'py>(&self, py: Python<'py>) -> Object<'py> {
        self.0.state(py)
    }

    fn legal_moves<'py>(&self, py: Python<'py>) -> Object<'py> {
        self.0.legal_moves(py)
    }

    fn play(&mut self, one: &Bound<'_, PyAny>) -> PyResult<()> {
        self.0.play(one)
    }

    fn undo<'py>(&mut self, py: Python<'py>) -> Object<'py> {
        self.0.undo(py)
    }

    fn solve<'py>(&self, py: Python<'py>, allowance: Allowance) -> Object<'py> {
        self.0.solve(py, &allowance)
    }

    fn rows<'py>(&self, py: Python<'py>) -> Object<'py> {
        self.0.rows(py)
    }

    fn history<'py>(&self, py: Python<'py>) -> Object<'py> {
        self.0.history(py)
    }

    fn draw(&self, drawing: &Bound<'_, PyAny>) -> PyResult<Vec<u8>> {
        render(self.0.picture(), "position", drawing)
    }
}
