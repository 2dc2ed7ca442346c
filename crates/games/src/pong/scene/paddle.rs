//! The paddles, and what moves them. Player 1's have round ends; player 2's are pointed and striped.

use typein_core::scene::motion::{arch, ease_in_out, ease_out, lerp, progress};
use typein_core::scene::ui::{GAP, KEYCAP, keycap_width};
use typein_core::scene::{BezPath, Line, Rect, Scene, Vec2, polygon};
use typein_core::{Colour, Seat};

use super::{Artist, DARK, along, units};
use crate::art::{dying, joined};
use crate::paddles::stage::Travel;
use crate::pong::court::Side;
use crate::pong::event::Event;
use crate::pong::event::GOAL_HOLD_SECONDS;

/// A paddle lies just outside its side line, which is where the rules turn the ball.
const THICKNESS: f64 = 4.4;
const STRIPE_PITCH: f64 = 4.0;
/// The widths of the bands of a paddle's glow, and their opacities.
const GLOW: [(f64, f64); 6] =
    [(10.0, 0.025), (8.2, 0.04), (6.4, 0.055), (4.6, 0.08), (3.0, 0.12), (1.4, 0.22)];
const RECOIL: f64 = 1.8;
const RECOIL_SECONDS: f64 = 0.2;
/// The rules centre the paddles at once after a rally. They are seen to glide there.
const RETURN_SECONDS: f64 = 0.24;

impl Artist<'_> {
    fn paddle_middle(&self, side: Side) -> f64 {
        let (earlier, now) =
            (self.game.earlier_paddles.0[side as usize], self.game.paddle(side).centre);
        let still_to_return = self.last_ending().map_or(0.0, |ending| {
            let left = 1.0 - ease_in_out(progress(ending.age - GOAL_HOLD_SECONDS, RETURN_SECONDS));
            units(ending.what.1.paddles[side as usize] - side.middle()) * left
        });
        lerp(units(earlier), units(now), self.between_ticks) + still_to_return
    }

    pub(super) fn paddles(&self, scene: &mut Scene) {
        for side in Side::ALL {
            let age = self
                .past
                .age_of(|event| matches!(event, Event::Hit { side: hit, .. } if hit == side));
            let recoil = RECOIL * arch(ease_out(progress(age, RECOIL_SECONDS)));
            let middle = Vec2::new(self.paddle_middle(side), -THICKNESS / 2.0 - recoil);
            let (length, colour) = (units(self.game.paddle_length(side)), self.colour_of(side));
            scene.placed(along(side).pre_translate(middle), |scene| {
                paddle(scene, side.owner(), length, colour, dying(age, 2.0 * RECOIL_SECONDS));
            });
        }
    }

    pub(super) fn controls(&self, scene: &mut Scene) {
        for seat in Seat::BOTH {
            self.stage.steer(scene, seat, &self.travel(seat));
            if self.game.ball().is_none() && self.stage.is_teaching() {
                self.teach(scene, seat);
            }
        }
    }

    fn travel(&self, seat: Seat) -> Travel {
        let [(y0, y1, down), (x0, x1, across)] = Side::of(seat).map(|side| {
            let (mouth, half) = (side.mouth(&self.game.tuning), self.game.paddle_length(side) / 2);
            let (first, last) = (units(mouth.start() + half), units(mouth.end() - half));
            (first, last.max(first + 1.0), units(self.game.paddle(side).centre))
        });
        let span = Rect { x0, y0, x1, y1 };
        let share_of = |x: f64, y: f64| Vec2::new(x / span.width(), y / span.height());
        let speed = units(self.game.tuning.paddle_speed);
        Travel {
            share: share_of(across - x0, down - y0),
            step: share_of(speed, speed),
            on_court: self.to_screen.transform_rect_bbox(span),
        }
    }

    /// Its keys ride along just inside each paddle.
    fn teach(&self, scene: &mut Scene, seat: Seat) {
        let Some(keys) = self.stage.buttons(seat) else { return };
        let [upright, level] = Side::of(seat);
        let widest = keycap_width(&keys.up).max(keycap_width(&keys.down));
        for (side, pair, breadth, way) in [
            (upright, [&keys.up, &keys.down], widest, Vec2::new(0.0, 1.0)),
            (level, [&keys.left, &keys.right], KEYCAP, Vec2::new(1.0, 0.0)),
        ] {
            let inside = (self.paddle_middle(side), (breadth / 2.0 + 1.5 * GAP) / self.zoom).into();
            let centre = self.to_screen * along(side) * Vec2::to_point(inside);
            self.stage.key_pair(scene, seat, centre, way * GAP / 2.0, pair.map(String::as_str));
        }
    }
}

/// About the origin. `flash` is from 0 to 1.
fn paddle(scene: &mut Scene, seat: Seat, length: f64, colour: Colour, flash: f64) {
    let (end, edge) = (length / 2.0, THICKNESS / 2.0);
    let body: BezPath = match seat {
        Seat::One => joined([Rect::new(-end, -edge, end, edge).to_rounded_rect(edge)]),
        Seat::Two => {
            let back = (end - THICKNESS).max(0.0);
            polygon([
                (-end, edge),
                (end, edge),
                (end, 0.5 * edge),
                (back, -edge),
                (-back, -edge),
                (-end, 0.5 * edge),
            ])
        }
    };
    for (reach, opacity) in GLOW {
        scene.stroke(&body, reach, colour.at(opacity * (1.0 + 1.5 * flash)));
    }
    scene.fill(&body, colour.toward(Colour::WHITE, 0.1 + 0.75 * flash));
    let inner = (end - THICKNESS).max(0.0);
    if seat == Seat::Two {
        let count = (inner / STRIPE_PITCH) as i32;
        let stripes = (-count..=count).map(|stripe| f64::from(stripe) * STRIPE_PITCH);
        scene.stroke(
            joined(stripes.map(|x| Line::new((x - 0.7, -1.2), (x + 0.7, 0.3)))),
            1.0,
            DARK.at(0.6),
        );
    }
    scene.stroke(
        Line::new((-inner - 1.5, 0.55 * edge), (inner + 1.5, 0.55 * edge)),
        0.9,
        Colour::WHITE.at(0.9),
    );
}
