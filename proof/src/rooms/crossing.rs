//! The rule for a room with two ends, for which a small cave stands.
//!
//! # What it claims
//!
//! A [`Crossing`] lays a *part*, a small cave with a proof of its own, over the room. It says that
//! getting from the room's *near* end, which has the earlier arrival, to its *far* end takes at
//! least the pushes that the part needs.
//!
//! # Why that is sound
//!
//! Until the explorer first reaches the far hall, every visit to the room comes from the near end
//! and goes back there. The checker sees that all these visits can be played in the part, where
//! they make a plan with no more pushes:
//!
//! 1. No rock of the room can leave it. So no rock vanishes, and none lies outside the room.
//! 2. Every cell of the room is open in the part, and is not its treasure. Every rock of the part
//!    lies on a rock of the room. More floor and fewer rocks do no harm.
//! 3. In the part, the explorer can walk outside the room from its start to every near door, and
//!    from every far door to the treasure. By 1, those walks stay open. If the near end is the
//!    map's start, the part starts on the same cell.
//!
//! # Example
//!
//! ```text
//! map         part      the part over room A      and over room B
//! @#####      @###      @###
//! -$--##      -$--      AAAA
//! ##-###      ##.#      ##.#                        @###
//! ##-$--                                            BBBB
//! ####.#                                            ##.#
//! ```
//!
//! The bound shows that the part needs 2 pushes, and this one proof serves for both rooms. Their
//! rocks can only move along the row. The part's explorer and treasure lie right on the doors.

use std::collections::HashMap;

use super::floor_plan::{FloorPlan, RegionId, Room};
use crate::fault::Checked;
use crate::format::{Cell, Crossing};
use crate::map::{DIRECTIONS, Map};

/// The memory for a cell of the part: its place in both tables of an [`Overlay`], and in a flood.
const BYTES_PER_CELL: usize = 32;

/// Checks that the visits to a room from its near end can be played in the part, until they reach
/// the far hall. `near_hall` is `None` if the near end is the start.
pub(super) fn check(
    floor_plan: &FloorPlan<'_>,
    room: &Room,
    near_hall: Option<RegionId>,
    far_hall: RegionId,
    part: &Map,
    crossing: &Crossing,
) -> Checked {
    if can_a_rock_leave(floor_plan, room)? {
        return floor_plan.reject(room, "a rock can leave it");
    }
    floor_plan
        .meter
        .reserve(BYTES_PER_CELL * part.cell_count())?;
    let Some(overlay) = Overlay::new(floor_plan, room, part, crossing) else {
        return floor_plan.reject(room, "its part does not lie on the map");
    };
    if !overlay.has_all_floor_of_room() {
        return floor_plan.reject(room, "its part has a wall or the treasure in it");
    }
    if !overlay.has_only_rocks_of_room() {
        return floor_plan.reject(room, "its part has a rock that it lacks");
    }
    let starts_at_near_end = match near_hall {
        Some(hall) => overlay.is_joined_to_doors(part.explorer, hall)?,
        None => overlay.on_map(part.explorer) == floor_plan.map.explorer,
    };
    if !(starts_at_near_end && overlay.is_joined_to_doors(part.treasure, far_hall)?) {
        return floor_plan.reject(room, "the ends of its part are not at its doors");
    }
    Ok(())
}

/// Condition 1. It tries every push that the walls and the treasure allow, as if no other rock were
/// in the way, and the explorer could be anywhere but in a *niche*: a cell with one open neighbour.
/// It gets into a niche only while that neighbour is free, and no rock can come there before it has
/// left. So it never pushes from a niche, unless it starts in it.
fn can_a_rock_leave(floor_plan: &FloorPlan<'_>, room: &Room) -> Checked<bool> {
    let is_inside = |cell: Cell| floor_plan.is_inside(room, cell);
    let map = floor_plan.map;
    let is_niche = |cell: Cell| cell != map.explorer && map.neighbours(cell).count() == 1;
    let landings = |rock: Cell| {
        DIRECTIONS
            // A rock that has left the room need not be followed further.
            .filter(move |_| is_inside(rock))
            .filter_map(move |direction| map.push(rock, direction))
            .filter(|push| !is_niche(push.from))
            .map(|push| push.landing)
    };
    let rock_cells = floor_plan.reachable(floor_plan.rocks(room), landings)?;
    Ok(!rock_cells.into_iter().all(is_inside))
}

