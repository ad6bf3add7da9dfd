//! Standard error, the progress line, and colours.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};

use crate::Progress;

/// The style of what has just moved. Styles are stripped from standard output unless it is a
/// terminal that wants colour.
pub(super) const MOVED_STYLE: Style = AnsiColor::Cyan.on_default().bold();

/// Work that ends sooner than this shows no progress line, which would only flicker.
const PROGRESS_DELAY: Duration = Duration::from_millis(300);

/// The progress line, while one is shown.
static PROGRESS_LINE: Mutex<Option<ProgressBar>> = Mutex::new(None);

fn lock_progress_line() -> MutexGuard<'static, Option<ProgressBar>> {
    PROGRESS_LINE.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn show_progress(progress: &Progress) {
    if progress.elapsed < PROGRESS_DELAY {
        return;
    }
    let mut line = lock_progress_line();
    let spinner = line.get_or_insert_with(new_spinner);
    spinner.set_message(describe_progress(progress));
    spinner.tick();
}

fn new_spinner() -> ProgressBar {
    let style =
        ProgressStyle::with_template("{spinner} {wide_msg}").expect("the template is valid");
    ProgressBar::new_spinner().with_style(style)
}

fn describe_progress(progress: &Progress) -> String {
    let seconds = progress.elapsed.as_secs_f64();
    let mut parts = vec![format!("{seconds:.1} s")];
    if let Some(bound) = progress.lower_bound {
        parts.push(format!("at least {bound}"));
    }
    if let Some(bound) = progress.upper_bound {
        parts.push(format!("best plan so far {bound}"));
    }
    if let Some(done) = progress.fraction
        && done > 0.0
    {
        let percent = done * 100.0;
        let seconds_left = seconds * (1.0 - done) / done;
        parts.push(format!(
            "{percent:.0}% done, about {seconds_left:.0} s left"
        ));
    }
    parts.join(", ")
}

/// Removes the progress line. This must be done before anything is printed to standard output.
pub(super) fn clear_progress() {
    if let Some(spinner) = lock_progress_line().take() {
        spinner.finish_and_clear();
    }
}

/// Prints a line to standard error. A failure is ignored, since there is nowhere to report it.
pub(super) fn print_note(text: &str) {
    clear_progress();
    writeln!(io::stderr(), "{}", printable(text)).ok();
}

pub(super) fn print_error(text: &str) {
    print_note(&format!("error: {text}"));
}

/// Text from a user's file, without the tabs, line ends and escape codes that would break a table
/// or control the terminal.
pub(super) fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Text between the escape codes that turn a style on and off.
pub(super) fn styled(style: Style, text: impl Display) -> impl Display {
    fmt::from_fn(move |f| write!(f, "{style}{text}{style:#}"))
}
