//! The sweep over ranked words, for boards whose front is mostly free.
//!
//! The sweep snakes. In one *stage* it stays on one side of the board: out along a row, and back in along the next.
//! Then the matrix of counters is transposed, and the other side has its turn.

use std::cmp::Reverse;
use std::sync::Mutex;

use rustc_hash::{FxHashMap, FxHashSet};

use super::brackets::{self, Word, placed, symbol};
use super::counter::{Counter, Weight};
use super::course::Course;
use super::group::{self, Group, Move, Row};
use super::halves::{self, Half, mirrored};
use super::sample::{Retrace, Walk};
use super::stage::{Stage, Sweep};
use super::transpose::Blocks;
use super::turn::Role;
use super::visit::Visit;
use crate::count::Pattern;
use crate::count::solver::edges::Forced;
use crate::runtime::budget::{Budget, HashTable, Reservation, StepCounter};
use crate::runtime::thread_pool::ThreadPool;
use crate::{Cell, Direction, Limit};

/// In a word as checkpoints hold it, each half has this many symbols' room: the active half first, then the resting one.
const HALF_SYMBOLS: usize = 16;
const HALF_BITS: usize = 2 * HALF_SYMBOLS;

/// All but this many symbols of a half split the groups. More groups mean more threads and a group that fits the cache,
/// but shorter rows.
const UNMARKED_SYMBOLS: usize = 7;
/// The same for patterns with two symbols: as many words.
const UNMARKED_BITS: usize = 10;

/// The counters of the stage before and of this one, with their padding and unused rows, as measured.
pub(super) const COPIES: f64 = 2.7;

/// A cell at most triples the sum of all counters, and a stage has at most 30, so a bound cannot overflow in this many.
const STAGES_PER_HALVING: usize = 8;

/// Up to this many bytes, each group simply keeps its memory from two stages before. The sizes of the groups change from
/// stage to stage, so that comes to about a third copy of the counters, which large boards cannot afford.
const MOST_SPARE_BYTES: usize = 8 << 20;

/// What a thread's lists take for each active word while it sweeps a group.
const SCRATCH_BYTES_PER_WORD: usize = 24;

/// Whether a board is so narrow that its active words fit 32 bits, and has two sides.
pub(super) fn takes(pattern: Pattern, cols: usize) -> bool {
    cols >= 2 && cols.div_ceil(2) + 1 + usize::from(pattern.is_paths()) <= HALF_SYMBOLS
}

/// The tables for both sides of a board.
pub(super) fn halves(course: &Course, budget: &Budget) -> Result<[Half; 2], Limit> {
    let (cols, unmarked) = (
        course.board.cols,
        if course.pattern.is_connected() {
            UNMARKED_SYMBOLS
        } else {
            UNMARKED_BITS
        },
    );
    let half = |width: usize| {
        Half::new(
            course.pattern,
            width,
            width.saturating_sub(unmarked),
            budget,
        )
    };
    let right = half(cols - cols / 2)?;
    Ok([
        if cols.is_multiple_of(2) {
            right.clone()
        } else {
            half(cols / 2)?
        },
        right,
    ])
}

/// What each thread holds while it sweeps a group, besides the counters.
pub(super) fn scratch_bytes([_, wider]: &[Half; 2]) -> usize {
    wider.words.len() * SCRATCH_BYTES_PER_WORD
}

fn bytes_of_all<C: Counter>(groups: &[Group<C>]) -> usize {
    groups.iter().map(Group::bytes).sum()
}

/// Hands the memory of the groups out again, the largest piece to the largest group, and frees the pieces that fit badly.
/// `sizes` are the lines that each group is going to have, with its number, in falling order.
fn redistribute<C: Counter>(groups: &mut [Group<C>], sizes: &[(usize, usize)]) {
    let mut pieces: Vec<_> = groups
        .iter_mut()
        .map(|group| std::mem::take(&mut group.lines))
        .collect();
    pieces.sort_unstable_by_key(|piece| Reverse(piece.capacity()));
    for (&(lines, number), piece) in sizes.iter().zip(pieces) {
        if (group::with_room(lines)..=2 * lines).contains(&piece.capacity()) {
            groups[number].lines = piece;
        }
    }
}

