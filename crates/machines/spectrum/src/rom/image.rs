//! What programs may read of the ROM: the 48K's tables of words and of keys, and a font.
//!
//! They are facts about the machine, made from what the rest of it knows. None of the ROM's code is
//! among them.

use std::sync::LazyLock;

use crate::board::{Board, font, layout};
use crate::devices::tape::START_TAPE;
use crate::formats::Kind;
use crate::lack::Lack;
use crate::rom::address::KEYBOARD;
use crate::{Model, report, token};

const KEYBOARD_CALL: u16 = 0x004b;
const FIRST_KEYWORD: u16 = 0x0b53;
const KEYWORDS: u16 = 0x0095;
const KEYS: u16 = 0x0205;
const TAPE_MESSAGES: u16 = 0x09a1;
const SCROLL_MESSAGE: u16 = 0x0cf8;
const REPORTS: u16 = 0x1391;

/// From here to the font the original has only 255, which programs use as interrupt vectors.
const BLANK: u16 = 0x386e;
/// Many interrupt routines start with a relative jump at 65535, whose distance is this byte.
const FIRST_BYTE: u8 = 0xf3;
/// The room that is left over among the restarts is blank too: each address, and its length.
const GAPS: [(u16, usize); 4] = [(0x0013, 5), (0x0025, 3), (0x002b, 5), (0x005f, 7)];
/// Marks the last character of a word.
const LAST: u8 = 0x80;

/// Each with its address. The TS2068 has others, in other places.
fn tables(model: Model) -> &'static [(u16, Vec<u8>)] {
    static TABLES: LazyLock<Vec<(u16, Vec<u8>)>> = LazyLock::new(|| {
        let keywords = token::keywords(Model::Spectrum).map(|(_, word)| word);
        let titles = Kind::ALL.map(|kind| format!("\r{}: ", kind.title()));
        let tape = [START_TAPE].into_iter().chain(titles.iter().map(String::as_bytes));
        let mut tables = vec![
            // Programs tell a 48K from a 128K by these: where the interrupt scans the keyboard, and the first keyword.
            (KEYBOARD_CALL, KEYBOARD.to_le_bytes().into()),
            (FIRST_KEYWORD, vec![token::RND]),
            (KEYWORDS, words(b'?', keywords)),
            (KEYS, layout::key_tables()),
            (TAPE_MESSAGES, words(0, tape)),
            (SCROLL_MESSAGE, words(0, ["scroll?"])),
            (REPORTS, words(0, report::MESSAGES.into_iter().chain([", "]))),
        ];
        tables.extend(GAPS.map(|(address, length)| (address, vec![0xff; length])));
        tables
    });
    if model.is_timex() { &[] } else { &TABLES }
}

/// The 16 KB that stand in for the ROM.
pub fn bytes(model: Model) -> Vec<u8> {
    // Sound effects and scrambled fonts are made of the ROM's code, so its stand-in is noise.
    let mut state = 1_u32;
    let mut rom = vec![0; BLANK.into()];
    rom.fill_with(|| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        state.to_be_bytes()[0]
    });
    rom[0] = FIRST_BYTE;
    for (address, table) in tables(model) {
        rom[usize::from(*address)..][..table.len()].copy_from_slice(table);
    }
    rom.resize(font::ADDRESS.into(), 0xff);
    rom.extend(font::shapes().as_flattened());
    rom
}

/// A read that a program asks for, which may be of a byte that typein lacks.
#[inline]
pub fn read(board: &Board, address: u16) -> Result<u8, Lack> {
    if (1..BLANK).contains(&address) && !is_in_table(board.model, address) {
        return Err(Lack::RomByte(address));
    }
    Ok(board.byte(address))
}

/// The same for a stretch.
pub fn read_slice(board: &Board, address: u16, length: u16) -> Result<&[u8], Lack> {
    (address..BLANK).take(length.into()).try_for_each(|at| read(board, at).map(drop))?;
    Ok(board.slice(address, length))
}

#[cold]
fn is_in_table(model: Model, address: u16) -> bool {
    let holds =
        |(start, bytes): &(u16, Vec<u8>)| usize::from(address.wrapping_sub(*start)) < bytes.len();
    tables(model).iter().any(holds)
}

/// A table opens with a word of one character, which is passed over.
fn words(opening: u8, words: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Vec<u8> {
    let mut table = vec![opening | LAST];
    for word in words {
        if let [rest @ .., last] = word.as_ref() {
            table.extend(rest.iter().copied().chain([last | LAST]));
        }
    }
    table
}
