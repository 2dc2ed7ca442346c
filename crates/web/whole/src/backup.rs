//! All that is stored, as one zip: a folder for each of the browser's. This format is stored data.

use std::io::{Cursor, Read, Write};

use typein_runtime::Disk;
use typein_runtime::store::is_plain_name;
use typein_web_player::BrowserFolder;
use wasm_bindgen::prelude::wasm_bindgen;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::Outcome;
use crate::editor::drafts::Drafts;

/// The file by which such a zip is known.
const LABEL: &str = "typein-backup.txt";
const EXPLANATION: &str = "All that typein had stored in one browser. To bring it back, drop this \
                           zip on the site.\nThe folder \"listings\" has a copy of each program of \
                           the editor, for use elsewhere.\n";
const LISTINGS: &str = "listings";
/// Several times what a browser lets a site store.
const MOST_BYTES: u64 = 64 << 20;

pub fn zip(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Outcome<Vec<u8>> {
    let failed = |cause: &dyn std::fmt::Display| format!("the zip cannot be made: {cause}");
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default()).map_err(|cause| failed(&cause))?;
        zip.write_all(&bytes).map_err(|cause| failed(&cause))?;
    }
    Ok(zip.finish().map_err(|cause| failed(&cause))?.into_inner())
}

#[wasm_bindgen(js_name = exportAll)]
pub fn export_all() -> Outcome<Vec<u8>> {
    let mut files = vec![(LABEL.to_owned(), EXPLANATION.into())];
    for folder in BrowserFolder::all() {
        for (name, _) in folder.list().unwrap_or_default() {
            // What is not even base64 was not written by typein.
            files.extend(folder.read(&name).map(|bytes| (format!("{}/{name}", folder.0), bytes)));
        }
    }
    for (id, mut work) in Drafts::own().all().into_iter().filter_map(|(id, it)| Some((id, it?))) {
        let folder = format!("{LISTINGS}/{}", work.file_name(&id));
        // A listing that its file cannot hold yet is still there as text.
        let own = work.own_files().unwrap_or_else(|_| work.listing_alone());
        files.extend(own.into_iter().map(|(name, bytes)| (format!("{folder}/{name}"), bytes)));
    }
    zip(files)
}

/// The files of such a zip that this browser lacks, or has with other contents.
#[wasm_bindgen]
pub struct Backup(Vec<(BrowserFolder, String, Vec<u8>)>);

#[wasm_bindgen]
impl Backup {
    /// Nothing if it is some other file.
    pub fn open(bytes: &[u8]) -> Outcome<Option<Self>> {
        let zip = ZipArchive::new(Cursor::new(bytes)).ok();
        let Some(mut zip) = zip.filter(|zip| zip.index_for_name(LABEL).is_some()) else {
            return Ok(None);
        };
        let damaged = |cause: &dyn std::fmt::Display| format!("this backup is damaged: {cause}");
        let (mut files, mut room) = (Vec::new(), MOST_BYTES);
        for index in 0..zip.len() {
            let (member, mut bytes) = (zip.by_index(index).map_err(|it| damaged(&it))?, Vec::new());
            let path = member.name().to_owned();
            room -= member.take(room).read_to_end(&mut bytes).map_err(|it| damaged(&it))? as u64;
            if room == 0 {
                return Err("this backup is larger than a browser can store".to_owned());
            }
            let Some((folder, name)) = path.split_once('/') else { continue };
            let is_stored = is_plain_name(folder) && is_plain_name(name) && folder != LISTINGS;
            let folder = BrowserFolder(folder.to_owned());
            if is_stored && folder.read(name).ok().as_ref() != Some(&bytes) {
                files.push((folder, name.to_owned(), bytes));
            }
        }
        Ok(Some(Self(files)))
    }

    /// The files that would replace others. Programs of the editor never do.
    pub fn clashes(&self) -> Vec<String> {
        let clashing =
            self.0.iter().filter(|(it, name, _)| it.0 != BrowserFolder::DRAFTS && it.has(name));
        clashing.map(|(folder, name, _)| format!("{}/{name}", folder.0)).collect()
    }

    /// Returns how many files it has brought in.
    pub fn import(&self, replaces: bool) -> Outcome<usize> {
        let (mut count, mut refused) = (0, Vec::new());
        for (folder, name, bytes) in &self.0 {
            let brought = if folder.0 == BrowserFolder::DRAFTS {
                Drafts::own().adopt(name, bytes)
            } else if replaces || !folder.has(name) {
                folder.clone().store().write(name, bytes).map(|()| true)
            } else {
                Ok(false)
            };
            match brought {
                Ok(is_new) => count += usize::from(is_new),
                Err(cause) => refused.push((format!("{}/{name}", folder.0), cause)),
            }
        }
        match &refused[..] {
            [] => Ok(count),
            [(first, cause), ..] => Err(format!(
                "{count} files were imported, but {} were not, such as {first}: {cause}",
                refused.len()
            )),
        }
    }
}
