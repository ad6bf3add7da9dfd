//! The bracket sweep over ranked words, for boards whose front is mostly free.
//!
//! The sweep snakes. In one *stage* it stays on one side of the board: out along a row, and back in along the next.
//! Then the matrix of counters is transposed, and the other side has its turn.

use rustc_hash::FxHashSet;

use super::brackets::{self, CLOSE, NONE, OPEN, Word};
use super::counter::Counter;
use super::group::{self, Group, Move, Row};
use super::halves::{self, Half};
use super::sweep::{Stage, Sweep};
use crate::Limit;
use crate::budget::{Budget, Claim};
use crate::count::Board;
use crate::crew::Crew;

/// The widest board whose half-words fit 32 bits.
pub(super) const WIDEST: usize = 30;

const SYMBOLS: usize = 3;

/// In a word as checkpoints hold it, each half has this many symbols' room: the active half first, then the resting one.
const HALF_SYMBOLS: usize = 16;
const HALF_BITS: usize = 2 * HALF_SYMBOLS;

/// All but this many symbols of a half split the groups. More groups mean more threads and a group that fits the cache,
/// but shorter rows.
const UNMARKED_SYMBOLS: usize = 7;

/// The counters of the stage before and of this one, with their padding and unused rows, as measured.
const COPIES: f64 = 2.7;

/// A cell at most doubles the sum of all counters, and a stage has at most 30, so a bound cannot overflow in this many.
const STAGES_PER_HALVING: usize = 8;

/// Reusing memory saves time on small boards; on large ones a third copy of the counters would cost too much.
const MOST_SPARE_BYTES: usize = 8 << 20;

/// The tables for both sides of a board.
pub(super) fn halves(cols: usize) -> [Half; 2] {
    [cols / 2, cols - cols / 2].map(|width| Half::new(width, width.saturating_sub(UNMARKED_SYMBOLS)))
}

pub(super) fn table_bytes(cols: usize) -> f64 {
    2.0 * halves::bytes(cols.div_ceil(2))
}

/// What the tables and the counters may take.
pub(super) fn bytes(cols: usize, bytes_each: usize) -> f64 {
    table_bytes(cols) + COPIES * brackets::word_counts(cols + 1)[cols + 1] * bytes_each as f64
}

/// A block of the matrix that is transposed as a whole: the rows of one group whose active words, less their last
/// symbol, are of one class, and have the same last symbol.
struct Block {
    group: usize,
    class: u32,
    /// As the other side sees it.
    last: u8,
    /// Each with the column that it becomes.
    rows: Vec<(Row, usize)>,
}

impl Block {
    /// What it takes once it is transposed, if no column is all zero.
    fn lines(&self, [active, resting]: [&Half; 2], lanes: usize) -> usize {
        let length = |half: &Half, class: u32| half.classes[class as usize].words.len();
        length(active, self.rows[0].0.class) * length(resting, self.class).div_ceil(lanes)
    }
}

pub(super) struct Dense<'a, C: Counter> {
    board: &'a Board,
    halves: &'a [Half; 2],
    modulus: C,
    /// The counters at the end of the last stage, and the memory of the one before.
    groups: Vec<Group<C>>,
    spare: Vec<Group<C>>,
    crew: &'a Crew,
    memory: Claim<'a>,
}

impl<'a, C: Counter> Dense<'a, C> {
    pub fn new(board: &'a Board, halves: &'a [Half; 2], modulus: C, crew: &'a Crew, budget: &'a Budget) -> Self {
        Self { board, halves, modulus, groups: Vec::new(), spare: Vec::new(), crew, memory: budget.empty_claim() }
    }

    /// The active half and the resting one in a stage.
    fn roles(&self, stage: usize) -> [&'a Half; 2] {
        [&self.halves[stage % 2], &self.halves[1 - stage % 2]]
    }

    fn moves(&self, stage: usize) -> Vec<Move> {
        let ((rows, cols), width) = (self.board.size(), self.halves[stage % 2].width);
        // Columns count from this side's edge.
        let has = |row: usize, col: usize| {
            self.board.has(row, if stage.is_multiple_of(2) { col } else { (cols - 1).wrapping_sub(col) })
        };
        let mut moves = Vec::new();
        if let Some(row) = stage.checked_sub(1) {
            for col in (0..width).rev().filter(|&col| has(row, col)) {
                let is_last = row + 1 == rows && !(0..col).any(|outer| has(row, outer));
                moves.push(Move { col, exits: [has(row, col.wrapping_sub(1)), has(row + 1, col)], is_last });
            }
        }
        for col in (0..width).filter(|&col| has(stage, col)) {
            let is_last = stage + 1 == rows && !(col + 1..cols).any(|inner| has(stage, inner));
            moves.push(Move { col, exits: [has(stage + 1, col), has(stage, col + 1)], is_last });
        }
        moves
    }

    /// Sorts the rows of the last stage by the group of this one that they go to.
    fn blocks(&self, was_active: &Half) -> Vec<Vec<Block>> {
        let of_group = |(group, source): (usize, &Group<C>)| {
            let (mut blocks, mut numbers) = (Vec::<Block>::new(), vec![usize::MAX; SYMBOLS * was_active.classes.len()]);
            for &row in &source.rows {
                let (class, column) = was_active.as_resting[row.rank as usize];
                let last = brackets::symbol(was_active.words[row.rank as usize].into(), was_active.width);
                let number = &mut numbers[SYMBOLS * class as usize + usize::from(last)];
                if *number == usize::MAX {
                    *number = blocks.len();
                    let rows = Vec::with_capacity(was_active.classes[class as usize].words.len());
                    // Seen from the other side, the sideways edge's bracket faces the other way.
                    blocks.push(Block { group, class, last: [NONE, CLOSE, OPEN][usize::from(last)], rows });
                }
                blocks[*number].rows.push((row, column as usize));
            }
            blocks
        };
        let mut by_group: Vec<Vec<Block>> = (0..was_active.groups).map(|_| Vec::new()).collect();
        for block in self.crew.map(self.groups.iter().enumerate().collect(), of_group).into_iter().flatten() {
            by_group[was_active.classes[block.class as usize].group as usize].push(block);
        }
        by_group
    }

