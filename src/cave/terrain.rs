//! The cave as the solvers see it: one array, with a border of wall so that no step needs a bounds test.

use super::{Cave, Tile};
use crate::{Cell, Direction};

/// A place in the array.
pub(super) type Spot = u32;

/// A push, by the spot that the rock leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Push {
    pub rock: Spot,
    pub direction: Direction,
}

pub(super) struct Terrain {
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
        for (padded, row) in tiles.chunks_mut(stride).skip(1).zip(cave.tiles.chunks(cave.cols)) {
            padded[..cave.cols].copy_from_slice(row);
        }
        let spot = |cell: Cell| (cell.index(stride) + stride) as Spot;
        let offsets = [(stride as Spot).wrapping_neg(), 1, stride as Spot, Spot::MAX];
        Self { stride, tiles, start: spot(cave.explorer), treasure: spot(cave.treasure), offsets }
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

    #[inline]
    pub fn tile(&self, spot: Spot) -> Tile {
        self.tiles[spot as usize]
    }
}
