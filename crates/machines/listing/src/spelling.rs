//! Words and characters: what was meant by one, and how to show it.

use typein_core::Key;
use unicode_normalization::UnicodeNormalization;

use crate::Fragment;

/// The candidate that `word` is most likely a slip for, if any is near. Case does not count.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let length = word.chars().count();
    let tolerated = (length / 3).max(1);
    candidates
        .into_iter()
        .filter(|candidate| candidate.chars().count().abs_diff(length) <= tolerated)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= tolerated)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, candidate)| candidate)
}

/// One line of text, made safe for a terminal: each control character becomes one visible one.
pub fn printable(text: &str) -> String {
    const CONTROL_PICTURES: u32 = 0x2400;
    let visible = |c: char| match c {
        '\0'..='\x1f' => char::from_u32(CONTROL_PICTURES + u32::from(c)),
        '\x7f'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => None,
        _ => Some(c),
    };
    text.chars().map(|c| visible(c).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

/// The plain letter that stands in for one with an accent, or for a Cyrillic one of its shape.
pub fn plain_letter(letter: char) -> Option<char> {
    const OTHERS: &str = "øßØАВЕКМНОРСТХаеорсх";
    const PLAIN: &str = "osOABEKMHOPCTXaeopcx";
    let bare = letter.nfd().next().filter(|bare| bare.is_ascii_alphabetic() && *bare != letter);
    bare.or_else(|| OTHERS.chars().zip(PLAIN.chars()).find(|it| it.0 == letter).map(|it| it.1))
}

/// What is typed or pasted is tidied as a listing is: no curly quotes, and no accents.
pub fn plain_key(key: Key) -> Key {
    let Key::Char(typed @ '\u{80}'..) = key else { return key };
    let plain = Fragment::of(&typed.to_string()).text().parse().unwrap_or(typed);
    Key::Char(plain_letter(plain).unwrap_or(plain))
}
