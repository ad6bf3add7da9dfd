//! What a plan does, and where.

use rustc_hash::FxHashSet;

use crate::cave::rules::Game;
use crate::cave::{Cave, Plan, Tile};

/// A twisty plan has a twist in so many pushes. More are found too slowly.
const PUSHES_PER_TWIST: u64 = 5;

/// It has at most one repeat in so many, or it would be one rock pushed down a corridor.
const PUSHES_PER_REPEAT: u64 = 3;

pub(super) struct Course {
    /// For each cell, whether the explorer or a rock comes there.
    pub is_used: Vec<bool>,
    /// Pushes that turn a rock or come back to it, and pushes after which the explorer doubles back.
    twists: u64,
    /// Pushes that only go on with the last one.
    repeats: u64,
}

impl Course {
    pub fn of(cave: &Cave, plan: &Plan) -> Self {
        let mut course = Self {
            is_used: vec![false; cave.tiles.len()],
            twists: 0,
            repeats: 0,
        };
        let (mut game, mut moved, mut trodden) =
            (Game::new(cave), FxHashSet::default(), FxHashSet::default());
        let (mut last_push, mut has_doubled_back) = (None, false);
        trodden.insert(cave.explorer);
        for (direction, is_push) in plan.steps() {
            let (to, landing) = game
                .try_step(direction)
                .expect("the solver's plan is legal");
            if !trodden.insert(to) && !std::mem::replace(&mut has_doubled_back, true) {
                course.twists += 1;
            }
            if let Some(landing) = landing {
                let (is_repeat, is_old) = (last_push == Some(direction), moved.remove(&to));
                course.repeats += u64::from(is_repeat);
                course.twists += u64::from(is_old && !is_repeat);
                course.is_used[landing.index(cave.cols)] = true;
                moved.insert(landing);
                has_doubled_back = false;
            }
            last_push = is_push.then_some(direction);
            game.step(direction).expect("it was tried");
        }
        trodden
            .iter()
            .for_each(|cell| course.is_used[cell.index(cave.cols)] = true);
        course
    }

    /// How far it is from being twisty enough for so many pushes.
    pub fn twists_missing(&self, pushes: u64) -> u64 {
        ((pushes + 2) / PUSHES_PER_TWIST).saturating_sub(self.twists)
            + self
                .repeats
                .saturating_sub(pushes.div_ceil(PUSHES_PER_REPEAT))
    }

    /// The cave with walls on all else. This plan survives, and walls make no new ones, so the answer stays. Each rock that
    /// is left gets pushed, so without it there would be a cheaper plan.
    pub fn trimmed(&self, cave: &Cave) -> Cave {
        let tile = |(&tile, &is_used)| if is_used { tile } else { Tile::Wall };
        Cave {
            tiles: cave.tiles.iter().zip(&self.is_used).map(tile).collect(),
            ..*cave
        }
    }
}
