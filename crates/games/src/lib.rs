//! The four games. Each keeps its rules, its computer player and its drawing apart.

pub mod battleship;
mod catalogue;
pub mod maze;
mod paddles;
mod pong;
mod setup;
mod squash;
mod stored;
#[cfg(test)]
mod themes;
mod tuning;

pub use catalogue::Game;
pub use setup::{About, Board, Level, MazeMode, Pace, Parameters, Role, Rules, Setup};
