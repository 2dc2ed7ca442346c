//! The calculator's real number: 14 decimal digits, and an exponent from ⁻99 to 99.

use std::cmp::Ordering;
use std::ops::Neg;

use crate::error::{Error, Result};

pub const DIGITS: u32 = 14;
/// How many digits are shown, and how many the comparison operators look at.
pub const SHOWN_DIGITS: u32 = 10;
/// An argument that must be whole may be off in its last two digits.
const WHOLE_DIGITS: u32 = 12;
const MAX_EXPONENT: i32 = 99;
const COEFFICIENT_LIMIT: u64 = 10_u64.pow(DIGITS);
const EXPONENT_BITS: u32 = 8;

pub const POWERS: [u128; 39] = {
    let mut powers = [1; 39];
    let mut n = 1;
    while n < powers.len() {
        powers[n] = powers[n - 1] * 10;
        n += 1;
    }
    powers
};

/// 10ⁿ, for n up to 18.
#[inline]
fn power(n: u32) -> i64 {
    POWERS[n as usize] as i64
}

/// A coefficient times a power of ten, packed with the power in the low byte.
///
/// Each number has one form. A whole number below 10¹⁴ has the power 0, which keeps counting and
/// indexing in plain integer arithmetic; every other number has a coefficient of all 14 digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Real(i64);

impl Real {
    pub const ZERO: Self = Self::small(0);
    pub const ONE: Self = Self::small(1);
    pub const TWO: Self = Self::small(2);
    pub const PI: Self = Self::pack(31_415_926_535_898, -13);
    pub const E: Self = Self::pack(27_182_818_284_590, -13);

    const fn pack(coefficient: i64, power: i32) -> Self {
        Self(coefficient << EXPONENT_BITS | power as u8 as i64)
    }

    pub const fn small(whole: i32) -> Self {
        Self::pack(whole as i64, 0)
    }

    /// `coefficient` × 10^`power`, rounded half away from zero. Too small a number becomes zero.
    pub fn new(coefficient: i128, mut power: i32) -> Result<Self> {
        let wide = coefficient.unsigned_abs();
        if wide == 0 {
            return Ok(Self::ZERO);
        }
        let length = digit_count(wide);
        let mut digits = if length <= DIGITS {
            wide as u64 * POWERS[(DIGITS - length) as usize] as u64
        } else {
            let unit = POWERS[(length - DIGITS) as usize];
            match u64::try_from(wide + unit / 2) {
                // Sums and quotients mostly have a digit or two too many, and dividing by a constant is quick.
                Ok(narrow) if unit == 10 => narrow / 10,
                Ok(narrow) if unit == 100 => narrow / 100,
                Ok(narrow) => narrow / unit as u64,
                Err(_) => ((wide + unit / 2) / unit) as u64,
            }
        };
        power += length as i32 - DIGITS as i32;
        if digits == COEFFICIENT_LIMIT {
            (digits, power) = (digits / 10, power + 1);
        }
        let exponent = power + DIGITS as i32 - 1;
        if exponent.abs() > MAX_EXPONENT {
            return if exponent > 0 { Err(Error::Overflow) } else { Ok(Self::ZERO) };
        }
        if exponent >= 0 && power < 0 && digits.is_multiple_of(10) {
            // Both fit in a double, which divides several times faster than a long integer.
            let unit = self::power(power.unsigned_abs());
            let whole = (digits as i64 as f64 / unit as f64) as i64;
            if whole * unit == digits as i64 {
                (digits, power) = (whole as u64, 0);
            }
        }
        Ok(Self::pack(if coefficient < 0 { -(digits as i64) } else { digits as i64 }, power))
    }

    #[inline]
    pub fn whole(value: i64) -> Self {
        if value.unsigned_abs() < COEFFICIENT_LIMIT {
            Self::pack(value, 0)
        } else {
            // Nineteen digits cannot overflow.
            Self::new(value.into(), 0).unwrap_or_default()
        }
    }

