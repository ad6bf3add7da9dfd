//! Ctrl-C, and the signals with which a scheduler or a closing terminal stops a job. All act like a limit.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::exit::Exit;

static IS_IDLE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));

pub(super) static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let (interrupted, code) = (Arc::<AtomicBool>::default(), Exit::Limit.code().into());
    // Without a handler a signal still ends the program, only without the bounds, so failures are let pass.
    // A second Ctrl-C means "now". The others often come twice, and must not cut a checkpoint short.
    flag::register_conditional_shutdown(SIGINT, code, interrupted.clone()).ok();
    for signal in [SIGINT, SIGTERM].into_iter().chain(hangup()) {
        // While waiting for input there is no partial answer to save.
        flag::register_conditional_shutdown(signal, code, IS_IDLE.clone()).ok();
        flag::register(signal, interrupted.clone()).ok();
    }
    interrupted
});

/// SIGHUP, unless `nohup` has made the process ignore it, which a handler would undo. Only Linux tells without `unsafe`.
#[cfg(target_os = "linux")]
fn hangup() -> Option<c_int> {
    use signal_hook::consts::SIGHUP;
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let ignored = u128::from_str_radix(
        status
            .lines()
            .find_map(|line| line.strip_prefix("SigIgn:"))?
            .trim(),
        16,
    )
    .ok()?;
    (ignored >> (SIGHUP - 1) & 1 == 0).then_some(SIGHUP)
}

#[cfg(not(target_os = "linux"))]
fn hangup() -> Option<c_int> {
    None
}

pub(super) fn is_interrupted() -> bool {
    INTERRUPTED.load(SeqCst)
}

/// Runs work that a signal should end with a partial answer rather than at once.
pub(super) fn working<T>(work: impl FnOnce() -> T) -> T {
    IS_IDLE.store(false, SeqCst);
    let result = work();
    IS_IDLE.store(true, SeqCst);
    result
}
