//! Writing output files safely.
//!
//! A file is written whole or not at all, so a crash never leaves half a proof or checkpoint. That
//! takes a temporary file and a rename. But a plain rename would replace a symbolic link, destroy a
//! pipe and ignore a file's permissions, so this module first finds out what the path stands for.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// Linux gives up on a longer chain of symbolic links than this, and other systems do so sooner.
const MOST_LINKS: usize = 40;

/// What the path of an output stands for.
enum OutputKind {
    /// An ordinary file that may be written, and need not exist yet. The path is no symbolic link.
    File(PathBuf),
    /// A descriptor that this process has open, named as in `/dev/stdout` or `/dev/fd/3`.
    #[cfg(unix)]
    Descriptor(std::os::fd::RawFd),
    /// A pipe or a device.
    Special,
}

impl OutputKind {
    /// Follows symbolic links, even to a file that does not exist yet.
    fn of(path: &Path) -> io::Result<Self> {
        // Ask the system first, since it detects loops and links that may not be followed.
        let existing = match fs::metadata(path) {
            Ok(metadata) => Some(metadata),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };

        let mut target = path.to_owned();
        for _ in 0..MOST_LINKS {
            #[cfg(unix)]
            if let Some(descriptor) = descriptor_named(&target) {
                return Ok(Self::Descriptor(descriptor));
            }
            let Ok(link) = fs::read_link(&target) else {
                break;
            };
            // A relative link starts from the folder that holds it.
            target.pop();
            target.push(link);
        }

        let Some(metadata) = existing else {
            return Ok(Self::File(target));
        };
        if !metadata.is_file() {
            return Ok(Self::Special);
        }
        // The system would let root write a read-only file, so that is refused here.
        if metadata.permissions().readonly() {
            return Err(io::Error::new(
                ErrorKind::PermissionDenied,
                "it is read-only",
            ));
        }
        // Replacing a file needs only the folder's permission, so test the file's own as well.
        File::options().write(true).open(&target)?;
        Ok(Self::File(target))
    }
}

/// The descriptor that a path such as `/dev/fd/3` names.
#[cfg(unix)]
fn descriptor_named(path: &Path) -> Option<std::os::fd::RawFd> {
    const DESCRIPTOR_FOLDERS: [&str; 3] = ["/dev/fd", "/proc/self/fd", "/proc/thread-self/fd"];
    let number = path.file_name()?.to_str()?.parse().ok()?;
    let folder = path.parent()?.canonicalize().ok()?;
    let lists_descriptors = DESCRIPTOR_FOLDERS
        .iter()
        .any(|known| fs::canonicalize(known).is_ok_and(|known| known == folder));
    lists_descriptors.then_some(number)
}

/// Writes a file whole or not at all. Once this has returned, the file outlasts a crash.
///
/// A pipe or a device is written to directly, since putting a file in its place would destroy it.
/// An open descriptor is written to at its own offset, since opening its file again would write
/// over what the shell's `>>` is meant to keep.
pub fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let write_buffered = |file: &mut dyn Write| {
        let mut out = BufWriter::new(file);
        write(&mut out)?;
        out.flush()
    };
    match OutputKind::of(path)? {
        OutputKind::File(target) => replace(&target, write_buffered),
        #[cfg(unix)]
        OutputKind::Descriptor(descriptor) => {
            let mut copy = filedescriptor::FileDescriptor::dup(&descriptor)
                .map_err(|_| io::Error::other("it is not open"))?;
            write_buffered(&mut copy)
        }
        OutputKind::Special => write_buffered(&mut File::options().write(true).open(path)?),
    }
}

/// The ordinary file that [`write_whole`] would replace or create. This fails if that file could
/// not be written, or if the path stands for anything else. It leaves the file as it is.
pub(super) fn writable_file(path: &Path) -> io::Result<PathBuf> {
    let OutputKind::File(target) = OutputKind::of(path)? else {
        return Err(io::Error::other("it is not an ordinary file"));
    };
    #[cfg(not(target_family = "wasm"))]
    atomic_write_file::AtomicWriteFile::open(&target)?.discard()?;
    Ok(target)
}

#[cfg(not(target_family = "wasm"))]
fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut file = atomic_write_file::AtomicWriteFile::open(path)?;
    write(&mut file)?;
    file.commit()
}

/// A browser has no files.
#[cfg(target_family = "wasm")]
fn replace(_: &Path, _: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}
