//! Statistics of a list whose values may have weights.

use crate::basic::value::Value;
use crate::error::{Error, Result, require};
use crate::number::Real;

pub struct Sample {
    /// Each value with its weight, in the order of the list.
    pub points: Vec<(Real, Real)>,
}

impl Sample {
    pub fn new(values: &Value, weights: Option<&Value>) -> Result<Self> {
        let values = values.reals()?;
        let weights = weights.map_or(Ok(vec![Real::ONE; values.len()]), Value::reals)?;
        require(values.len() == weights.len(), Error::DimMismatch)?;
        require(!values.is_empty(), Error::InvalidDim)?;
        require(weights.iter().all(|weight| !weight.is_negative()), Error::DataType)?;
        Ok(Self { points: values.into_iter().zip(weights).collect() })
    }

    /// The weighted sum of a function of each value.
    pub fn sum(&self, term: impl Fn(Real) -> Result<Real>) -> Result<Real> {
        self.points
            .iter()
            .try_fold(Real::ZERO, |sum, &(value, weight)| sum.plus(term(value)?.times(weight)?))
    }

    pub fn size(&self) -> Result<Real> {
        self.sum(|_| Ok(Real::ONE))
    }

    pub fn mean(&self) -> Result<Real> {
        self.sum(Ok)?.over(self.size()?)
    }

    fn scatter(&self) -> Result<Real> {
        let mean = self.mean()?;
        self.sum(|value| value.minus(mean).and_then(|distance| distance.times(distance)))
    }

    pub fn variance(&self) -> Result<Real> {
        require(self.size()? > Real::ONE, Error::Stat)?;
        self.scatter()?.over(self.size()?.minus(Real::ONE)?)
    }

    pub fn deviation(&self) -> Result<Real> {
        Real::from_f64(self.variance()?.to_f64().sqrt())
    }

    pub fn population_deviation(&self) -> Result<Real> {
        Real::from_f64(self.scatter()?.over(self.size()?)?.to_f64().sqrt())
    }

    pub fn median(&self) -> Result<Real> {
        self.at_weight(self.size()?.over(Real::TWO)?)
    }

    /// The least value, the three quartiles and the greatest. The outer quartiles are the medians
    /// of the halves, which leave out a middle value.
    pub fn five_numbers(&self) -> Result<[Real; 5]> {
        let size = self.size()?;
        let half = size.over(Real::TWO)?;
        let quarter = if size.exact().is_some() { half.floor() } else { half }.over(Real::TWO)?;
        let weights = [Real::ZERO, quarter, half, size.minus(quarter)?, size];
        let [least, lower, median, upper, greatest] = weights.map(|weight| self.at_weight(weight));
        Ok([least?, lower?, median?, upper?, greatest?])
    }

    /// The value that has this much weight below it; halfway between two, if it falls between.
    fn at_weight(&self, below: Real) -> Result<Real> {
        let mut sorted: Vec<_> =
            self.points.iter().filter(|(_, weight)| !weight.is_zero()).collect();
        sorted.sort();
        let mut passed = Real::ZERO;
        for (index, &&(value, weight)) in sorted.iter().enumerate() {
            passed = passed.plus(weight)?;
            match sorted.get(index + 1) {
                Some((next, _)) if passed == below => return value.plus(*next)?.over(Real::TWO),
                Some(_) if passed < below => {}
                _ => return Ok(value),
            }
        }
        Err(Error::DivideByZero)
    }
}
