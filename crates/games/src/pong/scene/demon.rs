//! The demon: the ring that counts to its waking, its head, its face in the floor, and its fire.

use std::f64::consts::{FRAC_PI_2, TAU};

use typein_core::scene::motion::{arch, lerp, progress, scatter, wave};
use typein_core::scene::{Arc, ParamCurve, Point, Scene, Shape, Vec2};
use typein_core::{Art, Colour};

use super::arena::VIOLET;
use super::floor::{TILE, light};
use super::{Artist, COURT, DARK};
use crate::art::fire::{Flame, blaze};
use crate::art::particles::dice;
use crate::art::trail::Trail;
use crate::art::{at, joined, mirrored, outline};
use crate::pong::event::{Demon, Event};

/// From the coolest. Some eyes cannot tell red from player 1's orange, and have a violet fire.
const FIRE: [u32; 3] = [0xe0143c, 0xff4d2e, 0xffd35c];
const COLOUR_BLIND_FIRE: [u32; 3] = [0xb04fe0, 0xf08cf0, 0xfff0ff];
const KINDLING_SECONDS: f64 = 0.35;
const DYING_SECONDS: f64 = 0.9;
/// The distance between the flames on a wall, and their heights.
const FLAME_PITCH: f64 = 5.0;
const FLAME_HEIGHTS: (f64, f64) = (5.0, 13.0);
const TRAIL_FLAMES: u64 = 16;
const LOOMING: f64 = 2.0;
const LOOMING_DEPTH: f64 = 30.0;
const METER_RADIUS: f64 = 3.0 * TILE;

/// The right half of each part of a head whose radius is 1.
const HORN: &str = "M.25-.85 Q.9-1 .95-1.75 Q1.45-.9 .85-.35Z";
const EYE: &str = "M.12-.02 L.75-.42 Q.78 .12 .12-.02Z";
const GRIN: &str = "M-.62 .28 L-.3 .42 L-.15 .32 L0 .46 L.15 .32 L.3 .42 L.62 .28 Q0 1.15-.62 .28Z";

/// The right half of its face, a tile to each character: `+` glows and `#` burns.
const FACE: Art = &[
    "            ",
    "       +    ",
    "       ++   ",
    "      +++   ",
    "++++ ++++   ",
    "++++++++    ",
    "+++++++     ",
    "+++++#++    ",
    "+++###++    ",
    "+####+++    ",
    "++++++++    ",
    "++++++++    ",
    "+++++#++    ",
    "#+#+##+     ",
    "#####++     ",
    "+#+#++      ",
    "+++++       ",
    "+++         ",
];

