//! The moves of the game in one room, on which the rules for visits and for histories both rest.
//!
//! The explorer walks and pushes in the room and on its doors, and is *away* between visits. A rock
//! that lands outside the room vanishes.

use std::collections::BTreeSet;

use super::floor_plan::{FloorPlan, Room};
use crate::fault::Checked;
use crate::format::Cell;
use crate::map::{DIRECTIONS, Push};

#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct RoomPosition {
    /// In ascending order.
    pub rocks: Vec<Cell>,
    /// `None` while the explorer is away.
    pub explorer: Option<Cell>,
}

impl RoomPosition {
    /// The explorer is at the start if that is in the room, and otherwise away.
    pub fn first(floor_plan: &FloorPlan<'_>, room: &Room) -> Self {
        let start = floor_plan.map.explorer;
        Self {
            rocks: floor_plan.rocks(room),
            explorer: floor_plan.is_inside(room, start).then_some(start),
        }
    }

    fn is_free(&self, cell: Cell) -> bool {
        self.rocks.binary_search(&cell).is_err()
    }

    /// The cells of the room and its doors that the explorer can walk to. A step from one door
    /// straight to another is left out, because going away and appearing again does the same.
    pub fn walkable_cells(
        &self,
        floor_plan: &FloorPlan<'_>,
        room: &Room,
    ) -> Checked<BTreeSet<Cell>> {
        let is_inside = |cell: Cell| floor_plan.is_inside(room, cell);
        let walks = |cell: Cell| {
            let neighbours = floor_plan.map.neighbours(cell);
            neighbours
                .filter(move |&next| self.is_free(next) && (is_inside(cell) || is_inside(next)))
        };
        floor_plan.reachable(self.explorer, walks)
    }

    /// The positions after each push from one of the `walkable` cells. They come one at a time,
    /// since all of them together may not fit into memory.
    pub fn after_each_push(
        &self,
        floor_plan: &FloorPlan<'_>,
        room: &Room,
        walkable: &BTreeSet<Cell>,
    ) -> impl Iterator<Item = Self> {
        let after = move |rock: Cell, direction| {
            let Push { from, landing } = floor_plan.map.push(rock, direction)?;
            if !walkable.contains(&from) || !self.is_free(landing) {
                return None;
            }
            let mut rocks = self.rocks.clone();
            rocks.retain(|&other| other != rock);
            if floor_plan.is_inside(room, landing) {
                rocks.push(landing);
                rocks.sort_unstable();
            }
            Some(Self {
                rocks,
                explorer: Some(rock),
            })
        };
        let after_pushing =
            move |&rock: &Cell| DIRECTIONS.filter_map(move |direction| after(rock, direction));
        self.rocks.iter().flat_map(after_pushing)
    }
}
