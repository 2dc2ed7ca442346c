//! The calculator's language, which follows an `RST 28h` in machine code.

use std::sync::Arc;

use super::{go_on_with, inline_byte};
use crate::basic::Interpreter;
use crate::basic::decode::{Code, Function, Op, Reading};
use crate::cost;
use crate::lack::Lack;
use crate::number::{Comparison, Number, Operator};
use crate::report::Report;
use crate::rom::address::CALCULATOR_RESUMED;
use crate::schedule::{Step, Task};
use crate::sysvar::{BREG, MEM};

macro_rules! operations {
    ($($name:ident $code:literal)*) => { $(const $name: u8 = $code;)* };
}

// SINGLE does the operation whose code was in B.
operations! {
    JUMP_IF_TRUE 0x00 EXCHANGE 0x01 DELETE 0x02 SUBTRACT 0x03 OR 0x07 AND 0x08 AT_MOST 0x09 EQUAL 0x0e
    ADD 0x0f STRING_AND 0x10 STRINGS_AT_MOST 0x11 STRINGS_EQUAL 0x16 CONCATENATE 0x17
    VAL_STRING 0x18 USR_STRING 0x19 READ_STREAM 0x1a NEGATE 0x1b CODE 0x1c VAL 0x1d LEN 0x1e
    ABS 0x2a PEEK 0x2b IN 0x2c USR 0x2d STR 0x2e CHR 0x2f NOT 0x30 DUPLICATE 0x31 MODULO 0x32
    JUMP 0x33 LITERAL 0x34 COUNT_DOWN 0x35 IS_NEGATIVE 0x36 IS_POSITIVE 0x37 END 0x38
    REDUCE_ANGLE 0x39 TRUNCATE 0x3a SINGLE 0x3b TO_FLOAT 0x3d SHORTEST_SERIES 0x81
    LONGEST_SERIES 0x9f ZERO 0xa0 TEN 0xa4 STORE 0xc0 RECALL 0xe0
}

/// The bits of a code that count a series' terms, or choose a cell of the memory.
const INDEX: u8 = 0x1f;
const CONSTANTS: [Number; 5] =
    [Number::ZERO, Number::ONE, Number::HALF, Number::HALF_PI, Number::TEN];
/// In the order of their codes.
const OPERATORS: [Operator; 6] = {
    use Operator::*;
    [Subtract, Multiply, Divide, Power, Or, And]
};
/// In the order of their codes.
const COMPARISONS: [Comparison; 6] = {
    use Comparison::*;
    [AtMost, AtLeast, Unequal, Greater, Less, Equal]
};
/// In the order of their codes.
const FUNCTIONS: [Function; 13] = {
    use Function::*;
    [Len, Sin, Cos, Tan, Asn, Acs, Atn, Ln, Exp, Int, Sqr, Sgn, Abs]
};

/// Runs operations until the frame ends, and then leaves the call to be made again.
pub fn run_calculator(basic: &mut Interpreter, is_resumed: bool) -> Step {
    if !is_resumed {
        basic.board.set(BREG, basic.board.cpu.b());
    }
    while !basic.board.is_frame_over() {
        match inline_byte(basic) {
            END => {
                point_at_stack_top(basic);
                return Ok(());
            }
            code => calculator_operation(basic, code)?,
        }
        basic.test_room(0)?;
        basic.show_stack_top();
    }
    go_on_with(basic, CALCULATOR_RESUMED);
    Ok(())
}

/// For the operations that run other code, and so may have to wait.
fn leave_to_basic(basic: &mut Interpreter, ops: &[Op]) -> Step {
    go_on_with(basic, CALCULATOR_RESUMED);
    basic.schedule.start(Task::Code(Arc::new(Code { ops: ops.into(), ..Code::default() }), 0))
}

/// HL at the last value, and DE past it.
pub fn point_at_stack_top(basic: &mut Interpreter) {
    basic.board.cpu.de = basic.stack_end() as u16;
    basic.board.cpu.hl = basic.board.cpu.de.wrapping_sub(Number::SIZE as u16);
}

