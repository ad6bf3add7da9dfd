//! The counters of one group of resting words, and the steps on them: the dense sweep's hot loop.
//!
//! Each live active word has a row of counters, one for each resting word that fits it. A step renames rows, or adds one
//! to another in place. Rows that hold nothing do not exist, so holes make the work smaller.

use std::hint::select_unpredictable;

use multiversion::multiversion;

use super::counter::Counter;
use super::halves::{Half, Kind, Step};
use super::visit::Visit;
use crate::Limit;
use crate::runtime::budget::{Budget, bytes_of};

/// A free cell to sweep.
#[derive(Clone, Copy)]
pub(super) struct Move {
    /// Its place counts from the board's edge, and it has two entries and two exits whatever lies beside it.
    pub visit: Visit,
    /// Whether links may leave by none of those, by the outer alone, by the inner alone, and by both.
    pub may_leave: [bool; 4],
}

#[derive(Clone, Copy, Default)]
pub(super) struct Row {
    /// Of its active word.
    pub rank: u32,
    pub class: u32,
    /// Its first line, and how many it has.
    pub start: u32,
    lines: u32,
}

#[derive(Clone, Default)]
pub(super) struct Group<C: Counter> {
    pub rows: Vec<Row>,
    pub lines: Vec<C::Line>,
    /// By class, the starts of the rows that were given up.
    unused: Vec<Vec<u32>>,
}

pub(super) const NO_ROW: u32 = u32::MAX;

/// The lines of a group that starts a stage with that many. The steps seldom add more than a quarter.
pub(super) fn with_room(lines: usize) -> usize {
    lines + lines / 4
}

impl<C: Counter> Group<C> {
    /// Empties it, but keeps its memory.
    pub fn reset(&mut self, resting: &Half) {
        self.rows.clear();
        self.lines.clear();
        self.unused.resize(resting.classes.len(), Vec::new());
        self.unused.iter_mut().for_each(Vec::clear);
    }

    /// Makes room in an empty group for this many lines and for what the steps add, so that they need not be moved.
    pub fn reserve(&mut self, lines: usize) {
        let wanted = with_room(lines);
        if self.lines.capacity() < wanted {
            // Growing the old memory would copy all of it.
            self.lines = Vec::new();
            self.lines.reserve_exact(wanted);
        }
    }

    pub fn bytes(&self) -> usize {
        bytes_of(&self.lines) + 2 * bytes_of(&self.rows) + bytes_of(&self.unused)
    }

    /// What it takes after [`Self::reserve`] for that many lines.
    pub fn bytes_for(&self, lines: usize) -> usize {
        self.bytes() + with_room(lines).saturating_sub(self.lines.capacity()) * size_of::<C::Line>()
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
    pub fn allot(&mut self, rank: u32, class: u32, lines: u32) -> Row {
        let start = self.unused[class as usize].pop().unwrap_or_else(|| {
            let start = self.lines.len();
            if self.lines.capacity() < start + lines as usize {
                // Doubling would waste too much of the memory limit.
                self.lines.reserve_exact(start / 8 + 16 * lines as usize);
            }
            self.lines
                .resize(start + lines as usize, C::Line::default());
            u32::try_from(start).expect("a group stays far below 256 GiB")
        });
        Row {
            rank,
            class,
            start,
            lines,
        }
    }

    /// A row of zeros that is not listed yet.
    #[inline(always)]
    pub fn blank_row(&mut self, rank: u32, class: u32, resting: &Half) -> Row {
        let row = self.allot(
            rank,
            class,
            resting.classes[class as usize]
                .words
                .len()
                .div_ceil(C::LANES) as u32,
        );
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

    #[inline(always)]
    fn add(&mut self, source: u32, target: Row, modulus: C) {
        for line in 0..target.lines as usize {
            let (addend, mut sum) = (
                self.lines[source as usize + line],
                self.lines[target.start as usize + line],
            );
            for lane in 0..C::LANES {
                sum.as_mut()[lane] = sum.as_ref()[lane].add(addend.as_ref()[lane], modulus);
            }
            self.lines[target.start as usize + line] = sum;
        }
    }

    #[inline(always)]
    fn add_across(&mut self, row: Row, target: Row, columns: &[u32], modulus: C) {
        for (column, &changed) in columns.iter().enumerate() {
            let value = self.get(&row, column);
            let sum = self.at(&target, changed as usize);
            *sum = sum.add(value, modulus);
        }
    }
}

/// Keeps an item or not without a branch: what becomes of a row cannot be predicted, and rows are often one line long.
struct Sieve<'a, T> {
    room: &'a mut [T],
    kept: usize,
}

impl<'a, T: Copy + Default> Sieve<'a, T> {
    #[inline(always)]
    fn new(room: &'a mut Vec<T>, most: usize) -> Self {
        room.resize(room.len().max(most), T::default());
        Self { room, kept: 0 }
    }

