//! About how many words a front has.

use crate::count::Pattern;

pub(super) struct States {
    /// By length, and by the given ends of a path that lie behind the front.
    counts: Vec<[f64; 3]>,
}

impl States {
    pub fn new(pattern: Pattern, longest: usize) -> Self {
        let (balanced, free) = (balanced_words(longest), pattern.free_ends());
        let count = |length: usize, given: usize| {
            // Loose ends may stand anywhere, and each free one may have been on either colour.
            let with = |loose: usize| {
                let colours = if free == 2 { 1 + loose - given } else { 1 };
                binomial(length, loose) * balanced[length - loose] * colours as f64
            };
            if pattern.is_connected() {
                (given..=(given + free).min(length).min(2)).map(with).sum()
            } else {
                binomial(length, length / 2)
            }
        };
        Self {
            counts: (0..=longest)
                .map(|length| [0, 1, 2].map(|given| count(length, given)))
                .collect(),
        }
    }

    /// Past the longest, it is a number too large for any memory that still leaves room for sums.
    pub fn count(&self, length: usize, given_ends: usize) -> f64 {
        self.counts
            .get(length)
            .map_or(f64::MAX / 1e18, |counts| counts[given_ends])
    }
}

fn binomial(all: usize, chosen: usize) -> f64 {
    (0..chosen)
        .map(|taken| (all - taken) as f64 / (taken + 1) as f64)
        .product()
}

/// For each length up to `longest`, how many balanced words there are with the commonest charge (see `halves`).
fn balanced_words(longest: usize) -> Vec<f64> {
    // A word that is higher than half the length never comes down again.
    let (heights, charges) = (longest / 2 + 2, longest + 3);
    let mut ways = vec![0.0; heights * charges];
    ways[charges / 2] = 1.0;
    let mut counts = vec![1.0];
    for at in 0..longest {
        let (before, shift) = (ways.clone(), if at % 2 == 0 { 2 } else { 0 });
        for (height, row) in before
            .chunks(charges)
            .enumerate()
            .take((at + 1).min(longest - at + 1).min(heights - 1))
        {
            for to in height.checked_sub(1).into_iter().chain([height + 1]) {
                let sums = ways[to * charges + shift..].iter_mut();
                sums.zip(&row[1..charges - 1])
                    .for_each(|(sum, more)| *sum += more);
            }
        }
        counts.push(ways[..charges].iter().copied().fold(0.0, f64::max));
    }
    counts
}
