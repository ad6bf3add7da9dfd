//! Standard error, the progress line, and styles.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};

use crate::Progress;

/// What has just moved. Standard output drops styles unless it is a terminal that wants colour.
pub(super) const MOVER: Style = AnsiColor::Cyan.on_default().bold();

/// Work that ends sooner shows no progress.
const QUIET_FOR: Duration = Duration::from_millis(300);

static PROGRESS: Mutex<Option<ProgressBar>> = Mutex::new(None);

pub(super) fn show_progress(progress: &Progress) {
    if progress.elapsed < QUIET_FOR {
        return;
    }
    let seconds = progress.elapsed.as_secs_f64();
    let mut parts = vec![format!("{seconds:.1} s")];
    parts.extend(
        progress
            .lower_bound
            .map(|bound| format!("at least {bound}")),
    );
    parts.extend(
        progress
            .upper_bound
            .map(|bound| format!("best plan so far {bound}")),
    );
    if let Some(done) = progress.fraction.filter(|&done| done > 0.0) {
        parts.push(format!(
            "{:.0}% done, about {:.0} s left",
            done * 100.0,
            seconds * (1.0 - done) / done
        ));
    }
    let style =
        || ProgressStyle::with_template("{spinner} {wide_msg}").expect("the template is valid");
    let mut bar = PROGRESS.lock().unwrap_or_else(PoisonError::into_inner);
    let bar = bar.get_or_insert_with(|| ProgressBar::new_spinner().with_style(style()));
    bar.set_message(parts.join(", "));
    bar.tick();
}

pub(super) fn clear_progress() {
    if let Some(bar) = PROGRESS
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .take()
    {
        bar.finish_and_clear();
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
    text.replace(char::is_control, " ")
}

pub(super) fn styled(style: Style, text: impl Display) -> impl Display {
    fmt::from_fn(move |f| write!(f, "{style}{text}{style:#}"))
}
