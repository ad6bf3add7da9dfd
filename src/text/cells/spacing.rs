//! Works out how the rows of a block part their cells.

use super::split::{Alignment, RowStyle, WORD_SEPARATORS, fields};
use crate::text::words::{is_numeric, is_separator, letters, placed_words, unquoted};
use crate::text::{InputError, Role, RowBlock, RowForm, SPACE};

/// The characters that may end a field, in the order in which they are tried.
const DELIMITERS: [char; 3] = [';', ',', '\t'];

const SEPARATORS_OR_FLOOR: &str =
    "these spaces may part the cells or be floor: draw the floor as . to have them part cells";

/// Where a space may be a cell. The job decides this from the marks that the board has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Spaces {
    Nowhere,
    /// Around and in a shape that is its own mirror image, which a mistyped indent does not give.
    Outline,
    /// Between the cells of a row, as the empty cell among sliding blocks.
    Inside,
    /// Anywhere, since the board has no other mark for its floor.
    Floor,
    /// Anywhere, since the caller gives the space a role.
    Given {
        /// Whether the board has another mark for its floor as well.
        has_floor_mark: bool,
    },
}

impl Spaces {
    pub(super) fn are_given(self) -> bool {
        matches!(self, Self::Given { .. })
    }
}

/// The style of a block's rows. With `is_one_column`, each row is one word.
pub(super) fn style_of(
    block: &RowBlock,
    spaces: Spaces,
    is_one_column: bool,
) -> Result<RowStyle, InputError> {
    match block.form {
        RowForm::Strings => Ok(RowStyle::EVERY_CHARACTER),
        RowForm::Lists => Ok(RowStyle::Delimited(',')),
        RowForm::Array => Ok(RowStyle::Array),
        RowForm::Lines if is_one_column => Ok(RowStyle::Words),
        RowForm::Lines if block.is_plain() => Ok(RowStyle::EVERY_CHARACTER),
        RowForm::Lines => match delimiter_of(block) {
            Some(delimiter) => style_with_delimiter(block, delimiter),
            None if spaces_only_part_cells(block, spaces) => Ok(RowStyle::WordsOrLetters),
            None => style_with_spaces_as_cells(block, spaces),
        },
    }
}

/// The delimiter that stands between two cells of some row. One at either end is only padding.
fn delimiter_of(block: &RowBlock) -> Option<char> {
    let is_used = |delimiter: &char| {
        block
            .rows()
            .any(|row| row.trim_matches(is_separator).contains(*delimiter))
    };
    DELIMITERS.into_iter().find(is_used)
}

/// Refuses a field that has another separator inside it, since it may be a whole row, as in
/// `0 1; 1 0`.
fn style_with_delimiter(block: &RowBlock, delimiter: char) -> Result<RowStyle, InputError> {
    let has_separator = |(_, field): &(usize, &str)| unquoted(field).trim().contains(is_separator);
    for (row, text) in block.rows().enumerate() {
        let Some((column, _)) = fields(text, delimiter).find(has_separator) else {
            continue;
        };
        // Numbers are aligned with tabs and spaces alike.
        if delimiter == '\t' && block.rows().all(is_numeric) {
            return Ok(RowStyle::WordsOrLetters);
        }
        let message = "cells are parted in two ways: put each row on a line of its own";
        return Err(block.error(row, column, message));
    }
    Ok(RowStyle::Delimited(delimiter))
}

/// What a row looks like if its spaces only part cells.
#[derive(PartialEq)]
struct RowShape {
    first_column: Option<usize>,
    width: usize,
    /// Whether it is part of an outline and has words of several marks, as `..  ..` has. Those are
    /// runs of cells, not cells.
    has_runs_of_cells: bool,
}

impl RowShape {
    fn of(text: &str, spaces: Spaces) -> Self {
        let words: Vec<_> = placed_words(text, WORD_SEPARATORS).collect();
        let width = match words[..] {
            [(_, word)] => letters(word).count(),
            _ => words.len(),
        };
        let is_long = |(_, word): &(usize, &str)| letters(word).nth(1).is_some();
        Self {
            first_column: words.first().map(|&(column, _)| column),
            width,
            has_runs_of_cells: spaces == Spaces::Outline
                && words.len() > 1
                && words.iter().any(is_long),
        }
    }
}

