//! Stand-ins for characters that a display cannot show, or must not be sent.

use std::ops::RangeInclusive;

use typein_core::font::QUADRANTS;
use unicode_width::UnicodeWidthChar;

use super::dots::{BRAILLE_BITS, FIRST_BRAILLE};
use super::{Dots, Options};

const LINES_AND_BLOCKS: RangeInclusive<char> = '\u{2500}'..='\u{259f}';

/// The ASCII for each of [`QUADRANTS`].
const ASCII_QUADRANTS: &[u8; 16] = br#" `'".[/P,\]9obd8"#;

/// Characters, and the ASCII that stands for all of them.
const ASCII_LIKENESSES: &[(&str, char)] = &[
    ("─━╌┄–—−⁻‾▔╴╶", '-'),
    ("│┃║╎┆▏▎▍▕╵╷", '|'),
    ("═≡", '='),
    ("▁▂▃", '_'),
    ("╱◢◤÷", '/'),
    ("╲◣◥", '\\'),
    ("╳✕✖✗✘", 'X'),
    ("×", 'x'),
    ("←◀◄◂‹«≤⇐", '<'),
    ("→▶►▸›»≥⇒", '>'),
    ("↑▲▴", '^'),
    ("↓▼▾", 'v'),
    ("↕", '|'),
    ("↔", '-'),
    ("●◉", 'O'),
    ("○◯◦°□◇", 'o'),
    ("•◆♦★☆✱✳✶✸♥♠♣", '*'),
    ("·∙…▪", '.'),
    ("≈∼", '~'),
    ("░", ':'),
    ("▒", '%'),
    ("▓■▅▆▇▊▉▋≠", '#'),
    ("✓✔√", 'v'),
    ("‘’′", '\''),
    ("“”″", '"'),
    ("£∟ʟ", 'L'),
    ("©", 'c'),
    ("π", 'p'),
    ("θ", 't'),
    ("ᴇ", 'E'),
    ("²₂", '2'),
    ("³₃", '3'),
    ("¹₁", '1'),
    ("₄", '4'),
    ("₅", '5'),
    ("₆", '6'),
    ("\u{a0}", ' '),
];

/// The nearest character that is printable, one column wide, and likely to be in the font.
pub fn showable(character: char, options: Options) -> char {
    if matches!(character, ' '..='~') || !options.ascii && LINES_AND_BLOCKS.contains(&character) {
        return character;
    }
    // Whoever asks for sextants or octants has a font with the Legacy Computing block.
    let has_legacy = options.dots != Dots::Braille && !options.ascii;
    let character = if has_legacy { character } else { without_legacy(character) };
    if options.ascii {
        ascii(character)
    } else if character.width() != Some(1) || matches!(character, '\u{2028}' | '\u{2029}') {
        char::REPLACEMENT_CHARACTER
    } else {
        character
    }
}

fn without_legacy(character: char) -> char {
    match u32::from(character) {
        0x1fb70 => '▏',
        0x1fb71..=0x1fb74 => '│',
        0x1fb75 | 0x1fb87..=0x1fb88 => '▕',
        0x1fb76 | 0x1fb82..=0x1fb83 => '▔',
        0x1fb77..=0x1fb7a => '─',
        0x1fb7b => '▁',
        0x1fb7c => '└',
        0x1fb7d => '┌',
        0x1fb7e => '┐',
        0x1fb7f => '┘',
        0x1fb84..=0x1fb86 => '▀',
        0x1fb89..=0x1fb8b => '▐',
        0x1fb98 => '╲',
        0x1fb99 => '╱',
        0x1fbb1 => '✓',
        0x1fb00..=0x1fbff => '▒',
        _ => character,
    }
}

fn ascii(character: char) -> char {
    if let Some(pattern) = QUADRANTS.iter().position(|&block| block == character) {
        return char::from(ASCII_QUADRANTS[pattern]);
    }
    let likeness = ASCII_LIKENESSES.iter().find(|(characters, _)| characters.contains(character));
    match (likeness, character) {
        (Some(&(_, likeness)), _) => likeness,
        (None, '\u{2500}'..='\u{257f}') => '+',
        (None, '\u{2800}'..='\u{28ff}') => ascii_dots((u32::from(character) - FIRST_BRAILLE) as u8),
        (None, _) => '?',
    }
}

/// A mark that has its weight where a braille character has its dots.
fn ascii_dots(bits: u8) -> char {
    let raised = |dots: &[u8]| dots.iter().filter(|&&bit| bits & bit != 0).count();
    let (upper, lower) = BRAILLE_BITS.split_at(BRAILLE_BITS.len() / 2);
    match (raised(upper), raised(lower)) {
        (0, 0) => ' ',
        (1..=2, 0) => '\'',
        (_, 0) => '"',
        (0, 1..=2) => '.',
        (0, _) => 'o',
        (upper, lower) if upper + lower <= 4 => ':',
        _ => '#',
    }
}
