//! Recurrences against the sweep of each length.

use fastrand::Rng;
use num_bigint::BigInt;

use super::patterns::patterns;
use super::{MODULI, number};
use crate::count::{Board, Modulus, Pattern, Strip};
use crate::{Cell, Limits};

#[test]
fn a_strip_agrees_with_the_board_of_its_size() {
    let limits = Limits::default().threads(1);
    for seed in 0..70 {
        let rng = &mut Rng::with_seed(seed);
        let width = rng.usize(1..=4);
        let length = if seed < 20 {
            rng.usize(1..5)
        } else {
            rng.usize(5..150)
        };
        let (rows, cols) = if rng.bool() {
            (width, length)
        } else {
            (length, width)
        };
        let board = Board::full(rows, cols).unwrap();
        let modulus = Modulus::new(MODULI[seed as usize % MODULI.len()]).unwrap();
        for pattern in patterns(&board, rng) {
            let count = Strip::new(rows, cols, pattern)
                .unwrap()
                .count(modulus, &limits)
                .count;
            assert_eq!(
                count,
                board
                    .family(pattern)
                    .unwrap()
                    .count(Some(modulus), &limits)
                    .count,
                "{pattern:?} {rows}x{cols}"
            );
        }
    }
}

#[test]
fn a_recurrence_gives_the_exact_counts_far_beyond_its_first_terms() {
    let limits = Limits::default();
    let free = Pattern::Paths {
        from: None,
        to: None,
    };
    for (pattern, widest) in [
        (Pattern::Tilings, 9),
        (Pattern::Cycles, 7),
        (Pattern::Covers, 7),
        (free, 4),
    ] {
        for width in 1..=widest {
            let recurrence = Strip::new(width, 50, pattern)
                .unwrap()
                .recurrence(&limits)
                .unwrap();
            let mut terms: Vec<BigInt> = recurrence
                .first_terms
                .iter()
                .map(|count| count.0.clone().into())
                .collect();
            let coefficients: Vec<BigInt> = recurrence
                .coefficients
                .iter()
                .map(|text| text.parse().unwrap())
                .collect();
            while terms.len() < 300 {
                terms.push(
                    coefficients
                        .iter()
                        .zip(terms.iter().rev())
                        .map(|(factor, term)| factor * term)
                        .sum(),
                );
            }
            for (length, term) in (recurrence.first_length..).zip(terms).step_by(37) {
                let count = Board::full(length, width)
                    .unwrap()
                    .family(pattern)
                    .unwrap()
                    .count(None, &limits)
                    .count;
                assert_eq!(
                    BigInt::from(count.unwrap().0),
                    term,
                    "{pattern:?} {length}x{width}"
                );
            }
        }
    }
}

/// The last case is problem 237 of Project Euler.
#[test]
#[cfg(target_pointer_width = "64")]
fn endless_strips_give_the_known_values() {
    let tour = Pattern::Paths {
        from: Some(Cell::new(0, 0)),
        to: Some(Cell::new(3, 0)),
    };
    for (width, power, pattern, modulus, count) in [
        (8, 18, Pattern::Tilings, 1_000_000_007, 923_818_693),
        (6, 12, Pattern::Cycles, 1_000_000_007, 788_434_605),
        (4, 12, tour, 100_000_000, 15_836_928),
    ] {
        let strip = Strip::new(width, 10usize.pow(power), pattern).unwrap();
        assert_eq!(
            strip
                .count(Modulus::new(modulus).unwrap(), &Limits::default())
                .count,
            Ok(number(count))
        );
    }
}