    /// The coefficient and the power of ten that it is multiplied by.
    #[inline]
    pub fn parts(self) -> (i64, i32) {
        (self.0 >> EXPONENT_BITS, i32::from(self.0 as i8))
    }

    /// Like [`Self::parts`], with a coefficient of 14 digits unless the number is zero.
    #[inline]
    pub fn full_parts(self) -> (i64, i32) {
        match self.parts() {
            (whole, 0) if whole != 0 => {
                let missing = DIGITS - 1 - whole.unsigned_abs().ilog10();
                (whole * power(missing), -(missing as i32))
            }
            parts => parts,
        }
    }

    /// The exponent in scientific notation.
    pub fn exponent(self) -> i32 {
        if self.is_zero() { 0 } else { self.full_parts().1 + DIGITS as i32 - 1 }
    }

    /// Its value, if it is exactly whole and below 10¹⁴.
    #[inline]
    pub fn exact(self) -> Option<i64> {
        (self.0 as u8 == 0).then_some(self.0 >> EXPONENT_BITS)
    }

    /// Its value where a command wants a whole number.
    #[inline]
    pub fn integer(self) -> Option<i64> {
        self.exact().or_else(|| self.to_digits(WHOLE_DIGITS).ok()?.exact())
    }

    #[inline]
    pub fn is_zero(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn is_negative(self) -> bool {
        self.0 < 0
    }

    pub fn abs(self) -> Self {
        if self.is_negative() { -self } else { self }
    }

    #[inline]
    pub fn plus(self, other: Self) -> Result<Self> {
        match (self.exact(), other.exact()) {
            (Some(a), Some(b)) => Ok(Self::whole(a + b)),
            _ => self.plus_aligned(other),
        }
    }

    fn plus_aligned(self, other: Self) -> Result<Self> {
        if self.is_zero() || other.is_zero() {
            return Ok(if self.is_zero() { other } else { self });
        }
        if let Some(sum) = self.plus_whole(other).or_else(|| other.plus_whole(self)) {
            return Ok(sum);
        }
        let (a, b) = (self.full_parts(), other.full_parts());
        let ((large, high), (small, low)) = if a.1 >= b.1 { (a, b) } else { (b, a) };
        let gap = (high - low) as u32;
        if gap > DIGITS + 1 {
            return Self::new(large.into(), high);
        }
        Self::new(i128::from(large) * i128::from(power(gap)) + i128::from(small), low)
    }

    /// A fraction stays one when a whole number is added. If it also stays as long, it is in form.
    #[inline]
    fn plus_whole(self, whole: Self) -> Option<Self> {
        let (coefficient, scale) = self.parts();
        let places = u32::try_from(-scale).ok().filter(|places| (1..DIGITS).contains(places))?;
        let sum = whole.exact()?.checked_mul(power(places))?.checked_add(coefficient)?;
        let is_full = (COEFFICIENT_LIMIT / 10..COEFFICIENT_LIMIT).contains(&sum.unsigned_abs());
        is_full.then(|| Self::pack(sum, scale))
    }

    #[inline]
    pub fn minus(self, other: Self) -> Result<Self> {
        self.plus(-other)
    }

    #[inline]
    pub fn times(self, other: Self) -> Result<Self> {
        let ((a, p), (b, q)) = (self.parts(), other.parts());
        match a.checked_mul(b) {
            Some(product) if p == 0 && q == 0 => Ok(Self::whole(product)),
            _ => Self::new(i128::from(a) * i128::from(b), p + q),
        }
    }

    pub fn over(self, divisor: Self) -> Result<Self> {
        if divisor.is_zero() {
            return Err(Error::DivideByZero);
        }
        if let (Some(a), Some(b)) = (self.exact(), divisor.exact())
            && let quotient = (a as f64 / b as f64) as i64
            && quotient * b == a
        {
            return Ok(Self::pack(quotient, 0));
        }
        if let Some(short @ -999..=999) = divisor.exact() {
            // With four more digits the dividend still fits in 64 bits, and the quotient has 15.
            let (a, p) = self.full_parts();
            return Self::new((a * power(4) / short).into(), p - 4);
        }
        // One digit more than is kept decides the rounding.
        let extra = DIGITS + 1;
        let ((a, p), (b, q)) = (self.full_parts(), divisor.full_parts());
        Self::new(i128::from(a) * i128::from(power(extra)) / i128::from(b), p - q - extra as i32)
    }

    /// Times 10^`places`.
    pub fn shifted(self, places: i32) -> Result<Self> {
        let (coefficient, power) = self.parts();
        Self::new(coefficient.into(), power + places)
    }

    /// The part before the point.
    pub fn truncated(self) -> Self {
        match self.parts() {
            (_, 0..) => self,
            (_, places) if places.unsigned_abs() >= DIGITS => Self::ZERO,
            (coefficient, places) => Self::pack(coefficient / power(places.unsigned_abs()), 0),
        }
    }

    pub fn floor(self) -> Self {
        let whole = self.truncated();
        match whole.exact() {
            Some(value) if self.is_negative() && whole != self => Self::whole(value - 1),
            _ => whole,
        }
    }

    /// Rounded, half away from zero, to this many places after the point.
    pub fn to_places(self, places: i32) -> Result<Self> {
        let (coefficient, scale) = self.parts();
        match u32::try_from(-places - scale) {
            Ok(0) | Err(_) => Ok(self),
            Ok(dropped) if dropped > DIGITS => Ok(Self::ZERO),
            Ok(dropped) => {
                let unit = power(dropped);
                Self::new(((coefficient + coefficient.signum() * unit / 2) / unit).into(), -places)
            }
        }
    }

    /// Rounded to this many significant digits.
    pub fn to_digits(self, digits: u32) -> Result<Self> {
        self.to_places(digits as i32 - 1 - self.exponent())
    }

    /// The order that `=` and `<` see.
    #[inline]
    pub fn compare_shown(self, other: Self) -> Ordering {
        let is_short = |value: i64| value.abs() < power(SHOWN_DIGITS);
        match (self.exact(), other.exact()) {
            (Some(a), Some(b)) if is_short(a) && is_short(b) => a.cmp(&b),
            _ => self.shown().cmp(&other.shown()),
        }
    }

    fn shown(self) -> Self {
        self.to_digits(SHOWN_DIGITS).unwrap_or(self)
    }

    pub fn to_f64(self) -> f64 {
        let (coefficient, power) = self.parts();
        scaled(coefficient as f64, power)
    }

    pub fn from_f64(value: f64) -> Result<Self> {
        if value.is_nan() {
            return Err(Error::Domain);
        }
        if value.abs() >= 1e100 {
            return Err(Error::Overflow);
        }
        if value.abs() < 1e-100 {
            return Ok(Self::ZERO);
        }
        // Seventeen or eighteen digits, which is all that a double has.
        let exponent = (f64::from(libm::ilogb(value)) * std::f64::consts::LOG10_2).floor() as i32;
        let places = 16 - exponent;
        Self::new((scaled(value, places) as i64).into(), -places)
    }
}

fn digit_count(value: u128) -> u32 {
    // 1233 / 4096 is a little under log₁₀ 2.
    let at_least = ((u128::BITS - value.leading_zeros()) * 1233) >> 12;
    at_least + u32::from(value >= POWERS[at_least as usize])
}

/// `value` × 10^`power`, in as few roundings as the exact powers of ten allow.
fn scaled(mut value: f64, mut power: i32) -> f64 {
    const EXACT: [f64; 23] = {
        let mut powers = [1.0; 23];
        let mut n = 1;
        while n < powers.len() {
            powers[n] = powers[n - 1] * 10.0;
            n += 1;
        }
        powers
    };
    while power != 0 {
        let step = (power.unsigned_abs() as usize).min(EXACT.len() - 1);
        value = if power > 0 { value * EXACT[step] } else { value / EXACT[step] };
        power -= power.signum() * step as i32;
    }
    value
}

impl Neg for Real {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        let (coefficient, power) = self.parts();
        Self::pack(-coefficient, power)
    }
}

