//! `--record NAME.replay`: one file for each match.

use std::path::{Path, PathBuf};

use typein_runtime::Replay;

use crate::output::Output;
use crate::{Commit, Error};

/// The first match gets the name that was given, and each later one the next free number.
pub struct Replays {
    named: PathBuf,
    /// That of the match under way, once it has one.
    current: Option<Output>,
    written: Vec<PathBuf>,
    failure: Option<Error>,
}

impl Replays {
    pub fn new(named: &Path) -> Result<Self, Error> {
        let current = Some(Output::begin(named)?);
        Ok(Self { named: named.to_owned(), current, written: Vec::new(), failure: None })
    }

    /// Writes the match under way, as far as it has gone.
    pub fn save(&mut self, replay: &[u8], is_closed: bool, commit: Commit) {
        let output = self.current.take().map_or_else(|| Output::begin(&self.next_path()), Ok);
        let saved = output.and_then(|output| {
            let output = self.current.insert(output);
            if is_closed || output.can_seek { output.rewrite(replay, commit) } else { Ok(()) }
        });
        self.failure = self.failure.take().or(saved.err());
        self.written.extend(self.current.take_if(|_| is_closed).map(|output| output.path));
    }

    fn next_path(&self) -> PathBuf {
        let stem = self.named.file_stem().unwrap_or_default().display();
        let numbered =
            |number| self.named.with_file_name(format!("{stem}-{number}.{}", Replay::EXTENSION));
        (2..).map(numbered).find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
    }

    /// Gives the files of the matches after the first.
    pub fn finish(mut self) -> Result<Vec<PathBuf>, Error> {
        match self.failure {
            Some(failure) => Err(failure),
            None if self.written.is_empty() => {
                Err(Error::new(&self.named, "this kind of game has no replay"))
            }
            None => Ok(self.written.split_off(1)),
        }
    }
}
