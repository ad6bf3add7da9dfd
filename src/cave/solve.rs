//! The solver's public face.

use super::checker::{self, Proof, Verification};
use super::problem::Problem;
use super::schedule::{self, Effort};
use super::{Cave, Plan};
use crate::budget::Budget;
use crate::{Limit, Limits, Outcome, Verdict};

pub(super) struct Attempt {
    pub verdict: Verdict<Plan>,
    pub effort: Effort,
    /// Whether the first-entry bound alone shows that there is no plan.
    pub is_plainly_impossible: bool,
    pub proof: Option<Proof>,
}

impl Attempt {
    pub fn new(cave: &Cave, budget: &Budget, threads: usize, most_steps: u64, keeps_proof: bool) -> Self {
        let problem = match Problem::new(cave, budget, keeps_proof) {
            Ok(problem) => problem,
            Err(limit) => {
                let verdict = Verdict::Unknown { lower_bound: 0, best: None, limit };
                return Self { verdict, effort: Effort::default(), is_plainly_impossible: false, proof: None };
            }
        };
        let is_plainly_impossible = problem.is_decided();
        let (effort, ending) = schedule::run(&problem, threads, most_steps);
        let (verdict, proof) = problem.conclude(ending.err().unwrap_or(Limit::Time));
        Self { verdict, effort, is_plainly_impossible, proof }
    }

    fn into_outcome(self, budget: &Budget) -> Outcome<Plan> {
        let counters = vec![("steps", self.effort.steps), ("restarts", self.effort.restarts.into())];
        Outcome { verdict: self.verdict, stats: budget.stats(counters) }
    }
}

impl Cave {
    /// Finds the fewest pushes, with a plan, or proves that there is none.
    ///
    /// The problem is PSPACE-complete, so time and memory have no useful bound but `limits`. The answer does not depend
    /// on the number of threads; with more than one, which of several cheapest plans comes back may.
    pub fn solve(&self, limits: &Limits) -> Outcome<Plan> {
        let budget = Budget::new(limits);
        Attempt::new(self, &budget, limits.thread_count(), u64::MAX, false).into_outcome(&budget)
    }

    /// Like [`Self::solve`], and then has an independent checker confirm that no cheaper plan exists.
    ///
    /// `limits` hold for the search and the check together.
    pub fn solve_verified(&self, limits: &Limits) -> (Outcome<Plan>, Verification) {
        let budget = Budget::new(limits);
        let mut attempt = Attempt::new(self, &budget, limits.thread_count(), u64::MAX, true);
        let proof = attempt.proof.take().unwrap_or_default();
        let verification = match attempt.verdict {
            Verdict::Solved { cost: 0, .. } => Verification::Confirmed { size: 0 },
            Verdict::Solved { cost, .. } => checker::check(self, &proof, Some(cost - 1), &budget),
            Verdict::Impossible => checker::check(self, &proof, None, &budget),
            Verdict::Unknown { limit, .. } => Verification::Unfinished(limit),
        };
        (attempt.into_outcome(&budget), verification)
    }
}
