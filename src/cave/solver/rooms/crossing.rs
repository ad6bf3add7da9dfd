//! The way through a room with two ends, as a small cave of its own. Copies of a room give equal caves, however turned.

use rustc_hash::FxHashMap;

use super::floor_plan::FloorPlan;
use super::regions::RegionId;
use crate::cave::solver::terrain::{Push, Spot, Terrain};
use crate::cave::{Cave, Plan, Tile};
use crate::grid::Placement;
use crate::runtime::budget::Budget;
use crate::{Cell, Direction, Limit};

/// The cave for going through `room` from `from` to the hall `to`. If `from` is the room itself, the start lies in it.
pub(super) fn cave(
    terrain: &Terrain,
    plan: &FloorPlan<'_>,
    [from, room, to]: [RegionId; 3],
    budget: &Budget,
) -> Result<(Cave, Placement), Limit> {
    let entrance = if from == room {
        vec![terrain.start]
    } else {
        doorway(terrain, plan, room, from)
    };
    let exit = doorway(terrain, plan, room, to);
    // No rock may be pushed onto the treasure, so where that is in the doorway it keeps its place.
    let end = if exit.contains(&terrain.treasure) {
        terrain.treasure
    } else {
        exit[0]
    };
    let spots = || {
        plan.region(room)
            .cells
            .iter()
            .chain(&entrance)
            .chain(&exit)
            .copied()
    };
    let (mut low, mut high) = (terrain.cell(exit[0]), terrain.cell(exit[0]));
    for Cell { row, col } in spots().map(|spot| terrain.cell(spot)) {
        (low, high) = (
            Cell::new(low.row.min(row), low.col.min(col)),
            Cell::new(high.row.max(row), high.col.max(col)),
        );
    }
    let size = (high.row - low.row + 1, high.col - low.col + 1);
    let _memory = budget.reserve(2 * size.0 * size.1)?;
    let turned = |symmetry: u8| {
        let placement = Placement {
            corner: low,
            size,
            symmetry,
        };
        let image = |spot: Spot| {
            placement
                .image(terrain.cell(spot))
                .expect("the rectangle holds it")
        };
        let (cols, explorer, treasure) = (placement.image_size().1, image(entrance[0]), image(end));
        let mut tiles = vec![Tile::Wall; size.0 * size.1];
        for spot in spots() {
            tiles[image(spot).index(cols)] = if terrain.tile(spot) == Tile::Rock {
                Tile::Rock
            } else {
                Tile::Floor
            };
        }
        (tiles[explorer.index(cols)], tiles[treasure.index(cols)]) =
            (Tile::Explorer, Tile::Treasure);
        (
            Cave {
                cols,
                tiles,
                explorer,
                treasure,
            },
            placement,
        )
    };
    let order = |(a, _): &(Cave, Placement), (b, _): &(Cave, Placement)| {
        let codes = |cave: &Cave| {
            cave.tiles
                .iter()
                .map(|&tile| tile as u8)
                .collect::<Vec<_>>()
        };
        a.cols.cmp(&b.cols).then_with(|| codes(a).cmp(&codes(b)))
    };
    Ok((0..Placement::SYMMETRIES)
        .map(turned)
        .min_by(order)
        .expect("there are eight"))
}

/// The cells of a hall that touch a room, and ways through the hall that join them.
fn doorway(terrain: &Terrain, plan: &FloorPlan<'_>, room: RegionId, hall: RegionId) -> Vec<Spot> {
    let in_hall = |spot: Spot| {
        (0..4)
            .map(move |direction| terrain.next(spot, direction))
            .filter(|&next| plan.at(next) == hall)
    };
    let mut doors: Vec<Spot> = plan
        .region(room)
        .cells
        .iter()
        .flat_map(|&spot| in_hall(spot))
        .collect();
    doors.sort_unstable();
    doors.dedup();
    let (mut came_from, mut queue) = (FxHashMap::from_iter([(doors[0], doors[0])]), vec![doors[0]]);
    let (mut cells, mut head) = (vec![doors[0]], 0);
    for &door in &doors[1..] {
        while !came_from.contains_key(&door) {
            let spot = queue[head];
            head += 1;
            for next in in_hall(spot) {
                came_from.entry(next).or_insert_with(|| {
                    queue.push(next);
                    spot
                });
            }
        }
        // A cell that leads to itself is on a way already.
        let mut spot = door;
        while let Some(before) = came_from
            .insert(spot, spot)
            .filter(|&before| before != spot)
        {
            cells.push(std::mem::replace(&mut spot, before));
        }
    }
    cells
}

/// The pushes of a plan for such a cave, on the map.
pub(super) fn pushes(
    terrain: &Terrain,
    cave: &Cave,
    placement: Placement,
    plan: &Plan,
) -> Vec<Push> {
    let (mut at, mut pushes) = (cave.explorer, Vec::new());
    for (step, is_push) in plan.steps() {
        let from = terrain.spot(placement.original(at));
        at = at
            .shifted(step.delta(), cave.size())
            .expect("the plan is legal");
        let rock = terrain.spot(placement.original(at));
        let leads_there =
            |&direction: &Direction| is_push && terrain.next(from, direction as usize) == rock;
        pushes.extend(
            Direction::ALL
                .into_iter()
                .find(leads_there)
                .map(|direction| Push { rock, direction }),
        );
    }
    pushes
}
