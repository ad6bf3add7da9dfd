//! The rules of a route, stated once and plainly.

use super::{Plan, Route};
use crate::{Cell, PlanError};

impl Route {
    /// Whether the piece may move between these cells. Only the one that it lands on must be free.
    #[inline]
    pub(super) fn allows(&self, from: Cell, to: Cell) -> bool {
        self.is_leap(from, to) && self.map.is_free(to)
    }

    #[inline]
    fn is_leap(&self, from: Cell, to: Cell) -> bool {
        self.piece
            .spans(from.row.abs_diff(to.row), from.col.abs_diff(to.col))
    }

    /// The error for a move that is not allowed, which is the plan's `number`th.
    #[cold]
    pub(super) fn illegal_move(&self, number: usize, from: Cell, to: Cell) -> PlanError {
        let (rows, cols) = self.map.size();
        let fault = if !self.is_leap(from, to) {
            "the piece does not move so"
        } else if to.row < rows && to.col < cols {
            "that cell is forbidden"
        } else {
            "that is off the map"
        };
        PlanError::Illegal {
            number,
            reason: format!("from {from} to {to}: {fault}"),
        }
    }

    /// Follows `plan` by the rules, and gives its number of moves if it ends on the target. The
    /// plan may leave out the start.
    pub fn replay(&self, plan: &Plan) -> Result<u64, PlanError> {
        let mut at = self.start;
        let mut moves = 0;
        for to in self.moves_of(plan) {
            moves += 1;
            if !self.allows(at, to) {
                return Err(self.illegal_move(moves, at, to));
            }
            at = to;
        }
        if at != self.target {
            return Err(PlanError::Unfinished {
                reason: format!("the piece is at {at} and the target at {}", self.target),
            });
        }
        Ok(moves as u64)
    }

    /// The cells of a plan after the start.
    pub(crate) fn moves_of<'a>(
        &self,
        plan: &'a Plan,
    ) -> impl ExactSizeIterator<Item = Cell> + use<'a> {
        let has_start = plan.cells().next() == Some(self.start);
        plan.cells().skip(usize::from(has_start))
    }
}
