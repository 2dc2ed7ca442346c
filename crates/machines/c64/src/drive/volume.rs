//! Where the drive's files are: those given at the start, then a disk image or the host's folder.

use std::sync::Arc;

use typein_core::{FileError, FileReply, FileRequest};
use typein_listing::SourceFile;

use super::{Attempt, Failure, Report, name};
use crate::formats::d64::{self, Disk};
use crate::formats::{Entry, File, Kind, Place};
use crate::trap::{Missing, Trap};
use crate::{Clock, listing};

/// Cycles for each request to the host, so that a program that loops on files cannot flood it.
const SEEK: u32 = 50_000;
const FOLDER_TITLE: &[u8] = b"TYPEIN";

#[derive(Clone, Debug, Default, Hash)]
pub struct Volume {
    given: Arc<Vec<File>>,
    image: Option<Image>,
    /// What the host is being asked, and what it has answered so far in this operation.
    pub request: Option<FileRequest>,
    replies: Vec<FileReply>,
    replies_used: usize,
}

#[derive(Clone, Debug, Hash)]
struct Image {
    name: String,
    disk: Arc<Disk>,
    is_changed: bool,
}

impl Image {
    fn change(&mut self) -> &mut Disk {
        self.is_changed = true;
        Arc::make_mut(&mut self.disk)
    }
}

impl Volume {
    pub fn give(&mut self, files: impl IntoIterator<Item = File>) {
        Arc::make_mut(&mut self.given).extend(files);
    }

    /// The first disk takes the folder's place; later ones only lend their files.
    pub fn insert(&mut self, name: &str, disk: Disk) {
        match self.image {
            Some(_) => self.give(disk.files()),
            None => {
                self.image =
                    Some(Image { name: name.to_owned(), disk: Arc::new(disk), is_changed: false })
            }
        }
    }

    pub fn changed_image(&self) -> Option<SourceFile> {
        let image = self.image.as_ref().filter(|image| image.is_changed)?;
        Some(SourceFile::new(&image.name, image.disk.bytes()))
    }

    pub fn answer(&mut self, reply: FileReply, clock: &mut Clock) {
        if self.request.take().is_some() {
            clock.charge(SEEK);
            self.replies.push(reply);
        }
    }

    /// Ends an operation.
    pub(super) fn settle(&mut self) {
        self.replies.clear();
        self.replies_used = 0;
    }

    fn ask(&mut self, request: FileRequest) -> Attempt<FileReply> {
        let Some(reply) = self.replies.get(self.replies_used).cloned() else {
            (self.request, self.replies_used) = (Some(request), 0);
            return Err(Failure::Trap(Trap::Again));
        };
        self.replies_used += 1;
        match reply {
            FileReply::Failed(FileError::NotFound) => Err(Failure::Refused(Report::FILE_NOT_FOUND)),
            FileReply::Failed(FileError::Exists) => Err(Failure::Refused(Report::FILE_EXISTS)),
            FileReply::Failed(FileError::BadName) => Err(Failure::Refused(Report::BAD_NAME)),
            FileReply::Failed(FileError::Other(reason)) => Err(Failure::Host(reason)),
            reply => Ok(reply),
        }
    }

    pub(super) fn entries(&mut self) -> Attempt<Vec<Entry>> {
        let stored = match &self.image {
            Some(image) => image.disk.entries(),
            None => match self.ask(FileRequest::List)? {
                FileReply::Names(names) => names.into_iter().filter_map(host_entry).collect(),
                _ => Vec::new(),
            },
        };
        let mut entries: Vec<Entry> = self.given.iter().map(File::entry).collect();
        let (listings, files): (Vec<_>, Vec<_>) =
            stored.into_iter().partition(|entry| !entry.can_be_deleted());
        entries.extend(files);
        entries.extend(listings);
        Ok(entries)
    }

    pub(super) fn read(&mut self, entry: &Entry) -> Attempt<Vec<u8>> {
        let bytes = match &entry.place {
            Place::Given => {
                self.given.iter().find(|file| file.entry() == *entry).map(|file| file.bytes.clone())
            }
            &Place::Disk(slot) => self.image.as_ref().and_then(|image| image.disk.read(slot)),
            Place::Host(name) | Place::HostListing(name) => {
                match self.ask(FileRequest::Read { name: name.clone() })? {
                    FileReply::Bytes(bytes) if entry.can_be_deleted() => Some(bytes),
                    FileReply::Bytes(text) => {
                        let program = listing::read(&SourceFile::new(name, text), &mut Vec::new());
                        Some(program.map_err(|problem| Failure::Host(problem.to_string()))?)
                    }
                    _ => None,
                }
            }
        };
        bytes.ok_or(Failure::Refused(Report::BAD_BLOCK))
    }

