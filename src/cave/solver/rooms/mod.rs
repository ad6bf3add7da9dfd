//! Solves a map room by room, so that it costs the sum of its parts.
//!
//! The [`arrivals`] at the halls give a lower bound, and a way with that many pushes. If the way can be played on
//! the map, it is a cheapest plan. If not, the halls and gates that it cheated at are absorbed into their rooms.

mod arrivals;
mod crossing;
mod export;
mod floor_plan;
mod junction;
mod regions;

use std::collections::hash_map::Entry;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::Limit;
use crate::cave::Cave;
use crate::cave::solver::problem::Problem;
use crate::cave::solver::scheduler::Schedule;
use crate::cave::solver::terrain::{Push, Spot};
use crate::cave::solver::trail;
use crate::grid::Placement;
use crate::runtime::budget::{Reservation, ThreadNeeds};
use crate::runtime::thread_pool::ThreadPool;
use arrivals::{Leg, Way};
use floor_plan::FloorPlan;
pub(in crate::cave) use floor_plan::Grain;

/// Every room that is reached gets this many steps, which answers most. Further steps go only to those on the best way.
const FIRST_STEPS: u64 = 5_000;

/// What a room's schedule and its searches take before they begin, besides two copies of its cave.
const BYTES_PER_CROSSING: usize = 4 << 10;

/// What a round of work came to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::cave) enum Outlook {
    Promising,
    /// A room with several doors has too many positions so far.
    Doubtful,
    /// The map has become one room.
    Hopeless,
}

pub(in crate::cave) struct Rooms<'p, 'a> {
    problem: &'p Problem<'a>,
    plan: FloorPlan<'p>,
    /// One for all copies of a room. They outlast changes of the floor plan.
    crossings: Vec<Schedule<'a>>,
    numbers: FxHashMap<Cave, usize>,
    ways: FxHashMap<Way, (usize, Placement)>,
    pub steps: u64,
    memory: Reservation<'a>,
}

impl<'p, 'a> Rooms<'p, 'a> {
    /// `None` if the map does not come apart.
    pub fn new(problem: &'p Problem<'a>, grain: Grain) -> Result<Option<Self>, Limit> {
        let (plan, memory) = (
            FloorPlan::new(&problem.terrain, grain, problem.budget)?,
            problem.budget.reserve_nothing(),
        );
        let rooms = Self {
            problem,
            plan,
            crossings: Vec::new(),
            numbers: FxHashMap::default(),
            ways: FxHashMap::default(),
            steps: 0,
            memory,
        };
        Ok(rooms.is_worthwhile().then_some(rooms))
    }

    /// How many different rooms were solved as caves of their own.
    pub fn distinct(&self) -> usize {
        self.crossings.len()
    }

    /// It is if the largest room leaves out a good part of the rocks, or lies in a much larger map.
    fn is_worthwhile(&self) -> bool {
        let Some(largest) = self.plan.regions.iter().max_by_key(|region| region.rocks) else {
            return false;
        };
        let (terrain, rocks) = (
            &self.problem.terrain,
            self.plan
                .regions
                .iter()
                .map(|region| region.rocks)
                .sum::<usize>(),
        );
        let extent = |along: fn(crate::Cell) -> usize| {
            let places = || largest.cells.iter().map(|&spot| along(terrain.cell(spot)));
            places().max().unwrap_or(0) - places().min().unwrap_or(0) + 1
        };
        4 * largest.rocks < 3 * rocks
            || 4 * extent(|cell| cell.row) * extent(|cell| cell.col) < terrain.tiles.len()
    }

