//! The lessons of one prover: their cells, what leans on what, and an index to find one that covers a position.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::ops::Range;

use super::excerpt::{Excerpt, Node, WALL};
use super::index::{Index, LessonId, Listing, Shelf};
use super::style::Order;
use crate::runtime::budget::bytes_of;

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
    /// Its place in [`Order::Earliest`].
    lateness: u32,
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
        Self {
            owner,
            from,
            into,
            push,
            support: NONE,
            next_leaner: NONE,
        }
    }
}

#[derive(Default)]
pub(super) struct Store {
    pub lessons: Vec<Lesson>,
    pub entries: Vec<Entry>,
    nodes: Vec<Node>,
    index: Index,
    order: Order,
    /// The guesses that wait, in the one of these that the order needs.
    oldest: VecDeque<LessonId>,
    earliest: BinaryHeap<(Reverse<u32>, Reverse<LessonId>)>,
    sweep: u32,
}

#[inline(always)]
pub(super) fn signature(excerpt: &Excerpt, nodes: &[Node]) -> u64 {
    nodes.iter().fold(0, |bits, &node| {
        bits | 1 << excerpt.place(node).signature_bit
    })
}

impl Store {
    pub fn new(excerpt: &Excerpt, order: Order) -> Self {
        Self {
            index: Index::new(excerpt.places.len()),
            order,
            ..Self::default()
        }
    }

