//! Summaries and regressions, which leave their results in the statistical variables.

use super::Operands::Lists;
use super::{Command, list_variable};
use crate::basic::decode::Expression;
use crate::basic::engine::{Closing, Engine, cost};
use crate::basic::memory::{ListName, Name};
use crate::basic::value::{Text, Value};
use crate::error::{Error, Result, require};
use crate::number::fitting::{fit_medians, fit_polynomial};
use crate::number::sample::Sample;
use crate::number::{Conversion, Real};
use crate::token::{self, Token};

const ONE_VARIABLE: Token = Token::of("1-Var Stats ");
const TWO_VARIABLES: Token = Token::of("2-Var Stats ");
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
];

const fn regression<const MODEL: usize>() -> Command {
    Command::new(MODELS[MODEL].command, 0..=4, Lists, |engine, operands| {
        regress(engine, &MODELS[MODEL], operands)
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

fn record(engine: &mut Engine, variable: &str, value: Real) {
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
    engine.closing = Closing::Report(ONE_VARIABLE);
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
    engine.closing = Closing::Report(TWO_VARIABLES);
    summarise_pairs(engine, &samples[0], &samples[1])
}

fn regress(engine: &mut Engine, model: &Model, operands: &[Expression]) -> Result<()> {
    let (lists, destination) = match operands {
        [lists @ .., Expression::Variable(name @ Name::Equation(_))] => (lists, Some(*name)),
        lists => (lists, None),
    };
    let samples = samples(engine, lists, 2)?;
    let straighten = |value: Real, is_logged: bool| -> Result<f64> {
        require(!is_logged || value > Real::ZERO, Error::Domain)?;
        Ok(if is_logged { libm::log(value.to_f64()) } else { value.to_f64() })
    };
    let point = |(&(x, weight), &(y, _)): (&(Real, Real), &(Real, Real))| {
        Ok((straighten(x, model.log_x)?, straighten(y, model.log_y)?, weight.to_f64()))
    };
    let points =
        samples[0].points.iter().zip(&samples[1].points).map(point).collect::<Result<Vec<_>>>()?;
    require(
        points.len() > model.degree,
        if model.degree == 1 { Error::Stat } else { Error::Domain },
    )?;
    let no_fit = if model.degree == 1 { Error::DivideByZero } else { Error::SingularMatrix };
    let fit = match model.command {
        MEDIAN_FIT => fit_medians(&points).ok_or(Error::Stat)?,
        _ => fit_polynomial(&points, model.degree).ok_or(no_fit)?,
    };

    summarise_pairs(engine, &samples[0], &samples[1])?;
    record_goodness(engine, model, &points, &fit)?;
    let coefficients = coefficients(model, fit)?;
    for (variable, &value) in COEFFICIENTS.iter().zip(&coefficients) {
        record(engine, variable, value);
    }
    let equation = Value::from(equation(engine, model, &coefficients));
    destination.map_or(Ok(()), |name| engine.assign(name, &equation))?;
    engine.statistics.insert(EQUATION, equation);
    engine.closing = Closing::Report(Token::of(model.command));
    Ok(())
}

/// From the fitted polynomial to `a`, `b` and so on.
fn coefficients(model: &Model, mut fit: Vec<f64>) -> Result<Vec<Real>> {
    if model.log_y {
        let unlogged = if model.log_x { 1 } else { 2 };
        fit[..unlogged].iter_mut().for_each(|coefficient| *coefficient = libm::exp(*coefficient));
    }
    if model.form.starts_with("ax") {
        fit.reverse();
    }
    fit.into_iter().map(Real::from_f64).collect()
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
    let restore = |y: f64| Real::from_f64(if model.log_y { libm::exp(y) } else { y });
    let residuals =
        Value::collect(points.iter().map(|&(x, y, _)| restore(y)?.minus(restore(fitted(x))?)))?;
    engine.memory.set_value(Name::List(ListName::from_bytes(RESIDUALS)), residuals)
}

/// The model's form with numbers in it. Programs rely on its exact shape to turn a number into a string.
fn equation(engine: &Engine, model: &Model, coefficients: &[Real]) -> Text {
    let tokens = |character: char| match character {
        'a'..='e' => {
            let coefficient = coefficients[usize::from(character as u8 - b'a')];
            token::from_characters(&engine.modes.format.write_in_full(coefficient))
        }
        'l' => vec![const { Token::of("ln(") }],
        'n' => Vec::new(),
        'x' if model.form.ends_with("lnx") => token::from_characters("X)"),
        _ => token::from_characters(&character.to_uppercase().to_string()),
    };
    Text::new(model.form.chars().flat_map(tokens).collect::<Vec<_>>())
}

/// The first screenful of results, which a command shows if it is the last thing run.
pub fn report(engine: &Engine, command: Token) -> Vec<String> {
    let title = command.word().split('(').next().unwrap_or_default().trim_end().to_owned();
    let (form, variables) = match MODELS.iter().find(|model| model.command == command.word()) {
        Some(model) => {
            let goodness: &[&str] = if engine.diagnostics { &["R²", "r²", "r"] } else { &[] };
            (Some(format!(" y={}", model.form)), [&COEFFICIENTS[..], goodness].concat())
        }
        None => (None, [&X_SUMMARY[..5], &["n"]].concat()),
    };
    let row = |variable: &str| {
        let token = Token::of(variable);
        let value = engine.statistics.get(&token)?.rows(engine.modes, Conversion::Decimal).ok()?;
        Some(format!(" {}={}", token.shown(), value.concat()))
    };
    [title].into_iter().chain(form).chain(variables.into_iter().filter_map(row)).collect()
}
