//! Full boards that are given by their sizes.
//!
//! Any file may hold a line such as `full 8x8`. In a *file of sizes*, as contests write them, `8 8`
//! and `8` mean the same, the first line may be the number of cases, and `0 0` ends the file.

use super::board_or_strip::BoardOrStrip;
use crate::InputError;
use crate::grid::Size;
use crate::text::words::{lone_number, pair, without_comment};
use crate::text::{FULL, Line, Lines, PuzzleFile};

/// The line that ends a file of sizes.
const CLOSING_SIZE: Size = (0, 0);

/// The size that a line gives, if it gives one.
pub(super) fn size_on_line(line: &Line, is_file_of_sizes: bool) -> Option<Size> {
    if let Some(size) = line.text.trim_start().strip_prefix(FULL) {
        return pair(size);
    }
    if !is_file_of_sizes {
        return None;
    }
    let text = without_comment(&line.text);
    pair(text).or(lone_number(text).map(|side| (side, side)))
}

/// Reads the full board on the file's next line.
pub(super) fn read_full_board(
    file: &mut PuzzleFile<'_>,
    is_file_of_sizes: bool,
) -> Result<BoardOrStrip, InputError> {
    if is_file_of_sizes && file.is_first() {
        take_case_count(file)?;
    }
    let board_or_strip = file.own_notation(|lines| {
        let line = lines.next()?.expect("a puzzle begins on the next line");
        let size = size_on_line(&line, is_file_of_sizes)
            .ok_or_else(|| line.error(1, "expected two numbers: rows and columns"))?;
        // An error that is kept for later needs its place in the file too.
        match BoardOrStrip::full(size) {
            Ok(BoardOrStrip::Strip(size, error)) => {
                Ok(BoardOrStrip::Strip(size, error.placed(line.number, 1)))
            }
            Ok(board) => Ok(board),
            Err(error) => Err(error.placed(line.number, 1)),
        }
    });
    if is_file_of_sizes {
        file.close_at_zeros();
    }
    board_or_strip
}

/// Takes the first line of a file of sizes as the number of cases, if that is what it is.
///
/// A lone number is the number of cases if a pair of numbers follows it. Otherwise it is the side
/// of a square. But if exactly that many boards follow, it could be either, and the file is
/// refused.
fn take_case_count(file: &mut PuzzleFile<'_>) -> Result<(), InputError> {
    let Some(number) = file.lines.peek(0)?.and_then(|line| lone_number(&line.text)) else {
        return Ok(());
    };
    let is_pair = |line: &Line| pair(&line.text).is_some_and(|size| size != CLOSING_SIZE);
    let next_line = file.lines.content_below(1)?;
    if next_line.is_some_and(|(_, line)| is_pair(line)) {
        return file.take_case_count(number);
    }
    if number == boards_after_first_line(&mut file.lines, number)? {
        return Err(file.abandon(
            "this may be the number of cases or the side of a square: remove it, or write it as two numbers",
        ));
    }
    Ok(())
}

/// How many boards come after the next line. It stops counting at one more than `most`.
fn boards_after_first_line(lines: &mut Lines<'_>, most: usize) -> Result<usize, InputError> {
    let mut lines_to_skip = 1;
    let mut boards = 0;
    while boards <= most
        && let Some((offset, line)) = lines.content_below(lines_to_skip)?
        && size_on_line(line, true) != Some(CLOSING_SIZE)
    {
        lines_to_skip = offset + 1;
        boards += 1;
    }
    Ok(boards)
}