pub(super) fn table_bytes(pattern: Pattern, cols: usize) -> f64 {
    2.0 * halves::bytes(pattern, cols.div_ceil(2))
}

pub(super) struct Dense<'a, C: Counter> {
    course: &'a Course,
    halves: &'a [Half; 2],
    forced: Option<&'a Forced>,
    modulus: C,
    /// The counters at the end of the last stage, and the memory of the one before.
    groups: Vec<Group<C>>,
    spare: Vec<Group<C>>,
    pool: &'a ThreadPool<'a>,
    budget: &'a Budget<'a>,
    memory: Reservation<'a>,
}

impl<'a, C: Counter> Dense<'a, C> {
    pub fn new(
        course: &'a Course,
        halves: &'a [Half; 2],
        modulus: C,
        pool: &'a ThreadPool<'a>,
        budget: &'a Budget,
    ) -> Self {
        Self {
            course,
            halves,
            forced: None,
            modulus,
            groups: Vec::new(),
            spare: Vec::new(),
            pool,
            budget,
            memory: budget.reserve_nothing(),
        }
    }

    /// Drops the words that go against these links, which are on no solution of the whole board.
    pub fn keeping_to(self, forced: Option<&'a Forced>) -> Self {
        Self { forced, ..self }
    }

    /// The active half and the resting one in a stage.
    fn roles(&self, stage: usize) -> [&'a Half; 2] {
        [&self.halves[stage % 2], &self.halves[1 - stage % 2]]
    }

    fn moves(&self, stage: usize) -> Vec<Move> {
        let (board, width, is_left) = (
            &self.course.board,
            self.halves[stage % 2].width,
            stage.is_multiple_of(2),
        );
        let (rows, cols) = board.size();
        // Columns count from this side's edge.
        let cell = |row: usize, col: usize| {
            Cell::new(
                row,
                if is_left {
                    col
                } else {
                    (cols - 1).wrapping_sub(col)
                },
            )
        };
        let has = |row: usize, col: usize| board.is_free(cell(row, col));
        let inwards = if is_left {
            Direction::Right
        } else {
            Direction::Left
        };
        let one = |row: usize, at: usize, ways: [Direction; 2], is_last: bool| {
            let cell = cell(row, at);
            let (role, length) = (Role::of(self.course.pattern, cell), cols + 1);
            // For each exit, whether it may be without a link, and with one.
            let [outer, inner] = ways.map(|way| match self.forced {
                Some(forced) => forced.choices(cell, way),
                None => [
                    true,
                    cell.shifted(way.delta(), (rows, cols))
                        .is_some_and(|next| board.is_free(next)),
                ],
            });
            let may_leave = std::array::from_fn(|exits| outer[exits % 2] && inner[exits / 2]);
            Move {
                visit: Visit {
                    cell,
                    role,
                    is_last,
                    at,
                    entries: 2,
                    exits: 2,
                    ways,
                    length,
                },
                may_leave,
            }
        };
        let mut moves = Vec::new();
        if let Some(row) = stage.checked_sub(1) {
            for col in (0..width).rev().filter(|&col| has(row, col)) {
                let is_last = row + 1 == rows && !(0..col).any(|outer| has(row, outer));
                moves.push(one(
                    row,
                    col,
                    [inwards.opposite(), Direction::Down],
                    is_last,
                ));
            }
        }
        for col in (0..width).filter(|&col| has(stage, col)) {
            let is_last = stage + 1 == rows && !(col + 1..cols).any(|inner| has(stage, inner));
            moves.push(one(stage, col, [Direction::Down, inwards], is_last));
        }
        moves
    }

    /// How often the counters are halved before a stage.
    fn halvings(&self, stage: usize) -> Result<i32, Limit> {
        let mut halvings = 0;
        let mut steps = StepCounter::default();
        for group in self
            .groups
            .iter()
            .filter(|_| stage.is_multiple_of(STAGES_PER_HALVING))
        {
            steps.add(group.lines.len(), self.budget)?;
            let lines = group.rows.iter().flat_map(|row| group.lines(row));
            halvings = halvings.max(C::excess(lines.flat_map(|line| line.as_ref()).copied()));
        }
        Ok(halvings)
    }

