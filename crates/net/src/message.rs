//! What two sessions tell each other, reliably and in order.

use serde::{Deserialize, Serialize};
use typein_games::{Game, Parameters, Setup};

use crate::{Commitment, NetError};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Message {
    /// The host's first word.
    Offer(Terms),
    /// The guest's first word, and the host's second.
    Greeting(Greeting),
    /// A Battleship fleet is placed, and can no longer be changed.
    Commit(Commitment),
    /// A shot or an answer, in Battleship's notation.
    Move(String),
    Reveal {
        fleet: String,
        salt: [u8; 32],
    },
    /// The sender has all that it needs for this round. After rollback, with its final digest.
    Settled(Option<u64>),
    Rematch,
}

/// How one side means to play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Greeting {
    pub role: String,
    pub is_headless: bool,
    pub most_ticks: Option<u64>,
}

/// The game and its options, by the names that the command line uses.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    game: String,
    seed: Option<u64>,
    rules: String,
    pace: String,
    board: String,
    parameters: Parameters,
}

impl Terms {
    pub fn new(game: Game, setup: &Setup) -> Self {
        Self {
            game: game.to_string(),
            // Battleship's seed draws a fleet, so each side keeps its own.
            seed: setup.seed.filter(|_| game.has_paddles()),
            rules: setup.rules.to_string(),
            pace: setup.pace.to_string(),
            board: setup.board.to_string(),
            parameters: setup.parameters.clone(),
        }
    }

    pub(crate) fn read(&self) -> Result<(Game, Setup), NetError> {
        let read = || {
            let game = self.game.parse().ok().filter(|game: &Game| !game.roles().is_empty())?;
            let setup = Setup {
                seed: self.seed,
                rules: self.rules.parse().ok()?,
                pace: self.pace.parse().ok()?,
                board: self.board.parse().ok()?,
                parameters: self.parameters.clone(),
                skip_menus: true,
                ..Setup::default()
            };
            Some((game, setup))
        };
        read().ok_or(NetError::Nonsense)
    }
}
