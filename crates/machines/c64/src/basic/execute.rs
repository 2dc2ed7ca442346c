//! Runs statements, step by step.

use std::cmp::Ordering;
use std::sync::Arc;

use super::op::{Entry, Op, Operator, Relation, Step, Type, Unit};
use super::strings::NO_STRING;
use super::variables::Storage;
use super::{Basic, Cache, Continuation, Interpreter, at};
use crate::board::Board;
use crate::control::{Activity, Control};
use crate::cpu::Cpu;
use crate::kernal::Io;
use crate::trap::Result;
use crate::{Clock, Float, MathError, kernal};

const TRUTH: u32 = 77;

/// Where to go after a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    On,
    SkipStep,
    /// The statement is over, and the text pointer or the activity says what comes next.
    Away,
}

#[inline(always)]
pub(super) fn truth(order: Ordering, relation: Relation, clock: &mut Clock) -> Float {
    clock.charge(TRUTH);
    // Greater, equal and less are 1, 0 and -1, which this turns into bits 0, 1 and 2.
    if relation >> (1 - order as i8) & 1 == 1 {
        Float::from_signed_byte(-1, clock)
    } else {
        Float::from_signed_byte(0, clock)
    }
}

/// The parts come as arguments, because only then does the compiler know that they lie apart.
#[inline(never)]
fn run_statements(
    state: &mut Interpreter,
    board: &mut Board,
    cpu: &mut Cpu,
    control: &mut Control,
    io: &mut Io,
    cache: &mut Cache,
) -> Result {
    let mut basic = state.on(board, cpu, control, io);
    while !kernal::wants_stop(basic.board) {
        let unit = basic.begin_statement(cache);
        basic.execute(unit, &unit.steps)?;
        if !matches!(basic.control.activity, Activity::Statements) || basic.is_held_up() {
            return Ok(());
        }
    }
    basic.again().break_in();
    Ok(())
}

