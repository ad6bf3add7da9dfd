//! The solver's public face.

pub(super) mod barriers;
pub(super) mod best_first;
pub(super) mod first_entry;
pub(super) mod lessons;
pub(super) mod method;
pub(super) mod plan_count;
pub(super) mod planes;
pub(super) mod portfolio;
pub(super) mod problem;
pub(super) mod rooms;
pub(super) mod scheduler;
pub(super) mod stroll;
pub(super) mod terrain;
pub(super) mod trail;
pub(super) mod why;

use std::sync::Arc;

use crate::cave::solver::method::{Effort, Method};
use crate::cave::solver::problem::{KeptProof, Problem};
use crate::cave::solver::rooms::{Grain, Outlook, Rooms};
use crate::cave::solver::scheduler::{STEPS_ALONE, Schedule};
use crate::cave::{Cave, Plan, Proof, Verification};
use crate::runtime::budget::Budget;
use crate::{Limit, Limits, Outcome, Verdict};

/// The rooms and the whole map take turns, each twice as long as the last. The first has this many steps.
const FIRST_ROUND: u64 = 50_000;

/// Whichever of the two is less promising gets one step for this many of the other.
const ODDS: u64 = 4;

/// On a map of more cells than this, a stroll is tried before any search is set up.
const MOST_CELLS_WITHOUT_STROLL: usize = 1 << 14;

/// How to go about a cave.
#[derive(Clone, Copy)]
pub(in crate::cave) struct Approach<'a> {
    pub methods: &'a [Method],
    pub threads: usize,
    /// Reaching them ends the search with [`Limit::Effort`].
    pub most_steps: u64,
    pub keeps_proof: bool,
    /// See [`Problem::to_beat`].
    pub to_beat: Option<u32>,
}

impl Approach<'_> {
    pub fn new(threads: usize) -> Self {
        Self {
            methods: &Method::ALL,
            threads,
            most_steps: u64::MAX,
            keeps_proof: false,
            to_beat: None,
        }
    }
}

pub(in crate::cave) struct Attempt<'a> {
    pub verdict: Verdict<Plan>,
    pub effort: Effort,
    /// Whether the first-entry bound alone shows that there is no plan.
    pub is_plainly_impossible: bool,
    proof: Option<KeptProof<'a>>,
}

impl<'a> Attempt<'a> {
    pub fn new(cave: &'a Cave, budget: &'a Budget, approach: Approach<'a>) -> Self {
        Self::search(cave, budget, approach).unwrap_or_else(|limit| {
            Self::bare(Verdict::Unknown {
                lower_bound: 0,
                best: None,
                limit,
            })
        })
    }

    fn bare(verdict: Verdict<Plan>) -> Self {
        Self {
            verdict,
            effort: Effort::default(),
            is_plainly_impossible: false,
            proof: None,
        }
    }

    fn search(cave: &'a Cave, budget: &'a Budget, approach: Approach<'a>) -> Result<Self, Limit> {
        if cave.tiles.len() > MOST_CELLS_WITHOUT_STROLL
            && approach.methods.contains(&Method::Stroll)
            && let Some(plan) = stroll::find(cave, budget)?
        {
            assert_eq!(
                cave.replay(&plan),
                Ok(0),
                "the solver's plan must obey the rules"
            );
            let mut effort = Effort::default();
            effort.add(Method::Stroll, plan.steps().count() as u64);
            return Ok(Self {
                effort,
                ..Self::bare(Verdict::Solved { cost: 0, plan })
            });
        }
        let mut problem = Problem::new(cave, budget, approach.methods, approach.keeps_proof)?;
        problem.to_beat = approach.to_beat;
        let whole = Schedule::new(Arc::new(problem));
        let (is_plainly_impossible, mut in_rooms) = (whole.problem.is_decided(), Effort::default());
        let ending = search(&whole, approach, &mut in_rooms);
        // A search that ends undecided within the limits has used up its steps.
        let (verdict, proof) = whole
            .problem
            .conclude(ending.err().unwrap_or(Limit::Effort));
        let mut effort = whole.effort();
        effort.add(Method::Rooms, in_rooms.steps());
        effort.rooms = in_rooms.rooms;
        Ok(Self {
            verdict,
            effort,
            is_plainly_impossible,
            proof,
        })
    }

    fn into_outcome(self, budget: &Budget) -> Outcome<Plan> {
        Outcome {
            verdict: self.verdict,
            stats: budget.stats(self.effort.counters()),
        }
    }
}