fn calculator_operation(basic: &mut Interpreter, code: u8) -> Step {
    let top = basic.top();
    let cell = basic.board.word(MEM).wrapping_add(Number::SIZE as u16 * u16::from(code & INDEX));
    basic.board.charge(match code {
        EXCHANGE | DELETE | DUPLICATE | STORE.. => cost::SHUFFLE,
        OR | AND | STRING_AND => cost::CALCULATOR_LOGIC,
        AT_MOST..=EQUAL => cost::CALCULATOR_COMPARISON,
        ZERO..=TEN | LITERAL => cost::CALCULATOR_CONSTANT,
        _ => cost::CALCULATOR_STEP,
    });
    match code {
        JUMP_IF_TRUE => {
            let is_true = !basic.pop().is_zero();
            calculator_jump(basic, is_true);
        }
        EXCHANGE => {
            let (first, second) = basic.pop_pair();
            basic.push(second);
            basic.push(first);
        }
        DELETE => drop(basic.pop()),
        SUBTRACT..=AND => combine(basic, OPERATORS[usize::from(code - SUBTRACT)])?,
        AT_MOST..=EQUAL => {
            combine(basic, Operator::Compare(COMPARISONS[usize::from(code - AT_MOST)]))?
        }
        ADD => combine(basic, Operator::Add)?,
        STRING_AND => basic.string_and(),
        STRINGS_AT_MOST..=STRINGS_EQUAL => {
            basic.compare_strings(COMPARISONS[usize::from(code - STRINGS_AT_MOST)])
        }
        CONCATENATE => basic.concatenate()?,
        VAL_STRING | VAL => {
            let is_string = code == VAL_STRING;
            let ops = [Op::Val { is_string }, Op::Rejoin { is_string, is_datum: false }];
            leave_to_basic(basic, &ops)?;
        }
        READ_STREAM => basic.read_now(Reading::InkeyStream)?,
        USR_STRING => basic.function(Function::Udg)?,
        NEGATE => basic.function(Function::Negate)?,
        CODE => basic.function(Function::Code)?,
        LEN..=ABS => basic.function(FUNCTIONS[usize::from(code - LEN)])?,
        PEEK => basic.read_now(Reading::Peek(0))?,
        IN => basic.read_now(Reading::In)?,
        USR => leave_to_basic(basic, &[Op::Usr { offset: 0, depth: 0 }])?,
        STR => basic.function(Function::Str)?,
        CHR => basic.function(Function::Chr)?,
        NOT => basic.function(Function::Not)?,
        DUPLICATE => basic.push(top),
        MODULO => push_remainder_and_quotient(basic)?,
        JUMP => calculator_jump(basic, true),
        LITERAL => {
            let number = inline_number(basic);
            basic.push(number);
        }
        COUNT_DOWN => {
            let count = basic.board.byte(BREG).wrapping_sub(1);
            basic.board.set(BREG, count);
            calculator_jump(basic, count != 0);
        }
        IS_NEGATIVE => replace_top(basic, top.is_negative().into()),
        IS_POSITIVE => replace_top(basic, top.is_positive().into()),
        REDUCE_ANGLE => {
            let (angle, is_cosine_negative) = basic.calculator().reduce_angle(top)?;
            replace_top(basic, angle);
            Number::from(is_cosine_negative).store(basic.board, basic.board.word(MEM));
        }
        TRUNCATE => {
            let whole = basic.calculator().truncate(top);
            replace_top(basic, whole);
        }
        SINGLE if basic.board.byte(BREG) != SINGLE => {
            calculator_operation(basic, basic.board.byte(BREG))?;
        }
        TO_FLOAT => {
            let float = basic.calculator().as_float(top);
            replace_top(basic, float);
        }
        SHORTEST_SERIES..=LONGEST_SERIES => {
            let next_float = |_| {
                let number = inline_number(basic);
                basic.calculator().as_float(number)
            };
            let coefficients: Vec<_> = (0..code & INDEX).map(next_float).collect();
            let sum = basic.calculator().series(top, &coefficients)?;
            replace_top(basic, sum);
        }
        ZERO..=TEN => basic.push(CONSTANTS[usize::from(code - ZERO)]),
        STORE..RECALL => top.store(basic.board, cell),
        RECALL.. => basic.push(Number::at(basic.board, cell)),
        _ => {
            return Err(Lack::Operation(code).into());
        }
    }
    Ok(())
}

fn combine(basic: &mut Interpreter, operator: Operator) -> Result<(), Report> {
    let (x, y) = basic.pop_pair();
    basic.calculator().apply(operator, x, y).map(|value| basic.push(value))
}

fn replace_top(basic: &mut Interpreter, value: Number) {
    basic.pop();
    basic.push(value);
}

fn push_remainder_and_quotient(basic: &mut Interpreter) -> Result<(), Report> {
    let (x, modulus) = basic.pop_pair();
    let (remainder, quotient) = basic.calculator().modulo(x, modulus)?;
    basic.push(remainder);
    basic.push(quotient);
    Ok(())
}

/// The distance counts from the byte that holds it.
fn calculator_jump(basic: &mut Interpreter, is_taken: bool) {
    let distance = inline_byte(basic).cast_signed();
    if is_taken {
        basic.board.cpu.pc = basic.board.cpu.pc.wrapping_add_signed(i16::from(distance) - 1);
    }
}

/// The first byte has the count of mantissa bytes, and the exponent less 50h if that fits.
fn inline_number(basic: &mut Interpreter) -> Number {
    let first = inline_byte(basic);
    let exponent = if first & 0x3f == 0 { inline_byte(basic) } else { first & 0x3f };
    let mut bytes = [exponent.wrapping_add(0x50), 0, 0, 0, 0];
    bytes[1..=usize::from(first >> 6) + 1].fill_with(|| inline_byte(basic));
    Number::from_bytes(bytes)
}
