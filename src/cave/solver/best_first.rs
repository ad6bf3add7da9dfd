//! A* over pushes with the first-entry bound, for maps of up to 16 x 16.
//!
//! It learns nothing, so it drowns wherever pushes are many. But where they are few and the plan is long, it is done
//! before the other searches have begun.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use gridwit_proof::Argument;

use crate::Limit;
use crate::cave::solver::first_entry::{NEVER, UNLIMITED};
use crate::cave::solver::planes::{self, Bit, Ground, Push, Small, bound};
use crate::cave::solver::problem::{Problem, Search};
use crate::cave::solver::trail::{self, Trail};
use crate::runtime::budget::{Reservation, bytes_of};

/// Past this many it gives up, and leaves the memory to the others.
const MOST_POSITIONS: usize = 1 << 20;

struct Node {
    rocks: Small,
    region: Small,
    cost: u32,
    bound: u32,
    parent: Option<(u32, Push)>,
}

struct BestFirst<'a> {
    problem: Arc<Problem<'a>>,
    ground: Ground<u16, 16>,
    nodes: Vec<Node>,
    numbers: FxHashMap<[Small; 2], u32>,
    /// The least cost plus bound first, then the highest cost, then the newest.
    open: BinaryHeap<(Reverse<u32>, u32, u32)>,
    expanded: usize,
    /// For the nodes and the open list.
    memory: Reservation<'a>,
    table_memory: Reservation<'a>,
}

/// `None` if the map is too large.
pub(in crate::cave) fn search<'a>(problem: &Arc<Problem<'a>>) -> Option<Box<dyn Search + 'a>> {
    if !planes::is_small(&problem.cave) {
        return None;
    }
    let (ground, memory) = (Ground::new(&problem.cave), problem.budget.reserve_nothing());
    Some(Box::new(BestFirst {
        problem: problem.clone(),
        ground,
        nodes: Vec::new(),
        numbers: FxHashMap::default(),
        open: BinaryHeap::new(),
        expanded: 0,
        memory,
        table_memory: problem.budget.reserve_nothing(),
    }))
}

impl BestFirst<'_> {
    /// While the positions are few and each leads to few new ones, it gets most of the time; afterwards, little.
    fn is_promising(&self) -> bool {
        self.nodes.len() < 4_000.min(60 + 3 * self.expanded)
    }

    fn reach(
        &mut self,
        rocks: Small,
        at: Bit,
        cost: u32,
        parent: Option<(u32, Push)>,
    ) -> Result<(), Limit> {
        self.table_memory.make_room_in(&mut self.numbers, 1)?;
        let [rocks, region] = self.ground.position(rocks, at);
        let number = *self.numbers.entry([rocks, region]).or_insert_with(|| {
            self.nodes.push(Node {
                rocks,
                region,
                cost: NEVER,
                bound: bound(&self.ground, &rocks, at, UNLIMITED).0,
                parent,
            });
            self.nodes.len() as u32 - 1
        });
        // The bound may drop by more than 1 in a push, so a position met again more cheaply is opened again.
        let node = &mut self.nodes[number as usize];
        if cost < node.cost && node.bound != NEVER {
            (node.cost, node.parent) = (cost, parent);
            self.open.push((Reverse(cost + node.bound), cost, number));
        }
        Ok(())
    }

    /// Each position is a barrier that needs what is left of `lower`. Where the bound does not show that, it is closed,
    /// and so each of its pushes leads to a position that costs at most one more.
    fn proof(&self, lower: u32, memory: &mut Reservation<'_>) -> Result<Argument, Limit> {
        planes::export(0, self.problem.cave.cols, memory, |number| {
            let Node {
                rocks,
                region,
                cost,
                bound,
                ..
            } = self.nodes[number as usize];
            let need = if lower == NEVER || bound == NEVER {
                NEVER
            } else {
                lower.saturating_sub(cost).max(1)
            };
            let successor = |push: Push| {
                self.numbers[&self.ground.position(planes::pushed(rocks, push), push.0)]
            };
            // With no push to spare, there is nothing to show about pushes.
            let pushes = || self.ground.pushes(rocks, region).filter(|_| need > 1);
            (
                rocks,
                region,
                need,
                (bound < need || need == 1).then(|| pushes().map(successor).collect()),
            )
        })
    }

    fn offer(&self, goal: u32) -> Result<(), Limit> {
        let Problem {
            terrain, budget, ..
        } = &*self.problem;
        let way_back = std::iter::successors(self.nodes[goal as usize].parent, |&(parent, _)| {
            self.nodes[parent as usize].parent
        });
        let mut pushes: Vec<_> = way_back
            .map(|(_, push)| planes::on_terrain(terrain, push))
            .collect();
        pushes.reverse();
        if let Trail::Plan(plan) = trail::follow(terrain, &pushes, |_| true, budget)? {
            self.problem.offer(pushes.len() as u32, plan);
        }
        Ok(())
    }
}

impl Search for BestFirst<'_> {
    fn advance(&mut self, work: u64) -> Result<u64, Limit> {
        if self.nodes.is_empty() {
            let cave = &self.problem.cave;
            self.reach(planes::rocks(cave), planes::bit(cave.explorer), 0, None)?;
        }
        let (was_promising, mut left) = (self.is_promising(), work);
        while left > 0
            && (self.is_promising() || !was_promising)
            && let Some(&(_, cost, number)) = self.open.peek()
        {
            let Node {
                rocks,
                region,
                cost: least,
                bound,
                ..
            } = self.nodes[number as usize];
            if bound == 0 {
                self.offer(number)?;
                break;
            }
            self.open.pop();
            self.expanded += 1;
            for push in self.ground.pushes(rocks, region).filter(|_| cost == least) {
                left = left.saturating_sub(if was_promising { 1 } else { 4 });
                self.reach(
                    planes::pushed(rocks, push),
                    push.0,
                    cost + 1,
                    Some((number, push)),
                )?;
            }
        }
        // Some position of a cheapest plan is always open at its true cost.
        let lower = self
            .open
            .peek()
            .map_or(NEVER, |&(Reverse(total), ..)| total);
        self.problem
            .raise(lower, |memory| self.proof(lower, memory))?;
        self.memory
            .resize(bytes_of(&self.nodes) + self.open.capacity() * size_of::<(u32, u32, u32)>())?;
        Ok(if was_promising && !self.is_promising() {
            work
        } else {
            work - left
        })
    }

    fn handicap(&self) -> Option<u64> {
        (self.nodes.len() < MOST_POSITIONS).then_some(if self.is_promising() { 1 } else { 12 })
    }
}
