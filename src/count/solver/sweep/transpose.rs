//! Between two stages of the dense sweep, the columns of the counters become rows.

use multiversion::multiversion;

use super::counter::Counter;
use super::group::{Group, NO_ROW};
use super::halves::{Half, TAILS, mirrored};
use crate::runtime::budget::bytes_of;
use crate::runtime::thread_pool::ThreadPool;

const MOST_LANES: usize = 16;

/// What is transposed as a whole: the rows of one group whose active words, less their tails, are of one class, and have
/// the same tail.
struct Block {
    group: usize,
    /// Of its rows now, and afterwards.
    classes: [u32; 2],
    /// As the other side sees it.
    tail: usize,
    /// Where its part of the group's `starts` begins.
    first: usize,
}

/// The rows of the last stage, sorted for this one.
pub(super) struct Blocks<'a, C: Counter> {
    sources: &'a [Group<C>],
    /// The active half and the resting one in this stage.
    roles: [&'a Half; 2],
    /// By the group that they go to.
    blocks: Vec<Vec<Block>>,
    /// By the group that they come from. For each column of each block, the first line of the row that it was, if any.
    starts: Vec<Vec<u32>>,
}

impl<'a, C: Counter> Blocks<'a, C> {
    pub fn new(sources: &'a [Group<C>], roles: [&'a Half; 2], pool: &ThreadPool) -> Self {
        let was_active = roles[1];
        let of_group = |(group, source): (usize, &Group<C>)| {
            let (mut blocks, mut starts) = (Vec::new(), Vec::with_capacity(2 * source.rows.len()));
            let mut firsts = vec![usize::MAX; TAILS * was_active.classes.len()];
            for row in &source.rows {
                let ((class, column), tail) = (
                    was_active.as_resting[row.rank as usize],
                    was_active.tail(row.rank),
                );
                let first = &mut firsts[TAILS * class as usize + tail];
                if *first == usize::MAX {
                    let resting = &was_active.classes[class as usize];
                    let tail = usize::from(mirrored(tail as u8 & 3) | resting.ends << 2);
                    *first = starts.len();
                    blocks.push(Block {
                        group,
                        classes: [row.class, class],
                        tail,
                        first: *first,
                    });
                    starts.resize(*first + resting.words.len(), NO_ROW);
                }
                starts[*first + column as usize] = row.start;
            }
            (blocks, starts)
        };
        let (all, starts): (Vec<_>, _) = pool
            .map(sources.iter().enumerate().collect(), of_group)
            .into_iter()
            .unzip();
        let mut blocks: Vec<Vec<Block>> = (0..was_active.groups).map(|_| Vec::new()).collect();
        for block in all.into_iter().flatten() {
            blocks[was_active.classes[block.classes[1] as usize].group as usize].push(block);
        }
        Self {
            sources,
            roles,
            blocks,
            starts,
        }
    }

    pub fn bytes(&self) -> usize {
        self.blocks
            .iter()
            .map(bytes_of)
            .chain(self.starts.iter().map(bytes_of))
            .sum()
    }

    /// What a group will take, if no column is all zero.
    pub fn lines(&self, group: usize) -> usize {
        let length = |block: &Block, side: usize| {
            self.roles[side].classes[block.classes[side] as usize]
                .words
                .len()
        };
        self.blocks[group]
            .iter()
            .map(|block| length(block, 0) * length(block, 1).div_ceil(C::LANES))
            .sum()
    }

    /// Makes `target` the counters of that group before the stage.
    pub fn gather(&self, group: usize, target: &mut Group<C>, halvings: i32) {
        target.reset(self.roles[1]);
        target.reserve(self.lines(group));
        transpose(self, &self.blocks[group], target, halvings);
    }
}

/// Goes by squares of a line's length, and leaves out the columns that are all zero.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512vbmi2", "x86_64+avx2"))]
fn transpose<C: Counter>(
    all: &Blocks<'_, C>,
    blocks: &[Block],
    target: &mut Group<C>,
    halvings: i32,
) {
    let ([active, resting], zeros) = (all.roles, C::Line::default());
    let mut squares = Squares([[C::default(); MOST_LANES * MOST_LANES]; 2]);
    for &Block {
        group,
        classes: [was, class],
        tail,
        first,
    } in blocks
    {
        let starts = &all.starts[group][first..][..resting.classes[class as usize].words.len()];
        for (line, ranks) in active.classes[was as usize].as_active[tail]
            .chunks(C::LANES)
            .enumerate()
        {
            // No group has a line as late as `NO_ROW`.
            let source = |start: u32| {
                all.sources[group]
                    .lines
                    .get(line.saturating_add(start as usize))
                    .unwrap_or(&zeros)
                    .as_ref()
            };
            let mut seen = zeros;
            for &start in starts {
                for (seen, &value) in seen.as_mut().iter_mut().zip(source(start)) {
                    *seen = if value == C::default() { *seen } else { value };
                }
            }
            let (begun, mut lanes) = (target.rows.len(), [0; MOST_LANES]);
            for (lane, &rank) in ranks
                .iter()
                .enumerate()
                .filter(|&(lane, _)| seen.as_ref()[lane] != C::default())
            {
                lanes[target.rows.len() - begun] = lane;
                let row = target.allot(rank, class, starts.len().div_ceil(C::LANES) as u32);
                target.rows.push(row);
            }
            if target.rows.len() == begun {
                continue;
            }
            for (number, starts) in starts.chunks(C::LANES).enumerate() {
                for (lane, values) in squares.0[0]
                    .chunks_exact_mut(C::LANES)
                    .take(C::LANES)
                    .enumerate()
                {
                    values.copy_from_slice(source(starts.get(lane).copied().unwrap_or(NO_ROW)));
                }
                let square = squares.transposed();
                for (row, lane) in target.rows[begun..].iter().zip(lanes) {
                    let (line, values) = (
                        &mut target.lines[row.start as usize + number],
                        &square[lane * C::LANES..][..C::LANES],
                    );
                    line.as_mut()
                        .iter_mut()
                        .zip(values)
                        .for_each(|(counter, value)| *counter = value.halved(halvings));
                }
            }
        }
    }
}

/// A square of counters, and room to shuffle it.
#[repr(align(64))]
struct Squares<C>([[C; MOST_LANES * MOST_LANES]; 2]);

impl<C: Counter> Squares<C> {
    /// A riffle shuffle rotates the bits of each place by one, and compiles to vector instructions.
    #[inline(always)]
    fn transposed(&mut self) -> &[C] {
        let ([from, to], half) = (&mut self.0, C::LANES * C::LANES / 2);
        let (mut from, mut to) = (from, to);
        for _ in 0..C::LANES.ilog2() {
            for place in 0..half {
                (to[2 * place], to[2 * place + 1]) = (from[place], from[half + place]);
            }
            std::mem::swap(&mut from, &mut to);
        }
        from
    }
}
