//! Tells whether a cave repeats one that was made before.
//!
//! Two caves are the same puzzle if one can be played into the other, with no more pushes than its answer has, or with
//! any number if it is impossible. Either may first be turned or mirrored, and a frame of walls does not count.

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet, FxHasher};

use super::breed::Candidate;
use super::edits::placed;
use crate::budget::Budget;
use crate::cave::placement::Placement;
use crate::cave::rules::Game;
use crate::cave::{Cave, Tile};
use crate::{Cell, Limit};

/// The cells of all the positions that one comparison may hold, which take some tens of milliseconds to find. Caves that
/// are not told apart by then count as the same: passing a new one over does no harm.
const MOST_CELLS_SEARCHED: usize = 1 << 20;

/// The solver's steps for the answer of a cave that is compared. Without it, the comparison allows any number of pushes.
const MOST_STEPS: u64 = 100_000;

/// The caves that a new one must differ from.
#[derive(Clone, Debug, Default)]
pub(super) struct Known {
    /// By a hash of what play cannot change, so that few caves need to be compared.
    by_ground: FxHashMap<u64, Vec<Start>>,
    /// The memory that they hold.
    pub bytes: usize,
}

/// A cave without its frame, as the start of a game.
#[derive(Clone, Debug)]
struct Start {
    cave: Cave,
    /// The most pushes that lead to a position of the same puzzle, once a comparison has needed them.
    reach: OnceLock<u64>,
}

/// The eight ways to lay down the smallest rectangle that holds all but walls.
fn placements(cave: &Cave) -> impl Iterator<Item = Placement> + use<> {
    let mut first = cave.explorer;
    let mut last = cave.explorer;
    for (index, _) in cave.tiles.iter().enumerate().filter(|(_, tile)| **tile != Tile::Wall) {
        let cell = Cell::at(index, cave.cols);
        first = Cell::new(first.row.min(cell.row), first.col.min(cell.col));
        last = Cell::new(last.row.max(cell.row), last.col.max(cell.col));
    }
    let size = (last.row + 1 - first.row, last.col + 1 - first.col);
    (0..Placement::SYMMETRIES).map(move |symmetry| Placement { corner: first, size, symmetry })
}

/// A hash of what play cannot change: the size, the walls, the treasure and the number of rocks.
fn ground_hash(cave: &Cave) -> u64 {
    let mut hasher = FxHasher::default();
    cave.size().hash(&mut hasher);
    cave.treasure.hash(&mut hasher);
    cave.tiles.iter().for_each(|&tile| (tile == Tile::Wall).hash(&mut hasher));
    cave.tiles.iter().filter(|&&tile| tile == Tile::Rock).count().hash(&mut hasher);
    hasher.finish()
}

/// The rocks of the game that lie where the goal has none. Each of them takes a push at least.
fn misplaced_rocks(game: &Game, goal: &Cave) -> u64 {
    let is_misplaced =
        |index: usize| goal.tiles[index] != Tile::Rock && game.tile(Cell::at(index, goal.cols)) == Tile::Rock;
    (0..goal.tiles.len()).filter(|&index| is_misplaced(index)).count() as u64
}

impl Start {
    fn new(cave: Cave) -> Self {
        Self { cave, reach: OnceLock::new() }
    }

    fn reach(&self, budget: &Budget) -> Result<u64, Limit> {
        if let Some(&reach) = self.reach.get() {
            return Ok(reach);
        }
        let answer = match Candidate::solved(self.cave.clone(), budget, 1, MOST_STEPS) {
            Ok(solved) => solved.pushes,
            Err(Limit::Effort) => None,
            Err(limit) => return Err(limit),
        };
        Ok(*self.reach.get_or_init(|| answer.unwrap_or(u64::MAX)))
    }

    /// Searches breadth first, by pushes. It says no only if that is proven.
    fn may_lead_to(&self, goal: &Cave, budget: &Budget) -> Result<bool, Limit> {
        let wanted = Game::new(goal).settled();
        let mut layer = vec![Game::new(&self.cave).settled()];
        let mut seen = FxHashSet::from_iter(layer.clone());
        let mut memory = budget.empty_claim();
        if seen.contains(&wanted) {
            return Ok(true);
        }
        for pushes_left in (0..self.reach(budget)?).rev() {
            let mut next = Vec::new();
            for game in layer.iter().filter(|game| misplaced_rocks(game, goal) <= pushes_left + 1) {
                budget.check()?;
                for after in game.after_each_push() {
                    if after == wanted || seen.len() * goal.tiles.len() > MOST_CELLS_SEARCHED {
                        return Ok(true);
                    } else if seen.insert(after.clone()) {
                        memory.grow(2 * (goal.tiles.len() + size_of::<Game>()))?;
                        next.push(after);
                    }
                }
            }
            if next.is_empty() {
                break;
            }
            layer = next;
        }
        Ok(false)
    }
}

impl Known {
    pub fn insert(&mut self, cave: &Cave) {
        let upright = placements(cave).next().expect("there are eight");
        let start = Start::new(placed(cave, upright));
        self.bytes += start.cave.tiles.len() + size_of::<Start>();
        self.by_ground.entry(ground_hash(&start.cave)).or_default().push(start);
    }

    /// Whether the cave may be the same puzzle as one of them.
    pub fn contains(&self, cave: &Cave, budget: &Budget) -> Result<bool, Limit> {
        if self.by_ground.is_empty() {
            return Ok(false);
        }
        for placement in placements(cave) {
            let new = Start::new(placed(cave, placement));
            let alike = self.by_ground.get(&ground_hash(&new.cave)).into_iter().flatten();
            // Equal hashes may be chance.
            for old in alike.filter(|old| old.cave.size() == new.cave.size()) {
                if old.may_lead_to(&new.cave, budget)? || new.may_lead_to(&old.cave, budget)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;

    fn are_the_same(old: &str, new: &str) -> bool {
        let mut known = Known::default();
        known.insert(&old.parse().unwrap());
        known.contains(&new.parse().unwrap(), &Budget::new(&Limits::default())).unwrap()
    }

    #[test]
    fn turning_framing_walking_and_pushing_leave_a_cave_the_same() {
        let cave = "024000\n111131";
        for same in [cave, "000420\n131111", "01\n21\n41\n01\n03\n01", "1111111\n1024000\n1111131", "204000\n111131"] {
            assert!(are_the_same(cave, same), "{same}");
        }
        let after_two_pushes = "000240\n111131";
        assert!(are_the_same(cave, after_two_pushes));
        assert!(are_the_same(after_two_pushes, cave));
    }

    #[test]
    fn caves_with_equal_walls_differ_if_no_play_leads_from_one_to_the_other() {
        assert!(!are_the_same("024000\n111131", "042000\n111131"));
        assert!(!are_the_same("4003\n0000\n2000", "0003\n0000\n2400"));
    }
}
