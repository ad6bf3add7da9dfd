//! The room search: it solves a map room by room, so that the time is the sum of the rooms' times
//! and not their product.
//!
//! 1. [`floor_plan`] takes the map apart into rooms and halls. [`areas`] is the graph of those.
//! 2. [`arrivals`] adds up the rooms' costs. That gives a lower bound, and a *route* with just that
//!    many pushes. Start there: it defines the terms, and has an example.
//! 3. A room with two ends is cut out by [`crossing`], and solved as a cave of its own in
//!    [`parts`]. Any other room is a [`junction`].
//! 4. If the route can be played on the map, it is a cheapest plan. If not, it has relied on a gate
//!    or a hall in a way that the map does not allow. Those are absorbed into their rooms, and the
//!    arrivals are found again. This is counterexample-guided abstraction refinement.
//!
//! The evaluation is lazy. A crossing counts with the lower bound that its part has so far, and
//! only the parts on the best route get more work. So a hard room off that route costs little.

mod areas;
mod arrivals;
mod crossing;
mod export;
mod floor_plan;
mod junction;
mod parts;

use rustc_hash::FxHashSet;

pub(in crate::cave) use floor_plan::Granularity;

use super::problem::Problem;
use super::replay;
use super::terrain::{Push, Spot};
use crate::{Cell, Limit};
use arrivals::{Arrivals, Leg};
use floor_plan::FloorPlan;
use parts::{PartId, Parts};

/// Every new part gets this many steps, which answer most. Only those on the best route get more.
const FIRST_STEPS_PER_PART: u64 = 5_000;

/// Drawing the floor plan again counts as one step for every so many spots.
const SPOTS_PER_STEP: u64 = 16;

/// Rooms are worth the trouble if the one with the most rocks has less than this percentage of
/// them. With more, solving it is about as hard as solving the whole map.
const MOST_PERCENT_OF_ROCKS: usize = 75;

/// They are also worth it if that room's bounding box has less than this percentage of the spots,
/// because all searches are faster on a small map, and some run only there.
const MOST_PERCENT_OF_SPOTS: usize = 25;

/// How the room search is getting on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::cave) enum RoomProgress {
    /// It has a route to work on, or the problem is decided.
    Advancing,
    /// It found no route. Either the junctions have too many positions for the steps so far, or
    /// there is no route, which decides the problem.
    Stalled,
    /// The map does not come apart any more, so the room search has nothing further to offer.
    Exhausted,
}

pub(in crate::cave) struct RoomSearch<'problem, 'a> {
    problem: &'problem Problem<'a>,
    floor_plan: FloorPlan<'problem>,
    parts: Parts<'a>,
    steps: u64,
}

impl<'problem, 'a> RoomSearch<'problem, 'a> {
    /// Returns `None` if the map does not come apart well enough.
    pub fn new(
        problem: &'problem Problem<'a>,
        granularity: Granularity,
    ) -> Result<Option<Self>, Limit> {
        let search = Self {
            problem,
            floor_plan: FloorPlan::new(&problem.terrain, granularity, problem.budget)?,
            parts: Parts::new(problem.budget),
            steps: 0,
        };
        Ok(search.is_worthwhile().then_some(search))
    }

    /// All the work so far, that on the parts included.
    pub(super) fn steps(&self) -> u64 {
        self.steps
    }

    /// How many different rooms have been cut out as caves of their own.
    pub(super) fn different_rooms(&self) -> usize {
        self.parts.count()
    }

    /// Whether the room with the most rocks is a good deal easier than the whole map.
    fn is_worthwhile(&self) -> bool {
        let areas = &self.floor_plan.areas;
        let Some(fullest) = areas.iter().max_by_key(|area| area.rock_count) else {
            return false;
        };
        let all_rocks: usize = areas.iter().map(|area| area.rock_count).sum();
        if 100 * fullest.rock_count < MOST_PERCENT_OF_ROCKS * all_rocks {
            return true;
        }
        let extent = |coordinate: fn(Cell) -> usize| {
            let cells = fullest.cells.iter();
            let values = cells.map(|&spot| coordinate(self.problem.terrain.cell(spot)));
            values.clone().max().unwrap_or(0) - values.min().unwrap_or(0) + 1
        };
        let bounding_box = extent(|cell| cell.row) * extent(|cell| cell.col);
        100 * bounding_box < MOST_PERCENT_OF_SPOTS * self.problem.spot_count()
    }

    /// Works for about `steps`, and longer if new parts need their first steps.
    pub fn advance(&mut self, threads: usize, steps: u64) -> Result<RoomProgress, Limit> {
        let stop_at = self.steps + steps;
        loop {
            let old_part_count = self.parts.count();
            let arrivals = self.find_arrivals(steps)?;
            if self.parts.count() > old_part_count {
                // The new parts have counted only with their first-entry bounds, so try again.
                let new_parts = (old_part_count..self.parts.count()).collect();
                self.search_parts(new_parts, threads, FIRST_STEPS_PER_PART)?;
                continue;
            }
            self.raise_lower_bound(&arrivals.pushes)?;
            let Some(route) = arrivals.route else {
                return Ok(RoomProgress::Stalled);
            };

            let is_unplayable = match self.pushes_along(&route) {
                Some(pushes) => !self.offer_if_playable(&pushes)?,
                None => false,
            };
            if self.problem.is_decided() {
                return Ok(RoomProgress::Advancing);
            }
            let undecided = self.undecided_parts(&route);
            if !undecided.is_empty() {
                let steps_each = (steps / undecided.len() as u64).max(FIRST_STEPS_PER_PART);
                self.search_parts(undecided, threads, steps_each)?;
            } else if is_unplayable && !self.refine_floor_plan(&route)? {
                return Ok(RoomProgress::Exhausted);
            }
            if self.steps >= stop_at {
                return Ok(RoomProgress::Advancing);
            }
        }
    }

