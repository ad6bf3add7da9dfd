//! The first-entry bound: for every cell, a number of pushes without which the explorer cannot stand there.
//!
//! Take any play, and follow back from a cell the step by which each cell was *first* entered. Along this chain:
//!
//! - It never turns back, for the cell behind was entered before.
//! - Entering a cell that held a rock at the start is a push: a rock leaves only when the explorer enters.
//! - So is going straight on after a push: that rock still lies where it landed.
//! - A push needs a landing cell that is no wall or treasure. If a rock began there, the cell was entered with fewer
//!   pushes, by this chain or another.

use crate::map::{DIRECTIONS, Direction, Map, opposite};
use crate::meter::Meter;
use crate::{Cell, Checked, NEVER, Pushes};

/// A need, eight flags, and room in the lists of steps.
const BYTES_PER_CELL: usize = 24;

#[derive(Clone, Copy)]
struct Step {
    into: Cell,
    direction: Direction,
    is_push: bool,
}

/// Round n takes the pushes that were wished for earlier and can land by now, and then every walk that follows from them.
/// So it enters exactly the cells that the chains reach with n pushes.
pub(crate) fn needs(
    map: &Map,
    has_rock: impl Fn(Cell) -> bool,
    start: Cell,
    meter: &Meter<'_>,
) -> Checked<Vec<Pushes>> {
    meter.hold(map.tiles.len() * BYTES_PER_CELL)?;
    let (mut needs, mut is_known) = (
        vec![NEVER; map.tiles.len()],
        vec![[[false; 2]; 4]; map.tiles.len()],
    );
    // A step that is new is taken in this round if it is a walk, and wished for, with its landing, if it is a push.
    let mut go_on =
        |cell: Cell, last: Option<Step>, taken: &mut Vec<Step>, wished: &mut Vec<(Step, Cell)>| {
            for direction in DIRECTIONS
                .filter(|&onward| last.is_none_or(|last| onward != opposite(last.direction)))
            {
                let Some(into) = map.beside(cell, direction) else {
                    continue;
                };
                let is_push = has_rock(into)
                    || last.is_some_and(|last| last.is_push && last.direction == direction);
                let step = Step {
                    into,
                    direction,
                    is_push,
                };
                if std::mem::replace(
                    &mut is_known[into as usize][direction][usize::from(is_push)],
                    true,
                ) {
                    continue;
                } else if !is_push {
                    taken.push(step);
                } else if let Some((_, landing)) = map.push(into, direction) {
                    wished.push((step, landing));
                }
            }
        };
    let (mut taken, mut wished) = (Vec::new(), Vec::new());
    needs[start as usize] = 0;
    go_on(start, None, &mut taken, &mut wished);
    for round in 0.. {
        while let Some(step) = taken.pop() {
            meter.work(4)?;
            needs[step.into as usize] = needs[step.into as usize].min(round);
            go_on(step.into, Some(step), &mut taken, &mut wished);
        }
        meter.work(wished.len())?;
        let can_land = |&mut (_, landing): &mut (Step, Cell)| {
            !has_rock(landing) || needs[landing as usize] <= round
        };
        taken.extend(wished.extract_if(.., can_land).map(|(step, _)| step));
        if taken.is_empty() {
            break;
        }
    }
    Ok(needs)
}
