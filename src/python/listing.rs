//! The solutions of a board, for Python to take some at a time.

use std::time::Duration;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pythonize::pythonize;

use super::wire::{Given, LimitReached, fault, take};
use super::work::Allowance;
use crate::api::{AnyQuestion, Question};
use crate::runtime::budget::Budget;
use crate::{Limit, count};

/// A page ends after this long, or at this size, so that the caller need not wait for what it may not want.
const LONGEST_PAGE: Duration = Duration::from_millis(20);
const MOST_BYTES: usize = 1 << 20;

#[pyclass(module = "gridwit._native")]
pub(super) struct Listing {
    listing: count::Listing,
    /// The limit that ended the last page, and is raised in place of the next.
    limit: Option<Limit>,
}

#[pymethods]
impl Listing {
    #[new]
    fn new(question: &Bound<'_, PyAny>, puzzle: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (AnyQuestion::Dominoes(question)
        | AnyQuestion::Cycles(question)
        | AnyQuestion::Paths(question)) = take(question)?
        else {
            return Err(PyValueError::new_err("only a count has a listing"));
        };
        let puzzle = question
            .puzzle(Given::new(puzzle)?.source())
            .puzzle
            .map_err(fault)?;
        Ok(Self {
            listing: count::Listing::new(&puzzle.family().map_err(fault)?),
            limit: None,
        })
    }

    /// Empty once there are no more.
    fn page<'py>(&mut self, py: Python<'py>, allowance: Allowance) -> PyResult<Bound<'py, PyAny>> {
        let page = allowance.watch(py, Duration::ZERO, |limits| {
            let (budget, mut page, mut bytes) = (Budget::new(limits), Vec::new(), 0);
            while page.is_empty() || (budget.elapsed() < LONGEST_PAGE && bytes < MOST_BYTES) {
                let next = self
                    .listing
                    .next(&budget)
                    .inspect_err(|&limit| self.limit = Some(limit));
                let Ok(Some(solution)) = next else { break };
                bytes += solution.bytes();
                page.push(solution);
            }
            page
        })?;
        match self.limit {
            Some(limit) if page.is_empty() => Err(LimitReached::new_err(limit.to_string())),
            _ => Ok(pythonize(py, &page)?),
        }
    }
}
