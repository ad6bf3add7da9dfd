//! One time limit for an answer that takes several steps.

use std::time::Duration;

use web_time::Instant;

use crate::{Limits, Stats};

/// Measures the work on one answer, so that each step gets only the time that is left.
pub struct Stopwatch<'a> {
    limits: &'a Limits,
    began: Instant,
}

impl<'a> Stopwatch<'a> {
    pub fn start(limits: &'a Limits) -> Self {
        Self {
            limits,
            began: Instant::now(),
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    /// The limits for the next step.
    pub fn remaining(&self) -> Limits {
        self.limits.after(self.elapsed())
    }

    /// Statistics for work that has no counters of its own: only its time.
    pub fn stats(&self) -> Stats {
        Stats {
            elapsed: self.elapsed(),
            ..Stats::default()
        }
    }
}
