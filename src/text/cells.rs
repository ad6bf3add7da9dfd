//! Splits the rows of a block into a rectangle of cells.
//!
//! The hard part is spaces, which may part cells or be cells. Each of these has one reading:
//!
//! ```text
//! . . #      #####      # # # # #        ..
//! # . .      #S T#      # S   T #       ....
//!            #####      # # # # #        ..
//! ```
//!
//! The first has as many marks in each row, so its spaces part cells. In the second they are cells, since marks touch.
//! The third has a cell in every second column, of which one is a space. The fourth is an outline. What a space that is
//! a cell *means* is decided with the other marks. A block that has two readings is refused.

use std::borrow::Cow;
use std::ops::Range;

use super::InputError;
use super::block::{Block, Form, SizeLine};
use super::marks::{Role, SPACE};
use super::words::{is_numeric, is_separator, letters, placed_words, unquoted, without_fraction};
use crate::grid::{Size, check_size};

/// Where a space may be a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Spaces {
    Nowhere,
    /// Around and in a shape that is its own mirror image, which a slip of the indent never is.
    Outline,
    /// Between the cells of a row.
    Inside,
    /// Anywhere, since the board has no other mark for its floor.
    Floor,
    /// Anywhere, since the caller gives the space a role.
    Given {
        has_floor_mark: bool,
    },
}

#[derive(Clone, PartialEq, Eq)]
enum Style {
    /// A row's words, or the letters of its only word.
    Simple,
    /// A row's words, also if it has only one.
    Words,
    /// The fields between commas, semicolons or tabs.
    Delimited(char),
    /// Every `stride`th character from the `first`, spaces included.
    Drawn { first: usize, stride: usize },
    /// Words that begin, or else end, in these columns.
    Aligned {
        columns: Vec<usize>,
        is_by_end: bool,
    },
}

/// A cell's mark, after its column.
pub(crate) type Placed<'a> = (usize, Cow<'a, str>);

/// A block that is known to be a rectangle.
pub(crate) struct Grid {
    pub block: Block,
    style: Style,
    /// The block's rows, and the places in each, that are inside the margins.
    rows: Range<usize>,
    span: Range<usize>,
}

/// The places of a row from its first mark to its last, and how many it has with the spaces around those.
#[derive(Clone)]
struct Extent {
    marks: Range<usize>,
    places: usize,
}

impl Grid {
    /// With `is_one_column`, a lone word is one cell.
    pub fn new(
        block: Block,
        spaces: Spaces,
        is_one_column: bool,
        most_cells: usize,
    ) -> Result<Self, InputError> {
        let style = match block.form {
            Form::Strings => Style::Drawn {
                first: 0,
                stride: 1,
            },
            Form::Lists | Form::Array => Style::Delimited(','),
            Form::Lines if is_one_column => Style::Words,
            Form::Lines => style_of(&block, spaces)?,
        };
        let mut grid = Self {
            rows: 0..block.len(),
            span: 0..0,
            block,
            style,
        };
        let is_given = matches!(spaces, Spaces::Given { .. });
        if (grid.block.is_plain && !is_given && !is_one_column)
            || matches!(grid.style, Style::Simple | Style::Words)
        {
            grid.fit_equal_rows()?;
        } else {
            grid.fit_margins(spaces)?;
        }
        let (rows, cols) = grid.size();
        check_size(rows, cols, most_cells).map_err(|cause| grid.block.error(0, 1, cause))?;
        Ok(grid)
    }

    pub fn size(&self) -> Size {
        (self.rows.len(), self.span.len())
    }

    /// Each row's number in the block, and its cells.
    pub fn rows(&self) -> impl Iterator<Item = (usize, Vec<Placed<'_>>)> {
        let rows = self
            .block
            .rows()
            .enumerate()
            .take(self.rows.end)
            .skip(self.rows.start);
        rows.map(|(row, text)| {
            let mut cells = self.split(text);
            let past_end = text.chars().count() + 1;
            cells.resize(self.span.end, (past_end, Cow::Borrowed(SPACE)));
            cells.drain(..self.span.start);
            (row, cells)
        })
    }