/// Whether no space is a cell: none may be, or the words alone already make a rectangle.
fn spaces_only_part_cells(block: &RowBlock, spaces: Spaces) -> bool {
    let first = RowShape::of(block.rows().next().unwrap_or_default(), spaces);
    let is_rectangle =
        || !first.has_runs_of_cells && block.rows().all(|row| RowShape::of(row, spaces) == first);
    match spaces {
        Spaces::Nowhere => true,
        Spaces::Outline | Spaces::Inside => is_rectangle(),
        // A maze of corridors may be a rectangle of words too, so a size line must agree.
        Spaces::Floor => block.size.is_some_and(|size| size.cols == first.width) && is_rectangle(),
        Spaces::Given { .. } => false,
    }
}

/// In which columns the marks of a block stand.
struct MarkColumns {
    /// The leftmost, counted from 0.
    first: usize,
    /// The greatest common divisor of their distances from that. It is 1 if two marks touch.
    stride: usize,
    /// Whether they stand only in every second column, and some row has three such in a run.
    is_lattice: bool,
    /// For a lattice, whether some row leaves out one of those columns before its last mark.
    has_hole: bool,
}

impl MarkColumns {
    fn of(block: &RowBlock) -> Self {
        let first = block
            .rows()
            .filter_map(|text| marked_columns(text).next())
            .min()
            .unwrap_or(0);
        let mut stride = 0;
        let mut has_run_of_three = false;
        let mut has_hole = false;
        for text in block.rows() {
            let columns: Vec<usize> = marked_columns(text).collect();
            for column in &columns {
                stride = num_integer::gcd(stride, column - first);
            }
            has_run_of_three |= columns.windows(3).any(|three| three[2] - three[0] == 4);
            has_hole |= columns.first() != Some(&first);
            has_hole |= columns.windows(2).any(|two| two[1] - two[0] > 2);
            if stride == 1 {
                break;
            }
        }
        Self {
            first,
            stride,
            is_lattice: stride == 2 && has_run_of_three,
            has_hole,
        }
    }
}

/// The columns of a row, counted from 0, that hold anything but a space.
fn marked_columns(text: &str) -> impl Iterator<Item = usize> {
    letters(text)
        .enumerate()
        .filter_map(|(column, letter)| (letter != SPACE).then_some(column))
}

/// The style of rows in which a space may be a cell, so that cells must be found by their columns.
fn style_with_spaces_as_cells(block: &RowBlock, spaces: Spaces) -> Result<RowStyle, InputError> {
    let marks = MarkColumns::of(block);
    let lattice = RowStyle::Drawn {
        first: marks.first,
        stride: 2,
    };
    let is_unspaced = |row: &str| row.trim().len() > 1 && !row.trim().contains(' ');
    let is_spaced_numbers = |row: &str| is_numeric(row) && row.trim().contains(' ');
    Ok(match spaces {
        Spaces::Floor if marks.stride <= 1 => RowStyle::EVERY_CHARACTER,
        // Without a hole, a lattice would have no floor at all.
        Spaces::Floor if marks.is_lattice && marks.has_hole => lattice,
        Spaces::Floor => {
            let error = block.error(0, 1, SEPARATORS_OR_FLOOR);
            return Err(error.settled_by_marks(Role::Floor.given_to(SPACE)));
        }
        Spaces::Given { has_floor_mark }
            if marks.is_lattice && (marks.has_hole || has_floor_mark) =>
        {
            lattice
        }
        Spaces::Outline | Spaces::Inside if marks.is_lattice => lattice,
        Spaces::Given { .. } | Spaces::Inside if block.rows().any(is_spaced_numbers) => {
            aligned_style(block).unwrap_or(RowStyle::WordsOrLetters)
        }
        Spaces::Given { .. } => RowStyle::EVERY_CHARACTER,
        _ if marks.stride == 1 && block.rows().any(is_unspaced) => RowStyle::EVERY_CHARACTER,
        _ => RowStyle::WordsOrLetters,
    })
}

/// The style of a table, if its words line up in as many columns as its fullest row has words.
fn aligned_style(block: &RowBlock) -> Option<RowStyle> {
    let most_words = block
        .rows()
        .map(|row| placed_words(row, "").count())
        .max()?;
    for alignment in [Alignment::Right, Alignment::Left] {
        let words = block.rows().flat_map(|row| placed_words(row, ""));
        let mut columns: Vec<usize> = words.map(|word| alignment.edge(word)).collect();
        columns.sort_unstable();
        columns.dedup();
        if columns.len() == most_words {
            return Some(RowStyle::Aligned { columns, alignment });
        }
    }
    None
}
