//! What an expression gives: a number, a list, a matrix or a string.

mod layout;
mod matrix;
mod operator;
mod text;

use std::sync::Arc;

pub use matrix::{MAX_SIDE, Matrix};
pub use operator::Operator;
pub use text::Text;

use crate::error::{Error, Result, require};
use crate::number::{Complex, Number, Real};

pub const MAX_LIST_LENGTH: usize = 999;
/// The bytes of a real in the calculator's memory.
pub const REAL_SIZE: usize = 9;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Real(Real),
    Complex(Complex),
    /// All real, or all complex.
    List(Arc<Vec<Number>>),
    Matrix(Arc<Matrix>),
    Text(Text),
}

impl Value {
    /// A list of these numbers, all made complex if one is.
    pub fn from_numbers(mut numbers: Vec<Number>) -> Result<Self> {
        require(numbers.len() <= MAX_LIST_LENGTH, Error::InvalidDim)?;
        make_uniform(&mut numbers);
        Ok(Self::List(Arc::new(numbers)))
    }

    pub fn collect<N: Into<Number>>(numbers: impl IntoIterator<Item = Result<N>>) -> Result<Self> {
        let bounded = numbers.into_iter().take(MAX_LIST_LENGTH + 1);
        Self::from_numbers(bounded.map(|number| number.map(N::into)).collect::<Result<_>>()?)
    }

    pub fn from_integers(integers: &[i64]) -> Result<Self> {
        Self::collect(integers.iter().map(|&integer| Ok(Real::whole(integer))))
    }

    #[inline]
    pub fn real(&self) -> Result<Real> {
        match self {
            Self::Real(real) => Ok(*real),
            _ => Err(Error::DataType),
        }
    }

    /// ERR:DOMAIN unless it is whole.
    #[inline]
    pub fn integer(&self) -> Result<i64> {
        self.real()?.integer().ok_or(Error::Domain)
    }

    /// A whole number from 1 to `most`, as a size or a place is.
    #[inline]
    pub fn count(&self, most: usize, error: Error) -> Result<usize> {
        let count = self.real()?.integer().and_then(|count| usize::try_from(count).ok());
        count.filter(|count| (1..=most).contains(count)).ok_or(error)
    }

    #[inline]
    pub fn number(&self) -> Result<Number> {
        match self {
            Self::Real(real) => Ok(Number::Real(*real)),
            Self::Complex(complex) => Ok(Number::Complex(*complex)),
            _ => Err(Error::DataType),
        }
    }

    pub fn list(&self) -> Result<&[Number]> {
        match self {
            Self::List(list) => Ok(list),
            _ => Err(Error::DataType),
        }
    }

    pub fn reals(&self) -> Result<Vec<Real>> {
        self.list()?.iter().map(|number| number.real()).collect()
    }

    pub fn matrix(&self) -> Result<&Matrix> {
        match self {
            Self::Matrix(matrix) => Ok(matrix),
            _ => Err(Error::DataType),
        }
    }

    pub fn text(&self) -> Result<&Text> {
        match self {
            Self::Text(text) => Ok(text),
            _ => Err(Error::DataType),
        }
    }

    /// How many numbers a command has to work through.
    #[inline]
    pub fn element_count(&self) -> usize {
        match self {
            Self::List(list) => list.len(),
            Self::Matrix(matrix) => matrix.cells().len(),
            _ => 1,
        }
    }

    /// The bytes that it takes in the calculator's memory.
    pub fn size(&self) -> usize {
        match self {
            Self::Complex(_) => 2 * REAL_SIZE,
            Self::List(list) if list.first().is_some_and(|first| first.is_complex()) => {
                2 * REAL_SIZE * list.len()
            }
            Self::Text(text) => text.size(),
            _ => REAL_SIZE * self.element_count(),
        }
    }

    /// Applies a function to a number, or to each number of a list.
    #[inline]
    pub fn map(&self, function: impl Fn(Number) -> Result<Number>) -> Result<Self> {
        match self {
            Self::List(list) => Self::collect(list.iter().map(|&number| function(number))),
            _ => function(self.number()?).map(Self::from),
        }
    }

    #[inline]
    pub fn map_real(&self, function: impl Fn(Real) -> Result<Real>) -> Result<Self> {
        self.map(|number| function(number.real()?).map(Number::Real))
    }

    /// Like [`Self::map`], for the functions that also take each cell of a matrix.
    #[inline]
    pub fn map_cells(&self, function: impl Fn(Number) -> Result<Number>) -> Result<Self> {
        match self {
            Self::Matrix(matrix) => {
                matrix.map(|cell| function(cell.into())?.real()).map(Self::from)
            }
            _ => self.map(function),
        }
    }

    /// Applies a function to two numbers, or along a list, or along two of one length.
    pub fn zip(
        &self,
        other: &Self,
        function: impl Fn(Number, Number) -> Result<Number>,
    ) -> Result<Self> {
        match (self, other) {
            (Self::List(left), Self::List(right)) => {
                require(left.len() == right.len(), Error::DimMismatch)?;
                Self::collect(left.iter().zip(right.iter()).map(|(&a, &b)| function(a, b)))
            }
            (Self::List(_), _) => self.map(|a| function(a, other.number()?)),
            _ => other.map(|b| function(self.number()?, b)),
        }
    }

    pub fn zip_real(
        &self,
        other: &Self,
        function: impl Fn(Real, Real) -> Result<Real>,
    ) -> Result<Self> {
        self.zip(other, |a, b| function(a.real()?, b.real()?).map(Number::Real))
    }
}

pub fn make_uniform(numbers: &mut [Number]) {
    if numbers.iter().any(|number| number.is_complex()) {
        numbers.iter_mut().for_each(|number| *number = number.complex().into());
    }
}

impl From<Real> for Value {
    #[inline]
    fn from(real: Real) -> Self {
        Self::Real(real)
    }
}

impl From<Number> for Value {
    #[inline]
    fn from(number: Number) -> Self {
        match number {
            Number::Real(real) => Self::Real(real),
            Number::Complex(complex) => Self::Complex(complex),
        }
    }
}

impl From<Matrix> for Value {
    fn from(matrix: Matrix) -> Self {
        Self::Matrix(Arc::new(matrix))
    }
}

impl From<Text> for Value {
    fn from(text: Text) -> Self {
        Self::Text(text)
    }
}
