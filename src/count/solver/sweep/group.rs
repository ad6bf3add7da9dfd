//! The counters of one group, and the steps on them: the dense sweep's hot loop. [`super::dense`]
//! explains the method and its terms.
//!
//! Each active word that some partial solution reaches has a *row* of counters, one for each
//! resting word of the class that fits it. A cell must move every row to the words that its own
//! word becomes. Moving counters is the cost, so a row stays where it is and is only given its new
//! rank. Counters are touched only where two rows go to one word, or one row goes to two. Rows that
//! nothing reaches do not exist, so holes in the board make the work smaller.
//!
//! **Invariant.** Between cells, a group lists at most one row for each rank, and the listed rows
//! do not overlap. Every other row that was ever allocated is on the free list of its class.
//!
//! # Example
//!
//! A cell reads the last two plugs of these active words. Links may leave it by either exit.
//!
//! ```text
//! before          goes to     and a copy to     after
//! (.)   [1 0]      ().         (.)              added to the next row, and freed
//! ().   [0 1]      ().         (.)              ().   [1 1]
//! (..   [2]        (()                          (()   [2]
//!                                               (.)   [1 1]   a new row
//! ```
//!
//! Of the rows that go to one word, the last is the *survivor*, and the others are added to it. The
//! copy is made after that, so it is made only once.

use std::hint::select_unpredictable;

use multiversion::multiversion;

use super::cell_step::CellStep;
use super::counter::Counter;
use super::halves::{HalfTables, RankedTransition, Sides, TransitionKind};
use crate::Limit;
use crate::runtime::budget::{Budget, bytes_of};

/// Stands for a missing row, where the first line or the number of a row is expected.
pub(super) const NO_ROW: u32 = u32::MAX;

/// In a group with more lines than this, a single cell is enough work to look at the limits.
const MOST_LINES_UNCHECKED: usize = 4096;

/// A free cell of the active side, and which of its two exits may have links. Holes, the border and
/// forced links rule some choices out.
#[derive(Clone, Copy)]
pub(super) struct DenseStep {
    /// Its position counts from the active side's border. It has two entries and two exits,
    /// whatever lies beside the cell.
    pub cell_step: CellStep,
    pub may_use_no_exit: bool,
    /// Whether a link may leave by the outer exit alone.
    pub may_use_outer_exit: bool,
    /// Whether a link may leave by the inner exit alone.
    pub may_use_inner_exit: bool,
    pub may_use_both_exits: bool,
}

impl DenseStep {
    /// A bit for each [`TransitionKind`] that is allowed at this cell and only renames a row.
    #[inline(always)]
    fn renaming_kinds(&self) -> u8 {
        let may_use_one_exit = self.may_use_outer_exit || self.may_use_inner_exit;
        u8::from(self.may_use_both_exits) << TransitionKind::Start as u8
            | u8::from(may_use_one_exit) << TransitionKind::Extend as u8
            | u8::from(self.may_use_no_exit) << TransitionKind::Join as u8
            | u8::from(self.cell_step.is_last) << TransitionKind::Finish as u8
    }
}

/// A handle to the counters of one active word.
#[derive(Clone, Copy, Default)]
pub(super) struct CounterRow {
    /// The rank of its active word.
    pub rank: u32,
    /// The class of resting words that are its columns.
    pub class: u32,
    /// Where its counters begin in [`CounterGroup::lines`].
    pub first_line: u32,
    line_count: u32,
}

/// The part of the matrix whose columns are one group of resting words.
#[derive(Clone, Default)]
pub(super) struct CounterGroup<C: Counter> {
    /// The rows in use, in no particular order.
    pub rows: Vec<CounterRow>,
    /// The counters of all rows, in use or freed.
    pub lines: Vec<C::Line>,
    /// By class, the first lines of the freed rows. All rows of a class have the same length.
    free_lists: Vec<Vec<u32>>,
}

