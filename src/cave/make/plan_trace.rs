//! Follows a plan, to see which cells it uses and how interesting it is to play.
//!
//! A *twist* is something that a player is slow to think of. There are two kinds:
//!
//! - a push that turns a rock, or comes back to one that was pushed earlier;
//! - doubling back: a step onto a cell where the explorer has stood before. This counts at most
//!   once between two pushes.
//!
//! A *repeat* is the dull opposite: a push that goes straight on from the push just before it.
//!
//! For example, `RRd` has one repeat and no twist. In `RurD` the explorer walks round the rock and
//! turns it, which is one twist.

use rustc_hash::FxHashSet;

use crate::cave::rules::{Game, LegalStep};
use crate::cave::{Cave, Plan, Tile};

/// A plan should have one twist in this many pushes. Plans with more are found too slowly.
const PUSHES_PER_TWIST: u64 = 5;

/// It should have at most one repeat in this many pushes. With many more, it is little else than
/// one rock pushed down a corridor.
const PUSHES_PER_REPEAT: u64 = 3;

/// What a plan does on its cave.
pub(super) struct PlanTrace {
    /// For each cell in reading order, whether the explorer or a rock comes there.
    is_used: Vec<bool>,
    twists: u64,
    repeats: u64,
}

impl PlanTrace {
    /// The plan must be legal on the cave.
    pub fn new(cave: &Cave, plan: &Plan) -> Self {
        let mut trace = Self {
            is_used: vec![false; cave.tiles.len()],
            twists: 0,
            repeats: 0,
        };
        let mut game = Game::new(cave);
        let mut visited = FxHashSet::from_iter([cave.explorer]);
        // Where the rocks that have been pushed lie now.
        let mut moved_rocks = FxHashSet::default();
        // The direction of the previous step, if that was a push.
        let mut previous_push = None;
        let mut has_doubled_back_since_push = false;
        for (direction, is_push) in plan.steps() {
            let LegalStep { to, landing } = game
                .try_step(direction)
                .expect("the solver's plan is legal");
            let was_visited = !visited.insert(to);
            if was_visited && !has_doubled_back_since_push {
                has_doubled_back_since_push = true;
                trace.twists += 1;
            }
            if let Some(landing) = landing {
                let was_moved = moved_rocks.remove(&to);
                moved_rocks.insert(landing);
                if previous_push == Some(direction) {
                    trace.repeats += 1;
                } else if was_moved {
                    trace.twists += 1;
                }
                trace.is_used[landing.index(cave.cols)] = true;
                has_doubled_back_since_push = false;
            }
            previous_push = is_push.then_some(direction);
            game.step(direction).expect("the step was tried");
        }
        for cell in visited {
            trace.is_used[cell.index(cave.cols)] = true;
        }
        trace
    }

    /// The places, in reading order, of the cells that the explorer or a rock comes to.
    pub fn used_indices(&self) -> Vec<usize> {
        (0..self.is_used.len())
            .filter(|&index| self.is_used[index])
            .collect()
    }

    /// How far the plan is from being interesting enough for one of so many pushes: the twists that
    /// it lacks, plus the repeats that it has too many.
    pub fn twist_deficit(&self, pushes: u64) -> u64 {
        // This rounds to the nearest number, so the first twist is due at three pushes.
        let twists_wanted = (pushes + PUSHES_PER_TWIST / 2) / PUSHES_PER_TWIST;
        let repeats_allowed = pushes.div_ceil(PUSHES_PER_REPEAT);
        twists_wanted.saturating_sub(self.twists) + self.repeats.saturating_sub(repeats_allowed)
    }

    /// The cave with walls on all cells that the plan does not use.
    ///
    /// The plan survives, and walls make no new plans, so a cheapest plan stays one. Each rock that
    /// is left gets pushed, so without it there would be a cheaper plan: the cave is stripped.
    pub fn wall_up_unused(&self, cave: &Cave) -> Cave {
        let mut walled = cave.clone();
        for (tile, &is_used) in walled.tiles.iter_mut().zip(&self.is_used) {
            if !is_used {
                *tile = Tile::Wall;
            }
        }
        walled
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn twists_and_repeats(plan: &str) -> (u64, u64) {
        let cave = "0000\n2400\n0003".parse().unwrap();
        let trace = PlanTrace::new(&cave, &plan.parse().unwrap());
        (trace.twists, trace.repeats)
    }

    #[test]
    fn turning_a_rock_and_doubling_back_are_twists_and_pushing_on_is_a_repeat() {
        assert_eq!(twists_and_repeats("RRd"), (0, 1));
        assert_eq!(twists_and_repeats("RurD"), (1, 0));
        assert_eq!(twists_and_repeats("Rlrl"), (1, 0));
    }
}
