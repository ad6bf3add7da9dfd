//! Independent tasks on as many threads as the limits allow.

use std::sync::Mutex;

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use crate::runtime::budget::{Budget, Reservation, ThreadNeeds};

pub(crate) struct ThreadPool<'a> {
    /// Without a pool, which is also the case if the system starts no threads, the caller does all the work.
    pool: Option<rayon::ThreadPool>,
    _memory: Option<Reservation<'a>>,
}

impl<'a> ThreadPool<'a> {
    /// Its threads count against no memory limit.
    pub fn new(threads: usize) -> Self {
        let pool = (threads > 1)
            .then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok())
            .flatten();
        Self {
            pool,
            _memory: None,
        }
    }

    /// With as many threads, up to `wanted`, as the memory limit leaves room for.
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

    /// Like [`Self::map`], but tasks start in their order, so the longest should be first.
    pub fn queue<T: Send, R: Send>(
        &self,
        tasks: Vec<T>,
        work: impl Fn(T) -> R + Send + Sync,
    ) -> Vec<R> {
        self.share(tasks, work, Start::InOrder)
    }

    /// The results are in the order of the tasks.
    pub fn map<T: Send, R: Send>(
        &self,
        tasks: Vec<T>,
        work: impl Fn(T) -> R + Send + Sync,
    ) -> Vec<R> {
        self.share(tasks, work, Start::Anywhere)
    }

    fn share<T: Send, R: Send>(
        &self,
        tasks: Vec<T>,
        work: impl Fn(T) -> R + Sync,
        start: Start,
    ) -> Vec<R> {
        let Some(pool) = &self.pool else {
            return tasks.into_iter().map(work).collect();
        };
        let slots: Vec<_> = tasks
            .into_iter()
            .map(|task| Mutex::new((Some(task), None)))
            .collect();
        for_each_number(pool, slots.len(), start, &|number| {
            let (task, result) = &mut *slots[number].lock().expect("a slot is locked once");
            *result = task.take().map(&work);
        });
        slots
            .into_iter()
            .map(|slot| {
                slot.into_inner()
                    .ok()
                    .and_then(|slot| slot.1)
                    .expect("every task ran")
            })
            .collect()
    }
}

enum Start {
    InOrder,
    Anywhere,
}

/// Not generic, since a copy of rayon's machinery for each kind of task would be a good part of the build.
fn for_each_number(
    pool: &rayon::ThreadPool,
    count: usize,
    start: Start,
    work: &(dyn Fn(usize) + Sync),
) {
    pool.install(|| match start {
        Start::InOrder => (0..count).par_bridge().for_each(work),
        Start::Anywhere => (0..count).into_par_iter().with_max_len(1).for_each(work),
    });
}
