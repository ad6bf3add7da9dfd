//! A thread pool that runs independent tasks on as many threads as the limits allow.

use std::sync::Mutex;

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use super::budget::{Budget, Reservation, ThreadNeeds};

/// Rayon's thread pool, with the memory of its threads counted.
pub(crate) struct ThreadPool<'a> {
    /// `None` if one thread is wanted, or if the system starts no more. The calling thread then
    /// does all the work.
    pool: Option<rayon::ThreadPool>,
    _memory: Option<Reservation<'a>>,
}

/// In which order the threads take their tasks.
enum TaskOrder {
    FirstToLast,
    Any,
}

/// Holds one task until a thread takes it, and afterwards its result.
struct Slot<T, R> {
    task: Option<T>,
    result: Option<R>,
}

impl<'a> ThreadPool<'a> {
    /// A pool whose threads count against no memory limit.
    pub fn new(threads: usize) -> Self {
        let pool = if threads > 1 {
            ThreadPoolBuilder::new().num_threads(threads).build().ok()
        } else {
            None
        };
        Self {
            pool,
            _memory: None,
        }
    }

    /// A pool with as many threads, up to `wanted`, as the memory limit leaves room for.
    pub fn within(budget: &'a Budget, wanted: usize, needs: ThreadNeeds) -> Self {
        let (threads, memory) = budget.reserve_threads(wanted, needs);
        Self {
            _memory: Some(memory),
            ..Self::new(threads)
        }
    }

    pub fn threads(&self) -> usize {
        self.pool
            .as_ref()
            .map_or(1, rayon::ThreadPool::current_num_threads)
    }

    /// Calls `work` on every task, and returns the results in the order of the tasks.
    pub fn map<T: Send, R: Send>(
        &self,
        tasks: Vec<T>,
        work: impl Fn(T) -> R + Send + Sync,
    ) -> Vec<R> {
        self.run(tasks, work, TaskOrder::Any)
    }

    /// Like [`Self::map`], but the tasks also start in their order. If the longest come first,
    /// the threads finish at about the same time.
    pub fn queue<T: Send, R: Send>(
        &self,
        tasks: Vec<T>,
        work: impl Fn(T) -> R + Send + Sync,
    ) -> Vec<R> {
        self.run(tasks, work, TaskOrder::FirstToLast)
    }

    fn run<T: Send, R: Send>(
        &self,
        tasks: Vec<T>,
        work: impl Fn(T) -> R + Sync,
        order: TaskOrder,
    ) -> Vec<R> {
        let Some(pool) = &self.pool else {
            return tasks.into_iter().map(work).collect();
        };
        let mut slots = Vec::with_capacity(tasks.len());
        for task in tasks {
            slots.push(Mutex::new(Slot {
                task: Some(task),
                result: None,
            }));
        }
        for_each_index(pool, slots.len(), order, &|index| {
            let mut slot = slots[index].lock().expect("a slot is locked once");
            slot.result = slot.task.take().map(&work);
        });
        let mut results = Vec::with_capacity(slots.len());
        for slot in slots {
            let slot = slot.into_inner().expect("no task panicked");
            results.push(slot.result.expect("every task ran"));
        }
        results
    }
}

/// Calls `work` with every index below `count`.
///
/// This is not generic, because a copy of rayon's machinery for each type of task would be a good
/// part of the build time.
fn for_each_index(
    pool: &rayon::ThreadPool,
    count: usize,
    order: TaskOrder,
    work: &(dyn Fn(usize) + Sync),
) {
    pool.install(|| match order {
        TaskOrder::FirstToLast => (0..count).par_bridge().for_each(work),
        TaskOrder::Any => (0..count).into_par_iter().with_max_len(1).for_each(work),
    });
}
