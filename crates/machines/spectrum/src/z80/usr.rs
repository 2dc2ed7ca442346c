//! The `USR` function: from the middle of a statement into machine code, and back.

use std::sync::Arc;

use typein_core::Status;

use super::CallerKind;
use crate::code::{Code, Command, Op};
use crate::computer::{Computer, Outcome};
use crate::display::font;
use crate::memory::RAM;
use crate::schedule::{Step, Task};
use crate::sysvar::{CH_ADD, ERR_NR, UDG};
use crate::{Model, cost};

/// What a statement, and the `USR` function itself, have on the machine stack.
const USR_DEPTH: u16 = 14;
/// How far down the machine stack a statement leaves its traces.
const USED_STACK: u16 = 64;

impl Computer {
    pub fn usr(&mut self, offset: u16, depth: u16) -> Step {
        let routine = self.pop_word()?;
        if self.leads_nowhere(routine) {
            return self.crash_at(routine);
        }
        // Routines that take parameters from the rest of the statement expect to find it here.
        let end = self.memory.word(CH_ADD).wrapping_add(offset);
        self.memory.set_word(CH_ADD, end);
        self.publish_target();
        self.registers.prepare_for_usr(routine);
        self.registers.de = self.stack_end() as u16;
        self.call_routine(routine, CallerKind::Usr { end, offset }, USR_DEPTH + depth)
    }

    /// Whether there are only zeros from an address up to the machine stack, or to user-defined
    /// graphics that nobody has defined, or to the top of memory.
    fn leads_nowhere(&self, routine: u16) -> bool {
        if routine < RAM || self.memory.byte(routine) != 0 {
            return false;
        }
        let zeros = self.memory.from(routine).iter().take_while(|&&byte| byte == 0).count();
        let Ok(first) = u16::try_from(usize::from(routine) + zeros) else { return true };
        let graphics = self.memory.word(UDG);
        let are_letters = self.memory.from(graphics).starts_with(font::user_graphics());
        // The stack lay just below the graphics until a CLEAR moved it.
        let is_near = |top: u16| top.wrapping_sub(first) <= USED_STACK;
        is_near(self.stack_base) || are_letters && is_near(graphics.wrapping_add(8))
    }

    /// The call ended at `end`, which is `offset` bytes into its statement.
    pub(super) fn finish_usr(&mut self, end: u16, offset: u16) {
        self.charge(cost::USR);
        self.registers.iy = ERR_NR;
        self.push(self.registers.bc);
        let place = self.memory.word(CH_ADD);
        if place == end || !self.print_on_from(place) {
            self.memory.set_word(CH_ADD, place.wrapping_sub(offset));
        }
    }

    /// In `PRINT USR a,1,2` the routine may have read the items after it as its parameters, and
    /// the statement goes on from wherever it left off. Returns whether this is such a statement.
    fn print_on_from(&mut self, place: u16) -> bool {
        let Some(Task::Code(code, next)) = self.tasks.last_mut() else { return false };
        let is_printed = code.ops.get(*next as usize) == Some(&Op::Command(Command::PrintNumber));
        if is_printed {
            (*code, *next) =
                (Arc::new(Code::rest_of_print(self.memory.from(place), self.model)), 0);
        }
        is_printed
    }
}

/// Whether `USR` of an address can work, found by trying it on a machine of its own.
pub fn can_call(routine: u16, model: Model) -> bool {
    if routine >= RAM {
        return true;
    }
    let mut computer = Computer::new(model);
    computer.registers.pc = routine;
    computer.serve_rom_call().ok();
    !matches!(computer.outcome, Some(Outcome { status: Status::Unsupported(_), .. }))
}
