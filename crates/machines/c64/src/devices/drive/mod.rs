//! The disk drive: its channels, over a folder of the host or a disk image.
//!
//! An operation that needs the host's files gives [`Trap::Again`] until they have all come, and
//! changes nothing before then.

mod commands;
mod direct;
mod directory;
pub mod name;
mod open;
mod records;
mod status;
mod tape;
mod volume;
mod writing;

use std::sync::Arc;

pub use volume::Volume;

use typein_core::NoticeLog;

use self::direct::{Answer, Buffer};
use self::name::{FileSpec, Mode};
use self::records::Records;
use self::status::DosStatus;
use self::tape::Tape;
use self::volume::Clash;
use self::writing::Writer;
use crate::formats::Kind;
use crate::petscii::{self, RETURN};
use crate::trap::{Result, Trap};

const LOAD_CHANNEL: u8 = 0;
const SAVE_CHANNEL: u8 = 1;
const COMMAND_CHANNEL: u8 = 15;
const END_OF_FILE: u8 = 0x40;
const NOTHING_TO_READ: u8 = 0x42;
const LONGEST_COMMAND: usize = 58;

#[derive(Clone, Debug, Default, Hash)]
pub struct Drive {
    pub volume: Volume,
    /// The bus has addressed another device.
    pub is_ignoring: bool,
    channels: Channels,
    talker: u8,
    listener: u8,
    /// What is coming is the name of a file to open.
    is_opening: bool,
    command: Vec<u8>,
    status: DosStatus,
    tape: Tape,
    pub notices: NoticeLog,
}

type Channels = [Option<Channel>; 16];

#[derive(Clone, Debug, Hash)]
enum Channel {
    Reading { bytes: Arc<[u8]>, position: usize },
    Writing(Writer),
    Records(Records),
    Buffer(Buffer),
}

impl Channel {
    fn reading(bytes: impl Into<Arc<[u8]>>) -> Self {
        Self::Reading { bytes: bytes.into(), position: 0 }
    }
}

/// Why the drive did not do something.
enum Failure {
    Refused(DosStatus),
    /// The host could not, for this reason.
    Host(String),
    Trap(Trap),
}

type Attempt<T> = Result<T, Failure>;

impl Drive {
    /// Does one whole operation. The inner error is the drive's refusal.
    fn run<T>(
        &mut self,
        operation: impl FnOnce(&mut Volume, &mut Channels) -> Attempt<T>,
    ) -> Result<Result<T, DosStatus>> {
        let result = operation(&mut self.volume, &mut self.channels);
        match self.volume.settle(result) {
            Ok(value) => Ok(Ok(value)),
            Err(Failure::Refused(status)) => Ok(Err(status)),
            Err(Failure::Host(reason)) => {
                self.notices.add(format!("the drive could not use its folder: {reason}"));
                Ok(Err(DosStatus::NOT_READY))
            }
            Err(Failure::Trap(trap)) => Err(trap),
        }
    }

    /// The same, with its status kept for the command channel.
    fn attempt<T>(
        &mut self,
        operation: impl FnOnce(&mut Volume, &mut Channels) -> Attempt<T>,
    ) -> Result<Option<T>> {
        let result = self.run(operation)?;
        self.set_status(result.as_ref().err().copied().unwrap_or(DosStatus::OK));
        Ok(result.ok())
    }

    fn set_status(&mut self, status: DosStatus) {
        (self.status, self.channels[usize::from(COMMAND_CHANNEL)]) = (status, None);
    }

    pub fn open(&mut self, channel: u8, name: &[u8]) -> Result {
        if channel == COMMAND_CHANNEL {
            return self.run_command(name);
        }
        self.vacate(channel)?;
        let mut spec = FileSpec::parse(name);
        if channel <= SAVE_CHANNEL {
            spec.kind = spec.kind.or(Some(Kind::Program));
            spec.mode = if channel == LOAD_CHANNEL { Mode::Read } else { Mode::Write };
        }
        let mut is_whole = true;
        let mut as_disk = |volume: &mut Volume| {
            volume.as_disk().map(|(disk, has_all)| {
                is_whole = has_all;
                disk
            })
        };
        self.channels[usize::from(channel)] = self.attempt(|volume, _| match name {
            [b'#', ..] => Ok(Channel::Buffer(Buffer::new(as_disk(volume)?))),
            [b'$', ..] if channel != LOAD_CHANNEL => {
                Ok(Channel::reading(as_disk(volume)?.raw_directory()))
            }
            [b'$', pattern @ ..] => directory::listing(volume, pattern).map(Channel::reading),
            _ => open::file(volume, &spec),
        })?;
        if !is_whole {
            self.notices.add(
                "the program reads the folder as a disk, which has no room for some of its files"
                    .to_owned(),
            );
        }
        Ok(())
    }

