//! A turn applied to a whole word, forwards and backwards.

use super::brackets::{CLOSE, NONE, OPEN, Word, placed, relabelled, symbol};
use super::turn::{Role, Turn, ending, ends_behind, through};
use crate::count::solution::Links;
use crate::count::{Board, Pattern};
use crate::{Cell, Direction};

/// A free cell as the front meets it.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub cell: Cell,
    pub role: Role,
    pub is_last: bool,
    /// The place in the word of the edges that lead in, and how many those are.
    pub at: usize,
    pub entries: usize,
    /// How many edges lead on, and which ways.
    pub exits: usize,
    pub ways: [Direction; 2],
    /// The length of the word afterwards.
    pub length: usize,
}

/// The length of the words before a row.
pub(super) fn edges_above(board: &Board, row: usize) -> usize {
    (0..board.cols)
        .filter(|&col| board.has(row, col) && board.has(row.wrapping_sub(1), col))
        .count()
}

/// From left to right, for words with a symbol only for each cut edge between two free cells. The last row has a free cell.
pub(super) fn visits(board: &Board, pattern: Pattern, row: usize) -> impl Iterator<Item = Visit> {
    let above = row.wrapping_sub(1);
    let last = (row + 1 == board.size().0)
        .then(|| (0..board.cols).rfind(|&col| board.has(row, col)))
        .flatten();
    let (mut at, mut length) = (0, edges_above(board, row));
    (0..board.cols)
        .filter(move |&col| board.has(row, col))
        .map(move |col| {
            let entries = usize::from(board.has(row, col.wrapping_sub(1)))
                + usize::from(board.has(above, col));
            let (cell, down) = (Cell::new(row, col), usize::from(board.has(row + 1, col)));
            let exits = down + usize::from(board.has(row, col + 1));
            let ways = [[Direction::Right, Direction::Down][down], Direction::Right];
            length = length + exits - entries;
            at += down;
            let (role, is_last) = (Role::of(pattern, cell), last == Some(col));
            Visit {
                cell,
                role,
                is_last,
                at: at - down,
                entries,
                exits,
                ways,
                length,
            }
        })
}

impl Visit {
    /// The word with `to` blank symbols in place of the cell's `from`.
    #[inline]
    fn spliced(&self, word: Word, from: usize, to: usize) -> Word {
        word & ((1 << (2 * self.at)) - 1) | word >> (2 * (self.at + from)) << (2 * (self.at + to))
    }

    /// Calls `emit` with each word that `word` can become.
    #[inline]
    pub fn step(&self, pattern: Pattern, word: Word, mut emit: impl FnMut(Word)) {
        let entry = |number: usize| {
            if number < self.entries {
                symbol(word, self.at + number)
            } else {
                NONE
            }
        };
        let entries = [entry(0), entry(1)];
        if self.role.may_pass {
            self.apply(through(pattern, entries), word, &mut emit);
        }
        if self.role.ends_below > 0 && ends_behind(pattern, word) < self.role.ends_below {
            self.apply(ending(pattern, entries), word, &mut emit);
        }
    }

    #[inline(always)]
    fn apply(&self, turn: Turn, word: Word, emit: &mut impl FnMut(Word)) {
        let (at, rest) = (self.at, |word: Word| {
            self.spliced(word, self.entries, self.exits)
        });
        match turn {
            Turn::Fork([left, right]) if self.exits == 2 => {
                emit(rest(word) | placed(left, at) | placed(right, at + 1))
            }
            Turn::Pass(end) => {
                (0..self.exits).for_each(|exit| emit(rest(word) | placed(end, at + exit)))
            }
            Turn::Meet => emit(rest(word)),
            Turn::Relabel { entry, to } => relabelled(word, at + entry, to)
                .map(rest)
                .into_iter()
                .for_each(emit),
            Turn::Finish if self.is_last => emit(0),
            Turn::Fork(_) | Turn::Finish | Turn::Dead => {}
        }
    }

    /// The ways by which links leave the cell, given the word after it.
    pub fn ways_taken(&self, word: Word) -> impl Iterator<Item = Direction> {
        (0..self.exits)
            .filter(move |exit| symbol(word, self.at + exit) != NONE)
            .map(|exit| self.ways[exit])
    }

    pub fn link(&self, word: Word, links: &mut Links) {
        self.ways_taken(word)
            .for_each(|way| links.join(self.cell, way));
    }

    /// Every word that can become `word`, and perhaps some that are no words. A turn changes at most one symbol besides
    /// the cell's own, which was a bracket, and only if nothing leaves. So all those are tried forwards.
    pub fn origins(&self, pattern: Pattern, word: Word) -> Vec<Word> {
        let (rest, mut origins) = (self.spliced(word, self.exits, self.entries), Vec::new());
        let mut rests = vec![rest];
        if pattern.is_connected() && self.ways_taken(word).next().is_none() {
            for at in
                (0..self.length + self.entries - self.exits).filter(|&at| symbol(rest, at) != NONE)
            {
                let others = [OPEN, CLOSE]
                    .into_iter()
                    .filter(|&bracket| bracket != symbol(rest, at));
                rests.extend(others.map(|bracket| rest & !placed(3, at) | placed(bracket, at)));
            }
        }
        for (rest, entries) in rests
            .into_iter()
            .flat_map(|rest| (0..1 << (2 * self.entries)).map(move |two| (rest, two)))
        {
            let before = rest | placed(entries, self.at);
            self.step(pattern, before, |after| {
                origins.extend((after == word).then_some(before))
            });
        }
        origins
    }
}
