//! The ball in flight, and what it does to the things that it hits. Lengths are in columns.
//!
//! The rules know nothing of height. Each stroke is given one, which the ball reaches at the front
//! wall and has lost again when it comes back to the rackets.

use typein_core::scene::motion::{arch, ease_out, lerp, progress, scatter};
use typein_core::scene::{Affine, Circle, Ellipse, Paint, Point, Scene, Vec2};
use typein_core::{Colour, Seat, theme};

use super::camera::WIDTH;
use super::court::{GRAIN, LAMPLIGHT, PLASTER_SHADE};
use super::{Artist, NEWS_ROW};
use crate::art::particles::Burst;
use crate::art::trail::Trail;
use crate::art::{at, dying, outline};
use crate::paddles::Dated;
use crate::squash::court::{Ball, paddle_row};
use crate::squash::rules::{Event, Phase};

const RADIUS: f64 = 0.42;
/// On a phone it is drawn no smaller than this many pixels.
const LEAST_RADIUS: f64 = 4.8;
const RUBBER: [Colour; 2] = [Colour::hex(0x55516a), Colour::hex(0x08060e)];
const HEAT: Colour = Colour::hex(0xff3d12);
/// The lowest and the highest that a stroke meets the front wall.
const LOFTS: (f64, f64) = (0.26, 0.8);
const SQUASH_SECONDS: f64 = 0.13;
const FRESH_MARK_SECONDS: f64 = 12.0;
const IMPACT_SECONDS: f64 = 0.5;
/// The trail's length on a slow ball and on the fastest.
const TRAIL_LENGTHS: (f64, f64) = (5.0, 11.0);
const CROSS: &str = "M-.4-.4 L.4 .4 M.4-.4 L-.4 .4";
const UP: f64 = 0.75;

/// The middle of a ball's square.
fn middle(ball: Ball) -> Point {
    Point::new(f64::from(ball.column) + 0.5, f64::from(ball.row) + 0.5)
}

