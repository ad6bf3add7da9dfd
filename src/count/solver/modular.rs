//! Residues, and the exact number that enough of them determine.

use std::fmt;
use std::str::FromStr;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

use crate::runtime::budget::{Budget, StepCounter};
use crate::{InputError, Limit};

/// A modulus from 1 to 2^63, prime or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Modulus(u64);

impl Modulus {
    const RANGE: &str = "a modulus is a whole number from 1 to 2^63";

    /// Fails outside that range.
    pub fn new(value: u64) -> Result<Self, InputError> {
        (1..=1 << 63)
            .contains(&value)
            .then_some(Self(value))
            .ok_or_else(|| InputError::new(Self::RANGE))
    }

    /// Its value.
    pub fn get(self) -> u64 {
        self.0
    }
}

/// Decimal digits, or a power with an offset, as contests write them: `1e9+7`, `10^9+7`, `2^61-1`.
impl FromStr for Modulus {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        whole_number(text)
            .ok_or_else(|| InputError::new(Self::RANGE))
            .and_then(Self::new)
    }
}

/// In any form that a modulus may have.
pub(crate) fn whole_number(text: &str) -> Option<u64> {
    let (main, offset) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
    let number = |digits: &str| digits.trim().parse::<u64>().ok();
    let power = |base: u64, exponent: &str| base.checked_pow(exponent.trim().parse().ok()?);
    let main = match (main.split_once('^'), main.split_once(['e', 'E'])) {
        (Some((base, exponent)), _) => power(number(base)?, exponent)?,
        (_, Some((factor, exponent))) => number(factor)?.checked_mul(power(10, exponent)?)?,
        _ => number(main)?,
    };
    main.checked_add_signed(if offset.is_empty() {
        0
    } else {
        offset.replace(' ', "").parse().ok()?
    })
}

impl fmt::Display for Modulus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

pub(super) fn multiply(a: u64, b: u64, modulus: u64) -> u64 {
    (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64
}

/// The sum of the products of residues, with one division in all.
pub(super) fn dot<'a>(pairs: impl Iterator<Item = (&'a u64, &'a u64)>, modulus: u64) -> u64 {
    let add = |sum: u128, (&a, &b): (&u64, &u64)| {
        let sum = sum + u128::from(a) * u128::from(b);
        sum.min(sum.wrapping_sub(u128::from(modulus) << 64))
    };
    (pairs.fold(0, add) % u128::from(modulus)) as u64
}

/// `value` must share no factor with the modulus.
pub(super) fn inverse(value: u64, modulus: u64) -> u64 {
    i128::from(value)
        .extended_gcd(&modulus.into())
        .x
        .rem_euclid(modulus.into()) as u64
}

/// Arithmetic modulo an odd number below 2^63, on values kept times 2^64 so that no product needs a division.
#[derive(Clone, Copy)]
pub(super) struct Montgomery {
    pub modulus: u64,
    /// The modulus's inverse modulo 2^64.
    inverse: u64,
    pub one: u64,
}

impl Montgomery {
    pub fn new(modulus: u64) -> Self {
        // Each of Newton's steps doubles the number of right bits, from three.
        let inverse = (0..5).fold(modulus, |x, _| {
            x.wrapping_mul(2u64.wrapping_sub(modulus.wrapping_mul(x)))
        });
        Self {
            modulus,
            inverse,
            one: modulus.wrapping_neg() % modulus,
        }
    }

    /// `value / 2^64`, for a value below the modulus times 2^64.
    #[inline(always)]
    pub fn reduce(self, value: u128) -> u64 {
        let cancelling =
            u128::from((value as u64).wrapping_mul(self.inverse)) * u128::from(self.modulus);
        let difference = ((value >> 64) as u64).wrapping_sub((cancelling >> 64) as u64);
        difference.min(difference.wrapping_add(self.modulus))
    }

    #[inline(always)]
    pub fn multiply(self, a: u64, b: u64) -> u64 {
        self.reduce(u128::from(a) * u128::from(b))
    }

