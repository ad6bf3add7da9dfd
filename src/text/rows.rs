//! Takes the rows of one block from a file, up to the line that ends them.
//!
//! When in doubt a line is a row. A line that is wrongly taken as a row is refused later for its marks or its width,
//! but a row that is wrongly left out changes the puzzle unseen.

use super::block::{Block, Form};
use super::headers::{header, is_at_closing};
use super::kinds::Remark;
use super::roles::Alphabet;
use super::words::{has_word, pair, tidy, width, words};
use super::{InputError, Job, Line, Lines, literal};
use crate::grid::Size;

/// What is known about a block before it is read.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub size: Option<Size>,
    /// A lone number above it.
    pub side: Option<usize>,
    /// Whether its first row is the whole grid, as a line of tiles is.
    pub is_one_line: bool,
    pub most_cells: usize,
}

/// What a line is to the block above it.
#[derive(PartialEq)]
enum InBlock {
    Row,
    /// A comment, or a blank line in a grid that has a size.
    Skipped,
    End,
}

pub(super) fn read(
    lines: &mut Lines<'_>,
    alphabet: &Alphabet,
    bounds: Bounds,
) -> Result<Block, InputError> {
    let mut block = Block::new(Form::Lines);
    let mut last: Option<Line> = None;
    let mut first_width = 0;
    let mut comment = None;
    while bounds.size.is_none_or(|(rows, _)| block.len() < rows) {
        if bounds.side == Some(block.len()) {
            let is_square_of_blocks = alphabet.job == Job::Slide && first_width == block.len();
            if is_square_of_blocks
                || header(lines, alphabet)?.is_some()
                || is_at_closing(lines, true)?
            {
                break;
            }
        }
        // Among sliding blocks, a heading or a title may look like a row.
        let is_taken = alphabet.job != Job::Slide
            && lines.peek(0)?.is_some_and(|line| block.push_if_alike(line));
        let kind = match &last {
            Some(last) if !is_taken => next_kind(lines, alphabet, bounds.size, &block, last)?,
            _ => InBlock::Row,
        };
        if kind == InBlock::End {
            break;
        }
        let Some(line) = lines.next()? else { break };
        if kind == InBlock::Skipped {
            comment.get_or_insert(line.number);
            continue;
        }
        if !is_taken {
            block.push(line.number, 0, &tidy(&line.text));
        }
        block.inner_comment = comment;
        lines.mark_useful();
        if block.len() == 1 {
            first_width = block.rows().map(width).sum();
        }
        block
            .check_growth(first_width, bounds.most_cells)
            .map_err(|cause| lines.abandon(line.error(1, cause)))?;
        if bounds.is_one_line {
            break;
        }
        last = Some(line);
    }
    Ok(block)
}

/// Whether the next line is two numbers, where a row would have `cols` cells.
pub(super) fn is_at_size_line(lines: &mut Lines<'_>, cols: usize) -> bool {
    let is_size = |line: &Line| pair(&line.text).is_some() && width(&line.text) != cols;
    lines.peek(0).is_ok_and(|line| line.is_some_and(is_size))
}

/// What the next line is to a block whose last row is `last`.
fn next_kind(
    lines: &mut Lines<'_>,
    alphabet: &Alphabet,
    size: Option<Size>,
    block: &Block,
    last: &Line,
) -> Result<InBlock, InputError> {
    let Some(line) = lines.peek(0)? else {
        return Ok(InBlock::End);
    };
    if line.text.is_empty() && size.is_none() {
        return Ok(InBlock::End);
    }
    if line.has_label(alphabet.job) {
        return Ok(InBlock::End);
    }
    match line.remark() {
        Some(Remark::Blank)
            if alphabet.is_row_of_spaces(&line.text, &last.text) && !block.has(b'.') =>
        {
            return Ok(InBlock::Row);
        }
        Some(Remark::Blank) if size.is_some() => return Ok(InBlock::Skipped),
        Some(Remark::Comment) => return Ok(InBlock::Skipped),
        Some(_) => return Ok(InBlock::End),
        None if literal::opening(&line.text).is_some() => return Ok(InBlock::End),
        None => {}
    }
    let row = tidy(&line.text);
    let last_row = tidy(&last.text);
    // A sliding block may have any word as its name.
    if alphabet.job == Job::Slide && size.is_some_and(|(_, cols)| words(&row).count() == cols) {
        return Ok(InBlock::Row);
    }
    let has_other_width = width(&row) != width(&last_row);
    let has_other_look =
        has_other_width || line.text.trim_end().ends_with(':') || line.text.trim().contains(' ');
    let is_text = has_other_look
        && has_word(&line.text, |_| false)
        && line.is_text(Some(&last.text), true, alphabet);
    if lines.is_at_hash_comment(alphabet)? {
        return Ok(InBlock::Skipped);
    }
    // Below rows of three numbers, `0 0` may be a row that lacks one.
    let could_close = has_other_width && words(&last_row).count() != 3;
    let closes = could_close && is_at_closing(lines, false)?;
    let is_next_size =
        has_other_width && size.is_some_and(|(_, cols)| is_at_size_line(lines, cols));
    Ok(if is_text || closes || is_next_size {
        InBlock::End
    } else {
        InBlock::Row
    })
}
