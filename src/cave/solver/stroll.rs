//! A shortest way to the treasure without a push, found without setting up a search of the whole map.

use crate::cave::{Cave, Plan, Tile};
use crate::runtime::budget::{Budget, bytes_of};
use crate::{Cell, Direction, Limit};

/// Hadlock's algorithm: cells in the order of their steps *away* from the goal, and depth first among equals, so on open
/// ground it looks at little but the way itself. It begins at the treasure, which is the more often shut in.
pub(in crate::cave) fn find(cave: &Cave, budget: &Budget) -> Result<Option<Plan>, Limit> {
    let (size, goal, mut memory) = (
        cave.size(),
        cave.explorer,
        budget.reserve(cave.tiles.len())?,
    );
    let distance = |cell: Cell| cell.side_distance(goal);
    // For each cell that is reached, one more than the direction that leads back towards the treasure.
    let mut back = vec![0u8; cave.tiles.len()];
    let (mut now, mut later, mut steps) = (vec![(cave.treasure, Direction::Up)], Vec::new(), 0);
    while back[goal.index(cave.cols)] == 0 {
        if now.is_empty() {
            memory.resize(back.len() + bytes_of(&now) + bytes_of(&later))?;
            std::mem::swap(&mut now, &mut later);
        }
        let Some((cell, homeward)) = now.pop() else {
            return Ok(None);
        };
        if back[cell.index(cave.cols)] != 0 {
            continue;
        }
        back[cell.index(cave.cols)] = homeward as u8 + 1;
        steps += 1;
        budget.check_at(steps)?;
        for direction in Direction::ALL {
            let Some(next) = cell.shifted(direction.delta(), size) else {
                continue;
            };
            let index = next.index(cave.cols);
            if back[index] == 0 && !matches!(cave.tiles[index], Tile::Wall | Tile::Rock) {
                if distance(next) < distance(cell) {
                    &mut now
                } else {
                    &mut later
                }
                .push((next, direction.opposite()));
            }
        }
    }
    let (mut plan, mut cell) = (Plan::default(), goal);
    while cell != cave.treasure {
        let direction = Direction::ALL[usize::from(back[cell.index(cave.cols)] - 1)];
        plan.add(direction, false);
        cell = cell
            .shifted(direction.delta(), size)
            .expect("the search came from there");
    }
    Ok(Some(plan))
}
