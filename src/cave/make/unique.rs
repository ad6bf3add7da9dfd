//! Caves to play: one cheapest plan, nothing on the map that it does not need, and twists on the
//! way.
//!
//! The climb works on *drafts*. A draft keeps the cells that its plan does not use, because later
//! mutations build on them, but it is rated as it would be with walls on those cells. Its fitness
//! rises with its pushes and with the positions that a player can get into. It falls with each
//! [twist](super::plan_trace) that is missing, and with the number of cheapest plans.
//!
//! A draft with just one cheapest plan is finished by putting those walls in, and then walling up
//! each cell of floor that has a way round it. Walls make no new plans, so the one plan stays the
//! only one. In this example the plan is `RRd`, and the rock at the top is never touched:
//!
//! ```text
//! draft      finished
//! ###$-      #####
//! @$---      @$--#
//! ##.#-      ##.##
//! ```

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::plan_trace::PlanTrace;
use super::random::{EndsRule, RandomCaves, draw_cell, mutate_near};
use super::solved::SolvedCave;
use super::{Made, Recipe, Wish, edits};
use crate::cave::solver::planes::{self, SmallPlane, TerrainPlanes};
use crate::cave::{Cave, Plan, Tile};
use crate::runtime::budget::Budget;
use crate::runtime::hill_climbing::{Candidate, ChildRequest, Rejection, Suitability};
use crate::{Cell, Limit, Limits};

/// The chances of a wall and of a rock in a random draft. There are more walls than in an ordinary
/// cave, because among many walls a plan is sooner the only one.
const DRAFT_WALL_SHARE: f64 = 0.3;
const DRAFT_ROCK_SHARE: f64 = 0.2;

/// A draft is skipped if it has more positions than this, or takes the solver more steps. A few
/// such drafts would take all the time of the climb.
const MOST_POSITIONS: usize = 5_000;
const MOST_SOLVER_STEPS: u64 = 500;

/// The twists that are asked of a plan are those for at most this many pushes. No draft comes near
/// it, and it keeps an absurd wish from overflowing the fitness.
const MOST_PUSHES_FOR_TWISTS: u64 = 500;

/// The search for a far place to put the treasure ends after about this many positions. It runs for
/// every second child, so it must be short.
const POSITIONS_SEARCHED_FOR_TREASURE: usize = 400;

/// An ideal cave has this many positions for each push after the first. With only one, a player
/// could not go wrong.
const POSITIONS_PER_PUSH: u64 = 3;

/// The generations without gain after which the climb restarts. Drafts get stuck soon, so that pays
/// earlier than for ordinary caves.
const RESTART_AFTER: u64 = 100;

/// What each quality adds to a draft's fitness, or takes from it. A twist counts for more than a
/// push, because it is harder to add later.
const REWARD_PER_PUSH: i64 = 4;
const REWARD_PER_HALF_DOUBLING_OF_POSITIONS: i64 = 3;
const PENALTY_PER_MISSING_TWIST: i64 = 10;
const PENALTY_PER_DOUBLING_OF_PLANS: i64 = 8;

/// Under an open-ended wish, a draft is rated against a target of this many pushes more than it
/// has.
const PUSHES_AHEAD: u64 = 2;

/// The most pushes that a cave gets without a wish. With many more, making it takes many seconds.
const MOST_DEFAULT_PUSHES: usize = 10;

/// The first cave of a pack has this many pushes, which leave room for one twist.
const FEWEST_PUSHES_IN_PACK: u64 = 3;

/// Without a wish, the last cave of a pack has this many pushes more than a single cave would.
const EXTRA_PUSHES_IN_PACK: u64 = 2;

impl Recipe {
    /// Makes `count` [unique](Self::unique) caves, no two of them [alike](Self::unlike), in the
    /// order of their [difficulty](Made::difficulty).
    ///
    /// The pushes asked for rise to the number of the wish, or to one that suits the size. `limits`
    /// hold for each cave. Those that a limit kept from being made come last, as that limit.
    /// Cancelling drops the cave that is being made, and ends the pack with [`Limit::Cancelled`].
    pub fn pack(&self, count: u64, limits: &Limits) -> Vec<Result<Made, Limit>> {
        let most_pushes = match self.wish {
            Wish::Exactly(pushes) | Wish::AtLeast(pushes) => pushes,
            _ => self.default_pushes() + EXTRA_PUSHES_IN_PACK,
        };
        let mut series = self.clone();
        let mut pack = Vec::new();
        for number in 0..count {
            let wish = Wish::Exactly(pushes_in_pack(number, count, most_pushes));
            let made = series
                .sub_recipe(number, self.random.size, wish)
                .make_unique(limits);
            pack.push(series.add_to_series(made, limits));
            if let Some(Err(Limit::Cancelled)) = pack.last() {
                break;
            }
        }
        pack.sort_by_key(|made| match made {
            Ok(made) => made.difficulty.unwrap_or(u64::MAX),
            Err(_) => u64::MAX,
        });
        pack
    }

