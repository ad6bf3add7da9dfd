//! Ends marked by letters other than `S` and `T`.

use super::map::{START, TARGET};
use crate::grid::Sheet;
use crate::{InputError, Note};

/// Letters that mark a target rather than a start, the likeliest first: exit, goal, finish, end.
const TARGET_LETTERS: &str = "TXGFE";

/// Makes the two letters of a sheet its ends. A route is as long either way, so the order shows only in the plan.
pub(super) fn find_ends(sheet: &mut Sheet, notes: &mut Vec<Note>) -> Result<(), InputError> {
    let usual = ['S', 'T'].into_iter().zip(sheet.found).filter_map(|(letter, index)| Some((letter, index?)));
    let mut ends: Vec<(char, usize)> =
        usual.chain(sheet.letters.iter().map(|other| (other.letter, other.index))).collect();
    match (&sheet.letters[..], &ends[..]) {
        ([], _) => return Ok(()),
        (_, [first, second]) if first.0 != second.0 => {}
        // A lone letter, a third, or one that repeats may as well be an obstacle.
        ([other, ..], _) => return Err(other.stray.clone()),
    }
    ends.sort_by_key(|&(letter, _)| {
        let letter = letter.to_ascii_uppercase();
        (letter != 'S', TARGET_LETTERS.find(letter).map(|rank| TARGET_LETTERS.len() - rank), letter)
    });
    notes.push(Note::new(format!("{} is taken as the start and {} as the target", ends[START].0, ends[TARGET].0)));
    sheet.found = [START, TARGET].map(|end| Some(ends[end].1));
    Ok(())
}
