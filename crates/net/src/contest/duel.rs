//! Battleship over a link. Each side holds only its own fleet, and the other's commitment.

use std::any::Any;
use std::time::{Duration, Instant};

use typein_core::{Cartridge, Seat};
use typein_games::battleship::{FLEET, Foul, Game, READY};

use super::Commitment;
use crate::{Cheat, Link, Message, NetError, PATIENCE};

/// A longer silence is an outage, which is not held against the other side.
const STEADY: Duration = Duration::from_secs(1);
const HOLDS_BATTLESHIP: &str = "a duel is only ever set up with Battleship";

pub(crate) struct Duel {
    seat: Seat,
    salt: [u8; 32],
    their_commitment: Option<Commitment>,
    /// How many of the game's outgoing moves have been sent.
    sent: usize,
    /// Since when the other side, though it could be heard, has owed an answer or its fleet.
    owed_since: Option<Instant>,
}

impl Duel {
    pub fn new(seat: Seat) -> Result<Self, NetError> {
        Ok(Self { seat, salt: crate::secret()?, their_commitment: None, sent: 0, owed_since: None })
    }

    pub fn receive(
        &mut self,
        message: Message,
        cartridge: &mut dyn Cartridge,
    ) -> Result<(), NetError> {
        let game: &mut Game = (cartridge as &mut dyn Any).downcast_mut().expect(HOLDS_BATTLESHIP);
        let other = self.seat.other();
        let notation = match message {
            Message::Commit(commitment) => {
                self.their_commitment.get_or_insert(commitment);
                READY.to_owned()
            }
            // Those two moves would get round the commitment.
            Message::Move(notation) if notation == READY || notation.starts_with(FLEET) => {
                return Err(Cheat::Foul(Foul::Unknown).into());
            }
            Message::Move(notation) => notation,
            Message::Reveal { fleet, salt } => {
                if self.their_commitment != Some(Commitment::new(other, &fleet, &salt)) {
                    return Err(Cheat::MovedFleet.into());
                }
                format!("{FLEET}{fleet}")
            }
            _ => return Err(NetError::Nonsense),
        };
        self.owed_since = None;
        Ok(game.play(other, &notation).map_err(Cheat::Foul)?)
    }

    /// Sends whatever the local seat has to say and has not yet said.
    pub fn speak(&mut self, cartridge: &dyn Cartridge, link: &mut Link) {
        let game = battleship(cartridge);
        for notation in game.outgoing().into_iter().skip(self.sent) {
            let fleet = game.battle().fleet(self.seat).to_string();
            link.send(if notation == READY {
                Message::Commit(Commitment::new(self.seat, &fleet, &self.salt))
            } else if notation.starts_with(FLEET) {
                Message::Reveal { fleet, salt: self.salt }
            } else {
                Message::Move(notation)
            });
            self.sent += 1;
        }
    }

    /// Answers and the reveal need no thought, so a side that is there and withholds one refuses.
    pub fn check_debts(
        &mut self,
        cartridge: &dyn Cartridge,
        link: &Link,
        now: Instant,
    ) -> Result<(), Cheat> {
        let is_steady = link.silence(now).is_some_and(|silence| silence < STEADY);
        let Some(debt) = self.debt(cartridge).filter(|_| is_steady) else {
            self.owed_since = None;
            return Ok(());
        };
        if now >= *self.owed_since.get_or_insert(now) + PATIENCE { Err(debt) } else { Ok(()) }
    }

    /// What it would be for the other side to say no more.
    pub fn debt(&self, cartridge: &dyn Cartridge) -> Option<Cheat> {
        let battle = battleship(cartridge).battle();
        if battle.winner().is_some() && battle.is_secret(self.seat.other()) {
            Some(Cheat::NoReveal)
        } else {
            battle.unanswered().map(|_| Cheat::NoAnswer)
        }
    }

    /// Whether the next move is the other side's.
    pub fn is_waiting(&self, cartridge: &dyn Cartridge) -> bool {
        let (battle, other) = (battleship(cartridge).battle(), self.seat.other());
        let awaits_fleet = battle.is_ready(self.seat) && !battle.is_ready(other);
        awaits_fleet || battle.turn() == Some(other) || self.debt(cartridge).is_some()
    }

    /// Whether the battle is over, and the other fleet has borne out every answer.
    pub fn is_settled(&self, cartridge: &dyn Cartridge) -> bool {
        battleship(cartridge).battle().winner().is_some() && self.debt(cartridge).is_none()
    }
}

fn battleship(cartridge: &dyn Cartridge) -> &Game {
    cartridge.downcast().expect(HOLDS_BATTLESHIP)
}
