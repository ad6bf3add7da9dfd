//! The rows of one grid as text, before they are split into cells.

use super::data::Row;
use super::words::is_plain;
use super::{InputError, Line};
use crate::grid::{Size, check_size};

/// Room for a small grid, so that a file of many takes few allocations.
const SMALL_BLOCK_BYTES: usize = 128;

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
        let hint = if (self.cols, self.rows) == (rows, cols) {
            ": rows and columns look swapped"
        } else {
            ""
        };
        let message =
            format!("the size line disagrees with the grid, which has {rows} rows of {cols}{hint}");
        Err(InputError::at(self.line, 1, message))
    }
}

/// What may stand between cells of one byte, for rows to be kept without it.
const EVEN_SEPARATORS: [&str; 5] = [", ", " ", ",", ";", "\t"];

/// How a line is spelt that is nothing but cells of one byte, evenly parted, as `010` and `0, 1, 0` are.
#[derive(Clone, Copy)]
struct Spelling {
    separator: &'static str,
    /// The bytes of the line.
    length: usize,
}

impl Spelling {
    /// The only spelling that a line could have.
    fn of(text: &str) -> Self {
        let after_first = text.get(1..).unwrap_or_default();
        let is_used = |separator: &&str| {
            after_first
                .strip_prefix(separator)
                .is_some_and(|rest| !rest.is_empty())
        };
        Self {
            separator: EVEN_SEPARATORS
                .into_iter()
                .find(is_used)
                .unwrap_or_default(),
            length: text.len(),
        }
    }

    /// The bytes from one cell to the next.
    fn stride(self) -> usize {
        1 + self.separator.len()
    }

    fn has_separators(self, text: &str) -> bool {
        let stands_everywhere = |(at, expected): (usize, u8)| {
            text.bytes()
                .skip(1 + at)
                .step_by(self.stride())
                .all(|byte| byte == expected)
        };
        self.separator.bytes().enumerate().all(stands_everywhere)
    }
}

/// Rows in one string, so that a large grid takes about a byte a cell.
pub(crate) struct Block {
    /// Each row ends with a line feed, unless there is a `spelling`.
    pub(super) text: String,
    rows: usize,
    origins: Vec<Origin>,
    pub form: Form,
    /// Whether every byte of every row is a cell.
    pub(super) is_plain: bool,
    /// That of every line, if they are all alike. Their separators and endings are then left out of `text`.
    spelling: Option<Spelling>,
    pub size: Option<SizeLine>,
    /// The line of a comment between two rows, which may have been meant to part two grids.
    pub(super) inner_comment: Option<usize>,
}

impl Block {
    pub fn new(form: Form) -> Self {
        let is_plain = matches!(form, Form::Lines | Form::Strings);
        Self {
            text: String::with_capacity(SMALL_BLOCK_BYTES),
            rows: 0,
            origins: Vec::new(),
            form,
            is_plain,
            spelling: None,
            size: None,
            inner_comment: None,
        }
    }

    /// Takes an array, whose first row counts as line `top`. None of its rows is ever a size line or a title.
    pub fn from_array(rows: &[Row], top: usize, most_cells: usize) -> Result<Self, InputError> {
        check_size(rows.len(), rows.first().map_or(0, Row::len), most_cells)
            .map_err(InputError::new)?;
        let are_strings = rows
            .iter()
            .all(|row| matches!(row, Row::Marks(marks) if !marks.contains(['\n', '\r'])));
        let mut block = Self::new(if are_strings {
            Form::Strings
        } else {
            Form::Array
        });
        for (line, row) in (top..).zip(rows) {
            if let (Row::Marks(marks), true) = (row, are_strings) {
                block.push(line, 0, marks);
                continue;
            }
            let names = row.names();
            if let Some(at) = names
                .iter()
                .position(|name| name.is_empty() || name.contains([',', '\n', '\r']))
            {
                let message = format!(
                    "a stray value {:?}: a cell is not empty, and has no comma",
                    names[at]
                );
                return Err(InputError::at(line, at + 1, message));
            }
            block.push(line, 0, &names.join(","));
        }
        Ok(block)
    }

