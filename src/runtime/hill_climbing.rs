//! Hill climbing with random restarts, which all makers use to look for a puzzle.
//!
//! In the literature this is a (1 + λ) evolution strategy. A maker supplies two functions:
//!
//! - `make_child` mutates the *parent*, or draws a random puzzle if there is none, and rates the
//!   result as a [`Candidate`].
//! - `finish` turns a candidate into a puzzle that can be handed out. It may take idle pieces away,
//!   and it refuses a duplicate of an earlier puzzle. This can be slow, so it is called only for
//!   a candidate that beats the best so far.
//!
//! Each *generation* has [`CHILDREN_PER_GENERATION`] children of one parent. The fittest of them
//! becomes the next parent, unless it is less fit than the old one. After too many generations
//! without gain, the climb *restarts* without a parent. The best puzzle is kept across restarts.
//!
//! # Invariants
//!
//! - The best puzzle is always a finished one. So whenever a limit ends the climb, that puzzle has
//!   every property that was asked for.
//! - The seed alone decides the climb, whatever the threads. Each child has its own stream of
//!   random numbers, and the children are compared in a fixed order.
//!
//! # Example
//!
//! The wish is for a cave of 3 pushes or more, and the fitness is the number of pushes. With four
//! children in place of sixteen, and `X` for an impossible cave, a climb might go like this:
//!
//! | Generation | Children | Next parent | Best puzzle |
//! | --- | --- | --- | --- |
//! | 1 (random) | 0, X, 1, 0 | the child of 1 | the same child, finished |
//! | 2 | X, 0, 1, X | the new child of 1, which is as fit | unchanged |
//! | 3 | 0, X, 0, 0 | unchanged | unchanged |
//! | 4 | 1, 3, X, 2 | | the child of 3, which is ideal and ends the climb |

use fastrand::Rng;

use crate::runtime::budget::Budget;
use crate::runtime::thread_pool::ThreadPool;
use crate::{Limit, Limits};

/// The children of one parent, which are made side by side. The number does not depend on the
/// threads, so neither does the result.
pub(crate) const CHILDREN_PER_GENERATION: u64 = 16;

/// The generations of a climb that has neither a number of its own nor a time limit. Without them,
/// a wish that cannot be met would never end.
pub(crate) const DEFAULT_GENERATIONS: u64 = 2_000;

/// Once a puzzle meets the wish, the climb goes on for this many generations in the hope of an
/// ideal one. More would give more ideal puzzles, but a longer wait wherever there is none.
const EXTRA_GENERATIONS_FOR_IDEAL: u64 = 2_500;

/// How well a puzzle suits its recipe, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Suitability {
    /// It lacks a property that was asked for. It may be a parent, but it is never handed out.
    Infeasible,
    /// It has the properties, but not the number that was wished for.
    MissesWish,
    /// It meets the wish, but a better one is worth some more generations.
    MeetsWish,
    /// Nothing better is looked for, so it ends the climb.
    Ideal,
}

/// A puzzle with its rating.
#[derive(Clone)]
pub(crate) struct Candidate<Puzzle> {
    pub puzzle: Puzzle,
    pub suitability: Suitability,
    /// Higher is nearer to the ideal. The next parent is chosen by this alone.
    pub fitness: i64,
    /// While it is the parent, the climb restarts after more than this many generations without
    /// gain.
    pub restart_after: u64,
}

/// The order in which candidates compete to be handed out: by suitability, and then by fitness.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    suitability: Suitability,
    fitness: i64,
}

impl<Puzzle> Candidate<Puzzle> {
    fn rank(&self) -> Rank {
        Rank {
            suitability: self.suitability,
            fitness: self.fitness,
        }
    }
}

/// Why a child was not made, or a candidate not finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rejection {
    /// It is of no use: for example it takes more work than one child may, or it is a duplicate.
    /// The climb goes on without it.
    Skipped,
    /// One of the caller's limits was reached, which ends the climb.
    Stopped(Limit),
}

impl From<Limit> for Rejection {
    /// [`Limit::Effort`] is none of the caller's limits. A search ends in it at the steps or the
    /// positions that the maker allows one child.
    fn from(limit: Limit) -> Self {
        if limit == Limit::Effort {
            Self::Skipped
        } else {
            Self::Stopped(limit)
        }
    }
}

/// What a maker is given to make one child.
pub(crate) struct ChildRequest<'a, Puzzle> {
    /// The puzzle to mutate. Without one, the child is to be a random puzzle.
    pub parent: Option<&'a Puzzle>,
    /// The generations since the last gain in fitness, or since the start or the last restart.
    pub generations_without_gain: u64,
    /// The child's own random numbers.
    pub rng: Rng,
    pub budget: &'a Budget<'a>,
}

