//! Breadth-first search, a layer at a time, on any number of threads.
//!
//! Moves can be undone, so a position's neighbours lie in the layer before, its own, or the next, and only those are
//! kept. Each is cut into shards by the keys' hash. First all moves are listed, and posted to their shards; then each
//! shard is sifted by itself, with a table that fits the cache. Neither step waits for memory, or for another thread.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::bits::Bits;
use super::board::{Board, unmarked};
use super::moves::{Batch, Entry};
use super::sieve::{MOST_SHARD_BITS, Sieve, shard_of};
use super::trail::Trail;
use crate::Limit;
use crate::runtime::budget::{Budget, Reservation, ThreadNeeds, bytes_of};
use crate::runtime::thread_pool::ThreadPool;
use crate::slide::Metric;

/// With about this many positions of a layer in a shard, its table fits the second cache.
const SHARD_SIZE: usize = 2000;

/// With fewer shards than this, a layer is over before threads pay.
const FEWEST_FOR_THREADS: usize = 4;

/// The moves of this many positions stay in the first cache until they are posted.
const BATCH: usize = 64;

/// An outbox grows by a quarter, and by this many entries besides.
const LEAST_OUTBOX_GROWTH: usize = 64;

/// About what a thread's sieve takes, in entries.
const ENTRIES_PER_SIEVE: usize = 32 * SHARD_SIZE;

/// What an entry counts for. Thousands of lists that grow and are replaced leave holes in the heap: about a third more,
/// as measured.
const fn entry_bytes<const W: usize>() -> usize {
    size_of::<Entry<W>>() * 4 / 3
}

type Shards<const W: usize> = Vec<Vec<Entry<W>>>;

/// What one thread works with.
struct Hand<'a, const W: usize> {
    outboxes: Shards<W>,
    outbox_memory: Reservation<'a>,
    exits: Vec<Entry<W>>,
    exit_memory: Reservation<'a>,
    symmetric: u64,
}

impl<'a, const W: usize> Hand<'a, W> {
    fn new(budget: &'a Budget) -> Self {
        Self {
            outboxes: Vec::new(),
            outbox_memory: budget.reserve_nothing(),
            exits: Vec::new(),
            exit_memory: budget.reserve_nothing(),
            symmetric: 0,
        }
    }
}

/// The threads and their buffers, which searches share.
pub(super) struct Hands<'a, const W: usize> {
    pub budget: &'a Budget<'a>,
    pool: ThreadPool<'a>,
    /// The threads that the pool was asked for. It has fewer if memory was short.
    threads_wanted: usize,
    hands: Vec<Hand<'a, W>>,
    sieves: Vec<Sieve<'a, W>>,
    /// The positions that all searches have found.
    pub found: u64,
}

impl<'a, const W: usize> Hands<'a, W> {
    pub fn new(budget: &'a Budget<'a>) -> Self {
        Self {
            budget,
            pool: ThreadPool::new(1),
            threads_wanted: 1,
            hands: Vec::new(),
            sieves: Vec::new(),
            found: 0,
        }
    }

    /// Readies as many as pay for that many shards, and says how many those are.
    fn hire(&mut self, shards: usize) -> Result<usize, Limit> {
        let wanted = if shards < FEWEST_FOR_THREADS {
            1
        } else {
            self.budget.limits.thread_count().min(shards / 2)
        };
        if wanted > self.threads_wanted {
            self.threads_wanted = wanted;
            // The old threads give their memory back first.
            self.pool = ThreadPool::new(1);
            let buffers = (ENTRIES_PER_SIEVE + shards * LEAST_OUTBOX_GROWTH) * entry_bytes::<W>();
            self.pool = ThreadPool::within(self.budget, wanted, ThreadNeeds { shared: 0, buffers });
        }
        self.hands
            .resize_with(self.pool.threads(), || Hand::new(self.budget));
        self.sieves
            .resize_with(self.pool.threads(), || Sieve::new(self.budget));
        let count = wanted.min(self.pool.threads());
        for hand in &mut self.hands[..count] {
            if hand.outboxes.len() != shards {
                hand.outboxes = vec![Vec::new(); shards];
                hand.outbox_memory.resize(bytes_of(&hand.outboxes))?;
            }
            hand.outboxes.iter_mut().for_each(Vec::clear);
        }
        Ok(count)
    }
}

