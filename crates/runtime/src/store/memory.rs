//! The folder in which a machine keeps a program's variables from one run to the next.
//!
//! It is named after the program's path, since files of one name in different folders are different
//! programs. A label in it says which program that was, so that it can follow one that has moved.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use typein_core::fingerprint;

use super::images::plain;
use super::{Disk, Folder};

const LABEL: &str = ".program";
/// Enough to know a program again after it has been edited.
const MOST_LINES: usize = 200;

pub struct MemoryFolder {
    pub path: PathBuf,
    pub notice: Option<String>,
}

/// Stored as lines: the fingerprints in hex, that of the whole file first; then the path.
struct Label {
    path: PathBuf,
    contents: u64,
    lines: BTreeSet<u64>,
}

impl Label {
    fn of(path: PathBuf, program: &[u8]) -> Self {
        // The second ends a line in a calculator's own files.
        let lines = program.split(|byte| b"\n?".contains(byte)).map(<[u8]>::trim_ascii);
        let lines: BTreeSet<_> = lines.filter(|line| !line.is_empty()).map(fingerprint).collect();
        Self {
            path,
            contents: fingerprint(program),
            lines: lines.into_iter().take(MOST_LINES).collect(),
        }
    }

    fn read(folder: &Path) -> Option<Self> {
        let text = fs::read_to_string(folder.join(LABEL)).ok()?;
        let (fingerprints, path) = text.split_once('\n')?;
        let mut fingerprints = fingerprints.split(' ').flat_map(|hex| u64::from_str_radix(hex, 16));
        Some(Self {
            path: path.into(),
            contents: fingerprints.next()?,
            lines: fingerprints.collect(),
        })
    }

    fn text(&self) -> String {
        let lines: String = self.lines.iter().map(|line| format!(" {line:x}")).collect();
        format!("{:x}{lines}\n{}", self.contents, self.path.display())
    }

    /// Whether this is the other's program: the same bytes, or the same name and half of its lines.
    fn follows(&self, other: &Self) -> bool {
        let shared = self.lines.intersection(&other.lines).count();
        let is_edited = self.stem() == other.stem() && 2 * shared >= other.lines.len();
        (self.contents == other.contents || is_edited) && !other.path.exists()
    }

    fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Users' variables are found again by this name, so how it is made may not change.
    fn folder_name(&self) -> String {
        let digest = Sha256::digest(self.path.to_string_lossy().as_bytes());
        let digest = hex::encode(&digest[..4]);
        format!("{}-{digest}", plain(&self.stem()))
    }
}

impl MemoryFolder {
    /// The folder within `root` for the program with these bytes, which lies at `file`.
    /// `memory_file` names the file that the machine keeps there, given the program's stem.
    pub fn find(
        root: &Path,
        file: &Path,
        program: &[u8],
        memory_file: impl Fn(&str) -> String,
    ) -> Self {
        let Ok(real) = fs::canonicalize(file) else {
            let path = root.join(Label::of(file.to_owned(), program).folder_name());
            return Self { path, notice: None };
        };
        let label = Label::of(real, program);
        let mut found = Self { path: root.join(label.folder_name()), notice: None };
        let _lock = Folder::trusted(root).lock();
        if !found.path.exists() {
            found.take_over(root, &label, memory_file);
        }
        // Without a label the variables are still kept, and only cannot follow.
        let _ = Folder::trusted(&found.path).write(LABEL, label.text().as_bytes());
        found
    }

    fn take_over(&mut self, root: &Path, label: &Label, memory_file: impl Fn(&str) -> String) {
        let folders = fs::read_dir(root).into_iter().flatten().flatten().map(|entry| entry.path());
        let folders: Vec<_> = folders.map(|folder| (Label::read(&folder), folder)).collect();
        let labelled = folders.iter().filter_map(|(old, folder)| Some((old.as_ref()?, folder)));
        let moved = labelled.filter(|(old, _)| label.follows(old)).max_by_key(|(old, folder)| {
            let last_run = fs::metadata(folder).and_then(|found| found.modified()).ok();
            (old.stem() == label.stem(), last_run)
        });
        let name = memory_file(&label.stem());
        if let Some((old, folder)) = moved {
            if fs::rename(folder, &self.path).is_err() {
                return self.path.clone_from(folder);
            }
            let _ = Folder::trusted(&self.path).rename(&memory_file(&old.stem()), &name);
            return;
        }
        // The first release left no labels. Its program may still be where it was, so this copies.
        let mut unlabelled =
            folders.iter().filter(|(old, it)| old.is_none() && it.join(&name).is_file());
        if let (Some((_, folder)), None) = (unlabelled.next(), unlabelled.next())
            && let Ok(bytes) = Folder::trusted(folder).read(&name)
            && Folder::trusted(&self.path).write(&name, &bytes).is_ok()
        {
            self.notice = Some(format!(
                "It starts with the variables of a program called {} in another folder. \
                 --fresh starts without them.",
                label.stem()
            ));
        }
    }
}