/// The capacity for a group that starts a stage with that many lines. The cells of a stage seldom
/// add more than a quarter.
pub(super) fn with_room_to_grow(lines: usize) -> usize {
    lines + lines / 4
}

impl<C: Counter> CounterGroup<C> {
    /// Empties the group, but keeps its memory.
    pub fn reset(&mut self, resting: &HalfTables) {
        self.rows.clear();
        self.lines.clear();
        self.free_lists.resize(resting.classes.len(), Vec::new());
        self.free_lists.iter_mut().for_each(Vec::clear);
    }

    /// Makes room in an empty group for this many lines and for what a stage adds, so that the
    /// counters need not be moved later.
    pub fn make_room_for(&mut self, lines: usize) {
        let wanted = with_room_to_grow(lines);
        if self.lines.capacity() < wanted {
            // Growing the old buffer would copy all of it.
            self.lines = Vec::new();
            self.lines.reserve_exact(wanted);
        }
    }

    /// Its memory. The list of rows counts twice, because [`sweep`] holds an old and a new one.
    pub fn bytes(&self) -> usize {
        bytes_of(&self.lines) + 2 * bytes_of(&self.rows) + bytes_of(&self.free_lists)
    }

    /// What [`Self::bytes`] will be after [`Self::make_room_for`].
    pub fn bytes_with_room_for(&self, lines: usize) -> usize {
        let missing_lines = with_room_to_grow(lines).saturating_sub(self.lines.capacity());
        self.bytes() + missing_lines * size_of::<C::Line>()
    }

    #[inline(always)]
    pub fn counter(&self, row: &CounterRow, column: usize) -> C {
        self.lines[row.first_line as usize + column / C::LANES].as_ref()[column % C::LANES]
    }

    #[inline(always)]
    pub fn counter_mut(&mut self, row: &CounterRow, column: usize) -> &mut C {
        &mut self.lines[row.first_line as usize + column / C::LANES].as_mut()[column % C::LANES]
    }

    #[inline(always)]
    pub fn lines_of(&self, row: &CounterRow) -> &[C::Line] {
        &self.lines[row.first_line as usize..][..row.line_count as usize]
    }

    /// A row that the caller must fill, and add to [`Self::rows`]. A reused one still holds its old
    /// counters.
    #[inline(always)]
    pub fn allocate_row(&mut self, rank: u32, class: u32, line_count: u32) -> CounterRow {
        let first_line = self.free_lists[class as usize].pop().unwrap_or_else(|| {
            let end = self.lines.len();
            if self.lines.capacity() < end + line_count as usize {
                // Grow by an eighth and 16 rows. Doubling would waste too much of the memory limit.
                self.lines.reserve_exact(end / 8 + 16 * line_count as usize);
            }
            self.lines
                .resize(end + line_count as usize, C::Line::default());
            u32::try_from(end).expect("a group stays far below 256 GiB")
        });
        CounterRow {
            rank,
            class,
            first_line,
            line_count,
        }
    }

    /// A row of zeros, which the caller must add to [`Self::rows`].
    #[inline(always)]
    pub fn allocate_zeroed_row(
        &mut self,
        rank: u32,
        class: u32,
        resting: &HalfTables,
    ) -> CounterRow {
        let line_count = resting.class(class).words.len().div_ceil(C::LANES);
        let row = self.allocate_row(rank, class, line_count as u32);
        self.lines[row.first_line as usize..][..row.line_count as usize].fill(C::Line::default());
        row
    }

    /// A copy of a row under another rank. It is not in [`Self::rows`] yet.
    #[inline(always)]
    fn copy_row(&mut self, source: CounterRow, rank: u32) -> CounterRow {
        let copy = self.allocate_row(rank, source.class, source.line_count);
        for line in 0..source.line_count as usize {
            self.lines[copy.first_line as usize + line] =
                self.lines[source.first_line as usize + line];
        }
        copy
    }

    #[inline(always)]
    fn free_row(&mut self, row: CounterRow) {
        self.free_lists[row.class as usize].push(row.first_line);
    }

