//! A* over pushes, with the first-entry bound as its heuristic, for maps of up to 16 x 16.
//!
//! A position is the rocks and the explorer's region, and each push costs 1. The search learns
//! nothing from one position about another, so it drowns wherever many pushes are possible. But
//! where few are possible and the plan is long, it is done before the other searches have begun.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use gridwit_proof::Argument;
use rustc_hash::FxHashMap;

use super::first_entry::{NEVER, UNLIMITED};
use super::planes::{self, Bit, PlaneBarrier, Push, SMALL_SIDE, SmallPlane, TerrainPlanes};
use super::problem::{Pace, Problem, ResumableSearch};
use super::replay::{self, Replay};
use crate::Limit;
use crate::runtime::budget::{Reservation, bytes_of};

/// With this many positions the search gives up, and leaves the memory to the others.
const MOST_POSITIONS: usize = 1 << 20;

// The search is *promising* while it has few positions, and each leads to few new ones. These
// numbers are tuned: larger ones waste time on the maps that it cannot solve, and smaller ones slow
// it down on those that it can.
/// It must have fewer positions than this.
const MOST_PROMISING_POSITIONS: usize = 4_000;
/// It must also have fewer than this, and [`PROMISING_BRANCHING`] more for each expansion.
const PROMISING_HEAD_START: usize = 60;
const PROMISING_BRANCHING: usize = 3;
/// A push counts for one step while it is promising, and for this many otherwise.
const UNPROMISING_STEPS_PER_PUSH: u64 = 4;
/// When it is not promising, it asks the scheduler to slow it down by this factor.
const UNPROMISING_SLOWDOWN: u64 = 12;

/// The search for a problem, or `None` if the map is too large.
pub(in crate::cave) fn search<'a>(
    problem: &Arc<Problem<'a>>,
) -> Option<Box<dyn ResumableSearch + 'a>> {
    if !planes::is_small(&problem.cave) {
        return None;
    }
    Some(Box::new(AStar {
        problem: problem.clone(),
        ground: TerrainPlanes::new(&problem.cave),
        nodes: Vec::new(),
        node_numbers: FxHashMap::default(),
        open_list: BinaryHeap::new(),
        expansions: 0,
        list_memory: problem.budget.reserve_nothing(),
        table_memory: problem.budget.reserve_nothing(),
    }))
}

/// A position that the search has met.
#[derive(Clone, Copy)]
struct AStarNode {
    rocks: SmallPlane,
    region: SmallPlane,
    /// The fewest pushes with which it has been reached so far: g in the literature.
    cost: u32,
    /// The first-entry bound from here to the treasure: h in the literature.
    bound: u32,
    /// The node and the push by which it was reached at that cost. The start has none.
    reached_by: Option<(u32, Push)>,
}

/// A node in the open list. The greatest comes out first: that with the least cost plus bound, then
/// the highest cost, and then the newest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct OpenNode {
    estimate: Reverse<u32>,
    cost: u32,
    number: u32,
}

struct AStar<'a> {
    problem: Arc<Problem<'a>>,
    ground: TerrainPlanes<u16, SMALL_SIDE>,
    /// The start comes first.
    nodes: Vec<AStarNode>,
    /// The index in `nodes`, by rocks and region.
    node_numbers: FxHashMap<[SmallPlane; 2], u32>,
    open_list: BinaryHeap<OpenNode>,
    expansions: usize,
    /// The memory of `nodes` and `open_list`.
    list_memory: Reservation<'a>,
    /// The memory of `node_numbers`.
    table_memory: Reservation<'a>,
}

