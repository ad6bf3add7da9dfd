//! Hill-climbing for the makers. The seed alone decides its course, whatever the threads.
//!
//! Each generation has [`BROOD`] children of one parent, and the highest of them is the next parent. A child that beats
//! the best so far is *finished*: the maker tidies it, and checks that it has every property that was asked for.
//! So whenever a limit ends the climb, the best puzzle is fit to be handed out.

use fastrand::Rng;

use crate::runtime::budget::Budget;
use crate::runtime::thread_pool::ThreadPool;
use crate::{Limit, Limits};

/// Children tried side by side. It does not depend on the threads, so neither does the result.
pub(crate) const BROOD: u64 = 16;

/// Generations in a row without gain, after which the climb starts again from random puzzles.
pub(crate) const PATIENCE: u64 = 400;

/// The generations of a climb that has no other end.
pub(crate) const USUAL_GENERATIONS: u64 = 2_000;

/// Once a puzzle will do, the climb goes on for this many generations in the hope of an ideal one.
const GRACE: u64 = 2_500;

/// How well a puzzle suits the recipe, from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    /// It lacks a property that was asked for. It may be a parent, but it is never handed out.
    Unfit,
    /// It has the properties, but not the number that was wished for.
    Short,
    /// It meets the wish, but a better one is worth some more generations.
    WillDo,
    /// It ends the climb.
    Ideal,
}

/// A puzzle, and what the climb needs to know of it.
#[derive(Clone)]
pub(crate) struct Rated<P> {
    pub puzzle: P,
    pub standing: Standing,
    /// Higher is nearer to the ideal.
    pub height: i64,
    /// The generations without gain that it is worth as a parent.
    pub patience: u64,
}

type Rank = (Standing, i64);

impl<P> Rated<P> {
    fn rank(&self) -> Rank {
        (self.standing, self.height)
    }
}

/// Why a child is of no use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rejection {
    /// It takes more work than one child may, or it repeats an earlier puzzle. The climb goes on without it.
    PassedOver,
    /// One of the caller's limits was reached, which ends the climb.
    Stopped(Limit),
}

impl From<Limit> for Rejection {
    /// A search ends in [`Limit::Effort`] at the steps or positions that a maker allows one child.
    fn from(limit: Limit) -> Self {
        if limit == Limit::Effort {
            Self::PassedOver
        } else {
            Self::Stopped(limit)
        }
    }
}

/// What one child is made from.
pub(crate) struct Birth<'a, P> {
    /// Without one, the child is a random puzzle.
    pub parent: Option<&'a P>,
    /// The generations since the last gain.
    pub stale: u64,
    pub rng: Rng,
    pub budget: &'a Budget<'a>,
}

/// The best puzzle of a climb, finished.
pub(crate) struct Summit<F> {
    pub puzzle: F,
    pub standing: Standing,
    /// The generations that it is the best of.
    pub generations: u64,
    /// What ended the climb; `None` if the puzzle is ideal.
    pub limit: Option<Limit>,
}

impl<F> Summit<F> {
    /// The limit that kept the puzzle from meeting its wish, if one did.
    ///
    /// An `open_ended` wish is for as much as can be had. It is met once the time or the generations are used up.
    pub fn shortfall(&self, is_open_ended: bool) -> Option<Limit> {
        match self.limit? {
            Limit::Time | Limit::Generations if is_open_ended => None,
            limit if is_open_ended || self.standing < Standing::WillDo => Some(limit),
            _ => None,
        }
    }
}

/// When a child that beats the record is finished.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Finishing {
    /// In the generation of its birth.
    #[default]
    AtOnce,
    /// After generations 1, 2, 4, 8 and so on and after the last, or at once if it is ideal. This is for finishing that
    /// may take longer than the climb. A limit then loses the later half of the generations at most.
    AtDoublings,
}

/// The best finished puzzle so far.
struct Record<P, F, Finish> {
    best: Option<(Rank, F)>,
    /// The generations of which `best` is the best.
    generations: u64,
    /// The best child of the generations since.
    waiting: Option<Rated<P>>,
    finishing: Finishing,
    finish: Finish,
}

impl<P: Clone, F, Finish: FnMut(&Rated<P>, &Budget) -> Result<F, Rejection>> Record<P, F, Finish> {
    fn standing(&self) -> Option<Standing> {
        self.best.as_ref().map(|((standing, _), _)| *standing)
    }