/// What a step of the search looks out for.
#[derive(Clone, Copy, Default)]
pub(super) struct Watch<'w, const W: usize> {
    /// Ends the step at the first goal, with the layer unfinished.
    pub stops_at_goal: bool,
    /// Notes the goal positions of the old layer from which a move may lead out of the goal.
    pub gathers_exits: bool,
    /// A layer, of as many shards, to find a position of the new one in.
    pub meets: Option<&'w [Vec<Entry<W>>]>,
    /// Which new positions stay.
    pub keeps: Option<&'w (dyn Fn(Bits<W>) -> bool + Sync)>,
}

pub(super) struct Layers<'a, 'b, const C: usize, const W: usize> {
    pub board: &'b Board<C, W>,
    before: Shards<W>,
    pub now: Shards<W>,
    pub depth: u64,
    pub found: u64,
    /// Of all positions that were moved from, those that are their own image.
    symmetric: u64,
    met_both_ways: bool,
    /// A step changes the colour of one piece's anchor on a chessboard. So by steps from one root, and with no mirror to
    /// change colours too, no move stays within a layer.
    alternates: bool,
    pub exits: Vec<Entry<W>>,
    pub trail: Option<Trail<'a>>,
    memory: Mutex<Reservation<'a>>,
}

/// Lists the moves of a shard and posts them. Gives a goal, if it is to stop at one.
fn post<const C: usize, const W: usize>(
    board: &Board<C, W>,
    parents: &[Entry<W>],
    watch: Watch<'_, W>,
    hand: &mut Hand<'_, W>,
    budget: &Budget,
) -> Result<Option<Bits<W>>, Limit> {
    let Hand {
        outboxes,
        outbox_memory,
        exits,
        exit_memory,
        symmetric,
    } = hand;
    let (mut batch, shards) = (Batch::default(), outboxes.len());
    for (number, parents) in parents.chunks(BATCH).enumerate() {
        if number % 64 == 0 {
            budget.check()?;
        }
        *symmetric += batch.list(board, parents);
        if watch.gathers_exits {
            let goals = parents
                .iter()
                .zip(&batch.occupied)
                .filter(|(parent, _)| board.is_goal(parent.key));
            exits.extend(
                goals
                    .filter(|&(_, &occupied)| board.is_exit(occupied))
                    .map(|(parent, _)| Entry::fresh(parent.key)),
            );
            if bytes_of(exits) > exit_memory.bytes() {
                exit_memory.resize(bytes_of(exits))?;
            }
        }
        for &entry in &batch.listed {
            if watch.stops_at_goal && board.is_goal(entry.key) {
                return Ok(Some(unmarked(entry.key)));
            }
            let outbox = &mut outboxes[shard_of(entry.key, shards)];
            if outbox.len() == outbox.capacity() {
                // Doubling would waste more than all else takes.
                let more = outbox.len() / 4 + LEAST_OUTBOX_GROWTH;
                outbox_memory.grow(more * entry_bytes::<W>())?;
                outbox.reserve_exact(more);
            }
            outbox.push(entry);
        }
    }
    Ok(None)
}

fn split<const W: usize>(shards: &mut Shards<W>, count: usize) {
    let mut parts = vec![Vec::new(); count];
    // The hash's highest bits choose the shard, so the parts of one shard are neighbours.
    let parts_each = count / shards.len();
    for (number, shard) in shards.drain(..).enumerate() {
        shard
            .into_iter()
            .for_each(|entry| parts[shard_of(entry.key, count)].push(entry));
        parts[number * parts_each..][..parts_each]
            .iter_mut()
            .for_each(Vec::shrink_to_fit);
    }
    *shards = parts;
}

