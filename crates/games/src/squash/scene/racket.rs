//! The rackets, the light on the striker's, and what moves them. Lengths are in columns.

use typein_core::scene::motion::{arch, ease_out, lerp, progress};
use typein_core::scene::ui::GAP;
use typein_core::scene::{Affine, BezPath, Ellipse, Line, Point, Rect, Scene, Vec2};
use typein_core::{Colour, Seat};

use super::court::{GRAIN, LAMPLIGHT};
use super::{Artist, HALL};
use crate::art::{at, joined, outline};
use crate::paddles::stage::Travel;
use crate::squash::court::{LAST_COLUMN, Paddle, REACH, paddle_row};
use crate::squash::rules::Event;

/// A head is a little narrower than the three squares that return the ball, so that a ball which
/// goes by on the slant is seen to go by. Player 1's is oval and player 2's has corners.
const HALF_WIDTH: f64 = 1.3;
/// With its outline, a head must leave a gap to a ball that is two columns from its middle.
const SIZE: f64 = 0.92;
const OVAL_DEPTH: f64 = 0.48;
const CORNERED: &str = "M-1.3 0 L-.85-.46 H.85 L1.3 0 L.85 .46 H-.85Z";
const THROAT: &str = "M-.42 .46 L0 1.05 L.42 .46 M0 1.05 V1.3";
const GRIP: &str = "M0 1.3 V1.85";
const FRAME_WIDTH: f64 = 0.22;
const STRING_PITCH: f64 = 0.28;
const WAITING_OPACITY: f64 = 0.68;
const RECOIL_SECONDS: f64 = 0.22;
/// How long the light takes to pass from one player to the other.
const HANDOVER_SECONDS: f64 = 0.22;
const LIGHT_RADII: (f64, f64) = (5.4, 3.6);

impl Artist<'_> {
    /// Its place on the floor. It glides after its steps, but is where the rules have it by the
    /// time that the ball is level with it.
    fn racket_place(&self, seat: Seat) -> Point {
        let Paddle { column, last_column, ticks_since_step, .. } = self.game.paddles[seat.index()];
        let row = f64::from(paddle_row(seat)) + 0.5;
        let glided = progress(
            f64::from(ticks_since_step) + self.between_ticks,
            self.game.tuning.paddle_ticks.into(),
        );
        let leisure = self.ball_place().map_or(0.0, |ball| progress((ball.y - row).abs(), 1.5));
        let leisure = if self.game.ball().is_none() && self.game.score.winner.is_none() {
            1.0
        } else {
            leisure
        };
        Point::new(lerp(column.into(), last_column.into(), (1.0 - glided) * leisure) + 0.5, row)
    }

    fn half_width(&self, seat: Seat) -> f64 {
        HALF_WIDTH + f64::from(self.game.reach(seat) - REACH)
    }

    fn on_screen(&self, place: Point) -> Affine {
        at(self.camera.floor(place.x, place.y), self.camera.column(place.y))
    }

    pub(super) fn spotlight(&self, scene: &mut Scene) {
        let striker = self.game.striker;
        let since_turn =
            self.past.age_of(|it| matches!(it, Event::Hit { .. } | Event::Miss { .. }));
        let passed = ease_out(progress(since_turn, HANDOVER_SECONDS));
        let place =
            self.racket_place(self.game.next_striker()).lerp(self.racket_place(striker), passed);
        scene.clipped(super::court::floor(&self.camera), |scene| {
            let pool = Affine::scale_non_uniform(LIGHT_RADII.0, LIGHT_RADII.1);
            scene.placed(self.on_screen(place + Vec2::new(0.0, 0.3)) * pool, |scene| {
                scene.glow(Point::ZERO, 1.0, LAMPLIGHT.at(0.75));
                scene.disc(Point::ZERO, 0.52, LAMPLIGHT.at(0.3));
            });
        });
    }

    /// The striker's is on top. The other is faint, since the ball goes through it.
    pub(super) fn rackets(&self, scene: &mut Scene) {
        let waiter = self.game.striker.other();
        let faded = progress(self.since_hit_by(waiter), 2.0 * RECOIL_SECONDS);
        if !self.game.is_alone {
            let opacity = lerp(1.0, WAITING_OPACITY, faded * faded);
            scene.faded(opacity, |scene| self.racket(scene, waiter));
        }
        self.racket(scene, self.game.striker);
    }

    fn racket(&self, scene: &mut Scene, seat: Seat) {
        let recoil = arch(ease_out(progress(self.since_hit_by(seat), RECOIL_SECONDS)));
        let stretch = Affine::scale_non_uniform(self.half_width(seat) / HALF_WIDTH, 1.0);
        let (colour, head) = (self.stage.colour(seat), stretch * head(seat));
        let place = self
            .on_screen(self.racket_place(seat))
            .pre_translate(Vec2::new(0.0, 0.15 + 0.4 * recoil));
        scene.placed(place.pre_scale(SIZE), |scene| {
            let frame = joined([head.clone(), outline(THROAT)]);
            let whole = joined([frame.clone(), outline(GRIP)]);
            scene.stroke(Affine::translate((0.15, 0.3)) * &whole, 1.6 * FRAME_WIDTH, GRAIN.at(0.3));
            scene.fill(&head, HALL.toward(colour, 0.35).at(0.85));
            scene.clipped(&head, |scene| {
                scene.stroke(stretch * strings(), 0.045, Colour::WHITE.at(0.8))
            });
            scene.stroke(&whole, 1.7 * FRAME_WIDTH, HALL);
            scene.stroke(&frame, FRAME_WIDTH, colour.toward(Colour::WHITE, 0.7 * recoil));
            scene.stroke(outline(GRIP), FRAME_WIDTH, Colour::WHITE);
        });
    }

    pub(super) fn controls(&self, scene: &mut Scene) {
        for seat in self.game.seats() {
            let (row, last) = (f64::from(paddle_row(seat)) + 0.5, f64::from(LAST_COLUMN));
            let travel = Travel {
                share: Vec2::new(f64::from(self.game.paddles[seat.index()].column) / last, 0.5),
                step: Vec2::new(1.0 / last, f64::INFINITY),
                on_court: Rect::from_points(
                    self.camera.floor(0.5, row),
                    self.camera.floor(last + 0.5, row),
                ),
            };
            self.stage.steer(scene, seat, &travel);
            if self.game.ball().is_none() && self.stage.is_teaching() {
                self.teach(scene, seat);
            }
        }
    }

    fn teach(&self, scene: &mut Scene, seat: Seat) {
        let Some(keys) = self.stage.buttons(seat) else { return };
        let place = self.racket_place(seat);
        let reach = Vec2::new(self.half_width(seat) * self.camera.column(place.y) + GAP, 0.0);
        self.stage.key_pair(
            scene,
            seat,
            self.camera.floor(place.x, place.y),
            reach,
            [&keys.left, &keys.right],
        );
    }
}

fn head(seat: Seat) -> BezPath {
    match seat {
        Seat::One => joined([Ellipse::new(Point::ZERO, (HALF_WIDTH, OVAL_DEPTH), 0.0)]),
        Seat::Two => outline(CORNERED),
    }
}

fn strings() -> BezPath {
    let offsets = |count: i32| (-count..=count).map(|string| f64::from(string) * STRING_PITCH);
    let down = offsets(4).map(|x| Line::new((x, -OVAL_DEPTH), (x, OVAL_DEPTH)));
    joined(down.chain(offsets(1).map(|y| Line::new((-HALF_WIDTH, 0.7 * y), (HALF_WIDTH, 0.7 * y)))))
}
