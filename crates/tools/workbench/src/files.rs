//! Folders, for the tools that work on many files. Reading and writing one is the host's part.

use std::fs;
use std::path::{Path, PathBuf};

use typein_listing::{Diagnostic, Severity, SourceFile, code, limits};
use walkdir::WalkDir;

/// A folder with more files than this is a collection, not the parts of one program.
const MOST_NEIGHBOURS: usize = 100;

#[derive(Clone, Copy)]
pub struct Files {
    pub read: fn(&Path) -> Result<SourceFile, Diagnostic>,
    pub write: fn(&Path, &[u8]) -> Result<(), Diagnostic>,
}

impl Files {
    /// The other files in a file's folder, unless there are very many.
    pub fn neighbours(self, path: &Path) -> Vec<SourceFile> {
        let entries = fs::read_dir(folder_of(path)).into_iter().flatten().flatten();
        let paths = entries.map(|entry| path.with_file_name(entry.file_name()));
        let is_small =
            |found: fs::Metadata| found.is_file() && found.len() <= limits::LISTING_BYTES as u64;
        let others = paths.filter(|other| other != path && fs::metadata(other).is_ok_and(is_small));
        let mut paths: Vec<_> = others.take(MOST_NEIGHBOURS + 1).collect();
        if paths.len() > MOST_NEIGHBOURS {
            return Vec::new();
        }
        paths.sort();
        paths.iter().filter_map(|path| (self.read)(path).ok()).collect()
    }
}

pub fn about(path: &Path, message: impl Into<String>) -> Diagnostic {
    let file = Some(path.display().to_string().into());
    Diagnostic { file, ..Diagnostic::error(code::FILE, message) }
}

/// The ordinary files in a folder and below it, sorted, without hidden ones; or the file itself.
/// Links to folders are not followed.
pub fn walk(root: &Path, notes: &mut Vec<Diagnostic>) -> Result<Vec<PathBuf>, Diagnostic> {
    fs::metadata(root).map_err(|cause| about(root, format!("cannot read it: {cause}")))?;
    let is_visible = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let mut paths = Vec::new();
    for entry in WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(is_visible) {
        match entry {
            Ok(entry) if entry.path().is_file() => paths.push(entry.into_path()),
            Ok(_) => {}
            Err(cause) => {
                notes.push(Diagnostic {
                    severity: Severity::Warning,
                    ..about(root, cause.to_string())
                });
            }
        }
    }
    Ok(paths)
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
