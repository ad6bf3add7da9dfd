//! Running long work for Python: without the GIL, but with Ctrl-C and a progress callback.
//!
//! Python handles signals only on its main thread, and only when that thread asks. So the work
//! goes to a second thread, while the caller's thread waits, asks for signals and calls back.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::wire::to_python;
use crate::{Limit, Limits, Progress};

/// Most puzzles take less time than starting a thread does. So each is first tried for this long
/// on the caller's thread. A delay of this length to Ctrl-C is not noticed.
const FIRST_TRY: Duration = Duration::from_millis(10);

/// The longest that the waiting thread goes without asking Python for signals.
const SIGNAL_CHECK_INTERVAL: Duration = Duration::from_millis(50);

/// The arguments that every long function of the package has, from a dictionary of them.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct LimitArguments {
    /// In seconds.
    time_limit: Option<f64>,
    /// In bytes.
    memory_limit: Option<u64>,
    threads: Option<usize>,
    /// A function to call with each report of progress.
    progress: Option<Py<PyAny>>,
}

impl LimitArguments {
    fn limits(&self) -> PyResult<Limits> {
        let mut limits = Limits::default();
        if let Some(count) = self.threads {
            limits = limits.threads(count);
        }
        if let Some(seconds) = self.time_limit {
            let time = Duration::try_from_secs_f64(seconds)
                .map_err(|_| PyValueError::new_err("time_limit must be 0 or more seconds"))?;
            limits = limits.time(time);
        }
        if let Some(bytes) = self.memory_limit {
            limits = limits.memory(bytes);
        }
        Ok(limits)
    }

    /// Does the work on another thread. Ctrl-C, or an exception from the progress callback, cancels
    /// the work, and is raised once it has stopped.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Limits) -> T + Send,
    ) -> PyResult<T> {
        self.run_within(py, self.limits()?, work)
    }

    /// Like [`Self::run`], but quicker for small puzzles. It first tries the work briefly on this
    /// thread, and starts it again on another only if that try ran out of time. `limit_of` tells
    /// which limit ended the work, if any did.
    pub fn run_restartable<T: Send>(
        &self,
        py: Python<'_>,
        work: impl Fn(&Limits) -> T + Sync,
        limit_of: fn(&T) -> Option<Limit>,
    ) -> PyResult<T> {
        let limits = self.limits()?;
        if limits.time.is_some_and(|time| time <= FIRST_TRY) {
            return Ok(py.detach(|| work(&limits)));
        }
        let began = Instant::now();
        let brief_limits = limits.clone().time(FIRST_TRY);
        let first_try = py.detach(|| work(&brief_limits));
        if limit_of(&first_try) != Some(Limit::Time) {
            return Ok(first_try);
        }
        self.run_within(py, limits.after(began.elapsed()), &work)
    }

    fn run_within<T: Send>(
        &self,
        py: Python<'_>,
        limits: Limits,
        work: impl FnOnce(&Limits) -> T + Send,
    ) -> PyResult<T> {
        let is_cancelled = Arc::<AtomicBool>::default();
        // The limits own the sender, so the channel closes when the worker ends and drops them.
        let (sender, reports) = mpsc::channel();
        let limits = limits
            .cancel_on(is_cancelled.clone())
            .on_progress(move |&progress| {
                sender.send(progress).ok();
            });
        py.detach(move || {
            std::thread::scope(|scope| {
                let worker = scope.spawn(move || work(&limits));
                if let Err(exception) = self.wait_for_worker(&reports) {
                    is_cancelled.store(true, Ordering::Relaxed);
                    return Err(exception);
                }
                match worker.join() {
                    Ok(result) => Ok(result),
                    Err(panic) => std::panic::resume_unwind(panic),
                }
            })
        })
    }

    /// Passes on reports and checks for signals, until the channel closes or Python raises.
    fn wait_for_worker(&self, reports: &Receiver<Progress>) -> PyResult<()> {
        loop {
            let report = match reports.recv_timeout(SIGNAL_CHECK_INTERVAL) {
                Ok(report) => Some(report),
                Err(RecvTimeoutError::Timeout) => None,
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            };
            Python::attach(|py| {
                if let (Some(callback), Some(report)) = (&self.progress, report) {
                    callback.call1(py, (to_python(py, &report)?,))?;
                }
                py.check_signals()
            })?;
        }
    }
}