    /// Finds the arrivals with the parts' current lower bounds. This may make new parts.
    fn find_arrivals(&mut self, most_steps: u64) -> Result<Arrivals, Limit> {
        let problem = self.problem;
        let floor_plan = &self.floor_plan;
        let parts = &mut self.parts;
        let cost_of = |crossing| {
            let id = parts.part_for(crossing, problem, floor_plan)?;
            Ok(parts.problem(id).bounds().lower)
        };
        let arrivals = arrivals::find(
            &problem.terrain,
            floor_plan,
            most_steps,
            problem.budget,
            cost_of,
        )?;
        self.steps += arrivals.steps + floor_plan.areas.len() as u64;
        Ok(arrivals)
    }

    /// Tells the problem that no plan is cheaper than the treasure's arrival.
    fn raise_lower_bound(&self, arrivals: &[u32]) -> Result<(), Limit> {
        let treasure = self.floor_plan.area_at(self.problem.terrain.treasure);
        self.problem
            .raise_lower_bound(arrivals[treasure as usize], |memory| {
                export::argument(
                    self.problem,
                    &self.floor_plan,
                    &self.parts,
                    arrivals,
                    memory,
                )
            })
    }

    fn search_parts(
        &mut self,
        ids: Vec<PartId>,
        threads: usize,
        steps_each: u64,
    ) -> Result<(), Limit> {
        for steps_taken in self.parts.search(ids, threads, steps_each) {
            self.steps += steps_taken?;
        }
        Ok(())
    }

    /// The parts on a route whose minimum is not known yet, each once.
    fn undecided_parts(&self, route: &[Leg]) -> Vec<PartId> {
        let mut ids = Vec::new();
        for leg in route {
            if let Leg::Crossing(crossing) = leg {
                let id = self.parts.by_crossing[crossing].id;
                if !self.parts.problem(id).is_decided() {
                    ids.push(id);
                }
            }
        }
        ids.sort_unstable();
        ids.dedup();
        ids
    }

    /// The pushes along a route, or `None` if one of its parts has no plan yet.
    fn pushes_along(&self, route: &[Leg]) -> Option<Vec<Push>> {
        let terrain = &self.problem.terrain;
        let mut pushes = Vec::new();
        for leg in route {
            match leg {
                Leg::Junction(leg) => pushes.extend(&leg.pushes),
                Leg::Crossing(crossing) => {
                    let placed = self.parts.by_crossing[crossing];
                    let part = self.parts.problem(placed.id);
                    let plan = part.best_plan()?;
                    let on_map =
                        crossing::pushes_on_map(terrain, &part.cave, placed.placement, &plan);
                    pushes.extend(on_map);
                }
            }
        }
        Some(pushes)
    }

    /// Offers the plan with these pushes if they can be played on the map, and says whether they
    /// can.
    fn offer_if_playable(&self, pushes: &[Push]) -> Result<bool, Limit> {
        let Some(plan) = replay::try_plan(&self.problem.terrain, pushes, self.problem.budget)?
        else {
            return Ok(false);
        };
        self.problem.offer_plan(pushes.len() as u32, plan);
        Ok(true)
    }

    /// Absorbs into the rooms what may have made a route unplayable. Returns whether the room
    /// search should go on: whether there was any such thing, and the map still comes apart.
    fn refine_floor_plan(&mut self, route: &[Leg]) -> Result<bool, Limit> {
        let cells = self.suspect_cells(route);
        if cells.is_empty() {
            return Ok(false);
        }
        self.floor_plan.absorb(cells);
        self.floor_plan.redraw()?;
        // The areas have new ids. The parts stay, and are found again by their caves.
        self.parts.by_crossing.clear();
        self.steps += self.problem.spot_count() as u64 / SPOTS_PER_STEP;
        Ok(self.is_worthwhile())
    }

    /// The cells at which a route may have done the impossible: the gates on which its rocks
    /// vanish, and the halls to which it leaps. Each leg also assumes that its room is as at the
    /// start. So if an earlier leg has pushed rocks there, the hall between the two is suspect as
    /// well.
    fn suspect_cells(&self, route: &[Leg]) -> Vec<Spot> {
        let treasure = self.floor_plan.area_at(self.problem.terrain.treasure);
        let mut cells = Vec::new();
        let mut disturbed_rooms = FxHashSet::default();
        for leg in route {
            let Leg::Junction(leg) = leg else {
                continue;
            };
            let returns_by = disturbed_rooms.contains(&leg.room).then_some(&leg.from);
            for &hall in leg.leaps.iter().chain(returns_by) {
                // The treasure has to stay in a hall.
                if hall != treasure {
                    cells.extend(&self.floor_plan.area(hall).cells);
                }
            }
            cells.extend(&leg.gates);
            if !leg.pushes.is_empty() {
                disturbed_rooms.insert(leg.room);
            }
        }
        cells
    }
}
