//! Cuts a room with two ends out of the map, as a small cave of its own.
//!
//! The small cave has the room's cells and a *doorway* in each of its halls, and wall elsewhere.
//! Its explorer stands at the near end, and its treasure lies at the far one. Of its eight
//! rotations and mirror images, the least is taken as the canonical form. So copies of a room give
//! equal caves, however they are turned, and are solved only once.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use super::areas::AreaId;
use super::floor_plan::FloorPlan;
use crate::cave::solver::terrain::{Push, Spot, Terrain};
use crate::cave::{Cave, Plan, Tile};
use crate::grid::Placement;
use crate::runtime::budget::Budget;
use crate::{Cell, Direction, Limit};

/// A way through a room that has two ends, in one direction.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Crossing {
    /// The hall that it comes from, or the room itself if the start lies in it.
    pub from: AreaId,
    pub room: AreaId,
    /// The hall that it leads to.
    pub to: AreaId,
}

/// The small cave for a crossing, and where that lies on the map.
pub(super) fn cut_out(
    terrain: &Terrain,
    floor_plan: &FloorPlan<'_>,
    Crossing { from, room, to }: Crossing,
    budget: &Budget,
) -> Result<(Cave, Placement), Limit> {
    let entrance = if from == room {
        vec![terrain.start]
    } else {
        doorway(terrain, floor_plan, room, from)
    };
    let exit = doorway(terrain, floor_plan, room, to);
    // No rock may be pushed onto the treasure, so if that is in the doorway, it keeps its place.
    let goal = if exit.contains(&terrain.treasure) {
        terrain.treasure
    } else {
        exit[0]
    };
    let room_cells = &floor_plan.area(room).cells;
    let spots = || room_cells.iter().chain(&entrance).chain(&exit).copied();

    let mut top_left = terrain.cell(goal);
    let mut bottom_right = top_left;
    for spot in spots() {
        let Cell { row, col } = terrain.cell(spot);
        top_left = Cell::new(top_left.row.min(row), top_left.col.min(col));
        bottom_right = Cell::new(bottom_right.row.max(row), bottom_right.col.max(col));
    }
    let rows = bottom_right.row - top_left.row + 1;
    let cols = bottom_right.col - top_left.col + 1;

    // Two caves exist at a time: the least so far, and the next.
    let _memory = budget.reserve(2 * rows * cols)?;
    let turned_caves = (0..Placement::SYMMETRIES).map(|symmetry| {
        let placement = Placement {
            corner: top_left,
            size: (rows, cols),
            symmetry,
        };
        let cave = draw_cave(terrain, placement, spots(), entrance[0], goal);
        (cave, placement)
    });
    let least = turned_caves.min_by(|(one, _), (other, _)| compare_caves(one, other));
    Ok(least.expect("there are eight"))
}

/// The cave that has these spots open, with their rocks, as seen through `placement`.
fn draw_cave(
    terrain: &Terrain,
    placement: Placement,
    open_spots: impl Iterator<Item = Spot>,
    start: Spot,
    goal: Spot,
) -> Cave {
    let image = |spot: Spot| {
        let image = placement.image(terrain.cell(spot));
        image.expect("the rectangle holds it")
    };
    let (rows, cols) = placement.image_size();
    let mut tiles = vec![Tile::Wall; rows * cols];
    for spot in open_spots {
        tiles[image(spot).index(cols)] = match terrain.tile(spot) {
            Tile::Rock => Tile::Rock,
            _ => Tile::Floor,
        };
    }
    let explorer = image(start);
    let treasure = image(goal);
    tiles[explorer.index(cols)] = Tile::Explorer;
    tiles[treasure.index(cols)] = Tile::Treasure;
    Cave {
        cols,
        tiles,
        explorer,
        treasure,
    }
}

/// An order of caves, for the canonical form: by width, and then by tiles in reading order.
fn compare_caves(one: &Cave, other: &Cave) -> Ordering {
    let own_digits = one.tiles.iter().map(|&tile| tile as u8);
    let other_digits = other.tiles.iter().map(|&tile| tile as u8);
    let by_width = one.cols.cmp(&other.cols);
    by_width.then_with(|| own_digits.cmp(other_digits))
}

/// The *doors*, which are the cells of a hall that touch a room, and paths through the hall that
/// join them. The first cell is the first door in reading order.
fn doorway(terrain: &Terrain, floor_plan: &FloorPlan<'_>, room: AreaId, hall: AreaId) -> Vec<Spot> {
    let neighbours_in_hall = |spot: Spot| {
        (0..4)
            .map(move |direction| terrain.next(spot, direction))
            .filter(|&next| floor_plan.area_at(next) == hall)
    };
    let mut doors = Vec::new();
    for &spot in &floor_plan.area(room).cells {
        doors.extend(neighbours_in_hall(spot));
    }
    doors.sort_unstable();
    doors.dedup();

    // A breadth-first search from the first door, which goes only as far as the other doors need. A
    // cell that is in the doorway already is recorded as coming from itself.
    let first_door = doors[0];
    let mut came_from = FxHashMap::from_iter([(first_door, first_door)]);
    let mut queue = vec![first_door];
    let mut expanded = 0;
    let mut doorway = vec![first_door];
    for &door in &doors[1..] {
        while !came_from.contains_key(&door) {
            let spot = queue[expanded];
            expanded += 1;
            for next in neighbours_in_hall(spot) {
                came_from.entry(next).or_insert_with(|| {
                    queue.push(next);
                    spot
                });
            }
        }
        let mut spot = door;
        while let Some(previous) = came_from.insert(spot, spot)
            && previous != spot
        {
            doorway.push(spot);
            spot = previous;
        }
    }
    doorway
}

/// The pushes of a plan for a small cave, as pushes on the map.
pub(super) fn pushes_on_map(
    terrain: &Terrain,
    part: &Terrain,
    placement: Placement,
    plan: &Plan,
) -> Vec<Push> {
    let mut explorer = part.start;
    let mut pushes = Vec::new();
    for (direction, is_push) in plan.steps() {
        explorer = part.next(explorer, direction as usize);
        if is_push {
            let push = Push {
                rock: explorer,
                direction,
            };
            pushes.push(push_on_map(terrain, part, placement, push));
        }
    }
    pushes
}

/// A push in a small cave, as a push on the map.
pub(super) fn push_on_map(
    terrain: &Terrain,
    part: &Terrain,
    placement: Placement,
    push: Push,
) -> Push {
    let on_map = |spot: Spot| terrain.spot(placement.original(part.cell(spot)));
    let rock = on_map(push.rock);
    let landing = on_map(part.next(push.rock, push.direction as usize));
    let direction = Direction::ALL
        .into_iter()
        .find(|&direction| terrain.next(rock, direction as usize) == landing)
        .expect("neighbours in the cave are neighbours on the map");
    Push { rock, direction }
}
