//! What a tape holds: blocks, most of them in pairs of a header and its data.

use std::sync::Arc;

use crate::board::font;
use crate::board::video::{DISPLAY_FILE, SCREEN_BYTES};

pub const HEADER_FLAG: u8 = 0x00;
pub const DATA_FLAG: u8 = 0xff;
pub const NAME_LENGTH: usize = 10;
const HEADER_LENGTH: usize = 17;
/// In a program's header, any line from this on means that it does not start itself.
pub const NO_LINE: u16 = 0x8000;
/// A block's length, with its flag and its checksum, must fit in two bytes.
pub const MOST_DATA: usize = 0xfffd;

/// A flag byte, the data, and a checksum.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Block(pub Arc<[u8]>);

impl Block {
    pub fn new(flag: u8, data: &[u8]) -> Self {
        let data = &data[..data.len().min(MOST_DATA)];
        let checksum = data.iter().fold(flag, |sum, byte| sum ^ byte);
        Self([&[flag], data, &[checksum]].concat().into())
    }

    pub fn is_intact(&self) -> bool {
        self.0.len() >= 2 && self.0.iter().fold(0, |sum, byte| sum ^ byte) == 0
    }

    /// The first so many bytes of its data, if it has that flag and they add up as a loader checks.
    pub fn data(&self, flag: u8, length: u16) -> Option<&[u8]> {
        let read = self.0.get(..usize::from(length) + 2)?;
        let is_good = read[0] == flag && read.iter().fold(0, |sum, byte| sum ^ byte) == 0;
        is_good.then(|| &read[1..=usize::from(length)])
    }

    /// What a header is known by.
    pub fn label(&self) -> Option<(Kind, [u8; NAME_LENGTH])> {
        self.header().map(|header| (header.kind, header.name))
    }

    pub fn header(&self) -> Option<Header> {
        RawHeader(*self.data(HEADER_FLAG, HEADER_LENGTH as u16)?.first_chunk()?).header()
    }
}

/// The bytes of a header, which machine code may have filled with anything.
pub struct RawHeader(pub [u8; HEADER_LENGTH]);

impl RawHeader {
    pub fn header(&self) -> Option<Header> {
        let (&kind, rest) = self.0.split_first()?;
        let (&name, words) = rest.split_first_chunk()?;
        let [length, first, second] =
            [0, 2, 4].map(|at| u16::from_le_bytes([words[at], words[at + 1]]));
        Some(Header { kind: *Kind::ALL.get(usize::from(kind))?, name, length, first, second })
    }

    pub fn of_code_at(mut self, address: u16) -> Self {
        self.0[0] = Kind::Code as u8;
        self.0[1 + NAME_LENGTH + 2..][..2].copy_from_slice(&address.to_le_bytes());
        self
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Program,
    Numbers,
    Characters,
    Code,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Program, Self::Numbers, Self::Characters, Self::Code];

    /// As the machine announces it.
    pub fn title(self) -> &'static str {
        ["Program", "Number array", "Character array", "Bytes"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Header {
    pub kind: Kind,
    pub name: [u8; NAME_LENGTH],
    pub length: u16,
    /// A program's first line, the address of code, or an array's name in the high byte.
    pub first: u16,
    /// The length of a program without its variables.
    pub second: u16,
}

impl Header {
    /// Cut, or padded with spaces.
    pub fn pad(name: &[u8]) -> [u8; NAME_LENGTH] {
        std::array::from_fn(|at| name.get(at).copied().unwrap_or(b' '))
    }

    pub fn of_screen(name: &[u8]) -> Self {
        let (name, length) = (Self::pad(name), SCREEN_BYTES);
        Self { kind: Kind::Code, name, length, first: DISPLAY_FILE, second: NO_LINE }
    }

    /// Without padding, or anything that cannot be shown as text.
    pub fn plain_name(&self) -> String {
        let plain = self.name.iter().filter(|code| (b' '..0x80).contains(code));
        plain.map(|&code| font::character(code)).collect::<String>().trim().to_owned()
    }

    pub fn with_data(self, data: &[u8]) -> [Block; 2] {
        let words = [self.length, self.first, self.second].map(u16::to_le_bytes);
        let bytes = [&[self.kind as u8], &self.name[..], words.as_flattened()].concat();
        [Block::new(HEADER_FLAG, &bytes), Block::new(DATA_FLAG, data)]
    }
}

/// A BASIC program as it is saved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Program {
    pub lines: Vec<u8>,
    pub variables: Vec<u8>,
    pub first_line: Option<u16>,
}

impl Program {
    pub fn from_tape(header: Header, data: &[u8]) -> Self {
        let (lines, variables) = data.split_at(data.len().min(header.second.into()));
        let first_line = Some(header.first).filter(|&line| line < NO_LINE);
        Self { lines: lines.to_vec(), variables: variables.to_vec(), first_line }
    }

    pub fn to_tape(&self, name: &[u8]) -> [Block; 2] {
        let data = [&self.lines[..], &self.variables].concat();
        let header = Header {
            kind: Kind::Program,
            name: Header::pad(name),
            length: data.len() as u16,
            first: self.first_line.unwrap_or(NO_LINE),
            second: self.lines.len() as u16,
        };
        header.with_data(&data)
    }
}
