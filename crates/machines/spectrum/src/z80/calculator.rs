//! The calculator's language, which follows an `RST 28h` in machine code.

use std::sync::Arc;

use super::address::CALCULATOR_RESUMED;
use crate::code::{Code, Function, Op, Reading};
use crate::computer::Computer;
use crate::cost;
use crate::number::{Comparison, Number, Operator};
use crate::report::Report;
use crate::schedule::{Step, Task};
use crate::sysvar::{BREG, MEM, STKEND};

const END: u8 = 0x38;
/// Does the operation whose code was in B.
const SINGLE: u8 = 0x3b;
const CONSTANTS: [Number; 5] =
    [Number::ZERO, Number::ONE, Number::HALF, Number::HALF_PI, Number::TEN];
/// In the order of their codes, from 03h.
const OPERATORS: [Operator; 6] = {
    use Operator::*;
    [Subtract, Multiply, Divide, Power, Or, And]
};
/// In the order of their codes, for numbers from 09h and for strings from 11h.
const COMPARISONS: [Comparison; 6] = {
    use Comparison::*;
    [AtMost, AtLeast, Unequal, Greater, Less, Equal]
};
/// In the order of their codes, from 1Eh.
const FUNCTIONS: [Function; 13] = {
    use Function::*;
    [Len, Sin, Cos, Tan, Asn, Acs, Atn, Ln, Exp, Int, Sqr, Sgn, Abs]
};

impl Computer {
    /// Runs operations until the frame ends, and then leaves the call to be made again.
    pub(super) fn run_calculator(&mut self, is_resumed: bool) -> Step {
        if !is_resumed {
            self.memory.set(BREG, self.registers.b());
        }
        while self.clock < self.frame_end {
            self.charge(cost::SHUFFLE);
            match self.inline_byte() {
                END => {
                    self.point_at_stack_top();
                    return Ok(());
                }
                code => self.calculator_operation(code)?,
            }
            self.test_room(0)?;
            self.show_stack_top();
        }
        self.go_on_with(CALCULATOR_RESUMED);
        Ok(())
    }

    /// For the operations that run other code, and so may have to wait.
    fn leave_to_basic(&mut self, ops: &[Op]) -> Step {
        self.go_on_with(CALCULATOR_RESUMED);
        self.start(Task::Code(Arc::new(Code { ops: ops.into(), ..Code::default() }), 0))
    }

    /// Programs delete a result and then copy it from beyond the stack's end, so it must be there.
    fn show_stack_top(&mut self) {
        let bottom = self.memory.word(STKEND);
        for (index, &value) in self.evaluation.stack.iter().enumerate().rev().take(2) {
            self.memory.set_number(bottom.wrapping_add((Number::SIZE * index) as u16), value);
        }
    }

    /// HL at the last value, and DE past it.
    pub(super) fn point_at_stack_top(&mut self) {
        let length = (Number::SIZE * self.evaluation.stack.len()) as u16;
        self.registers.de = self.memory.word(STKEND).wrapping_add(length);
        self.registers.hl = self.registers.de.wrapping_sub(Number::SIZE as u16);
    }

