//! The character set: typein's own glyphs, where the original has its font.

use std::sync::LazyLock;

use crate::token::FIRST_BLOCK;

pub const ADDRESS: u16 = 0x3d00;
pub const CHARACTERS: usize = 96;
const USER_GRAPHICS: usize = 21;

/// The block graphics from code 128 on.
pub const BLOCKS: [char; 16] =
    [' ', '▝', '▘', '▀', '▗', '▐', '▚', '▜', '▖', '▞', '▌', '▛', '▄', '▟', '▙', '█'];

pub type Shape = [u8; 8];

/// The character that a code from 32 to 127 stands for.
pub fn character(code: u8) -> char {
    match code {
        0x60 => '£',
        0x7f => '©',
        _ => char::from(code),
    }
}

/// The code of a character, if the machine has it.
pub fn code(character: char) -> Option<u8> {
    match character {
        '£' => Some(0x60),
        '©' => Some(0x7f),
        '↑' => Some(b'^'),
        ' '..='~' => Some(character as u8),
        _ => BLOCKS.iter().position(|&block| block == character).map(|at| FIRST_BLOCK + at as u8),
    }
}

/// Of the codes from 32 on.
pub fn shapes() -> &'static [Shape; CHARACTERS] {
    static SHAPES: LazyLock<[Shape; CHARACTERS]> = LazyLock::new(|| {
        std::array::from_fn(|index| {
            let shown = match b' ' + index as u8 {
                // Programs rule lines with it, so it must reach from edge to edge.
                b'_' => return [0, 0, 0, 0, 0, 0, 0, 0xff],
                b'^' => '↑',
                code => character(code),
            };
            typein_core::font::glyph(shown).unwrap_or_default()
        })
    });
    &SHAPES
}

/// They start out as the letters A to U.
pub fn user_graphics() -> &'static [u8] {
    shapes()[usize::from(b'A' - b' ')..][..USER_GRAPHICS].as_flattened()
}

/// The low four bits of the code are its quarters: top right, top left, bottom right, bottom left.
pub fn block(code: u8) -> Shape {
    let half = |bits: u8| (bits & 1) * 0x0f + (bits >> 1 & 1) * 0xf0;
    std::array::from_fn(|row| half(if row < 4 { code } else { code >> 2 }))
}
