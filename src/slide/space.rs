//! What the search needs of a way to hold positions.

use crate::{Cell, Limit};

/// A piece, and where it goes in its space's own numbering.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub piece: u16,
    pub place: u16,
}

/// The first parent's index in its layer, and where to note the parent and the turn of each new position.
pub(super) type History<'a> = (u32, Option<&'a mut Vec<(u32, Turn)>>);

/// Positions and their moves, with a memory of the layers nearby.
pub(super) trait Space {
    type Position;

    /// How many positions to expand at once.
    const BATCH: usize = 64;

    /// How many batches to expand between two looks at the limits.
    const BATCHES_PER_LOOK: usize = 16;

    /// A position to start from, by its pieces' anchors, noted as seen; `None` if it was seen before.
    fn root(&mut self, anchors: &[Cell]) -> Result<Option<Self::Position>, Limit>;

    fn forget(&mut self);

    fn next_layer(&mut self);

    /// Adds each new position that is one move from a parent to `next`.
    fn expand(
        &mut self,
        parents: &[Self::Position],
        next: &mut Vec<Self::Position>,
        history: History<'_>,
    ) -> Result<(), Limit>;

    fn is_goal(position: &Self::Position) -> bool;

    /// A goal position to search from, unless no move can lead out of the goal from it.
    fn as_exit(&self, position: &Self::Position) -> Option<Self::Position>;

    /// The number of positions, mirror images counted apart, when the search has found that many.
    fn distinct(&self, found: u64) -> u64;

    fn anchor(&self, turn: Turn) -> Cell;

    fn anchors(&self, position: &Self::Position) -> Vec<Cell>;

    fn position_bytes(&self) -> usize;
}