/// The best puzzle of a climb, and how the climb ended.
pub(crate) struct ClimbOutcome<Finished> {
    pub puzzle: Finished,
    pub suitability: Suitability,
    /// The generations of which it is the best. A climb of just so many finds it again.
    pub generations: u64,
    /// What ended the climb; `None` if the puzzle is ideal.
    pub limit: Option<Limit>,
}

impl<Finished> ClimbOutcome<Finished> {
    /// The limit that kept the puzzle from meeting its wish, if one did.
    ///
    /// An *open-ended* wish is for as much as can be had. It is met once the time or the
    /// generations are used up, and missed if another limit comes first.
    pub fn limit_that_spoiled_wish(&self, is_open_ended: bool) -> Option<Limit> {
        let limit = self.limit?;
        let is_met = if is_open_ended {
            matches!(limit, Limit::Time | Limit::Generations)
        } else {
            self.suitability >= Suitability::MeetsWish
        };
        (!is_met).then_some(limit)
    }
}

/// When a child that beats the best puzzle is finished.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum FinishSchedule {
    /// In its own generation.
    #[default]
    EveryGeneration,
    /// After generations 1, 2, 4, 8 and so on and after the last, or at once if it is ideal. This
    /// is for makers whose finishing would otherwise take longer than the climb. The price is that
    /// a limit may lose the later half of the generations.
    AtPowersOfTwo,
}

/// The settings of a climb.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct HillClimb {
    pub seed: u64,
    /// The most generations. Without a number, the time limit ends the climb, or else
    /// [`DEFAULT_GENERATIONS`] do.
    pub generations: Option<u64>,
    pub finish_schedule: FinishSchedule,
}

impl HillClimb {
    /// One of many independent streams of random numbers from the seed.
    pub fn rng(&self, stream: u64) -> Rng {
        // Both numbers are scrambled, so that neighbouring seeds do not share their streams.
        let scrambled_seed = Rng::with_seed(self.seed).u64(..);
        let scrambled_stream = Rng::with_seed(!stream).u64(..);
        Rng::with_seed(scrambled_seed ^ scrambled_stream)
    }

    /// Climbs until a puzzle is ideal or a limit is reached. It fails with that limit if no child
    /// could be finished.
    pub fn run<Puzzle: Clone + Send + Sync, Finished>(
        &self,
        limits: &Limits,
        make_child: impl Fn(ChildRequest<'_, Puzzle>) -> Result<Candidate<Puzzle>, Rejection> + Sync,
        finish: impl FnMut(&Puzzle, &Budget) -> Result<Finished, Rejection>,
    ) -> Result<ClimbOutcome<Finished>, Limit> {
        let budget = &Budget::new(limits);
        let pool = ThreadPool::new(limits.thread_count());
        let mut last_generation = self.most_generations(limits);
        let mut generations_done = 0;
        let mut lineage = Lineage::new();
        let mut best = BestSoFar::new(finish, self.finish_schedule);
        let limit = loop {
            if generations_done >= last_generation {
                break Limit::Generations;
            }
            let attempts = pool.map((0..CHILDREN_PER_GENERATION).collect(), |number| {
                make_child(ChildRequest {
                    parent: lineage.parent.as_ref().map(|parent| &parent.puzzle),
                    generations_without_gain: lineage.generations_without_gain,
                    rng: self.rng(generations_done * CHILDREN_PER_GENERATION + number),
                    budget,
                })
            });
            let limit_of_a_child = attempts.iter().find_map(|attempt| match attempt {
                Err(Rejection::Stopped(limit)) => Some(*limit),
                _ => None,
            });
            let mut children: Vec<_> = attempts.into_iter().filter_map(Result::ok).collect();
            if let Some(limit) = budget.check().err().or(limit_of_a_child) {
                // Which children of this generation were made in time depends on luck, so they
                // count only if there is nothing else to hand out.
                if best.finished.is_none() {
                    best.finish_best_of(&mut children, budget).ok();
                }
                break limit;
            }
            generations_done += 1;
            let is_last = generations_done == last_generation;
            if let Err(limit) = best.update(&mut children, generations_done, is_last, budget) {
                break limit;
            }
            match best.suitability() {
                Some(Suitability::Ideal) => last_generation = generations_done,
                Some(Suitability::MeetsWish) => {
                    last_generation =
                        last_generation.min(generations_done + EXTRA_GENERATIONS_FOR_IDEAL);
                }
                _ => {}
            }
            lineage.choose_parent(children);
        };
        let (Rank { suitability, .. }, puzzle) = best.finished.ok_or(limit)?;
        Ok(ClimbOutcome {
            puzzle,
            suitability,
            generations: best.generations,
            limit: (suitability < Suitability::Ideal).then_some(limit),
        })
    }

    fn most_generations(&self, limits: &Limits) -> u64 {
        match self.generations {
            Some(generations) => generations,
            None if limits.time.is_some() => u64::MAX,
            None => DEFAULT_GENERATIONS,
        }
    }
}

/// The current parent, and how long its line has gone without gain.
struct Lineage<Puzzle> {
    parent: Option<Candidate<Puzzle>>,
    generations_without_gain: u64,
}

impl<Puzzle> Lineage<Puzzle> {
    fn new() -> Self {
        Self {
            parent: None,
            generations_without_gain: 0,
        }
    }

