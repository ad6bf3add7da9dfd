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

/// A step of a chain: into a cell, in a direction, as a push or as a walk.
#[derive(Clone, Copy)]
struct Step {
    into: Cell,
    direction: Direction,
    is_push: bool,
}

/// The steps by which a chain goes on from `cell`, which it entered by `last`.
fn steps_from(cave: &Cave, cell: Cell, last: Option<Step>) -> impl Iterator<Item = Step> {
    let never_back = move |direction: &Direction| last.is_none_or(|last| *direction != last.direction.opposite());
    Direction::ALL.into_iter().filter(never_back).filter_map(move |direction| {
        let into = beside(cave, cell, direction)?;
        let is_straight_after_push = last.is_some_and(|last| last.is_push && last.direction == direction);
        Some(Step { into, direction, is_push: starts_with_rock(cave, into) || is_straight_after_push })
    })
}

/// The first-entry bound of every cell, straight from its four rules (see `first_entry`).
///
/// Round n takes the pushes that were wished for earlier and can land by now, and then every walk that follows from them.
/// So it enters exactly the cells that the chains reach with n pushes.
pub(in crate::cave) fn plain_bound(cave: &Cave, budget: &Budget) -> Result<Vec<u64>, Limit> {
    let index = |cell: Cell| cell.index(cave.cols);
    let mut needs = vec![ENDLESS; cave.tiles.len()];
    needs[index(cave.explorer)] = 0;
    let (mut is_known, mut work) = (vec![[[false; 2]; 4]; cave.tiles.len()], 0);
    // A step that is new is taken in this round if it is a walk, and wished for if it is a push.
    let mut consider = |step: Step, taken: &mut VecDeque<Step>, wished: &mut Vec<Step>| {
        if !std::mem::replace(&mut is_known[index(step.into)][step.direction as usize][usize::from(step.is_push)], true)
        {
            if !step.is_push {
                taken.push_back(step);
            } else if landing(cave, step.into, step.direction).is_some() {
                wished.push(step);
            }
        }
    };
    let (mut taken, mut wished) = (VecDeque::new(), Vec::new());
    steps_from(cave, cave.explorer, None).for_each(|step| consider(step, &mut taken, &mut wished));
    for round in 0.. {
        budget.check()?;
        while let Some(step) = taken.pop_front() {
            work += 1;
            budget.check_at(work)?;
            needs[index(step.into)] = needs[index(step.into)].min(round);
            steps_from(cave, step.into, Some(step)).for_each(|next| consider(next, &mut taken, &mut wished));
        }
        let is_clear = |cell: Cell| !starts_with_rock(cave, cell) || needs[index(cell)] <= round;
        taken.extend(wished.extract_if(.., |push| landing(cave, push.into, push.direction).is_some_and(is_clear)));
        if taken.is_empty() {
            break;
        }
    }
    Ok(needs)
}
