//! Errors and warnings, as Python raises them.

use std::ffi::CString;

use pyo3::exceptions::PyRuntimeWarning;
use pyo3::prelude::*;

use crate::api::error_report::ErrorReport;
use crate::{InputError, Limit, Setting};

pyo3::import_exception!(gridwit._errors, IllegalMove);
pyo3::import_exception!(gridwit._errors, InputFault);
pyo3::import_exception!(gridwit._errors, LimitReached);

/// Names the argument that makes a setting.
pub(super) fn argument_hint(setting: Setting, example_marks: &str) -> Option<String> {
    let hint = match setting {
        Setting::Marks => &format!("say what the marks mean, as in marks={example_marks:?}"),
        Setting::Goal => {
            "give goal= as a grid, or as 'blank-last', 'blank-first', 'spiral' or 'bottom-middle'"
        }
        Setting::Rush => "for Rush Hour, give rush=True",
        Setting::Car => "name the red car with car=",
        Setting::Size => "give the board's size with size=",
        Setting::Free => "for a grid of 0 and 1, say which is free: free=0 or free=1",
        Setting::Sizes => {
            "for a full board give size=, and for a file of them use read(..., sizes=True)"
        }
        Setting::Start => "give it with start=",
        Setting::Target => "give it with target=",
        Setting::Modulus => "a full board may be up to 10^18 long with mod=",
    };
    Some(String::from(hint))
}

pub(super) fn input_fault(error: InputError) -> PyErr {
    let report = ErrorReport::new(&error, argument_hint);
    InputFault::new_err((report.message, report.line, report.column))
}

pub(super) fn limit_reached(limit: Limit) -> PyErr {
    LimitReached::new_err(limit.to_string())
}

/// Issues a `RuntimeWarning`. `stack_level` is as for Python's `warnings.warn`. It fails if the
/// user has turned warnings into errors.
pub(super) fn warn(py: Python<'_>, text: &str, stack_level: i32) -> PyResult<()> {
    let category = py.get_type::<PyRuntimeWarning>();
    PyErr::warn(py, &category, &CString::new(text)?, stack_level)
}

/// Issues a `RuntimeWarning` from a solver's thread, where no caller could catch an exception.
pub(super) fn warn_from_worker(text: &str) {
    Python::attach(|py| {
        if let Err(error) = warn(py, text, 1) {
            error.write_unraisable(py, None);
        }
    });
}
