//! Output that may be long, and files that must not be written over.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::exit::naming;
use crate::Limit;
use crate::runtime::budget::Budget;

/// The clock is read once for this much text, so a short output is never cut.
const BYTES_PER_LOOK: usize = 1 << 16;

/// A writer that fails with a [`Limit`] once the time is up.
pub(super) struct Timed<'a, W> {
    out: W,
    budget: &'a Budget<'a>,
    unchecked: usize,
}

impl<'a, W: Write> Timed<'a, W> {
    pub fn new(out: W, budget: &'a Budget<'a>) -> Self {
        Self {
            out,
            budget,
            unchecked: 0,
        }
    }
}

impl<W: Write> Write for Timed<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.unchecked >= BYTES_PER_LOOK {
            self.unchecked = 0;
            self.budget.check().map_err(as_io_error)?;
        }
        self.out
            .write(bytes)
            .inspect(|length| self.unchecked += length)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

pub(super) fn as_io_error(limit: Limit) -> io::Error {
    io::Error::other(limit)
}

/// Fails if `path` is one of the `inputs`, by whatever name, or the file behind standard input.
pub(super) fn refuse_inputs(path: &Path, inputs: &[PathBuf]) -> io::Result<()> {
    let is_same = |output: Handle| {
        // Opening a pipe could block, or take its data.
        let files = inputs
            .iter()
            .filter(|input| input.is_file())
            .map(Handle::from_path);
        files
            .chain([Handle::stdin()])
            .any(|input| input.is_ok_and(|input| input == output))
    };
    if inputs.iter().any(|input| input == path)
        || (path.is_file() && Handle::from_path(path).is_ok_and(is_same))
    {
        return Err(naming(path, &"it is an input, and is not written over"));
    }
    Ok(())
}
