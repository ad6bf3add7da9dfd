//! The sweep with a hash table, for narrow boards and for those whose front is mostly forbidden.
//!
//! A word has a symbol only for each cut edge between two free cells, so the board may be of any width.

use rustc_hash::FxHashMap;

use super::brackets::{Word, is_balanced, symbol};
use super::counter::{Counter, Weight};
use super::course::Course;
use super::sample::{Retrace, Walk};
use super::stage::{Stage, Sweep};
use super::turn::symbols;
use super::visit::{Visit, edges_above};
use crate::Limit;
use crate::runtime::budget::{Budget, HashTable, Reservation, StepCounter};

/// What a state takes in the two tables, at their emptiest.
pub(super) const BYTES_PER_STATE: usize = 2 * 75;

/// A word becomes at most this many: two where the path passes the cell, and two where it ends there.
const MOST_SUCCESSORS: usize = 4;

type Table<C> = FxHashMap<Word, C>;

pub(super) struct Sparse<'a, C> {
    course: &'a Course,
    modulus: C,
    counters: Table<C>,
    budget: &'a Budget<'a>,
    memory: Reservation<'a>,
}

impl<'a, C: Counter> Sparse<'a, C> {
    pub fn new(course: &'a Course, modulus: C, budget: &'a Budget) -> Self {
        Self {
            course,
            modulus,
            counters: Table::default(),
            budget,
            memory: budget.reserve_nothing(),
        }
    }

    /// `memory` includes that of `next`.
    fn pass(
        &self,
        visit: &Visit,
        now: impl Iterator<Item = (Word, C)>,
        next: &mut Table<C>,
        memory: &mut Reservation<'_>,
    ) -> Result<(), Limit> {
        for (step, (word, value)) in now.enumerate() {
            self.budget.check_at(step)?;
            memory.make_room_in(next, MOST_SUCCESSORS)?;
            visit.step(self.course.pattern, word, |word| {
                let sum = next.entry(word).or_default();
                *sum = sum.add(value, self.modulus);
            });
        }
        Ok(())
    }
}

/// A stage is a row.
impl<C: Counter> Sweep<C> for Sparse<'_, C> {
    fn stages(&self) -> usize {
        self.course.board.size().0
    }

    fn advance(&mut self, row: usize) -> Result<Stage<C>, Limit> {
        // The row before stays as it is, for a checkpoint.
        let mut memory = self.budget.reserve(self.counters.bytes())?;
        let mut now = self.counters.clone();
        let mut next = Table::default();
        let mut halvings = 0;
        let mut steps = StepCounter::default();
        for (number, visit) in self.course.visits(row).enumerate() {
            // A cell at most triples the sum of all counters, so this is often enough.
            if number.is_multiple_of(64) {
                let excess = C::excess(now.values().copied());
                now.values_mut()
                    .for_each(|value| *value = value.halved(excess));
                halvings += excess;
            }
            steps.add(1 + now.capacity(), self.budget)?;
            self.pass(&visit, now.drain(), &mut next, &mut memory)?;
            std::mem::swap(&mut now, &mut next);
        }
        memory.resize(now.bytes())?;
        self.counters = now;
        self.memory = memory;
        let total =
            (row + 1 == self.stages()).then(|| self.counters.get(&0).copied().unwrap_or_default());
        Ok(Stage { halvings, total })
    }

    fn load(
        &mut self,
        row: usize,
        counters: &mut dyn Iterator<Item = (Word, C)>,
    ) -> Result<bool, Limit> {
        let (length, symbols) = (
            edges_above(&self.course.board, row),
            symbols(self.course.pattern),
        );
        for (word, value) in counters {
            if !is_balanced(word, length)
                || (0..length).any(|at| !symbols.contains(&symbol(word, at)))
            {
                return Ok(false);
            }
            self.memory.make_room_in(&mut self.counters, 1)?;
            self.counters.insert(word, value);
        }
        Ok(true)
    }

    fn counters(&self, _: usize) -> Box<dyn Iterator<Item = (Word, C)> + '_> {
        Box::new(self.counters.iter().map(|(&word, &value)| (word, value)))
    }
}

impl Retrace for Sparse<'_, Weight> {
    fn snapshot(&self) -> Result<Self, Limit> {
        let memory = self.budget.reserve(self.counters.bytes())?;
        Ok(Self {
            counters: self.counters.clone(),
            memory,
            ..*self
        })
    }

    fn retrace(&self, row: usize, walks: &mut [Walk]) -> Result<(), Limit> {
        // For each cell, its visit and the counters before it. A row may have millions.
        let cells = self.course.visits(row).count();
        let mut memory = self
            .budget
            .reserve(cells * size_of::<(Visit, Table<Weight>)>() + self.counters.bytes())?;
        let mut layers = Vec::with_capacity(cells);
        let mut now = self.counters.clone();
        let mut steps = StepCounter::default();
        for visit in self.course.visits(row) {
            steps.add(1 + now.capacity(), self.budget)?;
            let mut next = Table::default();
            self.pass(
                &visit,
                now.iter().map(|(&word, &value)| (word, value)),
                &mut next,
                &mut memory,
            )?;
            layers.push((visit, std::mem::replace(&mut now, next)));
        }
        while let Some((visit, layer)) = layers.pop() {
            let weight = |word| layer.get(&word).copied().unwrap_or_default();
            Walk::step_back_all(
                walks.iter_mut(),
                &visit,
                self.course.pattern,
                weight,
                &mut steps,
                self.budget,
            )?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::Limits;
    use crate::count::{Board, Pattern};

    /// Each cell of a single row has only a few words, so no one cell is enough work to look at the clock.
    #[test]
    fn the_time_limit_is_noticed_within_a_long_row() {
        let board = Board::full(1, 100_000).unwrap();
        let family = board
            .family(Pattern::Paths {
                from: None,
                to: None,
            })
            .unwrap();
        let course = Course::new(&family, &Budget::new(&Limits::default()))
            .unwrap()
            .unwrap();
        assert_eq!(course.board.size(), board.size());

        let no_time = Limits::default().time(Duration::ZERO);
        let budget = Budget::new(&no_time);
        let mut sweep = Sparse::new(&course, Weight::ONE, &budget);
        sweep.load(0, &mut [(0, Weight::ONE)].into_iter()).unwrap();
        assert_eq!(sweep.advance(0).err(), Some(Limit::Time));
        assert_eq!(sweep.retrace(0, &mut []), Err(Limit::Time));
    }
}
