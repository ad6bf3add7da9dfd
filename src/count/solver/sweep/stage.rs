//! What the two sweeps have in common.

use super::brackets::Word;
use crate::Limit;

/// What one stage of a sweep did.
pub(super) struct Stage<C> {
    /// How often all counters were halved, to keep a floating-point bound in range.
    pub halvings: i32,
    /// After the last stage, the result.
    pub total: Option<C>,
}

/// A pass over the board with counters of one kind. A stage that fails leaves the counters as they were.
pub(super) trait Sweep<C> {
    fn stages(&self) -> usize;

    fn advance(&mut self, stage: usize) -> Result<Stage<C>, Limit>;

    /// Sets the counters as they stand before `stage`, and says whether every word is one that it can have there.
    fn load(
        &mut self,
        stage: usize,
        counters: &mut dyn Iterator<Item = (Word, C)>,
    ) -> Result<bool, Limit>;

    fn counters(&self, stage: usize) -> Box<dyn Iterator<Item = (Word, C)> + '_>;
}
