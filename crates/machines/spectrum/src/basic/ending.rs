//! How a command ends: with a report, or at something that typein lacks.

use typein_core::{Fault, Status, Stop};

use super::Interpreter;
use super::flow::NO_JUMP;
use crate::basic::decode::MOST_STATEMENTS;
use crate::board::memory::RAM;
use crate::lack::{Crash, Lack};
use crate::report::{self, Report};
use crate::rom::address::{REPORT, RESET};
use crate::schedule::{Halt, Step, Task};
use crate::sysvar::*;

/// How a command ended, and when.
#[derive(Clone, Hash)]
pub struct Exit {
    pub status: Status,
    pub clock: u64,
    /// SUBPPC moves on after a STOP, for CONTINUE.
    pub statement: u8,
}

impl Interpreter<'_> {
    /// `number` is that of a [`Report`], or any that machine code gives.
    pub fn fail(&mut self, number: u8) {
        self.abandon_tasks();
        self.board.set_word(DEFADD, 0);
        if number != Report::Ok as u8 && self.spring_trap(number) {
            return;
        }
        self.board.set(ERR_NR, number.wrapping_sub(1));
        let stack = self.board.word(ERR_SP);
        match self.board.word(stack) {
            REPORT => self.schedule.tasks.push(Task::Report),
            next if next == RESET || stack < RAM => {
                self.stop_unsupported(Lack::Crash(Crash::ErrorStack(stack))).ok();
            }
            _ => self.return_through(stack),
        }
    }

    /// 0 for a direct command.
    fn current_line(&self) -> u16 {
        Some(self.board.word(PPC)).filter(|line| line.cast_signed() >= 0).unwrap_or(0)
    }

    pub fn report(&mut self, ended: u64) -> Step {
        let number = self.board.byte(ERR_NR).wrapping_add(1);
        self.console().require_lower_screen()?;
        // The tape's routines switch interrupts on before they give any report of their own.
        if number == Report::Ok as u8 || number == Report::Stop as u8 {
            self.board.cpu.require_interrupts()?;
        }
        let (code, words) = report::describe(number);
        let (line, statement) = (self.current_line(), self.board.byte(SUBPPC));
        let text = format!(" {words}, {line}:{statement}");
        let status = if number == Report::Ok as u8 {
            Status::Finished
        } else {
            self.note_where_to_continue(number);
            let code = char::from(code).to_string();
            Status::Error(Fault { message: format!("{code}{text}"), code, line: Some(line.into()) })
        };
        self.end(Exit { status, clock: ended, statement }, &[&[code], text.as_bytes()].concat())
    }

    fn note_where_to_continue(&mut self, number: u8) {
        if number == Report::Stop as u8 || number == Report::BreakIntoProgram as u8 {
            self.board.set(SUBPPC, self.board.byte(SUBPPC).wrapping_add(1));
        }
        let place = if self.board.byte(NSPPC) <= MOST_STATEMENTS { NEWPPC } else { PPC };
        self.board.copy(place, OLDPPC, OSPPC - OLDPPC + 1);
    }

    /// Stops the program for want of something.
    pub fn stop_unsupported(&mut self, lack: Lack) -> Step {
        let (line, statement) = (self.current_line(), self.board.byte(SUBPPC));
        let message = format!("{lack} {}: {}", place_in_words(self.board), lack.reason());
        let fault = Fault { code: lack.to_string(), line: Some(line.into()), message };
        self.end_now(Status::Unsupported(fault), &format!("Not supported, {line}:{statement}"))
    }

    /// Stops a program that calls machine code which was never loaded. The original would run
    /// through the empty memory, and crash in whatever lies beyond.
    pub(super) fn crash_at(&mut self, routine: u16) -> Step {
        let place = place_in_words(self.board);
        self.schedule.notice("the program calls machine code that is not in memory", || {
            format!(" (USR {routine} {place}); give the tape or file that has it as well")
        });
        let (line, statement) = (self.current_line(), self.board.byte(SUBPPC));
        let message = format!("No code at {routine}, {line}:{statement}");
        let fault = Fault { code: "USR".into(), line: Some(line.into()), message: message.clone() };
        self.end_now(Status::Error(fault), &message)
    }

    /// Ends the command without a report.
    pub fn return_to_editor(&mut self, message: &str) -> Step {
        self.end(
            Exit { status: Status::Finished, clock: self.board.clock, statement: 0 },
            message.as_bytes(),
        )
    }

    /// Ends the command that has started the machine afresh.
    pub fn greet(&mut self) -> Step {
        self.return_to_editor(self.greeting())
    }

    pub fn show_greeting(&mut self) {
        self.prepare_editor(self.greeting().as_bytes());
    }

    fn greeting(&self) -> &'static str {
        if self.board.model.is_timex() {
            "typein TS2068 BASIC"
        } else {
            "typein 48K Spectrum BASIC"
        }
    }

    fn end_now(&mut self, status: Status, message: &str) -> Step {
        let exit = Exit { status, clock: self.board.clock, statement: self.board.byte(SUBPPC) };
        self.end(exit, message.as_bytes())
    }

    fn end(&mut self, exit: Exit, message: &[u8]) -> Step {
        self.abandon_tasks();
        self.state.exit = Some(exit);
        self.schedule.stop(Stop::Ended);
        self.prepare_editor(message);
        Err(Halt::Abandon)
    }

    fn prepare_editor(&mut self, message: &[u8]) {
        self.board.cpu.iff1 = true;
        self.board.keyboard.forget_break();
        self.board.ay.silence();
        self.console().flush_printer();
        self.board.set(NSPPC, NO_JUMP);
        self.board.set_word(DEFADD, 0);
        self.board.set_word(X_PTR, 0);
        self.move_stack_base(self.state.stack_base);
        self.console().restore_stream(0);
        self.clear_edit_line();
        self.console().show_message(message);
    }
}
