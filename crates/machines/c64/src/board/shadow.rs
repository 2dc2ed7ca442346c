//! The ROMs as far as we know them, and their shadow: the RAM beneath, into which programs copy them in order to change them.
//!
//! We lack most of the bytes, so all that is kept is that each was copied. A whole copy then works
//! as the ROM does, and one with changed code stops the program when it is used.

use std::ops::RangeInclusive;

use typein_core::Unhashed;

use super::Ram;
use crate::trap::Missing;

pub const LOW_ROM: u16 = 0xa000;
pub const HIGH_ROM: u16 = 0xe000;
const SIZE: usize = 0x2000;

/// The place of an address among the 16 KB of both ROMs.
fn index(address: u16) -> Option<usize> {
    let offset = usize::from(address) % SIZE;
    match address >> 12 {
        0xa | 0xb => Some(offset),
        0xe | 0xf => Some(SIZE + offset),
        _ => None,
    }
}

#[derive(Debug)]
pub struct RomImage {
    bytes: Vec<Option<u8>>,
    /// The parts of a copy in RAM that may be changed, because we too read them from there.
    changeable: &'static [RangeInclusive<u16>],
}

impl RomImage {
    pub fn empty(changeable: &'static [RangeInclusive<u16>]) -> Self {
        Self { bytes: vec![None; 2 * SIZE], changeable }
    }

    pub fn add(&mut self, start: u16, bytes: impl IntoIterator<Item = u8>) {
        for (byte, index) in bytes.into_iter().zip(index(start).unwrap_or_default()..) {
            self.bytes[index] = Some(byte);
        }
    }

    pub fn byte(&self, address: u16) -> Option<u8> {
        self.bytes[index(address)?]
    }
}

/// Where a byte of that RAM came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    Program,
    /// It is the ROM's byte above it, whatever that is.
    Copied,
    /// It was worked out from that byte.
    Derived,
}

#[derive(Clone, Debug, Default, Hash)]
pub struct Shadow {
    /// Empty until something is copied.
    origins: Vec<Origin>,
    /// For each ROM: its copy was found to be whole, and has not been written since.
    is_checked: Unhashed<[bool; 2]>,
}

impl Shadow {
    /// Whether the byte in RAM stands for one that we do not know.
    #[inline]
    pub fn hides(&self, address: u16) -> bool {
        !self.origins.is_empty() && self.origin(address) != Origin::Program
    }

    fn origin(&self, address: u16) -> Origin {
        index(address).and_then(|index| self.origins.get(index)).copied().unwrap_or(Origin::Program)
    }

    #[inline]
    pub fn note_write(&mut self, address: u16, origin: Origin) {
        if self.origins.is_empty() && origin == Origin::Program {
            return;
        }
        if let Some(index) = index(address) {
            self.origins.resize(2 * SIZE, Origin::Program);
            self.origins[index] = origin;
            self.is_checked.0[index / SIZE] = false;
        }
    }

    /// Whether our routines can stand in for the copy of the ROM that `address` lies in.
    pub fn check(&mut self, image: &RomImage, ram: &Ram, address: u16) -> Result<(), Missing> {
        let Some(rom) = index(address).map(|index| index / SIZE) else { return Ok(()) };
        if self.is_checked.0[rom] {
            return Ok(());
        }
        let addresses = (address & !(SIZE as u16 - 1)..=u16::MAX).take(SIZE);
        if !addresses.clone().any(|address| self.hides(address)) {
            return Err(Missing::SwitchedOutRom);
        }
        let is_changed = |&address: &u16| match image.byte(address) {
            Some(byte) => {
                ram[address] != byte && !image.changeable.iter().any(|part| part.contains(&address))
            }
            None => self.origin(address) != Origin::Copied,
        };
        if let Some(address) = addresses.into_iter().find(is_changed) {
            return Err(Missing::ChangedRom(address));
        }
        self.is_checked.0[rom] = true;
        Ok(())
    }
}
