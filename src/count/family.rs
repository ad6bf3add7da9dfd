//! All the solutions of one pattern on one board.

use super::{Board, Pattern};
use crate::InputError;

/// The tilings, cycles, covers or paths of a board.
///
/// ```
/// use gridwit::count::{Board, Pattern};
/// use gridwit::{Cell, Limits};
///
/// let (board, limits) = (Board::full(4, 4)?, Limits::default());
/// let paths = board.family(Pattern::Paths { from: Some(Cell::new(0, 0)), to: Some(Cell::new(3, 0)) })?;
/// assert_eq!(paths.count(None, &limits).count?.to_u64(), Some(8));
/// assert_eq!(paths.list(&limits).count(), 8);
/// assert_eq!(paths.samples(3, 1, &limits)?.len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Family<'a> {
    pub(crate) board: &'a Board,
    pub(crate) pattern: Pattern,
}

impl Board {
    /// Fails if an end of a path is no free cell.
    pub fn family(&self, pattern: Pattern) -> Result<Family<'_>, InputError> {
        pattern
            .check_ends(self.size(), |end| self.is_free(end))
            .map(|()| Family {
                board: self,
                pattern,
            })
    }
}
