//! The rule for lessons, which argue backwards from the treasure.
//!
//! # What it claims
//!
//! A [`Lesson`] *forbids* some positions: those in which its `free` cells are all free of rocks
//! while the explorer is in its zone. It says that no play of at most `within` pushes comes to one
//! of them. The first lesson must forbid standing on the treasure, unless the first-entry bound
//! does that already. In the terms of model checking, the lessons are an inductive invariant.
//!
//! # Why that is sound
//!
//! For each lesson the checker sees that:
//!
//! 1. it does not forbid the start;
//! 2. for each walk into a forbidden position from an allowed one, the position before is
//!    *covered*: the bound or some lesson rules it out within the same number of pushes;
//! 3. for each such push, the position before is covered for one push fewer.
//!
//! Suppose that a play breaks a lesson, and take the first moment at which it breaks any. By 1 that
//! is not the start, so there was a position one step earlier. By 2 or 3, that position broke the
//! bound or a lesson already, which cannot be. This is an induction on the length of the play, so
//! lessons may lean on one another in a circle.
//!
//! # Example
//!
//! ```text
//! map        cells
//! #@$-.      0 1 2 3 4
//! ##--#      5 6 7 8 9
//! ```
//!
//! The only push puts the rock on 3, where it is stuck in front of the treasure. The bound misses
//! that: its chain pushes once, forgets the rock, and walks round by 7, 8 and 3. Three lessons
//! show it, each for any number of pushes:
//!
//! - Lesson 0: the explorer is never on 4. The only way there is from 3, which lesson 1 covers.
//! - Lesson 1: cell 3 is never free while the explorer is on 3, 7 or 8. A walk there from 2 would
//!   have had both 2 and 3 free, which lesson 2 covers. Lesson 0 covers a walk or a push from 4.
//! - Lesson 2: cells 2 and 3 are never both free. That holds at the start. A push from one onto the
//!   other does not change it. The only other push is from 3 to the left, which lesson 1 covers.

use crate::bound;
use crate::fault::{Checked, require};
use crate::format::{Cell, Lesson, Lessons};
use crate::map::{DIRECTIONS, Direction, Map, Push, cells_of_runs, opposite, runs_contain};
use crate::meter::Meter;
use crate::pushes::{Pushes, allowance, less_one_push};

struct LessonChecker<'a> {
    map: &'a Map,
    proof: &'a Lessons,
    /// The first-entry bound of each cell.
    needs: Vec<Pushes>,
    meter: &'a Meter<'a>,
}

/// A step from a cell outside a zone to a cell inside it.
#[derive(Clone, Copy)]
struct WayIn {
    from: Cell,
    into: Cell,
    direction: Direction,
}

/// Checks that the lessons show that `too_few` pushes do not reach the treasure.
pub(crate) fn check<'a>(
    map: &'a Map,
    proof: &'a Lessons,
    too_few: Pushes,
    meter: &'a Meter<'a>,
) -> Checked {
    validate(map, proof, meter)?;
    let checker = LessonChecker {
        map,
        proof,
        needs: bound::needs_at_start(map, meter)?,
        meter,
    };
    checker.check_all_lessons()?;
    let first_lesson: &[u32] = if proof.lessons.is_empty() { &[] } else { &[0] };
    require!(
        checker.is_covered(&[map.treasure], map.treasure, too_few, first_lesson)?,
        "nothing covers the treasure"
    );
    Ok(())
}

/// Checks that every cell, zone and lesson that the proof names exists.
fn validate(map: &Map, proof: &Lessons, meter: &Meter<'_>) -> Checked {
    for zone in &proof.zones {
        map.validate_runs(zone, meter)?;
    }
    let is_zone = |zone: u32| (zone as usize) < proof.zones.len();
    let is_lesson = |&other: &u32| (other as usize) < proof.lessons.len();
    for (number, lesson) in proof.lessons.iter().enumerate() {
        map.validate(lesson.free.iter().copied(), meter)?;
        require!(
            lesson.zone.is_none_or(is_zone) && lesson.leans_on.iter().all(is_lesson),
            "lesson {number} names a zone or a lesson that is missing"
        );
    }
    Ok(())
}

