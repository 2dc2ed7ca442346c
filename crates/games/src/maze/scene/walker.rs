//! The walker with its lamp, and the star that it is looking for.

use typein_core::Colour;
use typein_core::scene::motion::{ease_out, heading, progress, scatter, wave};
use typein_core::scene::{Affine, Arc, BezPath, Circle, Ellipse, Line, Point, Rect, Scene, Vec2};

use super::palette::{FLAME, LAMP, SHADOW, STAR};
use crate::boards::{discs, star};

const COAT: Colour = Colour::hex(0xf2456b);
const COAT_SHADE: Colour = Colour::hex(0xb02555);
const FACE: Colour = Colour::hex(0xffe9cf);
const BLINK_EVERY_SECONDS: f64 = 3.7;
const BURST_SECONDS: f64 = 1.1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gait {
    Standing,
    Running,
    Cheering,
}

pub struct Figure {
    pub at: Point,
    /// The way that it looks, up to 1 long.
    pub gaze: Vec2,
    pub gait: Gait,
    /// In cells, from its feet to the tip of its hood.
    pub height: f64,
}

impl Figure {
    /// `time` is the ambient clock. It is drawn one unit high, about its middle, facing right.
    pub fn draw(&self, scene: &mut Scene, time: f64) {
        let (stride, hop) = match self.gait {
            Gait::Standing => (0.0, 0.012 * wave(0.5 * time)),
            Gait::Running => (wave(5.0 * time), 0.06 * wave(5.0 * time).abs()),
            Gait::Cheering => (0.0, 0.16 * wave(0.9 * time).abs()),
        };
        let facing = if self.gaze.x < -0.2 { -1.0 } else { 1.0 };
        let placed = Affine::translate(self.at.to_vec2())
            .pre_scale_non_uniform(facing * self.height, self.height);
        scene.placed(placed, |scene| {
            scene.fill(Ellipse::new((0.0, 0.4), (0.3, 0.09), 0.0), SHADOW.at(0.55));
            scene.placed(Affine::translate((0.0, -hop)), |scene| {
                let foot = |side: f64| {
                    (Point::new(side * (0.11 + 0.07 * stride), 0.36 - 0.03 * side * stride), 0.075)
                };
                scene.fill(discs([-1.0, 1.0].map(foot)), COAT_SHADE);
                coat(scene);
                self.face(scene, time);
                lamp(scene, 0.012 * wave(0.6 * time) + 0.04 * stride, self.gait == Gait::Cheering);
            });
        });
    }

    fn face(&self, scene: &mut Scene, time: f64) {
        let middle = Point::new(0.03 + 0.03 * self.gaze.x.abs(), -0.1 + 0.03 * self.gaze.y);
        scene.fill(Ellipse::new(middle, (0.215, 0.185), 0.0), FACE);
        let is_shut = self.gait == Gait::Cheering || (time / BLINK_EVERY_SECONDS).fract() > 0.965;
        for side in [-1.0, 1.0] {
            let eye = middle + Vec2::new(0.02 + 0.085 * side, -0.02);
            scene
                .fill(Ellipse::new(eye, (0.032, if is_shut { 0.014 } else { 0.048 }), 0.0), SHADOW);
            scene.disc(eye + Vec2::new(0.045 * side, 0.085), 0.032, COAT.at(0.35));
        }
        scene.stroke(
            Arc::new(middle + Vec2::new(0.02, 0.045), (0.045, 0.045), 0.5, 2.1, 0.0),
            0.02,
            SHADOW,
        );
    }
}

/// A round body under a pointed hood.
fn coat(scene: &mut Scene) {
    let mut hood = BezPath::new();
    hood.move_to((-0.26, -0.52));
    hood.curve_to((0.1, -0.52), (0.33, -0.34), (0.33, -0.1));
    hood.curve_to((0.33, 0.2), (-0.29, 0.22), (-0.3, -0.1));
    hood.curve_to((-0.3, -0.28), (-0.16, -0.36), (-0.26, -0.52));
    hood.close_path();
    let body = Ellipse::new((0.0, 0.18), (0.22, 0.19), 0.0);
    scene.stroke(body, 0.06, SHADOW);
    scene.stroke(&hood, 0.06, SHADOW);
    scene.fill(body, COAT.toward(COAT_SHADE, 0.5));
    scene.fill(hood, COAT);
}

/// It hangs from the walker's hand, and has swung so many turns.
fn lamp(scene: &mut Scene, swing: f64, is_raised: bool) {
    let hand = Point::new(0.42, if is_raised { -0.3 } else { 0.02 });
    scene.stroke(Line::new((0.15, 0.17), hand), 0.075, COAT_SHADE);
    scene.placed(
        Affine::translate(hand.to_vec2()).pre_rotate(swing * std::f64::consts::TAU),
        |scene| {
            let glass = Rect::new(-0.085, 0.07, 0.085, 0.29);
            scene.glow(glass.center(), 0.6, LAMP.at(0.75));
            scene.stroke(Circle::new((0.0, 0.04), 0.045), 0.022, SHADOW);
            scene.fill(glass.to_rounded_rect(0.05), FLAME);
            scene.stroke(glass.to_rounded_rect(0.05), 0.028, LAMP);
            scene.fill(Rect::new(-0.085, 0.05, 0.085, 0.105).to_rounded_rect(0.025), SHADOW);
        },
    );
}

pub fn goal(scene: &mut Scene, at: Point, radius: f64, time: f64) {
    scene.glow(at, 3.0 * radius, STAR.at(0.45));
    let placed = Affine::translate(at.to_vec2()).pre_rotate(0.12 * wave(0.3 * time));
    scene.placed(placed.pre_scale(radius * (1.0 + 0.05 * wave(0.6 * time))), |scene| {
        scene.stroke(star(Point::ZERO, 0.9), 0.24, STAR);
        scene.fill(star(Point::ZERO, 0.9), STAR);
        scene.fill(star(Point::ZERO, 0.55), FLAME.at(0.85));
    });
}

/// Small stars that fly from the walker's arrival, `age` seconds ago.
pub fn burst(scene: &mut Scene, at: Point, reach: f64, age: f64) {
    let share = progress(age, BURST_SECONDS);
    if share >= 1.0 {
        return;
    }
    let (spread, left) = (reach * ease_out(share), 1.0 - share);
    scene.glow(at, reach, STAR.at(0.5 * left * left));
    scene.stroke(Circle::new(at, spread), 0.04 * reach * left, FLAME.at(left));
    for (seed, colour) in [(0, STAR), (1, LAMP)] {
        let spark = |index: u64| {
            let flight = heading((index as f64 + scatter(seed, index)) / 12.0)
                * (0.4 + 0.8 * scatter(index, seed + 2));
            star(
                at + flight * spread + Vec2::new(0.0, 0.25 * reach * share * share),
                0.09 * reach * left,
            )
        };
        scene.fill((0..12).flat_map(spark).collect::<BezPath>(), colour);
    }
}
