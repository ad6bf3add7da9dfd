//! The cave as the solvers see it: one array, with a border of wall so that no step needs a bounds test.

use std::collections::VecDeque;

use crate::cave::{Cave, Tile};
use crate::runtime::budget::Budget;
use crate::{Cell, Direction, Limit};

/// A place in the array.
pub(in crate::cave) type Spot = u32;

/// A push, by the spot that the rock leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::cave) struct Push {
    pub rock: Spot,
    pub direction: Direction,
}

pub(in crate::cave) struct Terrain {
    /// One more than the columns: one wall serves as the right border of a row and the left border of the next.
    pub stride: usize,
    pub tiles: Vec<Tile>,
    pub start: Spot,
    pub treasure: Spot,
    /// What to add, wrapping, for a step in each direction.
    offsets: [Spot; 4],
}

impl Terrain {
    pub fn spots(cave: &Cave) -> usize {
        (cave.size().0 + 2) * (cave.cols + 1)
    }

    pub fn new(cave: &Cave) -> Self {
        let stride = cave.cols + 1;
        let mut tiles = vec![Tile::Wall; Self::spots(cave)];
        for (padded, row) in tiles
            .chunks_mut(stride)
            .skip(1)
            .zip(cave.tiles.chunks(cave.cols))
        {
            padded[..cave.cols].copy_from_slice(row);
        }
        let spot = |cell: Cell| (cell.index(stride) + stride) as Spot;
        let offsets = [
            (stride as Spot).wrapping_neg(),
            1,
            stride as Spot,
            Spot::MAX,
        ];
        Self {
            stride,
            tiles,
            start: spot(cave.explorer),
            treasure: spot(cave.treasure),
            offsets,
        }
    }

    pub fn spot(&self, cell: Cell) -> Spot {
        (cell.index(self.stride) + self.stride) as Spot
    }

    pub fn cell(&self, spot: Spot) -> Cell {
        Cell::at(spot as usize - self.stride, self.stride)
    }

    /// The neighbour of a spot on the map, in the direction with that index.
    #[inline]
    pub fn next(&self, spot: Spot, direction: usize) -> Spot {
        spot.wrapping_add(self.offsets[direction])
    }

    /// Where walls and the treasure let a rock on this spot be pushed.
    pub fn landings(&self, spot: Spot) -> impl Iterator<Item = Spot> {
        let has_room =
            move |&direction: &usize| self.tile(self.next(spot, direction ^ 2)) != Tile::Wall;
        let landings = (0..4)
            .filter(has_room)
            .map(move |direction| self.next(spot, direction));
        landings.filter(|&landing| !matches!(self.tile(landing), Tile::Wall | Tile::Treasure))
    }

    /// For each spot, whether a rock could ever lie there, if none is pushed onto a gate.
    pub fn tracks(
        &self,
        is_gate: impl Fn(Spot) -> bool,
        budget: &Budget,
    ) -> Result<Vec<bool>, Limit> {
        let (mut is_track, mut queue, mut steps) =
            (vec![false; self.tiles.len()], VecDeque::new(), 0);
        for rock in (0..self.tiles.len() as Spot).filter(|&spot| self.tile(spot) == Tile::Rock) {
            queue.push_back(rock);
            while let Some(spot) = queue.pop_front() {
                steps += 1;
                budget.check_at(steps)?;
                if !std::mem::replace(&mut is_track[spot as usize], true) {
                    queue.extend(
                        self.landings(spot)
                            .filter(|&landing| !is_track[landing as usize] && !is_gate(landing)),
                    );
                }
            }
        }
        Ok(is_track)
    }

    #[inline]
    pub fn tile(&self, spot: Spot) -> Tile {
        self.tiles[spot as usize]
    }
}