    #[inline(always)]
    fn offer(&mut self, item: T, is_kept: bool) {
        self.room[self.kept] = item;
        self.kept += usize::from(is_kept);
    }

    #[inline(always)]
    fn kept(self) -> &'a [T] {
        &self.room[..self.kept]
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
    // By rank, the place in `before` of the row that holds that word's sum. The last entry is for rows that go nowhere.
    let (mut heirs, nowhere) = (vec![0; active.words.len() + 1], active.words.len() as u32);
    // The rows before a cell, and for each the rank that it gets and the rank of its copy.
    let (mut before, mut fates) = (Vec::new(), Vec::<[u32; 2]>::new());
    let (mut kept, mut spent, mut forks) = (Vec::new(), Vec::new(), Vec::new());
    for &Move {
        visit: Visit {
            at, role, is_last, ..
        },
        may_leave: [none, outer, inner, both],
    } in moves
    {
        if group.lines.len() > 4096 {
            budget.check()?;
        }
        std::mem::swap(&mut before, &mut group.rows);
        // The rows for the cell to have two links come first, and then those for it to have one.
        let passing = if role.may_pass { before.len() } else { 0 };
        if role.ends_below > 0 {
            for place in 0..passing {
                let row @ Row { rank, .. } = before[place];
                if active.ends[rank as usize] < role.ends_below
                    && active.steps[at][1][rank as usize].kind != Kind::Dead
                {
                    before.push(group.copy(row, rank));
                }
            }
        }
        let is_renamed = [
            (Kind::Fork, both),
            (Kind::Pass, outer || inner),
            (Kind::Meet, none),
            (Kind::Finish, is_last),
        ];
        let renamed_kinds: u8 = is_renamed
            .iter()
            .map(|&(kind, is_renamed)| u8::from(is_renamed) << kind as u8)
            .sum();
        // Several plain loops, since in a single one each row would wait for the one before.
        let way = usize::from(!outer);
        fates.clear();
        for (rows, steps) in <[_; 2]>::from(before.split_at(passing))
            .into_iter()
            .zip(&active.steps[at])
        {
            fates.extend(rows.iter().map(|row| {
                let Step { kind, ranks, .. } = steps[row.rank as usize];
                [
                    select_unpredictable(renamed_kinds >> kind as u8 & 1 == 1, ranks[way], nowhere),
                    ranks[1],
                ]
            }));
        }
        // Of the rows that go to one word, the last takes up the others.
        (0..)
            .zip(&fates)
            .for_each(|(number, &[rank, _])| heirs[rank as usize] = number);
        heirs[nowhere as usize] = NO_ROW;
        let (mut kept, mut spent) = (
            Sieve::new(&mut kept, before.len()),
            Sieve::new(&mut spent, before.len()),
        );
        for (number, &[rank, _]) in (0..).zip(&fates) {
            let is_heir = heirs[rank as usize] == number;
            kept.offer(number, is_heir);
            spent.offer(number, !is_heir);
        }
        let (kept, spent) = (kept.kept(), spent.kept());
        let renamed = |&number: &u32| Row {
            rank: fates[number as usize][0],
            ..before[number as usize]
        };
        group.rows.clear();
        group.rows.extend(kept.iter().map(renamed));
        for &number in spent {
            let (row, [rank, _]) = (before[number as usize], fates[number as usize]);
            if rank != nowhere {
                group.add(row.start, before[heirs[rank as usize] as usize], modulus);
            } else if let step =
                active.steps[at][usize::from(number as usize >= passing)][row.rank as usize]
                && step.kind == Kind::MeetAcross
                && none
            {
                let changes =
                    &resting.classes[row.class as usize].changes[usize::from(step.bracket)];
                let (change, rank) = (&changes[usize::from(step.is_loosened)], step.ranks[0]);
                // An entry of `heirs` may be left from an earlier cell.
                let heir = heirs[rank as usize] as usize;
                let target = if fates.get(heir).is_some_and(|fate| fate[0] == rank) {
                    before[heir]
                } else {
                    let blank = group.blank_row(rank, change.0, resting);
                    heirs[rank as usize] = before.len() as u32;
                    before.push(blank);
                    fates.push([rank; 2]);
                    group.rows.push(blank);
                    blank
                };
                group.add_across(row, target, &change.1, modulus);
            }
            group.release(row);
        }
        let mut forks = Sieve::new(&mut forks, kept.len());
        for &number in kept.iter().filter(|_| inner) {
            forks.offer(
                number,
                fates[number as usize][0] != fates[number as usize][1],
            );
        }
        for &number in forks.kept() {
            let copy = group.copy(before[number as usize], fates[number as usize][1]);
            group.rows.push(copy);
        }
    }
    Ok(())
}
