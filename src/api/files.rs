//! Output files: whole or not at all, through symbolic links, and only where the permissions allow it.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// Linux gives up on a chain of more symbolic links than this, and other systems sooner.
const MOST_LINKS: usize = 40;

/// What the name of an output stands for.
enum Destination {
    /// An ordinary file that may be written, and that need not exist yet. The path is no symbolic link.
    File(PathBuf),
    /// A descriptor that this process has open, named as in `/dev/stdout` or `/dev/fd/3`.
    #[cfg(unix)]
    Descriptor(std::os::fd::RawFd),
    /// A pipe or a device.
    Special,
}

impl Destination {
    /// Follows symbolic links, also to a file that does not exist yet.
    fn of(path: &Path) -> io::Result<Self> {
        // The system's own verdict comes first, since it knows of loops and of links that may not be followed.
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
        match existing {
            None => Ok(Self::File(target)),
            Some(metadata) if !metadata.is_file() => Ok(Self::Special),
            // The system would let root write it all the same.
            Some(metadata) if metadata.permissions().readonly() => Err(io::Error::new(
                ErrorKind::PermissionDenied,
                "it is read-only",
            )),
            Some(_) => {
                // Replacing a file takes only the folder's permission, so the file's own is tried here.
                File::options().write(true).open(&target)?;
                Ok(Self::File(target))
            }
        }
    }
}

/// The number of the descriptor, if the path is an entry of a folder that lists this process's descriptors.
#[cfg(unix)]
fn descriptor_named(path: &Path) -> Option<std::os::fd::RawFd> {
    const LISTS: [&str; 3] = ["/dev/fd", "/proc/self/fd", "/proc/thread-self/fd"];
    let number = path.file_name()?.to_str()?.parse().ok()?;
    let folder = path.parent()?.canonicalize().ok()?;
    LISTS
        .iter()
        .any(|list| fs::canonicalize(list).is_ok_and(|list| list == folder))
        .then_some(number)
}

/// Writes a file whole or not at all, and so that it outlasts a crash once this has returned.
///
/// A pipe or a device is written to as it is, since putting a file in its place would destroy it. An open descriptor is
/// written through, at its own offset: opening its file again would write over what `>>` is meant to keep.
pub fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let fill = |file: &mut dyn Write| {
        let mut out = BufWriter::new(file);
        write(&mut out)?;
        out.flush()
    };
    match Destination::of(path)? {
        Destination::File(target) => replace(&target, fill),
        #[cfg(unix)]
        Destination::Descriptor(descriptor) => {
            let copy = filedescriptor::FileDescriptor::dup(&descriptor);
            fill(&mut copy.map_err(|_| io::Error::other("it is not open"))?)
        }
        Destination::Special => fill(&mut File::options().write(true).open(path)?),
    }
}

/// The ordinary file that [`write_whole`] would replace or create. It fails if that could not be done, or if the path
/// stands for anything else, and it leaves the file as it is.
pub(super) fn writable_file(path: &Path) -> io::Result<PathBuf> {
    let Destination::File(target) = Destination::of(path)? else {
        return Err(io::Error::other("it is not an ordinary file"));
    };
    #[cfg(not(target_family = "wasm"))]
    atomic_write_file::AtomicWriteFile::open(&target)?.discard()?;
    Ok(target)
}

#[cfg(not(target_family = "wasm"))]
fn replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut file = atomic_write_file::AtomicWriteFile::open(path)?;
    fill(&mut file)?;
    file.commit()
}

/// A browser has no files.
#[cfg(target_family = "wasm")]
fn replace(_: &Path, _: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}
