//! For each hall, a number of pushes before which the explorer cannot arrive there: Dijkstra's algorithm over the rooms.
//!
//! A hall is first entered out of some room, all of whose earlier visits came from halls that were entered before.
//!
//! - If that room has only one other hall, its own minimum is added to the arrival there.
//! - In any other room the positions are tried in order of pushes. Between visits the explorer may *leap* from one of its
//!   halls to another for nothing, but no earlier than the arrival there.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::floor_plan::FloorPlan;
use super::junction::{Junction, Node, Rocks};
use super::regions::RegionId;
use crate::Limit;
use crate::cave::solver::first_entry::NEVER;
use crate::cave::solver::terrain::{Push, Spot, Terrain};
use crate::runtime::budget::Budget;

/// A step of the lesson search takes as long as flooding about this many cells.
const CELLS_PER_STEP: u64 = 16;

/// What an event and its place in the tables take, besides two lists of rocks.
const BYTES_PER_EVENT: usize = 200;

/// The hall or the start's room that a way comes from, the room that it leads through, and the hall that it ends in.
pub(super) type Way = [RegionId; 3];

/// How the way to the treasure goes through one room.
pub(super) enum Leg {
    Crossing(Way),
    /// With the halls that it leaps to, and the gates on which its rocks vanish.
    Junction {
        from: RegionId,
        room: RegionId,
        pushes: Vec<Push>,
        leaps: Vec<RegionId>,
        gates: Vec<Spot>,
    },
}

pub(super) struct Arrivals {
    /// For each region that is a hall. None is above the treasure's.
    pub times: Vec<u32>,
    /// From the start to the treasure; `None` if there is no way, or the steps ran out first.
    pub legs: Option<Vec<Leg>>,
    pub steps: u64,
}

#[derive(Clone, Copy)]
enum Move {
    /// The first entry into the room.
    Enter(RegionId),
    Push(Push, Option<Spot>),
    Leap(RegionId),
}

enum Event {
    Cross(Way),
    Visit {
        room: RegionId,
        rocks: Rocks,
        at: Node,
        before: Option<usize>,
        by: Move,
    },
}

struct OpenJunction {
    junction: Junction,
    /// For each set of rocks with which the explorer has left it, the first such event.
    exits: Vec<(usize, Key)>,
    exit_rocks: FxHashSet<Rocks>,
}

/// Pushes, and then the leaps and vanished rocks, so that of equal ways one that can be played comes first.
type Key = (u32, u32);

struct Search<'a, F> {
    terrain: &'a Terrain,
    plan: &'a FloorPlan<'a>,
    cost_of: F,
    events: Vec<Event>,
    queue: BinaryHeap<Reverse<(Key, usize)>>,
    /// For each hall that is reached: when, and by which event.
    arrived: Vec<Option<(Key, Option<usize>)>>,
    junctions: FxHashMap<RegionId, OpenJunction>,
    bytes: usize,
}

/// Whether a room is crossed as a cave of its own.
pub(super) fn has_two_ends(plan: &FloorPlan<'_>, terrain: &Terrain, room: RegionId) -> bool {
    !plan.region(room).leaks
        && plan.region(room).neighbours.len() + usize::from(plan.at(terrain.start) == room) == 2
}

/// `cost_of` gives a lower bound for a way through a room with two ends.
pub(super) fn find(
    terrain: &Terrain,
    plan: &FloorPlan<'_>,
    most_steps: u64,
    budget: &Budget,
    cost_of: impl FnMut(Way) -> Result<u32, Limit>,
) -> Result<Arrivals, Limit> {
    let (arrived, junctions) = (vec![None; plan.regions.len()], FxHashMap::default());
    let mut search = Search {
        terrain,
        plan,
        cost_of,
        events: Vec::new(),
        queue: BinaryHeap::new(),
        arrived,
        junctions,
        bytes: 0,
    };
    let (start, treasure) = (plan.at(terrain.start), plan.at(terrain.treasure) as usize);
    if plan.region(start).is_room {
        search.enter(start, start, (0, 0))?;
    } else {
        search.arrive(start, (0, 0), None)?;
    }
    let (mut memory, mut cells) = (budget.reserve_nothing(), 0);
    for count in 0u64.. {
        if search.arrived[treasure].is_some() || cells / CELLS_PER_STEP > most_steps {
            break;
        } else if count.is_multiple_of(64) {
            budget.check().and_then(|()| memory.resize(search.bytes))?;
        }
        let Some(Reverse((key, event))) = search.queue.pop() else {
            break;
        };
        cells += search.happen(event, key)?;
    }
    let reached = search.arrived[treasure];
    let horizon = reached
        .map(|(key, _)| key)
        .or(search.queue.peek().map(|&Reverse((key, _))| key))
        .map_or(NEVER, |(pushes, _)| pushes);
    let times = search
        .arrived
        .iter()
        .map(|arrival| arrival.map_or(horizon, |((pushes, _), _)| pushes))
        .collect();
    Ok(Arrivals {
        times,
        legs: reached.map(|(_, event)| search.legs(event)),
        steps: cells / CELLS_PER_STEP,
    })
}

