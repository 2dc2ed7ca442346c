//! The ball and its trail, in the colour of whoever hit it last.

use typein_core::scene::motion::{progress, wave};
use typein_core::scene::{Circle, Point, Scene, Vec2};
use typein_core::{Colour, Seat, theme};

use super::{Artist, COURT, point, units};
use crate::art::trail::Trail;
use crate::art::{at, outline};
use crate::paddles::Past;
use crate::pong::ball::TICK;
use crate::pong::event::{Event, Moment};
use crate::pong::rules::Pong;

/// The trail is as long as the ball flies in so many ticks.
const TRAIL_TICKS: f64 = 26.0;
/// On a phone the ball is drawn no smaller than this many pixels.
const LEAST_RADIUS: f64 = 4.5;
const CHEVRON: &str = "M-1.4-2.8 L1.4 0 L-1.4 2.8";
/// After a goal, the next ball comes up when the burst has cleared.
const NEW_BALL_SECONDS: (f64, f64) = (0.6, 0.2);

/// The ball is shown part of the way through the last tick, as the paddles are.
pub fn trail(game: &Pong, past: &Past<Event>, between_ticks: f64) -> Option<Trail> {
    let ball = game.ball()?;
    let mut corners = Vec::new();
    for event in past.all() {
        match event.what {
            Event::Wall { place, .. } | Event::Bump { place, .. } | Event::Hit { place, .. } => {
                corners.push(point(place))
            }
            Event::Serve => break,
            _ => {}
        }
    }
    let trail = Trail::new(point(ball.position), corners.into_iter().chain([COURT.center()]));
    let pace = game.flight_time(ball) as f64 / TICK as f64;
    Some(trail.rewound(units(ball.speed) * pace * (1.0 - between_ticks)))
}

impl Artist<'_> {
    pub(super) fn ball_colour(&self) -> Colour {
        self.colour_for(self.game.possessor, self.game.is_demon())
    }

    fn colour_for(&self, possessor: Option<Seat>, is_demon: bool) -> Colour {
        match possessor {
            _ if is_demon => self.fire()[0],
            Some(seat) => self.stage.colour(seat),
            None => theme::TEXT,
        }
    }

    pub(super) fn radius(&self, size: i32) -> f64 {
        (units(size) / 2.0).max(LEAST_RADIUS / self.zoom)
    }

    pub(super) fn ball(&self, scene: &mut Scene) {
        let (Some(ball), Some(trail)) = (self.game.ball(), &self.trail) else {
            return self.next_ball(scene);
        };
        let (radius, length) =
            (self.radius(self.game.ball_size()), TRAIL_TICKS * units(ball.speed));
        let colour = self.colour_for(self.game.possessor, false);
        trail.draw(scene, length, 4.2 * radius, self.ball_colour().at(0.25));
        trail.draw(scene, length, 2.0 * radius, colour.at(0.9));
        trail.draw(scene, length / 2.0, radius, Colour::WHITE.at(0.9));
        if self.game.is_demon() {
            self.burning_trail(scene, trail, length, radius);
        }
        self.ball_at(scene, trail.head(), &self.game.moment(ball));
    }

    pub(super) fn ball_at(&self, scene: &mut Scene, centre: Point, moment: &Moment) {
        let (radius, colour) =
            (self.radius(moment.ball_size), self.colour_for(moment.possessor, moment.is_demon));
        scene.glow(centre, 6.0 + 3.0 * radius, colour.at(0.75));
        if moment.is_demon {
            return self.demon_head(scene, centre, radius);
        }
        scene.disc(centre, 1.15 * radius, colour);
        scene.disc(centre, 0.85 * radius, Colour::WHITE);
    }

    /// It waits in the middle, with arrows that run the way that it will go.
    fn next_ball(&self, scene: &mut Scene) {
        if self.game.score.winner.is_some() {
            return;
        }
        let age = self.past.age_of(|event| matches!(event, Event::RallyEnds { .. }));
        let (centre, radius) = (COURT.center(), self.radius(self.game.ball_size()));
        let way = if self.game.receiver == Seat::One { -1.0 } else { 1.0 };
        scene.faded(progress(age - NEW_BALL_SECONDS.0, NEW_BALL_SECONDS.1), |scene| {
            scene.glow(centre, 5.0 * radius, theme::TEXT.at(0.6));
            scene.fill(Circle::new(centre, radius), Colour::WHITE);
            for arrow in [0.0, 1.0, 2.0] {
                let place = centre + Vec2::new(way * (radius + 6.0 + 5.0 * arrow), 0.0);
                let pulse = 0.7 + 0.3 * wave(1.5 * self.stage.idle_time() - arrow / 4.0);
                let ink = self.stage.colour(self.game.receiver).at(pulse);
                scene.stroke(at(place, way) * outline(CHEVRON), 1.2, ink);
            }
        });
    }
}
