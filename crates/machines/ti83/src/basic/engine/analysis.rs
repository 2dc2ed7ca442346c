//! The functions that sweep a variable: `seq(`, `Σ(`, `solve(`, `nDeriv(`, `fnInt(`, `fMin(`, `fMax(`.

use super::{Engine, cost};
use crate::basic::decode::{Expression, Sweep, SweepKind};
use crate::basic::memory::Letter;
use crate::basic::value::{MAX_LIST_LENGTH, Value};
use crate::error::{Error, Result, require};
use crate::number::numerical;
use crate::number::{Number, Real};

const DERIVATIVE_STEP: f64 = 1e-3;
const TOLERANCE: f64 = 1e-5;
const NO_BOUND: f64 = 1e99;

impl Engine {
    pub(super) fn sweep(&mut self, sweep: &Sweep) -> Result<Value> {
        let arguments = sweep.arguments.iter().map(|argument| self.evaluate(argument));
        let arguments = arguments.collect::<Result<Vec<_>>>()?;
        let (kind, deepest) = (sweep.kind as usize, u8::from(sweep.kind == SweepKind::Derivative));
        require(self.nesting.sweeps[kind] <= deepest, Error::IllegalNest)?;
        self.nesting.sweeps[kind] += 1;
        let result = self.keeping(sweep.variable, |engine| engine.run_sweep(sweep, &arguments));
        self.nesting.sweeps[kind] -= 1;
        result
    }

    fn run_sweep(&mut self, sweep: &Sweep, arguments: &[Value]) -> Result<Value> {
        let first = arguments[0].real()?;
        let optional = |index: usize, default: f64| {
            arguments.get(index).map_or(Real::from_f64(default), Value::real)
        };
        let (body, variable) = (&sweep.body, sweep.variable);
        let mut curve =
            |x: f64| Ok(self.value_at(body, variable, Real::from_f64(x)?)?.real()?.to_f64());
        let result = match sweep.kind {
            SweepKind::Sequence => {
                return self.sequence(sweep, first, optional(1, 0.0)?, optional(2, 1.0)?);
            }
            SweepKind::Sum => {
                let mut terms = arguments[0].integer()?..=arguments[1].integer()?;
                let sum = terms.try_fold(Number::ZERO, |sum, at| {
                    sum.plus(self.value_at(body, variable, Real::whole(at))?.number()?)
                });
                return sum.map(Value::from);
            }
            SweepKind::Derivative => {
                return self
                    .slope(body, variable, first, Some(optional(1, DERIVATIVE_STEP)?))
                    .map(Value::from);
            }
            SweepKind::Root => {
                let bounds = match arguments.get(1).map(Value::reals).transpose()?.as_deref() {
                    None => (-NO_BOUND, NO_BOUND),
                    Some([low, high]) => (low.to_f64(), high.to_f64()),
                    Some(_) => return Err(Error::InvalidDim),
                };
                numerical::root(&mut curve, first.to_f64(), bounds)?
            }
            kind => {
                let (from, to) = (first.to_f64(), arguments[1].real()?.to_f64());
                let tolerance = optional(2, TOLERANCE)?.to_f64();
                require(tolerance > 0.0, Error::Domain)?;
                match kind {
                    SweepKind::Integral => numerical::integral(&mut curve, from, to, tolerance)?,
                    SweepKind::Minimum => numerical::lowest(&mut curve, from, to, tolerance)?,
                    _ => numerical::lowest(&mut |x| Ok(-curve(x)?), from, to, tolerance)?,
                }
            }
        };
        Real::from_f64(result).map(Value::from)
    }

    fn sequence(&mut self, sweep: &Sweep, start: Real, end: Real, step: Real) -> Result<Value> {
        require(!step.is_zero(), Error::Increment)?;
        let steps = end.minus(start)?.over(step)?;
        require(!steps.is_negative(), Error::Increment)?;
        let steps = steps
            .integer()
            .or(steps.floor().exact())
            .filter(|&steps| steps < MAX_LIST_LENGTH as i64);
        Value::collect((0..=steps.ok_or(Error::InvalidDim)?).map(|taken| {
            let at = start.plus(step.times(Real::whole(taken))?)?;
            self.value_at(&sweep.body, sweep.variable, at)?.number()
        }))
    }

    /// The symmetric difference quotient.
    pub fn slope(
        &mut self,
        body: &Expression,
        variable: Letter,
        at: Real,
        step: Option<Real>,
    ) -> Result<Real> {
        let step = step.map_or(Real::from_f64(DERIVATIVE_STEP), Ok)?;
        require(!step.is_zero(), Error::Domain)?;
        let after = self.value_at(body, variable, at.plus(step)?)?.real()?;
        let before = self.value_at(body, variable, at.minus(step)?)?.real()?;
        after.minus(before)?.over(step.times(Real::TWO)?)
    }

    pub fn value_at(&mut self, body: &Expression, variable: Letter, at: Real) -> Result<Value> {
        self.check_patience()?;
        self.spend(cost::FOR_PASS);
        self.memory.set_letter(variable, at.into())?;
        self.evaluate(body)
    }
}
