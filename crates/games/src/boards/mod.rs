//! What the maze and Battleship share: both wait for their player, and are played with buttons.

#[cfg(test)]
pub mod finger;
mod timeline;
pub mod toolbar;

use typein_core::scene::motion::{heading, progress};
use typein_core::scene::{BezPath, Circle, Gesture, Line, Point, Scene, polygon};

pub use self::timeline::{Moment, Timeline};
use crate::art::joined;

const CROSS_FADE_SECONDS: f64 = 0.2;
const ARMING_SECONDS: f64 = 0.35;

/// Fades in a finished screen that came up `age` seconds ago. At first its buttons take no touch,
/// so that a double tap ends with the screen that it began on.
pub fn bring_on(scene: &mut Scene, age: f64) {
    scene.fade = 1.0 - progress(age, CROSS_FADE_SECONDS) as f32;
    if scene.viewport.is_touched() && age < ARMING_SECONDS {
        scene.targets.retain(|target| target.gesture == Gesture::Aim);
    }
}

/// Five points, one of them upward.
pub fn star(centre: Point, radius: f64) -> BezPath {
    let corner = |index: u8| {
        let reach = if index.is_multiple_of(2) { radius } else { 0.48 * radius };
        centre + heading(f64::from(index) / 10.0 - 0.25) * reach
    };
    polygon((0..10).map(corner))
}

/// Many discs as one figure, each by its centre and its radius.
pub fn discs(discs: impl IntoIterator<Item = (Point, f64)>) -> BezPath {
    let seen = discs.into_iter().filter(|&(_, radius)| radius > 0.0);
    joined(seen.map(|(centre, radius)| Circle::new(centre, radius)))
}

pub fn lines(lines: impl IntoIterator<Item = (Point, Point)>) -> BezPath {
    joined(lines.into_iter().map(|(from, to)| Line::new(from, to)))
}
