//! Finding the variable whose name is at CH ADD.

use super::Served;
use crate::code::{Initial, LongName};
use crate::computer::Computer;
use crate::cost;
use crate::report::Report;
use crate::sysvar::{CH_ADD, NUMERIC_RESULT};
use crate::z80::address::*;

impl Computer {
    pub(super) fn serve_variables(&mut self, routine: u16) -> Served {
        if routine != FIND_VARIABLE {
            return Ok(None);
        }
        self.charge(cost::VARIABLE);
        let start = self.skip_spaces(self.memory.word(CH_ADD));
        let (name, letters) = self.read_name(start)?;
        self.memory.set_flag(NUMERIC_RESULT, !name.is_string());
        self.registers.bc = u16::from_be_bytes([self.registers.b(), name.0]);
        if !self.point_at_argument(name) {
            self.point_at_variable(name, &letters, start);
        }
        Ok(Some(()))
    }

    /// Leaves CH ADD after it, at any bracket.
    fn read_name(&mut self, start: u16) -> Result<(Initial, Vec<u8>), Report> {
        self.look_at(start);
        if !self.registers.a().is_ascii_alphabetic() {
            return Err(Report::Nonsense);
        }
        let mut letters = Vec::new();
        while self.registers.a().is_ascii_alphanumeric() {
            self.charge(cost::CHARACTER);
            letters.push(self.registers.a());
            self.pass_character();
        }
        let name = match (&letters[..], self.registers.a()) {
            (&[letter], b'(') => Initial::array(letter),
            (&[letter], b'$') => {
                self.pass_character();
                Initial::string(letter)
            }
            (&[letter], _) => Initial::number(letter),
            _ => Initial::long(letters[0]),
        };
        Ok((name, letters))
    }

    /// Within a function its arguments come first, and one that is a string goes on the stack.
    fn point_at_argument(&mut self, name: Initial) -> bool {
        let argument = if self.is_in_function() { self.find_argument(name) } else { None };
        let Some(value) = argument else { return false };
        self.registers.hl = value.wrapping_sub(1);
        if name.is_string() {
            self.push(self.memory.number(value));
            self.registers.hl = self.stack_end() as u16;
        }
        self.registers.set_flags(false, false);
        true
    }

    /// HL at the last letter of its name; or, with the carry set, at the first in the line. Zero is
    /// set if subscripts or a slice are to be read, or may be.
    fn point_at_variable(&mut self, name: Initial, letters: &[u8], start: u16) {
        let found = match letters {
            [_] => self.find(name),
            _ => self.find_long(&LongName::new(letters)).map(|value| value.wrapping_sub(1)),
        };
        let has_parts = name.is_string() || name == Initial::array(name.0);
        self.registers.hl = found.unwrap_or(start);
        let is_subscripted = self.registers.a() == b'(';
        self.registers.set_flags(found.is_none(), has_parts && (found.is_some() || is_subscripted));
    }
}
