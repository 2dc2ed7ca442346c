//! The keyboard that a touch screen shows, and the keys that a program reads.

use typein_core::{Cap, CapKind, Key, Keypad, KeysRead, Position};
use typein_listing::{Comparisons, Constant};

use crate::board::font;
use crate::board::layout::{self, EXTENDED_MODE, GRAPHICS_MODE, Matrix};
use crate::{Model, token};

const LETTERS: [&str; 6] = [
    "\" ( ) = ; || : + - * /",
    "1 2 3 4 5 || 6 7 8 9 0",
    "q w e r t || y u i o p",
    "a s d f g || h j k l delete",
    "shift z x c v || b n m , .",
    "break×3 alt×3 space×4 || left×2 up×2 down×2 right×2 enter×3",
];
const OTHERS: [&str; 6] = [
    "tab f2 || f3 f4",
    "1 2 3 4 5 || 6 7 8 9 0",
    "! @ # $ % || & ' _ £ ?",
    "< > ^ [ ] || { } delete×3",
    "shift×3 ~ | || \\ ©",
    "break×3 alt×3 space×4 || left×2 up×2 down×2 right×2 enter×3",
];
const COLOURS: [&str; 8] = ["blk", "blue", "red", "mag", "grn", "cyan", "yel", "wht"];
const NAMED: [Key; 6] = [Key::Enter, Key::Up, Key::Down, Key::Left, Key::Right, Key::Delete];

/// `mode` is the system variable MODE.
pub fn pages(held: &[Key], mode: u8, model: Model) -> Vec<Keypad> {
    let shifts = Matrix(held.iter().fold(0, |all, &key| all | Matrix::chord(key).0));
    let cap = |word: &str| {
        let key = word.parse().ok()?;
        let lit = |label, is_lit| {
            let cap = Cap::new(key, label);
            Cap { kind: if is_lit { CapKind::Lit } else { cap.kind }, ..cap }
        };
        Some(match key {
            Key::Break => Cap::new(key, "break"),
            Key::Shift => Cap::new(key, "caps"),
            Key::Alt => Cap::new(key, "sym"),
            Key::Tab => Cap::new(key, "edit"),
            Key::Function(2) => Cap::new(key, "caps lock"),
            Key::Function(3) => lit("graphics", mode == GRAPHICS_MODE),
            Key::Function(4) => lit("extend", mode == EXTENDED_MODE),
            Key::Char(main @ ('0'..='9' | 'a'..='z')) => main_cap(main, shifts, mode, model),
            _ => Cap::plain(key),
        })
    };
    vec![Keypad::new("ABC", &LETTERS, cap), Keypad::new("#$%", &OTHERS, cap)]
}

fn main_cap(main: char, shifts: Matrix, mode: u8, model: Model) -> Cap {
    let code = shifts.decode(main.to_ascii_uppercase() as u8, mode, false);
    // As on a PC, Shift has already made its mark on the key.
    let is_spent = shifts == Matrix::CAPS && mode == 0;
    let key = key_typing(code).filter(|_| is_spent).unwrap_or(Key::Char(main));
    let label = match code {
        0x10..=0x1f => COLOURS[usize::from(code % 8)].to_owned(),
        0x20..=0x7f => font::character(code).to_string(),
        0x80..=0x8f => font::BLOCKS[usize::from(code % 16)].to_string(),
        _ => token::spelling(code, model).map_or(Cap::plain(key).label, str::to_lowercase),
    };
    let glyph = (0x80..=0x8f).contains(&code).then(|| font::block(code));
    Cap { key, glyph, ..Cap::new(Key::Char(main), label) }
}

fn key_typing(code: u8) -> Option<Key> {
    let mut keys = (' '..='~').map(Key::Char).chain(NAMED);
    keys.find(|&key| layout::typed_code(key) == Some(code))
}

pub fn keys_read(lines: &[(Position, String)]) -> KeysRead {
    let program = Comparisons::new(lines.iter().map(|(_, text)| text.as_str()));
    let typed = ["INKEY$", "PEEK23560"].into_iter().flat_map(|reading| program.with(reading));
    let mut keys: Vec<_> = typed
        .filter_map(|constant| match constant {
            Constant::Number(code) => key_typing(code.try_into().ok()?),
            Constant::Text(text) => text.parse().ok().map(Key::Char),
        })
        .collect();
    for half_row in 0..8 {
        let port = !(0x100u16 << half_row) - 1;
        for constant in program.with(&format!("IN{port}")) {
            let Constant::Number(levels) = constant else { continue };
            let down = Matrix(u64::from(!levels & 0x1f) << (5 * half_row));
            keys.extend(down.main_key().and_then(key_typing));
        }
    }
    let second_stick = usize::from(program.mentions("STICK(1,2)"));
    let has_stick = ["IN31", "STICK"].into_iter().any(|reading| program.mentions(reading));
    let keys = keys.into_iter().map(Key::lowercase).collect();
    KeysRead { keys, joysticks: usize::from(has_stick) + second_stick }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_caps_follow_the_shifts_and_the_mode() {
        let p = |held: &[Key], mode| pages(held, mode, Model::Spectrum)[0].rows[2][1][4].clone();
        assert_eq!(p(&[], 0).label, "p");
        assert_eq!(p(&[Key::Shift], 0).key, Key::Char('P'));
        assert_eq!(p(&[Key::Alt], 0).label, "\"");
        assert_eq!(p(&[], EXTENDED_MODE).label, "tab");
    }

    #[test]
    fn the_keys_of_a_program_are_found() {
        let line =
            r#"10 LET b=b+(IN 63486=29)-(IN 61438=190): IF INKEY$="q" OR PEEK 23560=9 THEN STOP"#;
        let found = keys_read(&[(Position { program: None, line: 10, statement: 1 }, line.into())]);
        let keys = vec![Key::Char('q'), Key::Right, Key::Char('2'), Key::Char('0')];
        assert_eq!(found, KeysRead { keys, joysticks: 0 });
    }
}
