//! The sequences u, v and w, whose terms may use the two terms before of any of them.

use std::collections::{BTreeMap, BTreeSet};

use super::curve::Trace;
use super::{Axes, Mode, Point, setting};
use crate::basic::engine::{Engine, cost};
use crate::basic::memory::Letter;
use crate::basic::value::{MAX_LIST_LENGTH, Value};
use crate::error::{Error, Result, require};
use crate::number::Real;
use crate::number::numerical::defined;
use crate::token::Token;

pub const SEQUENCES: [Token; 3] = [Token::of("u"), Token::of("v"), Token::of("w")];

/// One term of each sequence. An error counts only if that term is used.
type Terms = [Result<Real>; 3];

/// What an equation may use while its term is being worked out.
#[derive(Clone, Debug, Hash)]
pub struct EarlierTerms {
    index: i64,
    /// Those at 𝑛-1 and 𝑛-2.
    terms: [Terms; 2],
}

fn number_of(sequence: Token) -> usize {
    usize::from(sequence.0 - SEQUENCES[0].0)
}

impl Engine {
    /// `u(5)`, `u({1,3})`, or `u(first,last,step)`.
    pub fn sequence_at(&mut self, sequence: Token, arguments: &[Value]) -> Result<Value> {
        let number = number_of(sequence);
        if let Some(earlier) = &self.earlier_terms {
            let [at] = arguments else { return Err(Error::Argument) };
            let back = usize::try_from(earlier.index - at.integer()? - 1).ok();
            let terms = back.and_then(|back| earlier.terms.get(back)).ok_or(Error::Invalid)?;
            return terms[number].map(Value::from);
        }
        let indexes: Vec<i64> = match arguments {
            [Value::List(list)] => {
                list.iter().map(|&at| Value::from(at).integer()).collect::<Result<_>>()?
            }
            [at] => {
                let at = at.integer()?;
                return self.terms(&[sequence], &[at])?[&at][number].map(Value::from);
            }
            _ => {
                let step = arguments
                    .get(2)
                    .map_or(Ok(1), |step| step.count(usize::MAX, Error::Increment))?;
                let (first, last) = (arguments[0].integer()?, arguments[1].integer()?);
                require(first <= last, Error::Increment)?;
                (first..=last).step_by(step).take(MAX_LIST_LENGTH + 1).collect()
            }
        };
        let terms = self.terms(&[sequence], &indexes)?;
        Value::collect(indexes.iter().map(|at| terms[at][number]))
    }

    fn terms(&mut self, wanted: &[Token], indexes: &[i64]) -> Result<BTreeMap<i64, Terms>> {
        let setup = &self.graph.setup;
        let first = Value::from(setup.get(setting::FIRST_INDEX)).integer()?;
        let indexes: BTreeSet<i64> = indexes.iter().copied().collect();
        require(indexes.first().is_none_or(|&least| least >= first), Error::Domain)?;
        let mentioned = wanted.iter().flat_map(|&token| setup.equation(token).text.to_vec());
        let is_recursive = mentioned.into_iter().any(|token| SEQUENCES.contains(&token));
        let needed = if is_recursive { &SEQUENCES } else { wanted };
        let last = indexes.last().copied().unwrap_or(first);
        let steps: Box<dyn Iterator<Item = i64>> =
            if is_recursive { Box::new(first..=last) } else { Box::new(indexes.iter().copied()) };
        self.keeping(Letter::SEQUENCE, |engine| {
            let (mut found, mut terms) = (BTreeMap::new(), [[Err(Error::Undefined); 3]; 2]);
            for index in steps {
                engine.check_patience()?;
                engine.spend(cost::FOR_PASS);
                let mut next = [Err(Error::Undefined); 3];
                for &sequence in needed {
                    let given = &engine.graph.setup.first_terms[number_of(sequence)];
                    next[number_of(sequence)] =
                        match given.iter().rev().nth((index - first) as usize) {
                            Some(&term) => Ok(term),
                            None => engine.term(sequence, EarlierTerms { index, terms }),
                        };
                }
                terms = [next, terms[0]];
                if indexes.contains(&index) {
                    found.insert(index, next);
                }
            }
            Ok(found)
        })
    }

    fn term(&mut self, sequence: Token, earlier: EarlierTerms) -> Result<Real> {
        self.memory.set_letter(Letter::SEQUENCE, Real::whole(earlier.index).into())?;
        self.earlier_terms = Some(earlier.into());
        let term = self.formula(&self.graph.setup.equation(sequence).text);
        self.earlier_terms = None;
        term?.real()
    }

    /// One sequence against 𝑛 or against its own last term, or two against each other.
    pub(super) fn trace_sequences(&mut self, curve: &[Token]) -> Result<Vec<Trace>> {
        if self.graph.setup.axes == Axes::Web {
            return self.trace_web(curve[0]);
        }
        let indexes =
            self.parameters(Mode::Sequence)?.into_iter().map(|at| Value::from(at).integer());
        let indexes = indexes.collect::<Result<Vec<_>>>()?;
        let point = |(index, terms): (i64, Terms)| {
            let term = |token: Token| terms[number_of(token)].map(Real::to_f64);
            let x = if let [across, _] = *curve { term(across) } else { Ok(index as f64) };
            defined(x.and_then(|x| Ok(Point { x, y: term(curve[curve.len() - 1])? })))
        };
        Ok(vec![self.terms(curve, &indexes)?.into_iter().map(point).collect::<Result<_>>()?])
    }

    /// The next term as a function of the last, and the line on which the two are equal.
    fn trace_web(&mut self, sequence: Token) -> Result<Vec<Trace>> {
        let index = Value::from(self.graph.setup.get(setting::FIRST_INDEX)).integer()? + 1;
        let mut traces = vec![Vec::new(); 2];
        for last in self.parameters(Mode::Function)? {
            let mut terms = [[Err(Error::Invalid); 3]; 2];
            terms[0][number_of(sequence)] = Ok(last);
            let next = self.keeping(Letter::SEQUENCE, |engine| {
                engine.term(sequence, EarlierTerms { index, terms })
            });
            let x = last.to_f64();
            traces[0].push(defined(next)?.map(|y| Point { x, y: y.to_f64() }));
            traces[1].push(Some(Point { x, y: x }));
        }
        Ok(traces)
    }
}