    /// Adds a row that stands in `line` after `offset` characters.
    pub fn push(&mut self, line: usize, offset: usize, row: &str) {
        self.restore_separators();
        self.is_plain = self.is_plain && is_plain(row);
        self.text.push_str(row);
        self.text.push('\n');
        self.end_row(line, offset);
    }

    /// Adds a line if it is spelt like all before it, and says whether it is. Most rows of most files take this short cut.
    pub(super) fn push_if_alike(&mut self, line: &Line) -> bool {
        let spelling = if self.rows == 0 {
            Some(Spelling::of(&line.text))
        } else {
            self.spelling
        };
        let Some(spelling) =
            spelling.filter(|spelling| spelling.length == line.text.len() && spelling.length > 0)
        else {
            return false;
        };
        let start = self.text.len();
        if spelling.separator.is_empty() {
            self.text.push_str(&line.text);
        } else {
            self.text
                .extend(line.text.bytes().step_by(spelling.stride()).map(char::from));
        }
        if !is_plain(&self.text[start..]) || !spelling.has_separators(&line.text) {
            self.text.truncate(start);
            return false;
        }
        self.spelling = Some(spelling);
        self.end_row(line.number, 0);
        true
    }

    /// Whether its lines have separators that `text` lacks.
    pub(super) fn is_compacted(&self) -> bool {
        self.spelling
            .is_some_and(|spelling| !spelling.separator.is_empty())
    }

    /// Makes `text` the lines as they were written.
    pub(super) fn restore_separators(&mut self) {
        let Some(spelling) = self.spelling else {
            return;
        };
        let mut text = String::with_capacity(self.rows * (spelling.length + 1));
        for row in self.rows() {
            let spelt = row
                .chars()
                .flat_map(|cell| std::iter::once(cell).chain(spelling.separator.chars()));
            text.extend(spelt.take(spelling.length));
            text.push('\n');
        }
        self.text = text;
        self.spelling = None;
        self.is_plain = spelling.separator.is_empty();
    }

    fn end_row(&mut self, line: usize, offset: usize) {
        let follows = self
            .origins
            .last()
            .is_some_and(|last| (last.line + self.rows - last.row, last.offset) == (line, offset));
        if !follows {
            self.origins.push(Origin {
                row: self.rows,
                line,
                offset,
            });
        }
        self.rows += 1;
    }

    pub fn len(&self) -> usize {
        self.rows
    }

    pub fn rows(&self) -> impl Iterator<Item = &str> {
        let mut rest = self.text.as_str();
        (0..self.rows).map(move |_| {
            let (row, below) = match self.spelling {
                Some(spelling) => rest.split_at(spelling.length.div_ceil(spelling.stride())),
                None => rest.split_once('\n').expect("each row has an ending"),
            };
            rest = below;
            row
        })
    }

    /// Whether some row has this ASCII character.
    pub fn has(&self, mark: u8) -> bool {
        memchr::memchr(mark, self.text.as_bytes()).is_some()
    }

    /// The line and column in the file of a column of a row.
    pub fn place(&self, row: usize, column: usize) -> (usize, usize) {
        let origin = &self.origins[self.origins.partition_point(|origin| origin.row <= row) - 1];
        let stride = self.spelling.map_or(1, Spelling::stride);
        (
            origin.line + row - origin.row,
            origin.offset + (column - 1) * stride + 1,
        )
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
        let most_bytes = if self.is_plain {
            4 * most_cells
        } else {
            most_cells.saturating_mul(MOST_BYTES_A_CELL).min(1 << 30)
        };
        let cells = if self.text.len() > most_bytes {
            usize::MAX
        } else {
            width.max(1)
        };
        check_size(self.rows, cells, most_cells)
    }
}
