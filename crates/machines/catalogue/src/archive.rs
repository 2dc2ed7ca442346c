//! Unpacks zips in memory, within fixed limits, and exchanges a file in one.

use std::io::{Cursor, Read, Write};

use typein_listing::{Diagnostic, SourceFile, code, limits};
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::foreign;

pub(crate) fn is_zip(file: &SourceFile) -> bool {
    // A first file, an empty directory, or the mark of a split archive that needed only one part.
    let signatures = [b"PK\x03\x04", b"PK\x05\x06", b"PK00", b"PK\x07\x08"];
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
            let path = path_at(&zip, index);
            if path.ends_with('/') || path.split('/').any(is_hidden) {
                continue;
            }
            // The old methods reserve the declared size at once, and any may yield more than that.
            let declared = zip.by_index_raw(index).map_or(0, |entry| entry.size());
            if declared > limits::FILE_BYTES as u64 {
                return Err(too_large());
            }
            let mut bytes = Vec::new();
            let read = zip.by_index(index).map_err(std::io::Error::from).and_then(|entry| {
                entry.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)
            });
            self.bytes += bytes.len();
            if bytes.len() > limits::FILE_BYTES || self.bytes > limits::ZIP_BYTES {
                return Err(too_large());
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

fn too_large() -> Diagnostic {
    let (each, all) = (limits::FILE_BYTES >> 20, limits::ZIP_BYTES >> 20);
    too_much(format!("a zip may unpack to at most {each} MB a file, {all} MB in all"))
}

fn path_at(zip: &ZipArchive<Cursor<&[u8]>>, index: usize) -> String {
    zip.name_for_index(index).unwrap_or_default().replace('\\', "/")
}

/// The file with new bytes for one of those that [`unpack`] gave. The rest are not even unpacked.
pub fn with_member(file: &SourceFile, member: &SourceFile) -> Result<SourceFile, Diagnostic> {
    let bytes = rewritten(file.bytes(), &member.name()[file.name().len()..], member.bytes());
    bytes.map(|bytes| SourceFile::new(file.name(), bytes)).map_err(|cause| {
        Diagnostic::error(code::FORMAT, format!("this zip cannot be changed ({cause})"))
            .in_file(file)
    })
}

/// `path` has a slash before each part, and is empty for the file itself.
fn rewritten(file: &[u8], path: &str, bytes: &[u8]) -> ZipResult<Vec<u8>> {
    let Some(path) = path.strip_prefix('/') else { return Ok(bytes.to_vec()) };
    let (mut old, mut new) =
        (ZipArchive::new(Cursor::new(file))?, ZipWriter::new(Cursor::new(Vec::new())));
    new.set_raw_comment(old.comment().into());
    for index in 0..old.len() {
        let rest = path.strip_prefix(&path_at(&old, index));
        let Some(rest) = rest.filter(|rest| rest.is_empty() || rest.starts_with('/')) else {
            new.raw_copy_file(old.by_index_raw(index)?)?;
            continue;
        };
        let (mut entry, mut inner) = (old.by_index(index)?, Vec::new());
        entry.read_to_end(&mut inner)?;
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
        new.start_file(
            entry.name(),
            options.last_modified_time(entry.last_modified().unwrap_or_default()),
        )?;
        new.write_all(&rewritten(&inner, rest, bytes)?)?;
    }
    Ok(new.finish()?.into_inner())
}
