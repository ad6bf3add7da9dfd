//! The transition table: what a cell does with the two plugs that lead into it. Every sweep over
//! words gets its rules from here. [`super::word`] defines plugs and words.
//!
//! When the frontier passes a cell, two of the cell's edges leave the frontier, its *entries*, and
//! the other two join it, its *exits*. The cell must get exactly its number of links, so the
//! entries leave few choices.
//!
//! **Invariant.** A transition keeps the brackets matched. It changes at most one plug besides the
//! cell's own, and only when no link leaves the cell.
//!
//! # Example
//!
//! The entries of the cell `*` are `((`. It has its two links already, so nothing leaves it, and
//! the two strands become one. The partner of the inner bracket is now the first end of that
//! strand, so it turns from `)` into `(`.
//!
//! ```text
//! ┌─────┐        ┌─────┐
//! │ ┌─┐ │        │ ┌─┐ │
//! ( ( ) )   ->   └─* │ │
//!                . . ( )
//! ```

use super::word::{CLOSE, EMPTY, LOOSE, OPEN, Plug, Word, loose_plugs};
use crate::Cell;
use crate::count::Pattern;

/// What happens at a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Transition {
    /// No solution has these entries.
    Impossible,
    /// A new strand starts, and these two plugs leave the cell.
    Start([Plug; 2]),
    /// This plug leaves the cell by one exit or by the other.
    Extend(Plug),
    /// Nothing leaves the cell, and no other plug changes.
    Join,
    /// Nothing leaves the cell, and the partner of entry 0 or 1 becomes the plug `to`.
    JoinAndRelabel { entry: usize, to: Plug },
    /// The cycle or the path is complete. That is allowed only at the last cell.
    Finish,
}

/// The transition of a cell that gets two links.
#[inline]
pub(super) fn with_two_links(pattern: Pattern, entries: [Plug; 2]) -> Transition {
    match (entries, pattern) {
        ([EMPTY, EMPTY], Pattern::Covers) => Transition::Start([LOOSE, LOOSE]),
        ([EMPTY, EMPTY], _) => Transition::Start([OPEN, CLOSE]),
        ([EMPTY, plug] | [plug, EMPTY], _) => Transition::Extend(plug),
        // A cover may close any loop. After `)(`, the two far ends match each other as they are.
        (_, Pattern::Covers) | ([CLOSE, OPEN], _) => Transition::Join,
        ([OPEN, CLOSE], Pattern::Cycles) | ([LOOSE, LOOSE], _) => Transition::Finish,
        // A path may not close a loop.
        ([OPEN, CLOSE], _) => Transition::Impossible,
        // Two strands become one. The far end of one takes over the plug that the other had here.
        ([_, to @ LOOSE] | [CLOSE, to @ CLOSE], _) => Transition::JoinAndRelabel { entry: 0, to },
        ([to, _], _) => Transition::JoinAndRelabel { entry: 1, to },
    }
}

/// The transition of a cell that gets one link: half of a domino, or an end of a path.
#[inline]
pub(super) fn with_one_link(pattern: Pattern, entries: [Plug; 2]) -> Transition {
    match (entries, pattern) {
        ([EMPTY, EMPTY], _) => Transition::Extend(LOOSE),
        ([EMPTY, _] | [_, EMPTY], Pattern::Tilings) => Transition::Join,
        ([EMPTY, LOOSE] | [LOOSE, EMPTY], _) => Transition::Finish,
        // A strand ends here, so its far end now comes from an end of the path.
        ([_, EMPTY], _) => Transition::JoinAndRelabel {
            entry: 0,
            to: LOOSE,
        },
        ([EMPTY, _], _) => Transition::JoinAndRelabel {
            entry: 1,
            to: LOOSE,
        },
        _ => Transition::Impossible,
    }
}

/// The plugs that occur in a pattern's words.
pub(super) fn alphabet(pattern: Pattern) -> &'static [Plug] {
    match pattern {
        Pattern::Tilings | Pattern::Covers => &[EMPTY, LOOSE],
        Pattern::Cycles => &[EMPTY, OPEN, CLOSE],
        Pattern::Paths { .. } => &[EMPTY, OPEN, CLOSE, LOOSE],
    }
}

/// How many of a path's two ends lie behind the frontier; 0 for the other patterns. Each such end
/// leaves one loose plug in the word until the path is complete.
#[inline]
pub(super) fn ends_behind(pattern: Pattern, word: Word) -> u8 {
    if pattern.is_paths() {
        loose_plugs(word)
    } else {
        0
    }
}

/// How many links a cell may get. Where a path has an unfixed end, a cell may get either one or
/// two.
#[derive(Clone, Copy)]
pub(super) struct AllowedDegrees {
    pub two_links: bool,
    /// The cell may get one link in the words whose [`ends_behind`] is below this. So 0 means
    /// never.
    pub one_link_below: u8,
}

impl AllowedDegrees {
    #[inline]
    pub fn of(pattern: Pattern, cell: Cell) -> Self {
        let two_links = pattern.degree(cell) == 2;
        let one_link_below = if two_links && pattern.unfixed_end_count() == 0 {
            0
        } else {
            // A path has two ends. Both sweeps go row by row, so one must be kept for each given
            // end in a later row.
            let later_ends = pattern.given_ends().filter(|end| end.row > cell.row);
            2 - later_ends.count() as u8
        };
        Self {
            two_links,
            one_link_below,
        }
    }
}
