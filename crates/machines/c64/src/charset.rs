//! The two character sets: our own letters, and the PETSCII graphics built from geometry.

use std::sync::LazyLock;

use typein_core::font::{self, Glyph};

use crate::petscii::REVERSED;

/// Bytes in one set: 256 glyphs of 8 rows.
pub const SET_SIZE: usize = 2048;

const TEXT: &str = "@ABCDEFGHIJKLMNOPQRSTUVWXYZ[£]↑← !\"#$%&'()*+,-./0123456789:;<=>?";
/// Screen codes 64 to 127, as Unicode has them.
const GRAPHICS: &str = "─♠🭲🭸🭷🭶🭺🭱🭴╮╰╯🭼╲╱🭽🭾●🭻♥🭰╭╳○♣🭵♦┼🮌│π◥\u{a0}▌▄▔▁▏▒▕🮏◤🮇├▗└┐▂┌┴┬┤▎▍🮈🮂🮃▃🭿▖▝┘▘▚";
/// Where the second set has other graphics than the first.
const SECOND_SET_GRAPHICS: [(u8, char); 4] = [(94, '🮖'), (95, '🮘'), (105, '🮙'), (122, '✓')];
/// What stands in for the characters that few terminal fonts have.
const STAND_INS: [(char, &str); 14] = [
    (' ', "\u{a0}"),
    ('│', "🭲🭱🭴"),
    ('─', "🭸🭷🭺"),
    ('▔', "🭶🮂"),
    ('▁', "🭻"),
    ('▏', "🭰"),
    ('▕', "🭵🮇"),
    ('▐', "🮈"),
    ('▀', "🮃"),
    ('▒', "🮌🮏🮖🮘🮙"),
    ('▙', "🭼"),
    ('▛', "🭽"),
    ('▜', "🭾"),
    ('▟', "🭿"),
];

struct Sets {
    exact: [[char; 128]; 2],
    common: [[char; 128]; 2],
    generator: [u8; 2 * SET_SIZE],
}

static SETS: LazyLock<Sets> = LazyLock::new(|| {
    let mut first = [' '; 128];
    first.iter_mut().zip(TEXT.chars().chain(GRAPHICS.chars())).for_each(|(cell, c)| *cell = c);
    let mut second = first;
    for letter in 1..=26 {
        second[letter] = first[letter].to_ascii_lowercase();
        second[letter + 64] = first[letter];
    }
    for (code, character) in SECOND_SET_GRAPHICS {
        second[usize::from(code)] = character;
    }
    let exact = [first, second];
    let mut generator = [0; 2 * SET_SIZE];
    for (index, rows) in generator.chunks_exact_mut(8).enumerate() {
        let flip = if index as u8 & REVERSED == 0 { 0 } else { 0xff };
        rows.copy_from_slice(&draw(exact[index / 256][index % 128]).map(|row| row ^ flip));
    }
    Sets { exact, common: exact.map(|set| set.map(stand_in)), generator }
});

/// Both sets, as the video chip and PEEK find them.
pub fn generator() -> &'static [u8; 2 * SET_SIZE] {
    &SETS.generator
}

/// The picture of a screen code in the first set.
pub fn glyph(code: u8) -> Glyph {
    std::array::from_fn(|row| generator()[usize::from(code) * 8 + row])
}

/// A character that any terminal can show for a screen code of the first set, reversed or not.
pub fn character(code: u8) -> char {
    character_in(false, code)
}

pub fn character_in(lower_case: bool, code: u8) -> char {
    SETS.common[usize::from(lower_case)][usize::from(code & !REVERSED)]
}

/// The one that is meant, which many terminals lack.
pub fn exact_character(code: u8) -> char {
    SETS.exact[0][usize::from(code & !REVERSED)]
}

/// The screen code that shows a Unicode character, in either set.
pub fn code_of(character: char) -> Option<u8> {
    SETS.exact.as_flattened().iter().position(|&known| known == character).map(|at| at as u8 % 128)
}

