//! Where replaced and deleted files wait, in case someone wants them back.
//!
//! Each is one file, named `MICROSECONDS-ORIGIN-PLACE.MODE`: the time since 1970, a digit for its
//! [`Origin`], a fingerprint of where it lay and, if it had one, its mode in octal. It holds its
//! folder's address, a zero byte, its name, a zero byte and its contents.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use typein_core::{FileError, fingerprint};
use web_time::{SystemTime, UNIX_EPOCH};

use super::{Disk, Draft};

const DAY: Duration = Duration::from_secs(24 * 60 * 60);
/// Of the versions of one file that a run both wrote and replaced.
const VERSIONS_PER_RUN: usize = 10;
/// What the smallest file is counted as, which limits their number.
const BLOCK: u64 = 4096;
/// It is swept when a run first uses it, and again for each such share of its room that is filled.
const SWEEPS_PER_FILLING: u64 = 8;

const FULL: &str = "there is no room left for it among the recoverable files";

/// Who made a file. A full bin drops them in this order, so that a program that saves in a loop
/// cannot push the user's files out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    ThisRun = 0,
    Typein = 1,
    User = 2,
}

pub struct Bin {
    disk: Box<dyn Disk>,
    /// Opens the disk that has a [`Disk::address`].
    open: fn(&str) -> Box<dyn Disk>,
    room: u64,
    room_before_sweep: u64,
    /// How much more of the user's files it can take in this run without dropping one of them.
    room_for_users_files: u64,
    last_time: u128,
    /// By place, oldest first.
    versions: BTreeMap<u64, VecDeque<String>>,
}

/// A file in the bin.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Discarded {
    /// Its name in the bin.
    pub id: String,
    pub name: String,
    /// Where it lay.
    pub place: String,
    pub age: Duration,
    pub bytes: Vec<u8>,
    address: String,
    title: Option<String>,
}

impl Discarded {
    /// Short enough to type, and the same for as long as it is kept.
    pub fn code(&self) -> String {
        format!("{:08x}", fingerprint(self.id.as_bytes()) >> 32)
    }

    /// Its name, unless that would tell a person nothing.
    pub fn title(&self) -> String {
        let unsaved = Draft::from_bytes(&self.bytes).map(|it| format!("Unsaved: {}", it.title));
        unsaved.or(self.title.clone()).unwrap_or(self.name.clone())
    }
}

/// `3 hours ago`.
pub fn in_round_words(age: Duration) -> String {
    let units = [(DAY.as_secs(), "day"), (3600, "hour"), (60, "minute")];
    let counts = units.map(|(seconds, unit)| (age.as_secs() / seconds, unit));
    match counts.into_iter().find(|&(count, _)| count > 0) {
        Some((1, unit)) => format!("1 {unit} ago"),
        Some((count, unit)) => format!("{count} {unit}s ago"),
        None => "just now".to_owned(),
    }
}

impl Bin {
    pub const DAYS: u32 = 30;

    /// It holds up to `room` bytes.
    pub fn new(disk: impl Disk + 'static, room: u64, open: fn(&str) -> Box<dyn Disk>) -> Self {
        let (disk, versions) = (Box::new(disk), BTreeMap::new());
        let room_for_users_files = room - room / SWEEPS_PER_FILLING;
        Self {
            disk,
            open,
            room,
            room_before_sweep: 0,
            room_for_users_files,
            last_time: 0,
            versions,
        }
    }

    /// How long and how much it keeps, in words.
    pub fn limits(&self) -> String {
        format!("for {} days, up to {} MB", Self::DAYS, self.room >> 20)
    }

