//! The running account of one solve against its [`Limits`].

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, Hash};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

use super::allocator;
use crate::{Limit, Limits, Progress, Stats};

const REPORT_EVERY: Duration = Duration::from_millis(100);

/// Loops whose steps take nanoseconds look at the limits once in this many steps, which is about every millisecond.
const STEPS_PER_CHECK: usize = 1 << 16;

/// Room that was claimed earlier becomes resident only as it is filled. So near the limit the heap is inspected this
/// often, which takes well under a hundredth of the time.
const INSPECT_HEAP_EVERY: Duration = Duration::from_millis(4);

/// What a thread takes besides its buffers: the part of its stack that it touches, and the allocator's caches for it.
const BYTES_PER_THREAD: usize = 96 << 10;

/// Threads only make the work faster, so they must leave most of the memory to it. One is started only if this many times
/// its own bytes fit, and this many times its buffers.
const THREAD_MARGIN: usize = 8;
const BUFFER_MARGIN: usize = 2;

/// Shared by all threads of one solve.
pub(crate) struct Budget<'a> {
    pub limits: &'a Limits,
    began: Instant,
    held: AtomicU64,
    peak: AtomicU64,
    /// How much more may be claimed before the heap is inspected.
    headroom: AtomicU64,
    /// When the heap is inspected even without a claim, in microseconds since `began`.
    next_inspection: AtomicU64,
    /// Its `elapsed` is the time of the last report.
    progress: Mutex<Progress>,
}

impl<'a> Budget<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        Self {
            limits,
            began: Instant::now(),
            held: 0.into(),
            peak: 0.into(),
            headroom: limits.surely_allowed().max(allocator::LEAST_STEP).into(),
            next_inspection: u64::MAX.into(),
            progress: Mutex::default(),
        }
    }

    /// Every report of a count has a fraction, also while the work is still being set up.
    pub fn for_count(limits: &'a Limits) -> Self {
        Self {
            progress: Mutex::new(Progress {
                fraction: Some(0.0),
                ..Progress::default()
            }),
            ..Self::new(limits)
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    /// Fails once the work must stop, and reports progress when that is due. Call it every millisecond or so.
    pub fn check(&self) -> Result<(), Limit> {
        if self.limits.is_cancelled() {
            return Err(Limit::Cancelled);
        }
        let elapsed = self.elapsed();
        if elapsed.as_micros() as u64 >= self.next_inspection.load(Relaxed) {
            self.inspect_heap(0);
        }
        if let Some(hook) = &self.limits.progress
            && let Ok(mut progress) = self.progress.try_lock()
            && elapsed >= progress.elapsed + REPORT_EVERY
        {
            progress.elapsed = elapsed;
            hook(&progress);
        }
        match self.limits.time {
            Some(limit) if elapsed >= limit => Err(Limit::Time),
            _ => Ok(()),
        }
    }

    /// [`Self::check`] for loops whose steps take nanoseconds: it looks only at every 65,536th step.
    #[inline]
    pub fn check_at(&self, step: usize) -> Result<(), Limit> {
        if step % STEPS_PER_CHECK == STEPS_PER_CHECK - 1 {
            self.check()
        } else {
            Ok(())
        }
    }

    /// [`Self::check`] between two passes of that many steps each, unless such a pass takes no time to speak of.
    #[inline]
    pub fn check_after(&self, steps: usize) -> Result<(), Limit> {
        if steps >= STEPS_PER_CHECK {
            self.check()
        } else {
            Ok(())
        }
    }

    /// Changes what the next report says.
    pub fn report(&self, update: impl FnOnce(&mut Progress)) {
        if self.limits.progress.is_some()
            && let Ok(mut progress) = self.progress.lock()
        {
            update(&mut progress);
        }
    }

    /// Counts `bytes` against the memory limit until the claim is dropped.
    pub fn reserve(&self, bytes: usize) -> Result<Reservation<'_>, Limit> {
        let mut claim = self.reserve_nothing();
        claim.resize(bytes)?;
        Ok(claim)
    }

    pub fn reserve_nothing(&self) -> Reservation<'_> {
        Reservation {
            budget: self,
            bytes: 0,
        }
    }

    /// Claims the memory of as many threads as fit, up to `wanted`, and says how many those are. The caller's own thread
    /// is one of them, and always fits.
    pub fn reserve_threads(&self, wanted: usize, needs: ThreadNeeds) -> (usize, Reservation<'_>) {
        let taken = self.held.load(Relaxed).saturating_add(needs.shared as u64);
        let room_each = needs
            .buffers
            .saturating_mul(BUFFER_MARGIN)
            .saturating_add(THREAD_MARGIN * BYTES_PER_THREAD);
        let fits = |count: &usize| {
            self.limits
                .allows_memory(taken.saturating_add(room_each.saturating_mul(*count) as u64))
        };
        if let Some(count) = (2..=wanted).take_while(fits).last()
            && let Ok(memory) = self.reserve(count * BYTES_PER_THREAD)
        {
            return (count, memory);
        }
        (1, self.reserve_nothing())
    }

    /// Notes that the claims have grown by that much.
    fn note_growth(&self, bytes: u64) {
        if self
            .headroom
            .fetch_update(Relaxed, Relaxed, |headroom| headroom.checked_sub(bytes))
            .is_err()
        {
            self.inspect_heap(bytes);
        }
    }

    #[cold]
    fn inspect_heap(&self, growth: u64) {
        let headroom = allocator::make_room(growth, self.limits);
        self.headroom.store(headroom.bytes, Relaxed);
        let next = if headroom.is_tight {
            (self.elapsed() + INSPECT_HEAP_EVERY).as_micros() as u64
        } else {
            u64::MAX
        };
        self.next_inspection.store(next, Relaxed);
    }

    pub fn stats(&self, counters: Vec<(&'static str, u64)>) -> Stats {
        Stats {
            elapsed: self.elapsed(),
            memory: self.peak.load(Relaxed),
            counters,
        }
    }
}

