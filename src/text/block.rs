//! The rows of one grid as text, before they are split into cells.

use super::InputError;
use super::data::Row;
use super::words::is_plain;
use crate::grid::{Size, check_size};

/// How much the text of a block says about its cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    /// Lines of a file. Their separators and margins must be worked out.
    Lines,
    /// Quoted strings, in which every character is a cell.
    Strings,
    /// Lists in a file, with a comma between two cells.
    Lists,
    /// The same from an array, where a column is the number of an entry.
    Array,
}

/// Where a row stands in the file. The rows after it follow line by line, up to the next origin.
struct Origin {
    row: usize,
    line: usize,
    /// The characters of the line before the row.
    offset: usize,
}

/// What a size line says.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SizeLine {
    pub rows: usize,
    pub cols: usize,
    pub line: usize,
}

impl SizeLine {
    /// Refuses a grid of another size.
    pub fn check(self, (rows, cols): Size) -> Result<(), InputError> {
        if (self.rows, self.cols) == (rows, cols) {
            return Ok(());
        }
        let hint = if (self.cols, self.rows) == (rows, cols) { ": rows and columns look swapped" } else { "" };
        let message = format!("the size line disagrees with the grid, which has {rows} rows of {cols}{hint}");
        Err(InputError::at(self.line, 1, message))
    }
}

/// Rows in one string, so that a large grid takes about a byte a cell.
pub(crate) struct Block {
    /// Each row ends with a line feed.
    pub(super) text: String,
    rows: usize,
    origins: Vec<Origin>,
    pub form: Form,
    /// Whether every byte of every row is a cell.
    pub(super) is_plain: bool,
    pub size: Option<SizeLine>,
    /// The line of a comment between two rows, which may have been meant to part two grids.
    pub(super) inner_comment: Option<usize>,
}

impl Block {
    pub fn new(form: Form) -> Self {
        let is_plain = matches!(form, Form::Lines | Form::Strings);
        Self { text: String::new(), rows: 0, origins: Vec::new(), form, is_plain, size: None, inner_comment: None }
    }

    /// Takes an array, whose first row counts as line `top`. None of its rows is ever a size line or a title.
    pub fn from_array(rows: &[Row], top: usize, most_cells: usize) -> Result<Self, InputError> {
        check_size(rows.len(), rows.first().map_or(0, Row::len), most_cells).map_err(InputError::new)?;
        let are_strings = rows.iter().all(|row| matches!(row, Row::Marks(marks) if !marks.contains(['\n', '\r'])));
        let mut block = Self::new(if are_strings { Form::Strings } else { Form::Array });
        for (line, row) in (top..).zip(rows) {
            if let (Row::Marks(marks), true) = (row, are_strings) {
                block.push(line, 0, marks);
                continue;
            }
            let names = row.names();
            if let Some(at) = names.iter().position(|name| name.is_empty() || name.contains([',', '\n', '\r'])) {
                let message = format!("a stray value {:?}: a cell is not empty, and has no comma", names[at]);
                return Err(InputError::at(line, at + 1, message));
            }
            block.push(line, 0, &names.join(","));
        }
        Ok(block)
    }

    /// Adds a row that stands in `line` after `offset` characters.
    pub fn push(&mut self, line: usize, offset: usize, row: &str) {
        let follows =
            self.origins.last().is_some_and(|last| (last.line + self.rows - last.row, last.offset) == (line, offset));
        if !follows {
            self.origins.push(Origin { row: self.rows, line, offset });
        }
        self.is_plain = self.is_plain && is_plain(row);
        self.text.push_str(row);
        self.text.push('\n');
        self.rows += 1;
    }

    pub fn len(&self) -> usize {
        self.rows
    }

    pub fn rows(&self) -> impl Iterator<Item = &str> {
        let mut start = 0;
        memchr::memchr_iter(b'\n', self.text.as_bytes())
            .map(move |end| &self.text[std::mem::replace(&mut start, end + 1)..end])
    }

    /// Whether some row has this ASCII character.
    pub fn has(&self, mark: u8) -> bool {
        memchr::memchr(mark, self.text.as_bytes()).is_some()
    }

    /// The line and column in the file of a column of a row.
    pub fn place(&self, row: usize, column: usize) -> (usize, usize) {
        let origin = &self.origins[self.origins.partition_point(|origin| origin.row <= row) - 1];
        (origin.line + row - origin.row, origin.offset + column)
    }

    pub fn error(&self, row: usize, column: usize, message: impl Into<String>) -> InputError {
        let (line, column) = self.place(row, column);
        InputError::at(line, column, message)
    }

    /// Refuses a block that has outgrown `most_cells`, so that an endless one ends in an error. `width` is that of its
    /// first row.
    pub(super) fn check_growth(&self, width: usize, most_cells: usize) -> Result<(), String> {
        /// NumPy writes a cell as 25 bytes. Past 1 GiB no such allowance is made.
        const MOST_BYTES_A_CELL: usize = 256;
        let most_bytes =
            if self.is_plain { 4 * most_cells } else { most_cells.saturating_mul(MOST_BYTES_A_CELL).min(1 << 30) };
        let cells = if self.text.len() > most_bytes { usize::MAX } else { width.max(1) };
        check_size(self.rows, cells, most_cells)
    }
}
