//! A map as rooms, in which rocks can lie, and halls, in which none can.
//!
//! A *gate* is a hall's cell that a rock could reach. A rock pushed onto one is taken to vanish, which can only help.

use std::borrow::Cow;

use super::regions::{self, NO_REGION, Region, RegionId, Role};
use crate::Limit;
use crate::cave::Tile;
use crate::cave::solver::terrain::{Spot, Terrain};
use crate::runtime::budget::{Budget, Reservation};

/// How finely a map is taken apart. Any values give true bounds.
#[derive(Clone, Copy, Debug)]
pub(in crate::cave) struct Grain {
    /// Between narrow passages, up to this many rocks are *loose*: too few to be worth joining two rooms for.
    pub most_loose_rocks: usize,
    /// A part between two halls with up to this many rocks is solved whole, which is exact however often its rooms are
    /// visited.
    pub most_rocks_solved_whole: usize,
    /// How many cells the other rocks may stray from between their passages before they meet a gate; `None` for any.
    pub leash: Option<usize>,
}

impl Grain {
    /// The searches answer nearly every cave of 32 rocks at once.
    pub const USUAL: Self = Self {
        most_loose_rocks: 4,
        most_rocks_solved_whole: 32,
        leash: None,
    };

    /// For rooms that open on shared corridors. A rock gets through its door and against the wall opposite.
    pub const FINE: Self = Self {
        leash: Some(2),
        ..Self::USUAL
    };
}

/// A region's number, its place in a list of cells, a mark, two flags and a stack.
const BYTES_PER_SPOT: usize = 16;

/// A region in a list that may have doubled, the least that its two lists take, and its entries in the tables of the
/// searches over regions.
const BYTES_PER_REGION: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    None,
    Gate,
    /// Part of a room, although no rock may reach it.
    Absorbed,
}

pub(super) struct FloorPlan<'a> {
    terrain: &'a Terrain,
    budget: &'a Budget<'a>,
    grain: Grain,
    marks: Vec<Mark>,
    /// For each spot.
    pub region_of: Vec<RegionId>,
    pub regions: Vec<Region>,
    _memory: Reservation<'a>,
    region_memory: Reservation<'a>,
}

impl<'a> FloorPlan<'a> {
    pub fn new(terrain: &'a Terrain, grain: Grain, budget: &'a Budget) -> Result<Self, Limit> {
        let spots = terrain.tiles.len();
        let memory = budget.reserve(spots * BYTES_PER_SPOT)?;
        let mut plan = Self {
            terrain,
            budget,
            grain,
            marks: vec![Mark::None; spots],
            region_of: Vec::new(),
            regions: Vec::new(),
            _memory: memory,
            region_memory: budget.reserve_nothing(),
        };
        plan.fence_off_loose_rocks()?;
        plan.redraw()?;
        Ok(plan)
    }

    pub fn region(&self, id: RegionId) -> &Region {
        &self.regions[id as usize]
    }

    pub fn at(&self, spot: Spot) -> RegionId {
        self.region_of[spot as usize]
    }

    /// Makes cells part of the rooms around them, from the next [`Self::redraw`] on.
    pub fn absorb(&mut self, cells: impl IntoIterator<Item = Spot>) {
        cells
            .into_iter()
            .for_each(|spot| self.marks[spot as usize] = Mark::Absorbed);
    }

    /// Finds the regions, and absorbs the halls that are of no use in parting rooms.
    pub fn redraw(&mut self) -> Result<(), Limit> {
        loop {
            self.find_regions()?;
            let idle = self.idle_halls();
            if idle.is_empty() {
                return Ok(());
            }
            for hall in idle {
                let cells = std::mem::take(&mut self.regions[hall].cells);
                self.absorb(cells);
            }
        }
    }

    /// The halls that lie on no way from the start to the treasure, and those inside small parts with crossroads.
    fn idle_halls(&self) -> Vec<usize> {
        let (start, treasure) = (self.at(self.terrain.start), self.at(self.terrain.treasure));
        let roles = regions::roles(&self.regions, start, treasure);
        let (mut rocks, mut has_crossroads) =
            (vec![0; self.regions.len()], vec![false; self.regions.len()]);
        for (region, role) in self.regions.iter().zip(&roles) {
            if let &Role::Within(stretch) = role {
                rocks[stretch] += region.rocks;
                has_crossroads[stretch] |= region.is_room && region.neighbours.len() > 2;
            }
        }
        has_crossroads[0] |= self.region(start).is_room && self.region(start).neighbours.len() > 1;
        let is_idle = |role: Role| match role {
            Role::DeadEnd => true,
            Role::Within(stretch) => {
                has_crossroads[stretch] && rocks[stretch] <= self.grain.most_rocks_solved_whole
            }
            Role::Bottleneck | Role::Unreached => false,
        };
        (0..roles.len())
            .filter(|&id| !self.regions[id].is_room && is_idle(roles[id]))
            .collect()
    }

