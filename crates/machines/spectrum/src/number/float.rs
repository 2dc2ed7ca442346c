//! The four operations on floats, with the original's rounding. Each adds its time to a clock.

use super::{EXPONENT_OF_32_BITS, Number, TOP_BIT};
use crate::cost;
use crate::report::Report;

/// A float taken apart.
#[derive(Clone, Copy)]
pub struct Float {
    /// Biased by 128, and 0 for zero.
    exponent: i32,
    /// Of 32 bits, with the top one set unless it is zero.
    mantissa: i64,
    /// -1 if it is negative, or else 0.
    sign: i64,
}

const BIAS: i32 = 0x80;

type Computed = Result<Float, Report>;

/// Negates if `sign` is -1, without a branch: inverting the bits and adding one is two's complement.
#[inline(always)]
fn with_sign(magnitude: i64, sign: i64) -> i64 {
    (magnitude ^ sign) - sign
}

/// Rounds as the original does, by adding the last bit that falls off. Doubling first keeps that bit,
/// even for a shift by no places. A negative half therefore goes up, not away from zero.
#[inline(always)]
pub fn shift_rounding(value: i64, places: u32) -> i64 {
    (((2 * value) >> places) + 1) >> 1
}

impl Float {
    pub const ZERO: Self = Self { exponent: 0, mantissa: 0, sign: 0 };

    /// `x` is not a small integer.
    #[inline(always)]
    pub fn of(x: Number) -> Self {
        Self { exponent: x.exponent().into(), mantissa: x.mantissa().into(), sign: x.sign_mask() }
    }

    #[inline(always)]
    pub fn of_small(x: Number, clock: &mut u64) -> Self {
        let magnitude = u32::from(x.magnitude());
        if magnitude == 0 {
            *clock += cost::TO_FLOAT;
            return Self::ZERO;
        }
        let shift = magnitude.leading_zeros();
        // The original moves a whole byte at once, and the rest bit by bit.
        *clock += cost::TO_FLOAT + cost::TO_FLOAT_BIT * u64::from(shift % 8);
        let exponent = i32::from(EXPONENT_OF_32_BITS) - shift as i32;
        Self { exponent, mantissa: (magnitude << shift).into(), sign: x.sign_mask() }
    }

    #[inline(always)]
    pub fn pack(self) -> Number {
        // The top bit is always one, so it is stored only as the sign: cleared unless negative.
        let bits = self.mantissa as u32 & (self.sign as u32 | !TOP_BIT);
        Number::float(self.exponent as u8, bits)
    }

    #[inline(always)]
    pub fn is_zero(self) -> bool {
        self.exponent == 0
    }

    #[inline(always)]
    pub fn negated(self) -> Self {
        if self.is_zero() { self } else { Self { sign: !self.sign, ..self } }
    }

    pub fn without_low_bits(self, count: u32) -> Self {
        Self { mantissa: self.mantissa >> count << count, ..self }
    }

    /// The same as `add`, of which the compiler makes a shorter copy where it knows the signs.
    #[inline(always)]
    pub fn add_mostly_positive(self, other: Self, clock: &mut u64) -> Computed {
        match self.sign | other.sign {
            0 => Self { sign: 0, ..self }.add(Self { sign: 0, ..other }, clock),
            _ => self.add(other, clock),
        }
    }

