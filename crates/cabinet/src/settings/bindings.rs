//! Which key does what.

use typein_core::{Key, KeyLabels, Seat};
use typein_games::Game;
use typein_runtime::{Button, PadKeys};

use crate::widgets::key_label;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Paddle(Game, Seat, Button),
    Joystick(Button),
    Pause,
    Again,
    Quit,
    Menu,
    Rewind,
    Screenshot,
    FullScreen,
    Turbo,
    Latch,
    Step,
}

/// Keys that are in use at the same time; a table of the settings file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Squash,
    Pong,
    Games,
    Machines,
    Everywhere,
}

impl Group {
    pub const ALL: [Self; 5] =
        [Self::Squash, Self::Pong, Self::Games, Self::Machines, Self::Everywhere];

    pub fn name(self) -> &'static str {
        ["squash", "pong", "games", "machines", "everywhere"][self as usize]
    }

    fn overlaps(self, other: Self) -> bool {
        match (self, other) {
            (Self::Everywhere, _) | (_, Self::Everywhere) => true,
            (Self::Games, another) | (another, Self::Games) => another != Self::Machines,
            _ => self == other,
        }
    }
}

pub struct Binding {
    pub action: Action,
    pub group: Group,
    /// Its name in the settings file, which may not change.
    pub name: &'static str,
    pub label: &'static str,
    default: Key,
}

const fn bind(
    group: Group,
    action: Action,
    name: &'static str,
    label: &'static str,
    default: Key,
) -> Binding {
    Binding { action, group, name, label, default }
}

#[rustfmt::skip]
pub const ACTIONS: [Binding; 27] = {
    use Action::{Joystick, Paddle};
    use Button::{Down, Fire, Left, Right, Up};
    use Game::{Pong, Squash};
    use Seat::{One, Two};
    [
        bind(Group::Squash, Paddle(Squash, One, Left), "one_left", "Player 1 left", Key::Char('1')),
        bind(Group::Squash, Paddle(Squash, One, Right), "one_right", "Player 1 right", Key::Char('2')),
        bind(Group::Squash, Paddle(Squash, Two, Left), "two_left", "Player 2 left", Key::Char('9')),
        bind(Group::Squash, Paddle(Squash, Two, Right), "two_right", "Player 2 right", Key::Char('0')),
        bind(Group::Pong, Paddle(Pong, One, Up), "one_up", "Player 1 up", Key::Char('w')),
        bind(Group::Pong, Paddle(Pong, One, Down), "one_down", "Player 1 down", Key::Char('s')),
        bind(Group::Pong, Paddle(Pong, One, Left), "one_left", "Player 1 left", Key::Char('a')),
        bind(Group::Pong, Paddle(Pong, One, Right), "one_right", "Player 1 right", Key::Char('d')),
        bind(Group::Pong, Paddle(Pong, Two, Up), "two_up", "Player 2 up", Key::Up),
        bind(Group::Pong, Paddle(Pong, Two, Down), "two_down", "Player 2 down", Key::Down),
        bind(Group::Pong, Paddle(Pong, Two, Left), "two_left", "Player 2 left", Key::Left),
        bind(Group::Pong, Paddle(Pong, Two, Right), "two_right", "Player 2 right", Key::Right),
        bind(Group::Games, Action::Pause, "pause", "Pause", Key::Char('p')),
        bind(Group::Games, Action::Again, "again", "Play again (Squash, Pong)", Key::Char('r')),
        bind(Group::Games, Action::Quit, "quit", "Quit (Squash, Pong)", Key::Char('q')),
        bind(Group::Machines, Joystick(Up), "joystick_up", "Joystick up", Key::Up),
        bind(Group::Machines, Joystick(Down), "joystick_down", "Joystick down", Key::Down),
        bind(Group::Machines, Joystick(Left), "joystick_left", "Joystick left", Key::Left),
        bind(Group::Machines, Joystick(Right), "joystick_right", "Joystick right", Key::Right),
        bind(Group::Machines, Joystick(Fire), "joystick_fire", "Joystick fire", Key::SPACE),
        bind(Group::Machines, Action::Turbo, "turbo", "Turbo on or off", Key::PageDown),
        bind(Group::Machines, Action::Latch, "latch", "Latch keys on or off", Key::Function(10)),
        bind(Group::Machines, Action::Step, "step", "Stop and step", Key::End),
        bind(Group::Everywhere, Action::Menu, "menu", "Menu", Key::Function(9)),
        bind(Group::Everywhere, Action::Rewind, "rewind", "Rewind", Key::PageUp),
        bind(Group::Everywhere, Action::FullScreen, "full_screen", "Full screen", Key::Function(11)),
        bind(Group::Everywhere, Action::Screenshot, "screenshot", "Screenshot", Key::Function(12)),
    ]
};

