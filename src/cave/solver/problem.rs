//! One cave being solved: what every search may read, and the bounds that they all improve.

use std::borrow::Cow;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use gridwit_proof::Argument;

use crate::cave::solver::first_entry::{self, NEVER};
use crate::cave::solver::terrain::{Spot, Terrain};
use crate::cave::{Cave, Method, Plan, Tile};
use crate::runtime::budget::{Budget, Reservation};
use crate::{Limit, Verdict};

/// A method that works on a problem in turns.
pub(in crate::cave) trait Search: Send {
    /// Does about `work` steps, tells the problem what it found, and says how many steps it took.
    fn advance(&mut self, work: u64) -> Result<u64, Limit>;

    /// How many times less than its share it deserves by now; `None` if it gives up.
    fn handicap(&self) -> Option<u64> {
        Some(1)
    }
}

pub(in crate::cave) struct Problem<'a> {
    pub cave: Cow<'a, Cave>,
    pub terrain: Terrain,
    /// The first-entry bound of each spot.
    pub needs: Vec<u32>,
    pub budget: &'a Budget<'a>,
    /// Those that are switched on.
    pub methods: &'a [Method],
    /// The search ends once it is known whether some plan has fewer pushes than this.
    pub to_beat: Option<u32>,
    /// Whether it is the caller's cave, whose bounds are the progress, rather than a room of it.
    is_whole: bool,
    tracks: OnceLock<Result<Option<Tracks<'a>>, Limit>>,
    known: Mutex<Known<'a>>,
    _memory: Reservation<'a>,
}

/// For each spot, whether a rock could ever lie there.
type Tracks<'a> = (Vec<bool>, Reservation<'a>);

/// A proof, with the memory that it holds.
pub(in crate::cave) type KeptProof<'a> = (Argument, Reservation<'a>);

struct Known<'a> {
    /// No plan is cheaper; [`NEVER`] if there is none.
    lower: u32,
    /// The proof of `lower`, if proofs are kept.
    proof: Option<KeptProof<'a>>,
    best: Option<(u32, Plan)>,
}

impl<'a> Problem<'a> {
    pub fn new(
        cave: &'a Cave,
        budget: &'a Budget<'a>,
        methods: &'a [Method],
        keeps_proof: bool,
    ) -> Result<Self, Limit> {
        let problem = Self {
            is_whole: true,
            ..Self::unreported(Cow::Borrowed(cave), budget, methods, keeps_proof)?
        };
        problem.report(&problem.known());
        Ok(problem)
    }

    /// A cave that stands for a part of this one.
    pub fn part(&self, cave: Cave) -> Result<Self, Limit> {
        Self::unreported(
            Cow::Owned(cave),
            self.budget,
            self.methods,
            self.known().proof.is_some(),
        )
    }

    fn unreported(
        cave: Cow<'a, Cave>,
        budget: &'a Budget<'a>,
        methods: &'a [Method],
        keeps_proof: bool,
    ) -> Result<Self, Limit> {
        let memory = budget.reserve(Terrain::spots(&cave) * (1 + size_of::<u32>()))?;
        let terrain = Terrain::new(&cave);
        let needs = first_entry::needs(&terrain, budget)?;
        let proof = keeps_proof.then(|| (Argument::default(), budget.reserve_nothing()));
        let known = Mutex::new(Known {
            lower: needs[terrain.treasure as usize],
            proof,
            best: None,
        });
        Ok(Self {
            cave,
            terrain,
            needs,
            budget,
            methods,
            to_beat: None,
            is_whole: false,
            tracks: OnceLock::new(),
            known,
            _memory: memory,
        })
    }

    /// A spot as a proof names it.
    pub fn number(&self, spot: Spot) -> u32 {
        self.terrain.cell(spot).index(self.cave.cols) as u32
    }

    /// The spots that can hold a rock, if they are so few that it pays to leave out the rest.
    pub fn tracks(&self) -> Result<Option<&[bool]>, Limit> {
        let find = || {
            let memory = self.budget.reserve(self.needs.len())?;
            let tracks = self.terrain.tracks(|_| false, self.budget)?;
            let open = self
                .terrain
                .tiles
                .iter()
                .filter(|&&tile| tile != Tile::Wall)
                .count();
            Ok(
                (2 * tracks.iter().filter(|&&is_track| is_track).count() < open)
                    .then_some((tracks, memory)),
            )
        };
        Ok(self
            .tracks
            .get_or_init(find)
            .as_ref()
            .map_err(|&limit| limit)?
            .as_ref()
            .map(|(tracks, _)| &tracks[..]))
    }

    /// So that another method has to prove all of the lower bound.
    #[cfg(test)]
    pub fn forget_the_bound(&mut self) {
        self.known().lower = 0;
    }

    fn known(&self) -> MutexGuard<'_, Known<'a>> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn report(&self, known: &Known<'_>) {
        if self.is_whole {
            self.budget.report(|progress| {
                progress.lower_bound = (known.lower != NEVER).then_some(known.lower.into());
                progress.upper_bound = known.best.as_ref().map(|&(cost, _)| cost.into());
            });
        }
    }

    /// The lower bound, and the cost of the best plan.
    pub fn bounds(&self) -> (u32, Option<u32>) {
        let known = self.known();
        (known.lower, known.best.as_ref().map(|&(cost, _)| cost))
    }

    pub fn best_plan(&self) -> Option<Plan> {
        self.known().best.as_ref().map(|(_, plan)| plan.clone())
    }

    /// The lower bound with a copy of its proof, which `memory` then holds.
    pub fn lower_bound_with_proof(
        &self,
        memory: &mut Reservation<'_>,
    ) -> Result<(u32, Argument), Limit> {
        let known = self.known();
        let (proof, claim) = known
            .proof
            .as_ref()
            .expect("a part keeps its proof if the whole does");
        memory
            .grow(claim.bytes())
            .map(|()| (known.lower, proof.clone()))
    }

    pub fn is_decided(&self) -> bool {
        let (lower, upper) = self.bounds();
        let upper = upper.unwrap_or(NEVER);
        lower >= upper
            || self
                .to_beat
                .is_some_and(|to_beat| upper < to_beat || lower >= to_beat)
    }

    /// Notes that no plan is cheaper than `lower`. If proofs are kept, that counts only once `export` has given one.
    pub fn raise(
        &self,
        lower: u32,
        export: impl FnOnce(&mut Reservation<'a>) -> Result<Argument, Limit>,
    ) -> Result<(), Limit> {
        let mut known = self.known();
        if lower > known.lower {
            if let Some(kept) = &mut known.proof {
                let mut memory = self.budget.reserve_nothing();
                *kept = (export(&mut memory)?, memory);
            }
            known.lower = lower;
            self.report(&known);
        }
        Ok(())
    }

    /// Notes a plan.
    pub fn offer(&self, cost: u32, plan: Plan) {
        let mut known = self.known();
        if known.best.as_ref().is_none_or(|&(best, _)| cost < best) {
            known.best = Some((cost, plan));
            self.report(&known);
        }
    }

    /// Takes out what is known, with its proof if that was kept. `limit` is why the search ended, should it be undecided.
    pub fn conclude(&self, limit: Limit) -> (Verdict<Plan>, Option<KeptProof<'a>>) {
        let mut known = self.known();
        let (lower, best) = (
            known.lower,
            known
                .best
                .take()
                .map(|(cost, plan)| (u64::from(cost), plan)),
        );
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
        (verdict, known.proof.take())
    }
}
