//! Files that are being written: storing them as they grow, and when they are closed.

use typein_listing::limits::FILE_BYTES;

use super::{Attempt, Channel, Clash, DosStatus, Drive, Failure, Volume};
use crate::formats::Kind;
use crate::petscii::readable;
use crate::trap::Result;

/// A sequential file, or a program that is written as one.
#[derive(Clone, Debug, Hash)]
pub struct Writer {
    pub name: Vec<u8>,
    pub kind: Kind,
    clash: Clash,
    /// When it appends, only those that are not stored yet.
    bytes: Vec<u8>,
    length: usize,
    is_changed: bool,
    is_stored: bool,
    /// It will replace a file, which has to stay whole until this one is. So until then it is
    /// stored as a draft, under another name.
    spares_old: bool,
    draft: Option<Vec<u8>>,
}

impl Writer {
    pub fn new(name: &[u8], kind: Kind, clash: Clash, has_old: bool) -> Self {
        let (bytes, length, is_changed, is_stored, draft) = Default::default();
        let spares_old = has_old && clash == Clash::Replace;
        let name = name.to_vec();
        Self { name, kind, clash, bytes, length, is_changed, is_stored, spares_old, draft }
    }

    /// One byte too many is kept, so that the file is refused and not cut short.
    pub fn write(&mut self, byte: u8, status: &mut DosStatus) {
        if self.bytes.len() > FILE_BYTES {
            return *status = DosStatus::DISK_FULL;
        }
        self.bytes.push(byte);
        (self.length, self.is_changed) = (self.length + 1, true);
    }

    fn store_draft(&self, volume: &mut Volume) -> Attempt<Vec<u8>> {
        match &self.draft {
            Some(name) => {
                volume.write(name, self.kind, &self.bytes, Clash::Replace).map(|_| name.clone())
            }
            None => volume.write_aside(&self.name, "NEW", self.kind, self.bytes.clone()),
        }
    }
}

impl Channel {
    fn unstored_size(&self) -> Option<usize> {
        match self {
            Self::Writing(writer) => writer.is_changed.then_some(writer.length),
            Self::Records(file) => file.is_changed.then(|| file.size()),
            _ => None,
        }
    }

    /// What to tell of a file that will never be closed.
    fn left_open(&self) -> Option<String> {
        let (name, place) = match self {
            Self::Writing(Writer { name, draft: Some(draft), .. }) => {
                (name, format!("as {}, beside the old file", readable(draft)))
            }
            Self::Writing(Writer { name, is_stored: true, .. }) => (name, "so far".to_owned()),
            Self::Records(file) if file.is_stored => (&file.name, "so far".to_owned()),
            _ => return None,
        };
        Some(format!("{} was left open: its records are kept {place}", readable(name)))
    }
}

impl Drive {
    pub fn unstored_size(&self) -> Option<usize> {
        self.channels.iter().flatten().filter_map(Channel::unstored_size).max()
    }

    /// No operation is waiting for the host.
    pub fn is_idle(&self) -> bool {
        self.volume.is_idle()
    }

    pub fn flush(&mut self) -> Result {
        (0..self.channels.len()).try_for_each(|channel| self.flush_channel(channel))
    }

    pub fn warn_of_open_files(&mut self) {
        let notices = self.channels.iter().flatten().filter_map(Channel::left_open);
        notices.for_each(|notice| self.notices.add(notice));
    }

    /// Frees a channel for another file, whether or not its last was closed.
    pub(super) fn vacate(&mut self, channel: u8) -> Result {
        self.flush_channel(channel.into())?;
        let old = self.channels[usize::from(channel)].take();
        old.as_ref().and_then(Channel::left_open).into_iter().for_each(|it| self.notices.add(it));
        Ok(())
    }

