//! BASIC's use of the KERNAL's vectors, once a program has pointed one at its own code.
//!
//! The interpreter cannot run machine code from within an operation. So it leaves its output in a
//! queue, or its question here, and the machine runs an errand before the operation goes on.

use std::collections::VecDeque;

use super::{Exit, Processor};
use crate::computer::{Activity, Computer};
use crate::kernal::{self, at};
use crate::trap::{Outcome, Trap};

/// Where a hook returns to.
pub const AFTER_HOOK: u16 = 0xe10f;
/// The processor's stack could not hold more than this many.
const MOST_NESTED: usize = 128;

#[derive(Clone, Debug, Default, Hash)]
pub struct Hooks {
    unsent: VecDeque<u8>,
    /// The vector that is to be asked, and the registers that it gave back.
    question: Option<u16>,
    answer: Option<Processor>,
    errands: Vec<Errand>,
}

#[derive(Clone, Debug, Hash)]
struct Errand {
    /// What is left to send; `None` for a question.
    text: Option<VecDeque<u8>>,
    /// What was going on before.
    activity: Activity,
    cpu: Processor,
}

impl Hooks {
    #[inline]
    pub fn have_work(&self) -> bool {
        !self.unsent.is_empty() || self.question.is_some()
    }

    pub fn abandon_errands(&mut self) {
        self.errands.clear();
        self.answer = None;
    }
}

impl Computer {
    /// CHROUT, by way of its vector.
    #[inline]
    pub fn send_character(&mut self, code: u8) {
        if kernal::is_hooked(&self.board.ram, at::OUTPUT_VECTOR) {
            self.hooks.unsent.push_back(code);
        } else {
            self.kernal().put(code);
        }
    }

    /// The registers that the code at a vector gives back; `None` if it is the usual routine.
    #[inline]
    pub fn ask_hook(&mut self, vector: u16) -> Outcome<Option<Processor>> {
        if self.hooks.answer.is_none() && kernal::is_hooked(&self.board.ram, vector) {
            self.hooks.question = Some(vector);
            return Err(Trap::Again);
        }
        Ok(self.hooks.answer.take())
    }

    pub fn start_errand(&mut self) {
        let hooks = &mut self.hooks;
        if hooks.errands.len() == MOST_NESTED {
            hooks.errands.remove(0);
        }
        let mut text = std::mem::take(&mut hooks.unsent);
        let first = text.pop_front();
        let activity = std::mem::take(&mut self.activity);
        hooks.errands.push(Errand { text: first.and(Some(text)), activity, cpu: self.cpu });
        let vector = if first.is_some() { None } else { hooks.question.take() };
        self.cpu.a = first.unwrap_or_default();
        self.call(self.board.ram.word(vector.unwrap_or(at::OUTPUT_VECTOR)), AFTER_HOOK);
    }

    pub(super) fn go_on_with_errand(&mut self) -> Exit {
        let Some(errand) = self.hooks.errands.last_mut() else { return Exit::Return };
        match errand.text.as_mut().map(VecDeque::pop_front) {
            Some(Some(code)) => {
                self.cpu.a = code;
                return self.call(self.board.ram.word(at::OUTPUT_VECTOR), AFTER_HOOK);
            }
            Some(None) => {}
            None => self.hooks.answer = Some(self.cpu),
        }
        (self.activity, self.cpu) = (std::mem::take(&mut errand.activity), errand.cpu);
        self.hooks.errands.pop();
        Exit::Elsewhere
    }
}
