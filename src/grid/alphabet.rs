//! The characters of one notation, and what a line looks like in it.

use super::InputError;
use super::lines::Line;

/// A kind of cell that a puzzle has at most once.
pub(crate) struct Unique {
    pub code: u8,
    pub name: &'static str,
}

pub(crate) struct Alphabet {
    /// Each character with its code, the two commonest first.
    pub cells: &'static [(u8, u8)],
    pub unique: &'static [Unique],
    /// Completes "expected ..." in an error.
    pub legend: &'static str,
}

fn is_separator(ch: char) -> bool {
    ch.is_whitespace() || ch == ',' || ch == '"'
}

/// The characters of a line that stand for cells, with their columns.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = (usize, char)> + '_ {
    // A semicolon starts a comment, unless it parts single characters all along the line, as in a spreadsheet's file.
    let is_single = |field: &str| field.trim_matches(is_separator).chars().nth(1).is_none();
    let text = if text.split(';').all(is_single) { text } else { text.split(';').next().unwrap_or(text) };
    (1..).zip(text.chars()).filter(|&(_, ch)| ch != ';' && !is_separator(ch))
}

impl Alphabet {
    pub fn code(&self, ch: char) -> Option<u8> {
        self.cells.iter().find(|&&(cell, _)| char::from(cell) == ch).map(|&(_, code)| code)
    }

    pub(super) fn is_row(&self, text: &str) -> bool {
        tokens(text).all(|(_, ch)| self.code(ch).is_some())
    }

    /// Whether a line that is no row may be a mistyped one of a grid `width` wide, and so must not pass for a title.
    pub(super) fn resembles_row(&self, text: &str, width: usize) -> bool {
        let has_digits = self.code('0').is_some();
        let is_close = |ch: &char| self.code(*ch).is_some() || (has_digits && matches!(ch, 'O' | 'o' | 'l' | 'I'));
        let mut chars: Vec<char> = tokens(text).map(|(_, ch)| ch).collect();
        let close = chars.iter().filter(|ch| is_close(ch)).count();
        let longest_run = chars.split(|&ch| self.code(ch).is_none()).map(<[char]>::len).max().unwrap_or(0);
        let (length, slack) = (chars.len(), (width / 4).max(2));
        chars.sort_unstable();
        chars.dedup();
        (length.abs_diff(width) <= slack && 2 * close >= length)
            || longest_run >= width.saturating_sub(1).max(2)
            || (length == width && chars.len() <= 2)
    }

    /// Appends the codes of a row to `cells`, and notes in `found` where each unique cell is.
    pub fn decode(&self, line: &Line, cells: &mut Vec<u8>, found: &mut [Option<usize>]) -> Result<(), InputError> {
        if self.decode_plain(line.text.as_bytes(), cells) {
            return Ok(());
        }
        line.refuse_empty_cells()?;
        for (column, ch) in tokens(&line.text) {
            let code = self.code(ch).ok_or_else(|| self.stray(line, column, ch))?;
            self.note_unique(code, cells.len(), found).map_err(|message| line.error(column, message))?;
            cells.push(code);
        }
        Ok(())
    }

    /// The vectorised path, for a row of nothing but the two commonest characters.
    fn decode_plain(&self, bytes: &[u8], cells: &mut Vec<u8>) -> bool {
        let ((first, first_code), (second, second_code)) = (self.cells[0], self.cells[1]);
        let is_plain = bytes.iter().fold(true, |plain, &byte| plain & ((byte == first) | (byte == second)));
        if is_plain {
            cells.extend(bytes.iter().map(|&byte| if byte == first { first_code } else { second_code }));
        }
        is_plain
    }

    pub fn note_unique(&self, code: u8, index: usize, found: &mut [Option<usize>]) -> Result<(), String> {
        match self.unique.iter().position(|unique| unique.code == code) {
            Some(kind) if found[kind].replace(index).is_some() => Err(format!("a second {}", self.unique[kind].name)),
            _ => Ok(()),
        }
    }

    /// The error for the first character of `line` that is no cell.
    pub(super) fn first_stray(&self, line: &Line) -> InputError {
        let (column, ch) = tokens(&line.text).find(|&(_, ch)| self.code(ch).is_none()).unwrap_or((1, ' '));
        self.stray(line, column, ch)
    }

    pub fn stray(&self, line: &Line, column: usize, ch: char) -> InputError {
        match ch {
            char::REPLACEMENT_CHARACTER => line.error(column, "bytes that are not UTF-8 or UTF-16 text"),
            _ => line.error(column, format!("a stray character {ch:?}: expected {}", self.legend)),
        }
    }
}
