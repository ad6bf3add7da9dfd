//! Caves to play: one cheapest plan, nothing on the map that it does not need, and twists on the way.

use rustc_hash::FxHashSet;

use super::breed::{Candidate, Ends};
use super::edits::{framed, with_tile};
use super::{Made, Recipe, Wish, before_tidying};
use crate::budget::Budget;
use crate::cave::rules::Game;
use crate::cave::{Cave, Plan, Tile, planes};
use crate::climb::{Birth, Rated, Standing};
use crate::{Limit, Limits};

/// A child with more positions than this is passed over, since counting them would take all the time.
const MOST_POSITIONS: usize = 50_000;

/// The first cave of a pack has this many pushes, which leave room for one twist.
const FEWEST_PUSHES_IN_A_PACK: u64 = 3;

/// The weights of a child's height. Twists count for more than plain pushes, because they are harder to add later.
const PUSH: i64 = 3;
const TWIST: i64 = 4;
const DOUBLING_OF_PLANS: i64 = 2;

/// What a plan does, and where.
struct Course {
    /// For each cell, whether the explorer or a rock comes there.
    is_used: Vec<bool>,
    /// Pushes that turn a rock, or come back to it after another.
    returns: u64,
    /// Pushes after which the explorer goes back the same way.
    retreats: u64,
    /// Pushes that only go on with the last one.
    repeats: u64,
}

impl Course {
    fn of(cave: &Cave, plan: &Plan) -> Self {
        let mut course = Self { is_used: vec![false; cave.tiles.len()], returns: 0, retreats: 0, repeats: 0 };
        let (mut game, mut moved, mut last_push) = (Game::new(cave), FxHashSet::default(), None);
        course.is_used[cave.explorer.index(cave.cols)] = true;
        for (direction, is_push) in plan.steps() {
            let (to, landing) = game.try_step(direction).expect("the solver's plan is legal");
            [to].into_iter().chain(landing).for_each(|cell| course.is_used[cell.index(cave.cols)] = true);
            course.retreats += u64::from(last_push == Some(direction.opposite()));
            if let Some(landing) = landing {
                let (is_repeat, is_old) = (last_push == Some(direction), moved.remove(&to));
                course.repeats += u64::from(is_repeat);
                course.returns += u64::from(is_old && !is_repeat);
                moved.insert(landing);
            }
            last_push = is_push.then_some(direction);
            game.step(direction).expect("it was tried");
        }
        course
    }

    /// How far it is from being twisty enough for so many pushes.
    fn twists_missing(&self, pushes: u64) -> u64 {
        ((pushes + 1) / 4).saturating_sub(self.returns)
            + ((pushes + 1) / 5).saturating_sub(self.retreats)
            + self.repeats.saturating_sub(pushes.div_ceil(4))
    }

    /// The cave with walls on all else. This plan survives, and walls make no new ones, so the answer stays. Each rock that
    /// is left gets pushed, so without it there would be a cheaper plan.
    fn trimmed(&self, cave: &Cave) -> Cave {
        let tile = |(&tile, &is_used)| if is_used { tile } else { Tile::Wall };
        Cave { tiles: cave.tiles.iter().zip(&self.is_used).map(tile).collect(), ..*cave }
    }
}

/// Walls up the floor that has a way round it. One pass is enough: a cell that is needed stays needed among more walls.
fn wall_up_spare_floor(cave: &mut Cave, pushes: u64, budget: &Budget) -> Result<(), Limit> {
    for index in 0..cave.tiles.len() {
        if cave.tiles[index] == Tile::Floor
            && with_tile(cave, index, Tile::Wall).has_plan_below(Some(pushes + 1), budget)?
        {
            cave.tiles[index] = Tile::Wall;
        }
    }
    Ok(())
}

impl Recipe {
    /// The pushes of a unique cave without a wish: as many as come within a second or so.
    fn usual_pushes(&self) -> u64 {
        let (rows, cols) = self.size_within(planes::SMALL_SIDE);
        (rows * cols / 4).min((rows + cols) * 5 / 8).min(12) as u64
    }