/// Runs `work` on each tool, and gives the first result that says something.
fn share<T: Send, R: Send>(
    pool: &ThreadPool,
    tools: &mut [T],
    work: impl Fn(&mut T) -> Result<Option<R>, Limit> + Send + Sync,
) -> Result<Option<R>, Limit> {
    match tools {
        [tool] => work(tool),
        _ => pool
            .map(tools.iter_mut().collect(), work)
            .into_iter()
            .find_map(Result::transpose)
            .transpose(),
    }
}

impl<'a, 'b, const C: usize, const W: usize> Layers<'a, 'b, C, W> {
    /// A search from all of `roots` at once, which may repeat.
    pub fn new(
        board: &'b Board<C, W>,
        roots: Vec<Entry<W>>,
        has_trail: bool,
        hands: &mut Hands<'a, W>,
    ) -> Result<Self, Limit> {
        let _roots = hands.budget.reserve(2 * bytes_of(&roots))?;
        let mut layers = Self {
            board,
            before: vec![Vec::new()],
            now: vec![Vec::new()],
            depth: 0,
            found: 0,
            symmetric: 0,
            met_both_ways: false,
            alternates: board.metric == Metric::Steps && board.mirror.is_none() && roots.len() == 1,
            exits: Vec::new(),
            trail: has_trail.then(|| Trail::new(hands.budget)),
            memory: Mutex::new(hands.budget.reserve_nothing()),
        };
        layers.split(shards_for(roots.len()));
        let count = hands.hire(layers.now.len())?;
        hands.hands[0].outboxes = vec![roots];
        split(&mut hands.hands[0].outboxes, layers.now.len());
        let sifted = layers.sift(count, Watch::default(), hands);
        hands.hands[0].outboxes.clear();
        sifted.map(|_| layers)
    }

    pub fn len(&self) -> usize {
        self.now.iter().map(Vec::len).sum()
    }

    pub fn keys(&self) -> impl Iterator<Item = Bits<W>> {
        self.now.iter().flatten().map(|entry| entry.key)
    }

    /// The keys from a position of the newest layer back to a root. It needs the trail.
    pub fn way_back(&self, key: Bits<W>, is_root: impl Fn(Bits<W>) -> bool) -> Vec<Bits<W>> {
        self.trail
            .as_ref()
            .expect("it was asked for")
            .way_back(self.board, key, self.depth, is_root)
    }

    /// Cuts its layers into at least that many shards.
    pub fn split(&mut self, shards: usize) {
        if shards > self.now.len() {
            split(&mut self.before, shards);
            split(&mut self.now, shards);
        }
    }

    /// How many shards the next step will want.
    pub fn shards_wanted(&self) -> usize {
        shards_for(self.len()).max(self.now.len())
    }

    /// The number of positions, mirror images counted apart, once the search has run dry. Either they hold the image
    /// of every one of them, or of none.
    pub fn distinct(&self) -> u64 {
        let holds_images =
            self.board.mirror.is_some() && (self.symmetric > 0 || self.met_both_ways);
        if holds_images {
            2 * self.found - self.symmetric
        } else {
            self.found
        }
    }

    /// Finds the next layer, and gives the position of it that was watched for, if it has one.
    pub fn advance(
        &mut self,
        watch: Watch<'_, W>,
        hands: &mut Hands<'a, W>,
    ) -> Result<Option<Bits<W>>, Limit> {
        self.split(self.shards_wanted());
        let count = hands.hire(self.now.len())?;
        let budget = hands.budget;
        let (turn, is_over) = (AtomicUsize::new(0), AtomicBool::new(false));
        let goal = share(&hands.pool, &mut hands.hands[..count], |hand| {
            while let Some(parents) = self
                .now
                .get(turn.fetch_add(1, Relaxed))
                .filter(|_| !is_over.load(Relaxed))
            {
                if let ending @ (Ok(Some(_)) | Err(_)) =
                    post(self.board, parents, watch, hand, budget)
                {
                    is_over.store(true, Relaxed);
                    return ending;
                }
            }
            Ok(None)
        })?;
        self.depth += 1;
        for hand in &mut hands.hands[..count] {
            self.symmetric += std::mem::take(&mut hand.symmetric);
            self.memory
                .get_mut()
                .expect("no thread has panicked")
                .grow(size_of_val(&hand.exits[..]))?;
            self.exits.append(&mut hand.exits);
        }
        if goal.is_some() {
            Ok(goal)
        } else {
            self.sift(count, watch, hands)
        }
    }

