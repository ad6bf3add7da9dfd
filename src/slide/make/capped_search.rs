//! The limits for the searches that a climb makes.
//!
//! Each search gets only a little memory, so that none takes all the time. A cap on memory, unlike
//! one on time, ends a search at the same point in every run, so a seed stays repeatable.

use crate::runtime::budget::Budget;
use crate::runtime::hill_climbing::CHILDREN_PER_GENERATION;
use crate::{Limit, Limits};

/// The memory for exploring a child. One whose positions take more is skipped, which loses little,
/// because a hard board is seldom roomy.
pub(super) const MEMORY_FOR_EXPLORING: u64 = 1 << 20;

/// The memory for solving a board: to play it on, or to tell whether a piece is idle or the board
/// is new. This is for boards that have proved their worth, so it may be larger.
pub(super) const MEMORY_FOR_SOLVING: u64 = 8 << 20;

/// How many threads can each explore a child at the same time within the memory limit.
pub(super) fn threads_that_fit(limits: &Limits) -> usize {
    let most = limits.thread_count().min(CHILDREN_PER_GENERATION as usize);
    (1..=most)
        .rfind(|&threads| limits.allows_memory(threads as u64 * MEMORY_FOR_EXPLORING))
        .unwrap_or(1)
}

/// What one search may use.
pub(super) struct CappedSearch {
    pub limits: Limits,
    /// Whether its memory is bounded by the maker's cap. If not, the caller's own limit is lower.
    is_capped: bool,
}

impl CappedSearch {
    /// It runs on one thread, so that its plan and its memory are always the same, and it reports
    /// no progress.
    pub fn new(budget: &Budget, memory_cap: u64) -> Self {
        let mut limits = budget
            .limits
            .after(budget.elapsed())
            .threads(1)
            .on_progress(|_| {});
        let is_capped = limits.allows_memory(memory_cap);
        if is_capped {
            limits = limits.memory(memory_cap);
        }
        Self { limits, is_capped }
    }

    /// The limit that ended the search, as the climb should see it. The maker's cap is none of the
    /// caller's limits, so it becomes [`Limit::Effort`], which only skips the board.
    pub fn limit_for_climb(&self, limit: Limit) -> Limit {
        if self.is_capped && matches!(limit, Limit::Memory { .. }) {
            Limit::Effort
        } else {
            limit
        }
    }
}