impl Ord for Real {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if self.0 as u8 == other.0 as u8 {
            return self.0.cmp(&other.0);
        }
        let key = |value: &Self| {
            let (coefficient, power) = value.full_parts();
            let sign = coefficient.signum();
            (sign, sign * i64::from(power), coefficient)
        };
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Real {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<bool> for Real {
    #[inline]
    fn from(truth: bool) -> Self {
        Self::small(truth.into())
    }
}

impl From<usize> for Real {
    fn from(count: usize) -> Self {
        Self::whole(count as i64)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn real(coefficient: i128, power: i32) -> Real {
        Real::new(coefficient, power).unwrap()
    }

    fn any_real() -> impl Strategy<Value = Real> {
        let coefficient = prop_oneof![-999_i128..999, -(10_i128.pow(14))..10_i128.pow(14)];
        (coefficient, -20..20).prop_map(|(coefficient, power)| real(coefficient, power))
    }

    #[test]
    fn thirds_round_in_the_fourteenth_digit() {
        let three = Real::small(3);
        assert_eq!(Real::TWO.over(three), Ok(real(66_666_666_666_667, -14)));
        assert_eq!(Real::ONE.over(three).unwrap().times(three), Ok(real(99_999_999_999_999, -14)));
    }

    #[test]
    fn a_whole_result_takes_the_whole_form() {
        assert_eq!(real(25, -1).times(Real::small(4)).unwrap().exact(), Some(10));
        assert_eq!(real(999_999_999_999_995, -15).exact(), Some(1));
    }

    #[test]
    fn the_range_ends_in_overflow_above_and_zero_below() {
        assert_eq!(real(1, 99).times(Real::small(10)), Err(Error::Overflow));
        assert_eq!(real(1, -99).over(Real::small(10)), Ok(Real::ZERO));
    }

    proptest! {
        #[test]
        fn arithmetic_agrees_with_doubles(a in any_real(), b in any_real()) {
            let (x, y) = (a.to_f64(), b.to_f64());
            let near = |got: Real, want: f64, size: f64| (got.to_f64() - want).abs() <= size * 6e-14;
            prop_assert!(near(a.plus(b).unwrap(), x + y, x.abs() + y.abs()));
            prop_assert!(near(a.times(b).unwrap(), x * y, (x * y).abs()));
            prop_assert!(b.is_zero() || near(a.over(b).unwrap(), x / y, (x / y).abs()));
            prop_assert_eq!(Some(a.cmp(&b)), x.partial_cmp(&y));
            prop_assert_eq!(a.floor(), Real::from_f64(x.floor()).unwrap());
        }

        #[test]
        fn the_short_cut_in_division_changes_nothing(a in any_real(), short in 1..1000_i128) {
            let long_way = a.over(real(short, 6)).unwrap().shifted(6);
            prop_assert_eq!(a.over(real(short, 0)), long_way);
        }

        #[test]
        fn the_short_cut_in_addition_changes_nothing(a in any_real(), whole in -999..1000_i128) {
            let (coefficient, power) = a.parts();
            prop_assume!((-20..0).contains(&power));
            let sum = i128::from(coefficient) + whole * 10_i128.pow(power.unsigned_abs());
            prop_assert!(a.plus_whole(real(whole, 0)).is_none_or(|quick| quick == real(sum, power)));
        }

        #[test]
        fn a_double_holds_any_real(coefficient in -(10_i128.pow(14))..10_i128.pow(14), power in -99..85) {
            let value = real(coefficient, power);
            prop_assert_eq!(Real::from_f64(value.to_f64()), Ok(value));
        }
    }
}
