//! Caves to play: one cheapest plan, nothing on the map that it does not need, and twists on the way.

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::breed::{Candidate, Ends};
use super::course::Course;
use super::edits::{framed, mutated_at, with_end, with_tile};
use super::{Made, Recipe, Wish};
use crate::cave::solver::planes::{self, Ground, Small};
use crate::cave::{Cave, Tile};
use crate::runtime::budget::Budget;
use crate::runtime::hill_climbing::{Birth, Rated, Rejection, Standing};
use crate::{Cell, Limit, Limits};

/// The shares of walls and rocks in a draft. Among many walls a plan is sooner the only one.
const DENSITIES: (f64, f64) = (0.3, 0.2);

/// A child with more positions, or that takes the solver more steps, is passed over. Such children would take all the time.
const MOST_POSITIONS: usize = 5_000;
const MOST_STEPS: u64 = 500;

/// The positions that are searched for a far place to put the treasure.
const SCOUTED_POSITIONS: usize = 400;

/// A cave is roomy with so many positions for each push. With one, it would play itself.
const POSITIONS_PER_PUSH: u64 = 3;

/// Drafts get stuck soon, so starting again pays earlier than in other climbs.
const PATIENCE: u64 = 100;

/// The first cave of a pack has this many pushes, which leave room for one twist.
const FEWEST_PUSHES_IN_A_PACK: u64 = 3;

/// The weights of a child's height. Twists count for more than plain pushes, because they are harder to add later.
const PUSH: i64 = 4;
const TWIST: i64 = 10;
const DOUBLING_OF_PLANS: i64 = 8;
const HALF_DOUBLING_OF_POSITIONS: i64 = 3;

