//! What the maze and Battleship share: both wait for their player, and are played with buttons.

mod timeline;
pub mod toolbar;

use typein_core::scene::motion::{heading, progress};
use typein_core::scene::{BezPath, Circle, Point, Shape, polygon};

pub use self::timeline::{Moment, Timeline};

/// How long one screen of a game takes to fade into the next.
const CROSS_FADE_SECONDS: f64 = 0.2;

/// The value of [`Scene::fade`](typein_core::scene::Scene::fade) on a screen of this age.
pub fn cross_fade(age: f64) -> f32 {
    1.0 - progress(age, CROSS_FADE_SECONDS) as f32
}

/// Five points, one of them upward.
pub fn star(centre: Point, radius: f64) -> BezPath {
    let corner = |index: u8| {
        let reach = if index.is_multiple_of(2) { radius } else { 0.48 * radius };
        centre + heading(f64::from(index) / 10.0 - 0.25) * reach
    };
    polygon((0..10).map(corner))
}

/// Many discs as one figure.
pub fn discs(discs: impl IntoIterator<Item = (Point, f64)>) -> BezPath {
    let outline =
        |(centre, radius): (Point, f64)| Circle::new(centre, radius).path_elements(radius);
    discs.into_iter().filter(|&(_, radius)| radius > 0.0).flat_map(outline).collect()
}

/// Many straight lines as one figure.
pub fn lines(lines: impl IntoIterator<Item = (Point, Point)>) -> BezPath {
    let mut path = BezPath::new();
    for (from, to) in lines {
        path.move_to(from);
        path.line_to(to);
    }
    path
}
