//! Bracket words: for each edge that the front cuts, two bits that say whether a path ends there, and which end it is.

pub(super) type Word = u128;

pub(super) const NONE: u8 = 0;
pub(super) const OPEN: u8 = 1;
pub(super) const CLOSE: u8 = 2;

/// The most edges that a word holds.
pub(super) const LONGEST: usize = 63;

#[inline]
pub(super) fn symbol(word: Word, at: usize) -> u8 {
    (word >> (2 * at)) as u8 & 3
}

#[inline]
pub(super) fn placed(symbol: u8, at: usize) -> Word {
    Word::from(symbol) << (2 * at)
}

#[inline]
pub(super) fn rise(symbol: u8) -> isize {
    isize::from(symbol == OPEN) - isize::from(symbol == CLOSE)
}

/// Opening brackets less closing ones, among the first `length` symbols.
pub(super) fn height(word: Word, length: usize) -> isize {
    (0..length).map(|at| rise(symbol(word, at))).sum()
}

/// Whether a word is of at most that length, and its brackets pair up.
pub(super) fn is_balanced(word: Word, length: usize) -> bool {
    let rise_to = |height: isize, at: usize| {
        Some(height + rise(symbol(word, at))).filter(|&height| height >= 0 && symbol(word, at) <= CLOSE)
    };
    length <= LONGEST && word >> (2 * length) == 0 && (0..length).try_fold(0, rise_to) == Some(0)
}

/// The place of the bracket that matches the one `at`, if the word has it.
#[inline]
pub(super) fn partner(word: Word, mut at: usize) -> Option<usize> {
    let step = rise(symbol(word, at));
    let mut depth = step;
    while depth != 0 {
        at = at.checked_add_signed(step).filter(|&at| word >> (2 * at) != 0)?;
        depth += rise(symbol(word, at));
    }
    Some(at)
}

/// The word after the paths that end at `at` and `at + 1` are joined, for any two brackets but `()`.
/// `None` if a far end, which changes its bracket, lies beyond the word.
#[inline]
pub(super) fn joined(word: Word, at: usize) -> Option<Word> {
    let rest = word & !(15 << (2 * at));
    Some(match (symbol(word, at), symbol(word, at + 1)) {
        (OPEN, OPEN) => rest ^ placed(3, partner(word, at + 1)?),
        (CLOSE, CLOSE) => rest ^ placed(3, partner(word, at)?),
        _ => rest,
    })
}

/// For each length up to `longest`, how many balanced words there are with the commonest charge (see `halves`).
pub(super) fn word_counts(longest: usize) -> Vec<f64> {
    let (heights, charges) = (longest + 2, longest + 3);
    let mut ways = vec![vec![0.0; charges]; heights];
    ways[0][charges / 2] = 1.0;
    let mut counts = vec![1.0];
    for at in 0..longest {
        let before = ways.clone();
        for (height, charge) in (0..heights - 1).flat_map(|height| (1..charges - 1).map(move |charge| (height, charge)))
        {
            let next = if at % 2 == 0 { charge + 1 } else { charge - 1 };
            ways[height + 1][next] += before[height][charge];
            if height > 0 {
                ways[height - 1][next] += before[height][charge];
            }
        }
        counts.push(ways[0].iter().copied().fold(0.0, f64::max));
    }
    counts
}
