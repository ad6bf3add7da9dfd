//! Standard output, and the files that must not be written over.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use serde::Serialize;

use super::exit::file_error;
use crate::Limit;
use crate::runtime::budget::Budget;

/// The size of the buffer for standard output. It is that of a pipe on Linux.
pub(super) const OUTPUT_BUFFER_BYTES: usize = 1 << 16;

/// A [`TimedWriter`] reads the clock once for this much text, so a short output is never cut.
const BYTES_PER_TIME_CHECK: usize = 1 << 16;

#[derive(Serialize)]
struct NamedReply<'a, T> {
    puzzle: &'a str,
    #[serde(flatten)]
    reply: T,
}

/// Prints one line of JSON: the puzzle's name, and then the fields of `reply`.
///
/// It bypasses the filter that strips colours, which would take a title's control characters for
/// escape codes.
pub(super) fn print_json(puzzle: &str, reply: &impl Serialize) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(OUTPUT_BUFFER_BYTES, io::stdout().lock());
    serde_json::to_writer(&mut out, &NamedReply { puzzle, reply })?;
    writeln!(out)?;
    out.flush()
}

/// A writer that fails once the time is up. Its error holds the [`Limit`].
pub(super) struct TimedWriter<'a, W> {
    out: W,
    budget: &'a Budget<'a>,
    bytes_since_check: usize,
}

impl<'a, W: Write> TimedWriter<'a, W> {
    pub fn new(out: W, budget: &'a Budget<'a>) -> Self {
        Self {
            out,
            budget,
            bytes_since_check: 0,
        }
    }
}

impl<W: Write> Write for TimedWriter<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.bytes_since_check >= BYTES_PER_TIME_CHECK {
            self.bytes_since_check = 0;
            self.budget.check().map_err(limit_as_io_error)?;
        }
        let written = self.out.write(bytes)?;
        self.bytes_since_check += written;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Wraps a limit that ends some printing, so that the caller can find it again by downcasting.
pub(super) fn limit_as_io_error(limit: Limit) -> io::Error {
    io::Error::other(limit)
}

/// Fails if `output` is one of the `inputs`, under any name, or the file behind standard input.
pub(super) fn check_is_no_input(output: &Path, inputs: &[PathBuf]) -> io::Result<()> {
    if inputs.iter().any(|input| input == output) || is_input_by_another_name(output, inputs) {
        let cause = "it is an input, and is not written over";
        return Err(file_error(output, &cause));
    }
    Ok(())
}

fn is_input_by_another_name(output: &Path, inputs: &[PathBuf]) -> bool {
    let Some(output) = handle_of_file(output) else {
        return false;
    };
    let is_output = |input: Handle| input == output;
    let mut input_files = inputs.iter().filter_map(|input| handle_of_file(input));
    input_files.any(is_output) || Handle::stdin().is_ok_and(is_output)
}

/// Only an ordinary file is opened, since opening a pipe could block or take its data.
fn handle_of_file(path: &Path) -> Option<Handle> {
    if path.is_file() {
        Handle::from_path(path).ok()
    } else {
        None
    }
}