    /// Works for about that many steps, besides the first ones of new rooms.
    pub fn advance(&mut self, threads: usize, steps: u64) -> Result<Outlook, Limit> {
        let end = self.steps + steps;
        loop {
            let (problem, known) = (self.problem, self.crossings.len());
            let Self {
                plan,
                crossings,
                numbers,
                ways,
                memory,
                ..
            } = self;
            let found = arrivals::find(&problem.terrain, plan, steps, problem.budget, |way| {
                memory.make_room_in(ways, 1)?;
                if let Entry::Vacant(new_way) = ways.entry(way) {
                    let (cave, placement) =
                        crossing::cave(&problem.terrain, plan, way, problem.budget)?;
                    if !numbers.contains_key(&cave) {
                        memory.grow(BYTES_PER_CROSSING + 2 * cave.tiles.len())?;
                        crossings.push(Schedule::new(Arc::new(problem.part(cave.clone())?)));
                    }
                    new_way.insert((
                        *numbers.entry(cave).or_insert(crossings.len() - 1),
                        placement,
                    ));
                }
                Ok(crossings[ways[&way].0].problem.bounds().0)
            })?;
            self.steps += found.steps + self.plan.regions.len() as u64;
            if self.crossings.len() > known {
                self.work_on(
                    (known..self.crossings.len()).collect(),
                    threads,
                    FIRST_STEPS,
                )?;
                continue;
            }
            let lower = found.times[self.plan.at(problem.terrain.treasure) as usize];
            problem.raise(lower, |memory| self.argument(&found.times, memory))?;
            let Some(legs) = found.legs else {
                return Ok(Outlook::Doubtful);
            };
            let is_playable = self
                .pushes(&legs)
                .map(|pushes| self.try_plan(&pushes))
                .transpose()?;
            let open = self.open_crossings(&legs);
            if problem.is_decided() {
                return Ok(Outlook::Promising);
            } else if !open.is_empty() {
                let each = (steps / open.len() as u64).max(FIRST_STEPS);
                self.work_on(open, threads, each)?;
            } else if is_playable == Some(false) && !self.absorb_cheats(&legs)? {
                return Ok(Outlook::Hopeless);
            }
            if self.steps >= end {
                return Ok(Outlook::Promising);
            }
        }
    }

    fn work_on(&mut self, numbers: Vec<usize>, threads: usize, steps: u64) -> Result<(), Limit> {
        let pool = ThreadPool::within(
            self.problem.budget,
            threads.min(numbers.len()),
            ThreadNeeds::default(),
        );
        let threads_each = (threads / numbers.len()).max(1);
        for done in pool.map(numbers, |number| {
            self.crossings[number].run(threads_each, steps)
        }) {
            self.steps += done?;
        }
        Ok(())
    }

    /// The rooms on a way whose minimum is not known yet.
    fn open_crossings(&self, legs: &[Leg]) -> Vec<usize> {
        let numbers = legs.iter().filter_map(|leg| {
            if let Leg::Crossing(way) = leg {
                Some(self.ways[way].0)
            } else {
                None
            }
        });
        let mut open: Vec<usize> = numbers
            .filter(|&number| !self.crossings[number].problem.is_decided())
            .collect();
        open.sort_unstable();
        open.dedup();
        open
    }

    /// The pushes along a way, if each of its rooms has a plan by now.
    fn pushes(&self, legs: &[Leg]) -> Option<Vec<Push>> {
        let mut all = Vec::new();
        for leg in legs {
            match leg {
                Leg::Junction { pushes, .. } => all.extend(pushes),
                Leg::Crossing(way) => {
                    let (number, placement) = self.ways[way];
                    let part = &self.crossings[number].problem;
                    all.extend(crossing::pushes(
                        &self.problem.terrain,
                        &part.cave,
                        placement,
                        &part.best_plan()?,
                    ));
                }
            }
        }
        Some(all)
    }

    fn try_plan(&self, pushes: &[Push]) -> Result<bool, Limit> {
        let plan = trail::attempt(&self.problem.terrain, pushes, self.problem.budget)?;
        Ok(plan
            .map(|plan| self.problem.offer(pushes.len() as u32, plan))
            .is_some())
    }

    /// Takes away what made a way unplayable: gates, halls that it leapt to, and those between two visits of one room.
    /// Says whether the map still comes apart.
    fn absorb_cheats(&mut self, legs: &[Leg]) -> Result<bool, Limit> {
        let (mut cells, mut disturbed) = (Vec::<Spot>::new(), FxHashSet::default());
        let treasure = self.plan.at(self.problem.terrain.treasure);
        for leg in legs {
            if let Leg::Junction {
                from,
                room,
                pushes,
                leaps,
                gates,
            } = leg
            {
                let halls = leaps
                    .iter()
                    .chain(disturbed.contains(room).then_some(from))
                    .filter(|&&hall| hall != treasure);
                cells.extend(
                    halls
                        .flat_map(|&hall| &self.plan.region(hall).cells)
                        .chain(gates),
                );
                disturbed.extend((!pushes.is_empty()).then_some(*room));
            }
        }
        if cells.is_empty() {
            return Ok(false);
        }
        self.plan.absorb(cells);
        self.plan.redraw()?;
        self.ways.clear();
        self.steps += self.problem.terrain.tiles.len() as u64 / 16;
        Ok(self.is_worthwhile())
    }
}
