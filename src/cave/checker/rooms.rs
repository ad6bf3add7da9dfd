//! The rule for rooms.
//!
//! Let a rock that is pushed into a hall vanish. Fewer rocks never hurt, so a lower bound for that game holds for the cave.
//! Suppose that a play entered some hall before its arrival, and take the first such moment. The explorer comes out of
//! a room, and every earlier visit to that room began in a hall at its arrival or later, or at the start. For each room
//! the checker has seen that no such visits lead into a hall so early: by trying them all, or by a proof for a small cave
//! in which they could be played as well.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::bound::{ENDLESS, behind, beside, landing, starts_with_rock};
use super::{Cave, Proof, Verification};
use crate::budget::Budget;
use crate::cave::Tile;
use crate::cave::placement::Placement;
use crate::{Cell, Direction};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::cave) enum Region {
    Room,
    /// "The explorer is never here with fewer pushes"; `None` for never at all.
    Hall {
        arrival: Option<u64>,
    },
}

/// A small cave, and the proof that it needs so many pushes; `None` if no number will do.
#[derive(Clone, Debug)]
pub(in crate::cave) struct Part {
    pub cave: Cave,
    pub needs: Option<u64>,
    pub proof: Proof,
}

/// "This part stands for going through a room to a hall, from its only other hall." If `from` is the room, from the start.
#[derive(Clone, Copy, Debug)]
pub(in crate::cave) struct Crossing {
    pub from: u32,
    pub room: u32,
    pub to: u32,
    pub part: usize,
    pub placement: Placement,
}

#[derive(Clone, Debug)]
pub(in crate::cave) struct Rooms {
    /// For each cell in reading order. It does not matter for a wall.
    pub region_of: Vec<u32>,
    pub regions: Vec<Region>,
    pub crossings: Vec<Crossing>,
    pub parts: Vec<Part>,
}

struct Checker<'a> {
    cave: &'a Cave,
    proof: &'a Rooms,
    budget: &'a Budget<'a>,
}

/// A room's cells, and for each of its halls the cells there that touch it.
#[derive(Default)]
struct Room {
    cells: Vec<Cell>,
    doors: BTreeMap<u32, BTreeSet<Cell>>,
}

fn reject<T>(fault: impl Into<String>) -> Result<T, Verification> {
    Err(Verification::Rejected(fault.into()))
}

/// The cells that `onward` leads to from `firsts`, with those.
fn closure<I: IntoIterator<Item = Cell>>(
    firsts: impl IntoIterator<Item = Cell>,
    onward: impl Fn(Cell) -> I,
) -> HashSet<Cell> {
    let (mut found, mut stack) = (HashSet::new(), Vec::from_iter(firsts));
    while let Some(cell) = stack.pop() {
        if found.insert(cell) {
            stack.extend(onward(cell));
        }
    }
    found
}

fn neighbours(cave: &Cave, cell: Cell) -> impl Iterator<Item = Cell> {
    Direction::ALL.into_iter().filter_map(move |direction| beside(cave, cell, direction))
}

pub(super) fn check(cave: &Cave, proof: &Rooms, within: Option<u64>, budget: &Budget) -> Result<(), Verification> {
    let checker = Checker { cave, proof, budget };
    let mut memory = budget.empty_claim();
    let rooms = checker.rooms()?;
    memory.resize(rooms.values().map(|room| 64 * room.cells.len()).sum())?;
    if checker.arrival(checker.region_at(cave.explorer)).is_some_and(|arrival| arrival > 0) {
        return reject("the start's hall is reached at once");
    } else if checker
        .arrival(checker.region_at(cave.treasure))
        .is_none_or(|arrival| arrival <= within.unwrap_or(ENDLESS - 1))
    {
        return reject("the arrival at the treasure is too early");
    }
    let crossings: HashMap<_, _> =
        proof.crossings.iter().map(|crossing| ((crossing.room, crossing.to), crossing)).collect();
    let mut used = BTreeSet::new();
    for (&number, room) in &rooms {
        budget.check()?;
        let start = (checker.region_at(cave.explorer) == number).then_some((0, number));
        let mut ends: Vec<(u64, u32)> =
            room.doors.keys().filter_map(|&hall| Some((checker.arrival(hall)?, hall))).chain(start).collect();
        ends.sort_unstable();
        match (&ends[..], ends.last().and_then(|&(_, to)| crossings.get(&(number, to)))) {
            ([], _) => {}
            ([(first, _), .., (last, _)], _) if first == last => {}
            ([_], _) => {}
            (&[(early, from), (late, _)], Some(crossing)) if crossing.from == from => {
                checker.check_crossing(room, crossing, if late == ENDLESS { late } else { late - early })?;
                used.insert(crossing.part);
            }
            _ => checker.try_all_visits(number, room)?,
        }
    }
    for Part { cave, needs, proof } in used.into_iter().map(|number| &proof.parts[number]) {
        super::confirm(cave, proof, needs.map(|needs| needs - 1), budget)?;
    }
    Ok(())
}