    fn open_neighbours(&self, spot: Spot) -> impl Iterator<Item = Spot> + use<'a> {
        let terrain = self.terrain;
        (0..4)
            .map(move |direction| terrain.next(spot, direction))
            .filter(|&next| terrain.tile(next) != Tile::Wall)
    }

    /// The spots that `onward` leads to from `firsts`, with those. It marks them as taken, and passes over what is.
    fn gather<I: Iterator<Item = Spot>>(
        &self,
        firsts: impl IntoIterator<Item = Spot>,
        is_taken: &mut [bool],
        onward: impl Fn(Spot) -> I,
    ) -> Result<Vec<Spot>, Limit> {
        let mut take = |spot: &Spot| !std::mem::replace(&mut is_taken[*spot as usize], true);
        let (mut found, mut head): (Vec<Spot>, _) =
            (firsts.into_iter().filter(&mut take).collect(), 0);
        while let Some(&spot) = found.get(head) {
            self.budget.check_at(head)?;
            head += 1;
            found.extend(onward(spot).filter(&mut take));
        }
        Ok(found)
    }

    /// For each spot, whether it is at most `steps` from one of `spots`.
    fn within_steps(&self, spots: &[Spot], steps: usize) -> Vec<bool> {
        let mut is_near = vec![false; self.marks.len()];
        spots.iter().for_each(|&spot| is_near[spot as usize] = true);
        let mut rim = Cow::Borrowed(spots);
        for _ in 0..steps {
            let beside = rim.iter().flat_map(|&spot| self.open_neighbours(spot));
            rim = beside
                .filter(|&spot| !std::mem::replace(&mut is_near[spot as usize], true))
                .collect();
        }
        is_near
    }

    fn rocks(&self) -> impl Iterator<Item = Spot> + use<'a> {
        let terrain = self.terrain;
        (0..terrain.tiles.len() as Spot).filter(|&spot| terrain.tile(spot) == Tile::Rock)
    }

    /// Puts gates around all that the rocks which are not loose can reach.
    fn fence_off_loose_rocks(&mut self) -> Result<(), Limit> {
        let is_rock = |spot: Spot| self.terrain.tile(spot) == Tile::Rock;
        let is_wall = |spot: Spot, direction: usize| {
            self.terrain.tile(self.terrain.next(spot, direction)) == Tile::Wall
        };
        let is_passage = |spot: Spot| {
            !is_rock(spot) && (0..2).any(|axis| is_wall(spot, axis) && is_wall(spot, axis + 2))
        };
        let mut is_taken = vec![false; self.marks.len()];
        // It has room for all spots, so it never doubles.
        let mut ground = Vec::with_capacity(self.marks.len());
        for rock in self.rocks() {
            let pocket = self.gather([rock], &mut is_taken, |spot| {
                self.open_neighbours(spot).filter(|&next| !is_passage(next))
            })?;
            if pocket.iter().filter(|&&spot| is_rock(spot)).count() > self.grain.most_loose_rocks {
                ground.extend(pocket);
            }
        }
        let is_allowed = match self.grain.leash {
            Some(leash) => self.within_steps(&ground, leash),
            None => vec![true; self.marks.len()],
        };
        let heavy = ground.into_iter().filter(|&spot| is_rock(spot));
        is_taken.fill(false);
        let onward = |spot| {
            let landings = self
                .terrain
                .landings(spot)
                .filter(|&landing| is_allowed[landing as usize]);
            landings.chain(self.open_neighbours(spot).filter(|&next| is_rock(next)))
        };
        for spot in self.gather(heavy, &mut is_taken, onward)? {
            self.open_neighbours(spot)
                .filter(|&next| !is_taken[next as usize])
                .for_each(|next| self.marks[next as usize] = Mark::Gate);
        }
        Ok(())
    }

    fn find_regions(&mut self) -> Result<(), Limit> {
        // The old regions go first, so that there are never two sets.
        self.regions = Vec::new();
        self.region_of = Vec::new();
        self.region_memory.resize(0)?;
        let spots = self.marks.len();
        let mut regions = Vec::new();
        let is_gate = |spot: Spot| self.marks[spot as usize] == Mark::Gate;
        let can_hold_rock = self.terrain.tracks(is_gate, self.budget)?;
        let is_in_room = |spot: Spot| {
            can_hold_rock[spot as usize] || self.marks[spot as usize] == Mark::Absorbed
        };
        let (mut region_of, mut is_taken) = (vec![NO_REGION; spots], vec![false; spots]);
        for first in (0..spots as Spot).filter(|&spot| self.terrain.tile(spot) != Tile::Wall) {
            if !is_taken[first as usize] {
                let is_room = is_in_room(first);
                let cells = self.gather([first], &mut is_taken, |spot| {
                    self.open_neighbours(spot)
                        .filter(move |&next| is_in_room(next) == is_room)
                })?;
                cells
                    .iter()
                    .for_each(|&spot| region_of[spot as usize] = regions.len() as RegionId);
                let rocks = cells
                    .iter()
                    .filter(|&&spot| self.terrain.tile(spot) == Tile::Rock)
                    .count();
                let leaks = cells.iter().any(|&spot| {
                    can_hold_rock[spot as usize] && self.terrain.landings(spot).any(is_gate)
                });
                self.region_memory.grow(BYTES_PER_REGION)?;
                regions.push(Region {
                    is_room,
                    cells,
                    neighbours: Vec::new(),
                    rocks,
                    leaks,
                });
            }
        }
        for (id, region) in (0..).zip(&mut regions) {
            let beside = region
                .cells
                .iter()
                .flat_map(|&spot| self.open_neighbours(spot))
                .map(|spot| region_of[spot as usize]);
            region
                .neighbours
                .extend(beside.filter(|&other| other != id));
            region.neighbours.sort_unstable();
            region.neighbours.dedup();
        }
        (self.regions, self.region_of) = (regions, region_of);
        Ok(())
    }
}
