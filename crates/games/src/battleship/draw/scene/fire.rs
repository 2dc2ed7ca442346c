//! Squares that burn, and their smoke. In a board's units.

use typein_core::Colour;
use typein_core::scene::motion::{heading, scatter, wave};
use typein_core::scene::{BezPath, Point, Scene, Vec2, polygon};

use super::palette::{BLAZE, EMBER, FLAME, SMOKE, SOOT};
use crate::art::joined;
use crate::boards::discs;

/// Each tongue of a fire: how far it stands to the right, and its height.
const TONGUES: [(f64, f64); 3] = [(-0.15, 0.48), (0.15, 0.56), (0.0, 0.8)];
/// From the outside in, each with its share of the whole.
const LAYERS: [(Colour, f64); 3] = [(EMBER, 1.0), (FLAME, 0.74), (BLAZE, 0.42)];
/// Where the wind has taken a puff of smoke by the end of its life.
const DRIFT: Vec2 = Vec2::new(0.85, -1.15);
/// What its colour has become by then.
const ASH: Colour = Colour::hex(0x66707e);
const PUFF_SECONDS: f64 = 3.2;
/// Many fires share these between them.
const PUFFS_ON_A_BOARD: usize = 28;
const MOST_PUFFS_A_FIRE: usize = 7;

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

pub fn draw(scene: &mut Scene, fires: &[Fire], time: f64, has_smoke: bool) {
    fires.iter().for_each(|fire| scene.glow(fire.at, 0.8 * fire.strength, FLAME.at(0.85)));
    scene.fill(scorches(fires, 1.12), EMBER);
    scene.fill(scorches(fires, 1.0), SOOT);
    if has_smoke {
        smoke(scene, fires, time);
    }
    flames(scene, fires, time);
}

/// A ragged hole under each fire.
fn scorches(fires: &[Fire], size: f64) -> BezPath {
    const CORNERS: u64 = 14;
    joined(fires.iter().map(|fire| {
        polygon((0..CORNERS).map(|corner| {
            let reach = if corner.is_multiple_of(2) {
                0.3 + 0.1 * scatter(fire.seed(), corner)
            } else {
                0.24
            };
            let spoke = heading(corner as f64 / CORNERS as f64) * reach * size * fire.strength;
            fire.at + Vec2::new(spoke.x, 0.8 * spoke.y + 0.08 * fire.strength)
        }))
    }))
}

fn flames(scene: &mut Scene, fires: &[Fire], time: f64) {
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

fn smoke(scene: &mut Scene, fires: &[Fire], time: f64) {
    let puffs = (PUFFS_ON_A_BOARD / fires.len().max(1)).clamp(2, MOST_PUFFS_A_FIRE);
    for fire in fires {
        for puff in 0..puffs {
            let life = (time / PUFF_SECONDS + puff as f64 / puffs as f64 + scatter(fire.seed(), 0))
                .fract();
            let eddy =
                Vec2::new(0.12 * life * wave(life + scatter(fire.seed(), puff as u64)), -0.2);
            let ink = SMOKE.toward(ASH, life).at(0.75 * (1.0 - life) * fire.strength);
            let (middle, radius) = (fire.at + DRIFT * life + eddy, 0.08 + 0.24 * life.sqrt());
            let billow = |third: u8| {
                (
                    middle
                        + heading(f64::from(third) / 3.0 + 0.3 * life + scatter(puff as u64, 0))
                            * 0.5
                            * radius,
                    0.8 * radius,
                )
            };
            scene.fill(discs((0..3).map(billow)), ink);
        }
    }
}
