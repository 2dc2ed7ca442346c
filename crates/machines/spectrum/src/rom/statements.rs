//! BASIC for machine code: statements whose operands are on the calculator's stack, and reading
//! parameters from the line that is running.

use super::{Served, go_on_with};
use crate::basic::Interpreter;
use crate::basic::decode::Command;
use crate::number::{BadNumber, Number};
use crate::report::Report;
use crate::rom::address::*;
use crate::schedule::{Step, Task};
use crate::sysvar::{CH_ADD, NUMERIC_RESULT};
use crate::token::{self, ENTER};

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

pub fn serve(basic: &mut Interpreter, routine: u16) -> Served {
    match routine {
        GO_TO => {
            let line = basic.pop();
            basic.go_to(line)?;
        }
        GO_TO_HL | GO_TO_HL_UNCHECKED => {
            basic.jump_to(basic.board.cpu.hl, basic.board.cpu.de.to_be_bytes()[0]);
        }
        RESTORE_BC => basic.restore(basic.board.cpu.bc),
        _ => return command_at(routine).map(|it| basic.command_now(it)).transpose(),
    }
    Ok(Some(()))
}

pub fn serve_parameters(basic: &mut Interpreter, routine: u16) -> Served {
    let (a, place) = (basic.board.cpu.a(), basic.board.word(CH_ADD));
    match routine {
        GET_CHARACTER => look_at(basic, basic.skip_spaces(place)),
        NEXT_CHARACTER => pass_character(basic),
        NEXT_BYTE => look_at(basic, place.wrapping_add(1)),
        BYTE_AFTER_HL => look_at(basic, basic.board.cpu.hl.wrapping_add(1)),
        BYTE_AT_HL => look_at(basic, basic.board.cpu.hl),
        PASS_HIDDEN_NUMBER if a == token::NUMBER => {
            basic.board.cpu.hl = basic.board.cpu.hl.wrapping_add(1 + Number::SIZE as u16);
            basic.board.cpu.set_a(basic.board.byte(basic.board.cpu.hl));
        }
        PASS_HIDDEN_NUMBER => basic.board.cpu.set_flags(false, false),
        READ_NUMBER | READ_WHOLE_NUMBER => read_digits(basic, place, routine == READ_NUMBER)?,
        IS_DIGIT => basic.board.cpu.set_flags(!a.is_ascii_digit(), false),
        IS_LETTER => basic.board.cpu.set_flags(a.is_ascii_alphabetic(), false),
        IS_LETTER_OR_DIGIT => basic.board.cpu.set_flags(a.is_ascii_alphanumeric(), false),
        IS_STATEMENT_END => basic.board.cpu.set_flags(false, matches!(a, ENTER | b':')),
        // Machine code never runs while a line's syntax is being checked.
        IS_CHECKING_SYNTAX | END_SYNTAX_CHECK => basic.board.cpu.set_flags(false, false),

        EXPRESSION => evaluate_and(basic, GET_CHARACTER)?,
        STRING_EXPRESSION => evaluate_and(basic, REQUIRE_STRING)?,
        NUMBER_EXPRESSION | NEXT_NUMBER_EXPRESSION => {
            if routine == NEXT_NUMBER_EXPRESSION {
                pass_character(basic);
            }
            evaluate_and(basic, REQUIRE_NUMBER)?;
        }
        TWO_NUMBERS | NEXT_TWO_NUMBERS => {
            if routine == NEXT_TWO_NUMBERS {
                pass_character(basic);
            }
            go_on_with(basic, SECOND_NUMBER);
            evaluate_and(basic, REQUIRE_NUMBER)?;
        }
        SECOND_NUMBER if a == b',' => go_on_with(basic, NEXT_NUMBER_EXPRESSION),
        REQUIRE_NUMBER if basic.board.flag(NUMERIC_RESULT) => look_at(basic, place),
        REQUIRE_STRING if !basic.board.flag(NUMERIC_RESULT) => look_at(basic, place),
        SECOND_NUMBER | REQUIRE_NUMBER | REQUIRE_STRING => return Err(Report::Nonsense.into()),
        _ => return Ok(None),
    }
    Ok(Some(()))
}

/// Moves CH ADD and HL to a character, and puts it in A.
pub fn look_at(basic: &mut Interpreter, address: u16) {
    basic.board.set_word(CH_ADD, address);
    basic.board.cpu.hl = address;
    basic.board.cpu.set_a(basic.board.byte(address));
}

pub fn pass_character(basic: &mut Interpreter) {
    look_at(basic, basic.skip_spaces(basic.board.word(CH_ADD).wrapping_add(1)));
}

/// Puts the number that is spelled at an address on the stack, and moves past it.
fn read_digits(
    basic: &mut Interpreter,
    address: u16,
    may_have_fraction: bool,
) -> Result<(), Report> {
    let mut text = basic.board.slice(address, LONGEST_NUMBER).to_vec();
    if !may_have_fraction {
        text.truncate(text.iter().take_while(|code| code.is_ascii_digit()).count());
    }
    let (number, length) = basic.calculator().parse(&text).map_err(|BadNumber(why, _)| why)?;
    basic.push(number);
    look_at(basic, address.wrapping_add(length as u16));
    Ok(())
}

/// Evaluates the expression at CH ADD, and then goes on with another routine.
fn evaluate_and(basic: &mut Interpreter, routine: u16) -> Step {
    go_on_with(basic, routine);
    basic.schedule.start(Task::Expression)
}
