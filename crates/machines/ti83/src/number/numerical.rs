//! Numerical methods on a curve that is known only point by point.

use crate::error::{Error, Result, require};

type Curve<'a> = &'a mut dyn FnMut(f64) -> Result<f64>;

/// The 15-point Kronrod rule: a node, its weight, and its weight in the 7-point Gauss rule.
const KRONROD: [(f64, f64, f64); 8] = [
    (0.991_455_371_120_812_6, 0.022_935_322_010_529_224, 0.0),
    (0.949_107_912_342_758_5, 0.063_092_092_629_978_56, 0.129_484_966_168_869_7),
    (0.864_864_423_359_769_1, 0.104_790_010_322_250_19, 0.0),
    (0.741_531_185_599_394_5, 0.140_653_259_715_525_92, 0.279_705_391_489_276_64),
    (0.586_087_235_467_691_1, 0.169_004_726_639_267_9, 0.0),
    (0.405_845_151_377_397_2, 0.190_350_578_064_785_42, 0.381_830_050_505_118_9),
    (0.207_784_955_007_898_48, 0.204_432_940_075_298_89, 0.0),
    (0.0, 0.209_482_141_084_727_82, 0.417_959_183_673_469_4),
];
const MAX_INTERVALS: usize = 200;
/// A little over the last of the calculator's 14 digits.
const RESOLUTION: f64 = 1e-13;

/// Splits the interval with the largest error until the errors add up to little enough.
pub fn integral(curve: Curve, from: f64, to: f64, tolerance: f64) -> Result<f64> {
    let mut parts = vec![Part::measure(curve, from, to)?];
    loop {
        let area: f64 = parts.iter().map(|part| part.area).sum();
        let size: f64 = parts.iter().map(|part| part.size).sum();
        if parts.iter().map(|part| part.error).sum::<f64>() <= tolerance.max(size * RESOLUTION) {
            return Ok(if area.abs() < size * RESOLUTION { 0.0 } else { area });
        }
        require(parts.len() < MAX_INTERVALS, Error::ToleranceNotMet)?;
        parts.sort_by(|a, b| b.error.total_cmp(&a.error));
        let Part { from, to, .. } = parts.swap_remove(0);
        let middle = (from + to) / 2.0;
        parts.extend([Part::measure(curve, from, middle)?, Part::measure(curve, middle, to)?]);
    }
}

struct Part {
    from: f64,
    to: f64,
    area: f64,
    /// The area with all of it counted as positive.
    size: f64,
    error: f64,
}

impl Part {
    fn measure(curve: Curve, from: f64, to: f64) -> Result<Self> {
        let (middle, half) = ((from + to) / 2.0, (to - from) / 2.0);
        let (mut area, mut size, mut rough) = (0.0, 0.0, 0.0);
        for (node, weight, gauss_weight) in KRONROD {
            let left = curve(middle - half * node)?;
            let right = if node == 0.0 { 0.0 } else { curve(middle + half * node)? };
            area += half * weight * (left + right);
            size += half.abs() * weight * (left.abs() + right.abs());
            rough += half * gauss_weight * (left + right);
        }
        Ok(Self { from, to, area, size, error: (area - rough).abs() })
    }
}

/// Where the curve is lowest, by golden section.
pub fn lowest(curve: Curve, mut low: f64, mut high: f64, tolerance: f64) -> Result<f64> {
    const SHORT_PART: f64 = 0.381_966_011_250_105_1;
    require(low < high, Error::Bound)?;
    while high - low > tolerance.max(RESOLUTION * low.abs().max(high.abs())) {
        let cut = (high - low) * SHORT_PART;
        if curve(low + cut)? <= curve(high - cut)? { high -= cut } else { low += cut }
    }
    Ok((low + high) / 2.0)
}

/// Looks outward from the guess, on both sides, for a change of sign, and closes in on it.
pub fn root(curve: Curve, guess: f64, (low, high): (f64, f64)) -> Result<f64> {
    require(low < high, Error::Bound)?;
    require((low..=high).contains(&guess), Error::BadGuess)?;
    let start = (guess, defined(curve(guess))?.ok_or(Error::BadGuess)?);
    if start.1 == 0.0 {
        return Ok(guess);
    }
    let mut sides = [(start, high, 1.0), (start, low, -1.0)].map(Some);
    let first_reach = guess.abs().max(1.0) / 1000.0;
    let mut reach = first_reach;
    while sides.iter().any(Option::is_some) {
        for side in &mut sides {
            let Some((last, bound, direction)) = *side else { continue };
            let x = (guess + direction * reach).clamp(low, high);
            // Where the curve ends, a root may still lie just short of its end.
            let (next, goes_on) = match defined(curve(x))? {
                Some(y) => ((x, y), x != bound),
                None => (bisect(curve, last, x, |y| y.is_some())?, false),
            };
            if next.1 * last.1.signum() <= 0.0 {
                return close_in(curve, last, next);
            }
            *side = goes_on.then_some((next, bound, direction));
        }
        reach *= if reach < first_reach * 1e6 { 1.25 } else { 10.0 };
    }
    Err(Error::NoSignChange)
}

fn close_in(curve: Curve, from: (f64, f64), to: (f64, f64)) -> Result<f64> {
    if from.0 * to.0 <= 0.0 && defined(curve(0.0))? == Some(0.0) {
        return Ok(0.0);
    }
    let keeps_sign = |y: Option<f64>| y.is_some_and(|y| y * from.1.signum() >= 0.0);
    let (x, y) = bisect(curve, from, to.0, keeps_sign)?;
    // A pole changes sign too, but the curve grows towards it.
    require(y.abs() <= from.1.abs().max(to.1.abs()), Error::NoSignChange)?;
    Ok(x)
}

/// The last point on the way from `inside` to `outside` that passes the test.
fn bisect(
    curve: Curve,
    mut inside: (f64, f64),
    mut outside: f64,
    test: impl Fn(Option<f64>) -> bool,
) -> Result<(f64, f64)> {
    for _ in 0..f64::MANTISSA_DIGITS + 20 {
        let middle = (inside.0 + outside) / 2.0;
        if inside.1 == 0.0 || middle == inside.0 || middle == outside {
            break;
        }
        match defined(curve(middle))? {
            Some(y) if test(Some(y)) => inside = (middle, y),
            _ => outside = middle,
        }
    }
    Ok(inside)
}

/// `None` for a point at which a curve has no value.
pub fn defined<T>(value: Result<T>) -> Result<Option<T>> {
    match value {
        Err(error) if error.is_gap_in_graph() => Ok(None),
        other => other.map(Some),
    }
}
