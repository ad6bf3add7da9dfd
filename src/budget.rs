//! The running account of one solve against its [`Limits`].

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

use crate::{Limit, Limits, Progress, Stats};

const REPORT_EVERY: Duration = Duration::from_millis(100);

/// Shared by all threads of one solve.
pub(crate) struct Budget<'a> {
    pub limits: &'a Limits,
    began: Instant,
    held: AtomicU64,
    peak: AtomicU64,
    /// Its `elapsed` is the time of the last report.
    progress: Mutex<Progress>,
}

impl<'a> Budget<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        Self { limits, began: Instant::now(), held: 0.into(), peak: 0.into(), progress: Mutex::default() }
    }

    /// Every report of a count has a fraction, also while the work is still being set up.
    pub fn for_count(limits: &'a Limits) -> Self {
        Self { progress: Mutex::new(Progress { fraction: Some(0.0), ..Progress::default() }), ..Self::new(limits) }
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
        if step & 0xFFFF == 0xFFFF { self.check() } else { Ok(()) }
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
    pub fn claim(&self, bytes: usize) -> Result<Claim<'_>, Limit> {
        let mut claim = self.empty_claim();
        claim.resize(bytes)?;
        Ok(claim)
    }

    pub fn empty_claim(&self) -> Claim<'_> {
        Claim { budget: self, bytes: 0 }
    }

    pub fn stats(&self, counters: Vec<(&'static str, u64)>) -> Stats {
        Stats { elapsed: self.elapsed(), memory: self.peak.load(Relaxed), counters }
    }
}

/// Memory that one structure holds.
pub(crate) struct Claim<'a> {
    budget: &'a Budget<'a>,
    bytes: u64,
}

impl Claim<'_> {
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
        let allowed = |held| Some(total(held)).filter(|&total| new <= old || self.budget.limits.allows_memory(total));
        let held = self.budget.held.fetch_update(Relaxed, Relaxed, allowed);
        self.budget.peak.fetch_max(
            total(held.map_err(|held| Limit::Memory { needed: total(held).saturating_add(self.budget.limits.held) })?),
            Relaxed,
        );
        self.bytes = new;
        Ok(())
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.budget.held.fetch_sub(self.bytes, Relaxed);
    }
}

/// The heap memory of a vector.
pub(crate) fn bytes_of<T>(vector: &Vec<T>) -> usize {
    vector.capacity() * size_of::<T>()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn claims_add_up_and_are_given_back() {
        let limits = Limits::default().memory(100);
        let budget = Budget::new(&limits);
        let mut first = budget.claim(60).unwrap();
        assert_eq!(budget.claim(50).err(), Some(Limit::Memory { needed: 110 }));
        first.resize(40).unwrap();
        drop(budget.claim(50).unwrap());
        first.resize(100).unwrap();
        assert!(budget.claim(usize::MAX).is_err());
        assert_eq!(budget.stats(Vec::new()).memory, 100);
    }
}
