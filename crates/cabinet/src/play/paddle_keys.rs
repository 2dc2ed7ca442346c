//! Steering paddles from a keyboard and gamepads.
//!
//! Where the host reports key releases, a paddle moves while its key is held. Elsewhere a held key
//! shows only as auto-repeat, which the other player's next key cuts off. So there a tap sets the
//! paddle going until a tap the other way stops it, and repeats change nothing.

use typein_core::{Cartridge, Event, Input, Key, KeyAction, Pad, Seat, View};
use typein_games::{Game, Role, Setup};
use typein_runtime::{Button, Observer, PadKey, Rig};

use crate::{Bindings, Context};

const ARROWS: [(Key, Button); 4] = [
    (Key::Up, Button::Up),
    (Key::Down, Button::Down),
    (Key::Left, Button::Left),
    (Key::Right, Button::Right),
];

#[derive(Clone, Copy, Debug)]
struct Hold {
    key: Key,
    seat: Seat,
    button: Button,
    latched: bool,
    /// The key is up, but a tick has yet to see it: the briefest tap still moves the paddle.
    released: bool,
    seen: bool,
}

#[derive(Clone, Debug)]
pub struct PaddleKeys {
    game: Game,
    /// The seats that are played here.
    seats: Vec<Seat>,
    holds: Vec<Hold>,
    gamepads: [Pad; 2],
    /// What the game was last told. A script's keys are left alone until a person's change.
    sent: [Pad; 2],
}

impl PaddleKeys {
    pub fn new(game: Game, seats: Vec<Seat>) -> Self {
        Self {
            game,
            seats,
            holds: Vec::new(),
            gamepads: Default::default(),
            sent: Default::default(),
        }
    }

    /// For the seats that people have.
    pub fn of_people(game: Game, setup: &Setup) -> Self {
        Self::new(
            game,
            Seat::BOTH
                .into_iter()
                .filter(|seat| setup.roles[seat.index()] == Role::Human)
                .collect(),
        )
    }

    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    /// Someone who plays alone may use either seat's keys, the arrows, or any gamepad.
    fn owner(&self, seat: Seat) -> Seat {
        if let [only] = self.seats[..] { only } else { seat }
    }

    fn bound_keys(&self, context: &Context) -> Vec<PadKey> {
        let mut keys = context.settings.keys.pad_keys(self.game);
        if self.seats.len() == 1 && self.game.has_paddles() {
            keys.extend(ARROWS.map(|(key, button)| (key, Seat::One, button)));
        }
        keys
    }

    /// Says whether the event was one of steering.
    pub fn handle(&mut self, event: &Event, context: &Context) -> bool {
        let key = match *event {
            Event::Pad(seat, pad) => {
                self.gamepads[seat.index()] = pad;
                return true;
            }
            Event::Key(key) => key,
            _ => return false,
        };
        let Some(&(_, seat, button)) =
            self.bound_keys(context).iter().find(|(bound, ..)| *bound == key.place)
        else {
            return false;
        };
        let seat = self.owner(seat);
        let latched = !context.abilities.key_releases;
        if key.action == KeyAction::Release {
            self.holds
                .iter_mut()
                .filter(|hold| hold.key == key.place)
                .for_each(|hold| hold.released = true);
            self.holds.retain(|hold| !(hold.released && hold.seen));
            return true;
        }
        self.holds.retain(|hold| hold.key != key.place);
        let held = self.holds.len();
        self.holds.retain(|hold| {
            !(latched && hold.seat == seat && Some(hold.button) == button.opposite())
        });
        if self.holds.len() == held {
            self.holds.push(Hold {
                key: key.place,
                seat,
                button,
                latched,
                released: false,
                seen: false,
            });
        }
        true
    }

    /// What a seat holds for the coming tick.
    fn pad(&mut self, seat: Seat, game: &dyn Cartridge) -> Pad {
        let bit = |hold: &Hold| 1 << hold.button as u8;
        self.holds
            .retain(|hold| !hold.latched || game.can_move(hold.seat, Pad::from_bits(bit(hold))));
        let gamepads = Seat::BOTH.into_iter().filter(|&of| self.owner(of) == seat);
        let mut bits = gamepads.fold(0, |bits, of| bits | self.gamepads[of.index()].to_bits());
        for hold in self.holds.iter_mut().filter(|hold| hold.seat == seat) {
            bits |= bit(hold);
            hold.seen = true;
        }
        self.holds.retain(|hold| !(hold.released && hold.seen));
        Pad::from_bits(bits)
    }

    /// Tells a game that has been rewound, or replaced, what is held now.
    pub fn resend(&self, rig: &mut Rig) {
        self.seats.iter().for_each(|&seat| rig.send(Input::Pad(seat, self.sent[seat.index()])));
    }

    pub fn let_go(&mut self) {
        self.holds.clear();
        self.gamepads = Default::default();
    }

    /// The view with these seats' keys named in it.
    pub fn label(&self, view: &View, keys: &Bindings) -> View {
        let labels = |seat| self.seats.contains(&seat).then(|| keys.labels(self.game, seat));
        View { keys: Seat::BOTH.map(labels), ..view.clone() }
    }

    /// Which way of steering is on, in a few words. Only terminals differ in that.
    pub fn mode(context: &Context) -> Option<String> {
        let mode = if context.abilities.key_releases {
            "Hold keys to move"
        } else {
            "Tap mode: tap to go, tap back to stop"
        };
        (!context.abilities.pixels).then(|| mode.to_owned())
    }
}

impl Observer for PaddleKeys {
    fn before_tick(&mut self, rig: &mut Rig) {
        for seat in Seat::BOTH {
            let pad = self.pad(seat, &*rig.cartridge);
            if self.seats.contains(&seat)
                && std::mem::replace(&mut self.sent[seat.index()], pad) != pad
            {
                rig.send(Input::Pad(seat, pad));
            }
        }
    }
}
