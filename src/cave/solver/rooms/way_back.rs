//! Looks for a cheapest way through a small room that leaves the way back open.
//!
//! A crossing's search stops at the first cheapest plan, and that may shut the door behind the
//! explorer. On a row of rooms it does not matter, but a web needs the explorer to come back. Often
//! another plan of the same cost allows that. This is a depth-first search of all such plans,
//! pruned by the first-entry bound. It only ever supplies a plan, so no lower bound rests on it.

use rustc_hash::FxHashSet;

use crate::Limit;
use crate::cave::solver::planes::{self, Bit, SMALL_SIDE, SmallPlane, TerrainPlanes};
use crate::cave::solver::problem::Problem;
use crate::cave::solver::terrain::Push;
use crate::runtime::budget::Reservation;

/// The search gives up after this many positions, which take some tens of milliseconds.
const MOST_POSITIONS: usize = 50_000;

/// It is not tried for longer plans. This keeps the recursion within any thread's stack.
const MOST_PUSHES: u32 = 200;

/// A position, as its rocks and the explorer's region.
type SmallPosition = [SmallPlane; 2];

pub(super) struct WayBack {
    /// The plan's pushes in the part's own terrain, if one was found.
    pub pushes: Option<Vec<Push>>,
    pub steps: u64,
}

/// Looks for a plan of a part that costs its lower bound, and ends with the start within reach.
pub(super) fn search(part: &Problem<'_>) -> Result<WayBack, Limit> {
    let cost = part.bounds().lower;
    if !planes::is_small(&part.cave) || cost > MOST_PUSHES {
        return Ok(WayBack {
            pushes: None,
            steps: 0,
        });
    }
    let mut search = WayBackSearch {
        part,
        terrain: TerrainPlanes::new(&part.cave),
        start: planes::bit(part.cave.explorer),
        tried: FxHashSet::default(),
        memory: part.budget.reserve_nothing(),
        pushes: Vec::new(),
    };
    let is_found = search.go_on_from(planes::rocks(&part.cave), search.start, cost)?;
    let on_terrain = |&push| planes::on_terrain(&part.terrain, push);
    Ok(WayBack {
        pushes: is_found.then(|| search.pushes.iter().map(on_terrain).collect()),
        steps: search.tried.len() as u64,
    })
}

struct WayBackSearch<'part, 'a> {
    part: &'part Problem<'a>,
    terrain: TerrainPlanes<u16, SMALL_SIDE>,
    start: Bit,
    /// Each position with the pushes that were left there.
    tried: FxHashSet<(SmallPosition, u32)>,
    /// The pushes that lead to the current position.
    pushes: Vec<planes::Push>,
    memory: Reservation<'a>,
}

impl WayBackSearch<'_, '_> {
    /// Returns whether it has found a plan. If so, that is in `pushes`.
    fn go_on_from(
        &mut self,
        rocks: SmallPlane,
        explorer: Bit,
        pushes_left: u32,
    ) -> Result<bool, Limit> {
        let position @ [_, region] = self.terrain.position(rocks, explorer);
        if region.has(self.terrain.treasure) {
            return Ok(region.has(self.start));
        }
        self.memory.make_room_in(&mut self.tried, 1)?;
        if self.tried.len() >= MOST_POSITIONS
            || !self.tried.insert((position, pushes_left))
            || planes::bound(&self.terrain, &rocks, explorer, pushes_left).need > pushes_left
        {
            return Ok(false);
        }
        self.part.budget.check()?;
        let pushes: Vec<planes::Push> = self.terrain.pushes(rocks, region).collect();
        for push @ (rock, _) in pushes {
            self.pushes.push(push);
            if self.go_on_from(planes::pushed(rocks, push), rock, pushes_left - 1)? {
                return Ok(true);
            }
            self.pushes.pop();
        }
        Ok(false)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cave::solver::rooms::crossing::pushes_on_map;
    use crate::cave::solver::terrain::Terrain;
    use crate::cave::{Cave, Method, Recipe, Tile, Wish};
    use crate::grid::Placement;
    use crate::runtime::budget::Budget;
    use crate::{Cell, Limits};

    /// Whether the explorer can walk from the treasure to the start after these pushes.
    fn leaves_way_back(terrain: &Terrain, pushes: &[Push]) -> bool {
        let mut tiles = terrain.tiles.clone();
        for push in pushes {
            tiles[push.rock as usize] = Tile::Floor;
            tiles[terrain.next(push.rock, push.direction as usize) as usize] = Tile::Rock;
        }
        let mut reached = vec![terrain.treasure];
        let mut expanded = 0;
        while let Some(&spot) = reached.get(expanded) {
            expanded += 1;
            for next in terrain.open_neighbours(spot) {
                if tiles[next as usize] != Tile::Rock && !reached.contains(&next) {
                    reached.push(next);
                }
            }
        }
        reached.contains(&terrain.start)
    }

    #[test]
    fn it_finds_an_open_plan_wherever_the_solver_does_and_sometimes_elsewhere() {
        let limits = Limits::default().threads(1);
        let budget = Budget::new(&limits);
        let mut improved = 0;
        for seed in 0..500 {
            let cave: Cave = Recipe::new(7, 7)
                .unwrap()
                .wish(Wish::AtLeast(6))
                .seed(seed)
                .make(&limits)
                .unwrap()
                .cave;
            let outcome = cave.solve(&limits);
            let (Some(cost), Some(plan)) = (outcome.cost(), outcome.plan()) else {
                continue;
            };
            let part = Problem::new(&cave, &budget, &Method::ALL, false).unwrap();
            part.raise_lower_bound(cost as u32, |_| unreachable!())
                .unwrap();
            let unturned = Placement {
                corner: Cell::new(0, 0),
                size: cave.size(),
                symmetry: 0,
            };
            let solvers_pushes = pushes_on_map(&part.terrain, &part.terrain, unturned, plan);
            let solver_leaves_way = leaves_way_back(&part.terrain, &solvers_pushes);

            let Some(pushes) = search(&part).unwrap().pushes else {
                assert!(!solver_leaves_way, "{cave}");
                continue;
            };
            assert_eq!(pushes.len() as u64, cost, "{cave}");
            assert!(part.offer_pushes(&pushes).unwrap(), "{cave}");
            assert!(leaves_way_back(&part.terrain, &pushes), "{cave}");
            improved += usize::from(!solver_leaves_way);
        }
        assert!(improved >= 3, "{improved}");
    }
}
