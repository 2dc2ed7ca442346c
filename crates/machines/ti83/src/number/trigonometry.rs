//! Circular functions. Angles are reduced in decimal by the calculator's own π, so `sin(π)` is 0.

use std::f64::consts::FRAC_PI_2;

use super::Real;
use super::real::POWERS;
use crate::error::{Error, Result, require};

/// From 10¹² on, too few digits are left to say where on the circle an angle lies.
const MAX_EXPONENT: i32 = 11;
/// Angles are reduced as whole multiples of 10 to this power.
const UNIT_POWER: i32 = -16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Angle {
    #[default]
    Radian,
    Degree,
}

impl Angle {
    pub fn half_turn(self) -> Real {
        match self {
            Self::Radian => Real::PI,
            Self::Degree => Real::small(180),
        }
    }

    /// An angle that is given in `unit`, in this unit.
    pub fn convert(self, angle: Real, unit: Self) -> Result<Real> {
        if unit == self {
            return Ok(angle);
        }
        Real::from_f64(angle.to_f64() / unit.half_turn().to_f64() * self.half_turn().to_f64())
    }

    /// The result of an inverse function, in this unit.
    pub fn measure(self, radians: f64) -> Result<Real> {
        Real::from_f64(if self == Self::Degree { radians.to_degrees() } else { radians })
    }

    pub fn sine(self, angle: Real) -> Result<Real> {
        let (quarters, rest) = self.reduce(angle)?;
        Real::from_f64(sine(quarters, rest))
    }

    pub fn cosine(self, angle: Real) -> Result<Real> {
        let (quarters, rest) = self.reduce(angle)?;
        Real::from_f64(sine(quarters + 1, rest))
    }

    pub fn tangent(self, angle: Real) -> Result<Real> {
        let (quarters, rest) = self.reduce(angle)?;
        let cosine = sine(quarters + 1, rest);
        require(cosine != 0.0, Error::Domain)?;
        Real::from_f64(sine(quarters, rest) / cosine)
    }

    /// The nearest number of quarter turns, and what is left over in radians.
    fn reduce(self, angle: Real) -> Result<(i64, f64)> {
        require(angle.exponent() <= MAX_EXPONENT, Error::Domain)?;
        let in_units = |value: Real| {
            let (coefficient, power) = value.parts();
            let unit = POWERS.get(usize::try_from(power - UNIT_POWER).ok()?)?;
            Some(i128::from(coefficient) * *unit as i128)
        };
        let half_turn = self.half_turn();
        let (Some(units), Some(half)) = (in_units(angle), in_units(half_turn)) else {
            return Ok((0, angle.to_f64() * (2.0 * FRAC_PI_2 / half_turn.to_f64())));
        };
        let quarter = half / 2;
        let quarters = (units + quarter / 2).div_euclid(quarter);
        let rest = (units - quarters * quarter) as i64 as f64;
        let radians = match self {
            Self::Radian => rest / 10_i64.pow(UNIT_POWER.unsigned_abs()) as f64,
            Self::Degree => rest / quarter as i64 as f64 * FRAC_PI_2,
        };
        Ok((quarters as i64, radians))
    }
}

fn sine(quarters: i64, rest: f64) -> f64 {
    match quarters.rem_euclid(4) {
        0 => libm::sin(rest),
        1 => libm::cos(rest),
        2 => -libm::sin(rest),
        _ => -libm::cos(rest),
    }
}
