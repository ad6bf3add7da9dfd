//! The rule for any room: try every series of visits.
//!
//! # What it claims
//!
//! If every visit to the room begins at the start, or in a hall at its arrival or later, then no
//! visit ends in a hall before its arrival.
//!
//! # Why that is sound
//!
//! The checker plays a game on the room and its doors alone, in which the explorer is *away*
//! between visits:
//!
//! 1. From away, the explorer may appear on any door. The pushes so far rise to that door's
//!    arrival, if they are lower.
//! 2. The explorer walks and pushes as usual. A rock that lands outside the room vanishes.
//! 3. On a door, the pushes so far must be at least its arrival. The explorer may then go away.
//!
//! Every real series of visits is a play of this game with no more pushes, because whatever happens
//! elsewhere is free here. The checker tries all plays in the order of their pushes, by Dijkstra's
//! algorithm. It stops at the latest arrival of any door, since after that no door is too early.
//!
//! # Example
//!
//! ```text
//! room A, with the arrivals of its doors
//! 0###
//! -$--
//! ##2#
//! ```
//!
//! The explorer appears on the upper door with 0 pushes, and can reach no other. One push puts the
//! rock above the lower door, which is still out of reach. Going away and coming back by the upper
//! door changes nothing. A second push, or appearing on the lower door, makes 2 pushes, and there
//! the search stops.

use std::collections::{BTreeSet, HashSet};

use super::floor_plan::{FloorPlan, Room};
use super::room_game::RoomPosition;
use crate::fault::Checked;
use crate::format::Cell;
use crate::pushes::Pushes;

struct VisitSearch<'a> {
    floor_plan: &'a FloorPlan<'a>,
    room: &'a Room,
    /// The positions that are still to be tried, each with its pushes so far.
    queue: BTreeSet<(Pushes, RoomPosition)>,
    /// The positions that have been tried. In each, the explorer is on the first cell that it can
    /// walk to, so that positions which differ only by a walk are equal.
    tried: HashSet<RoomPosition>,
    bytes_per_position: usize,
    /// How many positions the meter has been told of.
    positions_reserved: usize,
}

/// Checks that no series of visits to the room reaches a door before its arrival.
pub(super) fn try_all(floor_plan: &FloorPlan<'_>, room: &Room) -> Checked {
    let first = RoomPosition::first(floor_plan, room);
    let mut search = VisitSearch {
        floor_plan,
        room,
        // A set or a table may hold twice what it uses.
        bytes_per_position: size_of_val(&first.rocks[..]) + 2 * size_of::<(Pushes, RoomPosition)>(),
        queue: BTreeSet::from([(0, first)]),
        tried: HashSet::new(),
        positions_reserved: 0,
    };
    let arrivals = room.doors.keys().map(|&hall| floor_plan.arrival(hall));
    let latest_arrival = arrivals.max().unwrap_or(0);
    while let Some((pushes, position)) = search.queue.pop_first()
        && pushes < latest_arrival
    {
        search.try_position(pushes, &position)?;
    }
    Ok(())
}

impl VisitSearch<'_> {
    fn try_position(&mut self, pushes: Pushes, position: &RoomPosition) -> Checked {
        let walkable = position.walkable_cells(self.floor_plan, self.room)?;
        let is_new = self.tried.insert(RoomPosition {
            rocks: position.rocks.clone(),
            explorer: walkable.first().copied(),
        });
        if !is_new {
            return Ok(());
        }
        if position.explorer.is_none() {
            return self.appear_on_each_door(pushes, &position.rocks);
        }
        self.leave_by_each_door(pushes, &position.rocks, &walkable)?;
        // Rule 2.
        for after in position.after_each_push(self.floor_plan, self.room, &walkable) {
            self.enqueue(pushes + 1, after.rocks, after.explorer)?;
        }
        Ok(())
    }

    /// Rule 1.
    fn appear_on_each_door(&mut self, pushes: Pushes, rocks: &[Cell]) -> Checked {
        for &door in self.room.doors.values().flatten() {
            let pushes = pushes.max(self.floor_plan.arrival(door));
            self.enqueue(pushes, rocks.to_vec(), Some(door))?;
        }
        Ok(())
    }

    /// Rule 3.
    fn leave_by_each_door(
        &mut self,
        pushes: Pushes,
        rocks: &[Cell],
        walkable: &BTreeSet<Cell>,
    ) -> Checked {
        for &cell in walkable {
            if self.floor_plan.is_inside(self.room, cell) {
                continue;
            }
            if pushes < self.floor_plan.arrival(cell) {
                let door = self.floor_plan.map.describe(cell);
                let cause = format!("it leads to {door} with {pushes} pushes");
                return self.floor_plan.reject(self.room, &cause);
            }
            self.enqueue(pushes, rocks.to_vec(), None)?;
        }
        Ok(())
    }

    fn enqueue(&mut self, pushes: Pushes, rocks: Vec<Cell>, explorer: Option<Cell>) -> Checked {
        let meter = self.floor_plan.meter;
        meter.work(rocks.len())?;
        self.queue
            .insert((pushes, RoomPosition { rocks, explorer }));
        let positions = self.queue.len() + self.tried.len();
        if positions > self.positions_reserved {
            meter.reserve((positions - self.positions_reserved) * self.bytes_per_position)?;
            self.positions_reserved = positions;
        }
        Ok(())
    }
}
