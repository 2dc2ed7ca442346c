//! Starting afresh, reports, the interrupt, and the ways back into BASIC.

use super::Served;
use crate::basic::cost_of_moving;
use crate::computer::Computer;
use crate::report::Report;
use crate::schedule::{Halt, Step, Task};
use crate::sysvar::RAMTOP;
use crate::z80::address::*;

/// The report that a jump to an address gives.
fn report_at(routine: u16) -> Option<Report> {
    Some(match routine {
        0x1bb0 => Report::Ok,
        0x1dd8 => Report::NextWithoutFor,
        0x0670 | 0x1c2e => Report::VariableNotFound,
        0x2a20 => Report::SubscriptWrong,
        0x1f15 => Report::OutOfMemory,
        0x0c86 => Report::OutOfScreen,
        0x31ad | 0x3703 => Report::NumberTooBig,
        0x1cee => Report::Stop,
        0x34e7 | 0x371a => Report::InvalidArgument,
        0x046c | 0x1e9f | 0x24f9 => Report::IntegerOutOfRange,
        0x1c8a | 0x21ce => Report::Nonsense,
        0x0552 | 0x0d00 => Report::BreakContinueRepeats,
        0x1e08 => Report::OutOfData,
        0x0642 | 0x1765 => Report::InvalidFileName,
        0x21d4 => Report::StopInInput,
        0x1d84 => Report::ForWithoutNext,
        INVALID_DEVICE => Report::InvalidDevice,
        0x2244 => Report::InvalidColour,
        0x1b7b => Report::BreakIntoProgram,
        0x1eda => Report::RamtopNoGood,
        0x1bec => Report::StatementLost,
        0x160e | 0x1725 => Report::InvalidStream,
        0x2812 => Report::FnWithoutDef,
        0x288b => Report::ParameterError,
        0x0806 => Report::TapeLoadingError,
        _ => return None,
    })
}

impl Computer {
    pub(super) fn serve_control(&mut self, routine: u16) -> Served {
        match routine {
            RESET | RESET_LATE => self.restart(Self::reset)?,
            START if self.registers.a() == 0 => self.restart(Self::reset)?,
            START => {
                self.memory.set_word(RAMTOP, self.registers.de);
                self.restart(Self::start_afresh)?;
            }
            NEW => self.restart(Self::start_afresh)?,
            WARM_START => self.restart(Self::restore_settings)?,
            EDITOR_LOOP | EDITOR_LOOP_UNLISTED => self.return_to_editor()?,
            ERROR | ERROR_IN_L => {
                let code =
                    if routine == ERROR { self.inline_byte() } else { self.registers.hl as u8 };
                self.fail(code.wrapping_add(1));
                return Err(Halt::Abandon);
            }
            REPORT => self.return_to_basic(Task::Report),
            STATEMENT_RETURN | STATEMENT_RETURN_UNBROKEN => {
                self.return_to_basic(Task::AfterStatement);
            }
            INTERRUPT | INTERRUPT_PREPARED | INTERRUPT_COUNTING => {
                if routine != INTERRUPT {
                    self.registers.hl = self.pop_saved_word();
                    self.registers.af = self.pop_saved_word();
                }
                self.interrupt();
                (self.registers.iff1, self.registers.iff2) = (true, true);
            }
            RETURN | SECOND_RETURN | THIRD_RETURN => {}
            JUMP_TO_HL | SECOND_JUMP_TO_HL => self.return_by(self.registers.hl),
            RETURN_ADDRESS_TO_HL => self.registers.hl = self.registers.pc,
            COPY_BYTES => self.copy_bytes(),
            _ => return report_at(routine).map_or(Ok(None), |report| Err(report.into())),
        }
        Ok(Some(()))
    }

    fn restart(&mut self, set_up: fn(&mut Self)) -> Step {
        set_up(self);
        self.greet()
    }

    fn return_to_basic(&mut self, task: Task) {
        self.abandon_tasks();
        self.keyboard.forget_break();
        self.tasks.push(task);
    }

    /// A byte at a time, as `LDIR` does, since programs fill memory with overlapping stretches.
    fn copy_bytes(&mut self) {
        self.charge(cost_of_moving(self.registers.de, self.registers.bc));
        for _ in 0..=self.registers.bc.wrapping_sub(1) {
            let byte = self.read_for_program(self.registers.hl);
            self.memory.poke(self.registers.de, byte);
            self.registers.hl = self.registers.hl.wrapping_add(1);
            self.registers.de = self.registers.de.wrapping_add(1);
        }
        self.registers.bc = 0;
    }
}
