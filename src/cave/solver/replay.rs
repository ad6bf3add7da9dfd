//! Plays a list of pushes on the real map, with the shortest walks between them.
//!
//! The searches find only pushes, and often on an abstraction that leaves out some rocks. Replaying
//! gives a full plan, or else the *obstacles*: the spots where rocks that the search did not know
//! of are in the way. The search then refines its abstraction with those.

use super::terrain::{Push, Spot, Terrain, opposite};
use crate::cave::{Plan, Tile};
use crate::runtime::budget::Budget;
use crate::{Direction, Limit};

/// Values of [`Player::entered_by`] that are not directions.
const UNREACHED: u8 = 0xFF;
const WALK_ORIGIN: u8 = 4;

/// The memory for each spot: its tile, its `entered_by`, and its place in the queue.
const BYTES_PER_SPOT: usize = 2 + size_of::<Spot>();

pub(super) enum Replay {
    /// The pushes work on the real map.
    Plan(Plan),
    /// They do not, because of these obstacles, which are in the order met.
    Blocked(Vec<Spot>),
}

/// Plays pushes that a search found on an abstraction, and walks on to the treasure.
///
/// `is_known` says whether the search knew of any rock on a spot. The pushes must be legal, and
/// lead to the treasure, if the rocks on all other spots are ignored.
pub(super) fn abstract_plan(
    terrain: &Terrain,
    pushes: &[Push],
    is_known: impl Fn(Spot) -> bool,
    budget: &Budget,
) -> Result<Replay, Limit> {
    let replay = play(terrain, pushes, is_known, budget)?;
    Ok(replay.expect("the search made only legal pushes"))
}

/// The plan with these pushes, if they are legal and lead to the treasure.
pub(super) fn try_plan(
    terrain: &Terrain,
    pushes: &[Push],
    budget: &Budget,
) -> Result<Option<Plan>, Limit> {
    match play(terrain, pushes, |_| true, budget)? {
        Some(Replay::Plan(plan)) => Ok(Some(plan)),
        Some(Replay::Blocked(_)) | None => Ok(None),
    }
}

/// Returns `None` if the pushes fail even when the explorer may pass through unknown rocks.
fn play(
    terrain: &Terrain,
    pushes: &[Push],
    is_known: impl Fn(Spot) -> bool,
    budget: &Budget,
) -> Result<Option<Replay>, Limit> {
    let _memory = budget.reserve(terrain.tiles.len() * BYTES_PER_SPOT)?;
    let mut player = Player::new(terrain);
    for &push in pushes {
        let behind_rock = terrain.next(push.rock, opposite(push.direction as usize));
        if !player.walk_to(behind_rock, &is_known, budget)? || !player.push(push) {
            return Ok(None);
        }
    }
    if !player.walk_to(terrain.treasure, &is_known, budget)? {
        return Ok(None);
    }
    if player.obstacles.is_empty() {
        Ok(Some(Replay::Plan(player.plan)))
    } else {
        Ok(Some(Replay::Blocked(player.obstacles)))
    }
}

/// A play in progress.
struct Player<'a> {
    terrain: &'a Terrain,
    /// The map as it is now.
    tiles: Vec<Tile>,
    explorer: Spot,
    plan: Plan,
    obstacles: Vec<Spot>,
    /// For each spot, the direction in which the current walk's search entered it.
    entered_by: Vec<u8>,
    /// The spots that this search has reached. It has room for all, so it never doubles.
    queue: Vec<Spot>,
}

impl<'a> Player<'a> {
    fn new(terrain: &'a Terrain) -> Self {
        let spot_count = terrain.tiles.len();
        Self {
            terrain,
            tiles: terrain.tiles.clone(),
            explorer: terrain.start,
            plan: Plan::default(),
            obstacles: Vec::new(),
            entered_by: vec![UNREACHED; spot_count],
            queue: Vec::with_capacity(spot_count),
        }
    }

    /// Makes a push from where the explorer stands, and returns whether that was possible. A rock
    /// on the landing does not stop it, but counts as an obstacle.
    fn push(&mut self, Push { rock, direction }: Push) -> bool {
        let landing = self.terrain.next(rock, direction as usize);
        if self.tiles[rock as usize] != Tile::Rock
            || matches!(self.terrain.tile(landing), Tile::Wall | Tile::Treasure)
        {
            return false;
        }
        if self.tiles[landing as usize] == Tile::Rock {
            self.obstacles.push(landing);
        }
        self.tiles[rock as usize] = Tile::Floor;
        self.tiles[landing as usize] = Tile::Rock;
        self.plan.add(direction, true);
        self.explorer = rock;
        true
    }

    /// Walks to `goal` through as few unknown rocks as possible, and returns whether there is a
    /// way. If there is none, the player must not be used again.
    fn walk_to(
        &mut self,
        goal: Spot,
        is_known: impl Fn(Spot) -> bool,
        budget: &Budget,
    ) -> Result<bool, Limit> {
        // A breadth-first search. Unknown rocks wait until all else that is reached is expanded.
        let mut waiting_rocks = Vec::new();
        let mut expanded = 0;
        self.queue.push(self.explorer);
        self.entered_by[self.explorer as usize] = WALK_ORIGIN;
        while self.entered_by[goal as usize] == UNREACHED {
            if expanded == self.queue.len() {
                self.queue.append(&mut waiting_rocks);
            }
            let Some(&spot) = self.queue.get(expanded) else {
                return Ok(false);
            };
            expanded += 1;
            budget.check_at(expanded)?;
            for direction in 0..4 {
                let next = self.terrain.next(spot, direction);
                if self.entered_by[next as usize] != UNREACHED {
                    continue;
                }
                match self.tiles[next as usize] {
                    Tile::Wall => continue,
                    Tile::Rock if is_known(next) => continue,
                    Tile::Rock => waiting_rocks.push(next),
                    _ => self.queue.push(next),
                }
                self.entered_by[next as usize] = direction as u8;
            }
        }

        self.follow_search_to(goal);
        for spot in self.queue.drain(..).chain(waiting_rocks) {
            self.entered_by[spot as usize] = UNREACHED;
        }
        Ok(true)
    }

    /// Moves the explorer along the path to `goal` that the search has found.
    fn follow_search_to(&mut self, goal: Spot) {
        // The path is read backwards, so its moves and its obstacles both have to be reversed.
        let earlier_obstacles = self.obstacles.len();
        let mut moves = Vec::new();
        let mut spot = goal;
        while spot != self.explorer {
            if self.tiles[spot as usize] == Tile::Rock {
                self.obstacles.push(spot);
            }
            let direction = usize::from(self.entered_by[spot as usize]);
            moves.push(Direction::ALL[direction]);
            spot = self.terrain.next(spot, opposite(direction));
        }
        self.obstacles[earlier_obstacles..].reverse();
        for direction in moves.into_iter().rev() {
            self.plan.add(direction, false);
        }
        self.explorer = goal;
    }
}