    /// Transposes a block into `target`, a cache line of columns at a time, leaving out the columns that are all zero.
    fn transpose(&self, block: &Block, target: &mut Group<C>, [active, resting]: [&Half; 2], halvings: i32) {
        let source = &self.groups[block.group];
        let ranks = &active.classes[block.rows[0].0.class as usize].as_active[usize::from(block.last)];
        let mut strip = Vec::with_capacity(block.rows.len());
        for (line, ranks) in ranks.chunks(C::LANES).enumerate() {
            strip.clear();
            strip.extend(block.rows.iter().map(|(row, _)| source.lines(row)[line]));
            for (lane, &rank) in ranks.iter().enumerate() {
                if strip.iter().any(|line| line.as_ref()[lane] != C::default()) {
                    let row = target.blank_row(rank, block.class, resting);
                    for (line, &(_, column)) in strip.iter().zip(&block.rows) {
                        *target.at(&row, column) = line.as_ref()[lane].halved(halvings);
                    }
                    target.rows.push(row);
                }
            }
        }
    }
}

impl<C: Counter> Sweep<C> for Dense<'_, C> {
    fn advance(&mut self, stage: usize, budget: &Budget) -> Result<Stage<C>, Limit> {
        let (roles, moves) = (self.roles(stage), self.moves(stage));
        let lines = self.groups.iter().flat_map(|group| group.rows.iter().flat_map(|row| group.lines(row)));
        let halvings = if stage.is_multiple_of(STAGES_PER_HALVING) {
            C::excess(lines.flat_map(|line| line.as_ref()).copied())
        } else {
            0
        };
        let blocks = self.blocks(roles[1]);
        let mut next = std::mem::take(&mut self.spare);
        next.resize_with(blocks.len(), Group::default);
        let mut tasks: Vec<_> = next.iter_mut().zip(&blocks).collect();
        tasks.sort_by_key(|(_, blocks)| std::cmp::Reverse(blocks.iter().map(|block| block.rows.len()).sum::<usize>()));
        let results = self.crew.queue(tasks, |(group, blocks)| {
            group.reset(roles[1]);
            group.reserve(blocks.iter().map(|block| block.lines(roles, C::LANES)).sum());
            budget.check()?;
            blocks.iter().for_each(|block| self.transpose(block, group, roles, halvings));
            if group.rows.is_empty() { Ok(None) } else { group::sweep(group, &moves, roles, self.modulus, budget) }
        });
        let cycles = results.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten().next();
        self.memory.resize(next.iter().chain(&self.groups).map(Group::bytes).sum())?;
        self.spare = std::mem::replace(&mut self.groups, next);
        if self.spare.iter().map(Group::bytes).sum::<usize>() > MOST_SPARE_BYTES {
            self.spare.clear();
        }
        let is_over = moves.last().is_some_and(|last| last.is_last);
        Ok(Stage { halvings, cycles: is_over.then(|| cycles.unwrap_or_default()) })
    }

    /// The halves have the roles of the stage before.
    fn load(&mut self, stage: usize, counters: &mut dyn Iterator<Item = (Word, C)>) -> Result<bool, Limit> {
        let [active, resting] = self.roles(stage + 1);
        self.groups = (0..resting.groups).map(|_| Group::default()).collect();
        self.groups.iter_mut().for_each(|group| group.reset(resting));
        let (mut begun, mut bytes) = (FxHashSet::default(), 0);
        for (word, value) in counters {
            let (rank, place) = (active.ranks.get(&(word as u32)), resting.places.get(&((word >> HALF_BITS) as u32)));
            let fits = word >> (2 * HALF_BITS) == 0
                && brackets::height(word, HALF_SYMBOLS) == brackets::height(word >> HALF_BITS, HALF_SYMBOLS);
            let (Some(&rank), Some(&(class, column)), true) = (rank, place, fits) else { return Ok(false) };
            let number = resting.classes[class as usize].group;
            let group = &mut self.groups[number as usize];
            if group.rows.last().is_none_or(|row| row.rank != rank) {
                // A group has one row for a word, and its counters are stored together.
                if !begun.insert((number, rank)) {
                    return Ok(false);
                }
                bytes -= group.bytes();
                let row = group.blank_row(rank, class, resting);
                group.rows.push(row);
                bytes += group.bytes();
                self.memory.resize(bytes + 2 * begun.capacity() * size_of::<(u32, u32)>())?;
            }
            let row = group.rows[group.rows.len() - 1];
            *group.at(&row, column as usize) = value;
        }
        Ok(true)
    }

    fn counters(&self, stage: usize) -> Box<dyn Iterator<Item = (Word, C)> + '_> {
        let [active, resting] = self.roles(stage + 1);
        let rows = self.groups.iter().flat_map(|group| group.rows.iter().map(move |row| (group, row)));
        let all = rows.flat_map(move |(group, row)| {
            let words = resting.classes[row.class as usize].words.iter().enumerate();
            words.map(move |(column, &word)| {
                (Word::from(word) << HALF_BITS | Word::from(active.words[row.rank as usize]), group.get(row, column))
            })
        });
        Box::new(all.filter(|&(_, value)| value != C::default()))
    }
}
