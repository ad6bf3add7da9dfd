//! How to sweep a board: trimmed, which way round, and by which method.

use super::brackets::LONGEST;
use super::halves::Half;
use super::states::States;
use super::visit::{Visit, visits};
use super::{dense, sparse};
use crate::count::solution::Links;
use crate::count::{Board, Family, Pattern};
use crate::runtime::budget::{Budget, Reservation, ThreadNeeds};
use crate::runtime::thread_pool::ThreadPool;
use crate::{Cell, Limit};

/// Nanoseconds, roughly, for a state in a hash table, for one in the dense rows, and for a byte of their tables.
const HASHED_STATE: f64 = 8.0;
const RANKED_STATE: f64 = 0.2;
const TABLE_BYTE: f64 = 2.0;

/// On narrower boards a stage is over before threads pay. Paths with a free end have as many states two columns sooner.
const NARROWEST_FOR_THREADS: usize = 14;

/// How many states a hash table meets is not known beforehand, and with many holes it is far below the estimate. So a
/// sparse sweep is refused only if the estimate is this many times too much.
const SPARSE_SLACK: usize = 1000;

/// The board is transposed first, and then turned upside down, so that a path's given ends can come late.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Orientation {
    pub is_transposed: bool,
    pub is_flipped: bool,
}

#[derive(Clone)]
pub(in crate::count) struct Course {
    pub(super) board: Board,
    pub(super) pattern: Pattern,
    /// The size of the user's board, and where on it the top left of this one is.
    whole: (usize, usize),
    corner: Cell,
    pub(super) orientation: Orientation,
    pub(super) is_dense: bool,
    /// The most edges that the front cuts.
    pub widest_front: usize,
    /// Estimates: the most words at a time, and the nanoseconds of a pass.
    most_states: f64,
    pub price: f64,
}

impl Course {
    /// `None` if the board plainly has no solution with a link in it.
    pub fn new(
        &Family { board, pattern }: &Family<'_>,
        budget: &Budget,
    ) -> Result<Option<Self>, Limit> {
        let Some(first) = board
            .cells()
            .next()
            .filter(|_| pattern.suits_colours(board))
        else {
            return Ok(None);
        };
        let _memory = budget.reserve(board.bytes_to_take_apart())?;
        let mut rest = board.clone();
        let (part, corner) = if pattern.is_connected() {
            rest.take_part(first, budget)?
        } else {
            board.trimmed(budget)?
        };
        let lack =
            |cell| usize::from(pattern.degree(cell)).saturating_sub(board.neighbours(cell).count());
        if (pattern.is_connected() && rest.holes.contains(&false))
            || board.sum_over_cells(budget, lack)? > pattern.free_ends()
        {
            return Ok(None);
        }
        let mut best = Self {
            board: part,
            pattern: pattern
                .with_ends_moved(|end| Cell::new(end.row - corner.row, end.col - corner.col)),
            whole: board.size(),
            corner,
            orientation: Orientation::default(),
            is_dense: false,
            widest_front: 0,
            most_states: 0.0,
            price: 0.0,
        };
        let states = States::new(
            pattern,
            best.board.cols.max(best.board.size().0).min(LONGEST) + 1,
        );
        best.appraise(&states, None, budget)?;
        let others = [(true, false), (false, true), (true, true)];
        for &(is_transposed, is_flipped) in
            &others[..if pattern.ends() == [None; 2] { 1 } else { 3 }]
        {
            let mut other = best.clone();
            other.turn(
                Orientation {
                    is_transposed,
                    is_flipped,
                },
                budget,
            )?;
            other.appraise(&states, None, budget)?;
            if other.price < best.price {
                best = other;
            }
        }
        Ok(Some(best))
    }

    fn turn(&mut self, to: Orientation, budget: &Budget) -> Result<(), Limit> {
        let from = std::mem::replace(&mut self.orientation, to);
        for (is_flip, is_due) in [
            (true, from.is_flipped),
            (false, from.is_transposed != to.is_transposed),
            (true, to.is_flipped),
        ] {
            let rows = self.board.size().0;
            if is_due && is_flip {
                self.pattern = self
                    .pattern
                    .with_ends_moved(|end| Cell::new(rows - 1 - end.row, end.col));
                self.board = self.board.upside_down();
            } else if is_due {
                self.pattern = self
                    .pattern
                    .with_ends_moved(|end| Cell::new(end.col, end.row));
                self.board = self.board.transposed();
            }
            budget.check_after(self.board.holes.len())?;
        }
        Ok(())
    }

