//! Coming to a stop: END, STOP, errors and READY; and going on with CONT.

use typein_core::{Fault, Status};

use super::at;
use super::extensions::is_hooked;
use crate::code::UNKNOWN_RETURN;
use crate::computer::{Activity, Computer};
use crate::editor::Store;
use crate::trap::{Error, Outcome};
use crate::{kernal, rom};

/// What the error vector is given in place of an error's number.
const NO_ERROR: u8 = 0x80;

impl Computer {
    pub(super) fn continue_program(&mut self) -> Outcome {
        let ram = &mut self.board.ram;
        if ram[at::OLD_TEXT + 1] == 0 {
            return Err(Error::CANT_CONTINUE.into());
        }
        ram.set_word(at::LINE, ram.word(at::OLD_LINE));
        ram.set_word(at::TEXT, ram.word(at::OLD_TEXT));
        Ok(())
    }

    /// RUN/STOP.
    pub(super) fn break_in(&mut self) {
        self.stepper.move_on();
        self.board.ram.set(kernal::at::KEY_COUNT, 0);
        self.kernal().use_console();
        self.halt(true);
    }

    /// END or STOP, from which CONT goes on at the text pointer.
    pub(super) fn halt(&mut self, is_break: bool) {
        if let Some(line) = self.current_line() {
            self.board.ram.set_word(at::OLD_LINE, line);
            self.board.ram.set_word(at::OLD_TEXT, self.board.ram.word(at::TEXT));
        }
        if is_break {
            self.put_message(rom::at::BREAK);
            self.conclude("BREAK", "BREAK".to_owned());
        } else {
            self.finish();
        }
    }

    /// END, LIST and a program that runs out reach READY by way of the error vector.
    pub fn finish(&mut self) {
        if is_hooked(&self.board.ram, at::ERROR_VECTOR) {
            self.basic.abandon_statement();
            self.run_error_hook(NO_ERROR);
        } else {
            self.ready();
        }
    }

    /// Hands an error to the program's own routine, if it has one.
    pub fn raise(&mut self, error: Error) {
        if !is_hooked(&self.board.ram, at::ERROR_VECTOR) {
            return self.report(error);
        }
        self.basic.abandon_statement();
        if !matches!(self.activity, Activity::MachineCode) {
            self.push_return(UNKNOWN_RETURN);
        }
        self.run_error_hook(error.0);
    }

    pub(super) fn run_error_hook(&mut self, number: u8) {
        self.cpu.x = number;
        self.run_code_at(self.board.ram.word(at::ERROR_VECTOR));
    }

    pub fn report(&mut self, error: Error) {
        let entry = rom::at::ERROR_ADDRESSES + 2 * error.index() as u16;
        self.put_error(u16::from_le_bytes([self.board.get(entry), self.board.get(entry + 1)]));
        self.conclude(error.message(), format!("?{} ERROR", error.message()));
    }

    /// An error in a program's own words, which lie at `text`.
    pub fn report_text(&mut self, text: u16) {
        let words = crate::petscii::readable(&self.marked_word(text));
        self.put_error(text);
        self.conclude(&words, format!("?{words} ERROR"));
    }

    fn put_error(&mut self, text: u16) {
        self.abandon_channel();
        self.empty_stack();
        self.new_line();
        self.put(b'?');
        self.put_text(&self.marked_word(text));
        self.put_message(rom::at::ERROR);
    }

    fn conclude(&mut self, code: &str, mut message: String) {
        let line = self.current_line();
        if let Some(line) = line {
            self.put_message(rom::at::IN);
            self.put_whole_number(line);
            message = format!("{message} IN {line}");
        }
        self.end_as(Status::Error(Fault {
            code: code.to_owned(),
            line: line.map(u32::from),
            message,
        }));
    }

    pub fn ready(&mut self) {
        self.end_as(Status::Finished);
    }

    fn end_as(&mut self, status: Status) {
        self.put_message(rom::at::READY);
        self.board.ram.set(kernal::at::MESSAGES, 0x80);
        self.basic.abandon_statement();
        self.enter_prompt();
        (self.ending, self.postponed_ending) = (Some(status), None);
        if is_hooked(&self.board.ram, at::PROMPT_VECTOR) {
            self.postponed_ending = self.ending.take();
            self.run_code_at(self.board.ram.word(at::PROMPT_VECTOR));
        }
    }
}
