//! A match, kept as its options and both seats' inputs.

mod format;
mod playback;
mod viewer;

pub use format::ReplayError;
pub use playback::Playback;
use typein_core::Cartridge;
use typein_games::{Game, Setup};
use typein_runtime::{Journal, Rig};
pub(crate) use viewer::Viewer;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    pub game: Game,
    /// With every rule parameter spelled out.
    pub setup: Setup,
    pub inputs: Journal,
    pub ticks: u64,
    pub outcome: Outcome,
}

/// How the match stood when the recording ended.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    score: Vec<i64>,
    winner: Option<i64>,
}

impl Outcome {
    fn of(game: &dyn Cartridge) -> Self {
        let facts = game.facts();
        let score = facts.numbers("score").unwrap_or_default().to_vec();
        Self { score, winner: facts.number("winner") }
    }
}

impl std::fmt::Display for Outcome {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let score: Vec<_> = self.score.iter().map(i64::to_string).collect();
        match self.winner {
            Some(seat) => write!(out, "{}, won by player {seat}", score.join("-")),
            None => write!(out, "{}, unfinished", score.join("-")),
        }
    }
}

impl Replay {
    pub const EXTENSION: &str = "replay";

    /// The match so far, from a rig that has kept its journal since the start.
    pub fn of(game: Game, setup: &Setup, rig: &Rig) -> Self {
        Self {
            game,
            setup: Setup { parameters: game.parameters(setup), ..setup.clone() },
            inputs: rig.journal.clone().unwrap_or_default(),
            ticks: rig.ticks,
            outcome: Outcome::of(&*rig.cartridge),
        }
    }
}
