//! Where each kind of the cabinet's files goes in a browser.

use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use typein_cabinet::Area;
use typein_core::FileError;
use typein_runtime::{Disk, MemoryDisk, Overlay};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::storage::BrowserFolder;

/// A link runs unasked, so its program may read what the user has saved, but not change it.
pub const FILES_OF_LINKS: Area = Area::Memory("links");
const PROGRAMS: &str = "programs";

#[wasm_bindgen(getter_with_clone)]
pub struct Download {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// An embedded player does not keep files: a stranger's page must not reach the user's own.
pub fn storage(keeps_files: bool, downloads: Sender<Download>) -> impl Fn(Area) -> Box<dyn Disk> {
    let passing = PassingDisk::default();
    move |area| match folder(area) {
        None => Box::new(Downloads(downloads.clone())),
        Some(name) if keeps_files && area == FILES_OF_LINKS => {
            Box::new(Overlay::writing_to(BrowserFolder(name), BrowserFolder(PROGRAMS.to_owned())))
        }
        Some(name) if keeps_files => Box::new(BrowserFolder(name)),
        Some(_) => Box::new(passing.clone()),
    }
}

/// These names are stored data.
fn folder(area: Area) -> Option<String> {
    Some(match area {
        Area::Settings => "settings".to_owned(),
        Area::Scores => "scores".to_owned(),
        Area::Saves => "saves".to_owned(),
        Area::Replays => "replays".to_owned(),
        Area::Programs => PROGRAMS.to_owned(),
        Area::Memory(machine) => format!("memory-{machine}"),
        Area::Screenshots => return None,
    })
}

/// Hands whatever is written to the user.
struct Downloads(Sender<Download>);

impl Disk for Downloads {
    fn list(&self) -> Result<Vec<(String, u64)>, FileError> {
        Ok(Vec::new())
    }

    fn read(&self, _name: &str) -> Result<Vec<u8>, FileError> {
        Err(FileError::NotFound)
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), FileError> {
        let download = Download { name: name.to_owned(), bytes: bytes.to_vec() };
        self.0.send(download).map_err(|cause| FileError::Other(cause.to_string()))
    }

    fn delete(&mut self, _name: &str) -> Result<(), FileError> {
        Err(FileError::NotFound)
    }
}

/// Lasts as long as the page. Its clones hold the same files.
#[derive(Clone, Default)]
struct PassingDisk(Arc<Mutex<MemoryDisk>>);

impl PassingDisk {
    fn files(&self) -> MutexGuard<'_, MemoryDisk> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Disk for PassingDisk {
    fn list(&self) -> Result<Vec<(String, u64)>, FileError> {
        self.files().list()
    }

    fn read(&self, name: &str) -> Result<Vec<u8>, FileError> {
        self.files().read(name)
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), FileError> {
        self.files().write(name, bytes)
    }

    fn delete(&mut self, name: &str) -> Result<(), FileError> {
        self.files().delete(name)
    }

    fn describe(&self, name: &str) -> String {
        format!("{name} until this page is closed")
    }
}
