//! Reading and writing the 64 KB.

use crate::board::Board;

pub const RAM: u16 = 0x4000;
/// The display shares the lower 16 KB of RAM, and makes the processor wait for them.
pub const CONTENDED: std::ops::Range<u16> = RAM..0x8000;
pub const SIZE: usize = 0x1_0000;
/// Lets a few bytes be read at once, at any address.
pub const SLACK: usize = 32;

/// One bit of a byte.
#[derive(Clone, Copy)]
pub struct Flag {
    pub address: u16,
    pub mask: u8,
}

impl Board {
    #[inline]
    pub fn byte(&self, address: u16) -> u8 {
        self.bytes[usize::from(address)]
    }

    #[inline]
    pub fn word(&self, address: u16) -> u16 {
        let at = usize::from(address);
        u16::from_le_bytes([self.bytes[at], self.bytes[at + 1]])
    }

    #[inline]
    pub fn flag(&self, flag: Flag) -> bool {
        self.byte(flag.address) & flag.mask != 0
    }

    /// From an address to the top of memory.
    #[inline]
    pub fn bytes_from(&self, address: u16) -> &[u8] {
        &self.bytes[usize::from(address)..SIZE]
    }

    /// Cut short at the top of memory.
    #[inline]
    pub fn slice(&self, address: u16, length: u16) -> &[u8] {
        let rest = self.bytes_from(address);
        &rest[..rest.len().min(usize::from(length))]
    }

    /// From where one word points to where another does.
    pub fn between(&self, start: u16, end: u16) -> &[u8] {
        self.slice(self.word(start), self.word(end).saturating_sub(self.word(start)))
    }

    /// As every write, it does nothing to the ROM.
    #[inline]
    pub fn set(&mut self, address: u16, value: u8) {
        if address >= RAM {
            self.bytes[usize::from(address)] = value;
        }
    }

    #[inline]
    pub fn set_word(&mut self, address: u16, value: u16) {
        if address >= RAM {
            self.bytes[usize::from(address)..][..2].copy_from_slice(&value.to_le_bytes());
        }
    }

    #[inline]
    pub fn set_flag(&mut self, flag: Flag, on: bool) {
        let others = self.byte(flag.address) & !flag.mask;
        self.set(flag.address, if on { others | flag.mask } else { others });
    }

    /// Empty if it starts in ROM, and cut short at the top of memory.
    #[inline]
    pub fn slice_mut(&mut self, address: u16, length: usize) -> &mut [u8] {
        let start = usize::from(address);
        let end = if address < RAM { start } else { SIZE.min(start + length) };
        &mut self.bytes[start..end]
    }

    #[inline]
    pub fn write(&mut self, address: u16, bytes: &[u8]) {
        let room = self.slice_mut(address, bytes.len());
        room.copy_from_slice(&bytes[..room.len()]);
    }

    /// The two stretches may overlap.
    #[inline]
    pub fn copy(&mut self, from: u16, to: u16, length: u16) {
        let length = usize::from(length).min(SIZE - usize::from(from.max(to)));
        if to >= RAM {
            self.bytes.copy_within(usize::from(from)..usize::from(from) + length, usize::from(to));
        }
    }

    #[inline]
    pub fn chunk<const N: usize>(&self, address: u16) -> [u8; N] {
        self.bytes[usize::from(address)..].first_chunk().copied().unwrap_or([0; N])
    }

    #[inline]
    pub fn chunk_mut<const N: usize>(&mut self, address: u16) -> Option<&mut [u8; N]> {
        self.bytes[usize::from(address)..].first_chunk_mut().filter(|_| address >= RAM)
    }
}
