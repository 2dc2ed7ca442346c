//! Which key does what.

use std::sync::LazyLock;

use typein_core::{Key, KeyLabels, Seat};
use typein_games::{GAMES, Game};
use typein_runtime::{Button, PadKey, key_labels};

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
    Paddles(Game),
    Games,
    Machines,
    Everywhere,
}

impl Group {
    pub fn all() -> impl Iterator<Item = Self> {
        paddle_games().map(Self::Paddles).chain([Self::Games, Self::Machines, Self::Everywhere])
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Paddles(game) => game.name(),
            Self::Games => "games",
            Self::Machines => "machines",
            Self::Everywhere => "everywhere",
        }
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
    pub name: String,
    pub label: String,
    default: Key,
}

fn paddle_games() -> impl Iterator<Item = Game> {
    GAMES.iter().copied().filter(|game| game.has_paddles())
}

fn bind(group: Group, action: Action, name: &str, label: &str, default: Key) -> Binding {
    Binding { action, group, name: name.to_owned(), label: label.to_owned(), default }
}

fn bind_paddle(game: Game, (key, seat, button): PadKey) -> Binding {
    let name = format!("{}_{}", ["one", "two"][seat.index()], button.name());
    let label = format!("Player {} {}", seat.number(), button.name());
    bind(Group::Paddles(game), Action::Paddle(game, seat, button), &name, &label, key)
}

fn bind_joystick((button, key): (Button, Key)) -> Binding {
    let (name, label) =
        (format!("joystick_{}", button.name()), format!("Joystick {}", button.name()));
    bind(Group::Machines, Action::Joystick(button), &name, &label, key)
}

#[rustfmt::skip]
pub static ACTIONS: LazyLock<Vec<Binding>> = LazyLock::new(|| {
    let titles = paddle_games().map(|game| game.about().title).collect::<Vec<_>>().join(", ");
    let paddles = |game: Game| game.about().paddle_keys.iter().map(move |&key| bind_paddle(game, key));
    let joystick = Button::ALL.into_iter().zip([Key::Up, Key::Down, Key::Left, Key::Right, Key::SPACE]);
    let games = [
        bind(Group::Games, Action::Pause, "pause", "Pause", Key::Char('p')),
        bind(Group::Games, Action::Again, "again", &format!("Play again ({titles})"), Key::Char('r')),
        bind(Group::Games, Action::Quit, "quit", &format!("Quit ({titles})"), Key::Char('q')),
    ];
    let others = [
        bind(Group::Machines, Action::Turbo, "turbo", "Turbo on or off", Key::PageDown),
        bind(Group::Machines, Action::Latch, "latch", "Latch keys on or off", Key::Function(10)),
        bind(Group::Machines, Action::Step, "step", "Stop and step", Key::End),
        bind(Group::Everywhere, Action::Menu, "menu", "Menu", Key::Function(9)),
        bind(Group::Everywhere, Action::Rewind, "rewind", "Rewind", Key::PageUp),
        bind(Group::Everywhere, Action::FullScreen, "full_screen", "Full screen", Key::Function(11)),
        bind(Group::Everywhere, Action::Screenshot, "screenshot", "Screenshot", Key::Function(12)),
    ];
    paddle_games().flat_map(paddles).chain(games).chain(joystick.map(bind_joystick)).chain(others).collect()
});

/// A key for each of [`ACTIONS`], in its order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings(pub(crate) Vec<Key>);

impl Default for Bindings {
    fn default() -> Self {
        Self(ACTIONS.iter().map(|binding| binding.default).collect())
    }
}

impl Bindings {
    fn pairs(&self) -> impl Iterator<Item = (Action, Key)> {
        ACTIONS.iter().map(|binding| binding.action).zip(self.0.iter().copied())
    }

    fn find(&self, action: Action) -> Option<Key> {
        self.pairs().find(|(bound, _)| *bound == action).map(|(_, key)| key)
    }

    /// Escape, which can be bound to nothing, for a paddle direction that a game lacks.
    pub fn key(&self, action: Action) -> Key {
        self.find(action).unwrap_or(Key::Escape)
    }

    pub fn label(&self, action: Action) -> String {
        self.find(action).map(Key::label).unwrap_or_default()
    }

    /// The first of `actions` that a key does.
    pub fn action(&self, key: Key, actions: &[Action]) -> Option<Action> {
        actions.iter().copied().find(|&action| self.key(action) == key)
    }

    pub fn pad_keys(&self, game: Game) -> Vec<PadKey> {
        let paddle = |(action, key)| match action {
            Action::Paddle(of, seat, button) if of == game => Some((key, seat, button)),
            _ => None,
        };
        self.pairs().filter_map(paddle).collect()
    }

    pub fn labels(&self, game: Game, seat: Seat) -> KeyLabels {
        key_labels(&self.pad_keys(game), seat)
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