fn stand_in(character: char) -> char {
    let found = STAND_INS.iter().find(|(_, rare)| rare.contains(character));
    found.map_or(character, |(plain, _)| *plain)
}

fn draw(character: char) -> Glyph {
    if ink(character, 0, 0).is_none() {
        return font::glyph(character).unwrap_or_default();
    }
    let pixel = |x, y| u8::from(ink(character, x, y) == Some(true));
    std::array::from_fn(|y| (0..8).fold(0, |row, x| row << 1 | pixel(x, y as i32)))
}

/// Whether a pixel is set, for the characters that must meet their neighbours exactly.
fn ink(character: char, x: i32, y: i32) -> Option<bool> {
    let stroke = |at: i32, from: i32| at == from || at == from + 1;
    let (level, upright) = (stroke(y, 3), stroke(x, 3));
    let (left, right, up, down) =
        (level && x < 5, level && x > 2, upright && y < 5, upright && y > 2);
    // A quarter ring about a corner, measured in half pixels.
    let arc = |dx: i32, dy: i32| (38..=100).contains(&((2 * dx + 1).pow(2) + (2 * dy + 1).pow(2)));
    let (falling, rising) = ((x - y).abs() <= 1, (x + y - 7).abs() <= 1);
    let chequer = (x / 2 + y / 2) % 2 == 0;
    Some(match character {
        '─' | '🭸' => level,
        '│' | '🭲' => upright,
        '🭶' => stroke(y, 1),
        '🭷' => stroke(y, 2),
        '🭺' => stroke(y, 4),
        '🭻' => stroke(y, 5),
        '🭰' => stroke(x, 1),
        '🭱' => stroke(x, 2),
        '🭴' => stroke(x, 4),
        '🭵' => stroke(x, 5),
        '┌' => right || down,
        '┐' => left || down,
        '└' => right || up,
        '┘' => left || up,
        '├' => upright || right,
        '┤' => upright || left,
        '┬' => level || down,
        '┴' => level || up,
        '┼' => level || upright,
        '╭' => arc(7 - x, 7 - y),
        '╮' => arc(x, 7 - y),
        '╰' => arc(7 - x, y),
        '╯' => arc(x, y),
        '╲' => falling,
        '╱' => rising,
        '╳' => falling || rising,
        '🭼' => x < 2 || y > 5,
        '🭽' => x < 2 || y < 2,
        '🭾' => x > 5 || y < 2,
        '🭿' => x > 5 || y > 5,
        '▏' => x < 2,
        '▕' | '🮇' => x > 5,
        '🮈' => x > 4,
        '🮂' => y < 2,
        '🮃' => y < 3,
        '◥' => x >= y,
        '◤' => x + y <= 7,
        '▒' => chequer,
        '🮖' => !chequer,
        '🮌' => chequer && x < 4,
        '🮏' => chequer && y > 3,
        '🮘' => (x - y).rem_euclid(4) > 1,
        '🮙' => (x + y) % 4 < 2,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_two_spaces_are_blank() {
        assert_eq!(TEXT.chars().chain(GRAPHICS.chars()).count(), 128);
        let glyphs = generator().chunks(8).enumerate();
        let blank: Vec<_> = glyphs.filter(|(_, rows)| *rows == [0; 8]).map(|(at, _)| at).collect();
        assert_eq!(blank, [32, 96, 256 + 32, 256 + 96]);
    }

    #[test]
    fn the_maze_diagonals_reach_their_corners() {
        assert_eq!((character(77), character(206)), ('╲', '╱'));
        assert_eq!((glyph(77)[0] & 0x80, glyph(77)[7] & 1), (0x80, 1));
        assert_eq!(glyph(78), glyph(77).map(u8::reverse_bits));
    }

    #[test]
    fn terminals_are_spared_the_legacy_computing_block() {
        assert!(SETS.common.as_flattened().iter().all(|&character| character < '\u{3000}'));
    }
}
