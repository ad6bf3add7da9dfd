//! Duplicate detection: tells whether a cave repeats one that was made before.
//!
//! Two caves are the same puzzle if one can be played into the other, with no more pushes than its
//! answer has, or with any number if it is impossible. Either may first be turned or mirrored, and
//! a frame of walls does not count. So these three are the same: the second is the first one
//! mirrored, and the third is the first after two pushes.
//!
//! ```text
//! -@$---      ---$@-      ---@$-
//! ####.#      #.####      ####.#
//! ```
//!
//! The earlier caves are filed under a hash of what play cannot change. A new cave is looked up in
//! each of its eight orientations, and only where the hashes agree does a search try to play one
//! cave into the other.
//!
//! The answer errs to one side only: a duplicate is always found, but a new cave may be taken for
//! one if that search grows too large. Skipping a new cave does no harm.

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet, FxHasher};

use super::edits;
use super::solved::SolvedCave;
use crate::cave::rules::Game;
use crate::cave::{Cave, Tile};
use crate::grid::Placement;
use crate::runtime::budget::Budget;
use crate::{Cell, Limit};

/// The cells of all the positions that one comparison may hold, which take some milliseconds to
/// find. Caves that are not told apart by then count as the same.
const MOST_CELLS_SEARCHED: usize = 1 << 18;

/// The solver's steps for the answer of a cave that is compared. Without its answer, the comparison
/// allows any number of pushes.
const MOST_SOLVER_STEPS: u64 = 100_000;

/// The caves that a new one must differ from.
#[derive(Clone, Debug, Default)]
pub(super) struct EarlierCaves {
    /// By their [`invariant_hash`], so that few caves need to be compared.
    by_hash: FxHashMap<u64, Vec<CroppedCave>>,
    bytes: usize,
}

