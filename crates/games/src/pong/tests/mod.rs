//! A test for each rule of Pong.

mod arenas;
mod drawing;
mod flight;
mod power_ups;
mod scoring;

use typein_core::{Pad, Tone};

use super::ball::Ball;
use super::court::{Side, UNIT};
use super::rules::{Phase, Pong};
use crate::paddles::Sport;
use crate::paddles::testing::{STILL, run};
use crate::{Rules, Setup};

fn remastered() -> Pong {
    Pong::new(&Setup::default())
}

fn original() -> Pong {
    Pong::new(&Setup { rules: Rules::Original, ..Setup::default() })
}

fn wait(game: &mut Pong, ticks: i32) -> Vec<Tone> {
    run(game, ticks, [STILL; 2])
}

/// Waits for the serve, and says how many ticks that took.
fn serve(game: &mut Pong) -> i32 {
    let mut ticks = 0;
    while game.ball().is_none() {
        wait(game, 1);
        ticks += 1;
    }
    ticks
}

/// Plays the tick on which the ball meets a side, `along` units along it and `degrees` off square.
fn strike(game: &mut Pong, side: Side, along: f64, degrees: f64) -> Vec<Tone> {
    let speed = game.ball().map_or(game.tuning.serve_speed, |ball| ball.speed);
    let position = side.place((along * f64::from(UNIT)) as i32, game.ball_size() / 2);
    let mut ball = Ball { position, velocity: [0, 0], speed };
    ball.leave(side, degrees);
    ball.mirror(side);
    game.phase = Phase::Rally(ball);
    wait(game, 1)
}

/// A hit on the middle of a paddle.
fn hit(game: &mut Pong, side: Side) -> Vec<Tone> {
    strike(game, side, f64::from(game.paddle(side).centre / UNIT), 10.0)
}

/// A goal, well clear of a centred paddle.
fn concede(game: &mut Pong, side: Side) -> Vec<Tone> {
    strike(game, side, 36.0, 10.0)
}

/// Keeps the ball in play, out of everything's way.
fn hover(game: &mut Pong, ticks: i32) {
    rest_ball_at(game, [40, 40]);
    wait(game, ticks);
}

fn rest_ball_at(game: &mut Pong, units: [i32; 2]) {
    let position = units.map(|part| part * UNIT);
    game.phase = Phase::Rally(Ball { position, velocity: [0, 0], speed: game.tuning.serve_speed });
}
