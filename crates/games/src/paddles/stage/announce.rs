//! What is said on the court between rallies.

use std::f64::consts::{FRAC_PI_2, TAU};

use typein_core::scene::motion::{ease_out, lerp, overshoot, progress};
use typein_core::scene::ui::{self, BODY, DISPLAY, SMALL};
use typein_core::scene::{
    Affine, Arc, Circle, Controls, Paint, Point, Rect, Scene, Style, Vec2, polygon,
};
use typein_core::{Colour, theme};

use super::Stage;
use super::card::pale;
use crate::art::at;

const ENTRANCE_SECONDS: f64 = 0.18;
const EXIT_SECONDS: f64 = 0.12;
/// Headlines lean forward by this much.
pub(super) const SLANT: f64 = 0.18;
/// On a court of this width, announcements have their full size.
const FULL_WIDTH: f64 = 820.0;
const LEAST_ZOOM: f64 = 0.55;

pub(crate) struct Banner {
    pub title: String,
    pub detail: String,
    pub colour: Colour,
    /// The seconds for which it has been up, and those that it has left.
    pub age: f64,
    pub left: f64,
}

impl Stage<'_> {
    fn zoom(&self) -> f64 {
        (self.layout.court.width() / FULL_WIDTH).clamp(LEAST_ZOOM, 1.0)
    }

    /// A slanted plate that opens about `centre`, with a headline and a line under it.
    pub fn banner(&self, scene: &mut Scene, centre: Point, banner: &Banner) {
        let Banner { title, detail, colour, age, left } = banner;
        let (entered, room) = (progress(*age, ENTRANCE_SECONDS), 0.72 * self.layout.court.width());
        let headline =
            Style::bold(0.8 * DISPLAY * self.zoom(), pale(*colour)).centred().fitting(title, room);
        let small = Style::plain((1.2 * BODY * self.zoom()).max(SMALL), theme::TEXT).centred();
        let width = headline.width(title).max(small.width(detail)) + 1.6 * headline.size;
        let height = 1.4 * headline.size + small.line_height();
        let (opened, swell) =
            if self.is_lively() { (ease_out(entered), overshoot(entered)) } else { (1.0, 1.0) };

        scene.faded(entered.min(progress(*left, EXIT_SECONDS)), |scene| {
            plate(scene, Rect::from_center_size(centre, (width * opened, height)), *colour);
            let first = centre - Vec2::new(0.0, small.line_height() / 2.0);
            scene.placed(at(first, swell) * Affine::skew(-SLANT, 0.0), |scene| {
                scene.text(title, Point::ZERO, headline);
            });
            scene.text(
                detail,
                first + Vec2::new(0.0, 0.55 * headline.size + small.size / 2.0),
                small,
            );
        });
    }

    /// The seconds to the first serve, in a ring that runs down.
    pub fn countdown(&self, scene: &mut Scene, centre: Point, seconds_left: f64) {
        let radius = 0.85 * DISPLAY * self.zoom();
        let number = seconds_left.ceil().max(1.0);
        let left = (seconds_left + 1.0 - number).max(0.0);
        scene.disc(centre, radius, theme::NIGHT.at(0.92));
        scene.stroke(Circle::new(centre, 0.86 * radius), radius / 14.0, theme::PANEL);
        let ring = Arc::new(centre, Vec2::splat(0.86 * radius), -FRAC_PI_2, TAU * left, 0.0);
        scene.stroke(ring, radius / 14.0, theme::ACCENT);
        let entered = if self.is_lively() { progress(1.0 - left, ENTRANCE_SECONDS) } else { 1.0 };
        scene.placed(at(centre, lerp(0.6, 1.0, overshoot(entered))), |scene| {
            let style = Style::bold(1.15 * radius, theme::TEXT).centred();
            scene.text(&number.to_string(), Point::ZERO, style);
        });
    }

    /// What the match is played to, and how to start it sooner.
    pub fn terms(&self, scene: &mut Scene, centre: Point) {
        let mut words = self.stake();
        if self.view.viewport.controls == Controls::Keys && self.people().next().is_some() {
            words += " · Space serves now";
        }
        ui::pill(scene, centre, &words, theme::NIGHT, theme::TEXT);
    }
}

/// A dark parallelogram with a stripe of colour at each end.
pub(super) fn plate(scene: &mut Scene, area: Rect, colour: Colour) {
    let lean = SLANT * area.height() / 2.0;
    let slanted = |x0: f64, x1: f64| {
        let Rect { y0, y1, .. } = area;
        polygon([(x0 + lean, y0), (x1 + lean, y0), (x1 - lean, y1), (x0 - lean, y1)])
    };
    let paper = Paint::down(area, theme::NIGHT.toward(colour, 0.1), theme::NIGHT);
    scene.fill(slanted(area.x0, area.x1), paper);
    let stripe = (area.height() / 10.0).min(area.width() / 40.0);
    for (edge, outward) in [(area.x0, -stripe), (area.x1, stripe)] {
        scene.fill(slanted(edge, edge + outward), colour);
        scene.fill(slanted(edge + 1.6 * outward, edge + 2.0 * outward), colour.at(0.7));
    }
}
