//! The lessons of one prover: their cells, what leans on what, and an index to find one that covers a position.

use std::collections::VecDeque;
use std::ops::Range;

use super::excerpt::{Excerpt, Node, WALL};
use crate::budget::bytes_of;

pub(super) type LessonId = u32;

/// No lesson, or no link.
pub(super) const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    /// No witness is known against it.
    Guessed,
    /// Part of a set that was closed.
    Proven,
    Refuted,
}

/// "In at most `within` pushes, these cells are never all free while the explorer is in the zone."
#[derive(Clone)]
pub(super) struct Lesson {
    /// In the store's arena, the zone first. Only a zone of one node may be a hall.
    nodes: Range<u32>,
    /// How many of the nodes are the zone; 0 if the explorer may be anywhere.
    zone_length: u32,
    pub within: u32,
    pub state: State,
    /// It has been tested against the witnesses below this number.
    pub tested: u32,
    /// Its entries in the arena, once they have been listed.
    pub entries: Option<Range<u32>>,
    /// The head of the list of entries that lean on it.
    first_leaner: u32,
    is_queued: bool,
    /// The last sweep that found the root leaning on it.
    wanted_in: u32,
}

/// One last step into the positions of a lesson. The position before it must be covered by a lesson too.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub owner: LessonId,
    pub from: Node,
    pub into: Node,
    /// The direction of a push; `None` for a walk.
    pub push: Option<u8>,
    pub support: LessonId,
    next_leaner: u32,
}

impl Entry {
    pub fn new(owner: LessonId, from: Node, into: Node, push: Option<u8>) -> Self {
        Self { owner, from, into, push, support: NONE, next_leaner: NONE }
    }
}

/// A lesson as the index lists it, with enough to pass over most without a look.
#[derive(Clone, Copy)]
struct Listing {
    signature: u64,
    within: u32,
    id: LessonId,
}

#[derive(Default)]
pub(super) struct Store {
    pub lessons: Vec<Lesson>,
    pub entries: Vec<Entry>,
    nodes: Vec<Node>,
    /// For each node: the lessons whose zone holds it, and the zoneless ones filed under it.
    index: Vec<[Vec<Listing>; 2]>,
    listings: usize,
    queue: VecDeque<LessonId>,
    sweep: u32,
}

pub(super) const ZONED: usize = 0;
pub(super) const ZONELESS: usize = 1;

#[inline(always)]
pub(super) fn signature(excerpt: &Excerpt, nodes: &[Node]) -> u64 {
    nodes.iter().fold(0, |bits, &node| bits | 1 << excerpt.place(node).signature_bit)
}

impl Store {
    pub fn new(excerpt: &Excerpt) -> Self {
        Self { index: vec![Default::default(); excerpt.places.len()], ..Self::default() }
    }

    pub fn bytes(&self) -> usize {
        let arenas = bytes_of(&self.lessons) + bytes_of(&self.entries) + bytes_of(&self.nodes);
        arenas
            + bytes_of(&self.index)
            + 2 * self.listings * size_of::<Listing>()
            + self.queue.capacity() * size_of::<LessonId>()
    }

    #[inline(always)]
    pub fn lesson(&self, id: LessonId) -> &Lesson {
        &self.lessons[id as usize]
    }

    #[inline(always)]
    pub fn nodes(&self, id: LessonId) -> &[Node] {
        let range = &self.lesson(id).nodes;
        &self.nodes[range.start as usize..range.end as usize]
    }

    #[inline(always)]
    pub fn zone(&self, id: LessonId) -> &[Node] {
        &self.nodes(id)[..self.lesson(id).zone_length as usize]
    }

    /// A node of the zone, or [`WALL`] for anywhere.
    #[inline(always)]
    pub fn at(&self, id: LessonId) -> Node {
        self.zone(id).first().copied().unwrap_or(WALL)
    }

    /// Adds a guess, whose first `zone_length` nodes are its zone.
    pub fn add(
        &mut self,
        excerpt: &Excerpt,
        nodes: &[Node],
        zone_length: usize,
        within: u32,
        tested: usize,
    ) -> LessonId {
        let (id, begin) = (self.lessons.len() as LessonId, self.nodes.len() as u32);
        self.nodes.extend_from_slice(nodes);
        self.lessons.push(Lesson {
            nodes: begin..self.nodes.len() as u32,
            zone_length: zone_length as u32,
            within,
            state: State::Guessed,
            tested: tested as u32,
            entries: None,
            first_leaner: NONE,
            is_queued: false,
            wanted_in: NONE,
        });
        let listing = Listing { signature: signature(excerpt, nodes), within, id };
        // The start has a rock on some cell of a zoneless lesson. Such cells are the rare ones in a position.
        let rare = || nodes.iter().rposition(|&node| excerpt.place(node).starts_with_rock).unwrap_or(0);
        let (kind, keys) =
            if zone_length > 0 { (ZONED, &nodes[..zone_length]) } else { (ZONELESS, &nodes[rare()..][..1]) };
        keys.iter().for_each(|&node| self.index[node as usize][kind].push(listing));
        self.listings += keys.len();
        id
    }

