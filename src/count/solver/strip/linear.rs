//! Linear recurrences modulo a number. Coefficients `c` say that `a[n] = c[0] a[n - 1] + c[1] a[n - 2] + ...`.

use crate::Limit;
use crate::count::solver::modular::{dot, inverse, multiply};
use crate::runtime::budget::{Budget, StepCounter};

fn negated(value: u64, modulus: u64) -> u64 {
    (modulus - value) % modulus
}

/// The shortest recurrence that the terms obey, by Berlekamp and Massey. If the whole sequence has one of order d, then
/// its first 2d terms give the shortest for all of it.
pub(super) fn shortest_recurrence(
    terms: &[u64],
    prime: u64,
    budget: &Budget,
) -> Result<Vec<u64>, Limit> {
    // Polynomials whose product with the terms vanishes: the current one, and the one before the order last rose.
    let (mut current, mut earlier, mut order) = (vec![1], vec![1], 0);
    let (mut earlier_step, mut earlier_inverse) = (0, 1);
    for step in 1..=terms.len() {
        budget.check()?;
        let miss = dot(current.iter().zip(terms[..step].iter().rev()), prime);
        if miss == 0 {
            continue;
        }
        let (shift, factor) = (
            step - earlier_step,
            negated(multiply(miss, earlier_inverse, prime), prime),
        );
        let mut mended = current.clone();
        mended.resize(mended.len().max(earlier.len() + shift), 0);
        for (entry, &old) in mended[shift..].iter_mut().zip(&earlier) {
            *entry = (*entry + multiply(factor, old, prime)) % prime;
        }
        let before = std::mem::replace(&mut current, mended);
        if 2 * order < step {
            (earlier, order, earlier_step, earlier_inverse) =
                (before, step - order, step, inverse(miss, prime));
        }
    }
    current.resize(order + 1, 0);
    Ok(current[1..]
        .iter()
        .map(|&entry| negated(entry, prime))
        .collect())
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
        dot(
            a.iter()
                .skip(skipped)
                .zip(b[..=power - skipped].iter().rev()),
            modulus,
        )
    };
    // That many terms of a product: every `stride`-th, from the power `lowest` on.
    let mut steps = StepCounter::default();
    let mut product = |a: &[u64], b: &[u64], count: usize, lowest: usize, stride: usize| {
        let term = |number| {
            steps
                .add(order, budget)
                .map(|()| product_at(a, b, lowest + stride * number))
        };
        (0..count).map(term).collect::<Result<Vec<u64>, Limit>>()
    };
    let mut denominator: Vec<u64> = [1]
        .into_iter()
        .chain(coefficients.iter().map(|&c| negated(c, modulus)))
        .collect();
    let mut numerator = product(first, &denominator, order, 0, 1)?;
    while index > 0 {
        budget.check()?;
        let signed = |(power, &entry): (usize, &u64)| {
            if power % 2 == 0 {
                entry
            } else {
                negated(entry, modulus)
            }
        };
        let mirrored: Vec<u64> = denominator.iter().enumerate().map(signed).collect();
        numerator = product(&numerator, &mirrored, order, index % 2, 2)?;
        denominator = product(&denominator, &mirrored, order + 1, 0, 2)?;
        index /= 2;
    }
    Ok(numerator.first().copied().unwrap_or(0))
}
