//! Proofs of a cave's answer: making one while solving, and checking a proof file.

use std::fs::File;
use std::path::Path;

use super::answer::{AnswerStatus, Remark};
use super::files::write_whole;
use super::stopwatch::Stopwatch;
use crate::cave::{Cave, Claim, Plan, Proof, Verification};
use crate::{InputError, Limits, Outcome};

/// Solves a cave, and writes the proof to a file.
pub(super) fn solve_and_save(
    cave: &Cave,
    path: &Path,
    limits: &Limits,
    remarks: &mut Vec<Remark>,
) -> Outcome<Plan> {
    let (outcome, proof) = cave.prove(limits);
    save(&proof, path, remarks);
    outcome
}

/// Solves a cave, has the independent checker confirm the proof, and writes it to a file if one is
/// given. The flag says whether the checker confirmed it.
pub(super) fn solve_and_verify(
    cave: &Cave,
    path: Option<&Path>,
    limits: &Limits,
    remarks: &mut Vec<Remark>,
) -> (Outcome<Plan>, bool) {
    let mut contents = String::new();
    let (outcome, verification) = cave.solve_verified_with(limits, |proof| {
        contents = proof.contents();
        if let Some(path) = path {
            save(proof, path, remarks);
        }
    });
    let is_confirmed = matches!(verification, Verification::Confirmed { .. });
    remarks.push(match verification {
        Verification::Confirmed { size: 0 } => {
            Remark::Information("verified by the first-entry bound alone".into())
        }
        Verification::Confirmed { .. } => {
            Remark::Information(format!("verified: a proof of {contents} holds"))
        }
        Verification::Unfinished(limit) => Remark::CutShort("not verified", limit),
        Verification::Rejected(fault) => {
            Remark::FailedCheck(format!("NOT verified, which is a bug in gridwit: {fault}"))
        }
    });
    (outcome, is_confirmed)
}

/// A failure to write is only a remark, so that the answer is not lost along with the file.
fn save(proof: &Proof, path: &Path, remarks: &mut Vec<Remark>) {
    if let Err(error) = write_whole(path, |out| proof.write(out)) {
        let message = format!("{}: the proof cannot be written: {error}", path.display());
        remarks.push(Remark::UnwrittenFile(message));
    }
}

/// What the proof in a file shows about a cave. An error means that the file holds no proof.
pub(super) fn check_file(
    cave: &Cave,
    path: &Path,
    limits: &Limits,
) -> Result<AnswerStatus, InputError> {
    let stopwatch = Stopwatch::start(limits);
    let file =
        File::open(path).map_err(|error| InputError::new(format!("cannot be opened: {error}")))?;
    let proof = match Proof::read(file, limits)? {
        Ok(proof) => proof,
        Err(limit) => return Ok(AnswerStatus::unknown(limit)),
    };
    Ok(match cave.verify(&proof, &stopwatch.remaining()) {
        Verification::Confirmed { .. } => match proof.claim() {
            Claim::Minimum(cost) => AnswerStatus::solved(cost),
            Claim::Impossible => AnswerStatus::Impossible,
            Claim::AtLeast(lower_bound) => AnswerStatus::Bounded { lower_bound },
        },
        Verification::Rejected(fault) => {
            AnswerStatus::invalid(format!("the proof is wrong: {fault}"))
        }
        Verification::Unfinished(limit) => AnswerStatus::unknown(limit),
    })
}
