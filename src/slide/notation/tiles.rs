//! Numbered tiles, as in the 15-puzzle, and flat lists of cells.
//!
//! Files often write a board of tiles on one line, as in `1 2 3 4 5 6 7 0 8`. Tiles in one row
//! cannot pass each other, so nobody means a strip of them unless a size says so. A line of 9, 16
//! or 25 is read as a square, and any other is refused. In a list of puzzles, each line may begin
//! with a *serial number*, as in `7. 1 4 2 ...`.

use super::tokens::{EMPTY, MOST_CELLS, Token, TokenGrid};
use super::written::WrittenGrid;
use crate::grid::Size;
use crate::text::words::{cells, letters, number, tidy, without_fraction, words};
use crate::text::{Alphabet, Line, Lines, is_blank};
use crate::{InputError, Note, Setting};

/// Fewer cells than this are a strip, since they fill no other rectangle.
pub(super) const FEWEST_CELLS: usize = 4;

/// Fewer cells in a row than this may as well be a strip as a square.
const SMALLEST_SQUARE: usize = 9;

/// The numbers on the tiles in rising order, if there is one blank and every other cell has a
/// number of its own. The blank is `.` if there is one, and otherwise what `is_blank` accepts.
fn tile_numbers(cells: &[Token], is_blank: impl Fn(&str) -> bool) -> Option<Vec<usize>> {
    let has_dot = cells.iter().any(|cell| cell.name == EMPTY);
    let mut numbers = Vec::new();
    for cell in cells {
        let is_tile = if has_dot {
            cell.name != EMPTY
        } else {
            !is_blank(&cell.name)
        };
        if is_tile {
            numbers.push(cell.number()?);
        }
    }
    numbers.sort_unstable();
    let are_different = numbers.windows(2).all(|pair| pair[0] != pair[1]);
    (are_different && numbers.len() + 1 == cells.len()).then_some(numbers)
}

/// Whether the cells are a *full set*: each tile from 1 up once, and one blank.
pub(super) fn is_full_set(cells: &[Token], is_blank: impl Fn(&str) -> bool) -> bool {
    tile_numbers(cells, is_blank).is_some_and(|numbers| numbers.into_iter().eq(1..cells.len()))
}

/// Whether the cells are a full set whose blank is 0, or anything that is no number.
fn is_full_set_with_any_blank(cells: &[Token]) -> bool {
    is_full_set(cells, |name| number(name).is_none_or(|number| number == 0))
}

/// Whether the cells are a full set, or at least different numbers and a usual mark of the blank.
fn are_tiles(cells: &[Token], alphabet: &Alphabet) -> bool {
    is_full_set_with_any_blank(cells)
        || tile_numbers(cells, |name| is_blank(name, alphabet)).is_some()
}

/// The side of the square that a line of this many cells is read as.
fn square_side(cells: usize) -> Option<usize> {
    let side = cells.isqrt();
    (side * side == cells && cells >= SMALLEST_SQUARE).then_some(side)
}

/// A row that can be read as a serial number and a full set of tiles that fills a square.
struct NumberedRow {
    serial_number: usize,
    tiles: Vec<Token>,
}

impl NumberedRow {
    /// Reads `7. 1 4 2 ...`, or `7 142...` with the tiles in one word.
    fn read(row: &[Token]) -> Option<Self> {
        let (first, rest) = row.split_first()?;
        let serial_number = number(first.name.trim_end_matches(['.', ':', ')']))?;
        let tiles = match rest {
            [word] => letters(&word.name)
                .map(|letter| Token {
                    name: letter.into(),
                    ..word.clone()
                })
                .collect(),
            _ => rest.to_vec(),
        };
        let is_square = square_side(tiles.len()).is_some() && is_full_set_with_any_blank(&tiles);
        is_square.then_some(Self {
            serial_number,
            tiles,
        })
    }
}

/// Whether a grid is a line of tiles after a serial number that cannot be one more tile.
pub(super) fn has_serial_number(grid: &TokenGrid) -> bool {
    grid.rows() == 1
        && NumberedRow::read(&grid.tokens).is_some()
        && !is_full_set_with_any_blank(&grid.tokens)
}

