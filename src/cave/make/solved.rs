//! A cave with its answer, which is the puzzle that every climb for a cave works on.

use crate::cave::solver::why::fewest_pushes;
use crate::cave::solver::{SolverOptions, SolverRun};
use crate::cave::{Cave, Plan};
use crate::runtime::budget::Budget;
use crate::runtime::hill_climbing::{Candidate, Suitability};
use crate::{Limit, Verdict};

/// The generations without gain after which a climb restarts. With far fewer, a line would be given
/// up while it could still drift across a plateau. With far more, a stuck line would waste the
/// time.
const RESTART_AFTER: u64 = 400;

/// The same for a parent that the first-entry bound shows to be impossible. Few mutations open
/// such a cave, so a fresh start pays much sooner.
const RESTART_AFTER_IF_PLAINLY_IMPOSSIBLE: u64 = 20;

/// A cave, and what the solver found out about it.
#[derive(Clone)]
pub(super) struct SolvedCave {
    pub cave: Cave,
    /// The fewest pushes; `None` if it is impossible.
    pub pushes: Option<u64>,
    /// A plan with so many pushes.
    pub plan: Option<Plan>,
    /// The steps that the solver took. On one thread they are the same in every run, so they serve
    /// as the measure of hardness.
    pub solver_steps: u64,
    /// Whether the first-entry bound alone shows that it is impossible.
    pub is_plainly_impossible: bool,
}

impl SolvedCave {
    /// Solves a cave on one thread. It fails with [`Limit::Effort`] after `most_steps`.
    pub fn within_steps(cave: Cave, most_steps: u64, budget: &Budget) -> Result<Self, Limit> {
        let options = SolverOptions {
            most_steps,
            ..SolverOptions::new(1)
        };
        Self::solve(cave, options, budget)
    }

    /// Solves a cave with all the threads that the limits allow, however many steps that takes.
    pub fn with_all_threads(cave: Cave, budget: &Budget) -> Result<Self, Limit> {
        Self::solve(
            cave,
            SolverOptions::new(budget.limits.thread_count()),
            budget,
        )
    }

    fn solve(cave: Cave, options: SolverOptions<'_>, budget: &Budget) -> Result<Self, Limit> {
        let SolverRun {
            verdict,
            effort,
            is_plainly_impossible,
            ..
        } = SolverRun::new(&cave, budget, options);
        let pushes = fewest_pushes(&verdict)?;
        let plan = match verdict {
            Verdict::Solved { plan, .. } => Some(plan),
            _ => None,
        };
        Ok(Self {
            cave,
            pushes,
            plan,
            solver_steps: effort.steps(),
            is_plainly_impossible,
        })
    }

    /// The cave as a candidate of a climb. A fitness of `None` is below all others.
    pub fn into_candidate(self, suitability: Suitability, fitness: Option<i64>) -> Candidate<Self> {
        let restart_after = if self.is_plainly_impossible {
            RESTART_AFTER_IF_PLAINLY_IMPOSSIBLE
        } else {
            RESTART_AFTER
        };
        Candidate {
            puzzle: self,
            suitability,
            fitness: fitness.unwrap_or(i64::MIN),
            restart_after,
        }
    }
}
