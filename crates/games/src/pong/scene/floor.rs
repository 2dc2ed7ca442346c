//! The floor's tiles, which light up under the ball and in ripples from all that happens.

use typein_core::Colour;
use typein_core::scene::motion::{ease_out, lerp, progress};
use typein_core::scene::{BezPath, Circle, Ink, Line, Paint, Point, Rect, Scene, Shape};

use super::arena::VIOLET;
use super::{Artist, COURT, DARK, point};
use crate::art::joined;
use crate::paddles::Dated;
use crate::pong::event::GOAL_HOLD_SECONDS;
use crate::pong::event::{Demon, Event};
use crate::pong::rules::News;

pub const TILE: f64 = 8.0;
const COLUMNS: usize = (COURT.x1 / TILE) as usize;
const ROWS: usize = (COURT.y1 / TILE) as usize;
const GROUT: f64 = 0.3;
const SLATE: [Colour; 2] = [Colour::hex(0x15133a), Colour::hex(0x08081a)];
/// A light has so many shades, and all the tiles of one shade are one figure.
const SHADES: usize = 4;
const FAINTEST: f64 = 0.04;
const RIPPLE_WIDTH: f64 = 1.6 * TILE;
const LONGEST_RIPPLE_SECONDS: f64 = 1.4;
/// How far the ball's light falls, and how far behind it the tiles still glow.
const BALL_LIGHT: f64 = 3.2 * TILE;
const AFTERGLOW: f64 = 7.0 * TILE;

fn tiles() -> impl Iterator<Item = ((usize, usize), Point)> {
    (0..COLUMNS * ROWS).map(|index| {
        let (column, row) = (index % COLUMNS, index / COLUMNS);
        ((column, row), Point::new((column as f64 + 0.5) * TILE, (row as f64 + 0.5) * TILE))
    })
}

/// The lines between the tiles take each player's colour toward that player's corner.
pub fn unlit(scene: &mut Scene, [one, two]: [Colour; 2]) {
    scene.halo(COURT, 9.0, DARK.at(0.9));
    let sheen = [(0.0, SLATE[0].into()), (1.0, SLATE[1].into())];
    scene.fill(COURT, Paint::radial(COURT.center(), 0.62 * COURT.width(), sheen));
    let down = (1..COLUMNS)
        .map(|line| line as f64 * TILE)
        .map(|x| Line::new((x, COURT.y0), (x, COURT.y1)));
    let across =
        (1..ROWS).map(|line| line as f64 * TILE).map(|y| Line::new((COURT.x0, y), (COURT.x1, y)));
    let tints = [(0.0, one.at(0.42)), (0.5, VIOLET.at(0.16)), (1.0, two.at(0.42))];
    let tints = Paint::linear((COURT.x0, COURT.y1).into(), (COURT.x1, COURT.y0).into(), tints);
    scene.stroke(joined(down.chain(across)), GROUT, tints);
}

/// Lights each tile by a strength from 0 to 1, given its column and row and its middle. As in a
/// halftone, a weak light is small rather than dim, which keeps its colour pure.
pub fn light(scene: &mut Scene, ink: Ink, strength: impl Fn((usize, usize), Point) -> f64) {
    let mut by_shade = vec![BezPath::new(); SHADES];
    for (square, middle) in tiles() {
        let strength = strength(square, middle).min(1.0);
        if strength > FAINTEST {
            let side = (TILE - 3.0 * GROUT) * strength.sqrt();
            let shade = ((strength * SHADES as f64) as usize).min(SHADES - 1);
            by_shade[shade].extend(Rect::from_center_size(middle, (side, side)).path_elements(0.0));
        }
    }
    for (shade, lamps) in (1..).zip(by_shade).filter(|(_, lamps)| !lamps.is_empty()) {
        scene.fill(lamps, ink.faded(lerp(0.45, 1.0, f64::from(shade) / SHADES as f64)));
    }
}

/// `Point::distance` guards against overflow, and is many times slower.
fn distance(one: Point, other: Point) -> f64 {
    one.distance_squared(other).sqrt()
}

struct Ripple {
    centre: Point,
    ink: Ink,
    reach: f64,
    seconds: f64,
}

impl Ripple {
    fn draw(&self, scene: &mut Scene, age: f64) {
        if (0.0..self.seconds).contains(&age) {
            let spent = progress(age, self.seconds);
            let radius = self.reach * (ease_out(spent) + spent) / 2.0;
            light(scene, self.ink, |_, tile| {
                let off_crest = (distance(tile, self.centre) - radius).abs() / RIPPLE_WIDTH;
                (1.0 - off_crest) * (1.0 - spent)
            });
        }
    }
}

impl Artist<'_> {
    pub(super) fn floor_lights(&self, scene: &mut Scene) {
        self.demon_in_the_floor(scene);
        if self.stage.is_lively() && !self.stage.view.reduced_flashing {
            for Dated { what, age, .. } in self.past.within(LONGEST_RIPPLE_SECONDS) {
                let wait =
                    if matches!(what, Event::RallyEnds { .. }) { GOAL_HOLD_SECONDS } else { 0.0 };
                self.ripple(what).inspect(|ripple| ripple.draw(scene, age - wait));
            }
        }
        self.light_under_ball(scene);
    }

    fn ripple(&self, event: Event) -> Option<Ripple> {
        let (centre, ink, reach, seconds) = match event {
            Event::Wall { place, .. } | Event::Bump { place, .. } => {
                (point(place), VIOLET.at(0.5), 40.0, 0.5)
            }
            Event::Hit { place, demon: Demon::Wakes, .. } => {
                (point(place), self.fire()[1].at(0.7), 240.0, 1.1)
            }
            Event::Hit { side, place, .. } => {
                (point(place), self.colour_of(side).at(0.52), 95.0, 0.8)
            }
            Event::PickUpTaken { pick_up, .. } => {
                (COURT.center(), pick_up.colour().at(0.6), 110.0, 0.8)
            }
            Event::RallyEnds { news: News::Goal { side, place, .. }, .. } => {
                (point(place), self.stage.colour(side.owner().other()).at(0.95), 250.0, 1.2)
            }
            _ => return None,
        };
        Some(Ripple { centre, ink, reach, seconds })
    }

    fn light_under_ball(&self, scene: &mut Scene) {
        const SAMPLES: u8 = 6;
        let Some(trail) = &self.trail else { return };
        // A pool of dark sets the ball off from whatever else the floor is doing.
        let clearing = [(0.0, SLATE[0].into()), (0.4, SLATE[0].at(0.8)), (1.0, SLATE[0].at(0.0))];
        let pool = Circle::new(trail.head(), BALL_LIGHT).bounding_box().intersect(COURT);
        scene.fill(pool, Paint::radial(trail.head(), BALL_LIGHT, clearing));
        let lamps: Vec<_> = (0..SAMPLES)
            .map(|sample| f64::from(sample) / f64::from(SAMPLES))
            .filter_map(|share| Some((trail.behind(share * AFTERGLOW)?, 1.0 - share)))
            .collect();
        light(scene, self.ball_colour().at(0.22), |_, tile| {
            let from =
                |&(lamp, strength): &(Point, f64)| strength - distance(tile, lamp) / BALL_LIGHT;
            lamps.iter().map(from).fold(0.0, f64::max)
        });
    }
}
