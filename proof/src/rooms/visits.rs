//! Any room, by trying every series of visits.

use std::collections::{BTreeSet, HashSet};

use super::{FloorPlan, Room};
use crate::map::DIRECTIONS;
use crate::{Cell, Checked, Pushes};

/// The rocks, ascending, and the explorer, who is `None` between visits.
type Position = (Vec<Cell>, Option<Cell>);

/// Tries them in the order of pushes, up to the latest arrival at the room's halls. Between visits the explorer may come
/// back from any hall once that is reached.
pub(super) fn try_all(plan: &FloorPlan<'_>, room: &Room) -> Checked {
    let (map, is_inside) = (plan.map, |cell: Cell| plan.holds(room, cell));
    let doors = || room.doors.values().flatten().copied();
    let latest = doors().map(|door| plan.arrival(door)).max().unwrap_or(0);
    let first = (
        plan.rocks(room),
        Some(map.explorer).filter(|&start| is_inside(start)),
    );
    let (bytes_each, mut counted) = (
        size_of_val(&first.0[..]) + 2 * size_of::<(Pushes, Position)>(),
        0,
    );
    let (mut due, mut seen) = (
        BTreeSet::<(Pushes, Position)>::from([(0, first)]),
        HashSet::<Position>::new(),
    );
    while let Some((pushes, (rocks, explorer))) =
        due.pop_first().filter(|&(pushes, _)| pushes < latest)
    {
        let is_free = |cell: Cell| rocks.binary_search(&cell).is_err();
        let onward = |cell| {
            map.neighbours(cell)
                .filter(move |&next| is_free(next) && (is_inside(cell) || is_inside(next)))
        };
        let reach = plan.closure(explorer, onward)?;
        if !seen.insert((rocks.clone(), reach.first().copied())) {
            continue;
        }
        let mut add = |pushes: Pushes, position: Position| {
            due.insert((pushes, position));
            let held = due.len() + seen.len();
            plan.meter.hold(held.saturating_sub(counted) * bytes_each)?;
            counted = counted.max(held);
            plan.meter.work(rocks.len())
        };
        if explorer.is_none() {
            doors().try_for_each(|door| {
                add(pushes.max(plan.arrival(door)), (rocks.clone(), Some(door)))
            })?;
        }
        for &door in reach.iter().filter(|&&cell| !is_inside(cell)) {
            if pushes < plan.arrival(door) {
                return Err(plan.fault(
                    room,
                    &format!("it leads to {} with {pushes} pushes", map.name(door)),
                ));
            }
            add(pushes, (rocks.clone(), None))?;
        }
        for (rock, direction) in rocks
            .iter()
            .flat_map(|&rock| DIRECTIONS.map(move |direction| (rock, direction)))
        {
            let push = map
                .push(rock, direction)
                .filter(|&(from, landing)| reach.contains(&from) && is_free(landing));
            let Some((_, landing)) = push else { continue };
            let others = rocks.iter().copied().filter(|&other| other != rock);
            let mut after: Vec<Cell> = others
                .chain(is_inside(landing).then_some(landing))
                .collect();
            after.sort_unstable();
            add(pushes + 1, (after, Some(rock)))?;
        }
    }
    Ok(())
}