impl Artist<'_> {
    pub(super) fn fire(&self) -> [Colour; 3] {
        if self.stage.view.colour_blind { COLOUR_BLIND_FIRE } else { FIRE }.map(Colour::hex)
    }

    pub(super) fn since_waking(&self) -> f64 {
        self.past.age_of(|event| matches!(event, Event::Hit { demon: Demon::Wakes, .. }))
    }

    /// From 0 to 1: it rises when the demon wakes, and dies down after its rally.
    pub(super) fn demon_presence(&self) -> f64 {
        if self.game.is_demon() {
            return progress(self.since_waking(), KINDLING_SECONDS);
        }
        let ended =
            self.past.age_of(|it| matches!(it, Event::RallyEnds { last, .. } if last.is_demon));
        1.0 - progress(ended, DYING_SECONDS)
    }

    /// A ring about the middle of the court, with a part for each hit that the demon waits for.
    pub(super) fn demon_meter(&self, scene: &mut Scene) {
        let (hits, needed) = (self.game.score.hits, self.game.tuning.demon_hits);
        let part = |hit: i32| {
            let angle = TAU / f64::from(needed);
            let start = angle * (f64::from(hit) + 0.08) - FRAC_PI_2;
            Arc::new(COURT.center(), Vec2::splat(METER_RADIUS), start, 0.84 * angle, 0.0)
        };
        if !self.game.is_demon() {
            let colour = VIOLET.toward(self.fire()[1], f64::from(hits + 1) / f64::from(needed));
            scene.stroke(joined((hits..needed).map(part)), 1.2, VIOLET.at(0.18));
            scene.stroke(joined((0..hits).map(part)), 3.2, colour.at(0.15));
            scene.stroke(joined((0..hits).map(part)), 1.2, colour.at(0.8));
        }
    }

    /// It glares for a moment as it wakes, and then sinks back so as not to hide the play.
    pub(super) fn demon_in_the_floor(&self, scene: &mut Scene) {
        let (presence, [red, orange, _]) = (self.demon_presence(), self.fire());
        if presence == 0.0 {
            return;
        }
        let glare = if self.stage.view.reduced_flashing {
            0.0
        } else {
            arch(progress(self.since_waking(), 1.2))
        };
        let mark = |(column, row): (usize, usize)| {
            let half = FACE[0].len();
            let from_middle = column.checked_sub(half).unwrap_or_else(|| half - 1 - column);
            FACE.get(row).map_or(b' ', |line| line.as_bytes()[from_middle])
        };
        let time = self.stage.idle_time();
        light(scene, red.at(presence * (0.38 + 0.2 * glare)), |square, tile| {
            let ember = 0.5 + 0.5 * wave(0.7 * time + scatter(square.0 as u64, square.1 as u64));
            let edge = (tile - COURT.center()).hypot2() / COURT.center().to_vec2().hypot2();
            if mark(square) == b'+' {
                0.36 + 0.14 * ember
            } else {
                edge * edge * (0.3 + ember) - 0.08
            }
        });
        light(
            scene,
            red.toward(orange, 0.3 + glare).at(presence * (0.5 + 0.3 * glare)),
            |square, _| f64::from(mark(square) == b'#'),
        );
    }

    /// Only the corners burn, so that the paddles stay clear.
    pub(super) fn burning_walls(&self, scene: &mut Scene) {
        let (presence, time) = (self.demon_presence(), self.stage.idle_time());
        if presence == 0.0 {
            return;
        }
        let walls = joined(self.corner_walls());
        let feet = walls.segments().flat_map(|piece| {
            let count = (piece.perimeter(1.0) / FLAME_PITCH).ceil();
            (0..count as u32).map(move |flame| piece.eval((f64::from(flame) + 0.5) / count))
        });
        let flame = |(index, foot): (u64, Point)| {
            let [beat, haste, size] = dice(1, index);
            let flicker = 0.5 + 0.3 * wave(beat + time * (1.3 + haste)) + 0.2 * size;
            let height = presence * lerp(FLAME_HEIGHTS.0, FLAME_HEIGHTS.1, flicker);
            // Those on an upright wall lean out of the court.
            let outward = if (COURT.y0..COURT.y1).contains(&foot.y) { 0.5 } else { 0.0 };
            let lean = outward * (foot.x - COURT.center().x).signum();
            Flame { foot, height, lean: lean + 0.25 * wave(size + time * (0.8 + beat)) }
        };
        blaze(scene, &Vec::from_iter((0..).zip(feet).map(flame)), self.fire());
    }

    pub(super) fn burning_trail(&self, scene: &mut Scene, trail: &Trail, length: f64, radius: f64) {
        let time = self.stage.idle_time();
        let flame = |index: u64| {
            let [beat, aside] = dice(2, index);
            let spent = (index as f64 / TRAIL_FLAMES as f64 + 2.0 * time).fract();
            let foot = trail.behind(0.6 * length * spent)?
                + Vec2::new(aside - 0.5, 0.6 - spent) * radius * 2.0;
            let height = (6.0 + 2.2 * radius) * (1.0 - spent) * (0.8 + 0.5 * beat);
            Some(Flame { foot, height, lean: 0.4 * wave(beat + 2.0 * time) })
        };
        blaze(scene, &Vec::from_iter((0..TRAIL_FLAMES).filter_map(flame)), self.fire());
    }

    /// With a white edge, so that it stands out from its own fire. It looms in the open, but is
    /// the ball's true size by the time that it comes to a side.
    pub(super) fn demon_head(&self, scene: &mut Scene, centre: Point, radius: f64) {
        let [red, _, yellow] = self.fire();
        let to_side = [centre.x, centre.y, COURT.x1 - centre.x, COURT.y1 - centre.y]
            .into_iter()
            .fold(f64::INFINITY, f64::min);
        let loom = LOOMING * progress(to_side - radius, LOOMING_DEPTH);
        scene.placed(at(centre, radius + loom), |scene| {
            let horns = mirrored(outline(HORN));
            scene.stroke(&horns, 0.25, DARK);
            scene.disc(Point::ZERO, 1.32, DARK);
            scene.fill(&horns, Colour::WHITE);
            scene.disc(Point::ZERO, 1.16, Colour::WHITE);
            scene.disc(Point::ZERO, 1.0, red);
            scene.fill(mirrored(outline(EYE)), yellow);
            scene.fill(outline(GRIN), Colour::WHITE);
        });
    }
}
