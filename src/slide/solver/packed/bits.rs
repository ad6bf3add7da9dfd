//! A fixed number of words as one set of bits. It holds a set of cells, or a position's key.

use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitOr, BitXor, Not};

/// Bit `index` of the set is bit `index % 64` of word `index / 64`.
#[derive(Clone, Copy, Debug, Eq, PartialOrd, Ord)]
pub(super) struct Bits<const WORDS: usize>(pub [u64; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    pub const NONE: Self = Self([0; WORDS]);
    pub const ALL: Self = Self([!0; WORDS]);

    /// The set that has only this bit if `is_set`, and is empty otherwise. It takes no branch.
    #[inline(always)]
    pub fn bit_if(is_set: bool, index: usize) -> Self {
        Self(std::array::from_fn(|word| {
            let is_in_word = WORDS == 1 || index / 64 == word;
            u64::from(is_set & is_in_word) << (index % 64)
        }))
    }

    /// The set that has only this bit.
    #[inline(always)]
    pub fn bit(index: usize) -> Self {
        Self::bit_if(true, index)
    }

    /// The bitwise or of all words, which is 0 exactly if the set is empty.
    #[inline(always)]
    pub fn or_of_words(self) -> u64 {
        self.0.iter().fold(0, |all, word| all | word)
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.or_of_words() == 0
    }

    #[inline(always)]
    pub fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// The index of the lowest bit.
    #[inline(always)]
    pub fn first(self) -> Option<usize> {
        (0..WORDS)
            .find(|&word| self.0[word] != 0)
            .map(|word| 64 * word + self.0[word].trailing_zeros() as usize)
    }

    pub fn count(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Compares the sets as numbers whose last word is the most significant. Unlike the derived
    /// `Ord`, which starts at the first word, this takes no branch.
    #[inline(always)]
    pub fn is_below(self, other: Self) -> bool {
        (0..WORDS).fold(false, |is_below_so_far, word| {
            (self.0[word] < other.0[word]) | ((self.0[word] == other.0[word]) & is_below_so_far)
        })
    }

    /// A multiplicative hash. Its high bits are the best mixed.
    #[inline(always)]
    pub fn hash64(self) -> u64 {
        /// 2^64 divided by the golden ratio, as in Fibonacci hashing.
        const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;
        /// A product carries bits only upwards, so high bits are first folded this far down.
        const FOLD_SHIFT: u32 = 29;
        let fold_down = |hash: u64| hash ^ (hash >> FOLD_SHIFT);
        let combined = self.0[1..].iter().fold(self.0[0], |hash, &word| {
            fold_down(hash.wrapping_mul(MULTIPLIER)) ^ word
        });
        fold_down(combined).wrapping_mul(MULTIPLIER)
    }
}

impl<const WORDS: usize> PartialEq for Bits<WORDS> {
    /// Takes no branch for each word, as the derived one might.
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        (*self ^ *other).is_empty()
    }
}

impl<const WORDS: usize> Hash for Bits<WORDS> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // The hasher multiplies again, so the best bits should be the low ones.
        state.write_u64(self.hash64().rotate_left(32));
    }
}

macro_rules! impl_word_by_word {
    ($($trait:ident $method:ident),*) => {$(
        impl<const WORDS: usize> $trait for Bits<WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }
    )*};
}

impl_word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const WORDS: usize> Not for Bits<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}
