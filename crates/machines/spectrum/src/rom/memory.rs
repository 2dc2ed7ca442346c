//! The areas of memory, the lines of the program, and sums with addresses.

use super::Served;
use crate::basic::{Interpreter, SAFETY_MARGIN, variable_records};
use crate::number::Number;
use crate::report::Report;
use crate::rom::address::*;
use crate::rom::image;
use crate::sysvar::PROG;
use crate::token::ENTER;
use crate::{cost, token};

pub fn serve(basic: &mut Interpreter, routine: u16) -> Served {
    let (bc, de, hl) = (basic.board.cpu.bc, basic.board.cpu.de, basic.board.cpu.hl);
    match routine {
        RESERVE => {
            let room = basic.reserve(bc.into())?;
            basic.board.cpu.de = room.address;
            basic.board.cpu.hl = room.address.wrapping_add(bc).wrapping_sub(1);
        }
        MAKE_ROOM | MAKE_ONE_SPACE => {
            let length = if routine == MAKE_ROOM { bc } else { 1 };
            basic.make_room(hl, length.into())?;
            basic.board.cpu.hl = hl.wrapping_sub(1);
            (basic.board.cpu.de, basic.board.cpu.bc) = (basic.board.cpu.hl.wrapping_add(length), 0);
        }
        RECLAIM => basic.reclaim(hl, bc),
        RECLAIM_BETWEEN => {
            basic.reclaim(de, hl.wrapping_sub(de));
            basic.board.cpu.hl = de;
        }
        REMOVE_HIDDEN_NUMBERS => {
            let mut at = hl;
            while at < u16::MAX && image::read(basic.board, at)? != ENTER {
                if basic.board.byte(at) == token::NUMBER {
                    basic.reclaim(at, 1 + Number::SIZE as u16);
                }
                at += u16::from(basic.board.byte(at) != ENTER);
            }
            basic.board.cpu.hl = at.wrapping_add(1);
        }
        CLEAR_EDIT_LINE => basic.clear_edit_line(),
        CLEAR_WORKSPACE => basic.clear_workspace(),
        CLEAR_STACK => basic.clear_stack(),
        FIND_LINE => {
            let address = basic.find_line(hl);
            let first = basic.board.word(PROG);
            let lines = std::iter::successors(Some(first), |&line| Some(basic.line_after(line)));
            let previous = lines.take_while(|&line| line < address).last();
            (basic.board.cpu.hl, basic.board.cpu.de) = (address, previous.unwrap_or(first));
            basic.board.cpu.set_flags(false, basic.line_number_at(address) == Some(hl));
        }
        NEXT_ONE => {
            let length = match basic.line_number_at(hl) {
                Some(_) => basic.line_after(hl) - hl,
                None => variable_records(basic.board.bytes_from(hl)).next().map_or(0, <[u8]>::len)
                    as u16,
            };
            (basic.board.cpu.bc, basic.board.cpu.de) = (length, hl.wrapping_add(length));
        }
        TEST_ROOM => basic.test_room(bc.into())?,
        USED_MEMORY => {
            let end = (basic.stack_end() as u16).wrapping_add(SAFETY_MARGIN as u16);
            // The routine has made a call of its own by the time that it looks.
            basic.board.cpu.bc = end.wrapping_sub(basic.board.cpu.sp.wrapping_sub(4));
        }
        LOOK_UP => {
            // The table is of pairs, and ends with a zero.
            let keys = basic.board.bytes_from(hl).iter().step_by(2);
            let passed = keys.take_while(|&&key| key != 0 && key != bc as u8).count() as u16;
            let entry = hl.wrapping_add(passed.wrapping_mul(2));
            let is_found = image::read(basic.board, entry)? != 0;
            basic.board.cpu.hl = entry.wrapping_add(is_found.into());
            basic.board.cpu.set_flags(is_found, true);
        }
        DIFFERENCE => {
            basic.board.cpu.bc = hl.wrapping_sub(de);
            (basic.board.cpu.hl, basic.board.cpu.de) = (de, hl);
        }
        MULTIPLY_CHECKED => {
            basic.board.charge(cost::MULTIPLY_INTEGERS);
            basic.board.cpu.hl = hl.checked_mul(de).ok_or(Report::OutOfMemory)?;
        }
        MULTIPLY => {
            basic.board.charge(cost::MULTIPLY_INTEGERS);
            let (product, overflows) = hl.overflowing_mul(de);
            basic.board.cpu.hl = product;
            basic.board.cpu.set_flags(overflows, false);
        }
        _ => return Ok(None),
    }
    Ok(Some(()))
}
