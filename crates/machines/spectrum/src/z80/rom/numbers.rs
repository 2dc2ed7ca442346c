//! Between the registers and the calculator's stack.

use super::Served;
use crate::computer::Computer;
use crate::number::{Number, Slice};
use crate::z80::address::*;
use crate::{cost, sysvar};

impl Computer {
    pub(super) fn serve_numbers(&mut self, routine: u16) -> Served {
        match routine {
            CALCULATOR | CALCULATOR_DIRECTLY => self.run_calculator(false)?,
            CALCULATOR_RESUMED => self.run_calculator(true)?,
            PUSH_A | PUSH_BC => {
                self.charge(cost::FROM_INTEGER);
                self.push(if routine == PUSH_A {
                    self.registers.a().into()
                } else {
                    self.registers.bc
                });
                self.registers.iy = sysvar::ERR_NR;
                self.point_at_stack_top();
            }
            PUSH_REGISTERS | PUSH_STRING | PUSH_SLICE => {
                let string = Slice { address: self.registers.de, length: self.registers.bc };
                let first = if routine == PUSH_SLICE { 0 } else { self.registers.a() };
                self.push(Number::from(string).with_exponent(first));
                self.registers.hl = self.stack_end() as u16;
            }
            PUSH_FROM_MEMORY => {
                self.push(self.memory.number(self.registers.hl));
                self.registers.hl = self.registers.hl.wrapping_add(Number::SIZE as u16);
                (self.registers.de, self.registers.bc) = (self.stack_end() as u16, 0);
            }
            POP_REGISTERS => {
                let entry = self.pop();
                Slice { address: self.registers.de, length: self.registers.bc } = entry.into();
                self.registers.set_a(entry.exponent());
                self.registers.hl = self.stack_end() as u16;
            }
            POP_BYTE | POP_WORD => {
                let value =
                    if routine == POP_BYTE { self.pop_byte()?.into() } else { self.pop_word()? };
                self.registers.bc = value;
                self.point_at_stack_top();
                self.registers.set_a(value as u8);
            }
            POP_ADDRESS_AND_BYTE => {
                let (address, value) = self.pop_address_and_byte()?;
                self.registers.bc = address;
                self.registers.set_a(value);
            }
            POINT_AT_STACK_TOP => self.point_at_stack_top(),
            FETCH_INTEGER => {
                let number = self.memory.number(self.registers.hl);
                self.registers.de = number.magnitude();
                self.registers.bc = u16::from_be_bytes([self.registers.b(), number.to_bytes()[1]]);
                self.registers.hl = self.registers.hl.wrapping_add(3);
            }
            IS_ZERO => {
                self.registers.set_flags(self.memory.number(self.registers.hl).is_zero(), false)
            }
            POP_SIGNED_BYTE => {
                let value = self.pop_signed_byte()?;
                self.registers.set_a(value.unsigned_abs() as u8);
                self.registers.bc = sign_byte(value).into();
            }
            POP_COORDINATES => {
                let values = [self.pop_signed_byte()?, self.pop_signed_byte()?];
                self.registers.bc =
                    u16::from_be_bytes(values.map(|value| value.unsigned_abs() as u8));
                self.registers.de = u16::from_be_bytes(values.map(sign_byte));
            }
            ROUND_TO_A | ROUND_TO_BC => {
                let value = self.pop();
                let whole = self.calculator().nearest(value)?;
                let is_too_large =
                    !whole.is_small() || routine == ROUND_TO_A && whole.magnitude() > 0xff;
                self.registers.bc = whole.magnitude();
                self.point_at_stack_top();
                self.registers.set_a(whole.magnitude() as u8);
                self.registers.set_flags(is_too_large, !whole.is_negative());
            }
            _ => return Ok(None),
        }
        Ok(Some(()))
    }
}

fn sign_byte(value: i16) -> u8 {
    if value < 0 { 0xff } else { 1 }
}
