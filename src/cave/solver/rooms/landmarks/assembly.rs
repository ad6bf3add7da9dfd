//! Puts the chosen histories' visits into an order in which they can be played on the map.
//!
//! The programme assumes that the explorer can always get back to a hall that it has entered. On
//! the map, a room may shut behind it. So the visits are tried on the map itself. A visit is
//! *ready* once its hall has been entered and its room's earlier visits are done. It is *safe* if
//! the explorer can afterwards walk back to that hall.
//!
//! Safe visits are made first, depth first, which keeps the walks short. When only unsafe ones are
//! left, the one is made after which most of the others can still be reached.
//!
//! # Invariant
//!
//! The pushes so far are a legal play on the map. So a failure loses nothing but time.
//!
//! # Example
//!
//! From the start's hall, a one-way room leads to the near side of a lock, and an ordinary room to
//! its far side. The one-way room is unsafe, so it waits. The explorer crosses the other room,
//! pushes the lock's far rock and walks back. Only then does it take the one-way room.

use rustc_hash::FxHashMap;

use crate::Limit;
use crate::cave::Tile;
use crate::cave::solver::rooms::areas::AreaId;
use crate::cave::solver::rooms::floor_plan::FloorPlan;
use crate::cave::solver::terrain::{Push, Spot, Terrain, opposite};
use crate::runtime::budget::Budget;

/// The memory for each spot: its tile, its flag, and its place in the queue.
const BYTES_PER_SPOT: usize = 2 + size_of::<Spot>();

/// Searching this many spots takes about as long as one step.
const SPOTS_PER_STEP: u64 = 32;

/// What the explorer does in a room, from the moment at which it comes in.
#[derive(Clone)]
pub(super) struct Visit {
    pub room: AreaId,
    /// The hall that it comes from, or the room itself if it begins at the start.
    pub from: AreaId,
    pub pushes: Vec<Push>,
    /// The halls that it opens.
    pub opens: Vec<AreaId>,
}

/// An index into the list of visits.
type VisitId = usize;

pub(super) struct Assembled {
    /// The pushes of a plan, or else the visits that are to blame: those that shut the way back
    /// while others were waiting, and those that could not be made.
    pub result: Result<Vec<Push>, Vec<VisitId>>,
    pub steps: u64,
}

/// The visits to one room must be next to each other, and in their order.
pub(super) fn assemble(
    terrain: &Terrain,
    floor_plan: &FloorPlan<'_>,
    visits: &[Visit],
    budget: &Budget,
) -> Result<Assembled, Limit> {
    let spot_count = terrain.tiles.len();
    let _memory = budget.reserve(spot_count * BYTES_PER_SPOT)?;
    let mut assembler = Assembler {
        floor_plan,
        visits,
        board: Board {
            terrain,
            budget,
            tiles: terrain.tiles.clone(),
            pushes: Vec::new(),
            is_reached: vec![false; spot_count],
            queue: Vec::with_capacity(spot_count),
            spots_searched: 0,
        },
        is_entered: vec![false; floor_plan.areas.len()],
        waiting_for_hall: FxHashMap::default(),
        ready: Vec::new(),
    };
    let result = assembler.run()?;
    Ok(Assembled {
        result,
        steps: assembler.board.spots_searched / SPOTS_PER_STEP,
    })
}

struct Assembler<'a> {
    floor_plan: &'a FloorPlan<'a>,
    visits: &'a [Visit],
    board: Board<'a>,
    /// For each area.
    is_entered: Vec<bool>,
    /// The visits that are next in their rooms, by the hall that they still lack.
    waiting_for_hall: FxHashMap<AreaId, Vec<VisitId>>,
    /// A stack of the ready visits that have not been tried since the last unsafe one.
    ready: Vec<VisitId>,
}

