//! Hamiltonian cycles.

mod brackets;
#[cfg(feature = "cli")]
mod checkpoint;
mod counter;
mod course;
mod dense;
mod example;
mod group;
mod halves;
mod sparse;

use num_bigint::BigUint;

use brackets::Word;
use counter::Counter;
use course::Course;
use dense::Dense;
use halves::Half;
use sparse::Sparse;

use super::modular::{self, Reconstruction};
use super::{Board, Count, Modulus, Tally, rules};
use crate::budget::Budget;
use crate::crew::Crew;
use crate::{Cell, Limit, Limits};

impl Board {
    /// Counts the cycles through every free cell, without direction or starting point, exactly or modulo `modulus`.
    ///
    /// Time and memory grow about threefold with each column of the shorter side, and time in proportion to the longer.
    /// A board too wide for the memory limit is refused before work starts.
    pub fn count_cycles(&self, modulus: Option<Modulus>, limits: &Limits) -> Tally {
        let budget = Budget::new(limits);
        CycleCount::new(self, modulus).run(&budget, &mut |_, _| {})
    }

    /// The cells of one such cycle in order, or `None` if there is none.
    pub fn example_cycle(&self, limits: &Limits) -> Result<Option<Vec<Cell>>, Limit> {
        let Some(course) = Course::new(self) else { return Ok(None) };
        if course.widest_front > brackets::LONGEST {
            return Err(Limit::Memory { needed: u64::MAX });
        }
        let Some(cycle) = example::cycle(&course.board, &Budget::new(limits))? else { return Ok(None) };
        let cycle: Vec<Cell> = cycle.into_iter().map(|cell| course.original(cell)).collect();
        assert!(rules::is_cycle(self, &cycle), "an example must obey the rules");
        Ok(Some(cycle))
    }
}

/// What one stage of a sweep did.
struct Stage {
    /// How often all bounds were halved, to keep them in range.
    halvings: i32,
    /// After the last stage, the result, as [`Counter::to_bits`].
    cycles: Option<u64>,
}

/// A pass over the board with one kind of counter. A stage that fails leaves the counters as they were.
trait Sweep {
    fn advance(&mut self, stage: usize, budget: &Budget) -> Result<Stage, Limit>;

    /// Sets the counters as they stand before `stage`. `None` if a word is not one of this sweep's.
    fn load(&mut self, stage: usize, counters: &mut dyn Iterator<Item = (Word, u64)>) -> Option<()>;

    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only checkpoints read them"))]
    fn counters(&self, stage: usize) -> Box<dyn Iterator<Item = (Word, u64)> + '_>;
}

/// How far a count has come.
#[derive(Clone, Default)]
struct Milestone {
    /// For an exact count, once known: it is at most 2 to this power. Until then the pass under way finds that out.
    bits: Option<u64>,
    /// The results of the passes that are over.
    residues: Vec<u64>,
    /// The next stage of the pass under way, and its halvings so far.
    stage: usize,
    halvings: i64,
}

/// A count that can be stopped and taken up again.
pub(crate) struct CycleCount {
    course: Option<Course>,
    modulus: Option<u64>,
    milestone: Milestone,
    /// The counters of the pass under way, as a checkpoint gave them.
    loaded: Vec<(Word, u64)>,
}

/// A count between two stages.
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only checkpoints read it"))]
pub(crate) struct Snapshot<'a> {
    course: &'a Course,
    modulus: Option<u64>,
    milestone: &'a Milestone,
    sweep: &'a dyn Sweep,
}

impl CycleCount {
    pub fn new(board: &Board, modulus: Option<Modulus>) -> Self {
        let course = Course::new(board);
        // Finding the tight bound takes a pass, which pays only if it saves more than one.
        let bits = course.as_ref().map(Course::faces).filter(|&faces| modular::primes_needed(faces) <= 3);
        Self {
            course,
            modulus: modulus.map(Modulus::get),
            milestone: Milestone { bits, ..Milestone::default() },
            loaded: Vec::new(),
        }
    }

