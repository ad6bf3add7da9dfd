//! Answers and errors as the page receives them.

use serde::Serialize;

use super::document::{Document, DocumentCell};
use crate::api::answer::Answer;
use crate::api::error_report::ErrorReport;
use crate::{InputError, Setting};

/// A value as one line of JSON: a reply, or a report of progress.
pub fn json_line(value: &impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(value).expect("answers always serialise");
    line.push(b'\n');
    line
}

#[derive(Serialize)]
struct AnswerWithRemarks<'a, D> {
    #[serde(flatten)]
    answer: &'a Answer<D>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    remarks: Vec<String>,
}

/// The command's JSON for an answer, with the remarks that the command prints to standard error.
pub(super) fn answer_line<D: Serialize>(answer: &Answer<D>) -> Vec<u8> {
    let remarks = answer.remarks.iter().map(ToString::to_string).collect();
    json_line(&AnswerWithRemarks { answer, remarks })
}

#[derive(Serialize)]
struct ErrorWithCell {
    #[serde(flatten)]
    report: ErrorReport,
    cell: Option<DocumentCell>,
}

/// Passes a reply on, or turns an error into the command's JSON for it. That gains the cell which
/// is at fault, so that the page can point at it.
pub(super) fn line_or_error(document: &Document, reply: Result<Vec<u8>, InputError>) -> Vec<u8> {
    match reply {
        Ok(line) => line,
        Err(error) => json_line(&ErrorWithCell {
            report: ErrorReport::new(&error, control_hint),
            cell: document.locate(&error),
        }),
    }
}

/// An error as a sentence. It names no line or column, since the page shows no text.
pub(super) fn error_message(error: &InputError) -> String {
    ErrorReport::new(error, control_hint).message
}

/// Names the control of the page that makes a setting, if there is one.
fn control_hint(setting: Setting, _example_marks: &str) -> Option<String> {
    let hint = match setting {
        Setting::Rush => "for Rush Hour, tick its box",
        Setting::Car => "choose the red car",
        Setting::Start | Setting::Target => "place it in Edit",
        Setting::Goal
        | Setting::Free
        | Setting::Size
        | Setting::Marks
        | Setting::Sizes
        | Setting::Modulus => return None,
    };
    Some(hint.into())
}