impl Basic<'_> {
    #[inline(always)]
    pub fn storage(&mut self) -> Storage<'_> {
        Storage {
            ram: &mut self.board.ram,
            clock: &mut self.board.clock,
            lookups: &mut self.state.lookups,
        }
    }

    /// Goes on with what BASIC is doing, until time is up or something else has to happen.
    #[inline]
    pub fn work(&mut self, cache: &mut Cache) -> Result {
        match self.control.activity {
            Activity::Statements if self.state.stepper.is_on() => self.step_statement(cache),
            Activity::Statements => {
                run_statements(self.state, self.board, self.cpu, self.control, self.io, cache)
            }
            Activity::Steps(_) => self.resume_steps(),
            Activity::Enter(entry) => self.enter(cache, entry),
            Activity::Prompt => self.run_prompt(),
            Activity::MachineCode => Ok(()),
        }
    }

    /// Whether the interpreter has to give way to the main loop before it goes on.
    #[inline(always)]
    pub(super) fn is_held_up(&mut self) -> bool {
        // Stepping takes the long way, so that a test can compare the two.
        self.board.is_due()
            && (self.state.stepper.is_on() || !kernal::pass_idle_time(self.board, self.cpu))
    }

    /// Runs one statement, or pauses before it.
    fn step_statement(&mut self, cache: &mut Cache) -> Result {
        if kernal::wants_stop(self.board) {
            self.break_in();
        } else if !self.should_pause_before(self.board.ram.word(at::TEXT)) {
            let unit = self.begin_statement(cache);
            return self.resume(unit, 0);
        }
        Ok(())
    }

    #[inline(always)]
    fn begin_statement<'a>(&mut self, cache: &'a mut Cache) -> &'a Arc<Unit> {
        let ram = &mut self.board.ram;
        let start = ram.word(at::TEXT);
        let unit = cache.unit(ram, start, Entry::NextStatement, self.cpu.stack_pointer);
        let line = unit.line;
        self.state.statement = start;
        if start >> 8 != at::INPUT_BUFFER >> 8 {
            ram.set_unwatched(at::OLD_TEXT, start.to_le_bytes());
        }
        if let Some(line) = line {
            ram.set_unwatched(at::LINE, line.to_le_bytes());
        }
        unit
    }

    /// Runs the text at the text pointer as something other than the next statement.
    fn enter(&mut self, cache: &mut Cache, entry: Entry) -> Result {
        let start = self.board.ram.word(at::TEXT);
        let unit = cache.unit(&mut self.board.ram, start, entry, self.cpu.stack_pointer);
        self.resume(unit, 0)
    }

    /// Goes on with a statement that was left in its middle.
    fn resume_steps(&mut self) -> Result {
        match std::mem::take(&mut self.control.activity) {
            Activity::Steps(Continuation { unit, step }) => self.resume(&unit, step),
            _ => Ok(()),
        }
    }

    #[inline(never)]
    fn resume(&mut self, unit: &Arc<Unit>, first: usize) -> Result {
        self.control.activity = Activity::Statements;
        self.execute(unit, unit.steps.get(first..).unwrap_or_default())?;
        if let (Entry::Called { back, .. }, Activity::Statements) =
            (unit.entry, &self.control.activity)
        {
            self.run_code_at(back);
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn suspend(&mut self, unit: &Arc<Unit>, step: usize) -> Flow {
        self.control.activity = Activity::Steps(Continuation { unit: unit.clone(), step });
        Flow::Away
    }

    #[inline(always)]
    pub fn go_to(&mut self, text: u16) -> Flow {
        self.board.ram.set_unwatched(at::TEXT, text.to_le_bytes());
        Flow::Away
    }

    /// Runs the rest of a unit. The steps that programs spend their time in are here.
    #[inline(always)]
    fn execute(&mut self, unit: &Arc<Unit>, steps: &[Step]) -> Result {
        let mut steps = steps.iter();
        while let Some(step) = steps.next() {
            self.board.clock.charge(step.cycles);
            let (state, clock) = (&mut *self.state, &mut self.board.clock);
            let value = state.accumulator;
            match step.op {
                Op::Constant(constant) => state.accumulator = constant,
                Op::Float(name) => self.state.accumulator = self.storage().float_variable(name),
                Op::Integer(name) => {
                    let mut storage = self.storage();
                    self.state.accumulator =
                        storage.look_up(name).map_or(Float::ZERO, |at| storage.integer(at));
                }
                Op::String(name) => {
                    self.state.string = self.storage().look_up(name).unwrap_or(NO_STRING);
                }
                Op::Element(kind) => self.load_found(kind),

                Op::Push => state.numbers.push(value.rounded()?),
                Op::PushString => state.words.push(state.string),
                Op::PushIndex => state.words.push(value.to_index(clock)?),
                Op::PushByte => state.words.push(value.to_byte(clock)?.into()),
                Op::PushAddress => state.words.push(value.to_address(clock)?),

                Op::Apply(operator) => {
                    let left = state.pop_number();
                    self.apply(operator, left, value)?;
                }
                Op::ApplyConstant(operator, right) => {
                    self.apply(operator, value.rounded()?, right)?
                }
                Op::Combine(operator, name, right) => {
                    let left = self.storage().float_variable(name);
                    self.apply(operator, left, right)?;
                }
                Op::ApplyVariable(operator, name) => {
                    let right = self.storage().float_variable(name);
                    self.apply(operator, value.rounded()?, right)?;
                }
                Op::And => state.accumulator = state.pop_number().and(value, clock)?,
                Op::Or => state.accumulator = state.pop_number().or(value, clock)?,
                Op::Negate => state.accumulator = value.negated(),

                Op::FindTarget(name) => {
                    let address = self.storage().find(name)?;
                    self.board.ram.set_unwatched(at::TARGET, address.to_le_bytes());
                }
                Op::Find(name) => _ = self.storage().find(name)?,
                Op::FindElement { name, subscripts } => {
                    let first = state.words.len().saturating_sub(subscripts.into());
                    Storage { ram: &mut self.board.ram, clock, lookups: &mut state.lookups }
                        .element(name, &state.words[first..])?;
                    state.words.truncate(first);
                }
                Op::Target => {
                    self.board.ram.set_unwatched(at::TARGET, self.board.ram.bytes::<2>(at::FOUND))
                }
                Op::Store(Type::Float) => self.store(Type::Float)?,
                Op::Store(Type::String) => self.store(Type::String)?,

                Op::Unless { line_end, cycles } if value.is_zero() => {
                    clock.charge(cycles);
                    self.go_to(line_end);
                    return Ok(());
                }
                Op::Unless { .. } => {}
                Op::Goto(jump) => return self.jump(jump),
                Op::Gosub { jump, back } => return self.gosub(jump, back),
                Op::Return => return self.again().return_from_gosub(),
                Op::OpenLoop { stack_needed } => self.again().open_loop(stack_needed)?,
                Op::PushLoop { body } => self.again().push_loop(body)?,
                Op::Next { .. } | Op::NextOf(_) => {
                    if let Op::NextOf(name) = step.op {
                        self.storage().find(name)?;
                    }
                    if self.next(!matches!(step.op, Op::Next { named: false }))? {
                        return Ok(());
                    }
                }
                Op::Sync => {
                    if self.is_held_up() {
                        self.again().suspend(unit, unit.steps.len() - steps.len());
                        return Ok(());
                    }
                }
                Op::Reached(text) => _ = self.go_to(text),
                Op::Function(function) => self.again().function(function)?,
                Op::Poke => self.again().poke()?,
                _ => match self.again().perform(unit, unit.steps.len() - steps.len())? {
                    Flow::On => {}
                    Flow::SkipStep => _ = steps.next(),
                    Flow::Away => return Ok(()),
                },
            }
        }
        self.go_to(unit.end);
        Ok(())
    }

    #[inline(always)]
    fn apply(&mut self, operator: Operator, left: Float, right: Float) -> Result<(), MathError> {
        let clock = &mut self.board.clock;
        self.state.accumulator = match operator {
            Operator::Add => left.plus(right, clock)?,
            Operator::Subtract => left.minus(right, clock)?,
            Operator::Multiply => left.times(right, clock)?,
            Operator::Divide => left.over(right, clock)?,
            Operator::Compare(relation) => {
                truth(right.compare(left, clock).reverse(), relation, clock)
            }
        };
        Ok(())
    }

    #[inline(always)]
    fn load_found(&mut self, kind: Type) {
        let address = self.board.ram.word(at::FOUND);
        match kind {
            Type::Float => self.state.accumulator = self.storage().float(address),
            Type::Integer => self.state.accumulator = self.storage().integer(address),
            Type::String => self.state.string = address,
        }
    }

    #[inline(always)]
    pub fn store(&mut self, kind: Type) -> Result {
        let target = self.board.ram.word(at::TARGET);
        if kind == Type::String {
            let string = self.state.string;
            return self.storage().assign_string(target, string);
        }
        let value = self.state.accumulator.rounded()?;
        self.state.accumulator = value;
        if kind == Type::Float {
            self.board.ram.set_number(target, value.to_stored());
        } else {
            let word = value.to_word(&mut self.board.clock)?;
            self.board.ram.set_bytes(target, word.to_be_bytes());
        }
        Ok(())
    }
}
