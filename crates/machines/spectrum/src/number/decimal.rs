//! Numbers from digits and to digits, with the original's own arithmetic and so its errors.

use super::arithmetic::Computed;
use super::float::shift_rounding;
use super::{Calculator, Number};
use crate::report::Report;
use crate::{cost, token};

const LOG10_2: Number = Number::float(0x7f, 0x1a20_9a85);
const PRINTED_DIGITS: usize = 8;
/// A whole part with more bits than this has too many digits, and is scaled down first.
const MOST_WHOLE_BITS: u8 = 27;

/// Why a number could not be read, and how many of its characters were.
pub struct BadNumber(pub Report, pub usize);

/// The digits of a number in a line. Spaces may stand in a fraction, but not in a whole part.
struct Digits<'a> {
    text: &'a [u8],
    at: usize,
}

impl Digits<'_> {
    fn current(&self) -> u8 {
        self.text.get(self.at).copied().unwrap_or(token::ENTER)
    }

    fn digit(&self) -> Option<u8> {
        self.current().is_ascii_digit().then(|| self.current() - b'0')
    }

    fn advance_past_spaces(&mut self) {
        self.at += 1;
        while self.current() == b' ' {
            self.at += 1;
        }
    }
}

/// A number as 0.digits times ten to the `point`.
struct Decimal {
    digits: Vec<u8>,
    point: i32,
}

impl Calculator<'_> {
    /// The number that `text` starts with, in decimal or after `BIN`, and its length.
    pub fn parse(&mut self, text: &[u8]) -> Result<(Number, usize), BadNumber> {
        let mut digits = Digits { text, at: 0 };
        let number = match digits.current() {
            token::BIN => binary(&mut digits),
            _ => self.decimal(&mut digits),
        };
        number.map(|number| (number, digits.at)).map_err(|report| BadNumber(report, digits.at))
    }

    fn decimal(&mut self, digits: &mut Digits) -> Computed {
        let mut value = self.whole_part(digits)?;
        let has_whole_part = digits.at > 0;
        if digits.current() == b'.' {
            digits.advance_past_spaces();
            if !has_whole_part && digits.digit().is_none() {
                return Err(Report::Nonsense);
            }
            let mut place = Number::ONE;
            while let Some(digit) = digits.digit() {
                self.charge(cost::DECIMAL_READ);
                place = self.divide(place, Number::TEN)?;
                let worth = self.multiply(digit.into(), place)?;
                value = self.add(value, worth)?;
                digits.advance_past_spaces();
            }
        }
        if !digits.current().eq_ignore_ascii_case(&b'e') {
            return Ok(value);
        }
        digits.advance_past_spaces();
        let sign = digits.current();
        if matches!(sign, b'+' | b'-') {
            digits.advance_past_spaces();
        }
        digits.digit().ok_or(Report::Nonsense)?;
        let size = self.whole_part(digits)?;
        let size = self.byte(size).ok().and_then(|size| i8::try_from(size).ok());
        let size = i32::from(size.ok_or(Report::NumberTooBig)?);
        self.scale(value, if sign == b'-' { -size } else { size })
    }

    fn whole_part(&mut self, digits: &mut Digits) -> Computed {
        let mut value = Number::ZERO;
        while let Some(digit) = digits.digit() {
            self.charge(cost::DIGIT_READ);
            let tens = self.multiply(value, Number::TEN)?;
            value = self.add(digit.into(), tens)?;
            digits.at += 1;
        }
        Ok(value)
    }

    /// Times a power of ten, by repeated squaring.
    fn scale(&mut self, mut x: Number, power: i32) -> Computed {
        let (mut factor, mut bits) = (Number::TEN, power.unsigned_abs());
        loop {
            self.charge(cost::SCALE_STEP);
            if bits & 1 != 0 {
                self.charge(cost::SCALE_BIT);
                x = if power < 0 { self.divide(x, factor)? } else { self.multiply(x, factor)? };
            }
            bits >>= 1;
            if bits == 0 {
                return Ok(x);
            }
            factor = self.multiply(factor, factor)?;
        }
    }

    /// Adds a number to `out` as PRINT shows it. Returns whether it has no whole part, for which
    /// the 48K leaves a stray zero on the calculator's stack.
    pub fn format(&mut self, x: Number, out: &mut Vec<u8>) -> Result<bool, Report> {
        if x.is_zero() {
            self.charge(cost::FORMAT_ZERO);
            out.push(b'0');
            return Ok(false);
        }
        self.charge(cost::FORMAT);
        if x.is_negative() {
            out.push(b'-');
        }
        let mut decimal = Decimal { digits: Vec::new(), point: 0 };
        let (whole, mut fraction) = self.split(x.abs(), &mut decimal.point)?;
        if whole == 0 {
            self.charge(cost::FORMAT_FRACTION);
            let zeros = self.decimal_places(fraction.exponent().wrapping_sub(0x7e) as i8)?;
            let scaled = self.scale(fraction, zeros)?;
            let first = self.int(scaled)?;
            fraction = self.subtract(scaled, first)?;
            decimal.digits.extend(Some(first.magnitude() as u8).filter(|&digit| digit > 0));
            decimal.point -= zeros;
        } else {
            self.charge(cost::FORMAT_BIT * u64::from((whole.ilog2() + 1).next_multiple_of(8)));
            decimal.digits.extend(whole.to_string().bytes().map(|digit| digit - b'0'));
        }
        decimal.point += decimal.digits.len() as i32;
        let round_up = match decimal.digits.get(PRINTED_DIGITS) {
            Some(&ninth) => ninth > 4,
            None => self.fraction_digits(fraction, &mut decimal.digits),
        };
        let before = decimal.digits.len();
        decimal.round(round_up);
        self.charge(cost::ZERO_DROPPED * before.saturating_sub(decimal.digits.len()) as u64);
        decimal.write(out);
        Ok(whole == 0)
    }

    /// The whole part, scaled down to nine digits at most, and the fraction.
    fn split(&mut self, mut x: Number, point: &mut i32) -> Result<(u32, Number), Report> {
        loop {
            let whole = self.int(x)?;
            let fraction = self.subtract(x, whole)?;
            if whole.is_small() {
                return Ok((whole.magnitude().into(), fraction));
            }
            let bits = whole.exponent() - 0x80;
            if bits <= MOST_WHOLE_BITS {
                return Ok((whole.mantissa() >> (32 - bits), fraction));
            }
            self.charge(cost::FORMAT_LARGE);
            let excess = self.decimal_places(bits as i8)? - (PRINTED_DIGITS as i32 - 1);
            *point += excess;
            x = self.scale(whole, -excess)?;
        }
    }

    /// About how many decimal places so many binary ones make, whichever way they go.
    fn decimal_places(&mut self, bits: i8) -> Result<i32, Report> {
        let places = self.multiply(Number::small(bits.into()), LOG10_2)?;
        Ok(self.int(places)?.magnitude().into())
    }

    /// Fills up to eight digits, and returns whether what is left is a half or more.
    fn fraction_digits(&mut self, fraction: Number, digits: &mut Vec<u8>) -> bool {
        let mut rest = match u32::from(0x80_u8.wrapping_sub(fraction.exponent())) {
            places @ 0..=32 => {
                self.charge(cost::ALIGN_BIT * u64::from(places));
                shift_rounding(fraction.mantissa().into(), places) as u32
            }
            _ => 0,
        };
        while digits.len() < PRINTED_DIGITS {
            self.charge(cost::FORMAT_DIGIT);
            // `rest` is a fraction of 2^32, so what ten times it carries out is the next digit.
            let tenfold = u64::from(rest) * 10;
            digits.push((tenfold >> 32) as u8);
            rest = tenfold as u32;
        }
        rest >> 31 != 0
    }
}

