//! The barriers found so far, indexed to find one whose rocks all lie in a given position.
//!
//! That is a subset query, and the index is a set-trie: each barrier sits at the end of the path
//! that spells its rocks in reading order. A query follows only the edges whose rock the position
//! has, and skips a subtree if no barrier in it needs enough pushes.

use std::ops::Range;

use crate::cave::solver::planes::{Bit, Plane};
use crate::grid::BitRow;
use crate::runtime::budget::bytes_of;

/// A barrier's index in its store.
pub(super) type BarrierId = u32;

/// The end of a linked list of barriers or trie nodes. It is beyond every index, so `get` on it
/// gives `None`.
const END: u32 = u32::MAX;

const TRIE_ROOT: u32 = 0;

/// "With at least these rocks, from anywhere in this zone, a plan takes `need` pushes or more."
pub(super) struct StoredBarrier<Row, const SIDE: usize> {
    pub rocks: Plane<Row, SIDE>,
    pub zone: Plane<Row, SIDE>,
    pub need: u32,
    /// A range of the store's `successors`. See [`BarrierStore::successors`].
    successors: Option<Range<usize>>,
    /// The previous barrier with the same rocks.
    next_with_same_rocks: BarrierId,
}

struct TrieNode {
    /// The rock on the edge that leads here.
    rock: Bit,
    /// The highest need of the barriers here and below.
    highest_need: u32,
    /// The head of the list of nodes directly below, which is linked by `next_sibling`.
    first_below: u32,
    next_sibling: u32,
    /// The newest barrier whose rocks are exactly those on the path to here.
    first_barrier: BarrierId,
}

impl TrieNode {
    fn new(rock: Bit, next_sibling: u32) -> Self {
        Self {
            rock,
            highest_need: 0,
            first_below: END,
            next_sibling,
            first_barrier: END,
        }
    }
}

pub(super) struct BarrierStore<Row, const SIDE: usize> {
    barriers: Vec<StoredBarrier<Row, SIDE>>,
    /// The successors of all barriers, each barrier's together.
    successors: Vec<BarrierId>,
    trie: Vec<TrieNode>,
    /// Scratch space: the trie nodes that a query has yet to look at.
    pending: Vec<u32>,
    /// How many trie nodes the queries have looked at, as a measure of work.
    pub trie_visits: u64,
}

impl<Row: BitRow, const SIDE: usize> BarrierStore<Row, SIDE> {
    pub fn new() -> Self {
        Self {
            barriers: Vec::new(),
            successors: Vec::new(),
            // The root's rock is never read.
            trie: vec![TrieNode::new(0, END)],
            pending: Vec::new(),
            trie_visits: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        bytes_of(&self.barriers) + bytes_of(&self.successors) + bytes_of(&self.trie)
    }

    /// The id that the next barrier will get. Ids are consecutive.
    pub fn next_id(&self) -> BarrierId {
        self.barriers.len() as BarrierId
    }

    pub fn barrier(&self, id: BarrierId) -> &StoredBarrier<Row, SIDE> {
        &self.barriers[id as usize]
    }

    /// The barriers that a barrier's pushes lead to, or `None` if the first-entry bound proves it.
    pub fn successors(&self, id: BarrierId) -> Option<&[BarrierId]> {
        let range = self.barrier(id).successors.clone()?;
        Some(&self.successors[range])
    }

    pub fn add(
        &mut self,
        rocks: Plane<Row, SIDE>,
        zone: Plane<Row, SIDE>,
        need: u32,
        successors: Option<&[BarrierId]>,
    ) -> BarrierId {
        let mut node = TRIE_ROOT as usize;
        for rock in rocks.bits() {
            self.trie[node].highest_need = self.trie[node].highest_need.max(need);
            node = self.node_below(node, rock);
        }
        self.trie[node].highest_need = self.trie[node].highest_need.max(need);

        let id = self.next_id();
        let next_with_same_rocks = std::mem::replace(&mut self.trie[node].first_barrier, id);
        let successors = successors.map(|ids| {
            let begin = self.successors.len();
            self.successors.extend_from_slice(ids);
            begin..self.successors.len()
        });
        self.barriers.push(StoredBarrier {
            rocks,
            zone,
            need,
            successors,
            next_with_same_rocks,
        });
        id
    }

    /// Finds or makes the trie node for `rock` below `node`.
    #[inline]
    fn node_below(&mut self, node: usize, rock: Bit) -> usize {
        let first_below = self.trie[node].first_below;
        let mut below = first_below;
        while let Some(existing) = self.trie.get(below as usize) {
            if existing.rock == rock {
                return below as usize;
            }
            below = existing.next_sibling;
        }
        let new_node = self.trie.len();
        self.trie[node].first_below = new_node as u32;
        self.trie.push(TrieNode::new(rock, first_below));
        new_node
    }

    /// A barrier that shows `within` pushes to be too few for an explorer among `rocks`.
    pub fn recall(
        &mut self,
        rocks: &Plane<Row, SIDE>,
        explorer: Bit,
        within: u32,
    ) -> Option<BarrierId> {
        self.pending.clear();
        self.pending.push(TRIE_ROOT);
        while let Some(number) = self.pending.pop() {
            let node = &self.trie[number as usize];
            let mut id = node.first_barrier;
            while let Some(barrier) = self.barriers.get(id as usize) {
                if barrier.need > within && barrier.zone.has(explorer) {
                    return Some(id);
                }
                id = barrier.next_with_same_rocks;
            }
            let mut number_below = node.first_below;
            while let Some(below) = self.trie.get(number_below as usize) {
                self.trie_visits += 1;
                if below.highest_need > within && rocks.has(below.rock) {
                    self.pending.push(number_below);
                }
                number_below = below.next_sibling;
            }
        }
        None
    }
}
