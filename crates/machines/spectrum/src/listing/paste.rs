//! The keys that type a pasted listing.

use typein_core::Key;

use super::escapes;
use crate::board::{font, layout};
use crate::token::{self, control};

/// An escape such as `\a` or `\{INK 2}` types its code. One that no key gives is typed as it stands.
pub fn keystrokes(text: &str) -> Vec<Key> {
    let line = |line: &str| {
        let mut keys = Vec::new();
        let spelled = escapes::spell(line, false);
        if spelled.unknown.is_some() {
            return line.chars().map(Key::Char).collect();
        }
        let mut units = spelled.units.iter();
        while let Some(unit) = units.next() {
            let rest = units.by_ref().take(token::parameters(unit.code));
            let (codes, end) = rest.fold((vec![unit.code], unit.origin.end), |(codes, _), it| {
                ([codes, vec![it.code]].concat(), it.origin.end)
            });
            match codes[..] {
                [code @ b' '..=b'~'] => keys.push(Key::Char(font::character(code))),
                [code @ 0x7f..=0xff] => keys.push(layout::key_of_code(code)),
                [control::INK, colour @ ..8] => keys.push(layout::key_of_code(0x18 + colour)),
                [control::PAPER, colour @ ..8] => keys.push(layout::key_of_code(0x10 + colour)),
                [switch @ control::FLASH..=control::INVERSE, is_on @ ..2] => {
                    keys.push(layout::key_of_code(2 * (switch - control::FLASH) + is_on));
                }
                _ => keys.extend(line[unit.origin.start..end].chars().map(Key::Char)),
            }
        }
        keys
    };
    text.split('\n').map(line).collect::<Vec<Vec<Key>>>().join(&Key::Enter)
}
