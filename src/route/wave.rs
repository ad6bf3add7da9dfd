//! Breadth-first search on 8 x 8 tiles: a few shifts move every cell of the front that lies in one tile.

use super::labels::Labels;
use super::{Map, Piece};
use crate::runtime::budget::{Budget, bytes_of};
use crate::{Cell, Limit};

/// The cells of each row of a tile that lie in its first `count` columns.
const fn columns(count: u32) -> u64 {
    ((1 << count) - 1) * 0x0101_0101_0101_0101
}

/// A tile's cells moved right by up to 7: those that stay in it, and those that reach the next.
#[inline(always)]
fn right(cells: u64, by: u32) -> (u64, u64) {
    (
        (cells & columns(8 - by)) << by,
        cells >> (8 - by) & columns(by),
    )
}

#[inline(always)]
fn left(cells: u64, by: u32) -> (u64, u64) {
    (
        cells >> by & columns(8 - by),
        (cells & columns(by)) << (8 - by),
    )
}

/// The next layer, while it is gathered.
struct Wake<'a> {
    /// For each tile: the free cells not reached yet, and those that were not when the tile was last in the front.
    tiles: &'a mut [[u64; 2]],
    /// The first `count` are the tiles in which those differ.
    touched: &'a mut [u32],
    count: usize,
}

impl Wake<'_> {
    /// No branch depends on the board: the tile is always written to the list, and kept only when first touched.
    #[inline(always)]
    fn reach(&mut self, tile: usize, cells: u64) {
        let [unreached, before] = &mut self.tiles[tile];
        self.touched[self.count] = tile as u32;
        self.count += usize::from((*unreached == *before) & (*unreached & cells != 0));
        *unreached &= !cells;
    }
}

/// Where a piece gets to from some cells of a tile. It may name a tile more than once, but none beyond the border.
trait Spread {
    fn spread(&self, tile: usize, cells: u64, wake: &mut Wake<'_>);

    /// Some cells of a tile, among them all from which an unreached cell of another tile is a move away.
    fn doorways(&self, _tile: usize, _tiles: &[[u64; 2]]) -> u64 {
        !0
    }

    /// Where it gets to within the tile, from cells that are no doorways.
    fn within(&self, _cells: u64) -> u64 {
        0
    }
}

/// The king, the knight and the wazir, as the cells that go on by no row, by one row or by two, in each column of tiles.
struct Near<const PIECE: u8> {
    stride: usize,
}

const KING: u8 = 0;
const KNIGHT: u8 = 1;
const WAZIR: u8 = 2;

impl<const PIECE: u8> Near<PIECE> {
    #[inline(always)]
    fn column(&self, wake: &mut Wake<'_>, tile: usize, [level, one, two]: [u64; 3]) {
        wake.reach(tile, level | one << 8 | one >> 8 | two << 16 | two >> 16);
        let (above, below) = (one << 56 | two << 48, one >> 56 | two >> 48);
        if PIECE == KNIGHT || above | below != 0 {
            wake.reach(tile - self.stride, above);
            wake.reach(tile + self.stride, below);
        }
    }
}

impl<const PIECE: u8> Spread for Near<PIECE> {
    #[inline(always)]
    fn spread(&self, tile: usize, cells: u64, wake: &mut Wake<'_>) {
        let ((west, far_west), (east, far_east)) = (left(cells, 1), right(cells, 1));
        if PIECE == KNIGHT {
            let ((west2, far_west2), (east2, far_east2)) = (left(cells, 2), right(cells, 2));
            self.column(wake, tile, [0, west2 | east2, west | east]);
            self.column(wake, tile - 1, [0, far_west2, far_west]);
            self.column(wake, tile + 1, [0, far_east2, far_east]);
            return;
        }
        let diagonal = |cells: u64| if PIECE == KING { cells } else { 0 };
        self.column(wake, tile, [west | east, cells | diagonal(west | east), 0]);
        if far_west | far_east != 0 {
            self.column(wake, tile - 1, [far_west, diagonal(far_west), 0]);
            self.column(wake, tile + 1, [far_east, diagonal(far_east), 0]);
        }
    }

    /// A king's doorways include a wazir's.
    #[inline(always)]
    fn doorways(&self, tile: usize, tiles: &[[u64; 2]]) -> u64 {
        if PIECE == KNIGHT {
            return !0;
        }
        let beyond =
            |tile: usize| tiles[tile - self.stride][0] >> 56 | tiles[tile + self.stride][0] << 56;
        let near =
            |tile: usize| tiles[tile][0] | tiles[tile][0] << 8 | tiles[tile][0] >> 8 | beyond(tile);
        beyond(tile)
            | left(beyond(tile), 1).0
            | right(beyond(tile), 1).0
            | right(near(tile - 1), 1).1
            | left(near(tile + 1), 1).1
    }

