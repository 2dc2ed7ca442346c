//! Files, channels and the serial bus.

use super::entry::*;
use super::{Exit, Rom};
use crate::cpu::{CARRY, NEGATIVE, ZERO};
use crate::kernal::at;
use crate::trap::{Result, Trap};

/// Where LOAD keeps the address that it was given.
const LOAD_ADDRESS: u16 = 195;

impl Rom<'_> {
    pub(super) fn file_call(&mut self, address: u16) -> Result<Exit> {
        // BASIC has entries of its own to some of these, which raise its errors.
        let (address, raises) = match address {
            BCHOUT => return Ok(Exit::Through(at::OUTPUT_VECTOR)),
            BCHIN => return Ok(Exit::Through(at::INPUT_VECTOR)),
            BGETIN => return Ok(Exit::Through(at::GET_VECTOR)),
            // The end of PRINT# and INPUT#.
            IODONE | IODONE_LOADED => return self.basic().release_channel().map(|()| Exit::Return),
            BCKOUT => (CHKOUT, true),
            BCKIN => (CHKIN, true),
            BOPEN => (OPEN, true),
            BCLOSE => (CLOSE, true),
            _ => (address, false),
        };
        // The KERNAL reports an error in A, with the carry set.
        match self.channel_call(address) {
            Ok(Exit::Return) => self.cpu.set_flag(CARRY, false),
            Err(Trap::Error(error)) if !raises => {
                self.cpu.load(error.0);
                self.cpu.set_flag(CARRY, true);
            }
            other => return other,
        }
        Ok(Exit::Return)
    }

    fn channel_call(&mut self, address: u16) -> Result<Exit> {
        let cpu = *self.cpu;
        match address {
            SETLFS => self.kernal().set_file(cpu.a, cpu.x, cpu.y),
            SETNAM => self.kernal().set_name(cpu.xy(), cpu.a),
            OPEN => self.kernal().open()?,
            CLOSE => self.kernal().close(cpu.a)?,
            CHKIN => self.kernal().take_input_from(cpu.x)?,
            CHKOUT => self.kernal().send_output_to(cpu.x)?,
            CLRCHN => self.kernal().release_channels()?,
            CLALL => self.kernal().forget_files(),
            // LOOKUP, the same for the file in A and with ST kept, and GETLFS.
            LOOKUP | LOOKUP_A => {
                if address == LOOKUP {
                    self.board.ram.set(at::STATUS, 0);
                    self.cpu.a = cpu.x;
                }
                let number = self.cpu.a;
                let index = self.kernal().index_of(number);
                self.cpu.x = index.unwrap_or(u8::MAX);
                self.cpu.set_flag(ZERO, index.is_some());
                self.cpu.set_flag(NEGATIVE, index.is_none());
            }
            GETLFS => {
                self.kernal().select_index(cpu.x);
                self.cpu.load(self.board.ram[at::SECONDARY]);
            }
            // The tape asks for its keys, and they are pressed at once.
            CSTE1 => self.kernal().put_all(b"\rPRESS PLAY ON TAPE\rOK\r"),
            CSTE2 => self.kernal().put_all(b"PRESS RECORD & PLAY ON TAPE\rOK\r"),
            CHROUT => {
                self.kernal().put(cpu.a);
                self.cpu.load(cpu.a);
            }
            CHRIN | GETIN | GETIN_KEYBOARD | READST | ACPTR => {
                let byte = match address {
                    CHRIN => self.kernal().read()?,
                    READST => self.kernal().status(),
                    ACPTR => self.kernal().receive(),
                    _ => self.kernal().get(),
                };
                self.cpu.load(byte);
            }
            // LOAD and SAVE go through their vectors.
            LOAD => {
                self.board.ram.set_word(LOAD_ADDRESS, cpu.xy());
                return Ok(Exit::Through(at::LOAD_VECTOR));
            }
            LOAD_UNHOOKED => {
                let start = self.board.ram.word(LOAD_ADDRESS);
                let end = self.kernal().load(start, cpu.a != 0)?;
                self.cpu.set_xy(end);
            }
            SAVE | SAVE_RANGE_SET => {
                let ram = &mut self.board.ram;
                if address == SAVE {
                    ram.set_word(at::LOAD_END, cpu.xy());
                    ram.set_word(at::SAVE_START, ram.word(cpu.a.into()));
                }
                return Ok(Exit::Through(at::SAVE_VECTOR));
            }
            SAVE_UNHOOKED => {
                let [start, end] = [at::SAVE_START, at::LOAD_END].map(|at| self.board.ram.word(at));
                self.kernal().save(start, end)?;
            }
            _ => return self.bus_call(address),
        }
        Ok(Exit::Return)
    }

    fn bus_call(&mut self, address: u16) -> Result<Exit> {
        let byte = self.cpu.a;
        let mut kernal = self.kernal();
        match address {
            LISTEN | TALK => kernal.address(byte),
            SECOND => kernal.address_listener(byte)?,
            TKSA => kernal.address_talker(byte),
            CIOUT => kernal.transmit(byte),
            UNLSN => kernal.unlisten()?,
            UNTLK => kernal.untalk(),
            // What LOAD and SAVE say.
            LUKING => kernal.announce(b"SEARCHING FOR ", true),
            LODING => kernal.announce(b"LOADING", false),
            SAVING => kernal.announce(b"SAVING ", true),
            // Opening and closing the current file, without the table of files.
            OPENI => kernal.open_on_bus()?,
            CLSEI => kernal.close_on_bus()?,
            _ => return Ok(Exit::NotMine),
        }
        Ok(Exit::Return)
    }
}
