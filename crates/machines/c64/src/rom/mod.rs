//! What programs may read of the ROM that is not there.
//!
//! These are its published tables and the words that it prints. They are facts about the machine,
//! worked out from what the rest of it knows. None of the ROM's code is among them.

mod beneath;
pub mod entries;

use std::ops::Range;
use std::sync::LazyLock;

pub use beneath::{Beneath, Origin};

use crate::basic::{self, token};
use crate::editor::{COLUMNS, ROWS};
use crate::hardware::keyboard::{self, COMMODORE, CTRL, NO_KEY, SHIFT};
use crate::petscii::{self, SHIFTED};
use crate::trap::MESSAGES;
use crate::{Float, float, kernal, palette};

pub const BASIC: u16 = 0xa000;
pub const KERNAL: u16 = 0xe000;
const SIZE: usize = 0x2000;

pub const JMP: u8 = 0x4c;
const JMP_INDIRECT: u8 = 0x6c;
/// In a table of keys.
pub const TYPES_NOTHING: u8 = 0xff;

/// Where the tables and texts lie.
pub mod at {
    pub const STATEMENTS: u16 = 0xa00c;
    pub const FUNCTIONS: u16 = 0xa052;
    /// The last letter of each keyword, and of each error, has its top bit set.
    pub const KEYWORDS: u16 = 0xa09e;
    pub const ERRORS: u16 = 0xa19e;
    /// The address of each error's text, from number 1 on.
    pub const ERROR_ADDRESSES: u16 = 0xa328;
    pub const OK: u16 = 0xa364;
    pub const ERROR: u16 = 0xa369;
    pub const IN: u16 = 0xa371;
    pub const READY: u16 = 0xa376;
    pub const BREAK: u16 = 0xa381;
    pub const EXTRA_IGNORED: u16 = 0xacfc;
    pub const REDO: u16 = 0xad0c;
    pub const BASIC_VECTORS: u16 = 0xe447;
    pub const BYTES_FREE: u16 = 0xe460;
    pub const BANNER: u16 = 0xe473;
    /// The colour of the cursor after a reset.
    pub const CURSOR_COLOUR: u16 = 0xe535;
    pub const COLOURS: u16 = 0xe8da;
    /// What each key types: alone, and with Shift, Commodore and Ctrl.
    pub const KEYS: [u16; 4] = [0xeb81, 0xebc2, 0xec03, 0xec78];
    pub const VIDEO_SETTINGS: u16 = 0xecb9;
    /// The low byte of the address of each row of the screen.
    pub const ROWS: u16 = 0xecf0;
    pub const KERNAL_VECTORS: u16 = 0xfd30;
}

const TEXTS: [(u16, &[u8]); 9] = [
    (at::OK, b"\rOK\r\0"),
    (at::ERROR, b"  ERROR\0"),
    (at::IN, b" IN \0"),
    (at::READY, b"\r\nREADY.\r\n\0"),
    (at::BREAK, b"\r\nBREAK\0"),
    (at::EXTRA_IGNORED, b"?EXTRA IGNORED\r\0"),
    (at::REDO, b"?REDO FROM START\r\0"),
    (at::BYTES_FREE, b" BASIC BYTES FREE\r\0"),
    (at::BANNER, b"\x93\r    **** COMMODORE 64 BASIC V2 ****\r\r 64K RAM SYSTEM  \0"),
];

/// Numbers that machine code borrows.
const NUMBERS: [(u16, Float); 11] = [
    (0xaea8, Float::PI),
    (0xb1a5, Float::from_integer(i16::MIN as i32)),
    (0xb9bc, Float::ONE),
    (0xb9d6, float::ROOT_HALF),
    (0xb9db, float::ROOT_TWO),
    (0xb9e5, float::LN_2),
    (0xbaf9, Float::from_integer(10)),
    (0xbf11, Float::HALF),
    (0xe2e0, float::HALF_PI),
    (0xe2e5, float::TWO_PI),
    (0xe2ea, float::QUARTER),
];

/// BASIC's cold and warm start, and the processor's NMI, reset and IRQ.
const VECTORS: [(u16, &[u16]); 2] =
    [(BASIC, &[0xe394, 0xe37b]), (0xfffa, &[0xfe43, 0xfce2, 0xff48])];
const KERNAL_REVISION: (u16, u8) = (0xff80, 3);

/// The parts of a copy in RAM that may be changed, because we too read them from there.
fn is_changeable(address: u16) -> bool {
    const PARTS: [Range<u16>; 8] = [
        at::CURSOR_COLOUR..at::CURSOR_COLOUR + 1,
        at::KEYWORDS..at::BREAK + 8,
        at::EXTRA_IGNORED..at::REDO + 18,
        at::BYTES_FREE..at::BANNER + 57,
        at::KEYS[0]..at::KEYS[2] + NO_KEY as u16,
        at::KEYS[3]..at::KEYS[3] + NO_KEY as u16,
        at::VIDEO_SETTINGS..at::VIDEO_SETTINGS + kernal::VIDEO_SETTINGS.len() as u16,
        entries::JUMP_TABLE..u16::MAX,
    ];
    address == u16::MAX || PARTS.iter().any(|part| part.contains(&address))
}

