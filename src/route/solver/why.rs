//! Explains why there is no route.

use super::distances;
use crate::route::Route;
use crate::runtime::budget::Budget;
use crate::runtime::reason::counted;
use crate::{Cell, Limit, Limits, Reason, ReasonKind};

impl Route {
    /// The region that the piece can reach, if the target is not in it. So `None` means that there
    /// is a route.
    pub fn why_not(&self, limits: &Limits) -> Result<Option<Reason>, Limit> {
        let distances =
            distances::measure(&self.map, self.piece, self.start, &Budget::new(limits))?;
        if distances.get(self.target).is_some() {
            return Ok(None);
        }

        let counts = &distances.counts[..];
        let budget = Budget::new(limits);
        let region_size = counts.iter().filter(|&&count| count > 0).count();
        let _memory = budget.reserve(size_of_val(counts) + region_size * size_of::<Cell>())?;
        let mut region = Vec::with_capacity(region_size);
        for (index, &count) in counts.iter().enumerate() {
            if count > 0 {
                region.push(Cell::at(index, distances.cols));
            }
        }
        let text = format!(
            "the piece can reach {}, and the target lies outside",
            counted(region_size, "cell")
        );
        Ok(Some(Reason::new(ReasonKind::Confined, text, region)))
    }
}
