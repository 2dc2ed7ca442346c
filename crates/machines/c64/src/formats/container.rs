//! Any file that a user hands over, as the machine's files that it holds.

use typein_listing::{Diagnostic, Entry, EntryKind, SourceFile, code};

use super::archive::{self, P00_HEADER, T64};
use super::d64::Disk;
use super::{File, Kind, Place};
use crate::basic::PROGRAM_START;
use crate::devices::drive::name;
use crate::{listing, petscii};

/// Where BASIC starts on Commodore's machines. LOAD moves a program from any of them to the C64's.
const BASIC_STARTS: [u16; 6] = [PROGRAM_START, 0x0401, 0x1001, 0x1201, 0x1c01, 0x4001];

pub struct Container<'a> {
    source: &'a SourceFile,
    format: Format<'a>,
    items: Vec<Item>,
}

enum Format<'a> {
    /// A listing, or the bytes of one file.
    Bare,
    P00,
    Archive(T64<'a>),
    Disk(Disk),
}

struct Item {
    /// With no bytes if it has a fault.
    file: File,
    /// Completes "this file …".
    fault: Option<&'static str>,
    /// Its slot in the directory.
    slot: usize,
}

impl Item {
    fn whole(file: File, slot: usize) -> Self {
        Self { file, fault: None, slot }
    }

    fn faulty(name: Vec<u8>, fault: &'static str, slot: usize) -> Self {
        let file = File { name, kind: Kind::Program, bytes: Vec::new() };
        Self { file, fault: Some(fault), slot }
    }
}

pub fn damaged(file: &SourceFile, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(code::FORMAT, message).in_file(file)
}

pub fn disk(file: &SourceFile) -> Option<Disk> {
    Disk::new(file.bytes()).filter(|_| file.text().is_none() || file.extension() == "d64")
}

pub fn is_basic(bytes: &[u8]) -> bool {
    let address = bytes.first_chunk().map(|&address| u16::from_le_bytes(address));
    address.is_some_and(|address| BASIC_STARTS.contains(&address)) && listing::has_lines(bytes)
}

impl<'a> Container<'a> {
    pub fn open(source: &'a SourceFile, notes: &mut Vec<Diagnostic>) -> Result<Self, Diagnostic> {
        let (bytes, extension) = (source.bytes(), source.extension());
        let cut_short = || damaged(source, "this file's header is cut short");
        let (items, format) = if archive::is_t64(bytes) {
            let tape = T64::read(bytes).ok_or_else(cut_short)?;
            let item = |(slot, file)| match file {
                Ok(file) => Item::whole(file, slot),
                Err(name) => Item::faulty(name, "is a snapshot, or lies outside the archive", slot),
            };
            (tape.files().enumerate().map(item).collect(), Format::Archive(tape))
        } else if archive::is_p00(bytes) {
            let file = archive::read_p00(bytes, &extension).ok_or_else(cut_short)?;
            (vec![Item::whole(file, 0)], Format::P00)
        } else if let Some(disk) = disk(source) {
            (items_on(&disk), Format::Disk(disk))
        } else {
            (vec![Item::whole(bare(source, notes)?, 0)], Format::Bare)
        };
        Ok(Self { source, format, items })
    }

    pub fn disk(&self) -> Option<&Disk> {
        if let Format::Disk(disk) = &self.format { Some(disk) } else { None }
    }

    /// Whether it has a directory, in which a program may look for itself.
    pub fn is_volume(&self) -> bool {
        matches!(self.format, Format::Archive(_) | Format::Disk(_))
    }

    /// Those that can be read.
    pub fn files(&self) -> Vec<File> {
        let whole = self.items.iter().filter(|item| item.fault.is_none());
        whole.map(|item| item.file.clone()).collect()
    }

