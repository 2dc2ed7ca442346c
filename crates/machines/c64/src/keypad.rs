//! The keyboard that a touch screen shows, the keys that a program reads, and those of a paste.

use typein_core::{Cap, Key, Keypad, KeysRead, Position};
use typein_listing::{Comparisons, Constant};

use crate::board::keyboard::{self, SHIFT};
use crate::listing::escapes;
use crate::{charset, petscii};

const LETTERS: [&str; 6] = [
    "\" ( ) = ; || : + - * /",
    "1 2 3 4 5 || 6 7 8 9 0",
    "q w e r t || y u i o p",
    "a s d f g || h j k l delete",
    "shift z x c v || b n m , .",
    "break×3 alt×3 space×4 || left×2 up×2 down×2 right×2 enter×3",
];
const OTHERS: [&str; 6] = [
    "f1 f2 f3 f4 || f5 f6 f7 f8",
    "1 2 3 4 5 || 6 7 8 9 0",
    "! # $ % & || ' < > ? @",
    "[ ] \\ ^ _ || ~ insert×2 delete×2",
    "shift ctrl || home clear `",
    "break×3 alt×3 space×4 || left×2 up×2 down×2 right×2 enter×3",
];
const COLOURS: [&str; 16] = [
    "blk", "wht", "red", "cyn", "pur", "grn", "blu", "yel", "orng", "brn", "lred", "gry1", "gry2",
    "lgrn", "lblu", "gry3",
];

pub fn pages(held: &[Key]) -> Vec<Keypad> {
    let modifiers = held.iter().fold(0, |all, &key| all | keyboard::modifier(key));
    let cap = |word: &str| Some(cap(word.parse().ok()?, modifiers));
    vec![Keypad::new("ABC", &LETTERS, cap), Keypad::new("#$%", &OTHERS, cap)]
}

fn cap(key: Key, modifiers: u8) -> Cap {
    let label = match key {
        Key::Break => "stop",
        Key::Alt => "C=",
        Key::Insert => "inst",
        Key::Clear => "clr",
        Key::Char('`') => "restore",
        Key::Char('!'..) => return typing_cap(key, modifiers),
        _ => return Cap::plain(key),
    };
    Cap::new(key, label)
}

fn typing_cap(key: Key, modifiers: u8) -> Cap {
    let plain = keyboard::code(key).unwrap_or_default();
    let code =
        if keyboard::is_plain(plain) { keyboard::modified(plain, modifiers) } else { Some(plain) };
    let named = |label: &str| Cap::new(key, label);
    let code = match code {
        Some(petscii::REVERSE_ON) => return named("rvs"),
        Some(petscii::REVERSE_OFF) => return named("off"),
        Some(code) if !petscii::is_control(code) => code,
        _ => {
            let colour = petscii::COLOURS.iter().position(|&known| Some(known) == code);
            return colour.map_or(Cap::plain(key), |colour| named(COLOURS[colour]));
        }
    };
    let shown = petscii::screen_code(code);
    let character = charset::character(shown);
    // As on a PC, Shift has already made its mark on any character but a letter.
    let is_spent = modifiers == SHIFT && !plain.is_ascii_alphabetic();
    let typed = if is_spent { Key::Char(charset::exact_character(shown)) } else { key };
    let glyph = (code >= petscii::SHIFTED).then(|| charset::glyph(shown));
    Cap { key: typed, glyph, ..named(&character.to_string()) }
}

pub fn keys_read(lines: &[(Position, String)]) -> KeysRead {
    let program = Comparisons::new(lines.iter().map(|(_, text)| text.as_str()));
    let typed = program.read_by("GET").into_iter().flat_map(|name| program.with(name));
    let typed = typed.filter_map(|constant| match constant {
        Constant::Number(code) => key_typing(code.try_into().ok()?),
        Constant::Text(text) => key_spelt(&text),
    });
    let held = ["PEEK(197)", "PEEK(203)"].into_iter().flat_map(|reading| program.with(reading));
    let held = held.filter_map(|constant| match constant {
        Constant::Number(number @ ..64) => key_typing(keyboard::plain_code(number as u8)),
        _ => None,
    });
    let joysticks = ["56320", "56321"].into_iter().filter(|port| program.mentions(port)).count();
    KeysRead { keys: typed.chain(held).collect(), joysticks }
}

fn key_spelt(text: &str) -> Option<Key> {
    let [only] = keystrokes(text)[..] else { return None };
    key_typing(keyboard::code(only)?)
}

/// An escape such as `{clr}` types its code.
pub fn keystrokes(text: &str) -> Vec<Key> {
    let mut keys = Vec::new();
    for (index, piece) in text.split('{').enumerate() {
        let braced = piece.split_once('}').filter(|_| index > 0);
        match braced.and_then(|(inside, rest)| Some((escapes::parse(inside)?, rest))) {
            Some((escape, rest)) => {
                keys.extend(std::iter::repeat_n(keyboard::key_of_code(escape.code), escape.count));
                keys.extend(rest.chars().map(Key::typing));
            }
            // The machine has no braces, so what was not understood shows in brackets.
            None => {
                keys.extend((index > 0).then_some(Key::Char('[')));
                keys.extend(piece.replace('}', "]").chars().map(Key::typing));
            }
        }
    }
    keys
}

fn key_typing(code: u8) -> Option<Key> {
    let named = [Key::Enter, Key::Up, Key::Down, Key::Left, Key::Right, Key::Delete, Key::Home];
    let mut keys = (' '..='_').map(Key::Char).chain(named).chain((1..=8).map(Key::Function));
    keys.find(|&key| keyboard::code(key) == Some(code)).map(Key::lowercase)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_caps_show_what_they_type_with_a_shift() {
        let second_digit = |held: &[Key]| pages(held)[0].rows[1][0][1].clone();
        assert_eq!(second_digit(&[]).label, "2");
        assert_eq!(second_digit(&[Key::Shift]).key, Key::Char('"'));
        assert_eq!(second_digit(&[Key::Ctrl]).label, "wht");
        let spade = pages(&[Key::Shift])[0].rows[3][0][0].clone();
        assert_eq!((spade.key, &*spade.label, spade.glyph.is_some()), (Key::Char('a'), "♠", true));
    }

    #[test]
    fn every_character_has_a_cap() {
        let codes: Vec<_> =
            pages(&[]).iter().flat_map(Keypad::caps).map(|cap| keyboard::code(cap.key)).collect();
        assert!((b' '..=b'_').all(|code| codes.contains(&Some(code))));
    }

    #[test]
    fn the_keys_of_a_program_are_found() {
        let line =
            r#"10 GET K$:IF K$="W" OR K$="{left}" OR K$=CHR$(133) OR PEEK(197)=60 THEN J=56320"#;
        let found = keys_read(&[(Position { program: None, line: 10, statement: 1 }, line.into())]);
        let keys = vec![Key::Char('w'), Key::Left, Key::Function(1), Key::SPACE];
        assert_eq!(found, KeysRead { keys, joysticks: 1 });
    }
}
