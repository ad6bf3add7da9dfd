//! Lines of one or two numbers around a grid: a size, a side, the number of cases, or the zeros
//! with which a judge's input ends.
//!
//! The difficulty is that rows may be numbers too. `2 3` is a size line above `200 / 013`, but it
//! is the first row of the cave `2 3 / 0 0 / 0 1 / 0 0`. The general rule is that such a line is
//! no row unless it could be one: it has only marks, and is as wide as the row below. [`size_line`]
//! has the rules for two numbers, and [`lone_number`] those for one. Each file has first the rules
//! that recognise the line, and then those that check it against the block below.

pub(super) mod lone_number;
pub(super) mod size_line;

use self::lone_number::LoneNumber;
use crate::text::words::{self, without_comment, words};
use crate::text::{Alphabet, InputError, Job, Line, Lines, SizeLine};

/// The most bytes of a line of numbers, with its comment. The limit spares us a look at every cell
/// of a long row.
const LONGEST_LINE: usize = 200;

/// A number with more digits than this is taken as cells, if its digits could be marks.
const MOST_DIGITS: usize = 5;

/// A line of numbers that is no row.
#[derive(Clone, Copy)]
pub(super) enum NumberLine {
    Size(SizeLine),
    Lone(LoneNumber),
}

impl NumberLine {
    /// What the next line says, if it is numbers and no row. The line is not taken.
    pub fn recognise(
        lines: &mut Lines<'_>,
        alphabet: &Alphabet,
    ) -> Result<Option<Self>, InputError> {
        let Some(line) = lines.peek(0)? else {
            return Ok(None);
        };
        if line.text.len() > LONGEST_LINE {
            return Ok(None);
        }
        let text = without_comment(&line.text);
        // Anything may name a sliding block.
        let could_be_cells = || alphabet.job == Job::Slide || alphabet.has_only_marks(text);

        if let Some((rows, cols)) = words::pair(text) {
            let size = SizeLine {
                rows,
                cols,
                line: line.number,
            };
            // For the route `2 3 / S.. / ..T`, which has no digits among its marks. Not for the
            // cave `2 4 / 0 0 / 1 3`.
            let is_size = if could_be_cells() {
                is_possible_size(size, text) && size_line::is_size_line(lines, size, alphabet)?
            } else {
                true
            };
            return Ok(is_size.then_some(Self::Size(size)));
        }

        let Some(value) = words::lone_number(text) else {
            return Ok(None);
        };
        if lone_number::is_written_as_cells(text, could_be_cells) {
            return Ok(None);
        }
        let number = LoneNumber {
            value,
            line: line.number,
        };
        let digits = lone_number::Digits::new(text, value, could_be_cells(), alphabet);
        Ok(digits.is_number(lines)?.then_some(Self::Lone(number)))
    }

    /// The error for this line if no rows follow it.
    pub fn without_rows(self, job: Job) -> InputError {
        match self {
            Self::Size(size) => size_line::cut_short(size, 0, job),
            Self::Lone(number) => size_line::cut_short(number.as_square(), 0, job),
        }
    }
}

/// Whether a board could have this size: neither number is 0 or has very many digits.
///
/// For the cave `2 3 / 200 / 013`. Not for the cave `2 0 / 1 3`.
fn is_possible_size(size: SizeLine, text: &str) -> bool {
    let is_long_number = |word: &str| word.len() > MOST_DIGITS && !word.contains(['x', '×']);
    size.rows > 0 && size.cols > 0 && !words(text).any(is_long_number)
}

/// Whether the next line is the `0 0` with which judges end their input, and only remarks follow
/// it. A lone `0` closes a file too if `may_be_one_zero`, as after grids with numbers above them.
///
/// For the route `2 3 / S.. / ..T / 0 0`. Not for the cave `2 / 3 / 0`, which is one column.
pub(super) fn is_at_closing_zeros(
    lines: &mut Lines<'_>,
    may_be_one_zero: bool,
) -> Result<bool, InputError> {
    let is_zeros = |line: &Line| {
        let first_words: Vec<&str> = words(&line.text).take(3).collect();
        first_words == ["0", "0"] || (may_be_one_zero && first_words == ["0"])
    };
    match lines.peek(0)? {
        Some(line) if line.text.len() <= LONGEST_LINE && is_zeros(line) => {
            Ok(lines.content_below(1)?.is_none())
        }
        _ => Ok(false),
    }
}
