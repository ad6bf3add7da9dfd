//! Tempting ways to get a cave wrong, and maps that refute them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::breed::Candidate;
use super::edits::drawn;
use super::{Made, Recipe};
use crate::cave::solver::planes::{self, Bit, Ground, Push, Small};
use crate::cave::{Cave, Tile};
use crate::runtime::hill_climbing::{Birth, Rated, Rejection, Standing};
use crate::{Cell, Limit, Limits};

/// A child on which the wrong search meets more positions is passed over. So a plain search is quick on every trap.
const MOST_POSITIONS: usize = 5_000;

/// Above this many pushes a map is no likelier to be a trap, only slower to try.
const PUSHES_OF_A_TRAP: u64 = 8;

/// Where a shortcut forbids pushes, it forbids as few as any of its kind, so that its traps catch the others too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shortcut {
    /// A rock with eight free cells around it is taken off the map.
    DropLoneRocks,
    /// A rock that has had four free sides from the start is never pushed.
    LeaveLoneRocks,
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

/// The rocks with no cell but `free` ones among their `neighbours`, of which there are `count` away from the edge.
fn lone(rocks: Small, free: Small, neighbours: fn(Small) -> Small, count: usize) -> Small {
    rocks
        .bits()
        .filter(|&rock| (neighbours(Small::only(rock)) & free).bits().count() == count)
        .collect()
}

struct WrongSearch {
    shortcut: Shortcut,
    ground: Ground<u16, 16>,
    map: Small,
}

impl WrongSearch {
    fn state(&self, rocks: Small, at: Bit, barred: [Small; 4]) -> State {
        let [rocks, region] = self.ground.position(rocks, at);
        let barred = match self.shortcut {
            Shortcut::LeaveLoneRocks => {
                [lone(barred[0], self.ground.open - rocks, |rock| rock.grown(), 4); 4]
            }
            _ => barred,
        };
        State {
            rocks,
            region,
            barred,
        }
    }

    fn after(
        &self,
        State {
            rocks, mut barred, ..
        }: State,
        (rock, direction): Push,
    ) -> Option<State> {
        let (here, ground) = (Small::only(rock), &self.ground);
        let ahead = here.shifted(direction) & self.map;
        let landing = match self.shortcut {
            Shortcut::OntoTreasure => ahead & ground.open,
            Shortcut::TwoRocks => (ahead | (ahead & rocks).shifted(direction)) & ground.landable,
            _ => ahead & ground.landable,
        } - rocks;
        if barred[direction].has(rock)
            || !(landing.any() || self.shortcut == Shortcut::OffTheMap && !ahead.any())
        {
            return None;
        }
        for other in (0..4).filter(|&other| self.shortcut == Shortcut::OneWay && other != direction)
        {
            barred[other] = (barred[other] - here) | landing;
        }
        Some(self.state((rocks - here) | landing, rock, barred))
    }

    fn distance(&self, region: Small) -> usize {
        let goal = planes::cell(self.ground.treasure);
        let distances = region
            .bits()
            .map(planes::cell)
            .map(|cell| cell.side_distance(goal));
        distances.min().unwrap_or(0)
    }
}

impl Shortcut {
    /// What a solver that takes it answers on a small cave.
    fn answer(self, cave: &Cave) -> Result<Option<u64>, Limit> {
        let search = WrongSearch {
            shortcut: self,
            ground: Ground::new(cave),
            map: planes::tiles(cave, |_| true),
        };
        let mut rocks = planes::rocks(cave);
        if self == Self::DropLoneRocks {
            rocks = rocks - lone(rocks, search.ground.open - rocks, around, 8);
        }
        let barred = [if self == Self::LeaveLoneRocks {
            rocks
        } else {
            Small::empty()
        }; 4];
        let mut states = vec![search.state(rocks, planes::bit(cave.explorer), barred)];
        let (mut seen, mut open) = (
            FxHashSet::from_iter([states[0]]),
            BinaryHeap::from([Reverse((0, 0, 0))]),
        );
        while let Some(Reverse((_, cost, number))) = open.pop() {
            let state = states[number];
            if state.region.has(search.ground.treasure) {
                return Ok(Some(cost));
            } else if states.len() > MOST_POSITIONS {
                return Err(Limit::Effort);
            }
            let touched = |way: usize| {
                (state.rocks & state.region.shifted(way))
                    .bits()
                    .map(move |rock| (rock, way))
            };
            for next in (0..4)
                .flat_map(touched)
                .filter_map(|push| search.after(state, push))
                .filter(|&next| seen.insert(next))
            {
                let urgency = if self == Self::Greedy {
                    search.distance(next.region)
                } else {
                    0
                };
                open.push(Reverse((urgency, cost + 1, states.len())));
                states.push(next);
            }
        }
        Ok(None)
    }
}

/// The map with a rock in its middle and floor all around it, which chance would seldom give.
fn with_clearing(cave: Cave) -> Cave {
    let middle = Cell::new(cave.size().0 / 2, cave.cols / 2);
    let tile = |cell: Cell| match (
        cave.tiles[cell.index(cave.cols)],
        cell.king_distance(middle),
    ) {
        (Tile::Floor | Tile::Rock | Tile::Wall, 0) => Tile::Rock,
        (Tile::Rock | Tile::Wall, 1) => Tile::Floor,
        (tile, _) => tile,
    };
    drawn(cave.size(), tile).expect("the ends stay")
}

impl Recipe {
    /// A small cave that the shortcut gets wrong.
    pub(super) fn trap(&self, shortcut: Shortcut, limits: &Limits) -> Result<Made, Limit> {
        let summit = self.climb.run(
            limits,
            |birth| self.bait(shortcut, birth),
            |trap, budget| self.finish(trap.puzzle.clone(), budget),
        )?;
        Ok(self.conclude(summit))
    }

    fn bait(
        &self,
        shortcut: Shortcut,
        mut birth: Birth<'_, Candidate>,
    ) -> Result<Rated<Candidate>, Rejection> {
        let shape = if shortcut == Shortcut::DropLoneRocks {
            with_clearing
        } else {
            std::convert::identity
        };
        let child = self.shaped_offspring(&mut birth, shape)?;
        let is_trap = child.pushes.is_some() && shortcut.answer(&child.cave)? != child.pushes;
        let height = child
            .pushes
            .map(|pushes| pushes.min(PUSHES_OF_A_TRAP) as i64);
        Ok(child.rated(
            if is_trap {
                Standing::Ideal
            } else {
                Standing::Unfit
            },
            height,
        ))
    }
}
