//! A real folder as a disk.

use std::fs::{self, File, Metadata, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant, UNIX_EPOCH};

use typein_core::FileError;

use super::replacement::write_whole_hastily;
use super::{Bin, Disk, Lock, is_plain_name, write_whole};

/// Far above any tape, disk image or save.
const LARGEST_FILE: u64 = 16 << 20;
const ROOM_IN_BIN: u64 = 256 << 20;
/// Whoever holds the lock and changes nothing for so long is suspended, and must not stop a game.
const LONGEST_IDLE_WAIT: Duration = Duration::from_secs(3);
/// Busy copies can pass the lock among themselves for a while. One that never lets go is no typein.
const LONGEST_WAIT: Duration = Duration::from_secs(60);
const RETRY_INTERVAL: Duration = Duration::from_millis(1);

/// The folder is made when something is first written to it.
#[derive(Clone, Debug)]
pub struct Folder {
    root: PathBuf,
    is_trusted: bool,
    is_private: bool,
}

impl Folder {
    /// Nothing outside it can be reached, even through a link inside it.
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into(), is_trusted: false, is_private: false }
    }

    /// For files that typein or the user names, and not a program. They may have any name and size,
    /// and may be links to where people keep them.
    pub fn trusted(root: impl Into<PathBuf>) -> Self {
        Self { is_trusted: true, ..Self::new(root) }
    }

    /// A trusted one that other users cannot look into, for copies of what may be the user's secrets.
    pub fn private(root: impl Into<PathBuf>) -> Self {
        Self { is_private: true, ..Self::trusted(root) }
    }

    fn make(&self) -> io::Result<()> {
        let mut builder = fs::DirBuilder::new();
        if self.is_private {
            #[cfg(unix)]
            std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        }
        builder.recursive(true).create(&self.root)
    }

    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        if self.is_trusted { path.metadata() } else { path.symlink_metadata() }
    }

    /// The path of a name that is either free or an ordinary file.
    fn path(&self, name: &str) -> Result<PathBuf, FileError> {
        if !self.is_trusted && !is_plain_name(name) {
            return Err(FileError::BadName);
        }
        let path = self.root.join(name);
        match self.metadata(&path) {
            Ok(found) if !found.is_file() => {
                Err(FileError::Other("it is not an ordinary file".to_owned()))
            }
            _ => Ok(path),
        }
    }

    /// The folder itself, so that no file is left in it. Windows locks only files.
    fn lockable(&self) -> io::Result<File> {
        self.make()?;
        if cfg!(windows) {
            File::create(self.root.join(".typein-lock"))
        } else {
            File::open(&self.root)
        }
    }
}

impl Bin {
    /// For files that lay in folders.
    pub fn in_folder(root: impl Into<PathBuf>) -> Self {
        Self::new(Folder::private(root), ROOM_IN_BIN, |address| Box::new(Folder::trusted(address)))
    }
}

fn file_error(error: io::Error) -> FileError {
    match error.kind() {
        io::ErrorKind::NotFound => FileError::NotFound,
        _ => FileError::Other(error.to_string()),
    }
}

impl Disk for Folder {
    fn list(&self) -> Result<Vec<(String, u64)>, FileError> {
        let entries = match fs::read_dir(&self.root).map_err(file_error) {
            Err(FileError::NotFound) => return Ok(Vec::new()),
            entries => entries?,
        };
        let mut files: Vec<_> = entries
            .filter_map(|entry| {
                let entry = entry.ok()?;
                let (name, found) =
                    (entry.file_name().into_string().ok()?, self.metadata(&entry.path()).ok()?);
                (found.is_file() && is_plain_name(&name)).then_some((name, found.len()))
            })
            .collect();
        files.sort();
        Ok(files)
    }

    fn read(&self, name: &str) -> Result<Vec<u8>, FileError> {
        let path = self.path(name)?;
        let largest = if self.is_trusted { ROOM_IN_BIN } else { LARGEST_FILE };
        if fs::metadata(&path).map_err(file_error)?.len() > largest {
            return Err(FileError::Other(format!("it is larger than {} MB", largest >> 20)));
        }
        fs::read(path).map_err(file_error)
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), FileError> {
        let path = self.path(name)?;
        let written = self.make().and_then(|()| write_whole(&path, bytes));
        written.map_err(|error| FileError::Other(error.to_string()))
    }

    fn delete(&mut self, name: &str) -> Result<(), FileError> {
        fs::remove_file(self.path(name)?).map_err(file_error)
    }

    fn write_hastily(&mut self, name: &str, bytes: &[u8]) -> Result<(), FileError> {
        let path = self.path(name)?;
        self.make().and_then(|()| write_whole_hastily(&path, bytes)).map_err(file_error)
    }

    fn rename(&mut self, name: &str, to: &str) -> Result<(), FileError> {
        fs::rename(self.path(name)?, self.path(to)?).map_err(file_error)
    }

    fn address(&self) -> Option<String> {
        Some(fs::canonicalize(&self.root).ok()?.to_string_lossy().into_owned())
    }

    fn stamp(&self) -> u128 {
        let modified = fs::metadata(&self.root).and_then(|found| found.modified()).ok();
        modified
            .and_then(|time| time.duration_since(UNIX_EPOCH).ok())
            .unwrap_or_default()
            .as_nanos()
    }

    fn size(&self, name: &str) -> Option<u64> {
        Some(self.path(name).ok()?.metadata().ok()?.len())
    }

    fn is_read_only(&self, name: &str) -> bool {
        fs::metadata(self.root.join(name)).is_ok_and(|found| found.permissions().readonly())
    }

    #[cfg(unix)]
    fn mode(&self, name: &str) -> Option<u32> {
        use std::os::unix::fs::PermissionsExt;
        Some(self.root.join(name).metadata().ok()?.permissions().mode() & 0o777)
    }

    #[cfg(unix)]
    fn set_mode(&mut self, name: &str, mode: u32) -> Result<(), FileError> {
        use std::os::unix::fs::PermissionsExt;
        fs::set_permissions(self.path(name)?, fs::Permissions::from_mode(mode)).map_err(file_error)
    }

    /// Where there can be no lock it goes without: each write is still whole.
    fn lock(&self) -> Lock {
        let (file, started) = (self.lockable().ok(), Instant::now());
        let (mut last_stamp, mut idle_since) = (0, started);
        while let Some(Err(TryLockError::WouldBlock)) = file.as_ref().map(File::try_lock)
            && started.elapsed() < LONGEST_WAIT
            && idle_since.elapsed() < LONGEST_IDLE_WAIT
        {
            thread::sleep(RETRY_INTERVAL);
            let stamp = self.stamp();
            if stamp != last_stamp {
                (last_stamp, idle_since) = (stamp, Instant::now());
            }
        }
        Lock { _held: file, litter: None }
    }

    fn claim(&self, name: &str) -> Option<Lock> {
        let path = self.root.join(format!(".{name}.lock"));
        let file = self.make().and_then(|()| File::create(&path)).ok();
        match file.as_ref().map(File::try_lock) {
            Some(Err(TryLockError::WouldBlock)) => None,
            _ => Some(Lock { _held: file, litter: Some(path) }),
        }
    }

    fn describe(&self, name: &str) -> String {
        self.root.join(name).display().to_string()
    }
}
