//! What programs may read of the 48K's ROM: its tables of words and of keys.
//!
//! They are facts about the machine, made from what the rest of it knows. None of the ROM's code is
//! among them.

use std::sync::LazyLock;

use crate::keyboard::layout;
use crate::tape::{Kind, START_TAPE};
use crate::{Model, report, token};

const KEYWORDS: u16 = 0x0095;
const KEYS: u16 = 0x0205;
const TAPE_MESSAGES: u16 = 0x09a1;
const SCROLL_MESSAGE: u16 = 0x0cf8;
const REPORTS: u16 = 0x1391;

/// Marks the last character of a word.
const LAST: u8 = 0x80;

/// How the notice starts that a program gets for reading any other part of the ROM.
pub const ROM_NOTICE: &str = "the program reads the ROM";

/// Each with its address. The TS2068 has others, in other places.
pub fn tables(model: Model) -> &'static [(u16, Vec<u8>)] {
    static TABLES: LazyLock<[(u16, Vec<u8>); 5]> = LazyLock::new(|| {
        let keywords = token::keywords(Model::Spectrum).map(|(_, word)| word);
        let titles = Kind::ALL.map(|kind| format!("\r{}: ", kind.title()));
        let tape = [START_TAPE].into_iter().chain(titles.iter().map(String::as_bytes));
        [
            (KEYWORDS, words(b'?', keywords)),
            (KEYS, layout::key_tables()),
            (TAPE_MESSAGES, words(0, tape)),
            (SCROLL_MESSAGE, words(0, ["scroll?"])),
            (REPORTS, words(0, report::MESSAGES.into_iter().chain([", "]))),
        ]
    });
    if model.is_timex() { &[] } else { &*TABLES }
}

pub fn has_byte(model: Model, address: u16) -> bool {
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
