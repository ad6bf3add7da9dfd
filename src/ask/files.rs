//! Output files.

use std::io::{self, Write};
use std::path::Path;

/// Writes a file whole or not at all, and so that it outlasts a crash once this has returned.
///
/// A pipe or a device is written to as it is, since putting a file in its place would destroy it.
#[cfg(not(target_family = "wasm"))]
pub fn write_whole(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let fill = |file: &mut dyn Write| {
        let mut out = io::BufWriter::new(file);
        write(&mut out).and_then(|()| out.flush())
    };
    if path.metadata().is_ok_and(|existing| !existing.is_file()) {
        return fill(&mut std::fs::File::options().write(true).open(path)?);
    }
    // Through a link, it is the file behind it that is meant.
    let mut file = atomic_write_file::AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
    fill(&mut file)?;
    file.commit()
}

/// A browser has no files.
#[cfg(target_family = "wasm")]
pub fn write_whole(path: &Path, _: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    check_writable(path)
}

/// Fails if [`write_whole`] would, and leaves the file as it is.
pub(super) fn check_writable(_path: &Path) -> io::Result<()> {
    #[cfg(not(target_family = "wasm"))]
    return atomic_write_file::AtomicWriteFile::open(_path)?.discard();
    #[cfg(target_family = "wasm")]
    Err(io::ErrorKind::Unsupported.into())
}