/// One of the cells of floor that take the most pushes to reach, as far as a short search sees.
fn farthest_floor(cave: &Cave, rng: &mut Rng) -> Option<Cell> {
    let (open, rocks) = (Ground::<u16, 16>::new(cave), planes::rocks(cave));
    let ground = Ground {
        landable: open.open,
        ..open
    };
    let mut layer = vec![ground.position(rocks, planes::bit(cave.explorer))];
    let (mut seen, mut farthest) = (FxHashSet::from_iter([layer[0]]), Small::empty());
    let mut unreached = ground.open - rocks - layer[0][1];
    while !layer.is_empty() && seen.len() < SCOUTED_POSITIONS {
        layer = layer
            .iter()
            .flat_map(|position| ground.after_each_push(*position))
            .filter(|&next| seen.insert(next))
            .collect();
        let reached = layer
            .iter()
            .fold(Small::empty(), |all, [_, region]| all | *region)
            & unreached;
        if reached.any() {
            (farthest, unreached) = (reached, unreached - reached);
        }
    }
    rng.choice(farthest.bits().collect::<Vec<_>>())
        .map(planes::cell)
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
        (rows * cols / 4).min((rows + cols) * 5 / 8).min(10) as u64
    }

    pub(super) fn design(&self, limits: &Limits) -> Result<Made, Limit> {
        let wish = match self.wish {
            Wish::Any => Wish::AtLeast(self.usual_pushes()),
            // No map has one plan and none.
            Wish::Impossible => return Err(Limit::Effort),
            wish => wish,
        };
        let (walls, rocks) = DENSITIES;
        let size = self.size_within(planes::SMALL_SIDE);
        let recipe = Self {
            size,
            wish,
            walls,
            rocks,
            ends: Ends::Anywhere,
            ..self.clone()
        };
        let summit = self.climb.run(
            &limits.holding(self.known.bytes),
            |birth| recipe.draft(birth),
            |draft, budget| self.tidied(&draft.puzzle, budget),
        )?;
        let made = self.conclude(summit);
        Ok(Made {
            cave: framed(&made.cave, self.size),
            ..made
        })
    }

    /// A draft with walls on all that its one plan does not need. Walls make no new plans, so that plan stays the only one.
    fn tidied(&self, draft: &Candidate, budget: &Budget) -> Result<Made, Rejection> {
        let (pushes, plan) = draft
            .pushes
            .zip(draft.plan.as_ref())
            .expect("a draft without a plan is unfit");
        let mut cave = Course::of(&draft.cave, plan).trimmed(&draft.cave);
        wall_up_spare_floor(&mut cave, pushes, budget)?;
        let difficulty = Some(cave.positions_within(pushes, usize::MAX, budget)?);
        self.if_new(
            Made {
                cave,
                is_stripped: true,
                difficulty,
                ..draft.clone().into_made()
            },
            budget,
        )
    }

    /// A change next to the parent's plan, for elsewhere few change anything.
    fn sketch(&self, parent: Option<&Candidate>, rng: &mut Rng) -> Cave {
        let Some((cave, plan)) =
            parent.and_then(|parent| Some((&parent.cave, parent.plan.as_ref()?)))
        else {
            return self.random(rng);
        };
        let is_used = Course::of(cave, plan).is_used;
        let used: Vec<usize> = (0..is_used.len()).filter(|&index| is_used[index]).collect();
        let cell = Cell::at(used[rng.u32(..used.len() as u32) as usize], cave.cols);
        let child = if rng.u8(..5) < 2 {
            self.redrawn_around(cave, cell, rng)
        } else {
            mutated_at(cave.clone(), cell, rng)
        };
        if rng.bool() {
            return child;
        }
        let start = Cell::at(rng.u32(..cave.tiles.len() as u32) as usize, cave.cols);
        let child = if rng.bool() {
            with_end(child, Tile::Explorer, start)
        } else {
            child
        };
        let goal = farthest_floor(&child, rng).unwrap_or(child.treasure);
        with_end(child, Tile::Treasure, goal)
    }

    /// A child keeps its spare cells, from which later ones grow, but is rated as it would be without them.
    fn draft(&self, birth: Birth<'_, Candidate>) -> Result<Rated<Candidate>, Rejection> {
        let Birth {
            parent,
            mut rng,
            budget,
            ..
        } = birth;
        let child = Candidate::solved(self.sketch(parent, &mut rng), budget, 1, MOST_STEPS)?;
        let Some((pushes, plan)) = child.pushes.zip(child.plan.as_ref()) else {
            return Ok(child.rated(Standing::Unfit, None));
        };
        let course = Course::of(&child.cave, plan);
        let trimmed = course.trimmed(&child.cave);
        let plans = trimmed.plans_by_bound(pushes, MOST_POSITIONS, budget)?;
        let positions = trimmed.positions_within(pushes, MOST_POSITIONS, budget)?;
        // A short plan is held to the twists of a longer one, so that it grows them early.
        let (wanted, surplus) = match self.wish {
            Wish::Exactly(wanted) => (wanted, pushes.saturating_sub(wanted)),
            Wish::AtLeast(wanted) => (wanted, 0),
            _ => (pushes + 2, 0),
        };
        let (missing, doublings) = (
            course.twists_missing(wanted.min(MOST_STEPS)),
            (plans - 1u8).bits() as i64,
        );
        let roomy = wanted
            .saturating_sub(1)
            .saturating_mul(POSITIONS_PER_PUSH)
            .max(1);
        let room = if self.wish == Wish::Hardest {
            positions
        } else {
            positions.min(roomy)
        };
        let height = PUSH * (pushes.min(wanted) as i64 - surplus as i64)
            + HALF_DOUBLING_OF_POSITIONS * i64::from(room.pow(2).ilog2())
            - TWIST * missing as i64
            - DOUBLING_OF_PLANS * doublings;
        let is_met = self.is_met(&child);
        let standing = if doublings > 0 {
            Standing::Unfit
        } else if is_met && missing == 0 && positions >= roomy {
            Standing::Ideal
        } else if is_met || self.is_open_ended(child.pushes) {
            Standing::WillDo
        } else {
            Standing::Short
        };
        Ok(Rated {
            patience: PATIENCE,
            ..child.rated(standing, Some(height))
        })
    }

    /// Makes `count` [unique](Self::unique) caves, no two of them [alike](Self::unlike), in the order of their
    /// [difficulty](Made::difficulty).
    ///
    /// The pushes asked for rise to the number of the wish, or to one that suits the size. `limits` hold for each cave.
    /// Those that a limit kept from being made come last, as that limit. Cancelling drops the cave that is being made,
    /// and ends the pack with [`Limit::Cancelled`].
    pub fn pack(&self, count: u64, limits: &Limits) -> Vec<Result<Made, Limit>> {
        let most = match self.wish {
            Wish::Exactly(pushes) | Wish::AtLeast(pushes) => pushes,
            _ => self.usual_pushes() + 2,
        };
        let fewest = FEWEST_PUSHES_IN_A_PACK.min(most);
        let mut recipe = self.clone();
        let mut pack = Vec::new();
        for number in 0..count {
            let pushes =
                most - (most - fewest).saturating_mul(count - 1 - number) / (count - 1).max(1);
            let made = recipe
                .part(number, self.size, Wish::Exactly(pushes))
                .design(limits);
            pack.push(recipe.admit(made, limits));
            if let Some(Err(Limit::Cancelled)) = pack.last() {
                break;
            }
        }
        pack.sort_by_key(|made| {
            made.as_ref()
                .ok()
                .and_then(|made| made.difficulty)
                .unwrap_or(u64::MAX)
        });
        pack
    }
}
