//! Summaries and regressions, which leave their results in the statistical variables.

use super::Operands::{Lists, ValuesOrOutputs};
use super::{Command, list_variable};
use crate::basic::decode::Expression;
use crate::basic::engine::{Closing, Engine, cost};
use crate::basic::memory::{ListName, Name};
use crate::basic::value::{Text, Value};
use crate::error::{Error, Result, require};
use crate::number::fitting::{fit_medians, fit_polynomial};
use crate::number::nonlinear::{fit_logistic, fit_sine};
use crate::number::sample::Sample;
use crate::number::{Conversion, Real};
use crate::token::{self, Token};

const EQUATION: Token = Token::of("RegEQ");
const RESIDUALS: &[u8] = b"RESID";

/// The variables for a list's mean, sum, sum of squares, two deviations, least and greatest.
const X_SUMMARY: [&str; 7] = ["x̄", "Σx", "Σx²", "Sx", "σx", "minX", "maxX"];
const Y_SUMMARY: [&str; 7] = ["ȳ", "Σy", "Σy²", "Sy", "σy", "minY", "maxY"];

/// A regression is a polynomial fit, perhaps to the logarithms of the data.
struct Model {
    command: &'static str,
    /// With `a` to `e` for the coefficients and `x` for the variable.
    form: &'static str,
    degree: usize,
    log_x: bool,
    log_y: bool,
}

/// Each x and y with its weight.
type Points = Vec<(f64, f64, f64)>;

const MAX_SINE_ITERATIONS: usize = 16;
/// The index of the model that is tested for a slope.
const LINE: usize = 2;
const MEDIAN_FIT: &str = "Med-Med ";
const MODELS: [Model; 9] = [
    Model { command: MEDIAN_FIT, form: "ax+b", degree: 1, log_x: false, log_y: false },
    Model { command: "LinReg(ax+b) ", form: "ax+b", degree: 1, log_x: false, log_y: false },
    Model { command: "LinReg(a+bx) ", form: "a+bx", degree: 1, log_x: false, log_y: false },
    Model { command: "QuadReg ", form: "ax²+bx+c", degree: 2, log_x: false, log_y: false },
    Model { command: "CubicReg ", form: "ax³+bx²+cx+d", degree: 3, log_x: false, log_y: false },
    Model {
        command: "QuartReg ",
        form: "ax^4+bx³+cx²+dx+e",
        degree: 4,
        log_x: false,
        log_y: false,
    },
    Model { command: "LnReg ", form: "a+blnx", degree: 1, log_x: true, log_y: false },
    Model { command: "ExpReg ", form: "a*b^x", degree: 1, log_x: false, log_y: true },
    Model { command: "PwrReg ", form: "a*x^b", degree: 1, log_x: true, log_y: true },
];
const COEFFICIENTS: [&str; 5] = ["a", "b", "c", "d", "[|e]"];

pub static COMMANDS: &[Command] = &[
    Command::new("1-Var Stats ", 0..=2, Lists, one_variable),
    Command::new("2-Var Stats ", 0..=3, Lists, two_variables),
    regression::<0>(),
    regression::<1>(),
    regression::<2>(),
    regression::<3>(),
    regression::<4>(),
    regression::<5>(),
    regression::<6>(),
    regression::<7>(),
    regression::<8>(),
    Command::new("Logistic ", 0..=4, Lists, regress_logistic),
    Command::new("SinReg ", 0..=5, ValuesOrOutputs, regress_sine),
];

const fn regression<const MODEL: usize>() -> Command {
    Command::new(MODELS[MODEL].command, 0..=4, Lists, |engine, operands| {
        let (lists, destination) = without_equation(operands);
        regress(engine, &MODELS[MODEL], lists, destination).map(drop)
    })
}

