//! The bracket sweep over ranked words, for boards whose front is mostly free.
//!
//! The sweep snakes. In one *stage* it stays on one side of the board: out along a row, and back in along the next.
//! Then the matrix of counters is transposed, and the other side has its turn.

use super::brackets::{self, Word};
use super::counter::Counter;
use super::group::{self, Group, Move, Row};
use super::halves::{self, Half};
use super::{Stage, Sweep};
use crate::Limit;
use crate::budget::{Budget, Claim};
use crate::count::Board;
use crate::crew::Crew;

/// The widest board whose half-words fit 32 bits.
pub(super) const WIDEST: usize = 30;

/// The tables for both sides of a board.
pub(super) fn halves(cols: usize) -> [Half; 2] {
    // More groups mean more threads and a group that fits the cache, but shorter rows.
    [cols / 2, cols - cols / 2].map(|width| Half::new(width, width.saturating_sub(7)))
}

pub(super) fn table_bytes(cols: usize) -> f64 {
    2.0 * halves::bytes(cols.div_ceil(2))
}

/// What the counters may take: the stage before and this one, with their padding and unused rows.
pub(super) fn counter_bytes(cols: usize, bytes_each: usize) -> f64 {
    2.7 * brackets::word_counts(cols + 1)[cols + 1] * bytes_each as f64
}

/// The rows that a group hands to one class of the next stage, with one last symbol.
struct Parcel {
    group: usize,
    class: u32,
    last: u8,
    rows: Vec<(Row, usize)>,
}

impl Parcel {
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
    fn parcels(&self, tiring: &Half) -> Vec<Vec<Parcel>> {
        let of_group = |(group, source): (usize, &Group<C>)| {
            let (mut parcels, mut numbers) = (Vec::<Parcel>::new(), vec![usize::MAX; 3 * tiring.classes.len()]);
            for &row in &source.rows {
                let (class, column) = tiring.rested[row.rank as usize];
                let last = brackets::symbol(tiring.words[row.rank as usize].into(), tiring.width);
                let number = &mut numbers[3 * class as usize + usize::from(last)];
                if *number == usize::MAX {
                    *number = parcels.len();
                    let rows = Vec::with_capacity(tiring.classes[class as usize].words.len());
                    // Seen from the other side, the sideways edge's bracket faces the other way.
                    parcels.push(Parcel { group, class, last: (3 - last) % 3, rows });
                }
                parcels[*number].rows.push((row, column as usize));
            }
            parcels
        };
        let mut by_group: Vec<Vec<Parcel>> = (0..tiring.groups).map(|_| Vec::new()).collect();
        for parcel in self.crew.map(self.groups.iter().enumerate().collect(), of_group).into_iter().flatten() {
            by_group[tiring.classes[parcel.class as usize].group as usize].push(parcel);
        }
        by_group
    }

    /// Transposes a parcel into `target`, a cache line of columns at a time, leaving out the columns that are all zero.
    fn unpack(&self, parcel: &Parcel, target: &mut Group<C>, [active, resting]: [&Half; 2], halvings: i32) {
        let source = &self.groups[parcel.group];
        let ranks = &active.classes[parcel.rows[0].0.class as usize].woken[usize::from(parcel.last)];
        let mut strip = Vec::with_capacity(parcel.rows.len());
        for (line, ranks) in ranks.chunks(C::LANES).enumerate() {
            strip.clear();
            strip.extend(parcel.rows.iter().map(|(row, _)| source.lines(row)[line]));
            for (lane, &rank) in ranks.iter().enumerate() {
                if strip.iter().any(|line| line.as_ref()[lane] != C::default()) {
                    let row = target.blank_row(rank, parcel.class, resting);
                    for (line, &(_, column)) in strip.iter().zip(&parcel.rows) {
                        *target.at(&row, column) = line.as_ref()[lane].halved(halvings);
                    }
                    target.rows.push(row);
                }
            }
        }
    }
}

impl<C: Counter> Sweep for Dense<'_, C> {
    fn advance(&mut self, stage: usize, budget: &Budget) -> Result<Stage, Limit> {
        let (roles, moves) = (self.roles(stage), self.moves(stage));
        let lines = self.groups.iter().flat_map(|group| group.rows.iter().flat_map(|row| group.lines(row)));
        // A cell at most doubles the sum of all counters, so eight stages cannot overflow.
        let halvings =
            if stage.is_multiple_of(8) { C::excess(lines.flat_map(|line| line.as_ref()).copied()) } else { 0 };
        let parcels = self.parcels(roles[1]);
        let mut next = std::mem::take(&mut self.spare);
        next.resize_with(parcels.len(), Group::default);
        let mut tasks: Vec<_> = next.iter_mut().zip(&parcels).collect();
        tasks.sort_by_key(|(_, parcels)| {
            std::cmp::Reverse(parcels.iter().map(|parcel| parcel.rows.len()).sum::<usize>())
        });
        let results = self.crew.queue(tasks, |(group, parcels)| {
            group.reset(roles[1]);
            group.reserve(parcels.iter().map(|parcel| parcel.lines(roles, C::LANES)).sum());
            budget.check()?;
            parcels.iter().for_each(|parcel| self.unpack(parcel, group, roles, halvings));
            if group.rows.is_empty() { Ok(None) } else { group::sweep(group, &moves, roles, self.modulus, budget) }
        });
        let cycles = results.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten().next();
        self.memory.resize(next.iter().chain(&self.groups).map(Group::bytes).sum())?;
        self.spare = std::mem::replace(&mut self.groups, next);
        // Reusing memory saves time on small boards; on large ones a third copy would cost too much.
        if self.spare.iter().map(Group::bytes).sum::<usize>() > 8 << 20 {
            self.spare.clear();
        }
        let is_over = moves.last().is_some_and(|last| last.is_last);
        Ok(Stage { halvings, cycles: is_over.then(|| cycles.unwrap_or_default().to_bits()) })
    }

    /// A word here is the active half of the stage before in its low 32 bits, and the resting half above them.
    fn load(&mut self, stage: usize, counters: &mut dyn Iterator<Item = (Word, u64)>) -> Option<()> {
        let [active, resting] = self.roles(stage + 1);
        self.groups = (0..resting.groups).map(|_| Group::default()).collect();
        self.groups.iter_mut().for_each(|group| group.reset(resting));
        for (word, value) in counters {
            let (rank, (class, column)) =
                (*active.ranks.get(&(word as u32))?, *resting.places.get(&((word >> 32) as u32))?);
            if brackets::height(word, 16) != brackets::height(word >> 32, 16) {
                return None;
            }
            let group = &mut self.groups[resting.classes[class as usize].group as usize];
            if group.rows.last().is_none_or(|row| (row.rank, row.class) != (rank, class)) {
                let row = group.blank_row(rank, class, resting);
                group.rows.push(row);
            }
            let row = *group.rows.last()?;
            *group.at(&row, column as usize) = C::from_bits(value);
        }
        Some(())
    }

    fn counters(&self, stage: usize) -> Box<dyn Iterator<Item = (Word, u64)> + '_> {
        let [active, resting] = self.roles(stage + 1);
        let rows = self.groups.iter().flat_map(|group| group.rows.iter().map(move |row| (group, row)));
        let all = rows.flat_map(move |(group, row)| {
            let words = resting.classes[row.class as usize].words.iter().enumerate();
            words.map(move |(column, &word)| {
                (Word::from(word) << 32 | Word::from(active.words[row.rank as usize]), group.get(row, column).to_bits())
            })
        });
        Box::new(all.filter(|&(_, value)| value != 0))
    }
}
