//! The excerpt: a simpler map, as a graph, on which the lesson prover works.
//!
//! What blocks the way is often a few rocks in one corner of a large map. An excerpt is an
//! *abstraction* that keeps only chosen cells, the *exact* ones. Each connected stretch of the
//! other open cells becomes a single node, a *hall*. A hall holds no rocks, and a rock that is
//! pushed into it vanishes. An excerpt may also leave out rocks on its exact cells.
//!
//! # Invariant
//!
//! Every play on the map can be played on the excerpt with no more pushes, because fewer rocks
//! never hurt. So what cannot be done on the excerpt cannot be done on the map. The converse is
//! false: a plan for the excerpt has to be tried on the map.
//!
//! # Example
//!
//! With the cells within two columns of the treasure as the exact ones:
//!
//! ```text
//!   map                 nodes               graph
//!   @ $ - - $ - .       4 4 4 4 1 2 3       hall 4 -- 1 -- 2 -- 3
//! ```
//!
//! Node 0 is the wall. The first rock is gone, and the explorer starts in hall 4, whose one *door*
//! is node 1. The rock on node 1 can be pushed to node 2 but not onto the treasure. So the excerpt
//! has no plan, and neither has the map, whatever lies in the hall.

use std::collections::VecDeque;

use crate::Limit;
use crate::cave::Tile;
use crate::cave::solver::first_entry::NEVER;
use crate::cave::solver::terrain::{Spot, Terrain};
use crate::runtime::budget::{Budget, Reservation, bytes_of};

/// An exact cell, a hall or [`WALL`], as an index into [`Excerpt::nodes`].
pub(super) type NodeId = u32;

/// The node that stands for every wall, and for all that lies off the map.
pub(super) const WALL: NodeId = 0;

/// The map is tiled with squares of this side, and a cell's place in its square is its bit in a
/// signature. So cells that are near each other never share a bit.
const SIGNATURE_SIDE: u8 = 8;

/// The memory of a hall while an excerpt is built. Its node is in a list that may have doubled and
/// is then copied, and its list of doors is in a list that may have doubled.
const BYTES_PER_HALL: usize = 3 * size_of::<ExcerptNode>() + 2 * size_of::<Vec<NodeId>>();

#[derive(Clone, Copy, Default)]
pub(super) struct ExcerptNode {
    /// An exact cell's neighbour in each direction. For a hall, all four are [`WALL`].
    pub next: [NodeId; 4],
    /// The first-entry bound on the real map. For a hall, it is the least of its cells.
    pub need: u32,
    /// Where it is on the map. For a hall, this is one of its cells.
    pub spot: Spot,
    /// Whether it holds a rock at the start, in the excerpt.
    pub starts_with_rock: bool,
    /// The position of its bit in a signature. See [`Excerpt::signature`].
    pub signature_bit: u8,
}

pub(super) struct Excerpt<'a> {
    /// The wall, then the exact cells in reading order, and then the halls.
    pub nodes: Vec<ExcerptNode>,
    first_hall: NodeId,
    /// For each hall, the exact cells beside it.
    doors: Vec<Vec<NodeId>>,
    /// For each spot of the terrain, its node. A stretch that touches no exact cell is [`WALL`].
    pub node_of_spot: Vec<NodeId>,
    pub start: NodeId,
    pub treasure: NodeId,
    memory: Reservation<'a>,
}

