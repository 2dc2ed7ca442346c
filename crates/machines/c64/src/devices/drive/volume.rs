//! Where the drive's files are: those given at the start, then a disk image or the host's folder.
//!
//! An operation that needs the host is run again from its start after each answer, with the answers
//! so far at hand. What it changes here counts only once the host has stored it. If another copy of
//! typein has changed the file or the image meanwhile, the operation starts afresh on what is there.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use typein_core::{Expected, FileError, FileReply, FileRequest, Unhashed};
use typein_listing::{SourceFile, limits};

use super::{Attempt, DosStatus, Failure, name};
use crate::formats::d64::{self, Disk};
use crate::formats::{Entry, File, Kind, Place};
use crate::listing;
use crate::petscii::RETURN;
use crate::trap::{Missing, Trap};

const FOLDER_TITLE: &[u8] = b"TYPEIN";

type Decode = fn(String, Vec<u8>) -> SourceFile;

#[derive(Clone, Debug, Default, Hash)]
pub struct Volume {
    /// Makes a text file of the host's bytes. A machine that will meet none does without it, which
    /// keeps the tables of every encoding out of the site's first download.
    pub decode: Unhashed<Option<Decode>>,
    given: Arc<Vec<File>>,
    image: Option<Image>,
    /// Each file as this machine last read or wrote it.
    seen: Arc<BTreeMap<String, Expected>>,
    /// The kind that it last wrote under each name.
    written: Arc<BTreeMap<Vec<u8>, Kind>>,
    /// What the host is being asked, and what it will be asked next, last first.
    pub request: Option<FileRequest>,
    later_requests: Vec<FileRequest>,
    replies: Vec<FileReply>,
    /// The operation has started afresh because a name was taken meanwhile.
    has_met_rival: bool,
    progress: Progress,
}

/// What the current run of an operation has done.
#[derive(Clone, Debug, Default, Hash)]
struct Progress {
    replies_used: usize,
    changed_disk: Option<Arc<Disk>>,
    withdrawn: Vec<Vec<u8>>,
    seen: Vec<(String, Expected)>,
    written: Vec<(Vec<u8>, Kind)>,
}

#[derive(Clone, Debug, Hash)]
struct Image {
    name: String,
    disk: Arc<Disk>,
    /// What the host is taken to have.
    stored: Expected,
}

/// What a new file does about one of its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Clash {
    Refuse,
    Replace,
    Append,
}

impl Clash {
    pub fn replacing(replace: bool) -> Self {
        if replace { Self::Replace } else { Self::Refuse }
    }
}

impl Volume {
    pub fn give(&mut self, files: impl IntoIterator<Item = File>) {
        Arc::make_mut(&mut self.given).extend(files);
    }

    /// The first disk takes the folder's place; later ones only lend their files.
    pub fn insert(&mut self, name: &str, disk: Disk) {
        if self.image.is_some() {
            return self.give(disk.files());
        }
        let stored = Expected::of(disk.bytes());
        self.image = Some(Image { name: name.to_owned(), disk: Arc::new(disk), stored });
    }

    pub(super) fn is_idle(&self) -> bool {
        self.request.is_none() && self.replies.is_empty()
    }

    /// False if nothing was asked.
    pub fn answer(&mut self, reply: FileReply) -> bool {
        let Some(request) = self.request.take() else { return false };
        match (request, reply, &mut self.image) {
            (FileRequest::WriteImage { .. }, FileReply::Bytes(bytes), Some(image)) => {
                match Disk::new(&bytes) {
                    Some(disk) => (image.disk, image.stored) = (disk.into(), Expected::of(&bytes)),
                    None => image.stored = Expected::Nothing,
                }
            }
            (_, FileReply::Failed(FileError::Changed), _) => self.replies.clear(),
            // Only once: the name may be one that the directory does not show.
            (_, FileReply::Failed(FileError::Exists), _) if !self.has_met_rival => {
                self.has_met_rival = true;
                self.replies.clear();
            }
            (_, reply, _) => self.replies.push(reply),
        }
        self.request = self.later_requests.pop();
        true
    }

