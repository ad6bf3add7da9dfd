//! A depth-first search over pushes that explains each failure by a barrier.
//!
//! Only the rocks in a position's *reason* are pushed. The reason starts as the rocks between the explorer's region and
//! the treasure's side, and takes in the rocks that block a push and those in the barriers that the pushes lead to.
//! When it stops growing it is a barrier itself: no other rock played a part. With no limit on pushes the search can
//! come round in circles, so a strongly connected set of positions is finished together.
//!
//! The sets are found by Tarjan's algorithm: `positions` is its stack, a position's place there is its index, and `low`
//! is its low link. One thing is added. A set is finished only when its reasons have stopped growing, and until then its
//! members go back on the path to try the pushes that their reasons have gained.

use std::collections::HashMap;

use super::library::Library;
use crate::cave::solver::first_entry::{NEVER, UNLIMITED, one_less};
use crate::cave::solver::planes::{Bit, BitRow, Ground, Plane, Push, bound, flood, next, pushed};
use crate::runtime::budget::bytes_of;

pub(super) enum Finding {
    Barrier(u32),
    Plan(Vec<Push>),
}

/// A position that is not finished.
struct Position<L, const N: usize> {
    rocks: Plane<L, N>,
    region: Plane<L, N>,
    at: Bit,
    within: u32,
    reason: Plane<L, N>,
    /// The rocks of the reason whose pushes are listed.
    listed: Plane<L, N>,
    /// The pockets (connected parts of what lies outside the region) that the reason shuts off.
    sealed: Plane<L, N>,
    untried: Vec<Push>,
    /// Where the tried pushes lead: to barriers, and to unfinished positions, each with the cell that the rock went to.
    barriers: Vec<u32>,
    links: Vec<(usize, Bit)>,
    /// Tarjan's low link: the earliest unfinished position that it is known to lead to.
    low: usize,
    parent: Option<(usize, Push)>,
}

pub(super) struct Descent<L, const N: usize> {
    pub ground: Ground<L, N>,
    pub library: Library<L, N>,
    /// Floods and bounds computed.
    pub kernels: u64,
    positions: Vec<Position<L, N>>,
    /// The positions by rocks and region, if pushes are unlimited.
    numbers: HashMap<[Plane<L, N>; 2], usize>,
    /// The positions being worked on, the current one last.
    path: Vec<usize>,
}

