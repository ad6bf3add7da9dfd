//! The rules for a line of one number. It may be a row of digits. If it is not, it is the side of
//! the grid below, the number of cases in the file, or the number of this case.

use super::MOST_DIGITS;
use crate::text::words::{cells, has_several_words, is_numeric, lone_number, pair, tidy, width};
use crate::text::{Alphabet, InputError, Job, Lines, Role, RowBlock, SizeLine};

/// A number with more digits than this is not taken as the number of cases merely because it is
/// shorter than the row below.
const MOST_DIGITS_OF_CASES: usize = 3;

/// Outside caves, a line of at most this many digits is not taken as a whole puzzle.
const MOST_DIGITS_OF_NO_PUZZLE: usize = 2;

/// A number that stands alone on a line and is no row.
#[derive(Clone, Copy)]
pub struct LoneNumber {
    pub value: usize,
    pub line: usize,
}

/// Whether a line of digits is a row whatever follows, because no one writes a number with a
/// leading zero or means so large a one. `could_be_row` says whether it has only marks.
///
/// For the caves `023` and `200003`. Not for the `3` in the cave `3 / 200 / 010 / 003`.
pub(super) fn is_written_as_cells(text: &str, could_be_row: impl FnOnce() -> bool) -> bool {
    let has_leading_zero = text.trim_start_matches([' ', '"']).starts_with('0');
    has_leading_zero || (width(text) > MOST_DIGITS && could_be_row())
}

/// A line of digits that may be a number or a row.
pub(super) struct Digits {
    value: usize,
    /// The number of cells that it would have as a row.
    width: usize,
    /// Whether every digit could be a mark.
    could_be_row: bool,
    /// Whether it could be a puzzle by itself. A cave needs an explorer and a treasure for that.
    could_be_puzzle: bool,
}

impl Digits {
    pub fn new(text: &str, value: usize, could_be_row: bool, alphabet: &Alphabet) -> Self {
        let width = width(text);
        let has = |role: Role| cells(text).any(|cell| alphabet.fixed_role(cell) == Some(role));
        let could_be_puzzle = match alphabet.job {
            Job::Cave => has(Role::Start) && has(Role::Target),
            _ => width > MOST_DIGITS_OF_NO_PUZZLE,
        };
        Self {
            value,
            width,
            could_be_row,
            could_be_puzzle,
        }
    }

    /// Whether these digits, which are the next of `lines`, are a number. The first rule that
    /// applies decides.
    pub fn is_number(&self, lines: &mut Lines<'_>) -> Result<bool, InputError> {
        let Some((skip, below)) = lines.content_below(1)? else {
            return Ok(self.is_number_at_end_of_file());
        };
        let below = tidy(&below.text).into_owned();
        if self.counts_cases_above_side(&below, lines, skip + 1)? {
            return Ok(true);
        }
        let touches_line_below = skip == 1;
        if !touches_line_below {
            return Ok(self.is_number_standing_apart(&below));
        }
        if self.matches_row_below(&below) {
            return Ok(false);
        }
        Ok(!self.could_be_row
            || is_size_with_separator(&below)
            || self.is_side_of_row_below(&below)
            || self.is_too_short_for_a_row(&below))
    }

    /// With nothing below it, it is a number only if it is short and cannot be a row. The file is
    /// then refused as cut short.
    ///
    /// For the route `S.T / / 3`. Not for the cave `23`.
    fn is_number_at_end_of_file(&self) -> bool {
        !self.could_be_row && self.width <= MOST_DIGITS_OF_NO_PUZZLE
    }

    /// The number of cases, because the line `below` is the side of a square: it is a number too,
    /// and the first row after `skip` lines has that many cells.
    ///
    /// For the cave `1 / 3 / 200 / 010 / 003`. Not for `23 / 4 / 0000`, whose `23` could be a cave.
    fn counts_cases_above_side(
        &self,
        below: &str,
        lines: &mut Lines<'_>,
        skip: usize,
    ) -> Result<bool, InputError> {
        let Some(side) = lone_number(below) else {
            return Ok(false);
        };
        // In a single column of digits, `1` is a row of one cell above another.
        if side == width(below) {
            return Ok(false);
        }
        let Some((_, first_row)) = lines.content_below(skip)? else {
            return Ok(false);
        };
        Ok(width(&tidy(&first_row.text)) == side && !self.could_be_puzzle)
    }

    /// With a blank line or a remark below it, it is a number unless it could be a puzzle of one
    /// row. Even then it is one if it gives the width of the next row.
    ///
    /// For the caves `2 / / 203 / / 230`. Not for the caves `203 / / 230`.
    fn is_number_standing_apart(&self, below: &str) -> bool {
        !self.could_be_row || !self.could_be_puzzle || self.value == width(below)
    }

