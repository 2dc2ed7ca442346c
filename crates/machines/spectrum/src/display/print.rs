//! Printing characters, keywords and control codes on the current channel.
//!
//! Text goes through a stack of pending characters, so that printing can stop for a frame, for
//! `scroll?` or for a program's own output routine, even in the middle of a keyword.

use super::channels::PRINTER_BUFFER;
use super::colours::FLASH_BIT;
use super::font::{self, Shape};
use super::{COLUMNS, ROWS, SCAN_LINE, control, row_address};
use crate::computer::Computer;
use crate::cost;
use crate::number::Slice;
use crate::report::Report;
use crate::schedule::{Halt, Step, Task};
use crate::sysvar::*;
use crate::token::{self, ENTER, FIRST_BLOCK, FIRST_UDG};
use crate::z80::address::{AWAIT_FIRST_PARAMETER, AWAIT_LAST_PARAMETER, INVALID_DEVICE, PRINT_OUT};

/// Positions count down, as in S POSN: lines from 24 at the top, and columns from this at the left
/// to 1 past the right edge.
pub const LEFT_EDGE: u8 = COLUMNS + 1;
const LOWEST_AT_ROW: u8 = 22;

#[derive(Clone, Copy)]
pub struct Position {
    pub line: u8,
    pub column: u8,
}

impl Computer {
    pub fn print(&mut self, text: &[u8]) -> Step {
        let floor = self.output.len() as u32;
        self.output.extend(text.iter().rev());
        self.print_down_to(floor)
    }

    pub fn print_slice(&mut self, text: Slice) -> Step {
        let floor = self.output.len() as u32;
        self.output.extend(self.memory.slice(text.address, text.length).iter().rev());
        self.print_down_to(floor)
    }

    pub fn print_number(&mut self) -> Step {
        let digits = self.format_top()?;
        self.print(&digits)
    }

    pub fn print_down_to(&mut self, floor: u32) -> Step {
        let depth = self.tasks.len();
        while self.output.len() > floor as usize {
            let outcome = if self.keep_up() { self.print_next() } else { Err(Halt::Suspend) };
            if outcome == Err(Halt::Suspend) {
                self.tasks.insert(depth, Task::Print(floor));
            }
            outcome?;
        }
        Ok(())
    }

    #[inline]
    fn print_next(&mut self) -> Step {
        let code = self.output.pop().unwrap_or_default();
        let outcome = match self.memory.word(self.memory.word(CURCHL)) {
            PRINT_OUT | AWAIT_FIRST_PARAMETER | AWAIT_LAST_PARAMETER => self.put(code),
            INVALID_DEVICE => Err(Report::InvalidDevice.into()),
            routine => self.call_output_routine(routine, code),
        };
        if outcome == Err(Halt::Retry) {
            self.output.push(code);
            return self.ask_to_scroll();
        }
        outcome
    }

    /// Prints with the machine's own routine, and without stopping to ask about scrolling.
    pub fn print_at_once(&mut self, text: &[u8]) -> Result<(), Report> {
        let floor = self.output.len();
        self.output.extend(text.iter().rev());
        while self.output.len() > floor {
            let code = self.output.pop().unwrap_or_default();
            match self.put(code) {
                Ok(()) => {}
                Err(Halt::Report(report)) => {
                    self.output.truncate(floor);
                    return Err(report);
                }
                Err(_) => {
                    self.memory.set(SCR_CT, u8::MAX);
                    self.output.push(code);
                }
            }
        }
        Ok(())
    }

    /// [`Halt::Retry`] means that the screen is full, and the user must be asked first.
    #[inline]
    fn put(&mut self, code: u8) -> Step {
        // The original remembers that it awaits a parameter by changing the channel's routine.
        let channel = self.memory.word(CURCHL);
        match self.memory.word(channel) {
            AWAIT_FIRST_PARAMETER => {
                self.memory.set(TVDATA + 1, code);
                self.memory.set_word(channel, AWAIT_LAST_PARAMETER);
            }
            AWAIT_LAST_PARAMETER => {
                self.memory.set_word(channel, PRINT_OUT);
                self.obey(self.memory.byte(TVDATA), self.memory.byte(TVDATA + 1), code)?;
            }
            _ if code >= b' ' => return self.put_printable(code),
            _ => self.put_control(code, channel)?,
        }
        self.charge(cost::PRINT_CONTROL);
        Ok(())
    }

