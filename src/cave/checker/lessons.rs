//! The rule for lessons.
//!
//! A lesson says of some positions that no play reaches them within so many pushes. Suppose that a play did, and take
//! the first moment at which any lesson fails. That is not the start, which every lesson must leave out. So there was a
//! position one step earlier. But for every step into a lesson's positions, the checker has seen that the position
//! before it breaks the first-entry bound, or that a lesson had failed there already.

use std::collections::HashSet;

use super::bound::{ENDLESS, behind, landing, plain_bound, starts_with_rock};
use super::{Cave, Verification};
use crate::budget::Budget;
use crate::{Cell, Direction, Limit};

/// "No play of at most `within` pushes has all of `free` free of rocks while the explorer is in the zone."
#[derive(Clone, Debug)]
pub(in crate::cave) struct Lesson {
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
pub(in crate::cave) struct Lessons {
    pub lessons: Vec<Lesson>,
    pub zones: Vec<Vec<Cell>>,
}

struct Checker<'a> {
    cave: &'a Cave,
    proof: &'a Lessons,
    needs: Vec<u64>,
    zones: Vec<HashSet<Cell>>,
}

pub(super) fn check(cave: &Cave, proof: &Lessons, within: Option<u64>, budget: &Budget) -> Result<(), Verification> {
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
