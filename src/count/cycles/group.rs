//! The counters of one group of resting words, and the steps on them: the dense sweep's hot loop.
//!
//! Each live active word has a row of counters, one for each resting word that fits it. A step renames rows, or adds one
//! to another in place. Rows that hold nothing do not exist, so holes make the work smaller.

use multiversion::multiversion;

use super::counter::Counter;
use super::halves::{Half, Step};
use crate::Limit;
use crate::budget::{Budget, bytes_of};

/// A free cell to sweep.
#[derive(Clone, Copy)]
pub(super) struct Move {
    /// Counted from the board's edge.
    pub col: usize,
    /// Whether a path may leave by the outer and by the inner of the two edges that the cell adds to the front.
    pub exits: [bool; 2],
    pub is_last: bool,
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

#[derive(Default)]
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
    fn join_across(&mut self, row: Row, (rank, bracket): (u32, u8), places: &mut [u32], resting: &Half, modulus: C) {
        let (class, columns) = &resting.classes[row.class as usize].flips[usize::from(bracket)];
        if places[rank as usize] == NO_ROW {
            let blank = self.blank_row(rank, *class, resting);
            self.deposit(blank, rank, places, modulus);
        }
        let target = self.rows[places[rank as usize] as usize];
        for (column, &flipped) in columns.iter().enumerate() {
            let value = self.get(&row, column);
            let sum = self.at(&target, flipped as usize);
            *sum = sum.add(value, modulus);
        }
        self.release(row);
    }
}

/// Sweeps the cells. At the board's last cell it gives the number of cycles, if this group holds it.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512vbmi2", "x86_64+avx2"))]
pub(super) fn sweep<C: Counter>(
    group: &mut Group<C>,
    moves: &[Move],
    halves: [&Half; 2],
    modulus: C,
    budget: &Budget,
) -> Result<Option<C>, Limit> {
    let [active, resting] = halves;
    let (mut places, mut before, mut forks) = (vec![NO_ROW; active.words.len()], Vec::new(), Vec::new());
    for &Move { col, exits, is_last } in moves {
        if group.lines.len() > 4096 {
            budget.check()?;
        }
        let steps = &active.steps[col][..];
        if is_last {
            // The empty resting word is the first of the first class.
            let is_cycle =
                |row: &&Row| row.class == 0 && matches!(steps[row.rank as usize], Step::Loop { is_alone: true });
            return Ok(group.rows.iter().find(is_cycle).map(|row| group.get(row, 0)));
        }
        std::mem::swap(&mut before, &mut group.rows);
        for row in before.drain(..) {
            let rank = match (steps[row.rank as usize], exits) {
                (Step::Start(rank), [true, true]) | (Step::Join(rank), _) => rank,
                (Step::Continue([outer, inner]), [true, true]) => {
                    if places[outer as usize] == NO_ROW {
                        forks.push((group.rows.len(), inner));
                    }
                    outer
                }
                (Step::Continue([rank, _]), [true, false]) | (Step::Continue([_, rank]), [false, true]) => rank,
                (Step::JoinAcross(rank, bracket), _) => {
                    group.join_across(row, (rank, bracket), &mut places, resting, modulus);
                    continue;
                }
                _ => {
                    group.release(row);
                    continue;
                }
            };
            group.deposit(row, rank, &mut places, modulus);
        }
        group.rows.iter().for_each(|row| places[row.rank as usize] = NO_ROW);
        for (place, rank) in forks.drain(..) {
            let source = group.rows[place];
            let copy = group.allot(rank, source.class, source.lines);
            for line in 0..source.lines as usize {
                group.lines[copy.start as usize + line] = group.lines[source.start as usize + line];
            }
            group.rows.push(copy);
        }
    }
    Ok(None)
}