impl<L: BitRow, const N: usize> Descent<L, N> {
    pub fn new(ground: Ground<L, N>) -> Self {
        Self {
            ground,
            library: Library::new(),
            kernels: 0,
            positions: Vec::new(),
            numbers: HashMap::new(),
            path: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        const LISTS: usize = 256;
        let table = 2 * self.numbers.capacity() * size_of::<([Plane<L, N>; 2], usize)>();
        self.library.bytes() + bytes_of(&self.positions) + self.positions.len() * LISTS + table
    }

    /// Gives up the current question, and asks whether `within` pushes do for an explorer `at` among `rocks`.
    pub fn begin(&mut self, rocks: Plane<L, N>, at: Bit, within: u32) -> Option<Finding> {
        self.positions.clear();
        self.numbers.clear();
        self.path.clear();
        self.visit(rocks, at, within, None)
    }

    /// Takes one step towards the answer.
    pub fn step(&mut self) -> Option<Finding> {
        let current = *self.path.last().expect("a question is open");
        let position = &mut self.positions[current];
        if let Some(push) = position.untried.pop() {
            let (rocks, within) = (pushed(position.rocks, push), one_less(position.within));
            return self.visit(rocks, push.0, within, Some((current, push)));
        }
        if (position.reason - position.listed).any() {
            self.list_pushes(current);
        } else if position.low < current {
            let (low, reason, parent) = (position.low, position.reason, position.parent);
            self.path.pop();
            let below =
                &mut self.positions[*self.path.last().expect("its set has an earlier position")];
            below.low = below.low.min(low);
            if let Some((parent, (rock, direction))) = parent {
                self.add_reason(parent, reason, next(rock, direction));
            }
        } else if self.settle_reasons(current) {
            return self.finish(current);
        }
        None
    }

    fn visit(
        &mut self,
        rocks: Plane<L, N>,
        at: Bit,
        within: u32,
        parent: Option<(usize, Push)>,
    ) -> Option<Finding> {
        if let Some(barrier) = self.library.recall(&rocks, at, within) {
            return self.hand_up(barrier, parent);
        }
        self.kernels += 2;
        let region = flood(at, &(self.ground.open - rocks));
        if region.has(self.ground.treasure) {
            let ancestors =
                std::iter::successors(parent, |&(position, _)| self.positions[position].parent);
            let mut plan: Vec<Push> = ancestors.map(|(_, push)| push).collect();
            plan.reverse();
            return Some(Finding::Plan(plan));
        }
        if within == UNLIMITED
            && let (Some(&known), Some((parent, push))) =
                (self.numbers.get(&[rocks, region]), parent)
        {
            self.link(parent, push, known);
            return None;
        }
        let sealed = flood(self.ground.treasure, &(self.ground.open - region));
        let (need, entered) = bound(&self.ground, &rocks, at, within);
        if need > within {
            let liked = parent.map_or(Plane::empty(), |(parent, push)| {
                pushed(self.positions[parent].reason, push)
            });
            // The bound looks no farther than two cells past what it entered.
            let barrier = self.explain(
                rocks & sealed & entered.grown().grown(),
                liked,
                at,
                need - 1,
            );
            return self.hand_up(barrier, parent);
        }
        let (number, reason, listed) = (
            self.positions.len(),
            rocks & sealed & region.grown(),
            Plane::empty(),
        );
        let (untried, barriers, links) = (Vec::new(), Vec::new(), Vec::new());
        self.positions.push(Position {
            rocks,
            region,
            at,
            within,
            reason,
            listed,
            sealed,
            untried,
            barriers,
            links,
            low: number,
            parent,
        });
        self.path.push(number);
        if within == UNLIMITED {
            self.numbers.insert([rocks, region], number);
        }
        if let Some((parent, (rock, direction))) = parent {
            self.positions[parent]
                .links
                .push((number, next(rock, direction)));
        }
        None
    }

    fn link(&mut self, from: usize, (rock, direction): Push, to: usize) {
        self.positions[from].links.push((to, next(rock, direction)));
        self.positions[from].low = self.positions[from].low.min(self.positions[to].low);
        self.add_reason(from, self.positions[to].reason, next(rock, direction));
    }

    /// Takes in the reason of the position after a push that moved a rock to `landing`.
    fn add_reason(&mut self, position: usize, after: Plane<L, N>, landing: Bit) {
        let reason = &mut self.positions[position].reason;
        *reason = *reason | (after - Plane::only(landing));
    }

    fn hand_up(&mut self, barrier: u32, parent: Option<(usize, Push)>) -> Option<Finding> {
        let Some((parent, (rock, direction))) = parent else {
            return Some(Finding::Barrier(barrier));
        };
        self.positions[parent].barriers.push(barrier);
        self.add_reason(
            parent,
            self.library.barriers[barrier as usize].rocks,
            next(rock, direction),
        );
        None
    }

    /// Makes a barrier of as few of `rocks` as keep the bound above `within`. The `liked` ones are the last to go.
    fn explain(&mut self, mut rocks: Plane<L, N>, liked: Plane<L, N>, at: Bit, within: u32) -> u32 {
        let order: Vec<Bit> = (rocks - liked)
            .bits()
            .chain((rocks & liked).bits())
            .collect();
        // The stride doubles while rocks can go, and halves when they cannot.
        let (mut rest, mut stride) = (&order[..], 2);
        while !rest.is_empty() {
            let (batch, after) = rest.split_at(rest.len().min(stride));
            let fewer = rocks - batch.iter().copied().collect();
            self.kernels += 1;
            if bound(&self.ground, &fewer, at, within).0 > within {
                (rocks, rest, stride) = (fewer, after, stride * 2);
            } else if batch.len() == 1 {
                rest = after;
            } else {
                stride = batch.len() / 2;
            }
        }
        self.kernels += 1;
        let need = bound(&self.ground, &rocks, at, UNLIMITED).0;
        debug_assert!(
            need > within,
            "the rocks left out were beyond the bound's sight"
        );
        self.library
            .add(rocks, flood(at, &(self.ground.open - rocks)), need, None)
    }

    fn list_pushes(&mut self, number: usize) {
        let (ground, position) = (&self.ground, &mut self.positions[number]);
        let (rocks, region, fresh) = (
            position.rocks,
            position.region,
            position.reason - position.listed,
        );
        position.listed = position.reason;
        // With only some of a pocket's rocks, the explorer could walk into it and push them from behind.
        while let Some(rock) = (fresh - position.sealed).bits().next() {
            let pocket = flood(rock, &(ground.open - region));
            position.sealed = position.sealed | pocket;
            position.reason = position.reason | (rocks & pocket & region.grown());
        }
        for direction in 0..4 {
            let landings = (fresh & region.shifted(direction)).shifted(direction) & ground.landable;
            position.reason = position.reason | (landings & rocks);
            position.untried.extend(
                (landings - rocks)
                    .bits()
                    .map(|landing| (next(landing, direction ^ 2), direction)),
            );
        }
        position.untried.reverse();
        if position.within == UNLIMITED {
            self.kernels += position.untried.len() as u64;
            let library = &mut self.library;
            // Pushes known to fail come first, for they cost nothing; then the most hopeful.
            position.untried.sort_by_cached_key(|&push| {
                let after = pushed(rocks, push);
                let is_known = library.recall(&after, push.0, UNLIMITED).is_some();
                std::cmp::Reverse(if is_known {
                    0
                } else {
                    bound(ground, &after, push.0, UNLIMITED).0
                })
            });
        }
    }

    /// Passes reasons along the links of the set that begins at `root`, and says whether all its pushes are tried.
    fn settle_reasons(&mut self, root: usize) -> bool {
        let mut is_growing = true;
        while std::mem::take(&mut is_growing) {
            for member in (root..self.positions.len()).rev() {
                self.kernels += 1;
                let before = self.positions[member].reason;
                for link in 0..self.positions[member].links.len() {
                    let (to, landing) = self.positions[member].links[link];
                    self.add_reason(member, self.positions[to].reason, landing);
                }
                is_growing |= self.positions[member].reason != before;
            }
        }
        let is_behind =
            |&member: &usize| self.positions[member].reason != self.positions[member].listed;
        let waiting = self.path.len();
        self.path
            .extend((root + 1..self.positions.len()).filter(is_behind));
        self.path.len() == waiting && !is_behind(&root)
    }

    /// Turns the set that begins at `root` into barriers.
    fn finish(&mut self, root: usize) -> Option<Finding> {
        let (first, parent) = (
            self.library.barriers.len() as u32,
            self.positions[root].parent,
        );
        for mut position in self.positions.drain(root..) {
            // Without an allowance every barrier met needs `NEVER`; with one there are no circles, and so no links.
            let least = position
                .barriers
                .iter()
                .map(|&barrier| self.library.barriers[barrier as usize].need)
                .min();
            let need = least.map_or(NEVER, |least| least.saturating_add(1));
            position.barriers.extend(
                position
                    .links
                    .iter()
                    .map(|&(to, _)| first + (to - root) as u32),
            );
            let zone = flood(position.at, &(self.ground.open - position.reason));
            self.library
                .add(position.reason, zone, need, Some(&position.barriers));
            if position.within == UNLIMITED {
                self.numbers.remove(&[position.rocks, position.region]);
            }
        }
        self.path.pop();
        if let Some((parent, _)) = parent {
            self.positions[parent].links.pop();
        }
        self.hand_up(first, parent)
    }
}
