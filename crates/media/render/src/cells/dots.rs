//! The families of characters that divide a cell into dots.
//!
//! A pattern has one bit a dot, row by row from the top left.

use std::str::FromStr;

use typein_core::font::QUADRANTS;

/// The characters that stand for a machine's pixels where half blocks would not fit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dots {
    /// 2x4, and in nearly every font.
    #[default]
    Braille,
    /// 2x3 and solid; needs a font with Unicode 13's Legacy Computing block.
    Sextants,
    /// 2x4 and solid; needs Unicode 16.
    Octants,
}

impl FromStr for Dots {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name {
            "braille" => Ok(Self::Braille),
            "sextants" => Ok(Self::Sextants),
            "octants" => Ok(Self::Octants),
            _ => Err("expected braille, sextants or octants"),
        }
    }
}

/// A way to divide a cell, with the character for each pattern.
#[derive(Clone, Copy)]
pub struct Mosaic {
    pub across: i32,
    pub down: i32,
    pub character: fn(u8) -> char,
}

impl Mosaic {
    pub const HALVES: Self = Self { across: 1, down: 2, character: half };
    pub const QUADRANTS: Self = Self { across: 2, down: 2, character: quadrant };

    pub fn of(dots: Dots) -> Self {
        match dots {
            Dots::Braille => Self { across: 2, down: 4, character: braille },
            Dots::Sextants => Self { across: 2, down: 3, character: sextant },
            Dots::Octants => Self { across: 2, down: 4, character: octant },
        }
    }
}

pub const FIRST_BRAILLE: u32 = 0x2800;
const FIRST_SEXTANT: u32 = 0x1fb00;
const FIRST_OCTANT: u32 = 0x1cd00;

/// Braille numbers its dots down the columns, and added the fourth row later.
pub const BRAILLE_BITS: [u8; 8] = [0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80];

/// Patterns that Unicode had already, and so left out of the run of sextants.
const OLDER_SEXTANTS: [(u8, char); 4] = [(0x00, ' '), (0x15, '▌'), (0x2a, '▐'), (0x3f, '█')];

#[rustfmt::skip]
const OLDER_OCTANTS: [(u8, char); 26] = [
    (0x00, ' '), (0x01, '\u{1cea8}'), (0x02, '\u{1ceab}'), (0x03, '\u{1fb82}'), (0x05, '▘'),
    (0x0a, '▝'), (0x0f, '▀'), (0x14, '\u{1fbe6}'), (0x28, '\u{1fbe7}'), (0x3f, '\u{1fb85}'),
    (0x40, '\u{1cea3}'), (0x50, '▖'), (0x55, '▌'), (0x5a, '▞'), (0x5f, '▛'), (0x80, '\u{1cea0}'),
    (0xa0, '▗'), (0xa5, '▚'), (0xaa, '▐'), (0xaf, '▜'), (0xc0, '▂'), (0xf0, '▄'), (0xf5, '▙'),
    (0xfa, '▟'), (0xfc, '▆'), (0xff, '█'),
];

fn half(pattern: u8) -> char {
    [' ', '▀', '▄', '█'][usize::from(pattern)]
}

pub fn quadrant(pattern: u8) -> char {
    QUADRANTS[usize::from(pattern)]
}

fn braille(pattern: u8) -> char {
    let raised = BRAILLE_BITS.iter().enumerate().filter(|(dot, _)| pattern >> dot & 1 == 1);
    match raised.map(|(_, &bit)| u32::from(bit)).sum() {
        0 => ' ',
        bits => char::from_u32(FIRST_BRAILLE + bits).unwrap_or(' '),
    }
}

fn sextant(pattern: u8) -> char {
    from_run(pattern, FIRST_SEXTANT, &OLDER_SEXTANTS)
}

fn octant(pattern: u8) -> char {
    from_run(pattern, FIRST_OCTANT, &OLDER_OCTANTS)
}

fn from_run(pattern: u8, first: u32, older: &[(u8, char)]) -> char {
    match older.binary_search_by_key(&pattern, |&(pattern, _)| pattern) {
        Ok(found) => older[found].1,
        Err(skipped) => char::from_u32(first + u32::from(pattern) - skipped as u32).unwrap_or(' '),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_give_the_characters_that_unicode_names_after_them() {
        assert_eq!(braille(0b0100_0001), '⡁'); // dots 1 and 7
        assert_eq!(sextant(0b00_0001), '\u{1fb00}'); // sextant-1
        assert_eq!(sextant(0b11_1110), '\u{1fb3b}'); // sextant-23456
        assert_eq!(octant(0b0000_0100), '\u{1cd00}'); // octant-3
        assert_eq!(octant(0b1111_1110), '\u{1cde5}'); // octant-2345678
    }
}
