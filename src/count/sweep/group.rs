//! The counters of one group of resting words, and the steps on them: the dense sweep's hot loop.
//!
//! Each live active word has a row of counters, one for each resting word that fits it. A step renames rows, or adds one
//! to another in place. Rows that hold nothing do not exist, so holes make the work smaller.

use multiversion::multiversion;

use super::counter::Counter;
use super::halves::{Change, Half, Step};
use super::visit::Visit;
use crate::Limit;
use crate::budget::{Budget, bytes_of};

/// A free cell to sweep.
#[derive(Clone, Copy)]
pub(super) struct Move {
    /// Its place counts from the board's edge, and it has two entries and two exits whatever lies beside it.
    pub visit: Visit,
    /// Whether a link may leave by the outer and by the inner of those.
    pub is_open: [bool; 2],
}

#[derive(Clone, Copy)]
pub(super) struct Row {
    /// Of its active word.
    pub rank: u32,
    pub class: u32,
    /// Its first line, and how many it has.
    start: u32,
    lines: u32,
}

#[derive(Clone, Default)]
pub(super) struct Group<C: Counter> {
    pub rows: Vec<Row>,
    lines: Vec<C::Line>,
    /// By class, the starts of the rows that were given up.
    unused: Vec<Vec<u32>>,
}

const NO_ROW: u32 = u32::MAX;

impl<C: Counter> Group<C> {
    /// Empties it, but keeps its memory.
    pub fn reset(&mut self, resting: &Half) {
        self.rows.clear();
        self.lines.clear();
        self.unused.resize(resting.classes.len(), Vec::new());
        self.unused.iter_mut().for_each(Vec::clear);
    }

    /// Makes room for this many lines and for what the steps add, so that they need not be moved.
    pub fn reserve(&mut self, lines: usize) {
        self.lines.reserve_exact(lines + lines / 4);
    }

    pub fn bytes(&self) -> usize {
        bytes_of(&self.lines) + 2 * bytes_of(&self.rows)
    }

    #[inline(always)]
    pub fn get(&self, row: &Row, column: usize) -> C {
        self.lines[row.start as usize + column / C::LANES].as_ref()[column % C::LANES]
    }

    #[inline(always)]
    pub fn at(&mut self, row: &Row, column: usize) -> &mut C {
        &mut self.lines[row.start as usize + column / C::LANES].as_mut()[column % C::LANES]
    }

    #[inline(always)]
    pub fn lines(&self, row: &Row) -> &[C::Line] {
        &self.lines[row.start as usize..][..row.lines as usize]
    }

    /// A row that is not listed yet. If it is a used one, it holds what it held.
    #[inline(always)]
    fn allot(&mut self, rank: u32, class: u32, lines: u32) -> Row {
        let start = self.unused[class as usize].pop().unwrap_or_else(|| {
            let start = self.lines.len();
            if self.lines.capacity() < start + lines as usize {
                // Doubling would waste too much of the memory limit.
                self.lines.reserve_exact(start / 8 + 16 * lines as usize);
            }
            self.lines.resize(start + lines as usize, C::Line::default());
            u32::try_from(start).expect("a group stays far below 256 GiB")
        });
        Row { rank, class, start, lines }
    }

    /// A row of zeros that is not listed yet.
    #[inline(always)]
    pub fn blank_row(&mut self, rank: u32, class: u32, resting: &Half) -> Row {
        let row = self.allot(rank, class, resting.classes[class as usize].words.len().div_ceil(C::LANES) as u32);
        self.lines[row.start as usize..][..row.lines as usize].fill(C::Line::default());
        row
    }

    /// A copy that is not listed yet.
    #[inline(always)]
    fn copy(&mut self, source: Row, rank: u32) -> Row {
        let copy = self.allot(rank, source.class, source.lines);
        for line in 0..source.lines as usize {
            self.lines[copy.start as usize + line] = self.lines[source.start as usize + line];
        }
        copy
    }

    #[inline(always)]
    fn release(&mut self, row: Row) {
        self.unused[row.class as usize].push(row.start);
    }

