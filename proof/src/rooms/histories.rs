//! Lists the histories of a room, for the rule for landmarks.
//!
//! # What it claims
//!
//! A *history* has a number of pushes and some *openings*. An opening is a hall with a set of other
//! halls, its *prerequisites*. For any play, the list has a history with at most the play's pushes
//! in this room, such that: whenever the play first enters a hall by coming out of this room, the
//! history has an opening of that hall whose prerequisites the play has entered before.
//!
//! # Why that is sound
//!
//! The checker tries all plays of the game in the room, in the order of their pushes. Each play
//! keeps a *record*:
//!
//! 1. From away, the explorer may appear on any door. If the record does not have that hall yet, it
//!    notes that a visit *came from* there.
//! 2. On a door of a hall that the record does not have yet, it notes an opening of that hall. Its
//!    prerequisites are the halls that visits came from. The record is then listed as a history.
//! 3. On any door, the explorer may go away.
//!
//! The visits of a real play are such a play, and they only come from halls that have been entered.
//!
//! A history *covers* a record if it has each of its openings, with those prerequisites or fewer. A
//! play is given up once a listed history covers the best that its record could become, which is to
//! open all remaining halls at once. At the *horizon*, if the proof gives one, all plays are given
//! up, and one history that leads from each end to every other stands for them.
//!
//! # Example
//!
//! ```text
//! A#B
//! $$$
//! ---
//! #C#
//! ```
//!
//! The explorer appears on A, pushes the left rock down, and goes away. It appears on B, pushes the
//! right rock down and the middle one to the left, and can walk to C. That is a history of 3
//! pushes, which opens C with the prerequisites A and B.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::floor_plan::{FloorPlan, RegionId, Room};
use super::room_game::RoomPosition;
use crate::fault::Checked;
use crate::pushes::Pushes;

/// The memory of a set of halls, for each of them.
const BYTES_PER_HALL: usize = 64;

/// The memory of a play in a set or a table that may be half empty, without its rocks and openings.
const BYTES_PER_PLAY: usize = 400;

pub(super) type Halls = BTreeSet<RegionId>;

pub(super) struct History {
    pub pushes: Pushes,
    /// Each is a hall with its prerequisites.
    pub openings: Vec<(RegionId, Halls)>,
}

#[derive(Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Record {
    came_from: Halls,
    openings: BTreeMap<RegionId, Halls>,
}

impl Record {
    fn has(&self, hall: RegionId) -> bool {
        self.came_from.contains(&hall) || self.openings.contains_key(&hall)
    }

    /// Rule 2, for all these halls.
    fn opening(&self, halls: impl Iterator<Item = RegionId>) -> Self {
        let mut record = self.clone();
        for hall in halls.filter(|&hall| !self.has(hall)) {
            record.openings.insert(hall, self.came_from.clone());
        }
        record
    }
}

impl History {
    /// The history that leads from each end of the room to every other.
    pub fn from_each_end(floor_plan: &FloorPlan<'_>, room: &Room, pushes: Pushes) -> Checked<Self> {
        let ends = floor_plan.ends_by_arrival(room);
        let pair_count = ends.len().saturating_mul(ends.len());
        floor_plan
            .meter
            .reserve(pair_count.saturating_mul(2 * BYTES_PER_HALL))?;
        let mut openings = Vec::new();
        for &hall in room.doors.keys() {
            for end in ends.iter().filter(|end| end.hall != Some(hall)) {
                openings.push((hall, Halls::from_iter(end.hall)));
            }
        }
        Ok(Self { pushes, openings })
    }

    fn covers(&self, record: &Record) -> bool {
        record.openings.iter().all(|(hall, prerequisites)| {
            let mut own = self.openings.iter();
            own.any(|(own_hall, own)| own_hall == hall && own.is_subset(prerequisites))
        })
    }
}

