//! What a reader has to say about its input: one error type for all bad input, and notes on good
//! input.

use std::fmt;

/// Something that the caller can state to settle what a file means. Each front end has its own
/// word for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Setting {
    /// The goal of a lone start grid.
    Goal,
    /// That a lone grid follows Rush Hour's rules.
    Rush,
    /// Which car is the red one.
    Car,
    /// The size of a board that the file does not draw, or writes as a flat list.
    Size,
    /// What the marks of a grid mean.
    Marks,
    /// Which of the digits 0 and 1 is a free cell.
    Free,
    /// That each line is the size of a full board.
    Sizes,
    /// Where a route starts.
    Start,
    /// Where a route ends.
    Target,
    /// The number to count modulo.
    Modulus,
}

/// Text, rows or options that are no valid puzzle or plan.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    message: String,
    /// The line and the column, both counted from 1.
    place: Option<(usize, usize)>,
    /// Whether the place is only where the puzzle begins.
    pub(crate) is_about_whole: bool,
    /// What the caller could state to make the input readable.
    setting: Option<Setting>,
    /// A likely value for that setting.
    example: Option<String>,
}

impl InputError {
    /// A fault that has no place in a text.
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            place: None,
            is_about_whole: false,
            setting: None,
            example: None,
        }
    }

    /// A fault at this line and column, both counted from 1.
    pub(crate) fn at(line: usize, column: usize, message: impl Into<String>) -> Self {
        Self {
            place: Some((line, column)),
            ..Self::new(message)
        }
    }

    /// A fault of the puzzle that begins on that line, rather than of one cell.
    pub(crate) fn in_puzzle(line: usize, message: impl Into<String>) -> Self {
        Self {
            is_about_whole: true,
            ..Self::at(line, 1, message)
        }
    }

    /// The same fault, with the setting that would settle it, if there is one.
    pub(crate) fn settled_by(self, setting: impl Into<Option<Setting>>) -> Self {
        Self {
            setting: setting.into(),
            example: None,
            ..self
        }
    }

    /// The same fault, with the marks that would settle it, such as `wall=X`.
    pub(crate) fn settled_by_marks(self, marks: impl Into<String>) -> Self {
        Self {
            example: Some(marks.into()),
            ..self.settled_by(Setting::Marks)
        }
    }

    /// The same fault, at this line and column.
    pub(crate) fn placed(self, line: usize, column: usize) -> Self {
        Self {
            place: Some((line, column)),
            ..self
        }
    }

    /// The same fault, with more said after it.
    pub(crate) fn explained(self, more: &str) -> Self {
        Self {
            message: format!("{}{more}", self.message),
            ..self
        }
    }

    /// The cause, without its place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The line of the text, or the row of an array, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.place.map(|(line, _)| line)
    }

    /// The character of that line, or the entry of that row, counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.place.map(|(_, column)| column)
    }

    /// The setting that would make the input readable, if there is one.
    pub fn setting(&self) -> Option<Setting> {
        self.setting
    }

    /// A likely value for [`Self::setting`], such as `wall=X` for the marks.
    pub fn example(&self) -> Option<&str> {
        self.example.as_deref()
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.place {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for InputError {}

/// How a puzzle was understood, where that is certain but not plain to see. Show it beside the
/// answer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Note {
    message: String,
}

impl Note {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
        }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}
