//! Bad input, reported in the words of one front end.
//!
//! An [`InputError`] may name a [`Setting`] that would mend it. The library does not know how the
//! user makes that setting: it is `--car` for the command, `car=` in Python and a menu on the
//! page. So each front end has a [`SettingHint`] function.

use std::fmt;

use serde::Serialize;

use crate::{InputError, Setting};

/// Tells the users of one front end how to make a setting, or gives `None` if they cannot.
/// `example_marks` is a value to suggest for [`Setting::Marks`], such as `wall=X`.
pub type SettingHint = fn(setting: Setting, example_marks: &str) -> Option<String>;

/// The marks to suggest when the reader has no better idea.
const USUAL_EXAMPLE_MARKS: &str = "wall=X,floor=O";

/// An error with its hint. Serialised, it is the command's JSON for a puzzle that was refused.
#[derive(Serialize)]
#[serde(tag = "status", rename = "error")]
pub struct ErrorReport {
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<usize>,
}

impl ErrorReport {
    pub fn new(error: &InputError, hint_for: SettingHint) -> Self {
        let example_marks = error.example().unwrap_or(USUAL_EXAMPLE_MARKS);
        let hint = error
            .setting()
            .and_then(|setting| hint_for(setting, example_marks));
        let message = match hint {
            Some(hint) => format!("{} ({hint})", error.message()),
            None => error.message().into(),
        };
        Self {
            message,
            line: error.line(),
            column: error.column(),
        }
    }
}

impl fmt::Display for ErrorReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line.zip(self.column) {
            Some((line, column)) => InputError::at(line, column, &self.message).fmt(f),
            None => f.write_str(&self.message),
        }
    }
}
