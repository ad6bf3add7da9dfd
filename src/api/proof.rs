//! Proof files of caves: writing one, and checking one.

use std::fs::File;
use std::path::Path;

use web_time::Instant;

use super::answer::{Answer, Finding, Remark};
use super::cave::CaveDetail;
use super::write_whole;
use crate::cave::{Cave, Claim, Proof, Verification};
use crate::{InputError, Limits, Stats};

/// A failure is a remark, so that the answer is not lost with the file.
pub(super) fn save(proof: &Proof, path: &Path) -> Option<Remark> {
    let error = write_whole(path, |out| proof.write(out)).err()?;
    Some(Remark::Unwritten(format!(
        "{}: the proof cannot be written: {error}",
        path.display()
    )))
}

/// What the proof in a file shows about a cave. An error is about that file.
pub fn verify(cave: &Cave, path: &Path, limits: &Limits) -> Result<Answer<CaveDetail>, InputError> {
    let began = Instant::now();
    let file =
        File::open(path).map_err(|error| InputError::new(format!("cannot be opened: {error}")))?;
    let checked = Proof::read(file, limits)?.map(|proof| {
        (
            cave.verify(&proof, &limits.after(began.elapsed())),
            proof.claim(),
        )
    });
    let finding = match checked {
        Ok((Verification::Confirmed { .. }, Claim::Minimum(cost))) => Finding::Solved {
            cost,
            lower_bound: cost,
        },
        Ok((Verification::Confirmed { .. }, Claim::Impossible)) => Finding::Impossible,
        Ok((Verification::Confirmed { .. }, Claim::AtLeast(lower_bound))) => {
            Finding::Bounded { lower_bound }
        }
        Ok((Verification::Rejected(fault), _)) => Finding::Invalid {
            message: format!("the proof is wrong: {fault}"),
            illegal_move: None,
        },
        Ok((Verification::Unfinished(limit), _)) | Err(limit) => Finding::unknown(limit),
    };
    let verified = Some(!matches!(
        finding,
        Finding::Invalid { .. } | Finding::Unknown { .. }
    ));
    let stats = Some(Stats {
        elapsed: began.elapsed(),
        ..Stats::default()
    });
    Ok(Answer {
        stats,
        ..Answer::new(
            finding,
            CaveDetail {
                verified,
                ..CaveDetail::default()
            },
        )
    })
}
