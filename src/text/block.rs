//! The rows of one grid as text, before they are split into cells.
//!
//! A grid may have 2^28 cells, so a [`RowBlock`] keeps all its rows in one string, and finds the
//! place of a cell in the file by arithmetic rather than by a table.
//!
//! That string has one of two layouts. Most files write every row in the same pattern: cells of one
//! byte, with the same separator between them. While that holds, the block is *compact* and keeps
//! only the cells. That string is then already the table of marks that the last step of reading
//! needs, so no row is split and no cell is copied again. At the first line that breaks the
//! pattern, the block spells its rows out, and keeps them *as written* from then on:
//!
//! ```text
//! lines pushed       layout        text
//! 0, 1, 0            compact       "010"
//! 1, 1, 0            compact       "010110"
//! 1, -1, 0           as written    "0, 1, 0\n1, 1, 0\n1, -1, 0\n"
//! ```

use super::words::{is_plain, width};
use super::{ArrayRow, InputError, Line};
use crate::grid::{Size, check_size};

/// Room for a small grid, so that a file of many takes one allocation for each.
const SMALL_BLOCK_BYTES: usize = 128;

/// The separators that a compact block may have, each before any that it begins with.
const COMPACT_SEPARATORS: [&str; 5] = [", ", " ", ",", ";", "\t"];

/// Where the rows of a block come from, which says how much is known about their cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RowForm {
    /// Lines of a file. Their separators and margins must be worked out.
    Lines,
    /// Strings in which every character is a cell.
    Strings,
    /// Lists in a file, with a comma between two cells.
    Lists,
    /// Lists from a caller's array. The column in an error counts cells rather than characters.
    Array,
}

/// What a size line says, and which line of the file it is.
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

/// How a block's string holds its rows.
#[derive(Clone, Copy)]
enum TextLayout {
    /// Each row as it was written, with a line feed after it.
    AsWritten,
    /// Only the cells, a byte each, of lines that all have this pattern.
    Compact(LinePattern),
}

/// The shape of a line that is cells of one byte with equal separators, as `010` and `0, 1, 0` are.
#[derive(Clone, Copy)]
struct LinePattern {
    /// It may be empty.
    separator: &'static str,
    /// The bytes of the line.
    length: usize,
}

impl LinePattern {
    /// The only pattern that a line could have, judged by what follows its first byte.
    fn guess(text: &str) -> Self {
        let after_first_cell = text.get(1..).unwrap_or_default();
        let follows_first_cell = |separator: &&str| {
            after_first_cell.starts_with(separator) && after_first_cell.len() > separator.len()
        };
        let separator = COMPACT_SEPARATORS.into_iter().find(follows_first_cell);
        Self {
            separator: separator.unwrap_or_default(),
            length: text.len(),
        }
    }

    /// The bytes from one cell to the next.
    fn stride(self) -> usize {
        1 + self.separator.len()
    }

    fn cell_count(self) -> usize {
        self.length.div_ceil(self.stride())
    }

    /// Whether `text` has the separator after each of its cells, as far as it goes.
    fn separates(self, text: &str) -> bool {
        let stands_after_every_cell = |(offset, expected): (usize, u8)| {
            text.bytes()
                .skip(1 + offset)
                .step_by(self.stride())
                .all(|byte| byte == expected)
        };
        self.separator
            .bytes()
            .enumerate()
            .all(stands_after_every_cell)
    }
}

/// Where a row stands in the file. The rows after it follow line by line, up to the next origin, so
/// most blocks have only one.
struct RowOrigin {
    row: usize,
    line: usize,
    /// The characters of the line before the row.
    offset: usize,
}

/// The rows of one grid, and where they stand in the file.
pub(crate) struct RowBlock {
    text: String,
    layout: TextLayout,
    row_count: usize,
    origins: Vec<RowOrigin>,
    /// Whether every byte of every row that [`Self::rows`] gives is a cell.
    is_plain: bool,
    pub form: RowForm,
    /// The size line above it.
    pub size: Option<SizeLine>,
    /// The line of a comment between two rows, which may have been meant to part two grids.
    pub(super) inner_comment: Option<usize>,
}

