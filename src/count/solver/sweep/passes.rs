//! A count as passes over the board. A modular count is one pass. An exact count is a pass in floating point that bounds
//! it, and then a pass for each of as many primes as that bound asks for.

use num_bigint::BigUint;

use super::checkpoint::{self, Checkpoint, Halt, Milestone, Saved};
use super::counter::Counter;
use super::course::Course;
use super::dense::{self, Dense};
use super::halves::Half;
use super::sparse::Sparse;
use super::stage::Sweep;
use crate::Limit;
use crate::count::solver::edges::Forced;
use crate::count::solver::modular::{self, Reconstruction};
use crate::runtime::budget::{Budget, Reservation};
use crate::runtime::thread_pool::ThreadPool;

/// The pass for the bound pays only if it saves more than one, which it cannot where the plain bound asks for this few primes.
const MOST_PRIMES_UNBOUNDED: usize = 3;

/// Up to this modulus, sums of two residues fit 32 bits.
const LARGEST_NARROW_MODULUS: u64 = 1 << 31;

/// A full board's count has about this share of the plain bound's bits. It serves only to show progress.
const SHARE_OF_BITS: f64 = 0.55;

pub(super) fn counter_size(modulus: Option<u64>) -> usize {
    if modulus.is_some_and(|modulus| modulus <= LARGEST_NARROW_MODULUS) {
        size_of::<u32>()
    } else {
        size_of::<u64>()
    }
}

pub(super) struct Passes<'a> {
    course: &'a Course,
    modulus: Option<u64>,
    pub milestone: Milestone,
    /// The counters of the pass under way, if it comes from a checkpoint.
    saved: Option<checkpoint::Counters<'a>>,
    halves: Option<[Half; 2]>,
    forced: Option<Forced>,
    pool: ThreadPool<'a>,
    budget: &'a Budget<'a>,
    observe: &'a mut dyn FnMut(&Checkpoint<'_>),
    /// In this run, for the progress.
    passes_done: usize,
    passes_expected: usize,
    _memory: Reservation<'a>,
}

impl<'a> Passes<'a> {
    /// Fails at once if the work would not fit the memory limit.
    pub fn new(
        course: &'a Course,
        modulus: Option<u64>,
        saved: Option<Saved<'a>>,
        budget: &'a Budget<'a>,
        observe: &'a mut dyn FnMut(&Checkpoint<'_>),
    ) -> Result<Self, Limit> {
        let (counter_bytes, memory) = course.admit(counter_size(modulus), budget)?;
        let (milestone, saved) = match saved {
            Some(Saved {
                milestone,
                counters,
            }) => (milestone, Some(counters)),
            None => {
                let bits = Some(course.most_bits(budget)?)
                    .filter(|&bits| modular::primes_needed(bits) <= MOST_PRIMES_UNBOUNDED);
                (
                    Milestone {
                        bits,
                        ..Milestone::default()
                    },
                    None,
                )
            }
        };
        // A full board has them only in its corners.
        let has_forced_links = course.is_dense && !course.board.is_full();
        let forced = has_forced_links
            .then(|| Forced::new(&course.board, course.pattern, budget))
            .flatten();
        let halves = course
            .is_dense
            .then(|| dense::halves(course, budget))
            .transpose()?;
        let pool = halves.as_ref().map_or(ThreadPool::new(1), |halves| {
            course.pool(halves, counter_bytes, budget)
        });
        Ok(Self {
            course,
            modulus,
            milestone,
            saved,
            halves,
            forced,
            pool,
            budget,
            observe,
            passes_done: 0,
            passes_expected: 0,
            _memory: memory,
        })
    }

    pub fn residues_done(&self) -> u64 {
        self.milestone.residues.len() as u64
    }

    /// The count is at most 2 to this power.
    pub fn bits(&mut self) -> Result<u64, Halt> {
        if let Some(bits) = self.milestone.bits {
            return Ok(bits);
        }
        self.passes_expected = 1 + modular::primes_needed(
            (self.course.most_bits(self.budget)? as f64 * SHARE_OF_BITS) as u64,
        );
        let bound: f64 = self.pass(1.0, 0.0)?;
        // Each sum was rounded by at most 2^-53, and no chain of sums is 2^40 long: one bit more covers it all.
        let halvings = std::mem::take(&mut self.milestone.halvings);
        let bits = if bound == 0.0 {
            0
        } else {
            (bound.log2().ceil() as i64 + halvings + 1).max(0) as u64
        };
        Ok(*self.milestone.bits.insert(bits))
    }

    pub fn count(&mut self) -> Result<BigUint, Halt> {
        // The primes are found as they are needed: for a long board, all of them would take seconds.
        let bits = if self.modulus.is_some() {
            0
        } else {
            self.bits()?
        };
        let moduli = self
            .modulus
            .into_iter()
            .chain(modular::primes(bits))
            .take(modular::primes_needed(bits));
        self.passes_expected =
            self.passes_done + modular::primes_needed(bits) - self.milestone.residues.len();
        let mut number = Reconstruction::new();
        for (pass, modulus) in moduli.enumerate() {
            if let Some(&saved) = self.milestone.residues.get(pass) {
                number.add(saved, modulus);
                continue;
            }
            let residue = if modulus <= LARGEST_NARROW_MODULUS {
                self.pass(1 % modulus as u32, modulus as u32)?.into()
            } else {
                self.pass(1, modulus)?
            };
            self.milestone.residues.push(residue);
            number.add(residue, modulus);
        }
        Ok(number.value)
    }

    fn pass<C: Counter>(&mut self, one: C, modulus: C) -> Result<C, Halt> {
        let Self {
            course,
            budget,
            milestone,
            ..
        } = self;
        let mut sweep: Box<dyn Sweep<C>> = match &self.halves {
            Some(halves) => Box::new(
                Dense::new(course, halves, modulus, &self.pool, budget)
                    .keeping_to(self.forced.as_ref()),
            ),
            None => Box::new(Sparse::new(course, modulus, budget)),
        };
        match self.saved.take().filter(|_| milestone.stage > 0) {
            Some(counters) => counters.load(&mut *sweep, milestone.stage, modulus, budget)?,
            None => drop(sweep.load(0, &mut [(0, one)].into_iter())?),
        }
        loop {
            let done = self.passes_done as f64
                + milestone.stage as f64 / (course.board.size().0 + 1) as f64;
            budget.report(|progress| progress.fraction = Some(done / self.passes_expected as f64));
            let mut observe = |sweep: &dyn Sweep<C>, is_last| {
                let counters = &|| {
                    Box::new(
                        sweep
                            .counters(milestone.stage)
                            .map(|(word, value)| (word, value.to_stored())),
                    ) as Box<_>
                };
                (self.observe)(&Checkpoint {
                    course,
                    modulus: self.modulus,
                    milestone,
                    counters,
                    is_last,
                });
            };
            observe(&*sweep, false);
            let stage = budget
                .check()
                .and_then(|()| sweep.advance(milestone.stage))
                .inspect_err(|_| observe(&*sweep, true))?;
            milestone.stage += 1;
            milestone.halvings += i64::from(stage.halvings);
            if let Some(total) = stage.total {
                (milestone.stage, self.passes_done) = (0, self.passes_done + 1);
                return Ok(total);
            }
        }
    }
}
