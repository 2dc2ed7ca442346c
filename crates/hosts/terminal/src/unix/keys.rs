//! Which key a character or an escape sequence stands for: xterm's codes, and kitty's protocol.

use typein_core::{Key, KeyAction, KeyEvent};

const SHIFT: u32 = 1;
const ALT: u32 = 2;
const CTRL: u32 = 4;
/// Super, Hyper and Meta, whose shortcuts belong to the desktop.
const DESKTOP: u32 = 8 | 16 | 32;
const CAPS_LOCK: u32 = 64;

/// Kitty numbers the keys that type nothing in Unicode's private use area, the keypad from here.
const FIRST_KEYPAD_CODE: u32 = 57399;
const KEYPAD: &str = "0123456789./*-+\r=,";

pub fn press(key: Key) -> KeyEvent {
    KeyEvent::new(key, KeyAction::Press)
}

/// The key that sends a character outside any sequence.
pub fn typed(character: char) -> KeyEvent {
    let with_ctrl = |character| KeyEvent { ctrl: true, ..press(Key::Char(character)) };
    match (numbered(character.into()), character) {
        (Some(key), _) => KeyEvent { shift: character.is_uppercase(), ..press(key) },
        (None, '\0') => with_ctrl(' '),
        (None, ..' ') => with_ctrl(char::from(character as u8 + b'@').to_ascii_lowercase()),
        (None, _) => press(Key::Char(character)),
    }
}

/// The keys of `ESC [ code:shifted:place ; modifiers:action ; text last`, where any number may be
/// missing. There are several if an input method has composed a text.
pub fn sequence(groups: &[Vec<u32>], last: u8) -> Vec<KeyEvent> {
    let number = |group: usize, index: usize| {
        groups.get(group).and_then(|numbers| numbers.get(index)).copied().unwrap_or(0)
    };
    let modifiers = number(1, 0).saturating_sub(1);
    let held = |mask: u32| modifiers & mask != 0;
    let action = match number(1, 1) {
        2 => KeyAction::Repeat,
        3 => KeyAction::Release,
        _ => KeyAction::Press,
    };
    if held(DESKTOP) && action != KeyAction::Release {
        return Vec::new();
    }
    let plain = match last {
        b'u' => numbered(number(0, 0)),
        b'~' => numbered_with_tilde(number(0, 0)),
        letter => lettered(letter),
    };
    let place = numbered(number(0, 2)).or(plain);
    let event = |key: Key| KeyEvent {
        key,
        place: place.unwrap_or(key).lowercase(),
        action,
        ctrl: held(CTRL),
        alt: held(ALT),
        shift: held(SHIFT) || last == b'Z',
    };
    let text = groups.get(2).filter(|_| last == b'u').into_iter().flatten();
    let keys: Vec<KeyEvent> = text.filter_map(|&code| numbered(code)).map(event).collect();
    if !keys.is_empty() {
        return keys;
    }
    let capital = |key| match key {
        Key::Char(letter) if held(SHIFT | CAPS_LOCK) => Key::Char(letter.to_ascii_uppercase()),
        other => other,
    };
    let shifted = numbered(number(0, 1)).filter(|_| held(SHIFT));
    shifted.or(plain.map(capital)).map(event).into_iter().collect()
}

fn numbered(code: u32) -> Option<Key> {
    Some(match code {
        8 | 127 => Key::Delete,
        9 => Key::Tab,
        10 | 13 => Key::Enter,
        27 => Key::Escape,
        57362 => Key::Break,
        FIRST_KEYPAD_CODE..=57416 => {
            numbered(KEYPAD.as_bytes()[(code - FIRST_KEYPAD_CODE) as usize].into())?
        }
        57417 => Key::Left,
        57418 => Key::Right,
        57419 => Key::Up,
        57420 => Key::Down,
        57421 => Key::PageUp,
        57422 => Key::PageDown,
        57423 => Key::Home,
        57424 => Key::End,
        57425 => Key::Insert,
        57426 => Key::Delete,
        57441 | 57447 => Key::Shift,
        57442 | 57448 => Key::Ctrl,
        57443 | 57449 => Key::Alt,
        0..0x20 | 0xe000..=0xf8ff => return None,
        _ => Key::Char(char::from_u32(code)?),
    })
}

fn numbered_with_tilde(code: u32) -> Option<Key> {
    Some(match u8::try_from(code).ok()? {
        1 | 7 => Key::Home,
        2 => Key::Insert,
        3 => Key::Delete,
        4 | 8 => Key::End,
        5 => Key::PageUp,
        6 => Key::PageDown,
        // The VT220 left a gap between each group of function keys.
        code @ 11..=15 => Key::Function(code - 10),
        code @ 17..=21 => Key::Function(code - 11),
        code @ 23..=24 => Key::Function(code - 12),
        _ => return None,
    })
}

fn lettered(letter: u8) -> Option<Key> {
    Some(match letter {
        b'A' => Key::Up,
        b'B' => Key::Down,
        b'C' => Key::Right,
        b'D' => Key::Left,
        b'F' => Key::End,
        b'H' => Key::Home,
        b'M' => Key::Enter,
        b'P'..=b'S' => Key::Function(letter - b'P' + 1),
        b'Z' => Key::Tab,
        _ => return None,
    })
}
