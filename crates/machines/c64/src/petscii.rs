//! PETSCII, which PRINT takes, and screen codes, which POKE takes.

use crate::charset;

pub const STOP: u8 = 3;
pub const LOCK_CASE: u8 = 8;
pub const UNLOCK_CASE: u8 = 9;
pub const LINE_FEED: u8 = 10;
pub const RETURN: u8 = 13;
pub const LOWER_CASE: u8 = 14;
pub const DOWN: u8 = 17;
pub const REVERSE_ON: u8 = 18;
pub const HOME: u8 = 19;
pub const DELETE: u8 = 20;
pub const RIGHT: u8 = 29;
pub const RUN: u8 = 131;
pub const SHIFT_RETURN: u8 = 141;
pub const UPPER_CASE: u8 = 142;
pub const UP: u8 = 145;
pub const REVERSE_OFF: u8 = 146;
pub const CLEAR: u8 = 147;
pub const INSERT: u8 = 148;
pub const LEFT: u8 = 157;
pub const PI: u8 = 255;

/// The code that selects each colour, by colour number.
pub const COLOURS: [u8; 16] =
    [144, 5, 28, 159, 156, 30, 31, 158, 129, 149, 150, 151, 152, 153, 154, 155];

/// The bit that Shift adds to a letter or a control code.
pub const SHIFTED: u8 = 0x80;

/// The bit of a screen code that swaps ink and paper.
pub const REVERSED: u8 = 0x80;

pub const fn is_control(code: u8) -> bool {
    code & 0x7f < b' '
}

/// What printing a code leaves in screen memory; for a control code, what it leaves inside quotes.
pub const fn screen_code(code: u8) -> u8 {
    match code {
        0..=31 => code | REVERSED,
        32..=95 => code & 0x3f,
        96..=127 => code - 32,
        128..=159 => code | 0x40,
        160..=254 => code & 0x7f | 0x40,
        PI => 94,
    }
}

/// What a screen code is read back as. Inside quotes, a reversed one is a control code.
pub const fn from_screen_code(code: u8, quoted: bool) -> u8 {
    let is_control = quoted && code & REVERSED != 0;
    let letter = if is_control || code & 0x20 != 0 { 0 } else { 0x40 };
    match code & 0x3f | (code & 0x40) << 1 | letter {
        0xde => PI,
        other => other,
    }
}

/// The code that shows as a character; letters of either case give the unshifted one.
pub fn from_character(character: char) -> Option<u8> {
    match character {
        ' '..='_' | 'a'..='z' => Some(character.to_ascii_uppercase() as u8),
        '|' => from_character('│'),
        '~' | 'Π' | '∏' => Some(PI),
        '•' => from_character('●'),
        '◆' => from_character('♦'),
        _ => charset::code_of(character).map(|code| from_screen_code(code, false)),
    }
}

/// A name or a word as plain text, for a message or for `--program`.
pub fn readable(name: &[u8]) -> String {
    let character = |&byte: &u8| match byte {
        b' '..=b'_' => char::from(byte),
        0xc1..=0xda => char::from(byte & 0x7f),
        _ => '?',
    };
    name.iter().map(character).collect()
}
