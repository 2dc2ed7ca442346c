//! Powers, logarithms and trigonometry, by the machine's series and in its order of operations.

use super::arithmetic::product_exponent;
use super::{BIAS, Computed, Float, MathError, WHOLE, cost};
use crate::Clock;

pub const QUARTER: Float = Float::packed(0x7f_0000_0000);
pub const HALF_PI: Float = Float::packed(0x81_490f_daa2);
pub const TWO_PI: Float = Float::packed(0x83_490f_daa2);
pub const ROOT_HALF: Float = Float::packed(0x80_3504_f334);
pub const ROOT_TWO: Float = Float::packed(0x81_3504_f334);
pub const LN_2: Float = Float::packed(0x80_3172_17f8);
const LOG2_E: Float = Float::packed(0x81_38aa_3b29);

// Coefficients, from the highest power down.
const LOG_SERIES: [Float; 4] =
    unpacked([0x7f_5e56_cb79, 0x80_139b_0b64, 0x80_7638_9316, 0x82_38aa_3b20]);
const EXP_SERIES: [Float; 8] = unpacked([
    0x71_3458_3e56,
    0x74_167e_b31b,
    0x77_2fee_e385,
    0x7a_1d84_1c2a,
    0x7c_6359_580a,
    0x7e_75fd_e7c6,
    0x80_3172_1810,
    0x81_0000_0000,
]);
const SIN_SERIES: [Float; 6] = unpacked([
    0x84_e61a_2d1b,
    0x86_2807_fbf8,
    0x87_9968_8901,
    0x87_2335_dfe1,
    0x86_a55d_e728,
    0x83_490f_daa2,
]);
const ATN_SERIES: [Float; 12] = unpacked([
    0x76_b383_bdd3,
    0x79_1ef4_a6f5,
    0x7b_83fc_b010,
    0x7c_0c1f_67ca,
    0x7c_de53_cbc1,
    0x7d_1464_704c,
    0x7d_b7ea_517a,
    0x7d_6330_887e,
    0x7e_9244_993a,
    0x7e_4ccc_91c7,
    0x7f_aaaa_aa13,
    0x81_0000_0000,
]);

const fn unpacked<const N: usize>(packed: [u64; N]) -> [Float; N] {
    let (mut numbers, mut index) = ([Float::ZERO; N], 0);
    while index < N {
        numbers[index] = Float::packed(packed[index]);
        index += 1;
    }
    numbers
}

/// EXP nudges the rounding byte up by this much before it splits off the whole part.
const EXP_NUDGE: u8 = 0x50;
const TERM: u32 = 2 * cost::LOAD_LEFT + 45;
/// Fetching constants and saving intermediate results, for a typical function.
const HOUSEKEEPING: u32 = 6 * cost::LOAD_LEFT;

impl Float {
    pub const PI: Self = Self::packed(0x82_490f_daa1);

    pub fn log(self, clock: &mut Clock) -> Computed {
        if self.sign().is_le() {
            return Err(MathError::IllegalQuantity);
        }
        clock.charge(HOUSEKEEPING + cost::COPY);
        let fraction = Self::new(false, BIAS, self.mantissa());
        let ratio = ROOT_TWO.over(ROOT_HALF.plus(fraction, clock)?, clock)?;
        let series = Self::ONE.minus(ratio, clock)?.odd_series(&LOG_SERIES, clock)?;
        let log2_fraction = Self::HALF.negated().plus(series, clock)?.rounded()?;
        // Flipping the top bit takes the bias off the exponent, and leaves a signed byte.
        let log2_scale = Self::from_signed_byte((self.exponent() as u8 ^ 0x80) as i8, clock);
        LN_2.times(log2_fraction.plus(log2_scale, clock)?, clock)
    }

    pub fn exp(self, clock: &mut Clock) -> Computed {
        clock.charge(HOUSEKEEPING);
        let product = LOG2_E.times(self, clock)?;
        let (nudged, carries) = product.rounding_byte().overflowing_add(EXP_NUDGE);
        let mut power = product.truncated();
        if carries && !power.is_zero() {
            power = power.next_up()?;
        }
        let out_of_range =
            if power.is_negative() { Ok(power.zeroed()) } else { Err(MathError::Overflow) };
        if power.exponent() >= BIAS + 8 {
            return out_of_range;
        }
        let whole = power.int(clock);
        let scale = (BIAS as i64 + power.floor(&mut Clock::default())) as u32;
        if scale == 0xff {
            return out_of_range;
        }
        let fraction = whole.minus(power.with_rounding_byte(nudged), clock)?.negated();
        let result = fraction.series(&EXP_SERIES, clock)?;
        let exponent = product_exponent(scale, result.exponent())?;
        Ok(Self::new(false, exponent.unwrap_or(0), result.mantissa()))
    }