    /// Makes `row` the row of the word `rank`, or adds it to the one that the word has.
    #[inline(always)]
    fn deposit(&mut self, row: Row, rank: u32, places: &mut [u32], modulus: C) {
        let place = &mut places[rank as usize];
        if *place == NO_ROW {
            *place = self.rows.len() as u32;
            return self.rows.push(Row { rank, ..row });
        }
        let target = self.rows[*place as usize];
        for line in 0..row.lines as usize {
            let (addend, mut sum) = (self.lines[row.start as usize + line], self.lines[target.start as usize + line]);
            for lane in 0..C::LANES {
                sum.as_mut()[lane] = sum.as_ref()[lane].add(addend.as_ref()[lane], modulus);
            }
            self.lines[target.start as usize + line] = sum;
        }
        self.release(row);
    }

    #[inline(always)]
    fn meet_across(&mut self, row: Row, rank: u32, change: &Change, places: &mut [u32], resting: &Half, modulus: C) {
        let (class, columns) = change;
        if places[rank as usize] == NO_ROW {
            let blank = self.blank_row(rank, *class, resting);
            self.deposit(blank, rank, places, modulus);
        }
        let target = self.rows[places[rank as usize] as usize];
        for (column, &changed) in columns.iter().enumerate() {
            let value = self.get(&row, column);
            let sum = self.at(&target, changed as usize);
            *sum = sum.add(value, modulus);
        }
        self.release(row);
    }
}

/// Sweeps the cells.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512vbmi2", "x86_64+avx2"))]
pub(super) fn sweep<C: Counter>(
    group: &mut Group<C>,
    moves: &[Move],
    halves: [&Half; 2],
    modulus: C,
    budget: &Budget,
) -> Result<(), Limit> {
    let [active, resting] = halves;
    let (mut places, mut forks) = (vec![NO_ROW; active.words.len()], Vec::new());
    // The rows before a cell, for it to have two links, and to have one.
    let mut before = [Vec::new(), Vec::new()];
    for &Move { visit: Visit { at, role, is_last, .. }, is_open } in moves {
        if group.lines.len() > 4096 {
            budget.check()?;
        }
        let [passing, ending] = &mut before;
        std::mem::swap(if role.may_pass { &mut *passing } else { &mut *ending }, &mut group.rows);
        if role.may_pass && role.ends_below > 0 {
            let may_end = |row: &&Row| {
                active.ends[row.rank as usize] < role.ends_below
                    && !matches!(active.steps[at][1][row.rank as usize], Step::Dead)
            };
            for &row in passing.iter().filter(may_end) {
                ending.push(group.copy(row, row.rank));
            }
        }
        for (rows, steps) in before.iter_mut().zip(&active.steps[at]) {
            for row in rows.drain(..) {
                let rank = match (steps[row.rank as usize], is_open) {
                    (Step::Fork(rank), [true, true]) | (Step::Meet(rank), _) => rank,
                    (Step::Pass([outer, inner]), [true, true]) => {
                        if places[outer as usize] == NO_ROW {
                            forks.push((group.rows.len(), inner));
                        }
                        outer
                    }
                    (Step::Pass([rank, _]), [true, false]) | (Step::Pass([_, rank]), [false, true]) => rank,
                    (Step::MeetAcross { rank, bracket, is_loosened }, _) => {
                        let change = &resting.classes[row.class as usize].changes[usize::from(bracket)];
                        group.meet_across(row, rank, &change[usize::from(is_loosened)], &mut places, resting, modulus);
                        continue;
                    }
                    (Step::Finish, _) if is_last => 0,
                    _ => {
                        group.release(row);
                        continue;
                    }
                };
                group.deposit(row, rank, &mut places, modulus);
            }
        }
        group.rows.iter().for_each(|row| places[row.rank as usize] = NO_ROW);
        for (place, rank) in forks.drain(..) {
            let copy = group.copy(group.rows[place], rank);
            group.rows.push(copy);
        }
    }
    Ok(())
}
