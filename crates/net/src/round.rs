//! One match of a session: the local seat's rig, kept in step with the other side.

use typein_core::{Seat, Speaker, digest};
use typein_games::{Awaited, Game, Network, Role, Setup};
use typein_runtime::{Halt, Rig};

use crate::sync::{Moves, Rollback};
use crate::{Cheat, Link, Message, NetError, Timeline};

/// The game's [`Network`] style, at work.
enum Sync {
    Rollback(Box<Rollback>),
    Moves(Moves),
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
    sync: Sync,
}

impl Round {
    pub(crate) fn new(
        game: Game,
        setup: Setup,
        seat: Seat,
        pacing: Pacing,
    ) -> Result<Self, NetError> {
        let mut rig = game.rig(&setup);
        take_seat(&mut rig, game, &setup, seat);
        let sync = match game.network().ok_or(NetError::Nonsense)? {
            Network::Rollback => {
                let timeline = Timeline::new(rig.cartridge.clone(), pacing.most_ticks);
                Sync::Rollback(Box::new(Rollback::new(timeline, seat, setup.round)))
            }
            Network::Moves(referee) => {
                // A replay would need the other's secret from the start.
                (rig.cartridge, rig.origin, rig.journal) =
                    (referee.start(&setup, seat), None, None);
                Sync::Moves(Moves::new(referee, seat)?)
            }
        };
        Ok(Self { game, setup, seat, rig, pacing, sync })
    }

    /// Whether the result is certain, and nothing more is needed from the other side.
    pub fn is_settled(&self) -> bool {
        match &self.sync {
            Sync::Rollback(rollback) => rollback.timeline.is_settled(),
            Sync::Moves(moves) => moves.awaited(&*self.rig.cartridge) == Awaited::Nothing,
        }
    }

    /// Whether the match has been shown to its end, or has used up its time.
    pub fn is_over(&self) -> bool {
        match self.sync {
            Sync::Rollback(_) => self.is_settled(),
            Sync::Moves(_) => {
                self.rig.cartridge.status().has_ended()
                    || self.pacing.most_ticks.is_some_and(|most| self.rig.ticks >= most)
            }
        }
    }

    /// The game as far as it is certain. After rollback it has the inputs for a replay.
    pub fn into_rig(mut self) -> Rig {
        if let Sync::Rollback(rollback) = self.sync {
            let (game, ticks, journal) = rollback.timeline.into_record();
            self.rig.restore(game, ticks);
            self.rig.journal = Some(journal);
        }
        self.rig
    }

    /// What both sides must agree on once it is settled. Games with secrets differ by design.
    pub(crate) fn final_digest(&self) -> Option<u64> {
        match &self.sync {
            Sync::Rollback(rollback) => Some(digest(rollback.timeline.settled())),
            Sync::Moves(_) => None,
        }
    }

    /// What it means that the other side has gone, for this `cause`.
    pub(crate) fn abandoned(&self, cause: NetError) -> NetError {
        match &self.sync {
            Sync::Moves(moves) if moves.awaited(&*self.rig.cartridge) == Awaited::Reveal => {
                Cheat::NoReveal.into()
            }
            _ => cause,
        }
    }

    pub(crate) fn receive(&mut self, message: Message) -> Result<(), NetError> {
        match &mut self.sync {
            Sync::Rollback(_) => Err(NetError::Nonsense),
            Sync::Moves(moves) => moves.receive(message, &mut *self.rig.cartridge),
        }
    }

    pub(crate) fn receive_rollback(&mut self, round: u32, message: ggrs::Message) {
        if let Sync::Rollback(rollback) = &mut self.sync
            && round == self.setup.round
        {
            rollback.receive(message);
        }
    }

    /// Says all that there is to say, and checks on the other side.
    pub(crate) fn exchange(&mut self, link: &mut Link) -> Result<(), NetError> {
        match &mut self.sync {
            Sync::Rollback(rollback) => rollback.exchange(link),
            Sync::Moves(moves) => Ok(moves.exchange(&*self.rig.cartridge, link)?),
        }
    }

    pub(crate) fn tick(&mut self, speaker: &mut Speaker) -> Result<Option<Halt>, NetError> {
        let (rig, flat_out) = (&mut self.rig, self.pacing.flat_out);
        Ok(match &mut self.sync {
            Sync::Moves(moves) => match moves.awaited(&*rig.cartridge) {
                // Flat out, the wait would use up the match's time in an instant.
                Awaited::RemoteMove | Awaited::Answer | Awaited::Reveal if flat_out => {
                    Some(Halt::Stalled)
                }
                _ => rig.tick(speaker).map(Halt::Stop),
            },
            Sync::Rollback(rollback) => {
                let is_resting = !flat_out && rollback.rests();
                (is_resting || !rollback.tick(rig, speaker)?).then_some(Halt::Stalled)
            }
        })
    }
}

/// Lets the rig's computer player, or else its key script, work the local seat and no other.
fn take_seat(rig: &mut Rig, game: Game, setup: &Setup, seat: Seat) {
    let mut alone = setup.clone();
    alone.roles[seat.other().index()] = Role::Human;
    rig.players = game.computers(&alone);
    // A script may use either seat's keys, as a person may. The seat's own label its paddles.
    rig.keyboard.pad_keys.sort_by_key(|&(_, owner, _)| owner != seat);
    rig.keyboard.pad_keys.iter_mut().for_each(|(_, owner, _)| *owner = seat);
    rig.keyboard.locked_seats.push(seat.other());
}
