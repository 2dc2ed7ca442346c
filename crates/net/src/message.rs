//! What two sessions tell each other, reliably and in order.

use serde::{Deserialize, Serialize};
use typein_runtime::GameSpec;

use crate::Commitment;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Message {
    /// The host's first word: the game and its options.
    Offer(GameSpec),
    /// The guest's first word, and the host's second.
    Greeting(Greeting),
    /// A secret is chosen, and can no longer be changed.
    Commit(Commitment),
    /// In the game's notation.
    Move(String),
    Reveal {
        secret: String,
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
