//! Arithmetic on the two floating-point registers.

use crate::basic::{at, token};
use crate::code::Exit;
use crate::computer::Computer;
use crate::float::{Computed, cost};
use crate::rom::entries;
use crate::trap::{Missing, Outcome};
use crate::{Clock, Float};

type Operator = fn(Float, Float, &mut Clock) -> Computed;

/// Each takes its left operand from memory; three bytes on is the entry that finds it in place.
const OPERATORS: [(u16, Operator); 4] =
    [(0xb867, Float::plus), (0xb850, Float::minus), (0xba28, Float::times), (0xbb0f, Float::over)];

/// Two places in the zero page where a number can be put by.
const FIRST_SPARE: u16 = 87;
const SECOND_SPARE: u16 = 92;
/// Its top bit says whether the two operands have different signs.
const SIGNS_DIFFER: u16 = 111;

impl Computer {
    pub(super) fn arithmetic_call(&mut self, address: u16) -> Outcome<Exit> {
        let value = self.unpacked(at::ACCUMULATOR);
        let result = match self.calculate(address, value)? {
            None => self.move_number(address, value)?,
            result => result,
        };
        let Some(result) = result else { return Ok(Exit::NotMine) };
        self.basic.accumulator = result;
        self.publish_accumulator();
        // Callers go straight on to an operator, which tests the exponent by these flags.
        self.cpu.load(self.board.ram[at::ACCUMULATOR]);
        Ok(Exit::Return)
    }

    pub(super) fn number_at(&mut self, address: u16) -> Outcome<Float> {
        self.board.clock.charge(cost::LOAD);
        self.board.ram.set_word(at::POINTER, address);
        let mut bytes = [0; 5];
        for (byte, offset) in bytes.iter_mut().zip(0..) {
            let address = address.wrapping_add(offset);
            *byte = self.board.peek(address).ok_or(Missing::RomByte(address))?;
        }
        self.cpu.y = 0;
        Ok(Float::from_bytes(bytes))
    }

    fn calculate(&mut self, address: u16, value: Float) -> Outcome<Option<Float>> {
        if let Some(function @ ..token::LEFT) =
            entries::token_of(&entries::FUNCTIONS, token::SGN, address)
        {
            if self.adopt_value() && function == token::FRE {
                self.take_string();
            }
            return self.function(function).map(|()| Some(self.basic.accumulator));
        }
        let (cpu, left) = (self.cpu, self.unpacked(at::LEFT_OPERAND));
        if let Some(&(entry, operator)) =
            OPERATORS.iter().find(|(entry, _)| [*entry, entry + 3].contains(&address))
        {
            let left = if entry == address { self.number_at(cpu.ay())? } else { left };
            return Ok(Some(operator(left, value, &mut self.board.clock)?));
        }
        let clock = &mut self.board.clock;
        Ok(Some(match address {
            // POLYX and POLY.
            0xe043 | 0xe059 => self.polynomial(value, address == 0xe043)?,
            // Adding, multiplying and dividing, entered after their test for zero.
            0xb86f => left.plus(value, clock)?,
            0xba30 => left.times(value, clock)?,
            0xbb14 => left.over(value, clock)?,
            // FPWRT, and the same with the power in memory.
            0xbf7b => left.to_the(value, clock)?,
            0xbf78 => left.to_the(self.number_at(cpu.ay())?, &mut self.board.clock)?,
            0xafe6 => left.or(value, clock)?,
            0xafe9 => left.and(value, clock)?,
            0xaed4 => value.complement(clock)?,
            // NEGOP, FADDH, MUL10, DIV10, ROUND, FINLOG.
            0xbfb4 => value.negated(),
            0xb849 => Float::HALF.plus(value, clock)?,
            0xbae2 => value.times_ten(clock)?,
            0xbafe => value.over_ten(clock)?,
            0xbc1b => value.rounded()?,
            0xbd7e => value.rounded()?.plus(Float::from_signed_byte(cpu.a as i8, clock), clock)?,
            // RND, entered with the argument's sign in A, or as RND(0) or RND(1).
            0xe09a | 0xe09e | 0xe0be => {
                let sign = if address == 0xe09a { cpu.a as i8 } else { (address == 0xe0be).into() };
                self.basic.accumulator =
                    if sign < 0 { value.abs().negated() } else { Float::from_integer(sign.into()) };
                self.function(token::RND).map(|()| self.basic.accumulator)?
            }
            _ => return Ok(None),
        }))
    }

    /// A and Y point to the highest power, which the coefficients follow.
    fn polynomial(&mut self, value: Float, is_odd: bool) -> Outcome<Float> {
        let table = self.cpu.ay();
        let degree = self.board.peek(table).ok_or(Missing::RomByte(table))?.max(1);
        let places = (0..=u16::from(degree)).map(|index| table.wrapping_add(1 + 5 * index));
        let coefficients = places.map(|at| self.number_at(at)).collect::<Outcome<Vec<_>>>()?;
        let series = if is_odd { Float::odd_series } else { Float::series };
        Ok(series(value, &coefficients, &mut self.board.clock)?)
    }

    fn move_number(&mut self, address: u16, value: Float) -> Outcome<Option<Float>> {
        let cpu = self.cpu;
        Ok(Some(match address {
            // MOVFM, MOVFA.
            0xbba2 => self.number_at(cpu.ay())?,
            0xbbfc => self.unpacked(at::LEFT_OPERAND),
            // MOVAF, with and without rounding; CONUPK.
            0xbc0c | 0xbc0f => {
                let value = if address == 0xbc0c { value.rounded()? } else { value.truncated() };
                self.board.clock.charge(cost::COPY);
                self.set_left_operand(value);
                value
            }
            0xba8c => {
                let left = self.number_at(cpu.ay())?;
                self.set_left_operand(left);
                let differ = left.is_negative() != value.is_negative();
                self.board.ram.set(SIGNS_DIFFER, if differ { 0xff } else { 0 });
                value
            }
            // MOV1F, MOV2F, MOVMF.
            0xbbca | 0xbbc7 | 0xbbd4 | 0xbbd7 => {
                let place = match address {
                    0xbbca => FIRST_SPARE,
                    0xbbc7 => SECOND_SPARE,
                    _ => cpu.xy(),
                };
                self.board.clock.charge(cost::STORE);
                let value = value.rounded()?;
                for (byte, offset) in value.to_bytes().into_iter().zip(0..) {
                    self.board.write(place.wrapping_add(offset), byte);
                }
                self.cpu.y = 0;
                value
            }
            _ => return Ok(None),
        }))
    }

    fn set_left_operand(&mut self, value: Float) {
        let [number @ .., _] = value.to_unpacked();
        self.board.ram.set_bytes(at::LEFT_OPERAND, number);
    }
}
