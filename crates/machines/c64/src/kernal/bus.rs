//! The serial bus, with the drive and a printer on it.

use super::channels::{DRIVE, NO_SECONDARY, NOT_PRESENT, PRINTER, TRANSFER};
use super::{Kernal, at};
use crate::trap::Result;

// What a secondary address asks for, in its top bits.
const CLOSE: u8 = 0xe0;
const OPEN: u8 = 0xf0;

impl Kernal<'_> {
    /// LISTEN or TALK.
    pub fn address(&mut self, device: u8) {
        self.board.clock.charge(TRANSFER);
        self.devices.drive.is_ignoring = device % 32 != DRIVE;
        self.devices.printer.is_listening = device % 32 == PRINTER;
        if !matches!(device % 32, DRIVE | PRINTER) {
            self.add_status(NOT_PRESENT);
        }
    }

    /// SECOND.
    pub fn address_listener(&mut self, secondary: u8) -> Result {
        let channel = secondary % 16;
        match secondary - channel {
            _ if self.devices.printer.is_listening => self.devices.printer.listen(secondary),
            _ if self.devices.drive.is_ignoring => {}
            CLOSE => self.devices.drive.close(channel)?,
            OPEN => self.devices.drive.listen_for_name(channel),
            _ => self.devices.drive.listen(channel),
        }
        self.board.clock.charge(TRANSFER);
        Ok(())
    }

    /// TKSA.
    pub fn address_talker(&mut self, secondary: u8) {
        self.board.clock.charge(TRANSFER);
        if !self.devices.drive.is_ignoring {
            self.devices.drive.talk(secondary % 16);
        }
    }

    /// CIOUT.
    pub fn transmit(&mut self, byte: u8) {
        self.board.clock.charge(TRANSFER);
        if self.devices.printer.is_listening {
            self.devices.printer.write(byte);
        } else {
            self.devices.drive.write(byte);
        }
        self.note_output();
    }

    /// ACPTR.
    pub fn receive(&mut self) -> u8 {
        self.board.clock.charge(TRANSFER);
        let (byte, status) = self.devices.drive.read();
        self.add_status(status);
        byte
    }

    /// UNLSN.
    pub fn unlisten(&mut self) -> Result {
        self.devices.drive.obey()?;
        self.note_output();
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
        match device {
            DRIVE => self.devices.drive.open(secondary % 16, &name)?,
            PRINTER => {}
            _ => return Err(self.absent()),
        }
        self.note_output();
        Ok(())
    }

    pub fn close_on_bus(&mut self) -> Result {
        let [_, secondary, device] = self.board.ram.bytes(at::FILE);
        if secondary == NO_SECONDARY {
            return Ok(());
        }
        self.address(device);
        self.address_listener(CLOSE | (secondary % 16))
    }

    /// What has been written waits for a number of frames, so each of those has to be seen.
    pub(super) fn note_output(&mut self) {
        self.devices.note_output();
        if self.devices.has_unstored() {
            self.board.watch_frames();
        }
    }

    fn add_status(&mut self, bits: u8) {
        self.board.ram.set(at::STATUS, self.board.ram[at::STATUS] | bits);
    }
}