impl RowBlock {
    pub fn new(form: RowForm) -> Self {
        Self {
            text: String::with_capacity(SMALL_BLOCK_BYTES),
            layout: TextLayout::AsWritten,
            row_count: 0,
            origins: Vec::new(),
            is_plain: matches!(form, RowForm::Lines | RowForm::Strings),
            form,
            size: None,
            inner_comment: None,
        }
    }

    /// The block of an array, whose first row counts as line `top`. None of its rows is ever taken
    /// as a size line or a title.
    pub fn from_array(
        rows: &[ArrayRow],
        top: usize,
        most_cells: usize,
    ) -> Result<Self, InputError> {
        let cols = rows.first().map_or(0, ArrayRow::len);
        check_size(rows.len(), cols, most_cells).map_err(InputError::new)?;
        let is_string =
            |row: &ArrayRow| matches!(row, ArrayRow::Marks(marks) if !marks.contains(['\n', '\r']));
        let form = if rows.iter().all(is_string) {
            RowForm::Strings
        } else {
            RowForm::Array
        };
        let mut block = Self::new(form);
        for (line, row) in (top..).zip(rows) {
            match (row, form) {
                (ArrayRow::Marks(marks), RowForm::Strings) => block.push(line, 0, marks),
                _ => block.push(line, 0, &joined_by_commas(&row.names(), line)?),
            }
        }
        Ok(block)
    }

    /// Adds a row that stands in `line` after `offset` characters.
    pub fn push(&mut self, line: usize, offset: usize, row: &str) {
        self.spell_out();
        self.is_plain = self.is_plain && is_plain(row);
        self.text.push_str(row);
        self.text.push('\n');
        self.count_row(line, offset);
    }

    /// Adds a line if the block can be compact with it, and says whether it did.
    pub(super) fn push_if_alike(&mut self, line: &Line) -> bool {
        let pattern = match self.layout {
            _ if self.row_count == 0 => LinePattern::guess(&line.text),
            TextLayout::Compact(pattern) => pattern,
            TextLayout::AsWritten => return false,
        };
        if line.text.len() != pattern.length || line.text.is_empty() {
            return false;
        }
        let start = self.text.len();
        if pattern.separator.is_empty() {
            self.text.push_str(&line.text);
        } else {
            let cells = line.text.bytes().step_by(pattern.stride());
            self.text.extend(cells.map(char::from));
        }
        if !is_plain(&self.text[start..]) || !pattern.separates(&line.text) {
            self.text.truncate(start);
            return false;
        }
        self.layout = TextLayout::Compact(pattern);
        self.count_row(line.number, 0);
        true
    }

    /// Whether its lines have separators that [`Self::rows`] leaves out.
    pub(super) fn has_dropped_separators(&self) -> bool {
        matches!(self.layout, TextLayout::Compact(pattern) if !pattern.separator.is_empty())
    }

    /// Turns a compact block into its lines as they were written.
    pub(super) fn spell_out(&mut self) {
        let TextLayout::Compact(pattern) = self.layout else {
            return;
        };
        let mut text = String::with_capacity(self.row_count * (pattern.length + 1));
        for row in self.rows() {
            let with_separators = row
                .chars()
                .flat_map(|cell| std::iter::once(cell).chain(pattern.separator.chars()));
            text.extend(with_separators.take(pattern.length));
            text.push('\n');
        }
        self.text = text;
        self.layout = TextLayout::AsWritten;
        self.is_plain = pattern.separator.is_empty();
    }

    fn count_row(&mut self, line: usize, offset: usize) {
        let row = self.row_count;
        let continues =
            |last: &RowOrigin| line == last.line + (row - last.row) && offset == last.offset;
        if !self.origins.last().is_some_and(continues) {
            self.origins.push(RowOrigin { row, line, offset });
        }
        self.row_count += 1;
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.row_count
    }

