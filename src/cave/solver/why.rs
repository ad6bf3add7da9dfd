//! Why a cave has its answer: the rocks that force it, and the ground that the explorer can reach.

use crate::cave::solver::first_entry::NEVER;
use crate::cave::solver::lessons;
use crate::cave::solver::problem::Problem;
use crate::cave::solver::{Approach, Attempt};
use crate::cave::{Cave, Method, Plan, Tile};
use crate::runtime::budget::Budget;
use crate::{Cell, Limit, Limits, Outcome, Verdict};

/// Rocks that alone force a cave's answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Core {
    /// In reading order. Unless it is `unfinished`, taking any one of them away changes the answer.
    pub rocks: Vec<Cell>,
    /// The limit that was reached before all idle rocks were found.
    pub unfinished: Option<Limit>,
}

impl Cave {
    /// Like [`Self::solve`], and then, if there is an answer, finds a core for it. `limits` hold for both together.
    ///
    /// A cave may have several cores. This is the one that is left when rocks are taken away in reading order.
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

    /// The verdict must be this cave's.
    pub(crate) fn core(&self, verdict: &Verdict<Plan>, limits: &Limits) -> Option<Core> {
        let (pushes, mut bare) = (answer(verdict).ok()?, self.clone());
        let unfinished = bare.strip(pushes, &Budget::new(limits)).err();
        Some(Core {
            rocks: bare
                .rock_indices()
                .map(|index| Cell::at(index, self.cols))
                .collect(),
            unfinished,
        })
    }

    /// The cave with floor in place of every rock that is not in the core.
    #[must_use]
    pub fn stripped_to(&self, core: &Core) -> Self {
        let mut bare = self.clone();
        let idle = self.rock_indices().filter(|&index| {
            core.rocks
                .binary_search(&Cell::at(index, self.cols))
                .is_err()
        });
        idle.for_each(|index| bare.tiles[index] = Tile::Floor);
        bare
    }

    /// Every cell on which the explorer can come to stand, with any number of pushes, in reading order.
    pub fn reach(&self, limits: &Limits) -> Result<Vec<Cell>, Limit> {
        lessons::reach(&Problem::new(
            self,
            &Budget::new(limits),
            &Method::ALL,
            false,
        )?)
    }

    fn rock_indices(&self) -> impl Iterator<Item = usize> {
        (0..self.tiles.len()).filter(|&index| self.tiles[index] == Tile::Rock)
    }

    /// Takes away the rocks without which the answer is still `pushes`. A limit leaves some of them in place.
    ///
    /// One pass is enough: fewer rocks never hurt, so a rock that is needed stays needed when others go. For the same
    /// reason, trying many at once gives what trying them one by one would.
    pub(in crate::cave) fn strip(
        &mut self,
        pushes: Option<u64>,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let _memory = budget
            .reserve(self.rock_indices().count() * size_of::<usize>() + 2 * self.tiles.len())?;
        let rocks: Vec<usize> = self.rock_indices().collect();
        let (mut untried, mut handful) = (&rocks[..], 1);
        while !untried.is_empty() {
            budget.check()?;
            let (tried, rest) = untried.split_at(handful.min(untried.len()));
            let mut without = self.clone();
            tried
                .iter()
                .for_each(|&index| without.tiles[index] = Tile::Floor);
            if !without.has_plan_below(pushes, budget)? {
                (*self, untried, handful) = (without, rest, 2 * tried.len());
            } else if tried.len() == 1 {
                untried = rest;
            } else {
                handful = tried.len() / 2;
            }
        }
        Ok(())
    }

    /// Whether some plan has fewer than `pushes`; for `None`, whether there is any.
    pub(in crate::cave) fn has_plan_below(
        &self,
        pushes: Option<u64>,
        budget: &Budget,
    ) -> Result<bool, Limit> {
        let to_beat = pushes.map_or(NEVER, |pushes| pushes as u32);
        let approach = Approach {
            to_beat: Some(to_beat),
            ..Approach::new(budget.limits.thread_count())
        };
        match Attempt::new(self, budget, approach).verdict {
            Verdict::Unknown {
                best: Some((cost, _)),
                ..
            } if cost < u64::from(to_beat) => Ok(true),
            Verdict::Unknown { lower_bound, .. } if lower_bound >= u64::from(to_beat) => Ok(false),
            verdict => Ok(answer(&verdict)?.is_some_and(|cost| cost < u64::from(to_beat))),
        }
    }
}

/// The fewest pushes, or `None` for impossible.
pub(in crate::cave) fn answer(verdict: &Verdict<Plan>) -> Result<Option<u64>, Limit> {
    match *verdict {
        Verdict::Solved { cost, .. } => Ok(Some(cost)),
        Verdict::Impossible => Ok(None),
        Verdict::Unknown { limit, .. } => Err(limit),
    }
}
