//! Where a cartridge's files, and the cabinet's own, are kept.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;

use typein_core::{FileError, FileReply, FileRequest};

/// What a program may keep in memory, so that a loop around SAVE cannot exhaust it.
const MEMORY_DISK_BYTES: usize = 64 << 20;
const MEMORY_DISK_FILES: usize = 4096;
const LONGEST_NAME: usize = 200;

/// Until it is dropped, another typein that asks for it waits.
#[derive(Debug, Default)]
pub struct Lock {
    pub(crate) _held: Option<File>,
}

/// One flat folder. Callers outside this crate go through [`Disk::serve`] or pass plain names.
pub trait Disk: Send {
    fn list(&self) -> Result<Vec<(String, u64)>, FileError>;
    fn read(&self, name: &str) -> Result<Vec<u8>, FileError>;
    /// Creates or replaces a file, wholly or not at all.
    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), FileError>;
    fn delete(&mut self, name: &str) -> Result<(), FileError>;

    /// Where the user will find a file.
    fn describe(&self, name: &str) -> String {
        name.to_owned()
    }

    /// Take this before a read that decides what is then written.
    fn lock(&self) -> Lock {
        Lock::default()
    }

    fn has(&self, name: &str) -> bool {
        self.read(name) != Err(FileError::NotFound)
    }

    fn serve(&mut self, request: FileRequest) -> FileReply {
        let reply = match request {
            FileRequest::Read { name }
            | FileRequest::Write { name, .. }
            | FileRequest::Delete { name }
                if !is_plain_name(&name) =>
            {
                Err(FileError::BadName)
            }
            FileRequest::List => self.list().map(FileReply::Names),
            FileRequest::Read { name } => self.read(&name).map(FileReply::Bytes),
            FileRequest::Write { name, bytes, replace } => {
                let _lock = self.lock();
                if !replace && self.has(&name) {
                    Err(FileError::Exists)
                } else {
                    self.write(&name, &bytes).map(|()| FileReply::Done)
                }
            }
            FileRequest::Delete { name } => self.delete(&name).map(|()| FileReply::Done),
        };
        reply.unwrap_or_else(FileReply::Failed)
    }
}

/// Whether a name is that of a visible file in the folder itself, on any platform.
pub fn is_plain_name(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_uppercase();
    let is_device = matches!(
        stem.as_bytes(),
        b"CON"
            | b"PRN"
            | b"AUX"
            | b"NUL"
            | [b'C', b'O', b'M', b'0'..=b'9']
            | [b'L', b'P', b'T', b'0'..=b'9']
    );
    let is_path = name.starts_with('.')
        || name.contains(|c: char| c.is_control() || matches!(c, '/' | '\\' | ':'));
    let is_special = is_path || cfg!(windows) && is_device;
    (1..=LONGEST_NAME).contains(&name.len()) && !is_special
}

#[derive(Clone, Debug, Default)]
pub struct MemoryDisk(pub BTreeMap<String, Vec<u8>>);

impl Disk for MemoryDisk {
    fn list(&self) -> Result<Vec<(String, u64)>, FileError> {
        Ok(self.0.iter().map(|(name, bytes)| (name.clone(), bytes.len() as u64)).collect())
    }

    fn read(&self, name: &str) -> Result<Vec<u8>, FileError> {
        self.0.get(name).cloned().ok_or(FileError::NotFound)
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), FileError> {
        let others = self.0.iter().filter(|(other, _)| *other != name);
        let (files, used) =
            others.fold((0, 0), |(files, used), (_, bytes)| (files + 1, used + bytes.len()));
        if files >= MEMORY_DISK_FILES || used + bytes.len() > MEMORY_DISK_BYTES {
            return Err(FileError::Other("the disk in memory is full".to_owned()));
        }
        self.0.insert(name.to_owned(), bytes.to_vec());
        Ok(())
    }

    fn delete(&mut self, name: &str) -> Result<(), FileError> {
        self.0.remove(name).map(drop).ok_or(FileError::NotFound)
    }
}

/// Reads through to another disk, but never changes it.
pub struct Overlay {
    below: Box<dyn Disk>,
    written: Box<dyn Disk>,
    hidden: BTreeSet<String>,
}

impl Overlay {
    /// Keeps every change in memory.
    pub fn new(below: impl Disk + 'static) -> Self {
        Self::writing_to(MemoryDisk::default(), below)
    }

    pub fn writing_to(written: impl Disk + 'static, below: impl Disk + 'static) -> Self {
        Self { below: Box::new(below), written: Box::new(written), hidden: BTreeSet::new() }
    }
}

impl Disk for Overlay {
    fn list(&self) -> Result<Vec<(String, u64)>, FileError> {
        let mut files: BTreeMap<_, _> = self.below.list()?.into_iter().collect();
        files.retain(|name, _| !self.hidden.contains(name));
        files.extend(self.written.list()?);
        Ok(files.into_iter().collect())
    }

    fn read(&self, name: &str) -> Result<Vec<u8>, FileError> {
        match self.written.read(name) {
            Err(_) if !self.hidden.contains(name) => self.below.read(name),
            found => found,
        }
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result<(), FileError> {
        self.written.write(name, bytes)
    }

    fn delete(&mut self, name: &str) -> Result<(), FileError> {
        let hid_one = self.below.has(name) && self.hidden.insert(name.to_owned());
        self.written.delete(name).or_else(|missing| if hid_one { Ok(()) } else { Err(missing) })
    }
}
