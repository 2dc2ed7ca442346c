//! Where each kind of the cabinet's files goes in a browser.

use std::sync::mpsc::Sender;

use typein_cabinet::Area;
use typein_core::FileError;
use typein_runtime::store::{Bin, Consent, Disk, SharedDisk, Store};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::storage::BrowserFolder;

/// A link runs unasked, so its program has files of its own, and reads the user's only if they agree.
pub const FILES_OF_LINKS: Area = Area::Memory("links");
const PROGRAMS: &str = "programs";
/// Browsers give a site about 5 MB.
const ROOM_IN_BIN: u64 = 1 << 20;

#[wasm_bindgen(getter_with_clone)]
pub struct Download {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// An embedded player does not keep files: a stranger's page must not reach the user's own.
pub fn storage(keeps_files: bool, downloads: Sender<Download>) -> impl Fn(Area) -> Store {
    let passing = SharedDisk::default();
    move |area| match folder(area) {
        None => Store::new(Downloads(downloads.clone())),
        Some(name) if keeps_files && area == FILES_OF_LINKS => {
            lasting(name).lending(BrowserFolder(PROGRAMS.to_owned()), Consent::Ask)
        }
        Some(name) if keeps_files => lasting(name),
        Some(_) => Store::new(passing.clone()).copying_images_to(passing.clone()),
    }
}

fn lasting(name: String) -> Store {
    let open = |address: &str| Box::new(BrowserFolder(address.to_owned())) as Box<dyn Disk>;
    Store::new(BrowserFolder(name.clone()))
        .with_bin(Bin::new(BrowserFolder("bin".to_owned()), ROOM_IN_BIN, open))
        .copying_images_to(BrowserFolder(name))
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
