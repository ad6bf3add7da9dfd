//! Builds the table of one group of tiles, by a breadth-first search backward from their homes.
//!
//! `pattern_database.rs` defines *group*, *placement* and a placement's index. Only steps of the
//! group's own tiles count, so the blank moves among the other tiles for free. But it cannot pass
//! the group's tiles, which may cut the board into regions. So the search notes, for each
//! placement, the set of cells where the blank has been. A placement is searched from again if the
//! blank turns up on a new cell, and its table holds the least distance over all of those.
//!
//! # Invariant
//!
//! Layer d is a bitmap of the placements that got a new cell for the blank after d steps. A step
//! moves one tile to a cell of the other colour on a chessboard, so no placement is in two layers
//! in a row. Thus a step into layer d + 1 never changes a set that layer d has still to read.

use super::tile_board::TileBoard;
use crate::Limit;
use crate::grid::BitRow;
use crate::runtime::budget::Budget;

/// Placements are taken about this many at a time, so that their waits for memory overlap.
const PLACEMENTS_PER_BATCH: usize = 256;

/// The limits are looked at once in this many batches, which is well within a millisecond.
const BATCHES_PER_CHECK: usize = 16;

/// Fills a table of zeros with the distance of each placement of the tiles that have these homes.
pub(super) fn fill(
    board: TileBoard,
    homes: &[usize],
    table: &mut [u8],
    budget: &Budget,
) -> Result<(), Limit> {
    if let &[home] = homes {
        for (cell, distance) in table.iter_mut().enumerate() {
            *distance = board.distance(cell, home) as u8;
        }
        return Ok(());
    }
    // There is a set of cells for each placement, so the narrowest type saves much memory.
    match board.cells {
        ..=16 => search::<u16>(board, homes, table, budget),
        17..=32 => search::<u32>(board, homes, table, budget),
        _ => search::<u64>(board, homes, table, budget),
    }
}

#[inline(always)]
fn only_cell<CellSet: BitRow>(cell: usize) -> CellSet {
    CellSet::from(true) << cell
}

/// The board as sets of cells, with a bit for each cell in reading order.
#[derive(Clone, Copy)]
struct BoardMasks<CellSet> {
    cells: usize,
    cols: usize,
    all: CellSet,
    all_but_first_column: CellSet,
    all_but_last_column: CellSet,
}

impl<CellSet: BitRow> BoardMasks<CellSet> {
    #[inline(always)]
    fn new(TileBoard { cells, cols, .. }: TileBoard) -> Self {
        let all_but_column = |col: usize| {
            (0..cells)
                .filter(|cell| cell % cols != col)
                .fold(CellSet::default(), |set, cell| set | only_cell(cell))
        };
        Self {
            cells,
            cols,
            // No cell is in the column past the last.
            all: all_but_column(cols),
            all_but_first_column: all_but_column(0),
            all_but_last_column: all_but_column(cols - 1),
        }
    }

    /// The cells from which a step right, left, down or up leads into the set. The last may have
    /// bits beyond the board.
    #[inline(always)]
    fn stepping_into(self, set: CellSet) -> [CellSet; 4] {
        [
            (set & self.all_but_first_column) >> 1,
            (set & self.all_but_last_column) << 1,
            set >> self.cols,
            set << self.cols,
        ]
    }

    /// What those four steps add to the number of a cell.
    #[inline(always)]
    fn step_offsets(self) -> [isize; 4] {
        [1, -1, self.cols as isize, -(self.cols as isize)]
    }

    /// All cells of `open` that are connected to `seeds`.
    #[inline(always)]
    fn flood(self, seeds: CellSet, open: CellSet) -> CellSet {
        let grow = |region: CellSet| {
            let neighbours = self.stepping_into(region).into_iter();
            neighbours.fold(region, |all, more| all | more) & open
        };
        // Growing four times between tests saves branches that could not be predicted.
        let mut region = seeds;
        let mut before = CellSet::default();
        while region != before {
            before = grow(grow(grow(region)));
            region = grow(before);
        }
        region
    }

    /// Reads a placement's index. Returns the cells that the group's tiles leave open. For each
    /// cell that has a tile, it writes the weight of that tile's digit to `digit_weights`.
    #[inline(always)]
    fn decode(self, index: usize, tile_count: usize, digit_weights: &mut [isize; 64]) -> CellSet {
        let mut digits = index as u32;
        let mut open = self.all;
        let mut weight = 1;
        for _ in 0..tile_count {
            let cell = (digits % self.cells as u32) as usize;
            digits /= self.cells as u32;
            open = open & !only_cell::<CellSet>(cell);
            // The remainder changes nothing, but spares a bounds check.
            digit_weights[cell % 64] = weight;
            weight *= self.cells as isize;
        }
        open
    }
}

/// A placement of the current layer, with what the two large arrays hold for it.
#[derive(Clone, Copy, Default)]
struct LoadedPlacement<CellSet> {
    index: usize,
    blank_cells: CellSet,
    distance: u8,
}