    /// Chooses the next parent from a generation's children and the old parent, or restarts.
    fn choose_parent(&mut self, children: Vec<Candidate<Puzzle>>) {
        self.generations_without_gain += 1;
        if let Some(fittest) = children.into_iter().max_by_key(|child| child.fitness) {
            match &self.parent {
                Some(parent) if fittest.fitness < parent.fitness => {}
                // An equal child replaces its parent, so that the climb drifts across plateaus.
                Some(parent) if fittest.fitness == parent.fitness => self.parent = Some(fittest),
                _ => {
                    self.parent = Some(fittest);
                    self.generations_without_gain = 0;
                }
            }
        }
        if let Some(parent) = &self.parent
            && self.generations_without_gain > parent.restart_after
        {
            *self = Self::new();
        }
    }
}

/// The best finished puzzle of a climb, and the means to finish better ones.
struct BestSoFar<Puzzle, Finished, Finish> {
    /// The puzzle, with the rank of the candidate that it was made from.
    finished: Option<(Rank, Finished)>,
    /// The generations of which `finished` is the best.
    generations: u64,
    /// The best child of the generations since then, which waits for the next power of two.
    postponed: Option<Candidate<Puzzle>>,
    schedule: FinishSchedule,
    finish: Finish,
}

impl<Puzzle, Finished, Finish> BestSoFar<Puzzle, Finished, Finish>
where
    Puzzle: Clone,
    Finish: FnMut(&Puzzle, &Budget) -> Result<Finished, Rejection>,
{
    fn new(finish: Finish, schedule: FinishSchedule) -> Self {
        Self {
            finished: None,
            generations: 0,
            postponed: None,
            schedule,
            finish,
        }
    }

    fn suitability(&self) -> Option<Suitability> {
        self.finished.as_ref().map(|(rank, _)| rank.suitability)
    }

    /// Takes in the children of a generation. Generations are counted from 1.
    fn update(
        &mut self,
        children: &mut Vec<Candidate<Puzzle>>,
        generation: u64,
        is_last: bool,
        budget: &Budget,
    ) -> Result<(), Limit> {
        if self.schedule == FinishSchedule::AtPowersOfTwo
            && let Some(leader) = self.take_leader(children)
        {
            let is_due =
                is_last || generation.is_power_of_two() || leader.suitability == Suitability::Ideal;
            if !is_due {
                self.postponed = Some(leader);
                return Ok(());
            }
            let mut due = vec![leader];
            self.finish_best_of(&mut due, budget)?;
            if due.is_empty() {
                // The leader was a duplicate. The climb can only turn away from duplicates if it
                // learns of each one before that becomes a parent.
                self.schedule = FinishSchedule::EveryGeneration;
            }
        }
        self.finish_best_of(children, budget)?;
        self.generations = generation;
        Ok(())
    }

    /// The best of these children and the postponed candidate, which is then postponed no longer.
    fn take_leader(&mut self, children: &[Candidate<Puzzle>]) -> Option<Candidate<Puzzle>> {
        let postponed = self.postponed.take();
        let all = children.iter().chain(&postponed);
        all.max_by_key(|candidate| candidate.rank()).cloned()
    }

    /// Finishes the best candidate that is an improvement and can be finished. Those that cannot be
    /// finished are removed, so that none of them becomes a parent.
    fn finish_best_of(
        &mut self,
        candidates: &mut Vec<Candidate<Puzzle>>,
        budget: &Budget,
    ) -> Result<(), Limit> {
        while let Some(index) = (0..candidates.len()).max_by_key(|&index| candidates[index].rank())
            && self.is_improved_by(&candidates[index])
        {
            let candidate = &candidates[index];
            match (self.finish)(&candidate.puzzle, budget) {
                Ok(puzzle) => {
                    self.finished = Some((candidate.rank(), puzzle));
                    break;
                }
                Err(Rejection::Skipped) => {
                    candidates.remove(index);
                }
                Err(Rejection::Stopped(limit)) => return Err(limit),
            }
        }
        Ok(())
    }

    fn is_improved_by(&self, candidate: &Candidate<Puzzle>) -> bool {
        let best_rank = self.finished.as_ref().map(|(rank, _)| *rank);
        candidate.suitability > Suitability::Infeasible
            && best_rank.is_none_or(|rank| candidate.rank() > rank)
    }
}
