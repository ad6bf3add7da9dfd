//! A shortest walk to the treasure without any push, found without setting up a full search.
//!
//! This is Hadlock's algorithm, from maze routing. Call a move a *detour* if it leads away from the
//! goal. A path's length is the distance between its ends plus twice its detours, so a path with
//! the fewest detours is a shortest one. The search takes cells in the order of their detours, and
//! depth first among equals. On open ground it therefore looks at little but the path itself.

use crate::cave::{Cave, Plan, Tile};
use crate::runtime::budget::{Budget, bytes_of};
use crate::{Direction, Limit};

/// The value in `way_back` of a cell that the search has not reached.
const UNREACHED: u8 = 0;

/// A shortest plan without pushes, if there is one.
///
/// The search runs from the treasure to the explorer, because the treasure is more often shut in,
/// and the search then fails quickly.
pub(in crate::cave) fn shortest(cave: &Cave, budget: &Budget) -> Result<Option<Plan>, Limit> {
    let size = cave.size();
    let goal = cave.explorer;
    let mut memory = budget.reserve(cave.tiles.len())?;
    // For each cell that is reached, one more than the index of the direction to the treasure.
    let mut way_back = vec![UNREACHED; cave.tiles.len()];
    // The cells to visit with the current number of detours, and with one more. Each comes with its
    // direction to the treasure, which for the treasure itself is never read.
    let mut current = vec![(cave.treasure, Direction::Up)];
    let mut after_detour = Vec::new();
    let mut visits = 0;

    while way_back[goal.index(cave.cols)] == UNREACHED {
        if current.is_empty() {
            memory.resize(way_back.len() + bytes_of(&current) + bytes_of(&after_detour))?;
            std::mem::swap(&mut current, &mut after_detour);
        }
        let Some((cell, to_treasure)) = current.pop() else {
            return Ok(None);
        };
        if way_back[cell.index(cave.cols)] != UNREACHED {
            continue;
        }
        way_back[cell.index(cave.cols)] = to_treasure as u8 + 1;
        visits += 1;
        budget.check_at(visits)?;
        for direction in Direction::ALL {
            let Some(next) = cell.shifted(direction.delta(), size) else {
                continue;
            };
            let index = next.index(cave.cols);
            if way_back[index] != UNREACHED || matches!(cave.tiles[index], Tile::Wall | Tile::Rock)
            {
                continue;
            }
            let is_nearer = next.side_distance(goal) < cell.side_distance(goal);
            let stack = if is_nearer {
                &mut current
            } else {
                &mut after_detour
            };
            stack.push((next, direction.opposite()));
        }
    }
    Ok(Some(read_plan(cave, &way_back)))
}

/// Follows `way_back` from the explorer to the treasure.
fn read_plan(cave: &Cave, way_back: &[u8]) -> Plan {
    let size = cave.size();
    let mut plan = Plan::default();
    let mut cell = cave.explorer;
    while cell != cave.treasure {
        let direction = Direction::ALL[usize::from(way_back[cell.index(cave.cols)] - 1)];
        plan.add(direction, false);
        cell = cell
            .shifted(direction.delta(), size)
            .expect("the search came from there");
    }
    plan
}
