//! Serde for the public types, kept apart so that no job knows of it.
//!
//! A value that appears in the command's JSON has the same form here, so rows and columns count
//! from 1. A type named `...Form` is that form, where it differs from the public type's fields.
//! Deserialising validates, so it cannot make a puzzle that the readers would refuse.

mod outcomes;
mod plans;
mod puzzles;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::FreeDigit;

/// Serialises each type as the string that it displays as, and deserialises it by parsing.
macro_rules! as_string {
    ($($type:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text = String::deserialize(deserializer)?;
                text.parse().map_err(D::Error::custom)
            }
        }
    )*};
}

as_string!(
    crate::Marks,
    crate::cave::Plan,
    crate::route::Piece,
    crate::slide::Metric,
    crate::slide::Goal,
    crate::slide::Side,
    crate::count::Modulus
);

impl Serialize for crate::count::Count {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for crate::count::Count {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let digits = String::deserialize(deserializer)?;
        let number = digits.parse().map_err(D::Error::custom)?;
        Ok(Self(number))
    }
}

impl Serialize for FreeDigit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(*self as u8)
    }
}

impl<'de> Deserialize<'de> for FreeDigit {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u8::deserialize(deserializer)? {
            0 => Ok(Self::Zero),
            1 => Ok(Self::One),
            _ => Err(D::Error::custom("free must be 0 or 1")),
        }
    }
}
