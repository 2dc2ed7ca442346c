//! Sparks, dust, confetti and shake: all that "less motion" takes away.

use typein_core::Colour;
use typein_core::scene::motion::{ease_out, heading, lerp, scatter, wave};
use typein_core::scene::{Affine, Circle, Ink, Line, Point, Rect, Scene, Shape, Vec2};

use super::{dying, joined};

/// Things that fly out from a point, and slow down as they die.
#[derive(Clone, Copy)]
pub struct Burst {
    pub centre: Point,
    pub age: f64,
    pub seed: u64,
    pub count: u64,
    /// The way that they go, and how widely they fan out, in turns.
    pub toward: f64,
    pub fan: f64,
    pub reach: f64,
    /// The seconds for which the last of them lives.
    pub life: f64,
}

struct Particle {
    /// Its whole flight, and how much of its life has gone.
    flight: Vec2,
    spent: f64,
}

impl Burst {
    fn particles(self) -> impl Iterator<Item = Particle> {
        let count = if (0.0..self.life).contains(&self.age) { self.count } else { 0 };
        let all = (0..count).map(move |index| {
            let [way, speed, life] = dice(self.seed, index);
            let flight = heading(self.toward + (way - 0.5) * self.fan) * lerp(0.25, 1.0, speed);
            Particle {
                flight: flight * self.reach,
                spent: self.age / lerp(0.5, 1.0, life) / self.life,
            }
        });
        all.filter(|particle| particle.spent < 1.0)
    }

    /// Streaks with a white-hot core.
    pub fn sparks(self, scene: &mut Scene, width: f64, colour: Colour) {
        /// How much of its life a streak's tail is behind its head.
        const LAG: f64 = 0.12;
        let streaks = joined(self.particles().map(|Particle { flight, spent }| {
            let place = |spent: f64| self.centre + flight * ease_out(spent.max(0.0));
            Line::new(place(spent - LAG), place(spent))
        }));
        if !streaks.is_empty() {
            let left = 1.0 - self.age / self.life;
            scene.stroke(&streaks, width * (0.4 + left), colour.at(2.0 * left));
            scene.stroke(&streaks, width * left / 2.0, Colour::WHITE.at(2.0 * left));
        }
    }

    /// Specks that shrink to nothing.
    pub fn dust(self, scene: &mut Scene, radius: f64, ink: Ink) {
        let specks = joined(self.particles().map(|Particle { flight, spent }| {
            let size = radius * (1.0 - spent) * (1.3 - flight.hypot() / self.reach);
            Circle::new(self.centre + flight * ease_out(spent), size)
        }));
        if !specks.is_empty() {
            scene.fill(specks, ink);
        }
    }
}

/// A few numbers from 0 to 1, which are always the same for one particle.
pub fn dice<const N: usize>(seed: u64, particle: u64) -> [f64; N] {
    std::array::from_fn(|die| scatter(seed, particle * N as u64 + die as u64))
}

/// Confetti has all fallen after this long.
pub const CONFETTI_SECONDS: f64 = 5.0;

pub fn confetti(scene: &mut Scene, age: f64, colours: [Colour; 4]) {
    const PIECES_OF_A_COLOUR: u64 = 45;
    const PIECE: Rect = Rect::new(-6.0, -3.5, 6.0, 3.5);
    const SWAY: f64 = 22.0;
    let area = scene.area().inflate(0.0, PIECE.width());
    for (seed, colour) in (0..).zip(colours) {
        let pieces = (0..PIECES_OF_A_COLOUR).filter_map(|index| {
            let [across, start, weight, spin] = dice(seed, index);
            let fall_seconds = lerp(0.35, 0.6, weight) * CONFETTI_SECONDS;
            let fallen = (age - start * start * (CONFETTI_SECONDS - fall_seconds)) / fall_seconds;
            let x = across * area.width() + SWAY * wave(spin + age * weight);
            let tumbled = Affine::translate((x, lerp(area.y0, area.y1, fallen)))
                .pre_rotate(lerp(-5.0, 5.0, spin) * age)
                .pre_scale_non_uniform(1.0, wave(across + age * (1.0 + spin)).abs());
            (0.0..1.0).contains(&fallen).then(|| tumbled * PIECE.to_path(1.0))
        });
        scene.fill(joined(pieces), colour);
    }
}

/// How far a blow of some `strength` has knocked the picture aside.
pub fn shake(age: f64, strength: f64) -> Vec2 {
    const SECONDS: f64 = 0.45;
    /// Across and down, unlike each other so that it does not go round in a circle.
    const HERTZ: (f64, f64) = (17.0, 13.0);
    Vec2::new(wave(age * HERTZ.0), wave(age * HERTZ.1)) * strength * dying(age, SECONDS)
}
