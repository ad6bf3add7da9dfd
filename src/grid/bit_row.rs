//! A word as a set of cells, in whichever width a board needs.

use std::hash::Hash;
use std::ops::{BitAnd, BitOr, Not, Shl, Shr};

/// A bit for each cell: of a row, or of a small board.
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
