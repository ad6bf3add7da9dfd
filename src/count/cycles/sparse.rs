//! The bracket sweep with a hash table, for narrow boards and for those whose front is mostly forbidden.
//!
//! A word has a symbol only for each cut edge between two free cells, so the board may be of any width.

use rustc_hash::FxHashMap;

use super::brackets::{CLOSE, NONE, OPEN, Word, is_balanced, joined, placed, symbol};
use super::counter::Counter;
use super::sweep::{Stage, Sweep};
use crate::budget::{Budget, Claim};
use crate::count::Board;
use crate::{Cell, Limit};

/// What a state takes in the two tables, at their emptiest.
pub(super) const BYTES_PER_STATE: usize = 2 * 75;

/// A free cell as the front meets it.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub cell: Cell,
    /// The place in the word of the edges that lead in, and how many those are.
    pub at: usize,
    entries: usize,
    /// The edges that lead on: down, then right.
    pub exits: usize,
    /// The length of the word afterwards.
    pub length: usize,
}

/// The length of the words before a row.
fn edges_above(board: &Board, row: usize) -> usize {
    (0..board.cols).filter(|&col| board.has(row, col) && board.has(row.wrapping_sub(1), col)).count()
}

pub(super) fn visits(board: &Board, row: usize) -> impl Iterator<Item = Visit> {
    let above = row.wrapping_sub(1);
    let (mut at, mut length) = (0, edges_above(board, row));
    (0..board.cols).filter(move |&col| board.has(row, col)).map(move |col| {
        let entries = usize::from(board.has(row, col.wrapping_sub(1))) + usize::from(board.has(above, col));
        let down = usize::from(board.has(row + 1, col));
        let exits = down + usize::from(board.has(row, col + 1));
        length = length + exits - entries;
        at += down;
        Visit { cell: Cell::new(row, col), at: at - down, entries, exits, length }
    })
}

impl Visit {
    /// Calls `emit` with each word that `word` can become. A loop is closed only at the last cell, as the whole cycle.
    #[inline]
    pub fn step(&self, word: Word, is_last: bool, mut emit: impl FnMut(Word)) {
        let at = self.at;
        let resized =
            |word: Word| word & ((1 << (2 * at)) - 1) | word >> (2 * (at + self.entries)) << (2 * (at + self.exits));
        let entry = |number: usize| if number < self.entries { symbol(word, at + number) } else { NONE };
        match (entry(0), entry(1)) {
            (NONE, NONE) if self.exits == 2 => emit(resized(word) | placed(OPEN, at) | placed(CLOSE, at + 1)),
            (NONE, NONE) => {}
            (NONE, end) | (end, NONE) => (0..self.exits).for_each(|exit| emit(resized(word) | placed(end, at + exit))),
            (OPEN, CLOSE) if is_last => emit(0),
            (OPEN, CLOSE) => {}
            _ => {
                if let Some(word) = joined(word, at) {
                    emit(resized(word));
                }
            }
        }
    }
}

pub(super) struct Sparse<'a, C> {
    board: &'a Board,
    modulus: C,
    counters: FxHashMap<Word, C>,
    memory: Claim<'a>,
}

impl<'a, C: Counter> Sparse<'a, C> {
    pub fn new(board: &'a Board, modulus: C, budget: &'a Budget) -> Self {
        Self { board, modulus, counters: FxHashMap::default(), memory: budget.empty_claim() }
    }
}

/// A stage is a row.
impl<C: Counter> Sweep<C> for Sparse<'_, C> {
    fn advance(&mut self, row: usize, budget: &Budget) -> Result<Stage<C>, Limit> {
        let (is_last_row, mut visits) =
            (row + 1 == self.board.size().0, visits(self.board, row).enumerate().peekable());
        // The row before stays as it is, for a checkpoint.
        let (mut now, mut next, mut halvings) = (self.counters.clone(), FxHashMap::default(), 0);
        while let Some((number, visit)) = visits.next() {
            // A cell at most doubles the sum of all counters, so this is often enough.
            if number.is_multiple_of(64) {
                let excess = C::excess(now.values().copied());
                now.values_mut().for_each(|value| *value = value.halved(excess));
                halvings += excess;
            }
            self.memory.resize((self.counters.len() / 2 + 2 * now.len()) * BYTES_PER_STATE)?;
            let is_last = is_last_row && visits.peek().is_none();
            for (step, (word, value)) in now.drain().enumerate() {
                budget.check_at(step)?;
                visit.step(word, is_last, |word| {
                    let sum: &mut C = next.entry(word).or_default();
                    *sum = sum.add(value, self.modulus);
                });
            }
            std::mem::swap(&mut now, &mut next);
        }
        self.counters = now;
        Ok(Stage { halvings, cycles: is_last_row.then(|| self.counters.get(&0).copied().unwrap_or_default()) })
    }

    fn load(&mut self, row: usize, counters: &mut dyn Iterator<Item = (Word, C)>) -> Result<bool, Limit> {
        let length = edges_above(self.board, row);
        for (word, value) in counters {
            if !is_balanced(word, length) {
                return Ok(false);
            }
            self.memory.resize(self.counters.len() * BYTES_PER_STATE / 2)?;
            self.counters.insert(word, value);
        }
        Ok(true)
    }

    fn counters(&self, _: usize) -> Box<dyn Iterator<Item = (Word, C)> + '_> {
        Box::new(self.counters.iter().map(|(&word, &value)| (word, value)))
    }
}