    /// Ends a run of an operation, and has the host store the image if that has changed.
    pub(super) fn settle<T>(&mut self, result: Attempt<T>) -> Attempt<T> {
        let result = result.and_then(|value| self.store_image().map(|()| value));
        let Progress { withdrawn, seen, written, .. } = std::mem::take(&mut self.progress);
        if result.is_ok() {
            if self.given.iter().any(|file| withdrawn.contains(&file.name)) {
                Arc::make_mut(&mut self.given).retain(|file| !withdrawn.contains(&file.name));
            }
            if !written.is_empty() {
                Arc::make_mut(&mut self.written).extend(written);
            }
            if !seen.is_empty() {
                Arc::make_mut(&mut self.seen).extend(seen);
            }
        }
        if self.request.is_none() {
            self.has_met_rival = false;
            self.replies.clear();
        }
        result
    }

    /// Nothing may be asked of the host after this in the same operation.
    pub(super) fn store_image(&mut self) -> Attempt<()> {
        let (Some(disk), Some(old)) = (self.progress.changed_disk.take(), self.image.clone())
        else {
            return Ok(());
        };
        if disk.bytes() != old.disk.bytes() {
            let (image, bytes) = (old.name.clone(), disk.bytes().to_vec());
            self.ask(FileRequest::WriteImage { image, bytes, expects: old.stored })?;
            self.image = Some(Image { stored: Expected::of(disk.bytes()), disk, ..old });
        }
        Ok(())
    }

    fn ask(&mut self, request: FileRequest) -> Attempt<FileReply> {
        self.ask_all(vec![request])?.pop().map_or(Ok(FileReply::Done), accepted)
    }

    fn ask_all(&mut self, mut requests: Vec<FileRequest>) -> Attempt<Vec<FileReply>> {
        let used = self.progress.replies_used;
        let Some(replies) = self.replies.get(used..used + requests.len()) else {
            requests.reverse();
            (self.request, self.later_requests) = (requests.pop(), requests);
            return Err(Failure::Trap(Trap::Again));
        };
        self.progress.replies_used += replies.len();
        Ok(replies.to_vec())
    }

    pub(super) fn entries(&mut self) -> Attempt<Vec<Entry>> {
        self.entries_by(FileRequest::List)
    }

    /// At least those that match a pattern or begin with a name, without listing a whole folder.
    pub(super) fn entries_like(&mut self, pattern: &[u8]) -> Attempt<Vec<Entry>> {
        self.entries_by(FileRequest::Find { key: name::search_key(pattern) })
    }