/// The data lists, which are L₁ and L₂ unless named, each with the frequencies that may follow.
fn samples(engine: &mut Engine, operands: &[Expression], count: usize) -> Result<Vec<Sample>> {
    let mut names = operands.iter().map(list_variable).collect::<Result<Vec<_>>>()?;
    if names.is_empty() {
        names.extend(ListName::all_numbered().take(count).map(Name::List));
    }
    require((count..=count + 1).contains(&names.len()), Error::Argument)?;
    let lists = names.into_iter().map(|name| engine.recall(name)).collect::<Result<Vec<_>>>()?;
    let length = lists[0].element_count();
    require(lists.iter().all(|list| list.element_count() == length), Error::DimMismatch)?;
    engine.spend_each(count as u64 * cost::ROOT, length);
    engine.statistics.clear();
    lists[..count].iter().map(|list| Sample::new(list, lists.get(count))).collect()
}

pub(super) fn record(engine: &mut Engine, variable: &str, value: Real) {
    engine.statistics.insert(Token::of(variable), value.into());
}

fn summarise(engine: &mut Engine, sample: &Sample, variables: [&str; 7]) -> Result<()> {
    require(!sample.size()?.is_zero(), Error::Stat)?;
    let [least, .., greatest] = sample.five_numbers()?;
    let (sum, squares) = (sample.sum(Ok)?, sample.sum(|x| x.times(x))?);
    let (deviation, spread) = (sample.deviation().ok(), sample.population_deviation()?);
    let values = [
        Some(sample.mean()?),
        Some(sum),
        Some(squares),
        deviation,
        Some(spread),
        Some(least),
        Some(greatest),
    ];
    for (variable, value) in
        variables.into_iter().zip(values).filter_map(|(name, value)| Some((name, value?)))
    {
        record(engine, variable, value);
    }
    record(engine, "n", sample.size()?);
    Ok(())
}

fn one_variable(engine: &mut Engine, operands: &[Expression]) -> Result<()> {
    let sample = &samples(engine, operands, 1)?[0];
    summarise(engine, sample, X_SUMMARY)?;
    let [_, quartiles @ .., _] = sample.five_numbers()?;
    for (variable, value) in ["Q₁", "Med", "Q₃"].into_iter().zip(quartiles) {
        record(engine, variable, value);
    }
    report(engine, "1-Var Stats", &[], "x̄ Σx Σx² Sx σx n minX Q₁ Med Q₃ maxX");
    Ok(())
}

fn summarise_pairs(engine: &mut Engine, x: &Sample, y: &Sample) -> Result<()> {
    summarise(engine, x, X_SUMMARY)?;
    summarise(engine, y, Y_SUMMARY)?;
    let mut pairs = x.points.iter().zip(&y.points);
    let products = pairs
        .try_fold(Real::ZERO, |sum, (&(x, weight), &(y, _))| sum.plus(x.times(y)?.times(weight)?));
    record(engine, "Σxy", products?);
    Ok(())
}

fn two_variables(engine: &mut Engine, operands: &[Expression]) -> Result<()> {
    let samples = samples(engine, operands, 2)?;
    summarise_pairs(engine, &samples[0], &samples[1])?;
    report(engine, "2-Var Stats", &[], "x̄ Σx Σx² Sx σx n ȳ Σy Σy² Sy σy Σxy minX maxX minY maxY");
    Ok(())
}

/// A regression's last operand may be the equation that is to hold its result.
pub(super) fn without_equation(operands: &[Expression]) -> (&[Expression], Option<Name>) {
    match operands {
        [rest @ .., Expression::Variable(name @ Name::Equation(_))] => (rest, Some(*name)),
        _ => (operands, None),
    }
}

/// Gives the points, and the intercept and slope.
pub(super) fn fit_line(
    engine: &mut Engine,
    lists: &[Expression],
    destination: Option<Name>,
) -> Result<(Points, [f64; 2])> {
    regress(engine, &MODELS[LINE], lists, destination)
        .map(|(points, fit)| (points, [fit[0], fit[1]]))
}

