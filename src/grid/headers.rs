//! Lines of numbers around grids whose rows may be digits too: sizes, a number of cases, and the closing `0 0`.

use super::alphabet::{Alphabet, tokens};
use super::{InputError, Line, Lines};

pub(super) fn width(line: &Line) -> usize {
    tokens(&line.text).count()
}

/// Whether the line after the next `skip` is a size line. Two numbers are one, unless the rows below are two spaced
/// cells wide and do not fit that size.
pub(super) fn is_size_line(lines: &mut Lines<'_>, mut skip: usize, alphabet: &Alphabet) -> Result<bool, InputError> {
    let is_spaced_pair = |line: &Line| line.size().is_some() && width(line) == 2 && alphabet.is_row(&line.text);
    let Some(line) = lines.peek(skip)? else { return Ok(false) };
    let Some((rows, cols)) = line.size() else { return Ok(false) };
    if !is_spaced_pair(line) {
        return Ok(true);
    }
    let (mut below, mut cells) = (0, String::new());
    skip += 1;
    while below <= rows
        && let Some((before, next)) = lines.content_below(skip)?
        && is_spaced_pair(next)
        && (below < rows || before == skip)
    {
        let may_close = next.size() == Some((0, 0)) && below == rows && alphabet.has_all_unique(&cells);
        cells.push_str(&next.text);
        if may_close && lines.content_below(before + 1)?.is_none() {
            break;
        }
        (below, skip) = (below + 1, before + 1);
    }
    Ok(below == 0 || (below, 2) == (rows, cols))
}

/// Whether the next line, a lone number that could be a row, rather gives the side of a square or, if it is the file's
/// first, the number of cases. It does if the lines below cannot be further rows.
pub(super) fn is_header(
    lines: &mut Lines<'_>,
    number: usize,
    is_first: bool,
    alphabet: &Alphabet,
) -> Result<bool, InputError> {
    /// A first row that lacks up to this many cells is taken for a slip.
    const SLIP: usize = 2;
    let Some(line) = lines.peek(0)? else { return Ok(false) };
    let (own_width, is_whole_puzzle) = (width(line), alphabet.has_all_unique(&line.text));
    let Some((skip, below)) = lines.content_below(1)? else { return Ok(false) };
    if skip > 1 && is_whole_puzzle {
        return Ok(false);
    }
    let (below_width, below_number, is_row) = (width(below), below.lone_number(), alphabet.is_row(&below.text));
    if is_first && let Some(third_width) = lines.content_below(skip + 1)?.map(|(_, third)| width(third)) {
        let is_above_square = below_number == Some(third_width) && third_width != below_width;
        if is_above_square || is_size_line(lines, skip, alphabet)? {
            return Ok(true);
        }
    }
    Ok(is_row && below_width != own_width && (below_width == number || (is_first && below_width > own_width + SLIP)))
}