/// A part, laid over a room.
struct Overlay<'a> {
    floor_plan: &'a FloorPlan<'a>,
    room: &'a Room,
    part: &'a Map,
    /// For each cell of the part, the cell of the map under it.
    map_cells: Vec<Cell>,
    /// For each cell of the map that lies under an open cell of the part, that cell of the part.
    open_part_cells: HashMap<Cell, Cell>,
}

impl<'a> Overlay<'a> {
    /// `None` unless the part is only moved, turned and mirrored, and lies wholly on the map.
    fn new(
        floor_plan: &'a FloorPlan<'a>,
        room: &'a Room,
        part: &'a Map,
        crossing: &Crossing,
    ) -> Option<Self> {
        let are_unit_steps_at_right_angles = matches!(
            (crossing.down, crossing.right),
            ([1 | -1, 0], [0, 1 | -1]) | ([0, 1 | -1], [1 | -1, 0])
        );
        if !are_unit_steps_at_right_angles {
            return None;
        }
        let mut map_cells = Vec::with_capacity(part.cell_count());
        let mut open_part_cells = HashMap::new();
        for cell in part.cells() {
            let map_cell = cell_under(floor_plan.map, part, crossing, cell)?;
            map_cells.push(map_cell);
            if part.is_open(cell) {
                open_part_cells.insert(map_cell, cell);
            }
        }
        Some(Self {
            floor_plan,
            room,
            part,
            map_cells,
            open_part_cells,
        })
    }

    fn on_map(&self, part_cell: Cell) -> Cell {
        self.map_cells[part_cell as usize]
    }

    fn is_over_room(&self, part_cell: Cell) -> bool {
        self.floor_plan.is_inside(self.room, self.on_map(part_cell))
    }

    /// The first half of condition 2.
    fn has_all_floor_of_room(&self) -> bool {
        self.room.cells.iter().all(|map_cell| {
            let part_cell = self.open_part_cells.get(map_cell);
            part_cell.is_some_and(|&cell| cell != self.part.treasure)
        })
    }

    /// The second half of condition 2.
    fn has_only_rocks_of_room(&self) -> bool {
        let map = self.floor_plan.map;
        self.part
            .cells()
            .filter(|&cell| self.part.starts_with_rock(cell))
            .all(|rock| self.is_over_room(rock) && map.starts_with_rock(self.on_map(rock)))
    }

    /// Condition 3: whether `part_cell` lies outside the room, and one can walk from it to each of
    /// the room's doors in `hall`, in the part and without entering the room.
    fn is_joined_to_doors(&self, part_cell: Cell, hall: RegionId) -> Checked<bool> {
        let is_outside = |cell: &Cell| !self.is_over_room(*cell);
        let walks = |cell| self.part.neighbours(cell).filter(is_outside);
        let reached = self.floor_plan.reachable([part_cell], walks)?;
        let is_reached = |door: &Cell| {
            let door_in_part = self.open_part_cells.get(door);
            door_in_part.is_some_and(|cell| reached.contains(cell))
        };
        Ok(is_outside(&part_cell) && self.room.doors[&hall].iter().all(is_reached))
    }
}

/// The cell of the map under a cell of the part, which is `origin + row * down + col * right`;
/// `None` if that is off the map.
pub(super) fn cell_under(
    map: &Map,
    part: &Map,
    crossing: &Crossing,
    part_cell: Cell,
) -> Option<Cell> {
    let part_row = (part_cell as usize / part.cols) as isize;
    let part_col = (part_cell as usize % part.cols) as isize;
    let shift_along = |axis: usize| {
        part_row * isize::from(crossing.down[axis]) + part_col * isize::from(crossing.right[axis])
    };
    let origin = crossing.origin as usize;
    let row = (origin / map.cols).checked_add_signed(shift_along(0))?;
    let col = (origin % map.cols).checked_add_signed(shift_along(1))?;
    (row < map.rows() && col < map.cols).then(|| (row * map.cols + col) as Cell)
}
