//! The keypad that a touch screen shows, and the keys that a program reads.

use typein_core::{Cap, CapKind, Key, Keypad, KeysRead, Position};
use typein_listing::{Comparisons, Constant};

use super::face::plain_label;
use crate::board::keypad::{self, ALPHA, KeyCap, SECOND};
use crate::editor::Shift;

/// By `getKey`'s codes. It is eight keys wide, for a phone, and the letters still run in order.
const ROWS: [&str; 7] = [
    "11 12 13 14 || 15 22 23 45",
    "41 42 43 51 || 52 53 54 55",
    "61 62 63 64 || 65 71 81 91",
    "32 33 44 101 || 72 73 74 75",
    "21 31 || 82 83 84 85",
    "25 || 92 93 94 95",
    "24 34 26 || 102 103 104 105",
];
/// Those that a PC has too.
const NAMED: [Key; 7] =
    [Key::Up, Key::Down, Key::Left, Key::Right, Key::Enter, Key::Delete, Key::Second];

pub fn pages(shift: Shift) -> Vec<Keypad> {
    vec![Keypad::new("Keys", &ROWS, |code| Some(cap(KeyCap::of(code.parse().ok()?)?, shift)))]
}

fn key_of(cap: &KeyCap) -> Key {
    let mut shared = NAMED.into_iter().chain(('0'..='9').map(Key::Char));
    shared.find(|&key| keypad::code(key) == Some(cap.code)).unwrap_or(cap.drawn_key())
}

fn cap(own: &KeyCap, shift: Shift) -> Cap {
    let plain = Cap::plain(key_of(own));
    let (label, kind) = match (shift, own.letter) {
        (Shift::Second, _) if own.code == SECOND => (own.face.to_lowercase(), CapKind::Lit),
        (Shift::Alpha | Shift::AlphaLock, _) if own.code == ALPHA => {
            (own.face.to_lowercase(), CapKind::Lit)
        }
        (Shift::Second, _) if own.second.len() > 1 && own.second.is_ascii() => {
            (plain_label(own.second).to_lowercase(), CapKind::Letter)
        }
        (Shift::Second, _) if !own.second.is_empty() => (plain_label(own.second), CapKind::Letter),
        (Shift::Alpha | Shift::AlphaLock, Some(letter)) => {
            (Cap::plain(Key::Char(letter)).label, CapKind::Letter)
        }
        _ if NAMED.contains(&plain.key) => return plain,
        _ if plain.key != own.drawn_key() => (plain.label.clone(), CapKind::Letter),
        _ if own.letter.is_some() => (own.face.to_lowercase(), CapKind::Sign),
        _ => (own.face.to_lowercase(), CapKind::Command),
    };
    Cap { label, kind, ..plain }
}

pub fn keys_read(lines: &[(Position, String)]) -> KeysRead {
    let program = Comparisons::new(lines.iter().map(|(_, text)| text.as_str()));
    let readings = ["GETKEY", "ANS"].into_iter().filter(|_| program.mentions("GETKEY"));
    let keys = readings.flat_map(|reading| program.with(reading)).filter_map(|constant| {
        let Constant::Number(code) = constant else { return None };
        KeyCap::of(code.try_into().ok()?).map(key_of)
    });
    KeysRead { keys: keys.collect(), joysticks: 0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_has_a_cap() {
        let mut codes: Vec<_> =
            pages(Shift::None)[0].caps().filter_map(|cap| keypad::code(cap.key)).collect();
        codes.sort_unstable();
        assert_eq!(codes, keypad::KEYS.map(|cap| cap.code));
    }
}
