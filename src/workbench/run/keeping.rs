//! Where a calculator's variables outlive a run.

use std::fs;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use typein_cabinet::Area;
use typein_listing::Platform;

use crate::storage::Storage;

const LONGEST_STEM: usize = 40;

/// The folder among the saves where a machine keeps its variables for this file, or for its prompt.
/// Users' saves are found again by this name, so how it is made may not change.
pub fn memory_folder(platform: &dyn Platform, file: Option<&Path>) -> PathBuf {
    let saves = Storage::default().folder(Area::Memory(platform.name()));
    let Some(file) = file else { return saves };
    // Files of one name in different folders are different programs.
    let path = fs::canonicalize(file).unwrap_or(file.to_owned());
    let digest = Sha256::digest(path.to_string_lossy().as_bytes());
    let digest: String = digest.iter().take(4).map(|byte| format!("{byte:02x}")).collect();
    saves.join(format!(
        "{}-{digest}",
        plain(&path.file_stem().unwrap_or_default().to_string_lossy())
    ))
}

fn plain(name: &str) -> String {
    let plain = |c: char| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' };
    name.chars().take(LONGEST_STEM).map(plain).collect()
}
