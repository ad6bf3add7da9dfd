//! The characters of one notation, and what a line looks like in it.

use super::lines::Line;
use super::sheet::{Letter, Sheet};
use super::{InputError, Setting};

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
    /// How many other letters may each mark a cell of the commonest kind.
    pub spare_letters: usize,
    /// Whether the job reads grids of 0 and 1, once it is told which is free.
    pub has_binary_form: bool,
    /// What makes the job take a size line with no rows below.
    pub bare_size: Option<Setting>,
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
    pub const fn new(cells: &'static [(u8, u8)], unique: &'static [Unique], legend: &'static str) -> Self {
        Self { cells, unique, legend, spare_letters: 0, has_binary_form: false, bare_size: None }
    }

    pub fn code(&self, ch: char) -> Option<u8> {
        self.cells.iter().find(|&&(cell, _)| char::from(cell) == ch).map(|&(_, code)| code)
    }

    pub(super) fn is_row(&self, text: &str) -> bool {
        tokens(text).all(|(_, ch)| self.code(ch).is_some())
    }

    /// Whether a line is a row but for letters that it may have, of which there are too few for a word.
    pub(super) fn is_lettered_row(&self, text: &str) -> bool {
        let strays: Vec<char> = tokens(text).map(|(_, ch)| ch).filter(|&ch| self.code(ch).is_none()).take(3).collect();
        strays.len() <= self.spare_letters
            && strays.iter().all(char::is_ascii_alphabetic)
            && tokens(text).any(|(_, ch)| !ch.is_alphabetic())
    }

    pub(super) fn has_all_unique(&self, text: &str) -> bool {
        self.unique.iter().all(|unique| text.chars().any(|ch| self.code(ch) == Some(unique.code)))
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

    /// Appends the codes of a row.
    pub fn decode(&self, line: &Line, sheet: &mut Sheet) -> Result<(), InputError> {
        if self.decode_plain(line.text.as_bytes(), &mut sheet.cells) {
            return Ok(());
        }
        line.refuse_empty_cells()?;
        tokens(&line.text)
            .try_for_each(|(column, ch)| self.add_cell(ch, (line.number, column), sheet))
            .map_err(|error| without_idle_advice(error, line))
    }

    /// Appends the cell that stands at that line and column.
    #[inline]
    pub fn add_cell(&self, ch: char, (line, column): (usize, usize), sheet: &mut Sheet) -> Result<(), InputError> {
        let index = sheet.cells.len();
        let code = match self.code(ch) {
            Some(code) => code,
            None if ch.is_ascii_alphabetic() && sheet.letters.len() < self.spare_letters => {
                sheet.letters.push(Letter { letter: ch, index, stray: self.stray(line, column, ch) });
                self.cells[0].1
            }
            None if sheet.cells.len() <= sheet.found.iter().flatten().count() => {
                return Err(self.stray(line, column, ch));
            }
            // A digit after other cells is a slip, which no setting mends.
            None => return Err(self.stray(line, column, ch).settled_by(None)),
        };
        self.note_unique(code, index, &mut sheet.found).map_err(|message| InputError::at(line, column, message))?;
        sheet.cells.push(code);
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
        without_idle_advice(self.stray(line.number, column, ch), line)
    }

    pub fn stray(&self, line: usize, column: usize, ch: char) -> InputError {
        let message = match ch {
            char::REPLACEMENT_CHARACTER => "bytes that are not UTF-8 or UTF-16 text".into(),
            _ => format!("a stray character {ch:?}: expected {}", self.legend),
        };
        let may_be_binary = self.has_binary_form && matches!(ch, '0' | '1');
        InputError::at(line, column, message).settled_by(may_be_binary.then_some(Setting::Free))
    }
}

/// Saying which digit is free helps only with a line that is all 0 and 1, but for a route's ends.
fn without_idle_advice(error: InputError, line: &Line) -> InputError {
    let others = tokens(&line.text).filter(|&(_, ch)| ch != '0' && ch != '1');
    if others.take(3).enumerate().all(|(count, (_, ch))| count < 2 && ch.is_ascii_uppercase()) {
        error
    } else {
        error.settled_by(None)
    }
}
