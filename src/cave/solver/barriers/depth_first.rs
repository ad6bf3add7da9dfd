//! A depth-first search over pushes that explains each failure by a barrier.
//!
//! It answers one question at a time: can an explorer among these rocks reach the treasure within
//! this *allowance* of pushes? The answer is a plan, or a barrier (see the parent module).
//!
//! # Reasons
//!
//! A position's *reason* is the set of its rocks that have played a part in its failure so far, and
//! only those are pushed. The open cells outside the explorer's region fall into connected
//! *pockets*. The reason starts as the rocks on the rim between the region and the treasure's
//! pocket. It grows by:
//!
//! - each rock that blocks a push of one of its rocks;
//! - the rocks of the barrier or reason that such a push leads to, but for the pushed rock;
//! - the rim of each pocket in which it has a rock.
//!
//! The invariant is that once a reason has stopped growing, and all its pushes have failed, it is a
//! barrier by itself. For with only its rocks on the map, the explorer could make no other pushes,
//! and each of these leads to a barrier whose rocks are all still there.
//!
//! For example, in `$ - @ $ - $ .` the left rock is not on the rim of the treasure's pocket, so it
//! is never pushed and appears in no barrier. Where the first-entry bound alone fails a position,
//! as it does here, rocks are dropped for as long as it still does.
//!
//! # Circles
//!
//! With an unlimited allowance, the search can come back to a position that is still open. Then a
//! whole strongly connected component of positions has to be finished together. The components are
//! found by Tarjan's algorithm: `positions` is its stack, and a position's index there is its
//! depth-first number. One thing is added. A component is finished only when its reasons have
//! stopped growing. Until then, its members go back on the path to try the pushes that their
//! reasons have gained.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::store::{BarrierId, BarrierStore};
use crate::cave::solver::first_entry::{NEVER, UNLIMITED, one_less};
use crate::cave::solver::planes::{
    Bit, Plane, Push, TerrainPlanes, bound, flood, landing, next, pushed,
};
use crate::cave::solver::terrain::opposite;
use crate::grid::BitRow;
use crate::runtime::budget::bytes_of;

/// An estimate of the memory that an open position's three lists hold.
const LIST_BYTES_PER_POSITION: usize = 256;

/// When rocks are dropped from a barrier, the first try drops this many.
const FIRST_BATCH_SIZE: usize = 2;

/// The answer to a question.
pub(super) enum Finding {
    /// The allowance is too small, as this barrier shows.
    Barrier(BarrierId),
    /// These pushes lead to the treasure within the allowance.
    Plan(Vec<Push>),
}

/// The index of the open position from which a position was reached, and the push that led from
/// there. It is `None` for the position of the question itself.
type Origin = Option<(usize, Push)>;

/// A position that the search has entered, and has not yet turned into a barrier.
struct OpenPosition<Row, const SIDE: usize> {
    rocks: Plane<Row, SIDE>,
    region: Plane<Row, SIDE>,
    explorer: Bit,
    /// The pushes that are left.
    within: u32,
    reason: Plane<Row, SIDE>,
    /// The rocks of the reason whose pushes have been put into `untried`.
    listed: Plane<Row, SIDE>,
    /// The pockets whose whole rim is in the reason.
    sealed: Plane<Row, SIDE>,
    /// The pushes still to try, with the next one last.
    untried: Vec<Push>,
    /// The barriers that tried pushes have led to.
    barriers: Vec<BarrierId>,
    /// The open positions that tried pushes have led to, each with the push's landing.
    links: Vec<(usize, Bit)>,
    /// Tarjan's low link: the earliest open position that it is known to lead to.
    low_link: usize,
    origin: Origin,
}

