//! The steps that are rarer, or slow in any case.

use std::sync::Arc;

use super::execute::{Flow, truth};
use super::op::{Op, Unit};
use super::variables::Storage;
use super::{Basic, Text, at};
use crate::Float;
use crate::trap::{Result, Trap};

impl Basic<'_> {
    /// Performs the step before `next`. One that has to wait is left to be tried again.
    #[inline(never)]
    pub(super) fn perform(&mut self, unit: &Arc<Unit>, next: usize) -> Result<Flow> {
        match self.attempt(&unit.steps[next - 1].op, unit, next) {
            Err(Trap::Again) => Ok(self.suspend(unit, next - 1)),
            other => other,
        }
    }

    #[inline(always)]
    fn attempt(&mut self, op: &Op, unit: &Arc<Unit>, next: usize) -> Result<Flow> {
        let (state, clock) = (&mut *self.state, &mut self.board.clock);
        let value = state.accumulator;
        match *op {
            Op::Power => state.accumulator = state.pop_number().to_the(value, clock)?,
            Op::Not => state.accumulator = value.complement(clock)?,
            Op::CompareStrings(relation) => {
                let (left, right) = (state.pop_word(), state.string);
                let order = self.storage().compare(left, right);
                self.state.accumulator = truth(order, relation, &mut self.board.clock);
            }
            Op::Literal { address, length } => {
                self.make_string(|storage| storage.literal(Text { address, length }))?
            }
            Op::Concatenate => {
                let (left, right) = (state.pop_word(), state.string);
                self.make_string(|storage| storage.concatenate(left, right))?;
            }
            Op::DropString => _ = self.take_string(),
            Op::Substring(function) => self.substring(function)?,
            Op::LookFor(name) => _ = self.storage().look_up(name),
            Op::Jiffies => self.read_jiffies(),
            Op::TimeOfDay => self.read_time_of_day()?,
            Op::StoreTimeOfDay => self.set_time_of_day()?,
            Op::Status => {
                let status = self.kernal().status() as i8;
                self.state.accumulator = Float::from_signed_byte(status, &mut self.board.clock);
            }

            Op::PushWord(word) => state.words.push(word),
            Op::PushFound => state.words.push(self.board.ram.word(at::FOUND)),
            Op::Dimension { name, subscripts } => {
                let highest =
                    state.words.split_off(state.words.len().saturating_sub(subscripts.into()));
                self.storage().dimension(name, &highest)?;
            }
            Op::Define { body } => self.define(body),
            Op::Call { depth } => {
                self.wait_for_value(unit, next, depth)?;
                return self.call_function();
            }
            Op::Usr { takes_string, depth, text } => {
                self.wait_for_value(unit, next, depth)?;
                self.call_usr(text, takes_string, depth);
                return Ok(Flow::Away);
            }
            Op::Operand { depth, text } => {
                self.wait_for_value(unit, next, depth)?;
                self.call_operand_hook(text);
                return Ok(Flow::Away);
            }
            Op::LeaveFunction => return Ok(self.leave_function()),
            Op::PeekToPoke(origin) => self.peek_to_poke(origin)?,
            Op::Store(kind) => self.store(kind)?,
            Op::Wait => self.wait()?,
            Op::Fail(trap) => return Err(trap),
            Op::Output(op) => {
                return self.output(op).map(|flow| self.let_hooks_run(flow, unit, next));
            }
            Op::Input(op) => {
                return self.input(op).map(|flow| self.let_hooks_run(flow, unit, next));
            }
            Op::File(op) => {
                return self.file(op).or_else(|trap| self.file_has_failed(trap, op, unit, next));
            }
            _ => return self.steer(*op, unit),
        }
        Ok(Flow::On)
    }

    /// Output that goes through a program's own code has to be out before the next step.
    #[inline]
    fn let_hooks_run(&mut self, flow: Flow, unit: &Arc<Unit>, next: usize) -> Flow {
        if flow == Flow::On && self.control.has_hook_to_call() {
            self.suspend(unit, next)
        } else {
            flow
        }
    }

    /// Quirk: a new string's length lands in the accumulator's exponent, which `IF A$` tests.
    pub fn make_string(&mut self, make: impl FnOnce(&mut Storage) -> Result<u16>) -> Result {
        self.state.string = make(&mut self.storage())?;
        self.state.accumulator = Float::from_bytes([self.board.ram[self.state.string], 0, 0, 0, 0]);
        Ok(())
    }

    pub fn take_string(&mut self) -> Text {
        let string = self.state.string;
        self.storage().consume(string)
    }
}
