//! A room with two ends, for which a small cave stands.

use std::collections::HashMap;

use super::{FloorPlan, Room};
use crate::map::{DIRECTIONS, Map, ROCK, TREASURE};
use crate::{Cell, Checked, Crossing};

/// Checks that all visits to a room, from the start or the hall `from`, until the explorer reaches the hall `to`, can be
/// played in the part as well. More floor and fewer rocks there do no harm.
pub(super) fn check(
    plan: &FloorPlan<'_>,
    room: &Room,
    (from, to): (Option<Cell>, Cell),
    part: &Map,
    crossing: &Crossing,
) -> Checked {
    let (map, require) = (plan.map, |holds: bool, what: &str| {
        if holds {
            Ok(())
        } else {
            Err(plan.fault(room, what))
        }
    });
    let is_inside = |cell: Cell| plan.holds(room, cell);
    let landings = |rock: Cell| {
        DIRECTIONS
            .filter(move |_| is_inside(rock))
            .filter_map(move |way| map.push(rock, way))
    };
    let tracks = plan.closure(plan.rocks(room), |rock| {
        landings(rock).map(|(_, landing)| landing)
    })?;
    require(tracks.into_iter().all(is_inside), "a rock can leave it")?;

    plan.meter.hold(32 * part.tiles.len())?;
    let places = lay(map, part, crossing)
        .ok_or_else(|| plan.fault(room, "its part does not lie on the map"))?;
    let open_cells = (0..part.tiles.len() as Cell).filter(|&cell| part.is_open(cell));
    let in_part: HashMap<Cell, Cell> = open_cells
        .map(|cell| (places[cell as usize], cell))
        .collect();
    let is_floor = |cell: &Cell| {
        in_part
            .get(cell)
            .is_some_and(|&there| part.tiles[there as usize] != TREASURE)
    };
    require(
        room.cells.iter().all(is_floor),
        "its part has a wall or the treasure in it",
    )?;
    let is_real = |(&tile, &place): (&u8, &Cell)| {
        tile != ROCK || (is_inside(place) && map.starts_with_rock(place))
    };
    require(
        part.tiles.iter().zip(&places).all(is_real),
        "its part has a rock that it lacks",
    )?;

    // No rock ever lies outside the room, so these walks are always open.
    let is_joined = |hall: Cell, end: Cell| {
        let is_outside = |cell: &Cell| !is_inside(places[*cell as usize]);
        let reach = plan.closure([end], |cell| part.neighbours(cell).filter(is_outside))?;
        let is_reached = |door: &Cell| in_part.get(door).is_some_and(|there| reach.contains(there));
        Checked::Ok(is_outside(&end) && room.doors[&hall].iter().all(is_reached))
    };
    let has_start = match from {
        Some(hall) => is_joined(hall, part.explorer)?,
        None => places[part.explorer as usize] == map.explorer,
    };
    require(
        has_start && is_joined(to, part.treasure)?,
        "the ends of its part are not at its doors",
    )
}

/// The cell of the map under each cell of the part, if that is only moved, turned and mirrored, and lies on the map.
fn lay(
    map: &Map,
    part: &Map,
    &Crossing {
        origin,
        down,
        right,
        ..
    }: &Crossing,
) -> Option<Vec<Cell>> {
    if !matches!(
        (down, right),
        ([1 | -1, 0], [0, 1 | -1]) | ([0, 1 | -1], [1 | -1, 0])
    ) {
        return None;
    }
    let (size, origin) = (
        [map.tiles.len() / map.cols, map.cols],
        [origin as usize / map.cols, origin as usize % map.cols],
    );
    let place = |cell: usize| {
        let (row, col) = ((cell / part.cols) as isize, (cell % part.cols) as isize);
        let along = |axis: usize| {
            let shift = row * isize::from(down[axis]) + col * isize::from(right[axis]);
            origin[axis]
                .checked_add_signed(shift)
                .filter(|&at| at < size[axis])
        };
        Some((along(0)? * map.cols + along(1)?) as Cell)
    };
    (0..part.tiles.len()).map(place).collect()
}
