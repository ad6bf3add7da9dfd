//! The kinds of number that a sweep adds up: residues, floating-point upper bounds, or weights for sampling.

use fastrand::Rng;

/// Only sums occur in a sweep, so any modulus will do.
pub(super) trait Counter: Copy + Default + PartialEq + Send + Sync + 'static {
    /// A cache line of them, which vector instructions add at once.
    type Line: Copy + Default + Send + Sync + AsRef<[Self]> + AsMut<[Self]>;

    const LANES: usize = 64 / size_of::<Self>();

    fn add(self, other: Self, modulus: Self) -> Self;

    /// From the form in which checkpoints hold it; `None` if no sweep has such a counter.
    fn from_stored(stored: u64, modulus: Self) -> Option<Self>;

    fn to_stored(self) -> u64;

    /// For bounds: how many times the largest of `values` can be halved. Residues are never scaled.
    fn excess(_values: impl Iterator<Item = Self>) -> i32 {
        0
    }

    /// Halves it that often, rounding up.
    fn halved(self, _times: i32) -> Self {
        self
    }
}

macro_rules! residue {
    ($type:ty) => {
        impl Counter for $type {
            type Line = Line<$type, { 64 / size_of::<$type>() }>;

            /// The modulus is at most half the type's range, so the sum fits, and the wrong one of the two is larger.
            #[inline(always)]
            fn add(self, other: Self, modulus: Self) -> Self {
                let sum = self.wrapping_add(other);
                sum.min(sum.wrapping_sub(modulus))
            }

            fn from_stored(stored: u64, modulus: Self) -> Option<Self> {
                Self::try_from(stored)
                    .ok()
                    .filter(|&residue| residue < modulus)
            }

            fn to_stored(self) -> u64 {
                self as u64
            }
        }
    };
}

residue!(u32);
residue!(u64);

/// The layout of a double.
const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
const EXPONENT_BIAS: i32 = f64::MAX_EXP - 1;

/// Bounds stay between these: the first is still a normal double, and halving keeps them far below the second.
const SMALLEST_BOUND: f64 = 1e-300;
const LARGEST_BOUND: f64 = 1e150;

impl Counter for f64 {
    type Line = Line<f64, 8>;

    #[inline(always)]
    fn add(self, other: Self, _: Self) -> Self {
        self + other
    }

    fn from_stored(stored: u64, _: Self) -> Option<Self> {
        Some(Self::from_bits(stored))
            .filter(|bound| bound.is_sign_positive() && *bound < LARGEST_BOUND)
    }

    fn to_stored(self) -> u64 {
        self.to_bits()
    }

    fn excess(values: impl Iterator<Item = Self>) -> i32 {
        // Positive doubles are in the order of their bits, and whole numbers compare faster.
        let largest = values.fold(0, |largest, value| value.to_bits().max(largest));
        ((largest >> FRACTION_BITS) as i32 - EXPONENT_BIAS).max(0)
    }

    /// Exact, but for a value that would become so small as to lose digits: that is rounded up.
    #[inline(always)]
    fn halved(self, times: i32) -> Self {
        let factor = Self::from_bits(((EXPONENT_BIAS - times) as u64) << FRACTION_BITS);
        if self == 0.0 {
            self
        } else {
            (self * factor).max(SMALLEST_BOUND)
        }
    }
}

/// A count that is exact below 2^39, and has that many leading bits beyond. Above them is an exponent, with room for
/// any board. A double would lose a rare word beside a common one, and the rare one may be all that survives.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Weight(u64);

impl Weight {
    pub const ONE: Self = Self(1);
    const DIGITS: u32 = 39;

    /// Its digits, in the units of a weight that is no smaller.
    #[inline(always)]
    fn digits_beside(self, larger: Self) -> u64 {
        (self.0 & ((1 << Self::DIGITS) - 1))
            >> ((larger.0 >> Self::DIGITS) - (self.0 >> Self::DIGITS)).min(63)
    }

    /// The place of one of them, in proportion to its weight; `None` if all are 0.
    pub fn choose(weights: &[Self], rng: &mut Rng) -> Option<usize> {
        let largest = Self(
            weights
                .iter()
                .map(|weight| weight.0)
                .max()
                .filter(|&largest| largest > 0)?,
        );
        let mut left = rng.u64(
            ..weights
                .iter()
                .map(|weight| weight.digits_beside(largest))
                .sum::<u64>(),
        );
        weights.iter().position(|weight| {
            left.checked_sub(weight.digits_beside(largest))
                .map(|rest| left = rest)
                .is_none()
        })
    }
}

impl Counter for Weight {
    type Line = Line<Self, 8>;

    #[inline(always)]
    fn add(self, other: Self, _: Self) -> Self {
        let (larger, smaller) = (Self(self.0.max(other.0)), Self(self.0.min(other.0)));
        let digits = larger.digits_beside(larger) + smaller.digits_beside(larger);
        let carry = digits >> Self::DIGITS;
        Self((((larger.0 >> Self::DIGITS) + carry) << Self::DIGITS) | digits >> carry)
    }

    fn from_stored(stored: u64, _: Self) -> Option<Self> {
        Some(Self(stored))
    }

    fn to_stored(self) -> u64 {
        self.0
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Line<C, const N: usize>([C; N]);

impl<C: Copy + Default, const N: usize> Default for Line<C, N> {
    #[inline(always)]
    fn default() -> Self {
        Self([C::default(); N])
    }
}

impl<C, const N: usize> AsRef<[C]> for Line<C, N> {
    #[inline(always)]
    fn as_ref(&self) -> &[C] {
        &self.0
    }
}

impl<C, const N: usize> AsMut<[C]> for Line<C, N> {
    #[inline(always)]
    fn as_mut(&mut self) -> &mut [C] {
        &mut self.0
    }
}
