//! Tells whether a cave repeats one that was made before.
//!
//! Two caves are the same puzzle if one can be played into the other, with no more pushes than its answer has, or with
//! any number if it is impossible. Either may first be turned or mirrored, and a frame of walls does not count.

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet, FxHasher};

use super::breed::Candidate;
use super::edits::placed;
use crate::cave::rules::Game;
use crate::cave::{Cave, Tile};
use crate::grid::Placement;
use crate::runtime::budget::Budget;
use crate::{Cell, Limit};

/// The cells of all the positions that one comparison may hold, which take some milliseconds to find. Caves that
/// are not told apart by then count as the same: passing a new one over does no harm.
const MOST_CELLS_SEARCHED: usize = 1 << 18;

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
    /// It is found once a comparison needs it.
    answer: OnceLock<Answer>,
}

#[derive(Clone, Copy, Debug)]
enum Answer {
    Pushes(u64),
    Impossible,
    /// The solver needs more than [`MOST_STEPS`].
    Unknown,
}

/// The eight ways to lay down the smallest rectangle that holds all but walls.
fn placements(cave: &Cave) -> impl Iterator<Item = Placement> + use<> {
    let mut first = cave.explorer;
    let mut last = cave.explorer;
    for (index, _) in cave
        .tiles
        .iter()
        .enumerate()
        .filter(|(_, tile)| **tile != Tile::Wall)
    {
        let cell = Cell::at(index, cave.cols);
        first = Cell::new(first.row.min(cell.row), first.col.min(cell.col));
        last = Cell::new(last.row.max(cell.row), last.col.max(cell.col));
    }
    let size = (last.row + 1 - first.row, last.col + 1 - first.col);
    (0..Placement::SYMMETRIES).map(move |symmetry| Placement {
        corner: first,
        size,
        symmetry,
    })
}

/// A hash of what play cannot change: the size, the walls, the treasure and the number of rocks.
fn ground_hash(cave: &Cave) -> u64 {
    let mut hasher = FxHasher::default();
    cave.size().hash(&mut hasher);
    cave.treasure.hash(&mut hasher);
    cave.tiles
        .iter()
        .for_each(|&tile| (tile == Tile::Wall).hash(&mut hasher));
    cave.tiles
        .iter()
        .filter(|&&tile| tile == Tile::Rock)
        .count()
        .hash(&mut hasher);
    hasher.finish()
}

/// The rocks of the game that lie where the goal has none. Each of them takes a push at least.
fn misplaced_rocks(game: &Game, goal: &Cave) -> u64 {
    let is_misplaced = |index: usize| {
        goal.tiles[index] != Tile::Rock && game.tile(Cell::at(index, goal.cols)) == Tile::Rock
    };
    (0..goal.tiles.len())
        .filter(|&index| is_misplaced(index))
        .count() as u64
}

/// Whether a rock lies in a square of four cells that are all rocks, walls or off the map. None of those rocks can be the
/// first to move, so none ever does.
fn is_frozen(cave: &Cave, rock: Cell) -> bool {
    let is_blocked = |shift| {
        let tile = rock
            .shifted(shift, cave.size())
            .map(|cell| cave.tiles[cell.index(cave.cols)]);
        matches!(tile, None | Some(Tile::Rock | Tile::Wall))
    };
    let corners = [(-1, -1), (-1, 1), (1, -1), (1, 1)];
    corners.into_iter().any(|(down, right)| {
        [(down, 0), (0, right), (down, right)]
            .into_iter()
            .all(is_blocked)
    })
}

impl Start {
    fn new(cave: Cave) -> Self {
        Self {
            cave,
            answer: OnceLock::new(),
        }
    }

    fn answer(&self, budget: &Budget) -> Result<Answer, Limit> {
        if let Some(&answer) = self.answer.get() {
            return Ok(answer);
        }
        let answer = match Candidate::solved(self.cave.clone(), budget, 1, MOST_STEPS) {
            Ok(solved) => solved.pushes.map_or(Answer::Impossible, Answer::Pushes),
            Err(Limit::Effort) => Answer::Unknown,
            Err(limit) => return Err(limit),
        };
        Ok(*self.answer.get_or_init(|| answer))
    }

