//! Sound inputs, from the project's own tests and examples.

use std::fs;
use std::path::{Path, PathBuf};

use typein_conformance::Case;

/// The files in and below a folder of the project that have one of these extensions, by name.
pub fn files(folder: &str, extensions: &[&str]) -> Vec<(String, Vec<u8>)> {
    let mut pending = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("../../..").join(folder)];
    let mut found: Vec<PathBuf> = Vec::new();
    while let Some(path) = pending.pop() {
        match fs::read_dir(&path) {
            Ok(entries) => pending.extend(entries.flatten().map(|entry| entry.path())),
            Err(_) => found.push(path),
        }
    }
    found.sort();
    let read = |path: PathBuf| {
        let extension =
            path.extension()?.to_str().filter(|extension| extensions.contains(extension))?;
        Some((extension.to_owned(), fs::read(&path).ok()?))
    };
    found.into_iter().filter_map(read).collect()
}

pub fn contents(folder: &str, extensions: &[&str]) -> Vec<Vec<u8>> {
    files(folder, extensions).into_iter().map(|(_, bytes)| bytes).collect()
}

/// The listings of a machine's conformance cases.
pub fn listings(machine: &str) -> Vec<Vec<u8>> {
    let texts = contents(&format!("crates/machines/{machine}/tests"), &["jsonl"]);
    let cases = texts
        .iter()
        .flat_map(|text| Case::parse_all(&String::from_utf8_lossy(text)).unwrap_or_default());
    cases.map(|case| case.listing.into_bytes()).collect()
}
