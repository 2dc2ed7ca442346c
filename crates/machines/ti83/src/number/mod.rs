//! Real and complex numbers, the functions on them, and how they are written.

mod complex;
pub mod counting;
pub mod distribution;
pub mod finance;
pub mod fitting;
mod format;
pub mod nonlinear;
pub mod numerical;
pub mod power;
mod random;
mod real;
pub mod sample;
pub mod trigonometry;

pub use complex::Complex;
pub use format::{Conversion, Format, Notation};
pub use random::Generator;
pub use real::Real;

use crate::error::{Error, Result};

/// The MODE settings that decide what a calculation gives and how it is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Modes {
    pub format: Format,
    pub angle: trigonometry::Angle,
    pub field: Field,
}

/// Whether real operands may have a complex result, and how one is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Field {
    #[default]
    Real,
    Rectangular,
    Polar,
}

/// A complex number stays complex even with no imaginary part: `√(⁻1+0𝑖)` works in Real mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Number {
    Real(Real),
    Complex(Complex),
}

impl Number {
    pub const ZERO: Self = Self::Real(Real::ZERO);
    pub const ONE: Self = Self::Real(Real::ONE);

    #[inline]
    pub fn real(self) -> Result<Real> {
        match self {
            Self::Real(real) => Ok(real),
            Self::Complex(_) => Err(Error::DataType),
        }
    }

    pub fn complex(self) -> Complex {
        match self {
            Self::Real(re) => Complex { re, im: Real::ZERO },
            Self::Complex(complex) => complex,
        }
    }

    pub fn is_complex(self) -> bool {
        matches!(self, Self::Complex(_))
    }

    /// Real, if it has no imaginary part.
    pub fn simplified(self) -> Self {
        match self {
            Self::Complex(Complex { re, im }) if im.is_zero() => Self::Real(re),
            other => other,
        }
    }

    /// Applies a real function to each part.
    pub fn by_parts(self, function: impl Fn(Real) -> Result<Real>) -> Result<Self> {
        Ok(match self {
            Self::Real(real) => function(real)?.into(),
            Self::Complex(z) => Complex { re: function(z.re)?, im: function(z.im)? }.into(),
        })
    }

    pub fn magnitude(self) -> Result<Real> {
        match self {
            Self::Real(real) => Ok(real.abs()),
            Self::Complex(complex) => complex.magnitude(),
        }
    }

    fn combine(
        self,
        other: Self,
        real: impl Fn(Real, Real) -> Result<Real>,
        complex: impl Fn(Complex, Complex) -> Result<Complex>,
    ) -> Result<Self> {
        match (self, other) {
            (Self::Real(a), Self::Real(b)) => real(a, b).map(Self::Real),
            _ => complex(self.complex(), other.complex()).map(Self::Complex),
        }
    }

    pub fn plus(self, other: Self) -> Result<Self> {
        self.combine(other, Real::plus, Complex::plus)
    }

    pub fn minus(self, other: Self) -> Result<Self> {
        self.combine(other, Real::minus, Complex::minus)
    }

    pub fn times(self, other: Self) -> Result<Self> {
        self.combine(other, Real::times, Complex::times)
    }

    pub fn over(self, divisor: Self) -> Result<Self> {
        self.combine(divisor, Real::over, Complex::over)
    }

    pub fn equals_as_shown(self, other: Self) -> bool {
        let (a, b) = (self.complex(), other.complex());
        a.re.compare_shown(b.re).is_eq() && a.im.compare_shown(b.im).is_eq()
    }
}

impl From<Real> for Number {
    #[inline]
    fn from(real: Real) -> Self {
        Self::Real(real)
    }
}

impl From<Complex> for Number {
    fn from(complex: Complex) -> Self {
        Self::Complex(complex)
    }
}
