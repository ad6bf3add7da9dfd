//! Going through the states of a computation backwards, without holding them all.
//!
//! It keeps a few snapshots, evenly spaced, and takes the stretches between them last first, each in the same way.

use std::ops::Range;

use crate::Limit;
use crate::runtime::budget::Budget;

/// What the snapshots of one level may take. More would save little time: the levels go with its logarithm.
const BYTES_PER_LEVEL: u64 = 128 << 20;
const MOST_STRETCHES: u64 = 1024;

pub(super) struct Unwind<'a, A, V> {
    /// The state after those steps.
    advance: A,
    /// Gets the state before each step, and says whether to go on.
    visit: V,
    stretches: usize,
    budget: &'a Budget<'a>,
}

impl<'a, A, V> Unwind<'a, A, V> {
    /// `bytes` is about what a state takes.
    pub fn new(advance: A, visit: V, bytes: usize, budget: &'a Budget) -> Self {
        let room = BYTES_PER_LEVEL.min(budget.limits.memory_bytes() / 8);
        Self {
            advance,
            visit,
            stretches: (room / bytes.max(1) as u64).clamp(2, MOST_STRETCHES) as usize,
            budget,
        }
    }

    pub fn run<S>(mut self, first: &S, steps: usize) -> Result<(), Limit>
    where
        A: Fn(&S, Range<usize>) -> Result<S, Limit>,
        V: FnMut(&S, usize) -> Result<bool, Limit>,
    {
        self.stretch(first, 0..steps, steps).map(drop)
    }

    fn stretch<S>(&mut self, first: &S, steps: Range<usize>, all: usize) -> Result<bool, Limit>
    where
        A: Fn(&S, Range<usize>) -> Result<S, Limit>,
        V: FnMut(&S, usize) -> Result<bool, Limit>,
    {
        if steps.len() == 1 {
            self.budget
                .report(|progress| progress.fraction = Some(1.0 - steps.end as f64 / all as f64));
            self.budget.check()?;
            return (self.visit)(first, steps.start);
        }
        let (stride, mut snapshots) = (steps.len().div_ceil(self.stretches), Vec::new());
        for end in steps.clone().step_by(stride).skip(1) {
            snapshots.push((self.advance)(
                snapshots.last().unwrap_or(first),
                end - stride..end,
            )?);
        }
        for start in steps.clone().step_by(stride).rev() {
            let snapshot = snapshots.pop();
            if !self.stretch(
                snapshot.as_ref().unwrap_or(first),
                start..steps.end.min(start + stride),
                all,
            )? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
