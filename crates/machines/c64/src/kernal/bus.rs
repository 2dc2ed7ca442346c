//! The serial bus, on which the drive is the only device.

use super::channels::{DRIVE, NO_SECONDARY, NOT_PRESENT, TRANSFER};
use super::{Kernal, at};
use crate::trap::Result;

// What a secondary address asks for, in its top bits.
const CLOSE: u8 = 0xe0;
const OPEN: u8 = 0xf0;

impl Kernal<'_> {
    /// LISTEN or TALK.
    pub fn address(&mut self, device: u8) {
        self.board.clock.charge(TRANSFER);
        self.drive.is_ignoring = device % 32 != DRIVE;
        if self.drive.is_ignoring {
            self.add_status(NOT_PRESENT);
        }
    }

    /// SECOND.
    pub fn address_listener(&mut self, secondary: u8) -> Result {
        let channel = secondary % 16;
        match secondary - channel {
            _ if self.drive.is_ignoring => {}
            CLOSE => self.drive.close(channel)?,
            OPEN => self.drive.listen_for_name(channel),
            _ => self.drive.listen(channel),
        }
        self.board.clock.charge(TRANSFER);
        Ok(())
    }

    /// TKSA.
    pub fn address_talker(&mut self, secondary: u8) {
        self.board.clock.charge(TRANSFER);
        if !self.drive.is_ignoring {
            self.drive.talk(secondary % 16);
        }
    }

    /// CIOUT.
    pub fn transmit(&mut self, byte: u8) {
        self.board.clock.charge(TRANSFER);
        self.drive.write(byte);
    }

    /// ACPTR.
    pub fn receive(&mut self) -> u8 {
        self.board.clock.charge(TRANSFER);
        let (byte, status) = self.drive.read();
        self.add_status(status);
        byte
    }

    /// UNLSN.
    pub fn unlisten(&mut self) -> Result {
        self.drive.obey()?;
        self.board.clock.charge(TRANSFER);
        Ok(())
    }

    /// UNTLK.
    pub fn untalk(&mut self) {
        self.board.clock.charge(TRANSFER);
    }

    /// Sends the current file's name, if it has one.
    pub fn open_on_bus(&mut self) -> Result {
        let ([_, secondary, device], name) = (self.board.ram.bytes(at::FILE), self.name());
        if secondary == NO_SECONDARY || name.is_empty() {
            return Ok(());
        }
        self.board.ram.set(at::STATUS, 0);
        if device == DRIVE { self.drive.open(secondary % 16, &name) } else { Err(self.absent()) }
    }

    pub fn close_on_bus(&mut self) -> Result {
        let [_, secondary, device] = self.board.ram.bytes(at::FILE);
        if secondary == NO_SECONDARY {
            return Ok(());
        }
        self.address(device);
        self.address_listener(CLOSE | (secondary % 16))
    }

    fn add_status(&mut self, bits: u8) {
        self.board.ram.set(at::STATUS, self.board.ram[at::STATUS] | bits);
    }
}