    /// The counters after a stage. It uses up the spare memory, also if it fails.
    fn swept(
        &mut self,
        stage: usize,
        moves: &[Move],
        halvings: i32,
    ) -> Result<Vec<Group<C>>, Limit> {
        let roles = self.roles(stage);
        let blocks = Blocks::new(&self.groups, roles, self.pool);
        let mut next = std::mem::take(&mut self.spare);
        next.resize_with(roles[1].groups, Group::default);
        let mut sizes: Vec<_> = (0..next.len())
            .map(|number| (blocks.lines(number), number))
            .collect();
        sizes.sort_by_key(|&(lines, _)| Reverse(lines));
        if bytes_of_all(&next) > MOST_SPARE_BYTES {
            redistribute(&mut next, &sizes);
        }
        let reserved: usize = sizes
            .iter()
            .map(|&(lines, number)| next[number].bytes_for(lines))
            .sum();
        let scratch = self.pool.threads() * scratch_bytes(self.halves);
        self.memory
            .resize(bytes_of_all(&self.groups) + blocks.bytes() + reserved + scratch)?;

        let memory = Mutex::new(&mut self.memory);
        let mut waiting: Vec<_> = next.iter_mut().map(Some).collect();
        let tasks = sizes
            .iter()
            .filter_map(|&(lines, number)| Some((lines, number, waiting[number].take()?)));
        let results = self.pool.queue(tasks.collect(), |(lines, number, group)| {
            self.budget.check()?;
            let claimed = group.bytes_for(lines);
            blocks.gather(number, group, halvings);
            if !group.rows.is_empty() {
                group::sweep(group, moves, roles, self.modulus, self.budget)?;
            }
            match group.bytes().saturating_sub(claimed) {
                0 => Ok(()),
                excess => memory.lock().expect("no thread has panicked").grow(excess),
            }
        });
        results.into_iter().collect::<Result<(), _>>()?;
        Ok(next)
    }
}

impl<C: Counter> Sweep<C> for Dense<'_, C> {
    fn stages(&self) -> usize {
        let rows = self.course.board.size().0;
        rows + usize::from(!self.moves(rows).is_empty())
    }

    fn advance(&mut self, stage: usize) -> Result<Stage<C>, Limit> {
        let moves = self.moves(stage);
        let halvings = self.halvings(stage)?;
        let has_spare = !self.spare.is_empty();
        let next = match self.swept(stage, &moves, halvings) {
            // Reused memory is larger than it has to be, so the stage may fit without it.
            Err(Limit::Memory { .. }) if has_spare => self.swept(stage, &moves, halvings)?,
            swept => swept?,
        };
        self.spare = std::mem::replace(&mut self.groups, next);
        // The empty word is the first active one, and the first of the first class and group.
        let (first, is_over) = (
            &self.groups[0],
            moves.last().is_some_and(|last| last.visit.is_last),
        );
        let total = || {
            first
                .rows
                .iter()
                .find(|row| row.rank == 0)
                .map(|row| first.get(row, 0))
                .unwrap_or_default()
        };
        Ok(Stage {
            halvings,
            total: is_over.then(total),
        })
    }

    /// The halves have the roles of the stage before.
    fn load(
        &mut self,
        stage: usize,
        counters: &mut dyn Iterator<Item = (Word, C)>,
    ) -> Result<bool, Limit> {
        let [active, resting] = self.roles(stage + 1);
        self.groups = (0..resting.groups).map(|_| Group::default()).collect();
        self.groups
            .iter_mut()
            .for_each(|group| group.reset(resting));
        let mut begun = FxHashSet::default();
        let mut bytes = bytes_of_all(&self.groups);
        for (word, value) in counters {
            let (rank, place) = (
                active.ranks.get(&(word as u32)),
                resting.places.get(&((word >> HALF_BITS) as u32)),
            );
            let fits = word >> (2 * HALF_BITS) == 0
                && brackets::height(word, active.width + 1)
                    == brackets::height(word >> HALF_BITS, resting.width);
            let (Some(&rank), Some(&(class, column)), true) = (rank, place, fits) else {
                return Ok(false);
            };
            if active.tail(rank) >> 2 != usize::from(resting.classes[class as usize].ends) {
                return Ok(false);
            }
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
                self.memory.resize(bytes + begun.bytes())?;
            }
            let row = group.rows[group.rows.len() - 1];
            *group.at(&row, column as usize) = value;
        }
        Ok(true)
    }

    fn counters(&self, stage: usize) -> Box<dyn Iterator<Item = (Word, C)> + '_> {
        let [active, resting] = self.roles(stage + 1);
        let rows = self
            .groups
            .iter()
            .flat_map(|group| group.rows.iter().map(move |row| (group, row)));
        let all = rows.flat_map(move |(group, row)| {
            let words = resting.classes[row.class as usize].words.iter().enumerate();
            words.map(move |(column, &word)| {
                (
                    Word::from(word) << HALF_BITS | Word::from(active.words[row.rank as usize]),
                    group.get(row, column),
                )
            })
        });
        Box::new(all.filter(|&(_, value)| value != C::default()))
    }
}

