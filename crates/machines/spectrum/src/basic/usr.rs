//! The `USR` function: from the middle of a statement into machine code, and back.

use std::sync::Arc;

use super::Interpreter;
use super::machine_code::CallerKind;
use crate::basic::decode::{Code, Command, Op};
use crate::board::font;
use crate::board::memory::RAM;
use crate::cost;
use crate::lack::Crash;
use crate::rom::address::USR_CONTINUATION;
use crate::schedule::{Step, Task};
use crate::sysvar::{CH_ADD, ERR_NR, UDG};

/// What a statement, and the `USR` function itself, have on the machine stack.
const USR_DEPTH: u16 = 14;
/// How far down the machine stack a statement leaves its traces.
const USED_STACK: u16 = 64;

impl Interpreter<'_> {
    pub(super) fn usr(&mut self, offset: u16, depth: u16) -> Step {
        let routine = self.pop_word()?;
        if self.leads_nowhere(routine) {
            return self.crash_at(routine);
        }
        // Routines that take parameters from the rest of the statement expect to find it here.
        let end = self.board.word(CH_ADD).wrapping_add(offset);
        self.board.set_word(CH_ADD, end);
        self.publish_target();
        self.board.cpu.prepare_for_usr(routine);
        self.board.cpu.de = self.stack_end() as u16;
        self.call_routine(routine, CallerKind::Usr { end, offset }, USR_DEPTH + depth)
    }

    /// Whether there are only zeros from an address up to the machine stack, or to user-defined
    /// graphics that nobody has defined, or to the top of memory.
    fn leads_nowhere(&self, routine: u16) -> bool {
        if routine < RAM || self.board.byte(routine) != 0 {
            return false;
        }
        let zeros = self.board.bytes_from(routine).iter().take_while(|&&byte| byte == 0).count();
        let Ok(first) = u16::try_from(usize::from(routine) + zeros) else { return true };
        let graphics = self.board.word(UDG);
        let are_letters = self.board.bytes_from(graphics).starts_with(font::user_graphics());
        // The stack lay just below the graphics until a CLEAR moved it.
        let is_near = |top: u16| top.wrapping_sub(first) <= USED_STACK;
        is_near(self.state.stack_base) || are_letters && is_near(graphics.wrapping_add(8))
    }

    /// The call ended at `end`, which is `offset` bytes into its statement.
    pub(super) fn finish_usr(&mut self, end: u16, offset: u16) -> Result<(), Crash> {
        // The 48K's calculator goes on with whatever HL' points at.
        if self.board.cpu.hl_alt != USR_CONTINUATION && !self.board.model.is_timex() {
            return Err(Crash::AlternateHl);
        }
        self.board.charge(cost::USR);
        self.board.cpu.iy = ERR_NR;
        self.push(self.board.cpu.bc);
        let place = self.board.word(CH_ADD);
        if place == end || !self.print_on_from(place) {
            self.board.set_word(CH_ADD, place.wrapping_sub(offset));
        }
        Ok(())
    }

    /// In `PRINT USR a,1,2` the routine may have read the items after it as its parameters, and
    /// the statement goes on from wherever it left off. Returns whether this is such a statement.
    fn print_on_from(&mut self, place: u16) -> bool {
        let Some(Task::Code(code, next)) = self.schedule.tasks.last_mut() else { return false };
        let is_printed = code.ops.get(*next as usize) == Some(&Op::Command(Command::PrintNumber));
        if is_printed {
            (*code, *next) =
                (Arc::new(Code::rest_of_print(self.board.bytes_from(place), self.board.model)), 0);
        }
        is_printed
    }
}