    /// Estimates the work, by the method given or else by the faster.
    fn appraise(
        &mut self,
        states: &States,
        is_dense: Option<bool>,
        budget: &Budget,
    ) -> Result<(), Limit> {
        let ((rows, cols), mut widest_front) = (self.board.size(), 0);
        // For the sparse sweep and the dense one.
        let (mut sums, mut most, mut step) = ([0.0; 2], [0f64; 2], 0);
        for row in 0..rows {
            budget.check_at(row)?;
            let ends_above = self
                .pattern
                .given_ends()
                .filter(|end| end.row < row)
                .count();
            for visit in self.visits(row) {
                step += 1;
                budget.check_at(step)?;
                let count = states.count(visit.length, ends_above);
                (widest_front, sums[0], most[0]) = (
                    visit.length.max(widest_front),
                    sums[0] + count,
                    most[0].max(count),
                );
            }
            let count = states.count(cols + 1, ends_above);
            (sums[1], most[1]) = (sums[1] + count * cols as f64, most[1].max(count));
        }
        let prices = [
            HASHED_STATE * sums[0],
            RANKED_STATE * sums[1] + TABLE_BYTE * dense::table_bytes(self.pattern, cols),
        ];
        self.is_dense =
            is_dense.unwrap_or(dense::takes(self.pattern, cols) && prices[1] < prices[0]);
        let method = usize::from(self.is_dense);
        (self.widest_front, self.most_states, self.price) =
            (widest_front, most[method], prices[method]);
        Ok(())
    }

    /// Takes the way round and the method that a checkpoint was made with, whichever this version would choose.
    pub(super) fn follow(
        &mut self,
        orientation: Orientation,
        is_dense: bool,
        budget: &Budget,
    ) -> Result<(), Limit> {
        self.turn(orientation, budget)?;
        self.appraise(
            &States::new(self.pattern, LONGEST + 1),
            Some(is_dense),
            budget,
        )
    }

    pub(super) fn visits(&self, row: usize) -> impl Iterator<Item = Visit> {
        visits(&self.board, self.pattern, row)
    }

    /// The most memory that a sweep can need with counters of this size, and the claim for its tables. Fails if the
    /// work cannot fit the memory limit.
    pub(super) fn admit<'a>(
        &self,
        bytes_each: usize,
        budget: &'a Budget,
    ) -> Result<(usize, Reservation<'a>), Limit> {
        let tables = if self.is_dense {
            dense::table_bytes(self.pattern, self.board.cols)
        } else {
            0.0
        };
        let counters = match (self.is_dense, self.widest_front) {
            (true, _) => dense::COPIES * self.most_states * bytes_each as f64,
            (false, ..=LONGEST) => self.most_states * 2.5 * sparse::BYTES_PER_STATE as f64,
            (false, _) => f64::MAX,
        };
        let needed = (tables + counters) as usize;
        let surely_needed = if self.is_dense {
            needed
        } else {
            needed / SPARSE_SLACK
        };
        if needed == usize::MAX || !budget.limits.allows_memory(surely_needed as u64) {
            return Err(Limit::Memory {
                needed: needed as u64,
            });
        }
        Ok((
            counters as usize,
            budget.reserve(self.board.holes.len() + tables as usize)?,
        ))
    }

    /// The threads for a dense sweep whose counters take that many bytes.
    pub(super) fn pool<'a>(
        &self,
        halves: &[Half; 2],
        counter_bytes: usize,
        budget: &'a Budget,
    ) -> ThreadPool<'a> {
        let is_wide =
            self.board.cols + 2 * self.pattern.free_ends().min(1) >= NARROWEST_FOR_THREADS;
        let wanted = if is_wide {
            budget.limits.thread_count()
        } else {
            1
        };
        ThreadPool::within(
            budget,
            wanted,
            ThreadNeeds {
                shared: counter_bytes,
                buffers: dense::scratch_bytes(halves),
            },
        )
    }

    /// The same links on the user's board.
    pub(super) fn original_links(&self, links: &Links) -> Links {
        let original = |cell: Cell| {
            let row = if self.orientation.is_flipped {
                self.board.size().0 - 1 - cell.row
            } else {
                cell.row
            };
            let (row, col) = if self.orientation.is_transposed {
                (cell.col, row)
            } else {
                (row, cell.col)
            };
            Cell::new(self.corner.row + row, self.corner.col + col)
        };
        Links::of_pairs(self.whole, links.pairs().map(|pair| pair.map(original)))
    }

    /// The solutions are at most 2 to this power. Let each cell that has a link upwards or leftwards decide about one of
    /// them: those edges form a forest, in which the ends and the other edges leave no choice.
    pub(super) fn most_bits(&self, budget: &Budget) -> Result<u64, Limit> {
        let Self { board, pattern, .. } = self;
        let has_both = |Cell { row, col }| {
            board.has(row.wrapping_sub(1), col) && board.has(row, col.wrapping_sub(1))
        };
        let choices = board.sum_over_cells(budget, |cell| has_both(cell).into())?;
        Ok((choices + pattern.free_ends() * (board.holes.len().ilog2() as usize + 1)) as u64)
    }
}
