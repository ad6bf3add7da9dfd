//! The part of a map that is searched exactly, as a graph.
//!
//! Each connected stretch of the rest becomes one node, a *hall*: it holds no rocks, and a rock pushed into it is gone.
//! Fewer rocks never hurt, so what cannot be done in an excerpt cannot be done on the map.

use crate::Limit;
use crate::cave::Tile;
use crate::cave::solver::first_entry::NEVER;
use crate::cave::solver::terrain::{Spot, Terrain};
use crate::runtime::budget::{Budget, Reservation, bytes_of};

/// The number of an exact cell or a hall.
pub(super) type Node = u32;

/// Stands for every wall, and for what lies off the map.
pub(super) const WALL: Node = 0;

/// While an excerpt is built, a hall's place and its list of doors are in lists that may have doubled.
const BYTES_PER_HALL: usize = 3 * size_of::<Place>() + 2 * size_of::<Vec<Node>>();

#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    /// The neighbours of an exact cell, by direction.
    pub next: [Node; 4],
    /// The first-entry bound; for a hall, the least of its cells.
    pub need: u32,
    pub spot: Spot,
    pub starts_with_rock: bool,
    /// The cell's bit in a set's signature. No two cells of an 8 x 8 square share one.
    pub signature_bit: u8,
}

pub(super) struct Excerpt<'a> {
    /// The wall, the exact cells, then the halls.
    pub places: Vec<Place>,
    first_hall: Node,
    /// For each hall, the exact cells beside it.
    doors: Vec<Vec<Node>>,
    /// The node of each spot of the terrain.
    pub nodes: Vec<Node>,
    pub start: Node,
    pub treasure: Node,
    memory: Reservation<'a>,
}

impl<'a> Excerpt<'a> {
    /// Keeps the spots that `exact` marks, which must include the treasure.
    pub fn new(
        terrain: &Terrain,
        needs: &[u32],
        exact: &[bool],
        budget: &'a Budget,
    ) -> Result<Self, Limit> {
        let is_open = |spot: &Spot| terrain.tile(*spot) != Tile::Wall;
        let open_spots = || (0..exact.len() as Spot).filter(is_open);
        let count = open_spots().filter(|&spot| exact[spot as usize]).count();
        let memory =
            budget.reserve(exact.len() * size_of::<Node>() + count * size_of::<Place>())?;
        let (mut places, mut nodes) = (Vec::with_capacity(count + 2), vec![WALL; exact.len()]);
        places.push(Place::default());
        for spot in open_spots().filter(|&spot| exact[spot as usize]) {
            budget.check_at(places.len())?;
            nodes[spot as usize] = places.len() as Node;
            let (row, col) = (spot / terrain.stride as u32, spot % terrain.stride as u32);
            let (starts_with_rock, signature_bit) = (
                terrain.tile(spot) == Tile::Rock,
                (row % 8 * 8 + col % 8) as u8,
            );
            places.push(Place {
                next: [WALL; 4],
                need: needs[spot as usize],
                spot,
                starts_with_rock,
                signature_bit,
            });
        }
        let first_hall = places.len() as Node;
        let mut excerpt = Self {
            places,
            first_hall,
            doors: Vec::new(),
            nodes,
            start: WALL,
            treasure: WALL,
            memory,
        };
        // They join the places at the end, so that one hall too many does not double that list.
        let mut halls = Vec::new();
        for node in 1..first_hall {
            budget.check_at(node as usize)?;
            for direction in 0..4 {
                let spot = terrain.next(excerpt.places[node as usize].spot, direction);
                if is_open(&spot) && excerpt.nodes[spot as usize] == WALL {
                    halls.push(excerpt.add_hall(terrain, needs, spot, budget)?);
                }
                let neighbour = excerpt.nodes[spot as usize];
                excerpt.places[node as usize].next[direction] = neighbour;
                if let Some(hall) = neighbour.checked_sub(first_hall) {
                    excerpt.doors[hall as usize].push(node);
                }
            }
        }
        excerpt.places.reserve_exact(halls.len());
        excerpt.places.extend(halls);
        excerpt.doors.iter_mut().for_each(Vec::dedup);
        excerpt.memory.resize(excerpt.bytes())?;
        excerpt.start = excerpt.nodes[terrain.start as usize];
        excerpt.treasure = excerpt.nodes[terrain.treasure as usize];
        Ok(excerpt)
    }

