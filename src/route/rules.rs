//! The rules of a route, stated once and plainly.

use super::{Plan, Route};
use crate::{Cell, PlanError};

impl Route {
    #[inline]
    pub(super) fn allows(&self, from: Cell, to: Cell) -> bool {
        self.is_leap(from, to) && self.map.is_free(to)
    }

    #[inline]
    fn is_leap(&self, from: Cell, to: Cell) -> bool {
        self.piece
            .spans(from.row.abs_diff(to.row), from.col.abs_diff(to.col))
    }

    /// Why a move is not allowed.
    #[cold]
    pub(super) fn illegal(&self, number: usize, from: Cell, to: Cell) -> PlanError {
        let (rows, cols) = self.map.size();
        let fault = match (self.is_leap(from, to), to.row < rows && to.col < cols) {
            (false, _) => "the piece does not move so",
            (true, true) => "that cell is forbidden",
            (true, false) => "that is off the map",
        };
        PlanError::Illegal {
            number,
            reason: format!("from {from} to {to}: {fault}"),
        }
    }

    /// Follows `plan` by the rules, and gives its number of moves if it ends on the target. It may leave out the start.
    pub fn replay(&self, plan: &Plan) -> Result<u64, PlanError> {
        let (mut at, mut moves) = (self.start, 0);
        for to in self.moves_of(plan) {
            moves += 1;
            if !self.allows(at, to) {
                return Err(self.illegal(moves, at, to));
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
        plan.cells()
            .skip(usize::from(plan.cells().next() == Some(self.start)))
    }
}
