//! Powers, roots and logarithms. They are worked in doubles, which have two digits to spare.

use std::f64::consts::LN_10;

use super::{Complex, Field, Number, Real};
use crate::error::{Error, Result, require};

/// Up to here a complex number is raised by multiplying, which keeps whole parts whole.
const MAX_MULTIPLIED_POWER: i64 = 64;

/// The operand as a complex number, for a result that cannot be real.
fn leave_the_reals(operand: Number, field: Field) -> Result<Complex> {
    require(operand.is_complex() || field != Field::Real, Error::NonReal)?;
    Ok(operand.complex())
}

pub fn raise(base: Number, exponent: Number, field: Field) -> Result<Number> {
    if base.simplified() == Number::ZERO {
        require(exponent.complex().re > Real::ZERO, Error::Domain)?;
        return Ok(base);
    }
    if let (Number::Real(x), Number::Real(y)) = (base, exponent) {
        if let Some(result) = raise_real(x, y) {
            return result.map(Number::Real);
        }
        leave_the_reals(base, field)?;
    }
    if let Number::Real(y) = exponent
        && let Some(count) = y.exact().filter(|count| count.abs() <= MAX_MULTIPLIED_POWER)
    {
        let one = Number::Complex(Number::ONE.complex());
        let product = (0..count.abs()).try_fold(one, |product, _| product.times(base))?;
        return if count < 0 { one.over(product) } else { Ok(product) };
    }
    let (magnitude, angle) = base.complex().to_polar();
    let (re, im) = (exponent.complex().re.to_f64(), exponent.complex().im.to_f64());
    let size = libm::pow(magnitude, re) * libm::exp(-im * angle);
    Ok(Complex::polar(size, re * angle + im * libm::log(magnitude))?.into())
}

/// `None` if the result is not real.
fn raise_real(base: Real, exponent: Real) -> Option<Result<Real>> {
    if let (Some(base), Some(count)) = (base.exact(), exponent.exact())
        && let Some(exact) = u32::try_from(count).ok().and_then(|count| base.checked_pow(count))
    {
        return Some(Ok(Real::whole(exact)));
    }
    let mut sign = 1.0;
    if base.is_negative() && exponent.exponent() < super::real::DIGITS as i32 {
        // A negative number has a real root of every odd order.
        let (numerator, denominator) = super::format::fraction(exponent)?;
        if denominator % 2 == 0 {
            return None;
        }
        sign = if numerator % 2 == 0 { 1.0 } else { -1.0 };
    }
    Some(Real::from_f64(sign * libm::pow(base.abs().to_f64(), exponent.to_f64())))
}

pub fn root(order: Number, radicand: Number, field: Field) -> Result<Number> {
    require(order != Number::ZERO, Error::Domain)?;
    if let (Number::Real(n), Number::Real(x)) = (order, radicand)
        && !x.is_zero()
        && (!x.is_negative() || n.exact().is_some_and(|n| n % 2 != 0))
    {
        // The reciprocal of the order is not cut to 14 digits, so exact roots come out exact.
        let size = libm::pow(x.abs().to_f64(), 1.0 / n.to_f64());
        return Ok(Real::from_f64(size.copysign(x.to_f64()))?.into());
    }
    raise(radicand, Number::ONE.over(order)?, field)
}

pub fn square_root(x: Number, field: Field) -> Result<Number> {
    match x {
        Number::Real(x) if !x.is_negative() => Ok(Real::from_f64(x.to_f64().sqrt())?.into()),
        _ => {
            let (magnitude, angle) = leave_the_reals(x, field)?.to_polar();
            Ok(Complex::polar(magnitude.sqrt(), angle / 2.0)?.into())
        }
    }
}

pub fn exponential(x: Number) -> Result<Number> {
    match x {
        Number::Real(x) => Ok(Real::from_f64(libm::exp(x.to_f64()))?.into()),
        Number::Complex(z) => Ok(Complex::polar(libm::exp(z.re.to_f64()), z.im.to_f64())?.into()),
    }
}

pub fn natural_logarithm(x: Number, field: Field) -> Result<Number> {
    logarithm(x, field, libm::log, 1.0)
}

pub fn common_logarithm(x: Number, field: Field) -> Result<Number> {
    logarithm(x, field, libm::log10, LN_10)
}

pub fn logarithm_to_base(x: Number, base: Number, field: Field) -> Result<Number> {
    match (x, base) {
        (Number::Real(x), Number::Real(base)) if x.min(base) > Real::ZERO => {
            require(base != Real::ONE, Error::DivideByZero)?;
            Ok(Real::from_f64(libm::log(x.to_f64()) / libm::log(base.to_f64()))?.into())
        }
        _ => natural_logarithm(x, field)?.over(natural_logarithm(base, field)?),
    }
}

fn logarithm(x: Number, field: Field, log: fn(f64) -> f64, ln_base: f64) -> Result<Number> {
    require(x.simplified() != Number::ZERO, Error::Domain)?;
    match x {
        Number::Real(x) if !x.is_negative() => Ok(Real::from_f64(log(x.to_f64()))?.into()),
        _ => {
            let (magnitude, angle) = leave_the_reals(x, field)?.to_polar();
            let (re, im) = (Real::from_f64(log(magnitude))?, Real::from_f64(angle / ln_base)?);
            Ok(Complex { re, im }.into())
        }
    }
}
