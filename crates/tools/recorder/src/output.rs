//! A file that is being recorded into.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use typein_runtime::store::Replacement;

use crate::{Commit, Error};

/// It leaves any older file of its name alone until it is placed, and can still be written after.
pub struct Output {
    pub path: PathBuf,
    pub file: File,
    unplaced: Option<Replacement>,
    /// It is no pipe or device, so what was written can be changed.
    pub can_seek: bool,
    /// What a pipe will be given when it is placed.
    spool: Option<File>,
}

impl Output {
    pub fn begin(path: &Path) -> Result<Self, Error> {
        let begin = || {
            let replacement = Replacement::begin(path)?;
            let file = replacement.file().try_clone()?;
            let can_seek = file.metadata()?.is_file();
            Ok(Self {
                path: path.to_owned(),
                file,
                unplaced: Some(replacement),
                can_seek,
                spool: None,
            })
        };
        begin().map_err(|cause: io::Error| Error::new(path, cause))
    }

    /// For a format whose header is written last: a pipe then gets it all at the end.
    pub fn seekable(&mut self) -> io::Result<File> {
        if self.can_seek {
            return self.file.try_clone();
        }
        self.spool.insert(tempfile::tempfile()?).try_clone()
    }

    /// Gives it its name, if it has not got it yet.
    pub fn place(&mut self, commit: Commit) -> io::Result<()> {
        if let Some(mut spool) = self.spool.take() {
            spool.rewind()?;
            io::copy(&mut spool, &mut self.file)?;
        }
        self.unplaced.take().map_or(Ok(()), |file| commit(file, &self.path))
    }

    /// Makes these bytes the whole of it, and places it.
    pub fn rewrite(&mut self, bytes: &[u8], commit: Commit) -> Result<(), Error> {
        let mut rewrite = || {
            if self.can_seek {
                self.file.rewind()?;
                self.file.write_all(bytes)?;
                self.file.set_len(bytes.len() as u64)?;
            } else {
                self.file.write_all(bytes)?;
            }
            self.place(commit)
        };
        rewrite().map_err(|cause| Error::new(&self.path, cause))
    }
}