    fn entries_by(&mut self, request: FileRequest) -> Attempt<Vec<Entry>> {
        let stored = match self.image() {
            Some(disk) => disk.entries(),
            None => match self.ask(request)? {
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
        let bytes = self.contents(entry)?;
        if matches!(entry.place, Place::Disk(_) | Place::Host(_)) {
            self.progress.seen.push((name::to_host(&entry.name, entry.kind), Expected::of(&bytes)));
        }
        Ok(bytes)
    }

    fn contents(&mut self, entry: &Entry) -> Attempt<Vec<u8>> {
        let bytes = match &entry.place {
            Place::Given => {
                self.given.iter().find(|file| file.entry() == *entry).map(|file| file.bytes.clone())
            }
            &Place::Disk(slot) => self.image().and_then(|disk| disk.read(slot)),
            Place::Host(name) | Place::HostListing(name) => {
                match self.ask(FileRequest::Read { name: name.clone() })? {
                    FileReply::Bytes(bytes) if entry.can_be_deleted() => Some(bytes),
                    FileReply::Bytes(text) => {
                        let decode = self.decode.0.ok_or(Failure::Refused(DosStatus::BAD_BLOCK))?;
                        let program = listing::read(&decode(name.clone(), text), &mut Vec::new());
                        Some(program.map_err(|problem| Failure::Host(problem.to_string()))?)
                    }
                    _ => None,
                }
            }
        };
        bytes.ok_or(Failure::Refused(DosStatus::BAD_BLOCK))
    }

    /// A folder can hold one name in several kinds. Whether this machine has written another since.
    pub(super) fn is_superseded(&self, entry: &Entry) -> bool {
        self.written.get(&entry.name).is_some_and(|&kind| kind != entry.kind)
    }

    /// The file that writing under this name would replace. In a folder, one of another kind stays.
    pub(super) fn check_writable(
        &mut self,
        name: &[u8],
        kind: Kind,
        replace: bool,
    ) -> Attempt<Option<Entry>> {
        if name.is_empty() || name::is_pattern(name) {
            return Err(Failure::Refused(DosStatus::BAD_NAME));
        }
        let mut old = self.entries_like(name)?;
        old.retain(|entry| entry.name == name && entry.can_be_deleted());
        if !old.is_empty() && !replace {
            return Err(Failure::Refused(DosStatus::FILE_EXISTS));
        }
        old.retain(|entry| entry.kind == kind || !matches!(entry.place, Place::Host(_)));
        Ok(old.pop())
    }

    /// If it replaces a file that someone else has changed since this machine saw it, their version
    /// is kept under another name, which is returned.
    pub(super) fn write(
        &mut self,
        name: &[u8],
        kind: Kind,
        bytes: &[u8],
        clash: Clash,
    ) -> Attempt<Option<Vec<u8>>> {
        let old = self.check_writable(name, kind, clash != Clash::Refuse)?;
        let found = match &old {
            Some(entry) => match self.contents(entry) {
                Err(Failure::Refused(_)) => None,
                contents => Some(contents?),
            },
            None => None,
        };
        let expects = found.as_deref().map_or(Expected::Nothing, Expected::of);
        let (mut bytes, mut rescued) = (bytes.to_vec(), None);
        match (found, &old) {
            (Some(found), _) if clash == Clash::Append => bytes = [found, bytes].concat(),
            (Some(found), Some(old))
                if found != bytes
                    && self
                        .seen
                        .get(&name::to_host(name, old.kind))
                        .is_some_and(|seen| seen.check(Some(&found)).is_err()) =>
            {
                rescued = Some(self.write_aside(name, "OLD", old.kind, found)?);
            }
            _ => {}
        }
        self.put(name, kind, bytes, old, expects)?;
        Ok(rescued)
    }

    /// Under the first free name like `NAME.OLD1`.
    pub(super) fn write_aside(
        &mut self,
        name: &[u8],
        label: &str,
        kind: Kind,
        bytes: Vec<u8>,
    ) -> Attempt<Vec<u8>> {
        let stem = &name[..name.len().min(name::LONGEST - ".OLD9999".len())];
        let taken = self.entries_like(stem)?;
        let mut names = (1..).map(|number| [stem, format!(".{label}{number}").as_bytes()].concat());
        let name = names.find(|name| taken.iter().all(|it| it.name != *name)).unwrap_or_default();
        self.put(&name, kind, bytes, None, Expected::Nothing).map(|()| name)
    }

    fn put(
        &mut self,
        name: &[u8],
        kind: Kind,
        mut bytes: Vec<u8>,
        old: Option<Entry>,
        expects: Expected,
    ) -> Attempt<()> {
        if bytes.len() > limits::FILE_BYTES {
            return Err(Failure::Refused(DosStatus::DISK_FULL));
        }
        if self.image.is_some() {
            let slot = if let Some(Entry { place: Place::Disk(slot), .. }) = old {
                Some(slot)
            } else {
                None
            };
            let written = self.image_to_change()?.store(slot, name, kind, &bytes);
            written.ok_or(Failure::Refused(DosStatus::DISK_FULL))?;
            // That is what a disk holds for an empty file.
            bytes.extend(bytes.is_empty().then_some(RETURN));
        } else {
            let (name, expects) = match old {
                Some(Entry { place: Place::Host(name), kind: old_kind, .. })
                    if old_kind == kind =>
                {
                    (name, expects)
                }
                _ => (name::to_host(name, kind), Expected::Nothing),
            };
            self.ask(FileRequest::Write { name, bytes: bytes.clone(), expects })?;
        }
        self.progress.seen.push((name::to_host(name, kind), Expected::of(&bytes)));
        self.progress.written.push((name.to_vec(), kind));
        self.progress.withdrawn.push(name.to_vec());
        Ok(())
    }

    /// How many are gone. One that the host protects is passed over, as a locked file is.
    pub(super) fn delete(&mut self, entries: &[Entry]) -> Attempt<usize> {
        let mut requests = Vec::new();
        for entry in entries {
            match &entry.place {
                &Place::Disk(slot) => self.image_to_change()?.delete(slot),
                Place::Host(name) => {
                    let (name, expects) = (name.clone(), Expected::Anything);
                    requests.push(FileRequest::Delete { name, expects });
                }
                _ => self.progress.withdrawn.push(entry.name.clone()),
            }
        }
        let mut count = entries.len();
        for reply in self.ask_all(requests)? {
            match reply {
                FileReply::Failed(FileError::Protected | FileError::NotFound) => count -= 1,
                reply => _ = accepted(reply)?,
            }
        }
        Ok(count)
    }

    pub(super) fn rename(&mut self, entry: &Entry, to: &[u8]) -> Attempt<()> {
        self.check_writable(to, entry.kind, false)?;
        let seen = self
            .seen
            .get(&name::to_host(&entry.name, entry.kind))
            .copied()
            .unwrap_or(Expected::Anything);
        self.progress.seen.push((name::to_host(to, entry.kind), seen));
        if let Place::Host(name) = &entry.place {
            let (name, to) = (name.clone(), name::to_host(to, entry.kind));
            return self
                .ask(FileRequest::Rename { name, to, expects: Expected::Anything })
                .map(drop);
        }
        if let Place::Disk(slot) = entry.place {
            return self.image_to_change().map(|disk| disk.rename(slot, to));
        }
        let bytes = self.contents(entry)?;
        if entry.can_be_deleted() {
            self.delete(std::slice::from_ref(entry))?;
        }
        self.put(to, entry.kind, bytes, None, Expected::Nothing)
    }

    /// A folder has no map to mend.
    pub(super) fn validate(&mut self) -> Attempt<()> {
        if self.image.is_none() {
            return Ok(());
        }
        self.image_to_change()?
            .validate()
            .map_err(|block| Failure::Refused(DosStatus::BAD_BLOCK.at(block)))
    }

    /// Gives the file's name and its new size.
    pub(super) fn append_text(&mut self, name: &str, text: &str) -> Attempt<(String, usize)> {
        match self.ask(FileRequest::Read { name: name.to_owned() })? {
            FileReply::Bytes(old) if old.len() + text.len() <= limits::FILE_BYTES => self
                .write_text(name.to_owned(), [&old, text.as_bytes()].concat(), Expected::of(&old)),
            _ => Err(Failure::Refused(DosStatus::DISK_FULL)),
        }
    }

    /// The same for a new file, under the first free name of `STEM.txt`, `STEM-2.txt` and so on.
    pub(super) fn new_text(&mut self, stem: &str, text: &str) -> Attempt<(String, usize)> {
        let taken = match self.ask(FileRequest::Find { key: stem.to_owned() })? {
            FileReply::Names(names) => {
                names.into_iter().map(|(name, _)| name.to_lowercase()).collect()
            }
            _ => BTreeSet::new(),
        };
        let later = (2..).map(|number| format!("{stem}-{number}.txt"));
        let names = std::iter::once(format!("{stem}.txt")).chain(later);
        let mut tries = names
            .filter(|name| !taken.contains(name))
            .map(|name| self.write_text(name, text.into(), Expected::Nothing));
        // Another copy of typein may take a name first.
        let written = tries.find(|it| !matches!(it, Err(Failure::Refused(DosStatus::FILE_EXISTS))));
        written.unwrap_or(Err(Failure::Refused(DosStatus::DISK_FULL)))
    }

    fn write_text(
        &mut self,
        name: String,
        bytes: Vec<u8>,
        expects: Expected,
    ) -> Attempt<(String, usize)> {
        let written = (name.clone(), bytes.len());
        self.ask(FileRequest::Write { name, bytes, expects }).map(|_| written)
    }

    /// Only an image can be formatted, never a person's folder.
    pub(super) fn format(&mut self, title: &[u8]) -> Attempt<()> {
        self.image.as_ref().ok_or(Failure::Refused(DosStatus::WRITE_PROTECTED))?;
        self.progress.changed_disk = Some(Disk::formatted(title).into());
        Ok(())
    }

    pub(super) fn image(&self) -> Option<&Disk> {
        self.progress.changed_disk.as_deref().or(self.image.as_ref().map(|image| &*image.disk))
    }

    /// A working copy, which is dropped if the operation fails.
    pub(super) fn image_to_change(&mut self) -> Attempt<&mut Disk> {
        let image = self.image.as_ref().ok_or(Failure::Trap(Missing::BlocksInFolder.into()))?;
        Ok(Arc::make_mut(self.progress.changed_disk.get_or_insert_with(|| image.disk.clone())))
    }

    /// The image; or, for a program that reads blocks, a disk with as much of the folder as fits.
    /// And whether that is all of it.
    pub(super) fn as_disk(&mut self) -> Attempt<(Arc<Disk>, bool)> {
        if let Some(image) = &self.image {
            return Ok((image.disk.clone(), true));
        }
        let mut disk = Disk::formatted(FOLDER_TITLE);
        let entries = self.entries()?;
        for entry in entries.iter().take(d64::MOST_FILES) {
            if entry.blocks < disk.free_blocks() {
                match self.read(entry) {
                    Ok(bytes) => _ = disk.write(&entry.name, entry.kind, &bytes),
                    Err(Failure::Trap(trap)) => return Err(Failure::Trap(trap)),
                    Err(_) => {}
                }
            }
        }
        let is_whole = disk.entries().len() == entries.len();
        Ok((Arc::new(disk), is_whole))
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

fn accepted(reply: FileReply) -> Attempt<FileReply> {
    let FileReply::Failed(error) = reply else { return Ok(reply) };
    Err(match error {
        FileError::NotFound => Failure::Refused(DosStatus::FILE_NOT_FOUND),
        FileError::Exists => Failure::Refused(DosStatus::FILE_EXISTS),
        FileError::BadName => Failure::Refused(DosStatus::BAD_NAME),
        FileError::Protected => Failure::Refused(DosStatus::WRITE_PROTECTED),
        FileError::Changed | FileError::Other(_) => Failure::Host(error.to_string()),
    })
}

/// Only files of the machine's own kinds can be seen, and listings, which can only be loaded.
fn host_entry((file_name, size): (String, u64)) -> Option<Entry> {
    let (stem, extension) = file_name.rsplit_once('.')?;
    let (name, blocks) = (name::from_host(stem), Entry::blocks_for(size));
    Some(match Kind::from_extension(extension) {
        Some(kind) => Entry { name, kind, blocks, is_locked: false, place: Place::Host(file_name) },
        None if extension.eq_ignore_ascii_case("bas") => Entry {
            name,
            kind: Kind::Program,
            blocks,
            is_locked: false,
            place: Place::HostListing(file_name),
        },
        None => return None,
    })
}
