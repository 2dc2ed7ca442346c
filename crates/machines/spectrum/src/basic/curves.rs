//! CIRCLE and curved DRAW: chains of chords, each the last one turned by a fixed angle.
//!
//! The arithmetic is in the original's order, since its rounding decides which pixels are set.

use super::Interpreter;
use crate::cost;
use crate::number::{Calculator, EXPONENT_OF_ONE, Number};
use crate::report::Report;
use crate::schedule::{Step, Task};
use crate::sysvar::COORDS;

const FULL_TURN: Number = Number::HALF_PI.with_exponent(0x83);
const TWO: Number = Number::float(0x82, 0);
const MOST_CHORDS: u8 = 252;

type Point = (Number, Number);

#[derive(Clone, Hash)]
pub struct Curve {
    chords_left: u8,
    /// Exactly, whereas COORDS holds the nearest pixel.
    reached: Point,
    chord: Point,
    turn: Turn,
    end: Point,
}

#[derive(Clone, Copy, Hash)]
struct Turn {
    sine: Number,
    cosine: Number,
}

/// How a curve is cut up.
struct Division {
    chords: u8,
    angle: Number,
    half_sine: Number,
    turn: Turn,
}

impl Calculator<'_> {
    /// The larger the curve, the more chords it has.
    fn divide_curve(&mut self, size: Number, whole_angle: Number) -> Result<Division, Report> {
        self.charge(cost::CURVE);
        let root = self.sqr(size)?;
        let widest = self.divide(TWO, root)?;
        let count = self.divide(whole_angle, widest)?.abs();
        let chords =
            self.byte(count).map_or(MOST_CHORDS, |count| (count & !3).min(MOST_CHORDS - 4) + 4);
        let angle = self.divide(whole_angle, chords.into())?;
        let sine = self.sin(angle)?;
        let half = self.multiply(angle, Number::HALF)?;
        let half_sine = self.sin(half)?;
        let cosine = self.second_chebyshev(half_sine)?.negated();
        Ok(Division { chords, angle, half_sine, turn: Turn { sine, cosine } })
    }

    fn turned(&mut self, (x, y): Point, turn: Turn) -> Result<Point, Report> {
        let (x_along, y_across) = (self.multiply(x, turn.cosine)?, self.multiply(y, turn.sine)?);
        let (x_across, y_along) = (self.multiply(x, turn.sine)?, self.multiply(y, turn.cosine)?);
        Ok((self.subtract(x_along, y_across)?, self.add(x_across, y_along)?))
    }

    fn moved(&mut self, (x, y): Point, (dx, dy): Point) -> Result<Point, Report> {
        Ok((self.add(x, dx)?, self.add(y, dy)?))
    }

    /// `None` if the curve is too slight to differ from a straight line.
    fn plan_arc(
        &mut self,
        start: Point,
        (x, y): Point,
        angle: Number,
    ) -> Result<Option<Curve>, Report> {
        let half = self.multiply(angle, Number::HALF)?;
        let half_sine = self.sin(half)?;
        if half_sine.is_zero() {
            return Ok(None);
        }
        let extent = self.add(x.abs(), y.abs())?;
        let size = self.divide(extent, half_sine)?.abs();
        if size.exponent() < EXPONENT_OF_ONE {
            return Ok(None);
        }
        let division = self.divide_curve(size, angle)?;
        self.charge(cost::CURVE);
        // The first chord is the whole one, shortened, and turned back to leave at the right angle.
        let scale = self.divide(division.half_sine, half_sine)?;
        let shortened = (self.multiply(y, scale)?, self.multiply(x, scale)?);
        let rest = self.subtract(angle, division.angle)?;
        let back = self.multiply(rest, Number::HALF)?;
        let turn = Turn { sine: self.sin(back)?, cosine: self.cos(back)? };
        let (up, right) = self.turned(shortened, turn)?;
        if self.add(up.abs(), right.abs())?.exponent() < EXPONENT_OF_ONE {
            return Ok(None);
        }
        let (chords_left, turn, end) = (division.chords, division.turn, self.moved((x, y), start)?);
        Ok(Some(Curve { chords_left, reached: start, chord: (right, up), turn, end }))
    }

    /// `None` if it is too small to be more than a dot.
    fn plan_circle(&mut self, (x, y): Point, radius: Number) -> Result<Option<Curve>, Report> {
        let radius = self.as_float(radius.abs());
        if radius.exponent() < EXPONENT_OF_ONE {
            return Ok(None);
        }
        let Division { chords, half_sine, turn, .. } = self.divide_curve(radius, FULL_TURN)?;
        let half_chord = self.multiply(radius, half_sine)?;
        if half_chord.exponent() < EXPONENT_OF_ONE - 1 {
            return Ok(None);
        }
        let start = (self.add(x, radius)?, self.subtract(y, half_chord)?);
        let chord = (Number::ZERO, half_chord.with_exponent(half_chord.exponent().wrapping_add(1)));
        Ok(Some(Curve { chords_left: chords, reached: start, chord, turn, end: start }))
    }
}

impl Interpreter<'_> {
    pub(super) fn circle(&mut self) -> Step {
        let radius = self.pop();
        let centre = self.pop_pair();
        let Some(curve) = self.calculator().plan_circle(centre, radius)? else {
            self.state.stack.extend([centre.0, centre.1]);
            return Ok(self.plot_top()?);
        };
        let (x, y) = curve.reached;
        let start = [self.calculator().byte(x)?, self.calculator().byte(y)?];
        self.board.write(COORDS, &start);
        self.schedule.start(Task::Curve(Box::new(curve)))
    }

    pub(super) fn arc(&mut self) -> Step {
        let (angle, start) = (self.pop(), self.last_pixel());
        let offset = self.pop_pair();
        let Some(curve) = self.calculator().plan_arc(start, offset, angle)? else {
            self.state.stack.extend([offset.0, offset.1]);
            return Ok(self.line_top()?);
        };
        self.schedule.start(Task::Curve(Box::new(curve)))
    }

    pub fn draw_chord(&mut self, mut curve: Box<Curve>) -> Step {
        curve.chords_left -= 1;
        if curve.chords_left == 0 {
            self.line_to(curve.end)?;
            self.console().use_permanent_colours();
            return Ok(());
        }
        self.board.charge(cost::CURVE_STEP);
        curve.reached = self.calculator().moved(curve.reached, curve.chord)?;
        self.line_to(curve.reached)?;
        if curve.chords_left > 1 {
            curve.chord = self.calculator().turned(curve.chord, curve.turn)?;
        }
        self.schedule.start(Task::Curve(curve))
    }

    fn last_pixel(&self) -> Point {
        (self.board.byte(COORDS).into(), self.board.byte(COORDS + 1).into())
    }

    fn line_to(&mut self, (x, y): Point) -> Result<(), Report> {
        let from = self.last_pixel();
        let offsets =
            [self.calculator().subtract(x, from.0)?, self.calculator().subtract(y, from.1)?];
        self.state.stack.extend(offsets);
        self.line_by_top()
    }
}
