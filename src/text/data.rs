//! A puzzle outside the solvers, and the one printer. What is printed reads back, with no flag, as the same question.

use std::collections::BTreeMap;
use std::fmt;

use super::Job;
use super::kinds::heading;
use super::settings::{Key, Settings};
use super::words::{has_word, pair};
use crate::grid::Size;

/// The word before the size of a full board that is too long to draw.
pub(crate) const FULL: &str = "full";

/// A row of an array.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(untagged, expecting = "a row is a string, or a list of strings")
)]
pub enum Row {
    /// A cell a character.
    Marks(String),
    Names(Vec<String>),
}

impl Row {
    pub fn len(&self) -> usize {
        match self {
            Self::Marks(marks) => marks.chars().count(),
            Self::Names(names) => names.len(),
        }
    }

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
    pub rows: Vec<Row>,
    /// For sliding blocks. With a red car it follows from Rush Hour's rules, and is not printed.
    pub goal: Option<Vec<Row>>,
    /// In place of rows, for a full board that is too long to draw.
    pub full: Option<Size>,
    /// Those that are not the default, as a file writes them.
    pub settings: BTreeMap<Key, String>,
}

impl PuzzleData {
    pub fn of_marks(rows: impl Iterator<Item = String>) -> Self {
        Self {
            rows: rows.map(Row::Marks).collect(),
            ..Self::default()
        }
    }

    /// The same with a setting, if that has a value.
    pub fn with(mut self, key: Key, value: Option<impl ToString>) -> Self {
        self.settings
            .extend(value.map(|value| (key, value.to_string())));
        self
    }

    pub fn stated_settings(&self) -> Settings {
        Settings::of_values(
            self.settings
                .iter()
                .map(|(&key, value)| (key, value.as_str())),
        )
    }

    fn write_settings(&self, f: &mut fmt::Formatter<'_>, are_below: bool) -> fmt::Result {
        for (key, value) in self
            .settings
            .iter()
            .filter(|(key, _)| key.stands_below() == are_below)
        {
            match key {
                Key::RedCar => writeln!(f, "Red car: {value}")?,
                _ => writeln!(f, "{} = {value}", key.name())?,
            }
        }
        Ok(())
    }

    fn write_names(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let goal = self
            .goal
            .as_ref()
            .filter(|_| !self.settings.contains_key(&Key::RedCar));
        let names = |rows: &Vec<Row>| rows.iter().map(Row::names).collect::<Vec<_>>();
        let grids: Vec<_> = [&self.rows].into_iter().chain(goal).map(names).collect();
        let texts: Vec<String> = grids
            .iter()
            .map(|grid| lay_out(grid, str::to_owned))
            .collect();
        let (rows, cols) = (self.rows.len(), self.rows[0].len());
        let lines = || texts.iter().flat_map(|text| text.lines());
        let is_punctuation = |ch: char| "[]{}()':=/`".contains(ch);
        let could_be_other_line = |line: &str| {
            let is_hash_comment = line.trim_start().starts_with('#')
                && has_word(line, |_| false)
                && line.contains(' ');
            line.contains(is_punctuation)
                || heading(line.trim_start_matches(['#', ' '])).is_some()
                || is_hash_comment
        };
        let is_quoted = lines().any(could_be_other_line);
        // A size line rules out that a row is a size, a title or a flat list, and that walls all round are a frame.
        let is_narrow = (rows == 1 || cols <= 2)
            && texts[0].lines().any(|line| {
                line.len() > 8 || line.contains(|ch: char| ch.is_ascii_digit() || ch == ' ')
            });
        let is_framed = goal.is_none()
            && lines()
                .next()
                .is_some_and(|top| top.chars().all(|ch| ch == '#' || ch == ' '));
        let has_size = is_quoted
            || is_narrow
            || is_framed
            || lines().any(|line| has_word(line, |_| false) || (cols > 2 && pair(line).is_some()))
            || (cols == 1 && texts[0].len() > 2 * rows);
        for (number, (grid, text)) in grids.iter().zip(&texts).enumerate() {
            f.write_str(if number > 0 { "\n" } else { "" })?;
            if has_size {
                writeln!(
                    f,
                    "{rows}{}{cols}",
                    if cols == 2 && text.contains(' ') {
                        "x"
                    } else {
                        " "
                    }
                )?;
            }
            if is_quoted {
                let lists: Vec<String> = grid
                    .iter()
                    .map(|row| format!("[\"{}\"]", row.join("\", \"")))
                    .collect();
                writeln!(f, "[{}]", lists.join(",\n "))?;
            } else {
                f.write_str(text)?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for PuzzleData {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(title) = self.title.as_ref().filter(|title| !title.trim().is_empty()) {
            writeln!(f, "Title: {}", title.replace(char::is_control, " ").trim())?;
        }
        if let Some(job) = self.job {
            writeln!(f, "job = {}", job.name())?;
        }
        self.write_settings(f, false)?;
        match (self.full, self.rows.first()) {
            (Some((rows, cols)), _) => writeln!(f, "{FULL} {rows}x{cols}")?,
            (None, Some(Row::Names(_))) => self.write_names(f)?,
            (None, first) => {
                writeln!(f, "{} {}", self.rows.len(), first.map_or(0, Row::len))?;
                for row in &self.rows {
                    match row {
                        Row::Marks(marks) => writeln!(f, "{marks}")?,
                        Row::Names(names) => writeln!(f, "{}", names.join(" "))?,
                    }
                }
            }
        }
        self.write_settings(f, true)
    }
}

/// Rows of names as text. They are spaced unless every name is one letter.
pub(crate) fn lay_out(grid: &[Vec<String>], paint: impl Fn(&str) -> String) -> String {
    let width = grid
        .iter()
        .flatten()
        .map(|name| name.chars().count())
        .max()
        .unwrap_or(1);
    let is_packed = width == 1
        && grid
            .iter()
            .flatten()
            .all(|name| name.chars().all(|ch| ch.is_ascii() || ch.is_alphanumeric()));
    let padded = |name: &String| " ".repeat(width - name.chars().count()) + &paint(name);
    grid.iter()
        .map(|row| {
            row.iter()
                .map(padded)
                .collect::<Vec<_>>()
                .join(if is_packed { "" } else { " " })
                + "\n"
        })
        .collect()
}
