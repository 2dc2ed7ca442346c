//! Pong for a display of pixels: light in a dark arena, on a floor of tiles that light up.
//!
//! The court is drawn in the rules' own units, 192 by 160.

mod arena;
mod ball;
mod demon;
mod floor;
mod goal;
#[cfg(test)]
mod looks;
mod news;
mod paddle;
mod pick_up;

use typein_core::scene::{Affine, Point, Rect, Scene, Vec2};
use typein_core::{Colour, Seat, theme};

use super::court::{SIZE, Side, UNIT, Vector};
use super::event::Event;
use super::rules::Pong;
use crate::art::at;
use crate::art::trail::Trail;
use crate::paddles::stage::{Proportions, Stage};
use crate::paddles::{Past, Viewing};

const COURT: Rect = Rect::new(0.0, 0.0, units(SIZE[0]), units(SIZE[1]));
/// The room round the side lines, for the paddles, the walls and their glow.
const SURROUND: f64 = 10.0;
const TALLNESS: f64 = (COURT.y1 + 2.0 * SURROUND) / (COURT.x1 + 2.0 * SURROUND);
const DARK: Colour = Colour::hex(0x070716);

pub(super) fn scene(game: &Pong, viewing: &Viewing, past: &Past<Event>) -> Scene {
    let proportions = Proportions { flattest: TALLNESS, tallest: TALLNESS };
    let stage =
        Stage::new(viewing, (&game.score, game.tuning.winning_score), proportions, theme::SEATS);
    if let Some(result) = stage.result(past.age_of(|_| true)) {
        return result;
    }
    let room = stage.layout.court;
    let zoom = room.width() / (COURT.width() + 2.0 * SURROUND);
    let to_screen = at(room.center(), zoom).pre_translate(-COURT.center().to_vec2());
    let between_ticks = viewing.between_ticks;
    let trail = ball::trail(game, past, between_ticks);
    let mut scene = Scene::new(viewing.view.viewport, DARK);
    Artist { game, past, stage, to_screen, zoom, between_ticks, trail }.draw(&mut scene);
    scene
}

struct Artist<'a> {
    game: &'a Pong,
    past: &'a Past<Event>,
    stage: Stage<'a>,
    to_screen: Affine,
    /// Pixels to a unit.
    zoom: f64,
    between_ticks: f64,
    /// While there is a ball in play.
    trail: Option<Trail>,
}

impl Artist<'_> {
    fn draw(&self, scene: &mut Scene) {
        self.hall(scene);
        scene.placed(self.to_screen, |scene| {
            floor::unlit(scene, theme::SEATS);
            self.mouths(scene);
        });
        self.stage.card_plates(scene);
        scene.end_backdrop();

        scene.placed(self.to_screen, |scene| self.floor_lights(scene));
        self.caption(scene);
        // The floor stays put, so that its pixels can be kept.
        scene.placed(self.to_screen.pre_translate(self.shake()), |scene| {
            self.demon_meter(scene);
            self.big_ball_timer(scene);
            self.burning_walls(scene);
            self.walls(scene);
            self.pick_up(scene);
            self.impacts(scene);
            self.paddles(scene);
            self.goal(scene);
            self.ball(scene);
        });
        let ball = self.to_screen * self.trail.as_ref().map_or(COURT.center(), Trail::head);
        for seat in Seat::BOTH {
            self.stage.card(scene, seat, &self.card_of(seat), ball);
        }
        if self.game.score.winner.is_none() {
            self.controls(scene);
            self.news(scene);
        }
    }

    fn colour_of(&self, side: Side) -> Colour {
        self.stage.colour(side.owner())
    }
}

const fn units(length: i32) -> f64 {
    length as f64 / UNIT as f64
}

fn point(place: Vector) -> Point {
    Point::new(units(place[0]), units(place[1]))
}

/// Makes x run along a side, and y run into the court from its line.
fn along(side: Side) -> Affine {
    let origin = point(side.place(0, 0));
    let [run, depth] =
        [side.place(UNIT, 0), side.place(0, UNIT)].map(|place| point(place) - origin);
    Affine::new([run.x, run.y, depth.x, depth.y, origin.x, origin.y])
}

/// The way into the court from a side, in turns.
fn inward(side: Side) -> f64 {
    let way: Vec2 = point(side.place(0, UNIT)) - point(side.place(0, 0));
    way.angle() / std::f64::consts::TAU
}
