//! The sweep's transition: what a cell makes of the two symbols that lead into it. Every sweep gets it from here.

use super::brackets::{CLOSE, LOOSE, NONE, OPEN, Word, loose_ends};
use crate::Cell;
use crate::count::Pattern;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Turn {
    /// No solution has that.
    Dead,
    /// These two symbols leave the cell.
    Fork([u8; 2]),
    /// This symbol leaves by either way.
    Pass(u8),
    /// Nothing leaves, and nothing else changes.
    Meet,
    /// Nothing leaves, and the partner of that entry's bracket becomes this symbol.
    Relabel { entry: usize, to: u8 },
    /// The cycle or the path is complete, which it may be only at the last cell.
    Finish,
}

/// For a cell with two links.
#[inline]
pub(super) fn through(pattern: Pattern, entries: [u8; 2]) -> Turn {
    match (entries, pattern) {
        ([NONE, NONE], Pattern::Covers) => Turn::Fork([LOOSE, LOOSE]),
        ([NONE, NONE], _) => Turn::Fork([OPEN, CLOSE]),
        ([NONE, end] | [end, NONE], _) => Turn::Pass(end),
        (_, Pattern::Covers) | ([CLOSE, OPEN], _) => Turn::Meet,
        ([OPEN, CLOSE], Pattern::Cycles) | ([LOOSE, LOOSE], _) => Turn::Finish,
        ([OPEN, CLOSE], _) => Turn::Dead,
        // Two strands become one, and the far end of one takes over the part that the other had here.
        ([_, to @ LOOSE] | [CLOSE, to @ CLOSE], _) => Turn::Relabel { entry: 0, to },
        ([to, _], _) => Turn::Relabel { entry: 1, to },
    }
}

/// For a cell with one link: half of a domino, or the end of a path.
#[inline]
pub(super) fn ending(pattern: Pattern, entries: [u8; 2]) -> Turn {
    match (entries, pattern) {
        ([NONE, NONE], _) => Turn::Pass(LOOSE),
        ([NONE, _] | [_, NONE], Pattern::Tilings) => Turn::Meet,
        ([NONE, LOOSE] | [LOOSE, NONE], _) => Turn::Finish,
        ([_, NONE], _) => Turn::Relabel {
            entry: 0,
            to: LOOSE,
        },
        ([NONE, _], _) => Turn::Relabel {
            entry: 1,
            to: LOOSE,
        },
        _ => Turn::Dead,
    }
}

/// The symbols that a pattern's words have.
pub(super) fn symbols(pattern: Pattern) -> &'static [u8] {
    match pattern {
        Pattern::Tilings | Pattern::Covers => &[NONE, LOOSE],
        Pattern::Cycles => &[NONE, OPEN, CLOSE],
        Pattern::Paths { .. } => &[NONE, OPEN, CLOSE, LOOSE],
    }
}

/// How many of a path's two ends lie behind the front. Each leaves a loose symbol, until the path is complete.
#[inline]
pub(super) fn ends_behind(pattern: Pattern, word: Word) -> u8 {
    if pattern.is_paths() {
        loose_ends(word)
    } else {
        0
    }
}

/// Which turns a cell may take.
#[derive(Clone, Copy)]
pub(super) struct Role {
    pub may_pass: bool,
    /// It may have one link if fewer ends than this lie behind.
    pub ends_below: u8,
}

impl Role {
    #[inline]
    pub fn of(pattern: Pattern, cell: Cell) -> Self {
        let may_pass = pattern.degree(cell) == 2;
        // Both sweeps go row by row, so a given end in a later row has yet to take its share of the two.
        let to_come = || {
            pattern
                .given_ends()
                .filter(|end| end.row > cell.row)
                .count() as u8
        };
        Self {
            may_pass,
            ends_below: if may_pass && pattern.free_ends() == 0 {
                0
            } else {
                2 - to_come()
            },
        }
    }
}
