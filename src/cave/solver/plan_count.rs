//! How many cheapest plans a cave has.

use std::hash::Hash;

use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::cave::rules::Game;
use crate::cave::solver::planes::{self, Ground, Small, bound};
use crate::cave::solver::why::answer;
use crate::cave::{Cave, Plan, Tile};
use crate::count::Count;
use crate::runtime::budget::Budget;
use crate::{Limit, Limits, Verdict};

/// Past this many positions the bound alone prunes too little, and the solver is asked about each.
const MOST_BOUNDED_POSITIONS: usize = 1 << 20;

/// Positions that differ only in where the explorer has walked are equal.
struct Layers<P, F> {
    start: P,
    /// The position after each possible push.
    pushed: F,
    /// The heap memory of one position.
    bytes: usize,
    /// Meeting more ends the work with [`Limit::Effort`].
    most: usize,
}

struct Tally {
    /// The sequences of pushes that lead to the last layer.
    plans: BigUint,
    positions: usize,
}

impl<P: Clone + Eq + Hash, F: Fn(&P) -> I, I: IntoIterator<Item = P>> Layers<P, F> {
    /// Goes `depth` pushes deep, through the positions that `is_kept` with so many pushes left.
    fn tally(
        self,
        depth: u64,
        budget: &Budget,
        is_kept: impl Fn(&P, u64) -> Result<bool, Limit>,
    ) -> Result<Tally, Limit> {
        let (mut seen, mut memory) = (
            FxHashSet::from_iter([self.start.clone()]),
            budget.reserve_nothing(),
        );
        let mut layer = FxHashMap::from_iter([(self.start, BigUint::from(1u8))]);
        for left in (0..depth).rev() {
            let mut next = FxHashMap::<P, BigUint>::default();
            for (position, ways) in &layer {
                budget.check()?;
                for after in (self.pushed)(position) {
                    if let Some(sum) = next.get_mut(&after) {
                        *sum += ways;
                    // A cheapest plan comes to each of its positions as early as can be, or it could be made cheaper.
                    } else if seen.insert(after.clone()) {
                        memory.grow(2 * self.bytes + 4 * size_of::<(P, BigUint)>())?;
                        if is_kept(&after, left)? {
                            next.insert(after, ways.clone());
                        }
                    }
                }
                if seen.len() > self.most {
                    return Err(Limit::Effort);
                }
            }
            layer = next;
        }
        Ok(Tally {
            plans: layer.into_values().sum(),
            positions: seen.len(),
        })
    }
}

impl Cave {
    /// Counts the cheapest plans that differ as sequences of pushes. An impossible cave has none, and one that needs no
    /// push has one.
    ///
    /// ```
    /// let cave: gridwit::cave::Cave = "240\n400\n003".parse()?;
    /// assert_eq!(cave.count_plans(&Default::default())?.to_u64(), Some(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_plans(&self, limits: &Limits) -> Result<Count, Limit> {
        let outcome = self.solve(limits);
        self.count_plans_of(&outcome.verdict, &limits.after(outcome.stats.elapsed))
    }

    /// The verdict must be this cave's.
    pub(crate) fn count_plans_of(
        &self,
        verdict: &Verdict<Plan>,
        limits: &Limits,
    ) -> Result<Count, Limit> {
        let Some(pushes) = answer(verdict)? else {
            return Ok(Count(BigUint::ZERO));
        };
        let budget = &Budget::new(limits);
        match planes::is_small(self)
            .then(|| self.plans_by_bound(pushes, MOST_BOUNDED_POSITIONS, budget))
        {
            None | Some(Err(Limit::Effort | Limit::Memory { .. })) => {
                self.plans_by_solver(pushes, budget)
            }
            Some(plans) => plans,
        }
        .map(Count)
    }

    fn small_layers<'a>(
        &self,
        ground: &'a Ground<u16, 16>,
        most: usize,
    ) -> Layers<[Small; 2], impl Fn(&[Small; 2]) -> Vec<[Small; 2]> + use<'a>> {
        let pushed = |position: &[Small; 2]| ground.after_each_push(*position).collect();
        Layers {
            start: ground.position(planes::rocks(self), planes::bit(self.explorer)),
            pushed,
            bytes: 0,
            most,
        }
    }

    /// For a small cave whose answer is `pushes`.
    pub(in crate::cave) fn plans_by_bound(
        &self,
        pushes: u64,
        most: usize,
        budget: &Budget,
    ) -> Result<BigUint, Limit> {
        let ground = &Ground::new(self);
        // The bound is never too high, and it is 0 only where the treasure can be walked to.
        let is_kept = |[rocks, region]: &[Small; 2], left: u64| {
            let at = region.bits().next().expect("the explorer stands somewhere");
            Ok(u64::from(bound(ground, rocks, at, left as u32).0) <= left)
        };
        self.small_layers(ground, most)
            .tally(pushes, budget, is_kept)
            .map(|tally| tally.plans)
    }

    /// For any cave whose answer is `pushes`. It follows only the positions of cheapest plans.
    pub(in crate::cave) fn plans_by_solver(
        &self,
        pushes: u64,
        budget: &Budget,
    ) -> Result<BigUint, Limit> {
        let is_kept = |game: &Game, left: u64| {
            game.to_cave()
                .map_or(Ok(true), |rest| rest.has_plan_below(Some(left + 1), budget))
        };
        let (start, bytes) = (
            Game::new(self).settled(),
            self.tiles.len() * size_of::<Tile>(),
        );
        let layers = Layers {
            start,
            pushed: Game::after_each_push,
            bytes,
            most: usize::MAX,
        };
        layers
            .tally(pushes, budget, is_kept)
            .map(|tally| tally.plans)
    }

    /// For a small cave: how many positions can be reached with at most `pushes`.
    pub(in crate::cave) fn positions_within(
        &self,
        pushes: u64,
        most: usize,
        budget: &Budget,
    ) -> Result<u64, Limit> {
        let tally = self
            .small_layers(&Ground::new(self), most)
            .tally(pushes, budget, |_, _| Ok(true))?;
        Ok(tally.positions as u64)
    }
}
