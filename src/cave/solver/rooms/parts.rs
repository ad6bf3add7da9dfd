//! The *parts*: the small caves that have been cut out for crossings, each with its own scheduler.
//!
//! All copies of a room share one part, and a part outlasts changes of the floor plan. So no work
//! on a room is lost or done twice.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::crossing::{self, Crossing};
use super::floor_plan::FloorPlan;
use crate::Limit;
use crate::cave::Cave;
use crate::cave::solver::problem::Problem;
use crate::cave::solver::scheduler::Scheduler;
use crate::grid::Placement;
use crate::runtime::budget::{Budget, Reservation, ThreadNeeds};
use crate::runtime::thread_pool::ThreadPool;

/// The memory of a part's scheduler and its searches before they begin, besides two copies of its
/// cave.
const BYTES_PER_PART: usize = 4 << 10;

/// Parts are numbered from 0, in the order in which they were made.
pub(super) type PartId = usize;

/// The part that stands for a crossing, and where its cave lies on the map.
#[derive(Clone, Copy)]
pub(super) struct PlacedPart {
    pub id: PartId,
    pub placement: Placement,
}

pub(super) struct Parts<'a> {
    budget: &'a Budget<'a>,
    schedulers: Vec<Scheduler<'a>>,
    id_of_cave: FxHashMap<Cave, PartId>,
    /// The crossings of the current floor plan that have been asked about.
    pub by_crossing: FxHashMap<Crossing, PlacedPart>,
    memory: Reservation<'a>,
}

impl<'a> Parts<'a> {
    pub fn new(budget: &'a Budget<'a>) -> Self {
        Self {
            budget,
            schedulers: Vec::new(),
            id_of_cave: FxHashMap::default(),
            by_crossing: FxHashMap::default(),
            memory: budget.reserve_nothing(),
        }
    }

    pub fn count(&self) -> usize {
        self.schedulers.len()
    }

    /// A part's cave, with all that is known about it so far.
    pub fn problem(&self, id: PartId) -> &Problem<'a> {
        &self.schedulers[id].problem
    }

    /// The part for a crossing of the whole map. It is cut out if need be, but not searched.
    pub fn part_for(
        &mut self,
        crossing: Crossing,
        whole_map: &Problem<'a>,
        floor_plan: &FloorPlan<'_>,
    ) -> Result<PartId, Limit> {
        self.memory.make_room_in(&mut self.by_crossing, 1)?;
        if let Some(placed) = self.by_crossing.get(&crossing) {
            return Ok(placed.id);
        }
        let (cave, placement) =
            crossing::cut_out(&whole_map.terrain, floor_plan, crossing, self.budget)?;
        let id = match self.id_of_cave.get(&cave) {
            Some(&id) => id,
            None => self.add(cave, whole_map)?,
        };
        self.by_crossing
            .insert(crossing, PlacedPart { id, placement });
        Ok(id)
    }

    fn add(&mut self, cave: Cave, whole_map: &Problem<'a>) -> Result<PartId, Limit> {
        self.memory.grow(BYTES_PER_PART + 2 * cave.tiles.len())?;
        let id = self.count();
        let problem = whole_map.subproblem(cave.clone())?;
        self.schedulers.push(Scheduler::new(Arc::new(problem)));
        self.id_of_cave.insert(cave, id);
        Ok(id)
    }

    /// Searches some parts side by side, for about `steps_each`. Returns the steps that each took.
    /// `ids` must not be empty.
    pub fn search(
        &self,
        ids: Vec<PartId>,
        threads: usize,
        steps_each: u64,
    ) -> Vec<Result<u64, Limit>> {
        let pool = ThreadPool::within(self.budget, threads.min(ids.len()), ThreadNeeds::default());
        let threads_each = (threads / ids.len()).max(1);
        pool.map(ids, |id| self.schedulers[id].run(threads_each, steps_each))
    }
}
