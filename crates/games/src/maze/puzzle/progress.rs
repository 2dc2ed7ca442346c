//! The fewest flips with which each level has been solved, and the file that keeps them.

use std::collections::BTreeMap;

use typein_core::{Expected, FileError, FileReply, FileRequest};

use crate::stored::{Contents, Format, Unopened};

const FILE_NAME: &str = "maze-puzzle.save";
const FORMAT: Format = Format {
    signature: "typein maze puzzle progress ",
    migrations: &[],
    description: "the puzzle's progress",
};
const LAST_LINE: &str = "end";

/// Flips by (seed, level).
type Records = BTreeMap<(u64, u32), usize>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Unreadable {
    #[error(transparent)]
    Unopened(#[from] Unopened),
    #[error("its line {0} is damaged")]
    Damaged(usize),
    #[error(transparent)]
    File(FileError),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum FileAccess {
    /// Every write follows a read, so that two games at once keep each other's records.
    #[default]
    Read,
    Write(Expected),
    None,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Progress {
    records: Records,
    access: FileAccess,
    /// Why progress is not being kept.
    pub trouble: Option<String>,
}

impl Progress {
    pub fn best(&self, seed: u64, level: u32) -> Option<usize> {
        self.records.get(&(seed, level)).copied()
    }

    pub fn record(&mut self, seed: u64, level: u32, flips: usize) {
        self.keep_better((seed, level), flips);
        self.access = FileAccess::Read;
    }

    fn keep_better(&mut self, level: (u64, u32), flips: usize) {
        self.records.entry(level).and_modify(|best| *best = flips.min(*best)).or_insert(flips);
    }

    pub fn request(&self) -> Option<FileRequest> {
        let name = FILE_NAME.to_owned();
        match self.access {
            FileAccess::Read => Some(FileRequest::Read { name }),
            FileAccess::Write(expects) => {
                Some(FileRequest::Write { name, bytes: format(&self.records).into(), expects })
            }
            FileAccess::None => None,
        }
    }

    pub fn receive(&mut self, reply: FileReply) {
        let found = match &reply {
            FileReply::Bytes(bytes) => Expected::of(bytes),
            _ => Expected::Nothing,
        };
        let stored = match (std::mem::replace(&mut self.access, FileAccess::None), reply) {
            (FileAccess::Read, FileReply::Bytes(bytes)) => parse(&String::from_utf8_lossy(&bytes)),
            (FileAccess::Read, FileReply::Failed(FileError::NotFound)) => Ok(Records::new()),
            (FileAccess::Read, FileReply::Failed(error)) => Err(Unreadable::File(error)),
            (FileAccess::Write(_), FileReply::Failed(FileError::Changed | FileError::Exists)) => {
                self.access = FileAccess::Read;
                return;
            }
            (FileAccess::Write(_), FileReply::Failed(error)) => {
                self.trouble = Some(format!("{FILE_NAME} cannot be written: {error}."));
                return;
            }
            _ => return,
        };
        match stored {
            Ok(stored) => {
                stored.iter().for_each(|(&level, &flips)| self.keep_better(level, flips));
                self.access = if self.records == stored {
                    FileAccess::None
                } else {
                    FileAccess::Write(found)
                };
                self.trouble = None;
            }
            Err(why) => self.trouble = Some(format!("{FILE_NAME} is left alone: {why}.")),
        }
    }
}

fn format(records: &Records) -> String {
    let line = |((seed, level), flips): (&(u64, u32), &usize)| {
        format!("seed {seed} level {level} flips {flips}\n")
    };
    let body: String = records.iter().map(line).collect();
    format!("{}\n{body}{LAST_LINE}\n", FORMAT.first_line())
}

fn parse(text: &str) -> Result<Records, Unreadable> {
    let Contents { body, last_line, .. } = FORMAT.open(text)?;
    if last_line != LAST_LINE {
        return Err(Unopened::Truncated.into());
    }
    let record = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["seed", seed, "level", level, "flips", flips] => {
            Some(((seed.parse().ok()?, level.parse().ok()?), flips.parse().ok()?))
        }
        _ => None,
    };
    (2..).zip(&body).map(|(number, line)| record(line).ok_or(Unreadable::Damaged(number))).collect()
}
