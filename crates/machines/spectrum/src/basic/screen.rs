//! The statements and functions that reach the console, with their operands on the stack.

use super::Interpreter;
use crate::board::font::CHARACTERS;
use crate::board::video::{SCAN_LINE, attribute_address, row_address};
use crate::cost;
use crate::devices::console::current_font;
use crate::number::Slice;
use crate::report::Report;
use crate::schedule::Step;
use crate::sysvar::ON_LOWER_SCREEN;

const HIGHEST_STREAM: u8 = 15;

impl Interpreter<'_> {
    pub(super) fn pop_stream(&mut self) -> Result<u8, Report> {
        Some(self.pop_byte()?)
            .filter(|&stream| stream <= HIGHEST_STREAM)
            .ok_or(Report::InvalidStream)
    }

    pub(super) fn open(&mut self) -> Result<(), Report> {
        let (name, stream) = (self.pop_bytes(), self.pop_stream()?);
        self.console().attach_stream(stream, &name)
    }

    pub(super) fn open_numbered_stream(&mut self) -> Result<(), Report> {
        self.pop_stream().and_then(|stream| self.console().open_stream(stream))
    }

    pub fn print_number(&mut self) -> Step {
        let digits = self.format_top()?;
        self.console().print(&digits)
    }

    pub(super) fn permanent_colour(&mut self, control: u8) -> Result<(), Report> {
        self.board.set_flag(ON_LOWER_SCREEN, false);
        self.console().use_permanent_colours();
        self.drawing_colour(control)?;
        self.console().make_colours_permanent();
        Ok(())
    }

    pub(super) fn drawing_colour(&mut self, control: u8) -> Result<(), Report> {
        self.board.charge(cost::COLOUR);
        let value = self.pop_byte()?;
        self.console().temporary_colour(control, value)
    }

    pub(super) fn plot_top(&mut self) -> Result<(), Report> {
        self.board.charge(cost::PLOT);
        let (x, y) = self.pop_coordinates()?;
        self.console().plot(x, y).map(|()| self.console().use_permanent_colours())
    }

    pub(super) fn line_top(&mut self) -> Result<(), Report> {
        self.line_by_top().map(|()| self.console().use_permanent_colours())
    }

    pub(super) fn line_by_top(&mut self) -> Result<(), Report> {
        self.board.charge(cost::DRAW);
        let (dy, dx) = (self.pop_signed_byte()?, self.pop_signed_byte()?);
        self.console().line(dx, dy)
    }

    pub fn point(&mut self) -> Result<bool, Report> {
        let (x, y) = self.pop_coordinates()?;
        self.console().is_ink(x, y)
    }

    /// A row or column off the screen is not refused: its bits spill into the other's.
    fn pop_cell(&mut self) -> Result<u16, Report> {
        self.pop_coordinates().map(|(row, column)| row_address(row) ^ u16::from(column))
    }

    pub(super) fn attr(&mut self) -> Result<u8, Report> {
        self.pop_cell().map(|cell| self.board.byte(attribute_address(cell)))
    }

    fn character_on_screen(&mut self) -> Result<Option<u8>, Report> {
        let cell = self.pop_cell()?;
        let code = self
            .board
            .recognise(self.board.cell_shape(cell, SCAN_LINE), current_font(self.board))
            .map(|(code, _)| code);
        let compared = code.map_or(CHARACTERS as u64, |code| u64::from(code - b' '));
        self.board.charge(cost::SCREEN_READ + cost::SHAPE_COMPARED * compared);
        Ok(code)
    }

    pub fn screen_string(&mut self) -> Result<Slice, Report> {
        match self.character_on_screen()? {
            Some(code) => self.store_in_workspace(&[code]),
            None => Ok(Slice::default()),
        }
    }
}
