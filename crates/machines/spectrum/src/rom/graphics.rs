//! The screen: its channels and colours, clearing and scrolling it, and its pixels.

use super::{Served, go_on_with};
use crate::basic::Interpreter;
use crate::basic::decode::Function;
use crate::board::video::{COLUMNS, ROWS, SCAN_LINE, attribute_address, row_address};
use crate::cost;
use crate::devices::console::{LEFT_EDGE, pixel_address};
use crate::report::Report;
use crate::rom::address::*;
use crate::rom::printing::position_to_registers;
use crate::schedule::{Halt, Step};
use crate::sysvar::{ON_LOWER_SCREEN, ON_PRINTER, SCR_CT};

pub fn serve_screen(basic: &mut Interpreter, routine: u16) -> Served {
    let cpu = basic.board.cpu;
    let (a, b, c, de, hl) = (cpu.a(), cpu.b(), cpu.c(), cpu.de, cpu.hl);
    match routine {
        OPEN_STREAM => basic.console().open_stream(a)?,
        SELECT_CHANNEL => basic.console().select_channel(hl),
        TO_UPPER_SCREEN => {
            basic.board.set_flag(ON_LOWER_SCREEN, false);
            basic.board.set_flag(ON_PRINTER, false);
            basic.console().use_permanent_colours();
        }
        SET_POSITION => {
            basic.console().set_position(b, c);
            basic.board.cpu.hl = basic.console().position_address();
        }
        USE_PERMANENT_COLOURS => basic.console().use_permanent_colours(),
        MAKE_COLOURS_PERMANENT => basic.console().make_colours_permanent(),
        SET_COLOUR => basic.console().temporary_colour(a, de.to_be_bytes()[0])?,
        COLOUR_CELL => {
            basic.console().colour_cell(hl);
            basic.board.cpu.hl = attribute_address(hl);
        }
        BORDER_A_CHECKED => basic.console().border(a)?,
        BORDER_A => basic.console().border(a % 8)?,

        CLEAR_LOWER_SCREEN => basic.console().clear_lower_screen(),
        HOME_LOWER_SCREEN => basic.console().home_lower_screen(),
        CLEAR_SCREEN => basic.console().clear_screen(),
        CLEAR_LINES => {
            basic.console().clear_bottom_lines(b);
            basic.board.cpu.bc = u16::from_be_bytes([b, LEFT_EDGE]);
        }
        SCROLL | SCROLL_LINES | SCROLL_LINES_EARLY => {
            basic.console().scroll_bottom_lines(if routine == SCROLL { ROWS - 1 } else { b });
            basic.board.cpu.bc = u16::from_be_bytes([1, LEFT_EDGE]);
        }
        SCROLL_UPPER | SCROLL_UPPER_EARLY | SCROLL_UPPER_IF_ZERO => {
            let line = basic.console().scroll_upper_screen();
            basic.board.cpu.bc = u16::from_be_bytes([line, LEFT_EDGE]);
        }
        SCROLL_IF_NEEDED if basic.board.flag(ON_PRINTER) => {}
        SCROLL_IF_NEEDED => match basic.console().make_line_visible(b) {
            Err(Halt::Retry) => {
                go_on_with(basic, routine);
                basic.console().ask_to_scroll()?;
            }
            line => {
                basic.console().set_position(line?, c);
                position_to_registers(basic);
            }
        },
        ASK_AND_SCROLL => {
            go_on_with(basic, SCROLL_UPPER);
            let asked = basic.console().ask_to_scroll();
            // The answer adds one, for a line that would count itself again.
            basic.board.set(SCR_CT, (ROWS - 1).wrapping_sub(b));
            asked?;
        }
        // HL is just past the last scan line of a row, and BC has a count with its bytes swapped.
        ATTRIBUTES_OF_LINES => {
            basic.board.charge(cost::ATTRIBUTES_OF_LINES);
            basic.board.cpu.de = attribute_address(hl.wrapping_sub(8 * SCAN_LINE));
            basic.board.cpu.bc = basic.board.cpu.bc.swap_bytes().wrapping_mul(COLUMNS.into());
            basic.board.cpu.hl = basic.board.cpu.bc;
        }
        GROW_LOWER_SCREEN => basic.console().grow_lower_screen(a)?,
        LINE_ADDRESS => basic.board.cpu.hl = row_address(ROWS.wrapping_sub(b)),
        ROW_ADDRESS => basic.board.cpu.hl = row_address(a),

        COPY => basic.console().copy(ROWS - 2)?,
        COPY_LINES => basic.console().copy(b.div_ceil(8))?,
        COPY_BUFFER => {
            basic.console().print_buffer();
            basic.console().copy(0)?;
        }
        CLEAR_PRINTER_BUFFER => basic.console().clear_printer_buffer(),
        _ => return Ok(None),
    }
    Ok(Some(()))
}

pub fn serve_pixels(basic: &mut Interpreter, routine: u16) -> Served {
    let cpu = basic.board.cpu;
    let (a, y, x, hl) = (cpu.a(), cpu.b(), cpu.c(), cpu.hl);
    match routine {
        PIXEL_ADDRESS => point_at_pixel(basic, pixel_address(x, y)?),
        PIXEL_ADDRESS_FROM_LINE => {
            let line = a.checked_sub(y).ok_or(Report::IntegerOutOfRange)?;
            point_at_pixel(basic, address_from_top(x, line));
        }
        PIXEL_ADDRESS_FROM_TOP | PIXEL_ADDRESS_FROM_TOP_LATE => {
            point_at_pixel(basic, address_from_top(x, a));
        }
        POINT => basic.point().map(|is_ink| basic.push(is_ink))?,
        POINT_BC => basic.console().is_ink(x, y).map(|is_ink| basic.push(is_ink))?,
        SCREEN_STRING | ATTRIBUTE => read_cell(basic, routine == ATTRIBUTE)?,
        SCREEN_STRING_BC | ATTRIBUTE_BC => {
            basic.push(x);
            basic.push(y);
            read_cell(basic, routine == ATTRIBUTE_BC)?;
        }
        PLOT_BC => basic.console().plot(x, y)?,
        PLOT_BC_WITH_COLOURS => {
            basic.console().plot(x, y).map(|()| basic.console().use_permanent_colours())?
        }
        PLOT_BC_IN_PASSING => basic.console().paint_pixel(pixel_address(x, y)?, x),
        PLOT_AT_HL => basic.console().paint_pixel(hl, a),
        LINE_BC => {
            let [up, right] = basic.board.cpu.de.to_be_bytes().map(|sign| i16::from(sign as i8));
            basic.console().line(right.signum() * i16::from(x), up.signum() * i16::from(y))?;
        }
        _ => return Ok(None),
    }
    Ok(Some(()))
}

/// HL at its byte, and its place in that byte in A.
fn point_at_pixel(basic: &mut Interpreter, address: u16) {
    basic.board.cpu.hl = address;
    basic.board.cpu.set_a(basic.board.cpu.c() % 8);
}

fn read_cell(basic: &mut Interpreter, wants_attribute: bool) -> Step {
    if wants_attribute {
        return Ok(basic.function(Function::Attr)?);
    }
    let string = basic.screen_string()?;
    basic.push(string);
    Ok(())
}

fn address_from_top(x: u8, line: u8) -> u16 {
    row_address(line / 8) + u16::from_be_bytes([line % 8, x / 8])
}