/// What work on several threads is going to claim, in bytes.
#[derive(Clone, Copy, Default)]
pub(crate) struct ThreadNeeds {
    /// However many threads there are.
    pub shared: usize,
    /// For each thread.
    pub buffers: usize,
}

/// Counts steps across loops and calls, and looks at the limits when enough have added up. It serves where
/// [`Budget::check_at`] would miss: in many short loops, or with steps of uneven size.
#[derive(Default)]
pub(crate) struct StepCounter {
    since_check: usize,
}

impl StepCounter {
    #[inline]
    pub fn add(&mut self, steps: usize, budget: &Budget) -> Result<(), Limit> {
        self.since_check += steps;
        if self.since_check < STEPS_PER_CHECK {
            return Ok(());
        }
        self.since_check = 0;
        budget.check()
    }
}

/// Memory that one structure holds.
pub(crate) struct Reservation<'a> {
    budget: &'a Budget<'a>,
    bytes: u64,
}

impl Reservation<'_> {
    pub fn bytes(&self) -> usize {
        self.bytes as usize
    }

    /// Claims that much more.
    pub fn grow(&mut self, bytes: usize) -> Result<(), Limit> {
        self.resize(self.bytes().saturating_add(bytes))
    }

    /// Claims `bytes` in all. A refusal leaves the claim as it was.
    pub fn resize(&mut self, bytes: usize) -> Result<(), Limit> {
        let (old, new) = (self.bytes, bytes as u64);
        let total = |held: u64| (held - old).saturating_add(new);
        let allowed = |held| {
            Some(total(held)).filter(|&total| new <= old || self.budget.limits.allows_memory(total))
        };
        let held = self.budget.held.fetch_update(Relaxed, Relaxed, allowed);
        self.budget.peak.fetch_max(
            total(held.map_err(|held| Limit::Memory {
                needed: total(held).saturating_add(self.budget.limits.held),
            })?),
            Relaxed,
        );
        self.bytes = new;
        if new > old {
            self.budget.note_growth(new - old);
        }
        Ok(())
    }

    /// Makes room for `more` entries in a hash table whose memory this claim includes. A table that grows holds its old
    /// slots beside the new ones, so both are claimed before it does.
    #[inline]
    pub fn make_room_in<T: HashTable>(&mut self, table: &mut T, more: usize) -> Result<(), Limit> {
        if table.len() + more <= table.capacity() {
            Ok(())
        } else {
            self.enlarge(table, more)
        }
    }

    #[cold]
    fn enlarge<T: HashTable>(&mut self, table: &mut T, more: usize) -> Result<(), Limit> {
        let others = self.bytes().saturating_sub(table.bytes());
        self.grow(T::bytes_for(table.len() + more))?;
        table.reserve(more);
        self.resize(others + table.bytes())
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.budget.held.fetch_sub(self.bytes, Relaxed);
    }
}

