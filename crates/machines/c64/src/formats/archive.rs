//! Tape archives (`.t64`) and single files with a header (`.p00`).

use super::{File, Kind, unpadded};

const P00_MARK: &[u8] = b"C64File\0";
pub const P00_HEADER: usize = 26;
const PADDING: &[u8] = b"\0 \xa0";

const T64_HEADER: usize = 64;
const SLOT_COUNT: usize = 34;
/// More than any tape holds, and a bound on what a damaged one can claim.
const MOST_FILES: usize = 512;

// The fields of a slot of the directory, whose first byte is 0 if it is free.
const SLOT: usize = 32;
const ORDINARY_FILE: u8 = 1;
const START: usize = 2;
const END: usize = 4;
const OFFSET: usize = 8;
const NAME: usize = 16;

pub fn is_p00(bytes: &[u8]) -> bool {
    bytes.starts_with(P00_MARK)
}

/// The kind is not in the header: it is the extension's first letter.
pub fn read_p00(bytes: &[u8], extension: &str) -> Option<File> {
    let (header, contents) = bytes.split_at_checked(P00_HEADER)?;
    let is_meant = |kind: &Kind| extension.get(..1) == kind.extension().get(..1);
    let kind = Kind::ALL.into_iter().find(is_meant).unwrap_or(Kind::Program);
    let record_length = if kind == Kind::Relative { &header[P00_HEADER - 1..] } else { &[] };
    Some(File {
        name: unpadded(&header[8..24], PADDING),
        kind,
        bytes: [record_length, contents].concat(),
    })
}

pub fn is_t64(bytes: &[u8]) -> bool {
    bytes.starts_with(b"C64 tape") || bytes.starts_with(b"C64S tape")
}

#[derive(Clone)]
pub struct T64<'a> {
    header: &'a [u8],
    /// Those in use, each with its contents unless they lie outside the archive.
    slots: Vec<([u8; SLOT], Option<&'a [u8]>)>,
}

fn word(bytes: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]])
}

fn offset(slot: &[u8; SLOT]) -> usize {
    usize::from(word(slot, OFFSET)) | usize::from(word(slot, OFFSET + 2)) << 16
}

impl<'a> T64<'a> {
    /// Many archives have a wrong end address. So a file ends where the next begins at the latest,
    /// and not before its lines of BASIC do.
    pub fn read(bytes: &'a [u8]) -> Option<Self> {
        let (header, directory) = bytes.split_at_checked(T64_HEADER)?;
        let count = usize::from(word(header, SLOT_COUNT)).clamp(1, MOST_FILES);
        let mut all = Vec::new();
        for slot in directory.as_chunks::<SLOT>().0.iter().take(count) {
            let is_inside = |earlier: &&[u8; SLOT]| {
                earlier[0] != 0 && offset(earlier) == T64_HEADER + all.len() * SLOT
            };
            if all.iter().any(is_inside) {
                break;
            }
            all.push(slot);
        }
        let contents = |slot: &[u8; SLOT]| {
            let starts = all.iter().filter(|other| other[0] != 0).map(|other| offset(other));
            let next = starts.filter(|&other| other > offset(slot)).min().unwrap_or(usize::MAX);
            let stored = bytes.get(offset(slot)..next.min(bytes.len()))?;
            let claimed = word(slot, END).wrapping_sub(word(slot, START)).into();
            let length = basic_length(word(slot, START), stored).unwrap_or(0).max(claimed);
            Some(&stored[..length.min(stored.len())]).filter(|it| !it.is_empty())
        };
        let used = all.iter().filter(|slot| slot[0] != 0);
        Some(Self { header, slots: used.map(|&slot| (*slot, contents(slot))).collect() })
    }

    /// One for each slot in use: a file, or the name of what cannot be read as one.
    pub fn files(&self) -> impl Iterator<Item = Result<File, Vec<u8>>> {
        self.slots.iter().map(|(slot, contents)| {
            let name = unpadded(&slot[NAME..], PADDING);
            let Some(contents) = contents.filter(|_| slot[0] == ORDINARY_FILE) else {
                return Err(name);
            };
            Ok(File { name, kind: Kind::Program, bytes: [&slot[START..END], contents].concat() })
        })
    }

    /// `program` starts with its load address.
    pub fn exchange(mut self, index: usize, program: &'a [u8]) -> Option<Self> {
        let (address, contents) = program.split_at_checked(2)?;
        let slot = self.slots.get_mut(index)?;
        slot.0[START..END].copy_from_slice(address);
        slot.1 = Some(contents);
        Some(self)
    }

    /// With nothing of the slots that are free.
    pub fn write(&self) -> Vec<u8> {
        let count = self.slots.len().max(1);
        let (mut file, mut data) = (self.header.to_vec(), Vec::new());
        let counts = [count as u16, self.slots.len() as u16].map(u16::to_le_bytes);
        file[SLOT_COUNT..][..4].copy_from_slice(counts.as_flattened());
        for &(mut slot, contents) in &self.slots {
            if let Some(contents) = contents {
                let end = word(&slot, START).wrapping_add(contents.len() as u16);
                slot[END..][..2].copy_from_slice(&end.to_le_bytes());
            }
            let start =
                contents.map_or(u32::MAX, |_| (T64_HEADER + count * SLOT + data.len()) as _);
            slot[OFFSET..][..4].copy_from_slice(&start.to_le_bytes());
            file.extend(slot);
            data.extend(contents.unwrap_or_default());
        }
        file.resize(T64_HEADER + count * SLOT, 0);
        [file, data].concat()
    }
}

/// Of the lines that start these bytes, if their links lead to a proper end.
fn basic_length(address: u16, bytes: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        let link = word(bytes.get(at..at + 2)?, 0);
        if link == 0 {
            return Some(at + 2);
        }
        let next = usize::from(link.checked_sub(address)?);
        at = Some(next).filter(|&next| next > at + 4 && bytes.get(next - 1) == Some(&0))?;
    }
}
