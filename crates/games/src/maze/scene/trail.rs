//! A route as a line of light, and the flowers that open along it.

use typein_core::Colour;
use typein_core::scene::motion::{heading, overshoot, progress, scatter};
use typein_core::scene::{BezPath, ParamCurve, Point, QuadBez, Rect, Scene, Vec2};

use super::palette::{HALO, LAMP, PETALS};
use crate::boards::discs;
use crate::maze::grid::Route;

/// How far a path reaches out of the maze at each end.
pub const STUB: f64 = 0.52;
/// How long the bloom takes to run back along a path, and each flower to open.
const SPREADING_SECONDS: f64 = 0.9;
const OPENING_SECONDS: f64 = 0.35;

/// One rounded corner for each edge that a route crosses. Distances along it count these.
pub struct Trail(Vec<QuadBez>);

impl Trail {
    pub fn of(route: &Route) -> Self {
        let mut corners: Vec<Point> =
            route.steps.iter().chain(&route.exit).map(|edge| edge.outside(0.0)).collect();
        // A curve ends halfway to the corners on either side of its own.
        let (before, after) = match route.exit {
            Some(exit) => (route.steps[0].outside(2.0 * STUB), exit.outside(2.0 * STUB)),
            None => (corners[corners.len() - 1], corners[0]),
        };
        corners.insert(0, before);
        corners.push(after);
        let curve = |three: &[Point]| {
            QuadBez::new(three[0].midpoint(three[1]), three[1], three[1].midpoint(three[2]))
        };
        Self(corners.windows(3).map(curve).collect())
    }

    pub fn length(&self) -> f64 {
        self.0.len() as f64
    }

    pub fn at(&self, distance: f64) -> Point {
        let distance = distance.clamp(0.0, self.length());
        let index = (distance as usize).min(self.0.len() - 1);
        self.0[index].eval(distance - index as f64)
    }

    /// The way that it is going, taken over a few corners so that a walker's head does not spin.
    pub fn drift(&self, distance: f64) -> Vec2 {
        let drift = self.at(distance + 2.0) - self.at(distance - 2.0);
        drift / drift.hypot().max(0.5)
    }

    pub fn between(&self, from: f64, to: f64) -> BezPath {
        let part = |(start, curve): (u32, &QuadBez)| {
            let [from, to] =
                [from, to].map(|distance| (distance - f64::from(start)).clamp(0.0, 1.0));
            (from < to).then(|| curve.subsegment(from..to))
        };
        joined((0..).zip(&self.0).filter_map(part))
    }

    pub fn within(&self, window: Rect) -> BezPath {
        joined(self.0.iter().copied().filter(|curve| window.contains(curve.p1)))
    }

    /// From its end back to its start, `age` seconds after the walker arrived.
    pub fn bloom(&self, scene: &mut Scene, age: f64, size: f64, spacing: usize) {
        let flower = |index: usize| {
            let delay = SPREADING_SECONDS * (1.0 - index as f64 / self.length());
            let open = overshoot(progress(age - delay, OPENING_SECONDS));
            let radius = size * open * (0.75 + 0.4 * scatter(index as u64, 0));
            (self.at(index as f64 + 0.5), radius, scatter(index as u64, 1) + 0.3 * open)
        };
        let flowers: Vec<_> = (1..self.0.len() - 1).step_by(spacing).map(flower).collect();
        let petals = |&(at, radius, turns): &(Point, f64, f64)| {
            (0..5).map(move |petal| {
                (at + heading(turns + f64::from(petal) / 5.0) * 0.6 * radius, 0.44 * radius)
            })
        };
        for (first, colour) in PETALS.into_iter().enumerate() {
            scene.fill(
                discs(flowers.iter().skip(first).step_by(PETALS.len()).flat_map(petals)),
                colour,
            );
        }
        scene.fill(discs(flowers.iter().map(|&(at, radius, _)| (at, 0.34 * radius))), LAMP);
        let wave = progress(age, SPREADING_SECONDS);
        if wave < 1.0 {
            scene.glow(self.at(self.length() * (1.0 - wave)), 7.0 * size, PETALS[2].at(0.6));
        }
    }
}

fn joined(curves: impl Iterator<Item = QuadBez>) -> BezPath {
    let mut path = BezPath::new();
    let mut end = None;
    for curve in curves {
        if end.replace(curve.p2).is_none_or(|end: Point| end.distance_squared(curve.p0) > 1e-9) {
            path.move_to(curve.p0);
        }
        path.quad_to(curve.p1, curve.p2);
    }
    path
}

/// A bright core in a soft glow.
pub fn shine(scene: &mut Scene, path: &BezPath, width: f64, colour: Colour) {
    // Thin gold over blue is grey, so the glow leans toward lilac.
    scene.stroke(path, 2.3 * width, colour.toward(HALO, 0.6).at(0.3));
    scene.stroke(path, width, colour);
}