impl<'a> Excerpt<'a> {
    /// The excerpt with all rocks on its exact cells. `is_exact` and `needs` have an item for each
    /// spot, and the treasure must be exact.
    pub fn new(
        terrain: &Terrain,
        needs: &[u32],
        is_exact: &[bool],
        budget: &'a Budget,
    ) -> Result<Self, Limit> {
        let spot_count = is_exact.len();
        let exact_spots = || {
            (0..spot_count as Spot)
                .filter(|&spot| terrain.tile(spot) != Tile::Wall && is_exact[spot as usize])
        };
        let exact_count = exact_spots().count();
        let memory = budget
            .reserve(spot_count * size_of::<NodeId>() + exact_count * size_of::<ExcerptNode>())?;

        // There is room for the wall and for one hall.
        let mut nodes = Vec::with_capacity(exact_count + 2);
        let mut node_of_spot = vec![WALL; spot_count];
        nodes.push(ExcerptNode::default());
        for spot in exact_spots() {
            budget.check_at(nodes.len())?;
            node_of_spot[spot as usize] = nodes.len() as NodeId;
            nodes.push(ExcerptNode {
                next: [WALL; 4],
                need: needs[spot as usize],
                spot,
                starts_with_rock: terrain.tile(spot) == Tile::Rock,
                signature_bit: signature_bit(terrain, spot),
            });
        }

        let mut excerpt = Self {
            first_hall: nodes.len() as NodeId,
            nodes,
            doors: Vec::new(),
            node_of_spot,
            start: WALL,
            treasure: WALL,
            memory,
        };
        excerpt.connect_nodes(terrain, needs, budget)?;
        excerpt.memory.resize(excerpt.bytes())?;
        excerpt.start = excerpt.node_of_spot[terrain.start as usize];
        excerpt.treasure = excerpt.node_of_spot[terrain.treasure as usize];
        Ok(excerpt)
    }

    /// Fills in the neighbours of the exact cells, and makes the halls that they touch.
    fn connect_nodes(
        &mut self,
        terrain: &Terrain,
        needs: &[u32],
        budget: &Budget,
    ) -> Result<(), Limit> {
        // The halls join `nodes` only at the end, so that one too many does not double that list.
        let mut halls = Vec::new();
        for node in 1..self.first_hall {
            budget.check_at(node as usize)?;
            for direction in 0..4 {
                let spot = terrain.next(self.node(node).spot, direction);
                if terrain.tile(spot) != Tile::Wall && self.node_of_spot[spot as usize] == WALL {
                    halls.push(self.flood_hall(terrain, needs, spot, budget)?);
                }
                let neighbour = self.node_of_spot[spot as usize];
                self.nodes[node as usize].next[direction] = neighbour;
                if let Some(hall_index) = neighbour.checked_sub(self.first_hall) {
                    self.doors[hall_index as usize].push(node);
                }
            }
        }
        self.nodes.reserve_exact(halls.len());
        self.nodes.extend(halls);
        for doors in &mut self.doors {
            doors.dedup();
        }
        Ok(())
    }

    /// Gives the next hall's id to the open spots that are connected to `first` and have no node
    /// yet, and returns the hall's node.
    fn flood_hall(
        &mut self,
        terrain: &Terrain,
        needs: &[u32],
        first: Spot,
        budget: &Budget,
    ) -> Result<ExcerptNode, Limit> {
        self.memory.grow(BYTES_PER_HALL)?;
        let hall = self.first_hall + self.doors.len() as NodeId;
        let mut need = NEVER;
        let mut queue = VecDeque::from([first]);
        let mut visits = 0;
        self.node_of_spot[first as usize] = hall;
        while let Some(spot) = queue.pop_front() {
            visits += 1;
            budget.check_at(visits)?;
            need = need.min(needs[spot as usize]);
            for direction in 0..4 {
                let next = terrain.next(spot, direction);
                if terrain.tile(next) != Tile::Wall && self.node_of_spot[next as usize] == WALL {
                    self.node_of_spot[next as usize] = hall;
                    queue.push_back(next);
                }
            }
        }
        self.doors.push(Vec::new());
        Ok(ExcerptNode {
            need,
            spot: first,
            ..ExcerptNode::default()
        })
    }

    fn bytes(&self) -> usize {
        let door_lists: usize = self.doors.iter().map(bytes_of).sum();
        bytes_of(&self.nodes) + bytes_of(&self.node_of_spot) + bytes_of(&self.doors) + door_lists
    }

    #[inline]
    pub fn node(&self, id: NodeId) -> &ExcerptNode {
        &self.nodes[id as usize]
    }

    #[inline]
    pub fn is_hall(&self, id: NodeId) -> bool {
        id >= self.first_hall
    }

    /// Whether a spot lies outside all halls.
    pub fn is_exact(&self, spot: Spot) -> bool {
        !self.is_hall(self.node_of_spot[spot as usize])
    }

