//! How a command ends: with a report, or at something that typein lacks.

use typein_core::{Fault, Status, Stop};

use super::DIRECT_COMMAND;
use super::flow::NO_JUMP;
use crate::code::MOST_STATEMENTS;
use crate::computer::{Computer, Outcome};
use crate::report::{self, Report};
use crate::schedule::{Halt, Step, Task};
use crate::sysvar::*;
use crate::z80::address::REPORT;

impl Computer {
    /// `number` is that of a [`Report`], or any that machine code gives.
    pub fn fail(&mut self, number: u8) {
        self.abandon_tasks();
        self.memory.set_word(DEFADD, 0);
        if number != Report::Ok as u8 && self.spring_trap(number) {
            return;
        }
        self.memory.set(ERR_NR, number.wrapping_sub(1));
        let stack = self.memory.word(ERR_SP);
        match self.memory.word(stack) {
            REPORT => self.tasks.push(Task::Report),
            _ => self.return_through(stack),
        }
    }

    /// 0 for a direct command.
    pub fn current_line(&self) -> u16 {
        Some(self.memory.word(PPC)).filter(|line| line.cast_signed() >= 0).unwrap_or(0)
    }

    pub fn place_in_words(&self) -> String {
        match self.memory.word(PPC) {
            DIRECT_COMMAND => "in a direct command".to_owned(),
            line => format!("in line {line}"),
        }
    }

    pub fn report(&mut self, ended: u64) -> Step {
        let number = self.memory.byte(ERR_NR).wrapping_add(1);
        let (code, words) = report::describe(number);
        let (line, statement) = (self.current_line(), self.memory.byte(SUBPPC));
        let text = format!(" {words}, {line}:{statement}");
        let status = if number == Report::Ok as u8 {
            Status::Finished
        } else {
            self.note_where_to_continue(number);
            let code = char::from(code).to_string();
            Status::Error(Fault { message: format!("{code}{text}"), code, line: Some(line.into()) })
        };
        self.end(Outcome { status, clock: ended, statement }, &[&[code], text.as_bytes()].concat())
    }

    fn note_where_to_continue(&mut self, number: u8) {
        if number == Report::Stop as u8 || number == Report::BreakIntoProgram as u8 {
            self.memory.set(SUBPPC, self.memory.byte(SUBPPC).wrapping_add(1));
        }
        let place = if self.memory.byte(NSPPC) <= MOST_STATEMENTS { NEWPPC } else { PPC };
        self.memory.copy(place, OLDPPC, OSPPC - OLDPPC + 1);
    }

    /// Stops the program, because it needs `thing`; `reason` completes the message.
    pub fn lack<T>(&mut self, thing: String, reason: &str) -> Step<T> {
        let (line, statement) = (self.current_line(), self.memory.byte(SUBPPC));
        let message = format!("{thing} {}: {reason}", self.place_in_words());
        let text = format!("Not supported, {line}:{statement}");
        let fault = Fault { code: thing, line: Some(line.into()), message };
        self.end(
            Outcome { status: Status::Unsupported(fault), clock: self.clock, statement },
            text.as_bytes(),
        )
    }

    pub fn lack_128k(&mut self, thing: &str) -> Step {
        self.lack(thing.to_owned(), "that needs a 128K Spectrum, and typein has the 48K")
    }

    /// Stops a program that calls machine code which was never loaded. The original would run
    /// through the empty memory, and crash in whatever lies beyond.
    pub fn crash_at(&mut self, routine: u16) -> Step {
        self.notice("the program calls machine code that is not in memory", |computer| {
            let place = computer.place_in_words();
            format!(" (USR {routine} {place}); give the tape or file that has it as well")
        });
        let (line, statement) = (self.current_line(), self.memory.byte(SUBPPC));
        let message = format!("No code at {routine}, {line}:{statement}");
        let fault = Fault { code: "USR".into(), line: Some(line.into()), message: message.clone() };
        let outcome = Outcome { status: Status::Error(fault), clock: self.clock, statement };
        self.end(outcome, message.as_bytes())
    }

    /// Ends the command without a report.
    pub fn return_to_editor(&mut self) -> Step {
        self.end(Outcome { status: Status::Finished, clock: self.clock, statement: 0 }, b"")
    }

    /// The message of a machine that has just been started.
    pub fn greet(&mut self) -> Step {
        let name = if self.model.is_timex() { "TS2068" } else { "48K Spectrum" };
        self.end(
            Outcome { status: Status::Finished, clock: self.clock, statement: 0 },
            format!("typein {name} BASIC").as_bytes(),
        )
    }

    fn end<T>(&mut self, outcome: Outcome, message: &[u8]) -> Step<T> {
        self.abandon_tasks();
        self.outcome = Some(outcome);
        self.stop.0 = Some(Stop::Ended);
        self.registers.iff1 = true;
        self.keyboard.forget_break();
        self.ay.silence();
        self.flush_printer();
        self.memory.set(NSPPC, NO_JUMP);
        self.memory.set_word(DEFADD, 0);
        self.memory.set_word(X_PTR, 0);
        self.move_stack_base(self.stack_base);
        self.restore_stream(0);
        self.clear_edit_line();
        self.show_message(message);
        Err(Halt::Abandon)
    }
}
