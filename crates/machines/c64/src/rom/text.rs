//! Reading arguments from the program's text, and printing.

use super::entry::*;
use super::{Exit, Rom};
use crate::basic::chrget::{ADVANCE, FETCH, TEST_DIGIT, TEST_LETTER, TEST_SPACE, has_wedge};
use crate::basic::op::{Argument, Entry};
use crate::basic::{Text, UNKNOWN_RETURN, at};
use crate::control::Activity;
use crate::cpu::CARRY;
use crate::rom;
use crate::trap::{Error, Missing, Result};

impl Rom<'_> {
    pub(super) fn chrget_call(&mut self, address: u16) -> Exit {
        if matches!(address, ADVANCE | FETCH) && !has_wedge(&mut self.board.ram) {
            self.basic().read_character(address == ADVANCE);
            return Exit::Return;
        }
        let text = self.board.ram.word(at::TEXT);
        let next = match (address, self.cpu.a) {
            (ADVANCE, _) => {
                self.basic().go_to(text.wrapping_add(1));
                FETCH
            }
            (FETCH, _) => {
                self.cpu.load(self.board.ram[text]);
                TEST_LETTER
            }
            (TEST_LETTER, ..b':') => TEST_SPACE,
            (TEST_SPACE, b' ') => ADVANCE,
            (TEST_SPACE, _) => TEST_DIGIT,
            (_, byte) => {
                self.basic().classify(byte);
                return Exit::Return;
            }
        };
        Exit::Jump(next)
    }

    pub(super) fn text_call(&mut self, address: u16) -> Result<Exit> {
        let is_string = self.board.ram[at::IS_STRING] != 0;
        let has_more = |this: &mut Self| {
            this.basic().read_character(false);
            !this.cpu.is_zero()
        };
        match address {
            CHKCLS => self.expect(b')')?,
            CHKOPN => self.expect(b'(')?,
            CHKCOM => self.expect(b',')?,
            SYNCHR => self.expect(self.cpu.a)?,
            // A comma that something must follow.
            CMMERR => {
                self.expect(b',')?;
                has_more(self).then_some(()).ok_or(Error::SYNTAX)?;
            }
            // At the end of the statement, the caller returns too.
            DEFLT if !has_more(self) => _ = self.cpu.pull_return(&self.board.ram),
            DEFLT => {}
            ISLETC => self.cpu.set_flag(CARRY, self.cpu.a.is_ascii_uppercase()),
            CHKNUM | AFTER_USR | CHKSTR if is_string != (address == CHKSTR) => {
                return Err(Error::TYPE_MISMATCH.into());
            }
            CHKNUM | AFTER_USR | CHKSTR => {}
            LINGET => self.read_line_number()?,
            // DATA, and the rest of a REM.
            DATA => self.basic().read_text(|text| text.skip_statement()),
            REM => self.basic().read_text(|text| text.skip_line()),
            // DATAN and REMN give the distance to the end in Y, and ADDON goes that far.
            DATAN | REMN => {
                self.cpu.y = self.basic().read_text(|text| {
                    let (end, cycles) =
                        if address == DATAN { text.statement_end() } else { text.line_end() };
                    text.clock.charge(cycles);
                    (end - text.position) as u8
                });
            }
            ADDON => {
                let ram = &mut self.board.ram;
                ram.set_word(at::TEXT, ram.word(at::TEXT).wrapping_add(self.cpu.y.into()));
            }
            _ => return self.argument_call(address),
        }
        Ok(Exit::Return)
    }

    /// FRMEVL, GETBYT and their kin, which the interpreter serves.
    fn argument_call(&mut self, address: u16) -> Result<Exit> {
        match address {
            COMBYT | COMBYT_KERNAL => self.expect(b',')?,
            GTBYTC | INTIDX | EVAL_UNHOOKED => self.basic().read_character(true),
            PRINT_AGAIN => self.basic().read_character(false),
            _ => {}
        }
        let argument = match address {
            FRMEVL => Argument::Any,
            FRMNUM => Argument::Number,
            PARCHK => Argument::Parenthesised,
            GTBYTC | GETBYT | COMBYT | COMBYT_KERNAL => Argument::Byte,
            INTIDX | INTIDX_FIRST_READ => Argument::Index,
            GETNUM => Argument::AddressAndByte,
            PTRGET => Argument::Variable,
            PRINT_AGAIN | PRINT | PRINT_MORE | PRINT_ITEM => Argument::PrintList,
            SLPARA => Argument::ProgramDetails,
            OCPARA => Argument::FileDetails,
            FILE_NAME => Argument::FileName,
            // EVAL, by way of its vector and after it; ISVAR.
            EVAL => return Ok(Exit::Through(at::OPERAND_VECTOR)),
            EVAL_UNHOOKED | EVAL_FIRST_READ | ISVAR => Argument::Operand,
            AFTER_OPERAND => {
                let is_string = self.basic().adopt_value();
                return self.basic().return_operand(is_string).map(|()| Exit::Elsewhere);
            }
            UNKNOWN_RETURN => return Err(Missing::InterpreterStack.into()),
            _ => return self.print_call(address),
        };
        self.control.activity = Activity::Enter(Entry::Argument(argument));
        Ok(Exit::Elsewhere)
    }

    fn print_call(&mut self, address: u16) -> Result<Exit> {
        let (cpu, ram) = (*self.cpu, &self.board.ram);
        let (pointer, line) = (ram.word(at::POINTER), ram.word(at::LINE));
        let stored = u16::from_be_bytes(ram.bytes(at::ACCUMULATOR + 1));
        match address {
            OUTDO => self.basic().put(cpu.a),
            CRDO => self.basic().new_line(),
            OUTSPC => self.basic().blank(),
            OUT_SPACE => self.basic().put(b' '),
            OUT_RIGHT => self.basic().put(crate::petscii::RIGHT),
            OUTQST => self.basic().put(b'?'),
            STROUT => {
                self.board.peek(cpu.ay()).ok_or(Missing::RomByte(cpu.ay()))?;
                self.basic().put_message(cpu.ay());
            }
            // STRPRT, and the same once the string has been freed.
            STRPRT => {
                let text = self.basic().free_string();
                self.basic().put_stored(text);
            }
            STRPRT_FREED | STRPRT_LENGTH_IN_X => {
                let length = if address == STRPRT_FREED { cpu.a } else { cpu.x };
                self.basic().put_stored(Text { address: pointer, length });
            }
            // INPRT, the same without its IN, and LINPRT.
            INPRT | INPRT_NUMBER => {
                if address == INPRT {
                    self.basic().put_message(rom::at::IN);
                }
                self.basic().put_whole_number(line);
            }
            LINPRT => self.basic().put_whole_number(u16::from_be_bytes([cpu.a, cpu.x])),
            LINPRT_STORED => self.basic().put_whole_number(stored),
            _ => return Ok(Exit::NotMine),
        }
        Ok(Exit::Return)
    }

    pub(super) fn read_line_number(&mut self) -> Result {
        let number = self.basic().read_text(|text| text.line_number())?;
        self.board.ram.set_word(at::WORD, number);
        self.basic().read_character(false);
        Ok(())
    }

    fn expect(&mut self, byte: u8) -> Result {
        if self.board.ram[self.board.ram.word(at::TEXT)] != byte {
            return Err(Error::SYNTAX.into());
        }
        self.cpu.y = 0;
        self.basic().read_character(true);
        Ok(())
    }
}
