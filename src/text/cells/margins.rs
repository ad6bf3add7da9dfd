//! Finds the rectangle of a block in which a space may be a cell.
//!
//! Spaces at the edge of such a block may be cells or only a margin, and editors drop those at the
//! end of a line. So rows may be ragged, and the task is to tell that from a typo.

use std::ops::Range;

use super::spacing::Spaces;
use super::split::{PlacedMark, RowStyle};
use super::{CellGrid, is_space};
use crate::text::{InputError, Role, RowForm, SPACE};

const FLOOR_OR_MARGIN: &str =
    "the spaces around this maze may be floor or a margin: remove them, or give a size line";

const DOUBLE_WIDTH: &str =
    "every wall is two characters wide, so a cell may be too: draw each cell as one character";

/// How far a row reaches, in cells.
struct RowExtent {
    /// From its first mark to its last. It is empty in a row of spaces.
    marks: Range<usize>,
    /// With the spaces before and after those.
    length: usize,
}

impl RowExtent {
    fn of(cells: &[PlacedMark<'_>]) -> Self {
        Self {
            marks: first_to_last(cells, |cell| !is_space(cell)),
            length: cells.len(),
        }
    }

    fn has_marks(&self) -> bool {
        !self.marks.is_empty()
    }
}

/// The indices from the first item that `is_wanted` to the last, or `0..0` if none is.
fn first_to_last<T>(items: &[T], is_wanted: impl Fn(&T) -> bool) -> Range<usize> {
    let start = items.iter().position(&is_wanted).unwrap_or(0);
    let end = items
        .iter()
        .rposition(&is_wanted)
        .map_or(0, |last| last + 1);
    start..end
}

/// The columns from the leftmost mark of any row to the rightmost.
fn marked_cols(extents: &[RowExtent]) -> Range<usize> {
    let marked_rows = || extents.iter().filter(|extent| extent.has_marks());
    let start = marked_rows().map(|extent| extent.marks.start).min();
    let end = marked_rows().map(|extent| extent.marks.end).max();
    start.unwrap_or(0)..end.unwrap_or(0)
}

impl CellGrid {
    /// Sets the margins, and refuses spaces where `spaces` allows none.
    pub(super) fn fit_margins(&mut self, spaces: Spaces) -> Result<(), InputError> {
        let extents: Vec<RowExtent> = self
            .block
            .rows()
            .map(|text| RowExtent::of(&self.style.split(text)))
            .collect();
        if self.block.form != RowForm::Lines {
            return self.fit_exact_rows(&extents);
        }
        let marked = marked_cols(&extents);
        self.kept_cols = self.cols_to_keep(&extents, &marked, spaces);
        match spaces {
            Spaces::Given { .. } => Ok(()),
            Spaces::Floor => self.fit_maze(&extents, &marked),
            Spaces::Outline if self.is_own_mirror_image() => Ok(()),
            _ => self.check_full_rows(&extents, &marked, spaces),
        }
    }

    /// Strings and lists show where they begin and end, so they have no margins.
    fn fit_exact_rows(&mut self, extents: &[RowExtent]) -> Result<(), InputError> {
        let cols = extents[0].length;
        self.kept_cols = 0..cols;
        match extents.iter().position(|extent| extent.length != cols) {
            Some(row) => Err(self.uneven_row(row, cols)),
            None => Ok(()),
        }
    }

    /// The `marked` columns, unless a size line or the caller says that those around are cells too.
    fn cols_to_keep(
        &self,
        extents: &[RowExtent],
        marked: &Range<usize>,
        spaces: Spaces,
    ) -> Range<usize> {
        let may_be_anywhere = spaces.are_given() || spaces == Spaces::Floor;
        match self.block.size {
            Some(size)
                if may_be_anywhere && size.cols > marked.len() && size.cols >= marked.end =>
            {
                0..size.cols
            }
            None if spaces.are_given() => {
                let longest = extents.iter().map(|extent| extent.length).max();
                0..longest.unwrap_or(0)
            }
            _ => marked.clone(),
        }
    }

    /// Checks rows that must all reach from the left margin to the right. Only `Spaces::Inside`
    /// allows spaces between.
    fn check_full_rows(
        &self,
        extents: &[RowExtent],
        marked: &Range<usize>,
        spaces: Spaces,
    ) -> Result<(), InputError> {
        let first_end = extents[0].marks.end;
        let ends_elsewhere = |extent: &RowExtent| extent.marks.end != first_end;
        if let Some(row) = extents.iter().position(ends_elsewhere)
            && extents[row].marks.start == marked.start
        {
            return Err(self.uneven_row(row, first_end));
        }
        if spaces == Spaces::Inside && extents.iter().all(|extent| extent.marks == *marked) {
            return Ok(());
        }
        for (row, cells) in self.rows() {
            if let Some((column, _)) = cells.iter().find(|cell| is_space(cell)) {
                let message = "an empty cell, or a space where a cell should be";
                let error = self.block.error(row, *column, message);
                // The caller knows the likely role, and adds it with `naming_space`.
                return Err(error.settled_by_marks(SPACE));
            }
        }
        Ok(())
    }

