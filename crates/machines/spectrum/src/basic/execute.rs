//! The stack machine that runs decoded code.

use std::sync::Arc;

use super::{Flow, Interpreter};
use crate::basic::decode::{Code, Ending, Op, Operand};
use crate::number::{Number, Slice};
use crate::report::Report;
use crate::schedule::{Halt, Step, Task};
use crate::sysvar::{CH_ADD, NUMERIC_RESULT};

impl Interpreter<'_> {
    /// If it has to wait, what is left of the code becomes a task.
    #[inline(never)]
    pub fn execute(&mut self, code: &Arc<Code>, first: usize) -> Step<Flow> {
        let mut result = Number::ZERO;
        self.operate(code, first, self.schedule.tasks.len(), &mut result)?;
        Ok(self.end_code(code, result))
    }

    /// Runs instructions from `first` on. `depth` is how many tasks there are, and `result` is left
    /// with that of the last operator.
    #[inline(always)]
    pub(super) fn operate(
        &mut self,
        code: &Arc<Code>,
        first: usize,
        depth: usize,
        result: &mut Number,
    ) -> Step {
        let mut ops = code.ops.get(first..).unwrap_or_default().iter();
        // Only a few instructions can wait. The others are quicker for not sharing a way out with them.
        macro_rules! may_wait {
            ($step:expr) => {
                if let Err(halt) = $step {
                    self.keep_rest(code, code.ops.len() - ops.len(), depth, halt);
                    return Err(halt);
                }
            };
        }
        while let Some(op) = ops.next() {
            match *op {
                Op::Push(ref operand) => {
                    let value = self.operand(operand, code, *result)?;
                    self.push(value);
                }
                Op::Text { offset, length } => self.push(self.own_text(offset, length)),
                Op::QuotedText { offset, length } => self.unquote(self.own_text(offset, length))?,
                Op::String(name) => self.push_string(name)?,
                Op::Subscripts(name) => self.begin_subscripts(name)?,
                Op::Subscript => self.middle_subscript()?,
                Op::Element => {
                    let address = self.element()?;
                    self.push(Number::at(self.board, address));
                }
                Op::Characters(bounds) => self.characters(bounds)?,
                Op::Slice(bounds) => self.slice(bounds)?,

                Op::Calculate { operator, is_pushed, ref left, ref right } => {
                    let (x, y) = match right {
                        Operand::Stack => self.pop_pair(),
                        _ => (
                            self.operand(left, code, *result)?,
                            self.operand(right, code, *result)?,
                        ),
                    };
                    *result = self.calculator().apply(operator, x, y)?;
                    if is_pushed {
                        self.push(*result);
                    }
                }
                Op::Concatenate => self.concatenate()?,
                Op::StringAnd => self.string_and(),
                Op::CompareStrings(comparison) => self.compare_strings(comparison),
                Op::Function(function) => self.function(function)?,
                Op::Read(reading) => may_wait!(self.read(reading)),
                Op::Usr { offset, depth } => may_wait!(self.usr(offset, depth)),
                Op::Definition(name) => self.begin_call(name)?,
                Op::Argument { is_string, is_last } => self.pass_argument(is_string, is_last)?,
                Op::Call => may_wait!(self.call()),
                Op::Val { is_string } => may_wait!(self.val(is_string)),
                Op::NextDatum => may_wait!(self.next_datum()),
                Op::Rejoin { is_string, is_datum } => self.rejoin(is_string, is_datum)?,

                Op::Target(name) => self.target_number(name),
                Op::LongTarget(index) => self.target_long(&code.names[usize::from(index)]),
                Op::StringTarget(name) => self.target_string(name)?,
                Op::ElementTarget => self.target_element()?,
                Op::SliceTarget => self.target_slice(),
                Op::Assign(ref value) => {
                    let value = self.operand(value, code, *result)?;
                    self.assign_number(value)?;
                }
                Op::AssignString => self.assign_string()?,

                Op::For(name) => self.begin_loop(name, code.length)?,
                Op::Next(name) => self.next_pass(name)?,
                Op::GoTo(ref line) => {
                    let line = self.operand(line, code, *result)?;
                    self.go_to(line)?;
                }
                Op::GoSub(ref line) => {
                    let line = self.operand(line, code, *result)?;
                    self.go_sub(line)?;
                }
                Op::Return => self.return_from_subroutine()?,
                Op::Command(command) => may_wait!(self.command(command)),
                Op::Fail(report) => return Err(report.into()),
                Op::Lacking(lack) => return Err(lack.into()),
            }
        }
        Ok(())
    }

    /// `depth` is how many tasks there were when it began.
    #[cold]
    fn keep_rest(&mut self, code: &Arc<Code>, next: usize, depth: usize, halt: Halt) {
        if matches!(halt, Halt::Suspend | Halt::Retry) {
            let next = next - usize::from(halt == Halt::Retry);
            self.schedule.tasks.insert(depth, Task::Code(Arc::clone(code), next as u32));
        }
    }

    /// Moves CH ADD past code that has run, unless the rest of its line is to be left out.
    #[inline(always)]
    pub(super) fn end_code(&mut self, code: &Code, result: Number) -> Flow {
        let flow = match code.ending {
            Ending::Statement => Flow::Next,
            Ending::If { is_pushed: true } if !self.pop().is_zero() => Flow::Then,
            Ending::If { is_pushed: false } if !result.is_zero() => Flow::Then,
            Ending::If { .. } | Ending::Rem => return Flow::NextLine,
            Ending::Expression { is_string } => {
                self.board.set_flag(NUMERIC_RESULT, !is_string);
                Flow::Value
            }
            Ending::None => Flow::Value,
        };
        self.board.set_word(CH_ADD, self.board.word(CH_ADD).wrapping_add(code.length));
        flow
    }

    #[inline(always)]
    fn operand(
        &mut self,
        operand: &Operand,
        code: &Code,
        result: Number,
    ) -> Result<Number, Report> {
        match *operand {
            Operand::Stack => Ok(self.pop()),
            Operand::Result => Ok(result),
            Operand::Number(number) => Ok(number),
            Operand::Variable(name) => self.value_of(name),
            Operand::LongVariable(index) => self.value_of_long(&code.names[usize::from(index)]),
        }
    }

    #[inline]
    fn own_text(&self, offset: u16, length: u16) -> Slice {
        Slice { address: self.board.word(CH_ADD).wrapping_add(offset), length }
    }
}
