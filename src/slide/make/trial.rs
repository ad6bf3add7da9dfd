//! The searches that a climb makes, each within a little memory so that none takes all the time.

use crate::runtime::budget::Budget;
use crate::runtime::hill_climbing::BROOD;
use crate::{Limit, Limits};

/// An arrangement whose positions take more memory is passed over. Hard ones are seldom roomy.
pub(super) const MEMORY_OF_A_CHILD: u64 = 1 << 20;

/// For a search that tells whether a piece is idle or a board is new. Few children get that far, so it may be larger.
pub(super) const MEMORY_OF_A_CHECK: u64 = 8 << 20;

/// The threads that can each explore a child at the same time within the memory limit.
pub(super) fn threads_that_fit(limits: &Limits) -> usize {
    let most = limits.thread_count().min(BROOD as usize);
    (1..=most)
        .rfind(|&threads| limits.allows_memory(threads as u64 * MEMORY_OF_A_CHILD))
        .unwrap_or(1)
}

/// What one search may use.
pub(super) struct Trial {
    pub limits: Limits,
    /// Whether its memory is bounded by the maker, and not by the caller.
    is_capped: bool,
}

impl Trial {
    /// It runs on one thread, so that its plan and its memory are always the same.
    pub fn new(budget: &Budget, memory: u64) -> Self {
        let limits = budget
            .limits
            .after(budget.elapsed())
            .threads(1)
            .on_progress(|_| {});
        let is_capped = limits.allows_memory(memory);
        Self {
            limits: if is_capped {
                limits.memory(memory)
            } else {
                limits
            },
            is_capped,
        }
    }

    /// The limit that ended the search, as the climb sees it: the maker's own cap is none of the caller's limits.
    pub fn blame(&self, limit: Limit) -> Limit {
        if self.is_capped && matches!(limit, Limit::Memory { .. }) {
            Limit::Effort
        } else {
            limit
        }
    }
}
