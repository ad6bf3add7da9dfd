//! Hill-climbing for the makers. The seed alone decides its course, whatever the threads.

use fastrand::Rng;

use crate::budget::Budget;
use crate::crew::Crew;
use crate::{Limit, Limits};

/// Children tried side by side. It does not depend on the threads, so neither does the result.
pub(crate) const BROOD: u64 = 16;

/// Generations in a row without gain, after which the climb starts again from random puzzles.
pub(crate) const PATIENCE: u64 = 400;

/// The generations of a climb that has no other end.
const USUAL_GENERATIONS: u64 = 2_000;

/// Once a puzzle will do, the climb goes on for this many generations in the hope of an ideal one.
const GRACE: u64 = 2_500;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    Short,
    WillDo,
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

impl<P> Rated<P> {
    pub fn new(puzzle: P, is_ideal: bool, height: i64) -> Self {
        Self { puzzle, standing: if is_ideal { Standing::Ideal } else { Standing::Short }, height, patience: PATIENCE }
    }

    fn rank(&self) -> (Standing, i64) {
        (self.standing, self.height)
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

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Climb {
    pub seed: u64,
    pub generations: Option<u64>,
}

impl Climb {
    /// One of many independent streams from the seed.
    pub fn rng(&self, number: u64) -> Rng {
        Rng::with_seed(Rng::with_seed(self.seed).u64(..) ^ Rng::with_seed(!number).u64(..))
    }

    /// The best puzzle, and the generations that were finished. A child that fails with [`Limit::Time`] is only passed over.
    pub fn run<P: Clone + Send + Sync>(
        &self,
        limits: &Limits,
        child: impl Fn(Birth<'_, P>) -> Result<Rated<P>, Limit> + Sync,
    ) -> Result<(Rated<P>, u64), Limit> {
        let (budget, crew) = (&Budget::new(limits), Crew::new(limits.thread_count()));
        let mut last = self.generations.unwrap_or(if limits.time.is_none() { USUAL_GENERATIONS } else { u64::MAX });
        let (mut best, mut parent): (Option<Rated<P>>, Option<Rated<P>>) = (None, None);
        let (mut generation, mut stale, mut ending) = (0, 0, Limit::Time);
        while generation < last {
            let brood = crew.map((0..BROOD).collect(), |number| {
                let (parent, rng) =
                    (parent.as_ref().map(|parent| &parent.puzzle), self.rng(generation * BROOD + number));
                child(Birth { parent, stale, rng, budget })
            });
            let fatal =
                brood.iter().filter_map(|child| child.as_ref().err()).find(|limit| **limit != Limit::Time).copied();
            let finest = brood.iter().flatten().max_by_key(|child| child.rank());
            if let Some(limit) = budget.check().err().or(fatal) {
                // A generation cut short depends on luck, so it counts only if there is nothing else.
                (best, ending) = (best.or_else(|| finest.cloned()), limit);
                break;
            }
            (generation, stale) = (generation + 1, stale + 1);
            if finest.map(Rated::rank) > best.as_ref().map(Rated::rank) {
                best = finest.cloned();
            }
            match best.as_ref().map(|best| best.standing) {
                Some(Standing::Ideal) => break,
                Some(Standing::WillDo) => last = last.min(generation + GRACE),
                _ => {}
            }
            let height = |rated: &Option<Rated<P>>| rated.as_ref().map(|rated| rated.height);
            let highest = brood.into_iter().flatten().max_by_key(|child| child.height);
            if height(&highest) > height(&parent) {
                stale = 0;
            }
            // An equal child replaces its parent, so that the climb drifts across plateaus.
            if height(&highest) >= height(&parent) {
                parent = highest;
            }
            if parent.as_ref().is_some_and(|parent| stale > parent.patience) {
                (parent, stale) = (None, 0);
            }
        }
        best.map(|best| (best, generation)).ok_or(ending)
    }
}
