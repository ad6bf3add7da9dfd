//! The map as rooms and halls.
//!
//! The proof only lists the cells that lie in rooms. The checker itself finds the rooms, the halls
//! and the doors between them, so the proof cannot hide a way in or out.

use std::collections::{BTreeMap, BTreeSet};

use crate::fault::{Checked, Fault, require};
use crate::format::{Arrival, Cell, Runs};
use crate::map::{DIRECTIONS, Map, cells_of_runs};
use crate::meter::Meter;
use crate::pushes::{Pushes, need};

/// The memory for a cell: a flag, a region, an arrival, and a place in a room's lists.
const BYTES_PER_CELL: usize = 32;

/// The memory for a door: that of the smallest tree that may hold it.
const BYTES_PER_DOOR: usize = 64;

/// A *region* is a room or a hall. It is named by its first cell in reading order.
pub(super) type RegionId = Cell;

/// The region of a wall.
const NO_REGION: RegionId = RegionId::MAX;

pub(super) struct FloorPlan<'a> {
    pub map: &'a Map,
    pub meter: &'a Meter<'a>,
    /// For each cell, whether it is in a room.
    is_in_room: Vec<bool>,
    /// For each cell, its region.
    regions: Vec<RegionId>,
    /// The arrivals that the proof states, by hall.
    arrivals: BTreeMap<RegionId, Pushes>,
}

#[derive(Default)]
pub(super) struct Room {
    pub id: RegionId,
    /// In ascending order.
    pub cells: Vec<Cell>,
    /// Its *doors*, by hall: the cells of halls that touch the room.
    pub doors: BTreeMap<RegionId, BTreeSet<Cell>>,
}

/// A place from which a visit to a room can begin.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct RoomEnd {
    pub arrival: Pushes,
    /// `None` if this end is the start, which lies in the room.
    pub hall: Option<RegionId>,
}

impl<'a> FloorPlan<'a> {
    /// Finds the regions, and checks that no rock starts in a hall.
    pub fn new(map: &'a Map, room_cells: &Runs, meter: &'a Meter<'a>) -> Checked<Self> {
        map.validate_runs(room_cells, meter)?;
        meter.reserve(map.cell_count() * BYTES_PER_CELL)?;
        let mut floor_plan = Self {
            map,
            meter,
            is_in_room: vec![false; map.cell_count()],
            regions: vec![NO_REGION; map.cell_count()],
            arrivals: BTreeMap::new(),
        };
        for cell in cells_of_runs(room_cells) {
            floor_plan.is_in_room[cell as usize] = true;
        }
        for cell in map.cells().filter(|&cell| map.is_open(cell)) {
            require!(
                floor_plan.is_in_room[cell as usize] || !map.starts_with_rock(cell),
                "a hall has a rock on {}",
                map.describe(cell)
            );
            floor_plan.flood_region(cell)?;
        }
        Ok(floor_plan)
    }

    /// Names the region of `first` after that cell, unless the region has a name already.
    fn flood_region(&mut self, first: Cell) -> Checked {
        let is_room = self.is_in_room[first as usize];
        let is_of_same_kind = |&cell: &Cell| self.is_in_room[cell as usize] == is_room;
        let mut stack = vec![first];
        while let Some(cell) = stack.pop() {
            self.meter.work(1)?;
            if self.regions[cell as usize] == NO_REGION {
                self.regions[cell as usize] = first;
                stack.extend(self.map.neighbours(cell).filter(is_of_same_kind));
            }
        }
        Ok(())
    }

    /// Checks that an arrival is for a hall that has no other, and records it.
    pub fn add_arrival(&mut self, arrival: &Arrival) -> Checked {
        self.map.validate([arrival.hall], self.meter)?;
        let hall = self.region_at(arrival.hall);
        let earlier_arrival = self.arrivals.insert(hall, need(arrival.pushes));
        require!(
            !self.is_in_room[arrival.hall as usize] && earlier_arrival.is_none(),
            "{} is in no hall, or has two arrivals",
            self.map.describe(arrival.hall)
        );
        Ok(())
    }

    /// Collects the cells and the doors of every room.
    pub fn rooms(&self) -> Checked<BTreeMap<RegionId, Room>> {
        let mut rooms = BTreeMap::<RegionId, Room>::new();
        for cell in self.map.cells() {
            if !self.is_in_room[cell as usize] {
                continue;
            }
            let id = self.region_at(cell);
            let room = rooms.entry(id).or_insert_with(|| Room {
                id,
                ..Room::default()
            });
            room.cells.push(cell);
            self.meter.work(DIRECTIONS.len())?;
            for neighbour in self.map.neighbours(cell) {
                if !self.is_in_room[neighbour as usize] {
                    self.meter.reserve(BYTES_PER_DOOR)?;
                    let hall = self.region_at(neighbour);
                    room.doors.entry(hall).or_default().insert(neighbour);
                }
            }
        }
        Ok(rooms)
    }

    pub fn region_at(&self, cell: Cell) -> RegionId {
        self.regions[cell as usize]
    }

    /// The hall that a cell from the file names.
    pub fn hall_at(&self, cell: Cell) -> Checked<RegionId> {
        self.map.validate([cell], self.meter)?;
        require!(
            !self.is_in_room[cell as usize],
            "{} is in no hall",
            self.map.describe(cell)
        );
        Ok(self.region_at(cell))
    }

    pub fn is_inside(&self, room: &Room, cell: Cell) -> bool {
        self.region_at(cell) == room.id
    }

    /// The arrival of a cell's hall. It is 0 if the proof states none, or if the cell is in a room.
    pub fn arrival(&self, cell: Cell) -> Pushes {
        let stated = self.arrivals.get(&self.region_at(cell));
        stated.copied().unwrap_or(0)
    }

    /// The ends of a room, the earliest first.
    pub fn ends_by_arrival(&self, room: &Room) -> Vec<RoomEnd> {
        let mut ends = Vec::new();
        if self.is_inside(room, self.map.explorer) {
            ends.push(RoomEnd {
                arrival: 0,
                hall: None,
            });
        }
        for &hall in room.doors.keys() {
            ends.push(RoomEnd {
                arrival: self.arrival(hall),
                hall: Some(hall),
            });
        }
        ends.sort_unstable();
        ends
    }

    /// The rocks that start in a room, in ascending order.
    pub fn rocks(&self, room: &Room) -> Vec<Cell> {
        let cells = room.cells.iter().copied();
        cells
            .filter(|&cell| self.map.starts_with_rock(cell))
            .collect()
    }

    /// Rejects the proof because of something about this room.
    pub fn reject(&self, room: &Room, cause: &str) -> Checked {
        Err(self.fault(room, cause))
    }

    pub fn fault(&self, room: &Room, cause: &str) -> Fault {
        let place = self.map.describe(room.id);
        Fault::Rejected(format!("the room at {place}: {cause}"))
    }

    /// The cells `firsts`, and all that can be reached from them by following `successors`.
    pub fn reachable<Successors: IntoIterator<Item = Cell>>(
        &self,
        firsts: impl IntoIterator<Item = Cell>,
        successors: impl Fn(Cell) -> Successors,
    ) -> Checked<BTreeSet<Cell>> {
        let mut found = BTreeSet::new();
        let mut stack = Vec::from_iter(firsts);
        while let Some(cell) = stack.pop() {
            self.meter.work(DIRECTIONS.len())?;
            if found.insert(cell) {
                stack.extend(successors(cell));
            }
        }
        Ok(found)
    }
}