    /// The line and the column of a cell, by its place in reading order.
    pub fn place(&self, index: usize) -> (usize, usize) {
        let (row, col) = (index / self.span.len(), index % self.span.len());
        if self.block.is_plain {
            return self.block.place(row, col + 1);
        }
        let (row, cells) = self.rows().nth(row).expect("the index is that of a cell");
        self.block.place(row, cells[col].0)
    }

    fn split<'a>(&self, text: &'a str) -> Vec<Placed<'a>> {
        let as_it_is = |(column, mark)| (column, Cow::Borrowed(mark));
        let as_word = |(column, word)| (column, without_fraction(unquoted(word)));
        match &self.style {
            Style::Simple | Style::Words => {
                match placed_words(text, ",;\"").collect::<Vec<_>>()[..] {
                    [(column, word)] if self.style == Style::Simple => {
                        placed_letters(word, column).map(as_it_is).collect()
                    }
                    ref words => words.iter().copied().map(as_word).collect(),
                }
            }
            Style::Delimited(_) if self.block.form == Form::Array => (1..)
                .zip(text.split(','))
                .map(|(column, name)| (column, without_fraction(name)))
                .collect(),
            Style::Delimited(delimiter) => fields(text, *delimiter).map(as_word).collect(),
            Style::Drawn { first, stride } => placed_letters(text, 1)
                .skip(*first)
                .step_by(*stride)
                .map(as_it_is)
                .collect(),
            Style::Aligned { columns, is_by_end } => {
                let mut cells: Vec<Placed<'a>> = columns
                    .iter()
                    .map(|&column| as_it_is((column, SPACE)))
                    .collect();
                for word in placed_words(text, "") {
                    let at = columns
                        .binary_search(&edge(word, *is_by_end))
                        .expect("the columns are those of the words");
                    cells[at] = as_word(word);
                }
                cells
            }
        }
    }

    /// For rows in which no space is a cell.
    fn fit_equal_rows(&mut self) -> Result<(), InputError> {
        let is_packed = self.block.is_plain && self.style != Style::Words;
        let width = |text: &str| {
            if is_packed {
                text.len()
            } else {
                self.split(text).len()
            }
        };
        // The first two rows and the size line, or else the third row, vote, so that the odd one gets the blame.
        let top: Vec<usize> = self.block.rows().take(3).map(width).collect();
        let third_voice = self
            .block
            .size
            .map(|size| size.cols)
            .or(top.get(2).copied());
        let cols = third_voice
            .filter(|cols| top.get(1) == Some(cols))
            .or(top.first().copied())
            .unwrap_or(0);
        if let Some(row) = self.block.rows().position(|text| width(text) != cols) {
            return Err(self.uneven_row(row, cols));
        }
        self.span = 0..cols;
        if is_packed {
            Ok(())
        } else {
            self.check_indents()
        }
    }

    /// Rows of marks that begin in different columns may draw a shape. Numbers and names are aligned in many ways.
    fn check_indents(&self) -> Result<(), InputError> {
        let indent = |text: &str| text.chars().take_while(|&ch| is_separator(ch)).count();
        let first = self.block.rows().next().map(indent);
        let Some(row) = self
            .block
            .rows()
            .position(|text| Some(indent(text)) != first)
        else {
            return Ok(());
        };
        let is_name = |(_, mark): &Placed<'_>| {
            mark.len() > 1 || mark.starts_with(|ch: char| ch.is_ascii_digit())
        };
        if self.rows().any(|(_, cells)| cells.iter().any(is_name)) {
            return Ok(());
        }
        let message =
            "this row has another indent than the first: align the rows, or draw the missing cells";
        Err(self.block.error(row, 1, message))
    }

    fn uneven_row(&self, row: usize, cols: usize) -> InputError {
        let cells = self.split(self.block.rows().nth(row).unwrap_or_default());
        let width = cells
            .iter()
            .rposition(|(_, mark)| mark != SPACE)
            .map_or(0, |last| last + 1);
        let past_last = cells[..width]
            .last()
            .map_or(1, |(column, mark)| column + mark.chars().count());
        let column = cells.get(cols).map_or(past_last, |cell| cell.0);
        self.block
            .error(row, column, uneven_row(width, cols, row == 0))
    }

    /// For rows in which a space may be a cell: finds the margins, and refuses spaces where `spaces` allows none.
    fn fit_margins(&mut self, spaces: Spaces) -> Result<(), InputError> {
        let extents: Vec<Extent> = self
            .block
            .rows()
            .map(|text| extent(&self.split(text)))
            .collect();
        let drawn = || {
            extents
                .iter()
                .map(|extent| &extent.marks)
                .filter(|marks| !marks.is_empty())
        };
        let start = drawn().map(|marks| marks.start).min().unwrap_or(0);
        let end = drawn().map(|marks| marks.end).max().unwrap_or(0);
        let places = extents
            .iter()
            .map(|extent| extent.places)
            .max()
            .unwrap_or(0);
        if self.block.form != Form::Lines {
            let cols = extents[0].places;
            self.span = 0..cols;
            let uneven = extents.iter().position(|extent| extent.places != cols);
            return uneven.map_or(Ok(()), |row| Err(self.uneven_row(row, cols)));
        }
        let is_given = matches!(spaces, Spaces::Given { .. });
        self.span = match self.block.size {
            Some(SizeLine { cols, .. })
                if cols > end - start && cols >= end && (is_given || spaces == Spaces::Floor) =>
            {
                0..cols
            }
            None if is_given => 0..places,
            _ => start..end,
        };
        let short_row = |missing: Range<usize>| {
            extents
                .iter()
                .position(|extent| missing.contains(&end.saturating_sub(extent.places)))
        };
        match spaces {
            Spaces::Given { .. } => Ok(()),
            // Editors drop the spaces at the end of a row, of which a gap in a wall has two. One missing cell is a slip.
            Spaces::Floor => {
                match short_row(1..2).or_else(|| self.row_short_of_lattice(&extents)) {
                    Some(row)
                        if self.block.size.is_none()
                            || extents[row].marks.end == extents[row].places =>
                    {
                        Err(self
                            .uneven_row(row, end)
                            .explained(": fill it up with a wall, or with a space for floor"))
                    }
                    _ if self.block.size.is_some() => Ok(()),
                    _ => self.drop_floor_margins(&extents),
                }
            }
            Spaces::Outline if self.is_own_mirror_image() => Ok(()),
            _ => match extents
                .iter()
                .position(|extent| extent.marks.end != extents[0].marks.end)
            {
                Some(row) if start == extents[row].marks.start => {
                    Err(self.uneven_row(row, extents[0].marks.end))
                }
                _ if spaces == Spaces::Inside
                    && extents.iter().all(|extent| extent.marks == (start..end)) =>
                {
                    Ok(())
                }
                _ => self.refuse_spaces(),
            },
        }
    }

    fn row_short_of_lattice(&self, extents: &[Extent]) -> Option<usize> {
        let is_delimited = matches!(self.style, Style::Delimited(_));
        extents
            .iter()
            .position(|extent| is_delimited && extent.places != extents[0].places)
    }

    /// Spaces around a maze are no cells if walls close that side. Otherwise they may be floor, or only an indent.
    fn drop_floor_margins(&mut self, extents: &[Extent]) -> Result<(), InputError> {
        let is_drawn = |extent: &Extent| !extent.marks.is_empty();
        let all_rows = self.rows.clone();
        self.rows = extents.iter().position(is_drawn).unwrap_or(0)
            ..extents
                .iter()
                .rposition(is_drawn)
                .map_or(0, |last| last + 1);
        let has_left_margin =
            self.span.start > 0 || matches!(self.style, Style::Drawn { first: 1.., .. });
        let has_right_margin = extents[self.rows.clone()]
            .iter()
            .all(|extent| extent.places > self.span.end);
        let mut is_doubled = self.span.len() > 2 && self.span.len().is_multiple_of(2);
        for (row, cells) in self.rows() {
            let is_open = |cell: Option<&Placed<'_>>| cell.is_some_and(|(_, mark)| mark == SPACE);
            let is_edge_row = (row == self.rows.start && row > 0)
                || (row + 1 == self.rows.end && row + 1 < all_rows.end);
            let has_end =
                |cell: Option<&Placed<'_>>| cell.is_some_and(|(_, mark)| mark.contains(['S', 'T']));
            if (has_left_margin && (is_open(cells.first()) || has_end(cells.first())))
                || (has_right_margin && (is_open(cells.last()) || has_end(cells.last())))
                || (is_edge_row
                    && cells
                        .iter()
                        .any(|cell| is_open(Some(cell)) || has_end(Some(cell))))
            {
                let message = "the spaces around this maze may be floor or a margin: remove them, or give a size line";
                return Err(self
                    .block
                    .error(row, 1, message)
                    .settled_by_marks(Role::Floor.given_to(SPACE)));
            }
            let is_wall = |(_, mark): &Placed<'_>| mark != SPACE && cells[0].1 == *mark;
            is_doubled = is_doubled
                && is_wall(&cells[0])
                && cells
                    .chunks(2)
                    .all(|two| is_wall(&two[0]) == is_wall(&two[1]));
        }
        if is_doubled && self.rows.len() > 2 && matches!(self.style, Style::Drawn { .. }) {
            let message = "every wall is two characters wide, so a cell may be too: draw each cell as one character";
            return Err(self
                .block
                .error(0, 1, message)
                .settled_by_marks(Role::Floor.given_to(SPACE)));
        }
        Ok(())
    }

    fn is_own_mirror_image(&self) -> bool {
        self.rows().all(|(_, cells)| {
            let spaces = cells.iter().map(|(_, mark)| mark == SPACE);
            spaces.clone().eq(spaces.rev())
        })
    }

    fn refuse_spaces(&self) -> Result<(), InputError> {
        for (row, cells) in self.rows() {
            if let Some((column, _)) = cells.iter().find(|(_, mark)| mark == SPACE) {
                let message = "an empty cell, or a space where a cell should be";
                return Err(self
                    .block
                    .error(row, *column, message)
                    .settled_by_marks(SPACE));
            }
        }
        Ok(())
    }
}

