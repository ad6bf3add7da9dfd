//! One cave being solved: what every search may read, and the bounds that they all improve.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::checker::Proof;
use super::first_entry::{self, NEVER};
use super::terrain::Terrain;
use super::{Cave, Plan};
use crate::budget::{Budget, Claim};
use crate::{Limit, Verdict};

/// A method that works on a problem in turns.
pub(super) trait Search: Send {
    /// Does about `work` steps, tells the problem what it found, and says how many steps it took.
    fn advance(&mut self, work: u64) -> Result<u64, Limit>;

    /// It gets one step for this many of the most hopeful search; `None` if it gives up.
    fn slowness(&self, has_plan: bool) -> Option<u64>;
}

pub(super) struct Problem<'a> {
    pub cave: &'a Cave,
    pub terrain: Terrain,
    /// The first-entry bound of each spot.
    pub needs: Vec<u32>,
    pub budget: &'a Budget<'a>,
    known: Mutex<Known>,
    _memory: Claim<'a>,
}

struct Known {
    /// No plan is cheaper; [`NEVER`] if there is none.
    lower: u32,
    /// The proof of `lower`, if proofs are kept.
    proof: Option<Proof>,
    best: Option<(u32, Plan)>,
}

impl<'a> Problem<'a> {
    pub fn new(cave: &'a Cave, budget: &'a Budget<'a>, keeps_proof: bool) -> Result<Self, Limit> {
        let memory = budget.claim(Terrain::spots(cave) * (1 + size_of::<u32>()))?;
        let terrain = Terrain::new(cave);
        let needs = first_entry::needs(&terrain, budget)?;
        let lower = needs[terrain.treasure as usize];
        budget.report(|progress| progress.lower_bound = Some(lower.into()));
        let known = Mutex::new(Known { lower, proof: keeps_proof.then(Proof::default), best: None });
        Ok(Self { cave, terrain, needs, budget, known, _memory: memory })
    }

    fn known(&self) -> MutexGuard<'_, Known> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The lower bound, and the cost of the best plan.
    pub fn bounds(&self) -> (u32, Option<u32>) {
        let known = self.known();
        (known.lower, known.best.as_ref().map(|&(cost, _)| cost))
    }

    pub fn keeps_proof(&self) -> bool {
        self.known().proof.is_some()
    }

    pub fn is_decided(&self) -> bool {
        let (lower, upper) = self.bounds();
        lower >= upper.unwrap_or(NEVER)
    }

    /// Notes that no plan is cheaper than `lower`.
    pub fn raise(&self, lower: u32, proof: impl FnOnce() -> Proof) {
        let mut known = self.known();
        if lower > known.lower {
            known.lower = lower;
            known.proof = known.proof.as_ref().map(|_| proof());
            self.budget.report(|progress| progress.lower_bound = (lower != NEVER).then_some(lower.into()));
        }
    }

    /// Notes a plan.
    pub fn offer(&self, cost: u32, plan: Plan) {
        let mut known = self.known();
        if known.best.as_ref().is_none_or(|&(best, _)| cost < best) {
            known.best = Some((cost, plan));
            self.budget.report(|progress| progress.upper_bound = Some(cost.into()));
        }
    }

    /// What is known, with its proof if that was kept. `limit` is why the search ended, should it be undecided.
    pub fn conclude(self, limit: Limit) -> (Verdict<Plan>, Option<Proof>) {
        let Known { lower, proof, best } = self.known.into_inner().unwrap_or_else(PoisonError::into_inner);
        let best = best.map(|(cost, plan)| (u64::from(cost), plan));
        if let Some((cost, plan)) = &best {
            assert_eq!(self.cave.replay(plan), Ok(*cost), "the solver's plan must obey the rules");
            assert!(*cost >= lower.into(), "no plan may beat a proven bound");
        }
        let verdict = match best {
            _ if lower == NEVER => Verdict::Impossible,
            Some((cost, plan)) if cost == u64::from(lower) => Verdict::Solved { cost, plan },
            best => Verdict::Unknown { lower_bound: lower.into(), best, limit },
        };
        (verdict, proof)
    }
}