    /// Whether the excerpt knows of any rock that lies on this spot, at the start or later. It does
    /// unless the spot is in a hall, or its rock was left out.
    pub fn is_faithful_at(&self, terrain: &Terrain, spot: Spot) -> bool {
        let node = self.node(self.node_of_spot[spot as usize]);
        self.is_exact(spot) && node.starts_with_rock == (terrain.tile(spot) == Tile::Rock)
    }

    /// The nodes that are one move away. [`WALL`] may be among them.
    #[inline]
    pub fn neighbours(&self, id: NodeId) -> &[NodeId] {
        match id.checked_sub(self.first_hall) {
            Some(hall_index) => &self.doors[hall_index as usize],
            None => &self.node(id).next,
        }
    }

    /// A hash of a set of nodes, with one bit set for each. A subset's signature has no other bits.
    #[inline(always)]
    pub fn signature(&self, nodes: &[NodeId]) -> u64 {
        let mut signature = 0;
        for &id in nodes {
            signature |= 1 << self.node(id).signature_bit;
        }
        signature
    }

    /// The moves between two cells, if there were no walls. It is worked out from their signature
    /// bits, so it is right only up to four rows and columns apart. It only guides guesses.
    #[inline]
    pub fn distance(&self, first: NodeId, second: NodeId) -> u8 {
        let cyclic_gap = |one: u8, other: u8| {
            let forwards = one.wrapping_sub(other) % SIGNATURE_SIDE;
            let backwards = other.wrapping_sub(one) % SIGNATURE_SIDE;
            forwards.min(backwards)
        };
        let first = self.node(first).signature_bit;
        let second = self.node(second).signature_bit;
        let rows_apart = cyclic_gap(first / SIGNATURE_SIDE, second / SIGNATURE_SIDE);
        let cols_apart = cyclic_gap(first, second);
        rows_apart + cols_apart
    }

    pub fn take_rocks_away(&mut self) {
        for node in &mut self.nodes {
            node.starts_with_rock = false;
        }
    }

    /// Puts rocks on these spots, which must be exact.
    pub fn put_back(&mut self, rocks: &[Spot]) {
        for &spot in rocks {
            assert!(self.is_exact(spot), "a hall holds no rock");
            let id = self.node_of_spot[spot as usize];
            self.nodes[id as usize].starts_with_rock = true;
        }
    }
}

fn signature_bit(terrain: &Terrain, spot: Spot) -> u8 {
    let side = u32::from(SIGNATURE_SIDE);
    let row = spot / terrain.stride as u32;
    let col = spot % terrain.stride as u32;
    (row % side * side + col % side) as u8
}

/// For each spot, whether it lies within `radius` rows and columns of any of `centres`.
///
/// It goes down the rows once, so its time is linear however much the squares overlap.
pub(super) fn surroundings(terrain: &Terrain, centres: &[Spot], radius: usize) -> Vec<bool> {
    let stride = terrain.stride;
    let mut centres = centres.to_vec();
    centres.sort_unstable();
    let mut centres = centres.into_iter().map(|spot| spot as usize).peekable();

    let mut is_near = vec![false; terrain.tiles.len()];
    // For each column, the first row below all the squares that have begun so far.
    let mut covered_until = vec![0u32; stride];
    for (row, row_is_near) in is_near.chunks_mut(stride).enumerate() {
        // Squares with their centres in one row come from left to right, so each needs to fill only
        // the columns beyond the previous one.
        let mut previous_centre_row = 0;
        let mut previous_end = 0;
        while let Some(centre) = centres.next_if(|&centre| centre / stride <= row + radius) {
            let centre_row = centre / stride;
            let centre_col = centre % stride;
            let mut begin = centre_col.saturating_sub(radius);
            if centre_row == previous_centre_row {
                begin = begin.max(previous_end);
            }
            let end = (centre_col + radius + 1).min(stride);
            covered_until[begin..end].fill((centre_row + radius + 1) as u32);
            previous_centre_row = centre_row;
            previous_end = end;
        }
        for (is_near, &end_row) in row_is_near.iter_mut().zip(&covered_until) {
            *is_near = (row as u32) < end_row;
        }
    }
    is_near
}
