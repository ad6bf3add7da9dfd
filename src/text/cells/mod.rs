//! The second step of reading: splits the rows of a block into a rectangle of cells.
//!
//! The hard part is spaces, which may part cells or be cells. Each of these has one reading:
//!
//! ```text
//! . . #      #####      # # # # #        ..
//! # . .      #S T#      # S   T #       ....
//!            #####      # # # # #        ..
//! ```
//!
//! The first has as many marks in each row, so its spaces part cells. In the second they are cells,
//! since marks touch. The third is a *lattice*: it has a cell in every second column, of which one
//! is a space. The fourth is an *outline*, whose spaces lie outside the board. A block that has two
//! readings is refused. What a space that is a cell means is decided later, with the other marks.
//!
//! [`spacing`] works out how the cells are parted, and [`split`] parts a row in that way.
//! [`margins`] finds the rectangle where spaces may be cells.

mod margins;
mod spacing;
mod split;

use std::borrow::Cow;
use std::ops::Range;

pub(crate) use self::spacing::Spaces;
use self::split::{PlacedMark, RowStyle};
use super::words::is_separator;
use super::{InputError, RowBlock, SPACE};
use crate::grid::{Size, check_size};

/// A block that is known to be a rectangle. Its rows are split again each time they are asked for.
pub(crate) struct CellGrid {
    pub block: RowBlock,
    style: RowStyle,
    /// The rows of the block that are inside the margins.
    kept_rows: Range<usize>,
    /// The cells of each row that are inside the margins.
    kept_cols: Range<usize>,
}

impl CellGrid {
    /// The rectangle of a block. With `is_one_column`, a row of one word is one cell rather than a
    /// cell for each letter.
    pub fn new(
        block: RowBlock,
        spaces: Spaces,
        is_one_column: bool,
        most_cells: usize,
    ) -> Result<Self, InputError> {
        let style = spacing::style_of(&block, spaces, is_one_column)?;
        let has_no_spaces = block.is_plain() && !spaces.are_given() && !is_one_column;
        let spaces_part_cells = matches!(style, RowStyle::WordsOrLetters | RowStyle::Words);
        let mut grid = Self {
            kept_rows: 0..block.len(),
            kept_cols: 0..0,
            block,
            style,
        };
        if has_no_spaces || spaces_part_cells {
            grid.fit_equal_rows()?;
        } else {
            grid.fit_margins(spaces)?;
        }
        let (rows, cols) = grid.size();
        check_size(rows, cols, most_cells).map_err(|cause| grid.block.error(0, 1, cause))?;
        Ok(grid)
    }

    pub fn size(&self) -> Size {
        (self.kept_rows.len(), self.kept_cols.len())
    }

    /// Each row's number in the block, and its cells. A short row is filled up with spaces.
    pub fn rows(&self) -> impl Iterator<Item = (usize, Vec<PlacedMark<'_>>)> {
        let kept_rows = self
            .block
            .rows()
            .enumerate()
            .take(self.kept_rows.end)
            .skip(self.kept_rows.start);
        kept_rows.map(|(row, text)| {
            let mut cells = self.style.split(text);
            let past_end = text.chars().count() + 1;
            cells.resize(self.kept_cols.end, (past_end, Cow::Borrowed(SPACE)));
            cells.drain(..self.kept_cols.start);
            (row, cells)
        })
    }

    /// The line and the column in the file of the cell that has this index in reading order.
    pub fn place(&self, index: usize) -> (usize, usize) {
        let row = index / self.kept_cols.len();
        let col = index % self.kept_cols.len();
        if self.block.is_plain() {
            return self.block.place(row, col + 1);
        }
        let (row, cells) = self.rows().nth(row).expect("the index is that of a cell");
        let (column, _) = cells[col];
        self.block.place(row, column)
    }

    /// Finds the rectangle of rows in which no space is a cell. They must all be equally wide.
    fn fit_equal_rows(&mut self) -> Result<(), InputError> {
        let is_byte_a_cell = self.block.is_plain() && self.style != RowStyle::Words;
        let width = |text: &str| {
            if is_byte_a_cell {
                text.len()
            } else {
                self.style.split(text).len()
            }
        };
        let top_widths: Vec<usize> = self.block.rows().take(3).map(width).collect();
        let cols = majority_width(&top_widths, self.block.size.map(|size| size.cols));
        if let Some(row) = self.block.rows().position(|text| width(text) != cols) {
            return Err(self.uneven_row(row, cols));
        }
        self.kept_cols = 0..cols;
        if is_byte_a_cell {
            return Ok(());
        }
        self.check_indents()
    }

    /// Refuses rows that begin in different columns, since they may draw a shape. Numbers and names
    /// are let through, because they are aligned in many ways.
    fn check_indents(&self) -> Result<(), InputError> {
        let indent = |text: &str| text.chars().take_while(|&ch| is_separator(ch)).count();
        let first_indent = self.block.rows().next().map_or(0, indent);
        let differs = |text: &str| indent(text) != first_indent;
        let Some(row) = self.block.rows().position(differs) else {
            return Ok(());
        };
        let is_name = |(_, mark): &PlacedMark<'_>| {
            mark.len() > 1 || mark.starts_with(|ch: char| ch.is_ascii_digit())
        };
        if self.rows().any(|(_, cells)| cells.iter().any(is_name)) {
            return Ok(());
        }
        let message =
            "this row has another indent than the first: align the rows, or draw the missing cells";
        Err(self.block.error(row, 1, message))
    }

    /// The error for a row that does not have `cols` cells. It points at the first cell too many,
    /// or just past the last.
    fn uneven_row(&self, row: usize, cols: usize) -> InputError {
        let text = self.block.rows().nth(row).unwrap_or_default();
        let cells = self.style.split(text);
        let last_mark = cells.iter().rposition(|cell| !is_space(cell));
        let width = last_mark.map_or(0, |last| last + 1);
        let column = match (cells.get(cols), cells[..width].last()) {
            (Some((column, _)), _) => *column,
            (None, Some((column, mark))) => column + mark.chars().count(),
            (None, None) => 1,
        };
        let message = uneven_row_message(width, cols, row == 0);
        self.block.error(row, column, message)
    }
}

/// The width that all rows should have, chosen so that the odd row gets the blame. It is the first
/// row's, unless the second agrees with the size line or, without one, with the third row.
fn majority_width(top_widths: &[usize], stated_cols: Option<usize>) -> usize {
    let third_vote = stated_cols.or(top_widths.get(2).copied());
    match *top_widths {
        [] => 0,
        [_, second, ..] if Some(second) == third_vote => second,
        [first, ..] => first,
    }
}

fn is_space((_, mark): &PlacedMark<'_>) -> bool {
    mark == SPACE
}

pub(super) fn uneven_row_message(found: usize, expected: usize, is_first_row: bool) -> String {
    let kind = if found < expected { "short" } else { "long" };
    let others = if is_first_row {
        "the others"
    } else {
        "the rows above"
    };
    format!("a {kind} row: it has {found} cells and {others} have {expected}")
}
