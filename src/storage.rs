//! Where the user's files are.

use std::env;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use etcetera::app_strategy::{AppStrategy, AppStrategyArgs, choose_native_strategy};
use typein_cabinet::Area;
use typein_listing::Encoding;
use typein_runtime::{Disk, Folder, MemoryDisk, Overlay};

use crate::failure::{Failure, Outcome};

/// Far above any replay or key script.
const LARGEST_FILE: u64 = 64 << 20;

#[derive(Clone, Debug, Default)]
pub struct Storage {
    /// `--disk`: the folder that a machine's SAVE and LOAD reach, in place of the working one.
    pub programs: Option<PathBuf>,
}

impl Storage {
    pub fn folder(&self, area: Area) -> PathBuf {
        let (config, data) =
            home().map(|home| (home.clone(), home)).unwrap_or_else(platform_folders);
        match area {
            Area::Settings => config,
            Area::Scores => data,
            Area::Saves => data.join("saves"),
            Area::Memory(machine) => data.join("saves").join(machine),
            Area::Replays => data.join("replays"),
            Area::Screenshots => data.join("screenshots"),
            Area::Programs => self.programs.clone().unwrap_or_else(|| ".".into()),
        }
    }

    pub fn disk(&self, area: Area) -> Box<dyn Disk> {
        let open = if area == Area::Programs { Folder::new } else { Folder::following_links };
        Box::new(open(self.folder(area)))
    }

    /// Whether the user has said where files go, by `--disk` or `TYPEIN_HOME`.
    pub fn is_named(&self) -> bool {
        self.programs.is_some() || home().is_some()
    }

    /// A headless run changes no file, and reads none of the user's own, unless it is told where.
    pub fn headless_disk(&self, area: Area) -> Box<dyn Disk> {
        match area {
            _ if home().is_some() => self.disk(area),
            Area::Programs if self.programs.is_some() => self.disk(area),
            Area::Programs => Box::new(Overlay::new(Folder::new(self.folder(area)))),
            _ => Box::new(MemoryDisk::default()),
        }
    }
}

fn home() -> Option<PathBuf> {
    env::var_os("TYPEIN_HOME").filter(|home| !home.is_empty()).map(PathBuf::from)
}

/// The folders for settings and for data. A user with no home gets `.typein` in the working folder.
fn platform_folders() -> (PathBuf, PathBuf) {
    let name = AppStrategyArgs { app_name: "typein".to_owned(), ..AppStrategyArgs::default() };
    match choose_native_strategy(name) {
        Ok(folders) => (folders.config_dir(), folders.data_dir()),
        Err(_) => (".typein".into(), ".typein".into()),
    }
}

/// A text file that the user named, in whatever encoding it was saved.
pub fn read_text(path: &Path) -> Outcome<String> {
    let (_, text) = Encoding::decode(&read(path)?)
        .ok_or_else(|| Failure::in_file(path, "this is not plain text"))?;
    Ok(text)
}

/// A whole file that the user named.
pub fn read(path: &Path) -> Outcome<Vec<u8>> {
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes));
    match read {
        Ok(size) if size as u64 <= LARGEST_FILE => Ok(bytes),
        Ok(_) => Err(Failure::in_file(path, format!("larger than {} MB", LARGEST_FILE >> 20))),
        Err(cause) => Err(Failure::in_file(path, cause)),
    }
}
