//! The marks other than `.` that people use for the empty cell.

use crate::slide::tokens::Names;
use crate::{InputError, Note};

pub(super) const MARKS: [&str; 5] = ["0", "_", "x", "*", "@"];

/// Where the start has no `.`, turns its one conventional mark into that, in the goal too.
pub(super) fn apply(start: &mut Names, goal: Option<&mut Names>, notes: &mut Vec<Note>) -> Result<(), InputError> {
    if start.has(".") {
        return Ok(());
    }
    let mut marked = start.tokens.iter().filter(|token| MARKS.contains(&token.name.as_str()));
    let Some(mark) = marked.next().map(|token| token.name.clone()) else {
        notes.push(Note::new("the board has no empty cell, so nothing can move: write one as . or 0"));
        return Ok(());
    };
    if let Some(other) = marked.find(|token| token.name != mark) {
        return Err(other.error(format!("both {mark} and {} could be the empty cell: write that as .", other.name)));
    }
    notes.push(Note::new(format!("{mark} is taken as the empty cell")));
    start.rename(&mark, ".");
    if let Some(goal) = goal {
        goal.rename(&mark, ".");
    }
    Ok(())
}
