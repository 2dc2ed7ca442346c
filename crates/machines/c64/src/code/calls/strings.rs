//! Strings and variables.

use crate::basic::op::{Name, Type};
use crate::basic::{Text, at, token};
use crate::code::Exit;
use crate::code::processor::ZERO;
use crate::computer::Computer;
use crate::editor::Store;
use crate::trap::{Error, Outcome};

/// Where the next bytes of a string that is being made will go.
const FILLED: u16 = 53;
/// The address of the descriptor of a string that is to be copied there.
const SOURCE: u16 = 111;

impl Computer {
    pub(super) fn string_call(&mut self, address: u16) -> Outcome<Exit> {
        let (cpu, is_string) = (self.cpu, self.board.ram[at::IS_STRING] != 0);
        let pointed = Text { address: self.board.ram.word(at::POINTER), length: cpu.a };
        match address {
            0xb6a3 | 0xb782 | 0xb77c | 0xb7ad | 0xb78b if !is_string => {
                return Err(Error::TYPE_MISMATCH.into());
            }
            // FRESTR, FREFAC, FRETMP.
            0xb6a3 | 0xb6a6 => _ = self.free_string(),
            0xb6aa => {
                self.board.ram.set_word(at::DESCRIPTOR, cpu.ay());
                self.free_string();
            }
            // FRETMS drops a temporary's descriptor, and leaves its characters.
            0xb6db => {
                let is_dropped = self.storage().pop_temporary(cpu.ay());
                self.cpu.set_flag(ZERO, is_dropped);
            }
            // LEN1.
            0xb782 => {
                (self.cpu.y, self.cpu.x) = (self.free_string().length, 0);
                self.board.ram.set(at::IS_STRING, 0);
            }
            // GARBAG.
            0xb526 => self.storage().collect_garbage(),
            // GETSPA; STRINI and STRSPA also describe the space in the accumulator.
            0xb4f4 | 0xb475 | 0xb47d => {
                let space = self.storage().allocate(cpu.a)?;
                self.cpu.set_xy(space.address);
                self.board.ram.set_word(FILLED, space.address);
                if address != 0xb4f4 {
                    self.board.ram.set_bytes(at::ACCUMULATOR, space.descriptor());
                }
            }
            // MOVINS, MOVSTR and MOVDO fill that space.
            0xb67a | 0xb688 | 0xb68c => {
                let from = match address {
                    0xb67a => Text::at(&self.board.ram, self.board.ram.word(SOURCE)),
                    0xb688 => Text { address: cpu.xy(), ..pointed },
                    _ => pointed,
                };
                let to = self.board.ram.word(FILLED);
                self.storage().copy(from, to);
                self.board.ram.set_word(FILLED, to.wrapping_add(from.length.into()));
            }
            // PUTNEW.
            0xb4ca => {
                let text = Text::at(&self.board.ram, at::ACCUMULATOR);
                self.make_string(|storage| storage.temporary(text))?;
                self.publish_string();
            }
            // STRLIT.
            0xb487 => {
                let is_end = |&offset: &u8| {
                    matches!(self.board.get(cpu.ay().wrapping_add(offset.into())), 0 | b'"')
                };
                let text = Text {
                    address: cpu.ay(),
                    length: (0..u8::MAX).find(is_end).unwrap_or(u8::MAX),
                };
                self.make_string(|storage| storage.literal(text))?;
                self.publish_string();
            }
            // STR$ and CHR$ are called from within the expression reader, and return past it.
            0xb465 | 0xb468 | 0xb6ec => {
                self.adopt_value();
                self.function(if address == 0xb6ec { token::CHR } else { token::STR })?;
                self.publish_string();
                self.pull_return();
            }
            // VAL, and the setting of TI$, once their string has been freed.
            0xb7b5 => {
                self.basic.accumulator = self.value_of(pointed)?;
                self.publish_accumulator();
            }
            0xa9e7 => self.set_clock(Text { length: 6, ..pointed })?,
            _ => return self.variable_call(address),
        }
        Ok(Exit::Return)
    }

    fn variable_call(&mut self, address: u16) -> Outcome<Exit> {
        let kind = match address {
            // ORDVAR.
            0xb0e7 => {
                let name = Name::from_bytes(self.board.ram.bytes(at::NAME)).ok_or(Error::SYNTAX)?;
                let found = self.storage().find(name)?;
                self.cpu.set_ay(found);
                return Ok(Exit::Return);
            }
            // The last part of LET, for each type.
            0xa9c4 => Type::Integer,
            0xa9d6 | 0xbbd0 => Type::Float,
            0xa9da | 0xaa2c => Type::String,
            _ => return Ok(Exit::NotMine),
        };
        self.adopt_value();
        self.store(kind)?;
        Ok(Exit::Return)
    }

    /// Gives the current string's length in A, and its address in X and Y.
    pub(super) fn free_string(&mut self) -> Text {
        self.basic.string = self.board.ram.word(at::DESCRIPTOR);
        let text = self.take_string();
        self.board.ram.set_word(at::POINTER, text.address);
        self.cpu.set_xy(text.address);
        self.cpu.load(text.length);
        text
    }
}
