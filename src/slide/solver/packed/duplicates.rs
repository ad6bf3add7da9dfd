//! Duplicate detection within one shard: which of the generated successors are new?
//!
//! A *shard* is the part of a search's layers whose keys share the highest bits of their hash (see
//! `layers.rs`). It is small, so a hash table for it fits the processor's cache. The table uses
//! linear probing, and is filled anew for each shard of each layer.
//!
//! # Invariant
//!
//! The table holds each position once. A successor is new exactly if the slot where it belongs is
//! still empty. Keys that differ only in the flip flag (see `key.rs`) are the same position.
//!
//! # Example
//!
//! If the known layers hold the positions P and Q, and the successors are Q, R, S, R, then the
//! table starts with P and Q. Q finds its slot taken, R and S fill empty slots, and the second R
//! finds the first. The new positions are R and S.

use super::key::{Key, hash_within_shard, without_flip_flag};
use super::moves::StoredPosition;
use crate::Limit;
use crate::runtime::budget::{Budget, Reservation};

/// The table has this many slots for each key that it is likely to get, so that the first slot
/// that is tried nearly always decides. It must be at least 2, or the table could fill up.
const SLOTS_PER_KEY: usize = 5;

/// About one successor in this many is new.
const SUCCESSORS_PER_NEW_POSITION: usize = 2;

/// One worker's hash table, which it reuses from shard to shard.
pub(super) struct DuplicateTable<'a, const KEY_WORDS: usize> {
    /// A slot is empty if its first word is 0, which no key's is.
    slots: Vec<Key<KEY_WORDS>>,
    /// Where the new positions are gathered, before they are copied to a list of the exact size.
    new_positions: Vec<StoredPosition<KEY_WORDS>>,
    memory: Reservation<'a>,
}

/// What is left of a shard's successors once the duplicates are gone.
pub(super) struct NewPositions<const KEY_WORDS: usize> {
    /// The first successor with each new key, in the order in which they came.
    pub positions: Vec<StoredPosition<KEY_WORDS>>,
    /// Whether some key was seen both with and without the flip flag, so that the search has
    /// reached both a position and its mirror image.
    pub saw_both_images: bool,
}

/// The index of the slot that holds the key, or else of the empty slot where it belongs.
#[inline(always)]
fn find_slot<const KEY_WORDS: usize>(slots: &[Key<KEY_WORDS>], key: Key<KEY_WORDS>) -> usize {
    let mut index = ((u64::from(hash_within_shard(key)) * slots.len() as u64) >> 32) as usize;
    // The minimum is 0 if the keys are equal or if the slot is empty. Testing both at once means
    // that only a collision takes the branch.
    let holds_other_key = |held: Key<KEY_WORDS>| {
        let difference = without_flip_flag(held ^ key).or_of_words();
        difference.min(held.0[0]) != 0
    };
    while holds_other_key(slots[index]) {
        index = if index + 1 == slots.len() {
            0
        } else {
            index + 1
        };
    }
    index
}

impl<'a, const KEY_WORDS: usize> DuplicateTable<'a, KEY_WORDS> {
    pub fn new(budget: &'a Budget) -> Self {
        Self {
            slots: Vec::new(),
            new_positions: Vec::new(),
            memory: budget.reserve_nothing(),
        }
    }

    /// Empties the table, and makes room for that many known positions and successors.
    #[inline(always)]
    fn reset(&mut self, known_count: usize, successor_count: usize) -> Result<(), Limit> {
        let likely_keys = known_count + successor_count.div_ceil(SUCCESSORS_PER_NEW_POSITION);
        let slot_count = SLOTS_PER_KEY * likely_keys + 1;
        // At worst every successor is new, and is held both in the buffer and in its copy.
        let list_bytes = 2 * successor_count * size_of::<StoredPosition<KEY_WORDS>>();
        let bytes = slot_count * size_of::<Key<KEY_WORDS>>() + list_bytes;
        self.memory.resize(bytes.max(self.memory.bytes()))?;
        self.slots.clear();
        self.slots.resize(slot_count, Key::NONE);
        let buffer_length = self.new_positions.len().max(successor_count);
        self.new_positions
            .resize(buffer_length, StoredPosition::root(Key::NONE));
        Ok(())
    }

    /// Finds the successors that are in neither of the `known` lists, without repetitions.
    pub fn find_new<'s>(
        &mut self,
        known: [&[StoredPosition<KEY_WORDS>]; 2],
        successor_lists: impl Iterator<Item = &'s [StoredPosition<KEY_WORDS>]> + Clone,
    ) -> Result<NewPositions<KEY_WORDS>, Limit> {
        let successor_count = successor_lists.clone().map(<[_]>::len).sum();
        self.reset(known[0].len() + known[1].len(), successor_count)?;
        let slots = &mut self.slots[..];
        let new_positions = &mut self.new_positions[..];
        for positions in known {
            for position in positions {
                slots[find_slot(slots, position.key)] = position.key;
            }
        }

        let mut new_count = 0;
        let mut flip_differences = 0;
        for successors in successor_lists {
            for &successor in successors {
                let key = successor.key;
                let held = std::mem::replace(&mut slots[find_slot(slots, key)], key);
                // Every successor is written, but the count moves past it only if it is new. That
                // avoids a branch which could not be predicted.
                new_positions[new_count] = successor;
                new_count += usize::from(held.0[0] == 0);
                // This is 0 for an empty slot. Otherwise the keys differ at most in the flip flag.
                flip_differences |= (held ^ key).0[0].min(held.0[0]);
            }
        }
        Ok(NewPositions {
            positions: new_positions[..new_count].to_vec(),
            saw_both_images: flip_differences != 0,
        })
    }

    /// The key, without its flip flag, of the first of `positions` that the last call of
    /// [`Self::find_new`] saw, either as a known position or as a successor.
    pub fn first_in_table(
        &self,
        positions: &[StoredPosition<KEY_WORDS>],
    ) -> Option<Key<KEY_WORDS>> {
        positions
            .iter()
            .map(|position| without_flip_flag(position.key))
            .find(|&key| !self.slots[find_slot(&self.slots, key)].is_empty())
    }
}
