//! Tells a comment that begins with `#` from a row that begins with a wall.
//!
//! A `#` starts a comment only where it cannot be a cell: the line is a sentence, stands in a run
//! of comments with one, or stands above numbers of another width.

use super::prose::holds_row_like;
use crate::text::words::{has_language, is_numeric, is_plain, tidy, width, words};
use crate::text::{Alphabet, InputError, Job, Line, Lines};

/// How many lines of a run of comments are looked at. A longer run of lines that begin with `#`
/// is taken as a maze, and the limit keeps us from looking through all of that for each row.
const LONGEST_RUN: usize = 64;

/// Whether the next line is a comment that begins with `#`.
pub(super) fn is_at_comment(
    lines: &mut Lines<'_>,
    alphabet: &Alphabet,
) -> Result<bool, InputError> {
    let Some(line) = lines.peek(0)?.filter(|line| begins_with_hash(line)) else {
        return Ok(false);
    };
    if alphabet.given.role_of("#").is_none() && is_sentence(line) {
        return Ok(true);
    }
    // What is left is a bare `#`, or something like `# 7` above rows of digits.
    let is_bare = is_bare_hash(line);
    let rows_may_be_numbers = alphabet.job == Job::Slide || alphabet.could_be_mark("0");
    if !(is_bare || rows_may_be_numbers) || has_inner_wall(line) {
        return Ok(false);
    }

    let text = line.text.clone();
    let mut run_has_sentence = false;
    for skip in 1..LONGEST_RUN {
        let Some(below) = lines.peek(skip)? else {
            break;
        };
        if begins_with_hash(below) && !has_inner_wall(below) {
            run_has_sentence |= is_sentence(below);
        } else if rows_may_be_numbers && is_numbers_without_wall(below) {
            let row = tidy(&below.text);
            return Ok(run_has_sentence || is_unlike_numbers(&text, &row, alphabet));
        } else if !run_has_sentence || below.remark().is_none() {
            break;
        }
    }
    // For the route `# / # made today / S.T`. Not for `# / S / T`, which is one column.
    Ok(is_bare && run_has_sentence)
}

/// Whether the next line is a bare `#` that closes a run of comments. It does if the line below is
/// too wide to be a row of the same grid, even with a typo, or is a remark among sliding blocks.
///
/// For the route `# made today / # / S.T`. Not for `# / S / T`.
pub(super) fn is_at_closing_hash(lines: &mut Lines<'_>, job: Job) -> Result<bool, InputError> {
    if !lines.peek(0)?.is_some_and(is_bare_hash) {
        return Ok(false);
    }
    let Some(below) = lines.peek(1)? else {
        return Ok(false);
    };
    Ok(width(&below.text) > 2 || (job == Job::Slide && below.remark().is_some()))
}

/// Whether a space and then language follow the line's `#` signs, with no cell among the words.
///
/// For the route `# made today / S.T`. Not for `# . # / S . T`.
fn is_sentence(line: &Line) -> bool {
    let text = line.text.trim().trim_matches('#');
    let has_cells = words(text).any(|word| word == "." || word == "#");
    !is_plain(&line.text) && text.starts_with(' ') && !has_cells && has_language(text)
}

/// Whether `text` cannot be a row above `row`, which is numbers.
///
/// For the cave `# 7 / 2003 / 0000`. Not for the sliding blocks `# 1 2 / 3 4 0`.
fn is_unlike_numbers(text: &str, row: &str, alphabet: &Alphabet) -> bool {
    // Among sliding blocks `#` is a wall, so a row that is one cell off may be a mistyped one.
    let tolerance = usize::from(alphabet.job == Job::Slide);
    let has_other_width = width(row).abs_diff(width(text)) > tolerance;
    has_other_width || (alphabet.job == Job::Cave && !holds_row_like(text, row, alphabet))
}

/// Whether a `#` follows something else, as in a row between walls. A comment has its signs at the
/// start, unless it is a sentence between two runs of them.
fn has_inner_wall(line: &Line) -> bool {
    let after_signs = line.text.trim_start().trim_start_matches('#');
    after_signs.contains('#') && !is_sentence(line)
}

fn is_numbers_without_wall(line: &Line) -> bool {
    !line.text.contains('#') && is_numeric(&tidy(&line.text))
}

fn begins_with_hash(line: &Line) -> bool {
    line.text.trim_start().starts_with('#')
}

fn is_bare_hash(line: &Line) -> bool {
    line.text.trim() == "#"
}
