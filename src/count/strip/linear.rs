//! Linear recurrences modulo a number. Coefficients `c` say that `a[n] = c[0] a[n - 1] + c[1] a[n - 2] + ...`.

use crate::Limit;
use crate::budget::Budget;
use crate::count::modular::{dot, inverse, multiply};

fn negated(value: u64, modulus: u64) -> u64 {
    (modulus - value) % modulus
}

/// The shortest recurrence that the terms obey, by Berlekamp and Massey. If the whole sequence has one of order d, then
/// its first 2d terms give the shortest for all of it.
pub(super) fn shortest_recurrence(terms: &[u64], prime: u64, budget: &Budget) -> Result<Vec<u64>, Limit> {
    // Polynomials whose product with the terms vanishes: the current one, and the one before the order last rose.
    let (mut current, mut earlier, mut order) = (vec![1], vec![1], 0);
    let (mut earlier_step, mut earlier_inverse) = (0, 1);
    for step in 1..=terms.len() {
        budget.check()?;
        let miss = dot(current.iter().zip(terms[..step].iter().rev()), prime);
        if miss == 0 {
            continue;
        }
        let (shift, factor) = (step - earlier_step, negated(multiply(miss, earlier_inverse, prime), prime));
        let mut mended = current.clone();
        mended.resize(mended.len().max(earlier.len() + shift), 0);
        for (entry, &old) in mended[shift..].iter_mut().zip(&earlier) {
            *entry = (*entry + multiply(factor, old, prime)) % prime;
        }
        let before = std::mem::replace(&mut current, mended);
        if 2 * order < step {
            (earlier, order, earlier_step, earlier_inverse) = (before, step - order, step, inverse(miss, prime));
        }
    }
    current.resize(order + 1, 0);
    Ok(current[1..].iter().map(|&entry| negated(entry, prime)).collect())
}

/// The term at `index`, from the first ones, by Bostan and Mori: the generating function is a fraction, and multiplying
/// both its parts by the denominator at -x halves the index. It never divides, so any modulus will do.
pub(super) fn term(
    first: &[u64],
    coefficients: &[u64],
    mut index: usize,
    modulus: u64,
    budget: &Budget,
) -> Result<u64, Limit> {
    let order = coefficients.len();
    let product_at = |a: &[u64], b: &[u64], power: usize| {
        let skipped = (power + 1).saturating_sub(b.len());
        dot(a.iter().skip(skipped).zip(b[..=power - skipped].iter().rev()), modulus)
    };
    let mut denominator: Vec<u64> = [1].into_iter().chain(coefficients.iter().map(|&c| negated(c, modulus))).collect();
    let mut numerator: Vec<u64> = (0..order).map(|power| product_at(first, &denominator, power)).collect();
    while index > 0 {
        budget.check()?;
        let signed = |(power, &entry): (usize, &u64)| if power % 2 == 0 { entry } else { negated(entry, modulus) };
        let mirrored: Vec<u64> = denominator.iter().enumerate().map(signed).collect();
        numerator = (0..order).map(|power| product_at(&numerator, &mirrored, 2 * power + index % 2)).collect();
        denominator = (0..=order).map(|power| product_at(&denominator, &mirrored, 2 * power)).collect();
        index /= 2;
    }
    Ok(numerator.first().copied().unwrap_or(0))
}