    /// Takes in the brood of a generation, which is counted from 1.
    fn update(
        &mut self,
        brood: &mut Vec<Rated<P>>,
        generation: u64,
        is_last: bool,
        budget: &Budget,
    ) -> Result<(), Limit> {
        if self.finishing == Finishing::AtDoublings
            && let Some(finest) = brood
                .iter()
                .chain(&self.waiting)
                .max_by_key(|child| child.rank())
                .cloned()
        {
            self.waiting = None;
            if !(is_last || generation.is_power_of_two() || finest.standing == Standing::Ideal) {
                self.waiting = Some(finest);
                return Ok(());
            }
            let mut due = vec![finest];
            self.contest(&mut due, budget)?;
            if due.is_empty() {
                // The climb has come upon an earlier puzzle, and can only turn from those if it learns of each at once.
                self.finishing = Finishing::AtOnce;
            }
        }
        self.contest(brood, budget)?;
        self.generations = generation;
        Ok(())
    }

    /// Takes the best child that beats the record and can be finished. Those that cannot be finished leave the brood, so
    /// that the climb turns elsewhere.
    fn contest(&mut self, brood: &mut Vec<Rated<P>>, budget: &Budget) -> Result<(), Limit> {
        while let Some((number, child)) = brood
            .iter()
            .enumerate()
            .max_by_key(|(_, child)| child.rank())
            && child.standing > Standing::Unfit
            && self
                .best
                .as_ref()
                .is_none_or(|(rank, _)| child.rank() > *rank)
        {
            match (self.finish)(child, budget) {
                Ok(finished) => self.best = Some((child.rank(), finished)),
                Err(Rejection::PassedOver) => drop(brood.remove(number)),
                Err(Rejection::Stopped(limit)) => return Err(limit),
            }
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Climb {
    pub seed: u64,
    pub generations: Option<u64>,
    pub finishing: Finishing,
}

impl Climb {
    /// One of many independent streams from the seed.
    pub fn rng(&self, number: u64) -> Rng {
        Rng::with_seed(Rng::with_seed(self.seed).u64(..) ^ Rng::with_seed(!number).u64(..))
    }

    /// Climbs until a puzzle is ideal or a limit is reached. It fails with that limit if no child could be finished.
    pub fn run<P: Clone + Send + Sync, F>(
        &self,
        limits: &Limits,
        child: impl Fn(Birth<'_, P>) -> Result<Rated<P>, Rejection> + Sync,
        finish: impl FnMut(&Rated<P>, &Budget) -> Result<F, Rejection>,
    ) -> Result<Summit<F>, Limit> {
        let budget = &Budget::new(limits);
        let pool = ThreadPool::new(limits.thread_count());
        let mut last = self.generations.unwrap_or(if limits.time.is_none() {
            USUAL_GENERATIONS
        } else {
            u64::MAX
        });
        let mut record = Record {
            best: None,
            generations: 0,
            waiting: None,
            finishing: self.finishing,
            finish,
        };
        let mut parent: Option<Rated<P>> = None;
        let mut generation = 0;
        let mut stale = 0;
        let limit = loop {
            if generation >= last {
                break Limit::Generations;
            }
            let births = pool.map((0..BROOD).collect(), |number| {
                let parent = parent.as_ref().map(|parent| &parent.puzzle);
                child(Birth {
                    parent,
                    stale,
                    rng: self.rng(generation * BROOD + number),
                    budget,
                })
            });
            let stop = births.iter().find_map(|birth| match birth {
                Err(Rejection::Stopped(limit)) => Some(*limit),
                _ => None,
            });
            let mut brood: Vec<_> = births.into_iter().flatten().collect();
            if let Some(limit) = budget.check().err().or(stop) {
                // A generation cut short depends on luck, so it counts only if there is nothing else.
                if record.best.is_none() {
                    record.contest(&mut brood, budget).ok();
                }
                break limit;
            }
            generation += 1;
            stale += 1;
            if let Err(limit) = record.update(&mut brood, generation, generation == last, budget) {
                break limit;
            }
            match record.standing() {
                Some(Standing::Ideal) => last = generation,
                Some(Standing::WillDo) => last = last.min(generation + GRACE),
                _ => {}
            }
            let height = |rated: &Option<Rated<P>>| rated.as_ref().map(|rated| rated.height);
            let highest = brood.into_iter().max_by_key(|child| child.height);
            if height(&highest) > height(&parent) {
                stale = 0;
            }
            // An equal child replaces its parent, so that the climb drifts across plateaus.
            if height(&highest) >= height(&parent) {
                parent = highest;
            }
            if parent
                .as_ref()
                .is_some_and(|parent| stale > parent.patience)
            {
                parent = None;
                stale = 0;
            }
        };
        let ((standing, _), puzzle) = record.best.ok_or(limit)?;
        Ok(Summit {
            puzzle,
            standing,
            generations: record.generations,
            limit: (standing < Standing::Ideal).then_some(limit),
        })
    }
}
