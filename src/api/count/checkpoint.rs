//! A long count that saves its work in a file, and goes on from there when it is run again.

use std::fmt::Display;
use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use crate::InputError;
use crate::api::AnswerContext;
use crate::api::answer::Remark;
use crate::api::files::{writable_file, write_whole};
use crate::count::{Family, Modulus, Tally};

/// The usual time between two saves, and so the most work that a crash loses.
const SAVE_EVERY: Duration = Duration::from_secs(60);

/// Where saving is slow, the count works at least this many times as long as the last save took.
/// That keeps saving to about a tenth of the time.
const WORK_PER_SAVE: u32 = 10;

/// Counts, going on from the file if it exists. The work is saved now and then and at a limit, and
/// the file is removed once the count is complete.
///
/// If the path is a symbolic link, the link stays, and all this happens to the file behind it.
pub(super) fn count(
    family: &Family<'_>,
    modulus: Option<Modulus>,
    path: &Path,
    context: AnswerContext<'_>,
    remarks: &mut Vec<Remark>,
) -> Result<Tally, InputError> {
    count_saving_every(SAVE_EVERY, family, modulus, path, context, remarks)
}

fn count_saving_every(
    interval: Duration,
    family: &Family<'_>,
    modulus: Option<Modulus>,
    path: &Path,
    context: AnswerContext<'_>,
    remarks: &mut Vec<Remark>,
) -> Result<Tally, InputError> {
    let name = path.display();
    let file_error = |cause: &dyn Display| InputError::new(format!("checkpoint {name}: {cause}"));

    // It is better to learn now than after hours that the file cannot be written.
    let file = writable_file(path).map_err(|error| file_error(&error))?;
    let saved = match File::open(&file) {
        Ok(saved) => Some(saved),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(file_error(&error)),
    };

    // The count offers a checkpoint only after it has read the saved one.
    let mut is_saved_work_unread = saved.is_some();
    let mut next_save = Instant::now() + interval;
    let resumed = family.resume(modulus, saved, context.limits, |checkpoint| {
        is_saved_work_unread = false;
        let save_began = Instant::now();
        if !checkpoint.is_last() && save_began < next_save {
            return;
        }
        if let Err(error) = write_whole(&file, |out| checkpoint.write(out)) {
            (context.warn)(&format!(
                "the checkpoint {name} could NOT be saved: {error}"
            ));
        } else if checkpoint.is_last() {
            let text = format!("saved in {name}: the same command goes on from there");
            remarks.push(Remark::Information(text));
        }
        next_save = Instant::now() + interval.max(WORK_PER_SAVE * save_began.elapsed());
    });

    let tally = resumed.map_err(|error| file_error(&error))?;
    if tally.count.is_ok() {
        // There is no file if the count ended before its first save.
        fs::remove_file(&file).ok();
    } else if is_saved_work_unread {
        let text = format!("{name} is kept as it was: reading it needs a higher limit");
        remarks.push(Remark::Information(text));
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
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("saved");
        let folder_to_remove = folder.path().to_owned();
        let is_cancelled = Arc::<AtomicBool>::default();
        let limits = Limits::default()
            .cancel_on(is_cancelled.clone())
            .on_progress(move |_| drop(fs::remove_dir_all(&folder_to_remove)));

        // Only the warning can end this count in time.
        let warnings = Mutex::new(Vec::new());
        let warn = |text: &str| {
            warnings.lock().unwrap().push(text.to_owned());
            is_cancelled.store(true, SeqCst);
        };
        let context = AnswerContext {
            limits: &limits,
            warn: &warn,
        };
        let board = Board::full(100_000, 12).unwrap();
        let family = board.family(Pattern::Cycles).unwrap();
        let mut remarks = Vec::new();
        let tally = count_saving_every(Duration::ZERO, &family, None, &path, context, &mut remarks);

        assert!(tally.unwrap().count.is_err());
        assert!(warnings.lock().unwrap()[0].contains("could NOT be saved"));
    }
}
