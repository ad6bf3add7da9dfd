//! Checks a proof that some number of pushes is too few. It shares no code with the search, and trusts none of it.
//!
//! A lesson says of some positions that no play reaches them within so many pushes. Suppose that a play did, and take
//! the first moment at which any lesson fails. That is not the start, which every lesson must leave out. So there was a
//! position one step earlier. But for every step into a lesson's positions, the checker has seen that the position
//! before it breaks the first-entry bound, or that a lesson had failed there already.

use std::collections::{HashSet, VecDeque};

use super::{Cave, Tile};
use crate::budget::Budget;
use crate::{Cell, Direction, Limit};

/// "No play of at most `within` pushes has all of `free` free of rocks while the explorer is in the zone."
#[derive(Clone, Debug)]
pub(super) struct Lesson {
    pub free: Vec<Cell>,
    /// One of the proof's zones; `None` for anywhere.
    pub zone: Option<usize>,
    /// `None` for any number of pushes.
    pub within: Option<u64>,
    /// Where to look for the lessons that cover the positions one step earlier.
    pub leans_on: Vec<usize>,
}

/// Lessons, of which the first covers the treasure. With none, the bound alone must do.
#[derive(Clone, Debug, Default)]
pub(super) struct Proof {
    pub lessons: Vec<Lesson>,
    pub zones: Vec<Vec<Cell>>,
}

/// What the independent checker made of an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verification {
    /// The minimum or the impossibility is confirmed.
    #[non_exhaustive]
    Confirmed {
        /// The size of the proof. It is 0 when the first-entry bound is proof enough.
        lessons: usize,
    },
    /// A limit was reached before the search or the check was done.
    Unfinished(Limit),
    /// The proof is faulty, for this reason. That is a bug in gridwit, and the answer is not to be trusted.
    Rejected(String),
}

impl From<Limit> for Verification {
    fn from(limit: Limit) -> Self {
        Self::Unfinished(limit)
    }
}

/// Stands for no limit on pushes, and for a cell that the bound never enters.
const ENDLESS: u64 = u64::MAX;

struct Checker<'a> {
    cave: &'a Cave,
    proof: &'a Proof,
    needs: Vec<u64>,
    zones: Vec<HashSet<Cell>>,
}

/// Checks that `proof` shows `within` pushes to be too few; `None` stands for any number.
pub(super) fn check(cave: &Cave, proof: &Proof, within: Option<u64>, budget: &Budget) -> Verification {
    check_all(cave, proof, within, budget).err().unwrap_or(Verification::Confirmed { lessons: proof.lessons.len() })
}

fn check_all(cave: &Cave, proof: &Proof, within: Option<u64>, budget: &Budget) -> Result<(), Verification> {
    let _memory =
        budget.claim(cave.tiles.len() * 16 + proof.zones.iter().map(|zone| 48 * zone.len() + 48).sum::<usize>())?;
    let mut checker = Checker { cave, proof, needs: plain_bound(cave, budget)?, zones: Vec::new() };
    for cells in &proof.zones {
        let mut zone = HashSet::with_capacity(cells.len());
        for (step, &cell) in cells.iter().enumerate() {
            budget.check_at(step)?;
            zone.insert(cell);
        }
        checker.zones.push(zone);
    }
    let mut ways_in = Vec::new();
    for zone in 0..proof.zones.len() {
        ways_in.push(checker.ways_in(zone, budget)?);
    }
    for (number, lesson) in proof.lessons.iter().enumerate() {
        budget.check()?;
        let ways_in = lesson.zone.map_or(&[][..], |zone| &ways_in[zone]);
        checker
            .check_lesson(lesson, ways_in)
            .map_err(|fault| Verification::Rejected(format!("lesson {number}: {fault}")))?;
    }
    if !checker.is_covered(&[cave.treasure], cave.treasure, within, &[0]) {
        return Err(Verification::Rejected("no lesson covers the treasure".into()));
    }
    Ok(())
}

/// The neighbour of `cell`, unless that is a wall or off the map.
fn beside(cave: &Cave, cell: Cell, direction: Direction) -> Option<Cell> {
    cell.shifted(direction.delta(), cave.size()).filter(|&next| cave.tile(next) != Some(Tile::Wall))
}

fn behind(cave: &Cave, cell: Cell, direction: Direction) -> Option<Cell> {
    beside(cave, cell, Direction::ALL[direction as usize ^ 2])
}

fn landing(cave: &Cave, cell: Cell, direction: Direction) -> Option<Cell> {
    beside(cave, cell, direction).filter(|&next| next != cave.treasure && cell != cave.treasure)
}

fn starts_with_rock(cave: &Cave, cell: Cell) -> bool {
    cave.tile(cell) == Some(Tile::Rock)
}

