//! The screen: its channels and colours, clearing and scrolling it, and its pixels.

use super::Served;
use crate::code::Function;
use crate::computer::Computer;
use crate::cost;
use crate::display::{
    COLUMNS, LEFT_EDGE, ROWS, SCAN_LINE, attribute_address, pixel_address, row_address,
};
use crate::report::Report;
use crate::schedule::{Halt, Step};
use crate::sysvar::{ON_LOWER_SCREEN, ON_PRINTER, SCR_CT};
use crate::z80::address::*;

impl Computer {
    pub(super) fn serve_screen(&mut self, routine: u16) -> Served {
        let (a, b, c) = (self.registers.a(), self.registers.b(), self.registers.c());
        let hl = self.registers.hl;
        match routine {
            OPEN_STREAM => self.open_stream(a)?,
            SELECT_CHANNEL => self.select_channel(hl),
            TO_UPPER_SCREEN => {
                self.memory.set_flag(ON_LOWER_SCREEN, false);
                self.memory.set_flag(ON_PRINTER, false);
                self.use_permanent_colours();
            }
            SET_POSITION => {
                self.set_position(b, c);
                self.registers.hl = self.position_address();
            }
            USE_PERMANENT_COLOURS => self.use_permanent_colours(),
            MAKE_COLOURS_PERMANENT => self.make_colours_permanent(),
            SET_COLOUR => self.temporary_colour(a, self.registers.de.to_be_bytes()[0])?,
            COLOUR_CELL => {
                self.colour_cell(hl);
                self.registers.hl = attribute_address(hl);
            }
            BORDER_A_CHECKED => self.border(a)?,
            BORDER_A => self.border(a % 8)?,

            CLEAR_LOWER_SCREEN => self.clear_lower_screen(),
            HOME_LOWER_SCREEN => self.home_lower_screen(),
            CLEAR_SCREEN => self.clear_screen(),
            CLEAR_LINES => {
                self.clear_bottom_lines(b);
                self.registers.bc = u16::from_be_bytes([b, LEFT_EDGE]);
            }
            SCROLL | SCROLL_LINES | SCROLL_LINES_EARLY => {
                self.scroll_bottom_lines(if routine == SCROLL { ROWS - 1 } else { b });
                self.registers.bc = u16::from_be_bytes([1, LEFT_EDGE]);
            }
            SCROLL_UPPER | SCROLL_UPPER_EARLY | SCROLL_UPPER_IF_ZERO => {
                let line = self.scroll_upper_screen();
                self.registers.bc = u16::from_be_bytes([line, LEFT_EDGE]);
            }
            SCROLL_IF_NEEDED if self.memory.flag(ON_PRINTER) => {}
            SCROLL_IF_NEEDED => match self.make_line_visible(b) {
                Err(Halt::Retry) => {
                    self.go_on_with(routine);
                    self.ask_to_scroll()?;
                }
                line => {
                    self.set_position(line?, c);
                    self.position_to_registers();
                }
            },
            ASK_AND_SCROLL => {
                self.go_on_with(SCROLL_UPPER);
                let asked = self.ask_to_scroll();
                // The answer adds one, for a line that would count itself again.
                self.memory.set(SCR_CT, (ROWS - 1).wrapping_sub(b));
                asked?;
            }
            // HL is just past the last scan line of a row, and BC has a count with its bytes swapped.
            ATTRIBUTES_OF_LINES => {
                self.charge(cost::ATTRIBUTES_OF_LINES);
                self.registers.de = attribute_address(hl.wrapping_sub(8 * SCAN_LINE));
                self.registers.bc = self.registers.bc.swap_bytes().wrapping_mul(COLUMNS.into());
                self.registers.hl = self.registers.bc;
            }
            GROW_LOWER_SCREEN => self.grow_lower_screen(a)?,
            LINE_ADDRESS => self.registers.hl = row_address(ROWS.wrapping_sub(b)),
            ROW_ADDRESS => self.registers.hl = row_address(a),

            COPY | COPY_LINES | COPY_BUFFER => {
                self.note_no_printer();
                self.clear_printer_buffer();
                self.registers.iff1 = true;
            }
            CLEAR_PRINTER_BUFFER => self.clear_printer_buffer(),
            _ => return Ok(None),
        }
        Ok(Some(()))
    }

    pub(super) fn serve_graphics(&mut self, routine: u16) -> Served {
        let (a, y, x) = (self.registers.a(), self.registers.b(), self.registers.c());
        match routine {
            PIXEL_ADDRESS => self.point_at_pixel(pixel_address(x, y)?),
            PIXEL_ADDRESS_FROM_LINE => {
                let line = a.checked_sub(y).ok_or(Report::IntegerOutOfRange)?;
                self.point_at_pixel(address_from_top(x, line));
            }
            PIXEL_ADDRESS_FROM_TOP | PIXEL_ADDRESS_FROM_TOP_LATE => {
                self.point_at_pixel(address_from_top(x, a));
            }
            POINT => self.point().map(|is_ink| self.push(is_ink))?,
            POINT_BC => self.is_ink(x, y).map(|is_ink| self.push(is_ink))?,
            SCREEN_STRING | ATTRIBUTE => self.read_cell(routine == ATTRIBUTE)?,
            SCREEN_STRING_BC | ATTRIBUTE_BC => {
                self.push(x);
                self.push(y);
                self.read_cell(routine == ATTRIBUTE_BC)?;
            }
            PLOT_BC => self.plot(x, y)?,
            PLOT_BC_WITH_COLOURS => self.plot(x, y).map(|()| self.use_permanent_colours())?,
            PLOT_BC_IN_PASSING => self.paint_pixel(pixel_address(x, y)?, x),
            PLOT_AT_HL => self.paint_pixel(self.registers.hl, a),
            LINE_BC => {
                let [up, right] = self.registers.de.to_be_bytes().map(|sign| i16::from(sign as i8));
                self.line(right.signum() * i16::from(x), up.signum() * i16::from(y))?;
            }
            _ => return Ok(None),
        }
        Ok(Some(()))
    }

    /// HL at its byte, and its place in that byte in A.
    fn point_at_pixel(&mut self, address: u16) {
        self.registers.hl = address;
        self.registers.set_a(self.registers.c() % 8);
    }

    fn read_cell(&mut self, wants_attribute: bool) -> Step {
        if wants_attribute {
            return Ok(self.function(Function::Attr)?);
        }
        let string = self.screen_string()?;
        self.push(string);
        Ok(())
    }
}

fn address_from_top(x: u8, line: u8) -> u16 {
    row_address(line / 8) + u16::from_be_bytes([line % 8, x / 8])
}
