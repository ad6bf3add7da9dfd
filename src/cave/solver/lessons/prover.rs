//! Proves that a number of pushes is too few, or finds a plan within it, by guessing lessons and testing the guesses.
//!
//! The root lesson says that the explorer never stands on the treasure. For each last step into a lesson's positions,
//! the position before it is either shown by a witness, which then takes the step and refutes the lesson, or covered by
//! another lesson. If there is none, a new one is guessed, as general as the witnesses allow. When every lesson that
//! the root leans on has all its entries covered, none can be the first to fail in a play, so all are true.
//!
//! This is a relative of IC3 (property-directed reachability): lessons are its clauses, and a closed set is an inductive
//! invariant. It generalises against reachable witnesses where IC3 asks a SAT solver.

use multiversion::multiversion;

use super::excerpt::{Excerpt, Node, WALL};
use super::index::{LessonId, Shelf};
use super::store::{Entry, NONE, State, Store, signature};
use super::style::Style;
use super::witnesses::Witnesses;
use crate::cave::solver::first_entry::{UNLIMITED, one_less};
use crate::cave::solver::terrain::{Push, Spot};

/// With fewer lessons than this, taking the refuted ones out of the store is not worth a copy.
const FIRST_CLEANING: usize = 4096;

/// When rocks are put back, a few guesses are cheaper to test than to make again. Many are a sign that they were too
/// special, and the new rocks allow more general ones.
const MOST_GUESSES_KEPT: usize = 500;

pub(super) enum Step {
    Unfinished,
    /// The allowance is too small.
    Proven,
    /// These pushes lead to the goal within the allowance.
    Refuted(Vec<Push>),
}

pub(super) struct Prover<'a> {
    pub excerpt: Excerpt<'a>,
    pub store: Store,
    pub witnesses: Witnesses,
    pub root: LessonId,
    /// Entries looked at.
    pub work: u64,
    next_sweep: u64,
    next_cleaning: usize,
    /// Varies the order in which cells are dropped from a guess; 0 does not.
    seed: u32,
    /// The position before an entry: its cells that are free, the explorer's first.
    before: Vec<Node>,
    /// Lessons that may cover it, each after its rank.
    candidates: Vec<(u32, LessonId)>,
}

impl<'a> Prover<'a> {
    pub fn new(excerpt: Excerpt<'a>, Style { order, seed, .. }: Style) -> Self {
        Self {
            store: Store::new(&excerpt, order),
            witnesses: Witnesses::new(&excerpt),
            candidates: Vec::new(),
            excerpt,
            root: NONE,
            work: 0,
            next_sweep: 0,
            next_cleaning: FIRST_CLEANING,
            seed,
            before: Vec::new(),
        }
    }

    /// Goes on with these rocks, among which are all that it had. More rocks never help, so proven lessons stay true
    /// and their entries covered. A witness stays if its steps can still be taken.
    pub fn put_back(&mut self, rocks: &[Spot]) {
        self.excerpt.put_back(rocks);
        self.witnesses.replay(&self.excerpt);
        let keeps_guesses = self.store.lessons.len() < MOST_GUESSES_KEPT;
        let stays = |state| state == State::Proven || (keeps_guesses && state != State::Refuted);
        self.store
            .retain(&self.excerpt, |lesson| stays(lesson.state));
        self.store
            .lessons
            .iter_mut()
            .for_each(|lesson| lesson.tested = 0);
        (self.root, self.next_cleaning) = (NONE, FIRST_CLEANING + self.store.lessons.len() * 2);
    }

    /// How many steps an entry counts for. It takes longer, the more lessons there are to look through.
    pub fn cost_in_64ths(&self) -> u64 {
        64 + self.store.lessons.len().isqrt() as u64
    }

    pub fn bytes(&self) -> usize {
        // Cleaning the store copies what is left of it.
        self.store.bytes() / 2 * 3 + self.witnesses.bytes()
    }

    pub fn within(&self) -> Option<u32> {
        (self.root != NONE).then(|| self.store.lesson(self.root).within)
    }

    /// Turns to the claim that `within` pushes are too few to stand on `goal`. Witnesses and proven lessons stay.
    pub fn aim(&mut self, goal: Node, within: u32) {
        // Guesses made for a larger allowance claim more than is needed now, and are harder to prove.
        if self.within().is_some_and(|old| old > within) {
            self.store
                .retain(&self.excerpt, |lesson| lesson.state == State::Proven);
        }
        self.root = self.store.add(&self.excerpt, &[goal], 1, within, 0);
        self.next_sweep = self.work;
    }

    /// Works on the claim for about `work` entries.
    pub fn advance(&mut self, work: u64) -> Step {
        advance_with_best_instructions(self, work)
    }

