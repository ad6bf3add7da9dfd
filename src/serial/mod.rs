//! Serde for the public types, kept apart so that no job knows of it.
//!
//! What the command's JSON has a form for takes that form, so rows and columns count from 1. Deserialising validates.

mod outcomes;
mod plans;
mod puzzles;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::FreeDigit;

/// A type is the string that it displays as.
macro_rules! as_string {
    ($($type:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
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
        String::deserialize(deserializer)?
            .parse()
            .map(Self)
            .map_err(D::Error::custom)
    }
}

impl Serialize for FreeDigit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(*self as u8)
    }
}

impl<'de> Deserialize<'de> for FreeDigit {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let digit = [Self::Zero, Self::One]
            .get(usize::from(u8::deserialize(deserializer)?))
            .copied();
        digit.ok_or_else(|| D::Error::custom("free must be 0 or 1"))
    }
}