pub(super) struct DepthFirstProver<Row, const SIDE: usize> {
    ground: TerrainPlanes<Row, SIDE>,
    /// The barriers, which are kept from one question to the next.
    pub store: BarrierStore<Row, SIDE>,
    /// The measure of work: roughly, how many floods and bounds have been worked out.
    pub plane_passes: u64,
    /// The open positions, in the order in which they were entered.
    positions: Vec<OpenPosition<Row, SIDE>>,
    /// Their indices by rocks and region. This is used only with an unlimited allowance.
    position_indices: HashMap<[Plane<Row, SIDE>; 2], usize>,
    /// The indices of the positions being worked on, with the current one last.
    path: Vec<usize>,
}

impl<Row: BitRow, const SIDE: usize> DepthFirstProver<Row, SIDE> {
    pub fn new(ground: TerrainPlanes<Row, SIDE>) -> Self {
        Self {
            ground,
            store: BarrierStore::new(),
            plane_passes: 0,
            positions: Vec::new(),
            position_indices: HashMap::new(),
            path: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        let slot_bytes = size_of::<([Plane<Row, SIDE>; 2], usize)>();
        let table_bytes = 2 * self.position_indices.capacity() * slot_bytes;
        let list_bytes = self.positions.len() * LIST_BYTES_PER_POSITION;
        self.store.bytes() + bytes_of(&self.positions) + list_bytes + table_bytes
    }

    /// Drops the current question, and asks whether `within` pushes are enough for an explorer
    /// among `rocks`. If the answer does not come at once, call [`Self::proceed`] until it does.
    pub fn begin(
        &mut self,
        rocks: Plane<Row, SIDE>,
        explorer: Bit,
        within: u32,
    ) -> Option<Finding> {
        self.positions.clear();
        self.position_indices.clear();
        self.path.clear();
        self.visit(rocks, explorer, within, None)
    }

    /// Does a little work on the current position, and returns the answer if that completes it.
    pub fn proceed(&mut self) -> Option<Finding> {
        let current = *self.path.last().expect("a question is open");
        let position = &mut self.positions[current];
        if let Some(push @ (rock, _)) = position.untried.pop() {
            let rocks = pushed(position.rocks, push);
            let within = one_less(position.within);
            return self.visit(rocks, rock, within, Some((current, push)));
        }
        if (position.reason - position.listed).any() {
            self.list_pushes(current);
        } else if position.low_link < current {
            self.leave_open(current);
        } else if self.settle_reasons(current) {
            return self.finish_component(current);
        }
        None
    }

    /// Looks at a position. If it is a win, or fails at once, that is dealt with. Otherwise it is
    /// opened and becomes the current one.
    fn visit(
        &mut self,
        rocks: Plane<Row, SIDE>,
        explorer: Bit,
        within: u32,
        origin: Origin,
    ) -> Option<Finding> {
        if let Some(barrier) = self.store.recall(&rocks, explorer, within) {
            return self.report_barrier(barrier, origin);
        }
        self.plane_passes += 2;
        let region = flood(explorer, &(self.ground.open - rocks));
        if region.has(self.ground.treasure) {
            return Some(Finding::Plan(self.pushes_leading_to(origin)));
        }
        if within == UNLIMITED
            && let Some(&already_open) = self.position_indices.get(&[rocks, region])
            && let Some((from, push)) = origin
        {
            self.link(from, push, already_open);
            return None;
        }

        let treasure_pocket = flood(self.ground.treasure, &(self.ground.open - region));
        let first_entry = bound(&self.ground, &rocks, explorer, within);
        if first_entry.need > within {
            // The bound looks no farther than two cells beyond those that it has entered.
            let in_sight = rocks & treasure_pocket & first_entry.entered.grown().grown();
            // Rocks that are in the previous position's reason already add nothing to it.
            let preferred = match origin {
                Some((from, push)) => pushed(self.positions[from].reason, push),
                None => Plane::empty(),
            };
            let barrier =
                self.explain_by_bound(in_sight, preferred, explorer, first_entry.need - 1);
            return self.report_barrier(barrier, origin);
        }

        let index = self.positions.len();
        self.positions.push(OpenPosition {
            rocks,
            region,
            explorer,
            within,
            reason: rocks & treasure_pocket & region.grown(),
            listed: Plane::empty(),
            sealed: treasure_pocket,
            untried: Vec::new(),
            barriers: Vec::new(),
            links: Vec::new(),
            low_link: index,
            origin,
        });
        self.path.push(index);
        if within == UNLIMITED {
            self.position_indices.insert([rocks, region], index);
        }
        if let Some((from, push)) = origin {
            self.positions[from].links.push((index, landing(push)));
        }
        None
    }

    /// The pushes from the question's position to the one with this origin.
    fn pushes_leading_to(&self, mut origin: Origin) -> Vec<Push> {
        let mut pushes = Vec::new();
        while let Some((from, push)) = origin {
            pushes.push(push);
            origin = self.positions[from].origin;
        }
        pushes.reverse();
        pushes
    }

    /// Records that a push leads to a position that is open already.
    fn link(&mut self, from: usize, push: Push, to: usize) {
        let low_link = self.positions[from]
            .low_link
            .min(self.positions[to].low_link);
        self.positions[from].links.push((to, landing(push)));
        self.positions[from].low_link = low_link;
        self.extend_reason(from, self.positions[to].reason, landing(push));
    }

    /// Backs out of the current position but leaves it open, because its component begins earlier.
    fn leave_open(&mut self, current: usize) {
        let OpenPosition {
            low_link,
            reason,
            origin,
            ..
        } = self.positions[current];
        self.path.pop();
        let previous = *self.path.last().expect("its set has an earlier position");
        let previous = &mut self.positions[previous];
        previous.low_link = previous.low_link.min(low_link);
        if let Some((from, push)) = origin {
            self.extend_reason(from, reason, landing(push));
        }
    }

    /// Adds to a position's reason the rocks that matter after one of its pushes. The rock on the
    /// push's landing is the pushed one, which the reason has already, in its old place.
    fn extend_reason(&mut self, index: usize, rocks_after_push: Plane<Row, SIDE>, landing: Bit) {
        let reason = &mut self.positions[index].reason;
        *reason = *reason | (rocks_after_push - Plane::only(landing));
    }

    /// Tells the position at `origin` that its push leads to a barrier. If there is no such
    /// position, the barrier is the answer to the question.
    fn report_barrier(&mut self, barrier: BarrierId, origin: Origin) -> Option<Finding> {
        let Some((from, push)) = origin else {
            return Some(Finding::Barrier(barrier));
        };
        self.positions[from].barriers.push(barrier);
        self.extend_reason(from, self.store.barrier(barrier).rocks, landing(push));
        None
    }

    /// Makes a barrier of `rocks`, less all that can go while the first-entry bound stays above
    /// `within`. The `preferred` rocks are the last to be tried.
    fn explain_by_bound(
        &mut self,
        mut rocks: Plane<Row, SIDE>,
        preferred: Plane<Row, SIDE>,
        explorer: Bit,
        within: u32,
    ) -> BarrierId {
        let first_to_go = (rocks - preferred).bits();
        let last_to_go = (rocks & preferred).bits();
        let order: Vec<Bit> = first_to_go.chain(last_to_go).collect();

        // The batch doubles while rocks can go, and halves when they cannot.
        let mut untried = &order[..];
        let mut batch_size = FIRST_BATCH_SIZE;
        while !untried.is_empty() {
            let (batch, rest) = untried.split_at(untried.len().min(batch_size));
            let fewer_rocks = rocks - batch.iter().copied().collect();
            self.plane_passes += 1;
            if bound(&self.ground, &fewer_rocks, explorer, within).need > within {
                rocks = fewer_rocks;
                untried = rest;
                batch_size *= 2;
            } else if batch.len() == 1 {
                untried = rest;
            } else {
                batch_size = batch.len() / 2;
            }
        }

        // Without a cap, the bound may show that these rocks need still more.
        self.plane_passes += 1;
        let need = bound(&self.ground, &rocks, explorer, UNLIMITED).need;
        debug_assert!(
            need > within,
            "the rocks left out were beyond the bound's sight"
        );
        let zone = flood(explorer, &(self.ground.open - rocks));
        self.store.add(rocks, zone, need, None)
    }

    /// Lists the pushes of the rocks that a position's reason has gained. The reason may grow again
    /// by that.
    fn list_pushes(&mut self, index: usize) {
        let ground = &self.ground;
        let position = &mut self.positions[index];
        let rocks = position.rocks;
        let region = position.region;
        let gained = position.reason - position.listed;
        position.listed = position.reason;

        // With only a part of a pocket's rim, the explorer could walk into the pocket and push its
        // rocks from behind.
        while let Some(rock) = (gained - position.sealed).bits().next() {
            let pocket = flood(rock, &(ground.open - region));
            position.sealed = position.sealed | pocket;
            position.reason = position.reason | (rocks & pocket & region.grown());
        }

        for direction in 0..4 {
            let within_reach = gained & region.shifted(direction);
            let landings = within_reach.shifted(direction) & ground.landable;
            let blockers = landings & rocks;
            position.reason = position.reason | blockers;
            for landing in (landings - rocks).bits() {
                let rock = next(landing, opposite(direction));
                position.untried.push((rock, direction));
            }
        }
        position.untried.reverse();

        if position.within == UNLIMITED {
            self.plane_passes += position.untried.len() as u64;
            let store = &mut self.store;
            // Pushes that are known to fail are tried first, because they cost nothing. The others
            // follow with the lowest bound first.
            position.untried.sort_by_cached_key(|&push @ (rock, _)| {
                let after = pushed(rocks, push);
                match store.recall(&after, rock, UNLIMITED) {
                    Some(_) => Reverse(0),
                    None => Reverse(bound(ground, &after, rock, UNLIMITED).need),
                }
            });
        }
    }

    /// Passes reasons along the links of the component that begins at `root`, until none grows.
    /// Returns whether all their pushes have been tried. If not, the members that have more to try
    /// are on the path again.
    fn settle_reasons(&mut self, root: usize) -> bool {
        let mut has_grown = true;
        while has_grown {
            has_grown = false;
            for member in (root..self.positions.len()).rev() {
                self.plane_passes += 1;
                let reason_before = self.positions[member].reason;
                for link in 0..self.positions[member].links.len() {
                    let (to, landing) = self.positions[member].links[link];
                    self.extend_reason(member, self.positions[to].reason, landing);
                }
                has_grown |= self.positions[member].reason != reason_before;
            }
        }

        let mut is_settled = true;
        for (member, position) in self.positions.iter().enumerate().skip(root) {
            if position.reason != position.listed {
                is_settled = false;
                // The root has never left the path.
                if member != root {
                    self.path.push(member);
                }
            }
        }
        is_settled
    }

    /// Turns each position of the component that begins at `root` into a barrier.
    fn finish_component(&mut self, root: usize) -> Option<Finding> {
        let root_barrier = self.store.next_id();
        let origin = self.positions[root].origin;
        for mut position in self.positions.drain(root..) {
            // A position needs one push more than its best push leads to. Its links do not count:
            // with a limited allowance there are none, and with an unlimited one every need is
            // `NEVER`.
            let needs = position.barriers.iter();
            let least_need = needs.map(|&id| self.store.barrier(id).need).min();
            let need = least_need.map_or(NEVER, |least| least.saturating_add(1));
            // The members get consecutive ids, so a link's barrier is known before it is added.
            for &(to, _) in &position.links {
                position
                    .barriers
                    .push(root_barrier + (to - root) as BarrierId);
            }
            let zone = flood(position.explorer, &(self.ground.open - position.reason));
            self.store
                .add(position.reason, zone, need, Some(&position.barriers));
            if position.within == UNLIMITED {
                self.position_indices
                    .remove(&[position.rocks, position.region]);
            }
        }
        self.path.pop();
        if let Some((from, _)) = origin {
            // The push that led here now leads to a barrier, and no longer to an open position.
            self.positions[from].links.pop();
        }
        self.report_barrier(root_barrier, origin)
    }
}
