//! A recurrence in whole numbers, and its text.

use std::fmt;

use crate::count::Count;

/// The shortest linear recurrence for the counts a(n) on full boards of one width and any length n. It is proven.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Recurrence {
    /// The side that stays.
    pub width: usize,
    /// The length of the first of `first_terms`.
    pub first_length: usize,
    /// The counts that it starts from. It gives all after them.
    pub first_terms: Vec<Count>,
    /// Those of a(n - 1), a(n - 2) and so on, in decimal with their signs.
    pub coefficients: Vec<String>,
}

impl fmt::Display for Recurrence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a(n) =")?;
        let terms = (1..)
            .zip(&self.coefficients)
            .filter(|(_, coefficient)| *coefficient != "0");
        for (place, (back, coefficient)) in terms.enumerate() {
            let (sign, digits) = match (coefficient.strip_prefix('-'), place) {
                (Some(digits), 0) => ("-", digits),
                (Some(digits), _) => ("- ", digits),
                (None, _) => (if place == 0 { "" } else { "+ " }, &coefficient[..]),
            };
            write!(
                f,
                " {sign}{}a(n-{back})",
                if digits == "1" {
                    String::new()
                } else {
                    format!("{digits}*")
                }
            )?;
        }
        let zero = if self.coefficients.is_empty() {
            " 0"
        } else {
            ""
        };
        write!(
            f,
            "{zero} on {} x n, for n >= {}",
            self.width,
            self.first_length + self.first_terms.len()
        )?;
        (self.first_length..)
            .zip(&self.first_terms)
            .try_for_each(|(length, count)| write!(f, "\na({length}) = {count}"))
    }
}
