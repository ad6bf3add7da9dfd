//! The progress of a count of tilings, measured in rows.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::Limit;
use crate::runtime::budget::Budget;

/// A row with fewer columns than this is too little work to look at the clock for. Such rows are
/// counted in batches of [`NARROW_ROWS_PER_CHECK`].
const WIDE_ROW: usize = 32;
const NARROW_ROWS_PER_CHECK: usize = 64;

/// Counts the rows that are done, over all parts of a board, all primes and all threads.
pub(in crate::count) struct RowProgress<'a> {
    pub budget: &'a Budget<'a>,
    rows_done: AtomicUsize,
    total_rows: usize,
}

impl<'a> RowProgress<'a> {
    pub fn new(total_rows: usize, budget: &'a Budget<'a>) -> Self {
        Self {
            budget,
            rows_done: AtomicUsize::new(0),
            total_rows,
        }
    }

    /// Call it for each row. It reports the progress, and fails once a limit is reached.
    pub fn note_row(&self, row: usize, cols: usize) -> Result<(), Limit> {
        let batch = if cols < WIDE_ROW {
            NARROW_ROWS_PER_CHECK
        } else {
            1
        };
        if row % batch != batch - 1 {
            return Ok(());
        }
        let done = self.rows_done.fetch_add(batch, Relaxed);
        self.budget
            .report(|report| report.fraction = Some(done as f64 / self.total_rows as f64));
        self.budget.check()
    }
}