fn binary(digits: &mut Digits) -> Computed {
    let mut value = 0_u16;
    digits.advance_past_spaces();
    while let Some(bit @ 0..=1) = digits.digit() {
        value = value.checked_mul(2).ok_or(Report::NumberTooBig)? + u16::from(bit);
        digits.advance_past_spaces();
    }
    Ok(value.into())
}

impl Decimal {
    /// Also drops the zeros at the end.
    fn round(&mut self, mut carry: bool) {
        self.digits.truncate(PRINTED_DIGITS);
        while let Some(digit) = self.digits.pop() {
            let digit = digit + u8::from(carry);
            if (1..10).contains(&digit) {
                return self.digits.push(digit);
            }
            carry = digit > 0;
        }
        self.digits.push(1);
        self.point += 1;
    }

    fn write(&self, out: &mut Vec<u8>) {
        let is_plain = (-4..=PRINTED_DIGITS as i32).contains(&self.point);
        let point = if is_plain { self.point } else { 1 };
        if point == 0 {
            out.push(b'0');
        }
        let mut digits = self.digits.iter().map(|digit| b'0' + digit);
        out.extend((0..point).map(|_| digits.next().unwrap_or(b'0')));
        if digits.len() > 0 {
            out.push(b'.');
            out.extend((point..0).map(|_| b'0').chain(digits));
        }
        if !is_plain {
            out.extend(format!("E{:+}", self.point - 1).bytes());
        }
    }
}
