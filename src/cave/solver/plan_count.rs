//! Counts the cheapest plans of a cave whose answer is known.
//!
//! This is a breadth-first search with one layer for each push, in which every position carries the
//! number of push sequences that lead to it. Positions that differ only by a walk are equal. A
//! position is dropped if it cannot reach the treasure with the pushes that are left. On a small
//! map the first-entry bound tells that cheaply but not always. Otherwise the solver is asked.

use std::hash::Hash;

use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};

use super::planes::{self, SMALL_SIDE, SmallPlane, TerrainPlanes};
use super::why::fewest_pushes;
use crate::cave::rules::Game;
use crate::cave::{Cave, Plan, Tile};
use crate::runtime::big_count::Count;
use crate::runtime::budget::Budget;
use crate::{Limit, Limits, Verdict};

/// Past this many positions the bound alone prunes too little, and the solver is asked about each.
const MOST_BOUNDED_POSITIONS: usize = 1 << 20;

/// A position of a small map: its rocks, and the explorer's region.
type SmallPosition = [SmallPlane; 2];

/// The breadth-first search, for any representation of positions.
struct LayeredSearch<Position, Successors> {
    start: Position,
    /// Gives the position after each possible push.
    successors: Successors,
    heap_bytes_per_position: usize,
    /// Meeting more positions than this ends the search with [`Limit::Effort`].
    most_positions: usize,
}

struct LayerCounts {
    /// The sequences of pushes that lead to the last layer.
    plans: BigUint,
    /// All positions met, including those that were dropped.
    positions: usize,
}

impl<Position, Successors, Positions> LayeredSearch<Position, Successors>
where
    Position: Clone + Eq + Hash,
    Successors: Fn(&Position) -> Positions,
    Positions: IntoIterator<Item = Position>,
{
    /// Goes `depth` pushes deep. `is_kept` is asked about each new position, with the pushes that
    /// are left after it.
    fn count(
        self,
        depth: u64,
        budget: &Budget,
        is_kept: impl Fn(&Position, u64) -> Result<bool, Limit>,
    ) -> Result<LayerCounts, Limit> {
        // A position is in two hash tables, each of which may be half empty.
        let bytes_per_position =
            2 * self.heap_bytes_per_position + 4 * size_of::<(Position, BigUint)>();
        let mut memory = budget.reserve_nothing();
        let mut seen = FxHashSet::from_iter([self.start.clone()]);
        let mut layer = FxHashMap::from_iter([(self.start, BigUint::from(1u8))]);
        for pushes_left in (0..depth).rev() {
            let mut next_layer = FxHashMap::<Position, BigUint>::default();
            for (position, sequences) in &layer {
                budget.check()?;
                for successor in (self.successors)(position) {
                    if let Some(sum) = next_layer.get_mut(&successor) {
                        *sum += sequences;
                    } else if seen.insert(successor.clone()) {
                        // A position of an earlier layer is skipped. A cheapest plan comes to each
                        // of its positions as early as can be, or it could be made cheaper.
                        memory.grow(bytes_per_position)?;
                        if is_kept(&successor, pushes_left)? {
                            next_layer.insert(successor, sequences.clone());
                        }
                    }
                }
                if seen.len() > self.most_positions {
                    return Err(Limit::Effort);
                }
            }
            layer = next_layer;
        }
        Ok(LayerCounts {
            plans: layer.into_values().sum(),
            positions: seen.len(),
        })
    }
}

impl Cave {
    /// Counts the cheapest plans that differ as sequences of pushes. An impossible cave has none,
    /// and one that needs no push has one.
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

    /// Like [`Self::count_plans`], given the verdict, which must be this cave's.
    pub(crate) fn count_plans_of(
        &self,
        verdict: &Verdict<Plan>,
        limits: &Limits,
    ) -> Result<Count, Limit> {
        let Some(pushes) = fewest_pushes(verdict)? else {
            return Ok(Count(BigUint::ZERO));
        };
        let budget = Budget::new(limits);
        if planes::is_small(self) {
            match self.plans_by_bound(pushes, MOST_BOUNDED_POSITIONS, &budget) {
                // The solver keeps far fewer positions, so it may still succeed.
                Err(Limit::Effort | Limit::Memory { .. }) => {}
                result => return result.map(Count),
            }
        }
        self.plans_by_solver(pushes, &budget).map(Count)
    }

    fn search_on_planes<'a>(
        &self,
        ground: &'a TerrainPlanes<u16, SMALL_SIDE>,
        most_positions: usize,
    ) -> LayeredSearch<SmallPosition, impl Fn(&SmallPosition) -> Vec<SmallPosition> + use<'a>> {
        LayeredSearch {
            start: ground.position(planes::rocks(self), planes::bit(self.explorer)),
            successors: |position: &SmallPosition| ground.after_each_push(*position).collect(),
            heap_bytes_per_position: 0,
            most_positions,
        }
    }

    /// Counts the plans of a small cave whose answer is `pushes`, pruning by the first-entry bound.
    pub(in crate::cave) fn plans_by_bound(
        &self,
        pushes: u64,
        most_positions: usize,
        budget: &Budget,
    ) -> Result<BigUint, Limit> {
        let ground = TerrainPlanes::new(self);
        // The bound is never too high, so no plan is lost. It is 0 only where the treasure can be
        // walked to, so the last layer holds nothing but the ends of plans.
        let is_kept = |[rocks, region]: &SmallPosition, pushes_left: u64| {
            let explorer = region.bits().next().expect("the explorer stands somewhere");
            let need = planes::bound(&ground, rocks, explorer, pushes_left as u32).need;
            Ok(u64::from(need) <= pushes_left)
        };
        let search = self.search_on_planes(&ground, most_positions);
        Ok(search.count(pushes, budget, is_kept)?.plans)
    }

    /// Counts the plans of any cave whose answer is `pushes`. It asks the solver about each
    /// position, and so follows only those of cheapest plans.
    pub(in crate::cave) fn plans_by_solver(
        &self,
        pushes: u64,
        budget: &Budget,
    ) -> Result<BigUint, Limit> {
        let is_kept = |game: &Game, pushes_left: u64| match game.to_cave() {
            Some(rest) => rest.has_plan_below(Some(pushes_left + 1), budget),
            // The game is won.
            None => Ok(true),
        };
        let search = LayeredSearch {
            start: Game::new(self).canonical(),
            successors: Game::after_each_push,
            heap_bytes_per_position: self.tiles.len() * size_of::<Tile>(),
            most_positions: usize::MAX,
        };
        Ok(search.count(pushes, budget, is_kept)?.plans)
    }

    /// How many positions of a small cave can be reached with at most `pushes`.
    pub(in crate::cave) fn positions_within(
        &self,
        pushes: u64,
        most_positions: usize,
        budget: &Budget,
    ) -> Result<u64, Limit> {
        let ground = TerrainPlanes::new(self);
        let search = self.search_on_planes(&ground, most_positions);
        let counts = search.count(pushes, budget, |_, _| Ok(true))?;
        Ok(counts.positions as u64)
    }
}
