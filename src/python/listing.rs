//! The solutions of a board, for Python to take a page at a time.

use std::time::Duration;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::errors::{input_fault, limit_reached};
use super::limits::LimitArguments;
use super::wire::{Object, PuzzleSource, question_from_python, to_python};
use crate::api::AnyQuestion;
use crate::count::{self, Solution};
use crate::runtime::budget::Budget;
use crate::{Limit, Limits};

/// A page ends after this long, so that the caller does not wait for solutions that it may never
/// use. A much shorter time would spend most of itself on starting the page's thread.
const LONGEST_PAGE_TIME: Duration = Duration::from_millis(20);

/// A page also ends at this many bytes, which bounds the memory of the Python list.
const LARGEST_PAGE: usize = 1 << 20;

/// An iterator over all the solutions of a board.
#[pyclass(module = "gridwit._native")]
pub(super) struct Listing {
    solutions: count::Listing,
    /// The limit that ended the last page. It is raised in place of a page that would be empty.
    limit: Option<Limit>,
}

#[pymethods]
impl Listing {
    #[new]
    fn new(question: &Object<'_>, puzzle: &Object<'_>) -> PyResult<Self> {
        let AnyQuestion::Count(question) = question_from_python(question)? else {
            return Err(PyValueError::new_err("only a count has a listing"));
        };
        let puzzle = PuzzleSource::new(puzzle)?.puzzle(&question)?;
        let family = puzzle.family().map_err(input_fault)?;
        Ok(Self {
            solutions: count::Listing::new(&family),
            limit: None,
        })
    }

    /// The next solutions. The list is empty once there are no more.
    fn page<'py>(
        &mut self,
        py: Python<'py>,
        limit_arguments: LimitArguments,
    ) -> PyResult<Object<'py>> {
        let page = limit_arguments.run(py, |limits| self.fill_page(limits))?;
        match self.limit {
            Some(limit) if page.is_empty() => Err(limit_reached(limit)),
            _ => to_python(py, &page),
        }
    }
}

impl Listing {
    fn fill_page(&mut self, limits: &Limits) -> Vec<Solution> {
        let budget = Budget::new(limits);
        let mut page = Vec::new();
        let mut bytes = 0;
        while page.is_empty() || (budget.elapsed() < LONGEST_PAGE_TIME && bytes < LARGEST_PAGE) {
            match self.solutions.next(&budget) {
                Ok(Some(solution)) => {
                    bytes += solution.bytes();
                    page.push(solution);
                }
                Ok(None) => break,
                Err(limit) => {
                    self.limit = Some(limit);
                    break;
                }
            }
        }
        page
    }
}
