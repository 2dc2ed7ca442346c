//! Numbers to and from integers and text.

use std::cmp::Ordering;

use super::entry::*;
use super::{Exit, Rom};
use crate::basic::at;
use crate::cpu::CARRY;
use crate::trap::Result;
use crate::{Float, kernal};

const MANTISSA: u16 = at::ACCUMULATOR + 1;
/// Where the hours, minutes and seconds start in the ROM's table of places.
const CLOCK_PLACES: u8 = 36;

impl Rom<'_> {
    pub(super) fn conversion_call(&mut self, address: u16) -> Result<Exit> {
        let (value, cpu) = (self.basic().unpacked(at::ACCUMULATOR), *self.cpu);
        let clock = &mut self.board.clock;
        match address {
            FACINX | AYINT | POSINT | POSINT_CHECKED | GETADR => {
                let whole: i32 = match address {
                    GETADR => value.to_address(clock)?.into(),
                    POSINT | POSINT_CHECKED => value.to_index(clock)?.into(),
                    _ => value.to_word(clock)?.into(),
                };
                self.basic().set_integer_result(whole);
                [self.cpu.y, self.cpu.a] = (whole as u16).to_le_bytes();
                if address == GETADR {
                    self.board.ram.set_word(at::WORD, whole as u16);
                }
            }
            CONINT => {
                self.cpu.x = value.to_byte(clock)?;
                let byte = self.cpu.x;
                self.basic().set_integer_result(byte.into());
                self.basic().read_character(false);
            }
            QINT => {
                let whole = value.floor(clock);
                self.basic().set_integer_result(whole as i32);
            }
            SIGN => self.give_order(value.sign()),
            FCOMP | FCOMP_POINTED => {
                let low = if address == FCOMP { cpu.a } else { self.board.ram[at::POINTER + 2] };
                let order = value.compare(
                    self.number_at(u16::from_le_bytes([low, cpu.y]))?,
                    &mut self.board.clock,
                );
                self.give_order(order);
            }
            // FOUT, the same at a place that Y chooses, and the same with the digits printed.
            FOUT | FOUTC | PRINT_FAC => {
                self.basic().adopt_value();
                let start =
                    if address == FOUTC { at::DIGITS - 1 + u16::from(cpu.y) } else { at::DIGITS };
                let text = self.basic().spell_number(start)?;
                self.cpu.set_ay(at::DIGITS);
                if address == PRINT_FAC {
                    self.basic().put_stored(text);
                }
            }
            // The end of FOUT, with the places of a clock: the jiffies in the mantissa, as TI$.
            FOUTIM if cpu.y == CLOCK_PLACES => {
                let jiffies = u32::from_be_bytes(self.board.ram.bytes(MANTISSA));
                let text = self.basic().spell_time(jiffies) + "\0";
                self.board.ram.write(at::DIGITS - 1, text.as_bytes());
            }
            // GETTIM puts the jiffies in the mantissa; its later entry has them in Y, X and A.
            GETTIM | GETTIM_READ => {
                let [high, middle, low] = match address {
                    GETTIM => self.board.ram.bytes(kernal::at::JIFFIES),
                    _ => [cpu.y, cpu.x, cpu.a],
                };
                self.basic().set_integer_result(i32::from_be_bytes([0, high, middle, low]));
                self.cpu.y = 0;
            }
            _ => {
                let Some(number) = self.make_number(address)? else { return Ok(Exit::NotMine) };
                self.basic().publish(number);
            }
        }
        Ok(Exit::Return)
    }

    /// In A as -1, 0 or 1, and for the first and last also in the carry.
    fn give_order(&mut self, order: Ordering) {
        self.cpu.load(order as u8);
        if order.is_ne() {
            self.cpu.set_flag(CARRY, order.is_lt());
        }
    }

    fn make_number(&mut self, address: u16) -> Result<Option<Float>> {
        let (cpu, clock) = (*self.cpu, &mut self.board.clock);
        let digits = u32::from_be_bytes(self.board.ram.bytes(MANTISSA));
        Ok(Some(match address {
            // GIVAYF, and the same for an unsigned byte in Y and a signed one in A.
            GIVAYF | GIVAYF_TYPED => Float::from_word(i16::from_be_bytes([cpu.a, cpu.y]), clock),
            SNGFLT => Float::from_word(cpu.y.into(), clock),
            FLOAT => Float::from_signed_byte(cpu.a as i8, clock),
            // FLOATS, FLOATC and FLOATB: an integer in the mantissa, with its exponent in X.
            FLOATS | FLOATC | FLOATB => {
                let digits = if address == FLOATB { digits } else { digits & 0xffff_0000 };
                let is_negative =
                    if address == FLOATS { (digits as i32) < 0 } else { !cpu.flag(CARRY) };
                let size = if is_negative { digits.wrapping_neg() } else { digits };
                Float::from_parts(is_negative, cpu.x, size, clock)
            }
            // The end of TI.
            TI_FLOAT => Float::from_unsigned(digits, 32, clock),
            NORMAL => {
                let [exponent, .., sign] = self.board.ram.bytes::<6>(at::ACCUMULATOR);
                Float::from_parts(sign >= 0x80, exponent, digits, clock)
            }
            ZEROFC => Float::ZERO,
            FIN => {
                let number = self.basic().read_text(Float::parse)?;
                self.basic().read_character(false);
                number
            }
            _ => return Ok(None),
        }))
    }
}
