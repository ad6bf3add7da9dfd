//! Output files.

use std::io::{self, Write};
use std::path::Path;

/// Writes a file whole or not at all, and so that it outlasts a crash once this has returned.
pub fn write_whole(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    // Through a link, it is the file behind it that is meant.
    let mut file = atomic_write_file::AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
    write(&mut file)?;
    file.commit()
}
