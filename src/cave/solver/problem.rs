//! One cave that is being solved: the data that every search reads, and the bounds that they all
//! improve.
//!
//! Searches never talk to each other. Each tells the [`Problem`] when it has found a plan or proven
//! a lower bound, and reads the current bounds when its next time slice begins. The problem is
//! *decided* once the two bounds meet.

use std::borrow::Cow;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use gridwit_proof::Argument;

use super::first_entry::{self, NEVER};
use super::method::Method;
use super::replay;
use super::terrain::{Push, Spot, Terrain};
use crate::cave::{Cave, Plan, Tile};
use crate::runtime::budget::{Budget, Reservation};
use crate::{Limit, Verdict};

/// A search that does a little work at a time, so that several can share a thread.
pub(in crate::cave) trait ResumableSearch: Send {
    /// Works for about `steps` steps, tells the problem what it has found, and returns the number
    /// of steps that it really took.
    fn advance(&mut self, steps: u64) -> Result<u64, Limit>;

    /// How much of the processor the search asks for from now on.
    fn pace(&self) -> Pace {
        Pace::SlowerBy(1)
    }
}

/// A search that sees that it is unlikely to win can leave its time to the others.
pub(in crate::cave) enum Pace {
    /// It asks for its usual share divided by this factor.
    SlowerBy(u64),
    GiveUp,
}

/// A cave, with all that its searches share.
pub(in crate::cave) struct Problem<'a> {
    pub(super) cave: Cow<'a, Cave>,
    pub(super) terrain: Terrain,
    /// For each spot, its first-entry bound: no play stands there with fewer pushes.
    pub needs: Vec<u32>,
    pub(super) budget: &'a Budget<'a>,
    /// The methods that are switched on.
    pub(super) methods: &'a [Method],
    /// If set, the problem is decided once it is known whether some plan has fewer pushes.
    pub(super) to_beat: Option<u32>,
    /// Whether the bounds go into progress reports. Those of a single room do not.
    reports_progress: bool,
    /// Worked out when it is first needed. See [`Self::sparse_rock_range`].
    rock_range: OnceLock<Result<Option<RockRange<'a>>, Limit>>,
    findings: Mutex<Findings<'a>>,
    _memory: Reservation<'a>,
}

/// The spots on which a rock could ever lie.
struct RockRange<'a> {
    can_hold_rock: Vec<bool>,
    _memory: Reservation<'a>,
}

/// The argument for a lower bound, with the memory that it holds.
pub(in crate::cave) struct KeptProof<'a> {
    pub argument: Argument,
    pub memory: Reservation<'a>,
}

/// What is known about the fewest pushes.
#[derive(Clone, Copy)]
pub(in crate::cave) struct Bounds {
    /// No plan is cheaper. It is [`NEVER`] if there is no plan.
    pub lower: u32,
    /// The cost of the best plan so far, if there is one.
    pub upper: Option<u32>,
}

/// What the searches have found so far.
struct Findings<'a> {
    lower_bound: u32,
    /// The proof of the lower bound, if proofs are kept.
    proof: Option<KeptProof<'a>>,
    /// The best plan, after its cost.
    best: Option<(u32, Plan)>,
}

impl Findings<'_> {
    fn bounds(&self) -> Bounds {
        Bounds {
            lower: self.lower_bound,
            upper: self.best.as_ref().map(|&(cost, _)| cost),
        }
    }
}

impl<'a> Problem<'a> {
    /// The problem for the caller's cave. Its lower bound starts as the first-entry bound.
    pub fn new(
        cave: &'a Cave,
        budget: &'a Budget<'a>,
        methods: &'a [Method],
        keeps_proof: bool,
    ) -> Result<Self, Limit> {
        let mut problem = Self::unreported(Cow::Borrowed(cave), budget, methods, keeps_proof)?;
        problem.reports_progress = true;
        problem.report(problem.bounds());
        Ok(problem)
    }

    /// The problem for a cave that was cut out of this one, with the same budget and methods.
    pub(super) fn subproblem(&self, cave: Cave) -> Result<Self, Limit> {
        let keeps_proof = self.findings().proof.is_some();
        Self::unreported(Cow::Owned(cave), self.budget, self.methods, keeps_proof)
    }

    fn unreported(
        cave: Cow<'a, Cave>,
        budget: &'a Budget<'a>,
        methods: &'a [Method],
        keeps_proof: bool,
    ) -> Result<Self, Limit> {
        let bytes_per_spot = size_of::<Tile>() + size_of::<u32>();
        let memory = budget.reserve(Terrain::spot_count_of(&cave) * bytes_per_spot)?;
        let terrain = Terrain::new(&cave);
        let needs = first_entry::needs(&terrain, budget)?;
        // The checker works out the first-entry bound itself, so the empty argument proves it.
        let proof = keeps_proof.then(|| KeptProof {
            argument: Argument::default(),
            memory: budget.reserve_nothing(),
        });
        let findings = Findings {
            lower_bound: needs[terrain.treasure as usize],
            proof,
            best: None,
        };
        Ok(Self {
            cave,
            terrain,
            needs,
            budget,
            methods,
            to_beat: None,
            reports_progress: false,
            rock_range: OnceLock::new(),
            findings: Mutex::new(findings),
            _memory: memory,
        })
    }

    pub(super) fn spot_count(&self) -> usize {
        self.terrain.tiles.len()
    }

    /// The number by which a proof names a spot: its cell's place in reading order.
    pub fn cell_number(&self, spot: Spot) -> u32 {
        self.terrain.cell(spot).index(self.cave.cols) as u32
    }

