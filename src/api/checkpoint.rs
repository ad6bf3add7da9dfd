//! A count that keeps its work in a file.

use std::fmt::Display;
use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use super::answer::Remark;
use super::files::writable_file;
use super::{Means, write_whole};
use crate::InputError;
use crate::count::{Family, Modulus, Tally};

const SAVE_EVERY: Duration = Duration::from_secs(60);

/// Where saving is slow, the work between two saves lasts at least this many times as long as one.
const WORK_PER_SAVE: u32 = 10;

/// Goes on from the file if it exists, saves to it now and then and at a limit, and removes it once it has the answer.
/// Where the path is a symbolic link, the link stays, and all this happens to the file behind it.
pub(super) fn count(
    family: &Family<'_>,
    modulus: Option<Modulus>,
    path: &Path,
    means: Means<'_>,
    remarks: &mut Vec<Remark>,
) -> Result<Tally, InputError> {
    count_saving_every(SAVE_EVERY, family, modulus, path, means, remarks)
}

fn count_saving_every(
    interval: Duration,
    family: &Family<'_>,
    modulus: Option<Modulus>,
    path: &Path,
    Means { limits, warn }: Means<'_>,
    remarks: &mut Vec<Remark>,
) -> Result<Tally, InputError> {
    let refuse =
        |cause: &dyn Display| InputError::new(format!("checkpoint {}: {cause}", path.display()));
    // Better to learn now than after hours that the file cannot be written.
    let file = writable_file(path).map_err(|error| refuse(&error))?;
    let saved = match File::open(&file) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        opened => Some(opened.map_err(|error| refuse(&error))?),
    };
    let (mut due, mut is_unread) = (Instant::now() + interval, saved.is_some());
    let tally = family.resume(modulus, saved, limits, |checkpoint| {
        let began = Instant::now();
        is_unread = false;
        if !checkpoint.is_last() && began < due {
            return;
        }
        match (
            write_whole(&file, |out| checkpoint.write(out)),
            checkpoint.is_last(),
        ) {
            (Err(error), _) => warn(&format!(
                "the checkpoint {} could NOT be saved: {error}",
                path.display()
            )),
            (Ok(()), true) => remarks.push(Remark::Plain(format!(
                "saved in {}: the same command goes on from there",
                path.display()
            ))),
            (Ok(()), false) => {}
        }
        due = Instant::now() + interval.max(WORK_PER_SAVE * began.elapsed());
    });
    let tally = tally.map_err(|error| refuse(&error))?;
    if tally.count.is_ok() {
        fs::remove_file(&file).ok();
    } else if is_unread {
        remarks.push(Remark::Plain(format!(
            "{} is kept as it was: reading it needs a higher limit",
            path.display()
        )));
    }
    Ok(tally)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
    use std::sync::{Arc, Mutex};

    use super::*;
    use crate::Limits;
    use crate::count::{Board, Pattern};

    #[test]
    fn a_failed_periodic_save_is_reported_while_the_count_goes_on() {
        let (folder, is_cancelled, heard) = (
            tempfile::tempdir().unwrap(),
            Arc::<AtomicBool>::default(),
            Mutex::new(Vec::new()),
        );
        let (path, doomed) = (folder.path().join("saved"), folder.path().to_owned());
        let limits = Limits::default()
            .cancel_on(is_cancelled.clone())
            .on_progress(move |_| drop(fs::remove_dir_all(&doomed)));
        // Only the warning can end this count in time.
        let warn = |text: &str| {
            heard.lock().unwrap().push(text.to_owned());
            is_cancelled.store(true, SeqCst);
        };
        let (board, means) = (
            Board::full(100_000, 12).unwrap(),
            Means {
                limits: &limits,
                warn: &warn,
            },
        );
        let tally = count_saving_every(
            Duration::ZERO,
            &board.family(Pattern::Cycles).unwrap(),
            None,
            &path,
            means,
            &mut Vec::new(),
        )
        .unwrap();
        assert!(tally.count.is_err() && heard.lock().unwrap()[0].contains("could NOT be saved"));
    }
}