/// The place of an address among the 16 KB of both ROMs.
fn index(address: u16) -> Option<usize> {
    let offset = usize::from(address) % SIZE;
    match address >> 12 {
        0xa | 0xb => Some(offset),
        0xe | 0xf => Some(SIZE + offset),
        _ => None,
    }
}

pub fn known_byte(address: u16) -> Option<u8> {
    static KNOWN: LazyLock<Known> = LazyLock::new(Known::new);
    KNOWN.0[index(address)?]
}

struct Known(Vec<Option<u8>>);

impl Known {
    fn new() -> Self {
        let mut known = Self(vec![None; 2 * SIZE]);
        known.add_words_of_basic();
        known.add_addresses();
        known.add_keys();
        NUMBERS.into_iter().for_each(|(at, number)| known.add(at, number.to_bytes()));
        known.add(at::CURSOR_COLOUR, [palette::LIGHT_BLUE]);
        known.add(at::COLOURS, petscii::COLOURS);
        known.add(at::VIDEO_SETTINGS, kernal::VIDEO_SETTINGS);
        known.add(at::ROWS, (0..ROWS).map(|row| row.wrapping_mul(COLUMNS)));
        known.add(KERNAL_REVISION.0, [KERNAL_REVISION.1]);
        known
    }

    fn add(&mut self, start: u16, bytes: impl IntoIterator<Item = u8>) {
        for (byte, index) in bytes.into_iter().zip(index(start).unwrap_or_default()..) {
            self.0[index] = Some(byte);
        }
    }

    fn add_words(&mut self, start: u16, words: impl IntoIterator<Item = u16>) {
        self.add(start, words.into_iter().flat_map(u16::to_le_bytes));
    }

    fn add_words_of_basic(&mut self) {
        let marked = |word: &'static str| {
            let mark =
                move |(index, byte)| if index + 1 == word.len() { byte | SHIFTED } else { byte };
            word.bytes().enumerate().map(mark)
        };
        self.add(at::KEYWORDS, token::KEYWORDS.into_iter().flat_map(marked).chain([0]));
        // The last error is BREAK, which shares the text of the STOP statement.
        let [errors @ .., _] = MESSAGES;
        self.add(at::ERRORS, errors.into_iter().flat_map(marked));
        let addresses = errors.into_iter().scan(at::ERRORS, |next, error| {
            Some(std::mem::replace(next, *next + error.len() as u16))
        });
        self.add_words(at::ERROR_ADDRESSES, addresses.chain([at::BREAK + 2]));
        TEXTS.into_iter().for_each(|(at, text)| self.add(at, text.iter().copied()));
    }

    fn add_addresses(&mut self) {
        VECTORS.into_iter().for_each(|(at, words)| self.add_words(at, words.iter().copied()));
        self.add_words(at::BASIC_VECTORS, basic::VECTORS);
        self.add_words(at::KERNAL_VECTORS, kernal::VECTORS);
        // Statements are reached by RTS, which adds one.
        self.add_words(at::STATEMENTS, entries::STATEMENTS.map(|entry| entry - 1));
        self.add_words(at::FUNCTIONS, entries::FUNCTIONS);
        let jumps = entries::JUMPS.into_iter().flat_map(|target| {
            let [low, high] = target.to_le_bytes();
            [if target < KERNAL { JMP_INDIRECT } else { JMP }, low, high]
        });
        self.add(entries::JUMP_TABLE, jumps);
    }

    fn add_keys(&mut self) {
        for (table, modifiers) in at::KEYS.into_iter().zip([0, SHIFT, COMMODORE, CTRL]) {
            let code = |number| match keyboard::plain_code(number) {
                bit @ (SHIFT | COMMODORE | CTRL) if modifiers != CTRL => bit,
                plain => keyboard::modified(plain, modifiers).unwrap_or(TYPES_NOTHING),
            };
            self.add(table, (0..NO_KEY).map(code).chain([TYPES_NOTHING]));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_key_tables_follow_the_matrix() {
        assert_eq!(
            [0xeb81 + 10, 0xebc2 + 10, 0xebc1, 0xeb80].map(known_byte),
            [Some(65), Some(193), Some(255), None]
        );
    }

    #[test]
    fn the_words_of_basic_lie_end_to_end() {
        assert!((at::KEYWORDS..at::BREAK + 8).all(|address| known_byte(address).is_some()));
        let ends = [at::ERRORS - 1, at::ERROR_ADDRESSES - 1].map(known_byte);
        assert_eq!(ends, [Some(0), Some(b'D' | SHIFTED)]);
    }
}
