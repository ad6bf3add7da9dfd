//! The kinds of number that a sweep adds up: residues, or floating-point upper bounds.

/// Only sums occur in a sweep, so any modulus will do.
pub(super) trait Counter: Copy + Default + PartialEq + Send + Sync + 'static {
    /// A cache line of them, which vector instructions add at once.
    type Line: Copy + Default + Send + Sync + AsRef<[Self]> + AsMut<[Self]>;

    const LANES: usize = 64 / size_of::<Self>();

    fn add(self, other: Self, modulus: Self) -> Self;

    /// The form in which checkpoints and callers hold it.
    fn from_bits(bits: u64) -> Self;

    fn to_bits(self) -> u64;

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

            fn from_bits(bits: u64) -> Self {
                bits as Self
            }

            fn to_bits(self) -> u64 {
                self as u64
            }
        }
    };
}

residue!(u32);
residue!(u64);

impl Counter for f64 {
    type Line = Line<f64, 8>;

    #[inline(always)]
    fn add(self, other: Self, _: Self) -> Self {
        self + other
    }

    fn from_bits(bits: u64) -> Self {
        Self::from_bits(bits)
    }

    fn to_bits(self) -> u64 {
        self.to_bits()
    }

    fn excess(values: impl Iterator<Item = Self>) -> i32 {
        let largest = values.fold(0, |largest, value| value.to_bits().max(largest));
        ((largest >> 52) as i32 - 1023).max(0)
    }

    /// Exact, but for a value that would become so small as to lose digits: that is rounded up.
    #[inline(always)]
    fn halved(self, times: i32) -> Self {
        if self == 0.0 { self } else { (self * Self::from_bits(((1023 - times) as u64) << 52)).max(1e-300) }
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
