//! A small board as bits, one vector lane a row.

mod export;
mod ground;

use std::ops::{BitAnd, BitOr, Sub};

pub(in crate::cave) use export::export;
pub(in crate::cave) use ground::{Ground, bound, flood};

use crate::cave::solver::terrain::{self, Terrain};
use crate::cave::{Cave, Tile};
pub(in crate::cave) use crate::grid::BitRow;
use crate::{Cell, Direction};

/// A cell of a plane: its row times 64, plus its column.
pub(in crate::cave) type Bit = u16;

/// The neighbour of a cell that is known to have one, in the direction with that index.
pub(in crate::cave) fn next(bit: Bit, direction: usize) -> Bit {
    bit.wrapping_add_signed([-64, 1, 64, -1][direction])
}

pub(in crate::cave) fn bit(cell: Cell) -> Bit {
    cell.index(64) as Bit
}

pub(in crate::cave) fn cell(bit: Bit) -> Cell {
    Cell::at(bit.into(), 64)
}

/// A push: the rock, and the index of its direction.
pub(in crate::cave) type Push = (Bit, usize);

pub(in crate::cave) fn on_terrain(terrain: &Terrain, (rock, direction): Push) -> terrain::Push {
    terrain::Push {
        rock: terrain.spot(cell(rock)),
        direction: Direction::ALL[direction],
    }
}

/// The rocks after a push.
pub(in crate::cave) fn pushed<L: BitRow, const N: usize>(
    rocks: Plane<L, N>,
    (rock, direction): Push,
) -> Plane<L, N> {
    (rocks - Plane::only(rock)) | Plane::only(next(rock, direction))
}

pub(in crate::cave) fn tiles<L: BitRow, const N: usize>(
    cave: &Cave,
    is_wanted: impl Fn(Tile) -> bool,
) -> Plane<L, N> {
    (0..cave.tiles.len())
        .filter(|&index| is_wanted(cave.tiles[index]))
        .map(|index| bit(Cell::at(index, cave.cols)))
        .collect()
}

/// The rocks at the start.
pub(in crate::cave) fn rocks<L: BitRow, const N: usize>(cave: &Cave) -> Plane<L, N> {
    tiles(cave, |tile| tile == Tile::Rock)
}

/// The longest side of a small map.
pub(in crate::cave) const SMALL_SIDE: usize = 16;

pub(in crate::cave) type Small = Plane<u16, SMALL_SIDE>;

pub(in crate::cave) fn is_small(cave: &Cave) -> bool {
    cave.size().0.max(cave.cols) <= SMALL_SIDE
}

/// A set of cells of a board of up to `N` x `N`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::cave) struct Plane<L, const N: usize>([L; N]);

impl<L: BitRow, const N: usize> Plane<L, N> {
    #[inline(always)]
    pub fn empty() -> Self {
        Self([L::default(); N])
    }

    #[inline(always)]
    pub fn only(bit: Bit) -> Self {
        let (row, lane) = (
            usize::from(bit / 64),
            L::from(true) << usize::from(bit % 64),
        );
        Self::by_row(|at| if at == row { lane } else { L::default() })
    }

    #[inline(always)]
    fn by_row(lane: impl Fn(usize) -> L) -> Self {
        let mut plane = Self::empty();
        for row in 0..N {
            plane.0[row] = lane(row);
        }
        plane
    }

    #[inline(always)]
    pub fn has(&self, bit: Bit) -> bool {
        self.0[usize::from(bit / 64)].into() >> (bit % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn any(&self) -> bool {
        self.0.iter().fold(L::default(), |all, &lane| all | lane) != L::default()
    }

    /// Every cell moved one step in the direction with that index.
    #[inline(always)]
    pub fn shifted(&self, direction: usize) -> Self {
        match direction % 4 {
            0 => Self::by_row(|row| {
                if row + 1 < N {
                    self.0[row + 1]
                } else {
                    L::default()
                }
            }),
            1 => Self::by_row(|row| self.0[row] << 1),
            2 => Self::by_row(|row| {
                if row > 0 {
                    self.0[row - 1]
                } else {
                    L::default()
                }
            }),
            _ => Self::by_row(|row| self.0[row] >> 1),
        }
    }

    /// The cells and their neighbours.
    #[inline(always)]
    pub fn grown(&self) -> Self {
        *self | self.shifted(0) | self.shifted(1) | self.shifted(2) | self.shifted(3)
    }

    /// The cells that can be walked to from these, over `ground`.
    #[inline(always)]
    pub fn flooded(mut self, ground: Self) -> Self {
        loop {
            let wider = (self.grown() & ground).grown() & ground;
            if !(wider - self).any() {
                return self;
            }
            self = wider;
        }
    }

    /// In ascending order.
    pub fn bits(self) -> impl Iterator<Item = Bit> {
        (0..N).flat_map(move |row| {
            let lanes = std::iter::successors(Some(self.0[row].into()), |lane: &u64| {
                Some(lane & lane.wrapping_sub(1))
            });
            lanes
                .take_while(|&lane| lane != 0)
                .map(move |lane| row as Bit * 64 + lane.trailing_zeros() as Bit)
        })
    }
}

impl<L: BitRow, const N: usize> FromIterator<Bit> for Plane<L, N> {
    fn from_iter<I: IntoIterator<Item = Bit>>(bits: I) -> Self {
        bits.into_iter()
            .fold(Self::empty(), |plane, bit| plane | Self::only(bit))
    }
}

macro_rules! lane_by_lane {
    ($operator:ident, $method:ident, $combine:expr) => {
        impl<L: BitRow, const N: usize> $operator for Plane<L, N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::by_row(|row| $combine(self.0[row], other.0[row]))
            }
        }
    };
}

lane_by_lane!(BitOr, bitor, L::bitor);
lane_by_lane!(BitAnd, bitand, L::bitand);
lane_by_lane!(Sub, sub, |ours: L, theirs: L| ours & !theirs);
