//! Estimates of how many words a frontier has, for choosing a method and for refusing a board that
//! cannot fit the memory limit.

use crate::count::Pattern;

/// The estimate for a frontier longer than any in the table. It is too large for any memory, but
/// sums of it do not overflow.
const TOO_MANY_WORDS: f64 = f64::MAX / 1e18;

/// A table of estimates for one pattern.
pub(super) struct WordEstimates {
    /// By the length of the words, and by how many given ends of a path lie behind the frontier.
    words: Vec<[f64; 3]>,
}

impl WordEstimates {
    /// The estimates for words of up to `longest` plugs.
    pub fn new(pattern: Pattern, longest: usize) -> Self {
        let motzkin_words = motzkin_words_of_commonest_charge(longest);
        let row = |length| [0, 1, 2].map(|ends| estimate(pattern, length, ends, &motzkin_words));
        Self {
            words: (0..=longest).map(row).collect(),
        }
    }

    pub fn words(&self, length: usize, given_ends_behind: usize) -> f64 {
        match self.words.get(length) {
            Some(by_ends) => by_ends[given_ends_behind],
            None => TOO_MANY_WORDS,
        }
    }
}

fn estimate(pattern: Pattern, length: usize, given_ends: usize, motzkin_words: &[f64]) -> f64 {
    if !pattern.is_connected() {
        // There are two kinds of plug, and this many words have the commonest charge.
        return binomial(length, length / 2);
    }
    let unfixed_ends = pattern.unfixed_end_count();
    let most_loose = (given_ends + unfixed_ends).min(length).min(2);
    let mut words = 0.0;
    for loose in given_ends..=most_loose {
        // The loose plugs may stand anywhere. With two unfixed ends, each may have been on either
        // colour, which changes the charge.
        let charges = if unfixed_ends == 2 {
            1 + loose - given_ends
        } else {
            1
        };
        words += binomial(length, loose) * motzkin_words[length - loose] * charges as f64;
    }
    words
}

fn binomial(all: usize, chosen: usize) -> f64 {
    (0..chosen)
        .map(|taken| (all - taken) as f64 / (taken + 1) as f64)
        .product()
}

/// For each length up to `longest`, how many words of matching brackets have the commonest charge.
/// The colours of the cells allow only one charge at a time; see [`super::halves`].
fn motzkin_words_of_commonest_charge(longest: usize) -> Vec<f64> {
    // A prefix that is higher than half the length never comes down again.
    let heights = longest / 2 + 2;
    let charges = longest + 3;
    // The number of prefixes so far, by height and then by charge. Charge 0 is in the middle.
    let mut prefixes = vec![0.0; heights * charges];
    prefixes[charges / 2] = 1.0;

    let mut counts = vec![1.0];
    for position in 0..longest {
        // An empty plug changes neither height nor charge, so the old numbers stay, and brackets
        // add to them. A bracket moves the charge at index 1 to index 2 or 0.
        let before = prefixes.clone();
        let first_charge = if position % 2 == 0 { 2 } else { 0 };
        let useful_heights = (position + 1).min(longest - position + 1).min(heights - 1);
        for (height, by_charge) in before.chunks(charges).enumerate().take(useful_heights) {
            for new_height in height.checked_sub(1).into_iter().chain([height + 1]) {
                let sums = &mut prefixes[new_height * charges + first_charge..];
                for (sum, more) in sums.iter_mut().zip(&by_charge[1..charges - 1]) {
                    *sum += more;
                }
            }
        }
        counts.push(prefixes[..charges].iter().copied().fold(0.0, f64::max));
    }
    counts
}