impl EarlierCaves {
    /// The memory that they hold.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn insert(&mut self, cave: &Cave) {
        let cropped = CroppedCave::new(cave, bounding_box(cave));
        self.bytes += cropped.cave.tiles.len() + size_of::<CroppedCave>();
        let hash = invariant_hash(&cropped.cave);
        self.by_hash.entry(hash).or_default().push(cropped);
    }

    /// Whether the cave may be the same puzzle as one of them.
    pub fn contains(&self, cave: &Cave, budget: &Budget) -> Result<bool, Limit> {
        if self.by_hash.is_empty() {
            return Ok(false);
        }
        for placement in bounding_box(cave).with_each_symmetry() {
            let new = CroppedCave::new(cave, placement);
            let Some(with_same_hash) = self.by_hash.get(&invariant_hash(&new.cave)) else {
                continue;
            };
            for old in with_same_hash {
                // Equal hashes may be chance, and only caves of one size can be compared.
                if old.cave.size() != new.cave.size() {
                    continue;
                }
                if old.may_lead_to(&new, budget)? || new.may_lead_to(old, budget)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

/// The smallest rectangle that holds every cell that is no wall, neither turned nor mirrored.
fn bounding_box(cave: &Cave) -> Placement {
    let mut top_left = cave.explorer;
    let mut bottom_right = cave.explorer;
    for (index, &tile) in cave.tiles.iter().enumerate() {
        if tile != Tile::Wall {
            let Cell { row, col } = Cell::at(index, cave.cols);
            top_left = Cell::new(top_left.row.min(row), top_left.col.min(col));
            bottom_right = Cell::new(bottom_right.row.max(row), bottom_right.col.max(col));
        }
    }
    let rows = bottom_right.row + 1 - top_left.row;
    let cols = bottom_right.col + 1 - top_left.col;
    Placement {
        corner: top_left,
        size: (rows, cols),
        symmetry: 0,
    }
}

/// A hash of what play cannot change: the size, the treasure, the walls and the number of rocks.
fn invariant_hash(cave: &Cave) -> u64 {
    let mut hasher = FxHasher::default();
    cave.size().hash(&mut hasher);
    cave.treasure.hash(&mut hasher);
    let mut rocks = 0usize;
    for &tile in &cave.tiles {
        (tile == Tile::Wall).hash(&mut hasher);
        rocks += usize::from(tile == Tile::Rock);
    }
    rocks.hash(&mut hasher);
    hasher.finish()
}

/// A cave without its frame of walls.
#[derive(Clone, Debug)]
struct CroppedCave {
    cave: Cave,
    /// It is worked out only once a comparison needs it.
    answer: OnceLock<QuickAnswer>,
}

/// What the solver finds within [`MOST_SOLVER_STEPS`].
#[derive(Clone, Copy, Debug)]
enum QuickAnswer {
    Pushes(u64),
    Impossible,
    Unknown,
}

impl CroppedCave {
    fn new(cave: &Cave, bounding_box: Placement) -> Self {
        Self {
            cave: edits::cut_out(cave, bounding_box),
            answer: OnceLock::new(),
        }
    }

    fn answer(&self, budget: &Budget) -> Result<QuickAnswer, Limit> {
        if let Some(&answer) = self.answer.get() {
            return Ok(answer);
        }
        let answer = match SolvedCave::within_steps(self.cave.clone(), MOST_SOLVER_STEPS, budget) {
            Ok(solved) => match solved.pushes {
                Some(pushes) => QuickAnswer::Pushes(pushes),
                None => QuickAnswer::Impossible,
            },
            Err(Limit::Effort) => QuickAnswer::Unknown,
            Err(limit) => return Err(limit),
        };
        Ok(*self.answer.get_or_init(|| answer))
    }

    /// Whether the other cave, which has the same size, may be a position of this one. It says no
    /// only if that is proven. The cheap proofs are tried before the search.
    fn may_lead_to(&self, other: &Self, budget: &Budget) -> Result<bool, Limit> {
        let mut rocks_to_move = 0;
        for (index, &tile) in self.cave.tiles.iter().enumerate() {
            if tile == Tile::Rock && other.cave.tiles[index] != Tile::Rock {
                if is_frozen(&self.cave, Cell::at(index, self.cave.cols)) {
                    return Ok(false);
                }
                rocks_to_move += 1;
            }
        }
        let most_pushes = match self.answer(budget)? {
            QuickAnswer::Pushes(pushes) => pushes,
            // No play leads from an impossible cave to one that has a plan.
            QuickAnswer::Impossible if matches!(other.answer(budget)?, QuickAnswer::Pushes(_)) => {
                return Ok(false);
            }
            QuickAnswer::Impossible | QuickAnswer::Unknown => u64::MAX,
        };
        if rocks_to_move > most_pushes {
            return Ok(false);
        }
        search_for_play(&self.cave, &other.cave, most_pushes, budget)
    }
}

/// Whether a rock lies in a square of four cells that are all rocks, walls or off the map. None of
/// those rocks can be the first to move, so none of them ever moves.
fn is_frozen(cave: &Cave, rock: Cell) -> bool {
    let is_blocked = |shift| match rock.shifted(shift, cave.size()) {
        Some(cell) => matches!(cave.tile_at(cell), Tile::Rock | Tile::Wall),
        None => true,
    };
    let diagonals = [(-1, -1), (-1, 1), (1, -1), (1, 1)];
    diagonals.into_iter().any(|(down, right)| {
        is_blocked((down, 0)) && is_blocked((0, right)) && is_blocked((down, right))
    })
}

/// Whether a play of at most `most_pushes` turns `start` into `goal`, by breadth-first search over
/// pushes. If the search grows too large, the goal counts as found.
fn search_for_play(
    start: &Cave,
    goal: &Cave,
    most_pushes: u64,
    budget: &Budget,
) -> Result<bool, Limit> {
    let start_game = Game::new(start).canonical();
    let goal_game = Game::new(goal).canonical();
    if start_game == goal_game {
        return Ok(true);
    }
    let cells = goal.tiles.len();
    // A game is held twice: among those that were seen, and in its layer.
    let bytes_per_game = 2 * (cells + size_of::<Game>());
    let mut memory = budget.reserve_nothing();
    let mut seen = FxHashSet::from_iter([start_game.clone()]);
    let mut layer = vec![start_game];
    let mut pushes_left = most_pushes;
    while pushes_left > 0 && !layer.is_empty() {
        for game in std::mem::take(&mut layer) {
            if misplaced_rocks(&game, goal) > pushes_left {
                continue;
            }
            budget.check()?;
            for after in game.after_each_push() {
                if after == goal_game || seen.len() * cells > MOST_CELLS_SEARCHED {
                    return Ok(true);
                }
                if seen.insert(after.clone()) {
                    memory.grow(bytes_per_game)?;
                    layer.push(after);
                }
            }
        }
        pushes_left -= 1;
    }
    Ok(false)
}

/// The number of the game's rocks that lie where the goal has none. Each takes a push at least.
fn misplaced_rocks(game: &Game, goal: &Cave) -> u64 {
    let is_misplaced = |&index: &usize| {
        goal.tiles[index] != Tile::Rock && game.tile(Cell::at(index, goal.cols)) == Tile::Rock
    };
    (0..goal.tiles.len()).filter(is_misplaced).count() as u64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;

    fn are_the_same(old: &str, new: &str) -> bool {
        let mut earlier = EarlierCaves::default();
        earlier.insert(&old.parse().unwrap());
        earlier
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
        let mut earlier = EarlierCaves::default();
        earlier.insert(&start);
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
            let played = edits::from_fn(start.size(), tile).unwrap();
            assert_eq!(
                earlier.contains(&played, &Budget::new(&limits)),
                Ok(true),
                "{played}"
            );
        }
    }
}
