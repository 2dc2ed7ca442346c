//! Loans, cash flows and the days between dates.

use super::Function;
use crate::basic::engine::Engine;
use crate::basic::engine::cost::{ARITHMETIC, DIVISION, TRANSCENDENTAL};
use crate::basic::graph::setting::FINANCE;
use crate::basic::value::Value;
use crate::board::calendar;
use crate::error::{Error, Result, require};
use crate::number::Real;
use crate::number::finance::{self, Annuity, Schedule};

const FORMULA: u64 = 4 * TRANSCENDENTAL;
const SEARCH: u64 = 10 * FORMULA;
const MAX_PAYMENTS: i64 = 9999;
const MAX_PLACES: i64 = 9;

#[rustfmt::skip]
pub static FUNCTIONS: &[Function] = &[
    Function::new("tvm_𝗡", 0..=6, FORMULA, |engine, x| answer(terms(engine, 0, x)?.0.periods()?)),
    Function::new("tvm_I%", 0..=6, SEARCH, |engine, x| {
        let (annuity, schedule) = terms(engine, 1, x)?;
        answer(schedule.yearly_percent(annuity.rate()?))
    }),
    Function::new("tvm_PV", 0..=6, FORMULA, |engine, x| answer(terms(engine, 2, x)?.0.present())),
    Function::new("tvm_Pmt", 0..=6, FORMULA, |engine, x| answer(terms(engine, 3, x)?.0.payment()?)),
    Function::new("tvm_FV", 0..=6, FORMULA, |engine, x| answer(terms(engine, 4, x)?.0.future())),
    Function::new("npv(", 3..=4, TRANSCENDENTAL, |_, x| {
        let rate = x[0].real()?.to_f64() / 100.0;
        require(rate > -1.0, Error::Domain)?;
        answer(finance::net_present_value(rate, x[1].real()?.to_f64(), &flows(&x[2..])?))
    }),
    Function::new("irr(", 2..=3, SEARCH, |_, x| {
        answer(100.0 * finance::internal_rate(x[0].real()?.to_f64(), &flows(&x[1..])?)?)
    }),
    Function::new("bal(", 1..=2, FORMULA, |engine, x| {
        Ok(amortize(engine, 1, x[0].integer()?, x.get(1))?.balance.into())
    }),
    Function::new("ΣPrn(", 2..=3, FORMULA, |engine, x| Ok(between_payments(engine, x)?.principal.into())),
    Function::new("ΣInt(", 2..=3, FORMULA, |engine, x| Ok(between_payments(engine, x)?.interest.into())),
    Function::new("dbd(", 2..=2, 4 * DIVISION, |_, x| {
        x[0].zip_real(&x[1], |from, to| Ok(Real::whole(day_number(to)? - day_number(from)?)))
    }),
];

fn answer(value: f64) -> Result<Value> {
    Real::from_f64(value).map(Value::from)
}

/// The finance variables, with the arguments in place of the first of those that are known.
/// `unknown` is an index into [`FINANCE`].
fn terms(engine: &Engine, unknown: usize, arguments: &[Value]) -> Result<(Annuity, Schedule)> {
    let mut values = FINANCE.map(|token| engine.graph.setup.get(token).to_f64());
    values[unknown] = 0.0;
    for (index, argument) in (0..FINANCE.len()).filter(|&index| index != unknown).zip(arguments) {
        values[index] = argument.real()?.to_f64();
    }
    let [periods, percent, present, payment, future, payments, compoundings] = values;
    require(
        payments > 0.0 && compoundings > 0.0 && percent / compoundings > -100.0,
        Error::Domain,
    )?;
    let schedule = Schedule { payments, compoundings };
    let (rate, is_due) = (schedule.rate(percent), engine.pays_in_advance);
    Ok((Annuity { periods, rate, present, payment, future, is_due }, schedule))
}

/// From a list of amounts, and perhaps one of how often each is paid.
fn flows(lists: &[Value]) -> Result<Vec<(f64, f64)>> {
    let amounts = lists[0].reals()?;
    let counts = lists.get(1).map_or(Ok(vec![Real::ONE; amounts.len()]), Value::reals)?;
    require(amounts.len() == counts.len(), Error::DimMismatch)?;
    let flow = |(amount, count): (Real, Real)| {
        Ok((
            amount.to_f64(),
            Value::from(count).count(MAX_PAYMENTS as usize, Error::Domain)? as f64,
        ))
    };
    amounts.into_iter().zip(counts).map(flow).collect()
}

/// What some payments repaid and cost, and what is owed after them.
#[derive(Default)]
struct Repayment {
    principal: Real,
    interest: Real,
    balance: Real,
}

fn between_payments(engine: &mut Engine, arguments: &[Value]) -> Result<Repayment> {
    let (first, last) = (arguments[0].integer()?, arguments[1].integer()?);
    require((1..=last).contains(&first), Error::Domain)?;
    amortize(engine, first, last, arguments.get(2))
}

/// Goes payment by payment, since each period's interest is rounded as a bank's is.
fn amortize(
    engine: &mut Engine,
    first: i64,
    last: i64,
    places: Option<&Value>,
) -> Result<Repayment> {
    let places = places.map(Value::integer).transpose()?;
    let places = places.or(engine.modes.format.places.map(i64::from));
    require(places.is_none_or(|places| (0..=MAX_PLACES).contains(&places)), Error::Domain)?;
    require((0..=MAX_PAYMENTS).contains(&last), Error::Domain)?;
    let round = |amount: Real| places.map_or(Ok(amount), |places| amount.to_places(places as i32));
    let (loan, _) = terms(engine, 0, &[])?;
    let (rate, payment) = (Real::from_f64(loan.rate)?, round(Real::from_f64(loan.payment)?)?);
    let mut sums =
        Repayment { balance: round(Real::from_f64(loan.present)?)?, ..Default::default() };
    for number in 1..=last {
        let is_at_once = loan.is_due && number == 1;
        let interest = if is_at_once { Real::ZERO } else { round(-rate.times(sums.balance)?)? };
        let principal = payment.minus(interest)?;
        sums.balance = sums.balance.plus(principal)?;
        if number >= first {
            sums.principal = sums.principal.plus(principal)?;
            sums.interest = sums.interest.plus(interest)?;
        }
    }
    engine.spend_each(5 * ARITHMETIC, last as usize);
    Ok(sums)
}

/// Of a date from 1950 to 2049, written MM.DDYY or DDMM.YY.
fn day_number(date: Real) -> Result<i64> {
    let is_day_first = date >= Real::small(100);
    let digits = date.shifted(if is_day_first { 2 } else { 4 })?.integer().ok_or(Error::Domain)?;
    let (first, second, year) = (digits / 10_000, digits / 100 % 100, digits % 100);
    let (month, day) = if is_day_first { (second, first) } else { (first, second) };
    calendar::day_number(year + if year < 50 { 2000 } else { 1900 }, month, day)
        .ok_or(Error::Domain)
}
