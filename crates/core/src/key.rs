//! Keys, and the names that key scripts and settings give them.

use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Key {
    /// The key that types this character. Space is one.
    Char(char),
    Enter,
    Up,
    Down,
    Left,
    Right,
    /// Backspace or Delete.
    Delete,
    Insert,
    Escape,
    Tab,
    Home,
    End,
    PageUp,
    PageDown,
    /// F1 to F12.
    Function(u8),
    Shift,
    Ctrl,
    Alt,
    /// RUN/STOP, BREAK or ON.
    Break,
    Symbol,
    Commodore,
    Second,
    Alpha,
    Clear,
    Mode,
}

const NAMES: [(&str, Key); 24] = [
    ("space", Key::SPACE),
    ("enter", Key::Enter),
    ("up", Key::Up),
    ("down", Key::Down),
    ("left", Key::Left),
    ("right", Key::Right),
    ("delete", Key::Delete),
    ("insert", Key::Insert),
    ("escape", Key::Escape),
    ("tab", Key::Tab),
    ("home", Key::Home),
    ("end", Key::End),
    ("page-up", Key::PageUp),
    ("page-down", Key::PageDown),
    ("shift", Key::Shift),
    ("ctrl", Key::Ctrl),
    ("alt", Key::Alt),
    ("break", Key::Break),
    ("symbol", Key::Symbol),
    ("commodore", Key::Commodore),
    ("2nd", Key::Second),
    ("alpha", Key::Alpha),
    ("clear", Key::Clear),
    ("mode", Key::Mode),
];

impl Key {
    pub const SPACE: Self = Self::Char(' ');

    /// The key that types a character of a text, line ends included.
    pub fn typing(character: char) -> Self {
        if character == '\n' { Self::Enter } else { Self::Char(character) }
    }

    /// The same key whatever Shift and Caps Lock do to a letter.
    pub fn lowercase(self) -> Self {
        match self {
            Self::Char(character) => Self::Char(character.to_ascii_lowercase()),
            other => other,
        }
    }

    pub fn is_modifier(self) -> bool {
        matches!(self, Self::Shift | Self::Ctrl | Self::Alt | Self::Symbol | Self::Commodore)
    }

    /// What is printed on it.
    pub fn label(self) -> String {
        let label = match self {
            Self::Up => "↑",
            Self::Down => "↓",
            Self::Left => "←",
            Self::Right => "→",
            Self::Escape => "Esc",
            Self::Delete => "Del",
            Self::PageUp => "PgUp",
            Self::PageDown => "PgDn",
            _ => return crate::text::capitalised(self),
        };
        label.to_owned()
    }

    /// The names of the keys that are neither characters nor function keys.
    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMES.iter().map(|(name, _)| *name)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no key is called {0:?}")]
pub struct UnknownKey(String);

impl FromStr for Key {
    type Err = UnknownKey;

    fn from_str(name: &str) -> Result<Self, UnknownKey> {
        if let Ok(character) = name.parse() {
            return Ok(Self::Char(character));
        }
        let lower = name.to_ascii_lowercase();
        let function = lower.strip_prefix('f').and_then(|number| number.parse().ok());
        let named = || NAMES.iter().find(|(known, _)| *known == lower).map(|(_, key)| *key);
        function
            .filter(|number| (1..=12).contains(number))
            .map(Self::Function)
            .or_else(named)
            .ok_or_else(|| UnknownKey(name.to_owned()))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (NAMES.iter().find(|(_, key)| key == self), self) {
            (Some((name, _)), _) => out.write_str(name),
            (None, Self::Function(number)) => write!(out, "f{number}"),
            (None, Self::Char(character)) => write!(out, "{character}"),
            (None, other) => write!(out, "{other:?}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_reads_back_as_itself() {
        for name in Key::names().chain(["f", "f1", "f12", "Q", "é"]) {
            assert_eq!(name.parse::<Key>().unwrap().to_string(), name);
        }
    }

    #[test]
    fn unknown_names_are_refused() {
        for name in ["", "f13", "f0", "entre"] {
            assert!(name.parse::<Key>().is_err(), "{name}");
        }
    }
}
