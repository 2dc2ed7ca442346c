//! How a long rally swells: its count grows out of the floor, and the hall warms to it.

use typein_core::scene::motion::{ease_out, heading, lerp, progress};
use typein_core::scene::{BezPath, Circle, Point, Scene, Style, polygon};
use typein_core::{Colour, Seat};

use super::camera::WIDTH;
use super::court::{GRAIN, LAMPLIGHT};
use super::{Artist, NOTABLE_HITS, THRILLING_HITS};
use crate::art::{at, dying, joined};
use crate::paddles::Dated;
use crate::squash::rules::Event;

const COUNT_ROW: f64 = 7.2;
const EMBER: Colour = Colour::hex(0xff6a1f);
/// How long the hall takes to answer a hit, and to settle after a point.
const SWELL_SECONDS: f64 = 0.4;
const SETTLING_SECONDS: f64 = 2.2;
const MOST_RAYS: i32 = 32;
const SECONDS_A_TURN: f64 = 40.0;
const RING_SECONDS: f64 = 0.9;
/// What lies on the floor looks this much less tall than it is.
const FORESHORTENING: f64 = 0.72;
/// In columns: the ring round the count, and the count itself at first and at its largest.
const RING_RADIUS: f64 = 5.4;
const COUNT_SIZES: (f64, f64) = (5.0, 7.0);

impl Artist<'_> {
    /// From 0 to 1. It rises with each hit, and dies away after the point.
    pub(super) fn excitement(&self) -> f64 {
        let level = |hits: f64| (hits / THRILLING_HITS).min(1.0);
        let rising = f64::from(self.game.score.hits) - dying(self.since_hit(), SWELL_SECONDS);
        let settling =
            |ended: Dated<i32>| level(ended.what.into()) * dying(ended.age, SETTLING_SECONDS);
        level(rising).max(self.last_rally().map_or(0.0, settling))
    }

    /// Who won the last point, and how loudly it is still being cheered, from 0 to 1.
    pub(super) fn cheer(&self) -> (Seat, f64) {
        let point = self.past.latest(|event| match event {
            Event::Miss { seat, .. } => Some(seat.other()),
            _ => None,
        });
        point.map_or((Seat::One, 0.0), |point| {
            let rise = progress(point.age, SWELL_SECONDS / 2.0);
            (point.what, rise * (1.0 - progress(point.age, SETTLING_SECONDS)))
        })
    }

    fn since_hit(&self) -> f64 {
        self.past.age_of(|event| matches!(event, Event::Hit { .. }))
    }

    /// A ray for each hit, longer the longer the rally.
    fn sunburst(&self, hits: i32) -> BezPath {
        let (rays, reach) =
            (hits.min(MOST_RAYS), lerp(1.15, 1.55, self.excitement()) * RING_RADIUS);
        joined((0..rays).map(|ray| {
            let turn = f64::from(ray) / f64::from(rays) + self.stage.idle_time() / SECONDS_A_TURN;
            let place = |aside: f64, out: f64| (heading(turn + aside) * out).to_point();
            polygon([
                place(-0.012, 1.06 * RING_RADIUS),
                place(0.0, reach),
                place(0.012, 1.06 * RING_RADIUS),
            ])
        }))
    }

    pub(super) fn rally_count(&self, scene: &mut Scene) {
        let (hits, shown) = match (self.game.score.hits, self.last_rally()) {
            (0, Some(ended)) => (ended.what, dying(ended.age, SWELL_SECONDS)),
            (hits, _) => (hits, 1.0),
        };
        let centre = self.camera.floor(WIDTH / 2.0, COUNT_ROW);
        let on_floor =
            at(centre, self.camera.column(COUNT_ROW)).pre_scale_non_uniform(1.0, FORESHORTENING);
        if hits > 0 && shown > 0.0 {
            scene.faded(shown, |scene| scene.placed(on_floor, |scene| self.medallion(scene, hits)));
        }
    }

    /// It is burnt into the boards at first, and shines once the rally is notable.
    fn medallion(&self, scene: &mut Scene, hits: i32) {
        let (age, excitement) = (self.since_hit(), self.excitement());
        let beat = if self.stage.is_lively() { dying(age, RING_SECONDS) } else { 0.0 };
        let mut ink = GRAIN.at(0.3);
        if hits >= NOTABLE_HITS {
            ink = LAMPLIGHT.at(0.6 + 0.3 * excitement);
            scene.glow(Point::ZERO, 1.7 * RING_RADIUS, EMBER.at(0.3 + 0.55 * excitement));
            scene.fill(self.sunburst(hits), ink.faded(0.6));
            let spread = RING_RADIUS * (1.0 + 0.5 * ease_out(progress(age, RING_SECONDS)));
            scene.stroke(Circle::new(Point::ZERO, spread), 0.4, ink.faded(beat));
        }
        scene.stroke(Circle::new(Point::ZERO, RING_RADIUS), 0.14, ink);
        let size = lerp(COUNT_SIZES.0, COUNT_SIZES.1, excitement) * (1.0 + 0.18 * beat * beat);
        let count = hits.to_string();
        let style = Style::bold(size, ink).centred().fitting(&count, 1.6 * RING_RADIUS);
        scene.fill(style.outline(&count, Point::new(0.0, -0.7)), ink);
        let caption = Style::bold(1.3, ink).centred().tracked(0.25);
        scene.fill(caption.outline("RALLY", Point::new(0.0, 3.1)), ink);
    }

    /// The hits in the last rally to have ended.
    fn last_rally(&self) -> Option<Dated<i32>> {
        self.past.latest(|event| match event {
            Event::Miss { hits, .. } => Some(hits),
            _ => None,
        })
    }
}
