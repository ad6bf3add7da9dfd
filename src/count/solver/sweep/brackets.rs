//! Bracket words: for each edge that the front cuts, two bits that say whether a link takes it, and what that leads to.

pub(super) type Word = u128;

pub(super) const NONE: u8 = 0;
pub(super) const OPEN: u8 = 1;
pub(super) const CLOSE: u8 = 2;
/// A link with no partner on the front: it comes from an end of the path, or the pattern does not care from where.
pub(super) const LOOSE: u8 = 3;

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
        Some(height + rise(symbol(word, at))).filter(|&height| height >= 0)
    };
    length <= LONGEST && word >> (2 * length) == 0 && (0..length).try_fold(0, rise_to) == Some(0)
}

/// The place of the bracket that matches the one `at`, if the word has it.
#[inline]
pub(super) fn partner(word: Word, mut at: usize) -> Option<usize> {
    let step = rise(symbol(word, at));
    let mut depth = step;
    while depth != 0 {
        at = at
            .checked_add_signed(step)
            .filter(|&at| word >> (2 * at) != 0)?;
        depth += rise(symbol(word, at));
    }
    Some(at)
}

/// The word with `to` in place of the partner of the bracket `at`. `None` if that lies beyond the word.
#[inline]
pub(super) fn relabelled(word: Word, at: usize, to: u8) -> Option<Word> {
    partner(word, at).map(|far| word & !placed(3, far) | placed(to, far))
}

#[inline]
pub(super) fn loose_ends(word: Word) -> u8 {
    (word & word >> 1 & (Word::MAX / 3)).count_ones() as u8
}
