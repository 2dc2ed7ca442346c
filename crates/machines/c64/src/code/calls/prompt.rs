//! BASIC's start, its errors, and the way of a typed line from the prompt into the program.

use super::statements::NEW;
use crate::basic::{self, at, program};
use crate::code::Exit;
use crate::code::processor::{CARRY, NO_INTERRUPTS};
use crate::computer::Computer;
use crate::rom;
use crate::trap::{Error, Outcome};

// The stages that a typed line goes through. Wedges look for these on the stack, and jump to them.
const MAIN_LOOP: u16 = 0xa480;
const AFTER_FIRST_CHARACTER: u16 = 0xa48d;
const DIRECT_LINE: u16 = 0xa496;
const RUN_DIRECT_LINE: u16 = 0xa499;
const NUMBERED_LINE: u16 = 0xa49c;
const AFTER_NUMBER: u16 = 0xa49f;
const STORE_LINE: u16 = 0xa4a2;
const TOKENISE: u16 = 0xa579;

/// The tokeniser gives the length of a whole line: its link, its number and its zero too.
const LINE_OVERHEAD: u8 = program::HEADER as u8 + 1;

impl Computer {
    pub(super) fn prompt_call(&mut self, address: u16) -> Outcome<Exit> {
        Ok(match address {
            MAIN_LOOP => self.jump_through(at::PROMPT_VECTOR),
            0xa483 => {
                self.enter_prompt();
                Exit::Elsewhere
            }
            basic::READ_LINE => {
                self.read_line()?;
                self.cpu.set_xy(at::INPUT_BUFFER - 1);
                Exit::Return
            }
            0xa486 | basic::TAKE_LINE => {
                if address == 0xa486 {
                    self.go_to(self.cpu.xy());
                }
                self.read_through_wedge(AFTER_FIRST_CHARACTER)
            }
            AFTER_FIRST_CHARACTER if self.cpu.a == 0 => self.jump_to(MAIN_LOOP),
            AFTER_FIRST_CHARACTER | 0xa490 | 0xa494 => {
                self.enter_direct_mode();
                self.jump_to(if self.cpu.flag(CARRY) { DIRECT_LINE } else { NUMBERED_LINE })
            }
            DIRECT_LINE => {
                self.ending = None;
                self.call(TOKENISE, RUN_DIRECT_LINE)
            }
            RUN_DIRECT_LINE => self.jump_through(at::STATEMENT_VECTOR),
            NUMBERED_LINE => {
                self.read_line_number()?;
                self.jump_to(AFTER_NUMBER)
            }
            AFTER_NUMBER => self.call(TOKENISE, STORE_LINE),
            STORE_LINE => {
                self.store_typed_line(self.cpu.y.saturating_sub(LINE_OVERHEAD))?;
                self.jump_to(MAIN_LOOP)
            }
            // What follows any change to the program.
            0xa52a => {
                self.restart();
                self.call(0xa533, MAIN_LOOP)
            }
            // QINLIN.
            0xabf9 => {
                self.prompt(b"?");
                self.jump_to(basic::READ_LINE)
            }
            // The end of INLIN, with the line's length in X.
            0xaaca => {
                self.board.ram.set(at::INPUT_BUFFER + u16::from(self.cpu.x), 0);
                self.cpu.set_xy(at::INPUT_BUFFER - 1);
                if self.board.ram[at::CHANNEL] == 0 {
                    self.new_line();
                }
                Exit::Return
            }
            // CRUNCH.
            TOKENISE => self.jump_through(at::TOKENISER_VECTOR),
            0xa57c => {
                self.cpu.y = self.tokenise_typed_line().wrapping_add(LINE_OVERHEAD);
                Exit::Return
            }
            _ => return self.start_call(address),
        })
    }

    /// The cold start with its stages, and the warm start.
    fn start_call(&mut self, address: u16) -> Outcome<Exit> {
        match address {
            0xe394 => return Ok(self.call(0xe453, 0xe397)),
            0xe397 => return Ok(self.call(0xe3bf, 0xe39a)),
            0xe39a => return Ok(self.call(0xe422, 0xe39d)),
            0xe453 => self.restore_basic_vectors(),
            0xe3bf => self.lay_out_memory(),
            0xe422 | 0xe430 => {
                if address == 0xe422 {
                    self.put_message(rom::at::BANNER);
                }
                self.put_free_memory();
                return Ok(self.jump_to(NEW));
            }
            0xe39d | 0xe37b => {
                self.cpu.set_flag(NO_INTERRUPTS, false);
                self.abandon_channel();
                self.empty_stack();
                self.finish();
                return Ok(Exit::Elsewhere);
            }
            _ => return self.error_call(address),
        }
        Ok(Exit::Return)
    }

    fn error_call(&mut self, address: u16) -> Outcome<Exit> {
        let cpu = self.cpu;
        let error = match address {
            0xa437 => Error(cpu.x),
            // The KERNAL's error in A.
            0xe0f9 if cpu.a == 0 => Error::BREAK,
            0xe0f9 => Error(cpu.a),
            0xa435 => Error::OUT_OF_MEMORY,
            0xa571 | 0xb658 => Error::STRING_TOO_LONG,
            0xa8e0 => Error::RETURN_WITHOUT_GOSUB,
            0xa8e3 => Error::UNDEFINED_STATEMENT,
            0xad99 => Error::TYPE_MISMATCH,
            0xaf08 => Error::SYNTAX,
            0xb245 => Error::BAD_SUBSCRIPT,
            0xb248 => Error::ILLEGAL_QUANTITY,
            0xb97e => Error::OVERFLOW,
            0xbb8a => Error::DIVISION_BY_ZERO,
            // ERRDIR.
            0xb3a6 if !self.is_direct() => return Ok(Exit::Return),
            0xb3a6 | 0xb3ab => Error::ILLEGAL_DIRECT,
            _ => return Ok(self.report_call(address)),
        };
        Err(error.into())
    }

    fn report_call(&mut self, address: u16) -> Exit {
        let cpu = self.cpu;
        match address {
            0xe38b | 0xa43a if cpu.x < 0x80 => self.report(Error(cpu.x)),
            0xa43b => self.report(Error(cpu.a)),
            // An error in the program's own words.
            0xa445 | 0xa447 => {
                if address == 0xa445 {
                    self.board.ram.set(at::POINTER + 1, cpu.a);
                }
                self.report_text(self.board.ram.word(at::POINTER));
            }
            // READY.
            0xe38b | 0xa43a | 0xa474 => self.ready(),
            0xe386 | 0xa714 | 0xa854 => self.finish(),
            // Two lone RTS instructions, which one POKE can point the error vector at.
            0xe33d | 0xe3b9 => return Exit::Return,
            _ => return Exit::NotMine,
        }
        Exit::Elsewhere
    }
}
