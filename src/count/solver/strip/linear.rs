//! Linear recurrences modulo a number: finding one from its terms, and finding a far term from one.
//!
//! Coefficients `c` say that `a[n] = c[0] a[n - 1] + c[1] a[n - 2] + ...`, and their number is the
//! recurrence's *order*. A polynomial is the list of its coefficients, lowest power first.

use crate::Limit;
use crate::count::solver::modular::{dot_product, inverse, multiply};
use crate::runtime::budget::{Budget, StepCounter};

fn negated(value: u64, modulus: u64) -> u64 {
    (modulus - value) % modulus
}

/// The coefficients of the shortest recurrence that the terms obey, by the Berlekamp-Massey
/// algorithm. If the whole sequence obeys one of order d, then its first 2d terms give the shortest
/// for all of it.
///
/// The algorithm keeps the *connection polynomial* `1 - c[0] x - c[1] x^2 - ...` of a recurrence
/// that fits the terms so far. If that misses the next term by some *discrepancy*, it is mended
/// with a multiple of an earlier polynomial, shifted so that its own miss falls on this term.
pub(super) fn shortest_recurrence(
    terms: &[u64],
    prime: u64,
    budget: &Budget,
) -> Result<Vec<u64>, Limit> {
    let mut connection = vec![1];
    let mut order = 0;
    // The polynomial from before the order last rose, the number of terms read when it missed, and
    // the inverse of its discrepancy.
    let mut earlier = vec![1];
    let mut earlier_terms_read = 0;
    let mut earlier_inverse = 1;

    for terms_read in 1..=terms.len() {
        budget.check()?;
        let latest_first = terms[..terms_read].iter().rev();
        let discrepancy = dot_product(connection.iter().zip(latest_first), prime);
        if discrepancy == 0 {
            continue;
        }
        let shift = terms_read - earlier_terms_read;
        let factor = negated(multiply(discrepancy, earlier_inverse, prime), prime);
        let mut mended = connection.clone();
        mended.resize(mended.len().max(earlier.len() + shift), 0);
        for (entry, &earlier_entry) in mended[shift..].iter_mut().zip(&earlier) {
            *entry = (*entry + multiply(factor, earlier_entry, prime)) % prime;
        }
        let replaced = std::mem::replace(&mut connection, mended);
        if 2 * order < terms_read {
            order = terms_read - order;
            earlier = replaced;
            earlier_terms_read = terms_read;
            earlier_inverse = inverse(discrepancy, prime);
        }
    }

    connection.resize(order + 1, 0);
    let coefficients = connection[1..].iter().map(|&entry| negated(entry, prime));
    Ok(coefficients.collect())
}

/// The term at `index`, counted from 0, by the Bostan-Mori algorithm. It never divides, so any
/// modulus will do.
///
/// The terms are the coefficients of a power series P(x) / Q(x), where Q is the connection
/// polynomial. Multiplying both parts by Q(-x) leaves only even powers in the denominator. So only
/// the numerator's powers with the parity of `index` matter, and all powers and the index can be
/// halved.
pub(super) fn nth_term(
    first_terms: &[u64],
    coefficients: &[u64],
    mut index: usize,
    modulus: u64,
    budget: &Budget,
) -> Result<u64, Limit> {
    let order = coefficients.len();
    let mut work = StepCounter::default();
    // Gives `count` coefficients of a product: every `stride`-th one, from the power `lowest` on.
    let mut product = |left: &[u64], right: &[u64], count: usize, lowest: usize, stride: usize| {
        let mut product = Vec::with_capacity(count);
        for number in 0..count {
            work.add(order, budget)?;
            product.push(product_coefficient(
                left,
                right,
                lowest + stride * number,
                modulus,
            ));
        }
        Ok::<_, Limit>(product)
    };

    let mut denominator = vec![1];
    denominator.extend(coefficients.iter().map(|&entry| negated(entry, modulus)));
    let mut numerator = product(first_terms, &denominator, order, 0, 1)?;
    while index > 0 {
        budget.check()?;
        let mut at_minus_x = denominator.clone();
        for odd_entry in at_minus_x.iter_mut().skip(1).step_by(2) {
            *odd_entry = negated(*odd_entry, modulus);
        }
        numerator = product(&numerator, &at_minus_x, order, index % 2, 2)?;
        denominator = product(&denominator, &at_minus_x, order + 1, 0, 2)?;
        index /= 2;
    }
    // The denominator starts with 1. A recurrence of order 0 has only zeros.
    Ok(numerator.first().copied().unwrap_or(0))
}

/// The coefficient of one power in the product of two polynomials.
fn product_coefficient(left: &[u64], right: &[u64], power: usize, modulus: u64) -> u64 {
    // The lowest powers of `left` would need a higher power than `right` has.
    let skipped = (power + 1).saturating_sub(right.len());
    let falling = right[..=power - skipped].iter().rev();
    dot_product(left.iter().skip(skipped).zip(falling), modulus)
}