fn search(
    whole: &Schedule<'_>,
    approach: Approach<'_>,
    in_rooms: &mut Effort,
) -> Result<(), Limit> {
    let Approach {
        methods,
        threads,
        most_steps,
        ..
    } = approach;
    // Finding the rooms takes about a step for each spot, so the whole map gets as many first.
    whole.run(
        threads,
        (STEPS_ALONE + whole.problem.needs.len() as u64).min(most_steps),
    )?;
    if methods.contains(&Method::Rooms) {
        for grain in [Grain::USUAL, Grain::FINE] {
            match search_by_rooms(whole, grain, approach, in_rooms) {
                // Their memory goes to the whole map.
                Ok(()) | Err(Limit::Memory { .. }) => {}
                Err(limit) => return Err(limit),
            }
        }
    }
    whole
        .run(
            threads,
            most_steps.saturating_sub(whole.effort().steps() + in_rooms.steps()),
        )
        .map(drop)
}

fn search_by_rooms(
    whole: &Schedule<'_>,
    grain: Grain,
    approach: Approach<'_>,
    effort: &mut Effort,
) -> Result<(), Limit> {
    if whole.problem.is_decided() {
        return Ok(());
    }
    let (Some(mut rooms), mut round) = (Rooms::new(&whole.problem, grain)?, FIRST_ROUND) else {
        return Ok(());
    };
    while !whole.problem.is_decided()
        && whole.effort().steps() + effort.steps() < approach.most_steps
    {
        let before = rooms.steps;
        let outlook = rooms.advance(approach.threads, round);
        effort.add(Method::Rooms, rooms.steps - before);
        effort.rooms = rooms.distinct();
        match outlook? {
            Outlook::Promising => whole.run(approach.threads, round / ODDS)?,
            Outlook::Doubtful => whole.run(approach.threads, round * ODDS)?,
            Outlook::Hopeless => break,
        };
        round *= 2;
    }
    Ok(())
}

impl Cave {
    /// Finds the fewest pushes, with a plan, or proves that there is none.
    ///
    /// The problem is PSPACE-complete, so time and memory have no useful bound but `limits`. The answer does not depend
    /// on the number of threads; with more than one, which of several cheapest plans comes back may.
    pub fn solve(&self, limits: &Limits) -> Outcome<Plan> {
        self.solve_by(&Method::ALL, limits)
    }

    /// Like [`Self::solve`], with some methods only. It is public for the benchmarks, and may change in any release.
    #[doc(hidden)]
    pub fn solve_by(&self, methods: &[Method], limits: &Limits) -> Outcome<Plan> {
        let budget = Budget::new(limits);
        Attempt::new(
            self,
            &budget,
            Approach {
                methods,
                ..Approach::new(limits.thread_count())
            },
        )
        .into_outcome(&budget)
    }

    /// Like [`Self::solve`], and then has an independent checker confirm that no cheaper plan exists.
    ///
    /// `limits` hold for the search and the check together.
    pub fn solve_verified(&self, limits: &Limits) -> (Outcome<Plan>, Verification) {
        self.solve_verified_with(limits, |_| {})
    }

    /// `keep` sees the proof before it is checked.
    pub(crate) fn solve_verified_with(
        &self,
        limits: &Limits,
        keep: impl FnOnce(&Proof),
    ) -> (Outcome<Plan>, Verification) {
        let budget = Budget::new(limits);
        let (attempt, proof) = self.attempt_with_proof(&budget);
        keep(&proof);
        let verification = match attempt.verdict {
            Verdict::Unknown { limit, .. } => Verification::Unfinished(limit),
            _ => self.verify_within(&proof, &budget),
        };
        (attempt.into_outcome(&budget), verification)
    }

    /// Like [`Self::solve`], with the proof of the minimum, of the impossibility, or of the lower bound at a limit.
    pub fn prove(&self, limits: &Limits) -> (Outcome<Plan>, Proof) {
        let budget = Budget::new(limits);
        let (attempt, proof) = self.attempt_with_proof(&budget);
        (attempt.into_outcome(&budget), proof)
    }

    fn attempt_with_proof<'a>(&'a self, budget: &'a Budget) -> (Attempt<'a>, Proof) {
        let approach = Approach {
            keeps_proof: true,
            ..Approach::new(budget.limits.thread_count())
        };
        let mut attempt = Attempt::new(self, budget, approach);
        let (argument, bytes) = attempt
            .proof
            .take()
            .map(|(argument, memory)| (argument, memory.bytes()))
            .unwrap_or_default();
        let proof = Proof::new(self, &attempt.verdict, argument, bytes);
        (attempt, proof)
    }
}
