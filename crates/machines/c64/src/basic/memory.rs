//! PEEK, POKE and WAIT.

use super::at;
use crate::computer::Computer;
use crate::hardware::Bank;
use crate::rom::Origin;
use crate::trap::{Missing, Outcome, Trap};
use crate::{Float, kernal};

const PEEK: u32 = 45;
const POKE: u32 = 22;
/// One turn of WAIT's loop.
const POLL: u32 = 14;

impl Computer {
    pub(super) fn peek(&mut self) -> Outcome<u8> {
        self.board.clock.charge(PEEK);
        let address = self.basic.accumulator.to_address(&mut self.board.clock)?;
        self.note_read(address);
        Ok(self.board.read(address)?)
    }

    /// A byte of the ROM that goes straight to the RAM beneath need not be known.
    pub(super) fn peek_to_poke(&mut self, origin: Origin) -> Outcome {
        let byte = match self.peek() {
            Err(Trap::Missing(Missing::RomByte(address)))
                if self.basic.words.last() == Some(&address) =>
            {
                self.basic.from_rom = Some(origin);
                // It only has to cost what a typical byte would.
                u8::MAX / 2
            }
            byte => byte?,
        };
        self.basic.accumulator = Float::from_word(byte.into(), &mut self.board.clock);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn poke(&mut self) -> Outcome {
        let (byte, address) = (self.basic.pop_word() as u8, self.basic.pop_word());
        self.board.clock.charge(POKE);
        self.board.ram.set_unwatched(at::WORD, address.to_le_bytes());
        match self.basic.from_rom.take() {
            Some(origin) => self.board.write_beneath(address, origin),
            None => self.board.write(address, byte),
        }
        self.has_own_keys |= address == kernal::at::KEY_COUNT && byte != 0;
        Ok(self.board.check_basic()?)
    }

    pub(super) fn wait(&mut self) -> Outcome {
        let [address, mask, inverted] = self.basic.words.last_chunk().copied().unwrap_or_default();
        self.note_read(address);
        while u16::from(self.board.read(address)?) & mask == inverted & mask {
            self.board.clock.charge(POLL);
            // Only an interrupt can change RAM.
            if self.board.bank(address) != Bank::Chips {
                self.board.idle();
            }
            if self.board.is_due() {
                return Err(Trap::Again);
            }
        }
        self.basic.words.truncate(self.basic.words.len().saturating_sub(3));
        Ok(())
    }
}
