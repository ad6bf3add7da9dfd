//! The makers. Each gives what the command's JSON has.

use std::ffi::CString;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeWarning;
use pyo3::prelude::*;
use pythonize::pythonize;

use super::wire::{LimitReached, fault, take};
use super::work::Allowance;
use crate::api::make::{CaveOrder, Delivery, SlideOrder};
use crate::cave::{Cave, Recipe, Response};
use crate::{Limit, Limits};

type Object<'py> = Bound<'py, PyAny>;

/// Python has one flag for all that was asked.
fn finished(made: Result<Delivery, Limit>) -> PyResult<Delivery> {
    let mut made = made.map_err(|limit| LimitReached::new_err(limit.to_string()))?;
    made.meets_wish &= made.shortfall.is_none();
    Ok(made)
}

/// The puzzles that were finished. A limit that has cost others is a warning, or an error if none is left.
fn finished_ones(py: Python<'_>, all: Vec<Result<Delivery, Limit>>) -> PyResult<Vec<Delivery>> {
    let wanted = all.len();
    let limit = all.iter().find_map(|made| made.as_ref().err().copied());
    let ones: Vec<Delivery> = all
        .into_iter()
        .filter_map(|made| finished(made).ok())
        .collect();
    match limit {
        Some(limit) if ones.is_empty() => return Err(LimitReached::new_err(limit.to_string())),
        Some(limit) => {
            let message = CString::new(format!(
                "only {} of {wanted} puzzles were made: {limit}",
                ones.len()
            ))?;
            PyErr::warn(py, &py.get_type::<PyRuntimeWarning>(), &message, 2)?;
        }
        None => {}
    }
    Ok(ones)
}

fn fill<T: Send>(
    order: &Object<'_>,
    allowance: &Allowance,
    work: impl FnOnce(&CaveOrder, &Recipe, &Limits) -> T + Send,
) -> PyResult<T> {
    let (py, order) = (order.py(), take::<CaveOrder>(order)?);
    let recipe = order.recipe().map_err(fault)?;
    allowance.watch(py, Duration::ZERO, |limits| work(&order, &recipe, limits))
}

#[pyfunction]
pub(super) fn make_cave<'py>(order: &Object<'py>, allowance: Allowance) -> PyResult<Object<'py>> {
    let made = fill(order, &allowance, |order, recipe, limits| {
        recipe.make(limits).map(|made| order.deliver(&made))
    })?;
    Ok(pythonize(order.py(), &finished(made)?)?)
}

#[pyfunction]
pub(super) fn make_pack<'py>(
    order: &Object<'py>,
    count: u64,
    allowance: Allowance,
) -> PyResult<Object<'py>> {
    let pack: Vec<_> = fill(order, &allowance, |order, recipe, limits| {
        recipe
            .pack(count, limits)
            .into_iter()
            .map(|made| made.map(|made| order.deliver(&made)))
            .collect()
    })?;
    Ok(pythonize(order.py(), &finished_ones(order.py(), pack)?)?)
}

#[pyfunction]
pub(super) fn make_suite<'py>(order: &Object<'py>, allowance: Allowance) -> PyResult<Object<'py>> {
    let suite = fill(order, &allowance, |order, recipe, limits| {
        let tests = recipe.suite(limits).map_err(fault)?;
        PyResult::Ok(
            tests
                .map(|(group, made)| made.map(|made| order.deliver_test(group, &made)))
                .collect(),
        )
    })??;
    Ok(pythonize(order.py(), &finished_ones(order.py(), suite)?)?)
}

#[pyfunction]
pub(super) fn make_against<'py>(
    order: &Object<'py>,
    rival: Py<PyAny>,
    allowance: Allowance,
) -> PyResult<Object<'py>> {
    let ask = |cave: &Cave, _| {
        Python::attach(|py| match rival.call1(py, (cave.to_string(),)) {
            Ok(answer) => answer
                .extract(py)
                .map_or(Response::Nonsense, Response::Answer),
            Err(_) => Response::Crashed,
        })
    };
    let made = fill(order, &allowance, |order, recipe, limits| {
        recipe
            .against(ask, limits)
            .map(|challenge| order.deliver_challenge(&challenge))
    })?;
    Ok(pythonize(order.py(), &finished(made)?)?)
}

#[pyfunction]
pub(super) fn make_slide<'py>(order: &Object<'py>, allowance: Allowance) -> PyResult<Object<'py>> {
    let (py, order) = (order.py(), take::<SlideOrder>(order)?);
    let recipe = order.recipe().map_err(fault)?;
    let made = allowance.watch(py, Duration::ZERO, |limits| recipe.make(limits))?;
    Ok(pythonize(
        py,
        &finished(made.map(|made| order.deliver(&made)))?,
    )?)
}
