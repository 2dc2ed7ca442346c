//! Fits a sine and a logistic curve to weighted points (x, y, weight), by Levenberg and Marquardt's
//! method from a start that a coarse search finds.

use std::f64::consts::TAU;

use libm::{atan2, cos, exp, hypot, log, sin};

use super::fitting::fit_polynomial;

type Points<'a> = &'a [(f64, f64, f64)];

const MAX_STEPS: usize = 200;

/// a·sin(bx+c)+d, with `a` and `b` positive and `c` within half a turn of 0.
pub fn fit_sine(points: Points, period: Option<f64>) -> Option<[f64; 4]> {
    /// How many frequencies are tried for each further cycle across the data.
    const FINENESS: usize = 8;
    let (left, right) = range(points.iter().map(|point| point.0));
    // Far from the origin a small change of frequency would be a large one of phase.
    let middle = (left + right) / 2.0;
    let centred: Vec<_> = points.iter().map(|&(x, y, weight)| (x - middle, y, weight)).collect();
    let curve = |[p, q, b, d]: [f64; 4], x: f64| {
        let (sine, cosine) = (sin(b * x), cos(b * x));
        (p * sine + q * cosine + d, [sine, cosine, x * (p * cosine - q * sine), 1.0])
    };
    let at_frequency = |b: f64| {
        let linear = |[p, q, d]: [f64; 3], x: f64| {
            let (y, [sine, cosine, ..]) = curve([p, q, b, d], x);
            (y, [sine, cosine, 1.0])
        };
        step(&centred, &linear, [0.0; 3], 0.0).map(|[p, q, d]| [p, q, b, d])
    };
    let cycles = (1..(points.len() - 1) * FINENESS / 2).map(|part| part as f64 / FINENESS as f64);
    let periods: Vec<_> = match period {
        Some(period) => vec![period],
        None => cycles.map(|cycles| (right - left) / cycles).collect(),
    };
    let starts = periods.into_iter().filter_map(|period| at_frequency(TAU / period));
    let [p, q, b, d] = refine(&centred, &curve, starts)?;
    let (p, b) = (p * b.signum(), b.abs());
    let phase = atan2(q, p) - b * middle;
    Some([hypot(p, q), b, atan2(sin(phase), cos(phase)), d])
}

/// c/(1+a·e^(⁻bx))
pub fn fit_logistic(points: Points) -> Option<[f64; 3]> {
    let curve = |[log_a, b, c]: [f64; 3], x: f64| {
        let share = 1.0 / (1.0 + exp(log_a - b * x));
        let slope = c * share * (1.0 - share);
        (c * share, [-slope, slope * x, share])
    };
    let (least, greatest) = range(points.iter().map(|point| point.1));
    let extreme = if greatest >= -least { greatest } else { least };
    // With the limit given, ln(c/y - 1) is a straight line.
    let at_limit = |c: f64| {
        let straight = points.iter().map(|&(x, y, weight)| (x, log(c / y - 1.0), weight));
        let straight: Vec<_> = straight.filter(|point| point.1.is_finite()).collect();
        fit_polynomial(&straight, 1).map(|line| [line[0], -line[1], c])
    };
    let starts =
        (-14..=8).filter_map(|power| at_limit(extreme * (1.0 + exp(f64::from(power) / 2.0))));
    refine(points, &curve, starts).map(|[log_a, b, c]| [exp(log_a), b, c])
}

fn range(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)))
}

/// Its value at a place, and its slope with respect to each parameter.
type Curve<'a, const N: usize> = &'a dyn Fn([f64; N], f64) -> (f64, [f64; N]);

/// Improves the best of the starts for as long as its error falls.
fn refine<const N: usize>(
    points: Points,
    curve: Curve<N>,
    starts: impl Iterator<Item = [f64; N]>,
) -> Option<[f64; N]> {
    const MOST_DAMPING: f64 = 1e12;
    let scored = |parameters: [f64; N]| {
        let square = |&(x, y, weight): &(f64, f64, f64)| {
            let miss = y - curve(parameters, x).0;
            weight * miss * miss
        };
        Some((points.iter().map(square).sum::<f64>(), parameters)).filter(|fit| fit.0.is_finite())
    };
    let mut best = starts.filter_map(&scored).min_by(|a, b| a.0.total_cmp(&b.0))?;
    let mut damping = 1e-3;
    for _ in 0..MAX_STEPS {
        match step(points, curve, best.1, damping).and_then(scored) {
            Some(next) if next.0 < best.0 => (best, damping) = (next, damping / 10.0),
            _ if damping > MOST_DAMPING => break,
            _ => damping *= 10.0,
        }
    }
    Some(best.1)
}

/// Solves the damped normal equations, whose matrix is positive and so needs no pivoting.
fn step<const N: usize>(
    points: Points,
    curve: Curve<N>,
    from: [f64; N],
    damping: f64,
) -> Option<[f64; N]> {
    const SINGULAR: f64 = 1e-13;
    let mut rows = [([0.0; N], 0.0); N];
    for &(x, y, weight) in points {
        let (value, slopes) = curve(from, x);
        for ((row, right), slope) in rows.iter_mut().zip(slopes) {
            row.iter_mut().zip(slopes).for_each(|(cell, other)| *cell += weight * slope * other);
            *right += weight * slope * (y - value);
        }
    }
    let diagonal: [f64; N] = std::array::from_fn(|at| {
        rows[at].0[at] *= 1.0 + damping;
        rows[at].0[at]
    });
    for (at, size) in diagonal.into_iter().enumerate() {
        let (pivot, pivot_right) = Some(rows[at]).filter(|row| row.0[at] > size * SINGULAR)?;
        for (_, (row, right)) in rows.iter_mut().enumerate().filter(|(other, _)| *other != at) {
            let share = row[at] / pivot[at];
            row.iter_mut().zip(pivot).for_each(|(cell, above)| *cell -= share * above);
            *right -= share * pivot_right;
        }
    }
    Some(std::array::from_fn(|at| from[at] + rows[at].1 / rows[at].0[at]))
}
