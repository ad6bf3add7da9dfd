//! Tells new positions from known ones, within one shard.

use super::bits::Bits;
use super::board::unmarked;
use super::moves::Entry;
use crate::Limit;
use crate::runtime::budget::{Budget, Reservation};

/// The hash's highest bits choose the shard, and the next ones the slot.
#[inline(always)]
pub(super) fn shard_of<const W: usize>(key: Bits<W>, shards: usize) -> usize {
    (((unmarked(key).scrambled() >> 32) * shards as u64) >> 32) as usize
}

/// Posting to more shards at once than two to this power would miss the cache itself.
pub(super) const MOST_SHARD_BITS: u32 = 10;

/// The bits of the hash that tell keys of one shard apart.
#[inline(always)]
pub(super) fn within_shard<const W: usize>(key: Bits<W>) -> u32 {
    (unmarked(key).scrambled() >> (32 - MOST_SHARD_BITS)) as u32
}

/// The table has this many slots for each key that it is likely to get, so that the first slot nearly always decides.
/// About half of what is posted is new.
const ROOM: usize = 5;

pub(super) struct Sieve<'a, const W: usize> {
    slots: Vec<Bits<W>>,
    new: Vec<Entry<W>>,
    memory: Reservation<'a>,
}

/// The slot that holds the key, or else the empty one where it belongs. Only a collision makes it branch.
#[inline(always)]
fn slot<const W: usize>(slots: &[Bits<W>], key: Bits<W>) -> usize {
    let mut at = ((u64::from(within_shard(key)) * slots.len() as u64) >> 32) as usize;
    let differs = |held: Bits<W>| {
        let any = |bits: Bits<W>| bits.0.into_iter().fold(0, |all, word| all | word);
        any(unmarked(held ^ key)).min(held.0[0]) != 0
    };
    while differs(slots[at]) {
        at = if at + 1 == slots.len() { 0 } else { at + 1 };
    }
    at
}

impl<'a, const W: usize> Sieve<'a, W> {
    pub fn new(budget: &'a Budget) -> Self {
        Self {
            slots: Vec::new(),
            new: Vec::new(),
            memory: budget.reserve_nothing(),
        }
    }

    /// The first of each posted position that is not known; and whether one was met in both its mirror images.
    pub fn sift<'p>(
        &mut self,
        known: [&[Entry<W>]; 2],
        posted: impl Iterator<Item = &'p [Entry<W>]> + Clone,
    ) -> Result<(Vec<Entry<W>>, bool), Limit> {
        let most_new: usize = posted.clone().map(<[_]>::len).sum();
        let length = ROOM * (known[0].len() + known[1].len() + most_new.div_ceil(2)) + 1;
        let bytes = length * size_of::<Bits<W>>() + 2 * most_new * size_of::<Entry<W>>();
        self.memory.resize(bytes.max(self.memory.bytes()))?;
        self.slots.clear();
        self.slots.resize(length, Bits::NONE);
        self.new
            .resize(self.new.len().max(most_new), Entry::fresh(Bits::NONE));
        let (slots, new, mut count, mut marks) = (&mut self.slots[..], &mut self.new[..], 0, 0);
        for entries in known {
            entries
                .iter()
                .for_each(|entry| slots[slot(slots, entry.key)] = entry.key);
        }
        for entries in posted {
            for &entry in entries {
                let (key, held) = (
                    entry.key,
                    std::mem::replace(&mut slots[slot(slots, entry.key)], entry.key),
                );
                new[count] = entry;
                count += usize::from(held.0[0] == 0);
                marks |= (held ^ key).0[0].min(held.0[0]);
            }
        }
        Ok((new[..count].to_vec(), marks != 0))
    }

    /// One of these that the last sifting has seen.
    pub fn first_held(&self, entries: &[Entry<W>]) -> Option<Bits<W>> {
        entries
            .iter()
            .map(|entry| unmarked(entry.key))
            .find(|&key| !self.slots[slot(&self.slots, key)].is_empty())
    }
}