/// The heap memory of a vector.
pub(crate) fn bytes_of<T>(vector: &Vec<T>) -> usize {
    vector.capacity() * size_of::<T>()
}

/// A map or a set of the standard library.
pub(crate) trait HashTable {
    const ENTRY_BYTES: usize;

    fn len(&self) -> usize;

    fn capacity(&self) -> usize;

    fn reserve(&mut self, more: usize);

    /// Its heap memory.
    fn bytes(&self) -> usize {
        Self::bytes_for(self.capacity())
    }

    /// The slots are a power of two, of which an eighth stay empty, and each has a control byte.
    fn bytes_for(entries: usize) -> usize {
        if entries == 0 {
            0
        } else {
            (entries * 8).div_ceil(7).next_power_of_two() * (Self::ENTRY_BYTES + 1)
        }
    }
}

impl<K: Eq + Hash, V, S: BuildHasher> HashTable for HashMap<K, V, S> {
    const ENTRY_BYTES: usize = size_of::<(K, V)>();

    fn len(&self) -> usize {
        self.len()
    }

    fn capacity(&self) -> usize {
        self.capacity()
    }

    fn reserve(&mut self, more: usize) {
        self.reserve(more);
    }
}

impl<K: Eq + Hash, S: BuildHasher> HashTable for HashSet<K, S> {
    const ENTRY_BYTES: usize = size_of::<K>();

    fn len(&self) -> usize {
        self.len()
    }

    fn capacity(&self) -> usize {
        self.capacity()
    }

    fn reserve(&mut self, more: usize) {
        self.reserve(more);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn claims_add_up_and_are_given_back() {
        let limits = Limits::default().memory(100);
        let budget = Budget::new(&limits);
        let mut first = budget.reserve(60).unwrap();
        assert_eq!(
            budget.reserve(50).err(),
            Some(Limit::Memory { needed: 110 })
        );
        first.resize(40).unwrap();
        drop(budget.reserve(50).unwrap());
        first.resize(100).unwrap();
        assert!(budget.reserve(usize::MAX).is_err());
        assert_eq!(budget.stats(Vec::new()).memory, 100);
    }

    #[test]
    fn short_loops_add_up_to_a_look_at_the_limits() {
        let no_time = Limits::default().time(Duration::ZERO);
        let budget = Budget::new(&no_time);
        let mut steps = StepCounter::default();
        assert_eq!(steps.add(STEPS_PER_CHECK - 1, &budget), Ok(()));
        assert_eq!(steps.add(1, &budget), Err(Limit::Time));
    }

    #[test]
    fn a_table_is_refused_before_it_grows() {
        let limits = Limits::default().memory(20_000);
        let budget = Budget::new(&limits);
        let mut memory = budget.reserve_nothing();
        let mut table = HashSet::<u64>::new();
        while memory.make_room_in(&mut table, 1).is_ok() {
            table.insert(table.len() as u64);
        }
        // The next table, of 2,048 slots, would fit alone, but not beside this one.
        assert_eq!(table.capacity(), 1024 * 7 / 8);
        assert_eq!(memory.bytes(), 1024 * 9);
    }

    #[test]
    fn threads_are_counted_and_leave_room_for_the_work() {
        let limits = Limits::default().memory(32 << 20);
        let budget = Budget::new(&limits);
        let (count, memory) = budget.reserve_threads(32, ThreadNeeds::default());
        assert_eq!(count, 32);
        assert_eq!(memory.bytes(), 32 * BYTES_PER_THREAD);
        drop(memory);
        assert!(
            budget
                .reserve_threads(256, ThreadNeeds::default())
                .1
                .bytes()
                <= (32 << 20) / THREAD_MARGIN
        );
        assert_eq!(
            budget
                .reserve_threads(
                    32,
                    ThreadNeeds {
                        shared: 0,
                        buffers: 4 << 20
                    }
                )
                .0,
            3
        );
        assert_eq!(
            budget
                .reserve_threads(
                    32,
                    ThreadNeeds {
                        shared: 31 << 20,
                        buffers: 0
                    }
                )
                .0,
            1
        );
    }
}