impl AStar<'_> {
    fn is_promising(&self) -> bool {
        let most_so_far = PROMISING_HEAD_START + PROMISING_BRANCHING * self.expansions;
        self.nodes.len() < most_so_far.min(MOST_PROMISING_POSITIONS)
    }

    /// Records that a position can be reached with `cost` pushes, and opens it if that is news.
    fn reach(
        &mut self,
        rocks: SmallPlane,
        explorer: Bit,
        cost: u32,
        reached_by: Option<(u32, Push)>,
    ) -> Result<(), Limit> {
        self.table_memory.make_room_in(&mut self.node_numbers, 1)?;
        let [rocks, region] = self.ground.position(rocks, explorer);
        let number = *self.node_numbers.entry([rocks, region]).or_insert_with(|| {
            self.nodes.push(AStarNode {
                rocks,
                region,
                cost: NEVER,
                bound: planes::bound(&self.ground, &rocks, explorer, UNLIMITED).need,
                reached_by,
            });
            self.nodes.len() as u32 - 1
        });
        // The bound is not consistent: it may drop by more than 1 in a push. So a position that is
        // met again more cheaply has to be opened again.
        let node = &mut self.nodes[number as usize];
        if cost < node.cost && node.bound != NEVER {
            node.cost = cost;
            node.reached_by = reached_by;
            self.open_list.push(OpenNode {
                estimate: Reverse(cost + node.bound),
                cost,
                number,
            });
        }
        Ok(())
    }

    /// The proof that no plan has fewer pushes than `lower`, the least estimate in the open list.
    fn proof(&self, lower: u32, memory: &mut Reservation<'_>) -> Result<Argument, Limit> {
        let start = 0;
        planes::export(start, self.problem.cave.cols, memory, |number| {
            self.as_barrier(number, lower)
        })
    }

    /// A position as a barrier with all its rocks, which needs what is left of `lower` after the
    /// position's cost. If its own bound does not show that, it has been expanded. Each of its
    /// pushes then leads to a known position that costs at most one more.
    fn as_barrier(&self, number: u32, lower: u32) -> PlaneBarrier<u16, SMALL_SIDE> {
        let node = &self.nodes[number as usize];
        let need = if lower == NEVER || node.bound == NEVER {
            NEVER
        } else {
            lower.saturating_sub(node.cost).max(1)
        };
        let leads_to = if need == 1 {
            // With no push to spare, there is nothing to show about pushes.
            Some(Vec::new())
        } else if node.bound < need {
            let successors = self.ground.after_each_push([node.rocks, node.region]);
            Some(successors.map(|after| self.node_numbers[&after]).collect())
        } else {
            None
        };
        PlaneBarrier {
            rocks: node.rocks,
            zone: node.region,
            need,
            leads_to,
        }
    }

    /// Offers the plan that ends at a node from which the treasure can be walked to.
    fn offer_plan(&self, goal: u32) -> Result<(), Limit> {
        let terrain = &self.problem.terrain;
        let mut pushes = Vec::new();
        let mut number = goal;
        while let Some((predecessor, push)) = self.nodes[number as usize].reached_by {
            pushes.push(planes::on_terrain(terrain, push));
            number = predecessor;
        }
        pushes.reverse();
        // This search knows all rocks, so nothing can block its plan.
        let replayed = replay::abstract_plan(terrain, &pushes, |_| true, self.problem.budget)?;
        if let Replay::Plan(plan) = replayed {
            self.problem.offer_plan(pushes.len() as u32, plan);
        }
        Ok(())
    }
}

impl ResumableSearch for AStar<'_> {
    fn advance(&mut self, steps: u64) -> Result<u64, Limit> {
        if self.nodes.is_empty() {
            let cave = &self.problem.cave;
            self.reach(planes::rocks(cave), planes::bit(cave.explorer), 0, None)?;
        }
        let was_promising = self.is_promising();
        let steps_per_push = if was_promising {
            1
        } else {
            UNPROMISING_STEPS_PER_PUSH
        };
        let mut steps_left = steps;
        while steps_left > 0
            && let Some(&OpenNode { cost, number, .. }) = self.open_list.peek()
        {
            let node = self.nodes[number as usize];
            if node.bound == 0 {
                self.offer_plan(number)?;
                break;
            }
            self.open_list.pop();
            self.expansions += 1;
            // Otherwise the node has been reached more cheaply since this copy of it was opened.
            if cost == node.cost {
                for push in self.ground.pushes(node.rocks, node.region) {
                    steps_left = steps_left.saturating_sub(steps_per_push);
                    let (rock, _) = push;
                    let rocks = planes::pushed(node.rocks, push);
                    self.reach(rocks, rock, cost + 1, Some((number, push)))?;
                }
            }
            // A search that stops being promising ends its time slice, and is charged for all of
            // it.
            if was_promising && !self.is_promising() {
                steps_left = 0;
            }
        }

        // Some position of a cheapest plan is always open at its true cost.
        let lower = self.open_list.peek().map_or(NEVER, |open| open.estimate.0);
        self.problem
            .raise_lower_bound(lower, |memory| self.proof(lower, memory))?;
        let open_list_bytes = self.open_list.capacity() * size_of::<OpenNode>();
        self.list_memory
            .resize(bytes_of(&self.nodes) + open_list_bytes)?;
        Ok(steps - steps_left)
    }

    fn pace(&self) -> Pace {
        if self.nodes.len() >= MOST_POSITIONS {
            Pace::GiveUp
        } else if self.is_promising() {
            Pace::SlowerBy(1)
        } else {
            Pace::SlowerBy(UNPROMISING_SLOWDOWN)
        }
    }
}