    pub fn bytes(&self) -> usize {
        let arenas = bytes_of(&self.lessons) + bytes_of(&self.entries) + bytes_of(&self.nodes);
        arenas
            + self.index.bytes()
            + (self.oldest.capacity() + 2 * self.earliest.capacity()) * size_of::<LessonId>()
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
            lateness: 0,
            wanted_in: NONE,
        });
        let listing = Listing {
            signature: signature(excerpt, nodes),
            within,
            id,
        };
        // The start has a rock on some cell of a zoneless lesson. Such cells are the rare ones in a position.
        // The cells after the zone are in rising order of hardness.
        let is_rock = |node: &&Node| excerpt.place(**node).starts_with_rock;
        let by_rarity = || {
            nodes
                .iter()
                .rev()
                .filter(is_rock)
                .chain(nodes.iter().rev().filter(|node| !is_rock(node)))
        };
        let bits = |key: Node| {
            by_rarity()
                .filter(move |&&node| node != key)
                .map(|&node| excerpt.place(node).signature_bit)
        };
        if zone_length == 0 {
            let key = *by_rarity().next().expect("a lesson leaves out the start");
            self.index.add(key, Shelf::Zoneless, listing, bits(key));
        }
        nodes[..zone_length]
            .iter()
            .for_each(|&key| self.index.add(key, Shelf::Zoned, listing, bits(key)));
        if self.order == Order::Earliest {
            let entered = nodes[..zone_length]
                .iter()
                .chain(nodes.iter().filter(is_rock));
            let need = entered
                .map(|&node| excerpt.place(node).need)
                .max()
                .unwrap_or(0);
            // Of two that are about as early, the smaller is the likelier to fall.
            self.lessons[id as usize].lateness =
                need.saturating_mul(2).saturating_add(nodes.len() as u32);
        }
        id
    }

    /// Adds the standing lessons filed under `node` that have `within` or more and no signature bit of `absent`.
    #[inline(always)]
    pub fn shortlist(
        &mut self,
        node: Node,
        shelf: Shelf,
        absent: u64,
        within: u32,
        ranked: &mut Vec<(u32, LessonId)>,
    ) {
        self.index.search(node, shelf, absent, within, |id| {
            let lesson = &self.lessons[id as usize];
            let excess = (lesson.within - within).min(1000);
            match lesson.state {
                State::Refuted => return false,
                State::Proven => ranked.push((0, id)),
                State::Guessed => ranked.push((
                    100 * excess + 2 * lesson.nodes.len() as u32 + u32::from(shelf == Shelf::Zoned),
                    id,
                )),
            }
            true
        });
    }

    #[inline(always)]
    pub fn is_supported(&self, entry: &Entry) -> bool {
        entry.support != NONE && self.lesson(entry.support).state != State::Refuted
    }

    /// Lets an entry lean on `support`.
    #[inline(always)]
    pub fn lean(&mut self, entry: usize, support: LessonId) {
        self.entries[entry].support = support;
        self.entries[entry].next_leaner = std::mem::replace(
            &mut self.lessons[support as usize].first_leaner,
            entry as u32,
        );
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
            match self.order {
                Order::Oldest => self.oldest.push_back(id),
                Order::Earliest => self.earliest.push((Reverse(lesson.lateness), Reverse(id))),
            }
        }
    }

    /// The next lesson whose entries are to be looked at.
    #[inline(always)]
    pub fn dequeue(&mut self) -> Option<LessonId> {
        self.oldest
            .pop_front()
            .or_else(|| self.earliest.pop().map(|(_, Reverse(id))| id))
            .inspect(|&id| self.lessons[id as usize].is_queued = false)
    }

    pub fn refute(&mut self, id: LessonId) {
        self.lessons[id as usize].state = State::Refuted;
        let mut leaner = std::mem::replace(&mut self.lessons[id as usize].first_leaner, NONE);
        while leaner != NONE {
            let Entry {
                owner, next_leaner, ..
            } = self.entries[leaner as usize];
            if self.lesson(owner).wanted_in == self.sweep {
                self.enqueue(owner);
            }
            leaner = next_leaner;
        }
    }

    pub fn entries_of(&self, id: LessonId) -> Range<usize> {
        self.lesson(id)
            .entries
            .as_ref()
            .map_or(0..0, |range| range.start as usize..range.end as usize)
    }

    /// Requeues just the unfinished guesses that `root` leans on, and says how many guesses it leans on.
    /// If none is unfinished they are a closed set, and become proven.
    pub fn sweep(&mut self, root: LessonId) -> usize {
        let waiting = self
            .oldest
            .drain(..)
            .chain(self.earliest.drain().map(|(_, Reverse(id))| id));
        waiting.for_each(|id| self.lessons[id as usize].is_queued = false);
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
        if self.oldest.is_empty() && self.earliest.is_empty() {
            wanted
                .iter()
                .for_each(|&id| self.lessons[id as usize].state = State::Proven);
        }
        wanted.len()
    }

    /// Keeps only the lessons that `keep` accepts, which must include all proven ones, and gives their new numbers.
    pub fn retain(&mut self, excerpt: &Excerpt, keep: impl Fn(&Lesson) -> bool) -> Vec<LessonId> {
        // The lessons are copied. The old index goes first, so that there are never two.
        self.index = Index::default();
        let mut fresh = Self::new(excerpt, self.order);
        let mut renumbered = vec![NONE; self.lessons.len()];
        for (old, lesson) in (0..).zip(&self.lessons).filter(|(_, lesson)| keep(lesson)) {
            let id = fresh.add(
                excerpt,
                self.nodes(old),
                lesson.zone_length as usize,
                lesson.within,
                lesson.tested as usize,
            );
            fresh.lessons[id as usize].state = lesson.state;
            renumbered[old as usize] = id;
        }
        for (old, &id) in (0..)
            .zip(&renumbered)
            .filter(|&(old, &id)| id != NONE && self.lesson(old).entries.is_some())
        {
            let begin = fresh.entries.len() as u32;
            for entry in &self.entries[self.entries_of(old)] {
                fresh
                    .entries
                    .push(Entry::new(id, entry.from, entry.into, entry.push));
                if let Some(&support) = renumbered
                    .get(entry.support as usize)
                    .filter(|&&support| support != NONE)
                {
                    fresh.lean(fresh.entries.len() - 1, support);
                }
            }
            fresh.lessons[id as usize].entries = Some(begin..fresh.entries.len() as u32);
        }
        *self = fresh;
        renumbered
    }
}
