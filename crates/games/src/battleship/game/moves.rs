//! Placing and firing, whether called for by keys or by a whole move.

use std::fmt::Display;

use typein_core::Seat;
use typein_core::text::sentence;

use super::{Captain, Event, Game, Notice, Phase, Sound};
use crate::Rules;
use crate::battleship::rules::{Berth, Fleet, Foul, Square};

/// The move that confirms a fleet without showing it.
pub const READY: &str = "ready";
/// How the move that shows a fleet begins.
pub const FLEET: &str = "fleet ";

impl Game {
    /// Makes a move that is written in the game's notation.
    pub fn play(&mut self, seat: Seat, notation: &str) -> Result<(), Foul> {
        if self.phase == Phase::Opening {
            return Err(Foul::OutOfTurn);
        }
        let (board, is_remote) = (self.battle.board(), self.captain(seat) == Captain::Remote);
        if let Some(square) = board.square_named(notation) {
            return self.fire(seat, square);
        }
        match (notation.strip_prefix(FLEET), is_remote) {
            (Some(berths), false) => self.confirm(seat, Fleet::parse(board, berths)?),
            (Some(berths), true) => self.battle.reveal(seat, Fleet::parse(board, berths)?),
            (None, false) => Err(Foul::Unknown),
            (None, true) if notation == READY => self.battle.confirm_secret(seat),
            (None, true) => {
                self.battle.answer(seat, notation.parse().map_err(|_| Foul::Unknown)?)?;
                self.show_answer();
                Ok(())
            }
        }
    }

    /// The viewer puts a ship down.
    pub(super) fn place(&mut self, berth: Berth) {
        let mut fleet = self.battle.fleet(self.viewer).clone();
        match fleet.place(berth) {
            Ok(()) => self.arrange(fleet),
            Err(reason) => self.refuse(reason),
        }
    }

    pub(super) fn arrange(&mut self, fleet: Fleet) {
        for &berth in fleet.berths() {
            if self.battle.fleet(self.viewer).berth(berth.ship) != Some(berth) {
                self.note(Event::Moored(berth.ship));
            }
        }
        match self.battle.arrange(self.viewer, fleet) {
            Ok(()) => self.sound(Sound::Placed),
            Err(foul) => self.refuse(foul),
        }
        self.offer_next_ship();
    }

    pub(super) fn confirm(&mut self, seat: Seat, fleet: Fleet) -> Result<(), Foul> {
        self.battle.confirm(seat, fleet)?;
        if seat == self.viewer {
            self.sound(Sound::Ready);
            self.take_command();
        }
        if let Some(next) = self.next_viewer() {
            self.hand_over(next);
        }
        Ok(())
    }

    /// The viewer fires. A shot called early is kept for their turn, so that no key is lost.
    pub(super) fn fire_at(&mut self, square: Square) {
        if !self.battle.chart(self.viewer).unfired().contains(square) {
            self.refuse(Foul::Repeat(square));
        } else if self.battle.turn() != Some(self.viewer) || !self.called.is_empty() {
            // A distant player can take long, and then a second shot is a change of mind.
            let keeps_others = !self.is_linked();
            self.called.retain(|&other| keeps_others && other != square);
            self.called.push_back(square);
        } else if let Err(foul) = self.fire(self.viewer, square) {
            self.refuse(foul);
        }
    }

    pub(super) fn fire(&mut self, seat: Seat, square: Square) -> Result<(), Foul> {
        self.battle.fire(seat, square)?;
        if self.battle.unanswered().is_none() {
            self.show_answer();
        }
        Ok(())
    }

    fn show_answer(&mut self) {
        let Some((seat, shot)) = self.last_shot() else { return };
        self.since_shot = 0;
        self.note_last_shot();
        self.sound(Sound::Shot(shot.answer));
        if let Some(winner) = self.battle.winner() {
            self.sound(if self.is_defeat(winner) { Sound::Defeat } else { Sound::Victory });
            self.dialog = None;
            self.notice = None;
            self.called.clear();
            self.enter(Phase::Over);
            self.discard_save();
        } else if self.rules == Rules::Original && seat == self.viewer && self.is_human(seat) {
            self.enter(Phase::Report);
        }
    }

    pub(super) fn note_last_shot(&mut self) {
        if let Some((seat, _)) = self.last_shot() {
            self.note(Event::Shot(seat, self.battle.chart(seat).shots().len() - 1));
        }
    }

    pub(super) fn refuse(&mut self, reason: impl Display) {
        self.notice = Some(Notice { text: sentence(reason), is_refusal: true });
        self.note(Event::Refused);
        self.sound(Sound::Refused);
    }

    pub(super) fn tell(&mut self, text: &str) {
        self.notice = Some(Notice { text: text.to_owned(), is_refusal: false });
    }

    pub(super) fn sound(&mut self, sound: Sound) {
        if !self.sounds.contains(&sound) {
            self.sounds.push(sound);
        }
    }
}