impl Assembler<'_> {
    fn run(&mut self) -> Result<Result<Vec<Push>, Vec<VisitId>>, Limit> {
        let terrain = self.board.terrain;
        self.is_entered[self.floor_plan.area_at(terrain.start) as usize] = true;
        for id in 0..self.visits.len() {
            if id == 0 || self.visits[id - 1].room != self.visits[id].room {
                self.make_next_in_room(id);
            }
        }

        let mut blamed = Vec::new();
        loop {
            let mut postponed = self.make_safe_visits()?;
            let may_be_done = self.is_entered[self.floor_plan.area_at(terrain.treasure) as usize];
            if may_be_done && self.board.can_walk_to(|spot| spot == terrain.treasure)? {
                return Ok(Ok(std::mem::take(&mut self.board.pushes)));
            }
            let Some(index) = self.least_harmful(&postponed)? else {
                blamed.extend(postponed);
                return Ok(Err(blamed));
            };
            let id = postponed.remove(index);
            self.board.try_pushes(&self.visits[id].pushes)?;
            if !postponed.is_empty() || !self.waiting_for_hall.is_empty() {
                blamed.push(id);
            }
            self.ready = postponed;
            self.finish(id);
        }
    }

    /// Notes that a visit is the next one in its room.
    fn make_next_in_room(&mut self, id: VisitId) {
        let from = self.visits[id].from;
        if self.is_entered[from as usize] {
            self.ready.push(id);
        } else {
            self.waiting_for_hall.entry(from).or_default().push(id);
        }
    }

    /// Notes that a visit has been made, and finds the visits that are ready now.
    fn finish(&mut self, id: VisitId) {
        let visit = &self.visits[id];
        for &hall in &visit.opens {
            self.is_entered[hall as usize] = true;
            let waiting = self.waiting_for_hall.remove(&hall);
            self.ready.extend(waiting.into_iter().flatten());
        }
        if self
            .visits
            .get(id + 1)
            .is_some_and(|next| next.room == visit.room)
        {
            self.make_next_in_room(id + 1);
        }
    }

    /// Makes safe visits for as long as there are any, and returns the other ready ones.
    fn make_safe_visits(&mut self) -> Result<Vec<VisitId>, Limit> {
        let mut postponed = Vec::new();
        while let Some(id) = self.ready.pop() {
            let visit = &self.visits[id];
            let pushes_before = self.board.pushes.len();
            let is_safe = visit.pushes.is_empty()
                || (self.board.try_pushes(&visit.pushes)? && self.can_walk_into(visit.from)?);
            if is_safe {
                self.finish(id);
            } else {
                self.board.take_back_to(pushes_before);
                postponed.push(id);
            }
        }
        Ok(postponed)
    }

    fn can_walk_into(&mut self, area: AreaId) -> Result<bool, Limit> {
        let floor_plan = self.floor_plan;
        self.board
            .can_walk_to(|spot| floor_plan.area_at(spot) == area)
    }

    /// The index of the visit that leaves most of the others within reach, among those that can be
    /// made at all.
    fn least_harmful(&mut self, postponed: &[VisitId]) -> Result<Option<usize>, Limit> {
        let pushes_before = self.board.pushes.len();
        let mut best = None;
        for (index, &id) in postponed.iter().enumerate() {
            if self.board.try_pushes(&self.visits[id].pushes)? {
                let mut within_reach = 0;
                for &other in postponed.iter().filter(|&&other| other != id) {
                    within_reach += usize::from(self.can_walk_into(self.visits[other].from)?);
                }
                best = best.max(Some((within_reach, index)));
            }
            self.board.take_back_to(pushes_before);
        }
        Ok(best.map(|(_, index)| index))
    }
}

/// The map during a play, whose pushes can be taken back.
struct Board<'a> {
    terrain: &'a Terrain,
    budget: &'a Budget<'a>,
    tiles: Vec<Tile>,
    pushes: Vec<Push>,
    /// Scratch space for a breadth-first search. Between searches no flag is set.
    is_reached: Vec<bool>,
    queue: Vec<Spot>,
    spots_searched: u64,
}

impl Board<'_> {
    fn can_walk_to(&mut self, is_wanted: impl Fn(Spot) -> bool) -> Result<bool, Limit> {
        // The explorer stands where the last rock that it pushed was.
        let explorer = self
            .pushes
            .last()
            .map_or(self.terrain.start, |push| push.rock);
        self.queue.push(explorer);
        self.is_reached[explorer as usize] = true;
        let mut expanded = 0;
        while let Some(&spot) = self.queue.get(expanded)
            && !is_wanted(spot)
        {
            expanded += 1;
            self.spots_searched += 1;
            self.budget.check_at(self.spots_searched as usize)?;
            for direction in 0..4 {
                let next = self.terrain.next(spot, direction);
                let is_free = !matches!(self.tiles[next as usize], Tile::Wall | Tile::Rock);
                if is_free && !std::mem::replace(&mut self.is_reached[next as usize], true) {
                    self.queue.push(next);
                }
            }
        }
        let is_found = expanded < self.queue.len();
        for spot in self.queue.drain(..) {
            self.is_reached[spot as usize] = false;
        }
        Ok(is_found)
    }

    /// Makes the pushes up to the first that is impossible, and returns whether it made all.
    fn try_pushes(&mut self, pushes: &[Push]) -> Result<bool, Limit> {
        for &push in pushes {
            let direction = push.direction as usize;
            let behind = self.terrain.next(push.rock, opposite(direction));
            let landing = self.terrain.next(push.rock, direction);
            // The room's own search has seen to walls, but not to what lies in the halls.
            let is_possible = self.tiles[push.rock as usize] == Tile::Rock
                && !matches!(self.tiles[landing as usize], Tile::Rock | Tile::Treasure)
                && self.can_walk_to(|spot| spot == behind)?;
            if !is_possible {
                return Ok(false);
            }
            self.tiles[push.rock as usize] = Tile::Floor;
            self.tiles[landing as usize] = Tile::Rock;
            self.pushes.push(push);
        }
        Ok(true)
    }

    fn take_back_to(&mut self, push_count: usize) {
        for push in self.pushes.drain(push_count..).rev() {
            let landing = self.terrain.next(push.rock, push.direction as usize);
            self.tiles[landing as usize] = Tile::Floor;
            self.tiles[push.rock as usize] = Tile::Rock;
        }
    }
}
