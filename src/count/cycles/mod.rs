//! Hamiltonian cycles.

mod brackets;
mod checkpoint;
mod counter;
mod course;
mod dense;
mod example;
mod group;
mod halves;
mod passes;
mod sparse;
mod sweep;
#[cfg(feature = "playground")]
mod trace;

use std::io::{Read, Seek};

pub use checkpoint::Checkpoint;
use checkpoint::Halt;
use course::Course;
use passes::Passes;

use super::{Board, Count, Modulus, Tally, modular, rules};
use crate::budget::Budget;
use crate::{Cell, InputError, Limit, Limits};

impl Board {
    /// Counts the cycles through every free cell, without direction or starting point, exactly or modulo `modulus`.
    ///
    /// Time and memory grow about threefold with each column of the shorter side, and time in proportion to the longer.
    /// A board too wide for the memory limit is refused before work starts.
    pub fn count_cycles(&self, modulus: Option<Modulus>, limits: &Limits) -> Tally {
        self.resume_cycles(modulus, None::<std::io::Empty>, limits, |_| {}).expect("only a checkpoint can be unusable")
    }

    /// Like [`Self::count_cycles`], but goes on from the `saved` checkpoint if there is one, and offers `observe` a new one
    /// before each row of the work and when a limit ends it. The error says why `saved` cannot be used.
    ///
    /// ```
    /// use std::io::Cursor;
    /// use std::time::Duration;
    /// use gridwit::{Limits, count::Board};
    ///
    /// let (board, mut bytes) = (Board::full(6, 6)?, Vec::new());
    /// let no_time = Limits::default().time(Duration::ZERO);
    /// board.resume_cycles(None, None::<Cursor<&[u8]>>, &no_time, |checkpoint| {
    ///     if checkpoint.is_last() {
    ///         checkpoint.write(&mut bytes).unwrap();
    ///     }
    /// })?;
    /// let tally = board.resume_cycles(None, Some(Cursor::new(bytes)), &Limits::default(), |_| {})?;
    /// assert_eq!(tally.count?.to_u64(), Some(1072));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn resume_cycles(
        &self,
        modulus: Option<Modulus>,
        saved: Option<impl Read + Seek>,
        limits: &Limits,
        mut observe: impl FnMut(&Checkpoint<'_>),
    ) -> Result<Tally, InputError> {
        let (budget, modulus, mut counters) = (Budget::for_count(limits), modulus.map(Modulus::get), Vec::new());
        let count = || -> Result<Count, Halt> {
            let mut course = Course::new(self, &budget)?;
            let saved = saved.map(|input| checkpoint::open(input, course.as_mut(), modulus, &budget)).transpose()?;
            let Some(course) = course else { return Ok(Count(0u8.into())) };
            let mut passes = Passes::new(&course, modulus, saved, &budget, &mut observe)?;
            let count = passes.count();
            counters.push((if course.is_dense { "dense residues" } else { "sparse residues" }, passes.residues_done()));
            count.map(Count)
        };
        let count = match count() {
            Ok(count) => Ok(count),
            Err(Halt::Limit(limit)) => Err(limit),
            Err(Halt::Unusable(error)) => return Err(error),
        };
        Ok(Tally { count, stats: budget.stats(counters) })
    }

    /// Primes whose residues determine the number of cycles, so that those can be found on separate machines.
    pub(crate) fn cycle_moduli(&self, limits: &Limits) -> Result<Vec<u64>, Limit> {
        let budget = Budget::for_count(limits);
        let Some(course) = Course::new(self, &budget)? else { return Ok(modular::primes(0).collect()) };
        match Passes::new(&course, None, None, &budget, &mut |_| {})?.bits() {
            Ok(bits) => Ok(modular::primes(bits).collect()),
            Err(Halt::Limit(limit)) => Err(limit),
            Err(Halt::Unusable(_)) => unreachable!("there is no checkpoint"),
        }
    }

    /// The longest shorter side with which the cycles of a full board can be counted within the memory limit.
    pub(crate) fn widest_for_cycles(modulus: Option<Modulus>, limits: &Limits) -> Option<usize> {
        let bytes_each = passes::counter_size(modulus.map(Modulus::get));
        (2..=dense::WIDEST).take_while(|&cols| limits.allows_memory(dense::bytes(cols, bytes_each) as u64)).last()
    }

    /// The cells of one such cycle in order, or `None` if there is none.
    pub fn example_cycle(&self, limits: &Limits) -> Result<Option<Vec<Cell>>, Limit> {
        let budget = Budget::new(limits);
        let Some(course) = Course::new(self, &budget)? else { return Ok(None) };
        if course.widest_front > brackets::LONGEST {
            return Err(Limit::Memory { needed: u64::MAX });
        }
        let Some(cycle) = example::cycle(&course.board, &budget)? else { return Ok(None) };
        let cycle: Vec<Cell> = cycle.into_iter().map(|cell| course.original(cell)).collect();
        assert!(rules::is_cycle(self, &cycle), "an example must obey the rules");
        Ok(Some(cycle))
    }
}

/// Counts by the method given, whichever is faster, and always with a pass for the bound.
#[cfg(test)]
pub(super) fn count_by(board: &Board, modulus: Option<Modulus>, is_dense: bool, limits: &Limits) -> Count {
    let (budget, observe) = (Budget::new(limits), &mut |_: &Checkpoint<'_>| {});
    let Some(mut course) = Course::new(board, &budget).unwrap() else { return Count(0u8.into()) };
    course.is_dense = is_dense;
    let mut passes = Passes::new(&course, modulus.map(Modulus::get), None, &budget, observe).unwrap();
    passes.milestone.bits = None;
    Count(passes.count().unwrap())
}