    #[inline(always)]
    fn within(&self, cells: u64) -> u64 {
        let beside = left(cells, 1).0 | right(cells, 1).0;
        let upright = if PIECE == KING { cells | beside } else { cells };
        beside | upright << 8 | upright >> 8
    }
}

/// Any leaper: each move parts a tile's cells among four tiles.
struct Far {
    moves: Vec<(isize, isize)>,
    /// Rows and columns of tiles, with the border.
    size: (usize, usize),
}

impl Spread for Far {
    #[inline(always)]
    fn spread(&self, tile: usize, cells: u64, wake: &mut Wake<'_>) {
        let from = Cell::at(tile, self.size.1);
        for &(down, across) in &self.moves {
            let (near, far) = right(cells, across.rem_euclid(8) as u32);
            let bits = 8 * down.rem_euclid(8) as u32;
            for (further_across, part) in [(0, near), (1, far)] {
                for (further_down, part) in [(0, part << bits), (1, part.unbounded_shr(64 - bits))]
                {
                    let step = (
                        down.div_euclid(8) + further_down,
                        across.div_euclid(8) + further_across,
                    );
                    if let Some(to) = from.shifted(step, self.size).filter(|_| part != 0) {
                        wake.reach(to.index(self.size.1), part);
                    }
                }
            }
        }
    }
}

/// How a wave ended, and how many of its layers are whole.
pub(super) struct Ending {
    pub layers: usize,
    /// Whether it was stopped at the last of them, rather than running dry.
    pub result: Result<bool, Limit>,
}

/// Spreads from `start`, and tells `visit` the distance of each tile's fresh cells until that returns true.
pub(super) fn run(
    map: &Map,
    piece: Piece,
    start: Cell,
    budget: &Budget,
    visit: impl FnMut(usize, usize, u64) -> bool,
) -> Ending {
    let (stride, mut layers) = (map.stride, 0);
    let result = match piece {
        Piece::KING => flow(
            map,
            &Near::<KING> { stride },
            start,
            budget,
            &mut layers,
            visit,
        ),
        Piece::KNIGHT => flow(
            map,
            &Near::<KNIGHT> { stride },
            start,
            budget,
            &mut layers,
            visit,
        ),
        Piece::WAZIR => flow(
            map,
            &Near::<WAZIR> { stride },
            start,
            budget,
            &mut layers,
            visit,
        ),
        _ => flow(
            map,
            &Far {
                moves: piece.moves(),
                size: (map.tile_count() / stride, stride),
            },
            start,
            budget,
            &mut layers,
            visit,
        ),
    };
    Ending { layers, result }
}

#[inline(never)]
fn flow(
    map: &Map,
    piece: &impl Spread,
    start: Cell,
    budget: &Budget,
    layers: &mut usize,
    mut visit: impl FnMut(usize, usize, u64) -> bool,
) -> Result<bool, Limit> {
    /// The most tiles that one tile's cells can reach.
    const FAN: usize = 32;
    let mut memory = budget.reserve(map.tile_count() * size_of::<[u64; 2]>())?;
    let mut tiles = vec![[0; 2]; map.tile_count() + 1];
    map.for_each_tile(|tile, free| tiles[tile] = [free; 2]);
    let (tile, bit) = map.locate(start);
    tiles[tile][0] ^= bit;
    let (mut touched, mut count, mut front, mut work) = (vec![tile as u32], 1, Vec::new(), 0);
    let mut distance = 0;
    loop {
        let width = count;
        // In a corridor the whole front lies in one tile, and until it comes to a doorway it can stay in a register.
        if width == 1 {
            let tile = touched[0] as usize;
            let (doorways, [mut unreached, before]) = (piece.doorways(tile, &tiles), tiles[tile]);
            let mut cells = unreached ^ before;
            while let onward @ 1.. = piece.within(cells) & unreached
                && cells & doorways == 0
            {
                if visit(distance, tile, cells) {
                    *layers = distance;
                    return Ok(true);
                }
                (cells, unreached, distance) = (onward, unreached ^ onward, distance + 1);
            }
            tiles[tile] = [unreached, unreached | cells];
        }
        if front.len() < width {
            let room = (2 * width * FAN).min(tiles.len()) + 1;
            memory.resize(
                bytes_of(&tiles) + room * size_of::<u32>() + 2 * width * size_of::<(usize, u64)>(),
            )?;
            touched.resize(room, 0);
            front.resize(2 * width, (0, 0));
        }
        let mut wake = Wake {
            tiles: &mut tiles,
            touched: &mut touched,
            count: 0,
        };
        let mut take = |tile: u32| {
            let [unreached, before] = &mut wake.tiles[tile as usize];
            (
                tile as usize,
                std::mem::replace(before, *unreached) ^ *unreached,
            )
        };
        front
            .iter_mut()
            .zip(&wake.touched[..width])
            .for_each(|(entry, &tile)| *entry = take(tile));
        for &(tile, cells) in &front[..width] {
            if visit(distance, tile, cells) {
                *layers = distance;
                return Ok(true);
            }
            piece.spread(tile, cells, &mut wake);
        }
        count = wake.count;
        work += width;
        if count == 0 || work > 1 << 16 {
            (*layers, work) = (distance + 1, 0);
            if count == 0 {
                break;
            }
            budget.report(|progress| progress.lower_bound = Some(distance as u64));
            budget.check()?;
        }
        distance += 1;
    }
    Ok(false)
}

/// Labels the cells up to the target's distance.
pub(super) fn label(
    map: &Map,
    piece: Piece,
    [start, target]: [Cell; 2],
    labels: &mut Labels,
    budget: &Budget,
) -> Ending {
    let (target_tile, target_bit) = map.locate(target);
    let planes = labels.0.each_mut().map(|plane| &mut plane[..]);
    run(map, piece, start, budget, move |distance, tile, cells| {
        planes[distance % 3][tile] |= cells;
        tile == target_tile && cells & target_bit != 0
    })
}
