//! Files, channels and the serial bus.

use super::entry::*;
use super::{Exit, Rom};
use crate::basic::op::FileOp;
use crate::cpu::{CARRY, NEGATIVE, ZERO};
use crate::kernal::at;
use crate::trap::{Error, Missing, Result, Trap};

/// Where LOAD keeps what it was given.
const LOAD_ADDRESS: u16 = 195;
const IS_VERIFYING: u16 = 147;

impl Rom<'_> {
    pub(super) fn file_call(&mut self, address: u16) -> Result<Exit> {
        // BASIC has entries of its own to some of these, which raise its errors.
        let (address, raises) = match address {
            BCHOUT => return Ok(Exit::Through(at::OUTPUT_VECTOR)),
            BCHIN => return Ok(Exit::Through(at::INPUT_VECTOR)),
            BGETIN => return Ok(Exit::Through(at::GET_VECTOR)),
            // The end of PRINT# and INPUT#.
            IODONE | IODONE_LOADED => return self.basic().release_channel().map(|()| Exit::Return),
            SAVE_NAMED => return self.basic().file(FileOp::Save).map(|_| Exit::Return),
            BSAVE => return Ok(Exit::Call(SAVE, BSAVE_DONE)),
            BSAVE_DONE if self.cpu.flag(CARRY) => return Ok(Exit::Jump(KERNAL_ERROR)),
            BSAVE_DONE => return Ok(Exit::Return),
            // A hook on CHROUT often saves A as the routine does, and goes on after that.
            CHROUT_PUSHED | CHROUT_DEVICE_READ | CHROUT_SCREEN => {
                self.cpu.a = self.cpu.pull(&self.board.ram);
                return Ok(Exit::Jump(if address == CHROUT_SCREEN { PRT } else { CHROUT }));
            }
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
                self.board.ram.set(IS_VERIFYING, cpu.a);
                return Ok(Exit::Jump(LOAD_FLAG_SET));
            }
            LOAD_FLAG_SET => {
                let only_verify = self.board.ram[IS_VERIFYING] != 0;
                let start = self.board.ram.word(LOAD_ADDRESS);
                let end = self.kernal().load(start, only_verify)?;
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
            // The nine errors have an entry each, three bytes apart.
            ERROR1..=ERROR9 | IO_ERROR
                if address == IO_ERROR || (address - ERROR1).is_multiple_of(3) =>
            {
                self.kernal().use_console();
                let number =
                    if address == IO_ERROR { cpu.a } else { (address - ERROR1) as u8 / 3 + 1 };
                return Err(Error(number).into());
            }
            SPMSG if self.board.ram[at::MESSAGES] < 0x80 => {}
            SPMSG | MSG => {
                let start = super::at::KERNAL_MESSAGES + u16::from(cpu.y);
                self.board.peek(start).ok_or(Missing::RomByte(start))?;
                let message = self.basic().marked_word(start);
                self.kernal().put_all(&message);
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
            OUTFN => kernal.put_all(&kernal.name()),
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