    #[inline]
    fn put_printable(&mut self, code: u8) -> Step {
        let address = match code {
            token::STICK | token::FREE if self.model.is_timex() => return self.put_keyword(code),
            ..FIRST_BLOCK => self.memory.word(CHARS).wrapping_add(8 * u16::from(code)),
            FIRST_BLOCK..FIRST_UDG => {
                self.charge(cost::PRINT_BLOCK);
                return self.put_shape(font::block(code));
            }
            FIRST_UDG..token::RND => {
                self.memory.word(UDG).wrapping_add(8 * u16::from(code - FIRST_UDG))
            }
            _ => return self.put_keyword(code),
        };
        self.put_shape(self.shape_at(address))?;
        self.memory.set_flag(AFTER_SPACE, code == b' ');
        Ok(())
    }

    #[inline]
    pub fn shape_at(&self, address: u16) -> Shape {
        self.memory.from(address).first_chunk().copied().unwrap_or_default()
    }

    fn put_keyword(&mut self, code: u8) -> Step {
        self.charge(cost::KEYWORD_PASSED * u64::from(code.saturating_sub(token::RND)));
        self.output.extend(token::printed(code, self.model, self.memory.flag(AFTER_SPACE)).rev());
        Ok(())
    }

    fn put_control(&mut self, code: u8, channel: u16) -> Step {
        let Position { line, column } = self.position();
        match code {
            ENTER if self.memory.flag(ON_PRINTER) => {
                self.note_no_printer();
                self.clear_printer_buffer();
            }
            ENTER => {
                let line = self.make_line_visible(line)?;
                self.set_position(line.wrapping_sub(1), LEFT_EDGE);
            }
            control::COMMA => self.fill_to(column.wrapping_sub(2) & (COLUMNS / 2)),
            control::LEFT if column != LEFT_EDGE => self.set_position(line, column.wrapping_add(1)),
            // The original checks for the wrong line, and so will not back up into the top one.
            control::LEFT if line == ROWS - 1 || self.memory.flag(ON_PRINTER) => {}
            control::LEFT => self.set_position(line.wrapping_add(1), 2),
            control::RIGHT => self.move_right()?,
            control::INK..=control::TAB => {
                let has_two = token::parameters(code) == 2;
                let routine = if has_two { AWAIT_FIRST_PARAMETER } else { AWAIT_LAST_PARAMETER };
                self.memory.set(TVDATA, code);
                self.memory.set_word(channel, routine);
            }
            _ => self.output.push(b'?'),
        }
        Ok(())
    }

    /// By printing a space over what is there. The 48K then forgets to move.
    fn move_right(&mut self) -> Step {
        let modes = self.memory.byte(P_FLAG);
        self.memory.set(P_FLAG, OVER.mask);
        let outcome = self.put_shape(Shape::default());
        self.memory.set(P_FLAG, modes);
        if !self.model.is_timex() && outcome.is_ok() {
            let Position { line, column } = self.position();
            self.set_position(line, column.wrapping_add(1));
        }
        outcome
    }

    fn obey(&mut self, control: u8, first: u8, last: u8) -> Step {
        match control {
            control::AT => self.print_at(first, last)?,
            ..control::AT => self.temporary_colour(control, last)?,
            _ => self.fill_to(first),
        }
        Ok(())
    }

    pub fn print_at(&mut self, row: u8, column: u8) -> Step {
        let on_printer = self.memory.flag(ON_PRINTER);
        if column >= COLUMNS || row > LOWEST_AT_ROW && !on_printer {
            return Err(Report::IntegerOutOfRange.into());
        }
        let line = ROWS.wrapping_sub(row);
        match self.position_variables().0 {
            S_POSNL => self.make_line_visible(line).map(drop)?,
            S_POSN if line <= self.memory.byte(DF_SZ) => return Err(Report::OutOfScreen.into()),
            _ => {}
        }
        self.set_position(line, LEFT_EDGE - column);
        Ok(())
    }