/// The result of one tile's step.
#[derive(Clone, Copy, Default)]
struct TileStep<CellSet> {
    /// The index of the new placement.
    index: u32,
    /// The cell that the tile has left, where the blank now is.
    blank: CellSet,
}

/// Replaces `batch` with the next placements of a layer, and clears their bits. `words` are the
/// numbered words of the layer's bitmap that have not been looked at.
#[inline(always)]
fn take_batch<'w, CellSet: BitRow>(
    words: &mut impl Iterator<Item = (usize, &'w mut u64)>,
    batch: &mut Vec<LoadedPlacement<CellSet>>,
) {
    batch.clear();
    while batch.len() < PLACEMENTS_PER_BATCH
        && let Some((word_index, bits)) = words.find(|(_, bits)| **bits != 0)
    {
        while *bits != 0 {
            batch.push(LoadedPlacement {
                index: 64 * word_index + bits.trailing_zeros() as usize,
                ..LoadedPlacement::default()
            });
            *bits &= *bits - 1;
        }
    }
}

/// Writes to `steps`, from `count` on, a step for each tile on the cells of `movers`. Each adds
/// `offset` to its tile's cell in the placement `index`. Returns the new count.
///
/// Mostly there are at most two such tiles. So two steps are written each time, and one that does
/// not exist is not counted. That is cheaper than a branch, and needs one spare slot in `steps`.
#[inline(always)]
fn write_steps<CellSet: BitRow>(
    index: usize,
    mut movers: u64,
    offset: isize,
    digit_weights: &[isize; 64],
    steps: &mut [TileStep<CellSet>],
    mut count: usize,
) -> usize {
    loop {
        for _ in 0..2 {
            // With no tile left this is cell 0, and what is written is never read.
            let from = movers.trailing_zeros() as usize % 64;
            steps[count] = TileStep {
                index: index.wrapping_add_signed(offset * digit_weights[from]) as u32,
                blank: only_cell(from % (8 * size_of::<CellSet>())),
            };
            count += usize::from(movers != 0);
            movers &= movers.wrapping_sub(1);
        }
        if movers == 0 {
            return count;
        }
    }
}

fn search<CellSet: BitRow>(
    board: TileBoard,
    homes: &[usize],
    table: &mut [u8],
    budget: &Budget,
) -> Result<(), Limit> {
    // Each placement has a set of cells, and a bit in each of two bitmaps.
    let _memory = budget.reserve(table.len() * size_of::<CellSet>() + table.len() / 4)?;
    let masks = BoardMasks::<CellSet>::new(board);
    let no_cells = CellSet::default();
    // For each placement, the cells where the blank has been. When a placement comes up again, its
    // old cells are searched from again too, which finds nothing new.
    let mut blank_cells = vec![no_cells; table.len()];
    let mut layer = vec![0u64; table.len().div_ceil(64)];
    let mut next_layer = vec![0u64; table.len().div_ceil(64)];

    let goal = homes
        .iter()
        .rev()
        .fold(0, |index, home| index * board.cells + home);
    // The blank may end anywhere, not only at its home, so that the table also serves the groups
    // that are images of this one.
    blank_cells[goal] = homes
        .iter()
        .fold(masks.all, |open, &home| open & !only_cell::<CellSet>(home));
    layer[goal / 64] = 1 << (goal % 64);

    let mut batch = Vec::new();
    let mut steps = Vec::new();
    let mut digit_weights = [0; 64];
    for depth in 0.. {
        let mut words = layer.iter_mut().enumerate();
        for batch_index in 0.. {
            take_batch(&mut words, &mut batch);
            if batch.is_empty() && batch_index == 0 {
                return Ok(());
            } else if batch.is_empty() {
                break;
            } else if (batch_index + 1) % BATCHES_PER_CHECK == 0 {
                budget.check()?;
            }

            // These loads miss the cache. In a loop of their own, they overlap.
            for placement in &mut batch {
                placement.blank_cells = blank_cells[placement.index];
                placement.distance = table[placement.index];
            }

            steps.resize(batch.len() * 4 * homes.len() + 1, TileStep::default());
            let mut step_count = 0;
            for &placement in &batch {
                let index = placement.index;
                let open = masks.decode(index, homes.len(), &mut digit_weights);
                let region = masks.flood(placement.blank_cells, open);
                blank_cells[index] = region;
                // Except at the goal, a distance of 0 means that the placement is new.
                let is_new = placement.distance == 0 && index != goal;
                table[index] = if is_new { depth } else { placement.distance };

                let directions = masks.stepping_into(region).into_iter();
                for (can_step, offset) in directions.zip(masks.step_offsets()) {
                    let movers = (can_step & masks.all & !open).into();
                    step_count = write_steps(
                        index,
                        movers,
                        offset,
                        &digit_weights,
                        &mut steps,
                        step_count,
                    );
                }
            }

            for &TileStep { index, blank } in &steps[..step_count] {
                let reached = &mut blank_cells[index as usize];
                let is_new = *reached & blank == no_cells;
                next_layer[index as usize / 64] |= u64::from(is_new) << (index % 64);
                *reached = *reached | blank;
            }
        }
        std::mem::swap(&mut layer, &mut next_layer);
    }
    Ok(())
}
