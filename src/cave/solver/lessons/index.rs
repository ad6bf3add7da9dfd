//! Finds the lessons whose cells may all lie in a given set, without looking at most lessons.
//!
//! The prover asks this for every obligation. It is a subset query, like forward subsumption in a
//! SAT solver, and uses the same filter. A set's *signature* is a 64-bit word with one bit for each
//! of its cells. A lesson that has a bit which the given set lacks is no subset of it. Cells may
//! share a bit, so the caller still has to compare the cells of the lessons that pass.
//!
//! Each node of the excerpt has two lists of lessons (see [`ListKind`]), and a query looks only at
//! the lists of its own nodes. A list that is full gains *branches*. A branch leads to another
//! list, for the further lessons that share one more bit. So the lists grow into a trie.
//!
//! # Invariant
//!
//! A branch's signature has only bits that every lesson below it has, and its allowance is at least
//! that of any of them. So a query that a branch fails would fail every lesson below it, and
//! branches and lessons can be tested by the same loop.
//!
//! # Example
//!
//! With five bits `a` to `e`, and lists that are full at two lessons, the list of cell `a` might
//! be:
//!
//! ```text
//!   lesson ab
//!   lesson ac
//!   branch ad  -->  lesson abd
//!                   lesson ade
//! ```
//!
//! For the set `abc`, the bits `d` and `e` are absent. The query finds `ab` and `ac`, and skips the
//! branch with all that is below it.

use super::excerpt::NodeId;
use crate::runtime::budget::bytes_of;

/// A lesson's index in its store.
pub(super) type LessonId = u32;

/// A list takes this many lessons before it branches. Testing that many is about as fast as
/// following a branch.
const LESSONS_BEFORE_BRANCHING: usize = 16;

/// A listing's `id` has this bit if it is a branch. The next six bits are then the position of the
/// signature bit on which it branches, and the rest are the number of the list that it leads to.
const BRANCH_FLAG: u32 = 1 << 31;
const LIST_NUMBER_BITS: u32 = 25;
const LIST_NUMBER_MASK: u32 = (1 << LIST_NUMBER_BITS) - 1;

/// A query tests this many listings at a time, with one bit of a `u32` for each result.
const CHUNK: usize = u32::BITS as usize;

/// An item of a list: a lesson or a branch.
#[derive(Clone, Copy)]
pub(super) struct IndexItem {
    pub signature: u64,
    /// The allowance of pushes.
    pub within: u32,
    /// The lesson's id, or a branch as [`BRANCH_FLAG`] describes.
    pub id: LessonId,
}

/// The two lists of a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ListKind {
    /// The lessons whose zone holds the node.
    Zoned,
    /// Lessons without a zone that have the node among their cells. Each is under one node only.
    Zoneless,
}

#[derive(Default)]
pub(super) struct LessonIndex {
    /// Two lists for each node, and then the lists that branches lead to.
    lists: Vec<Vec<IndexItem>>,
    /// How many listings have ever been added.
    listing_count: usize,
    /// Scratch space: the lists that a query has yet to look at.
    pending_lists: Vec<u32>,
}

#[inline(always)]
fn first_list(node: NodeId, kind: ListKind) -> u32 {
    2 * node + kind as u32
}

impl LessonIndex {
    pub fn new(node_count: usize) -> Self {
        Self {
            lists: vec![Vec::new(); 2 * node_count],
            ..Self::default()
        }
    }

    pub fn bytes(&self) -> usize {
        // A list that has just doubled has room for twice its listings.
        bytes_of(&self.lists) + 2 * self.listing_count * size_of::<IndexItem>()
    }

    /// Lists a lesson under a node. `bits` are the positions of the signature bits on which to
    /// branch. The rarest should come first, since it lets the most queries skip the branch.
    pub fn add(
        &mut self,
        node: NodeId,
        kind: ListKind,
        lesson: IndexItem,
        mut bits: impl Iterator<Item = u8>,
    ) {
        let mut list = first_list(node, kind) as usize;
        while self.lists[list].len() >= LESSONS_BEFORE_BRANCHING
            && self.lists.len() <= LIST_NUMBER_MASK as usize
            && let Some(bit) = bits.next()
        {
            list = self.enter_branch(list, bit, lesson);
        }
        self.lists[list].push(lesson);
        self.listing_count += 1;
    }

    /// Finds or makes the branch of `list` for `bit`, and widens it to admit `lesson`. Returns the
    /// list that it leads to.
    #[inline]
    fn enter_branch(&mut self, list: usize, bit: u8, lesson: IndexItem) -> usize {
        let tag = BRANCH_FLAG | u32::from(bit) << LIST_NUMBER_BITS;
        let has_tag = |listing: &&mut IndexItem| listing.id & !LIST_NUMBER_MASK == tag;
        if let Some(branch) = self.lists[list].iter_mut().find(has_tag) {
            branch.signature &= lesson.signature;
            branch.within = branch.within.max(lesson.within);
            return (branch.id & LIST_NUMBER_MASK) as usize;
        }
        let new_list = self.lists.len();
        self.lists[list].push(IndexItem {
            id: tag | new_list as u32,
            ..lesson
        });
        self.lists.push(Vec::new());
        self.listing_count += 1;
        new_list
    }

    /// Calls `keep` for each lesson under a node that allows `within` pushes or more and has no
    /// signature bit of `absent`. If `keep` returns false, that listing is removed.
    #[inline(always)]
    pub fn search(
        &mut self,
        node: NodeId,
        kind: ListKind,
        absent: u64,
        within: u32,
        mut keep: impl FnMut(LessonId) -> bool,
    ) {
        let mut next_list = Some(first_list(node, kind));
        while let Some(number) = next_list {
            let list = &mut self.lists[number as usize];
            // The scan goes backwards, so that a removal moves only a listing that has been seen.
            for chunk in (0..list.len().div_ceil(CHUNK)).rev() {
                let begin = chunk * CHUNK;
                // The results go into a mask, so that this loop has no jumps to mispredict.
                let mut hits = 0u32;
                for (offset, listing) in list[begin..].iter().take(CHUNK).enumerate() {
                    let is_hit = (listing.signature & absent == 0) & (listing.within >= within);
                    hits |= u32::from(is_hit) << offset;
                }
                while hits != 0 {
                    let last_hit = hits.ilog2();
                    hits ^= 1 << last_hit;
                    let index = begin + last_hit as usize;
                    let id = list[index].id;
                    if id & BRANCH_FLAG != 0 {
                        self.pending_lists.push(id & LIST_NUMBER_MASK);
                    } else if !keep(id) {
                        list.swap_remove(index);
                    }
                }
            }
            next_list = self.pending_lists.pop();
        }
    }
}