    /// Prints spaces up to a column, on the next line if it has been passed.
    fn fill_to(&mut self, column: u8) {
        let count = column.wrapping_add(self.position().column).wrapping_sub(1) % COLUMNS;
        self.output.extend(std::iter::repeat_n(b' ', count.into()));
    }

    #[inline]
    fn put_shape(&mut self, shape: Shape) -> Step {
        let on_printer = self.memory.flag(ON_PRINTER);
        let Position { mut line, mut column } = self.position();
        if column == 1 {
            (line, column) = (line.wrapping_sub(1), LEFT_EDGE);
            if on_printer {
                self.flush_printer();
            }
        }
        if column == LEFT_EDGE && !on_printer {
            let line = self.make_line_visible(line)?;
            self.set_position(line, column);
        }
        self.charge(cost::PRINT_CHARACTER);
        let Position { line, .. } = self.position();
        let address = self.position_address();
        let kept = if self.memory.flag(OVER) { 0xff } else { 0 };
        let inverted = if self.memory.flag(INVERSE) { 0xff } else { 0 };
        let stride = if on_printer { COLUMNS.into() } else { SCAN_LINE };
        for (row, pixels) in (0..).zip(shape) {
            let address = address.wrapping_add(row * stride);
            self.memory.set(address, self.memory.byte(address) & kept ^ pixels ^ inverted);
        }
        if on_printer {
            self.memory.set_flag(PRINTER_BUFFER_USED, true);
        } else {
            self.colour_cell(address);
        }
        self.store_position(line, column.wrapping_sub(1), address.wrapping_add(1));
        Ok(())
    }

    /// Without stopping to ask about scrolling.
    pub fn put_shape_at_once(&mut self, shape: Shape) -> Result<(), Report> {
        loop {
            match self.put_shape(shape) {
                Ok(()) => return Ok(()),
                Err(Halt::Report(report)) => return Err(report),
                Err(_) => self.memory.set(SCR_CT, u8::MAX),
            }
        }
    }

    /// The editor's cursor or error marker.
    pub fn put_flashing(&mut self, code: u8) -> Result<(), Report> {
        let (colours, after_space) = (self.save_colours(), self.memory.flag(AFTER_SPACE));
        self.memory.set_word(ATTR_T, u16::from(self.memory.byte(ATTR_T) | FLASH_BIT));
        self.memory.set(P_FLAG, 0);
        let outcome = self.print_at_once(&[code]);
        self.restore_colours(colours);
        self.memory.set_flag(AFTER_SPACE, after_space);
        outcome
    }

    /// The system variables that hold the current channel's position, and its address.
    #[inline]
    fn position_variables(&self) -> (u16, u16) {
        if self.memory.flag(ON_PRINTER) {
            (P_POSN, PR_CC)
        } else if self.memory.flag(ON_LOWER_SCREEN) {
            (S_POSNL, DF_CCL)
        } else {
            (S_POSN, DF_CC)
        }
    }

    #[inline]
    pub fn position(&self) -> Position {
        let [column, line] = self.memory.word(self.position_variables().0).to_le_bytes();
        Position { line, column }
    }

    /// Of the top row of the next character's pixels.
    #[inline]
    pub fn position_address(&self) -> u16 {
        self.memory.word(self.position_variables().1)
    }

    pub fn set_position(&mut self, line: u8, column: u8) {
        self.charge(cost::SET_POSITION);
        let start = if self.memory.flag(ON_PRINTER) {
            PRINTER_BUFFER
        } else if self.memory.flag(ON_LOWER_SCREEN) {
            row_address((2 * ROWS).wrapping_sub(line).wrapping_sub(self.memory.byte(DF_SZ)))
        } else {
            row_address(ROWS.wrapping_sub(line))
        };
        self.store_position(line, column, start + u16::from(LEFT_EDGE.wrapping_sub(column)));
    }

    #[inline]
    pub fn store_position(&mut self, line: u8, column: u8, address: u16) {
        let (position, pointer) = self.position_variables();
        self.memory.set_word(position, u16::from_le_bytes([column, line]));
        self.memory.set_word(pointer, address);
        if position == S_POSNL {
            self.memory.set_word(ECHO_E, u16::from_le_bytes([column, line]));
        }
    }
}
