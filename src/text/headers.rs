//! Lines of numbers above a grid whose rows may be numbers too: a size, a side, or the number of cases.
//!
//! Such a line is a header unless it could be the first row: it has only marks, and is as wide as the row below.

use super::marks::Role;
use super::roles::{Alphabet, OTHER_EMPTY_CELLS};
use super::words::{
    cells, is_numeric, lone_number, number, pair, tidy, width, without_comment, words,
};
use super::{InputError, Job, Line, Lines};
use crate::grid::Size;

/// No header is longer, with its comment.
const LONGEST: usize = 200;

/// More digits that could be marks are a row.
const MOST_DIGITS: usize = 5;

/// More digits that could be marks count the cases only if size lines follow.
const MOST_DIGITS_OF_CASES: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Header {
    Size(Size),
    /// The side of a square, the number of rows, the number of cases, or the number of this case.
    Number(usize),
}

/// The header that the next line is, if it is one.
pub(super) fn header(
    lines: &mut Lines<'_>,
    alphabet: &Alphabet,
) -> Result<Option<Header>, InputError> {
    let Some(line) = lines.peek(0)?.filter(|line| line.text.len() <= LONGEST) else {
        return Ok(None);
    };
    let text = without_comment(&line.text);
    let has_only_marks = || alphabet.job == Job::Slide || alphabet.has_only_marks(text);
    if let Some(size) = pair(text) {
        let is_no_board = size.0 == 0
            || size.1 == 0
            || words(text).any(|word| word.len() > MOST_DIGITS && !word.contains(['x', '×']));
        let is_size = !has_only_marks() || (!is_no_board && is_size_line(lines, size, alphabet)?);
        return Ok(is_size.then_some(Header::Size(size)));
    }
    let Some(value) =
        lone_number(text).filter(|_| !text.trim_start_matches([' ', '"']).starts_with('0'))
    else {
        return Ok(None);
    };
    let (own_width, has_only_marks) = (width(text), has_only_marks());
    if has_only_marks && own_width > MOST_DIGITS {
        return Ok(None);
    }
    let could_be_puzzle = match alphabet.job {
        Job::Cave => [Role::Start, Role::Target]
            .iter()
            .all(|&end| cells(text).any(|cell| alphabet.fixed_role(cell) == Some(end))),
        _ => own_width > 2,
    };
    let Some((skip, below)) = lines.content_below(1)? else {
        return Ok((!has_only_marks && own_width <= 2).then_some(Header::Number(value)));
    };
    let below = tidy(&below.text).into_owned();
    let below_width = width(&below);
    let is_header = if let Some(side) = lone_number(&below).filter(|&side| side != below_width)
        && lines
            .content_below(skip + 1)?
            .is_some_and(|(_, third)| width(&tidy(&third.text)) == side)
        && !could_be_puzzle
    {
        // The number of cases, above the side of a square.
        true
    } else if skip > 1 {
        !has_only_marks || !could_be_puzzle || value == below_width
    } else if below_width == own_width && is_numeric(&below) && pair(&below).is_none() {
        false
    } else {
        let is_above_size_line = pair(&below).is_some() && words(&below).nth(1).is_some();
        let is_side = value == below_width && below_width != own_width;
        // A first row that lacks a cell is a slip.
        let is_too_short_for_a_row =
            own_width <= MOST_DIGITS_OF_CASES && below_width > own_width + 1;
        !has_only_marks || is_above_size_line || is_side || is_too_short_for_a_row
    };
    Ok(is_header.then_some(Header::Number(value)))
}

