//! A board together with a pattern. What can be asked about the two is in [`super::solver`].

use super::links::Links;
use super::{Board, Pattern};
use crate::InputError;

/// All solutions of one pattern on one board: its tilings, cycles, covers or paths.
///
/// ```
/// use gridwit::count::{Board, Pattern};
/// use gridwit::{Cell, Limits};
///
/// let board = Board::full(4, 4)?;
/// let limits = Limits::default();
/// let from = Some(Cell::new(0, 0));
/// let to = Some(Cell::new(3, 0));
/// let paths = board.family(Pattern::Paths { from, to })?;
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
    /// The solutions of a pattern on this board. Fails if a given end of a path is not a free cell.
    pub fn family(&self, pattern: Pattern) -> Result<Family<'_>, InputError> {
        pattern.check_ends(self.size(), |end| self.is_free(end))?;
        Ok(Family {
            board: self,
            pattern,
        })
    }
}

impl Family<'_> {
    /// The only solution, if the board is so small that it has no link: the tiling or the cover of
    /// no cells, or the path of one cell. The solvers work with links, so each has to treat this
    /// case apart.
    pub(super) fn linkless_solution(&self) -> Option<Links> {
        let free_cells = self.board.free_cells().take(2).count();
        let is_linkless = match self.pattern {
            Pattern::Tilings | Pattern::Covers => free_cells == 0,
            Pattern::Paths { .. } => free_cells == 1,
            Pattern::Cycles => false,
        };
        is_linkless.then(|| Links::new(self.board.size()))
    }
}
