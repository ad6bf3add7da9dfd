//! Additive pattern databases. The tiles are parted into groups, and a table says how many steps of a group's own tiles
//! take them home from any places. Each step moves one tile, so the sum over the groups never overshoots.

use super::Frame;
use super::detours::Detours;
use crate::grid::BitRow;
use crate::runtime::budget::Budget;
use crate::{Cell, Limit};

/// A way to look a position up. A symmetry of the board that keeps the gap's home turns a position into one as far from
/// the goal, whose tiles fall into other groups.
pub(super) struct View {
    /// By the tile's home.
    pub groups: Vec<u8>,
    /// For each tile and cell, what that adds to its group's index.
    pub terms: Vec<u32>,
}

pub(super) struct Patterns {
    pub frame: Frame,
    /// The most tiles in a group.
    pub group_size: usize,
    pub views: [View; 2],
    /// Where each group's table begins. Groups that are images of each other share one.
    pub starts: Vec<u32>,
    pub steps: Vec<u8>,
    /// Of up to two steps for each tile of a group: finding those is a small part of building the tables.
    pub detours: Detours,
}

/// Compact groups, whose tiles get in each other's way most: up and down bands two columns wide, and the gap's row last.
fn groups(frame: Frame, size: usize) -> Vec<Vec<usize>> {
    let (gap, mut homes) = (
        Cell::at(frame.gap, frame.cols),
        Vec::from_iter((0..frame.cells).filter(|&home| home != frame.gap)),
    );
    homes.sort_by_key(|&home| {
        let Cell { row, col } = Cell::at(home, frame.cols);
        let along = row.abs_diff(gap.row) as isize * if col / 2 % 2 == 0 { 1 } else { -1 };
        if row == gap.row {
            (frame.cols, -(col as isize), 0)
        } else {
            (col / 2, along, col)
        }
    });
    homes.chunks(size).map(<[usize]>::to_vec).collect()
}

/// For each symmetry of the board, the image of each cell. The first changes nothing.
fn symmetries(Frame { cells, cols, .. }: Frame) -> Vec<Vec<usize>> {
    let rows = cells / cols;
    let image = |kind: usize, Cell { row, col }| {
        let (row, col) = if kind & 4 != 0 {
            (col, row)
        } else {
            (row, col)
        };
        (if kind & 2 != 0 { rows - 1 - row } else { row }) * cols
            + if kind & 1 != 0 { cols - 1 - col } else { col }
    };
    (0..if rows == cols { 8 } else { 4 })
        .map(|kind| {
            (0..cells)
                .map(|cell| image(kind, Cell::at(cell, cols)))
                .collect()
        })
        .collect()
}

impl Patterns {
    /// The most bytes that such tables take; `None` if an index would not hold them.
    pub fn most_bytes(frame: Frame, group_size: usize) -> Option<u32> {
        let (cells, tiles, size) = (
            frame.cells as u32,
            frame.cells as u32 - 1,
            group_size as u32,
        );
        cells
            .checked_pow(size)?
            .checked_mul(tiles / size)?
            .checked_add(cells.pow(tiles % size))
    }

    /// About how many placements the building visits.
    pub fn placements(frame: Frame, group_size: usize) -> u64 {
        let each: u64 = (0..group_size)
            .map(|placed| (frame.cells - placed) as u64)
            .product();
        each * ((frame.cells - 1) / group_size) as u64
    }

    /// Groups of more than one tile need a board of at most 64 cells.
    pub fn new(frame: Frame, group_size: usize, budget: &Budget) -> Result<Self, Limit> {
        let (cells, symmetries, mut memory) =
            (frame.cells, symmetries(frame), budget.reserve_nothing());
        let mut own = View {
            groups: vec![0; cells],
            terms: vec![0; cells * cells],
        };
        let (mut starts, mut steps, mut built) =
            (Vec::new(), Vec::new(), Vec::<(Vec<usize>, u32)>::new());
        for (number, group) in (0..).zip(groups(frame, group_size)) {
            let is_image = |images: &[usize], homes: &[usize]| {
                homes.len() == group.len()
                    && group.iter().all(|&home| homes.contains(&images[home]))
            };
            if !built
                .iter()
                .any(|(homes, _)| symmetries.iter().any(|images| is_image(images, homes)))
            {
                let (start, length) = (steps.len(), cells.pow(group.len() as u32));
                memory.grow(length)?;
                steps.reserve_exact(length);
                steps.resize(start + length, 0);
                let table = &mut steps[start..];
                match (&group[..], cells) {
                    (&[home], _) => (0..)
                        .zip(table)
                        .for_each(|(cell, steps)| *steps = frame.distance(cell, home) as u8),
                    (_, ..=16) => fill::<u16>(frame, &group, table, budget)?,
                    (_, ..=32) => fill::<u32>(frame, &group, table, budget)?,
                    _ => fill::<u64>(frame, &group, table, budget)?,
                }
                built.push((group.clone(), start as u32));
            }
            let mut pairs = built
                .iter()
                .flat_map(|table| symmetries.iter().map(move |images| (images, table)));
            let (images, (homes, start)) = pairs
                .find(|(images, (homes, _))| is_image(images, homes))
                .expect("it was built");
            for &tile in &group {
                let digit = homes
                    .iter()
                    .position(|&home| home == images[tile])
                    .expect("it is an image");
                own.groups[tile] = number;
                (0..cells).for_each(|cell| {
                    own.terms[tile * cells + cell] = (images[cell] * cells.pow(digit as u32)) as u32
                });
            }
            starts.push(*start);
        }
        let images = symmetries
            .iter()
            .rfind(|images| images[frame.gap] == frame.gap)
            .expect("the first does");
        let terms = images
            .iter()
            .flat_map(|&tile| images.iter().map(move |&cell| tile * cells + cell))
            .map(|at| own.terms[at]);
        let turned = View {
            groups: images.iter().map(|&tile| own.groups[tile]).collect(),
            terms: terms.collect(),
        };
        Ok(Self {
            frame,
            group_size,
            views: [own, turned],
            starts,
            steps,
            detours: Detours::new(2 * group_size, budget)?,
        })
    }
}

