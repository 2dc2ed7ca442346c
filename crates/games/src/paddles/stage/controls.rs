//! Steering by a finger or the mouse, and teaching the keys on the court.

use typein_core::scene::ui::{self, GAP, MARGIN, RADIUS, SMALL};
use typein_core::scene::{Controls, Line, Point, Rect, Scene, Steering, Style, Vec2};
use typein_core::{Colour, KeyLabels, Seat, theme};

use super::Stage;
use crate::art::{at, joined, outline};

const THUMB_RADIUS: f64 = 20.0;
/// The controls are taught until so many points have been played.
const TEACHING_POINTS: i32 = 3;
/// The finger is let be within this share of a paddle's step, which is just over half of it.
const SLACK: f64 = 0.55;
const CHEVRON: &str = "M-3-6 L3 0 L-3 6";

/// Where a seat's paddles are in their travel, across and down.
pub(crate) struct Travel {
    /// From 0 to 1.
    pub share: Vec2,
    /// Their longest step, as such a share. Infinite along an axis on which nothing moves.
    pub step: Vec2,
    /// What the travel covers on the court.
    pub on_court: Rect,
}

impl Travel {
    fn steering(&self, seat: Seat, area: Rect, span: Rect) -> Steering {
        let scaled = |by: Vec2| Vec2::new(by.x * span.width(), by.y * span.height());
        let stride = scaled(self.step * SLACK);
        let stride = Vec2::new(stride.x, if self.is_level() { f64::INFINITY } else { stride.y });
        Steering { area, seat, handle: span.origin() + scaled(self.share), stride }
    }

    fn is_level(&self) -> bool {
        self.step.y.is_infinite()
    }
}

impl Stage<'_> {
    pub fn is_teaching(&self) -> bool {
        let played =
            self.run.map_or(self.score.points.iter().sum(), |run| run.tries - run.tries_left);
        played < TEACHING_POINTS && self.score.winner.is_none()
    }

    /// Lets a pointer lead a seat's paddles: on its pad, and on the court if that is unambiguous.
    pub fn steer(&self, scene: &mut Scene, seat: Seat, travel: &Travel) {
        let has_two_pads = self.layout.pads.iter().all(Option::is_some);
        if !has_two_pads && self.people().next() == Some(seat) {
            scene.steering.push(travel.steering(seat, self.layout.court, travel.on_court));
        }
        let Some(pad) = self.layout.pads[seat.index()] else { return };
        let span = pad.inset(-THUMB_RADIUS - GAP / 2.0);
        let steering = travel.steering(seat, pad.inflate(GAP / 2.0, GAP), span);
        let (colour, Point { x, y }) = (self.colour(seat), steering.handle);
        let upright = (!travel.is_level()).then(|| Line::new((x, span.y0), (x, span.y1)));
        let level = Line::new((span.x0, y), (span.x1, y));
        scene.stroke(joined(upright.into_iter().chain([level])), 3.0, colour.at(0.25));
        self.thumb(scene, seat, steering.handle, travel.is_level());
        if self.is_teaching() {
            let words = if travel.is_level() { "Slide to move" } else { "Drag to steer" };
            // On whichever side the thumb is not.
            let row = if y > pad.center().y - GAP { pad.y0 + MARGIN } else { pad.y1 - MARGIN };
            scene.text(
                words,
                Point::new(pad.center().x, row),
                Style::bold(SMALL, theme::TEXT).centred(),
            );
        }
        scene.steering.push(steering);
    }

    pub(super) fn pad_plates(&self, scene: &mut Scene) {
        for (pad, colour) in self.layout.pads.into_iter().zip(self.colours) {
            if let Some(plate) = pad.map(|pad| pad.to_rounded_rect(RADIUS + GAP)) {
                scene.fill(plate, theme::NIGHT.toward(colour, 0.09));
                scene.stroke(plate, 1.0, colour.at(0.35));
            }
        }
    }

    /// Round or square like its player's head, with an arrow for each way that it goes.
    fn thumb(&self, scene: &mut Scene, seat: Seat, centre: Point, is_level: bool) {
        let corner = if seat == Seat::One { THUMB_RADIUS } else { GAP };
        let knob = Rect::from_center_size(centre, (2.0 * THUMB_RADIUS, 2.0 * THUMB_RADIUS));
        scene.stroke(knob.to_rounded_rect(corner), 1.5 * GAP, self.colour(seat).at(0.2));
        scene.fill(knob.to_rounded_rect(corner), self.colour(seat));
        let arrows = (0..4).step_by(if is_level { 2 } else { 1 }).map(|quarter| {
            let turned = at(centre, 0.7).pre_rotate(f64::from(quarter * 90).to_radians());
            turned.pre_translate(Vec2::new(0.75 * THUMB_RADIUS, 0.0)) * outline(CHEVRON)
        });
        scene.stroke(joined(arrows), 2.5, theme::NIGHT);
    }

    /// What a seat presses, by the controls in use. `None` for a finger, or a seat played elsewhere.
    pub fn buttons(&self, seat: Seat) -> Option<KeyLabels> {
        let keys = self.view.keys[seat.index()].clone()?;
        let [up, down, left, right] = ["▲", "▼", "◀", "▶"].map(String::from);
        match self.view.viewport.controls {
            Controls::Keys => Some(keys),
            Controls::Gamepad => Some(KeyLabels { up, down, left, right }),
            Controls::Touch => None,
        }
    }

    /// A key on each side of `centre`, at least `reach` away, with an arrow for where it leads.
    pub fn key_pair(
        &self,
        scene: &mut Scene,
        seat: Seat,
        centre: Point,
        reach: Vec2,
        keys: [&str; 2],
    ) {
        for (key, reach) in keys.into_iter().zip([-reach, reach]) {
            let (way, half) = (reach.normalize(), ui::keycap_width(key) / 2.0);
            let half = if way.x == 0.0 { ui::KEYCAP / 2.0 } else { half };
            let cap = centre + reach + way * half;
            ui::keycap(scene, cap, key);
            let arrow =
                at(cap + way * (half + 1.2 * GAP), 1.0).pre_rotate(way.angle()) * outline(CHEVRON);
            scene.stroke(&arrow, 6.0, Colour::BLACK.at(0.6));
            scene.stroke(&arrow, 3.0, self.colour(seat));
        }
    }
}
