//! The statements that need no module of their own, and the way to those that have one.

use crate::code::Command;
use crate::computer::Computer;
use crate::cost;
use crate::display::control;
use crate::report::Report;
use crate::schedule::{Halt, Step, Task};
use crate::sysvar::*;

/// `CLEAR` wants this much between the calculator's stack and the new RAMTOP.
const CLEAR_MARGIN: usize = 50;

impl Computer {
    #[inline]
    pub fn command(&mut self, command: Command) -> Step {
        let needs_the_time = matches!(command, Command::Poke | Command::Out | Command::Randomize);
        if needs_the_time && !self.keep_up() { Err(Halt::Retry) } else { self.command_now(command) }
    }

    pub fn command_now(&mut self, command: Command) -> Step {
        match command {
            Command::Poke => {
                let (address, value) = self.pop_address_and_byte()?;
                self.memory.poke(address, value);
            }
            Command::Out => {
                let (port, value) = self.pop_address_and_byte()?;
                self.write_port(port, value)?;
            }
            Command::Randomize => {
                let seed = self.pop_word()?;
                self.memory.set_word(SEED, if seed == 0 { self.memory.word(FRAMES) } else { seed });
            }
            Command::Run => {
                let line = self.pop();
                self.go_to(line)?;
                self.restore(0);
                self.clear(0)?;
            }
            Command::Clear => self.pop_word().and_then(|top| self.clear(top))?,
            Command::Continue => self.jump_to(self.memory.word(OLDPPC), self.memory.byte(OSPPC)),
            Command::New => {
                self.charge(cost::BYTE_TESTED * u64::from(self.memory.word(RAMTOP)));
                self.start_afresh();
                return self.greet();
            }
            Command::Restore => self.pop_word().map(|line| self.restore(line))?,
            Command::Pause => {
                let frames = self.pop_word()?;
                return self.start_pause(frames);
            }
            Command::Beep => return self.beep(),
            Command::Border => self.pop_byte().and_then(|colour| self.border(colour))?,
            Command::Cls => self.cls(),
            Command::Copy => self.note_no_printer(),
            Command::List => return self.list(),
            Command::Open => self.open()?,
            Command::Close => self.close()?,
            Command::Tape(verb, subject) => return self.begin_transfer(verb, subject),
            Command::Undim(name) => {
                if let Some(address) = self.find(name) {
                    self.remove_variable(address);
                }
            }
            Command::DimSize => self.check_dimension()?,
            Command::Dim(name, dimensions) => self.dim(name, dimensions)?,

            Command::Channel(stream) => self.open_stream(stream)?,
            Command::Stream => self.open_numbered_stream()?,
            Command::PrintNumber => return self.print_number(),
            Command::PrintString => {
                let string = self.pop_slice();
                return self.print_slice(string);
            }
            Command::PrintControl(code) => return self.print(&[code]),
            Command::PrintAt => {
                let (row, column) = self.pop_coordinates()?;
                return self.print(&[control::AT, row, column]);
            }
            Command::PrintTab => {
                let [low, high] = self.pop_word()?.to_le_bytes();
                return self.print(&[control::TAB, low, high]);
            }
            Command::PrintColour(control) => {
                let value = self.pop_byte()?;
                return self.print(&[control, value]);
            }
            Command::PermanentColour(control) => self.permanent_colour(control)?,
            Command::DrawingColour(control) => self.drawing_colour(control)?,
            Command::BeginDrawing => self.begin_drawing(),
            Command::Plot => self.plot_top()?,
            Command::Line => self.line_top()?,
            Command::Arc => return self.arc(),
            Command::Circle => return self.circle(),
            Command::BeginInput => self.begin_input()?,
            Command::Ask(answer) => return self.ask(answer),
            Command::EndInput => self.end_input(),

            Command::Timex(command) => self.timex_command(command)?,
        }
        Ok(())
    }

    pub fn pop_address_and_byte(&mut self) -> Result<(u16, u8), Report> {
        self.charge(cost::POKE);
        let value = self.pop_signed_byte()? as u8;
        Ok((self.pop_word()?, value))
    }

    pub fn restore(&mut self, line: u16) {
        let address = self.find_line(line);
        self.memory.set_word(DATADD, address.wrapping_sub(1));
    }

    /// A `top` of 0 leaves RAMTOP where it is.
    fn clear(&mut self, top: u16) -> Result<(), Report> {
        let top = if top == 0 { self.memory.word(RAMTOP) } else { top };
        self.reclaim(self.memory.word(VARS), self.variable_bytes().len() as u16);
        self.cls();
        if self.model.is_timex() {
            self.restore(0);
        }
        if usize::from(top) <= self.stack_end() + CLEAR_MARGIN || top > self.memory.word(P_RAMT) {
            return Err(Report::RamtopNoGood);
        }
        self.memory.set_word(RAMTOP, top);
        self.empty_machine_stack();
        Ok(())
    }

    pub fn start_pause(&mut self, frames: u16) -> Step {
        self.tasks.push(Task::Pause(frames));
        self.start(Task::Halt)
    }

    /// Called after each interrupt. A key ends it, even one that was pressed before it began.
    pub fn pause(&mut self, frames: u16) -> Step {
        self.keyboard.note_poll();
        if frames == 1 || self.memory.flag(NEW_KEY) {
            self.memory.set_flag(NEW_KEY, false);
            return Ok(());
        }
        self.wait(Task::Pause(frames.saturating_sub(1)))
    }
}