/// Whether the next line, two numbers that could be cells, is a size line.
fn is_size_line(
    lines: &mut Lines<'_>,
    (rows, cols): Size,
    alphabet: &Alphabet,
) -> Result<bool, InputError> {
    let owned_cells =
        |line: &Line| -> Vec<String> { cells(&tidy(&line.text)).map(String::from).collect() };
    let line = lines.peek(0)?.expect("the line was seen");
    let (line_number, own_cells, own_words) =
        (line.number, owned_cells(line), words(&line.text).count());
    let mut below: Vec<Vec<String>> = Vec::new();
    let mut is_followed = false;
    let mut may_go_on = false;
    while let Some(next) = lines
        .peek(below.len() + 1)?
        .filter(|next| next.could_be_row(alphabet.job))
    {
        let is_alike = width(&tidy(&next.text)) == own_cells.len()
            && words(&tidy(&next.text)).count() == own_words;
        if below.len() == rows.max(1) || !is_alike {
            // A row too many may be the next size line, but only the rows below that would tell.
            may_go_on = is_alike;
            is_followed = is_alike
                && pair(&next.text).is_none_or(|next| {
                    next != (0, 0) && (alphabet.job == Job::Slide || next.1 != 2)
                });
            break;
        }
        below.push(owned_cells(next));
    }
    let is_name = |cell: &String| cell.contains(char::is_alphabetic) && !is_blank(cell, alphabet);
    let has_names = below.iter().flatten().any(is_name);
    if below.is_empty() || (has_names && alphabet.job == Job::Slide && own_words == 2) {
        return Ok(true);
    } else if is_followed || (below.len(), own_cells.len()) != (rows, cols) {
        return Ok(false);
    }
    // Both readings are rectangles. A cave's size line would be a second explorer, and tiles must make a whole set.
    let is_whole_set = |cells: Vec<&String>| {
        let mut tiles: Vec<_> = cells
            .iter()
            .filter(|cell| !is_blank(cell, alphabet))
            .map(|cell| number(cell))
            .collect();
        tiles.sort_unstable();
        tiles.into_iter().eq((1..cells.len()).map(Some))
    };
    let repeats_apart = |col: usize| {
        below[0][col] != own_cells[col]
            && below.iter().flatten().any(|cell| *cell == own_cells[col])
    };
    if alphabet.job == Job::Slide
        && is_whole_set(own_cells.iter().chain(below.iter().flatten()).collect())
    {
        Ok(false)
    } else if own_cells.iter().any(|cell| cell == "x") {
        Ok(true)
    } else if alphabet.job == Job::Cave {
        Ok(!may_go_on
            || below
                .iter()
                .flatten()
                .any(|cell| alphabet.fixed_role(cell) == Some(Role::Start)))
    } else if alphabet.job == Job::Slide
        && (is_whole_set(below.iter().flatten().collect()) || (0..cols).any(repeats_apart))
    {
        Ok(true)
    } else {
        let advice = format!(
            "write a size as {rows}x{cols}, or put the size {}x{cols} above a row",
            rows + 1
        );
        Err(lines.abandon(InputError::at(
            line_number,
            1,
            format!("these two numbers may be a size or the first row: {advice}"),
        )))
    }
}

/// Whether a mark could be the blank among numbered tiles.
pub(crate) fn is_blank(mark: &str, alphabet: &Alphabet) -> bool {
    if alphabet.given.names(Role::Empty) {
        return alphabet.given.role_of(mark) == Some(Role::Empty);
    }
    mark == "." || OTHER_EMPTY_CELLS.contains(&mark)
}

/// Whether the next line is the last that holds anything, and is the `0 0` with which judges end their input. After
/// grids with headers it may be a lone `0`.
pub(super) fn is_at_closing(lines: &mut Lines<'_>, had_header: bool) -> Result<bool, InputError> {
    let is_zeros = |line: &Line| {
        let zeros = words(&line.text)
            .take(3)
            .map(|word| word == "0")
            .collect::<Vec<_>>();
        zeros == [true, true] || (had_header && zeros == [true])
    };
    Ok(lines
        .peek(0)?
        .is_some_and(|line| line.text.len() <= LONGEST && is_zeros(line))
        && lines.content_below(1)?.is_none())
}
