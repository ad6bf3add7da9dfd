//! Why there is no route.

use super::Route;
use crate::runtime::budget::Budget;
use crate::runtime::reason::counted;
use crate::{Cell, Limit, Limits, Reason, ReasonKind};

impl Route {
    /// The region that the piece can reach, if the target is not in it. So `None` means that there is a route.
    pub fn why_not(&self, limits: &Limits) -> Result<Option<Reason>, Limit> {
        let distances = self
            .map
            .distances(self.piece, Some(self.start), limits)
            .expect("a route's start is free")?;
        if distances.get(self.target).is_some() {
            return Ok(None);
        }
        let reached = || {
            (0..)
                .zip(&distances.counts)
                .filter(|&(_, &count)| count > 0)
        };
        let (budget, count) = (Budget::new(limits), reached().count());
        let _memory =
            budget.reserve(size_of_val(&distances.counts[..]) + count * size_of::<Cell>())?;
        let mut cells = Vec::with_capacity(count);
        cells.extend(reached().map(|(index, _)| Cell::at(index, distances.cols)));
        let text = format!(
            "the piece can reach {}, and the target lies outside",
            counted(count, "cell")
        );
        Ok(Some(Reason::new(ReasonKind::Confined, text, cells)))
    }
}
