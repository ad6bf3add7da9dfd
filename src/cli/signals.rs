//! Ctrl-C, and the signals with which a scheduler or a closing terminal stops a job.
//!
//! During work they all act like a limit: the solver stops, and the command prints the bounds that
//! it has and saves its checkpoint. At any other time they end the process at once.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::exit::Exit;

/// True outside [`defer_during`], when there is no partial answer to save.
static IS_IDLE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));

/// True once a signal has come. Its first use installs the handlers.
static IS_INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(install_handlers);

/// A failure to install a handler is ignored. The signal then still ends the program, only without
/// the bounds.
fn install_handlers() -> Arc<AtomicBool> {
    let is_interrupted = Arc::<AtomicBool>::default();
    let exit_code = Exit::Limit.code().into();
    // A second Ctrl-C ends the process at once. The other signals are often sent twice, so a second
    // one of them must not cut a checkpoint short.
    flag::register_conditional_shutdown(SIGINT, exit_code, is_interrupted.clone()).ok();
    for signal in [SIGINT, SIGTERM].into_iter().chain(hangup_signal()) {
        flag::register_conditional_shutdown(signal, exit_code, IS_IDLE.clone()).ok();
        flag::register(signal, is_interrupted.clone()).ok();
    }
    is_interrupted
}

/// SIGHUP, unless the process ignores it. `nohup` arranges that, and a handler would undo it.
#[cfg(target_os = "linux")]
fn hangup_signal() -> Option<c_int> {
    use signal_hook::consts::SIGHUP;

    // The line "SigIgn:" has a hexadecimal mask of the ignored signals, with bit 0 for signal 1.
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status
        .lines()
        .find_map(|line| line.strip_prefix("SigIgn:"))?;
    let mask = u128::from_str_radix(mask.trim(), 16).ok()?;
    let is_ignored = mask & (1 << (SIGHUP - 1)) != 0;
    (!is_ignored).then_some(SIGHUP)
}

/// Other systems do not tell without `unsafe` whether SIGHUP is ignored, so it is left alone.
#[cfg(not(target_os = "linux"))]
fn hangup_signal() -> Option<c_int> {
    None
}

/// The flag that a signal raises, for the work that should stop then.
pub(super) fn interrupt_flag() -> Arc<AtomicBool> {
    IS_INTERRUPTED.clone()
}

pub(super) fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(SeqCst)
}

/// Runs work during which a signal only raises the flag, and does not end the process.
pub(super) fn defer_during<T>(work: impl FnOnce() -> T) -> T {
    IS_IDLE.store(false, SeqCst);
    let result = work();
    IS_IDLE.store(true, SeqCst);
    result
}
