//! The rule for lessons.
//!
//! A lesson says of some positions that no play reaches them within so many pushes. Suppose that a play did, and take
//! the first moment at which any lesson fails. That is not the start, which every lesson must leave out. So there was a
//! position one step earlier. But for every step into a lesson's positions, the checker has seen that the position
//! before it breaks the first-entry bound, or that a lesson had failed there already.

use crate::map::{DIRECTIONS, Direction, Map, cells_of, holds, opposite};
use crate::meter::Meter;
use crate::{Cell, Checked, Fault, Lesson, Lessons, Pushes, after_push, allowance, bound, require};

struct Checker<'a> {
    map: &'a Map,
    proof: &'a Lessons,
    needs: Vec<Pushes>,
    meter: &'a Meter<'a>,
}

/// A step from one cell into another.
type Step = (Cell, Cell, Direction);

pub(crate) fn check<'a>(
    map: &'a Map,
    proof: &'a Lessons,
    too_few: Pushes,
    meter: &'a Meter<'a>,
) -> Checked {
    let Lessons { zones, lessons } = proof;
    zones
        .iter()
        .try_for_each(|zone| map.validate_runs(zone, meter))?;
    for (
        number,
        Lesson {
            free,
            zone,
            leans_on,
            ..
        },
    ) in lessons.iter().enumerate()
    {
        map.validate(free.iter().copied(), meter)?;
        let has_zone = zone.is_none_or(|zone| (zone as usize) < zones.len());
        let has_supports = leans_on
            .iter()
            .all(|&other| (other as usize) < lessons.len());
        require(has_zone && has_supports, || {
            format!("lesson {number} names a zone or a lesson that is missing")
        })?;
    }
    let needs = bound::needs(map, |cell| map.starts_with_rock(cell), map.explorer, meter)?;
    let checker = Checker {
        map,
        proof,
        needs,
        meter,
    };
    // Zone by zone, so that the ways into a large one are found once.
    meter.hold(lessons.len() * size_of::<usize>())?;
    let mut order: Vec<usize> = (0..lessons.len()).collect();
    order.sort_by_key(|&number| lessons[number].zone);
    for numbers in order.chunk_by(|&a, &b| lessons[a].zone == lessons[b].zone) {
        meter.scope(|| {
            let ways_in = checker.ways_in(&lessons[numbers[0]])?;
            numbers
                .iter()
                .try_for_each(|&number| checker.check_lesson(number, &ways_in))
        })?;
    }
    let first = &[0][..lessons.len().min(1)];
    require(
        checker.is_covered(&[map.treasure], map.treasure, too_few, first)?,
        || "nothing covers the treasure".into(),
    )
}

impl Checker<'_> {
    fn is_in_zone(&self, lesson: &Lesson, cell: Cell) -> bool {
        lesson
            .zone
            .is_none_or(|zone| holds(&self.proof.zones[zone as usize], cell))
    }

    /// The steps that lead into a lesson's zone from outside it.
    fn ways_in(&self, lesson: &Lesson) -> Checked<Vec<Step>> {
        let mut ways = Vec::new();
        for into in lesson
            .zone
            .iter()
            .flat_map(|&zone| cells_of(&self.proof.zones[zone as usize]))
        {
            let before = ways.len();
            let step =
                |direction| Some((self.map.beside(into, opposite(direction))?, into, direction));
            ways.extend(
                DIRECTIONS
                    .filter_map(step)
                    .filter(|&(from, ..)| !self.is_in_zone(lesson, from)),
            );
            self.meter
                .hold(2 * (ways.len() - before) * size_of::<Step>())?;
            self.meter.work(4)?;
        }
        Ok(ways)
    }

    /// Whether the bound, or one of these lessons, rules out that `free` is free with the explorer `at`.
    fn is_covered(
        &self,
        free: &[Cell],
        at: Cell,
        within: Pushes,
        numbers: &[u32],
    ) -> Checked<bool> {
        self.meter.work(free.len() + numbers.len())?;
        let is_too_late = |cell: Cell| self.needs[cell as usize] > within;
        if is_too_late(at)
            || free
                .iter()
                .any(|&cell| self.map.starts_with_rock(cell) && is_too_late(cell))
        {
            return Ok(true);
        }
        for lesson in numbers
            .iter()
            .map(|&number| &self.proof.lessons[number as usize])
        {
            if allowance(lesson.within) >= within && self.is_in_zone(lesson, at) {
                self.meter.work(free.len() * lesson.free.len())?;
                if lesson.free.iter().all(|cell| free.contains(cell)) {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn check_lesson(&self, number: usize, ways_in: &[Step]) -> Checked {
        let (map, lesson) = (self.map, &self.proof.lessons[number]);
        let leaves_out_start = !self.is_in_zone(lesson, map.explorer)
            || lesson.free.iter().any(|&cell| map.starts_with_rock(cell));
        require(leaves_out_start, || {
            format!("lesson {number} is false at the start")
        })?;
        let uncovered = |what: &str, from: Cell, into: Cell| {
            let (from, into) = (map.name(from), map.name(into));
            Err(Fault::Rejected(format!(
                "lesson {number}: nothing covers the {what} from {from} to {into}"
            )))
        };
        let (within, mut before) = (allowance(lesson.within), Vec::new());
        // A walk moves no rock, so it can only matter by entering the zone.
        for &(from, into, _) in ways_in {
            before.clone_from(&lesson.free);
            before.extend([from, into]);
            if !self.is_covered(&before, from, within, &lesson.leans_on)? {
                return uncovered("walk", from, into);
            }
        }
        // A push matters if it enters the zone, or if it frees one of the cells and ends in the zone.
        let Some(within) = after_push(within) else {
            return Ok(());
        };
        let freed = lesson
            .free
            .iter()
            .filter(|&&cell| self.is_in_zone(lesson, cell));
        let freeing = freed.flat_map(|&cell| DIRECTIONS.map(move |direction| (cell, direction)));
        for (into, direction) in freeing.chain(
            ways_in
                .iter()
                .map(|&(_, into, direction)| (into, direction)),
        ) {
            self.meter.work(lesson.free.len())?;
            let push = map
                .push(into, direction)
                .filter(|(_, landing)| !lesson.free.contains(landing));
            let Some((from, landing)) = push else {
                continue;
            };
            before.clear();
            before.extend(
                lesson
                    .free
                    .iter()
                    .copied()
                    .filter(|&cell| cell != into)
                    .chain([from, landing]),
            );
            if !self.is_covered(&before, from, within, &lesson.leans_on)? {
                return uncovered("push", from, into);
            }
        }
        Ok(())
    }
}
