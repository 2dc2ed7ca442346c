//! Probability distributions, in doubles. A result that is not a number becomes ERR:DOMAIN.

use std::f64::consts::{PI, SQRT_2};

use libm::{erfc, exp, lgamma, log, log1p};

const MAX_TERMS: u32 = 5000;
const PRECISION: f64 = 1e-16;

pub fn normal_density(z: f64) -> f64 {
    exp(-z * z / 2.0) / (2.0 * PI).sqrt()
}

/// The area under the standard normal curve between two bounds, by Abramowitz and Stegun's
/// formula 26.2.17. It is good to seven places, and the calculator's results have its errors.
pub fn normal_area(low: f64, high: f64) -> f64 {
    const SCALE: f64 = 0.231_641_9;
    const TERMS: [f64; 5] =
        [1.330_274_429, -1.821_255_978, 1.781_477_937, -0.356_563_782, 0.319_381_53];
    let tail = |z: f64| {
        let t = 1.0 / (1.0 + SCALE * z.abs());
        normal_density(z) * TERMS.iter().fold(0.0, |sum, term| (sum + term) * t)
    };
    match (low < 0.0, high < 0.0) {
        (true, true) => tail(high) - tail(low),
        (false, false) => tail(low) - tail(high),
        _ => (1.0 - tail(low) - tail(high)).copysign(high - low),
    }
}

pub fn inverse_normal(area: f64) -> f64 {
    quantile(area, |z| erfc(-z / SQRT_2) / 2.0)
}

pub fn inverse_student(area: f64, freedom: f64) -> f64 {
    quantile(area, |t| student_below(t, freedom))
}

/// Inverts a distribution that is symmetric about 0, by bisection.
fn quantile(area: f64, below: impl Fn(f64) -> f64) -> f64 {
    const INFINITE: f64 = 1e99;
    match area {
        0.5 => return 0.0,
        0.0 => return -INFINITE,
        _ if area > 0.5 && area <= 1.0 => return -quantile(1.0 - area, below),
        _ if !(0.0..1.0).contains(&area) => return f64::NAN,
        _ => {}
    }
    let (mut low, mut high) = (-1.0, 0.0);
    while below(low) > area && low > -INFINITE {
        (low, high) = (low * 2.0, low);
    }
    for _ in 0..f64::MANTISSA_DIGITS + 8 {
        let middle = (low + high) / 2.0;
        if below(middle) > area { high = middle } else { low = middle }
    }
    low
}

pub fn student_density(t: f64, freedom: f64) -> f64 {
    let log_shape = -(freedom + 1.0) / 2.0 * log1p(t * t / freedom);
    exp(log_shape - log_beta(freedom / 2.0, 0.5)) / freedom.sqrt()
}

pub fn student_below(t: f64, freedom: f64) -> f64 {
    let tail = incomplete_beta(freedom / (freedom + t * t), freedom / 2.0, 0.5) / 2.0;
    if t > 0.0 { 1.0 - tail } else { tail }
}

pub fn chi_square_density(x: f64, freedom: f64) -> f64 {
    if x < 0.0 {
        return 0.0;
    }
    let half = freedom / 2.0;
    exp(weighted_log(half - 1.0, x / 2.0) - x / 2.0 - lgamma(half)) / 2.0
}

pub fn chi_square_below(x: f64, freedom: f64) -> f64 {
    incomplete_gamma(freedom / 2.0, x / 2.0).0
}

pub fn chi_square_above(x: f64, freedom: f64) -> f64 {
    incomplete_gamma(freedom / 2.0, x / 2.0).1
}

pub fn fisher_density(x: f64, above: f64, below: f64) -> f64 {
    if x < 0.0 {
        return 0.0;
    }
    let (a, b, ratio) = (above / 2.0, below / 2.0, above / below);
    ratio * exp(weighted_log(a - 1.0, ratio * x) - (a + b) * log1p(ratio * x) - log_beta(a, b))
}

pub fn fisher_below(x: f64, above: f64, below: f64) -> f64 {
    let x = x.max(0.0);
    incomplete_beta(above * x / (above * x + below), above / 2.0, below / 2.0)
}

pub fn fisher_above(x: f64, above: f64, below: f64) -> f64 {
    incomplete_beta(below / (above * x + below), below / 2.0, above / 2.0)
}

