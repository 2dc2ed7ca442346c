//! Blocks that machine code loads and saves.

use super::Served;
use crate::code::TapeVerb;
use crate::computer::Computer;
use crate::report::Report;
use crate::schedule::{Step, Task};
use crate::sysvar::{BORDCR, T_ADDR};
use crate::tape::{DATA_FLAG, Description};
use crate::z80::address::*;

/// In the order of the numbers that T ADDR holds for them.
const VERBS: [TapeVerb; 4] = [TapeVerb::Save, TapeVerb::Load, TapeVerb::Verify, TapeVerb::Merge];

/// The two entries at the sync pulse land within an instruction, and so take this for the port:
/// magenta, with the speaker on.
const STRAY_COLOUR: u8 = 0x3b;

impl Computer {
    pub(super) fn serve_tape(&mut self, routine: u16) -> Served {
        let hl = self.registers.hl;
        match routine {
            SAVE_BYTES | SAVE_BYTES_DIRECTLY => self.save_bytes()?,
            SIGNAL_SYNC | SIGNAL_SYNC_LATE => {
                self.registers.bc = STRAY_COLOUR.into();
                let [flag, _] = self.registers.af_alt.to_be_bytes();
                self.registers.hl = u16::from_be_bytes([flag, 0]);
                self.start(Task::Signal { byte: flag, bits_left: 8 })?;
            }
            SIGNAL_BIT | SIGNAL_HALF_BIT | SIGNAL_NEXT_BIT => self.finish_byte_of_signal()?,
            // A stands for the row of keys that has just been read, with SPACE in its lowest bit.
            SIGNAL_NEXT_BYTE if self.registers.a().is_multiple_of(2) => {
                self.registers.set_flags(false, false)
            }
            SIGNAL_NEXT_BYTE => self.send_signal()?,
            LOAD_BYTES => drop(self.load_bytes()?),
            LOAD_BYTES_RETURNING_TO_HL | LOAD_BYTES_PREPARED | LOAD_BYTES_LISTENING => {
                if routine == LOAD_BYTES_RETURNING_TO_HL {
                    self.return_by(hl);
                }
                self.registers.af = self.registers.af_alt;
                self.load_bytes()?;
            }
            LOAD_BLOCK | LOAD_DATA_BLOCK => {
                if routine == LOAD_DATA_BLOCK {
                    self.registers.set_a(DATA_FLAG);
                }
                if !self.load_bytes()? {
                    return Err(Report::TapeLoadingError.into());
                }
            }
            AFTER_TAPE => {
                self.write_ula(self.memory.byte(BORDCR) >> 3 & 7);
                self.registers.iff1 = true;
            }
            SAVE_DESCRIBED => self.save_described(&self.description(), hl, true)?,
            SAVE_DESCRIBED_AT_ONCE => {
                let address = self.pop_saved_word();
                self.save_described(&self.description(), address, false)?;
            }
            TRANSFER_DESCRIBED | LOAD_DESCRIBED => {
                self.transfer_described(self.description(), hl)?
            }
            TRANSFER_CODE_AT_BC => {
                let address = self.registers.bc;
                self.transfer_described(self.description().of_code_at(address), address)?;
            }
            _ => return Ok(None),
        }
        Ok(Some(()))
    }

    /// The header that IX points at.
    fn description(&self) -> Description {
        Description(self.memory.from(self.registers.ix).first_chunk().copied().unwrap_or_default())
    }

    fn transfer_described(&mut self, description: Description, address: u16) -> Step {
        self.registers.set_flags(true, false);
        match VERBS.get(usize::from(self.memory.byte(T_ADDR))).unwrap_or(&TapeVerb::Load) {
            TapeVerb::Save => self.save_described(&description, address, true),
            &verb => self.load_described(verb, &description, address),
        }
    }
}
