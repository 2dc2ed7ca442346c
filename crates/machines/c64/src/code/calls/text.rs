//! Reading arguments from the program's text, and printing.

use crate::basic::op::{Argument, Entry};
use crate::basic::{Text, at};
use crate::code::processor::CARRY;
use crate::code::{AFTER_OPERAND, AFTER_USR, Exit, UNKNOWN_RETURN};
use crate::computer::{Activity, Computer};
use crate::rom;
use crate::trap::{Error, Missing, Outcome};

impl Computer {
    pub(super) fn text_call(&mut self, address: u16) -> Outcome<Exit> {
        let is_string = self.board.ram[at::IS_STRING] != 0;
        let has_more = |this: &mut Self| {
            this.read_character(false);
            !this.cpu.is_zero()
        };
        match address {
            // CHKCLS, CHKOPN, CHKCOM, SYNCHR.
            0xaef7 => self.expect(b')')?,
            0xaefa => self.expect(b'(')?,
            0xaefd => self.expect(b',')?,
            0xaeff => self.expect(self.cpu.a)?,
            // A comma that something must follow.
            0xe20e => {
                self.expect(b',')?;
                has_more(self).then_some(()).ok_or(Error::SYNTAX)?;
            }
            // At the end of the statement, the caller returns too.
            0xe206 if !has_more(self) => _ = self.pull_return(),
            0xe206 => {}
            // ISLETC.
            0xb113 => self.cpu.set_flag(CARRY, self.cpu.a.is_ascii_uppercase()),
            // CHKNUM, CHKSTR.
            0xad8d | AFTER_USR | 0xad8f if is_string != (address == 0xad8f) => {
                return Err(Error::TYPE_MISMATCH.into());
            }
            0xad8d | AFTER_USR | 0xad8f => {}
            // LINGET.
            0xa96b => self.read_line_number()?,
            // DATA, and the rest of a REM.
            0xa8f8 => self.read_text(|text| text.skip_statement()),
            0xa93b => self.read_text(|text| text.skip_line()),
            // DATAN and REMN give the distance to the end in Y, and ADDON goes that far.
            0xa906 | 0xa909 => {
                self.cpu.y = self.read_text(|text| {
                    let (end, cycles) =
                        if address == 0xa906 { text.statement_end() } else { text.line_end() };
                    text.clock.charge(cycles);
                    (end - text.position) as u8
                });
            }
            0xa8fb => _ = self.go_to(self.board.ram.word(at::TEXT).wrapping_add(self.cpu.y.into())),
            _ => return self.argument_call(address),
        }
        Ok(Exit::Return)
    }

    /// FRMEVL, GETBYT and their kin, which the interpreter serves.
    fn argument_call(&mut self, address: u16) -> Outcome<Exit> {
        match address {
            0xb7f1 | 0xe200 => self.expect(b',')?,
            0xb79b | 0xb1b2 | 0xae86 => self.read_character(true),
            0xaa9d => self.read_character(false),
            _ => {}
        }
        let argument = match address {
            0xad9e => Argument::Any,
            0xad8a => Argument::Number,
            0xaef1 => Argument::Parenthesised,
            0xb79b | 0xb79e | 0xb7f1 | 0xe200 => Argument::Byte,
            0xb1b2 | 0xb1b5 => Argument::Index,
            0xb7eb => Argument::AddressAndByte,
            0xb08b => Argument::Variable,
            0xaa9d | 0xaaa0 | 0xaaa2 | 0xaaa4 => Argument::PrintList,
            0xe1d4 => Argument::ProgramDetails,
            0xe219 => Argument::FileDetails,
            0xe257 => Argument::FileName,
            // EVAL, by way of its vector and after it; ISVAR.
            0xae83 => return Ok(self.jump_through(at::OPERAND_VECTOR)),
            0xae86 | 0xae8d | 0xaf28 => Argument::Operand,
            AFTER_OPERAND => {
                let is_string = self.adopt_value();
                return self.return_operand(is_string).map(|()| Exit::Elsewhere);
            }
            UNKNOWN_RETURN => return Err(Missing::InterpreterStack.into()),
            _ => return self.print_call(address),
        };
        self.activity = Activity::Enter(Entry::Argument(argument));
        Ok(Exit::Elsewhere)
    }

    fn print_call(&mut self, address: u16) -> Outcome<Exit> {
        let cpu = self.cpu;
        match address {
            // OUTDO, CRDO, OUTSPC, and OUTQST.
            0xab47 => self.put(cpu.a),
            0xaad7 => self.new_line(),
            0xab3b => self.blank(),
            0xab3f => self.put(b' '),
            0xab42 => self.put(crate::petscii::RIGHT),
            0xab45 => self.put(b'?'),
            // STROUT.
            0xab1e => {
                self.board.peek(cpu.ay()).ok_or(Missing::RomByte(cpu.ay()))?;
                self.put_message(cpu.ay());
            }
            // STRPRT, and the same once the string has been freed.
            0xab21 => {
                let text = self.free_string();
                self.put_stored(text);
            }
            0xab24 | 0xab25 => {
                let length = if address == 0xab24 { cpu.a } else { cpu.x };
                self.put_stored(Text { address: self.board.ram.word(at::POINTER), length });
            }
            // INPRT, the same without its IN, and LINPRT.
            0xbdc2 | 0xbdc9 => {
                if address == 0xbdc2 {
                    self.put_message(rom::at::IN);
                }
                self.put_whole_number(self.board.ram.word(at::LINE));
            }
            0xbdcd => self.put_whole_number(u16::from_be_bytes([cpu.a, cpu.x])),
            0xbdd1 => {
                self.put_whole_number(u16::from_be_bytes(
                    self.board.ram.bytes(at::ACCUMULATOR + 1),
                ));
            }
            _ => return Ok(Exit::NotMine),
        }
        Ok(Exit::Return)
    }

    pub(super) fn read_line_number(&mut self) -> Outcome {
        let number = self.read_text(|text| text.line_number()).ok_or(Error::SYNTAX)?;
        self.board.ram.set_word(at::WORD, number);
        self.read_character(false);
        Ok(())
    }

    fn expect(&mut self, byte: u8) -> Outcome {
        if self.board.ram[self.board.ram.word(at::TEXT)] != byte {
            return Err(Error::SYNTAX.into());
        }
        self.cpu.y = 0;
        self.read_character(true);
        Ok(())
    }
}
