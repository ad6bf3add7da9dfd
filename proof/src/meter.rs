//! Keeps a check within its caller's limits, whatever the proof asks of it.

use std::cell::Cell;

use crate::{Checked, Fault};

/// It is told the bytes in use, every millisecond or so and before they grow, and says whether to go on.
pub type Watch<'a> = &'a dyn Fn(usize) -> bool;

/// A step takes some nanoseconds.
const STEPS_PER_LOOK: usize = 1 << 15;

pub(crate) struct Meter<'a> {
    watch: Watch<'a>,
    bytes: Cell<usize>,
    steps: Cell<usize>,
}

impl<'a> Meter<'a> {
    pub fn new(watch: Watch<'a>) -> Self {
        Self {
            watch,
            bytes: Cell::new(0),
            steps: Cell::new(0),
        }
    }

    fn look(&self) -> Checked {
        self.steps.set(0);
        if (self.watch)(self.bytes.get()) {
            Ok(())
        } else {
            Err(Fault::Stopped)
        }
    }

    pub fn work(&self, steps: usize) -> Checked {
        self.steps.set(self.steps.get().saturating_add(steps));
        if self.steps.get() < STEPS_PER_LOOK {
            Ok(())
        } else {
            self.look()
        }
    }

    /// Counts memory until the end of the current [`Self::scope`].
    pub fn hold(&self, bytes: usize) -> Checked {
        self.bytes.set(self.bytes.get().saturating_add(bytes));
        self.work(bytes / 8)
    }

    pub fn scope<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = self.bytes.get();
        let result = work();
        self.bytes.set(before);
        result
    }
}
