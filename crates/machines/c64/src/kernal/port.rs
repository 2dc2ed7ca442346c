//! The RS-232 port, with nothing plugged in: what is sent goes to a text file, and nothing ever comes.

use super::channels::{RS_232, TRANSFER};
use super::{Kernal, at};
use crate::trap::{Result, Trap};

/// The addresses of the two buffers, a page each.
const BUFFERS: [u16; 2] = [247, 249];
const PAGE: u16 = 0x100;
/// Four bytes from the file's name: speed, parity and so on.
const SETTINGS: u16 = 659;
const STATUS: u16 = 663;
const NOTHING_RECEIVED: u8 = 0x08;

impl Kernal<'_> {
    /// The buffers come off the top of memory.
    pub(super) fn open_port(&mut self, name: &[u8]) {
        let ram = &mut self.board.ram;
        ram.write(SETTINGS, &name[..name.len().min(4)]);
        ram.set(STATUS, 0);
        for buffer in BUFFERS {
            if ram[buffer + 1] == 0 {
                ram.set_word(at::MEMORY_END, ram.word(at::MEMORY_END).wrapping_sub(PAGE));
                ram.set_word(buffer, ram.word(at::MEMORY_END));
            }
        }
    }

    pub(super) fn close_port(&mut self) {
        let ram = &mut self.board.ram;
        for buffer in BUFFERS {
            if ram[buffer + 1] != 0 {
                ram.set_word(at::MEMORY_END, ram.word(at::MEMORY_END).wrapping_add(PAGE));
                ram.set(buffer + 1, 0);
            }
        }
    }

    pub(super) fn send_to_port(&mut self, code: u8) {
        self.board.clock.charge(TRANSFER);
        self.devices.port.write_ascii(code);
        self.note_output();
    }

    pub(super) fn get_from_port(&mut self) -> u8 {
        self.board.ram.set(STATUS, self.board.ram[STATUS] | NOTHING_RECEIVED);
        0
    }

    /// CHRIN waits for a character from the port, and so for ever.
    pub fn wait_for_port(&mut self) -> Result {
        if self.board.ram[at::INPUT_DEVICE] != RS_232 {
            return Ok(());
        }
        self.board.idle();
        Err(Trap::Again)
    }

    /// READST. The port has a status of its own, which reading clears.
    pub fn status(&mut self) -> u8 {
        let ram = &mut self.board.ram;
        if ram[at::DEVICE] != RS_232 {
            return ram[at::STATUS];
        }
        let status = ram[STATUS];
        ram.set(STATUS, 0);
        status
    }
}
