//! Values on their way to and from Python. `python/gridwit/_wire.py` has their types.

use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use pythonize::{Depythonizer, pythonize};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::api::answer::{Answer, Remark, Wording};
use crate::api::{Look, PuzzleData, Source};
use crate::draw::{Format, Picture};
use crate::{InputError, Limits, Note, Setting};

pyo3::import_exception!(gridwit._errors, InputFault);
pyo3::import_exception!(gridwit._errors, LimitReached);

/// The argument for each setting.
pub(super) const ARGUMENTS: Wording = Wording(|setting, marks| {
    Some(String::from(match setting {
        Setting::Marks => return Some(format!("say what the marks mean, as in marks={marks:?}")),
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
    }))
});

pub(super) fn fault(error: InputError) -> PyErr {
    let refusal = ARGUMENTS.refusal(&error);
    InputFault::new_err((refusal.message, refusal.line, refusal.column))
}

/// A bad value is an `InputFault` that names its argument.
pub(super) fn take<T: DeserializeOwned>(value: &Bound<'_, PyAny>) -> PyResult<T> {
    serde_path_to_error::deserialize(&mut Depythonizer::from_object(value)).map_err(|error| {
        let keys = error.path().iter().filter_map(|part| {
            if let serde_path_to_error::Segment::Map { key } = part {
                Some(key)
            } else {
                None
            }
        });
        let argument = keys
            .take(1)
            .map(|key| format!("{key}: "))
            .collect::<String>();
        InputFault::new_err(format!("{argument}{}", error.inner()))
    })
}

/// A puzzle as the bytes of a file, as a `Data` of `_wire.py`, or as `None` where the question says which.
pub(super) enum Given<'py> {
    Text(Bound<'py, PyBytes>),
    Data(Option<PuzzleData>),
}

impl<'py> Given<'py> {
    pub fn new(value: &Bound<'py, PyAny>) -> PyResult<Self> {
        value.cast::<PyBytes>().map_or_else(
            |_| take(value).map(Self::Data),
            |bytes| Ok(Self::Text(bytes.clone())),
        )
    }

    pub fn source(&self) -> Source<'_> {
        match self {
            Self::Text(bytes) => Source::Text(bytes.as_bytes()),
            Self::Data(Some(data)) => Source::Data(data),
            Self::Data(None) => Source::Question,
        }
    }
}

/// The command's JSON, and what the command says in words.
#[derive(Serialize)]
struct Reply<'a, D> {
    #[serde(flatten)]
    answer: &'a Answer<D>,
    plan_text: Option<String>,
    /// The limit that ended any of the work.
    reason: Option<String>,
    notes: Vec<String>,
    alarm: bool,
}

pub(super) fn reply<'py>(
    py: Python<'py>,
    answer: &Answer<impl Serialize>,
    plan_text: Option<String>,
    notes: &[Note],
) -> PyResult<Bound<'py, PyAny>> {
    if let Some(cause) = answer.unwritten() {
        return Err(PyOSError::new_err(cause.to_owned()));
    }
    let notes = notes
        .iter()
        .map(ToString::to_string)
        .chain(answer.remarks.iter().map(Remark::to_string))
        .collect();
    let reason = answer.limit().map(|limit| limit.to_string());
    Ok(pythonize(
        py,
        &Reply {
            answer,
            plan_text,
            reason,
            notes,
            alarm: answer.has_alarm(),
        },
    )?)
}

/// `drawing` is a `Drawing` of `_wire.py`.
pub(super) fn render(
    picture: Picture<'_>,
    title: &str,
    drawing: &Bound<'_, PyAny>,
) -> PyResult<Vec<u8>> {
    let (extension, look): (String, Look) =
        (take(&drawing.get_item("extension")?)?, take(drawing)?);
    let format = Format::from_extension(&extension)
        .ok_or_else(|| PyValueError::new_err("the formats are .svg, .png and .gif"))?;
    let rendered = look
        .apply(picture)
        .title(title)
        .render(format, &Limits::default());
    rendered.map_err(|error| PyValueError::new_err(error.to_string()))
}
