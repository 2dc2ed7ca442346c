//! The statements that only the TS2068 has.

use super::Interpreter;
use crate::basic::decode::TimexCommand;
use crate::board::ay;
use crate::report::Report;
use crate::schedule::Task;
use crate::sysvar::{CURCHL, DIRECT_COMMAND, ERRC, ERRLN, ERRS, ERRT, PPC, SUBPPC};

/// The bits of ERRLN that say that `ON ERR` is in force, and that its routine is running.
const TRAP_SET: u16 = 0x8000;
const TRAP_SPRUNG: u16 = 0x4000;
const TRAP_LINE: u16 = !(TRAP_SET | TRAP_SPRUNG);

impl Interpreter<'_> {
    pub(super) fn timex_command(&mut self, command: TimexCommand) -> Result<(), Report> {
        let trap = self.board.word(ERRLN);
        match command {
            TimexCommand::OnErrGoTo => {
                let line = self.pop_unchecked()?;
                self.board.set_word(ERRLN, line & TRAP_LINE | TRAP_SET);
            }
            TimexCommand::OnErrContinue if trap & TRAP_SET == 0 => {}
            TimexCommand::OnErrContinue => {
                self.board.set_word(ERRLN, trap & !TRAP_SPRUNG);
                self.jump_to(self.board.word(ERRC), self.board.byte(ERRS));
            }
            TimexCommand::OnErrReset => self.board.set_word(ERRLN, trap & TRAP_LINE),
            TimexCommand::Sound => {
                let (value, register) = (self.pop_unchecked()?, self.pop_unchecked()?);
                self.sound_register(register as u8, value as u8)?;
            }
            TimexCommand::Delete { from, to } => self.delete_lines(from, to)?,
            // None of the machine's own devices has anything to reset, but the stream must be open.
            TimexCommand::ResetStream => {
                let channel = self.board.word(CURCHL);
                self.open_numbered_stream()?;
                self.console().select_channel(channel);
            }
        }
        Ok(())
    }

    /// These statements ignore a number's sign, and whether it is in range.
    fn pop_unchecked(&mut self) -> Result<u16, Report> {
        let value = self.pop();
        Ok(self.calculator().nearest(value)?.magnitude())
    }

    fn delete_lines(&mut self, from: bool, to: bool) -> Result<(), Report> {
        let last = if to { self.pop_unchecked()? } else { u16::MAX };
        let first = if from { self.pop_unchecked()? } else { 0 };
        let (start, end) = (self.find_line(first), self.find_line(last.saturating_add(1)));
        if start >= end {
            return Err(Report::Nonsense);
        }
        let running = self.board.word(PPC);
        self.reclaim(start, end - start);
        if running != DIRECT_COMMAND && (first..=last).contains(&running) {
            self.jump_to(running, 0);
        }
        self.state.has_unsaved_work |= running == DIRECT_COMMAND;
        Ok(())
    }

    /// Sends an error to the line of `ON ERR GO TO`. Returns whether that was in force.
    pub(super) fn spring_trap(&mut self, number: u8) -> bool {
        let trap = self.board.word(ERRLN);
        if !self.board.model.is_timex() || trap & TRAP_SET == 0 {
            return false;
        }
        self.board.set_word(ERRLN, trap | TRAP_SPRUNG);
        self.board.set_word(ERRC, self.board.word(PPC));
        self.board.set(ERRS, self.board.byte(SUBPPC));
        self.board.set(ERRT, number);
        self.jump_to(trap & TRAP_LINE, 0);
        self.board.keyboard.forget_break();
        self.schedule.tasks.push(Task::AfterStatement);
        true
    }

    /// BREAK does nothing while the routine of an `ON ERR` runs.
    #[cold]
    pub(super) fn heeds_break(&mut self) -> bool {
        if self.board.model.is_timex() && self.board.word(ERRLN) & TRAP_SPRUNG != 0 {
            self.board.keyboard.forget_break();
        }
        self.board.keyboard.is_breaking()
    }

    fn sound_register(&mut self, register: u8, value: u8) -> Result<(), Report> {
        if usize::from(register) > ay::REGISTERS {
            return Err(Report::Nonsense);
        }
        self.board.ay.select(register);
        self.board.ay.write(value);
        Ok(())
    }
}
