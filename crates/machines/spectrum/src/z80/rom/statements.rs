//! BASIC for machine code: statements whose operands are on the calculator's stack, and reading
//! parameters from the line that is running.

use super::Served;
use crate::code::Command;
use crate::computer::Computer;
use crate::number::{BadNumber, Number};
use crate::report::Report;
use crate::schedule::{Step, Task};
use crate::sysvar::{CH_ADD, NUMERIC_RESULT};
use crate::token::{self, ENTER};
use crate::z80::address::*;

const LONGEST_NUMBER: u16 = 256;

fn command_at(routine: u16) -> Option<Command> {
    Some(match routine {
        BORDER => Command::Border,
        CIRCLE => Command::Circle,
        ARC => Command::Arc,
        LINE | LINE_BY_STACK => Command::Line,
        PLOT => Command::Plot,
        CLS => Command::Cls,
        CONTINUE => Command::Continue,
        PAUSE => Command::Pause,
        RESTORE => Command::Restore,
        POKE => Command::Poke,
        OUT => Command::Out,
        RANDOMIZE => Command::Randomize,
        OPEN => Command::Open,
        CLOSE => Command::Close,
        _ => return None,
    })
}

impl Computer {
    pub(super) fn serve_statements(&mut self, routine: u16) -> Served {
        match routine {
            GO_TO => {
                let line = self.pop();
                self.go_to(line)?;
            }
            GO_TO_HL | GO_TO_HL_UNCHECKED => {
                self.jump_to(self.registers.hl, self.registers.de.to_be_bytes()[0]);
            }
            RESTORE_BC => self.restore(self.registers.bc),
            _ => return command_at(routine).map(|it| self.command_now(it)).transpose(),
        }
        Ok(Some(()))
    }

    pub(super) fn serve_parameters(&mut self, routine: u16) -> Served {
        let (a, place) = (self.registers.a(), self.memory.word(CH_ADD));
        match routine {
            GET_CHARACTER => self.look_at(self.skip_spaces(place)),
            NEXT_CHARACTER => self.pass_character(),
            NEXT_BYTE => self.look_at(place.wrapping_add(1)),
            BYTE_AFTER_HL => self.look_at(self.registers.hl.wrapping_add(1)),
            BYTE_AT_HL => self.look_at(self.registers.hl),
            PASS_HIDDEN_NUMBER if a == token::NUMBER => {
                self.registers.hl = self.registers.hl.wrapping_add(1 + Number::SIZE as u16);
                self.registers.set_a(self.memory.byte(self.registers.hl));
            }
            PASS_HIDDEN_NUMBER => self.registers.set_flags(false, false),
            READ_NUMBER | READ_WHOLE_NUMBER => self.read_digits(place, routine == READ_NUMBER)?,
            IS_DIGIT => self.registers.set_flags(!a.is_ascii_digit(), false),
            IS_LETTER => self.registers.set_flags(a.is_ascii_alphabetic(), false),
            IS_LETTER_OR_DIGIT => self.registers.set_flags(a.is_ascii_alphanumeric(), false),
            IS_STATEMENT_END => self.registers.set_flags(false, matches!(a, ENTER | b':')),
            // Machine code never runs while a line's syntax is being checked.
            IS_CHECKING_SYNTAX | END_SYNTAX_CHECK => self.registers.set_flags(false, false),

            EXPRESSION => self.evaluate_and(GET_CHARACTER)?,
            STRING_EXPRESSION => self.evaluate_and(REQUIRE_STRING)?,
            NUMBER_EXPRESSION | NEXT_NUMBER_EXPRESSION => {
                if routine == NEXT_NUMBER_EXPRESSION {
                    self.pass_character();
                }
                self.evaluate_and(REQUIRE_NUMBER)?;
            }
            TWO_NUMBERS | NEXT_TWO_NUMBERS => {
                if routine == NEXT_TWO_NUMBERS {
                    self.pass_character();
                }
                self.go_on_with(SECOND_NUMBER);
                self.evaluate_and(REQUIRE_NUMBER)?;
            }
            SECOND_NUMBER if a == b',' => self.go_on_with(NEXT_NUMBER_EXPRESSION),
            REQUIRE_NUMBER if self.memory.flag(NUMERIC_RESULT) => self.look_at(place),
            REQUIRE_STRING if !self.memory.flag(NUMERIC_RESULT) => self.look_at(place),
            SECOND_NUMBER | REQUIRE_NUMBER | REQUIRE_STRING => return Err(Report::Nonsense.into()),
            _ => return Ok(None),
        }
        Ok(Some(()))
    }

    /// Moves CH ADD and HL to a character, and puts it in A.
    pub(super) fn look_at(&mut self, address: u16) {
        self.memory.set_word(CH_ADD, address);
        self.registers.hl = address;
        self.registers.set_a(self.memory.byte(address));
    }

    pub(super) fn pass_character(&mut self) {
        self.look_at(self.skip_spaces(self.memory.word(CH_ADD).wrapping_add(1)));
    }

    /// Puts the number that is spelled at an address on the stack, and moves past it.
    fn read_digits(&mut self, address: u16, may_have_fraction: bool) -> Result<(), Report> {
        let mut text = self.memory.slice(address, LONGEST_NUMBER).to_vec();
        if !may_have_fraction {
            text.truncate(text.iter().take_while(|code| code.is_ascii_digit()).count());
        }
        let (number, length) = self.calculator().parse(&text).map_err(|BadNumber(why, _)| why)?;
        self.push(number);
        self.look_at(address.wrapping_add(length as u16));
        Ok(())
    }

    /// Evaluates the expression at CH ADD, and then goes on with another routine.
    fn evaluate_and(&mut self, routine: u16) -> Step {
        self.go_on_with(routine);
        self.start(Task::Expression)
    }
}
