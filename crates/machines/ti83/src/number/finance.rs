//! The time value of money. Money paid out is negative, and rates are fractions for one period.

use libm::{exp, expm1, log, log1p};

use super::numerical;
use crate::error::{Error, Result, require};

/// Equal payments that, with interest, balance a present and a future value.
#[derive(Clone, Copy, Debug)]
pub struct Annuity {
    pub periods: f64,
    pub rate: f64,
    pub present: f64,
    pub payment: f64,
    pub future: f64,
    /// Whether each payment falls at the beginning of its period.
    pub is_due: bool,
}

/// How often in a year money is paid, and interest is added.
#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    pub payments: f64,
    pub compoundings: f64,
}

impl Schedule {
    pub fn rate(self, yearly_percent: f64) -> f64 {
        expm1(self.compoundings / self.payments * log1p(yearly_percent / 100.0 / self.compoundings))
    }

    pub fn yearly_percent(self, rate: f64) -> f64 {
        100.0 * self.compoundings * expm1(self.payments / self.compoundings * log1p(rate))
    }
}

/// What 1 is worth now, if it is paid after so many periods.
fn discount(rate: f64, periods: f64) -> f64 {
    exp(-periods * log1p(rate))
}

/// What 1 at the end of each of so many periods is worth now.
fn series(rate: f64, periods: f64) -> f64 {
    if rate == 0.0 { periods } else { -expm1(-periods * log1p(rate)) / rate }
}

/// Each of these works one quantity out from the others.
impl Annuity {
    pub fn present(self) -> f64 {
        -(self.payment * self.payments_worth() + self.future * discount(self.rate, self.periods))
    }

    pub fn future(self) -> f64 {
        -(self.present + self.payment * self.payments_worth()) / discount(self.rate, self.periods)
    }

    pub fn payment(self) -> Result<f64> {
        require(self.periods != 0.0, Error::DivideByZero)?;
        Ok(-(self.present + self.future * discount(self.rate, self.periods))
            / self.payments_worth())
    }

    pub fn periods(self) -> Result<f64> {
        let payment = self.payment * self.head_start();
        let repayment = payment + self.present * self.rate;
        require(repayment != 0.0, Error::DivideByZero)?;
        if self.rate == 0.0 {
            return Ok(-(self.present + self.future) / payment);
        }
        let growth = (payment - self.future * self.rate) / repayment;
        require(growth > 0.0, Error::Domain)?;
        Ok(log(growth) / log1p(self.rate))
    }

    pub fn rate(self) -> Result<f64> {
        require(self.periods > 0.0, Error::Domain)?;
        require_both_signs([self.present, self.payment, self.future].into_iter())?;
        break_even(|rate| self.present - Self { rate, ..self }.present())
    }

    fn head_start(self) -> f64 {
        if self.is_due { 1.0 + self.rate } else { 1.0 }
    }

    fn payments_worth(self) -> f64 {
        self.head_start() * series(self.rate, self.periods)
    }
}

/// Each flow is an amount, and the number of periods in a row at whose end it is paid.
pub fn net_present_value(rate: f64, first: f64, flows: &[(f64, f64)]) -> f64 {
    let earlier = |later: f64, &(amount, count): &(f64, f64)| {
        amount * series(rate, count) + later * discount(rate, count)
    };
    first + flows.iter().rev().fold(0.0, earlier)
}

pub fn internal_rate(first: f64, flows: &[(f64, f64)]) -> Result<f64> {
    require_both_signs(flows.iter().map(|flow| flow.0).chain([first]))?;
    break_even(|rate| net_present_value(rate, first, flows))
}

fn require_both_signs(mut amounts: impl Iterator<Item = f64> + Clone) -> Result<()> {
    let has_income = amounts.clone().any(|amount| amount > 0.0);
    require(has_income && amounts.any(|amount| amount < 0.0), Error::NoSignChange)
}

/// The least rate from 0 up at which the worth is nothing, or else the nearest below 0.
fn break_even(worth: impl Fn(f64) -> f64) -> Result<f64> {
    const HIGHEST: f64 = 1e12;
    const LOWEST: f64 = -1.0 + 1e-12;
    let mut curve = |rate| Some(worth(rate)).filter(|sum| sum.is_finite()).ok_or(Error::Overflow);
    numerical::root(&mut curve, 0.0, (0.0, HIGHEST))
        .or_else(|_| numerical::root(&mut curve, 0.0, (LOWEST, 0.0)))
}