/// A key for each of [`ACTIONS`], in its order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings(pub(crate) [Key; ACTIONS.len()]);

impl Default for Bindings {
    fn default() -> Self {
        Self(ACTIONS.map(|binding| binding.default))
    }
}

impl Bindings {
    fn pairs(&self) -> impl Iterator<Item = (Action, Key)> {
        ACTIONS.iter().map(|binding| binding.action).zip(self.0)
    }

    fn find(&self, action: Action) -> Option<Key> {
        self.pairs().find(|(bound, _)| *bound == action).map(|(_, key)| key)
    }

    /// Escape, which can be bound to nothing, for a paddle direction that a game lacks.
    pub fn key(&self, action: Action) -> Key {
        self.find(action).unwrap_or(Key::Escape)
    }

    pub fn label(&self, action: Action) -> String {
        self.find(action).map(key_label).unwrap_or_default()
    }

    /// The first of `actions` that a key does.
    pub fn action(&self, key: Key, actions: &[Action]) -> Option<Action> {
        actions.iter().copied().find(|&action| self.key(action) == key)
    }

    pub fn pad_keys(&self, game: Game) -> PadKeys {
        let paddle = |(action, key)| match action {
            Action::Paddle(of, seat, button) if of == game => Some((key, seat, button)),
            _ => None,
        };
        self.pairs().filter_map(paddle).collect()
    }

    pub fn labels(&self, game: Game, seat: Seat) -> KeyLabels {
        let [up, down, left, right, _] =
            Button::ALL.map(|button| self.label(Action::Paddle(game, seat, button)));
        KeyLabels { up, down, left, right }
    }

    /// The index of another action that this key would also do, if it were given to `index`.
    pub(crate) fn clash(&self, index: usize, key: Key) -> Option<usize> {
        let is_rival =
            |&other: &usize| other != index && ACTIONS[other].group.overlaps(ACTIONS[index].group);
        (0..ACTIONS.len()).filter(is_rival).find(|&other| self.0[other] == key)
    }

    /// Gives a key to an action. One that had it gets this action's old key; if that cannot be,
    /// nothing changes and its index is returned.
    pub(crate) fn rebind(&mut self, index: usize, key: Key) -> Result<(), usize> {
        let mut changed = self.clone();
        changed.0[index] = key;
        if let Some(rival) = self.clash(index, key) {
            changed.0[rival] = self.0[index];
            if changed.clash(rival, self.0[index]).or(changed.clash(index, key)).is_some() {
                return Err(rival);
            }
        }
        *self = changed;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_default_key_does_two_things_at_once() {
        let keys = Bindings::default();
        assert!((0..ACTIONS.len()).all(|index| keys.clash(index, keys.0[index]).is_none()));
    }

    #[test]
    fn taking_a_key_in_use_swaps_the_two() {
        let mut keys = Bindings::default();
        keys.rebind(0, Key::Char('9')).unwrap();
        assert_eq!((keys.0[0], keys.0[2]), (Key::Char('9'), Key::Char('1')));
    }
}
