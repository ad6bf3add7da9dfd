//! The rule for rooms.
//!
//! Let a rock that is pushed into a hall vanish. Fewer rocks never hurt, so a lower bound for that game holds for the cave.
//! Suppose that a play entered some hall before its arrival, and take the first such moment. The explorer comes out of
//! a room, and every earlier visit to that room began in a hall at its arrival or later, or at the start. For each room
//! the checker has seen that no such visits lead into a hall so early: by trying them all, or by a proof for a small cave
//! in which they could be played as well.

mod crossing;
mod visits;

use std::collections::{BTreeMap, BTreeSet};

use crate::map::{Map, cells_of};
use crate::meter::Meter;
use crate::{Argument, Cell, Checked, NEVER, Pushes, Rooms, confirm, need, require};

/// A flag, a region, an arrival, and a place in a room's lists.
const BYTES_PER_CELL: usize = 32;

/// The map as rooms and halls. Each is known by its first cell.
struct FloorPlan<'a> {
    map: &'a Map,
    is_in_room: Vec<bool>,
    region: Vec<Cell>,
    arrivals: BTreeMap<Cell, Pushes>,
    meter: &'a Meter<'a>,
}

#[derive(Default)]
struct Room {
    id: Cell,
    cells: Vec<Cell>,
    /// For each of its halls, the cells there that touch it.
    doors: BTreeMap<Cell, BTreeSet<Cell>>,
}

pub(crate) fn check<'a>(
    map: &'a Map,
    proof: &Rooms,
    too_few: Pushes,
    meter: &'a Meter<'a>,
) -> Checked {
    let plan = FloorPlan::new(map, proof, meter)?;
    let mut parts = Vec::new();
    for part in &proof.parts {
        require(!matches!(part.argument, Argument::Rooms(_)), || {
            "a part has rooms of its own".into()
        })?;
        parts.push((Map::new(&part.map, meter)?, need(part.needs)));
        confirm(
            &parts[parts.len() - 1].0,
            &part.argument,
            need(part.needs),
            meter,
        )?;
    }
    map.validate(proof.crossings.iter().map(|crossing| crossing.room), meter)?;
    let crossings: BTreeMap<_, _> = proof
        .crossings
        .iter()
        .map(|one| (plan.region_at(one.room), one))
        .collect();
    for room in plan.rooms()?.values() {
        // The ends by which the explorer may come in, the earliest first. `None` is the start.
        let start = plan.holds(room, map.explorer).then_some((0, None));
        let mut ends: Vec<_> = room
            .doors
            .keys()
            .map(|&hall| (plan.arrival(hall), Some(hall)))
            .chain(start)
            .collect();
        ends.sort_unstable();
        meter.scope(|| match (&ends[..], crossings.get(&room.id)) {
            // With one arrival for all its ends, nobody is in the room before they may leave it.
            _ if ends.iter().all(|end| end.0 == ends[0].0) => Ok(()),
            (&[(early, from), (late, Some(to))], Some(crossing)) => {
                let pushes = if late == NEVER { NEVER } else { late - early };
                let part = parts
                    .get(crossing.part as usize)
                    .filter(|&&(_, needs)| needs >= pushes);
                let (part, _) = part.ok_or_else(|| {
                    plan.fault(room, "its part is missing, or needs too few pushes")
                })?;
                crossing::check(&plan, room, (from, to), part, crossing)
            }
            _ => visits::try_all(&plan, room),
        })?;
    }
    require(plan.arrival(map.explorer) == 0, || {
        "the start's hall is reached at once".into()
    })?;
    require(plan.arrival(map.treasure) > too_few, || {
        "the arrival at the treasure is too early".into()
    })
}

impl<'a> FloorPlan<'a> {
    fn new(map: &'a Map, proof: &Rooms, meter: &'a Meter<'a>) -> Checked<Self> {
        map.validate_runs(&proof.cells, meter)?;
        meter.hold(map.tiles.len() * BYTES_PER_CELL)?;
        let (mut is_in_room, mut region) = (
            vec![false; map.tiles.len()],
            vec![Cell::MAX; map.tiles.len()],
        );
        cells_of(&proof.cells).for_each(|cell| is_in_room[cell as usize] = true);
        for first in (0..map.tiles.len() as Cell).filter(|&cell| map.is_open(cell)) {
            let is_room = is_in_room[first as usize];
            require(is_room || !map.starts_with_rock(first), || {
                format!("a hall has a rock on {}", map.name(first))
            })?;
            let mut stack = vec![first];
            while let Some(cell) = stack.pop() {
                meter.work(1)?;
                if region[cell as usize] == Cell::MAX {
                    region[cell as usize] = first;
                    stack.extend(
                        map.neighbours(cell)
                            .filter(|&next| is_in_room[next as usize] == is_room),
                    );
                }
            }
        }
        let mut arrivals = BTreeMap::new();
        for arrival in &proof.arrivals {
            map.validate([arrival.hall], meter)?;
            let is_new = arrivals
                .insert(region[arrival.hall as usize], need(arrival.pushes))
                .is_none();
            let is_hall = !is_in_room[arrival.hall as usize];
            require(is_new && is_hall, || {
                format!(
                    "{} is in no hall, or has two arrivals",
                    map.name(arrival.hall)
                )
            })?;
        }
        Ok(Self {
            map,
            is_in_room,
            region,
            arrivals,
            meter,
        })
    }

    fn rooms(&self) -> Checked<BTreeMap<Cell, Room>> {
        let mut rooms = BTreeMap::<Cell, Room>::new();
        for cell in (0..self.map.tiles.len() as Cell).filter(|&cell| self.is_in_room[cell as usize])
        {
            let id = self.region_at(cell);
            let room = rooms.entry(id).or_insert_with(|| Room {
                id,
                ..Room::default()
            });
            room.cells.push(cell);
            self.meter.work(4)?;
            for door in self
                .map
                .neighbours(cell)
                .filter(|&next| !self.is_in_room[next as usize])
            {
                // The smallest tree that may hold it.
                self.meter.hold(64)?;
                room.doors
                    .entry(self.region_at(door))
                    .or_default()
                    .insert(door);
            }
        }
        Ok(rooms)
    }

    fn region_at(&self, cell: Cell) -> Cell {
        self.region[cell as usize]
    }

    fn holds(&self, room: &Room, cell: Cell) -> bool {
        self.region_at(cell) == room.id
    }

    /// It is 0 for a cell of a room.
    fn arrival(&self, cell: Cell) -> Pushes {
        self.arrivals
            .get(&self.region_at(cell))
            .copied()
            .unwrap_or(0)
    }

    fn rocks(&self, room: &Room) -> Vec<Cell> {
        room.cells
            .iter()
            .copied()
            .filter(|&cell| self.map.starts_with_rock(cell))
            .collect()
    }

    fn fault(&self, room: &Room, what: &str) -> crate::Fault {
        crate::Fault::Rejected(format!("the room at {}: {what}", self.map.name(room.id)))
    }

    /// The cells that `onward` leads to from `firsts`, with those.
    fn closure<I: IntoIterator<Item = Cell>>(
        &self,
        firsts: impl IntoIterator<Item = Cell>,
        onward: impl Fn(Cell) -> I,
    ) -> Checked<BTreeSet<Cell>> {
        let (mut found, mut stack) = (BTreeSet::new(), Vec::from_iter(firsts));
        while let Some(cell) = stack.pop() {
            self.meter.work(4)?;
            if found.insert(cell) {
                stack.extend(onward(cell));
            }
        }
        Ok(found)
    }
}
