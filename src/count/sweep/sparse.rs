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
use crate::budget::{Budget, Claim};

/// What a state takes in the two tables, at their emptiest.
pub(super) const BYTES_PER_STATE: usize = 2 * 75;

type Table<C> = FxHashMap<Word, C>;

pub(super) struct Sparse<'a, C> {
    course: &'a Course,
    modulus: C,
    counters: Table<C>,
    budget: &'a Budget<'a>,
    memory: Claim<'a>,
}

impl<'a, C: Counter> Sparse<'a, C> {
    pub fn new(course: &'a Course, modulus: C, budget: &'a Budget) -> Self {
        Self { course, modulus, counters: Table::default(), budget, memory: budget.empty_claim() }
    }

    fn pass(&self, visit: &Visit, now: impl Iterator<Item = (Word, C)>, next: &mut Table<C>) -> Result<(), Limit> {
        for (step, (word, value)) in now.enumerate() {
            self.budget.check_at(step)?;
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
        let (mut now, mut next, mut halvings) = (self.counters.clone(), Table::default(), 0);
        for (number, visit) in self.course.visits(row).enumerate() {
            // A cell at most triples the sum of all counters, so this is often enough.
            if number.is_multiple_of(64) {
                let excess = C::excess(now.values().copied());
                now.values_mut().for_each(|value| *value = value.halved(excess));
                halvings += excess;
            }
            self.memory.resize((self.counters.len() / 2 + 2 * now.len()) * BYTES_PER_STATE)?;
            self.pass(&visit, now.drain(), &mut next)?;
            std::mem::swap(&mut now, &mut next);
        }
        self.counters = now;
        let total = (row + 1 == self.stages()).then(|| self.counters.get(&0).copied().unwrap_or_default());
        Ok(Stage { halvings, total })
    }

    fn load(&mut self, row: usize, counters: &mut dyn Iterator<Item = (Word, C)>) -> Result<bool, Limit> {
        let (length, symbols) = (edges_above(&self.course.board, row), symbols(self.course.pattern));
        for (word, value) in counters {
            if !is_balanced(word, length) || (0..length).any(|at| !symbols.contains(&symbol(word, at))) {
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

impl Retrace for Sparse<'_, Weight> {
    fn snapshot(&self) -> Result<Self, Limit> {
        let memory = self.budget.claim(self.counters.len() * BYTES_PER_STATE / 2)?;
        Ok(Self { counters: self.counters.clone(), memory, ..*self })
    }

    fn retrace(&self, row: usize, walks: &mut [Walk]) -> Result<(), Limit> {
        let (visits, mut memory) = (self.course.visits(row).collect::<Vec<_>>(), self.budget.empty_claim());
        let mut layers = vec![self.counters.clone()];
        for (number, visit) in visits.iter().enumerate() {
            memory.grow(layers[number].len() * BYTES_PER_STATE / 2)?;
            let mut next = Table::default();
            self.pass(visit, layers[number].iter().map(|(&word, &value)| (word, value)), &mut next)?;
            layers.push(next);
        }
        for (visit, layer) in visits.iter().zip(&layers).rev() {
            let weight = |word| layer.get(&word).copied().unwrap_or_default();
            Walk::step_back_all(walks.iter_mut(), visit, self.course.pattern, weight, self.budget)?;
        }
        Ok(())
    }
}
