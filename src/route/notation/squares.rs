//! Chess squares such as `e2`, and files whose every line is a pair of them on an open board.

use crate::grid::Size;
use crate::route::Map;
use crate::text::words::{placed_words, without_comment};
use crate::text::{Line, Lines, PuzzleFile};
use crate::{Cell, InputError, Setting};

pub(crate) const CHESSBOARD: Size = (8, 8);

/// What may stand between two squares, besides white space.
const SEPARATORS: &str = ",;-\"";

/// The most bytes of a pair with its comment. The limit spares us a look at a map's long rows.
const LONGEST_PAIR: usize = 200;

/// The column, counted from 0, and the rank, counted from 1, of a letter and a number. The rank may
/// be 0, which no square has.
fn column_and_rank(name: &str) -> Option<(usize, usize)> {
    let (letter, rank) = match name.as_bytes() {
        [letter, digit, ..] if letter.is_ascii_alphabetic() && digit.is_ascii_digit() => {
            (letter, &name[1..])
        }
        _ => return None,
    };
    let column = usize::from(letter.to_ascii_lowercase() - b'a');
    Some((column, rank.parse().ok()?))
}

fn looks_like_square(name: &str) -> bool {
    column_and_rank(name).is_some()
}

/// Whether a name is that of a square on a large enough board.
pub(crate) fn is_square(name: &str) -> bool {
    matches!(column_and_rank(name), Some((_, 1..)))
}

impl Map {
    /// The cell of a chess square such as `e2`. Files run from `a` on the left, and ranks from 1 at
    /// the bottom.
    pub fn square(&self, name: &str) -> Result<Cell, InputError> {
        let Some((col, rank @ 1..)) = column_and_rank(name) else {
            return Err(InputError::new(format!(
                "{name:?} is no square: expected a letter and a number, as in e2"
            )));
        };
        let (rows, cols) = self.size();
        if col >= cols || rank > rows {
            return Err(InputError::new(format!(
                "{name} is off the board, which has {rows} rows and {cols} columns"
            )));
        }
        Ok(Cell::new(rows - rank, col))
    }
}

/// The name of a square in a line.
#[derive(Clone, Copy)]
struct PlacedSquare<'a> {
    /// Where the name begins in the line, counted from 1.
    column: usize,
    name: &'a str,
}

impl PlacedSquare<'_> {
    /// Its cell on `map`, or an error at its place in `line`.
    fn cell_on(self, map: &Map, line: &Line) -> Result<Cell, InputError> {
        map.square(self.name).map_err(|error| {
            let larger_board = is_square(self.name).then_some(Setting::Size);
            error
                .placed(line.number, self.column)
                .settled_by(larger_board)
        })
    }
}

/// The two squares of `e2 e4`, `e2-e4` or `e2e4`.
fn pair_of_squares(line: &Line) -> Option<[PlacedSquare<'_>; 2]> {
    let words: Vec<_> = placed_words(without_comment(&line.text), SEPARATORS)
        .take(3)
        .collect();
    let pair = match words[..] {
        [from, to] => [from, to],
        [(column, both)] => {
            let second_letter = both.rfind(|ch: char| ch.is_ascii_alphabetic())?;
            let (from, to) = both.split_at(second_letter);
            [(column, from), (column + second_letter, to)]
        }
        _ => return None,
    };
    let pair = pair.map(|(column, name)| PlacedSquare { column, name });
    let are_squares = pair.iter().all(|square| looks_like_square(square.name));
    are_squares.then_some(pair)
}

/// Whether the line after `skip` others is meant as a pair, perhaps a mistyped one: it begins with
/// a square, and is not the title of a drawn map.
pub(super) fn starts(lines: &mut Lines<'_>, skip: usize) -> Result<bool, InputError> {
    if !lines.peek(skip)?.is_some_and(begins_with_square) {
        return Ok(false);
    }
    let below = lines.content_below(skip + 1)?;
    Ok(!below.is_some_and(|(_, line)| is_drawn_row(line)))
}

fn begins_with_square(line: &Line) -> bool {
    if line.text.len() > LONGEST_PAIR {
        return false;
    }
    let first_word = placed_words(&line.text, SEPARATORS).next();
    first_word.is_some_and(|(_, word)| looks_like_square(word)) || pair_of_squares(line).is_some()
}

fn is_drawn_row(line: &Line) -> bool {
    let is_comment = line.text.starts_with("# ");
    !is_comment
        && pair_of_squares(line).is_none()
        && without_comment(&line.text).contains(['.', '#'])
}

/// Reads the next line as the ends of a route on an open board. The pair is its own title.
pub(super) fn read(file: &mut PuzzleFile<'_>, (rows, cols): Size) -> Result<Map, InputError> {
    let size_line = file.size();
    let line =
        file.own_notation(|lines| Ok(lines.next()?.expect("a pair begins on the next line")))?;
    let Some([from, to]) = pair_of_squares(&line) else {
        return Err(line.error(1, "expected two squares, such as e2 e4"));
    };
    file.set_title(format!("{} {}", from.name, to.name));
    if let Some(size_line) = size_line {
        size_line
            .check((rows, cols))
            .map_err(|error| error.settled_by(Setting::Size))?;
    }
    let map = Map::open(rows, cols)?;
    let start = from.cell_on(&map, &line)?;
    let target = to.cell_on(&map, &line)?;
    map.with_ends([Some(start), Some(target)])
}