/// The first `length` symbols, as the other side sees them.
fn mirror_image(word: Word, length: usize) -> Word {
    (0..length)
        .map(|at| placed(mirrored(symbol(word, at)), length - 1 - at))
        .sum()
}

/// A walk's word is the whole front, read from the active side's edge.
impl Retrace for Dense<'_, Weight> {
    fn snapshot(&self) -> Result<Self, Limit> {
        let memory = self.budget.reserve(bytes_of_all(&self.groups))?;
        Ok(Self {
            groups: self.groups.clone(),
            spare: Vec::new(),
            memory,
            ..*self
        })
    }

    fn retrace(&self, stage: usize, walks: &mut [Walk]) -> Result<(), Limit> {
        let (roles @ [active, resting], moves) = (self.roles(stage), self.moves(stage));
        let place = |word: Word| {
            resting
                .places
                .get(&(mirror_image(word >> (2 * active.width + 2), resting.width) as u32))
        };
        // No step changes a walk's group, so only the groups that hold one are swept again.
        let blocks = Blocks::new(&self.groups, roles, self.pool);
        let _block_memory = self.budget.reserve(blocks.bytes())?;
        let mut tasks: Vec<_> = (0..resting.groups)
            .map(|number| (number, Vec::new()))
            .collect();
        for walk in walks {
            let &(class, _) = place(walk.word).expect("a walk is on a word");
            tasks[resting.classes[class as usize].group as usize]
                .1
                .push(walk);
        }
        tasks.retain(|(_, walks)| !walks.is_empty());
        let results = self.pool.queue(tasks, |(number, mut walks)| {
            let mut group = Group::default();
            let mut layers = Vec::new();
            let mut memory = self
                .budget
                .reserve(group.bytes_for(blocks.lines(number)) + scratch_bytes(self.halves))?;
            self.budget.check()?;
            blocks.gather(number, &mut group, 0);
            for one in &moves {
                memory.grow(group.bytes())?;
                layers.push(group.clone());
                group::sweep(&mut group, &[*one], roles, self.modulus, self.budget)?;
            }
            let mut steps = StepCounter::default();
            for (one, layer) in moves.iter().zip(layers).rev() {
                let rows: FxHashMap<u32, &Row> =
                    layer.rows.iter().map(|row| (row.rank, row)).collect();
                let counter = |word: Word| {
                    let &(class, column) = place(word)?;
                    let ends = placed(resting.classes[class as usize].ends, active.width + 1);
                    let rank = active
                        .ranks
                        .get(&((word & (placed(1, active.width + 1) - 1) | ends) as u32))?;
                    rows.get(rank)
                        .filter(|row| row.class == class)
                        .map(|row| layer.get(row, column as usize))
                };
                let (walks, weight) = (walks.iter_mut().map(|walk| &mut **walk), |word| {
                    counter(word).unwrap_or_default()
                });
                Walk::step_back_all(
                    walks,
                    &one.visit,
                    self.course.pattern,
                    weight,
                    &mut steps,
                    self.budget,
                )?;
            }
            walks
                .into_iter()
                .for_each(|walk| walk.word = mirror_image(walk.word, self.course.board.cols + 1));
            Ok(())
        });
        results.into_iter().collect()
    }
}
