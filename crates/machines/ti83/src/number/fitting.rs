//! Fits curves to points. Each fit is a polynomial's coefficients, lowest power first.

/// What is this small beside its neighbours is rounding error.
const RESOLUTION: f64 = 1e-13;

/// The polynomial of this degree nearest to the weighted points (x, y, weight).
pub fn fit_polynomial(points: &[(f64, f64, f64)], degree: usize) -> Option<Vec<f64>> {
    let mean = |value: &dyn Fn(usize) -> f64| -> f64 {
        points.iter().enumerate().map(|(index, point)| point.2 * value(index)).sum()
    };
    // Builds polynomials that are orthogonal over the points, each as its coefficients and values.
    let mut basis: Vec<(Vec<f64>, Vec<f64>)> = Vec::new();
    let mut fit = vec![0.0; degree + 1];
    for power in 0..=degree {
        let (mut coefficients, mut values) = match basis.last() {
            None => (vec![1.0], vec![1.0; points.len()]),
            Some((coefficients, values)) => (
                [&[0.0], &coefficients[..]].concat(),
                values.iter().zip(points).map(|(value, point)| value * point.0).collect(),
            ),
        };
        let size_before = mean(&|at| values[at] * values[at]);
        for (earlier, its) in basis.iter().rev().take(2) {
            let share = mean(&|at| values[at] * its[at]) / mean(&|at| its[at] * its[at]);
            coefficients.iter_mut().zip(earlier).for_each(|(to, from)| *to -= share * from);
            values.iter_mut().zip(its).for_each(|(to, from)| *to -= share * from);
        }
        let size = mean(&|at| values[at] * values[at]);
        if size <= size_before * RESOLUTION * RESOLUTION {
            return None;
        }
        let share = mean(&|at| values[at] * points[at].1) / size;
        fit[..=power].iter_mut().zip(&coefficients).for_each(|(to, from)| *to += share * from);
        basis.push((coefficients, values));
    }
    let largest = |part: fn(&(f64, f64, f64)) -> f64| points.iter().map(part).fold(0.0, f64::max);
    let (widest, mut noise) =
        (largest(|point| point.0.abs()), largest(|point| point.1.abs()) * RESOLUTION / 10.0);
    for coefficient in &mut fit {
        *coefficient *= f64::from(u8::from(coefficient.abs() > noise));
        noise /= widest;
    }
    Some(fit)
}

/// The line through the median points of the left and right thirds, moved a third of the way to
/// that of the middle.
pub fn fit_medians(points: &[(f64, f64, f64)]) -> Option<Vec<f64>> {
    let mut sorted = points.to_vec();
    sorted.sort_by(|a, b| a.0.total_cmp(&b.0));
    let outer = (sorted.len() + 1) / 3;
    let (left, rest) = sorted.split_at(outer);
    let (middle, right) = rest.split_at(rest.len() - outer);
    let median = |mut values: Vec<f64>| {
        values.sort_by(f64::total_cmp);
        Some((values.get(values.len() / 2)? + values[(values.len() - 1) / 2]) / 2.0)
    };
    let centre = |third: &[(f64, f64, f64)]| {
        let (across, up) = third.iter().map(|point| (point.0, point.1)).unzip();
        median(across).zip(median(up))
    };
    let centres = [centre(left)?, centre(middle)?, centre(right)?];
    let slope = (centres[2].1 - centres[0].1) / (centres[2].0 - centres[0].0);
    let intercept = centres.iter().map(|(x, y)| y - slope * x).sum::<f64>() / 3.0;
    slope.is_finite().then(|| vec![intercept, slope])
}
