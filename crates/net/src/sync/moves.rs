//! A game of hidden information over a link. Each side holds only its own secret, and the other's
//! commitment.

use std::time::{Duration, Instant};

use typein_core::{Cartridge, Seat};
use typein_games::{Awaited, Move, Referee};

use super::Commitment;
use crate::{Cheat, Link, Message, NetError, PATIENCE};

/// A longer silence is an outage, which is not held against the other side.
const STEADY: Duration = Duration::from_secs(1);

pub(crate) struct Moves {
    referee: &'static dyn Referee,
    seat: Seat,
    salt: [u8; 32],
    their_commitment: Option<Commitment>,
    /// How many of the game's outgoing moves have been sent.
    sent: usize,
    /// Since when the other side, though it could be heard, has owed an answer or its secret.
    owed_since: Option<Instant>,
}

impl Moves {
    pub fn new(referee: &'static dyn Referee, seat: Seat) -> Result<Self, NetError> {
        let salt = crate::secret()?;
        Ok(Self { referee, seat, salt, their_commitment: None, sent: 0, owed_since: None })
    }

    pub fn awaited(&self, game: &dyn Cartridge) -> Awaited {
        self.referee.awaited(game, self.seat.other())
    }

    pub fn receive(&mut self, message: Message, game: &mut dyn Cartridge) -> Result<(), NetError> {
        let other = self.seat.other();
        let said = match message {
            Message::Commit(commitment) => {
                self.their_commitment.get_or_insert(commitment);
                Move::Commit(String::new())
            }
            Message::Move(notation) => Move::Open(notation),
            Message::Reveal { secret, salt } => {
                if self.their_commitment != Some(Commitment::new(other, &secret, &salt)) {
                    return Err(Cheat::ChangedSecret.into());
                }
                Move::Reveal(secret)
            }
            _ => return Err(NetError::Nonsense),
        };
        self.owed_since = None;
        Ok(self.referee.receive(game, other, said).map_err(Cheat::Foul)?)
    }

    /// Sends what the local seat has yet to say, and fails if the other side withholds what it owes.
    pub fn exchange(&mut self, game: &dyn Cartridge, link: &mut Link) -> Result<(), Cheat> {
        for said in self.referee.outgoing(game, self.seat).into_iter().skip(self.sent) {
            link.send(match said {
                Move::Commit(secret) => {
                    Message::Commit(Commitment::new(self.seat, &secret, &self.salt))
                }
                Move::Open(notation) => Message::Move(notation),
                Move::Reveal(secret) => Message::Reveal { secret, salt: self.salt },
            });
            self.sent += 1;
        }
        let is_steady = link.silence().is_some_and(|silence| silence < STEADY);
        let refusal = match self.awaited(game) {
            Awaited::Answer if is_steady => Cheat::NoAnswer,
            Awaited::Reveal if is_steady => Cheat::NoReveal,
            _ => {
                self.owed_since = None;
                return Ok(());
            }
        };
        let now = link.clock().now();
        if now >= *self.owed_since.get_or_insert(now) + PATIENCE { Err(refusal) } else { Ok(()) }
    }
}
