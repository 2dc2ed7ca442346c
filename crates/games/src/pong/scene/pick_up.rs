//! Pick-ups: an icon in a tile that is as large as what the ball must touch.

use std::f64::consts::{FRAC_PI_2, TAU};

use typein_core::scene::motion::{ease_out, overshoot, progress, wave};
use typein_core::scene::{Arc, Circle, Point, Rect, Scene, Style, Vec2};
use typein_core::{Colour, theme};

use super::arena::neon;
use super::{Artist, COURT, DARK, units};
use crate::art::particles::Burst;
use crate::art::{at, dying, joined, outline};
use crate::paddles::Dated;
use crate::pong::event::Event;
use crate::pong::power::{PickUp, Power};

/// Icons are drawn for a tile of this side.
const SIDE: f64 = 24.0;
const OUTWARD_CORNERS: &str = "M-7-3.5 V-7 H-3.5 M3.5-7 H7 V-3.5 M7 3.5 V7 H3.5 M-3.5 7 H-7 V3.5";
const PLUS: &str = "M-1.8 0 H1.8 M0-1.8 V1.8";
const STRETCHING_ARROW: &str = "M-7-3.5 H7 M-4.5-6 L-7-3.5 L-4.5-1 M4.5-6 L7-3.5 L4.5-1";
const SQUEEZING_ARROWS: &str = "M-9-3.5 L-5.5 0 L-9 3.5 M9-3.5 L5.5 0 L9 3.5";
const SHIELD: &str = "M0-7.5 L6-5 Q6.5 4 0 7.5 Q-6.5 4-6-5Z M0-7.5 V7.5";
const APPEARING_SECONDS: f64 = 0.24;
const TAKEN_SECONDS: f64 = 0.6;

impl PickUp {
    pub(super) fn colour(self) -> Colour {
        match self {
            Self::BigBall => theme::ACCENT,
            Self::BigPaddles => theme::GOOD,
            Self::OneUp => Colour::hex(0xff8ee0),
            Self::Shrink => Colour::hex(0xffb4a0),
            Self::Shield => Colour::hex(0x8ff6ff),
        }
    }

    fn icon(self, scene: &mut Scene) {
        let colour = self.colour();
        let tile =
            Rect::from_center_size(Point::ZERO, (SIDE, SIDE)).inset(-0.5).to_rounded_rect(5.0);
        scene.fill(tile, DARK.toward(colour, 0.12).at(0.9));
        neon(scene, &joined([tile]), 0.7, colour.toward(DARK, 0.2));
        match self {
            Self::BigBall => {
                // Hollow, so as never to be taken for the ball.
                scene.stroke(Circle::new(Point::ZERO, 4.2), 1.2, colour);
                scene.stroke(outline(PLUS), 1.1, colour);
                scene.stroke(outline(OUTWARD_CORNERS), 1.2, colour);
            }
            Self::BigPaddles => {
                scene.fill(Rect::new(-7.5, 2.2, 7.5, 6.0).to_rounded_rect(1.9), colour);
                scene.stroke(outline(STRETCHING_ARROW), 1.2, colour);
            }
            Self::Shrink => {
                scene.fill(Rect::new(-3.0, -1.9, 3.0, 1.9).to_rounded_rect(1.9), colour);
                scene.stroke(outline(SQUEEZING_ARROWS), 1.2, colour);
            }
            Self::Shield => scene.stroke(outline(SHIELD), 1.2, colour),
            Self::OneUp => {
                scene.fill(Style::bold(8.5, colour).centred().outline("1UP", Point::ZERO), colour)
            }
        }
    }
}

impl Artist<'_> {
    /// A faint ring in the middle of the court, which runs down while the ball is big.
    pub(super) fn big_ball_timer(&self, scene: &mut Scene) {
        let Power::BigBall { ticks_left } = self.game.power else { return };
        let left = f64::from(ticks_left) / f64::from(self.game.tuning.big_ball_ticks);
        let ring = Arc::new(COURT.center(), Vec2::splat(SIDE / 2.0), -FRAC_PI_2, TAU * left, 0.0);
        let colour = PickUp::BigBall.colour();
        scene.stroke(Circle::new(COURT.center(), SIDE / 2.0), 1.0, colour.at(0.12));
        scene.stroke(ring, 1.0, colour.at(0.45));
        scene.stroke(at(COURT.center(), 0.8) * outline(OUTWARD_CORNERS), 1.0, colour.at(0.35));
    }

    pub(super) fn pick_up(&self, scene: &mut Scene) {
        let size = units(self.game.tuning.pick_up_size) / SIDE;
        if let (Power::OnCourt(pick_up), Some(_)) = (self.game.power, self.game.ball()) {
            let age =
                self.past.age_of(|event| matches!(event, Event::PickUpAppears | Event::Serve));
            let grown = overshoot(progress(age, APPEARING_SECONDS));
            let breath = 1.0 + 0.025 * wave(self.stage.idle_time());
            scene.placed(at(COURT.center(), size * grown * breath), |scene| pick_up.icon(scene));
        }
        for Dated { what, age, seed } in self.past.within(TAKEN_SECONDS) {
            let Event::PickUpTaken { pick_up, .. } = what else { continue };
            let swell =
                if self.stage.is_lively() { ease_out(progress(age, TAKEN_SECONDS)) } else { 0.0 };
            scene.faded(dying(age, TAKEN_SECONDS / 2.0), |scene| {
                scene.placed(at(COURT.center(), size * (1.0 + swell)), |scene| pick_up.icon(scene));
            });
            if self.stage.is_lively() {
                let (centre, life) = (COURT.center(), TAKEN_SECONDS);
                let burst = Burst {
                    centre,
                    age,
                    seed,
                    count: 28,
                    toward: 0.0,
                    fan: 1.0,
                    reach: 45.0,
                    life,
                };
                burst.sparks(scene, 0.7, pick_up.colour());
            }
        }
    }
}