    pub fn power(self, base: u64, exponent: u64) -> u64 {
        (0..u64::BITS - exponent.leading_zeros())
            .rev()
            .fold(self.one, |result, bit| {
                let square = self.multiply(result, result);
                if exponent >> bit & 1 == 1 {
                    self.multiply(square, base)
                } else {
                    square
                }
            })
    }
}

/// The Miller-Rabin test, which these bases make exact for every 64-bit number.
pub(super) fn is_odd_prime(number: u64) -> bool {
    const BASES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    if number < 3 || BASES.iter().any(|&base| number.is_multiple_of(base)) {
        return BASES[1..].contains(&number);
    }
    let (field, twos) = (Montgomery::new(number), (number - 1).trailing_zeros());
    BASES.iter().all(|&base| {
        let first = field.power(multiply(base, field.one, number), (number - 1) >> twos);
        let mut squares =
            std::iter::successors(Some(first), |&x| Some(field.multiply(x, x))).take(twos as usize);
        first == field.one || squares.any(|x| x == number - field.one)
    })
}

/// The largest primes below 2^63, as many as determine a number of at most 2^`bits`.
pub(super) fn primes(bits: u64) -> impl Iterator<Item = u64> {
    (1..1 << 62)
        .rev()
        .map(|half| 2 * half + 1)
        .filter(|&number| is_odd_prime(number))
        .take(primes_needed(bits))
}

/// All of [`primes`] at once. A long board needs so many that finding them takes seconds.
pub(super) fn list_primes(bits: u64, budget: &Budget) -> Result<Vec<u64>, Limit> {
    /// Finding one takes about as long as this many simple steps.
    const STEPS_PER_PRIME: usize = 4096;
    let mut steps = StepCounter::default();
    primes(bits)
        .map(|prime| steps.add(STEPS_PER_PRIME, budget).map(|()| prime))
        .collect()
}

/// Each of those primes is above 2 to this power.
pub(super) const BITS_PER_PRIME: u64 = 62;

pub(super) fn primes_needed(bits: u64) -> usize {
    bits.div_ceil(BITS_PER_PRIME).max(1) as usize
}

/// The least number with the residues given so far, by the Chinese remainder theorem.
pub(super) struct Reconstruction {
    pub value: BigUint,
    product: BigUint,
}

impl Reconstruction {
    pub fn new() -> Self {
        Self {
            value: 0u8.into(),
            product: 1u8.into(),
        }
    }

    /// The number nearest to 0 with those residues.
    pub fn signed(&self) -> BigInt {
        let below = BigInt::from(self.value.clone()) - BigInt::from(self.product.clone());
        if below.magnitude() < &self.value {
            below
        } else {
            self.value.clone().into()
        }
    }

    /// `modulus` must share no factor with the earlier ones.
    pub fn add(&mut self, residue: u64, modulus: u64) {
        let reduced = |number: &BigUint| (number % modulus).iter_u64_digits().next().unwrap_or(0);
        let inverse = inverse(reduced(&self.product), modulus);
        let missing = (residue + (modulus - reduced(&self.value))) % modulus;
        self.value += &self.product * multiply(missing, inverse, modulus);
        self.product *= modulus;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn primes_are_told_from_composites() {
        for number in 0..5000u64 {
            assert_eq!(
                is_odd_prime(number),
                number > 2 && (2..number).all(|factor| number % factor != 0),
                "{number}"
            );
        }
        assert!(
            !is_odd_prime(3_825_123_056_546_413_051),
            "it passes the first nine bases"
        );
        assert_eq!(
            primes(63).collect::<Vec<_>>(),
            [(1 << 63) - 25, (1 << 63) - 165]
        );
    }

    #[test]
    fn moduli_are_read_as_contests_write_them() {
        for (text, value) in [
            ("1e9+7", 1_000_000_007),
            ("10^9 + 7", 1_000_000_007),
            ("2^61-1", (1 << 61) - 1),
            ("2^63", 1 << 63),
            ("1", 1),
        ] {
            assert_eq!(text.parse::<Modulus>().map(Modulus::get), Ok(value));
        }
        assert!(
            ["0", "-5", "2^63+1", "2^64", "1.5", "", "1e99"]
                .iter()
                .all(|text| text.parse::<Modulus>().is_err())
        );
    }
}
