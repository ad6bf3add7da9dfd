//! Why a cave has its answer: the rocks that force it, and the ground that the explorer can reach.
//!
//! A core is to a cave what a minimal unsatisfiable core is to a formula, and is found in the same
//! way: by deleting rocks and solving again.

use super::first_entry::NEVER;
use super::method::Method;
use super::problem::Problem;
use super::{SolverOptions, SolverRun, lessons};
use crate::cave::{Cave, Plan, Tile};
use crate::runtime::budget::Budget;
use crate::{Cell, Limit, Limits, Outcome, Verdict};

/// Rocks that alone force a cave's answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Core {
    /// The rocks, in reading order. Unless the core is `unfinished`, taking any one of them away
    /// changes the answer.
    pub rocks: Vec<Cell>,
    /// The limit that was reached before all needless rocks were found, if one was.
    pub unfinished: Option<Limit>,
}

impl Cave {
    /// Like [`Self::solve`], and then, if there is an answer, finds a core for it. `limits` hold
    /// for both together.
    ///
    /// A cave may have several cores. This is the one that is left when rocks are taken away in
    /// reading order.
    ///
    /// ```
    /// let cave: gridwit::cave::Cave = "4111\n2400\n1131".parse()?;
    /// let core = cave.solve_with_core(&Default::default()).1.unwrap();
    /// assert_eq!(core.rocks, [gridwit::Cell::new(1, 1)]);
    /// # Ok::<(), gridwit::InputError>(())
    /// ```
    pub fn solve_with_core(&self, limits: &Limits) -> (Outcome<Plan>, Option<Core>) {
        let outcome = self.solve(limits);
        let core = self.core(&outcome.verdict, &limits.after(outcome.stats.elapsed));
        (outcome, core)
    }

    /// The core for `verdict`, which must be this cave's. An unknown answer has none.
    pub(crate) fn core(&self, verdict: &Verdict<Plan>, limits: &Limits) -> Option<Core> {
        let pushes = fewest_pushes(verdict).ok()?;
        let mut stripped = self.clone();
        let unfinished = stripped.strip(pushes, &Budget::new(limits)).err();
        let rocks = stripped
            .rock_indices()
            .map(|index| Cell::at(index, self.cols))
            .collect();
        Some(Core { rocks, unfinished })
    }

    /// The cave with floor in place of every rock that is not in the core.
    #[must_use]
    pub fn stripped_to(&self, core: &Core) -> Self {
        let mut stripped = self.clone();
        for index in self.rock_indices() {
            let rock = Cell::at(index, self.cols);
            if core.rocks.binary_search(&rock).is_err() {
                stripped.tiles[index] = Tile::Floor;
            }
        }
        stripped
    }

    /// Every cell on which the explorer can come to stand, with any number of pushes, in reading
    /// order.
    pub fn reach(&self, limits: &Limits) -> Result<Vec<Cell>, Limit> {
        let budget = Budget::new(limits);
        let keeps_proof = false;
        let problem = Problem::new(self, &budget, &Method::ALL, keeps_proof)?;
        lessons::reach(&problem)
    }

    fn rock_indices(&self) -> impl Iterator<Item = usize> {
        (0..self.tiles.len()).filter(|&index| self.tiles[index] == Tile::Rock)
    }

    /// Takes away the rocks without which the answer is still `pushes`, where `None` means
    /// impossible. If a limit is reached, some of them stay in place.
    ///
    /// One pass is enough: fewer rocks never hurt, so a rock that is needed stays needed when
    /// others go. For the same reason, trying a batch at once gives what trying its rocks one by
    /// one would. The batch doubles after a success and halves after a failure.
    pub(in crate::cave) fn strip(
        &mut self,
        pushes: Option<u64>,
        budget: &Budget,
    ) -> Result<(), Limit> {
        // The list of rocks, and two copies of the map.
        let bytes = self.rock_indices().count() * size_of::<usize>() + 2 * self.tiles.len();
        let _memory = budget.reserve(bytes)?;
        let rocks: Vec<usize> = self.rock_indices().collect();
        let mut untried = &rocks[..];
        let mut batch_size = 1;
        while !untried.is_empty() {
            budget.check()?;
            let (batch, rest) = untried.split_at(batch_size.min(untried.len()));
            let mut without_batch = self.clone();
            for &index in batch {
                without_batch.tiles[index] = Tile::Floor;
            }
            if !without_batch.has_plan_below(pushes, budget)? {
                *self = without_batch;
                untried = rest;
                batch_size = 2 * batch.len();
            } else if batch.len() == 1 {
                // This rock is needed.
                untried = rest;
            } else {
                batch_size = batch.len() / 2;
            }
        }
        Ok(())
    }

    /// Whether some plan has fewer than `pushes`. For `None`, whether there is any plan.
    pub(in crate::cave) fn has_plan_below(
        &self,
        pushes: Option<u64>,
        budget: &Budget,
    ) -> Result<bool, Limit> {
        let to_beat = pushes.map_or(NEVER, |pushes| pushes as u32);
        let options = SolverOptions {
            to_beat: Some(to_beat),
            ..SolverOptions::new(budget.limits.thread_count())
        };
        let is_below = |cost: u64| cost < u64::from(to_beat);
        // The solver stops as soon as this question is settled, so the minimum may stay unknown.
        match SolverRun::new(self, budget, options).verdict {
            Verdict::Solved { cost, .. } => Ok(is_below(cost)),
            Verdict::Impossible => Ok(false),
            Verdict::Unknown {
                best: Some((cost, _)),
                ..
            } if is_below(cost) => Ok(true),
            Verdict::Unknown { lower_bound, .. } if !is_below(lower_bound) => Ok(false),
            Verdict::Unknown { limit, .. } => Err(limit),
        }
    }
}

/// The fewest pushes, or `None` for impossible. An unknown answer gives its limit as the error.
pub(in crate::cave) fn fewest_pushes(verdict: &Verdict<Plan>) -> Result<Option<u64>, Limit> {
    match *verdict {
        Verdict::Solved { cost, .. } => Ok(Some(cost)),
        Verdict::Impossible => Ok(None),
        Verdict::Unknown { limit, .. } => Err(limit),
    }
}
