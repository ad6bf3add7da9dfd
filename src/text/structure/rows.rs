//! Reads the rows of one block from a file, up to the line that ends them. A line in doubt is a
//! row.

use super::hash_comment;
use super::line_kind::SkippedLine;
use super::literal;
use super::numbers::size_line::is_at_pair_instead_of_row;
use super::numbers::{NumberLine, is_at_closing_zeros};
use super::prose::{Neighbour, is_prose};
use crate::grid::Size;
use crate::text::words::{has_language, tidy, width, words};
use crate::text::{Alphabet, InputError, Job, Line, Lines, RowBlock, RowForm};

/// What is known about a block before it is read.
#[derive(Clone, Copy)]
pub(super) struct BlockBounds {
    pub size: Option<Size>,
    /// A lone number above it, which may be its number of rows.
    pub side: Option<usize>,
    /// Whether its first row is the whole grid, as a line of tiles is.
    pub is_one_line: bool,
    pub most_cells: usize,
}

/// What a line is to the block above it.
#[derive(PartialEq)]
enum Continuation {
    ArrayRow,
    /// A comment, or a blank line in a grid that has a size.
    Skipped,
    /// The first line of the next preamble.
    End,
}

/// Reads the block whose first row is the next line.
pub(super) fn read(
    lines: &mut Lines<'_>,
    alphabet: &Alphabet,
    bounds: BlockBounds,
) -> Result<RowBlock, InputError> {
    let mut block = RowBlock::new(RowForm::Lines);
    let mut last_row: Option<Line> = None;
    let mut first_row_width = 0;
    let mut first_skipped_line = None;
    while bounds.size.is_none_or(|(rows, _)| block.len() < rows) {
        if bounds.side == Some(block.len()) && ends_at_side(lines, alphabet, &block)? {
            break;
        }
        // The fast path, which most rows take. It is not for sliding blocks, where a heading or a
        // title may look just like a row.
        let is_pushed = alphabet.job != Job::Slide
            && lines.peek(0)?.is_some_and(|line| block.push_if_alike(line));
        let continuation = match &last_row {
            Some(last_row) if !is_pushed => {
                continuation(lines, alphabet, bounds.size, &block, last_row)?
            }
            _ => Continuation::ArrayRow,
        };
        if continuation == Continuation::End {
            break;
        }
        let Some(line) = lines.next()? else { break };
        if continuation == Continuation::Skipped {
            first_skipped_line.get_or_insert(line.number);
            continue;
        }

        if !is_pushed {
            block.push(line.number, 0, &tidy(&line.text));
        }
        // Only now that a row follows it does a skipped line lie inside the block.
        block.inner_comment = first_skipped_line;
        lines.mark_useful();
        if block.len() == 1 {
            first_row_width = block.first_row_width();
        }
        if let Err(cause) = block.check_growth(first_row_width, bounds.most_cells) {
            return Err(lines.abandon(line.error(1, cause)));
        }
        if bounds.is_one_line {
            break;
        }
        last_row = Some(line);
    }
    Ok(block)
}

/// Whether a block ends now that it has as many rows as the lone number above it says. That number
/// may count the cases instead, so the block ends only if it is a square of sliding blocks, or if
/// numbers follow.
///
/// For the routes `2 / S. / .T / 2 / T. / .S`. Not for `1 / S.. / ..T`.
fn ends_at_side(
    lines: &mut Lines<'_>,
    alphabet: &Alphabet,
    block: &RowBlock,
) -> Result<bool, InputError> {
    if alphabet.job == Job::Slide && block.first_row_width() == block.len() {
        return Ok(true);
    }
    Ok(NumberLine::recognise(lines, alphabet)?.is_some() || is_at_closing_zeros(lines, true)?)
}

/// What the next line is to `block`, which must have `size` if that is known.
fn continuation(
    lines: &mut Lines<'_>,
    alphabet: &Alphabet,
    size: Option<Size>,
    block: &RowBlock,
    last_row: &Line,
) -> Result<Continuation, InputError> {
    let Some(line) = lines.peek(0)? else {
        return Ok(Continuation::End);
    };
    if (line.text.is_empty() && size.is_none()) || line.has_label(alphabet.job) {
        return Ok(Continuation::End);
    }
    if let Some(remark) = line.remark() {
        let is_row_of_spaces =
            || alphabet.is_row_of_spaces(&line.text, &last_row.text) && !block.has(b'.');
        return Ok(match remark {
            SkippedLine::Blank if is_row_of_spaces() => Continuation::ArrayRow,
            SkippedLine::Blank if size.is_some() => Continuation::Skipped,
            SkippedLine::Comment => Continuation::Skipped,
            _ => Continuation::End,
        });
    }
    if literal::opening(&line.text).is_some() {
        return Ok(Continuation::End);
    }

    let row = tidy(&line.text);
    let cols = size.map(|(_, cols)| cols);
    // Any word may name a sliding block, so the right number of words makes a row.
    if alphabet.job == Job::Slide && cols.is_some_and(|cols| words(&row).count() == cols) {
        return Ok(Continuation::ArrayRow);
    }
    let row_above = tidy(&last_row.text);
    let has_other_width = width(&row) != width(&row_above);
    let is_prose = is_prose_below(line, last_row, has_other_width, alphabet);
    if hash_comment::is_at_comment(lines, alphabet)? {
        return Ok(Continuation::Skipped);
    }
    // Below rows of three numbers, `0 0` may be a row that lacks one.
    let closes_file =
        has_other_width && words(&row_above).count() != 3 && is_at_closing_zeros(lines, false)?;
    let is_next_size_line =
        has_other_width && cols.is_some_and(|cols| is_at_pair_instead_of_row(lines, cols));
    if is_prose || closes_file || is_next_size_line {
        Ok(Continuation::End)
    } else {
        Ok(Continuation::ArrayRow)
    }
}

/// Whether a line that touches `last_row` from below is prose. More is asked of it than of a line
/// above a block: it must have language, and differ from the row in its width or its punctuation.
///
/// For the route `S... / ...T / The last`. Not for `S... / ...T / Room`.
fn is_prose_below(
    line: &Line,
    last_row: &Line,
    has_other_width: bool,
    alphabet: &Alphabet,
) -> bool {
    let text = line.text.trim();
    let looks_different = has_other_width || text.ends_with(':') || text.contains(' ');
    let neighbour = Neighbour {
        text: &last_row.text,
        touches: true,
    };
    looks_different && has_language(text) && is_prose(line, Some(neighbour), alphabet)
}
