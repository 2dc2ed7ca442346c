//! Notices when files are saved.
//!
//! It asks after the files by name a few times a second. That works on any file system, and with
//! editors that save by replacing the file.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant, SystemTime};

use typein_core::fingerprint;
use typein_listing::Diagnostic;

use crate::files;

const INTERVAL: Duration = Duration::from_millis(100);

/// When each file was changed, and its size; `None` while one of them is missing.
type Stamps = Option<Vec<(Option<SystemTime>, u64)>>;

pub struct Watch {
    paths: Vec<PathBuf>,
    loaded: Stamps,
    seen: Stamps,
    looked: Instant,
    /// The fingerprints of the images that the machine itself writes, which are no saves.
    own_writes: (Sender<u64>, Receiver<u64>),
}

impl Watch {
    pub fn new(paths: &[PathBuf]) -> Result<Self, Diagnostic> {
        if let Some(path) = paths.iter().find(|path| !path.is_file()) {
            return Err(files::about(path, "there is no such file to watch"));
        }
        let loaded = stamps(paths);
        let (paths, looked) = (paths.to_vec(), Instant::now());
        Ok(Self { paths, seen: loaded.clone(), loaded, looked, own_writes: channel() })
    }

    pub fn listener(&self) -> Sender<u64> {
        self.own_writes.0.clone()
    }

    fn overlook_own_writes(&mut self) {
        let written: BTreeSet<_> = self.own_writes.1.try_iter().collect();
        let (Some(loaded), Some(seen)) = (&mut self.loaded, &self.seen) else { return };
        for ((path, loaded), seen) in self.paths.iter().zip(loaded).zip(seen) {
            let is_own =
                || fs::read(path).is_ok_and(|bytes| written.contains(&fingerprint(&bytes)));
            if !written.is_empty() && is_own() {
                *loaded = *seen;
            }
        }
    }

    /// True once for each save, when the files have come to rest.
    pub fn has_changed(&mut self) -> bool {
        if self.looked.elapsed() < INTERVAL {
            return false;
        }
        self.looked = Instant::now();
        let before = std::mem::replace(&mut self.seen, stamps(&self.paths));
        self.overlook_own_writes();
        let has_changed = self.seen.is_some() && self.seen == before && self.seen != self.loaded;
        if has_changed {
            self.loaded = before;
        }
        has_changed
    }

    pub fn wait(&mut self) {
        while !self.has_changed() {
            std::thread::sleep(INTERVAL);
        }
    }
}

fn stamps(paths: &[PathBuf]) -> Stamps {
    let stamp = |found: fs::Metadata| (found.modified().ok(), found.len());
    paths.iter().map(|path| fs::metadata(path).ok().map(stamp)).collect()
}
