//! Art that belongs to no one game. All of it is a function of an age or of the time, so it needs
//! no state, and a rewind or a rollback cannot leave anything behind.

pub mod face;
pub mod fire;
mod hats;
pub mod particles;
pub mod trail;

use typein_core::scene::{Affine, BezPath, Point, Shape};

/// How closely a shape that joins a path is followed.
const TOLERANCE: f64 = 0.05;

/// A shape in SVG's path notation.
pub fn outline(svg: &str) -> BezPath {
    BezPath::from_svg(svg).expect("the games' outlines are well formed")
}

/// Like shapes as one path, which is far quicker to paint than each by itself.
pub fn joined(shapes: impl IntoIterator<Item = impl Shape>) -> BezPath {
    let mut path = BezPath::new();
    shapes.into_iter().for_each(|shape| path.extend(shape.path_elements(TOLERANCE)));
    path
}

/// An outline together with its reflection from left to right.
pub fn mirrored(half: BezPath) -> BezPath {
    joined([(Affine::FLIP_X * &half).reverse_subpaths(), half])
}

/// Puts the origin at `centre`, and makes a unit `scale` long.
pub fn at(centre: Point, scale: f64) -> Affine {
    Affine::translate(centre.to_vec2()).pre_scale(scale)
}

/// From 1 at an age of 0 down to 0 at `life`, quickly at first.
pub fn dying(age: f64, life: f64) -> f64 {
    if age < 0.0 { 0.0 } else { (1.0 - age / life).max(0.0).powi(2) }
}