    #[inline(always)]
    fn advance_inlined(&mut self, work: u64) -> Step {
        let end = self.work + work;
        loop {
            if !self.stands(self.root) {
                let witness = self
                    .witnesses
                    .cheapest(&[], self.store.at(self.root), UNLIMITED);
                return Step::Refuted(
                    self.witnesses
                        .pushes(witness.expect("only a witness refutes a lesson")),
                );
            }
            if self.store.lesson(self.root).state == State::Proven {
                return Step::Proven;
            }
            if self.work >= end {
                return Step::Unfinished;
            }
            match if self.work < self.next_sweep {
                self.store.dequeue()
            } else {
                None
            } {
                Some(id) => self.examine(id),
                None => self.sweep(),
            }
        }
    }

    /// Refutations leave guesses behind that the root no longer leans on. A sweep takes them off the queue.
    fn sweep(&mut self) {
        if self.store.lessons.len() > self.next_cleaning {
            let renumbered = self
                .store
                .retain(&self.excerpt, |lesson| lesson.state != State::Refuted);
            self.root = renumbered[self.root as usize];
            self.next_cleaning = FIRST_CLEANING + self.store.lessons.len() * 2;
        }
        self.next_sweep = self.work + 200 + self.store.sweep(self.root) as u64;
    }

    /// Tests a lesson against the witnesses that it has not met yet.
    #[inline(always)]
    fn stands(&mut self, id: LessonId) -> bool {
        let lesson = self.store.lesson(id);
        if lesson.state == State::Guessed && (lesson.tested as usize) < self.witnesses.len() {
            if self.witnesses.any(
                self.store.nodes(id),
                self.store.at(id),
                lesson.within,
                lesson.tested as usize,
            ) {
                self.store.refute(id);
            }
            self.store.lessons[id as usize].tested = self.witnesses.len() as u32;
        }
        self.store.lesson(id).state != State::Refuted
    }

    /// Supports every entry of a lesson, or refutes it.
    #[inline(always)]
    fn examine(&mut self, id: LessonId) {
        self.work += 1;
        if !self.stands(id) {
            return;
        }
        if self.store.lesson(id).entries.is_none() {
            self.list_entries(id);
            // Look for a refutation first, so that a false lesson breeds no guesses.
            for entry in self.store.entries_of(id) {
                let entry = self.store.entries[entry];
                if entry.push.is_some() {
                    let within = self.step_back(&entry);
                    if self.try_witness(&entry, within) {
                        return;
                    }
                }
            }
        }
        for number in self.store.entries_of(id) {
            let entry = self.store.entries[number];
            if self.store.is_supported(&entry) {
                self.store.want(entry.support);
                continue;
            }
            self.work += 1;
            let within = self.step_back(&entry);
            let support = match self.find_cover(within) {
                Some(cover) => cover,
                None if self.try_witness(&entry, within) => return,
                None => self.guess(within),
            };
            self.store.lean(number, support);
            self.store.want(support);
        }
    }

    /// Lists the steps that can make a lesson false, less those that the first-entry bound rules out.
    #[inline(always)]
    fn list_entries(&mut self, id: LessonId) {
        let (excerpt, within) = (&self.excerpt, self.store.lesson(id).within);
        let mut entries = std::mem::take(&mut self.store.entries);
        let begin = entries.len() as u32;
        let (nodes, zone) = (self.store.nodes(id), self.store.zone(id));
        // A push frees only the cell that the explorer enters. So it matters only if that cell is in the zone, or, for
        // a lesson without a zone, is one of its cells. No rock is ever on the treasure or in a hall.
        let freed = if zone.is_empty() { nodes } else { zone };
        for &into in freed
            .iter()
            .filter(|&&into| within > 0 && into != excerpt.treasure)
        {
            let next = excerpt.place(into).next;
            for direction in 0..4 {
                let (from, landing) = (next[direction ^ 2], next[direction]);
                // After the push a rock lies on the landing cell, so that is none of the lesson's free cells.
                let can_land =
                    landing != WALL && landing != excerpt.treasure && !nodes.contains(&landing);
                // Standing on a cell, and finding a cell free that began with a rock, both take a first entry.
                let is_in_time = |node: Node| excerpt.place(node).need <= one_less(within);
                if from != WALL
                    && can_land
                    && is_in_time(from)
                    && (!excerpt.place(landing).starts_with_rock || is_in_time(landing))
                {
                    entries.push(Entry::new(id, from, into, Some(direction as u8)));
                }
            }
        }
        for &into in zone {
            for &from in excerpt.neighbours(into) {
                if from != WALL && excerpt.place(from).need <= within && !zone.contains(&from) {
                    entries.push(Entry::new(id, from, into, None));
                }
            }
        }
        self.store.lessons[id as usize].entries = Some(begin..entries.len() as u32);
        self.store.entries = entries;
    }

