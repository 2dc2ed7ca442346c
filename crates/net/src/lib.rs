//! Matches between two computers.
//!
//! A [`Link`] carries authenticated datagrams between the holders of one [`Code`]. A [`Session`]
//! agrees on a game over it and plays rounds: Squash and Pong by rollback, Battleship by moves
//! that are checked against a sealed fleet. [`headless::run`] or a [`MatchPage`] drives a session.

mod address;
mod contest;
mod error;
pub mod headless;
mod invitation;
mod link;
mod message;
mod news;
mod pages;
mod round;
mod session;

pub use address::{DEFAULT_PORT, Venue};
pub use contest::{Commitment, Timeline};
pub use error::{Cheat, NetError};
pub use invitation::{Code, Invitation};
pub use link::{Arrival, EDITION, Link, PATIENCE, Refusal, Wire};
pub use message::{Greeting, Message, Terms};
pub use news::News;
pub use pages::{MatchPage, entries};
pub use round::{Progress, Round};
pub use session::{Entrant, Session};

/// Bytes that nobody else can predict.
fn secret<const N: usize>() -> Result<[u8; N], NetError> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(|cause| NetError::NoEntropy(cause.to_string()))?;
    Ok(bytes)
}
