//! A row of cells as the bits of one integer.

use std::hash::Hash;
use std::ops::{BitAnd, BitOr, Not, Shl, Shr};

/// An unsigned integer with a bit for each cell of a row. Code that is generic over it can take the
/// narrowest type that a board fits, so that one vector instruction handles more rows.
pub(crate) trait BitRow:
    Copy
    + Default
    + Eq
    + Hash
    + Send
    + From<bool>
    + Into<u64>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
}

impl BitRow for u16 {}
impl BitRow for u32 {}
impl BitRow for u64 {}