/// Placements are taken this many at a time, so that the waits for memory overlap.
const BATCH: usize = 256;

/// Breadth-first search from the group's homes. The gap moves among the other tiles for nothing, so a placement has a set
/// of cells for it, and its entry is the least over all of them.
fn fill<C: BitRow>(
    frame: Frame,
    homes: &[usize],
    table: &mut [u8],
    budget: &Budget,
) -> Result<(), Limit> {
    let (Frame { cells, cols, .. }, none, bit) =
        (frame, C::default(), |cell: usize| C::from(true) << cell);
    let _memory = budget.reserve(table.len() * size_of::<C>() + table.len() / 4)?;
    let all_but = |col: usize| {
        (0..cells)
            .filter(|cell| cell % cols != col)
            .fold(none, |all, cell| all | bit(cell))
    };
    let (board, not_left, not_right) = (all_but(cols), all_but(0), all_but(cols - 1));
    // The cells from which a step right, left, down or up leads into the set.
    let beside = |set: C| {
        [
            (set & not_left) >> 1,
            (set & not_right) << 1,
            set >> cols,
            set << cols,
        ]
    };
    let offsets = [1, -1, cols as isize, -(cols as isize)];
    // For each placement, the gap's cells that have been reached. A step changes the colour of one tile's cell, so no
    // placement is in two layers in a row. Cells that were searched from before are searched from again, in vain.
    let mut gaps = vec![none; table.len()];
    let (mut layer, mut next) = (
        vec![0u64; table.len().div_ceil(64)],
        vec![0u64; table.len().div_ceil(64)],
    );
    let root = homes
        .iter()
        .rev()
        .fold(0, |index, home| index * cells + home);
    // The gap may end anywhere, so that the table also serves the images of the group.
    (gaps[root], layer[root / 64]) = (
        homes.iter().fold(board, |open, &home| open & !bit(home)),
        1 << (root % 64),
    );
    let (mut batch, mut moves, mut units) = (Vec::new(), Vec::new(), [0; 64]);
    for steps in 0.. {
        let mut words = layer.iter_mut().enumerate();
        for number in 0.. {
            batch.clear();
            while batch.len() < BATCH
                && let Some((word, waiting)) = words.find(|(_, waiting)| **waiting != 0)
            {
                while *waiting != 0 {
                    batch.push((64 * word + waiting.trailing_zeros() as usize, none, 0));
                    *waiting &= *waiting - 1;
                }
            }
            match (batch.is_empty(), number) {
                (true, 0) => return Ok(()),
                (true, _) => break,
                (false, _) if number % 16 == 15 => budget.check()?,
                (false, _) => {}
            }
            for (index, known, entry) in &mut batch {
                (*known, *entry) = (gaps[*index], table[*index]);
            }
            moves.resize(batch.len() * 4 * homes.len() + 1, (0, none));
            let mut count = 0;
            for &(index, reached, entry) in &batch {
                let (mut digits, mut open, mut unit) = (index as u32, board, 1);
                for _ in homes {
                    let place = (digits % cells as u32) as usize;
                    (digits, open, units[place % 64], unit) = (
                        digits / cells as u32,
                        open & !bit(place),
                        unit,
                        unit * cells as isize,
                    );
                }
                let (mut region, mut before) = (reached, none);
                let grown = |region: C| {
                    beside(region)
                        .into_iter()
                        .fold(region, |all, more| all | more)
                        & open
                };
                while region != before {
                    before = grown(grown(grown(region)));
                    region = grown(before);
                }
                gaps[index] = region;
                table[index] = if entry == 0 && index != root {
                    steps
                } else {
                    entry
                };
                for (can_step, offset) in beside(region).into_iter().zip(offsets) {
                    // Mostly there are one or two, and listing one that is not there is cheaper than a branch.
                    let mut movers: u64 = (can_step & board & !open).into();
                    loop {
                        for _ in 0..2 {
                            let from = movers.trailing_zeros() as usize % 64;
                            moves[count] = (
                                index.wrapping_add_signed(offset * units[from]) as u32,
                                bit(from % (8 * size_of::<C>())),
                            );
                            (count, movers) = (
                                count + usize::from(movers != 0),
                                movers & movers.wrapping_sub(1),
                            );
                        }
                        if movers == 0 {
                            break;
                        }
                    }
                }
            }
            for &(moved, vacated) in &moves[..count] {
                let reached = &mut gaps[moved as usize];
                next[moved as usize / 64] |= u64::from(*reached & vacated == none) << (moved % 64);
                *reached = *reached | vacated;
            }
        }
        std::mem::swap(&mut layer, &mut next);
    }
    Ok(())
}