    /// Whether the spaces of every row lie symmetrically about the middle column.
    fn is_own_mirror_image(&self) -> bool {
        self.rows().all(|(_, cells)| {
            let spaces = cells.iter().map(is_space);
            spaces.clone().eq(spaces.rev())
        })
    }

    /// Fits a maze whose floor is the space.
    fn fit_maze(&mut self, extents: &[RowExtent], marked: &Range<usize>) -> Result<(), InputError> {
        let has_size_line = self.block.size.is_some();
        if let Some(row) = self.mistyped_row(extents, marked) {
            // Under a size line, a row that ends in a space is taken as going on with floor.
            let ends_in_space = extents[row].marks.end != extents[row].length;
            if !(has_size_line && ends_in_space) {
                let error = self.uneven_row(row, marked.end);
                return Err(error.explained(": fill it up with a wall, or with a space for floor"));
            }
        }
        if has_size_line {
            return Ok(());
        }
        self.kept_rows = first_to_last(extents, RowExtent::has_marks);
        self.refuse_open_margins(extents)?;
        if self.is_drawn_double_width() {
            return Err(self.floor_in_doubt(0, DOUBLE_WIDTH));
        }
        Ok(())
    }

    /// The first row whose length is likely a typo. Editors drop the spaces at the end of a row, of
    /// which a gap in the right wall has two or more, but one missing cell is suspect. No editor
    /// drops delimiters, so rows with those must all be equally long.
    fn mistyped_row(&self, extents: &[RowExtent], marked: &Range<usize>) -> Option<usize> {
        let lacks_one_cell = |extent: &RowExtent| extent.length + 1 == marked.end;
        if let Some(row) = extents.iter().position(lacks_one_cell) {
            return Some(row);
        }
        if !matches!(self.style, RowStyle::Delimited(_)) {
            return None;
        }
        extents
            .iter()
            .position(|extent| extent.length != extents[0].length)
    }

    /// Refuses a margin of spaces on a side that walls do not close, since the piece could walk
    /// there if it were floor.
    fn refuse_open_margins(&self, extents: &[RowExtent]) -> Result<(), InputError> {
        let kept_rows = &self.kept_rows;
        let has_top_margin = kept_rows.start > 0;
        let has_bottom_margin = kept_rows.end < extents.len();
        let has_left_margin =
            self.kept_cols.start > 0 || matches!(self.style, RowStyle::Drawn { first: 1.., .. });
        let has_right_margin = extents[kept_rows.clone()]
            .iter()
            .all(|extent| extent.length > self.kept_cols.end);

        let is_open = |(_, mark): &PlacedMark<'_>| mark == SPACE || mark.contains(['S', 'T']);
        for (row, cells) in self.rows() {
            let lies_along_margin = (has_top_margin && row == kept_rows.start)
                || (has_bottom_margin && row + 1 == kept_rows.end);
            if (has_left_margin && cells.first().is_some_and(is_open))
                || (has_right_margin && cells.last().is_some_and(is_open))
                || (lies_along_margin && cells.iter().any(is_open))
            {
                return Err(self.floor_in_doubt(row, FLOOR_OR_MARGIN));
            }
        }
        Ok(())
    }

    /// Whether the maze is closed on the left and all its walls come in pairs of columns. Programs
    /// print mazes in that way to make the cells look square.
    fn is_drawn_double_width(&self) -> bool {
        let (rows, cols) = self.size();
        let is_drawn = matches!(self.style, RowStyle::Drawn { .. });
        if !is_drawn || rows <= 2 || cols <= 2 || !cols.is_multiple_of(2) {
            return false;
        }
        self.rows().all(|(_, cells)| {
            let (_, wall) = &cells[0];
            let is_wall = |(_, mark): &PlacedMark<'_>| mark == wall;
            let is_even = |two: &[PlacedMark<'_>]| is_wall(&two[0]) == is_wall(&two[1]);
            wall != SPACE && cells.chunks(2).all(is_even)
        })
    }

    /// An error that `--marks floor=space` settles, by saying that every space is a cell.
    fn floor_in_doubt(&self, row: usize, message: &str) -> InputError {
        self.block
            .error(row, 1, message)
            .settled_by_marks(Role::Floor.given_to(SPACE))
    }
}
