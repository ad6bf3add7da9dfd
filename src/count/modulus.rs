//! The number that a count is taken modulo, and the ways to write one.

use std::fmt;
use std::str::FromStr;

use crate::InputError;

const OUT_OF_RANGE: &str = "a modulus is a whole number from 1 to 2^63";

/// A modulus from 1 to 2^63, prime or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Modulus(u64);

impl Modulus {
    /// Fails outside that range.
    pub fn new(value: u64) -> Result<Self, InputError> {
        // Up to this limit, the sum of two residues fits 64 bits.
        if (1..=1 << 63).contains(&value) {
            Ok(Self(value))
        } else {
            Err(InputError::new(OUT_OF_RANGE))
        }
    }

    /// Its value.
    pub fn get(self) -> u64 {
        self.0
    }
}

/// Reads decimal digits, or a power with an offset as contests write it: `1e9+7`, `10^9+7`,
/// `2^61-1`.
impl FromStr for Modulus {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let value = parse_whole_number(text).ok_or_else(|| InputError::new(OUT_OF_RANGE))?;
        Self::new(value)
    }
}

impl fmt::Display for Modulus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Reads a number in any form that a modulus may have. `None` if it is malformed or does not fit.
pub(crate) fn parse_whole_number(text: &str) -> Option<u64> {
    let number = |digits: &str| digits.trim().parse::<u64>().ok();
    let power = |base: u64, exponent: &str| base.checked_pow(exponent.trim().parse().ok()?);

    let (main_part, offset) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
    let value = if let Some((base, exponent)) = main_part.split_once('^') {
        power(number(base)?, exponent)?
    } else if let Some((factor, exponent)) = main_part.split_once(['e', 'E']) {
        number(factor)?.checked_mul(power(10, exponent)?)?
    } else {
        number(main_part)?
    };
    if offset.is_empty() {
        return Some(value);
    }
    value.checked_add_signed(offset.replace(' ', "").parse().ok()?)
}

#[cfg(test)]
mod tests {
    use super::*;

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
        for text in ["0", "-5", "2^63+1", "2^64", "1.5", "", "1e99"] {
            assert!(text.parse::<Modulus>().is_err(), "{text}");
        }
    }
}