    pub fn entries(&self) -> Vec<Entry> {
        Entry::directory(self.items.iter().map(|Item { file, fault, .. }| {
            let kind = match file.kind {
                _ if fault.is_some() => EntryKind::Damaged,
                Kind::Program if is_basic(&file.bytes) => EntryKind::Program,
                Kind::Program => EntryKind::Code,
                _ => EntryKind::Data,
            };
            (petscii::readable(&file.name), kind, file.bytes.len())
        }))
    }

    /// The entry of that name, or else the first in BASIC, as `LOAD "*",8` nearly always finds.
    pub fn choose(&self, wanted: Option<&str>) -> Result<usize, Diagnostic> {
        let entries = self.entries();
        let first = |kind| entries.iter().position(|entry| entry.kind == kind);
        let usual = [EntryKind::Program, EntryKind::Code, EntryKind::Damaged];
        let index = match wanted {
            Some(name) => Some(Entry::find(&entries, name, self.source)?),
            None => usual.into_iter().find_map(first),
        };
        let index =
            index.ok_or_else(|| damaged(self.source, "there is no program in this file"))?;
        let fault = match entries[index].kind {
            EntryKind::Data => Some("is data, not a program"),
            _ => self.items[index].fault,
        };
        let refuse = |fault| damaged(self.source, format!("{} {fault}", entries[index].name));
        fault.map_or(Ok(index), |fault| Err(refuse(fault)))
    }

    pub fn program(&self, wanted: Option<&str>) -> Result<&File, Diagnostic> {
        Ok(&self.items[self.choose(wanted)?].file)
    }

    /// The file with other bytes for one program. `None` if they do not fit.
    pub fn exchange(self, index: usize, program: &[u8]) -> Option<Vec<u8>> {
        let slot = self.items[index].slot;
        Some(match self.format {
            Format::Bare => program.to_vec(),
            Format::P00 => [&self.source.bytes()[..P00_HEADER], program].concat(),
            Format::Archive(tape) => tape.exchange(slot, program)?.write(),
            Format::Disk(disk) => disk.exchange(slot, program)?.bytes().to_vec(),
        })
    }

    /// The file without what was deleted from it, if its format keeps such things.
    pub fn wiped(self) -> Option<Vec<u8>> {
        match self.format {
            Format::Bare | Format::P00 => None,
            Format::Archive(tape) => Some(tape.write()),
            Format::Disk(disk) => Some(disk.wiped().bytes().to_vec()),
        }
    }
}

fn items_on(disk: &Disk) -> Vec<Item> {
    let closed = disk.entries().into_iter().filter_map(|entry| {
        let Place::Disk(slot) = entry.place else { return None };
        Some(match disk.read(slot) {
            Some(bytes) => Item::whole(File { name: entry.name, kind: entry.kind, bytes }, slot),
            None => Item::faulty(entry.name, "is damaged: its chain of blocks is broken", slot),
        })
    });
    let unclosed = |(name, slot)| Item::faulty(name, "was never closed, so it is not whole", slot);
    closed.chain(disk.unclosed().into_iter().map(unclosed)).collect()
}

fn bare(source: &SourceFile, notes: &mut Vec<Diagnostic>) -> Result<File, Diagnostic> {
    let (bytes, extension) = (source.bytes(), source.extension());
    let is_listing = source.text().is_some_and(|text| {
        extension != "prg" || text.trim_start().starts_with(|first: char| first.is_ascii_digit())
    });
    let (kind, bytes) = match Kind::from_extension(&extension) {
        _ if extension == "d64" => {
            let message = format!("a disk image has 174,848 bytes, and this has {}", bytes.len());
            return Err(damaged(source, message));
        }
        _ if extension == "t64" => {
            return Err(damaged(source, "this does not start as a tape archive does"));
        }
        Some(kind) if kind != Kind::Program => (kind, bytes.to_vec()),
        _ if is_listing => (Kind::Program, listing::read(source, notes)?),
        _ => (Kind::Program, bytes.to_vec()),
    };
    Ok(File { name: name::from_host(source.stem()), kind, bytes })
}
