//! Words: the states of the frontier.
//!
//! Each edge that the frontier cuts has a *plug*, which says whether a link crosses there and, if
//! so, where its strand leads. (A *strand* is a chain of links behind the frontier.) A *word* is
//! the row of all plugs. Strands cannot cross in the plane, so those with both ends on the frontier
//! nest like brackets. A word of `.`, `(` and `)` whose brackets match is known as a *Motzkin
//! word*.
//!
//! **Invariant.** The brackets of a whole frontier match, and the two ends of a strand are a
//! matching pair. The dense sweep also holds the beginnings of words, in which a `(` may be
//! unmatched.
//!
//! # Example
//!
//! ```text
//! ┌───────┐ ╷      the strands behind the frontier; the right one starts at an end of a path
//! │   ┌─┐ │ │
//! ( . ( ) ) |      the word
//! 0 1 2 3 4 5      the positions of its plugs
//! ```
//!
//! The *partner* of position 0 is position 4. The *height* after three plugs is 2, because two
//! brackets are open there.

/// A row of plugs, two bits each, with position 0 in the lowest bits. The word without any link is
/// 0 whatever its length, and is called the *empty* word.
pub(in crate::count) type Word = u128;

/// One of [`EMPTY`], [`OPEN`], [`CLOSE`] and [`LOOSE`].
pub(in crate::count) type Plug = u8;

/// `.`: no link crosses this edge.
pub(super) const EMPTY: Plug = 0;
/// `(`: the other end of this strand is later in the word.
pub(super) const OPEN: Plug = 1;
/// `)`: the other end of this strand is earlier in the word.
pub(super) const CLOSE: Plug = 2;
/// `|`: a link with no partner. Either its strand starts at an end of the path, or the pattern does
/// not care how links are connected, as with tilings and covers.
pub(super) const LOOSE: Plug = 3;

/// Both bits of a plug.
pub(super) const PLUG_MASK: u8 = 3;

/// The most plugs in a word. It is one fewer than would fit, so that shifting a whole word out
/// never overflows.
pub(super) const MAX_PLUGS: usize = 63;

#[inline]
pub(in crate::count) fn plug_at(word: Word, position: usize) -> Plug {
    (word >> (2 * position)) as u8 & PLUG_MASK
}

/// The word that has `plug` at `position`, and is otherwise empty.
#[inline]
pub(super) fn placed(plug: Plug, position: usize) -> Word {
    Word::from(plug) << (2 * position)
}

/// The word with `plug` in place of the one at `position`.
#[inline]
pub(super) fn with_plug(word: Word, position: usize, plug: Plug) -> Word {
    word & !placed(PLUG_MASK, position) | placed(plug, position)
}

/// The first `length` plugs of a word.
#[inline]
pub(super) fn prefix(word: Word, length: usize) -> Word {
    word & ((1 << (2 * length)) - 1)
}

/// What a plug adds to the height.
#[inline]
pub(super) fn rise(plug: Plug) -> isize {
    isize::from(plug == OPEN) - isize::from(plug == CLOSE)
}

/// The opening brackets less the closing ones, among the first `length` plugs.
pub(super) fn height(word: Word, length: usize) -> isize {
    (0..length)
        .map(|position| rise(plug_at(word, position)))
        .sum()
}

/// Whether a word has at most `length` plugs, and its brackets match.
pub(super) fn is_balanced(word: Word, length: usize) -> bool {
    if length > MAX_PLUGS || word >> (2 * length) != 0 {
        return false;
    }
    let mut height = 0;
    for position in 0..length {
        height += rise(plug_at(word, position));
        if height < 0 {
            return false;
        }
    }
    height == 0
}

/// The position of the bracket that matches the one at `position`, if the word has it.
#[inline]
pub(super) fn partner(word: Word, mut position: usize) -> Option<usize> {
    // The partner of an opening bracket is later, and that of a closing one is earlier.
    let stride = rise(plug_at(word, position));
    let mut depth = stride;
    while depth != 0 {
        position = position.checked_add_signed(stride)?;
        if word >> (2 * position) == 0 {
            return None;
        }
        depth += rise(plug_at(word, position));
    }
    Some(position)
}

/// The word with `plug` in place of the partner of the bracket at `position`. `None` if the partner
/// lies beyond the word.
#[inline]
pub(super) fn with_partner_relabelled(word: Word, position: usize, plug: Plug) -> Option<Word> {
    partner(word, position).map(|partner| with_plug(word, partner, plug))
}

/// How many plugs are [`LOOSE`], the only plug with both bits set.
#[inline]
pub(super) fn loose_plugs(word: Word) -> u8 {
    const LOW_BIT_OF_EACH_PLUG: Word = Word::MAX / 3;
    (word & word >> 1 & LOW_BIT_OF_EACH_PLUG).count_ones() as u8
}

/// A plug as it reads from the other side of the board: the two brackets swap.
pub(super) fn mirrored(plug: Plug) -> Plug {
    [EMPTY, CLOSE, OPEN, LOOSE][usize::from(plug)]
}

/// The first `length` plugs as they read from the other side of the board.
pub(super) fn mirror_image(word: Word, length: usize) -> Word {
    (0..length)
        .map(|position| placed(mirrored(plug_at(word, position)), length - 1 - position))
        .sum()
}