/// Summarises two lists, and pairs them.
fn points(engine: &mut Engine, lists: &[Expression]) -> Result<Points> {
    let samples = samples(engine, lists, 2)?;
    summarise_pairs(engine, &samples[0], &samples[1])?;
    let pairs = samples[0].points.iter().zip(&samples[1].points);
    Ok(pairs.map(|(&(x, weight), &(y, _))| (x.to_f64(), y.to_f64(), weight.to_f64())).collect())
}

fn regress_logistic(engine: &mut Engine, operands: &[Expression]) -> Result<()> {
    let (lists, destination) = without_equation(operands);
    let points = points(engine, lists)?;
    require(points.len() >= 3, Error::Stat)?;
    engine.spend_each(20 * cost::TRANSCENDENTAL, points.len());
    let [a, b, c] = fit_logistic(&points).ok_or(Error::Domain)?;
    record_residuals(
        engine,
        points.iter().map(|&(x, y, _)| (y, c / (1.0 + a * libm::exp(-b * x)))),
    )?;
    conclude(engine, "Logistic", "c/(1+ae^(⁻bx))", &[a, b, c], destination)
}

/// The number of iterations is only checked: the fit goes on until it is as good as it gets.
fn regress_sine(engine: &mut Engine, operands: &[Expression]) -> Result<()> {
    let (mut lists, destination) = without_equation(operands);
    let mut period = None;
    if let [iterations, rest @ ..] = lists
        && list_variable(iterations).is_err()
    {
        engine.evaluate(iterations)?.count(MAX_SINE_ITERATIONS, Error::Domain)?;
        lists = rest;
    }
    if let [_, _, guess] = lists {
        period = Some(engine.real(guess)?.to_f64());
        lists = &lists[..2];
    }
    require(period.is_none_or(|period| period > 0.0), Error::Domain)?;
    let points = points(engine, lists)?;
    require(points.len() >= 4, Error::Stat)?;
    engine.spend_each(20 * cost::TRANSCENDENTAL, points.len());
    let [a, b, c, d] = fit_sine(&points, period).ok_or(Error::SingularMatrix)?;
    record_residuals(engine, points.iter().map(|&(x, y, _)| (y, a * libm::sin(b * x + c) + d)))?;
    conclude(engine, "SinReg", "a*sin(bx+c)+d", &[a, b, c, d], destination)
}

/// Gives the points as they were fitted, and the polynomial.
fn regress(
    engine: &mut Engine,
    model: &Model,
    lists: &[Expression],
    destination: Option<Name>,
) -> Result<(Points, Vec<f64>)> {
    let straighten = |value: f64, is_logged: bool| -> Result<f64> {
        require(!is_logged || value > 0.0, Error::Domain)?;
        Ok(if is_logged { libm::log(value) } else { value })
    };
    let point =
        |(x, y, weight)| Ok((straighten(x, model.log_x)?, straighten(y, model.log_y)?, weight));
    let points = points(engine, lists)?.into_iter().map(point).collect::<Result<Points>>()?;
    require(
        points.len() > model.degree,
        if model.degree == 1 { Error::Stat } else { Error::Domain },
    )?;
    let no_fit = if model.degree == 1 { Error::DivideByZero } else { Error::SingularMatrix };
    let fit = match model.command {
        MEDIAN_FIT => fit_medians(&points).ok_or(Error::Stat)?,
        _ => fit_polynomial(&points, model.degree).ok_or(no_fit)?,
    };

    record_goodness(engine, model, &points, &fit)?;
    let title = model.command.split(['(', ' ']).next().unwrap_or_default();
    conclude(engine, title, model.form, &coefficients(model, fit.clone()), destination)?;
    Ok((points, fit))
}

/// Records a regression's coefficients and its equation.
fn conclude(
    engine: &mut Engine,
    title: &str,
    form: &str,
    coefficients: &[f64],
    destination: Option<Name>,
) -> Result<()> {
    let coefficients =
        coefficients.iter().copied().map(Real::from_f64).collect::<Result<Vec<_>>>()?;
    for (variable, &value) in COEFFICIENTS.iter().zip(&coefficients) {
        record(engine, variable, value);
    }
    let equation = Value::from(equation(engine, form, &coefficients));
    destination.map_or(Ok(()), |name| engine.assign(name, &equation))?;
    engine.statistics.insert(EQUATION, equation);
    let goodness = if engine.diagnostics { " R² r² r" } else { "" };
    report(engine, title, &[&format!("y={form}")], &(COEFFICIENTS.join(" ") + goodness));
    Ok(())
}