    /// [`Self::advance`] for a search from the exits, whose layers are the positions at each distance from the goal.
    pub fn advance_outwards(
        &mut self,
        meets: Option<&[Vec<Entry<W>>]>,
        hands: &mut Hands<'a, W>,
    ) -> Result<Option<Bits<W>>, Limit> {
        let board = self.board;
        let is_outside = |key| !board.is_goal(key);
        // Only the first two layers can touch the goal.
        let keeps = (self.depth < 2).then_some(&is_outside as &(dyn Fn(_) -> bool + Sync));
        self.advance(
            Watch {
                meets,
                keeps,
                ..Watch::default()
            },
            hands,
        )
    }

    /// Makes the next layer of what is new in the outboxes. Each of its shards takes the place of the oldest one.
    fn sift(
        &mut self,
        count: usize,
        watch: Watch<'_, W>,
        hands: &mut Hands<'a, W>,
    ) -> Result<Option<Bits<W>>, Limit> {
        let Self {
            before,
            now,
            memory,
            trail,
            alternates,
            ..
        } = self;
        let memory = &*memory;
        let mut prints = trail
            .as_ref()
            .map_or(Vec::new(), |_| vec![Box::default(); now.len()]);
        let slots = prints
            .iter_mut()
            .map(Some)
            .chain(std::iter::repeat_with(|| None));
        let work = Mutex::new(before.iter_mut().zip(&*now).zip(slots).enumerate());
        let (posters, budget, met_both_ways) =
            (&hands.hands[..count], hands.budget, AtomicBool::new(false));
        let next = || work.lock().expect("no thread has panicked").next();
        let meeting = share(&hands.pool, &mut hands.sieves[..count], |sieve| {
            while let Some((shard, ((oldest, known), prints))) = next() {
                if shard % 4 == 3 {
                    budget.check()?;
                }
                let posted = posters.iter().map(|hand| &hand.outboxes[shard][..]);
                let (mut new, both_ways) =
                    sieve.sift([oldest, if *alternates { &[] } else { known }], posted)?;
                met_both_ways.fetch_or(both_ways, Relaxed);
                if let Some(other) = watch
                    .meets
                    .and_then(|layer| sieve.first_held(&layer[shard]))
                {
                    return Ok(Some(other));
                }
                if let Some(keeps) = watch.keeps {
                    new.retain(|entry| keeps(entry.key));
                    new.shrink_to_fit();
                }
                let mut memory = memory.lock().expect("no thread has panicked");
                let bytes = memory.bytes() + new.len() * entry_bytes::<W>()
                    - oldest.len() * entry_bytes::<W>();
                memory.resize(bytes)?;
                drop(memory);
                prints
                    .into_iter()
                    .for_each(|prints| *prints = Trail::prints(&new));
                *oldest = new;
            }
            Ok(None)
        })?;
        std::mem::swap(before, now);
        if let Some(trail) = trail.as_mut().filter(|_| meeting.is_none()) {
            trail.add(prints)?;
        }
        self.met_both_ways |= met_both_ways.into_inner();
        self.found += self.len() as u64;
        hands.found += self.len() as u64;
        Ok(meeting)
    }
}

fn shards_for(positions: usize) -> usize {
    positions
        .div_ceil(SHARD_SIZE)
        .next_power_of_two()
        .min(1 << MOST_SHARD_BITS)
}