    /// The text of each row. Those of a compact block have no separators.
    pub fn rows(&self) -> impl Iterator<Item = &str> {
        let mut rest = self.text.as_str();
        (0..self.row_count).map(move |_| {
            let (row, below) = match self.layout {
                TextLayout::Compact(pattern) => rest.split_at(pattern.cell_count()),
                TextLayout::AsWritten => rest.split_once('\n').expect("each row has an ending"),
            };
            rest = below;
            row
        })
    }

    /// The cells of the first row, as far as that row alone tells. It is 0 if there is none.
    pub(super) fn first_row_width(&self) -> usize {
        self.rows().next().map_or(0, width)
    }

    /// Whether every byte of every row is a cell.
    pub(super) fn is_plain(&self) -> bool {
        self.is_plain
    }

    /// All rows together, to search for a mark in.
    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// Whether some row has this ASCII character.
    pub fn has(&self, mark: u8) -> bool {
        memchr::memchr(mark, self.text.as_bytes()).is_some()
    }

    /// Takes out the cells in reading order, without a second copy, if the block is plain and every
    /// row has `cols` of them. After that its rows are gone, but it still knows their places.
    pub(super) fn take_plain_cells(&mut self, cols: usize) -> Option<Vec<u8>> {
        if !self.is_plain || !self.rows().all(|row| row.len() == cols) {
            return None;
        }
        let mut cells = std::mem::take(&mut self.text).into_bytes();
        if let TextLayout::AsWritten = self.layout {
            // Move each row up over the line feeds before it.
            for row in 1..self.row_count {
                let start = row * (cols + 1);
                cells.copy_within(start..start + cols, row * cols);
            }
            cells.truncate(self.row_count * cols);
        }
        Some(cells)
    }

    /// The line and the column in the file of a `column`, counted from 1, of one of [`Self::rows`].
    pub fn place(&self, row: usize, column: usize) -> (usize, usize) {
        let origins_so_far = self.origins.partition_point(|origin| origin.row <= row);
        let origin = &self.origins[origins_so_far - 1];
        let stride = match self.layout {
            TextLayout::Compact(pattern) => pattern.stride(),
            TextLayout::AsWritten => 1,
        };
        let line = origin.line + row - origin.row;
        (line, origin.offset + (column - 1) * stride + 1)
    }

    /// An error at a `column`, counted from 1, of one of [`Self::rows`].
    pub fn error(&self, row: usize, column: usize, message: impl Into<String>) -> InputError {
        let (line, column) = self.place(row, column);
        InputError::at(line, column, message)
    }

    /// Refuses a block that has outgrown `most_cells`, so that an endless one ends in an error.
    ///
    /// The cells are estimated from the `width` of the first row. Later rows may be far longer, so
    /// the bytes are limited too, generously enough for any true grid.
    pub(super) fn check_growth(&self, width: usize, most_cells: usize) -> Result<(), String> {
        /// A plain cell takes one byte, or two with a line feed in a grid of one column.
        const MOST_BYTES_A_PLAIN_CELL: usize = 4;
        /// Other cells may be long: NumPy writes one as 25 bytes.
        const MOST_BYTES_A_CELL: usize = 256;
        const MOST_BYTES: usize = 1 << 30;

        let most_bytes = if self.is_plain {
            MOST_BYTES_A_PLAIN_CELL * most_cells
        } else {
            most_cells.saturating_mul(MOST_BYTES_A_CELL).min(MOST_BYTES)
        };
        let cols = if self.text.len() > most_bytes {
            usize::MAX
        } else {
            width.max(1)
        };
        check_size(self.row_count, cols, most_cells)
    }
}

/// The cells of an array's row as one text. Refuses a cell that could not be split off again.
fn joined_by_commas(names: &[String], line: usize) -> Result<String, InputError> {
    for (column, name) in (1..).zip(names) {
        if name.is_empty() || name.contains([',', '\n', '\r']) {
            let message = format!("a stray value {name:?}: a cell is not empty, and has no comma");
            return Err(InputError::at(line, column, message));
        }
    }
    Ok(names.join(","))
}