    /// Adds a row to another of the same class. The loop over the lanes compiles to vector
    /// instructions.
    #[inline(always)]
    fn add_row(&mut self, source_first_line: u32, target: CounterRow, modulus: C) {
        for line in 0..target.line_count as usize {
            let addend = self.lines[source_first_line as usize + line];
            let mut sum = self.lines[target.first_line as usize + line];
            for lane in 0..C::LANES {
                sum.as_mut()[lane] = sum.as_ref()[lane].add(addend.as_ref()[lane], modulus);
            }
            self.lines[target.first_line as usize + line] = sum;
        }
    }

    /// Adds a row to one of another class. `columns` says where each of its counters goes.
    #[inline(always)]
    fn scatter_row(&mut self, source: CounterRow, target: CounterRow, columns: &[u32], modulus: C) {
        for (column, &target_column) in columns.iter().enumerate() {
            let value = self.counter(&source, column);
            let sum = self.counter_mut(&target, target_column as usize);
            *sum = sum.add(value, modulus);
        }
    }
}

/// Collects some of the items that it is offered, without a branch. What becomes of a row cannot be
/// predicted, and rows are often only one line long, so a wrong guess would cost more than the row.
struct BranchlessFilter<'a, T> {
    buffer: &'a mut [T],
    length: usize,
}

impl<'a, T: Copy + Default> BranchlessFilter<'a, T> {
    #[inline(always)]
    fn new(buffer: &'a mut Vec<T>, most_offers: usize) -> Self {
        buffer.resize(buffer.len().max(most_offers), T::default());
        Self { buffer, length: 0 }
    }

    /// Always writes the item. One that is not kept is overwritten by the next.
    #[inline(always)]
    fn offer(&mut self, item: T, is_kept: bool) {
        self.buffer[self.length] = item;
        self.length += usize::from(is_kept);
    }

    #[inline(always)]
    fn kept(self) -> &'a [T] {
        &self.buffer[..self.length]
    }
}