    /// Takes in the bytes of a file that is about to be replaced or deleted.
    pub fn keep(
        &mut self,
        from: &dyn Disk,
        name: &str,
        bytes: &[u8],
        origin: Origin,
    ) -> Result<(), FileError> {
        let Some(address) = from.address() else { return Ok(()) };
        let label = format!("{address}\0{name}\0");
        let size = BLOCK.max((label.len() + bytes.len()) as u64);
        if size > self.room {
            return Err(FileError::Other(format!("it is larger than {} MB", self.room >> 20)));
        }
        if origin == Origin::User {
            let left = self.room_for_users_files.checked_sub(size);
            self.room_for_users_files = left.ok_or_else(|| FileError::Other(FULL.to_owned()))?;
        }
        if size > self.room_before_sweep {
            self.sweep(size);
        }
        self.room_before_sweep = self.room_before_sweep.saturating_sub(size);
        // A browser's clock may stand still between two writes.
        self.last_time = now().as_micros().max(self.last_time + 1);
        let place = fingerprint(label.as_bytes());
        let mode = from.mode(name).map(|mode| format!(".{mode:o}")).unwrap_or_default();
        let id = format!("{}-{}-{place:016x}{mode}", self.last_time, origin as u8);
        let file = [label.as_bytes(), bytes].concat();
        if origin != Origin::ThisRun {
            return self.disk.write(&id, &file);
        }
        self.disk.write_hastily(&id, &file)?;
        let versions = self.versions.entry(place).or_default();
        versions.push_back(id);
        if versions.len() > VERSIONS_PER_RUN {
            let _ = self.disk.delete(&versions.pop_front().unwrap_or_default());
        }
        Ok(())
    }

    /// Drops what is too old, and then as much as makes room for `wanted` bytes and some to spare.
    fn sweep(&mut self, wanted: u64) {
        let files = self.disk.list().unwrap_or_default();
        let mut held: Vec<_> = (files.iter())
            .filter_map(|(id, size)| Some((parse(id)?, id, BLOCK.max(*size))))
            .map(|((time, origin), id, size)| (is_kept(time), origin, time, id, size))
            .collect();
        held.sort();
        let spare = self.room / SWEEPS_PER_FILLING;
        let mut needed = wanted + held.iter().map(|(.., size)| size).sum::<u64>();
        for (is_kept, _, _, id, size) in held {
            if (!is_kept || needed + spare > self.room) && self.disk.delete(id).is_ok() {
                needed -= size;
            }
        }
        self.room_before_sweep = wanted + self.room.saturating_sub(needed).min(spare);
    }

    /// Newest first. Each is read only when the iterator reaches it.
    pub fn contents(&self) -> Result<impl Iterator<Item = Discarded>, FileError> {
        let files = self.disk.list()?.into_iter();
        let mut held: Vec<_> = files.filter_map(|(id, _)| Some((parse(&id)?.0, id))).collect();
        held.sort();
        Ok(held.into_iter().rev().filter_map(|(_, id)| self.get(&id)))
    }

    pub fn get(&self, id: &str) -> Option<Discarded> {
        let ((time, _), file) = (parse(id)?, self.disk.read(id).ok()?);
        let mut fields = file.splitn(3, |&byte| byte == 0);
        let mut text = || str::from_utf8(fields.next()?).ok().map(str::to_owned);
        let (address, name) = (text()?, text()?);
        let (disk, bytes) = ((self.open)(&address), fields.next()?.to_vec());
        Some(Discarded {
            id: id.to_owned(),
            place: disk.describe(&name),
            title: disk.title(&bytes),
            age: now().saturating_sub(time),
            bytes,
            name,
            address,
        })
    }

    /// Puts a file back where it lay. What lies there now takes its turn in the bin.
    pub fn restore(&mut self, file: &Discarded) -> Result<(), FileError> {
        let mut disk = (self.open)(&file.address);
        let _lock = disk.lock();
        let newer = disk.find(&file.name)?;
        if let Some(newer) = newer.as_ref().filter(|&newer| *newer != file.bytes) {
            self.keep(&*disk, &file.name, newer, Origin::User)?;
        }
        disk.write(&file.name, &file.bytes)?;
        // A file that only its owner could read must not come back for all to see.
        let mode = file.id.split_once('.').and_then(|(_, mode)| u32::from_str_radix(mode, 8).ok());
        mode.filter(|_| newer.is_none()).map_or(Ok(()), |mode| disk.set_mode(&file.name, mode))
    }
}

pub(super) fn now() -> Duration {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default()
}

fn is_kept(time: Duration) -> bool {
    now().saturating_sub(time) <= DAY * Bin::DAYS
}

/// The time and the origin's digit. Whatever else lies in the bin's folder is left alone.
fn parse(id: &str) -> Option<(Duration, u8)> {
    let [time, origin, _] = id.split('-').collect::<Vec<_>>()[..] else { return None };
    Some((Duration::from_micros(time.parse().ok()?), origin.parse().ok()?))
}