impl Checker<'_> {
    /// The steps that lead into a zone from outside it.
    fn ways_in(&self, zone: usize, budget: &Budget) -> Result<Vec<(Cell, Direction)>, Limit> {
        let mut ways = Vec::new();
        for (step, &cell) in self.proof.zones[zone].iter().enumerate() {
            budget.check_at(step)?;
            let is_from_outside = |&direction: &Direction| {
                behind(self.cave, cell, direction).is_some_and(|from| !self.zones[zone].contains(&from))
            };
            ways.extend(Direction::ALL.into_iter().filter(is_from_outside).map(|direction| (cell, direction)));
        }
        Ok(ways)
    }

    fn is_in_zone(&self, lesson: &Lesson, cell: Cell) -> bool {
        lesson.zone.is_none_or(|zone| self.zones[zone].contains(&cell))
    }

    /// Whether the bound, or one of these lessons, rules out that `free` is free with the explorer `at`.
    fn is_covered(&self, free: &[Cell], at: Cell, within: Option<u64>, lessons: &[usize]) -> bool {
        let is_too_late = |cell: Cell| self.needs[cell.index(self.cave.cols)] > within.unwrap_or(ENDLESS - 1);
        let covers = |lesson: &Lesson| {
            lesson.within.unwrap_or(ENDLESS) >= within.unwrap_or(ENDLESS)
                && self.is_in_zone(lesson, at)
                && lesson.free.iter().all(|cell| free.contains(cell))
        };
        is_too_late(at)
            || free.iter().any(|&cell| starts_with_rock(self.cave, cell) && is_too_late(cell))
            || lessons.iter().filter_map(|&number| self.proof.lessons.get(number)).any(covers)
    }

    fn check_lesson(&self, lesson: &Lesson, ways_in: &[(Cell, Direction)]) -> Result<(), String> {
        let cave = self.cave;
        if self.is_in_zone(lesson, cave.explorer) && !lesson.free.iter().any(|&cell| starts_with_rock(cave, cell)) {
            return Err("it is false at the start".into());
        }
        // A walk moves no rock, so it can only matter by entering the zone.
        for &(into, direction) in ways_in {
            let Some(from) = behind(cave, into, direction) else { continue };
            if !self.is_covered(&[&lesson.free[..], &[from, into]].concat(), from, lesson.within, &lesson.leans_on) {
                return Err(format!("nothing covers the walk from {from} to {into}"));
            }
        }
        // A push matters if it enters the zone, or if it frees one of the cells and ends in the zone.
        let freed = lesson.free.iter().filter(|&&cell| self.is_in_zone(lesson, cell));
        let freeing = freed.flat_map(|&cell| Direction::ALL.map(|direction| (cell, direction)));
        for (into, direction) in freeing.chain(ways_in.iter().copied()).filter(|_| lesson.within != Some(0)) {
            let (Some(from), Some(landing)) = (behind(cave, into, direction), landing(cave, into, direction)) else {
                continue;
            };
            if lesson.free.contains(&landing) {
                continue;
            }
            let free: Vec<Cell> =
                lesson.free.iter().copied().filter(|&cell| cell != into).chain([from, landing]).collect();
            if !self.is_covered(&free, from, lesson.within.map(|pushes| pushes - 1), &lesson.leans_on) {
                return Err(format!("nothing covers the push from {from} to {into}"));
            }
        }
        Ok(())
    }
}

/// The first-entry bound of every cell, straight from its four rules (see `first_entry`).
pub(super) fn plain_bound(cave: &Cave, budget: &Budget) -> Result<Vec<u64>, Limit> {
    let index = |cell: Cell| cell.index(cave.cols);
    let mut needs = vec![ENDLESS; cave.tiles.len()];
    needs[index(cave.explorer)] = 0;
    // A link of a chain is a step into a cell, which is a push or a walk.
    let mut seen = vec![[[false; 2]; 4]; cave.tiles.len()];
    let onward = |cell: Cell, direction: Direction, is_straight_after_push: bool| {
        beside(cave, cell, direction)
            .map(|next| (next, direction, is_straight_after_push || starts_with_rock(cave, next)))
    };
    let mut links: VecDeque<_> =
        Direction::ALL.into_iter().filter_map(|direction| onward(cave.explorer, direction, false)).collect();
    let (mut waiting, mut steps) = (Vec::new(), 0);
    for round in 0.. {
        let (is_first, mut paid) = (round == 0, 0);
        let is_clear = |cell: Cell| !starts_with_rock(cave, cell) || needs[index(cell)] < round;
        steps += waiting.len();
        waiting.retain(|&(cell, direction, is_push)| {
            let is_ready = landing(cave, cell, direction).is_some_and(is_clear);
            if is_ready {
                links.push_back((cell, direction, is_push));
                paid += 1;
            }
            !is_ready
        });
        if paid == 0 && !is_first {
            break;
        }
        budget.check()?;
        while let Some((cell, direction, is_push)) = links.pop_front() {
            steps += 1;
            budget.check_at(steps)?;
            if paid > 0 {
                paid -= 1;
            } else if std::mem::replace(&mut seen[index(cell)][direction as usize][usize::from(is_push)], true) {
                continue;
            } else if is_push {
                waiting.extend(landing(cave, cell, direction).map(|_| (cell, direction, true)));
                continue;
            }
            needs[index(cell)] = needs[index(cell)].min(round);
            let turns = Direction::ALL.into_iter().filter(|&next| next as usize != direction as usize ^ 2);
            links.extend(turns.filter_map(|next| onward(cell, next, is_push && next == direction)));
        }
    }
    Ok(needs)
}