    fn bytes(&self) -> usize {
        let doors: usize = self.doors.iter().map(bytes_of).sum();
        bytes_of(&self.places) + bytes_of(&self.nodes) + bytes_of(&self.doors) + doors
    }

    /// Makes a hall of the spots that are connected to `first` and have no node yet, and gives its place.
    fn add_hall(
        &mut self,
        terrain: &Terrain,
        needs: &[u32],
        first: Spot,
        budget: &Budget,
    ) -> Result<Place, Limit> {
        self.memory.grow(BYTES_PER_HALL)?;
        let hall = self.first_hall + self.doors.len() as Node;
        let mut need = NEVER;
        let (mut queue, mut steps) = (std::collections::VecDeque::from([first]), 0);
        self.nodes[first as usize] = hall;
        while let Some(spot) = queue.pop_front() {
            steps += 1;
            budget.check_at(steps)?;
            need = need.min(needs[spot as usize]);
            for to in [0, 1, 2, 3].map(|direction| terrain.next(spot, direction)) {
                if terrain.tile(to) != Tile::Wall && self.nodes[to as usize] == WALL {
                    self.nodes[to as usize] = hall;
                    queue.push_back(to);
                }
            }
        }
        self.doors.push(Vec::new());
        Ok(Place {
            need,
            spot: first,
            ..Place::default()
        })
    }

    #[inline]
    pub fn place(&self, node: Node) -> &Place {
        &self.places[node as usize]
    }

    #[inline]
    pub fn is_hall(&self, node: Node) -> bool {
        node >= self.first_hall
    }

    /// Steps between two cells that are near each other, walls aside.
    #[inline]
    pub fn distance(&self, a: Node, b: Node) -> u8 {
        let (a, b) = (self.place(a).signature_bit, self.place(b).signature_bit);
        let apart = |a: u8, b: u8| (a.wrapping_sub(b) % 8).min(b.wrapping_sub(a) % 8);
        apart(a / 8, b / 8) + apart(a, b)
    }

    pub fn take_rocks_away(&mut self) {
        self.places
            .iter_mut()
            .for_each(|place| place.starts_with_rock = false);
    }

    /// `rocks` must lie on exact cells.
    pub fn put_back(&mut self, rocks: &[Spot]) {
        assert!(
            rocks.iter().all(|&spot| self.is_exact(spot)),
            "a hall holds no rock"
        );
        rocks.iter().for_each(|&spot| {
            self.places[self.nodes[spot as usize] as usize].starts_with_rock = true
        });
    }

    /// Whether the excerpt knows of any rock that lies on this spot, at the start or later.
    pub fn is_kept(&self, terrain: &Terrain, spot: Spot) -> bool {
        self.is_exact(spot)
            && self.place(self.nodes[spot as usize]).starts_with_rock
                == (terrain.tile(spot) == Tile::Rock)
    }

    pub fn is_exact(&self, spot: Spot) -> bool {
        !self.is_hall(self.nodes[spot as usize])
    }

    /// The nodes one step away, and perhaps [`WALL`].
    #[inline]
    pub fn neighbours(&self, node: Node) -> &[Node] {
        match node.checked_sub(self.first_hall) {
            Some(hall) => &self.doors[hall as usize],
            None => &self.place(node).next,
        }
    }
}

/// Marks the spots within `radius` rows and columns of any of `centres`, in linear time.
pub(super) fn surroundings(terrain: &Terrain, centres: &[Spot], radius: usize) -> Vec<bool> {
    let stride = terrain.stride;
    let rows = terrain.tiles.len() / stride;
    let mut centres = centres.to_vec();
    centres.sort_unstable();
    // Going down the rows, each column notes the row above which the squares met so far cover it.
    let (mut marked, mut covered_to) = (vec![false; terrain.tiles.len()], vec![0u32; stride]);
    let mut centres = centres
        .iter()
        .map(|&spot| (spot as usize / stride, spot as usize % stride))
        .peekable();
    for row in 0..rows {
        let mut done = (0, 0);
        while let Some((centre_row, col)) =
            centres.next_if(|&(centre_row, _)| centre_row <= row + radius)
        {
            let from =
                col.saturating_sub(radius)
                    .max(if done.0 == centre_row { done.1 } else { 0 });
            done = (centre_row, (col + radius + 1).min(stride));
            covered_to[from..done.1].fill((centre_row + radius + 1) as u32);
        }
        marked[row * stride..][..stride]
            .iter_mut()
            .zip(&covered_to)
            .for_each(|(mark, &end)| *mark = (row as u32) < end);
    }
    marked
}