impl Checker<'_> {
    fn region_at(&self, cell: Cell) -> u32 {
        self.proof.region_of[cell.index(self.cave.cols)]
    }

    /// `None` for a room.
    fn arrival(&self, region: u32) -> Option<u64> {
        match self.proof.regions[region as usize] {
            Region::Room => None,
            Region::Hall { arrival } => Some(arrival.unwrap_or(ENDLESS)),
        }
    }

    /// The rooms, once it has seen that only rooms and halls touch, and that no rock starts in a hall.
    fn rooms(&self) -> Result<BTreeMap<u32, Room>, Verification> {
        let (cave, mut rooms) = (self.cave, BTreeMap::<u32, Room>::new());
        let cells = || {
            (0..cave.tiles.len())
                .filter(|&index| cave.tiles[index] != Tile::Wall)
                .map(|index| Cell::at(index, cave.cols))
        };
        if self.proof.region_of.len() != cave.tiles.len()
            || cells().any(|cell| self.region_at(cell) as usize >= self.proof.regions.len())
        {
            return reject("a cell has no region");
        }
        for (step, cell) in cells().enumerate() {
            self.budget.check_at(step)?;
            let (region, is_hall) = (self.region_at(cell), self.arrival(self.region_at(cell)).is_some());
            let others = neighbours(cave, cell).filter(|&next| self.region_at(next) != region);
            for next in others {
                if self.arrival(self.region_at(next)).is_some() == is_hall {
                    return reject(format!("two regions of one kind touch at {cell}"));
                } else if !is_hall {
                    rooms.entry(region).or_default().doors.entry(self.region_at(next)).or_default().insert(next);
                }
            }
            if !is_hall {
                rooms.entry(region).or_default().cells.push(cell);
            } else if starts_with_rock(cave, cell) {
                return reject(format!("a rock starts in the hall at {cell}"));
            }
        }
        Ok(rooms)
    }

    /// Checks that all visits to a room before the explorer reaches its far hall can be played in the part, and that this
    /// needs `pushes`. More floor and fewer rocks there do no harm.
    fn check_crossing(&self, room: &Room, crossing: &Crossing, pushes: u64) -> Result<(), Verification> {
        let (cave, Crossing { from, room: number, to, placement, .. }) = (self.cave, *crossing);
        let fault = |what: &str| reject(format!("room {number}: {what}"));
        let Some(Part { cave: part, needs, .. }) = self.proof.parts.get(crossing.part) else {
            return fault("it has no part");
        };
        if needs.unwrap_or(ENDLESS) < pushes || placement.image_size() != part.size() {
            return fault("its part needs too few pushes, or has another size");
        }
        let rocks = room.cells.iter().copied().filter(|&cell| starts_with_rock(cave, cell));
        let landings = |rock: Cell| {
            let pushes = Direction::ALL.into_iter().filter(move |&direction| behind(cave, rock, direction).is_some());
            pushes
                .filter_map(move |direction| landing(cave, rock, direction))
                .filter(move |_| self.region_at(rock) == number)
        };
        if closure(rocks, landings).iter().any(|&cell| self.region_at(cell) != number) {
            return fault("a rock can leave it");
        }
        let is_open = |cell: &Cell| {
            placement
                .image(*cell)
                .and_then(|image| part.tile(image))
                .is_some_and(|tile| tile != Tile::Wall && tile != Tile::Treasure)
        };
        let is_inside = |image: Cell| {
            let cell = placement.original(image);
            cave.tile(cell).is_some_and(|tile| tile != Tile::Wall) && self.region_at(cell) == number
        };
        let mut part_rocks = (0..part.tiles.len())
            .map(|index| Cell::at(index, part.cols))
            .filter(|&image| starts_with_rock(part, image));
        if !room.cells.iter().all(is_open)
            || !part_rocks.all(|image| is_inside(image) && starts_with_rock(cave, placement.original(image)))
        {
            return fault("its part has a wall or a rock that it lacks");
        }
        // No rock ever lies outside the room, so these walks are always open.
        let is_joined = |hall: u32, end: Cell| {
            let reach = closure([end], |image| neighbours(part, image).filter(|&next| !is_inside(next)));
            !is_inside(end)
                && room.doors[&hall]
                    .iter()
                    .all(|&door| placement.image(door).is_some_and(|image| reach.contains(&image)))
        };
        let has_start = if from == number {
            placement.image(cave.explorer) == Some(part.explorer)
        } else {
            is_joined(from, part.explorer)
        };
        if has_start && is_joined(to, part.treasure) {
            Ok(())
        } else {
            fault("the ends of its part are not at its doors")
        }
    }

    /// Tries every series of visits in the order of pushes, up to the latest arrival at the room's halls. Between visits
    /// the explorer is `None`, and may come back from any hall once that is reached.
    fn try_all_visits(&self, number: u32, room: &Room) -> Result<(), Verification> {
        type Position = (Vec<Cell>, Option<Cell>);
        let (cave, arrival) = (self.cave, |hall: u32| self.arrival(hall).expect("a room touches only halls"));
        let latest = room.doors.keys().map(|&hall| arrival(hall)).max().unwrap_or(0);
        let rocks: Vec<Cell> = room.cells.iter().copied().filter(|&cell| starts_with_rock(cave, cell)).collect();
        let (bytes_each, mut memory) = (2 * size_of_val(&rocks[..]) + 160, self.budget.empty_claim());
        let first = (rocks, Some(cave.explorer).filter(|&start| self.region_at(start) == number));
        let (mut due, mut seen) = (BTreeSet::<(u64, Position)>::from([(0, first)]), HashSet::<Position>::new());
        while let Some((pushes, (rocks, explorer))) = due.pop_first().filter(|&(pushes, _)| pushes < latest) {
            self.budget.check().and_then(|()| memory.resize((due.len() + seen.len()) * bytes_each))?;
            let is_free = |cell: &Cell| self.region_at(*cell) == number && rocks.binary_search(cell).is_err();
            let is_in_room = |cell: Cell| self.region_at(cell) == number;
            let reach = closure(explorer, |cell| {
                neighbours(cave, cell).filter(move |next| is_free(next) || (is_in_room(cell) && !is_in_room(*next)))
            });
            if !seen.insert((rocks.clone(), reach.iter().copied().min())) {
                continue;
            }
            if explorer.is_none() {
                let doors = room.doors.iter().flat_map(|(&hall, doors)| doors.iter().map(move |&door| (hall, door)));
                due.extend(doors.map(|(hall, door)| (pushes.max(arrival(hall)), (rocks.clone(), Some(door)))));
            }
            for door in reach.iter().filter(|&&cell| !is_in_room(cell)) {
                if pushes < arrival(self.region_at(*door)) {
                    return reject(format!("room {number} leads to {door} with {pushes} pushes"));
                }
                due.insert((pushes, (rocks.clone(), None)));
            }
            for (&rock, direction) in rocks.iter().flat_map(|rock| Direction::ALL.map(|direction| (rock, direction))) {
                let is_behind = behind(cave, rock, direction).is_some_and(|from| reach.contains(&from));
                if let Some(to) = landing(cave, rock, direction).filter(|to| is_behind && !rocks.contains(to)) {
                    let mut after: Vec<Cell> = rocks
                        .iter()
                        .copied()
                        .filter(|&other| other != rock)
                        .chain(is_in_room(to).then_some(to))
                        .collect();
                    after.sort_unstable();
                    due.insert((pushes + 1, (after, Some(rock))));
                }
            }
        }
        Ok(())
    }
}