    pub(super) fn design(&self, limits: &Limits) -> Result<Made, Limit> {
        let wish = if self.wish == Wish::Any { Wish::AtLeast(self.usual_pushes()) } else { self.wish };
        let recipe = Self { size: self.size_within(planes::SMALL_SIDE), wish, ends: Ends::Anywhere, ..*self };
        let budget = &Budget::new(limits);
        let (best, generations) = self.climb.run(&before_tidying(limits), |birth| recipe.draft(birth))?;
        let course = best.puzzle.plan.as_ref().map(|plan| Course::of(&best.puzzle.cave, plan));
        let mut made = best.puzzle.into_made(best.standing > Standing::Short, generations);
        if let Some((course, pushes)) = course.zip(made.pushes) {
            made.cave = course.trimmed(&made.cave);
            let is_tidy = wall_up_spare_floor(&mut made.cave, pushes, budget).is_ok();
            made.is_stripped = is_tidy && made.meets_wish;
            made.difficulty = made.cave.positions_within(pushes, usize::MAX, budget).ok();
        }
        Ok(Made { cave: framed(&made.cave, self.size), ..made })
    }

    /// A child keeps its spare cells, from which later ones grow, but is rated as it would be without them.
    fn draft(&self, mut birth: Birth<'_, Candidate>) -> Result<Rated<Candidate>, Limit> {
        let child = self.offspring(&mut birth)?;
        let Some((pushes, plan)) = child.pushes.zip(child.plan.as_ref()) else { return Ok(child.rated(false, None)) };
        let course = Course::of(&child.cave, plan);
        let (trimmed, budget) = (course.trimmed(&child.cave), birth.budget);
        let passed_over = |limit| if limit == Limit::Effort { Limit::Time } else { limit };
        let plans = trimmed.plans_by_bound(pushes, MOST_POSITIONS, budget).map_err(passed_over)?;
        let (wanted, surplus) = match self.wish {
            Wish::Exactly(wanted) => (wanted, pushes.saturating_sub(wanted)),
            Wish::AtLeast(wanted) => (wanted, 0),
            _ => (u64::MAX, 0),
        };
        let gain = match self.wish {
            Wish::Hardest => {
                trimmed.positions_within(pushes, MOST_POSITIONS, budget).map_err(passed_over)?.pow(2).ilog2().into()
            }
            _ => pushes.min(wanted) as i64 - surplus as i64,
        };
        // A short plan is held to the twists of a longer one, so that it grows them early.
        let missing = course.twists_missing(pushes.max(wanted.min(2 * pushes + 4)));
        let doublings = (plans - 1u8).bits() as i64;
        let height = PUSH * gain - TWIST * missing as i64 - DOUBLING_OF_PLANS * doublings;
        let standing = match (doublings == 0, self.is_met(&child)) {
            (true, true) if missing == 0 => Standing::Ideal,
            (true, is_met) if is_met || self.takes_any(&child) => Standing::WillDo,
            _ => Standing::Short,
        };
        Ok(Rated { standing, ..child.rated(false, Some(height)) })
    }

    /// Makes `count` [unique](Self::unique) caves, in the order of their [difficulty](Made::difficulty).
    ///
    /// The pushes asked for rise to the number of the wish, or to one that suits the size. `limits` hold for each cave.
    /// Those that a limit kept from being made come last, and a cancelled one is the end.
    pub fn pack(&self, count: u64, limits: &Limits) -> Vec<Result<Made, Limit>> {
        let most = match self.wish {
            Wish::Exactly(pushes) | Wish::AtLeast(pushes) => pushes,
            _ => self.usual_pushes() * 3 / 2,
        };
        let (fewest, mut pack) = (FEWEST_PUSHES_IN_A_PACK.min(most), Vec::new());
        for number in 0..count {
            let pushes = most - (most - fewest).saturating_mul(count - 1 - number) / (count - 1).max(1);
            pack.push(self.part(number, self.size, Wish::Exactly(pushes)).design(limits));
            if limits.is_cancelled() {
                break;
            }
        }
        pack.sort_by_key(|made| made.as_ref().ok().and_then(|made| made.difficulty).unwrap_or(u64::MAX));
        pack
    }
}