    /// For each spot, whether a rock could ever lie there. It is `None` if that is so for half of
    /// the open spots or more, because it then does not pay to leave out the others.
    pub fn sparse_rock_range(&self) -> Result<Option<&[bool]>, Limit> {
        match self.rock_range.get_or_init(|| self.find_rock_range()) {
            Ok(Some(range)) => Ok(Some(&range.can_hold_rock)),
            Ok(None) => Ok(None),
            Err(limit) => Err(*limit),
        }
    }

    fn find_rock_range(&self) -> Result<Option<RockRange<'a>>, Limit> {
        let memory = self.budget.reserve(self.spot_count())?;
        let can_hold_rock = self
            .terrain
            .rock_range(|spot| self.terrain.landings(spot), self.budget)?;
        let tiles = self.terrain.tiles.iter();
        let open_spots = tiles.filter(|&&tile| tile != Tile::Wall).count();
        let spots_in_range = can_hold_rock.iter().filter(|&&can| can).count();
        Ok((2 * spots_in_range < open_spots).then_some(RockRange {
            can_hold_rock,
            _memory: memory,
        }))
    }

    /// Sets the lower bound to 0, so that the method under test has to prove all of it.
    #[cfg(test)]
    pub fn forget_the_bound(&mut self) {
        self.findings().lower_bound = 0;
    }

    fn findings(&self) -> MutexGuard<'_, Findings<'a>> {
        self.findings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn report(&self, bounds: Bounds) {
        if self.reports_progress {
            self.budget.report(|progress| {
                progress.lower_bound = (bounds.lower != NEVER).then_some(bounds.lower.into());
                progress.upper_bound = bounds.upper.map(u64::from);
            });
        }
    }

    pub fn bounds(&self) -> Bounds {
        self.findings().bounds()
    }

    pub(super) fn has_plan(&self) -> bool {
        self.bounds().upper.is_some()
    }

    pub(super) fn best_plan(&self) -> Option<Plan> {
        self.findings().best.as_ref().map(|(_, plan)| plan.clone())
    }

    /// The lower bound with a copy of its proof. The copy is added to `memory`.
    pub(super) fn lower_bound_with_proof(
        &self,
        memory: &mut Reservation<'_>,
    ) -> Result<(u32, Argument), Limit> {
        let findings = self.findings();
        let proof = findings
            .proof
            .as_ref()
            .expect("a part keeps its proof if the whole does");
        memory.grow(proof.memory.bytes())?;
        Ok((findings.lower_bound, proof.argument.clone()))
    }

    /// Whether the bounds have met, or are both on one side of `to_beat`.
    pub fn is_decided(&self) -> bool {
        let Bounds { lower, upper } = self.bounds();
        let upper = upper.unwrap_or(NEVER);
        let is_settled = |to_beat: u32| upper < to_beat || lower >= to_beat;
        lower >= upper || self.to_beat.is_some_and(is_settled)
    }

    /// Records that no plan is cheaper than `lower`, if that is news.
    ///
    /// If proofs are kept, `export` is called to write the proof, and the bound rises only if that
    /// succeeds. So the bound and its proof always belong together, even after a limit.
    pub(super) fn raise_lower_bound(
        &self,
        lower: u32,
        export: impl FnOnce(&mut Reservation<'a>) -> Result<Argument, Limit>,
    ) -> Result<(), Limit> {
        let mut findings = self.findings();
        if lower > findings.lower_bound {
            if let Some(proof) = &mut findings.proof {
                let mut memory = self.budget.reserve_nothing();
                let argument = export(&mut memory)?;
                *proof = KeptProof { argument, memory };
            }
            findings.lower_bound = lower;
            self.report(findings.bounds());
        }
        Ok(())
    }

    /// Records a plan, if it is cheaper than the best so far.
    pub(super) fn offer_plan(&self, cost: u32, plan: Plan) {
        let mut findings = self.findings();
        if findings.bounds().upper.is_none_or(|best| cost < best) {
            findings.best = Some((cost, plan));
            self.report(findings.bounds());
        }
    }

    /// Offers the plan with these pushes if they can be played on the map, and says whether they
    /// can.
    pub(super) fn offer_pushes(&self, pushes: &[Push]) -> Result<bool, Limit> {
        let Some(plan) = replay::try_plan(&self.terrain, pushes, self.budget)? else {
            return Ok(false);
        };
        self.offer_plan(pushes.len() as u32, plan);
        Ok(true)
    }

    /// Takes out the verdict, with the proof if that was kept. If the bounds have not met, the
    /// verdict names `limit` as the reason.
    ///
    /// The plan is replayed by the rules first, so that a faulty search cannot return a false one.
    pub fn conclude(&self, limit: Limit) -> (Verdict<Plan>, Option<KeptProof<'a>>) {
        let mut findings = self.findings();
        let lower = findings.lower_bound;
        let best = findings.best.take();
        let best = best.map(|(cost, plan)| (u64::from(cost), plan));
        if let Some((cost, plan)) = &best {
            assert_eq!(
                self.cave.replay(plan),
                Ok(*cost),
                "the solver's plan must obey the rules"
            );
            assert!(*cost >= u64::from(lower), "no plan may beat a proven bound");
        }
        let verdict = match best {
            _ if lower == NEVER => Verdict::Impossible,
            Some((cost, plan)) if cost == u64::from(lower) => Verdict::Solved { cost, plan },
            best => Verdict::Unknown {
                lower_bound: lower.into(),
                best,
                limit,
            },
        };
        (verdict, findings.proof.take())
    }
}
