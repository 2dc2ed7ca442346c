//! What is on a tape, by name.

use typein_listing::{Diagnostic, Entry, EntryKind, SourceFile, code};

use super::{Block, DATA_FLAG, Header, Kind, Program};
use crate::board::video::SCREEN_BYTES;

pub struct Directory<'a> {
    file: &'a SourceFile,
    blocks: &'a [Block],
    pub entries: Vec<Entry>,
    /// Of each entry's first block.
    places: Vec<usize>,
}

/// A header, its data, and its place on the tape.
pub struct Found<'a> {
    pub at: usize,
    pub header: Header,
    pub data: &'a [u8],
}

impl Found<'_> {
    pub fn program(&self) -> Program {
        Program::from_tape(self.header, self.data)
    }
}

pub fn bad_file(file: &SourceFile, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(code::FORMAT, message).in_file(file)
}

fn found(blocks: &[Block], at: usize) -> Option<Found<'_>> {
    let header = blocks[at].header()?;
    Some(Found { at, header, data: blocks.get(at + 1)?.data(DATA_FLAG, header.length)? })
}

impl<'a> Directory<'a> {
    pub fn new(file: &'a SourceFile, blocks: &'a [Block]) -> Self {
        let (mut items, mut places, mut at) = (Vec::new(), Vec::new(), 0);
        while let Some(block) = blocks.get(at) {
            places.push(at);
            let Some(header) = block.header() else {
                let kind = if block.is_intact() { EntryKind::Data } else { EntryKind::Damaged };
                at += 1;
                items.push((format!("block {at}"), kind, block.0.len().saturating_sub(2)));
                continue;
            };
            let kind = match header.kind {
                _ if found(blocks, at).is_none() => EntryKind::Damaged,
                Kind::Program => EntryKind::Program,
                Kind::Code if header.length == SCREEN_BYTES => EntryKind::Screen,
                Kind::Code => EntryKind::Code,
                Kind::Numbers | Kind::Characters => EntryKind::Data,
            };
            items.push((header.plain_name(), kind, header.length.into()));
            at += 1 + usize::from(blocks.get(at + 1).is_some_and(|next| next.header().is_none()));
        }
        Self { file, blocks, entries: Entry::directory(items), places }
    }

    fn header(&self, index: usize) -> Option<Header> {
        self.blocks[self.places[index]].header()
    }

    /// Whole or not.
    pub fn first_program(&self) -> Option<usize> {
        let is_program =
            |index: &usize| self.header(*index).is_some_and(|it| it.kind == Kind::Program);
        (0..self.entries.len()).find(is_program)
    }

    pub fn all(&self, kind: EntryKind) -> impl Iterator<Item = Found<'a>> {
        let places = self.entries.iter().zip(&self.places).filter(move |it| it.0.kind == kind);
        places.filter_map(|(_, &at)| found(self.blocks, at))
    }

    /// The entry of that name, of any kind, or else the first program.
    pub fn find(&self, name: Option<&str>) -> Result<Found<'a>, Diagnostic> {
        let index = match (name, self.first_program()) {
            (Some(name), _) => Entry::find(&self.entries, name, self.file)?,
            (None, Some(first)) => first,
            _ if self.blocks.first().is_some_and(|block| !block.is_intact()) => {
                let message = "the tape is damaged: the checksum of its first block is wrong";
                return Err(bad_file(self.file, message));
            }
            _ => return Err(self.no_program()),
        };
        let (at, name) = (self.places[index], &self.entries[index].name);
        found(self.blocks, at).ok_or_else(|| {
            let fault = match at + 1 < self.blocks.len() {
                _ if self.header(index).is_none() => return self.no_program(),
                true => "its length or checksum is wrong",
                false => "the file is cut short",
            };
            bad_file(self.file, format!("the program {name:?} is damaged: {fault}"))
        })
    }

    pub fn program(&self, name: Option<&str>) -> Result<Found<'a>, Diagnostic> {
        let found = self.find(name)?;
        if found.header.kind == Kind::Program {
            return Ok(found);
        }
        // Code often has the name of its loader, and may come before it.
        let mut namesakes = self.all(EntryKind::Program);
        namesakes.find(|it| it.header.name == found.header.name).ok_or_else(|| {
            bad_file(self.file, format!("{:?} is not a BASIC program", found.header.plain_name()))
        })
    }

    fn no_program(&self) -> Diagnostic {
        bad_file(self.file, "this holds no BASIC program, only code, a screen or data")
    }
}
