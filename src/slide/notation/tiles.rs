//! Numbered tiles, as in the 15-puzzle, and flat lists of cells.
//!
//! Tiles in one row cannot pass each other, so nobody means a strip of them unless a size says so. A line of 9, 16 or 25
//! is a square, and any other is refused.

use super::reader::Written;
use super::tokens::{MOST_CELLS, Names, Token};
use crate::grid::Size;
use crate::text::words::{cells, letters, number, tidy, without_fraction, words};
use crate::text::{Alphabet, Line, Lines, is_blank};
use crate::{InputError, Note, Setting};

/// Fewer cells in a row are a strip, since they fill no other rectangle.
const FEWEST_TILES: usize = 4;

/// Fewer cells in a row may as well be a strip as a square.
const SMALLEST_SQUARE: usize = 9;

/// The numbers on the tiles in rising order, if there is one blank and every other cell has a number of its own.
fn numbers(cells: &[Token], is_blank: impl Fn(&str) -> bool) -> Option<Vec<usize>> {
    let has_dot = cells.iter().any(|cell| cell.name == ".");
    let tiles = cells.iter().filter(|cell| {
        if has_dot {
            cell.name != "."
        } else {
            !is_blank(&cell.name)
        }
    });
    let mut numbers: Vec<usize> = tiles.map(Token::number).collect::<Option<_>>()?;
    numbers.sort_unstable();
    let are_different = numbers.windows(2).all(|two| two[0] != two[1]);
    (are_different && numbers.len() + 1 == cells.len()).then_some(numbers)
}

/// Whether the tiles are those from 1 up, with one blank.
pub(super) fn is_complete(cells: &[Token], is_blank: impl Fn(&str) -> bool) -> bool {
    numbers(cells, is_blank).is_some_and(|numbers| numbers.into_iter().eq(1..cells.len()))
}

/// The blank of a whole set is whatever is no number, or is 0.
fn is_any_blank(name: &str) -> bool {
    number(name).is_none_or(|number| number == 0)
}

fn square_side(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|side| side * side == cells && cells >= SMALLEST_SQUARE)
}

/// The number before a square of tiles on one line, as in `7. 1 4 2 ...` or `7 142...`, and those tiles.
fn indexed(row: &[Token]) -> Option<(usize, Vec<Token>)> {
    let (first, rest) = row.split_first()?;
    let index = number(first.name.trim_end_matches(['.', ':', ')']))?;
    let tiles = match rest {
        [word] => letters(&word.name)
            .map(|letter| Token {
                name: letter.into(),
                ..word.clone()
            })
            .collect(),
        _ => rest.to_vec(),
    };
    (square_side(tiles.len()).is_some() && is_complete(&tiles, is_any_blank))
        .then_some((index, tiles))
}

pub(super) fn has_index(names: &Names) -> bool {
    names.size().0 == 1
        && indexed(&names.tokens).is_some()
        && !is_complete(&names.tokens, is_any_blank)
}

fn tokens(line: &Line) -> Vec<Token> {
    let token = |cell| Token {
        name: without_fraction(cell).into_owned(),
        line: line.number,
        column: 1,
    };
    cells(&tidy(&line.text))
        .take(MOST_CELLS + 1)
        .map(token)
        .collect()
}

fn sorted_names(row: &[Token]) -> Vec<&str> {
    let mut names: Vec<&str> = row.iter().map(|token| token.name.as_str()).collect();
    names.sort_unstable();
    names
}

/// Whether the next line is a whole grid: it has all the cells of `size`, or a set of tiles and no other row below it.
pub(super) fn is_at_line(
    lines: &mut Lines<'_>,
    size: Option<Size>,
    alphabet: &Alphabet,
) -> Result<bool, InputError> {
    let is_set = |row: &[Token], text: &str| {
        let is_tiles = is_complete(row, is_any_blank)
            || numbers(row, |name| is_blank(name, alphabet)).is_some();
        (row.len() >= FEWEST_TILES && is_tiles)
            || (words(text).nth(1).is_some() && indexed(row).is_some())
    };
    let Some(line) = lines.peek(0)? else {
        return Ok(false);
    };
    let row = tokens(line);
    let width = row.len();
    let text = line.text.clone();
    let is_tiles = is_set(&row, &text);
    if let Some((rows, cols)) = size {
        return Ok(rows > 1
            && cols > 1
            && (rows.checked_mul(cols) == Some(width) || (is_tiles && width != cols)));
    }
    let Some(below) = lines.peek(1)?.filter(|_| is_tiles) else {
        return Ok(false);
    };
    let row_below = tokens(below);
    if !is_set(&row_below, &below.text) {
        return Ok(false);
    }
    // Equal lines are the two rows of standing pieces, and short ones with other tiles are two rows of a board.
    let is_rearranged = below.text != text && sorted_names(&row_below) == sorted_names(&row);
    Ok(width >= SMALLEST_SQUARE || words(&text).count() == 2 || is_rearranged)
}

/// A grid in its shape: folded to its size line or to `size`, or to a square if it is a line of tiles.
///
/// `last_index` is the number before the line above, if that had one.
pub(super) fn shaped(
    Written {
        mut names,
        size_line,
        is_exact,
    }: Written,
    size: Option<Size>,
    alphabet: &Alphabet,
    last_index: &mut Option<usize>,
    notes: &mut Vec<Note>,
) -> Result<Names, InputError> {
    let size = size.or(size_line.map(|line| (line.rows, line.cols)));
    let area = size.map(|(rows, cols)| rows.saturating_mul(cols));
    let is_row = names.size().0 == 1;
    if let Some((index, tiles)) =
        indexed(&names.tokens).filter(|_| is_row && !is_exact && area != Some(names.cols))
    {
        // An index that completes the set may be one more tile, unless the lines are numbered.
        if !is_complete(&names.tokens, is_any_blank)
            || *last_index == Some(index - 1)
            || area == Some(tiles.len())
        {
            *last_index = Some(index);
            names = Names {
                cols: tiles.len(),
                tokens: tiles,
            };
        }
    }
    let count = names.tokens.len();
    let is_flat = is_row || names.cols == 1;
    if let Some((rows, cols)) = size {
        if is_flat && area == Some(count) {
            names.cols = cols;
        }
        size_line.map_or(Ok(()), |line| line.check(names.size()))?;
        if names.size() != (rows, cols) {
            return Err(names.tokens[0].error(format!(
                "the size is given as {rows} x {cols}, but this grid is {} x {}",
                names.size().0,
                names.cols
            )));
        }
        return Ok(names);
    }
    let is_tiles = is_complete(&names.tokens, is_any_blank)
        || numbers(&names.tokens, |name| is_blank(name, alphabet)).is_some();
    let is_lettered_square = square_side(count).is_some() && names.groups().len() + 1 >= count;
    match square_side(count) {
        _ if is_exact || !is_flat || count < FEWEST_TILES || !(is_tiles || is_lettered_square) => {
            Ok(names)
        }
        Some(side) if is_row && is_tiles => {
            notes.push(Note::new(format!(
                "a line of {count} cells is read as a {side} x {side} square"
            )));
            Ok(Names {
                cols: side,
                ..names
            })
        }
        _ => {
            let error = names.tokens[0].error(format!(
                "these {count} tiles are a flat list, which does not say the board's shape"
            ));
            Err(error.settled_by(Setting::Size))
        }
    }
}
