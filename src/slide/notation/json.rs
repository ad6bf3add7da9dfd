//! Puzzles as JSON, which every program lays out in its own way. They are only recognised.

use crate::InputError;
use crate::grid::Lines;

/// Enough lines to tell JSON from rows whose pieces are called `[` or `{`.
const LINES_TO_TELL: usize = 20;

/// Fails if JSON starts at the next line, and gives up the rest of the file.
pub(super) fn refuse(lines: &mut Lines<'_>) -> Result<(), InputError> {
    let Some(first) =
        lines.peek(0)?.filter(|line| line.text.trim_start().starts_with(['[', '{'])).map(|line| line.number)
    else {
        return Ok(());
    };
    let mut text = String::new();
    for skip in 0..LINES_TO_TELL {
        text.extend(lines.peek(skip)?.into_iter().flat_map(|line| [line.text.as_str(), "\n"]));
    }
    let has_list = text.contains([',', '"']);
    match serde_json::Deserializer::from_str(&text).into_iter::<serde_json::Value>().next() {
        Some(value) if has_list && value.as_ref().map_or_else(serde_json::Error::is_eof, |_| true) => {
            let message =
                "this is JSON, which is not read: write the start and the goal as grids, with a name for each piece";
            Err(lines.abandon(InputError::at(first, 1, message)))
        }
        _ => Ok(()),
    }
}
