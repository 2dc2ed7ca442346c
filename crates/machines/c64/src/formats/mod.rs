//! The machine's files, and the containers that they come in.

pub mod archive;
pub mod container;
pub mod d64;

/// Bytes of a file in one block of a disk.
pub const BLOCK_DATA: usize = 254;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Sequential = 1,
    Program = 2,
    User = 3,
    Relative = 4,
}

impl Kind {
    const ALL: [Self; 4] = [Self::Sequential, Self::Program, Self::User, Self::Relative];

    pub fn extension(self) -> &'static str {
        ["seq", "prg", "usr", "rel"][self as usize - 1]
    }

    pub fn from_extension(extension: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.extension().eq_ignore_ascii_case(extension))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct File {
    pub name: Vec<u8>,
    pub kind: Kind,
    /// A program starts with its load address, and a relative file with the length of its records.
    pub bytes: Vec<u8>,
}

impl File {
    pub fn entry(&self) -> Entry {
        let blocks = Entry::blocks_for(self.bytes.len() as u64);
        Entry {
            name: self.name.clone(),
            kind: self.kind,
            blocks,
            is_locked: false,
            place: Place::Given,
        }
    }
}

/// A line of a directory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub name: Vec<u8>,
    pub kind: Kind,
    pub blocks: u16,
    /// It cannot be scratched.
    pub is_locked: bool,
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    /// Among the files that the machine was started with.
    Given,
    /// By the offset of its entry in the image.
    Disk(usize),
    Host(String),
    /// A text listing in the host's folder.
    HostListing(String),
}

impl Entry {
    pub fn blocks_for(bytes: u64) -> u16 {
        bytes.div_ceil(BLOCK_DATA as u64).try_into().unwrap_or(u16::MAX)
    }

    pub fn can_be_deleted(&self) -> bool {
        !matches!(self.place, Place::HostListing(_))
    }
}

/// A stored name without what pads it.
fn unpadded(name: &[u8], padding: &[u8]) -> Vec<u8> {
    let length = name.iter().rposition(|byte| !padding.contains(byte)).map_or(0, |last| last + 1);
    name[..length].to_vec()
}
