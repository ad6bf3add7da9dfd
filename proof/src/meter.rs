//! Counts the work and the memory of a check, so that no proof can take it past its caller's
//! limits.

use std::cell::Cell;

use crate::fault::{Checked, Fault};

/// The caller's say in whether a check goes on.
///
/// It is called every millisecond or so, and before any large allocation, with the bytes that will
/// then be in use. If it returns `false`, the check ends with [`Fault::Stopped`].
pub type LimitCheck<'a> = &'a dyn Fn(usize) -> bool;

/// The units of work between two calls of the [`LimitCheck`]. A unit takes some nanoseconds, so the
/// calls cost little and a limit is still noticed at once.
const WORK_BETWEEN_CALLS: usize = 1 << 15;

/// Filling this much memory counts as a unit of work.
const BYTES_PER_WORK: usize = 8;

/// The running account of one check.
pub(crate) struct Meter<'a> {
    may_go_on: LimitCheck<'a>,
    bytes_in_use: Cell<usize>,
    work_since_call: Cell<usize>,
}

impl<'a> Meter<'a> {
    pub fn new(may_go_on: LimitCheck<'a>) -> Self {
        Self {
            may_go_on,
            bytes_in_use: Cell::new(0),
            work_since_call: Cell::new(0),
        }
    }

    /// Counts units of work, each about a look at one cell.
    pub fn work(&self, units: usize) -> Checked {
        let work = self.work_since_call.get().saturating_add(units);
        if work < WORK_BETWEEN_CALLS {
            self.work_since_call.set(work);
            return Ok(());
        }
        self.work_since_call.set(0);
        if (self.may_go_on)(self.bytes_in_use.get()) {
            Ok(())
        } else {
            Err(Fault::Stopped)
        }
    }

    /// Counts memory as in use until the end of the current [`Self::scope`].
    pub fn reserve(&self, bytes: usize) -> Checked {
        let in_use = self.bytes_in_use.get().saturating_add(bytes);
        self.bytes_in_use.set(in_use);
        self.work(bytes / BYTES_PER_WORK)
    }

    /// Runs `work`, and then counts the memory that it reserved as free again.
    pub fn scope<T>(&self, work: impl FnOnce() -> T) -> T {
        let bytes_before = self.bytes_in_use.get();
        let result = work();
        self.bytes_in_use.set(bytes_before);
        result
    }
}
