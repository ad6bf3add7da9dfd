//! A room with several doors, or one that leaks, searched position by position.

use rustc_hash::{FxHashMap, FxHashSet};

use super::floor_plan::FloorPlan;
use super::regions::RegionId;
use crate::Direction;
use crate::cave::Tile;
use crate::cave::solver::terrain::{Push, Spot, Terrain};

/// The room's cells, then its halls.
pub(super) type Node = u32;

const WALL: Node = Node::MAX;

/// The nodes with a rock, ascending.
pub(super) type Rocks = Box<[Node]>;

pub(super) struct Junction {
    spots: Vec<Spot>,
    pub halls: Vec<RegionId>,
    /// A cell's neighbours by direction, or a hall's door cells.
    next: Vec<Vec<Node>>,
    /// For each cell, a bit for each direction in which the treasure is its neighbour.
    before_treasure: Vec<u8>,
    pub first_rocks: Rocks,
    seen: FxHashSet<(Rocks, Node)>,
    is_blocked: Vec<bool>,
}

/// A push that can be made, and where the explorer then stands.
pub(super) struct Outlet {
    pub push: Push,
    pub rocks: Rocks,
    pub at: Node,
    /// The gate on which the rock vanishes, if it does.
    pub gate: Option<Spot>,
}

impl Junction {
    pub fn new(terrain: &Terrain, plan: &FloorPlan<'_>, room: RegionId) -> Self {
        let (spots, halls) = (
            plan.region(room).cells.clone(),
            plan.region(room).neighbours.clone(),
        );
        let nodes: FxHashMap<Spot, Node> = spots.iter().copied().zip(0..).collect();
        let node = |spot: Spot| match halls.binary_search(&plan.at(spot)) {
            Ok(hall) => (spots.len() + hall) as Node,
            Err(_) => nodes.get(&spot).copied().unwrap_or(WALL),
        };
        let (mut next, mut before_treasure) = (
            vec![Vec::new(); spots.len() + halls.len()],
            vec![0; spots.len()],
        );
        for (cell, &spot) in spots.iter().enumerate() {
            for direction in 0..4 {
                let beside = terrain.next(spot, direction);
                before_treasure[cell] |= u8::from(beside == terrain.treasure) << direction;
                next[cell].push(node(beside));
                if node(beside) != WALL && node(beside) as usize >= spots.len() {
                    next[node(beside) as usize].push(cell as Node);
                }
            }
        }
        let first_rocks = (0..)
            .zip(&spots)
            .filter(|&(_, &spot)| terrain.tile(spot) == Tile::Rock)
            .map(|(node, _)| node)
            .collect();
        let is_blocked = vec![false; next.len()];
        Self {
            spots,
            halls,
            next,
            before_treasure,
            first_rocks,
            seen: FxHashSet::default(),
            is_blocked,
        }
    }

    pub fn cells(&self) -> usize {
        self.spots.len()
    }

    pub fn node_at(&self, spot: Spot) -> Node {
        self.spots
            .iter()
            .position(|&own| own == spot)
            .expect("the room holds it") as Node
    }

    pub fn node_of(&self, hall: RegionId) -> Node {
        (self.spots.len()
            + self
                .halls
                .binary_search(&hall)
                .expect("the room has that hall")) as Node
    }

    /// The halls that an explorer `at` among `rocks` can walk to, and the pushes; `None` if it has been asked before.
    pub fn visit(
        &mut self,
        terrain: &Terrain,
        rocks: &Rocks,
        at: Node,
    ) -> Option<(Vec<RegionId>, Vec<Outlet>)> {
        rocks
            .iter()
            .for_each(|&rock| self.is_blocked[rock as usize] = true);
        self.is_blocked[at as usize] = true;
        let (mut reach, mut head) = (Vec::with_capacity(self.next.len()), 0);
        reach.push(at);
        while let Some(&node) = reach.get(head) {
            head += 1;
            let open = self.next[node as usize]
                .iter()
                .filter(|&&next| next != WALL);
            reach.extend(
                open.filter(|&&next| !std::mem::replace(&mut self.is_blocked[next as usize], true)),
            );
        }
        rocks
            .iter()
            .for_each(|&rock| self.is_blocked[rock as usize] = false);
        let is_new = self
            .seen
            .insert((rocks.clone(), reach.iter().copied().fold(at, Node::min)));
        let outlets =
            is_new.then(|| self.outlets(terrain, rocks, |node| self.is_blocked[node as usize]));
        reach
            .iter()
            .for_each(|&node| self.is_blocked[node as usize] = false);
        let halls = reach
            .iter()
            .filter_map(|&node| Some(self.halls[(node as usize).checked_sub(self.spots.len())?]));
        Some((halls.collect(), outlets?))
    }

    fn outlets(
        &self,
        terrain: &Terrain,
        rocks: &Rocks,
        is_reached: impl Fn(Node) -> bool,
    ) -> Vec<Outlet> {
        let mut outlets = Vec::new();
        for (&rock, direction) in rocks
            .iter()
            .flat_map(|rock| (0..4).map(move |direction| (rock, direction)))
        {
            let (spot, from, landing) = (
                self.spots[rock as usize],
                self.next[rock as usize][direction ^ 2],
                self.next[rock as usize][direction],
            );
            let can_land = landing != WALL
                && self.before_treasure[rock as usize] >> direction & 1 == 0
                && !rocks.contains(&landing);
            if from != WALL && is_reached(from) && can_land {
                let stays = (landing as usize) < self.spots.len();
                let mut after = Vec::with_capacity(rocks.len() - usize::from(!stays));
                after.extend(
                    rocks
                        .iter()
                        .copied()
                        .filter(|&other| other != rock)
                        .chain(stays.then_some(landing)),
                );
                after.sort_unstable();
                let push = Push {
                    rock: spot,
                    direction: Direction::ALL[direction],
                };
                outlets.push(Outlet {
                    push,
                    rocks: after.into(),
                    at: rock,
                    gate: (!stays).then(|| terrain.next(spot, direction)),
                });
            }
        }
        outlets
    }
}
