//! The RAM beneath the ROMs, into which programs copy them in order to change them.
//!
//! We lack most of the bytes, so all that is kept is that each was copied. A whole copy then works
//! as the ROM does, and one with changed code stops the program when it is used.

use typein_core::Unhashed;

use super::{SIZE, index, is_changeable, known_byte};
use crate::hardware::Ram;
use crate::trap::Missing;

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
pub struct Beneath {
    /// Empty until something is copied.
    origins: Vec<Origin>,
    /// For each ROM: its copy was found to be whole, and has not been written since.
    is_checked: Unhashed<[bool; 2]>,
}

impl Beneath {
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
    pub fn check(&mut self, ram: &Ram, address: u16) -> Result<(), Missing> {
        let Some(rom) = index(address).map(|index| index / SIZE) else { return Ok(()) };
        if self.is_checked.0[rom] {
            return Ok(());
        }
        let addresses = (address & !(SIZE as u16 - 1)..=u16::MAX).take(SIZE);
        if !addresses.clone().any(|address| self.hides(address)) {
            return Err(Missing::SwitchedOutRom);
        }
        let is_changed = |&address: &u16| match known_byte(address) {
            Some(byte) => ram[address] != byte && !is_changeable(address),
            None => self.origin(address) != Origin::Copied,
        };
        if let Some(address) = addresses.into_iter().find(is_changed) {
            return Err(Missing::ChangedRom(address));
        }
        self.is_checked.0[rom] = true;
        Ok(())
    }
}
