//! BASIC's start, its errors, and the way of a typed line from the prompt into the program.

use super::entry::*;
use super::{Exit, Rom};
use crate::basic::{at, chrget, program};
use crate::cpu::{CARRY, NO_INTERRUPTS};
use crate::rom;
use crate::trap::{Error, Result};

/// The tokeniser gives the length of a whole line: its link, its number and its zero too.
const LINE_OVERHEAD: u8 = program::HEADER as u8 + 1;

impl Rom<'_> {
    pub(super) fn prompt_call(&mut self, address: u16) -> Result<Exit> {
        Ok(match address {
            MAIN => Exit::Through(at::PROMPT_VECTOR),
            MAIN_UNHOOKED => {
                self.basic().enter_prompt();
                Exit::Elsewhere
            }
            INLIN => {
                self.basic().read_line()?;
                self.cpu.set_xy(at::INPUT_BUFFER - 1);
                Exit::Return
            }
            MAIN_LINE_AT_XY | MAIN_LINE_READ => {
                if address == MAIN_LINE_AT_XY {
                    self.board.ram.set_word(at::TEXT, self.cpu.xy());
                }
                Exit::Call(chrget::ADVANCE, MAIN_FIRST_READ)
            }
            MAIN_FIRST_READ if self.cpu.a == 0 => Exit::Jump(MAIN),
            MAIN_FIRST_READ | MAIN_NOT_EMPTY | MAIN_CLASSIFY => {
                self.basic().enter_direct_mode();
                Exit::Jump(if self.cpu.flag(CARRY) { MAIN_DIRECT } else { MAIN1 })
            }
            MAIN_DIRECT => {
                self.basic().begin_command();
                Exit::Call(CRUNCH, MAIN_DIRECT_CRUNCHED)
            }
            MAIN_DIRECT_CRUNCHED => Exit::Through(at::STATEMENT_VECTOR),
            MAIN1 => {
                self.read_line_number()?;
                Exit::Jump(MAIN1_NUMBER_READ)
            }
            MAIN1_NUMBER_READ => Exit::Call(CRUNCH, MAIN1_CRUNCHED),
            MAIN1_CRUNCHED => {
                let length = self.cpu.y.saturating_sub(LINE_OVERHEAD);
                self.basic().store_typed_line(length)?;
                Exit::Jump(MAIN)
            }
            // What follows any change to the program.
            FINI => {
                self.basic().restart();
                Exit::Call(LNKPRG, MAIN)
            }
            QINLIN => {
                self.basic().prompt(b"?");
                Exit::Jump(INLIN)
            }
            // The end of INLIN, with the line's length in X.
            INLIN_END => {
                self.board.ram.set(at::INPUT_BUFFER + u16::from(self.cpu.x), 0);
                self.cpu.set_xy(at::INPUT_BUFFER - 1);
                if self.board.ram[at::CHANNEL] == 0 {
                    self.basic().new_line();
                }
                Exit::Return
            }
            CRUNCH => Exit::Through(at::TOKENISER_VECTOR),
            CRUNCH_UNHOOKED => {
                self.cpu.y = self.basic().tokenise_typed_line().wrapping_add(LINE_OVERHEAD);
                Exit::Return
            }
            _ => return self.start_call(address),
        })
    }

    /// The cold start with its stages, and the warm start.
    fn start_call(&mut self, address: u16) -> Result<Exit> {
        match address {
            COLD_START => return Ok(Exit::Call(INITV, COLD_START_MEMORY)),
            COLD_START_MEMORY => return Ok(Exit::Call(INITCZ, COLD_START_BANNER)),
            COLD_START_BANNER => return Ok(Exit::Call(INITMS, COLD_START_READY)),
            INITV => self.basic().restore_basic_vectors(),
            INITCZ => self.basic().lay_out_memory(),
            INITMS | INITMS_FREE => {
                if address == INITMS {
                    self.basic().put_message(rom::at::BANNER);
                }
                self.basic().put_free_memory();
                return Ok(Exit::Jump(SCRTCH));
            }
            COLD_START_READY | WARM_START => {
                self.cpu.set_flag(NO_INTERRUPTS, false);
                self.basic().abandon_channel();
                self.basic().empty_stack();
                self.basic().finish();
                return Ok(Exit::Elsewhere);
            }
            _ => return self.error_call(address),
        }
        Ok(Exit::Return)
    }

    fn error_call(&mut self, address: u16) -> Result<Exit> {
        let cpu = *self.cpu;
        let error = match address {
            ERROR => Error(cpu.x),
            // The KERNAL's error in A.
            KERNAL_ERROR if cpu.a == 0 => Error::BREAK,
            KERNAL_ERROR => Error(cpu.a),
            OMERR => Error::OUT_OF_MEMORY,
            INLIN_TOO_LONG | LSERR => Error::STRING_TOO_LONG,
            RGERR => Error::RETURN_WITHOUT_GOSUB,
            USERR => Error::UNDEFINED_STATEMENT,
            TMERR => Error::TYPE_MISMATCH,
            SNERR => Error::SYNTAX,
            BSERR => Error::BAD_SUBSCRIPT,
            FCERR => Error::ILLEGAL_QUANTITY,
            OVERR => Error::OVERFLOW,
            DV0ERR => Error::DIVISION_BY_ZERO,
            ERRDIR if !self.basic().is_direct() => return Ok(Exit::Return),
            ERRDIR | IDERR => Error::ILLEGAL_DIRECT,
            _ => return Ok(self.report_call(address)),
        };
        Err(error.into())
    }

    fn report_call(&mut self, address: u16) -> Exit {
        let cpu = *self.cpu;
        match address {
            ERROR_OR_READY | ERROR_UNHOOKED if cpu.x < 0x80 => self.basic().report(Error(cpu.x)),
            ERROR_IN_A => self.basic().report(Error(cpu.a)),
            // An error in the program's own words.
            ERROR_TEXT_PAGE | ERROR_TEXT => {
                if address == ERROR_TEXT_PAGE {
                    self.board.ram.set(at::POINTER + 1, cpu.a);
                }
                let text = self.board.ram.word(at::POINTER);
                self.basic().report_text(text);
            }
            ERROR_OR_READY | ERROR_UNHOOKED | READY => self.basic().ready(),
            WARM_READY | LIST_END | END_READY => self.basic().finish(),
            // Two lone RTS instructions, which one POKE can point the error vector at.
            ATN_RTS | INITAT_RTS => return Exit::Return,
            _ => return Exit::NotMine,
        }
        Exit::Elsewhere
    }
}
