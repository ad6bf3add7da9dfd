//! The barriers found so far, in a trie of their rocks, to find one whose rocks are all in a given position.

use std::ops::Range;

use crate::cave::solver::planes::{Bit, BitRow, Plane};
use crate::runtime::budget::bytes_of;

/// "With at least these rocks, from anywhere in this zone, `need` pushes or more lead to the treasure."
pub(super) struct Barrier<L, const N: usize> {
    pub rocks: Plane<L, N>,
    pub zone: Plane<L, N>,
    pub need: u32,
    /// In the library's arena, the barriers that its pushes lead to; `None` if the bound proves it.
    successors: Option<Range<usize>>,
    /// The one before it with the same rocks.
    twin: u32,
}

const NONE: u32 = u32::MAX;

struct Branch {
    rock: Bit,
    /// The highest need here or below.
    best: u32,
    first_child: u32,
    sibling: u32,
    barrier: u32,
}

pub(super) struct Library<L, const N: usize> {
    pub barriers: Vec<Barrier<L, N>>,
    successors: Vec<u32>,
    trie: Vec<Branch>,
    stack: Vec<u32>,
    /// Branches looked at.
    pub visits: u64,
}

impl<L: BitRow, const N: usize> Library<L, N> {
    pub fn new() -> Self {
        let root = Branch {
            rock: 0,
            best: 0,
            first_child: NONE,
            sibling: NONE,
            barrier: NONE,
        };
        Self {
            barriers: Vec::new(),
            successors: Vec::new(),
            trie: vec![root],
            stack: Vec::new(),
            visits: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        bytes_of(&self.barriers) + bytes_of(&self.successors) + bytes_of(&self.trie)
    }

    pub fn successors(&self, barrier: u32) -> Option<&[u32]> {
        self.barriers[barrier as usize]
            .successors
            .clone()
            .map(|range| &self.successors[range])
    }

    pub fn add(
        &mut self,
        rocks: Plane<L, N>,
        zone: Plane<L, N>,
        need: u32,
        successors: Option<&[u32]>,
    ) -> u32 {
        let mut at = 0;
        for rock in rocks.bits() {
            self.trie[at].best = self.trie[at].best.max(need);
            let mut child = self.trie[at].first_child;
            while child != NONE && self.trie[child as usize].rock != rock {
                child = self.trie[child as usize].sibling;
            }
            if child == NONE {
                child = self.trie.len() as u32;
                let sibling = std::mem::replace(&mut self.trie[at].first_child, child);
                self.trie.push(Branch {
                    rock,
                    best: 0,
                    first_child: NONE,
                    sibling,
                    barrier: NONE,
                });
            }
            at = child as usize;
        }
        self.trie[at].best = self.trie[at].best.max(need);
        let id = self.barriers.len() as u32;
        let twin = std::mem::replace(&mut self.trie[at].barrier, id);
        let successors = successors.map(|list| {
            self.successors.extend_from_slice(list);
            self.successors.len() - list.len()..self.successors.len()
        });
        self.barriers.push(Barrier {
            rocks,
            zone,
            need,
            successors,
            twin,
        });
        id
    }

    /// A barrier that shows `within` pushes to be too few for an explorer `at` among `rocks`.
    pub fn recall(&mut self, rocks: &Plane<L, N>, at: Bit, within: u32) -> Option<u32> {
        self.stack.clear();
        self.stack.push(0);
        while let Some(branch) = self.stack.pop() {
            let Branch {
                mut barrier,
                first_child: mut child,
                ..
            } = self.trie[branch as usize];
            while let Some(found) = self.barriers.get(barrier as usize) {
                if found.need > within && found.zone.has(at) {
                    return Some(barrier);
                }
                barrier = found.twin;
            }
            while let Some(next) = self.trie.get(child as usize) {
                self.visits += 1;
                if next.best > within && rocks.has(next.rock) {
                    self.stack.push(child);
                }
                child = next.sibling;
            }
        }
        None
    }
}