    /// Closing the command channel closes all the others.
    pub fn close(&mut self, channel: u8) -> Result {
        if channel != COMMAND_CHANNEL {
            return self.close_file(channel.into());
        }
        self.obey()?;
        (0..COMMAND_CHANNEL).try_for_each(|channel| self.close_file(channel.into()))
    }

    pub fn talk(&mut self, channel: u8) {
        (self.talker, self.is_ignoring) = (channel, false);
    }

    pub fn listen(&mut self, channel: u8) {
        self.end_record();
        (self.listener, self.is_ignoring, self.is_opening) = (channel, false, false);
    }

    pub fn listen_for_name(&mut self, channel: u8) {
        self.listen(channel);
        self.is_opening = true;
    }

    fn end_record(&mut self) {
        if let Some(Channel::Records(file)) = &mut self.channels[usize::from(self.listener)] {
            file.end_writing();
        }
    }

    /// The next byte, and the bits for ST.
    pub fn read(&mut self) -> (u8, u8) {
        if self.is_ignoring {
            return (RETURN, NOTHING_TO_READ);
        }
        let slot = &mut self.channels[usize::from(self.talker)];
        if self.talker == COMMAND_CHANNEL && slot.is_none() {
            *slot =
                Some(Channel::reading(std::mem::replace(&mut self.status, DosStatus::OK).text()));
        }
        let (bytes, position) = match slot {
            Some(Channel::Reading { bytes, position }) => (bytes, position),
            Some(Channel::Records(file)) => return file.read(&mut self.status),
            Some(Channel::Buffer(buffer)) => return buffer.read(),
            _ => return (RETURN, NOTHING_TO_READ),
        };
        let byte = bytes.get(*position).copied().unwrap_or(RETURN);
        *position += 1;
        if *position < bytes.len() {
            return (byte, 0);
        }
        *slot = None;
        (byte, END_OF_FILE)
    }

    pub fn write(&mut self, byte: u8) {
        match &mut self.channels[usize::from(self.listener)] {
            _ if self.is_ignoring => {}
            _ if self.listener == COMMAND_CHANNEL || self.is_opening => {
                self.command.extend((self.command.len() < LONGEST_COMMAND).then_some(byte));
            }
            Some(Channel::Writing(writer)) => writer.write(byte, &mut self.status),
            Some(Channel::Records(file)) => file.write(byte, &mut self.status),
            Some(Channel::Buffer(buffer)) => buffer.write(byte),
            _ => self.status = DosStatus::FILE_NOT_OPEN,
        }
    }

    /// Acts on what was sent: a record, a command, or the name of a file.
    pub fn obey(&mut self) -> Result {
        self.end_record();
        if self.command.is_empty() {
            return Ok(());
        }
        let channel = if self.is_opening { self.listener } else { COMMAND_CHANNEL };
        let result = self.open(channel, &self.command.clone());
        if result != Err(Trap::Again) {
            (self.command, self.is_opening) = (Vec::new(), false);
        }
        result
    }

    fn run_command(&mut self, command: &[u8]) -> Result {
        if command.is_empty() {
            return Ok(());
        }
        let command = command.strip_suffix(&[RETURN]).unwrap_or(command);
        let answer = self.attempt(|volume, channels| {
            if direct::is_direct(command) {
                direct::run(volume, channels, command)
            } else {
                commands::run(volume, command).map(Answer::DosStatus)
            }
        })?;
        match answer {
            Some(Answer::DosStatus(status)) => self.status = status,
            Some(Answer::Bytes(bytes)) => {
                self.channels[usize::from(COMMAND_CHANNEL)] = Some(Channel::reading(bytes))
            }
            None => {}
        }
        Ok(())
    }

    pub fn load(&mut self, name: &[u8]) -> Result<Option<Arc<[u8]>>> {
        self.open(LOAD_CHANNEL, name)?;
        Ok(match self.channels[usize::from(LOAD_CHANNEL)].take() {
            Some(Channel::Reading { bytes, .. }) => Some(bytes),
            _ => None,
        })
    }

    pub fn save(&mut self, name: &[u8], bytes: &[u8]) -> Result<bool> {
        let FileSpec { name, kind, replace, .. } = FileSpec::parse(name);
        self.set_status(DosStatus::OK);
        self.store(name, kind.unwrap_or(Kind::Program), bytes, Clash::replacing(replace), None)
    }

    /// Stands in for the drive's blinking light, so that nobody believes a lost file to be safe.
    fn warn_if_refused(&mut self, name: &[u8]) {
        let name = petscii::readable(name);
        if self.status == DosStatus::FILE_EXISTS {
            self.notices.add(format!(
                "{name} was not saved: it exists, and only the name \"@0:{name}\" replaces it"
            ));
        } else if self.status != DosStatus::OK {
            self.notices.add(format!("{name} was not saved: {}", self.status.message()));
        }
    }
}
