//! The end of a rally: it holds for a beat, so that the miss is seen, and then bursts and shakes.

use typein_core::Colour;
use typein_core::scene::motion::{ease_out, lerp, progress};
use typein_core::scene::{Circle, Line, Scene, Shape, Vec2};

use super::arena::neon;
use super::{Artist, COURT, SURROUND, along, inward, point, units};
use crate::art::dying;
use crate::art::particles::{Burst, shake};
use crate::art::trail::Trail;
use crate::paddles::Dated;
use crate::pong::event::GOAL_HOLD_SECONDS;
use crate::pong::event::{Event, Moment};
use crate::pong::rules::News;

const BURST_SECONDS: f64 = 1.0;
/// How far the court is shaken by each point of a goal, and by the demon's waking.
const GOAL_SHAKE: f64 = 2.2;
const WAKING_SHAKE: f64 = 1.5;
/// How far a ball sinks into the goal while it is held.
const SINKING: f64 = 3.0;

impl Artist<'_> {
    pub(super) fn last_ending(&self) -> Option<Dated<(News, Moment)>> {
        self.past.latest(|event| match event {
            Event::RallyEnds { news, last } => Some((news, last)),
            _ => None,
        })
    }

    pub(super) fn shake(&self) -> Vec2 {
        if !self.stage.is_lively() {
            return Vec2::ZERO;
        }
        let goal = match self.last_ending() {
            Some(Dated { what: (News::Goal { points, .. }, _), age, .. }) => {
                shake(age - GOAL_HOLD_SECONDS, GOAL_SHAKE * f64::from(points))
            }
            _ => Vec2::ZERO,
        };
        goal + shake(self.since_waking().min(BURST_SECONDS), WAKING_SHAKE)
    }

    pub(super) fn goal(&self, scene: &mut Scene) {
        let Some(Dated { what: (news, last), age, seed }) = self.last_ending() else { return };
        if age < GOAL_HOLD_SECONDS {
            self.held_ball(scene, &last, progress(age, GOAL_HOLD_SECONDS));
        }
        let News::Goal { side, place, points, .. } = news else { return };
        let (age, colour) = (age - GOAL_HOLD_SECONDS, self.stage.colour(side.owner().other()));
        if !(0.0..BURST_SECONDS).contains(&age) {
            return;
        }
        let (centre, left) = (point(side.place(place[side.axis()], 0)), dying(age, BURST_SECONDS));
        let (start, end) = side.mouth(&self.game.tuning).into_inner();
        let breached = along(side) * Line::new((units(start), 0.0), (units(end), 0.0)).to_path(1.0);
        scene.faded(left, |scene| neon(scene, &breached, 1.6, colour));

        let size = lerp(1.0, 1.35, f64::from(points - 1));
        if !self.stage.view.reduced_flashing {
            scene.glow(
                centre,
                38.0 * size,
                colour.toward(Colour::WHITE, 0.6).at(dying(age, BURST_SECONDS / 2.0)),
            );
        }
        if !self.stage.is_lively() {
            return;
        }
        // The players' cards must stay legible.
        scene.clipped(COURT.inflate(SURROUND, SURROUND), |scene| {
            let spread = ease_out(progress(age, BURST_SECONDS));
            scene.stroke(Circle::new(centre, 60.0 * size * spread), 2.5 * left, colour.at(0.7));
            scene.stroke(
                Circle::new(centre, 36.0 * size * spread),
                1.2 * left,
                Colour::WHITE.at(0.8),
            );
            let (toward, reach) = (inward(side), 95.0 * size);
            let burst = Burst {
                centre,
                age,
                seed,
                count: 60,
                toward,
                fan: 0.56,
                reach,
                life: BURST_SECONDS,
            };
            burst.sparks(scene, 0.9, colour);
            let embers = if last.is_demon { self.fire()[1] } else { Colour::WHITE };
            Burst { seed: seed + 1, count: 36, fan: 1.0, reach: 0.6 * reach, ..burst }.dust(
                scene,
                1.8,
                embers.at(0.9),
            );
        });
    }

    /// It creeps on past the line, while a ring closes on it.
    fn held_ball(&self, scene: &mut Scene, last: &Moment, held: f64) {
        let way = point(last.ball.velocity).to_vec2().normalize();
        let centre = point(last.ball.position) + way * SINKING * held;
        let radius = self.radius(last.ball_size);
        Trail::new(centre, [centre - way * 40.0]).draw(
            scene,
            lerp(40.0, 10.0, held),
            2.0 * radius,
            Colour::WHITE.at(0.8),
        );
        scene.stroke(
            Circle::new(centre, radius + 14.0 * (1.0 - held)),
            0.6,
            Colour::WHITE.at(0.4 + held),
        );
        self.ball_at(scene, centre, last);
    }
}
