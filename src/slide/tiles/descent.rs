//! One round of IDA*: depth first through all plans that the patterns do not prove longer than a bound.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::patterns::Patterns;
use super::{Frame, MOST_CELLS};
use crate::budget::Budget;
use crate::crew::Crew;
use crate::{Cell, Direction, Limit};

/// The positions between two looks at the limits.
const STRETCH: u64 = 1 << 12;

/// For threads, a round is cut at this depth: into some thousand parts, so that none is a large share.
const SPLIT_DEPTH: usize = 10;

/// A byte indexes these without a check.
type ByByte<T> = [T; 256];

/// For each cell, the home of the tile on it. The gap's home stands for the gap.
pub(super) type Order = Vec<u8>;

/// A way to look at a position. A symmetry of the board that keeps the gap's home turns a position into one as far from
/// the goal, whose tiles fall into other groups.
struct View {
    cells: ByByte<u32>,
    /// For each tile, its group and its unit there.
    digits: ByByte<(u8, u32)>,
}

pub(super) struct Round<'a> {
    patterns: &'a Patterns,
    views: [View; 2],
    /// For each cell, those beside it, and their number.
    exits: ByByte<([u8; 4], u8)>,
    budget: &'a Budget<'a>,
    /// The positions visited, and how many are allowed.
    pub work: AtomicU64,
    allowance: u64,
    /// The first part that has a plan. Later ones give up, so the plan does not depend on the threads.
    winner: AtomicUsize,
}

pub(super) enum Ending {
    /// The root's number, and the cells that the gap goes to.
    Found(usize, Vec<u8>),
    /// No plan is shorter than this.
    AtLeast(u32),
    /// The allowance is used up.
    Tired,
}

/// Why a descent does not go on.
enum Halt {
    Found,
    Tired,
    Limit(Limit),
}

fn symmetry(frame: Frame) -> Vec<usize> {
    let (rows, cols) = (frame.cells / frame.cols, frame.cols);
    let image = |kind: usize, index: usize| {
        let Cell { row, col } = Cell::at(index, cols);
        let (row, col) = if kind & 4 != 0 { (col, row) } else { (row, col) };
        let (row, col) = (if kind & 2 != 0 { rows - 1 - row } else { row }, if kind & 1 != 0 { cols - 1 - col } else { col });
        row * cols + col
    };
    let kinds = if rows == cols { 8 } else { 4 };
    let kind = (1..kinds).rev().find(|&kind| image(kind, frame.gap) == frame.gap).unwrap_or(0);
    (0..frame.cells).map(|index| image(kind, index)).collect()
}

impl<'a> Round<'a> {
    pub fn new(patterns: &'a Patterns, allowance: u64, budget: &'a Budget) -> Self {
        let frame = patterns.frame;
        let view = |images: Vec<usize>| {
            let mut view = View { cells: [0; 256], digits: [(0, 0); 256] };
            for (index, image) in images.into_iter().enumerate() {
                let digit = patterns.digits[image];
                (view.cells[index], view.digits[index]) = (image as u32, (digit.group, digit.unit));
            }
            view
        };
        let mut exits = [([0; 4], 0); 256];
        for (index, (cells, count)) in exits.iter_mut().enumerate().take(frame.cells) {
            let size = (frame.cells / frame.cols, frame.cols);
            for to in Direction::ALL.iter().filter_map(|step| Cell::at(index, frame.cols).shifted(step.delta(), size)) {
                cells[usize::from(*count)] = to.index(frame.cols) as u8;
                *count += 1;
            }
        }
        let views = [view((0..frame.cells).collect()), view(symmetry(frame))];
        Self { patterns, views, exits, budget, work: 0.into(), allowance, winner: usize::MAX.into() }
    }

    /// Looks for a plan of at most `bound` steps from any of the roots, none of which has a shorter one.
    pub fn run(&self, roots: &[Order], bound: u32, crew: Option<&Crew>) -> Result<Ending, Limit> {
        let mut parts: Vec<(usize, Vec<u8>)> = (0..roots.len()).map(|root| (root, Vec::new())).collect();
        for _ in 0..crew.map_or(0, |_| SPLIT_DEPTH.min(bound as usize)) {
            let longer = |(root, way): &(usize, Vec<u8>)| {
                let gaps: Vec<u8> = [self.gap_of(&roots[*root])].into_iter().chain(way.iter().copied()).collect();
                let (cells, count) = self.exits[usize::from(gaps[way.len()])];
                let onward = cells.into_iter().take(count.into()).filter(|to| gaps.iter().nth_back(1) != Some(to));
                onward.map(|to| (*root, [&way[..], &[to]].concat())).collect::<Vec<_>>()
            };
            parts = parts.iter().flat_map(longer).collect();
        }
        let descend = |(part, (root, way)): (usize, (usize, Vec<u8>))| {
            let mut descent = Descent::new(self, part, &roots[root], &way);
            let halt = descent.begin(bound as i32 - way.len() as i32).err();
            self.work.fetch_add(descent.work % STRETCH, Relaxed);
            Ok(match halt {
                None => Ending::AtLeast(bound + descent.least_excess),
                Some(Halt::Found) => {
                    self.winner.fetch_min(part, Relaxed);
                    Ending::Found(root, way.into_iter().chain(descent.way_back.into_iter().rev()).collect())
                }
                Some(Halt::Tired) => Ending::Tired,
                Some(Halt::Limit(limit)) => return Err(limit),
            })
        };
        let parts = parts.into_iter().enumerate().collect();
        let mut endings = crew.unwrap_or(&Crew::new(1)).queue(parts, |part| (part.0, descend(part)));
        // A plan stands whatever became of the other parts, and a bound only if all were finished.
        endings.sort_unstable_by_key(|(part, ending)| match ending {
            Ok(Ending::Found(..)) => (0, *part),
            Err(_) => (1, 0),
            Ok(Ending::Tired) => (2, 0),
            Ok(Ending::AtLeast(steps)) => (3, *steps as usize),
        });
        endings.swap_remove(0).1
    }