/// The cells of a line. They are only looked at, so their columns do not matter.
fn cells_of(line: &Line) -> Vec<Token> {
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

/// Whether a line, with these cells, could hold all the tiles of a board.
fn is_line_of_tiles(line: &Line, cells: &[Token], alphabet: &Alphabet) -> bool {
    let has_several_words = words(&line.text).nth(1).is_some();
    (cells.len() >= FEWEST_CELLS && are_tiles(cells, alphabet))
        || (has_several_words && NumberedRow::read(cells).is_some())
}

/// Whether the next line is a whole grid by itself, rather than the first row of one.
///
/// With a `size`, it is if it has all the cells, or is tiles and not as wide as a row. Without one,
/// it is if both it and the line below are boards of tiles.
pub(super) fn is_at_one_line_grid(
    lines: &mut Lines<'_>,
    size: Option<Size>,
    alphabet: &Alphabet,
) -> Result<bool, InputError> {
    let Some(line) = lines.peek(0)? else {
        return Ok(false);
    };
    let row = cells_of(line);
    let text = line.text.clone();
    let is_tiles = is_line_of_tiles(line, &row, alphabet);
    if let Some((rows, cols)) = size {
        let has_all_cells = rows.checked_mul(cols) == Some(row.len());
        return Ok(rows > 1 && cols > 1 && (has_all_cells || (is_tiles && row.len() != cols)));
    }

    let Some(below) = lines.peek(1)? else {
        return Ok(false);
    };
    if !is_tiles {
        return Ok(false);
    }
    let row_below = cells_of(below);
    if !is_line_of_tiles(below, &row_below, alphabet) {
        return Ok(false);
    }
    // Two short lines may still be the rows of one board: equal ones are upright pieces of two
    // cells, and ones with different numbers are different tiles.
    let is_rearranged = below.text != text && sorted_names(&row_below) == sorted_names(&row);
    let is_serial_number_and_word = words(&text).count() == 2;
    Ok(row.len() >= SMALLEST_SQUARE || is_serial_number_and_word || is_rearranged)
}

/// Gives a grid its rows and columns. A flat list is folded to `size` or to its own size line, or
/// to a square if it is a line of tiles.
///
/// `last_serial_number` is that of the last line of the file which had one, and is updated.
pub(super) fn into_shape(
    written: WrittenGrid,
    size: Option<Size>,
    alphabet: &Alphabet,
    last_serial_number: &mut Option<usize>,
    notes: &mut Vec<Note>,
) -> Result<TokenGrid, InputError> {
    let WrittenGrid {
        mut grid,
        size_line,
        has_exact_shape,
    } = written;
    let size = size.or(size_line.map(|line| (line.rows, line.cols)));
    let area = size.map(|(rows, cols)| rows.saturating_mul(cols));
    if !has_exact_shape {
        drop_serial_number(&mut grid, area, last_serial_number);
    }
    let Some((rows, cols)) = size else {
        return if has_exact_shape {
            Ok(grid)
        } else {
            fold_without_size(grid, alphabet, notes)
        };
    };

    if grid.is_flat() && area == Some(grid.tokens.len()) {
        grid.cols = cols;
    }
    if let Some(size_line) = size_line {
        size_line.check(grid.size())?;
    }
    if grid.size() != (rows, cols) {
        return Err(grid.error(format!(
            "the size is given as {rows} x {cols}, but this grid is {} x {}",
            grid.rows(),
            grid.cols
        )));
    }
    Ok(grid)
}

/// Takes the serial number off a line of tiles, if it has one. `area` is the number of cells that
/// the board is said to have.
fn drop_serial_number(
    grid: &mut TokenGrid,
    area: Option<usize>,
    last_serial_number: &mut Option<usize>,
) {
    if grid.rows() != 1 || area == Some(grid.cols) {
        return;
    }
    let Some(row) = NumberedRow::read(&grid.tokens) else {
        return;
    };
    // In `9 1 2 3 4 5 6 7 8 0`, the 9 could also be one more tile. Such a number is taken as a
    // serial number only if it follows the last one, or if the stated size says so.
    let could_be_tile = is_full_set_with_any_blank(&grid.tokens);
    if !could_be_tile
        || *last_serial_number == Some(row.serial_number - 1)
        || area == Some(row.tiles.len())
    {
        *last_serial_number = Some(row.serial_number);
        grid.cols = row.tiles.len();
        grid.tokens = row.tiles;
    }
}

/// Folds a row of tiles to a square, and refuses any other flat list of single pieces. Every other
/// grid stays as it is.
fn fold_without_size(
    mut grid: TokenGrid,
    alphabet: &Alphabet,
    notes: &mut Vec<Note>,
) -> Result<TokenGrid, InputError> {
    let count = grid.tokens.len();
    if !grid.is_flat() || count < FEWEST_CELLS {
        return Ok(grid);
    }
    let side = square_side(count);
    let is_tiles = are_tiles(&grid.tokens, alphabet);
    if is_tiles
        && grid.rows() == 1
        && let Some(side) = side
    {
        notes.push(Note::new(format!(
            "a line of {count} cells is read as a {side} x {side} square"
        )));
        grid.cols = side;
        return Ok(grid);
    }
    // Tiles may also have letters: then nearly every cell is a piece of its own.
    let is_lettered_square = side.is_some() && grid.regions().len() + 1 >= count;
    if is_tiles || is_lettered_square {
        let error = grid.error(format!(
            "these {count} tiles are a flat list, which does not say the board's shape"
        ));
        return Err(error.settled_by(Setting::Size));
    }
    Ok(grid)
}
