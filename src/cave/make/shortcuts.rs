//! Tempting ways to get a cave wrong, and maps that refute them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::breed::Candidate;
use super::{Made, Recipe};
use crate::cave::planes::{self, Bit, Ground, Push, Small};
use crate::cave::{Cave, Plan, Position};
use crate::climb::{Birth, Rated, Standing};
use crate::{Limit, Limits};

/// A child on which the wrong search meets more positions is passed over. So a plain search is quick on every trap.
const MOST_POSITIONS: usize = 5_000;

/// Above this many pushes a map is no likelier to be a trap, only slower to try.
const PUSHES_OF_A_TRAP: u64 = 8;

/// Where a shortcut forbids pushes, it forbids as few as any of its kind, so that its traps catch the others too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shortcut {
    /// A rock that has had eight free cells around it from the start is never pushed.
    OpenSpace,
    /// A rock moves in one direction only.
    OneWay,
    OntoTreasure,
    /// Two rocks in a row move as one.
    TwoRocks,
    /// The position nearest to the treasure is tried first, and the first plan is taken.
    Greedy,
    /// A rock falls over the edge.
    OffTheMap,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    rocks: Small,
    region: Small,
    /// For each direction, the rocks that the shortcut does not push that way.
    barred: [Small; 4],
}

/// The cells at most one step away, across corners too.
fn around(cells: Small) -> Small {
    let row = cells | cells.shifted(1) | cells.shifted(3);
    row | row.shifted(0) | row.shifted(2)
}

fn free_cells_around(rock: Bit, free: Small) -> usize {
    (around(Small::only(rock)) & free).bits().count()
}

struct WrongSearch {
    shortcut: Shortcut,
    ground: Ground<u16, 16>,
    map: Small,
}

impl WrongSearch {
    fn state(&self, rocks: Small, at: Bit, barred: [Small; 4]) -> State {
        let [rocks, region] = self.ground.position(rocks, at);
        let is_lone = |&rock: &Bit| free_cells_around(rock, self.ground.open - rocks) == 8;
        let barred =
            if self.shortcut == Shortcut::OpenSpace { [barred[0].bits().filter(is_lone).collect(); 4] } else { barred };
        State { rocks, region, barred }
    }

    fn after(&self, State { rocks, mut barred, .. }: State, (rock, direction): Push) -> Option<State> {
        let (here, ground) = (Small::only(rock), &self.ground);
        let ahead = here.shifted(direction) & self.map;
        let landing = match self.shortcut {
            Shortcut::OntoTreasure => ahead & ground.open,
            Shortcut::TwoRocks => (ahead | (ahead & rocks).shifted(direction)) & ground.landable,
            _ => ahead & ground.landable,
        } - rocks;
        if barred[direction].has(rock) || !(landing.any() || self.shortcut == Shortcut::OffTheMap && !ahead.any()) {
            return None;
        }
        for other in (0..4).filter(|&other| self.shortcut == Shortcut::OneWay && other != direction) {
            barred[other] = (barred[other] - here) | landing;
        }
        Some(self.state((rocks - here) | landing, rock, barred))
    }

    fn distance(&self, region: Small) -> usize {
        let goal = planes::cell(self.ground.treasure);
        let distances =
            region.bits().map(planes::cell).map(|cell| cell.row.abs_diff(goal.row) + cell.col.abs_diff(goal.col));
        distances.min().unwrap_or(0)
    }
}

impl Shortcut {
    /// What a solver that takes it answers on a small cave.
    fn answer(self, cave: &Cave) -> Result<Option<u64>, Limit> {
        let search = WrongSearch { shortcut: self, ground: Ground::new(cave), map: planes::tiles(cave, |_| true) };
        let rocks = planes::rocks(cave);
        let barred = [if self == Self::OpenSpace { rocks } else { Small::empty() }; 4];
        let mut states = vec![search.state(rocks, planes::bit(cave.explorer), barred)];
        let (mut seen, mut open) = (FxHashSet::from_iter([states[0]]), BinaryHeap::from([Reverse((0, 0, 0))]));
        while let Some(Reverse((_, cost, number))) = open.pop() {
            let state = states[number];
            if state.region.has(search.ground.treasure) {
                return Ok(Some(cost));
            } else if states.len() > MOST_POSITIONS {
                return Err(Limit::Time);
            }
            let touched = |way: usize| (state.rocks & state.region.shifted(way)).bits().map(move |rock| (rock, way));
            for next in
                (0..4).flat_map(touched).filter_map(|push| search.after(state, push)).filter(|&next| seen.insert(next))
            {
                let urgency = if self == Self::Greedy { search.distance(next.region) } else { 0 };
                open.push(Reverse((urgency, cost + 1, states.len())));
                states.push(next);
            }
        }
        Ok(None)
    }
}

/// The most cells, out of eight, that stay free around a rock from the start until the plan pushes it.
fn most_room_of_a_pushed_rock(cave: &Cave, plan: &Plan) -> usize {
    let (mut position, mut unmoved, mut most) = (Position::new(cave), planes::rocks::<u16, 16>(cave), 0);
    let mut free = Ground::<u16, 16>::new(cave).open - unmoved;
    for (direction, is_push) in plan.steps() {
        position.play(direction).expect("the solver's plan is legal");
        let rock = planes::bit(position.explorer());
        if is_push {
            most = most.max(if unmoved.has(rock) { free_cells_around(rock, free) } else { 0 });
            unmoved = unmoved - Small::only(rock);
            free = free - Small::only(rock).shifted(direction as usize);
        }
    }
    most
}

impl Recipe {
    /// A small cave that the shortcut gets wrong.
    pub(super) fn trap(&self, shortcut: Shortcut, limits: &Limits) -> Result<Made, Limit> {
        let (best, generations) = self.climb.run(limits, |birth| self.bait(shortcut, birth))?;
        Ok(best.puzzle.into_made(best.standing == Standing::Ideal, generations))
    }

    fn bait(&self, shortcut: Shortcut, mut birth: Birth<'_, Candidate>) -> Result<Rated<Candidate>, Limit> {
        let child = self.offspring(&mut birth)?;
        let Some((pushes, plan)) = child.pushes.zip(child.plan.as_ref()) else { return Ok(child.rated(false, None)) };
        let room = (shortcut == Shortcut::OpenSpace).then(|| most_room_of_a_pushed_rock(&child.cave, plan));
        let is_trap = room.is_none_or(|room| room == 8) && shortcut.answer(&child.cave)? != child.pushes;
        let height = room.unwrap_or(0) as u64 * PUSHES_OF_A_TRAP + pushes.min(PUSHES_OF_A_TRAP);
        Ok(child.rated(is_trap, Some(height as i64)))
    }
}
