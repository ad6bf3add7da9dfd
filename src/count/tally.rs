//! The result of counting.

use num_bigint::BigUint;

use crate::runtime::big_count::Count;
use crate::{Limit, Stats};

/// The result of counting.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tally {
    /// The count, or the limit that ended the work.
    pub count: Result<Count, Limit>,
    /// The time and the memory that it took.
    pub stats: Stats,
}

impl Tally {
    #[cfg_attr(not(feature = "api"), expect(dead_code))]
    pub(crate) fn is_zero(&self) -> bool {
        self.count == Ok(Count(BigUint::ZERO))
    }
}
