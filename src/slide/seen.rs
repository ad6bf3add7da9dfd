//! The positions of the last three layers, as a bucketed table of packed keys.
//!
//! Moves can be undone, so a position's neighbours lie in the layer before, its own, or the next. Older keys stay in the
//! table until it fills, and are then left out. That keeps it small enough for the cache.

use std::ops::{Add, BitOr, BitXor, Sub};

use crate::Limit;
use crate::budget::{Budget, Claim};

/// A position as a number. Its lowest bit is not part of it, and says which mirror image was met.
pub(super) trait Key:
    Copy
    + Ord
    + From<bool>
    + TryFrom<u128>
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
    fn hash(self) -> u64;

    fn low(self) -> usize;
}

impl Key for u64 {
    #[inline(always)]
    fn low(self) -> usize {
        self as usize
    }

    #[inline(always)]
    fn hash(self) -> u64 {
        let once = (self | 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (once ^ once >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93)
    }
}

impl Key for u128 {
    #[inline(always)]
    fn low(self) -> usize {
        self as usize
    }

    #[inline(always)]
    fn hash(self) -> u64 {
        (self as u64 ^ ((self >> 64) as u64).wrapping_mul(0xA076_1D64_78BD_642E)).hash()
    }
}

const BUCKET: usize = 8;

/// No key is smaller, so none can be taken for an empty slot or a count.
pub(super) const LEAST_KEY: u128 = 16;

/// Seven keys and their count, all compared at once.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Bucket<K>([K; BUCKET]);

pub(super) struct Seen<'a, K> {
    buckets: Vec<Bucket<K>>,
    filled: usize,
    /// The keys of the three layers in the order met, and where the second and the third begin.
    recent: Vec<K>,
    starts: [usize; 2],
    /// Whether a position has been met in both its mirror images.
    pub met_both_ways: bool,
    memory: Claim<'a>,
}

#[inline(always)]
fn home<K: Key>(buckets: &[Bucket<K>], key: K) -> usize {
    ((u128::from(key.hash()) * buckets.len() as u128) >> 64) as usize
}

/// Enters a key, and gives the key that the position had already, or 0. Only a full bucket makes it branch.
#[inline(always)]
fn enter<K: Key>(buckets: &mut [Bucket<K>], key: K) -> K {
    let mut at = home(buckets, key);
    loop {
        let bucket = &mut buckets[at].0;
        let (mut held, count) = (K::from(false), bucket[BUCKET - 1]);
        for &other in bucket.iter() {
            held = held | if other ^ key <= K::from(true) { other } else { K::from(false) };
        }
        let is_new = held == K::from(false);
        if !is_new | (count.low() < BUCKET - 1) {
            bucket[count.low() % BUCKET] = std::hint::select_unpredictable(is_new, key, K::from(false));
            bucket[BUCKET - 1] = count + K::from(is_new);
            return held;
        }
        at = if at + 1 == buckets.len() { 0 } else { at + 1 };
    }
}

impl<'a, K: Key> Seen<'a, K> {
    pub fn new(budget: &'a Budget) -> Self {
        Self {
            buckets: Vec::new(),
            filled: 0,
            recent: Vec::new(),
            starts: [0; 2],
            met_both_ways: false,
            memory: budget.empty_claim(),
        }
    }

    pub fn next_layer(&mut self) {
        self.recent.drain(..self.starts[0]);
        self.starts = [self.starts[1] - self.starts[0], self.recent.len()];
    }

    #[inline(always)]
    fn rebuild(&mut self, more: usize) -> Result<(), Limit> {
        let (live, empty) = (self.recent.len() + more, Bucket([K::from(false); BUCKET]));
        // A table that fits the cache anyway can afford to be roomy, and so be rebuilt less often.
        let length = ((3 * live).max((6 * live).clamp(1 << 12, 1 << 16)) / BUCKET).max(self.buckets.len());
        self.memory.resize(length * size_of::<Bucket<K>>() / 2 * 3)?;
        self.buckets.clear();
        self.buckets.reserve_exact(length);
        self.buckets.resize(length, empty);
        self.filled = self.recent.len();
        for keys in self.recent.chunks(64) {
            warm(&self.buckets, keys.iter().copied());
            for &key in keys {
                enter(&mut self.buckets, key);
            }
        }
        Ok(())
    }

    /// Notes the items' keys, and keeps only the items whose keys are new.
    #[inline(always)]
    pub fn sift<T: Copy>(&mut self, items: &mut Vec<T>, key: impl Fn(&T) -> K) -> Result<(), Limit> {
        if self.filled + items.len() > self.buckets.len() * 9 / 2 {
            self.rebuild(items.len())?;
        }
        warm(&self.buckets, items.iter().map(&key));
        let (mut kept, mut met_both_ways, all) = (0, false, &mut items[..]);
        for at in 0..all.len() {
            let held = enter(&mut self.buckets, key(&all[at]));
            met_both_ways |= held ^ key(&all[at]) == K::from(true);
            all[kept] = all[at];
            kept += usize::from(held == K::from(false));
        }
        items.truncate(kept);
        self.recent.extend(items.iter().map(key));
        self.filled += kept;
        self.met_both_ways |= met_both_ways;
        Ok(())
    }
}

/// Reads the keys' buckets all at once, so that the waits for memory overlap.
#[inline(always)]
fn warm<K: Key>(buckets: &[Bucket<K>], keys: impl Iterator<Item = K>) {
    if size_of_val(buckets) > 1 << 19 {
        let mut all = K::from(false);
        for key in keys {
            all = all ^ buckets[home(buckets, key)].0[0];
        }
        std::hint::black_box(all);
    }
}
