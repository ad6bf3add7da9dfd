//! Standard error, the progress line and Ctrl-C.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use super::reply::Exit;
use crate::{Limits, Progress};

static IS_WORKING: AtomicBool = AtomicBool::new(false);
static SHOWS_PROGRESS: AtomicBool = AtomicBool::new(false);

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    // While waiting for input there is no partial answer to save, and a second Ctrl-C means "now".
    let handler = || {
        if INTERRUPTED.swap(true, SeqCst) || !IS_WORKING.load(SeqCst) {
            std::process::exit(Exit::Limit.code().into());
        }
    };
    // Without a handler Ctrl-C still ends the program, only without the bounds.
    ctrlc::set_handler(handler).ok();
    Arc::default()
});

pub(super) fn attach(limits: Limits) -> Limits {
    let limits = limits.cancel_on(INTERRUPTED.clone());
    if io::stderr().is_terminal() { limits.on_progress(show_progress) } else { limits }
}

pub(super) fn is_interrupted() -> bool {
    INTERRUPTED.load(SeqCst)
}

/// Runs work that Ctrl-C should end with a partial answer rather than at once.
pub(super) fn working<T>(work: impl FnOnce() -> T) -> T {
    IS_WORKING.store(true, SeqCst);
    let result = work();
    IS_WORKING.store(false, SeqCst);
    result
}

fn show_progress(progress: &Progress) {
    if progress.elapsed < Duration::from_millis(300) {
        return;
    }
    let seconds = progress.elapsed.as_secs_f64();
    let mut parts = vec![format!("{seconds:.1} s")];
    parts.extend(progress.lower_bound.map(|bound| format!("at least {bound}")));
    parts.extend(progress.upper_bound.map(|bound| format!("best plan so far {bound}")));
    if let Some(done) = progress.fraction.filter(|&done| done > 0.0) {
        parts.push(format!("{:.0}% done, about {:.0} s left", done * 100.0, seconds * (1.0 - done) / done));
    }
    SHOWS_PROGRESS.store(true, SeqCst);
    write!(io::stderr(), "\r\x1b[K{}", parts.join(", ")).ok();
}

pub(super) fn clear_progress() {
    if SHOWS_PROGRESS.swap(false, SeqCst) {
        write!(io::stderr(), "\r\x1b[K").ok();
    }
}

/// Prints a line to standard error. If that is closed, there is nowhere to say so.
pub(super) fn note(text: &str) {
    clear_progress();
    writeln!(io::stderr(), "{}", printable(text)).ok();
}

pub(super) fn complain(text: &str) {
    note(&format!("error: {text}"));
}

/// Users' text, without the tabs, line ends and escape codes that would break a table or steer a terminal.
pub(super) fn printable(text: &str) -> String {
    text.chars().map(|ch| if ch.is_control() { ' ' } else { ch }).collect()
}

/// `text` in an ANSI style. Standard output drops the codes unless it is a terminal that wants colour.
pub(super) fn styled(style: &str, text: &str) -> String {
    format!("\x1b[{style}m{text}\x1b[0m")
}
