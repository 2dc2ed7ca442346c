//! The signal of bytes being saved, as sound and as the border's colour.
//!
//! Programs jump into the middle of the ROM's routine for the effect. With no leader before it, it
//! is nothing that a tape could load.

use crate::computer::Computer;
use crate::keyboard::layout::Matrix;
use crate::schedule::{Step, Task};

/// T-states for each half of a zero; a one takes twice as long.
const PULSE: u64 = 855;
/// What the port is given in the first half of each bit. The second has whatever is in C.
const BLUE: u8 = 1;
/// What the routine's count of a delay is left at, if SPACE ends it.
const DELAY_LEFT: u8 = 49;

impl Computer {
    /// Sends DE bytes from IX, and their parity, or fewer if SPACE is pressed.
    pub fn send_signal(&mut self) -> Step {
        let [mut parity, _] = self.registers.hl.to_be_bytes();
        let byte = match self.registers.de {
            0xff00.. => return self.end_signal(0),
            0 => parity,
            _ => self.read_for_program(self.registers.ix),
        };
        parity ^= byte;
        self.registers.hl = u16::from_be_bytes([parity, 0]);
        self.start(Task::Signal { byte, bits_left: 8 })
    }

    pub fn send_bit(&mut self, byte: u8, bits_left: u8) -> Step {
        for half in [BLUE, self.registers.c()] {
            self.charge(PULSE << (byte >> 7));
            self.write_ula(half);
        }
        if bits_left > 1 {
            return self.start(Task::Signal { byte: byte << 1, bits_left: bits_left - 1 });
        }
        self.registers.de = self.registers.de.wrapping_sub(1);
        self.registers.ix = self.registers.ix.wrapping_add(1);
        self.keyboard.note_poll();
        if self.keyboard.matrix.has(Matrix::SPACE) {
            return self.end_signal(DELAY_LEFT);
        }
        self.send_signal()
    }

    /// The same from within the byte in L, whose bits end at the lowest one that is set.
    pub fn finish_byte_of_signal(&mut self) -> Step {
        let byte = self.registers.hl as u8;
        self.start(Task::Signal {
            byte,
            bits_left: 7_u8.saturating_sub(byte.trailing_zeros() as u8),
        })
    }

    fn end_signal(&mut self, delay: u8) -> Step {
        self.registers.bc = u16::from_be_bytes([delay, self.registers.c()]);
        Ok(())
    }
}
