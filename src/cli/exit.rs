//! How the command ends.

use std::fmt::Display;
use std::io;
use std::path::Path;

use crate::api::answer::{Answer, Finding};

/// In rising order of precedence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Exit {
    Answered,
    Limit,
    CheckFailed,
    BadInput,
}

impl Exit {
    pub fn of<D>(answer: &Answer<D>) -> Self {
        if answer.unwritten().is_some() {
            Self::BadInput
        } else if answer.has_alarm() || matches!(answer.finding, Finding::Invalid { .. }) {
            Self::CheckFailed
        } else if answer.limit().is_some() {
            Self::Limit
        } else {
            Self::Answered
        }
    }

    /// How work ends that had come to this when an error stopped it. Whoever closes the pipe needs no message, but what
    /// was left undone is not proven.
    pub fn unfinished_by(self, error: io::Error) -> io::Result<Self> {
        if error.kind() == io::ErrorKind::BrokenPipe {
            Ok(self.max(Self::Limit))
        } else {
            Err(error)
        }
    }

    pub fn code(self) -> u8 {
        match self {
            Self::Answered => 0,
            Self::CheckFailed => 1,
            Self::BadInput => 2,
            Self::Limit => 3,
        }
    }
}

/// For a last line of output: if nobody reads it, the exit code must still tell what it said.
pub(super) fn despite_closed_pipe(printed: io::Result<()>) -> io::Result<()> {
    match printed {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        printed => printed,
    }
}

/// An error that says which file it is about.
pub(super) fn naming(path: &Path, error: &impl Display) -> io::Error {
    io::Error::other(format!("{}: {error}", path.display()))
}
