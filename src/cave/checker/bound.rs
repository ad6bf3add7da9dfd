//! The first-entry bound, unoptimised, and the few facts about a map that the checker needs.

use std::collections::VecDeque;

use crate::budget::Budget;
use crate::cave::{Cave, Tile};
use crate::{Cell, Direction, Limit};

/// Stands for no limit on pushes, and for a cell that the bound never enters.
pub(super) const ENDLESS: u64 = u64::MAX;

/// The neighbour of `cell`, unless that is a wall or off the map.
pub(super) fn beside(cave: &Cave, cell: Cell, direction: Direction) -> Option<Cell> {
    cell.shifted(direction.delta(), cave.size()).filter(|&next| cave.tile(next) != Some(Tile::Wall))
}

pub(super) fn behind(cave: &Cave, cell: Cell, direction: Direction) -> Option<Cell> {
    beside(cave, cell, Direction::ALL[direction as usize ^ 2])
}

pub(super) fn landing(cave: &Cave, cell: Cell, direction: Direction) -> Option<Cell> {
    beside(cave, cell, direction).filter(|&next| next != cave.treasure && cell != cave.treasure)
}

pub(super) fn starts_with_rock(cave: &Cave, cell: Cell) -> bool {
    cave.tile(cell) == Some(Tile::Rock)
}

/// The first-entry bound of every cell, straight from its four rules (see `first_entry`).
pub(in crate::cave) fn plain_bound(cave: &Cave, budget: &Budget) -> Result<Vec<u64>, Limit> {
    let index = |cell: Cell| cell.index(cave.cols);
    let mut needs = vec![ENDLESS; cave.tiles.len()];
    needs[index(cave.explorer)] = 0;
    // A link of a chain is a step into a cell, which is a push or a walk.
    let mut seen = vec![[[false; 2]; 4]; cave.tiles.len()];
    let onward = |cell: Cell, direction: Direction, is_straight_after_push: bool| {
        beside(cave, cell, direction)
            .map(|next| (next, direction, is_straight_after_push || starts_with_rock(cave, next)))
    };
    let mut links: VecDeque<_> =
        Direction::ALL.into_iter().filter_map(|direction| onward(cave.explorer, direction, false)).collect();
    let (mut waiting, mut steps) = (Vec::new(), 0);
    for round in 0.. {
        let (is_first, mut paid) = (round == 0, 0);
        let is_clear = |cell: Cell| !starts_with_rock(cave, cell) || needs[index(cell)] < round;
        steps += waiting.len();
        waiting.retain(|&(cell, direction, is_push)| {
            let is_ready = landing(cave, cell, direction).is_some_and(is_clear);
            if is_ready {
                links.push_back((cell, direction, is_push));
                paid += 1;
            }
            !is_ready
        });
        if paid == 0 && !is_first {
            break;
        }
        budget.check()?;
        while let Some((cell, direction, is_push)) = links.pop_front() {
            steps += 1;
            budget.check_at(steps)?;
            if paid > 0 {
                paid -= 1;
            } else if std::mem::replace(&mut seen[index(cell)][direction as usize][usize::from(is_push)], true) {
                continue;
            } else if is_push {
                waiting.extend(landing(cave, cell, direction).map(|_| (cell, direction, true)));
                continue;
            }
            needs[index(cell)] = needs[index(cell)].min(round);
            let turns = Direction::ALL.into_iter().filter(|&next| next as usize != direction as usize ^ 2);
            links.extend(turns.filter_map(|next| onward(cell, next, is_push && next == direction)));
        }
    }
    Ok(needs)
}