    /// Makes a unique cave. The drafts are small enough for bit planes, and the result is framed in
    /// walls if the recipe is larger.
    pub(super) fn make_unique(&self, limits: &Limits) -> Result<Made, Limit> {
        let wish = match self.wish {
            Wish::Any => Wish::AtLeast(self.default_pushes()),
            // No map has both one plan and none.
            Wish::Impossible => return Err(Limit::Effort),
            wish => wish,
        };
        let drafts = RandomCaves {
            size: self.size_within(planes::SMALL_SIDE),
            wall_share: DRAFT_WALL_SHARE,
            rock_share: DRAFT_ROCK_SHARE,
            ends: EndsRule::Anywhere,
        };
        let outcome = self.climb.run(
            &limits.holding(self.earlier.bytes()),
            |request| make_draft(&drafts, wish, request),
            |draft, budget| self.finish_draft(draft, budget),
        )?;
        let mut made = self.report(outcome);
        made.cave = edits::framed(&made.cave, self.random.size);
        Ok(made)
    }

    /// The pushes of a unique cave without a wish: as many as come within a second or so. A small
    /// map is held back by its area, and a larger one by its sides. For 8 x 8 that gives 10.
    fn default_pushes(&self) -> u64 {
        let (rows, cols) = self.size_within(planes::SMALL_SIDE);
        let by_area = rows * cols / 4;
        let by_sides = (rows + cols) * 5 / 8;
        by_area.min(by_sides).min(MOST_DEFAULT_PUSHES) as u64
    }

    /// Puts walls on all that a draft's one plan does not need, and skips it if it is a duplicate.
    fn finish_draft(&self, draft: &SolvedCave, budget: &Budget) -> Result<Made, Rejection> {
        let (Some(pushes), Some(plan)) = (draft.pushes, &draft.plan) else {
            unreachable!("a draft without a plan is infeasible");
        };
        let mut cave = PlanTrace::new(&draft.cave, plan).wall_up_unused(&draft.cave);
        wall_up_spare_floor(&mut cave, pushes, budget)?;
        let difficulty = cave.positions_within(pushes, usize::MAX, budget)?;
        self.skip_duplicate(&cave, budget)?;
        Ok(Made {
            cave,
            is_stripped: true,
            difficulty: Some(difficulty),
            ..Made::from_solved(draft.clone())
        })
    }
}

/// The pushes for the cave with this number, from 0, in a pack of `count`. They rise evenly.
fn pushes_in_pack(number: u64, count: u64, most_pushes: u64) -> u64 {
    let whole_rise = most_pushes.saturating_sub(FEWEST_PUSHES_IN_PACK);
    let caves_after = count - 1 - number;
    most_pushes - whole_rise.saturating_mul(caves_after) / (count - 1).max(1)
}

/// Walls up each cell of floor that a plan of so many pushes can do without. One pass is enough,
/// because a cell that is needed stays needed among more walls.
fn wall_up_spare_floor(cave: &mut Cave, pushes: u64, budget: &Budget) -> Result<(), Limit> {
    for index in 0..cave.tiles.len() {
        if cave.tiles[index] == Tile::Floor {
            let walled = edits::with_tile(cave, index, Tile::Wall);
            if walled.has_plan_below(Some(pushes + 1), budget)? {
                *cave = walled;
            }
        }
    }
    Ok(())
}

/// Makes, solves and rates one child.
fn make_draft(
    drafts: &RandomCaves,
    wish: Wish,
    mut request: ChildRequest<'_, SolvedCave>,
) -> Result<Candidate<SolvedCave>, Rejection> {
    let cave = match request.parent {
        Some(SolvedCave {
            cave,
            plan: Some(plan),
            ..
        }) => mutate_draft(drafts, cave, plan, &mut request.rng),
        _ => drafts.draw(&mut request.rng),
    };
    let draft = SolvedCave::within_steps(cave, MOST_SOLVER_STEPS, request.budget)?;
    let (Some(pushes), Some(plan)) = (draft.pushes, &draft.plan) else {
        return Ok(draft.into_candidate(Suitability::Infeasible, None));
    };
    let qualities = DraftQualities::measure(&draft.cave, plan, pushes, wish, request.budget)?;
    Ok(Candidate {
        suitability: qualities.suitability(wish.is_met_by(&draft)),
        fitness: qualities.fitness(),
        restart_after: RESTART_AFTER,
        puzzle: draft,
    })
}

/// Changes a draft next to its plan, because a change elsewhere seldom makes a difference.
///
/// Every second child also has its treasure moved far away, which lengthens the plan at a stroke.
/// Half of those have their explorer moved first.
fn mutate_draft(drafts: &RandomCaves, parent: &Cave, plan: &Plan, rng: &mut Rng) -> Cave {
    let used = PlanTrace::new(parent, plan).used_indices();
    let index = used[rng.u32(..used.len() as u32) as usize];
    let cell = Cell::at(index, parent.cols);
    // Two children in five get the larger of the two changes.
    let mut child = if rng.u8(..5) < 2 {
        drafts.redraw_around(parent, cell, rng)
    } else {
        mutate_near(parent, cell, rng)
    };
    let keeps_ends = rng.bool();
    if keeps_ends {
        return child;
    }
    let new_start = draw_cell(parent, rng);
    if rng.bool() {
        edits::move_end(&mut child, Tile::Explorer, new_start);
    }
    if let Some(far_cell) = farthest_floor(&child, rng) {
        edits::move_end(&mut child, Tile::Treasure, far_cell);
    }
    child
}

