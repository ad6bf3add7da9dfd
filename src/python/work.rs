//! Long work under Python: without the GIL, but with Ctrl-C and a progress callback.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pythonize::pythonize;

use crate::{Limit, Limits};

/// Most puzzles take less time than starting a thread, so each gets a try this long on the caller's first.
const SHORT_TRY: Duration = Duration::from_millis(10);

const LOOK_EVERY: Duration = Duration::from_millis(50);

/// See `Allowance` in `_wire.py`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct Allowance {
    time_limit: Option<f64>,
    memory_limit: Option<u64>,
    threads: Option<usize>,
    progress: Option<Py<PyAny>>,
}

impl Allowance {
    fn limits(&self) -> PyResult<Limits> {
        let mut limits = Limits::default().threads(self.threads.unwrap_or(0));
        if let Some(seconds) = self.time_limit {
            let time = Duration::try_from_secs_f64(seconds);
            limits = limits.time(
                time.map_err(|_| PyValueError::new_err("time_limit must be 0 or more seconds"))?,
            );
        }
        if let Some(bytes) = self.memory_limit {
            limits = limits.memory(bytes);
        }
        Ok(limits)
    }

    /// Works on another thread. This one watches for Ctrl-C and calls back, so that an exception of either ends the work.
    pub fn watch<T: Send>(
        &self,
        py: Python<'_>,
        spent: Duration,
        work: impl FnOnce(&Limits) -> T + Send,
    ) -> PyResult<T> {
        let (is_cancelled, (reports, heard)) = (Arc::<AtomicBool>::default(), mpsc::channel());
        let limits = self.limits()?.after(spent).cancel_on(is_cancelled.clone());
        // The channel closes when the worker drops its limits.
        let limits =
            limits.on_progress(move |&progress| reports.send(progress).unwrap_or_default());
        py.detach(move || {
            std::thread::scope(|scope| {
                let worker = scope.spawn(move || work(&limits));
                loop {
                    let report = match heard.recv_timeout(LOOK_EVERY) {
                        Err(mpsc::RecvTimeoutError::Disconnected) => break,
                        report => report.ok(),
                    };
                    let attend = |py: Python<'_>| {
                        if let (Some(callback), Some(report)) = (&self.progress, report) {
                            callback.call1(py, (pythonize(py, &report)?,))?;
                        }
                        py.check_signals()
                    };
                    Python::attach(attend)
                        .inspect_err(|_| is_cancelled.store(true, Ordering::Relaxed))?;
                }
                Ok(worker
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            })
        })
    }

    /// Like [`Self::watch`], for work that can simply be begun again after its short try.
    pub fn try_then_watch<T: Send>(
        &self,
        py: Python<'_>,
        work: impl Fn(&Limits) -> T + Sync,
        limit_of: fn(&T) -> Option<Limit>,
    ) -> PyResult<T> {
        let (limits, began) = (self.limits()?, Instant::now());
        let short = limits
            .clone()
            .time(limits.time.map_or(SHORT_TRY, |time| time.min(SHORT_TRY)));
        let result = py.detach(|| work(&short));
        if limit_of(&result) != Some(Limit::Time) || short.time == limits.time {
            return Ok(result);
        }
        self.watch(py, began.elapsed(), &work)
    }
}
