//! The forty keys: where each lies in the matrix, what it types, and which PC key stands for it.

use typein_core::Key;

use super::font;
use crate::token::{self, *};

const CAPS_SHIFT: u8 = 0x01;
/// Also the code that both shifts give together.
pub const EXTEND: u8 = 0x0e;
const SYMBOL_SHIFT: u8 = EXTEND;

pub const CAPS_LOCK_KEY: u8 = 0x06;
pub const EDIT_KEY: u8 = 0x07;
pub const LEFT_KEY: u8 = 0x08;
pub const RIGHT_KEY: u8 = 0x09;
pub const DOWN_KEY: u8 = 0x0a;
pub const UP_KEY: u8 = 0x0b;
pub const DELETE_KEY: u8 = 0x0c;
pub const GRAPHICS_KEY: u8 = 0x0f;

/// The values of MODE.
pub const EXTENDED_MODE: u8 = 1;
pub const GRAPHICS_MODE: u8 = 2;

/// Eight half-rows of five, in the order of their address lines and data bits.
const KEYS: &[u8; 40] = b"\x01ZXCVASDFGQWERT1234509876POIUY\rLKJH \x0eMNB";

#[rustfmt::skip]
const SYMBOL_LETTERS: [u8; 26] = [
    STOP, b'*', b'?', STEP, AT_LEAST, TO, THEN, b'^', AT, b'-', b'+', b'=', b'.',
    b',', b';', b'"', AT_MOST, b'<', NOT, b'>', OR, b'/', UNEQUAL, 0x60, AND, b':',
];
#[rustfmt::skip]
const EXTENDED_LETTERS: [u8; 26] = [
    READ, BIN, LPRINT, DATA, TAN, SGN, ABS, SQR, CODE, VAL, LEN, USR, PI,
    INKEY, PEEK, TAB, SIN, INT, RESTORE, RND, CHR, LLIST, COS, EXP, STR, LN,
];
#[rustfmt::skip]
const EXTENDED_SHIFTED_LETTERS: [u8; 26] = [
    b'~', BRIGHT, PAPER, b'\\', ATN, b'{', b'}', CIRCLE, IN, VAL_STRING, SCREEN, ATTR, INVERSE,
    OVER, OUT, 0x7f, ASN, VERIFY, b'|', MERGE, b']', FLASH, ACS, INK, b'[', BEEP,
];
const SYMBOL_DIGITS: &[u8; 10] = b"_!@#$%&'()";
#[rustfmt::skip]
const CAPS_DIGITS: [u8; 10] =
    [DELETE_KEY, EDIT_KEY, CAPS_LOCK_KEY, 4, 5, LEFT_KEY, DOWN_KEY, UP_KEY, RIGHT_KEY, GRAPHICS_KEY];
const EXTENDED_DIGITS: [u8; 10] = [FORMAT, DEF_FN, FN, LINE, OPEN, CLOSE, MOVE, ERASE, POINT, CAT];

/// A set of keys, one bit each, in the order of [`KEYS`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Matrix(pub u64);

impl Matrix {
    pub const CAPS: Self = Self(1);
    pub const SYMBOL: Self = Self(1 << 36);
    pub const SPACE: Self = Self(1 << 35);
    pub const BREAK: Self = Self(1 | 1 << 35);

    fn of(keys: &[u8]) -> Self {
        let bits = keys.iter().filter_map(|key| KEYS.iter().position(|known| known == key));
        Self(bits.fold(0, |matrix, bit| matrix | 1 << bit))
    }

    #[inline]
    pub fn has(self, keys: Self) -> bool {
        self.0 & keys.0 == keys.0
    }

    /// The keys that do what a PC key does.
    pub fn chord(key: Key) -> Self {
        match key {
            Key::Shift => Self::CAPS,
            Key::Symbol | Key::Ctrl | Key::Alt => Self::SYMBOL,
            Key::Break | Key::Escape => Self::BREAK,
            _ => typed_code(key).map_or_else(Self::default, Self::typing),
        }
    }

    fn typing(code: u8) -> Self {
        let key_in = |table: &[u8], first: u8| {
            table.iter().position(|&known| known == code).map(|index| first + index as u8)
        };
        let symbol = key_in(&SYMBOL_LETTERS, b'A').or_else(|| key_in(SYMBOL_DIGITS, b'0'));
        match (symbol, key_in(&CAPS_DIGITS, b'0')) {
            (Some(key), _) => Self::of(&[SYMBOL_SHIFT, key]),
            (_, Some(key)) => Self::of(&[CAPS_SHIFT, key]),
            _ if code.is_ascii_uppercase() || code == EXTEND => Self::of(&[CAPS_SHIFT, code]),
            _ => Self::of(&[code.to_ascii_uppercase()]),
        }
    }

    /// The keys of the half-rows whose bits are clear in the high byte of a port's address.
    pub fn half_rows(self, selection: u8) -> u8 {
        let selected = (0..8).filter(|row| selection >> row & 1 == 0);
        selected.fold(0, |keys, row| keys | (self.0 >> (5 * row)) as u8 & 0x1f)
    }