    /// Leaves the drive's status as it is, unless the file is refused.
    fn flush_channel(&mut self, index: usize) -> Result {
        let unstored = self.channels[index].as_ref().filter(|it| it.unstored_size().is_some());
        let Some(mut channel) = unstored.cloned() else { return Ok(()) };
        match &mut channel {
            Channel::Writing(writer) if writer.spares_old => {
                let draft = self.run(|volume, _| writer.store_draft(volume))?;
                if let Err(status) = draft {
                    let (name, cause) = (readable(&writer.name), status.message());
                    self.notices.add(format!("{name} cannot be kept before it is closed: {cause}"));
                }
                (writer.draft, writer.is_changed) = (draft.ok().or(writer.draft.take()), false);
            }
            Channel::Writing(writer) => {
                if self.store(&writer.name, writer.kind, &writer.bytes, writer.clash, None)? {
                    writer.is_stored = true;
                    match writer.clash {
                        Clash::Append => writer.bytes.clear(),
                        // Whole each time, so that it cannot mix with a file that another copy of
                        // typein has since written under its name.
                        _ => writer.clash = Clash::Replace,
                    }
                }
                writer.is_changed = false;
            }
            Channel::Records(file) => {
                file.is_stored =
                    self.store(&file.name, Kind::Relative, &file.file(), Clash::Replace, None)?;
                file.is_changed = false;
            }
            _ => {}
        }
        self.channels[index] = Some(channel);
        Ok(())
    }

    pub(super) fn close_file(&mut self, index: usize) -> Result {
        if matches!(&self.channels[index], Some(Channel::Writing(it)) if it.draft.is_some()) {
            // If the old file cannot be replaced, the draft is all that there will be.
            self.flush_channel(index)?;
        }
        let is_stored = match self.channels[index].clone() {
            Some(Channel::Writing(Writer { name, kind, bytes, clash, draft, .. })) => {
                self.store(&name, kind, &bytes, clash, draft.as_deref())?
            }
            Some(Channel::Records(file))
                if file.is_changed || file.is_written && !file.is_stored =>
            {
                self.store(&file.name, Kind::Relative, &file.file(), Clash::Replace, None)?
            }
            Some(Channel::Records(file)) => file.is_stored,
            _ => false,
        };
        match self.channels[index].take() {
            _ if is_stored => self.set_status(DosStatus::OK),
            Some(Channel::Writing(Writer { name, draft: Some(draft), .. })) => {
                self.notices.add(format!(
                    "the new {} is kept as {}",
                    readable(&name),
                    readable(&draft)
                ));
            }
            _ => {}
        }
        Ok(())
    }

    /// Writes a whole file, in the place of its draft if it has one. Only a refusal is reported.
    pub(super) fn store(
        &mut self,
        name: &[u8],
        kind: Kind,
        bytes: &[u8],
        clash: Clash,
        draft: Option<&[u8]>,
    ) -> Result<bool> {
        let written = self.run(|volume, _| {
            let mut drafts = draft.map_or(Ok(Vec::new()), |draft| volume.entries_like(draft))?;
            drafts.retain(|entry| Some(&entry.name[..]) == draft && entry.kind == kind);
            // An image changes all at once, and may need the room. In a folder the draft goes last.
            let (before, after) = drafts.split_at(volume.image().map_or(0, |_| drafts.len()));
            volume.delete(before)?;
            let aside = volume.write(name, kind, bytes, clash)?;
            volume.delete(after).map(|_| aside)
        })?;
        match &written {
            Ok(None) => {}
            Ok(Some(aside)) => {
                let (name, aside) = (readable(name), readable(aside));
                self.notices.add(format!(
                    "{name} had been changed meanwhile: that version is kept as {aside}"
                ));
            }
            Err(status) => {
                self.set_status(*status);
                self.warn_if_refused(name);
            }
        }
        Ok(written.is_ok())
    }

    /// Adds to a printer's text file in the host's folder. If that is missing, full or protected,
    /// it begins another. Gives the name and the size.
    pub fn spool(&mut self, stem: &str, file: &str, text: &str) -> Result<Option<(String, usize)>> {
        let written = self.run(|volume, _| match volume.append_text(file, text) {
            Err(Failure::Refused(_)) => volume.new_text(stem, text),
            written => written,
        })?;
        self.notices.add(match &written {
            Ok((name, _)) => format!("what the program printed is in {name}"),
            Err(status) => format!("what the program printed is not kept: {}", status.message()),
        });
        Ok(written.ok())
    }
}
