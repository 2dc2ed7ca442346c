//! A file that is being written, and takes its name only when it is whole.
//!
//! On Linux it has no name until then. Elsewhere it has a hidden one, which a kill leaves behind
//! for a later typein to clear away.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use tempfile::{Builder, TempPath};

const PREFIX: &str = ".typein-";
const SUFFIX: &str = ".part";
/// A hidden file that has lain untouched for so long has lost its writer.
const ABANDONED_AFTER: Duration = Duration::from_secs(60 * 60);

pub(super) struct Pending {
    pub file: File,
    hidden_name: Option<TempPath>,
    target: PathBuf,
}

impl Pending {
    pub fn begin(target: &Path) -> io::Result<Self> {
        let folder = folder_of(target);
        clear_abandoned_once(folder);
        let (file, hidden_name) = match unnamed::create(folder) {
            Ok(file) => (file, None),
            Err(_) => {
                let create = |path: &Path| File::create_new(path);
                let (file, name) = hidden().make_in(folder, create)?.into_parts();
                (file, Some(name))
            }
        };
        if let Ok(old) = fs::metadata(target) {
            // Only root may give a file away.
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                let _ = fchown(&file, Some(old.uid()), Some(old.gid()));
            }
            file.set_permissions(old.permissions())?;
        }
        Ok(Self { file, hidden_name, target: target.to_owned() })
    }

    /// Waits until the file would outlast a power cut.
    pub fn place(self) -> io::Result<()> {
        let folder = File::open(folder_of(&self.target));
        self.file.sync_all()?;
        self.place_hastily()?;
        // Not every system can do this to a folder.
        let _ = folder.and_then(|folder| folder.sync_all());
        Ok(())
    }

    pub fn place_hastily(self) -> io::Result<()> {
        let link = |path: &Path| unnamed::link(&self.file, path);
        let name = match self.hidden_name {
            Some(name) => name,
            None if link(&self.target).is_ok() => return Ok(()),
            // A link cannot replace a file.
            None => hidden().make_in(folder_of(&self.target), link)?.into_temp_path(),
        };
        Ok(name.persist(&self.target)?)
    }
}

fn hidden() -> Builder<'static, 'static> {
    let mut builder = Builder::new();
    builder.prefix(PREFIX).suffix(SUFFIX);
    builder
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn clear_abandoned_once(folder: &Path) {
    static CLEARED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !CLEARED.lock().is_ok_and(|mut cleared| cleared.insert(folder.to_owned())) {
        return;
    }
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if name.to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX))
            && age().is_some_and(|age| age > ABANDONED_AFTER)
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::Path;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};

    pub fn create(folder: &Path) -> io::Result<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(open(folder, flags, Mode::from_raw_mode(0o666))?);
        // Without /proc it could never be given a name.
        std::fs::metadata(handle(&file)).map(|_| file)
    }

    pub fn link(file: &File, path: &Path) -> io::Result<()> {
        Ok(linkat(CWD, handle(file), CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn handle(file: &File) -> String {
        format!("/proc/self/fd/{}", file.as_raw_fd())
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::path::Path;

    pub fn create(_folder: &Path) -> io::Result<File> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn link(_file: &File, _path: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
