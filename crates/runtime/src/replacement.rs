//! Writes a file wholly or not at all.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

/// A hidden file that takes the place of `path` when it is committed. A link keeps pointing at it.
pub fn begin_replacement(path: &Path) -> io::Result<AtomicWriteFile> {
    if path.is_file() {
        // Renaming asks only the folder's permission, but the user may have protected the file.
        OpenOptions::new().write(true).open(path)?;
    }
    AtomicWriteFile::open(fs::canonicalize(path).as_deref().unwrap_or(path))
}

pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let is_pipe_or_device = path.exists() && !path.is_file();
    if is_pipe_or_device {
        return fs::write(path, bytes);
    }
    let mut file = begin_replacement(path)?;
    file.write_all(bytes)?;
    file.commit()
}
