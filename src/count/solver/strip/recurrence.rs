//! A recurrence in whole numbers, and its text.

use std::fmt;

use crate::count::Count;

/// The shortest linear recurrence for the counts a(n) on full boards of one width and any length n.
/// It is proven to hold for every n, and is not merely fitted to the first few.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Recurrence {
    /// The side of the board that stays the same.
    pub width: usize,
    /// The length n that the first of `first_terms` is for.
    pub first_length: usize,
    /// The counts for the first lengths. The recurrence gives all that come after them.
    pub first_terms: Vec<Count>,
    /// The coefficients of a(n - 1), a(n - 2) and so on, in decimal with their signs.
    pub coefficients: Vec<String>,
}

impl fmt::Display for Recurrence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a(n) =")?;
        let mut is_first = true;
        for (distance, coefficient) in (1..).zip(&self.coefficients) {
            if coefficient == "0" {
                continue;
            }
            let magnitude = coefficient.strip_prefix('-');
            let sign = match (magnitude.is_some(), is_first) {
                (true, true) => "-",
                (true, false) => "- ",
                (false, true) => "",
                (false, false) => "+ ",
            };
            match magnitude.unwrap_or(coefficient) {
                "1" => write!(f, " {sign}a(n-{distance})")?,
                digits => write!(f, " {sign}{digits}*a(n-{distance})")?,
            }
            is_first = false;
        }
        if self.coefficients.is_empty() {
            write!(f, " 0")?;
        }

        let holds_from = self.first_length + self.first_terms.len();
        write!(f, " on {} x n, for n >= {holds_from}", self.width)?;
        for (length, count) in (self.first_length..).zip(&self.first_terms) {
            write!(f, "\na({length}) = {count}")?;
        }
        Ok(())
    }
}
