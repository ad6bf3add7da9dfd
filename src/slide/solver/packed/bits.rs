//! A fixed number of words as one set of bits: the cells of a board, or a position's key.

use std::ops::{BitAnd, BitOr, BitXor, Not};

#[derive(Clone, Copy, Debug, Eq, PartialOrd, Ord)]
pub(super) struct Bits<const N: usize>(pub [u64; N]);

impl<const N: usize> Bits<N> {
    pub const NONE: Self = Self([0; N]);
    pub const ALL: Self = Self([!0; N]);

    /// That bit, if `is_set`.
    #[inline(always)]
    pub fn bit_if(is_set: bool, at: usize) -> Self {
        Self(std::array::from_fn(|word| {
            u64::from(is_set & (N == 1 || at / 64 == word)) << (at % 64)
        }))
    }

    #[inline(always)]
    pub fn bit(at: usize) -> Self {
        Self::bit_if(true, at)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub fn first(self) -> Option<usize> {
        (0..N)
            .find(|&word| self.0[word] != 0)
            .map(|word| 64 * word + self.0[word].trailing_zeros() as usize)
    }

    pub fn count(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// An order that takes no branch.
    #[inline(always)]
    pub fn is_below(self, other: Self) -> bool {
        (0..N).fold(false, |is_below, word| {
            (self.0[word] < other.0[word]) | (self.0[word] == other.0[word]) & is_below
        })
    }

    /// Its high bits are the best.
    #[inline(always)]
    pub fn scrambled(self) -> u64 {
        const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
        let fold = |hash: u64| hash ^ hash >> 29;
        let sum = self.0[1..]
            .iter()
            .fold(self.0[0], |hash, &word| fold(hash.wrapping_mul(ODD)) ^ word);
        fold(sum).wrapping_mul(ODD)
    }
}

impl<const N: usize> PartialEq for Bits<N> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        (*self ^ *other).is_empty()
    }
}

impl<const N: usize> std::hash::Hash for Bits<N> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_u64(self.scrambled().rotate_left(32));
    }
}

macro_rules! by_word {
    ($($trait:ident $method:ident),*) => {$(
        impl<const N: usize> $trait for Bits<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }
    )*};
}

by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const N: usize> Not for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}
