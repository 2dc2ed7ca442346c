//! Files, channels and the serial bus.

use crate::code::Exit;
use crate::code::processor::{CARRY, NEGATIVE, ZERO};
use crate::computer::Computer;
use crate::kernal::at;
use crate::trap::{Outcome, Trap};

/// Where LOAD keeps the address that it was given.
const LOAD_ADDRESS: u16 = 195;

impl Computer {
    pub(super) fn file_call(&mut self, address: u16) -> Outcome<Exit> {
        // BASIC has entries of its own to some of these, which raise its errors.
        let (address, raises) = match address {
            0xe10c => return Ok(self.jump_through(at::OUTPUT_VECTOR)),
            0xe112 => return Ok(self.jump_through(at::INPUT_VECTOR)),
            0xe124 => return Ok(self.jump_through(at::GET_VECTOR)),
            // The end of PRINT# and INPUT#.
            0xabb5 | 0xabb7 => return self.release_channel().map(|()| Exit::Return),
            0xe118 => (0xf250, true),
            0xe11e => (0xf20e, true),
            0xe1c1 => (0xf34a, true),
            0xe1cc => (0xf291, true),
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

    fn channel_call(&mut self, address: u16) -> Outcome<Exit> {
        let cpu = self.cpu;
        match address {
            // SETLFS, SETNAM, OPEN, CLOSE, CHKIN, CHKOUT, CLRCHN, CLALL.
            0xfe00 => self.kernal().set_file(cpu.a, cpu.x, cpu.y),
            0xfdf9 => self.kernal().set_name(cpu.xy(), cpu.a),
            0xf34a => self.kernal().open()?,
            0xf291 => self.kernal().close(cpu.a)?,
            0xf20e => self.kernal().take_input_from(cpu.x)?,
            0xf250 => self.kernal().send_output_to(cpu.x)?,
            0xf333 => self.kernal().release_channels()?,
            0xf32f => self.kernal().forget_files(),
            // LOOKUP, the same for the file in A and with ST kept, and GETLFS.
            0xf30f | 0xf314 => {
                if address == 0xf30f {
                    self.board.ram.set(at::STATUS, 0);
                    self.cpu.a = cpu.x;
                }
                let number = self.cpu.a;
                let index = self.kernal().index_of(number);
                self.cpu.x = index.unwrap_or(u8::MAX);
                self.cpu.set_flag(ZERO, index.is_some());
                self.cpu.set_flag(NEGATIVE, index.is_none());
            }
            0xf31f => {
                self.kernal().select_index(cpu.x);
                self.cpu.load(self.board.ram[at::SECONDARY]);
            }
            // The tape asks for its keys, and they are pressed at once.
            0xf817 => self.kernal().put_all(b"\rPRESS PLAY ON TAPE\rOK\r"),
            0xf838 => self.kernal().put_all(b"PRESS RECORD & PLAY ON TAPE\rOK\r"),
            // CHROUT.
            0xf1ca => {
                self.kernal().put(cpu.a);
                self.cpu.load(cpu.a);
            }
            // CHRIN, GETIN, READST, ACPTR.
            0xf157 | 0xf13e | 0xf142 | 0xfe07 | 0xee13 => {
                let byte = match address {
                    0xf157 => self.next_in_line()?,
                    0xfe07 => self.kernal().status(),
                    0xee13 => self.kernal().receive(),
                    _ => self.kernal().get(),
                };
                self.cpu.load(byte);
            }
            // LOAD and SAVE go through their vectors.
            0xf49e => {
                self.board.ram.set_word(LOAD_ADDRESS, cpu.xy());
                return Ok(self.jump_through(at::LOAD_VECTOR));
            }
            0xf4a5 => {
                let start = self.board.ram.word(LOAD_ADDRESS);
                let end = self.kernal().load(start, cpu.a != 0)?;
                self.cpu.set_xy(end);
            }
            0xf5dd | 0xf5ea => {
                let ram = &mut self.board.ram;
                if address == 0xf5dd {
                    ram.set_word(at::LOAD_END, cpu.xy());
                    ram.set_word(at::SAVE_START, ram.word(cpu.a.into()));
                }
                return Ok(self.jump_through(at::SAVE_VECTOR));
            }
            0xf5ed => {
                let [start, end] = [at::SAVE_START, at::LOAD_END].map(|at| self.board.ram.word(at));
                self.kernal().save(start, end)?;
            }
            _ => return self.bus_call(address),
        }
        Ok(Exit::Return)
    }

    fn bus_call(&mut self, address: u16) -> Outcome<Exit> {
        let byte = self.cpu.a;
        let mut kernal = self.kernal();
        match address {
            // LISTEN and TALK, SECOND, TKSA, CIOUT, UNLSN, UNTLK.
            0xed0c | 0xed09 => kernal.address(byte),
            0xedb9 => kernal.address_listener(byte)?,
            0xedc7 => kernal.address_talker(byte),
            0xeddd => kernal.transmit(byte),
            0xedfe => kernal.unlisten()?,
            0xedef => kernal.untalk(),
            // What LOAD and SAVE say.
            0xf5af => kernal.announce(b"SEARCHING FOR ", true),
            0xf5d2 => kernal.announce(b"LOADING", false),
            0xf68f => kernal.announce(b"SAVING ", true),
            // Opening and closing the current file, without the table of files.
            0xf3d5 => kernal.open_on_bus()?,
            0xf642 => kernal.close_on_bus()?,
            _ => return Ok(Exit::NotMine),
        }
        Ok(Exit::Return)
    }
}
