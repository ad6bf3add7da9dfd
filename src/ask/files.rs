//! Output files.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

/// Writes a file whole or not at all, and so that it outlasts a crash once this has returned.
///
/// A pipe or a device is written to as it is, since putting a file in its place would destroy it.
pub fn write_whole(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let fill = |file: &mut dyn Write| {
        let mut out = BufWriter::new(file);
        write(&mut out).and_then(|()| out.flush())
    };
    if path.metadata().is_ok_and(|existing| !existing.is_file()) {
        return fill(&mut File::options().write(true).open(path)?);
    }
    // Through a link, it is the file behind it that is meant.
    let mut file = atomic_write_file::AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
    fill(&mut file)?;
    file.commit()
}
