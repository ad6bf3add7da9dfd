//! The rules of a route, stated once and plainly.

use super::{Plan, Route};
use crate::{Cell, PlanError};

impl Route {
    /// Follows `plan` by the rules, and gives its number of moves if it ends on the target. It may leave out the start.
    pub fn replay(&self, plan: &Plan) -> Result<u64, PlanError> {
        let mut cells = plan.cells().skip(usize::from(plan.cells().next() == Some(self.start)));
        let is_move = |from: Cell, to: Cell| self.piece.spans(from.row.abs_diff(to.row), from.col.abs_diff(to.col));
        let step = |(at, moves): (Cell, usize), to| {
            if is_move(at, to) && self.map.is_free(to) { Ok((to, moves + 1)) } else { Err((at, to, moves + 1)) }
        };
        let (at, moves) = cells.try_fold((self.start, 0), step).map_err(|(at, to, number)| {
            let (rows, cols) = self.map.size();
            let fault = match (is_move(at, to), to.row < rows && to.col < cols) {
                (false, _) => "the piece does not move so",
                (true, true) => "that cell is forbidden",
                (true, false) => "that is off the map",
            };
            PlanError::Illegal { number, reason: format!("from {at} to {to}: {fault}") }
        })?;
        if at != self.target {
            return Err(PlanError::Unfinished {
                reason: format!("the piece is at {at} and the target at {}", self.target),
            });
        }
        Ok(moves as u64)
    }
}
