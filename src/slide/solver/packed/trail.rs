//! What is left of the layers that a search has passed: four bytes of each key's hash, from which a plan is found again.
//!
//! A neighbour whose print is in the layer before is nearly always one move nearer. Where that deceives, the way does not
//! end in a root, and another is tried. The true way is never ruled out, and any way of that length is as good.

use super::bits::Bits;
use super::board::Board;
use super::moves::Entry;
use super::sieve::{shard_of, within_shard};
use crate::Limit;
use crate::runtime::budget::{Budget, Reservation};

type Prints = Box<[u32]>;

/// What a list takes besides its items.
const LIST_BYTES: usize = 48;

pub(super) struct Trail<'a> {
    /// By layer and shard.
    layers: Vec<Vec<Prints>>,
    memory: Reservation<'a>,
}

fn print<const W: usize>(key: Bits<W>) -> u32 {
    // The tests make it deceive often.
    within_shard(key) >> if cfg!(test) { 16 } else { 0 }
}

impl<'a> Trail<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self {
            layers: Vec::new(),
            memory: budget.reserve_nothing(),
        }
    }

    pub fn prints<const W: usize>(shard: &[Entry<W>]) -> Prints {
        shard.iter().map(|entry| print(entry.key)).collect()
    }

    pub fn add(&mut self, layer: Vec<Prints>) -> Result<(), Limit> {
        self.memory.grow(
            layer
                .iter()
                .map(|prints| LIST_BYTES + size_of_val(&**prints))
                .sum::<usize>()
                + LIST_BYTES,
        )?;
        self.layers.push(layer);
        Ok(())
    }

    /// The keys from a position at that depth back to a root.
    pub fn way_back<const C: usize, const W: usize>(
        &self,
        board: &Board<C, W>,
        key: Bits<W>,
        depth: u64,
        is_root: impl Fn(Bits<W>) -> bool,
    ) -> Vec<Bits<W>> {
        let mut way = vec![(key, board.neighbours(key))];
        loop {
            let left = depth as usize + 1 - way.len();
            let (key, untried) = way.last_mut().expect("the search came from a root");
            if left == 0 && is_root(*key) {
                return way.into_iter().map(|(key, _)| key).collect();
            }
            let layer = left.checked_sub(1).map(|before| &self.layers[before]);
            match layer.and_then(|layer| {
                untried.find(|&key| layer[shard_of(key, layer.len())].contains(&print(key)))
            }) {
                Some(nearer) => way.push((nearer, board.neighbours(nearer))),
                None => drop(way.pop()),
            }
        }
    }
}
