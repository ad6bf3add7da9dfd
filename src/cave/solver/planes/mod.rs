//! Sets of cells as *bit planes*, also known as bitboards, for maps of up to 64 x 64.
//!
//! The forward searches flood the explorer's region and work out the first-entry bound for every
//! position, which is slow cell by cell. A [`Plane`] has one integer for each row and one bit for
//! each cell. Every operation treats all rows alike, so the compiler gives each row a SIMD lane. A
//! 16 x 16 plane is one AVX2 register.
//!
//! # Invariant
//!
//! A plane does not know the size of its map, and a shift can move bits beyond the map's edge. So a
//! shifted plane means something only once it is intersected with cells of the map. The open cells
//! of [`TerrainPlanes`] serve for that, which makes all beyond the edge act as wall.
//!
//! # Example
//!
//! Which rocks can be pushed to the right? Those with the region on their left and a free landing
//! on their right. For the one row `@ $ - $ .`, with its first column written first:
//!
//! ```text
//!   rocks                           0 1 0 1 0
//!   region, shifted right           0 1 0 0 0
//!   free landings, shifted left     0 1 0 0 0
//!   all three                       0 1 0 0 0
//! ```
//!
//! Directions are indices here, as in `terrain`: 0 up, 1 right, 2 down, 3 left.

mod export;
mod kernels;

use std::ops::{BitAnd, BitOr, Sub};

pub(super) use export::{PlaneBarrier, export};
pub(super) use kernels::flood;
pub(in crate::cave) use kernels::{TerrainPlanes, bound};

use super::terrain::{self, Terrain};
use crate::cave::{Cave, Tile};
use crate::grid::BitRow;
use crate::{Cell, Direction};

/// A cell of a plane: its row times [`BITS_PER_ROW`], plus its column.
pub(in crate::cave) type Bit = u16;

/// The same for planes of every size, so that a [`Bit`] means the same cell in all of them.
const BITS_PER_ROW: Bit = 64;

/// A push: the rock's cell, and the index of the direction.
pub(in crate::cave) type Push = (Bit, usize);

/// The most rows and columns of a *small* map.
pub(in crate::cave) const SMALL_SIDE: usize = 16;

/// A plane for a small map.
pub(in crate::cave) type SmallPlane = Plane<u16, SMALL_SIDE>;

pub(super) fn is_small(cave: &Cave) -> bool {
    let (rows, cols) = cave.size();
    rows.max(cols) <= SMALL_SIDE
}

pub(in crate::cave) fn bit(cell: Cell) -> Bit {
    cell.index(BITS_PER_ROW.into()) as Bit
}

pub(in crate::cave) fn cell(bit: Bit) -> Cell {
    Cell::at(bit.into(), BITS_PER_ROW.into())
}

/// The neighbour of a cell, which must have one in that direction.
pub(super) fn next(bit: Bit, direction: usize) -> Bit {
    const DOWN: i16 = BITS_PER_ROW as i16;
    bit.wrapping_add_signed([-DOWN, 1, DOWN, -1][direction])
}

/// The cell to which a push moves its rock.
pub(super) fn landing((rock, direction): Push) -> Bit {
    next(rock, direction)
}

/// The same push in the terrain's coordinates.
pub(super) fn on_terrain(terrain: &Terrain, (rock, direction): Push) -> terrain::Push {
    terrain::Push {
        rock: terrain.spot(cell(rock)),
        direction: Direction::ALL[direction],
    }
}

/// The rocks after a push.
pub(super) fn pushed<Row: BitRow, const SIDE: usize>(
    rocks: Plane<Row, SIDE>,
    (rock, direction): Push,
) -> Plane<Row, SIDE> {
    (rocks - Plane::only(rock)) | Plane::only(next(rock, direction))
}

/// The cells of a map whose tiles are wanted.
pub(in crate::cave) fn tiles<Row: BitRow, const SIDE: usize>(
    cave: &Cave,
    is_wanted: impl Fn(Tile) -> bool,
) -> Plane<Row, SIDE> {
    (0..cave.tiles.len())
        .filter(|&index| is_wanted(cave.tiles[index]))
        .map(|index| bit(Cell::at(index, cave.cols)))
        .collect()
}

/// The rocks at the start.
pub(in crate::cave) fn rocks<Row: BitRow, const SIDE: usize>(cave: &Cave) -> Plane<Row, SIDE> {
    tiles(cave, |tile| tile == Tile::Rock)
}

