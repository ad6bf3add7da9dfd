//! The result of counting.

use std::fmt;

use num_bigint::BigUint;

use crate::{Limit, Stats};

/// A whole number of any size. It displays in decimal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(crate) BigUint);

impl Count {
    /// The number, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }

    /// The number in base 256, lowest digit first, which every big-integer library can take.
    pub fn to_bytes_le(&self) -> Vec<u8> {
        self.0.to_bytes_le()
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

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
