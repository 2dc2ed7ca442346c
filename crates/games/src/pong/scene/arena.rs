//! What surrounds the floor: the dark hall, the corner walls and the goal mouths.

use typein_core::scene::motion::{ease_out, lerp, progress};
use typein_core::scene::{BezPath, Circle, Line, Paint, Point, Rect, Scene};
use typein_core::{Colour, Seat};

use super::{Artist, COURT, DARK, along, inward, point, units};
use crate::art::particles::{Burst, dice};
use crate::art::{dying, joined};
use crate::paddles::Dated;
use crate::pong::court::Side;
use crate::pong::event::{Demon, Event};
use crate::pong::power::PickUp;

pub const VIOLET: Colour = Colour::hex(0x9a7bff);
const WALL_WIDTH: f64 = 2.0;
const FAR_LIGHTS: u64 = 120;
pub const IMPACT_SECONDS: f64 = 0.55;
/// How far a goal mouth's colour spills on to the floor.
const SPILL: f64 = 14.0;

impl Artist<'_> {
    /// Each player's half of the hall has that player's light, and a far crowd holds up its own.
    pub(super) fn hall(&self, scene: &mut Scene) {
        let (area, court) = (scene.area(), self.stage.layout.court);
        let reach = 0.62 * area.size().max_side();
        scene.glow(court.center(), reach, VIOLET.at(0.22));
        for (seat, corner) in [(Seat::One, (area.x0, area.y1)), (Seat::Two, (area.x1, area.y0))] {
            scene.glow(corner.into(), reach, self.stage.colour(seat).at(0.2));
        }
        let lights = (0..FAR_LIGHTS).map(|light| {
            let [across, down, size] = dice(0, light);
            Circle::new((across * area.x1, down * area.y1), lerp(0.5, 1.6, size * size))
        });
        scene.fill(joined(lights), Colour::WHITE.at(0.22));
    }

    pub(super) fn walls(&self, scene: &mut Scene) {
        let colour = VIOLET.toward(self.fire()[1], self.demon_presence());
        let walls = joined(self.corner_walls());
        neon(scene, &walls, WALL_WIDTH, colour);
        self.bumpers(scene, colour);
        for side in Side::ALL.into_iter().filter(|&side| self.game.is_shielded(side)) {
            let (start, end) = side.mouth(&self.game.tuning).into_inner();
            let shield = along(side) * Line::new((units(start), -1.0), (units(end), -1.0));
            neon(scene, &joined([shield]), WALL_WIDTH / 2.0, PickUp::Shield.colour());
        }
    }

    fn bumpers(&self, scene: &mut Scene, colour: Colour) {
        let radius = (units(self.game.tuning.bumper_size) - WALL_WIDTH).max(0.0) / 2.0;
        for centre in self.game.tuning.bumpers() {
            let age =
                self.past.age_of(|it| matches!(it, Event::Bump { bumper, .. } if bumper == centre));
            let (centre, struck) = (point(centre), dying(age, IMPACT_SECONDS));
            scene.glow(centre, 3.0 * radius, colour.at(0.7 * struck));
            scene.disc(centre, radius, DARK.toward(colour, 0.2 + 0.5 * struck));
            neon(scene, &joined([Circle::new(centre, radius)]), 0.7 * WALL_WIDTH, colour);
            scene.stroke(Circle::new(centre, radius * (0.4 + 0.3 * struck)), 0.6, colour);
        }
    }

    /// Each is an L, whose inner edge lies on the side lines.
    pub(super) fn corner_walls(&self) -> [BezPath; 4] {
        const ROUNDING: f64 = 2.5;
        let Rect { x0, y0, x1, y1 } = COURT.inflate(WALL_WIDTH / 2.0, WALL_WIDTH / 2.0);
        let length = units(self.game.tuning.corner_wall).max(ROUNDING);
        [(x0, y0, 1.0, 1.0), (x1, y0, -1.0, 1.0), (x0, y1, 1.0, -1.0), (x1, y1, -1.0, -1.0)].map(
            |(x, y, right, down)| {
                let mut wall = BezPath::new();
                wall.move_to((x + right * length, y));
                wall.line_to((x + right * ROUNDING, y));
                wall.quad_to((x, y), (x, y + down * ROUNDING));
                wall.line_to((x, y + down * length));
                wall
            },
        )
    }

    /// A wash of the colour of whoever guards each, for the backdrop.
    pub(super) fn mouths(&self, scene: &mut Scene) {
        for side in Side::ALL {
            let (start, end) = side.mouth(&self.game.tuning).into_inner();
            let (start, end, colour) = (units(start), units(end), self.colour_of(side));
            scene.placed(along(side), |scene| {
                let spill = Rect::new(start, 0.0, end, SPILL);
                scene.fill(spill, Paint::down(spill, colour.at(0.17), colour.at(0.0)));
                scene.stroke(Line::new((start, 0.0), (end, 0.0)), 0.35, colour.at(0.6));
            });
        }
    }

    /// A flash, a ring and sparks wherever the ball has just turned.
    pub(super) fn impacts(&self, scene: &mut Scene) {
        for Dated { what, age, seed } in self.past.within(IMPACT_SECONDS) {
            let (side, place, colour, force) = match what {
                Event::Wall { side, place } => (side, place, VIOLET, 0.6),
                Event::Hit { side, place, demon: Demon::Asleep, .. } => {
                    (side, place, self.colour_of(side), 1.0)
                }
                Event::Hit { side, place, .. } => (side, place, self.colour_of(side), 1.4),
                _ => continue,
            };
            let centre: Point = point(side.place(place[side.axis()], 0));
            let left = dying(age, IMPACT_SECONDS);
            scene.glow(centre, 15.0 * force, colour.toward(Colour::WHITE, 0.4).at(0.8 * left));
            let ring = Circle::new(centre, 16.0 * force * ease_out(progress(age, IMPACT_SECONDS)));
            scene.stroke(ring, 1.4 * left, colour.at(2.0 * left));
            if self.stage.is_lively() {
                let (count, reach) = ((20.0 * force) as u64, 30.0 * force);
                let burst = Burst {
                    centre,
                    age,
                    seed,
                    count,
                    toward: inward(side),
                    fan: 0.46,
                    reach,
                    life: IMPACT_SECONDS,
                };
                burst.sparks(scene, 0.7, colour);
            }
        }
    }
}

/// A tube of light: a wide faint glow, the colour, and a pale heart.
pub fn neon(scene: &mut Scene, path: &BezPath, width: f64, colour: Colour) {
    /// The bands of the glow: their widths as multiples of the tube's, and their opacities.
    const GLOW: [(f64, f64); 6] =
        [(5.4, 0.02), (4.5, 0.03), (3.6, 0.045), (2.8, 0.07), (2.1, 0.1), (1.5, 0.18)];
    for (spread, opacity) in GLOW {
        scene.stroke(path, width * spread, colour.at(opacity));
    }
    scene.stroke(path, width, colour);
    scene.stroke(path, width * 0.35, colour.toward(Colour::WHITE, 0.55));
}