    fn gap_of(&self, order: &[u8]) -> u8 {
        order.iter().position(|&home| usize::from(home) == self.patterns.frame.gap).expect("there is a gap") as u8
    }
}

struct Descent<'a> {
    round: &'a Round<'a>,
    steps: &'a [u8],
    part: usize,
    order: ByByte<u8>,
    /// The gap, and where it was before.
    gaps: [u8; 2],
    /// For each view and group.
    indices: [ByByte<u32>; 2],
    /// By how little a position was over the bound.
    least_excess: u32,
    way_back: Vec<u8>,
    work: u64,
}

impl<'a> Descent<'a> {
    fn new(round: &'a Round<'a>, part: usize, root: &[u8], way: &[u8]) -> Self {
        const { assert!(MOST_CELLS <= 256) };
        let (mut order, mut gaps, patterns) = ([0; 256], [round.gap_of(root); 2], round.patterns);
        order[..root.len()].copy_from_slice(root);
        for &to in way {
            order.swap(gaps[0].into(), to.into());
            gaps = [to, gaps[0]];
        }
        let indices = round.views.each_ref().map(|view| {
            let mut indices = [0; 256];
            indices[..patterns.starts.len()].copy_from_slice(&patterns.starts);
            for (cell, &tile) in order[..root.len()].iter().enumerate() {
                let (group, unit) = view.digits[usize::from(tile)];
                indices[usize::from(group)] += view.cells[cell] * unit;
            }
            indices
        });
        let least_excess = u32::from(u16::MAX);
        Self { round, steps: &patterns.steps, part, order, gaps, indices, least_excess, way_back: Vec::new(), work: 0 }
    }

    fn begin(&mut self, left: i32) -> Result<(), Halt> {
        self.look_up()?;
        let groups = self.round.patterns.starts.len();
        let sums = self.indices.map(|indices| indices[..groups].iter().map(|&at| i32::from(self.steps[at as usize])).sum());
        match i32::max(sums[0], sums[1]) - left {
            excess @ 1.. => self.least_excess = excess as u32,
            _ => self.descend(self.gaps, sums, left)?,
        }
        Ok(())
    }

    fn look_up(&self) -> Result<(), Halt> {
        let Round { budget, work, allowance, winner, .. } = self.round;
        budget.check().map_err(Halt::Limit)?;
        if work.load(Relaxed) > *allowance || winner.load(Relaxed) < self.part { Err(Halt::Tired) } else { Ok(()) }
    }

    /// `sums` are the two views' estimates, which are at most the steps that are `left`.
    fn descend(&mut self, [gap, came_from]: [u8; 2], sums: [i32; 2], left: i32) -> Result<(), Halt> {
        // Only a group at home has the entry 0.
        if sums[0] == 0 {
            return Err(Halt::Found);
        }
        self.work += 1;
        if self.work.is_multiple_of(STRETCH) {
            self.round.work.fetch_add(STRETCH, Relaxed);
            self.look_up()?;
        }
        let (Round { views, exits, .. }, left) = (self.round, left - 1);
        let (cells, count) = exits[usize::from(gap)];
        // All look-ups come before any branch on them, so that the waits for memory overlap.
        let (mut open, mut opened) = ([(0u8, [0u32; 2], [0i32; 2]); 4], 0);
        for &to in &cells[..usize::from(count).min(4)] {
            // A step straight back is in no shortest plan.
            if to == came_from {
                continue;
            }
            let (tile, mut indices, mut after) = (usize::from(self.order[usize::from(to)]), [0; 2], sums);
            for (number, view) in views.iter().enumerate() {
                let (group, unit) = view.digits[tile];
                let index = self.indices[number][usize::from(group)];
                indices[number] = index - view.cells[usize::from(to)] * unit + view.cells[usize::from(gap)] * unit;
                after[number] += i32::from(self.steps[indices[number] as usize]) - i32::from(self.steps[index as usize]);
            }
            let excess = after[0].max(after[1]) - left;
            self.least_excess = self.least_excess.min(((excess - 1) as u32).saturating_add(1));
            open[opened % 4] = (to, indices, after);
            opened += usize::from(excess <= 0);
        }
        for &(to, indices, after) in &open[..opened.min(4)] {
            let tile = self.order[usize::from(to)];
            let groups = views.each_ref().map(|view| usize::from(view.digits[usize::from(tile)].0));
            let before = [0, 1].map(|view| std::mem::replace(&mut self.indices[view][groups[view]], indices[view]));
            self.order[usize::from(gap)] = tile;
            self.descend([to, gap], after, left).inspect_err(|_| self.way_back.push(to))?;
            self.order[usize::from(to)] = tile;
            [self.indices[0][groups[0]], self.indices[1][groups[1]]] = before;
        }
        Ok(())
    }
}
