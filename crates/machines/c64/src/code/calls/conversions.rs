//! Numbers to and from integers and text.

use std::cmp::Ordering;

use crate::Float;
use crate::basic::at;
use crate::code::Exit;
use crate::code::processor::CARRY;
use crate::computer::Computer;
use crate::kernal;
use crate::trap::Outcome;

const MANTISSA: u16 = at::ACCUMULATOR + 1;
/// Where the hours, minutes and seconds start in the ROM's table of places.
const CLOCK_PLACES: u8 = 36;

impl Computer {
    pub(super) fn conversion_call(&mut self, address: u16) -> Outcome<Exit> {
        let (value, cpu) = (self.unpacked(at::ACCUMULATOR), self.cpu);
        let clock = &mut self.board.clock;
        match address {
            // FACINX, AYINT, POSINT, GETADR.
            0xb1aa | 0xb1bf | 0xb1b8 | 0xb1bb | 0xb7f7 => {
                let whole: i32 = match address {
                    0xb7f7 => value.to_address(clock)?.into(),
                    0xb1b8 | 0xb1bb => value.to_index(clock)?.into(),
                    _ => value.to_word(clock)?.into(),
                };
                self.set_integer_result(whole);
                [self.cpu.y, self.cpu.a] = (whole as u16).to_le_bytes();
                if address == 0xb7f7 {
                    self.board.ram.set_word(at::WORD, whole as u16);
                }
            }
            // CONINT.
            0xb7a1 => {
                self.cpu.x = value.to_byte(clock)?;
                self.set_integer_result(self.cpu.x.into());
                self.read_character(false);
            }
            // QINT, SIGN, FCOMP.
            0xbc9b => {
                let whole = value.floor(clock);
                self.set_integer_result(whole as i32);
            }
            0xbc2b => self.give_order(value.sign()),
            0xbc5b => {
                let order = value.compare(self.number_at(cpu.ay())?, &mut self.board.clock);
                self.give_order(order);
            }
            // FOUT, the same at a place that Y chooses, and the same with the digits printed.
            0xbddd | 0xbddf | 0xbdd7 => {
                self.basic.accumulator = value;
                let start =
                    if address == 0xbddf { at::DIGITS - 1 + u16::from(cpu.y) } else { at::DIGITS };
                let text = self.spell_number(start)?;
                self.cpu.set_ay(at::DIGITS);
                if address == 0xbdd7 {
                    self.put_stored(text);
                }
            }
            // The end of FOUT, with the places of a clock: the jiffies in the mantissa, as TI$.
            0xbe68 if cpu.y == CLOCK_PLACES => {
                let jiffies = u32::from_be_bytes(self.board.ram.bytes(MANTISSA));
                let text = self.spell_time(jiffies) + "\0";
                self.board.ram.write(at::DIGITS - 1, text.as_bytes());
            }
            // GETTIM puts the jiffies in the mantissa; its later entry has them in Y, X and A.
            0xaf84 | 0xaf87 => {
                let [high, middle, low] = match address {
                    0xaf84 => self.board.ram.bytes(kernal::at::JIFFIES),
                    _ => [cpu.y, cpu.x, cpu.a],
                };
                self.set_integer_result(i32::from_be_bytes([0, high, middle, low]));
                self.cpu.y = 0;
            }
            _ => {
                let Some(number) = self.make_number(address)? else { return Ok(Exit::NotMine) };
                self.basic.accumulator = number;
                self.publish_accumulator();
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

    fn make_number(&mut self, address: u16) -> Outcome<Option<Float>> {
        let (cpu, clock) = (self.cpu, &mut self.board.clock);
        let digits = u32::from_be_bytes(self.board.ram.bytes(MANTISSA));
        Ok(Some(match address {
            // GIVAYF, and the same for an unsigned byte in Y and a signed one in A.
            0xb391 | 0xb395 => Float::from_word(i16::from_be_bytes([cpu.a, cpu.y]), clock),
            0xb3a2 => Float::from_word(cpu.y.into(), clock),
            0xbc3c => Float::from_signed_byte(cpu.a as i8, clock),
            // FLOATS, FLOATC and FLOATB: an integer in the mantissa, with its exponent in X.
            0xbc44 | 0xbc49 | 0xbc4f => {
                let digits = if address == 0xbc4f { digits } else { digits & 0xffff_0000 };
                let is_negative =
                    if address == 0xbc44 { (digits as i32) < 0 } else { !cpu.flag(CARRY) };
                let size = if is_negative { digits.wrapping_neg() } else { digits };
                Float::from_parts(is_negative, cpu.x, size, clock)
            }
            // The end of TI.
            0xaf7e => Float::from_unsigned(digits, 32, clock),
            // NORMAL.
            0xb8d7 => {
                let [exponent, .., sign] = self.board.ram.bytes::<6>(at::ACCUMULATOR);
                Float::from_parts(sign >= 0x80, exponent, digits, clock)
            }
            // ZEROFC, FIN.
            0xb8f7 => Float::ZERO,
            0xbcf3 => {
                let number = self.read_text(Float::parse)?;
                self.read_character(false);
                number
            }
            _ => return Ok(None),
        }))
    }
}
