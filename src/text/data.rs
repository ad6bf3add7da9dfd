//! The one form of a puzzle outside the solvers. Links, arrays and JSON all carry it, and
//! [`super::printer`] writes it as text.

use std::collections::BTreeMap;

use super::{Job, SettingKey, Settings};
use crate::grid::Size;

/// A row of an array.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(untagged, expecting = "a row is a string, or a list of strings")
)]
pub enum ArrayRow {
    /// Each character is a cell.
    Marks(String),
    /// Each string is a cell.
    Names(Vec<String>),
}

impl ArrayRow {
    /// The number of cells.
    pub fn len(&self) -> usize {
        match self {
            Self::Marks(marks) => marks.chars().count(),
            Self::Names(names) => names.len(),
        }
    }

    /// The cells, each as a string.
    pub fn names(&self) -> Vec<String> {
        match self {
            Self::Marks(marks) => marks.chars().map(String::from).collect(),
            Self::Names(names) => names.clone(),
        }
    }
}

/// A whole question: its job, its cells and its settings.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default)
)]
pub struct PuzzleData {
    pub job: Option<Job>,
    pub title: Option<String>,
    pub rows: Vec<ArrayRow>,
    /// The goal of sliding blocks. With a red car it follows from Rush Hour's rules, and is not
    /// printed.
    pub goal: Option<Vec<ArrayRow>>,
    /// The size of a full board that is too long to draw. It stands in place of the rows.
    pub full: Option<Size>,
    /// The settings that differ from their defaults, with their values as a file writes them.
    pub settings: BTreeMap<SettingKey, String>,
}

impl PuzzleData {
    /// A board of these rows, in which each character is a cell.
    pub fn of_marks(rows: impl Iterator<Item = String>) -> Self {
        Self {
            rows: rows.map(ArrayRow::Marks).collect(),
            ..Self::default()
        }
    }

    /// The same with a setting, if that has a value.
    pub fn with(mut self, key: SettingKey, value: Option<impl ToString>) -> Self {
        if let Some(value) = value {
            self.settings.insert(key, value.to_string());
        }
        self
    }

    /// The settings, in the form in which a file's reader gives them.
    pub fn stated_settings(&self) -> Settings {
        let values = self.settings.iter();
        Settings::of_values(values.map(|(&key, value)| (key, value.as_str())))
    }
}
