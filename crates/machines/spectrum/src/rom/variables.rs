//! Finding the variable whose name is at CH ADD.

use super::Served;
use crate::basic::Interpreter;
use crate::basic::decode::{Initial, LongName};
use crate::cost;
use crate::number::Number;
use crate::report::Report;
use crate::rom::address::*;
use crate::rom::statements::{look_at, pass_character};
use crate::sysvar::{CH_ADD, NUMERIC_RESULT};

pub fn serve(basic: &mut Interpreter, routine: u16) -> Served {
    if routine != FIND_VARIABLE {
        return Ok(None);
    }
    basic.board.charge(cost::VARIABLE);
    let start = basic.skip_spaces(basic.board.word(CH_ADD));
    let (name, letters) = read_name(basic, start)?;
    basic.board.set_flag(NUMERIC_RESULT, !name.is_string());
    basic.board.cpu.bc = u16::from_be_bytes([basic.board.cpu.b(), name.0]);
    if !point_at_argument(basic, name) {
        point_at_variable(basic, name, &letters, start);
    }
    Ok(Some(()))
}

/// Leaves CH ADD after it, at any bracket.
fn read_name(basic: &mut Interpreter, start: u16) -> Result<(Initial, Vec<u8>), Report> {
    look_at(basic, start);
    if !basic.board.cpu.a().is_ascii_alphabetic() {
        return Err(Report::Nonsense);
    }
    let mut letters = Vec::new();
    while basic.board.cpu.a().is_ascii_alphanumeric() {
        basic.board.charge(cost::CHARACTER);
        letters.push(basic.board.cpu.a());
        pass_character(basic);
    }
    let name = match (&letters[..], basic.board.cpu.a()) {
        (&[letter], b'(') => Initial::array(letter),
        (&[letter], b'$') => {
            pass_character(basic);
            Initial::string(letter)
        }
        (&[letter], _) => Initial::number(letter),
        _ => Initial::long(letters[0]),
    };
    Ok((name, letters))
}

/// Within a function its arguments come first, and one that is a string goes on the stack.
fn point_at_argument(basic: &mut Interpreter, name: Initial) -> bool {
    let argument = if basic.is_in_function() { basic.find_argument(name) } else { None };
    let Some(value) = argument else { return false };
    basic.board.cpu.hl = value.wrapping_sub(1);
    if name.is_string() {
        basic.push(Number::at(basic.board, value));
        basic.board.cpu.hl = basic.stack_end() as u16;
    }
    basic.board.cpu.set_flags(false, false);
    true
}

/// HL at the last letter of its name; or, with the carry set, at the first in the line. Zero is
/// set if subscripts or a slice are to be read, or may be.
fn point_at_variable(basic: &mut Interpreter, name: Initial, letters: &[u8], start: u16) {
    let found = match letters {
        [_] => basic.find(name),
        _ => basic.find_long(&LongName::new(letters)).map(|value| value.wrapping_sub(1)),
    };
    let has_parts = name.is_string() || name == Initial::array(name.0);
    basic.board.cpu.hl = found.unwrap_or(start);
    let is_subscripted = basic.board.cpu.a() == b'(';
    basic.board.cpu.set_flags(found.is_none(), has_parts && (found.is_some() || is_subscripted));
}