pub fn binomial(trials: f64, chance: f64, successes: f64) -> f64 {
    if !(0.0..=trials).contains(&successes) || successes.fract() != 0.0 {
        return 0.0;
    }
    let failures = trials - successes;
    let log_ways = lgamma(trials + 1.0) - lgamma(successes + 1.0) - lgamma(failures + 1.0);
    exp(log_ways + weighted_log(successes, chance) + weighted_log(failures, 1.0 - chance))
}

pub fn binomial_up_to(trials: f64, chance: f64, successes: f64) -> f64 {
    match successes.floor() {
        ..0.0 => 0.0,
        most if most >= trials => 1.0,
        most => incomplete_beta(1.0 - chance, trials - most, most + 1.0),
    }
}

pub fn poisson(mean: f64, count: f64) -> f64 {
    if count < 0.0 || count.fract() != 0.0 {
        return 0.0;
    }
    exp(weighted_log(count, mean) - mean - lgamma(count + 1.0))
}

pub fn poisson_up_to(mean: f64, count: f64) -> f64 {
    if count < 0.0 { 0.0 } else { incomplete_gamma(count.floor() + 1.0, mean).1 }
}

/// `weight` × ln `x`, where a weight of zero cancels even ln 0.
fn weighted_log(weight: f64, x: f64) -> f64 {
    if weight == 0.0 { 0.0 } else { weight * log(x) }
}

fn log_beta(a: f64, b: f64) -> f64 {
    lgamma(a) + lgamma(b) - lgamma(a + b)
}

/// a₁ / (b₁ + a₂ / (b₂ + …)) by Lentz's method, given (aₙ, bₙ) for each n.
fn continued_fraction(term: impl Fn(f64) -> (f64, f64)) -> f64 {
    const TINY: f64 = 1e-200;
    let not_zero = |value: f64| if value.abs() < TINY { TINY } else { value };
    let (mut value, mut upper, mut lower) = (TINY, TINY, 0.0);
    for n in 1..MAX_TERMS {
        let (a, b) = term(f64::from(n));
        upper = not_zero(b + a / upper);
        lower = 1.0 / not_zero(b + a * lower);
        value *= upper * lower;
        if (upper * lower - 1.0).abs() < 4.0 * PRECISION {
            break;
        }
    }
    value
}

/// The regularised lower and upper incomplete gamma functions.
fn incomplete_gamma(shape: f64, x: f64) -> (f64, f64) {
    if x <= 0.0 {
        return (0.0, 1.0);
    }
    let scale = exp(shape * log(x) - x - lgamma(shape));
    if x > shape + 1.0 {
        let numerator = |n: f64| if n == 1.0 { 1.0 } else { (n - 1.0) * (shape - n + 1.0) };
        let upper = scale * continued_fraction(|n| (numerator(n), x + 2.0 * n - 1.0 - shape));
        return (1.0 - upper, upper);
    }
    let (mut term, mut sum) = (1.0 / shape, 0.0);
    for n in 1..MAX_TERMS {
        sum += term;
        term *= x / (shape + f64::from(n));
        if term < sum * PRECISION {
            break;
        }
    }
    (scale * sum, 1.0 - scale * sum)
}

/// The regularised incomplete beta function.
fn incomplete_beta(x: f64, a: f64, b: f64) -> f64 {
    if x <= 0.0 || x >= 1.0 {
        return x.clamp(0.0, 1.0);
    }
    let from_below = |x: f64, a: f64, b: f64| {
        let numerator = |n: f64| {
            let m = ((n - 1.0) / 2.0).floor();
            match n {
                1.0 => 1.0,
                _ if n % 2.0 == 0.0 => -(a + m) * (a + b + m) * x / ((a + n - 2.0) * (a + n - 1.0)),
                _ => m * (b - m) * x / ((a + n - 2.0) * (a + n - 1.0)),
            }
        };
        let scale = exp(a * log(x) + b * log1p(-x) - log_beta(a, b)) / a;
        scale * continued_fraction(|n| (numerator(n), 1.0))
    };
    if x < (a + 1.0) / (a + b + 2.0) {
        from_below(x, a, b)
    } else {
        1.0 - from_below(1.0 - x, b, a)
    }
}