/// The histories of a room, by trying its plays of fewer pushes than `horizon`.
pub(super) fn list(
    floor_plan: &FloorPlan<'_>,
    room: &Room,
    horizon: Option<Pushes>,
) -> Checked<Vec<History>> {
    let first = RoomPosition::first(floor_plan, room);
    let mut search = HistorySearch {
        floor_plan,
        room,
        plays_reserved: 0,
        queue: BTreeSet::from([(0, first, Record::default())]),
        tried: HashSet::new(),
        histories: Vec::new(),
    };
    floor_plan.meter.scope(|| {
        while let Some((pushes, position, record)) = search.queue.pop_first()
            && horizon.is_none_or(|horizon| pushes < horizon)
        {
            search.go_on_from(pushes, position, &record)?;
        }
        Ok(())
    })?;

    let mut histories = search.histories;
    for (_, prerequisites) in histories.iter().flat_map(|history| &history.openings) {
        floor_plan.meter.reserve(bytes_of_opening(prerequisites))?;
    }
    if let Some(horizon) = horizon {
        histories.push(History::from_each_end(floor_plan, room, horizon)?);
    }
    Ok(histories)
}

struct HistorySearch<'a> {
    floor_plan: &'a FloorPlan<'a>,
    room: &'a Room,
    /// The plays that are still to be tried, each as its pushes, its position and its record.
    queue: BTreeSet<(Pushes, RoomPosition, Record)>,
    /// In each position, the explorer is on the first cell that it can walk to.
    tried: HashSet<(RoomPosition, Record)>,
    histories: Vec<History>,
    /// How many plays the meter has been told of.
    plays_reserved: usize,
}

impl HistorySearch<'_> {
    fn is_covered(&self, record: &Record) -> Checked<bool> {
        self.floor_plan
            .meter
            .work(self.histories.len() * self.room.doors.len())?;
        let mut histories = self.histories.iter();
        Ok(record.openings.is_empty() || histories.any(|history| history.covers(record)))
    }

    fn go_on_from(&mut self, pushes: Pushes, position: RoomPosition, record: &Record) -> Checked {
        let (floor_plan, room) = (self.floor_plan, self.room);
        if self.is_covered(&record.opening(room.doors.keys().copied()))? {
            return Ok(());
        }
        let walkable = position.walkable_cells(floor_plan, room)?;
        let position = RoomPosition {
            explorer: walkable.first().copied(),
            ..position
        };
        if !self.tried.insert((position.clone(), record.clone())) {
            return Ok(());
        }
        if position.explorer.is_none() {
            return self.appear_on_each_door(pushes, &position, record);
        }

        let doors = walkable
            .iter()
            .filter(|&&cell| !floor_plan.is_inside(room, cell));
        let halls: Halls = doors.map(|&door| floor_plan.region_at(door)).collect();
        let record = record.opening(halls.iter().copied());
        if !self.is_covered(&record)? {
            let openings = record.openings.clone().into_iter().collect();
            self.histories.push(History { pushes, openings });
        }
        for after in position.after_each_push(floor_plan, room, &walkable) {
            self.enqueue(pushes + 1, after, record.clone())?;
        }
        // Rule 3.
        if !halls.is_empty() {
            let away = RoomPosition {
                explorer: None,
                ..position
            };
            self.enqueue(pushes, away, record)?;
        }
        Ok(())
    }

    /// Rule 1.
    fn appear_on_each_door(
        &mut self,
        pushes: Pushes,
        away: &RoomPosition,
        record: &Record,
    ) -> Checked {
        for (&hall, doors) in &self.room.doors {
            let mut record = record.clone();
            if !record.has(hall) {
                record.came_from.insert(hall);
            }
            for &door in doors {
                let position = RoomPosition {
                    rocks: away.rocks.clone(),
                    explorer: Some(door),
                };
                self.enqueue(pushes, position, record.clone())?;
            }
        }
        Ok(())
    }

    fn enqueue(&mut self, pushes: Pushes, position: RoomPosition, record: Record) -> Checked {
        let meter = self.floor_plan.meter;
        let record_bytes: usize = record.openings.values().map(bytes_of_opening).sum();
        let bytes = BYTES_PER_PLAY + record_bytes + size_of_val(&position.rocks[..]);
        meter.work(position.rocks.len())?;
        self.queue.insert((pushes, position, record));
        if self.queue.len() + self.tried.len() > self.plays_reserved {
            meter.reserve(bytes)?;
            self.plays_reserved += 1;
        }
        Ok(())
    }
}

fn bytes_of_opening(prerequisites: &Halls) -> usize {
    BYTES_PER_HALL * (1 + prerequisites.len())
}