/// A set of cells of a map of up to `SIDE` x `SIDE`. `Row` is the integer with `SIDE` bits, and its
/// lowest bit is the first column. The operators `|`, `&` and `-` are those of sets.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::cave) struct Plane<Row, const SIDE: usize>([Row; SIDE]);

impl<Row: BitRow, const SIDE: usize> Plane<Row, SIDE> {
    #[inline(always)]
    pub fn empty() -> Self {
        Self([Row::default(); SIDE])
    }

    /// The set of one cell.
    #[inline(always)]
    pub fn only(bit: Bit) -> Self {
        let own_row = usize::from(bit / BITS_PER_ROW);
        let column = Row::from(true) << usize::from(bit % BITS_PER_ROW);
        Self::from_rows(|row| {
            if row == own_row {
                column
            } else {
                Row::default()
            }
        })
    }

    /// The plane whose rows are given by their numbers. All operations go through this one loop,
    /// which the compiler turns into vector instructions.
    #[inline(always)]
    fn from_rows(bits_of_row: impl Fn(usize) -> Row) -> Self {
        let mut plane = Self::empty();
        for row in 0..SIDE {
            plane.0[row] = bits_of_row(row);
        }
        plane
    }

    #[inline(always)]
    pub fn has(&self, bit: Bit) -> bool {
        let row: u64 = self.0[usize::from(bit / BITS_PER_ROW)].into();
        row >> (bit % BITS_PER_ROW) & 1 == 1
    }

    /// Whether the set has any cell.
    #[inline(always)]
    pub fn any(&self) -> bool {
        let union = self.0.iter().fold(Row::default(), |all, &row| all | row);
        union != Row::default()
    }

    /// Every cell moved to its neighbour in a direction.
    #[inline(always)]
    pub fn shifted(&self, direction: usize) -> Self {
        const UP: usize = Direction::Up as usize;
        const RIGHT: usize = Direction::Right as usize;
        const DOWN: usize = Direction::Down as usize;
        match direction % 4 {
            UP => Self::from_rows(|row| {
                if row + 1 < SIDE {
                    self.0[row + 1]
                } else {
                    Row::default()
                }
            }),
            RIGHT => Self::from_rows(|row| self.0[row] << 1),
            DOWN => Self::from_rows(|row| {
                if row > 0 {
                    self.0[row - 1]
                } else {
                    Row::default()
                }
            }),
            _ => Self::from_rows(|row| self.0[row] >> 1),
        }
    }

    /// The cells and their neighbours.
    #[inline(always)]
    pub fn grown(&self) -> Self {
        *self | self.shifted(0) | self.shifted(1) | self.shifted(2) | self.shifted(3)
    }

    /// The cells that can be walked to from these, over `passable`, which must include them.
    #[inline(always)]
    pub fn flooded(mut self, passable: Self) -> Self {
        loop {
            // It grows twice for each test of whether it is done.
            let wider = (self.grown() & passable).grown() & passable;
            if !(wider - self).any() {
                return self;
            }
            self = wider;
        }
    }

    /// The cells, in reading order.
    pub fn bits(self) -> impl Iterator<Item = Bit> {
        (0..SIDE).flat_map(move |row| {
            let without_lowest = |rest: &u64| Some(rest & rest.wrapping_sub(1));
            std::iter::successors(Some(self.0[row].into()), without_lowest)
                .take_while(|&rest| rest != 0)
                .map(move |rest| row as Bit * BITS_PER_ROW + rest.trailing_zeros() as Bit)
        })
    }
}

impl<Row: BitRow, const SIDE: usize> FromIterator<Bit> for Plane<Row, SIDE> {
    fn from_iter<Bits: IntoIterator<Item = Bit>>(bits: Bits) -> Self {
        bits.into_iter()
            .fold(Self::empty(), |plane, bit| plane | Self::only(bit))
    }
}

/// Implements an operator on planes by combining their rows.
macro_rules! row_by_row {
    ($operator:ident, $method:ident, $combine:expr) => {
        impl<Row: BitRow, const SIDE: usize> $operator for Plane<Row, SIDE> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::from_rows(|row| $combine(self.0[row], other.0[row]))
            }
        }
    };
}

row_by_row!(BitOr, bitor, Row::bitor);
row_by_row!(BitAnd, bitand, Row::bitand);
row_by_row!(Sub, sub, |ours: Row, theirs: Row| ours & !theirs);
