//! What has the processor, and what is waiting to get it back.
//!
//! On the machine all of this is return addresses on one stack. Our interpreter is not machine
//! code, so it is suspended here when an interrupt comes, and when it needs a *hook*: a KERNAL
//! vector that a program has pointed at its own code. It cannot call one from within an operation,
//! so it leaves its output or its question, and the hook is called before the operation goes on.

use std::collections::VecDeque;

use crate::basic::Continuation;
use crate::basic::op::Entry;
use crate::board::Ram;
use crate::cpu::Cpu;
use crate::kernal::{self, at};
use crate::rom::entry::AFTER_HOOK;
use crate::trap::{Crash, Result, Trap};

/// The processor's stack could not hold more than this many.
const MOST_SUSPENDED: usize = 128;

#[derive(Clone, Debug, Default, Hash)]
pub enum Activity {
    /// Between two statements.
    Statements,
    /// Within one.
    Steps(Continuation),
    /// About to read the text at the text pointer in some other way.
    Enter(Entry),
    MachineCode,
    #[default]
    Prompt,
}

#[derive(Clone, Debug, Default, Hash)]
pub struct Control {
    pub activity: Activity,
    unsent: VecDeque<u8>,
    /// The vector that is to be asked, and the registers that it gave back.
    question: Option<u16>,
    answer: Option<Cpu>,
    /// With the text that is left to send, or `None` for a question.
    hook_calls: Vec<Suspended<Option<VecDeque<u8>>>>,
    /// With the cycles that had been charged in advance, which pass after the interrupt.
    interrupts: Vec<Suspended<u64>>,
}

type Suspended<T> = (Activity, Cpu, T);

fn suspend<T>(stack: &mut Vec<Suspended<T>>, activity: &mut Activity, cpu: &Cpu, rest: T) {
    // A routine that never returns leaves its entry behind.
    if stack.len() == MOST_SUSPENDED {
        stack.remove(0);
    }
    stack.push((std::mem::take(activity), *cpu, rest));
}

impl Control {
    pub fn jump(&mut self, cpu: &mut Cpu, address: u16) {
        (cpu.pc, self.activity) = (address, Activity::MachineCode);
    }

    /// Runs the code at `address` as a subroutine that returns to `back`.
    pub fn call(&mut self, cpu: &mut Cpu, ram: &mut Ram, address: u16, back: u16) {
        cpu.push_return(ram, back);
        self.jump(cpu, address);
    }

    /// Nothing that was suspended goes on. Output is still sent.
    pub fn enter_prompt(&mut self) {
        *self = Self { unsent: std::mem::take(&mut self.unsent), ..Self::default() };
    }

    pub fn suspend_for_interrupt(&mut self, cpu: &Cpu, owed: u64) {
        suspend(&mut self.interrupts, &mut self.activity, cpu, owed);
    }

    /// Gives the cycles that are owed.
    pub fn return_from_interrupt(&mut self, cpu: &mut Cpu) -> Result<u64> {
        let (activity, before, owed) = self.interrupts.pop().ok_or(Crash::StrayReturn)?;
        (self.activity, cpu.pc) = (activity, before.pc);
        Ok(owed)
    }

    #[inline]
    pub fn has_hook_to_call(&self) -> bool {
        !self.unsent.is_empty() || self.question.is_some()
    }

    pub fn send_to_hook(&mut self, code: u8) {
        self.unsent.push_back(code);
    }

    /// The registers that the code at a vector gives back; `None` if it is the usual routine.
    #[inline]
    pub fn ask_hook(&mut self, ram: &Ram, vector: u16) -> Result<Option<Cpu>> {
        if self.answer.is_none() && kernal::is_hooked(ram, vector) {
            self.question = Some(vector);
            return Err(Trap::Again);
        }
        Ok(self.answer.take())
    }

    pub fn call_hook(&mut self, cpu: &mut Cpu, ram: &mut Ram) {
        let mut text = std::mem::take(&mut self.unsent);
        let first = text.pop_front();
        suspend(&mut self.hook_calls, &mut self.activity, cpu, first.and(Some(text)));
        let vector = if first.is_some() { None } else { self.question.take() };
        cpu.a = first.unwrap_or_default();
        self.call(cpu, ram, ram.word(vector.unwrap_or(at::OUTPUT_VECTOR)), AFTER_HOOK);
    }

    /// Sends the next character, or goes on with what called the hook. False if nothing did.
    pub fn return_from_hook(&mut self, cpu: &mut Cpu, ram: &mut Ram) -> bool {
        let Some((activity, before, text)) = self.hook_calls.last_mut() else { return false };
        if let Some(code) = text.as_mut().and_then(VecDeque::pop_front) {
            cpu.a = code;
            self.call(cpu, ram, ram.word(at::OUTPUT_VECTOR), AFTER_HOOK);
        } else {
            self.answer = text.is_none().then_some(*cpu);
            (self.activity, *cpu) = (std::mem::take(activity), *before);
            self.hook_calls.pop();
        }
        true
    }
}
