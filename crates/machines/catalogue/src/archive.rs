//! Unpacks zips in memory, within fixed limits.

use std::io::{Cursor, Read};

use typein_listing::{Diagnostic, SourceFile, code, limits};
use zip::ZipArchive;

use crate::foreign;

pub(crate) fn is_zip(file: &SourceFile) -> bool {
    let signatures = [b"PK\x03\x04", b"PK\x05\x06"];
    signatures.iter().any(|signature| file.bytes().starts_with(*signature))
        && foreign::document(file).is_none()
}

/// The files within a zip and the zips in it, each named `ZIP/PATH`; or else the file itself.
/// A file that cannot be unpacked is left out with a warning.
pub fn unpack(
    file: &SourceFile,
    notes: &mut Vec<Diagnostic>,
) -> Result<Vec<SourceFile>, Diagnostic> {
    let mut unpacker = Unpacker { files: Vec::new(), entries: 0, bytes: 0, notes };
    unpacker.add(file.clone(), 0).map_err(|error| error.in_file(file))?;
    Ok(unpacker.files)
}

struct Unpacker<'a> {
    files: Vec<SourceFile>,
    entries: usize,
    bytes: usize,
    notes: &'a mut Vec<Diagnostic>,
}

impl Unpacker<'_> {
    fn add(&mut self, file: SourceFile, depth: usize) -> Result<(), Diagnostic> {
        if !is_zip(&file) {
            self.files.push(file);
            return Ok(());
        }
        if depth == limits::ZIP_DEPTH {
            return Err(too_much(format!("zips may lie at most {} deep", limits::ZIP_DEPTH)));
        }
        let mut zip = match ZipArchive::new(Cursor::new(file.bytes())) {
            Ok(zip) => zip,
            Err(cause) if depth > 0 => return self.leave_out(&file, file.file_name(), &cause),
            Err(cause) => {
                let message = format!("this zip is damaged or incomplete ({cause})");
                return Err(Diagnostic::error(code::FORMAT, message));
            }
        };
        self.entries += zip.len();
        if self.entries > limits::ZIP_FILES {
            return Err(too_much(format!("a zip may hold at most {} files", limits::ZIP_FILES)));
        }
        for index in 0..zip.len() {
            let path = zip.name_for_index(index).unwrap_or_default().replace('\\', "/");
            if path.ends_with('/') || path.split('/').any(is_hidden) {
                continue;
            }
            // The sizes that a zip declares are not trusted.
            let mut bytes = Vec::new();
            let read = zip.by_index(index).map_err(std::io::Error::from).and_then(|entry| {
                entry.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)
            });
            self.bytes += bytes.len();
            if bytes.len() > limits::FILE_BYTES || self.bytes > limits::ZIP_BYTES {
                let (each, all) = (limits::FILE_BYTES >> 20, limits::ZIP_BYTES >> 20);
                let message =
                    format!("a zip may unpack to at most {each} MB a file, {all} MB in all");
                return Err(too_much(message));
            }
            match read {
                Ok(_) => {
                    self.add(SourceFile::new(format!("{}/{path}", file.name()), bytes), depth + 1)
                }
                Err(cause) => self.leave_out(&file, &path, &cause),
            }?;
        }
        Ok(())
    }

    fn leave_out(
        &mut self,
        zip: &SourceFile,
        path: &str,
        cause: &dyn std::error::Error,
    ) -> Result<(), Diagnostic> {
        let message = format!("{path} cannot be unpacked ({cause})");
        self.notes.push(Diagnostic::warning(code::FORMAT, message).in_file(zip));
        Ok(())
    }
}

/// What macOS and version control add to a folder.
fn is_hidden(part: &str) -> bool {
    part == "__MACOSX" || part.starts_with('.') && !matches!(part, "." | "..")
}

fn too_much(message: String) -> Diagnostic {
    Diagnostic::error(code::LIMIT, message)
}
