//! Squares that burn, and their smoke. In a board's units.

use typein_core::Colour;
use typein_core::scene::motion::{arch, scatter, wave};
use typein_core::scene::{BezPath, Circle, Point, Scene, Vec2};

use super::palette::{BLAZE, EMBER, FLAME, SMOKE, SOOT};

/// Each tongue of a fire: how far it stands to the right, and its height.
const TONGUES: [(f64, f64); 3] = [(-0.14, 0.42), (0.14, 0.48), (0.0, 0.68)];
/// From the outside in, each with its share of the whole.
const LAYERS: [(Colour, f64); 3] = [(EMBER, 1.0), (FLAME, 0.74), (BLAZE, 0.42)];
/// Where the wind has taken a puff of smoke by the end of its life.
const DRIFT: Vec2 = Vec2::new(0.85, -1.15);
const PUFF_SECONDS: f64 = 3.2;
/// Soft puffs are slow to paint, so many fires share these between them.
const PUFFS_ON_A_BOARD: usize = 24;
const MOST_PUFFS_A_FIRE: usize = 6;

#[derive(Clone, Copy)]
pub struct Fire {
    pub at: Point,
    /// From 0 to 1.
    pub strength: f64,
}

impl Fire {
    fn seed(self) -> u64 {
        (self.at.x * 16.0 + self.at.y) as u64
    }
}

pub fn flames(scene: &mut Scene, fires: &[Fire], time: f64) {
    for fire in fires {
        scene.glow(fire.at, 0.72 * fire.strength, FLAME.at(0.6));
        scene.disc(fire.at, 0.33 * fire.strength, SOOT.at(0.85));
        scene.stroke(Circle::new(fire.at, 0.33 * fire.strength), 0.05, EMBER.at(fire.strength));
    }
    for (colour, share) in LAYERS {
        let mut path = BezPath::new();
        for fire in fires {
            for (index, (aside, height)) in (0..).zip(TONGUES) {
                let beat = time * (1.1 + scatter(fire.seed(), index)) + scatter(index, fire.seed());
                let size = share * fire.strength;
                let foot = fire.at + Vec2::new(aside * size, 0.2 * fire.strength);
                let tip =
                    Vec2::new(0.06 + 0.07 * wave(beat), -height * (1.0 + 0.16 * wave(1.7 * beat)));
                tongue(&mut path, foot, tip * size, 0.24 * size);
            }
        }
        scene.fill(path, colour);
    }
}

/// A drop's shape, round at its foot and drawn out to a tip.
fn tongue(path: &mut BezPath, foot: Point, tip: Vec2, girth: f64) {
    let (belly, neck) = (Vec2::new(girth, 0.0), foot + Vec2::new(0.0, 0.6 * tip.y));
    path.move_to(foot);
    path.curve_to(foot + belly, neck + belly * 0.6, foot + tip);
    path.curve_to(neck - belly * 0.35, foot - belly * 1.2, foot);
    path.close_path();
}

pub fn smoke(scene: &mut Scene, fires: &[Fire], time: f64) {
    let puffs = (PUFFS_ON_A_BOARD / fires.len().max(1)).clamp(2, MOST_PUFFS_A_FIRE);
    for fire in fires {
        for puff in 0..puffs {
            let life = (time / PUFF_SECONDS + puff as f64 / puffs as f64 + scatter(fire.seed(), 0))
                .fract();
            let eddy =
                Vec2::new(0.12 * life * wave(life + scatter(fire.seed(), puff as u64)), -0.2);
            let ink = SMOKE
                .toward(Colour::hex(0x8e98a6), life)
                .at(0.8 * arch(life.sqrt()) * fire.strength);
            scene.glow(fire.at + DRIFT * life + eddy, 0.3 + 0.4 * life, ink);
        }
    }
}
