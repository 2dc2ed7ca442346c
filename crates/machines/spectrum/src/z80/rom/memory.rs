//! The areas of memory, the lines of the program, and sums with addresses.

use super::Served;
use crate::basic::{SAFETY_MARGIN, variable_records};
use crate::computer::Computer;
use crate::cost;
use crate::report::Report;
use crate::sysvar::PROG;
use crate::z80::address::*;

impl Computer {
    pub(super) fn serve_memory(&mut self, routine: u16) -> Served {
        let (bc, de, hl) = (self.registers.bc, self.registers.de, self.registers.hl);
        match routine {
            RESERVE => {
                let room = self.reserve(bc.into())?;
                self.registers.de = room.address;
                self.registers.hl = room.address.wrapping_add(bc).wrapping_sub(1);
            }
            MAKE_ROOM | MAKE_ONE_SPACE => {
                let length = if routine == MAKE_ROOM { bc } else { 1 };
                self.make_room(hl, length.into())?;
                self.registers.hl = hl.wrapping_sub(1);
                (self.registers.de, self.registers.bc) =
                    (self.registers.hl.wrapping_add(length), 0);
            }
            RECLAIM => self.reclaim(hl, bc),
            RECLAIM_BETWEEN => {
                self.reclaim(de, hl.wrapping_sub(de));
                self.registers.hl = de;
            }
            CLEAR_EDIT_LINE => self.clear_edit_line(),
            CLEAR_WORKSPACE => self.clear_workspace(),
            CLEAR_STACK => self.evaluation.stack.clear(),
            FIND_LINE => {
                let address = self.find_line(hl);
                let first = self.memory.word(PROG);
                let lines = std::iter::successors(Some(first), |&line| Some(self.line_after(line)));
                let previous = lines.take_while(|&line| line < address).last();
                (self.registers.hl, self.registers.de) = (address, previous.unwrap_or(first));
                self.registers.set_flags(false, self.line_number_at(address) == Some(hl));
            }
            NEXT_ONE => {
                let length = match self.line_number_at(hl) {
                    Some(_) => self.line_after(hl) - hl,
                    None => {
                        variable_records(self.memory.from(hl)).next().map_or(0, <[u8]>::len) as u16
                    }
                };
                (self.registers.bc, self.registers.de) = (length, hl.wrapping_add(length));
            }
            TEST_ROOM => self.test_room(bc.into())?,
            USED_MEMORY => {
                let end = (self.stack_end() as u16).wrapping_add(SAFETY_MARGIN as u16);
                // The routine has made a call of its own by the time that it looks.
                self.registers.bc = end.wrapping_sub(self.registers.sp.wrapping_sub(4));
            }
            LOOK_UP => {
                // The table is of pairs, and ends with a zero.
                let keys = self.memory.from(hl).iter().step_by(2);
                let passed = keys.take_while(|&&key| key != 0 && key != bc as u8).count() as u16;
                let entry = hl.wrapping_add(passed.wrapping_mul(2));
                let is_found = self.read_for_program(entry) != 0;
                self.registers.hl = entry.wrapping_add(is_found.into());
                self.registers.set_flags(is_found, true);
            }
            DIFFERENCE => {
                self.registers.bc = hl.wrapping_sub(de);
                (self.registers.hl, self.registers.de) = (de, hl);
            }
            MULTIPLY_CHECKED => {
                self.charge(cost::MULTIPLY_INTEGERS);
                self.registers.hl = hl.checked_mul(de).ok_or(Report::OutOfMemory)?;
            }
            MULTIPLY => {
                self.charge(cost::MULTIPLY_INTEGERS);
                let (product, overflows) = hl.overflowing_mul(de);
                self.registers.hl = product;
                self.registers.set_flags(overflows, false);
            }
            _ => return Ok(None),
        }
        Ok(Some(()))
    }
}
