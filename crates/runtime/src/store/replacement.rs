//! Writes a file wholly or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::pending::Pending;
use super::{Bin, Disk, Folder, Origin};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// The new contents of a file, which take its place when they are committed. A link keeps pointing
/// at the file, and a pipe or a device is simply written to.
pub struct Replacement {
    target: PathBuf,
    sink: Sink,
}

enum Sink {
    Whole(Pending),
    Stream(File),
}

impl Replacement {
    pub fn begin(path: &Path) -> io::Result<Self> {
        let open = || OpenOptions::new().write(true).open(path);
        match fs::metadata(path) {
            Ok(found) if !found.is_file() => {
                return Ok(Self { target: path.to_owned(), sink: Sink::Stream(open()?) });
            }
            // Renaming asks only the folder's permission, but the user may have protected the file.
            Ok(found) if found.permissions().readonly() => {
                return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
            }
            Ok(_) => drop(open()?),
            Err(_) => {}
        }
        let target = end_of_links(path)?;
        Ok(Self { sink: Sink::Whole(Pending::begin(&target)?), target })
    }

    /// Puts the file that is about to be replaced, if there is one, in the bin.
    pub fn keep_old(&self, bin: &mut Bin) -> io::Result<()> {
        let (Sink::Whole(_), Ok(path)) = (&self.sink, fs::canonicalize(&self.target)) else {
            return Ok(());
        };
        let folder = Folder::trusted(path.parent().unwrap_or(&path));
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let kept = folder.read(&name).and_then(|old| bin.keep(&folder, &name, &old, Origin::User));
        kept.map_err(io::Error::other)
    }

    pub fn commit(self) -> io::Result<()> {
        match self.sink {
            Sink::Whole(pending) => pending.place(),
            Sink::Stream(_) => Ok(()),
        }
    }

    /// What takes the new contents.
    pub fn file(&self) -> &File {
        match &self.sink {
            Sink::Whole(pending) => &pending.file,
            Sink::Stream(file) => file,
        }
    }
}

/// Where a path leads, even if nothing is there yet.
fn end_of_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(next) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(next);
    }
    Err(io::Error::other("its links go round in a circle"))
}

pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let file = Replacement::begin(path)?;
    file.file().write_all(bytes)?;
    file.commit()
}

/// It is whole after a kill, though perhaps not after a power cut.
pub(super) fn write_whole_hastily(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut pending = Pending::begin(path)?;
    pending.file.write_all(bytes)?;
    pending.place_hastily()
}
