//! Chess squares, and files whose every line is a pair of them on an open board.

use super::Map;
use crate::grid::Size;
use crate::text::words::{placed_words, without_comment};
use crate::text::{File, Line, Lines};
use crate::{Cell, InputError, Setting};

pub(crate) const CHESSBOARD: (usize, usize) = (8, 8);

/// The file from 0, and the rank from 1, of a name such as `e2`.
fn file_and_rank(name: &str) -> Option<(usize, usize)> {
    let (file, rank) = name.split_at_checked(1)?;
    let file = file.chars().next()?.to_digit(36)?.checked_sub(10)?;
    rank.starts_with(|ch: char| ch.is_ascii_digit())
        .then(|| Some((file as usize, rank.parse().ok()?)))?
}

pub(crate) fn is_square(name: &str) -> bool {
    file_and_rank(name).is_some_and(|(_, rank)| rank > 0)
}

impl Map {
    /// The cell of a chess square such as `e2`. Files run from `a` on the left, and ranks from 1 at the bottom.
    pub fn square(&self, name: &str) -> Result<Cell, InputError> {
        let (rows, cols) = self.size();
        match file_and_rank(name) {
            Some((file, rank @ 1..)) if file < cols && rank <= rows => {
                Ok(Cell::new(rows - rank, file))
            }
            Some((_, 1..)) => Err(InputError::new(format!(
                "{name} is off the board, which has {rows} rows and {cols} columns"
            ))),
            _ => Err(InputError::new(format!(
                "{name:?} is no square: expected a letter and a number, as in e2"
            ))),
        }
    }
}

/// The two squares of `e2 e4`, `e2-e4` or `e2e4`, each after its column.
fn pair(line: &Line) -> Option<[(usize, &str); 2]> {
    let words: Vec<_> = placed_words(without_comment(&line.text), ",;-\"")
        .take(3)
        .collect();
    let pair = match words[..] {
        [from, to] => [from, to],
        [(column, both)] => {
            let middle = both.rfind(|ch: char| ch.is_ascii_alphabetic())?;
            [
                (column, &both[..middle]),
                (column + middle, &both[middle..]),
            ]
        }
        _ => return None,
    };
    pair.iter()
        .all(|(_, name)| file_and_rank(name).is_some())
        .then_some(pair)
}

/// Whether the line after `skip` is meant as a pair: it begins with a square, and is not the title of a drawn map.
pub(super) fn starts(lines: &mut Lines<'_>, skip: usize) -> Result<bool, InputError> {
    /// A pair with a comment is shorter, and a row of a map may be far longer.
    const LONGEST: usize = 200;
    let begins_with_square = |line: &Line| {
        let is_square = |(_, word)| file_and_rank(word).is_some();
        line.text.len() <= LONGEST
            && (pair(line).is_some()
                || placed_words(&line.text, ",;-\"")
                    .next()
                    .is_some_and(is_square))
    };
    let is_drawn = |(_, below): (usize, &Line)| {
        pair(below).is_none()
            && without_comment(&below.text).contains(['.', '#'])
            && !below.text.starts_with("# ")
    };
    Ok(lines.peek(skip)?.is_some_and(begins_with_square)
        && !lines.content_below(skip + 1)?.is_some_and(is_drawn))
}

/// Reads the next line as a pair, which is its own title.
pub(super) fn read(file: &mut File<'_>, (rows, cols): Size) -> Result<Map, InputError> {
    let stated = file.size();
    let line =
        file.own_notation(|lines| Ok(lines.next()?.expect("a pair begins on the next line")))?;
    let [from, to] =
        pair(&line).ok_or_else(|| line.error(1, "expected two squares, such as e2 e4"))?;
    file.set_title(format!("{} {}", from.1, to.1));
    stated.map_or(Ok(()), |stated| {
        stated
            .check((rows, cols))
            .map_err(|error| error.settled_by(Setting::Size))
    })?;
    let mut map = Map::open(rows, cols)?;
    let end = |(column, name): (usize, &str)| {
        let setting = is_square(name).then_some(Setting::Size);
        map.square(name)
            .map_err(|error| error.placed(line.number, column).settled_by(setting))
    };
    map.marks = [Some(end(from)?), Some(end(to)?)];
    Ok(map)
}
