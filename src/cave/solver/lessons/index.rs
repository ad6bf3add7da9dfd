//! Finds the lessons whose cells may all lie in a given set, without looking at most of them.
//!
//! A set's *signature* has a bit for each of its cells. Lessons are listed under a node with their signatures. A list that
//! has grown long gains branches, each for the further lessons that share one more bit, and so becomes a trie.

use super::excerpt::Node;
use crate::runtime::budget::bytes_of;

pub(super) type LessonId = u32;

/// A list takes this many lessons before it branches. So many are tested about as fast as a branch is followed.
const LEAVES: usize = 16;

/// An `id` with this bit is a branch. Its signature bit comes next, and then the number of its list.
const BRANCH: u32 = 1 << 31;
const LIST_BITS: u32 = 25;

/// A lesson, or a branch with the bits that all its lessons have and the most pushes that any allows.
#[derive(Clone, Copy)]
pub(super) struct Listing {
    pub signature: u64,
    pub within: u32,
    pub id: LessonId,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shelf {
    /// The lessons whose zone holds the node.
    Zoned,
    /// Those without a zone that have it among their cells. Each is under one node only.
    Zoneless,
}

#[derive(Default)]
pub(super) struct Index {
    /// Two for each node, and then the branches.
    lists: Vec<Vec<Listing>>,
    listings: usize,
    stack: Vec<u32>,
}

impl Index {
    pub fn new(nodes: usize) -> Self {
        Self {
            lists: vec![Vec::new(); 2 * nodes],
            ..Self::default()
        }
    }

    pub fn bytes(&self) -> usize {
        bytes_of(&self.lists) + 2 * self.listings * size_of::<Listing>()
    }

    /// `bits` are those of its signature to branch on, the rarest first.
    pub fn add(
        &mut self,
        node: Node,
        shelf: Shelf,
        listing: Listing,
        mut bits: impl Iterator<Item = u8>,
    ) {
        let mut at = 2 * node as usize + shelf as usize;
        while self.lists[at].len() >= LEAVES
            && self.lists.len() < 1 << LIST_BITS
            && let Some(bit) = bits.next()
        {
            let (key, fresh) = (BRANCH | u32::from(bit) << LIST_BITS, self.lists.len());
            if let Some(branch) = self.lists[at]
                .iter_mut()
                .find(|other| other.id >> LIST_BITS == key >> LIST_BITS)
            {
                (branch.signature, branch.within) = (
                    branch.signature & listing.signature,
                    branch.within.max(listing.within),
                );
                at = (branch.id ^ key) as usize;
            } else {
                self.lists[at].push(Listing {
                    id: key | fresh as u32,
                    ..listing
                });
                self.lists.push(Vec::new());
                (at, self.listings) = (fresh, self.listings + 1);
            }
        }
        self.lists[at].push(listing);
        self.listings += 1;
    }

    /// Shows `keep` the lessons under a node that have `within` or more and no signature bit of `absent`, and takes off the
    /// index those that it turns down.
    #[inline(always)]
    pub fn search(
        &mut self,
        node: Node,
        shelf: Shelf,
        absent: u64,
        within: u32,
        mut keep: impl FnMut(LessonId) -> bool,
    ) {
        let mut next = Some(2 * node + shelf as u32);
        while let Some(number) = next {
            let list = &mut self.lists[number as usize];
            // Backwards, so that what a removal moves has been seen. The mask keeps the scan free of branches.
            for begin in (0..list.len().div_ceil(32)).rev().map(|chunk| chunk * 32) {
                let mut hits = 0u32;
                for (bit, listing) in list[begin..].iter().take(32).enumerate() {
                    hits |=
                        u32::from((listing.signature & absent == 0) & (listing.within >= within))
                            << bit;
                }
                while hits != 0 {
                    let at = begin + hits.ilog2() as usize;
                    hits ^= 1 << hits.ilog2();
                    if list[at].id & BRANCH != 0 {
                        self.stack.push(list[at].id & ((1 << LIST_BITS) - 1));
                    } else if !keep(list[at].id) {
                        list.swap_remove(at);
                    }
                }
            }
            next = self.stack.pop();
        }
    }
}