impl Artist<'_> {
    /// Its next square is certain, so it can glide there and arrive on the tick.
    pub(super) fn ball_place(&self) -> Option<Point> {
        let Phase::Rally { ball, ticks_since_step } = self.game.phase else { return None };
        let glided = progress(
            f64::from(ticks_since_step) + self.between_ticks,
            self.game.ball_ticks().into(),
        );
        Some(middle(ball).lerp(middle(ball.stepped()), glided))
    }

    /// Each event, the oldest first, with the loft of the stroke that led to it.
    fn flights(&self) -> impl Iterator<Item = (Dated<Event>, f64)> {
        self.past.all().rev().scan(LOFTS.0, |loft, event| {
            if matches!(event.what, Event::Serve(_) | Event::Hit { .. }) {
                *loft = lerp(LOFTS.0, LOFTS.1, scatter(event.seed, 0));
            }
            Some((event, *loft))
        })
    }

    fn in_air(&self, place: Point, loft: f64) -> Point {
        let to_go = 1.0 - progress(place.y, f64::from(paddle_row(Seat::One)));
        self.camera.air(place.x, place.y, loft * to_go)
    }

    /// Draws the ball, and says where there is something to watch.
    pub(super) fn ball(&self, scene: &mut Scene) -> Point {
        let Some(place) = self.ball_place() else {
            return self.lost_ball(scene).unwrap_or(self.camera.floor(WIDTH / 2.0, NEWS_ROW));
        };
        let (mut corners, mut loft) = (Vec::new(), LOFTS.0);
        for (event, its_loft) in self.flights() {
            loft = its_loft;
            match event.what {
                Event::Serve(ball) => corners = vec![self.in_air(middle(ball), loft)],
                Event::Wall(ball) | Event::Hit { ball, .. } => {
                    corners.push(self.in_air(middle(ball), loft))
                }
                Event::Turn | Event::Shot { .. } | Event::Miss { .. } => {}
            }
        }
        let (centre, radius) = (self.in_air(place, loft), self.radius(place.y));
        let shadow = self.camera.floor(place.x, place.y) + Vec2::new(0.2, 0.55) * radius;
        scene.fill(Ellipse::new(shadow, (1.1 * radius, 0.6 * radius), 0.0), GRAIN.at(0.35));
        self.trail(scene, &Trail::new(centre, corners.into_iter().rev()), radius);
        scene.placed(at(centre, radius) * self.squash(), rubber);
        centre
    }

    fn radius(&self, row: f64) -> f64 {
        (RADIUS * self.camera.column(row)).max(LEAST_RADIUS)
    }

    /// White at first, and burning by the end of a long rally.
    fn trail(&self, scene: &mut Scene, trail: &Trail, radius: f64) {
        let excitement = self.excitement();
        let length = lerp(TRAIL_LENGTHS.0, TRAIL_LENGTHS.1, excitement) * radius / RADIUS;
        scene.glow(trail.head(), 4.5 * radius, HEAT.at(excitement));
        trail.draw(
            scene,
            length,
            2.6 * radius,
            GRAIN.toward(HEAT, 2.0 * excitement).at(0.3 + excitement),
        );
        trail.draw(
            scene,
            0.8 * length,
            1.7 * radius,
            Colour::WHITE.toward(theme::ACCENT, excitement).into(),
        );
    }

    /// Flattens it against what it has just hit.
    fn squash(&self) -> Affine {
        let contact = self.past.latest(|event| match event {
            Event::Wall(ball) => Some(ball.row > 0),
            Event::Hit { .. } => Some(false),
            _ => None,
        });
        let Some(Dated { what: is_sideways, age, .. }) = contact else { return Affine::IDENTITY };
        let bulge = 1.0 + 0.6 * dying(age, SQUASH_SECONDS);
        let (across, down) =
            if is_sideways { (bulge.recip(), bulge) } else { (bulge, bulge.recip()) };
        Affine::scale_non_uniform(across, down)
    }

    /// It hops back off the glass, and a cross marks where it went out.
    fn lost_ball(&self, scene: &mut Scene) -> Option<Point> {
        let Phase::Serve { missed: Some(ball), .. } = self.game.phase else { return None };
        let (place, age) = (middle(ball), self.past.age_of(|it| matches!(it, Event::Miss { .. })));
        let (spot, radius) = (self.camera.floor(place.x, place.y), self.radius(place.y));
        let settled = ease_out(progress(age, IMPACT_SECONDS));
        scene.placed(at(spot, 1.6 * radius * settled), |scene| {
            scene.disc(Point::ZERO, 1.0, theme::BAD.toward(Colour::BLACK, 0.25));
            scene.stroke(Circle::new(Point::ZERO, 1.0), 0.14, Colour::WHITE);
            scene.stroke(outline(CROSS), 0.24, Colour::WHITE);
        });
        let rolled = (place.x + 2.0 * f64::from(ball.dx) * settled).clamp(0.5, WIDTH - 0.5);
        let centre =
            self.camera.air(rolled, place.y, 0.1 * arch(progress(age, IMPACT_SECONDS / 2.0)));
        scene.faded(2.0 * (1.0 - progress(age, 2.0 * IMPACT_SECONDS)), |scene| {
            scene.placed(at(centre, radius), rubber)
        });
        Some(spot)
    }

    /// The smudges that the ball has left on the walls.
    pub(super) fn wall_marks(&self, scene: &mut Scene) {
        for (event, loft) in self.flights() {
            let Event::Wall(ball) = event.what else { continue };
            let radius = RADIUS * self.camera.column(ball.row.into());
            let (column, across) = match ball.column {
                _ if ball.row == 0 => (middle(ball).x, 0.85),
                0 => (-0.15, 0.25),
                _ => (WIDTH + 0.15, 0.25),
            };
            let centre = self.in_air(Point::new(column, middle(ball).y), loft);
            let slant = lerp(-0.4, 0.4, scatter(event.seed, 1)) * across;
            let smudge = Ellipse::new(centre, (across * radius, 0.6 * radius), slant);
            scene.fill(smudge, RUBBER[1].at(0.12 + 0.22 * dying(event.age, FRESH_MARK_SECONDS)));
        }
    }

    pub(super) fn impacts(&self, scene: &mut Scene) {
        for (Dated { what, age, seed }, loft) in
            self.flights().filter(|(it, _)| it.age < IMPACT_SECONDS)
        {
            let (ball, colour, toward, force) = match what {
                Event::Hit { seat, ball, .. } => {
                    (ball, self.stage.colour(seat), UP, 1.0 + self.excitement())
                }
                Event::Serve(ball) => (ball, LAMPLIGHT, UP, 0.8),
                Event::Wall(ball) if ball.row == 0 => (ball, PLASTER_SHADE, 1.0 - UP, 1.0),
                Event::Wall(ball) => {
                    (ball, LAMPLIGHT, if ball.column == 0 { 0.0 } else { 0.5 }, 0.7)
                }
                Event::Miss { ball, .. } => (ball, theme::BAD, UP, 0.9),
                Event::Turn | Event::Shot { .. } => continue,
            };
            let (centre, unit) =
                (self.in_air(middle(ball), loft), force * self.camera.column(ball.row.into()));
            let ring =
                Circle::new(centre, unit * lerp(0.5, 1.9, ease_out(progress(age, IMPACT_SECONDS))));
            scene.stroke(
                ring,
                0.2 * unit * dying(age, IMPACT_SECONDS),
                colour.at(1.5 * dying(age, IMPACT_SECONDS)),
            );
            if self.stage.is_lively() {
                let burst = Burst {
                    centre,
                    age,
                    seed,
                    count: 16,
                    toward,
                    fan: 0.55,
                    reach: 3.0 * unit,
                    life: IMPACT_SECONDS,
                };
                let dust = if ball.row == 0 { PLASTER_SHADE } else { LAMPLIGHT };
                burst.dust(scene, 0.26 * unit, dust.at(0.85));
                if matches!(what, Event::Hit { .. }) {
                    Burst { seed: seed + 1, count: 10, fan: 0.4, ..burst }.sparks(
                        scene,
                        0.1 * unit,
                        colour,
                    );
                }
            }
        }
    }
}

/// The ball itself, with a radius of 1: black, with a white edge to set it off and a yellow dot.
fn rubber(scene: &mut Scene) {
    let shine = Point::new(-0.35, -0.4);
    scene.disc(Point::ZERO, 1.2, Colour::WHITE.at(0.9));
    scene.disc(
        Point::ZERO,
        1.0,
        Paint::radial(shine, 1.1, [(0.0, RUBBER[0].into()), (1.0, RUBBER[1].into())]),
    );
    scene.disc(shine, 0.22, theme::ACCENT);
}