    /// The smaller is rounded to the last bit of the larger before they are added.
    #[inline(always)]
    pub fn add(self, other: Self, clock: &mut u64) -> Computed {
        let (x, y) = (with_sign(self.mantissa, self.sign), with_sign(other.mantissa, other.sign));
        let (exponent, mut sum, smaller) = match self.exponent < other.exponent {
            true => (other.exponent, y, x),
            false => (self.exponent, x, y),
        };
        let gap = self.exponent.abs_diff(other.exponent);
        let mut spent = cost::ADD;
        if gap <= 32 {
            sum += shift_rounding(smaller, gap);
            spent += cost::ALIGN_BIT * u64::from(gap);
        }
        // An arithmetic shift spreads the sign bit, giving -1 or 0.
        let sign = sum >> 63;
        // Each negative operand, and a negative sum, costs the original a negation.
        spent += cost::ADD_NEGATIVE * (-(self.sign + other.sign + sign)) as u64;
        let Ok(magnitude) = u32::try_from(with_sign(sum, sign)) else {
            // The sum has carried into a 33rd bit.
            let half = with_sign(shift_rounding(sum, 1), sign) as u32;
            *clock += spent;
            return Self::checked(exponent + 1, half, sign, false);
        };
        if magnitude == 0 {
            *clock += spent + cost::NORMALISE_BIT * 32;
            return Ok(Self::ZERO);
        }
        let shift = magnitude.leading_zeros();
        *clock += spent + cost::NORMALISE_BIT * u64::from(shift);
        Self::checked(exponent - shift as i32, magnitude << shift, sign, shift > 0)
    }

    #[inline(always)]
    pub fn multiply(self, other: Self, clock: &mut u64) -> Computed {
        if self.is_zero() || other.is_zero() {
            *clock += cost::MULTIPLY_ZERO;
            return Ok(Self::ZERO);
        }
        // The original multiplies by shifting, and adds for each one bit.
        let ones = (self.mantissa as u32).count_ones();
        *clock += cost::MULTIPLY + cost::MULTIPLY_BIT * u64::from(ones);
        let product = self.mantissa as u64 * other.mantissa as u64;
        Self::rounded(self.exponent + other.exponent - BIAS, product, self.sign ^ other.sign)
    }

    #[inline(always)]
    pub fn divide(self, other: Self, has_34th_bit: bool, clock: &mut u64) -> Computed {
        if other.mantissa == 0 {
            return Err(Report::NumberTooBig);
        }
        if self.is_zero() {
            *clock += cost::MULTIPLY_ZERO;
            return Ok(Self::ZERO);
        }
        let (dividend, divisor) = ((self.mantissa as u64) << 32, other.mantissa as u64);
        let (quotient, remainder) = (dividend / divisor, dividend % divisor);
        // The original subtracts for each of 33 bits, and adds back for each that is zero.
        let zeros = (quotient as u32).count_zeros() + u32::from(quotient >> 32 == 0);
        let last_bit = has_34th_bit && remainder * 2 >= divisor;
        *clock += cost::DIVIDE + cost::DIVIDE_RESTORE * u64::from(zeros);
        // The 33 bits go to the top, as a product's are, with the 34th below them.
        let bits = quotient << 31 | u64::from(last_bit) << 30;
        Self::rounded(self.exponent - other.exponent + BIAS + 1, bits, self.sign ^ other.sign)
    }

    /// For a product or a quotient, whose leading one is in one of the top two bits.
    #[inline(always)]
    fn rounded(exponent: i32, bits: u64, sign: i64) -> Computed {
        let shift = u32::from(bits >> 63 == 0);
        let (normal, bits) = (exponent - shift as i32, bits << shift);
        // Adding half of the last place rounds. If that overflows, the mantissa was all ones.
        match bits.checked_add(TOP_BIT.into()) {
            Some(raised) => Self::checked(normal, (raised >> 32) as u32, sign, true),
            None => Self::checked(normal + i32::from(normal > 0), TOP_BIT, sign, true),
        }
    }

    /// With `rescue`, a result that only just underflows becomes the smallest number, not zero.
    #[inline(always)]
    fn checked(exponent: i32, mantissa: u32, sign: i64, rescue: bool) -> Computed {
        match exponent {
            1..=0xff => Ok(Self { exponent, mantissa: mantissa.into(), sign }),
            0 if rescue => Ok(Self { exponent: 1, mantissa: TOP_BIT.into(), sign }),
            ..=0 => Ok(Self::ZERO),
            _ => Err(Report::NumberTooBig),
        }
    }
}
