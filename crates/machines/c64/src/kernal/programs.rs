//! LOAD, VERIFY and SAVE. The tape and the drive hold the same files.

use super::channels::{DRIVE, SCREEN, TAPE, TRANSFER};
use super::{Kernal, at};
use crate::trap::{Error, Result};

const MISMATCH: u8 = 0x10;
const END_OF_FILE: u8 = 0x40;

impl Kernal<'_> {
    /// The name of the file to load or save.
    fn program_name(&mut self) -> Result<Vec<u8>> {
        let name = self.name();
        match self.board.ram[at::DEVICE] {
            TAPE => Ok(name),
            ..=SCREEN => Err(Error::ILLEGAL_DEVICE.into()),
            _ if name.is_empty() => Err(Error::MISSING_FILE_NAME.into()),
            DRIVE => Ok(name),
            _ => Err(self.absent()),
        }
    }

    pub fn announce(&mut self, action: &[u8], with_name: bool) {
        let name = if with_name { self.name() } else { Vec::new() };
        if self.board.ram[at::MESSAGES] >= 0x80 {
            self.put_all(&[b"\r", action, &name].concat());
        }
    }

    /// Loads at `address`, unless the secondary address asks for the file's own. Gives the end.
    pub fn load(&mut self, address: u16, only_verify: bool) -> Result<u16> {
        let name = self.program_name()?;
        let file = match self.board.ram[at::DEVICE] {
            TAPE => self.devices.drive.load_from_tape(&name)?,
            _ => self.devices.drive.load(&name)?,
        };
        self.announce(b"SEARCHING FOR ", true);
        let (own_address, bytes) =
            file.as_deref().and_then(<[u8]>::split_first_chunk).ok_or(Error::FILE_NOT_FOUND)?;
        self.announce(if only_verify { b"VERIFYING" } else { b"LOADING" }, false);
        let mut end = if self.board.ram[at::SECONDARY] == 0 {
            address
        } else {
            u16::from_le_bytes(*own_address)
        };
        let mut status = END_OF_FILE;
        for &byte in bytes.iter().take(0x1_0000 - usize::from(end)) {
            self.board.clock.charge(TRANSFER);
            if !only_verify {
                self.board.write(end, byte);
            } else if self.board.get(end) != byte {
                status |= MISMATCH;
            }
            end = end.wrapping_add(1);
        }
        self.board.ram.set(at::STATUS, status);
        self.board.ram.set_word(at::LOAD_END, end);
        Ok(end)
    }

    pub fn load_differed(&self) -> bool {
        self.board.ram[at::STATUS] & MISMATCH != 0
    }

    /// Whether the drive took the file. BASIC says nothing if it did not: its light blinks.
    pub fn save(&mut self, start: u16, end: u16) -> Result<bool> {
        let name = self.program_name()?;
        let bytes: Vec<u8> = start
            .to_le_bytes()
            .into_iter()
            .chain((start..end).map(|at| self.board.get(at)))
            .collect();
        let cycles = TRANSFER * bytes.len() as u32;
        let is_saved = match self.board.ram[at::DEVICE] {
            TAPE => self.devices.drive.save_to_tape(&name, &bytes)?,
            _ => self.devices.drive.save(&name, &bytes)?,
        };
        self.board.clock.charge(cycles);
        self.board.ram.set(at::STATUS, 0);
        self.announce(b"SAVING ", true);
        Ok(is_saved)
    }
}
