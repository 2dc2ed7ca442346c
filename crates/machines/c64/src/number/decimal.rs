//! Numbers to and from text. Both ways go by repeated multiplying or dividing by ten, and the
//! errors that this gathers show in the ninth digit.

use std::cmp::Ordering;

use super::{BIAS, Computed, Float, MathError, cost};
use crate::Clock;
use crate::basic::{Cursor, token};

const TEN: Float = Float::from_integer(10);
const BILLION: Float = Float::from_integer(1_000_000_000);
/// Printing scales a number to between 99,999,999.9 and 999,999,999.25.
const SCALED_LOW: Float = Float::packed(0x9b_3ebc_1ffd);
const SCALED_HIGH: Float = Float::packed(0x9e_6e6b_27fd);
const PRINTED_DIGITS: i32 = 9;

const PARSE_START: u32 = 150;
const PARSE_DIGIT: u32 = 44;
const PARSE_EXPONENT_DIGIT: u32 = 16;
const TIMES_TEN: u32 = 82;
const PRINT_START: u32 = 57;
const PRINT_LAYOUT: u32 = 143;
const PRINT_DIGIT: u32 = 113;
/// A digit is found by counting subtractions and additions of its place's value, by turns.
const PRINT_COUNT: u32 = 42;

/// A number as text, with a space or a minus sign in front.
#[derive(Clone, Copy, Debug, Default)]
pub struct Digits {
    bytes: [u8; 16],
    length: usize,
}

impl Digits {
    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.length]
    }

    fn push(&mut self, bytes: &[u8]) {
        self.bytes[self.length..][..bytes.len()].copy_from_slice(bytes);
        self.length += bytes.len();
    }
}

impl Float {
    /// Reads as much as makes a number, which may be nothing and then is zero.
    pub fn parse(text: &mut Cursor) -> Computed {
        text.clock.charge(PARSE_START);
        let negative = text.peek() == b'-';
        if matches!(text.peek(), b'-' | b'+') {
            text.advance();
        }
        let (mut value, mut places, mut after_point) = (Self::ZERO, 0u8, false);
        loop {
            match text.peek() {
                digit @ b'0'..=b'9' => {
                    places = places.wrapping_add(after_point.into());
                    value = value.with_digit(digit - b'0', &mut text.clock)?;
                }
                b'.' if !after_point => after_point = true,
                _ => break,
            }
            text.advance();
        }
        let scale = parse_exponent(text)?.wrapping_sub(places) as i8;
        for _ in 0..scale.unsigned_abs() {
            let step = if scale < 0 { Self::over_ten } else { Self::times_ten };
            value = step(value, &mut text.clock)?;
        }
        Ok(if negative { value.negated() } else { value })
    }

    fn with_digit(self, digit: u8, clock: &mut Clock) -> Computed {
        clock.charge(PARSE_DIGIT + cost::COPY);
        let digit = Self::from_signed_byte(digit as i8, clock);
        self.times_ten(clock)?.rounded()?.plus(digit, clock)
    }

    pub fn times_ten(self, clock: &mut Clock) -> Computed {
        clock.charge(cost::COPY);
        let value = self.rounded()?;
        if value.is_zero() {
            return Ok(value);
        }
        clock.charge(TIMES_TEN + cost::shift_right(2));
        // Ten is five quarters times eight: a shift and an add, and then three on the exponent.
        let five_quarters = value.mantissa() + (value.mantissa() >> 2);
        Self::carried(value.is_negative(), value.exponent() + 3, five_quarters, clock)
    }

    /// Quirk: the sign is lost.
    pub fn over_ten(self, clock: &mut Clock) -> Computed {
        clock.charge(cost::COPY + cost::LOAD);
        self.rounded()?.abs().over(TEN, clock)
    }

    pub fn to_digits(self, clock: &mut Clock) -> Result<Digits, MathError> {
        clock.charge(PRINT_START);
        let mut text = Digits::default();
        text.push(if self.is_negative() { b"-" } else { b" " });
        if self.is_zero() {
            text.push(b"0");
            return Ok(text);
        }
        let (whole, scale) = self.abs().scaled(clock)?;
        let digits: [u8; PRINTED_DIGITS as usize] =
            std::array::from_fn(|place| (whole / 10u32.pow(8 - place as u32) % 10) as u8);
        for (place, &digit) in digits.iter().enumerate() {
            let counts = if place % 2 == 0 { digit + 1 } else { 10 - digit };
            clock.charge(PRINT_DIGIT + PRINT_COUNT * u32::from(counts));
        }
        clock.charge(PRINT_LAYOUT);
        let digits = digits.map(|digit| b'0' + digit);
        let before_point = scale + PRINTED_DIGITS;
        let is_plain = (-1..=PRINTED_DIGITS).contains(&before_point);
        let (whole, fraction) =
            digits.split_at(if is_plain { before_point.max(0) as usize } else { 1 });
        text.push(whole);
        if let Some(last) = fraction.iter().rposition(|&digit| digit != b'0') {
            text.push(if before_point == -1 { b".0" } else { b"." });
            text.push(&fraction[..=last]);
        }
        if !is_plain {
            let size = (before_point - 1).unsigned_abs() as u8;
            let sign = if before_point < 1 { b'-' } else { b'+' };
            text.push(&[b'E', sign, b'0' + size / 10, b'0' + size % 10]);
        }
        Ok(text)
    }

    /// Nine digits, and the power of ten that they are to be multiplied by.
    fn scaled(mut self, clock: &mut Clock) -> Result<(u32, i32), MathError> {
        let mut scale = 0;
        if self.exponent() <= BIAS {
            self = BILLION.times(self, clock)?;
            scale = -PRINTED_DIGITS;
        }
        loop {
            match self.compare(SCALED_HIGH, clock) {
                Ordering::Equal => return Ok((self.floor(clock) as u32, scale)),
                Ordering::Less => break,
                Ordering::Greater => (self, scale) = (self.over_ten(clock)?, scale + 1),
            }
        }
        while self.compare(SCALED_LOW, clock).is_le() {
            (self, scale) = (self.times_ten(clock)?, scale - 1);
        }
        clock.charge(cost::LOAD_LEFT);
        Ok((Self::HALF.plus(self, clock)?.floor(clock) as u32, scale))
    }
}

/// What follows an `E`, in two's complement.
fn parse_exponent(text: &mut Cursor) -> Result<u8, MathError> {
    if text.peek() != b'E' {
        return Ok(0);
    }
    text.advance();
    let negative = matches!(text.peek(), b'-' | token::MINUS);
    if negative || matches!(text.peek(), b'+' | token::PLUS) {
        text.advance();
    }
    let mut size = 0u8;
    while text.peek().is_ascii_digit() {
        text.clock.charge(PARSE_EXPONENT_DIGIT);
        size = match (size, negative) {
            (..10, _) => size * 10 + (text.peek() - b'0'),
            (_, true) => 100,
            (_, false) => return Err(MathError::Overflow),
        };
        text.advance();
    }
    Ok(if negative { size.wrapping_neg() } else { size })
}