/// From the fitted polynomial to `a`, `b` and so on.
fn coefficients(model: &Model, mut fit: Vec<f64>) -> Vec<f64> {
    if model.log_y {
        let unlogged = if model.log_x { 1 } else { 2 };
        fit[..unlogged].iter_mut().for_each(|coefficient| *coefficient = libm::exp(*coefficient));
    }
    if model.form.starts_with("ax") {
        fit.reverse();
    }
    fit
}

fn record_goodness(
    engine: &mut Engine,
    model: &Model,
    points: &[(f64, f64, f64)],
    fit: &[f64],
) -> Result<()> {
    let fitted = |x: f64| fit.iter().rev().fold(0.0, |sum, coefficient| sum * x + coefficient);
    let total = |term: &dyn Fn(f64, f64) -> f64| {
        points.iter().map(|&(x, y, weight)| weight * term(x, y)).sum::<f64>()
    };
    let mean = total(&|_, y| y) / total(&|_, _| 1.0);
    let explained = total(&|x, _| (fitted(x) - mean).powi(2)) / total(&|_, y| (y - mean).powi(2));
    let is_meaningful = explained.is_finite() && model.command != MEDIAN_FIT;
    if is_meaningful && model.degree == 1 {
        record(engine, "r²", Real::from_f64(explained)?);
        record(engine, "r", Real::from_f64(explained.sqrt().copysign(fit[1]))?);
    } else if is_meaningful {
        record(engine, "R²", Real::from_f64(explained)?);
    }
    let restore = |y: f64| if model.log_y { libm::exp(y) } else { y };
    record_residuals(engine, points.iter().map(|&(x, y, _)| (restore(y), restore(fitted(x)))))
}

/// From each y and its fitted value.
fn record_residuals(engine: &mut Engine, pairs: impl Iterator<Item = (f64, f64)>) -> Result<()> {
    let residuals =
        Value::collect(pairs.map(|(y, fitted)| Real::from_f64(y)?.minus(Real::from_f64(fitted)?)))?;
    engine.memory.set_value(Name::List(ListName::from_bytes(RESIDUALS)), residuals)
}

/// The form with numbers in it. Programs rely on its exact shape to turn a number into a string.
fn equation(engine: &Engine, form: &str, coefficients: &[Real]) -> Text {
    // Each function becomes one letter that is no coefficient.
    let form = form.replace("lnx", "lx)").replace("sin(", "s").replace("e^(", "p");
    let tokens = |character: char| match character {
        'a'..='e' => {
            let coefficient = coefficients[usize::from(character as u8 - b'a')];
            token::from_characters(&engine.modes.format.write_in_full(coefficient))
        }
        'l' => vec![const { Token::of("ln(") }],
        's' => vec![const { Token::of("sin(") }],
        'p' => vec![const { Token::of("𝑒^(") }],
        _ => token::from_characters(&character.to_uppercase().to_string()),
    };
    Text::new(form.chars().flat_map(tokens).collect::<Vec<_>>())
}

/// Lays out the results that a command shows if it is the last thing run. `variables` has spaces
/// between them, and those that were not worked out are left out.
pub(super) fn report(engine: &mut Engine, title: &str, notes: &[&str], variables: &str) {
    let row = |variable: &str| {
        let token = Token::of(variable);
        let value = engine.statistics.get(&token)?.rows(engine.modes, Conversion::Decimal).ok()?;
        Some(format!(" {}={}", token.shown(), value.concat()))
    };
    let heading = [title.to_owned()].into_iter().chain(notes.iter().map(|note| format!(" {note}")));
    engine.report = heading.chain(variables.split(' ').filter_map(row)).collect();
    engine.closing = Closing::Report;
}
