//! An open relative file: records of one length, read and written in any order.

use super::{DosStatus, END_OF_FILE};
use crate::formats::BLOCK_DATA;
use crate::petscii::RETURN;

/// What a record that has never been written starts with.
const UNUSED: u8 = 0xff;
/// A disk's blocks, less the six that list them. A file from a larger drive has no such limit.
const MOST_BYTES: usize = 658 * BLOCK_DATA;

#[derive(Clone, Debug, Hash)]
pub struct Records {
    pub name: Vec<u8>,
    length: usize,
    bytes: Vec<u8>,
    /// The current record, and the place in it, both from zero.
    record: usize,
    offset: usize,
    is_writing: bool,
    /// Since it was opened; and since it was last stored, and whether that succeeded.
    pub is_written: bool,
    pub is_changed: bool,
    pub is_stored: bool,
}

impl Records {
    /// From the file's bytes, of which the first is the length of a record.
    pub fn new(name: &[u8], file: &[u8]) -> Option<Self> {
        let (&length, bytes) =
            file.split_first().filter(|(length, _)| (1..UNUSED).contains(length))?;
        let length = usize::from(length);
        let mut bytes = bytes.to_vec();
        bytes.resize(bytes.len().next_multiple_of(length), 0);
        let mut records = Self {
            name: name.to_vec(),
            length,
            bytes,
            record: 0,
            offset: 0,
            is_writing: false,
            is_written: false,
            is_changed: false,
            is_stored: false,
        };
        records.extend();
        Some(records)
    }

    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    pub fn file(&self) -> Vec<u8> {
        [&[self.length as u8], &self.bytes[..]].concat()
    }

    /// Both count from one, and zero stands for one too.
    pub fn seek(&mut self, record: u16, place: u8) -> DosStatus {
        (self.record, self.offset) =
            (record.saturating_sub(1).into(), place.saturating_sub(1).into());
        if self.offset >= self.length {
            self.offset = 0;
            return DosStatus::RECORD_OVERFLOW;
        }
        if self.current().is_some() { DosStatus::OK } else { DosStatus::NO_RECORD }
    }

    fn current(&mut self) -> Option<&mut [u8]> {
        self.bytes.get_mut(self.record * self.length..(self.record + 1) * self.length)
    }

    /// The next byte and the bits for ST. A record ends at its last byte that is not zero.
    pub fn read(&mut self, status: &mut DosStatus) -> (u8, u8) {
        let offset = self.offset;
        let Some([byte, rest @ ..]) = self.current().and_then(|record| record.get(offset..)) else {
            *status = DosStatus::NO_RECORD;
            return (RETURN, END_OF_FILE);
        };
        let (byte, is_last) = (*byte, rest.iter().all(|&byte| byte == 0));
        self.offset += 1;
        if is_last {
            (self.record, self.offset) = (self.record + 1, 0);
        }
        (byte, if is_last { END_OF_FILE } else { 0 })
    }

    pub fn write(&mut self, byte: u8, status: &mut DosStatus) {
        self.extend();
        let offset = self.offset;
        match self.current().map(|record| record.get_mut(offset)) {
            None => return *status = DosStatus::FILE_TOO_LARGE,
            Some(None) => *status = DosStatus::RECORD_OVERFLOW,
            Some(Some(place)) => (*place, self.offset, *status) = (byte, offset + 1, DosStatus::OK),
        }
        (self.is_writing, self.is_written, self.is_changed) = (true, true, true);
    }

    /// One PRINT# writes one record, and the rest of it is cleared.
    pub fn end_writing(&mut self) {
        let offset = self.offset;
        if std::mem::take(&mut self.is_writing) {
            self.is_changed = true;
            self.current().into_iter().flatten().skip(offset).for_each(|byte| *byte = 0);
            (self.record, self.offset) = (self.record + 1, 0);
        }
    }

    /// Makes the current record exist, with all that fit in its last block.
    fn extend(&mut self) {
        let size = ((self.record + 1) * self.length).next_multiple_of(BLOCK_DATA);
        let has_room =
            size <= MOST_BYTES || self.size() > MOST_BYTES && self.record < u16::MAX.into();
        if self.current().is_none() && has_room {
            while self.bytes.len() + self.length <= size {
                self.bytes.push(UNUSED);
                self.bytes.resize(self.bytes.len() + self.length - 1, 0);
            }
            self.is_changed = true;
        }
    }
}
