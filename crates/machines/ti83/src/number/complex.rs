//! Arithmetic on pairs of reals.

use super::Real;
use crate::error::{Error, Result, require};

/// A part this much smaller than the whole is left over from rounding π, and counts as zero.
const NEGLIGIBLE: f64 = 1e-13;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Complex {
    pub re: Real,
    pub im: Real,
}

impl Complex {
    pub const I: Self = Self { re: Real::ZERO, im: Real::ONE };

    /// The number of this magnitude, at this angle in radians.
    pub fn polar(magnitude: f64, angle: f64) -> Result<Self> {
        let part = |share: f64| {
            Real::from_f64(if share.abs() < NEGLIGIBLE { 0.0 } else { magnitude * share })
        };
        Ok(Self { re: part(libm::cos(angle))?, im: part(libm::sin(angle))? })
    }

    /// The magnitude, and the angle in radians.
    pub fn to_polar(self) -> (f64, f64) {
        let (re, im) = (self.re.to_f64(), self.im.to_f64());
        (libm::hypot(re, im), libm::atan2(im, re))
    }

    pub fn magnitude(self) -> Result<Real> {
        Real::from_f64(self.to_polar().0)
    }

    pub fn conjugate(self) -> Self {
        Self { re: self.re, im: -self.im }
    }

    pub fn plus(self, other: Self) -> Result<Self> {
        Ok(Self { re: self.re.plus(other.re)?, im: self.im.plus(other.im)? })
    }

    pub fn minus(self, other: Self) -> Result<Self> {
        Ok(Self { re: self.re.minus(other.re)?, im: self.im.minus(other.im)? })
    }

    pub fn times(self, other: Self) -> Result<Self> {
        Ok(Self {
            re: self.re.times(other.re)?.minus(self.im.times(other.im)?)?,
            im: self.re.times(other.im)?.plus(self.im.times(other.re)?)?,
        })
    }

    pub fn over(self, divisor: Self) -> Result<Self> {
        let size = divisor.re.abs().max(divisor.im.abs());
        require(!size.is_zero(), Error::DivideByZero)?;
        // Scaled to about 1, the divisor can be squared without overflow.
        let scale = -size.exponent();
        let unit = Self { re: divisor.re.shifted(scale)?, im: divisor.im.shifted(scale)? };
        let (product, norm) = (self.times(unit.conjugate())?, unit.times(unit.conjugate())?.re);
        Ok(Self {
            re: product.re.over(norm)?.shifted(scale)?,
            im: product.im.over(norm)?.shifted(scale)?,
        })
    }
}
