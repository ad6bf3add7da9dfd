//! The *key*: a position packed into a few words. `board.rs` shows how the pieces are encoded.
//!
//! If the puzzle has a mirror (see `mirror.rs`), a position and its mirror image are stored under
//! the lesser of their two keys, the *canonical* key. One bit, the *flip flag*, remembers that the
//! position which the search really reached is the image of the stored one. Two keys stand for the
//! same position if they are equal but for that flag.

use std::ops::BitXor;

use super::bits::Bits;

pub(super) type Key<const KEY_WORDS: usize> = Bits<KEY_WORDS>;

/// The index of the flip flag.
pub(super) const FLIP_FLAG: usize = 0;

/// The index of a bit that is set in every key, so that a first word of 0 can mean an empty slot.
pub(super) const ALWAYS_SET: usize = 1;

/// The number of low bits of the first word that those two take.
pub(super) const RESERVED_BITS: u32 = 2;

/// There are at most 2 to this power shards (see `layers.rs`). A worker appends to a list for each
/// shard, and with many more the ends of those lists would themselves miss the cache.
pub(super) const MOST_SHARD_BITS: u32 = 10;

#[inline(always)]
pub(super) fn without_flip_flag<const KEY_WORDS: usize>(key: Key<KEY_WORDS>) -> Key<KEY_WORDS> {
    key & !Key::bit(FLIP_FLAG)
}

/// The shard that a key belongs to. The highest bits of its hash choose it.
#[inline(always)]
pub(super) fn shard_of<const KEY_WORDS: usize>(key: Key<KEY_WORDS>, shard_count: usize) -> usize {
    let high_half = without_flip_flag(key).hash64() >> 32;
    ((high_half * shard_count as u64) >> 32) as usize
}

/// The 32 bits of a key's hash below those that can choose its shard. They tell the keys of one
/// shard apart.
#[inline(always)]
pub(super) fn hash_within_shard<const KEY_WORDS: usize>(key: Key<KEY_WORDS>) -> u32 {
    (without_flip_flag(key).hash64() >> (32 - MOST_SHARD_BITS)) as u32
}

/// The key of a position and the key of its mirror image, or what a piece or a move contributes to
/// each. Neither has the flip flag.
#[derive(Clone, Copy)]
pub(super) struct KeyPair<const KEY_WORDS: usize> {
    pub own: Key<KEY_WORDS>,
    pub image: Key<KEY_WORDS>,
}

impl<const KEY_WORDS: usize> KeyPair<KEY_WORDS> {
    #[inline(always)]
    pub fn both(key: Key<KEY_WORDS>) -> Self {
        Self {
            own: key,
            image: key,
        }
    }

    /// Whether the canonical key is the image's.
    #[inline(always)]
    pub fn is_flipped(self, has_mirror: bool) -> bool {
        has_mirror && self.image.is_below(self.own)
    }

    /// The canonical key, given the answer of [`Self::is_flipped`]. That answer is a coin toss, so
    /// a branch on it would often be mispredicted.
    #[inline(always)]
    pub fn select(self, is_flipped: bool) -> Key<KEY_WORDS> {
        std::hint::select_unpredictable(is_flipped, self.image | Key::bit(FLIP_FLAG), self.own)
    }
}

impl<const KEY_WORDS: usize> BitXor for KeyPair<KEY_WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self {
            own: self.own ^ other.own,
            image: self.image ^ other.image,
        }
    }
}