impl LessonChecker<'_> {
    /// Checks the lessons zone by zone, so that the ways into a large zone are found only once.
    fn check_all_lessons(&self) -> Checked {
        let lessons = &self.proof.lessons;
        self.meter.reserve(lessons.len() * size_of::<usize>())?;
        let mut numbers: Vec<usize> = (0..lessons.len()).collect();
        numbers.sort_by_key(|&number| lessons[number].zone);
        let share_zone = |&one: &usize, &other: &usize| lessons[one].zone == lessons[other].zone;
        for group in numbers.chunk_by(share_zone) {
            self.meter.scope(|| self.check_lessons_of_zone(group))?;
        }
        Ok(())
    }

    fn check_lessons_of_zone(&self, numbers: &[usize]) -> Checked {
        let ways_in = self.ways_in(&self.proof.lessons[numbers[0]])?;
        for &number in numbers {
            self.check_start(number)?;
            self.check_walks(number, &ways_in)?;
            self.check_pushes(number, &ways_in)?;
        }
        Ok(())
    }

    /// Condition 1: the lesson does not forbid the start.
    fn check_start(&self, number: usize) -> Checked {
        let lesson = &self.proof.lessons[number];
        let starts_with_rock = |&cell: &Cell| self.map.starts_with_rock(cell);
        require!(
            !self.is_in_zone(lesson, self.map.explorer) || lesson.free.iter().any(starts_with_rock),
            "lesson {number} is false at the start"
        );
        Ok(())
    }

    /// Condition 2. A walk moves no rock, so it can break a lesson only by entering the zone.
    fn check_walks(&self, number: usize, ways_in: &[WayIn]) -> Checked {
        let lesson = &self.proof.lessons[number];
        let within = allowance(lesson.within);
        let mut free_before = Vec::new();
        for &WayIn { from, into, .. } in ways_in {
            // The lesson's cells were free already, and so were both cells of the walk.
            free_before.clone_from(&lesson.free);
            free_before.extend([from, into]);
            require!(
                self.is_covered(&free_before, from, within, &lesson.leans_on)?,
                "lesson {number}: nothing covers the walk from {} to {}",
                self.map.describe(from),
                self.map.describe(into)
            );
        }
        Ok(())
    }

    /// Condition 3. A push can break a lesson in two ways: it frees one of the lesson's cells, on
    /// which the explorer then stands in the zone, or it enters the zone.
    fn check_pushes(&self, number: usize, ways_in: &[WayIn]) -> Checked {
        let lesson = &self.proof.lessons[number];
        let Some(pushes_before) = less_one_push(allowance(lesson.within)) else {
            // The lesson speaks only of plays without a push.
            return Ok(());
        };
        let mut free_before = Vec::new();
        let mut check_push = |rock: Cell, direction: Direction| {
            self.meter.work(lesson.free.len())?;
            let Some(Push { from, landing }) = self.map.push(rock, direction) else {
                return Ok(());
            };
            if lesson.free.contains(&landing) {
                // The rock then lies on one of the lesson's cells, so the lesson still holds.
                return Ok(());
            }
            free_before.clear();
            free_before.extend(lesson.free.iter().copied().filter(|&cell| cell != rock));
            free_before.extend([from, landing]);
            require!(
                self.is_covered(&free_before, from, pushes_before, &lesson.leans_on)?,
                "lesson {number}: nothing covers the push from {} to {}",
                self.map.describe(from),
                self.map.describe(rock)
            );
            Ok(())
        };
        for &cell in &lesson.free {
            if self.is_in_zone(lesson, cell) {
                for direction in DIRECTIONS {
                    check_push(cell, direction)?;
                }
            }
        }
        for way_in in ways_in {
            check_push(way_in.into, way_in.direction)?;
        }
        Ok(())
    }

    /// Whether the bound, or one of the lessons `numbers`, says that no play of at most `within`
    /// pushes has the cells `free` free of rocks while the explorer is on `explorer`.
    fn is_covered(
        &self,
        free: &[Cell],
        explorer: Cell,
        within: Pushes,
        numbers: &[u32],
    ) -> Checked<bool> {
        self.meter.work(free.len() + numbers.len())?;
        if self.is_covered_by_bound(free, explorer, within) {
            return Ok(true);
        }
        for &number in numbers {
            let lesson = &self.proof.lessons[number as usize];
            if allowance(lesson.within) >= within && self.is_in_zone(lesson, explorer) {
                self.meter.work(free.len() * lesson.free.len())?;
                if lesson.free.iter().all(|cell| free.contains(cell)) {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// The explorer must have reached its own cell, and also each free cell that began with a rock,
    /// since a rock leaves its cell only when the explorer enters it.
    fn is_covered_by_bound(&self, free: &[Cell], explorer: Cell, within: Pushes) -> bool {
        let is_out_of_reach = |cell: Cell| self.needs[cell as usize] > within;
        let keeps_its_rock =
            |&cell: &Cell| self.map.starts_with_rock(cell) && is_out_of_reach(cell);
        is_out_of_reach(explorer) || free.iter().any(keeps_its_rock)
    }

    /// A lesson without a zone holds wherever the explorer is.
    fn is_in_zone(&self, lesson: &Lesson, cell: Cell) -> bool {
        lesson
            .zone
            .is_none_or(|zone| runs_contain(&self.proof.zones[zone as usize], cell))
    }

    /// The steps that lead into a lesson's zone from outside it.
    fn ways_in(&self, lesson: &Lesson) -> Checked<Vec<WayIn>> {
        let Some(zone) = lesson.zone else {
            return Ok(Vec::new());
        };
        let zone = &self.proof.zones[zone as usize];
        let mut ways_in = Vec::new();
        for into in cells_of_runs(zone) {
            self.meter.work(DIRECTIONS.len())?;
            for direction in DIRECTIONS {
                if let Some(from) = self.map.neighbour(into, opposite(direction))
                    && !runs_contain(zone, from)
                {
                    // A vector that grows may hold twice what it uses.
                    self.meter.reserve(2 * size_of::<WayIn>())?;
                    ways_in.push(WayIn {
                        from,
                        into,
                        direction,
                    });
                }
            }
        }
        Ok(ways_in)
    }
}
