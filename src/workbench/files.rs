//! Reads and writes the user's files.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use typein_catalogue::{Opened, PLATFORMS, Wanted};
use typein_listing::{Diagnostic, Platform, SourceFile, code, limits};
use walkdir::WalkDir;

use super::console::{self, Refusal};

/// The code of a diagnostic that comes from the file system.
pub const FILE: &str = "file";

/// A folder with more files than this is a collection, not the parts of one program.
const MOST_NEIGHBOURS: usize = 100;

#[derive(Args, Clone)]
pub struct Choice {
    /// The machine that the program is for [default: found from its content]
    #[arg(long, value_parser = machine_parser(), ignore_case = true)]
    pub machine: Option<&'static dyn Platform>,

    /// Which program of a zip, a tape, a disk or a group
    #[arg(long, value_name = "NAME")]
    pub program: Option<String>,
}

pub fn machine_parser() -> impl TypedValueParser<Value = &'static dyn Platform> {
    PossibleValuesParser::new(PLATFORMS.iter().map(|platform| platform.name()))
        .try_map(|name| typein_catalogue::platform(&name).ok_or("there is no such machine"))
}

impl Choice {
    pub fn wanted(&self) -> Wanted {
        Wanted { machine: self.machine, program: self.program.clone() }
    }

    pub fn open(&self, files: &[SourceFile]) -> Result<Opened, Refusal> {
        console::attempt(files, |notes| typein_catalogue::open(files, &self.wanted(), notes))
    }
}

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn read_all(paths: &[PathBuf]) -> Result<Vec<SourceFile>, Diagnostic> {
    paths.iter().map(|path| read(path)).collect()
}

/// `-` is standard input.
pub fn read(path: &Path) -> Result<SourceFile, Diagnostic> {
    let most = limits::FILE_BYTES as u64;
    let mut bytes = Vec::new();
    let (name, read) = if is_standard_stream(path) {
        let read = io::stdin().take(most + 1).read_to_end(&mut bytes);
        typein_terminal::reclaim_keyboard();
        ("stdin".to_owned(), read)
    } else {
        let read = File::open(path).and_then(|file| file.take(most + 1).read_to_end(&mut bytes));
        (path.display().to_string(), read)
    };
    let error = match read {
        Ok(length) if length as u64 <= most => return Ok(SourceFile::new(name, bytes)),
        Ok(_) => Diagnostic::error(code::LIMIT, format!("a file may be at most {} MB", most >> 20)),
        Err(_) if path.is_dir() => Diagnostic::error(FILE, "this is a folder, not a file")
            .help("`typein scan` and `typein test` take folders"),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
            Diagnostic::error(FILE, "there is no such file")
        }
        Err(cause) => Diagnostic::error(FILE, format!("cannot read it: {cause}")),
    };
    Err(Diagnostic { file: Some(name.into()), ..error })
}

/// Writes wholly or not at all. A link keeps pointing at the file.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    crate::storage::write(path, bytes)
        .map_err(|cause| about(path, format!("cannot write it: {cause}")))
}

pub fn about(path: &Path, message: impl Into<String>) -> Diagnostic {
    Diagnostic { file: Some(path.display().to_string().into()), ..Diagnostic::error(FILE, message) }
}

/// The ordinary files in a folder and below it, sorted, without hidden ones; or the file itself.
/// Links to folders are not followed.
pub fn walk(root: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    fs::metadata(root).map_err(|cause| about(root, format!("cannot read it: {cause}")))?;
    let is_visible = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let mut paths = Vec::new();
    for entry in WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(is_visible) {
        match entry {
            Ok(entry) if entry.path().is_file() => paths.push(entry.into_path()),
            Ok(_) => {}
            Err(cause) => console::say(&format!("warning: {cause}")),
        }
    }
    Ok(paths)
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The other files in a file's folder, unless there are very many.
pub fn neighbours(path: &Path) -> Vec<SourceFile> {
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
    paths.iter().filter_map(|path| read(path).ok()).collect()
}
