//! Flames, as in a comic: tongues in three colours, one within another.

use typein_core::Colour;
use typein_core::scene::{Affine, Point, Scene};

use super::{joined, outline};

/// A tongue that stands on the origin, 1 high.
const TONGUE: &str = "M0 .1 C-.42 .1-.42-.3-.2-.52 C-.08-.66 0-.8-.04-1 C.2-.8 .42-.42 .34-.16 \
                      C.3 0 .18 .1 0 .1Z";
/// Each colour's share of a flame's size, from the outermost.
const LAYERS: [f64; 3] = [1.0, 0.68, 0.38];

#[derive(Clone, Copy)]
pub struct Flame {
    pub foot: Point,
    pub height: f64,
    /// How far its tip is blown to the right, as a share of its height.
    pub lean: f64,
}

/// Flames that touch run together into one blaze.
pub fn blaze(scene: &mut Scene, flames: &[Flame], colours: [Colour; 3]) {
    let tongue = outline(TONGUE);
    for (share, colour) in LAYERS.into_iter().zip(colours) {
        let tongues = flames.iter().map(|&Flame { foot, height, lean }| {
            let placed = Affine::translate(foot.to_vec2()) * Affine::skew(-lean, 0.0);
            placed.pre_scale(height * share) * &tongue
        });
        scene.fill(joined(tongues), colour);
    }
}
