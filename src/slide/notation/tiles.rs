//! Numbered tiles, as in the 15-puzzle: on one line, after an index, and below `#` comments.

use super::empty_mark::MARKS;
use crate::grid::{Line, Lines};
use crate::slide::tokens::{self, Names, Token};
use crate::{InputError, Note};

/// The sides of the squares that are written on one line.
const SIDES: [usize; 3] = [3, 4, 5];

/// More lines of words than this are no grid, whatever follows.
const LONGEST_COMMENT: usize = 64;

fn is_blank(token: &Token) -> bool {
    token.name == "." || MARKS.contains(&token.name.as_str())
}

pub(super) fn is_numbers(line: &Line) -> bool {
    tokens::cells(line).iter().all(|token| token.number().is_some() || is_blank(token))
}

/// The numbers on the tiles in reading order, if there is one blank and every other cell has a number of its own.
pub(super) fn numbers(cells: &[Token]) -> Option<Vec<usize>> {
    let has_dot = cells.iter().any(|cell| cell.name == ".");
    let tiles = cells.iter().filter(|cell| if has_dot { cell.name != "." } else { !is_blank(cell) });
    let numbers: Vec<usize> = tiles.map(Token::number).collect::<Option<_>>()?;
    let is_first = |at: usize| !numbers[..at].contains(&numbers[at]);
    (numbers.len() + 1 == cells.len() && (0..numbers.len()).all(is_first)).then_some(numbers)
}

/// Whether the tiles are those from 1 up, with one blank.
pub(super) fn is_complete(names: &Names) -> bool {
    numbers(&names.tokens).is_some_and(|numbers| numbers.iter().all(|number| (1..=numbers.len()).contains(number)))
}

/// A square of tiles that is written in a row.
pub(super) struct OneLine {
    pub square: Names,
    pub has_index: bool,
}

pub(super) fn one_line(line: &Line) -> Option<OneLine> {
    let mut cells = tokens::cells(line);
    // `7. 1 4 2 ...`, `7: ...` and `7) ...` count too. One word of ten digits is a row.
    let is_index = |cell: &Token| cell.name.trim_end_matches(['.', ':', ')']).parse::<u64>().is_ok();
    if let [index, word] = &cells[..] {
        cells = [index.clone()].into_iter().chain(tokens::letters(word)).collect();
    }
    let has_index =
        SIDES.iter().any(|side| cells.len() == side * side + 1) && is_index(&cells[0]) && tokens::words(line).len() > 1;
    cells.drain(..usize::from(has_index));
    Some(OneLine { square: folded(&Names { cols: cells.len(), tokens: cells })?, has_index })
}

/// The square that a single row of tiles fills.
pub(super) fn folded(row: &Names) -> Option<Names> {
    let cols = SIDES.into_iter().find(|side| [row.cols, row.tokens.len()] == [side * side; 2])?;
    numbers(&row.tokens).map(|_| Names { cols, tokens: row.tokens.clone() })
}

pub(super) fn folding_note(square: &Names) -> Note {
    Note::new(format!(
        "a line of {} cells is read as a {side} x {side} square",
        square.tokens.len(),
        side = square.cols
    ))
}

/// Whether the next line starts with a `#` that cannot be a wall: it has words, and the rows below have none.
pub(super) fn is_at_comment(lines: &mut Lines<'_>) -> Result<bool, InputError> {
    let Some(line) = lines.peek(0)?.filter(|line| line.text.trim_start().starts_with('#')) else { return Ok(false) };
    let (is_prose, width, mut skip) = (tokens::is_prose(&tokens::words(line)), tokens::cells(line).len(), 1);
    while let Some((at, below)) = lines.content_below(skip)? {
        let words = tokens::words(below);
        if at > LONGEST_COMMENT {
            return Ok(is_prose);
        } else if !(is_prose && tokens::is_prose(&words)) {
            let is_other_width = at == 1 && tokens::cells(below).len() != width;
            return Ok(if is_prose {
                words.len() == 1 || is_numbers(below)
            } else {
                is_other_width && is_numbers(below)
            });
        }
        skip = at + 1;
    }
    Ok(false)
}