/// One of the cells of floor that take the most pushes to reach, as far as a short breadth-first
/// search sees; `None` if it finds that pushing opens no new floor.
fn farthest_floor(cave: &Cave, rng: &mut Rng) -> Option<Cell> {
    let mut terrain = TerrainPlanes::<u16, 16>::new(cave);
    // The treasure is about to move, so rocks may land on its cell.
    terrain.landable = terrain.open;
    let rocks = planes::rocks(cave);
    let start @ [_, start_region] = terrain.position(rocks, planes::bit(cave.explorer));
    let mut seen = FxHashSet::from_iter([start]);
    let mut layer = vec![start];
    let mut unreached = terrain.open - rocks - start_region;
    let mut farthest = SmallPlane::empty();
    while !layer.is_empty() && seen.len() < POSITIONS_SEARCHED_FOR_TREASURE {
        let mut newly_reached = SmallPlane::empty();
        for position in std::mem::take(&mut layer) {
            for next @ [_, region] in terrain.after_each_push(position) {
                if seen.insert(next) {
                    layer.push(next);
                    newly_reached = newly_reached | (region & unreached);
                }
            }
        }
        if newly_reached.any() {
            farthest = newly_reached;
            unreached = unreached - newly_reached;
        }
    }
    let choices: Vec<_> = farthest.bits().collect();
    rng.choice(choices).map(planes::cell)
}

/// What a draft is rated by, measured with walls on the cells that its plan does not use.
struct DraftQualities {
    wish: Wish,
    pushes: u64,
    /// The pushes that the climb aims at.
    target_pushes: u64,
    /// A short plan is held to the twists of the target, so that it grows them early.
    twist_deficit: u64,
    /// The binary logarithm of the number of cheapest plans, rounded up. It is 0 for just one plan.
    doublings_of_plans: u64,
    /// The positions that can be reached with no more pushes than the plan has.
    positions: u64,
}

impl DraftQualities {
    fn measure(
        cave: &Cave,
        plan: &Plan,
        pushes: u64,
        wish: Wish,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let trace = PlanTrace::new(cave, plan);
        let walled = trace.wall_up_unused(cave);
        let plans = walled.plans_by_bound(pushes, MOST_POSITIONS, budget)?;
        let positions = walled.positions_within(pushes, MOST_POSITIONS, budget)?;
        let target_pushes = match wish {
            Wish::Exactly(wanted) | Wish::AtLeast(wanted) => wanted,
            _ => pushes + PUSHES_AHEAD,
        };
        Ok(Self {
            wish,
            pushes,
            target_pushes,
            twist_deficit: trace.twist_deficit(target_pushes.min(MOST_PUSHES_FOR_TWISTS)),
            doublings_of_plans: (plans - 1u8).bits(),
            positions,
        })
    }

    /// The positions that an ideal cave has at least.
    fn target_positions(&self) -> u64 {
        let later_pushes = self.target_pushes.saturating_sub(1);
        later_pushes.saturating_mul(POSITIONS_PER_PUSH).max(1)
    }

    fn fitness(&self) -> i64 {
        // Pushes beyond the target earn nothing, and they count against an exact wish.
        let surplus_pushes = match self.wish {
            Wish::Exactly(wanted) => self.pushes.saturating_sub(wanted),
            _ => 0,
        };
        let net_pushes = self.pushes.min(self.target_pushes) as i64 - surplus_pushes as i64;
        // Positions beyond the target earn nothing either, unless the wish is for a hard cave.
        let positions = match self.wish {
            Wish::Hardest => self.positions,
            _ => self.positions.min(self.target_positions()),
        };
        let half_doublings_of_positions = i64::from(positions.pow(2).ilog2());
        REWARD_PER_PUSH * net_pushes
            + REWARD_PER_HALF_DOUBLING_OF_POSITIONS * half_doublings_of_positions
            - PENALTY_PER_MISSING_TWIST * self.twist_deficit as i64
            - PENALTY_PER_DOUBLING_OF_PLANS * self.doublings_of_plans as i64
    }

    fn suitability(&self, meets_wish: bool) -> Suitability {
        let is_interesting = self.twist_deficit == 0 && self.positions >= self.target_positions();
        if self.doublings_of_plans > 0 {
            Suitability::Infeasible
        } else if meets_wish && is_interesting {
            Suitability::Ideal
        } else if meets_wish || self.wish.is_open_ended_for(Some(self.pushes)) {
            Suitability::MeetsWish
        } else {
            Suitability::MissesWish
        }
    }
}