    /// The file that writing under this name would replace.
    pub(super) fn check_writable(&mut self, name: &[u8], replace: bool) -> Attempt<Option<Entry>> {
        if name.is_empty() || name::is_pattern(name) {
            return Err(Failure::Refused(Report::BAD_NAME));
        }
        let mut old = self.entries()?;
        old.retain(|entry| entry.name == name && entry.can_be_deleted());
        if !old.is_empty() && !replace {
            return Err(Failure::Refused(Report::FILE_EXISTS));
        }
        Ok(old.pop())
    }

    pub(super) fn write(
        &mut self,
        name: &[u8],
        kind: Kind,
        bytes: Vec<u8>,
        replace: bool,
    ) -> Attempt<()> {
        let old = self.check_writable(name, replace)?;
        if let Some(image) = &mut self.image {
            // Work on a copy, so that a full disk loses nothing.
            let mut disk = Disk::clone(&image.disk);
            if let Some(Entry { place: Place::Disk(slot), .. }) = old {
                disk.delete(slot);
            }
            disk.write(name, kind, &bytes).ok_or(Failure::Refused(Report::DISK_FULL))?;
            *image.change() = disk;
        } else {
            let name = match old {
                Some(Entry { place: Place::Host(name), kind: old_kind, .. })
                    if old_kind == kind =>
                {
                    name
                }
                _ => name::to_host(name, kind),
            };
            self.ask(FileRequest::Write { name, bytes, replace })?;
        }
        self.withdraw(name);
        Ok(())
    }

    pub(super) fn delete(&mut self, entry: &Entry) -> Attempt<()> {
        match (&entry.place, &mut self.image) {
            (&Place::Disk(slot), Some(image)) => image.change().delete(slot),
            (Place::Host(name), _) => _ = self.ask(FileRequest::Delete { name: name.clone() })?,
            _ => self.withdraw(&entry.name),
        }
        Ok(())
    }

    fn withdraw(&mut self, name: &[u8]) {
        if self.given.iter().any(|file| file.name == name) {
            Arc::make_mut(&mut self.given).retain(|file| file.name != name);
        }
    }

    /// Only an image can be formatted, never a person's folder.
    pub(super) fn format(&mut self, title: &[u8]) -> Attempt<()> {
        let image = self.image.as_mut().ok_or(Failure::Refused(Report::WRITE_PROTECTED))?;
        *image.change() = Disk::formatted(title);
        Ok(())
    }

    pub(super) fn image(&self) -> Option<&Disk> {
        self.image.as_ref().map(|image| &*image.disk)
    }

    pub(super) fn image_to_change(&mut self) -> Attempt<&mut Disk> {
        let image = self.image.as_mut().ok_or(Failure::Trap(Missing::BlocksInFolder.into()))?;
        Ok(image.change())
    }

    /// The image; or, for a program that reads blocks, a disk with as much of the folder as fits.
    pub(super) fn as_disk(&mut self) -> Attempt<Arc<Disk>> {
        if let Some(image) = &self.image {
            return Ok(image.disk.clone());
        }
        let mut disk = Disk::formatted(FOLDER_TITLE);
        for entry in self.entries()?.iter().take(d64::MOST_FILES) {
            if entry.blocks < disk.free_blocks() {
                match self.read(entry) {
                    Ok(bytes) => _ = disk.write(&entry.name, entry.kind, &bytes),
                    Err(Failure::Trap(trap)) => return Err(Failure::Trap(trap)),
                    Err(_) => {}
                }
            }
        }
        Ok(Arc::new(disk))
    }

    /// The title, and the five characters of identity and format after it.
    pub(super) fn label(&self) -> (Vec<u8>, Vec<u8>) {
        self.image
            .as_ref()
            .map_or_else(|| (FOLDER_TITLE.to_vec(), b"00 2A".to_vec()), |image| image.disk.label())
    }

    pub(super) fn free_blocks(&self, entries: &[Entry]) -> u16 {
        match &self.image {
            Some(image) => image.disk.free_blocks(),
            None => {
                entries.iter().fold(d64::BLOCKS, |free, entry| free.saturating_sub(entry.blocks))
            }
        }
    }
}

/// Only files of the machine's own kinds can be seen, and listings, which can only be loaded.
fn host_entry((file_name, size): (String, u64)) -> Option<Entry> {
    let (stem, extension) = file_name.rsplit_once('.')?;
    let (name, blocks) = (name::from_host(stem), Entry::blocks_for(size));
    Some(match Kind::from_extension(extension) {
        Some(kind) => Entry { name, kind, blocks, place: Place::Host(file_name) },
        None if extension.eq_ignore_ascii_case("bas") => {
            Entry { name, kind: Kind::Program, blocks, place: Place::HostListing(file_name) }
        }
        None => return None,
    })
}
