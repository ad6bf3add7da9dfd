//! Additive pattern databases. The tiles are parted into groups, and a table says how many steps of a group's own tiles
//! take them home from any places. Each step moves one tile, so the sum over the groups never overshoots.

use std::ops::{BitAnd, BitOr, Not, Shl, Shr};

use super::Frame;
use crate::budget::Budget;
use crate::{Cell, Limit};

/// Where a tile's cell goes in an index: each tile of a group is a digit.
#[derive(Clone, Copy, Default)]
pub(super) struct Digit {
    pub group: u8,
    pub unit: u32,
}

pub(super) struct Patterns {
    pub frame: Frame,
    /// The most tiles in a group.
    pub group_size: usize,
    /// By the tile's home.
    pub digits: Vec<Digit>,
    /// Where each group's table begins.
    pub starts: Vec<u32>,
    pub steps: Vec<u8>,
}

/// Compact groups, whose tiles get in each other's way most. They begin far from the gap's home, so a small last one is
/// next to it, where tiles are put right last and at little cost.
fn groups(frame: Frame, size: usize) -> Vec<Vec<usize>> {
    let apart = |a: usize, b: usize| {
        let (a, b) = (Cell::at(a, frame.cols), Cell::at(b, frame.cols));
        (a.row.abs_diff(b.row), a.col.abs_diff(b.col))
    };
    let (mut left, mut groups): (Vec<usize>, _) = ((0..frame.cells).filter(|&home| home != frame.gap).collect(), vec![]);
    while !left.is_empty() {
        let mut group = Vec::new();
        while group.len() < size && !left.is_empty() {
            let spread = |home: usize| -> usize {
                group.iter().map(|&other| apart(home, other)).map(|(rows, cols)| rows * rows + cols * cols).sum()
            };
            let (next, _) = (left.iter().enumerate())
                .min_by_key(|&(_, &home)| (spread(home), std::cmp::Reverse(apart(home, frame.gap))))
                .expect("some are left");
            group.push(left.remove(next));
        }
        groups.push(group);
    }
    groups
}

impl Patterns {
    /// The entries of all tables, with those that no position has; `None` if an index would not hold them.
    pub fn bytes(frame: Frame, group_size: usize) -> Option<usize> {
        let (tiles, cells) = (frame.cells - 1, frame.cells as u32);
        let full = cells.checked_pow(group_size as u32)?.checked_mul((tiles / group_size) as u32)?;
        Some(full.checked_add(cells.pow((tiles % group_size) as u32))? as usize)
    }

    /// How many placements the building visits.
    pub fn placements(frame: Frame, group_size: usize) -> u64 {
        let each: u64 = (0..group_size).map(|placed| frame.cells.saturating_sub(placed) as u64).product();
        each * ((frame.cells - 1) / group_size) as u64
    }

    /// Groups of more than one tile need a board of at most 64 cells.
    pub fn new(frame: Frame, group_size: usize, budget: &Budget) -> Result<Self, Limit> {
        let bytes = Self::bytes(frame, group_size).unwrap_or(usize::MAX);
        let _memory = budget.claim(bytes)?;
        let (mut digits, mut starts, mut steps) = (vec![Digit::default(); frame.cells], vec![], vec![0; bytes]);
        let mut start = 0;
        for (number, group) in (0..).zip(groups(frame, group_size)) {
            let mut unit = 1;
            for &home in &group {
                digits[home] = Digit { group: number, unit };
                unit *= frame.cells as u32;
            }
            let table = &mut steps[start as usize..][..unit as usize];
            match (&group[..], frame.cells) {
                (&[home], _) => (0..).zip(table).for_each(|(cell, steps)| *steps = frame.distance(cell, home) as u8),
                (_, ..=16) => fill::<u16>(frame, &group, table, budget)?,
                (_, ..=32) => fill::<u32>(frame, &group, table, budget)?,
                _ => fill::<u64>(frame, &group, table, budget)?,
            }
            starts.push(start);
            start += unit;
        }
        Ok(Self { frame, group_size, digits, starts, steps })
    }
}

/// A bit for each cell.
trait Cells:
    Copy
    + Default
    + Eq
    + From<bool>
    + Into<u64>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
}

impl Cells for u16 {}
impl Cells for u32 {}
impl Cells for u64 {}

/// Breadth-first search from the group's homes. The gap moves among the other tiles for nothing, so a placement has a set
/// of cells for it, and its entry is the least over all of them.
fn fill<C: Cells>(frame: Frame, homes: &[usize], table: &mut [u8], budget: &Budget) -> Result<(), Limit> {
    let (Frame { cells, cols, gap }, none, bit) = (frame, C::default(), |cell: usize| C::from(true) << cell);
    let _memory = budget.claim(table.len() * 2 * size_of::<C>() + table.len() / 4)?;
    let all_but = |col: usize| (0..cells).filter(|cell| cell % cols != col).fold(none, |all, cell| all | bit(cell));
    let (board, not_left, not_right) = (all_but(cols), all_but(0), all_but(cols - 1));
    let around = |set: C| (set & not_left) >> 1 | (set & not_right) << 1 | set >> cols | set << cols;
    let index_of = |places: &[usize]| places.iter().rev().fold(0, |index, place| index * cells + place);
    // For each placement: the gap's cells that have been reached, and those that have been searched from. A step changes
    // the colour of one tile's cell, so no placement is in two layers in a row, and one such pair serves both.
    let mut gaps = vec![[none; 2]; table.len()];
    let (mut layer, mut next) = (vec![0u64; table.len().div_ceil(64)], vec![0u64; table.len().div_ceil(64)]);
    let (root, mut places) = (index_of(homes), homes.to_vec());
    (gaps[root][0], layer[root / 64]) = (bit(gap), 1 << (root % 64));
    for steps in 0.. {
        for (word, waiting) in layer.iter_mut().enumerate() {
            if word % 1024 == 1023 {
                budget.check()?;
            }
            while *waiting != 0 {
                let index = 64 * word + waiting.trailing_zeros() as usize;
                *waiting &= *waiting - 1;
                let (mut digits, mut open) = (index as u32, board);
                for place in &mut places {
                    (*place, digits) = ((digits % cells as u32) as usize, digits / cells as u32);
                    open = open & !bit(*place);
                }
                let [reached, searched] = gaps[index];
                let (mut region, mut before) = (reached & !searched, none);
                while region != before {
                    (before, region) = (region, (region | around(region)) & open);
                }
                gaps[index] = [reached | region; 2];
                if searched == none {
                    table[index] = steps;
                }
                let mut unit = 1;
                for &from in &places {
                    let mut targets: u64 = (around(bit(from)) & region).into();
                    while targets != 0 {
                        let moved = index - from * unit + targets.trailing_zeros() as usize * unit;
                        targets &= targets - 1;
                        next[moved / 64] |= u64::from(gaps[moved][0] & bit(from) == none) << (moved % 64);
                        gaps[moved][0] = gaps[moved][0] | bit(from);
                    }
                    unit *= cells;
                }
            }
        }
        std::mem::swap(&mut layer, &mut next);
        if layer.iter().all(|&waiting| waiting == 0) {
            break;
        }
    }
    Ok(())
}