    pub fn to_the(self, power: Self, clock: &mut Clock) -> Computed {
        if power.is_zero() {
            return power.exp(clock);
        }
        if self.is_zero() {
            return Ok(power.zeroed());
        }
        clock.charge(HOUSEKEEPING / 2);
        let power = power.rounded()?;
        if self.is_negative() && power.int(clock).compare(power, clock).is_ne() {
            return Err(MathError::IllegalQuantity);
        }
        let is_odd = || power.exponent() < WHOLE && power.floor(&mut Clock::default()) & 1 == 1;
        let size = power.times(self.abs().log(clock)?, clock)?.exp(clock)?;
        Ok(if self.is_negative() && is_odd() { size.negated() } else { size })
    }

    pub fn sqr(self, clock: &mut Clock) -> Computed {
        clock.charge(cost::COPY + cost::LOAD);
        self.rounded()?.to_the(Self::HALF, clock)
    }

    pub fn sin(self, clock: &mut Clock) -> Computed {
        self.folded(clock)?.0.odd_series(&SIN_SERIES, clock)
    }

    pub fn cos(self, clock: &mut Clock) -> Computed {
        clock.charge(cost::LOAD_LEFT);
        HALF_PI.plus(self, clock)?.sin(clock)
    }

    pub fn tan(self, clock: &mut Clock) -> Computed {
        clock.charge(HOUSEKEEPING);
        let (turn, cosine_is_negative) = self.folded(clock)?;
        let sine = turn.odd_series(&SIN_SERIES, clock)?.rounded()?;
        let rest = QUARTER.plus(turn.rounded()?.abs().negated(), clock)?;
        let rest = if cosine_is_negative { rest.negated() } else { rest };
        sine.over(rest.odd_series(&SIN_SERIES, clock)?, clock)
    }

    pub fn atn(self, clock: &mut Clock) -> Computed {
        clock.charge(HOUSEKEEPING / 2);
        let size = if self.exponent() > BIAS {
            let inverse = Self::ONE.over(self.abs(), clock)?;
            HALF_PI.minus(inverse.odd_series(&ATN_SERIES, clock)?, clock)?
        } else {
            self.abs().odd_series(&ATN_SERIES, clock)?
        };
        Ok(if self.is_negative() { size.negated() } else { size })
    }

    /// The part of a turn, within a quarter of zero, that has the same sine as this angle; and
    /// whether the angle's cosine is negative.
    fn folded(self, clock: &mut Clock) -> Result<(Self, bool), MathError> {
        clock.charge(HOUSEKEEPING + cost::COPY);
        let turns = self.rounded()?.over(TWO_PI, clock)?.rounded()?;
        let to_peak = QUARTER.minus(turns.minus(turns.int(clock), clock)?, clock)?;
        if !to_peak.is_negative() {
            return Ok((QUARTER.plus(to_peak.negated(), clock)?, false));
        }
        let to_trough = Self::HALF.plus(to_peak, clock)?;
        let turn = QUARTER.plus(to_trough.abs().negated(), clock)?;
        Ok((turn.negated(), !to_trough.is_negative()))
    }

    /// `coefficients` are two or more, from the highest power down.
    pub fn series(self, coefficients: &[Self], clock: &mut Clock) -> Computed {
        let x = self.rounded()?;
        clock.charge(cost::STORE + TERM * (coefficients.len() as u32 - 1));
        let mut product = coefficients[0].times(x, clock)?;
        for &coefficient in &coefficients[1..coefficients.len() - 1] {
            product = x.times_in_line(coefficient.plus(product, clock)?, clock)?;
        }
        coefficients[coefficients.len() - 1].plus(product, clock)
    }

    /// A series of the odd powers alone.
    pub fn odd_series(self, coefficients: &[Self], clock: &mut Clock) -> Computed {
        let x = self.rounded()?;
        clock.charge(cost::STORE + TERM);
        x.times(x.times(x, clock)?.series(coefficients, clock)?, clock)
    }
}