    /// A row, because a row of as many digits touches it.
    ///
    /// For the cave `20 / 03`. Not for the cave `3 / 200 / 010 / 003`.
    fn matches_row_below(&self, below: &str) -> bool {
        width(below) == self.width && is_numeric(below) && pair(below).is_none()
    }

    /// A number, because it gives the width of the row below and does not have that width itself.
    ///
    /// For the cave `2 / 20 / 03`. Not for `1 / 20 / 03`.
    fn is_side_of_row_below(&self, below: &str) -> bool {
        self.value == width(below) && self.width != width(below)
    }

    /// A number, because as a row it would lack two cells or more. Lacking one is a likely typo.
    ///
    /// For the caves `2 / 2000 / 0003 / / 2000 / 0003`. Not for `200 / 0003`.
    fn is_too_short_for_a_row(&self, below: &str) -> bool {
        self.width <= MOST_DIGITS_OF_CASES && width(below) > self.width + 1
    }
}

/// Whether a line reads as a size such as `2 3`. Digits above one are a number.
///
/// For the cave `1 / 2 3 / 200 / 013`. Not for `1 / 20 / 03`.
fn is_size_with_separator(text: &str) -> bool {
    pair(text).is_some() && has_several_words(text)
}

impl LoneNumber {
    /// The size that it gives as the side of a square.
    pub fn as_square(self) -> SizeLine {
        SizeLine {
            rows: self.value,
            cols: self.value,
            line: self.line,
        }
    }

    /// Refuses a `1` above rows of two cells, where it may be a row that lacks a cell.
    ///
    /// For the cave `1 / 2 0 / 0 3`. Not for the cave `1 / 200 / 003`.
    pub fn refuse_if_short_row(
        self,
        block: &RowBlock,
        alphabet: &Alphabet,
    ) -> Result<(), InputError> {
        if self.value == 1 && block.first_row_width() == 2 && alphabet.could_be_mark("1") {
            let message =
                "this 1 may be the number of cases or a short row: remove it, or give a size line";
            return Err(InputError::at(self.line, 1, message));
        }
        Ok(())
    }

    /// Whether it measures the block below it: it is the number of rows, or the side of a square of
    /// tiles on one line. A `1` above one long row counts the cases instead.
    ///
    /// For the route `2 / S. / .T` and the tiles `3 / 1 2 3 4 5 6 7 0 8`. Not for the route
    /// `3 / S.. / ..T`.
    pub fn is_side_of(self, block: &RowBlock, job: Job) -> bool {
        let width = block.first_row_width();
        let is_number_of_rows = self.value == block.len() && (self.value > 1 || width == 1);
        let is_side_of_flat_square = job == Job::Slide
            && block.len() == 1
            && self.value.checked_mul(self.value) == Some(width);
        is_number_of_rows || is_side_of_flat_square
    }
}

/// Whether the side above a block also serves as its size line. It does for a square or a single
/// line of sliding blocks, whose reader needs a size to fold a line and to find the goal's rows.
pub fn side_gives_size(block: &RowBlock, job: Job) -> bool {
    job == Job::Slide && (block.len() == 1 || block.first_row_width() == block.len())
}

/// Keeps the number of cases that a file announces, to compare it with the puzzles that follow.
#[derive(Default)]
pub struct CaseCount {
    pub announced: Option<LoneNumber>,
}

impl CaseCount {
    /// Accounts for a number that is no side, above the puzzle that follows `puzzles_read` others.
    /// It must be the number of that puzzle, or at the top the number of cases.
    ///
    /// For the routes `1 / S.T / / 2 / T.S`. Not for `S.T / / 7 / T.S`, which is refused.
    pub fn account_for(
        &mut self,
        number: LoneNumber,
        puzzles_read: usize,
    ) -> Result<(), InputError> {
        if puzzles_read == 0 && self.announced.is_none() {
            self.announced = Some(number);
        } else if number.value == puzzles_read + 1 {
            // The cases are numbered, so a first 1 did not count them.
            self.announced.take_if(|cases| cases.value == 1);
        } else {
            let message = format!(
                "{} is not the size of the grid below: if it is a title, start it with \"Title:\"",
                number.value
            );
            return Err(InputError::at(number.line, 1, message));
        }
        Ok(())
    }

    /// Refuses a file that has `found` puzzles, if it announced another number.
    pub fn check(&self, found: usize) -> Result<(), InputError> {
        let Some(LoneNumber { value: cases, line }) = self.announced else {
            return Ok(());
        };
        if cases == found {
            return Ok(());
        }
        let hint = if found < cases {
            ": is the file cut short?"
        } else {
            ""
        };
        let message = format!("this line says {cases} cases, but {found} follow{hint}");
        Err(InputError::at(line, 1, message))
    }
}
