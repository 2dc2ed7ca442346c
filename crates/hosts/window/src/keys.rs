//! winit's names for keys, as ours.

use typein_core::Key;
use winit::keyboard::{Key as Logical, KeyCode, NamedKey, PhysicalKey};

/// The keys of a US keyboard that type, row by row, with what they type.
#[rustfmt::skip]
const US_ROWS: [(&[KeyCode], &str); 4] = {
    use KeyCode::*;
    [
        (&[Backquote, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0, Minus, Equal], "`1234567890-="),
        (&[KeyQ, KeyW, KeyE, KeyR, KeyT, KeyY, KeyU, KeyI, KeyO, KeyP, BracketLeft, BracketRight, Backslash], "qwertyuiop[]\\"),
        (&[KeyA, KeyS, KeyD, KeyF, KeyG, KeyH, KeyJ, KeyK, KeyL, Semicolon, Quote], "asdfghjkl;'"),
        (&[KeyZ, KeyX, KeyC, KeyV, KeyB, KeyN, KeyM, Comma, Period, Slash], "zxcvbnm,./"),
    ]
};

const FUNCTION_KEYS: [NamedKey; 12] = {
    use NamedKey::*;
    [F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12]
};

/// What a key means under the user's layout.
pub fn meaning(logical: &Logical) -> Option<Key> {
    match logical {
        Logical::Character(text) => text.parse().ok().map(Key::Char),
        Logical::Named(name) => named(*name),
        Logical::Dead(_) | Logical::Unidentified(_) => None,
    }
}

/// What a US keyboard types with the key in this place.
pub fn us_place(physical: PhysicalKey) -> Option<Key> {
    let mut keys = US_ROWS.iter().flat_map(|(codes, typed)| codes.iter().zip(typed.chars()));
    keys.find(|(code, _)| physical == **code).map(|(_, character)| Key::Char(character))
}

fn named(name: NamedKey) -> Option<Key> {
    Some(match name {
        NamedKey::Space => Key::SPACE,
        NamedKey::Enter => Key::Enter,
        NamedKey::ArrowUp => Key::Up,
        NamedKey::ArrowDown => Key::Down,
        NamedKey::ArrowLeft => Key::Left,
        NamedKey::ArrowRight => Key::Right,
        NamedKey::Backspace | NamedKey::Delete => Key::Delete,
        NamedKey::Insert => Key::Insert,
        NamedKey::Escape => Key::Escape,
        NamedKey::Tab => Key::Tab,
        NamedKey::Home => Key::Home,
        NamedKey::End => Key::End,
        NamedKey::PageUp => Key::PageUp,
        NamedKey::PageDown => Key::PageDown,
        NamedKey::Shift => Key::Shift,
        NamedKey::Control => Key::Ctrl,
        NamedKey::Alt => Key::Alt,
        NamedKey::Pause => Key::Break,
        _ => Key::Function(FUNCTION_KEYS.iter().position(|key| *key == name)? as u8 + 1),
    })
}