    /// Whether the other cave, of the same size, may be a position of this one. It says no only if that is proven.
    fn may_lead_to(&self, other: &Self, budget: &Budget) -> Result<bool, Limit> {
        let must_move = |&index: &usize| {
            self.cave.tiles[index] == Tile::Rock && other.cave.tiles[index] != Tile::Rock
        };
        let rocks_to_move = (0..self.cave.tiles.len()).filter(must_move);
        if rocks_to_move
            .clone()
            .any(|index| is_frozen(&self.cave, Cell::at(index, self.cave.cols)))
        {
            return Ok(false);
        }
        let most_pushes = match self.answer(budget)? {
            Answer::Pushes(pushes) => pushes,
            // No play leads from an impossible cave to one that has a plan.
            Answer::Impossible if matches!(other.answer(budget)?, Answer::Pushes(_)) => {
                return Ok(false);
            }
            Answer::Impossible | Answer::Unknown => u64::MAX,
        };
        if rocks_to_move.count() as u64 > most_pushes {
            return Ok(false);
        }
        self.search_for(&other.cave, most_pushes, budget)
    }

    /// Searches breadth first, by pushes. If the search grows too large, the goal counts as found.
    fn search_for(&self, goal: &Cave, most_pushes: u64, budget: &Budget) -> Result<bool, Limit> {
        let wanted = Game::new(goal).settled();
        let mut layer = vec![Game::new(&self.cave).settled()];
        let mut seen = FxHashSet::from_iter(layer.clone());
        let mut memory = budget.reserve_nothing();
        if seen.contains(&wanted) {
            return Ok(true);
        }
        for pushes_left in (0..most_pushes).rev() {
            let mut next = Vec::new();
            for game in layer
                .iter()
                .filter(|game| misplaced_rocks(game, goal) <= pushes_left + 1)
            {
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
        self.by_ground
            .entry(ground_hash(&start.cave))
            .or_default()
            .push(start);
    }

    /// Whether the cave may be the same puzzle as one of them.
    pub fn contains(&self, cave: &Cave, budget: &Budget) -> Result<bool, Limit> {
        if self.by_ground.is_empty() {
            return Ok(false);
        }
        for placement in placements(cave) {
            let new = Start::new(placed(cave, placement));
            let alike = self
                .by_ground
                .get(&ground_hash(&new.cave))
                .into_iter()
                .flatten();
            // Equal hashes may be chance.
            for old in alike.filter(|old| old.cave.size() == new.cave.size()) {
                if old.may_lead_to(&new, budget)? || new.may_lead_to(old, budget)? {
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
        known
            .contains(&new.parse().unwrap(), &Budget::new(&Limits::default()))
            .unwrap()
    }

    #[test]
    fn turning_framing_walking_and_pushing_leave_a_cave_the_same() {
        let cave = "024000\n111131";
        for same in [
            cave,
            "000420\n131111",
            "01\n21\n41\n01\n03\n01",
            "1111111\n1024000\n1111131",
            "204000\n111131",
        ] {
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

    #[test]
    fn every_position_of_an_impossible_cave_is_the_same_as_its_start() {
        let start: Cave = "000443\n040044\n004400\n200000".parse().unwrap();
        let mut known = Known::default();
        known.insert(&start);
        let limits = Limits::default();
        let rng = &mut fastrand::Rng::with_seed(1);
        for _ in 0..100 {
            let mut position = crate::cave::Position::new(&start);
            for _ in 0..30 {
                position
                    .play(rng.choice(position.legal_moves()).unwrap())
                    .unwrap();
            }
            let tile = |cell| position.tile(cell).unwrap();
            let played = super::super::edits::drawn(start.size(), tile).unwrap();
            assert_eq!(
                known.contains(&played, &Budget::new(&limits)),
                Ok(true),
                "{played}"
            );
        }
    }
}
