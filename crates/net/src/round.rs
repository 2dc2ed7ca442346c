//! One match of a session: the local seat's rig, kept in step with the other side.

use std::time::Instant;

use typein_cabinet::{Bindings, Played};
use typein_core::{Seat, Speaker, Stop, digest};
use typein_games::{Game, Role, Setup, battleship};
use typein_runtime::Rig;

use crate::contest::{Duel, Rollback};
use crate::{Cheat, Link, Message, NetError, Timeline};

/// What came of asking for a tick.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Progress {
    /// None was played: the other side has to be heard first.
    Waiting,
    Played(Option<Stop>),
}

enum Contest {
    Paddles(Box<Rollback>),
    Battleship(Duel),
}

/// How fast and how long both sides have agreed to play.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pacing {
    /// Nobody is watching on either side.
    pub flat_out: bool,
    pub most_ticks: Option<u64>,
}

pub struct Round {
    pub game: Game,
    pub setup: Setup,
    pub seat: Seat,
    /// Holds the game as it is shown, and takes the local seat's input.
    pub rig: Rig,
    pub(crate) pacing: Pacing,
    contest: Contest,
}

impl Round {
    pub(crate) fn new(
        game: Game,
        setup: Setup,
        seat: Seat,
        pacing: Pacing,
    ) -> Result<Self, NetError> {
        let (mut rig, contest) = if game.has_paddles() {
            let timeline = Timeline::new(game.start(&setup), pacing.most_ticks);
            let rollback = Box::new(Rollback::new(timeline, seat, setup.round));
            let mut rig = Rig::new(game.start(&setup));
            rig.journal = Some(Vec::new());
            (rig, Contest::Paddles(rollback))
        } else {
            let rig = Rig::new(Box::new(battleship::Game::linked(&setup, seat)));
            (rig, Contest::Battleship(Duel::new(seat)?))
        };
        take_seat(&mut rig, game, &setup, seat);
        Ok(Self { game, setup, seat, rig, pacing, contest })
    }

    /// Whether the result is certain, and nothing more is needed from the other side.
    pub fn is_settled(&self) -> bool {
        match &self.contest {
            Contest::Paddles(rollback) => rollback.timeline.is_settled(),
            Contest::Battleship(duel) => duel.is_settled(&*self.rig.cartridge),
        }
    }

    /// Whether the match has been shown to its end, or has used up its time.
    pub fn is_over(&self) -> bool {
        match self.contest {
            Contest::Paddles(_) => self.is_settled(),
            Contest::Battleship(_) => {
                self.rig.cartridge.status().has_ended()
                    || self.pacing.most_ticks.is_some_and(|most| self.rig.ticks >= most)
            }
        }
    }

    /// The game as far as it is certain, with the inputs for a replay of a paddle game.
    pub fn into_played(mut self) -> Played {
        let Contest::Paddles(rollback) = self.contest else {
            // A replay would need the other fleet from the start.
            return Played { rig: self.rig, origin: None };
        };
        let (game, ticks, journal) = rollback.timeline.into_record();
        self.rig.restore(game, ticks);
        self.rig.journal = Some(journal);
        Played { rig: self.rig, origin: Some((self.game, self.setup)) }
    }

    /// What both sides must agree on once it is settled. Battleship's two games differ by design.
    pub(crate) fn final_digest(&self) -> Option<u64> {
        match &self.contest {
            Contest::Paddles(rollback) => Some(digest(rollback.timeline.settled())),
            Contest::Battleship(_) => None,
        }
    }

    /// What it means that the other side has gone, for this `cause`.
    pub(crate) fn abandoned(&self, cause: NetError) -> NetError {
        match &self.contest {
            Contest::Battleship(duel)
                if duel.debt(&*self.rig.cartridge) == Some(Cheat::NoReveal) =>
            {
                Cheat::NoReveal.into()
            }
            _ => cause,
        }
    }

    pub(crate) fn receive(&mut self, message: Message) -> Result<(), NetError> {
        match &mut self.contest {
            Contest::Paddles(_) => Err(NetError::Nonsense),
            Contest::Battleship(duel) => duel.receive(message, &mut *self.rig.cartridge),
        }
    }

    pub(crate) fn receive_rollback(&mut self, round: u32, message: ggrs::Message) {
        if let Contest::Paddles(rollback) = &mut self.contest
            && round == self.setup.round
        {
            rollback.receive(message);
        }
    }

    /// Says all that there is to say, and checks on the other side.
    pub(crate) fn exchange(&mut self, link: &mut Link, now: Instant) -> Result<(), NetError> {
        match &mut self.contest {
            Contest::Paddles(rollback) => rollback.exchange(link),
            Contest::Battleship(duel) => {
                duel.speak(&*self.rig.cartridge, link);
                Ok(duel.check_debts(&*self.rig.cartridge, link, now)?)
            }
        }
    }

    pub(crate) fn tick(&mut self, speaker: &mut Speaker) -> Result<Progress, NetError> {
        let (rig, flat_out) = (&mut self.rig, self.pacing.flat_out);
        match &mut self.contest {
            // Flat out, the wait would use up the match's time in an instant.
            Contest::Battleship(duel) if flat_out && duel.is_waiting(&*rig.cartridge) => {
                Ok(Progress::Waiting)
            }
            Contest::Battleship(_) => Ok(Progress::Played(rig.tick(speaker))),
            Contest::Paddles(rollback) => {
                let is_resting = !flat_out && rollback.rests();
                let played = !is_resting && rollback.tick(rig, speaker)?;
                Ok(if played { Progress::Played(None) } else { Progress::Waiting })
            }
        }
    }
}

/// Lets the rig's computer player, or else its key script, work the local seat and no other.
fn take_seat(rig: &mut Rig, game: Game, setup: &Setup, seat: Seat) {
    let mut alone = setup.clone();
    alone.roles[seat.other().index()] = Role::Human;
    rig.players = game.computers(&alone);
    // A script may use either seat's keys, as a person may.
    let keys = Bindings::default().pad_keys(game).into_iter();
    rig.keyboard.pad_keys = keys.map(|(key, _, button)| (key, seat, button)).collect();
    let is_locked = |other: &Seat| *other != seat || setup.roles[seat.index()] != Role::Human;
    rig.keyboard.locked_seats = Seat::BOTH.into_iter().filter(is_locked).collect();
}