    fn calculator_operation(&mut self, code: u8) -> Step {
        let top = self.evaluation.stack.last().copied().unwrap_or_default();
        let cell = self.memory.word(MEM).wrapping_add(Number::SIZE as u16 * u16::from(code & 0x1f));
        match code {
            0x00 => {
                let is_true = !self.pop().is_zero();
                self.calculator_jump(is_true);
            }
            0x01 => {
                let (first, second) = self.pop_pair();
                self.evaluation.stack.extend([second, first]);
            }
            0x02 => drop(self.pop()),
            0x03..=0x08 => self.combine(OPERATORS[usize::from(code - 0x03)])?,
            0x09..=0x0e => {
                self.combine(Operator::Compare(COMPARISONS[usize::from(code - 0x09)]))?
            }
            0x0f => self.combine(Operator::Add)?,
            0x10 => self.string_and(),
            0x11..=0x16 => self.compare_strings(COMPARISONS[usize::from(code - 0x11)]),
            0x17 => self.concatenate()?,
            0x18 | 0x1d => {
                let is_string = code == 0x18;
                let ops = [Op::Val { is_string }, Op::Rejoin { is_string, is_datum: false }];
                self.leave_to_basic(&ops)?;
            }
            0x1a => self.read_now(Reading::InkeyStream)?,
            0x19 => self.function(Function::Udg)?,
            0x1b => self.function(Function::Negate)?,
            0x1c => self.function(Function::Code)?,
            0x1e..=0x2a => self.function(FUNCTIONS[usize::from(code - 0x1e)])?,
            0x2b => self.read_now(Reading::Peek)?,
            0x2c => self.read_now(Reading::In)?,
            0x2d => self.leave_to_basic(&[Op::Usr { offset: 0, depth: 0 }])?,
            0x2e => self.function(Function::Str)?,
            0x2f => self.function(Function::Chr)?,
            0x30 => self.function(Function::Not)?,
            0x31 => self.push(top),
            0x32 => self.push_remainder_and_quotient()?,
            0x33 => self.calculator_jump(true),
            0x34 => {
                let number = self.inline_number();
                self.push(number);
            }
            0x35 => {
                let count = self.memory.byte(BREG).wrapping_sub(1);
                self.memory.set(BREG, count);
                self.calculator_jump(count != 0);
            }
            0x36 => self.replace_top(top.is_negative().into()),
            0x37 => self.replace_top(top.is_positive().into()),
            0x39 => {
                let (angle, is_cosine_negative) = self.calculator().reduce_angle(top)?;
                self.replace_top(angle);
                self.memory.set_number(self.memory.word(MEM), is_cosine_negative.into());
            }
            0x3a => {
                let whole = self.calculator().truncate(top);
                self.replace_top(whole);
            }
            SINGLE if self.memory.byte(BREG) != SINGLE => {
                self.calculator_operation(self.memory.byte(BREG))?;
            }
            0x3d => {
                let float = self.calculator().as_float(top);
                self.replace_top(float);
            }
            0x81..=0x9f => {
                let next_float = |_| {
                    let number = self.inline_number();
                    self.calculator().as_float(number)
                };
                let coefficients: Vec<_> = (0..code & 0x1f).map(next_float).collect();
                let sum = self.calculator().series(top, &coefficients)?;
                self.replace_top(sum);
            }
            0xa0..=0xa4 => self.push(CONSTANTS[usize::from(code - 0xa0)]),
            0xc0..=0xdf => self.memory.set_number(cell, top),
            0xe0.. => self.push(self.memory.number(cell)),
            _ => {
                let thing = format!("calculator operation {code}");
                return self.lack(thing, "typein has no routine of its own for it");
            }
        }
        Ok(())
    }

    fn combine(&mut self, operator: Operator) -> Result<(), Report> {
        let (x, y) = self.pop_pair();
        self.calculator().apply(operator, x, y).map(|value| self.push(value))
    }

    fn replace_top(&mut self, value: Number) {
        self.pop();
        self.push(value);
    }

    fn push_remainder_and_quotient(&mut self) -> Result<(), Report> {
        let (x, modulus) = self.pop_pair();
        let (remainder, quotient) = self.calculator().modulo(x, modulus)?;
        self.evaluation.stack.extend([remainder, quotient]);
        Ok(())
    }

    /// The distance counts from the byte that holds it.
    fn calculator_jump(&mut self, is_taken: bool) {
        let distance = self.inline_byte().cast_signed();
        if is_taken {
            self.registers.pc = self.registers.pc.wrapping_add_signed(i16::from(distance) - 1);
        }
    }

    /// The first byte has the count of mantissa bytes, and the exponent less 50h if that fits.
    fn inline_number(&mut self) -> Number {
        let first = self.inline_byte();
        let exponent = if first & 0x3f == 0 { self.inline_byte() } else { first & 0x3f };
        let mut bytes = [exponent.wrapping_add(0x50), 0, 0, 0, 0];
        bytes[1..=usize::from(first >> 6) + 1].fill_with(|| self.inline_byte());
        Number::from_bytes(bytes)
    }
}
