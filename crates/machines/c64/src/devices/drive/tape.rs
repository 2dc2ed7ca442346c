//! The tape, whose files lie among the drive's.
//!
//! A real tape takes any number of files of one name. Here a file that this machine has recorded
//! is recorded over. Any other is kept, and the new one becomes a later *take* of it: `SCORES#2`.
//! Reading finds the latest take.

use std::sync::Arc;

use typein_core::fingerprint;

use super::name::{self, FileSpec};
use super::{Attempt, Channel, Clash, DosStatus, Drive, Failure, Volume, Writer};
use crate::formats::{Entry, Kind, Place};
use crate::petscii::readable;
use crate::trap::{Error, Result};

/// What a file with no name is stored as.
const UNTITLED: &[u8] = b"UNTITLED";
const TAKE_MARK: u8 = b'#';

#[derive(Clone, Debug, Default, Hash)]
pub(super) struct Tape {
    /// The files that this machine has recorded, in their order.
    recorded: Vec<(Vec<u8>, Kind)>,
    /// The place among them after the one that was read last.
    position: usize,
}

/// Where a recording goes.
struct Slot {
    name: Vec<u8>,
    replace: bool,
    /// It is a new take, beside a file that is kept.
    spares: Option<Vec<u8>>,
}

impl Tape {
    fn has_recorded(&self, entry: &Entry) -> bool {
        self.recorded.iter().any(|(name, kind)| (name, *kind) == (&entry.name, entry.kind))
    }

    fn slot(&self, volume: &mut Volume, spec: &FileSpec, kind: Kind) -> Attempt<Slot> {
        let name = if spec.name.is_empty() { UNTITLED } else { spec.name };
        let mut entries = volume.entries_like(stem(name))?;
        entries.retain(Entry::can_be_deleted);
        let latest = latest_take(&entries, name, kind);
        if let Some(entry) = latest.filter(|entry| spec.replace || self.has_recorded(entry)) {
            return Ok(Slot { name: entry.name.clone(), replace: true, spares: None });
        }
        let takes = entries.iter().filter_map(|entry| Some((take(entry, name)?, entry)));
        let Some((number, spared)) = takes.max_by_key(|&(number, _)| number) else {
            return Ok(Slot { name: name.to_vec(), replace: false, spares: None });
        };
        let mark = [&[TAKE_MARK], (u32::from(number) + 1).to_string().as_bytes()].concat();
        let fits = name.len() + mark.len() <= name::LONGEST;
        let next = [if fits { name.to_vec() } else { shortened(name) }, mark].concat();
        Ok(Slot { name: next, replace: false, spares: Some(spared.name.clone()) })
    }

    /// With no name it is the next of this machine's recordings, rewinding at their end.
    fn find<'a>(&self, entries: &'a [Entry], name: &[u8], kind: Kind) -> Option<&'a Entry> {
        let mut candidates = entries.iter().filter(|entry| entry.kind == kind);
        if !name.is_empty() {
            return latest_take(entries, name, kind)
                .or_else(|| candidates.find(|entry| name::matches(name, &entry.name)));
        }
        let (passed, ahead) = self.recorded.split_at(self.position);
        let recorded = (ahead.iter().chain(passed).filter(|recording| recording.1 == kind))
            .find_map(|(name, _)| candidates.clone().find(|entry| entry.name == *name));
        let first = candidates.next();
        (recorded.or(first.filter(|entry| entry.place == Place::Given)))
            .or_else(|| latest_take(entries, UNTITLED, kind))
            .or(first)
    }

    fn place_of(&self, name: &[u8], kind: Kind) -> Option<usize> {
        self.recorded.iter().position(|recording| (&*recording.0, recording.1) == (name, kind))
    }
}

/// What every take of a name begins with.
fn stem(name: &[u8]) -> &[u8] {
    &name[..name.len().min(6)]
}

/// Stands for a name that has no room for a take's number. Its digits keep similar names apart.
fn shortened(name: &[u8]) -> Vec<u8> {
    [stem(name), format!("{:04X}", fingerprint(name) as u16).as_bytes()].concat()
}

