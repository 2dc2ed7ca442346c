//! What programs may read of the ROM that is not there.
//!
//! These are its published tables and the words that it prints. They are facts about the machine,
//! worked out from what the rest of it knows. None of the ROM's code is among them.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::{entry, tables};
use crate::basic::{self, token};
use crate::board::keyboard::{self, COMMODORE, CTRL, NO_KEY, SHIFT};
use crate::board::{HIGH_ROM, LOW_ROM, RomImage};
use crate::cpu::NMI_ADDRESS;
use crate::editor::{COLUMNS, ROWS};
use crate::petscii::{self, SHIFTED};
use crate::trap::MESSAGES;
use crate::{Float, kernal, number, palette};

pub const JMP: u8 = 0x4c;
const JMP_INDIRECT: u8 = 0x6c;
/// In a table of keys.
pub const TYPES_NOTHING: u8 = 0xff;

/// Where the tables and texts lie.
pub mod at {
    pub const SIGNATURE: u16 = 0xa004;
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
    /// What the KERNAL says, marked as the keywords are.
    pub const KERNAL_MESSAGES: u16 = 0xf0bd;
    pub const KERNAL_VECTORS: u16 = 0xfd30;
}

const TEXTS: [(u16, &[u8]); 10] = [
    (at::SIGNATURE, b"CBMBASIC"),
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

const KERNAL_MESSAGES: [&str; 10] = [
    "\rI/O ERROR #",
    "\rSEARCHING ",
    "FOR ",
    "\rPRESS PLAY ON TAPE",
    "PRESS RECORD & PLAY ON TAPE",
    "\rLOADING",
    "\rSAVING ",
    "\rVERIFYING",
    "\rFOUND ",
    "\rOK\r",
];

/// Numbers that machine code borrows.
const NUMBERS: [(u16, Float); 11] = [
    (0xaea8, Float::PI),
    (0xb1a5, Float::from_integer(i16::MIN as i32)),
    (0xb9bc, Float::ONE),
    (0xb9d6, number::ROOT_HALF),
    (0xb9db, number::ROOT_TWO),
    (0xb9e5, number::LN_2),
    (0xbaf9, Float::from_integer(10)),
    (0xbf11, Float::HALF),
    (0xe2e0, number::HALF_PI),
    (0xe2e5, number::TWO_PI),
    (0xe2ea, number::QUARTER),
];

/// BASIC's cold and warm start, and the processor's NMI, reset and IRQ.
const VECTORS: [(u16, &[u16]); 2] = [
    (LOW_ROM, &[entry::COLD_START, entry::WARM_START]),
    (NMI_ADDRESS, &[entry::NMI, entry::RESET, entry::PULS]),
];
const KERNAL_REVISION: (u16, u8) = (0xff80, 3);

const CHANGEABLE: &[RangeInclusive<u16>] = &[
    at::CURSOR_COLOUR..=at::CURSOR_COLOUR,
    at::KEYWORDS..=at::BREAK + 7,
    at::EXTRA_IGNORED..=at::REDO + 17,
    at::BYTES_FREE..=at::BANNER + 56,
    at::KEYS[0]..=at::KEYS[2] + NO_KEY as u16 - 1,
    at::KEYS[3]..=at::KEYS[3] + NO_KEY as u16 - 1,
    at::VIDEO_SETTINGS..=at::VIDEO_SETTINGS + kernal::VIDEO_SETTINGS.len() as u16 - 1,
    tables::JUMP_TABLE..=u16::MAX,
];

pub fn image() -> &'static RomImage {
    static IMAGE: LazyLock<RomImage> = LazyLock::new(RomImage::of_tables);
    &IMAGE
}

impl RomImage {
    fn of_tables() -> Self {
        let mut known = Self::empty(CHANGEABLE);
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
        self.add(at::KERNAL_MESSAGES, KERNAL_MESSAGES.into_iter().flat_map(marked));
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
        self.add_words(at::STATEMENTS, tables::STATEMENTS.map(|entry| entry - 1));
        self.add_words(at::FUNCTIONS, tables::FUNCTIONS);
        let jumps = tables::JUMPS.into_iter().flat_map(|target| {
            let [low, high] = target.to_le_bytes();
            [if target < HIGH_ROM { JMP_INDIRECT } else { JMP }, low, high]
        });
        self.add(tables::JUMP_TABLE, jumps);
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

    fn known_byte(address: u16) -> Option<u8> {
        image().byte(address)
    }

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
