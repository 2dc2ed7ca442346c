//! PEEK, POKE and WAIT.

use super::{Basic, at};
use crate::board::{Bank, Origin};
use crate::trap::{Missing, Result, Trap};
use crate::{Float, kernal};

const PEEK: u32 = 36;
const POKE: u32 = 16;
/// One turn of WAIT's loop.
const POLL: u32 = 14;

impl Basic<'_> {
    pub(super) fn peek(&mut self) -> Result<u8> {
        self.board.clock.charge(PEEK);
        let address = self.state.accumulator.to_address(&mut self.board.clock)?;
        self.io.console.note_read(address, self.board.clock, self.board.ram.word(at::LINE));
        Ok(self.board.read(address)?)
    }

    /// A byte of the ROM that goes straight to the RAM beneath need not be known.
    pub(super) fn peek_to_poke(&mut self, origin: Origin) -> Result {
        let byte = match self.peek() {
            Err(Trap::Missing(Missing::RomByte(address)))
                if self.state.words.last() == Some(&address) =>
            {
                self.state.from_rom = Some(origin);
                // It only has to cost what a typical byte would.
                u8::MAX / 2
            }
            byte => byte?,
        };
        self.state.accumulator = Float::from_word(byte.into(), &mut self.board.clock);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn poke(&mut self) -> Result {
        let (byte, address) = (self.state.pop_word() as u8, self.state.pop_word());
        self.board.clock.charge(POKE);
        self.board.ram.set_unwatched(at::WORD, address.to_le_bytes());
        match self.state.from_rom.take() {
            Some(origin) => self.board.write_beneath(address, origin),
            None => self.board.write(address, byte),
        }
        self.io.console.has_own_keys |= address == kernal::at::KEY_COUNT && byte != 0;
        Ok(self.board.check_roms()?)
    }

    pub(super) fn wait(&mut self) -> Result {
        let [address, mask, inverted] = self.state.words.last_chunk().copied().unwrap_or_default();
        self.io.console.note_read(address, self.board.clock, self.board.ram.word(at::LINE));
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
        self.state.words.truncate(self.state.words.len().saturating_sub(3));
        Ok(())
    }
}
