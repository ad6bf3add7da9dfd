//! The rule for barriers, by induction on the length of a plan.
//!
//! The explorer cannot walk out of a barrier's zone, and pushing other rocks changes nothing for it. So a plan must push
//! one of its rocks, and then faces a barrier that needs at most one push fewer. Or the first-entry bound, with these
//! rocks alone, shows the need directly.

use super::bound::{ENDLESS, behind, beside, landing, plain_bound, starts_with_rock};
use super::{Cave, Verification};
use crate::budget::Budget;
use crate::cave::Tile;
use crate::{Cell, Direction};

/// "With at least these rocks, from wherever one can walk to from `inside`, `within` pushes are too few."
#[derive(Clone, Debug)]
pub(in crate::cave) struct Barrier {
    pub rocks: Vec<Cell>,
    pub inside: Cell,
    /// `None` for any number of pushes.
    pub within: Option<u64>,
    /// Where to look for the barriers that its pushes lead to; `None` if the bound is to prove it.
    pub leads_to: Option<Vec<usize>>,
}

/// The first barrier must cover the start.
pub(super) fn check(
    cave: &Cave,
    barriers: &[Barrier],
    within: Option<u64>,
    budget: &Budget,
) -> Result<(), Verification> {
    let _memory = budget.claim(barriers.len() * cave.tiles.len())?;
    let mut zones = Vec::new();
    for barrier in barriers {
        budget.check()?;
        zones.push(zone(cave, barrier));
    }
    let covers = |number: usize, has_rock: &dyn Fn(Cell) -> bool, at: Cell, within: Option<u64>| {
        barriers.get(number).is_some_and(|barrier| {
            barrier.within.unwrap_or(ENDLESS) >= within.unwrap_or(ENDLESS)
                && zones[number][at.index(cave.cols)]
                && barrier.rocks.iter().all(|&rock| has_rock(rock))
        })
    };
    for (number, barrier) in barriers.iter().enumerate() {
        budget.check()?;
        let reject = |fault: String| Err(Verification::Rejected(format!("barrier {number}: {fault}")));
        let is_inside = |cell: &Cell| zones[number][cell.index(cave.cols)];
        if is_inside(&cave.treasure) || barrier.rocks.contains(&barrier.inside) {
            return reject("its zone holds the treasure or a rock".into());
        }
        let Some(leads_to) = &barrier.leads_to else {
            if plain_bound(&alone(cave, barrier), budget)?[cave.treasure.index(cave.cols)]
                <= barrier.within.unwrap_or(ENDLESS - 1)
            {
                return reject("the bound does not show it".into());
            }
            continue;
        };
        let pushes = barrier.rocks.iter().flat_map(|&rock| Direction::ALL.map(|direction| (rock, direction)));
        for (rock, direction) in pushes.filter(|_| barrier.within != Some(0)) {
            let from = behind(cave, rock, direction).filter(is_inside);
            let to = landing(cave, rock, direction).filter(|to| !barrier.rocks.contains(to));
            let (Some(from), Some(to)) = (from, to) else { continue };
            let has_rock = |cell: Cell| cell == to || (cell != rock && barrier.rocks.contains(&cell));
            if !leads_to.iter().any(|&next| covers(next, &has_rock, rock, barrier.within.map(|pushes| pushes - 1))) {
                return reject(format!("nothing covers the push from {from} to {rock}"));
            }
        }
    }
    if !covers(0, &|cell| starts_with_rock(cave, cell), cave.explorer, within) {
        return Err(Verification::Rejected("no barrier covers the start".into()));
    }
    Ok(())
}

/// Closed under walking by construction.
fn zone(cave: &Cave, barrier: &Barrier) -> Vec<bool> {
    let (mut is_inside, mut stack) = (vec![false; cave.tiles.len()], vec![barrier.inside]);
    while let Some(cell) = stack.pop() {
        if !std::mem::replace(&mut is_inside[cell.index(cave.cols)], true) {
            let steps = Direction::ALL.into_iter().filter_map(|direction| beside(cave, cell, direction));
            stack.extend(steps.filter(|next| !barrier.rocks.contains(next)));
        }
    }
    is_inside
}

/// The map with the barrier's rocks alone, and the explorer inside it.
fn alone(cave: &Cave, barrier: &Barrier) -> Cave {
    let cleared = |&tile: &Tile| if matches!(tile, Tile::Rock | Tile::Explorer) { Tile::Floor } else { tile };
    let mut tiles: Vec<Tile> = cave.tiles.iter().map(cleared).collect();
    barrier.rocks.iter().for_each(|rock| tiles[rock.index(cave.cols)] = Tile::Rock);
    Cave { tiles, explorer: barrier.inside, ..*cave }
}
