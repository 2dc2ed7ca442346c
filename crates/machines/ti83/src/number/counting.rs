//! Functions of whole numbers: factorials, choices, divisors.

use super::Real;
use crate::error::{Error, Result, require};

const MAX_OPERAND: i64 = 1_000_000_000_000;

fn natural(value: Real) -> Result<i64> {
    value.integer().filter(|value| (0..=MAX_OPERAND).contains(value)).ok_or(Error::Domain)
}

/// Defined for the whole and half numbers from ⁻.5 up.
pub fn factorial(n: Real) -> Result<Real> {
    let halves = n.times(Real::TWO)?.integer().filter(|&halves| halves >= -1);
    match halves.ok_or(Error::Domain)? {
        halves if halves % 2 == 0 => permutations(n, n),
        _ => Real::from_f64(libm::tgamma(n.to_f64() + 1.0)),
    }
}

pub fn permutations(n: Real, r: Real) -> Result<Real> {
    let (n, r) = (natural(n)?, natural(r)?);
    if r > n {
        return Ok(Real::ZERO);
    }
    (n - r + 1..=n).try_fold(Real::ONE, |product, factor| product.times(Real::whole(factor)))
}

pub fn combinations(n: Real, r: Real) -> Result<Real> {
    let (n, r) = (natural(n)?, natural(r)?);
    if r > n {
        return Ok(Real::ZERO);
    }
    let mut count = 1.0;
    for taken in 1..=r.min(n - r) {
        count = libm::round(count * (n - taken + 1) as f64 / taken as f64);
        require(count < 1e100, Error::Overflow)?;
    }
    Real::from_f64(count)
}

pub fn greatest_common_divisor(a: Real, b: Real) -> Result<Real> {
    let (mut a, mut b) = (natural(a)?, natural(b)?);
    while b != 0 {
        (a, b) = (b, a % b);
    }
    Ok(Real::whole(a))
}

pub fn least_common_multiple(a: Real, b: Real) -> Result<Real> {
    let divisor = greatest_common_divisor(a, b)?;
    if divisor.is_zero() { Ok(divisor) } else { a.over(divisor)?.times(b) }
}

pub fn remainder(dividend: Real, divisor: Real) -> Result<Real> {
    natural(dividend)?.checked_rem(natural(divisor)?).map(Real::whole).ok_or(Error::DivideByZero)
}
