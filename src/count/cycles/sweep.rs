//! What the two sweeps have in common.

use super::brackets::Word;
use crate::Limit;
use crate::budget::Budget;

/// What one stage of a sweep did.
pub(super) struct Stage<C> {
    /// How often all counters were halved, to keep a floating-point bound in range.
    pub halvings: i32,
    /// After the last stage, the result.
    pub cycles: Option<C>,
}

/// A pass over the board with counters of one kind. A stage that fails leaves the counters as they were.
pub(super) trait Sweep<C> {
    fn advance(&mut self, stage: usize, budget: &Budget) -> Result<Stage<C>, Limit>;

    /// Sets the counters as they stand before `stage`, and says whether every word is one that it can have there.
    fn load(&mut self, stage: usize, counters: &mut dyn Iterator<Item = (Word, C)>) -> Result<bool, Limit>;

    fn counters(&self, stage: usize) -> Box<dyn Iterator<Item = (Word, C)> + '_>;
}
