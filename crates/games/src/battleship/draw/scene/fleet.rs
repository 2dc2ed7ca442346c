//! Ships on a board, in its units: riding the swell, in hand, going down, and as wrecks.

use std::f64::consts::TAU;

use typein_core::Colour;
use typein_core::scene::motion::{arch, ease_in_out, ease_out, overshoot, progress, scatter, wave};
use typein_core::scene::{Affine, Ellipse, Point, Rect, Scene, Vec2};

use super::layout::amidships;
use super::palette::{ABYSS, DEEPS, FOAM, RIPPLE, SOOT};
use super::ships::{self, Light};
use crate::battleship::rules::{Berth, Heading, Ship};
use crate::boards::discs;

/// From the last hit until the ship starts to go under, and from then until it is gone.
pub const BURNING_SECONDS: f64 = 0.55;
pub const SINKING_SECONDS: f64 = 1.7;
const TURNING_SECONDS: f64 = 0.2;
const MOORING_SECONDS: f64 = 0.7;
/// How far a wreck has swung from its berth, in turns of a ship one square long.
const LIST: f64 = 0.05;
const WRECK: Colour = Colour::hex(0x08416f);

/// Where a ship is drawn.
#[derive(Clone, Copy)]
pub struct Pose {
    pub ship: Ship,
    pub middle: Point,
    /// Clockwise from across.
    turns: f64,
    scale: Vec2,
}

impl Pose {
    pub fn of(berth: Berth) -> Self {
        let turns = if berth.heading == Heading::Down { 0.25 } else { 0.0 };
        Self { ship: berth.ship, middle: amidships(berth), turns, scale: Vec2::new(1.0, 1.0) }
    }

    /// Each ship has its own rhythm.
    pub fn riding(self, time: f64) -> Self {
        let beat = 0.23 * time + scatter(self.ship as u64, 0);
        let heave = Vec2::new(wave(0.7 * beat), wave(beat)) * 0.018;
        Self {
            middle: self.middle + heave,
            turns: self.turns + 0.006 * wave(beat + 0.3) / self.length(),
            ..self
        }
    }

    /// Still swinging round from its other heading, if it was turned so short a time ago.
    pub fn turning(self, age: f64) -> Self {
        let other = if self.turns > 0.125 { -0.25 } else { 0.25 };
        Self {
            turns: self.turns + other * (1.0 - overshoot(progress(age, TURNING_SECONDS))),
            ..self
        }
    }

    fn lifted(self, height: f64) -> Self {
        Self { scale: self.scale * (1.0 + 0.07 * height), ..self }
    }

    /// It swings, rolls onto its side and dwindles, from share 0 to 1 of the way down.
    fn foundering(self, share: f64) -> Self {
        let scale = Vec2::new(1.0 - 0.06 * share, 1.0 - 0.1 * share - 0.25 * arch(share));
        Self { turns: self.turns + share * LIST / self.length(), scale, ..self }
    }

    fn length(self) -> f64 {
        self.ship.length().into()
    }

    fn light(self) -> Light {
        Light { turns: self.turns, ..Light::PLAIN }
    }

    fn transform(self) -> Affine {
        let placed = Affine::translate(self.middle.to_vec2()).pre_rotate(self.turns * TAU);
        placed.pre_scale_non_uniform(self.scale.x, self.scale.y)
    }
}

/// `since_mooring` is in seconds: a ship that has just been put down settles in a wash of foam.
pub fn afloat(scene: &mut Scene, pose: Pose, since_mooring: f64, time: f64) {
    let settled = ease_out(progress(since_mooring, MOORING_SECONDS));
    let hull = ships::hull(pose.ship);
    scene.placed(pose.lifted((1.0 - 3.0 * settled).max(0.0)).transform(), |scene| {
        scene.stroke(&hull, 0.8 * settled, FOAM.at(0.5 * (1.0 - settled)));
        scene.stroke(&hull, 0.15 + 0.04 * wave(0.4 * time + pose.middle.x), FOAM.at(0.2));
        scene.fill(Affine::translate(pose.light().shadow() * 2.2) * &hull, ABYSS.at(0.35));
        ships::draw(scene, pose.ship, pose.light());
    });
}

/// Held over the water, with a rim of the colour that says whether it fits.
pub fn in_hand(scene: &mut Scene, pose: Pose, verdict: Colour) {
    let hull = ships::hull(pose.ship);
    scene.placed(pose.lifted(1.0).transform(), |scene| {
        scene.fill(Affine::translate(pose.light().shadow() * 6.0) * &hull, ABYSS.at(0.45));
        scene.stroke(&hull, 0.12, verdict);
        ships::draw(scene, pose.ship, pose.light());
    });
}

/// From 0 to 1, so many seconds after the last hit.
pub fn share_sunk(age: f64) -> f64 {
    ease_in_out(progress(age - BURNING_SECONDS, SINKING_SECONDS))
}

/// What is under the water, `age` seconds after the last hit. It goes under the surface's light.
pub fn wreck(scene: &mut Scene, pose: Pose, age: f64) {
    let share = share_sunk(age);
    scene.placed(pose.foundering(share).transform(), |scene| {
        let hull = ships::hull(pose.ship);
        scene.stroke(&hull, 0.34 * share, ABYSS.at(0.22));
        scene.stroke(&hull, 0.05, RIPPLE.toward(DEEPS, 0.55));
        ships::draw(scene, pose.ship, pose.light().tinted(WRECK, 0.55 + 0.22 * share));
    });
}

/// What is still above it. The stern goes first, and the sea boils where it closes over the deck.
pub fn sinking(scene: &mut Scene, pose: Pose, age: f64, has_bubbles: bool) {
    let share = share_sunk(age);
    if share >= 1.0 {
        return;
    }
    let bow = pose.length() / 2.0;
    let waterline = (2.0 * share - 1.0) * bow;
    scene.placed(pose.foundering(share).transform(), |scene| {
        scene.clipped(Rect::new(waterline, -1.0, bow + 1.0, 1.0), |scene| {
            scene.stroke(ships::hull(pose.ship), 0.14 + 0.16 * arch(share), FOAM.at(0.45));
            ships::draw(
                scene,
                pose.ship,
                pose.light().tinted(SOOT, 0.45 * progress(age, BURNING_SECONDS)),
            );
        });
        let churn = arch(share).sqrt();
        scene.fill(Ellipse::new((waterline, 0.0), (0.2 * churn, 0.5 * churn), 0.0), FOAM.at(0.75));
        if has_bubbles {
            let bubble = |index: u64| {
                let life = (1.6 * age + scatter(index, 0)).fract();
                let astern = (0.9 * life * scatter(index, 1)).min(waterline + bow);
                let across = (scatter(index, 2) - 0.5) * (0.8 + 0.5 * life);
                (Point::new(waterline - astern, across), 0.12 * churn * (1.0 - life))
            };
            scene.fill(discs((0..36).map(bubble)), FOAM.at(0.8));
        }
    });
}