impl<F: FnMut(Way) -> Result<u32, Limit>> Search<'_, F> {
    fn schedule(&mut self, key: Key, event: Event) {
        self.bytes += BYTES_PER_EVENT
            + if let Event::Visit { rocks, .. } = &event {
                2 * size_of_val(&**rocks)
            } else {
                0
            };
        self.queue.push(Reverse((key, self.events.len())));
        self.events.push(event);
    }

    /// Nothing is left to learn from a room once all its halls are reached.
    fn is_done(&self, room: RegionId) -> bool {
        self.plan
            .region(room)
            .neighbours
            .iter()
            .all(|&hall| self.arrived[hall as usize].is_some())
    }

    fn arrive(&mut self, hall: RegionId, key: Key, event: Option<usize>) -> Result<(), Limit> {
        if self.arrived[hall as usize].is_none() {
            self.arrived[hall as usize] = Some((key, event));
            for &room in &self.plan.region(hall).neighbours {
                self.enter(hall, room, key)?;
            }
        }
        Ok(())
    }

    fn enter(
        &mut self,
        from: RegionId,
        room: RegionId,
        (pushes, cheats): Key,
    ) -> Result<(), Limit> {
        let (terrain, plan) = (self.terrain, self.plan);
        if self.is_done(room) {
            return Ok(());
        } else if has_two_ends(plan, terrain, room) {
            let to = *plan
                .region(room)
                .neighbours
                .iter()
                .find(|&&hall| hall != from)
                .expect("it is not done");
            let cost = (self.cost_of)([from, room, to])?;
            if cost != NEVER {
                self.schedule((pushes + cost, cheats), Event::Cross([from, room, to]));
            }
            return Ok(());
        }
        let open = self.junctions.entry(room).or_insert_with(|| {
            self.bytes += BYTES_PER_EVENT / 2 * plan.region(room).cells.len();
            OpenJunction {
                junction: Junction::new(terrain, plan, room),
                exits: Vec::new(),
                exit_rocks: FxHashSet::default(),
            }
        });
        let at = if from == room {
            open.junction.node_at(terrain.start)
        } else {
            open.junction.node_of(from)
        };
        let (rocks, exits) = (open.junction.first_rocks.clone(), open.exits.clone());
        // If the start lies in the room, that is its first entry.
        if from == room || plan.at(terrain.start) != room {
            self.schedule(
                (pushes, cheats),
                Event::Visit {
                    room,
                    rocks,
                    at,
                    before: None,
                    by: Move::Enter(from),
                },
            );
        }
        exits
            .into_iter()
            .for_each(|(exit, (_, earlier))| self.leap(exit, from, (pushes, cheats + earlier)));
        Ok(())
    }

    fn leap(&mut self, exit: usize, hall: RegionId, (pushes, cheats): Key) {
        if let Event::Visit {
            room, ref rocks, ..
        } = self.events[exit]
        {
            let (rocks, at) = (rocks.clone(), self.junctions[&room].junction.node_of(hall));
            self.schedule(
                (pushes, cheats.saturating_add(1).min(u32::MAX / 2)),
                Event::Visit {
                    room,
                    rocks,
                    at,
                    before: Some(exit),
                    by: Move::Leap(hall),
                },
            );
        }
    }

    /// Gives the number of cells that it had to look at.
    fn happen(&mut self, event: usize, (pushes, cheats): Key) -> Result<u64, Limit> {
        let (room, rocks, at) = match self.events[event] {
            Event::Cross([.., hall]) => {
                return self.arrive(hall, (pushes, cheats), Some(event)).map(|()| 1);
            }
            Event::Visit { room, .. } if self.is_done(room) => return Ok(1),
            Event::Visit {
                room,
                ref rocks,
                at,
                ..
            } => (room, rocks, at),
        };
        let open = self.junctions.get_mut(&room).expect("it was entered");
        let cells = open.junction.cells() as u64;
        let Some((halls, outlets)) = open.junction.visit(self.terrain, rocks, at) else {
            return Ok(cells);
        };
        if !halls.is_empty() && open.exit_rocks.insert(rocks.clone()) {
            open.exits.push((event, (pushes, cheats)));
            for &hall in &self.plan.region(room).neighbours {
                if self.arrived[hall as usize].is_some() && !halls.contains(&hall) {
                    self.leap(event, hall, (pushes, cheats));
                }
            }
        }
        halls
            .into_iter()
            .try_for_each(|hall| self.arrive(hall, (pushes, cheats), Some(event)))?;
        for outlet in outlets {
            let (key, by) = (
                (pushes + 1, cheats + u32::from(outlet.gate.is_some())),
                Move::Push(outlet.push, outlet.gate),
            );
            self.schedule(
                key,
                Event::Visit {
                    room,
                    rocks: outlet.rocks,
                    at: outlet.at,
                    before: Some(event),
                    by,
                },
            );
        }
        Ok(cells)
    }

    /// The way that ends with an event.
    fn legs(&self, mut last: Option<usize>) -> Vec<Leg> {
        let mut legs = Vec::new();
        while let Some(event) = last {
            let (from, leg) = match self.events[event] {
                Event::Cross(way) => (way[0], Leg::Crossing(way)),
                Event::Visit { room, .. } => self.leg_through(room, event),
            };
            legs.push(leg);
            last = self.arrived[from as usize].and_then(|(_, event)| event);
        }
        legs.reverse();
        legs
    }

    fn leg_through(&self, room: RegionId, last: usize) -> (RegionId, Leg) {
        let (mut from, mut pushes, mut leaps, mut gates, mut event) =
            (room, Vec::new(), Vec::new(), Vec::new(), Some(last));
        while let Some(&Event::Visit { before, by, .. }) = event.map(|event| &self.events[event]) {
            match by {
                Move::Enter(hall) => from = hall,
                Move::Leap(hall) => leaps.push(hall),
                Move::Push(push, gate) => {
                    pushes.push(push);
                    gates.extend(gate);
                }
            }
            event = before;
        }
        pushes.reverse();
        (
            from,
            Leg::Junction {
                from,
                room,
                pushes,
                leaps,
                gates,
            },
        )
    }
}