/// Which take of a name a file is, from 1.
fn take(entry: &Entry, name: &[u8]) -> Option<u16> {
    match entry.name.strip_prefix(name).or_else(|| entry.name.strip_prefix(&*shortened(name)))? {
        [] => Some(1),
        [TAKE_MARK, digits @ ..] => str::from_utf8(digits).ok()?.parse().ok().filter(|&it| it > 1),
        _ => None,
    }
}

fn latest_take<'a>(entries: &'a [Entry], name: &[u8], kind: Kind) -> Option<&'a Entry> {
    let takes = entries.iter().filter(|entry| entry.kind == kind && take(entry, name).is_some());
    // Of two that are equal, the first in the directory counts.
    takes.rev().max_by_key(|entry| take(entry, name))
}

impl Drive {
    pub fn open_on_tape(&mut self, channel: u8, name: &[u8], writes: bool) -> Result {
        self.vacate(channel)?;
        let kind = Kind::Sequential;
        self.channels[usize::from(channel)] = if writes {
            let slot = self.record(name, kind, |volume, slot| {
                volume.check_writable(&slot.name, kind, slot.replace).map(drop)
            })?;
            slot.map(|Slot { name, replace, .. }| {
                Channel::Writing(Writer::new(&name, kind, Clash::replacing(replace), replace))
            })
        } else {
            Some(Channel::reading(self.play(name, kind)?.ok_or(Error::FILE_NOT_FOUND)?))
        };
        Ok(())
    }

    pub fn close_on_tape(&mut self, channel: u8) -> Result {
        let written = match &self.channels[usize::from(channel)] {
            Some(Channel::Writing(Writer { name, kind, .. })) => Some((name.clone(), *kind)),
            _ => None,
        };
        self.close(channel)?;
        if let Some((name, kind)) = written.filter(|_| self.status == DosStatus::OK) {
            self.note_recorded(name, kind);
        }
        Ok(())
    }

    pub fn load_from_tape(&mut self, name: &[u8]) -> Result<Option<Arc<[u8]>>> {
        Ok(self.play(name, Kind::Program)?.map(Arc::from))
    }

    pub fn save_to_tape(&mut self, name: &[u8], bytes: &[u8]) -> Result<bool> {
        let kind = Kind::Program;
        let slot = self.record(name, kind, |volume, slot| {
            volume.write(&slot.name, kind, bytes, Clash::replacing(slot.replace)).map(drop)
        })?;
        Ok(slot.map(|slot| self.note_recorded(slot.name, kind)).is_some())
    }

    fn note_recorded(&mut self, name: Vec<u8>, kind: Kind) {
        if self.tape.place_of(&name, kind).is_none() {
            self.tape.recorded.push((name, kind));
        }
    }

    /// Finds the place for a recording, and makes use of it.
    fn record(
        &mut self,
        name: &[u8],
        kind: Kind,
        fill: impl FnOnce(&mut Volume, &Slot) -> Attempt<()>,
    ) -> Result<Option<Slot>> {
        let (spec, tape) = (FileSpec::parse(name), self.tape.clone());
        let slot = self.attempt(|volume, _| {
            let slot = tape.slot(volume, &spec, kind)?;
            fill(volume, &slot).map(|()| slot)
        })?;
        self.warn_if_refused(spec.name);
        if let Some(Slot { name, spares: Some(old), .. }) = &slot {
            let (new, old) = (readable(name), readable(old));
            self.notices.add(format!("{old} is kept: the tape now writes and reads {new} instead"));
        }
        Ok(slot)
    }

    fn play(&mut self, name: &[u8], kind: Kind) -> Result<Option<Vec<u8>>> {
        let (name, tape) = (FileSpec::parse(name).name, self.tape.clone());
        let found = self.attempt(|volume, _| {
            let entries = volume.entries_like(stem(name))?;
            let entry = tape.find(&entries, name, kind);
            let entry = entry.ok_or(Failure::Refused(DosStatus::FILE_NOT_FOUND))?;
            Ok((entry.clone(), volume.read(entry)?))
        })?;
        let Some((entry, bytes)) = found else { return Ok(None) };
        match self.tape.place_of(&entry.name, kind) {
            Some(place) => self.tape.position = place + 1,
            None if name.is_empty() && take(&entry, UNTITLED).is_none() => {
                let taken = readable(&entry.name);
                self.notices.add(format!("the tape was asked for any file, and gave {taken}"));
            }
            None => {}
        }
        Ok(Some(bytes))
    }
}