/// Sweeps a group past the cells of `steps`.
///
/// Each cell takes several short loops over the rows, because in a single loop the processor would
/// have to wait for one row before it could begin the next. The loops are in one function so that
/// all of them are compiled for each set of vector instructions.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512bw+avx512vbmi2", "x86_64+avx2"))]
pub(super) fn sweep<C: Counter>(
    group: &mut CounterGroup<C>,
    steps: &[DenseStep],
    sides: Sides<'_>,
    modulus: C,
    budget: &Budget,
) -> Result<(), Limit> {
    let Sides { active, resting } = sides;
    // The rows as they were before the cell. A row's *number* is its index here.
    let mut old_rows = Vec::new();
    // By number: the rank that the row gets, and the rank that its copy would get.
    let mut new_ranks = Vec::<[u32; 2]>::new();
    // The rank given to a row that is not simply renamed. No word has it.
    let no_rank = active.active_words.len() as u32;
    // By rank: the number of the survivor. It is never cleared, so an entry may be out of date.
    let mut survivor_of = vec![0; active.active_words.len() + 1];
    let mut survivor_buffer = Vec::new();
    let mut other_buffer = Vec::new();
    let mut copied_buffer = Vec::new();

    for &step in steps {
        let CellStep {
            position, degrees, ..
        } = step.cell_step;
        if group.lines.len() > MOST_LINES_UNCHECKED {
            budget.check()?;
        }
        std::mem::swap(&mut old_rows, &mut group.rows);

        // 1. The first rows are those in which the cell gets two links, and in the rest it gets
        // one. If it may get either, the rows that allow one link are copied, so that each has one
        // fate.
        let two_link_rows = if degrees.two_links { old_rows.len() } else { 0 };
        if degrees.one_link_below > 0 {
            for number in 0..two_link_rows {
                let row = old_rows[number];
                let rank = row.rank as usize;
                if active.ends_behind[rank] < degrees.one_link_below
                    && active.transitions[position][1][rank].kind != TransitionKind::Impossible
                {
                    old_rows.push(group.copy_row(row, row.rank));
                }
            }
        }

        // 2. Look up the new rank of each row. A link that goes on takes the outer exit if it may.
        let renaming_kinds = step.renaming_kinds();
        let exit = usize::from(!step.may_use_outer_exit);
        let rows_by_degree = <[_; 2]>::from(old_rows.split_at(two_link_rows));
        new_ranks.clear();
        for (rows, table) in rows_by_degree
            .into_iter()
            .zip(&active.transitions[position])
        {
            new_ranks.extend(rows.iter().map(|row| {
                let RankedTransition { kind, ranks, .. } = table[row.rank as usize];
                let is_renamed = renaming_kinds >> kind as u8 & 1 == 1;
                [
                    select_unpredictable(is_renamed, ranks[exit], no_rank),
                    ranks[1],
                ]
            }));
        }

        // 3. Of the rows that go to one word, the last survives, and is renamed.
        for (number, &[rank, _]) in (0..).zip(&new_ranks) {
            survivor_of[rank as usize] = number;
        }
        survivor_of[no_rank as usize] = NO_ROW;
        let mut survivors = BranchlessFilter::new(&mut survivor_buffer, old_rows.len());
        let mut others = BranchlessFilter::new(&mut other_buffer, old_rows.len());
        for (number, &[rank, _]) in (0..).zip(&new_ranks) {
            let survives = survivor_of[rank as usize] == number;
            survivors.offer(number, survives);
            others.offer(number, !survives);
        }
        let survivors = survivors.kept();
        let others = others.kept();
        group.rows.clear();
        group
            .rows
            .extend(survivors.iter().map(|&number| CounterRow {
                rank: new_ranks[number as usize][0],
                ..old_rows[number as usize]
            }));

        // 4. Each other row is added to its survivor, or scattered into another class, or leads to
        // no solution. In every case it is then freed.
        for &number in others {
            let row = old_rows[number as usize];
            let [rank, _] = new_ranks[number as usize];
            if rank != no_rank {
                let survivor = old_rows[survivor_of[rank as usize] as usize];
                group.add_row(row.first_line, survivor, modulus);
            } else {
                let gets_one_link = number as usize >= two_link_rows;
                let table = &active.transitions[position][usize::from(gets_one_link)];
                let transition = table[row.rank as usize];
                if transition.kind == TransitionKind::JoinAcross && step.may_use_no_exit {
                    let relabellings =
                        &resting.class(row.class).relabellings[usize::from(transition.bracket)];
                    let relabelling = &relabellings[usize::from(transition.becomes_loose)];
                    let rank = transition.ranks[0];
                    // The entry is up to date only if that row really goes to this rank.
                    let survivor = survivor_of[rank as usize] as usize;
                    let target = if new_ranks.get(survivor).is_some_and(|new| new[0] == rank) {
                        old_rows[survivor]
                    } else {
                        let zeroed = group.allocate_zeroed_row(rank, relabelling.class, resting);
                        survivor_of[rank as usize] = old_rows.len() as u32;
                        old_rows.push(zeroed);
                        new_ranks.push([rank; 2]);
                        group.rows.push(zeroed);
                        zeroed
                    };
                    group.scatter_row(row, target, &relabelling.columns, modulus);
                }
            }
            group.free_row(row);
        }

        // 5. Where a link that took the outer exit may take the inner one instead, copy the sum.
        let mut copied = BranchlessFilter::new(&mut copied_buffer, survivors.len());
        if step.may_use_inner_exit {
            for &number in survivors {
                let [rank, copy_rank] = new_ranks[number as usize];
                copied.offer(number, rank != copy_rank);
            }
        }
        for &number in copied.kept() {
            let copy = group.copy_row(old_rows[number as usize], new_ranks[number as usize][1]);
            group.rows.push(copy);
        }
    }
    Ok(())
}