    /// Adds the standing lessons filed under `node` that have `within` or more and no signature bit of `absent`.
    #[inline(always)]
    pub fn shortlist(&mut self, node: Node, kind: usize, absent: u64, within: u32, ranked: &mut Vec<(u32, LessonId)>) {
        let list = &mut self.index[node as usize][kind];
        // Backwards, so that what a removal moves has been seen. The mask keeps the scan free of branches.
        for begin in (0..list.len().div_ceil(32)).rev().map(|chunk| chunk * 32) {
            let mut hits = 0u32;
            for (bit, listing) in list[begin..].iter().take(32).enumerate() {
                hits |= u32::from((listing.signature & absent == 0) & (listing.within >= within)) << bit;
            }
            while hits != 0 {
                let at = begin + hits.ilog2() as usize;
                hits ^= 1 << hits.ilog2();
                let lesson = &self.lessons[list[at].id as usize];
                let excess = (lesson.within - within).min(1000);
                match lesson.state {
                    State::Refuted => drop(list.swap_remove(at)),
                    State::Proven => ranked.push((0, list[at].id)),
                    State::Guessed => ranked
                        .push((100 * excess + 2 * lesson.nodes.len() as u32 + u32::from(kind == ZONED), list[at].id)),
                }
            }
        }
    }

    #[inline(always)]
    pub fn is_supported(&self, entry: &Entry) -> bool {
        entry.support != NONE && self.lesson(entry.support).state != State::Refuted
    }

    /// Lets an entry lean on `support`.
    #[inline(always)]
    pub fn lean(&mut self, entry: usize, support: LessonId) {
        self.entries[entry].support = support;
        self.entries[entry].next_leaner =
            std::mem::replace(&mut self.lessons[support as usize].first_leaner, entry as u32);
    }

    /// Queues a lesson that the proof has come to need, unless it was needed already.
    #[inline(always)]
    pub fn want(&mut self, id: LessonId) {
        let lesson = &mut self.lessons[id as usize];
        if std::mem::replace(&mut lesson.wanted_in, self.sweep) != self.sweep {
            self.enqueue(id);
        }
    }

    #[inline(always)]
    fn enqueue(&mut self, id: LessonId) {
        let lesson = &mut self.lessons[id as usize];
        if lesson.state == State::Guessed && !std::mem::replace(&mut lesson.is_queued, true) {
            self.queue.push_back(id);
        }
    }

    /// The lesson that has waited longest for its entries to be looked at.
    #[inline(always)]
    pub fn dequeue(&mut self) -> Option<LessonId> {
        self.queue.pop_front().inspect(|&id| self.lessons[id as usize].is_queued = false)
    }

    pub fn refute(&mut self, id: LessonId) {
        self.lessons[id as usize].state = State::Refuted;
        let mut leaner = std::mem::replace(&mut self.lessons[id as usize].first_leaner, NONE);
        while leaner != NONE {
            let Entry { owner, next_leaner, .. } = self.entries[leaner as usize];
            if self.lesson(owner).wanted_in == self.sweep {
                self.enqueue(owner);
            }
            leaner = next_leaner;
        }
    }

    pub fn entries_of(&self, id: LessonId) -> Range<usize> {
        self.lesson(id).entries.as_ref().map_or(0..0, |range| range.start as usize..range.end as usize)
    }

    /// Requeues just the unfinished guesses that `root` leans on, and says how many guesses it leans on.
    /// If none is unfinished they are a closed set, and become proven.
    pub fn sweep(&mut self, root: LessonId) -> usize {
        while self.dequeue().is_some() {}
        self.sweep += 1;
        self.lessons[root as usize].wanted_in = self.sweep;
        let (mut wanted, mut head) = (vec![root], 0);
        while let Some(&id) = wanted.get(head) {
            head += 1;
            let mut is_finished = self.lesson(id).entries.is_some();
            for entry in self.entries_of(id) {
                let entry = self.entries[entry];
                if !self.is_supported(&entry) {
                    is_finished = false;
                    continue;
                }
                let support = &mut self.lessons[entry.support as usize];
                if support.state == State::Guessed
                    && std::mem::replace(&mut support.wanted_in, self.sweep) != self.sweep
                {
                    wanted.push(entry.support);
                }
            }
            if !is_finished {
                self.enqueue(id);
            }
        }
        if self.queue.is_empty() {
            wanted.iter().for_each(|&id| self.lessons[id as usize].state = State::Proven);
        }
        wanted.len()
    }

    /// A copy with only the lessons that `keep` accepts, which must include all proven ones, and their new numbers.
    pub fn retaining(&self, excerpt: &Excerpt, keep: impl Fn(&Lesson) -> bool) -> (Self, Vec<LessonId>) {
        let mut fresh = Self::new(excerpt);
        let mut renumbered = vec![NONE; self.lessons.len()];
        for (old, lesson) in (0..).zip(&self.lessons).filter(|(_, lesson)| keep(lesson)) {
            let id =
                fresh.add(excerpt, self.nodes(old), lesson.zone_length as usize, lesson.within, lesson.tested as usize);
            fresh.lessons[id as usize].state = lesson.state;
            renumbered[old as usize] = id;
        }
        for (old, &id) in (0..).zip(&renumbered).filter(|&(old, &id)| id != NONE && self.lesson(old).entries.is_some())
        {
            let begin = fresh.entries.len() as u32;
            for entry in &self.entries[self.entries_of(old)] {
                fresh.entries.push(Entry::new(id, entry.from, entry.into, entry.push));
                if let Some(&support) = renumbered.get(entry.support as usize).filter(|&&support| support != NONE) {
                    fresh.lean(fresh.entries.len() - 1, support);
                }
            }
            fresh.lessons[id as usize].entries = Some(begin..fresh.entries.len() as u32);
        }
        (fresh, renumbered)
    }
}
