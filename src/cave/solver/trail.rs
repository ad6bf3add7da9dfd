//! From a list of pushes to a plan with the shortest walks between them.

use crate::cave::solver::terrain::{Push, Spot, Terrain};
use crate::cave::{Plan, Tile};
use crate::runtime::budget::Budget;
use crate::{Direction, Limit};

const UNSEEN: u8 = 0xFF;
const ORIGIN: u8 = 4;

pub(in crate::cave) enum Trail {
    Plan(Plan),
    /// The spots where rocks that the search left out are in the way, in the order met.
    Spoilt(Vec<Spot>),
}

struct Walker<'a> {
    terrain: &'a Terrain,
    tiles: Vec<Tile>,
    /// The direction of the step by which the current search reached each spot.
    came: Vec<u8>,
    /// The spots that the current search has reached. It has room for all, so it never doubles.
    queue: Vec<Spot>,
    at: Spot,
    plan: Plan,
    spoilers: Vec<Spot>,
}

/// Plays `pushes` and walks to the treasure. They must be legal once the rocks on spots that are not `exact` are gone.
pub(in crate::cave) fn follow(
    terrain: &Terrain,
    pushes: &[Push],
    exact: impl Fn(Spot) -> bool,
    budget: &Budget,
) -> Result<Trail, Limit> {
    Ok(play(terrain, pushes, exact, budget)?.expect("the search made only legal pushes"))
}

/// The plan of these pushes, if they can be played and lead to the treasure.
pub(in crate::cave) fn attempt(
    terrain: &Terrain,
    pushes: &[Push],
    budget: &Budget,
) -> Result<Option<Plan>, Limit> {
    Ok(
        if let Some(Trail::Plan(plan)) = play(terrain, pushes, |_| true, budget)? {
            Some(plan)
        } else {
            None
        },
    )
}

fn play(
    terrain: &Terrain,
    pushes: &[Push],
    exact: impl Fn(Spot) -> bool,
    budget: &Budget,
) -> Result<Option<Trail>, Limit> {
    let spots = terrain.tiles.len();
    let _memory = budget.reserve(spots * (2 + size_of::<Spot>()))?;
    let mut walker = Walker {
        terrain,
        tiles: terrain.tiles.clone(),
        came: vec![UNSEEN; spots],
        queue: Vec::with_capacity(spots),
        at: terrain.start,
        plan: Plan::default(),
        spoilers: Vec::new(),
    };
    for &Push { rock, direction } in pushes {
        let landing = terrain.next(rock, direction as usize);
        if !walker.walk(terrain.next(rock, direction as usize ^ 2), &exact, budget)?
            || walker.tiles[rock as usize] != Tile::Rock
            || matches!(terrain.tile(landing), Tile::Wall | Tile::Treasure)
        {
            return Ok(None);
        }
        if walker.tiles[landing as usize] == Tile::Rock {
            walker.spoilers.push(landing);
        }
        walker.tiles[rock as usize] = Tile::Floor;
        walker.tiles[landing as usize] = Tile::Rock;
        walker.plan.add(direction, true);
        walker.at = rock;
    }
    let has_arrived = walker.walk(terrain.treasure, &exact, budget)?;
    Ok(has_arrived.then_some(if walker.spoilers.is_empty() {
        Trail::Plan(walker.plan)
    } else {
        Trail::Spoilt(walker.spoilers)
    }))
}

impl Walker<'_> {
    /// Breadth first, through as few left-out rocks as possible. Says whether there is a way.
    fn walk(
        &mut self,
        goal: Spot,
        exact: impl Fn(Spot) -> bool,
        budget: &Budget,
    ) -> Result<bool, Limit> {
        let queue = &mut self.queue;
        let mut head = 0;
        let mut crossings = Vec::new();
        queue.push(self.at);
        self.came[self.at as usize] = ORIGIN;
        while self.came[goal as usize] == UNSEEN {
            if head == queue.len() {
                queue.append(&mut crossings);
            }
            let Some(&spot) = queue.get(head) else {
                return Ok(false);
            };
            head += 1;
            budget.check_at(head)?;
            for direction in 0..4 {
                let to = self.terrain.next(spot, direction);
                let list = match self.tiles[to as usize] {
                    _ if self.came[to as usize] != UNSEEN => continue,
                    Tile::Wall => continue,
                    Tile::Rock if exact(to) => continue,
                    Tile::Rock => &mut crossings,
                    _ => &mut *queue,
                };
                list.push(to);
                self.came[to as usize] = direction as u8;
            }
        }
        let (mut steps, mut spot) = (Vec::new(), goal);
        let earlier = self.spoilers.len();
        while spot != self.at {
            if self.tiles[spot as usize] == Tile::Rock {
                self.spoilers.push(spot);
            }
            let direction = usize::from(self.came[spot as usize]);
            steps.push(Direction::ALL[direction]);
            spot = self.terrain.next(spot, direction ^ 2);
        }
        self.spoilers[earlier..].reverse();
        steps
            .into_iter()
            .rev()
            .for_each(|direction| self.plan.add(direction, false));
        queue
            .drain(..)
            .chain(crossings)
            .for_each(|spot| self.came[spot as usize] = UNSEEN);
        self.at = goal;
        Ok(true)
    }
}
