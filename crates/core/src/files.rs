//! How a cartridge asks for files without touching any.
//!
//! A name is a plain file name within one folder, which the runtime's store guards. A request that
//! changes a file says what it expects to find there, so that work done meanwhile by another copy
//! of typein is never dropped: on [`FileError::Changed`], read the file again and retry.

use crate::fingerprint;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum FileRequest {
    /// Answered with [`FileReply::Names`].
    List,
    /// As `List`, but only the files whose [`search_key`] begins with this one. Its cost does not
    /// grow with the folder.
    Find {
        key: String,
    },
    /// Answered with [`FileReply::Bytes`].
    Read {
        name: String,
    },
    Write {
        name: String,
        bytes: Vec<u8>,
        expects: Expected,
    },
    Delete {
        name: String,
        expects: Expected,
    },
    /// Fails with [`FileError::Exists`] if `to` is taken.
    Rename {
        name: String,
        to: String,
        expects: Expected,
    },
    /// Replaces a tape or disk image that the machine was started with, named as it came.
    ///
    /// If the image is not as expected, nothing is written and [`FileReply::Bytes`] gives it as it
    /// now is, for the change to be made again. Expecting nothing asks for a new copy.
    WriteImage {
        image: String,
        bytes: Vec<u8>,
        expects: Expected,
    },
}

impl FileRequest {
    pub fn changes_files(&self) -> bool {
        !matches!(self, Self::List | Self::Find { .. } | Self::Read { .. })
    }
}

/// What a change takes to be in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Expected {
    /// There is no such file.
    Nothing,
    /// The bytes that have this [`fingerprint`].
    Contents(u64),
    /// Whatever is there is meant to go.
    Anything,
}

impl Expected {
    pub fn of(bytes: &[u8]) -> Self {
        Self::Contents(fingerprint(bytes))
    }

    pub fn check(self, found: Option<&[u8]>) -> Result<(), FileError> {
        match (self, found) {
            (Self::Anything, _) | (Self::Nothing, None) => Ok(()),
            (Self::Nothing, Some(_)) => Err(FileError::Exists),
            (_, Some(bytes)) if self == Self::of(bytes) => Ok(()),
            _ => Err(FileError::Changed),
        }
    }
}

/// A name's letters and digits in lower case, which is all that survives each machine's way of
/// spelling it. A `%` and the two characters after it stand for some other character.
pub fn search_key(name: &str) -> String {
    let mut pieces = name.split('%');
    let first = pieces.next();
    let later = pieces.map(|piece| match piece.split_at_checked(2) {
        Some((code, rest)) if u8::from_str_radix(code, 16).is_ok() => rest,
        _ => piece,
    });
    let characters = first.into_iter().chain(later).flat_map(str::chars);
    characters.filter(char::is_ascii_alphanumeric).map(|it| it.to_ascii_lowercase()).collect()
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum FileReply {
    /// Names with sizes in bytes, sorted by name.
    Names(Vec<(String, u64)>),
    Bytes(Vec<u8>),
    Done,
    Failed(FileError),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum FileError {
    #[error("there is no such file")]
    NotFound,
    #[error("a file of that name exists")]
    Exists,
    #[error("it was changed meanwhile")]
    Changed,
    /// It is read-only, or it is the user's and they did not agree.
    #[error("it is protected")]
    Protected,
    #[error("that is not a plain file name")]
    BadName,
    #[error("{0}")]
    Other(String),
}