    /// Whether it makes sense to the ROM: one key at most, with one shift at most.
    pub fn is_legible(self) -> bool {
        let count = self.0.count_ones();
        count < 2 || count == 2 && (self.has(Self::CAPS) || self.has(Self::SYMBOL))
    }

    /// The capital or digit on the key that is down, if there is just one besides a shift.
    pub fn main_key(self) -> Option<u8> {
        let others = self.0 & !Self::CAPS.0 & !Self::SYMBOL.0;
        let both_shifts = (self.has(Self::CAPS) && self.has(Self::SYMBOL)).then_some(EXTEND);
        let key = KEYS.get(others.trailing_zeros() as usize).copied().or(both_shifts);
        key.filter(|_| self.is_legible())
    }

    /// The number that the ROM's scan gives each key that is down, the highest first.
    pub fn key_numbers(self) -> impl Iterator<Item = u8> {
        (0..40).rev().filter(move |&number| self.0 >> bit_of_key_number(number) & 1 != 0)
    }

    pub fn of_key_numbers(numbers: [u8; 2]) -> Self {
        let known = numbers.into_iter().filter(|&number| usize::from(number) < KEYS.len());
        Self(known.fold(0, |matrix, number| matrix | 1 << bit_of_key_number(number)))
    }

    /// What a main key types with the shifts that are down.
    pub fn decode(self, key: u8, mode: u8, caps_lock: bool) -> u8 {
        let (caps, symbol) = (self.has(Self::CAPS), self.has(Self::SYMBOL));
        let shifted = caps || symbol;
        let (letter, digit) = (key.wrapping_sub(b'A'), key.wrapping_sub(b'0'));
        match (key, mode) {
            (b'A'..=b'Z', EXTENDED_MODE) if shifted => {
                EXTENDED_SHIFTED_LETTERS[usize::from(letter)]
            }
            (b'A'..=b'Z', EXTENDED_MODE) => EXTENDED_LETTERS[usize::from(letter)],
            (b'A'..=b'Z', GRAPHICS_MODE) => FIRST_UDG + letter,
            (b'A'..=b'Z', _) if symbol => SYMBOL_LETTERS[usize::from(letter)],
            (b'A'..=b'Z', _) if !caps && !caps_lock => key.to_ascii_lowercase(),
            (b'0'..=b'9', EXTENDED_MODE) if symbol => EXTENDED_DIGITS[usize::from(digit)],
            // These stand for colour codes, which the editor makes of them.
            (b'0'..=b'7', EXTENDED_MODE) => 0x10 + digit + 8 * u8::from(caps),
            (b'8' | b'9', EXTENDED_MODE) => digit - 6 - 2 * u8::from(caps),
            (b'1'..=b'8', GRAPHICS_MODE) => (FIRST_BLOCK + digit % 8) ^ (0x0f * u8::from(shifted)),
            (b'0'..=b'9', _) if caps || mode == GRAPHICS_MODE => CAPS_DIGITS[usize::from(digit)],
            (b'0'..=b'9', _) if symbol => SYMBOL_DIGITS[usize::from(digit)],
            _ => key,
        }
    }
}

/// What the keys type, as the ROM's tables have it. First are the keys themselves by their numbers,
/// less CAPS SHIFT, which is the last.
pub fn key_tables() -> Vec<u8> {
    let main: [u8; 39] =
        std::array::from_fn(|number| KEYS[usize::from(bit_of_key_number(number as u8))]);
    let tables: [&[u8]; 6] = [
        &main,
        &EXTENDED_LETTERS,
        &EXTENDED_SHIFTED_LETTERS,
        &CAPS_DIGITS,
        &SYMBOL_LETTERS,
        &EXTENDED_DIGITS,
    ];
    tables.concat()
}

/// The ROM numbers the keys down the columns of the matrix, from the far corner.
fn bit_of_key_number(number: u8) -> u8 {
    let place = 39 - number;
    5 * (place % 8) + place / 8
}

/// A key that types any code, such as a graphic: a private character, whose low byte that is.
pub fn key_of_code(code: u8) -> Key {
    char::from_u32(0xe000 + u32::from(code)).map_or(Key::SPACE, Key::Char)
}

/// The code that a PC key types.
pub fn typed_code(key: Key) -> Option<u8> {
    Some(match key {
        Key::Char(private @ '\u{e000}'..='\u{e0ff}') => private as u8,
        Key::Char(character) => return font::code(character),
        Key::Enter => token::ENTER,
        Key::Delete => DELETE_KEY,
        Key::Left => LEFT_KEY,
        Key::Right => RIGHT_KEY,
        Key::Up => UP_KEY,
        Key::Down => DOWN_KEY,
        Key::Tab => EDIT_KEY,
        Key::Function(2) => CAPS_LOCK_KEY,
        Key::Function(3) => GRAPHICS_KEY,
        Key::Function(4) => EXTEND,
        _ => return None,
    })
}
