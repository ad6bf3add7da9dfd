//! How the command ends.

use std::fmt::Display;
use std::io;
use std::path::Path;

use crate::api::answer::{Answer, AnswerStatus, Remark};

/// The ways to end, from best to worst. A run over several puzzles ends with its worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Exit {
    Answered,
    Limit,
    CheckFailed,
    BadInput,
}

impl Exit {
    pub fn code(self) -> u8 {
        match self {
            Self::Answered => 0,
            Self::CheckFailed => 1,
            Self::BadInput => 2,
            Self::Limit => 3,
        }
    }

    /// The worst that an answer's status and remarks call for.
    pub fn of_answer<D>(answer: &Answer<D>) -> Self {
        let mut exit = match answer.status {
            AnswerStatus::Unknown { .. } => Self::Limit,
            AnswerStatus::Invalid { .. } => Self::CheckFailed,
            _ => Self::Answered,
        };
        for remark in &answer.remarks {
            exit.worsen_to(match remark {
                Remark::Information(_) => Self::Answered,
                Remark::CutShort(..) => Self::Limit,
                Remark::FailedCheck(_) => Self::CheckFailed,
                Remark::UnwrittenFile(_) => Self::BadInput,
            });
        }
        exit
    }

    /// Becomes `other` if that is worse.
    pub fn worsen_to(&mut self, other: Self) {
        *self = other.max(*self);
    }

    /// How a run ends that had come to `self` when an error stopped it.
    ///
    /// A closed pipe, as after `| head`, needs no message. But the work that was left undone is not
    /// proven, so it counts as a limit. Any other error is passed on.
    pub fn stopped_by(self, error: io::Error) -> io::Result<Self> {
        if error.kind() == io::ErrorKind::BrokenPipe {
            Ok(self.max(Self::Limit))
        } else {
            Err(error)
        }
    }
}

/// For the last output of a run. If nobody reads it, the exit code must still tell the result.
pub(super) fn ignore_closed_pipe(printed: io::Result<()>) -> io::Result<()> {
    match printed {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        printed => printed,
    }
}

/// An error that says which file it is about.
pub(super) fn file_error(path: &Path, cause: &impl Display) -> io::Error {
    io::Error::other(format!("{}: {cause}", path.display()))
}
