//! Squash: two players take turns to return one ball against the front wall.

mod computer;
mod court;
mod draw;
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
    title: "Squash",
    tagline: "Take turns against the wall",
    instructions: &[
        "Take turns to return the ball. The bottom row says whose turn it is.",
        "Only the striker's paddle counts; the ball passes through the other.",
        "A paddle's middle keeps the ball on course; an end sends it that way.",
        "Miss, and the other player scores. The first to 21 wins.",
    ],
    origin: "After Squash 2, a BASIC game for the Timex Sinclair 2068",
};

pub fn start(setup: &Setup) -> Box<dyn Cartridge> {
    Match::start(rules::Squash::new(setup), setup)
}

pub fn computer(setup: &Setup, seat: Seat, level: Level) -> Box<dyn Player> {
    Box::new(computer::Computer::new(setup, seat, level))
}

pub fn parameters(setup: &Setup) -> Parameters {
    tuning::Tuning::of(setup).parameters()
}
