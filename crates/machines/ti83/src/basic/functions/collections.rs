//! Functions of whole lists and matrices.

use std::cmp::Ordering;

use super::Function;
use crate::basic::engine::cost::{ARITHMETIC, COMPARISON, COPY, DIVISION};
use crate::basic::value::{MAX_SIDE, Matrix, Value};
use crate::error::{Error, Result, require};
use crate::number::sample::Sample;
use crate::number::{Number, Real};

#[rustfmt::skip]
pub static FUNCTIONS: &[Function] = &[
    Function::new("sum(", 1..=3, ARITHMETIC, |_, x| fold(x, Number::ZERO, Number::plus)),
    Function::new("prod(", 1..=3, ARITHMETIC, |_, x| fold(x, Number::ONE, Number::times)),
    Function::new("min(", 1..=2, ARITHMETIC, |_, x| extreme(x, Ordering::is_lt)),
    Function::new("max(", 1..=2, ARITHMETIC, |_, x| extreme(x, Ordering::is_ge)),
    Function::new("cumSum(", 1..=1, ARITHMETIC, |_, x| running_sums(&x[0])),
    Function::new("ΔList(", 1..=1, ARITHMETIC, |_, x| {
        let list = x[0].list()?;
        require(list.len() > 1, Error::InvalidDim)?;
        Value::collect(list.windows(2).map(|pair| pair[1].minus(pair[0])))
    }),
    Function::new("augment(", 2..=2, COPY, |_, x| match &x[0] {
        Value::Matrix(matrix) => matrix.beside(x[1].matrix()?).map(Value::from),
        first => Value::from_numbers([first.list()?, x[1].list()?].concat()),
    }),

    Function::new("mean(", 1..=2, COMPARISON, |_, x| statistic(x, Sample::mean)),
    Function::new("median(", 1..=2, DIVISION, |_, x| statistic(x, Sample::median)),
    Function::new("variance(", 1..=2, DIVISION, |_, x| statistic(x, Sample::variance)),
    Function::new("stdDev(", 1..=2, DIVISION, |_, x| statistic(x, Sample::deviation)),

    Function::new("ᵀ", 1..=1, COPY, |_, x| x[0].matrix()?.transposed().map(Value::from)),
    Function::new("det(", 1..=1, DIVISION, |_, x| x[0].matrix()?.determinant().map(Value::from)),
    Function::new("identity(", 1..=1, COPY, |_, x| Matrix::identity(x[0].count(MAX_SIDE, Error::InvalidDim)?).map(Value::from)),
    Function::new("ref(", 1..=1, DIVISION, |_, x| x[0].matrix()?.echelon(false).map(Value::from)),
    Function::new("rref(", 1..=1, 2 * DIVISION, |_, x| x[0].matrix()?.echelon(true).map(Value::from)),
    Function::new("rowSwap(", 3..=3, COPY, |_, x| swap_rows(x[0].matrix()?, &x[1], &x[2])),
    Function::new("*row(", 3..=3, COPY, |_, x| change_row(x[1].matrix()?, &x[2], &x[2], |cell, _| cell.times(x[0].real()?))),
    Function::new("row+(", 3..=3, COPY, |_, x| change_row(x[0].matrix()?, &x[1], &x[2], Real::plus)),
    Function::new("*row+(", 4..=4, COPY, |_, x| {
        change_row(x[1].matrix()?, &x[2], &x[3], |from, to| from.times(x[0].real()?)?.plus(to))
    }),
];

/// Combines a list, or the part of it between two optional places.
fn fold(
    arguments: &[Value],
    start: Number,
    combine: fn(Number, Number) -> Result<Number>,
) -> Result<Value> {
    let list = arguments[0].list()?;
    let place = |index: usize, default| {
        arguments.get(index).map_or(Ok(default), |place| place.count(usize::MAX, Error::Domain))
    };
    let (first, last) = (place(1, 1)?, place(2, list.len())?);
    require(first <= last && last <= list.len(), Error::InvalidDim)?;
    list[first - 1..last].iter().copied().try_fold(start, combine).map(Value::from)
}

/// Complex numbers go by their magnitudes.
fn extreme(arguments: &[Value], keeps_first: fn(Ordering) -> bool) -> Result<Value> {
    let pick = |a: Number, b: Number| {
        let order = match (a, b) {
            (Number::Real(a), Number::Real(b)) => a.cmp(&b),
            (Number::Complex(a), Number::Complex(b)) => a.magnitude()?.cmp(&b.magnitude()?),
            _ => return Err(Error::DataType),
        };
        Ok(if keeps_first(order) { a } else { b })
    };
    if let [a, b] = arguments {
        return a.zip(b, pick);
    }
    let (first, rest) = arguments[0].list()?.split_first().ok_or(Error::InvalidDim)?;
    rest.iter().copied().try_fold(*first, pick).map(Value::from)
}

fn running_sums(value: &Value) -> Result<Value> {
    if let Value::Matrix(matrix) = value {
        let mut sums = vec![Real::ZERO; matrix.columns()];
        let add = |row, column: usize| {
            sums[column].plus(matrix.at(row, column)).inspect(|&sum| sums[column] = sum)
        };
        return matrix.rebuilt(add).map(Value::from);
    }
    let mut sum = Number::ZERO;
    Value::collect(value.list()?.iter().map(|&number| sum.plus(number).inspect(|&next| sum = next)))
}

fn statistic(arguments: &[Value], measure: fn(&Sample) -> Result<Real>) -> Result<Value> {
    measure(&Sample::new(&arguments[0], arguments.get(1))?).map(Value::from)
}

fn row_index(matrix: &Matrix, row: &Value) -> Result<usize> {
    Ok(row.count(matrix.rows(), Error::InvalidDim)? - 1)
}

fn swap_rows(matrix: &Matrix, first: &Value, second: &Value) -> Result<Value> {
    let (first, second) = (row_index(matrix, first)?, row_index(matrix, second)?);
    let source = |row| if row == first || row == second { first + second - row } else { row };
    matrix.rebuilt(|row, column| Ok(matrix.at(source(row), column))).map(Value::from)
}

/// Replaces the row `to` with a function of the cells of `from` and its own.
fn change_row(
    matrix: &Matrix,
    from: &Value,
    to: &Value,
    change: impl Fn(Real, Real) -> Result<Real>,
) -> Result<Value> {
    let (from, to) = (row_index(matrix, from)?, row_index(matrix, to)?);
    let cell = |row, column| match matrix.at(row, column) {
        own if row == to => change(matrix.at(from, column), own),
        own => Ok(own),
    };
    matrix.rebuilt(cell).map(Value::from)
}
