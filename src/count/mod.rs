//! Domino tilings, Hamiltonian cycles and paths, and covers by cycles, of a board with forbidden cells.
//!
//! ```
//! use gridwit::Limits;
//! use gridwit::count::{Board, Modulus};
//!
//! let board = Board::full(8, 8)?;
//! assert_eq!(board.count_dominoes(None, &Limits::default()).count?.to_string(), "12988816");
//! assert_eq!(board.count_cycles(Some(Modulus::new(1000)?), &Limits::default()).count?.to_u64(), Some(576));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Family`] counts, lists and samples any [`Pattern`], and a [`Strip`] counts on a full board of any length.

mod family;
mod notation;
mod pattern;
mod puzzle;
mod rules;
mod solution;
mod solver;
#[cfg(test)]
mod tests;

use std::fmt;

use num_bigint::BigUint;

pub use family::Family;
#[cfg(any(feature = "playground", feature = "python"))]
pub(crate) use notation::Ends;
#[cfg(feature = "serde")]
pub(crate) use notation::Ground;
pub use notation::Notation;
pub use pattern::Pattern;
pub use puzzle::Board;
#[cfg(feature = "cli")]
pub(crate) use solution::Links;
pub use solution::Solution;
#[cfg(feature = "python")]
pub(crate) use solver::edges::Listing;
pub use solver::modular::Modulus;
#[cfg(feature = "cli")]
pub(crate) use solver::modular::whole_number;
pub use solver::strip::{Recurrence, Strip};
pub use solver::sweep::Checkpoint;
#[cfg(feature = "playground")]
pub(crate) use solver::trace::SweptCell;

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
    /// What it took.
    pub stats: Stats,
}