pub(crate) fn uneven_row(found: usize, expected: usize, is_first: bool) -> String {
    let kind = if found < expected { "short" } else { "long" };
    let others = if is_first {
        "the others"
    } else {
        "the rows above"
    };
    format!("a {kind} row: it has {found} cells and {others} have {expected}")
}

fn extent(cells: &[Placed<'_>]) -> Extent {
    let is_mark = |(_, mark): &Placed<'_>| mark != SPACE;
    let start = cells.iter().position(is_mark).unwrap_or(0);
    Extent {
        marks: start..cells.iter().rposition(is_mark).map_or(0, |last| last + 1),
        places: cells.len(),
    }
}

fn placed_letters(text: &str, mut next_column: usize) -> impl Iterator<Item = (usize, &str)> {
    letters(text).map(move |letter| {
        let column = next_column;
        next_column += letter.chars().count();
        (column, letter)
    })
}

/// The trimmed fields of a row, each after its column. An empty one is a space.
fn fields(text: &str, delimiter: char) -> impl Iterator<Item = (usize, &str)> {
    let is_padding = |ch: char| ch.is_whitespace() || ch == '"';
    let mut next_column = 1;
    text.split(delimiter).map(move |field| {
        let start = next_column;
        next_column += field.chars().count() + 1;
        match field.trim_matches(is_padding) {
            "" => (start, SPACE),
            mark => (
                start + field.chars().take_while(|&ch| is_padding(ch)).count(),
                mark,
            ),
        }
    })
}

/// The column in which a word begins, or the one after its end.
fn edge((column, word): (usize, &str), is_end: bool) -> usize {
    if is_end {
        column + word.chars().count()
    } else {
        column
    }
}

fn style_of(block: &Block, spaces: Spaces) -> Result<Style, InputError> {
    if block.is_plain {
        return Ok(Style::Drawn {
            first: 0,
            stride: 1,
        });
    }
    let is_used = |delimiter: &char| {
        block
            .rows()
            .any(|row| row.trim_matches(is_separator).contains(*delimiter))
    };
    if let Some(delimiter) = [';', ',', '\t'].into_iter().find(is_used) {
        for (row, text) in block.rows().enumerate() {
            let is_row = |(_, field): &(usize, &str)| unquoted(field).trim().contains(is_separator);
            let Some((column, _)) = fields(text, delimiter).find(is_row) else {
                continue;
            };
            // Numbers are aligned with tabs and spaces alike.
            if delimiter == '\t' && block.rows().all(is_numeric) {
                return Ok(Style::Simple);
            }
            return Err(block.error(
                row,
                column,
                "cells are parted in two ways: put each row on a line of its own",
            ));
        }
        return Ok(Style::Delimited(delimiter));
    }
    let shape = |text: &str| {
        let words: Vec<_> = placed_words(text, ",;\"").collect();
        let has_only_letters = words.iter().all(|(_, word)| letters(word).nth(1).is_none());
        let width = if words.len() == 1 {
            letters(words[0].1).count()
        } else {
            words.len()
        };
        // Words of several marks, as in `..  ..`, are no cells of an outline.
        (
            words.first().map(|word| word.0),
            width,
            spaces == Spaces::Outline && words.len() > 1 && !has_only_letters,
        )
    };
    let first = shape(block.rows().next().unwrap_or_default());
    let is_even = !first.2 && block.rows().all(|row| shape(row) == first);
    match spaces {
        Spaces::Nowhere => Ok(Style::Simple),
        Spaces::Outline | Spaces::Inside if is_even => Ok(Style::Simple),
        Spaces::Floor if is_even && block.size.is_some_and(|size| size.cols == first.1) => {
            Ok(Style::Simple)
        }
        _ => style_with_spaces(block, spaces),
    }
}

/// The style of rows whose cells must be found by their columns.
fn style_with_spaces(block: &Block, spaces: Spaces) -> Result<Style, InputError> {
    let marked = |text: &str| -> Vec<usize> {
        letters(text)
            .enumerate()
            .filter(|(_, letter)| *letter != SPACE)
            .map(|(at, _)| at)
            .collect()
    };
    let first = block
        .rows()
        .filter_map(|text| marked(text).first().copied())
        .min()
        .unwrap_or(0);
    let mut stride = 0;
    let mut has_three_in_a_row = false;
    let mut has_hole = false;
    for columns in block.rows().map(marked) {
        stride = columns.iter().fold(stride, |stride, column| {
            num_integer::gcd(stride, column - first)
        });
        has_three_in_a_row |= columns.windows(3).any(|three| three[2] - three[0] == 4);
        has_hole |=
            columns.first() != Some(&first) || columns.windows(2).any(|two| two[1] - two[0] > 2);
        if stride == 1 {
            break;
        }
    }
    let (drawn, lattice) = (
        Style::Drawn {
            first: 0,
            stride: 1,
        },
        Style::Drawn { first, stride: 2 },
    );
    let is_lattice = stride == 2 && has_three_in_a_row;
    let has_packed_row = || {
        block
            .rows()
            .any(|row| row.trim().len() > 1 && !row.trim().contains(' '))
    };
    let has_long_number = || {
        block
            .rows()
            .any(|row| is_numeric(row) && row.trim().contains(' '))
    };
    Ok(match spaces {
        Spaces::Floor if stride <= 1 => drawn,
        Spaces::Floor if is_lattice && has_hole => lattice,
        Spaces::Floor => {
            let message = "these spaces may part the cells or be floor: draw the floor as . to have them part cells";
            return Err(block
                .error(0, 1, message)
                .settled_by_marks(Role::Floor.given_to(SPACE)));
        }
        Spaces::Given { has_floor_mark } if is_lattice && (has_hole || has_floor_mark) => lattice,
        Spaces::Outline | Spaces::Inside if is_lattice => lattice,
        Spaces::Given { .. } | Spaces::Inside if has_long_number() => {
            aligned(block).unwrap_or(Style::Simple)
        }
        Spaces::Given { .. } => drawn,
        _ if stride == 1 && has_packed_row() => drawn,
        _ => Style::Simple,
    })
}

/// The style of a table whose words stand in as many columns as its fullest row has words.
fn aligned(block: &Block) -> Option<Style> {
    let most_words = block
        .rows()
        .map(|row| placed_words(row, "").count())
        .max()?;
    [true, false].into_iter().find_map(|is_by_end| {
        let words = block.rows().flat_map(|row| placed_words(row, ""));
        let mut columns: Vec<usize> = words.map(|word| edge(word, is_by_end)).collect();
        columns.sort_unstable();
        columns.dedup();
        (columns.len() == most_words).then_some(Style::Aligned { columns, is_by_end })
    })
}
