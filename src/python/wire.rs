//! Values on their way from and to Python. `python/gridwit/_wire.py` has their types.

use std::fmt::Display;

use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};
use pythonize::{Depythonizer, pythonize};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_path_to_error::Segment;

use super::errors::{InputFault, input_fault};
use crate::api::answer::{Answer, Remark};
use crate::api::count::CountQuestion;
use crate::api::picture_options::PictureOptions;
use crate::api::{AnyQuestion, Question};
use crate::draw::{Format, Picture};
use crate::text::{Job, PuzzleData, only_entry};
use crate::{Entry, InputError, Limits, Note};

/// Any Python value.
pub(super) type Object<'py> = Bound<'py, PyAny>;

/// Deserialises a Python value. An error is an `InputFault` that begins with the argument's name,
/// which is the outermost key on the way to the bad value.
pub(super) fn from_python<T: DeserializeOwned>(value: &Object<'_>) -> PyResult<T> {
    serde_path_to_error::deserialize(&mut Depythonizer::from_object(value)).map_err(|error| {
        let outermost_key = error.path().iter().find_map(|segment| match segment {
            Segment::Map { key } => Some(key),
            _ => None,
        });
        InputFault::new_err(match outermost_key {
            Some(argument) => format!("{argument}: {}", error.inner()),
            None => error.inner().to_string(),
        })
    })
}

pub(super) fn to_python<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Object<'py>> {
    Ok(pythonize(py, value)?)
}

/// Reads a job's name over its options, such as `{"route": {"piece": "knight"}}`.
pub(super) fn question_from_python(value: &Object<'_>) -> PyResult<AnyQuestion> {
    let items: Vec<_> = value.cast::<PyDict>()?.iter().collect();
    let [(name, options)] = &items[..] else {
        return Err(InputFault::new_err("a question has exactly one job"));
    };
    let job = from_python(name)?;
    Ok(match job {
        Job::Cave => AnyQuestion::Cave(from_python(options)?),
        Job::Route => AnyQuestion::Route(from_python(options)?),
        Job::Slide => AnyQuestion::Slide(from_python(options)?),
        Job::Dominoes | Job::Cycles | Job::Paths => AnyQuestion::Count(CountQuestion {
            job,
            ..from_python(options)?
        }),
    })
}

/// A puzzle in the form in which Python gave it.
pub(super) enum PuzzleSource<'py> {
    /// The bytes of a file.
    Text(Bound<'py, PyBytes>),
    /// An array with its settings.
    Data(PuzzleData),
    /// Python gave `None`, because the question says which puzzle it is, by a size or a name.
    InQuestion,
}

impl<'py> PuzzleSource<'py> {
    pub fn new(value: &Object<'py>) -> PyResult<Self> {
        if let Ok(bytes) = value.cast::<PyBytes>() {
            return Ok(Self::Text(bytes.clone()));
        }
        let data: Option<PuzzleData> = from_python(value)?;
        Ok(data.map_or(Self::InQuestion, Self::Data))
    }

    /// The one puzzle that it must hold, with its title and notes.
    pub fn entry<Q: Question>(&self, question: &Q) -> Entry<Q::Puzzle> {
        let no_puzzle = || Entry::from_reader(|_| Err(InputError::new("no puzzle is given")));
        match self {
            Self::Text(bytes) => only_entry(question.read(Box::new(bytes.as_bytes()))),
            Self::Data(data) => question.build(data),
            Self::InQuestion => question.own_puzzle().unwrap_or_else(no_puzzle),
        }
    }

    /// The one puzzle that it must hold, or an `InputFault`.
    pub fn puzzle<Q: Question>(&self, question: &Q) -> PyResult<Q::Puzzle> {
        self.entry(question).puzzle.map_err(input_fault)
    }
}

/// The command's JSON for an answer, and what the command says in words.
#[derive(Serialize)]
struct Reply<'a, D> {
    #[serde(flatten)]
    answer: &'a Answer<D>,
    plan_text: Option<String>,
    /// The limit that ended any of the work.
    reason: Option<String>,
    /// The reader's notes, and then the answer's remarks.
    notes: Vec<String>,
    /// Whether the answer failed a check.
    alarm: bool,
}

/// An answer as a dictionary. It raises `OSError` if a file that was asked for was not written.
pub(super) fn answer_to_python<'py>(
    py: Python<'py>,
    answer: &Answer<impl Serialize>,
    plan: Option<impl Display>,
    notes: &[Note],
) -> PyResult<Object<'py>> {
    let mut reply = Reply {
        answer,
        plan_text: plan.map(|plan| plan.to_string()),
        reason: answer.limit().map(|limit| limit.to_string()),
        notes: notes.iter().map(ToString::to_string).collect(),
        alarm: false,
    };
    for remark in &answer.remarks {
        match remark {
            Remark::UnwrittenFile(cause) => return Err(PyOSError::new_err(cause.clone())),
            Remark::FailedCheck(_) => reply.alarm = true,
            Remark::Information(_) | Remark::CutShort(..) => {}
        }
        reply.notes.push(remark.to_string());
    }
    to_python(py, &reply)
}

/// Renders a picture. `drawing` is a dictionary of the [`PictureOptions`] and an `extension`.
pub(super) fn render(picture: Picture<'_>, title: &str, drawing: &Object<'_>) -> PyResult<Vec<u8>> {
    let extension: String = from_python(&drawing.get_item("extension")?)?;
    let options: PictureOptions = from_python(drawing)?;
    let format = Format::from_extension(&extension)
        .ok_or_else(|| PyValueError::new_err("the formats are .svg, .png and .gif"))?;
    options
        .apply(picture)
        .title(title)
        .render(format, &Limits::default())
        .map_err(|error| PyValueError::new_err(error.to_string()))
}
