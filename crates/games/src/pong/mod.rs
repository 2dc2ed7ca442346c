//! Pong with four paddles: each player guards two sides of the court.

mod ball;
mod computer;
mod court;
mod draw;
mod event;
mod power;
mod rules;
mod sounds;
#[cfg(test)]
mod tests;
pub(crate) mod theme;
mod tuning;

use typein_core::{Cartridge, Player, Seat};

use crate::paddles::Match;
use crate::{About, Level, Parameters, Setup};

pub const ABOUT: About = About {
    title: "Pong",
    tagline: "Four paddles and a demon ball",
    instructions: &[
        "Player 1 guards the left and bottom, player 2 the right and top.",
        "A ball through your side is a point to the other, whoever hit it last.",
        "The end of a paddle steers the ball that way. The first to 11 wins.",
        "From the sixth hit of a rally the ball is a demon, and worth 2.",
        "Hit the ball through a pick-up for a big ball, big paddles or a 1Up,",
        "which takes a point from the other player.",
    ],
    origin: "After a hobbyist's Pong with four paddles and power-ups",
};

pub fn start(setup: &Setup) -> Box<dyn Cartridge> {
    Match::start(rules::Pong::new(setup), setup)
}

pub fn computer(setup: &Setup, seat: Seat, level: Level) -> Box<dyn Player> {
    Box::new(computer::Computer::new(setup, seat, level))
}

pub fn parameters(setup: &Setup) -> Parameters {
    tuning::Tuning::of(setup).parameters()
}
