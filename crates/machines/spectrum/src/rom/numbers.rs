//! Between the registers and the calculator's stack.

use super::Served;
use crate::basic::Interpreter;
use crate::number::{Number, Slice};
use crate::rom::address::*;
use crate::rom::calculator::{point_at_stack_top, run_calculator};
use crate::rom::image;
use crate::sysvar;

pub fn serve(basic: &mut Interpreter, routine: u16) -> Served {
    match routine {
        CALCULATOR | CALCULATOR_DIRECTLY => run_calculator(basic, false)?,
        CALCULATOR_RESUMED => run_calculator(basic, true)?,
        PUSH_A | PUSH_BC => {
            basic.push(if routine == PUSH_A {
                basic.board.cpu.a().into()
            } else {
                basic.board.cpu.bc
            });
            basic.board.cpu.iy = sysvar::ERR_NR;
            point_at_stack_top(basic);
        }
        PUSH_REGISTERS | PUSH_STRING | PUSH_SLICE => {
            let string = Slice { address: basic.board.cpu.de, length: basic.board.cpu.bc };
            let first = if routine == PUSH_SLICE { 0 } else { basic.board.cpu.a() };
            basic.push(Number::from(string).with_exponent(first));
            basic.board.cpu.hl = basic.stack_end() as u16;
        }
        PUSH_FROM_MEMORY => {
            image::read_slice(basic.board, basic.board.cpu.hl, Number::SIZE as u16)?;
            basic.push(Number::at(basic.board, basic.board.cpu.hl));
            basic.board.cpu.hl = basic.board.cpu.hl.wrapping_add(Number::SIZE as u16);
            (basic.board.cpu.de, basic.board.cpu.bc) = (basic.stack_end() as u16, 0);
        }
        POP_REGISTERS => {
            let entry = basic.pop();
            Slice { address: basic.board.cpu.de, length: basic.board.cpu.bc } = entry.into();
            basic.board.cpu.set_a(entry.exponent());
            basic.board.cpu.hl = basic.stack_end() as u16;
        }
        POP_BYTE | POP_WORD => {
            let value =
                if routine == POP_BYTE { basic.pop_byte()?.into() } else { basic.pop_word()? };
            basic.board.cpu.bc = value;
            point_at_stack_top(basic);
            basic.board.cpu.set_a(value as u8);
        }
        POP_ADDRESS_AND_BYTE => {
            let (address, value) = basic.pop_address_and_byte()?;
            basic.board.cpu.bc = address;
            basic.board.cpu.set_a(value);
        }
        POINT_AT_STACK_TOP => point_at_stack_top(basic),
        FETCH_INTEGER => {
            let number = Number::at(basic.board, basic.board.cpu.hl);
            basic.board.cpu.de = number.magnitude();
            basic.board.cpu.bc = u16::from_be_bytes([basic.board.cpu.b(), number.to_bytes()[1]]);
            basic.board.cpu.hl = basic.board.cpu.hl.wrapping_add(3);
        }
        IS_ZERO => {
            basic.board.cpu.set_flags(Number::at(basic.board, basic.board.cpu.hl).is_zero(), false)
        }
        POP_SIGNED_BYTE => {
            let value = basic.pop_signed_byte()?;
            basic.board.cpu.set_a(value.unsigned_abs() as u8);
            basic.board.cpu.bc = sign_byte(value).into();
        }
        POP_COORDINATES => {
            let values = [basic.pop_signed_byte()?, basic.pop_signed_byte()?];
            basic.board.cpu.bc = u16::from_be_bytes(values.map(|value| value.unsigned_abs() as u8));
            basic.board.cpu.de = u16::from_be_bytes(values.map(sign_byte));
        }
        ROUND_TO_A | ROUND_TO_BC => {
            let value = basic.pop();
            let whole = basic.calculator().nearest(value)?;
            let is_too_large =
                !whole.is_small() || routine == ROUND_TO_A && whole.magnitude() > 0xff;
            basic.board.cpu.bc = whole.magnitude();
            point_at_stack_top(basic);
            basic.board.cpu.set_a(whole.magnitude() as u8);
            basic.board.cpu.set_flags(is_too_large, !whole.is_negative());
        }
        _ => return Ok(None),
    }
    Ok(Some(()))
}

fn sign_byte(value: i16) -> u8 {
    if value < 0 { 0xff } else { 1 }
}