    /// Sets `before` to the position before an entry, and gives its allowance.
    #[inline(always)]
    fn step_back(&mut self, entry: &Entry) -> u32 {
        let within = self.store.lesson(entry.owner).within;
        let occupied = if entry.push.is_some() {
            entry.into
        } else {
            WALL
        };
        self.before.clear();
        self.before.push(entry.from);
        for &node in self.store.nodes(entry.owner) {
            if node != entry.from && node != occupied && !self.excerpt.is_hall(node) {
                self.before.push(node);
            }
        }
        let Some(direction) = entry.push else {
            return within;
        };
        let landing = self.excerpt.place(entry.into).next[usize::from(direction)];
        if !self.excerpt.is_hall(landing) {
            self.before.push(landing);
        }
        one_less(within)
    }

    /// If a witness is in the position before an entry, it takes the step and refutes the entry's lesson.
    #[inline(always)]
    fn try_witness(&mut self, entry: &Entry, within: u32) -> bool {
        let Some(witness) = self
            .witnesses
            .cheapest(&self.before[1..], entry.from, within)
        else {
            return false;
        };
        self.witnesses.add(
            &self.excerpt,
            witness,
            entry.from,
            entry.into,
            entry.push.map(usize::from),
        );
        self.store.refute(entry.owner);
        true
    }

    /// The best standing lesson that covers `before`: a proven one, or else the nearest in allowance and the smallest.
    #[inline(always)]
    fn find_cover(&mut self, within: u32) -> Option<LessonId> {
        let absent = !signature(&self.excerpt, &self.before);
        self.candidates.clear();
        self.store.shortlist(
            self.before[0],
            Shelf::Zoned,
            absent,
            within,
            &mut self.candidates,
        );
        for &node in self
            .before
            .iter()
            .filter(|&&node| self.excerpt.place(node).starts_with_rock)
        {
            self.store
                .shortlist(node, Shelf::Zoneless, absent, within, &mut self.candidates);
        }
        while let Some(best) = (0..self.candidates.len()).min_by_key(|&at| self.candidates[at]) {
            let (_, id) = self.candidates.swap_remove(best);
            if self
                .store
                .nodes(id)
                .iter()
                .all(|node| self.before.contains(node))
                && self.stands(id)
            {
                return Some(id);
            }
        }
        None
    }

    /// Adds a lesson that covers `before`, as general as the witnesses allow. Any such guess is safe: it counts only
    /// once it is proven.
    #[inline(always)]
    fn guess(&mut self, within: u32) -> LessonId {
        let (excerpt, at, seed) = (&self.excerpt, self.before[0], self.seed);
        let mut free = std::mem::take(&mut self.before);
        // Keep the cells that are hardest to clear, then those nearest the explorer.
        free.sort_unstable_by_key(|&node| {
            let place = excerpt.place(node);
            let hardness = if place.starts_with_rock {
                i64::from(place.need) + 1
            } else {
                0
            };
            let noise = i64::from(node.wrapping_mul(seed).wrapping_mul(0x9E37_79B9) >> 27);
            8 * (4 * hardness - i64::from(excerpt.distance(node, at))) + noise
        });
        let has_zone = self.witnesses.any(&free, WALL, within, 0);
        if has_zone {
            free.retain(|&node| node != at);
            self.witnesses.generalise(&mut free, at, within);
            free.push(at);
        } else {
            self.witnesses.generalise(&mut free, WALL, within);
        }
        let zone_length = if has_zone {
            gather_zone(excerpt, &mut free)
        } else {
            0
        };
        let id = self
            .store
            .add(excerpt, &free, zone_length, within, self.witnesses.len());
        self.before = free;
        id
    }
}

#[multiversion(targets(
    "x86_64+avx512f+avx512vl+avx512bw+avx512vbmi2+bmi1+bmi2",
    "x86_64+avx2+bmi1+bmi2"
))]
fn advance_with_best_instructions(prover: &mut Prover<'_>, work: u64) -> Step {
    prover.advance_inlined(work)
}

/// Moves the last node, and those joined to it through the others, to the front, and counts them.
#[inline(always)]
fn gather_zone(excerpt: &Excerpt, nodes: &mut [Node]) -> usize {
    nodes.swap(0, nodes.len() - 1);
    let (mut length, mut head) = (1, 0);
    while head < length {
        let next = excerpt.place(nodes[head]).next;
        head += 1;
        let outside = length..nodes.len();
        for other in outside {
            if next.contains(&nodes[other]) {
                nodes.swap(length, other);
                length += 1;
            }
        }
    }
    length
}