    /// Counts on. `observe` sees the count before each stage, and once more, with `true`, if a limit ends the work.
    pub fn run(mut self, budget: &Budget, observe: &mut dyn FnMut(&Snapshot<'_>, bool)) -> Tally {
        let count = self.passes(budget, false, observe).map(Count);
        let is_dense = self.course.is_some_and(|course| course.is_dense);
        let name = if is_dense { "dense residues" } else { "sparse residues" };
        Tally { count, stats: budget.stats(vec![(name, self.milestone.residues.len() as u64)]) }
    }

    /// The count is at most 2 to this power.
    #[cfg(feature = "python")]
    pub(super) fn bits(mut self, budget: &Budget) -> Result<u64, Limit> {
        self.passes(budget, true, &mut |_, _| {}).map(|_| self.milestone.bits.unwrap_or(0))
    }

    fn passes(
        &mut self,
        budget: &Budget,
        stops_at_bound: bool,
        observe: &mut dyn FnMut(&Snapshot<'_>, bool),
    ) -> Result<BigUint, Limit> {
        let Self { course: Some(course), modulus, milestone, loaded } = self else { return Ok(0u8.into()) };
        let is_narrow = modulus.is_some_and(|modulus| modulus <= 1 << 31);
        let needed = course.bytes(if is_narrow { 4 } else { 8 });
        // How many states a hash table meets is not known beforehand, and with many holes it is far below the bound.
        if !budget.limits.allows_memory((if course.is_dense { needed } else { needed / 1000 }) as u64)
            || needed == usize::MAX
        {
            return Err(Limit::Memory { needed: needed as u64 });
        }
        let _tables = budget.claim(if course.is_dense { dense::table_bytes(course.board.cols) as usize } else { 0 })?;
        let halves = course.is_dense.then(|| dense::halves(course.board.cols));
        let crew = Crew::new(if course.is_dense && course.board.cols >= 14 { budget.limits.thread_count() } else { 1 });
        let mut pass = Pass {
            course,
            halves: halves.as_ref(),
            crew: &crew,
            budget,
            observe,
            loaded,
            modulus: *modulus,
            timing: (0, 0),
        };
        if modulus.is_none() && milestone.bits.is_none() {
            pass.timing.1 = 1 + modular::primes_needed(course.faces() * 11 / 20);
            let bound = f64::from_bits(pass.run(0f64, 1f64.to_bits(), milestone)?);
            // Each sum was rounded by at most 2^-53, and no chain of sums is 2^40 long: one bit more covers it all.
            milestone.bits = Some(if bound == 0.0 {
                0
            } else {
                (bound.log2().ceil() as i64 + milestone.halvings + 1).max(0) as u64
            });
            milestone.halvings = 0;
        }
        let moduli: Vec<u64> =
            modulus.map_or_else(|| modular::primes(milestone.bits.unwrap_or(0)).collect(), |modulus| vec![modulus]);
        pass.timing.1 = pass.timing.0 + moduli.len().saturating_sub(milestone.residues.len());
        while let Some(&modulus) = moduli.get(milestone.residues.len()).filter(|_| !stops_at_bound) {
            let residue = if is_narrow {
                pass.run(modulus as u32, 1 % modulus, milestone)
            } else {
                pass.run(modulus, 1, milestone)
            };
            milestone.residues.push(residue?);
        }
        let mut number = Reconstruction::new();
        milestone.residues.iter().zip(moduli).for_each(|(&residue, modulus)| number.add(residue, modulus));
        Ok(number.value)
    }
}

struct Pass<'a> {
    course: &'a Course,
    halves: Option<&'a [Half; 2]>,
    crew: &'a Crew,
    budget: &'a Budget<'a>,
    observe: &'a mut dyn FnMut(&Snapshot<'_>, bool),
    loaded: &'a mut Vec<(Word, u64)>,
    modulus: Option<u64>,
    /// The passes done in this run, and expected in all.
    timing: (usize, usize),
}

impl Pass<'_> {
    fn run<C: Counter>(&mut self, modulus: C, one: u64, milestone: &mut Milestone) -> Result<u64, Limit> {
        let (course, budget) = (self.course, self.budget);
        let mut sweep: Box<dyn Sweep> = match self.halves {
            Some(halves) => Box::new(Dense::new(&course.board, halves, modulus, self.crew, budget)),
            None => Box::new(Sparse::new(&course.board, modulus, budget)),
        };
        if milestone.stage == 0 || sweep.load(milestone.stage, &mut std::mem::take(self.loaded).into_iter()).is_none() {
            (milestone.stage, milestone.halvings) = (0, 0);
            sweep.load(0, &mut [(0, one)].into_iter());
        }
        loop {
            let done = self.timing.0 as f64 + milestone.stage as f64 / (course.board.size().0 + 1) as f64;
            budget.report(|progress| progress.fraction = Some(done / self.timing.1 as f64));
            let mut observe = |sweep: &dyn Sweep, is_final| {
                (self.observe)(&Snapshot { course, modulus: self.modulus, milestone, sweep }, is_final)
            };
            observe(&*sweep, false);
            let stage = budget
                .check()
                .and_then(|()| sweep.advance(milestone.stage, budget))
                .inspect_err(|_| observe(&*sweep, true))?;
            milestone.stage += 1;
            milestone.halvings += i64::from(stage.halvings);
            if let Some(cycles) = stage.cycles {
                (milestone.stage, self.timing.0) = (0, self.timing.0 + 1);
                return Ok(cycles);
            }
        }
    }
}

/// Counts by the method given, whichever is faster.
#[cfg(test)]
pub(super) fn count_by(board: &Board, modulus: Option<Modulus>, is_dense: bool, limits: &Limits) -> Count {
    let mut count = CycleCount::new(board, modulus);
    count.milestone.bits = None;
    count.course.iter_mut().for_each(|course| course.is_dense = is_dense);
    count.run(&Budget::new(limits), &mut |_, _| {}).count.unwrap()
}
