//! Independent tasks on as many threads as the limits allow.

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Without a pool, which is also the case if the system starts no threads, the caller does all the work.
pub(crate) struct Crew(Option<ThreadPool>);

impl Crew {
    pub fn new(threads: usize) -> Self {
        Self((threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok()).flatten())
    }

    /// Like [`Self::map`], but tasks start in their order, so the longest should be first. Results are in any order.
    pub fn queue<T: Send, R: Send>(&self, tasks: Vec<T>, work: impl Fn(T) -> R + Send + Sync) -> Vec<R> {
        match &self.0 {
            Some(pool) => pool.install(|| tasks.into_iter().par_bridge().map(work).collect()),
            None => self.map(tasks, work),
        }
    }

    /// The results are in the order of the tasks.
    pub fn map<T: Send, R: Send>(&self, tasks: Vec<T>, work: impl Fn(T) -> R + Send + Sync) -> Vec<R> {
        match &self.0 {
            Some(pool) => pool.install(|| tasks.into_par_iter().with_max_len(1).map(work).collect()),
            None => tasks.into_iter().map(work).collect(),
        }
    }
}
