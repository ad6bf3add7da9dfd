//! The error for a mark that has no role, with the flag that most likely settles it.

use super::inference::TARGET_LETTERS;
use super::mark_table::{MarkTable, MarkUsage};
use crate::text::alphabet::OTHER_WALLS;
use crate::text::{Alphabet, InputError, Job, Role, RowForm, SPACE, Setting};

/// The error for the mark `stray`. `roles` are those that the table's marks have got.
pub(super) fn error(
    alphabet: &Alphabet,
    table: &MarkTable,
    stray: &MarkUsage,
    roles: &[Option<Role>],
) -> InputError {
    let mark = stray.mark.as_str();
    if mark.contains(char::REPLACEMENT_CHARACTER) {
        let message = "bytes that are not UTF-8 text: save the file as UTF-8";
        return table.error(stray.first, message.into());
    }
    if table.grid.block.form != RowForm::Array && looks_like_row(mark, alphabet) {
        let message = format!("{mark:?} is no cell: put each row on a line of its own");
        let error = table.error(stray.first, message);
        return error.settled_by_marks(Role::Wall.given_to(mark));
    }

    let legend = legend(alphabet.job);
    let message = match mark.parse::<char>() {
        Ok(ch) => format!("a stray character {ch:?}: expected {legend}"),
        Err(_) => format!("a stray value {mark}: expected {legend}"),
    };
    let error = table.error(stray.first, message);
    if mark.starts_with(['0', '1']) && needs_free_digit(table, alphabet) {
        error.settled_by(Setting::Free)
    } else {
        error.settled_by_marks(likely_role(stray, roles, alphabet).given_to(mark))
    }
}

/// The marks that a job expects.
fn legend(job: Job) -> &'static str {
    match job {
        Job::Cave => "0 floor, 1 wall, 2 explorer, 3 treasure or 4 rock",
        Job::Route => ". free, # forbidden, and S and T or any two letters for the ends",
        Job::Paths => ". free, # forbidden, or S and T for the ends",
        _ => ". free, or # forbidden",
    }
}

/// Whether a word has several marks in it, as each has when a line holds rows side by side.
fn looks_like_row(word: &str, alphabet: &Alphabet) -> bool {
    let is_mark = |ch: &char| alphabet.could_be_mark(&ch.to_string());
    word.chars().filter(is_mark).nth(1).is_some()
}

/// Whether the board is 0 and 1 but for its ends, so that it only needs to be told which is free.
fn needs_free_digit(table: &MarkTable, alphabet: &Alphabet) -> bool {
    let is_digit_or_end =
        |usage: &MarkUsage| matches!(usage.mark.as_str(), "0" | "1") || usage.is_lone_letter();
    alphabet.job != Job::Cave
        && alphabet.given.is_empty()
        && table.usages.iter().all(is_digit_or_end)
}

/// A guess at what a mark means, for the example in the error. It is a role that the board lacks,
/// or else a wall.
fn likely_role(stray: &MarkUsage, roles: &[Option<Role>], alphabet: &Alphabet) -> Role {
    let mark = stray.mark.as_str();
    let lacks = |role: Role| alphabet.roles().contains(&role) && !roles.contains(&Some(role));
    let looks_like_wall = OTHER_WALLS.contains(&mark);
    if mark == SPACE {
        Role::Floor
    } else if looks_like_wall && (stray.is_repeated() || lacks(Role::Wall)) {
        Role::Wall
    } else if stray.is_repeated() {
        if lacks(Role::Floor) {
            Role::Floor
        } else {
            Role::Wall
        }
    } else {
        let ends = if TARGET_LETTERS.contains(mark) {
            [Role::Target, Role::Start]
        } else {
            [Role::Start, Role::Target]
        };
        let lacking_end = ends.into_iter().find(|&end| lacks(end));
        lacking_end.unwrap_or(Role::Wall)
    }
}
