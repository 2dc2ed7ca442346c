//! The large and the small font.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use typein_core::font::parse_sheet;

use crate::board::{Bitmap, Ink, Pixel};

pub const CELL_WIDTH: i32 = 6;
pub const CELL_HEIGHT: i32 = 8;

pub struct Font {
    glyphs: BTreeMap<char, Glyph>,
    /// The rows that must be on the screen: the large font's last row is only a gap.
    pub ink_height: i32,
}

struct Glyph {
    width: i32,
    rows: Vec<u8>,
}

impl Font {
    pub fn large() -> &'static Self {
        static FONT: LazyLock<Font> =
            LazyLock::new(|| Font::new::<8>(include_str!("large.txt"), CELL_WIDTH, 7));
        &FONT
    }

    pub fn small() -> &'static Self {
        static FONT: LazyLock<Font> =
            LazyLock::new(|| Font::new::<6>(include_str!("small.txt"), 1, 6));
        &FONT
    }

    fn new<const HEIGHT: usize>(sheet: &str, space_width: i32, ink_height: i32) -> Self {
        let drawings = parse_sheet::<HEIGHT>(sheet).expect("the tests read both sheets");
        let drawn = drawings.into_iter().filter_map(|drawing| {
            Some((
                drawing.name.parse().ok()?,
                Glyph { width: drawing.width as i32, rows: drawing.rows.into() },
            ))
        });
        let space = (' ', Glyph { width: space_width, rows: vec![0; HEIGHT] });
        Self { glyphs: drawn.chain([space]).collect(), ink_height }
    }

    fn glyph(&self, character: char) -> &Glyph {
        self.glyphs.get(&character).unwrap_or_else(|| &self.glyphs[&'?'])
    }

    pub fn width(&self, character: char) -> i32 {
        self.glyph(character).width
    }

    /// Overwrites the glyph's whole box, and gives its width.
    pub fn draw(&self, bitmap: &mut Bitmap, corner: Pixel, character: char) -> i32 {
        let glyph = self.glyph(character);
        for (down, bits) in (0..).zip(&glyph.rows) {
            for right in 0..glyph.width {
                let ink = if bits & 0x80 >> right != 0 { Ink::On } else { Ink::Off };
                bitmap.paint(corner.moved(down, right), ink);
            }
        }
        glyph.width
    }

    pub fn write(&self, bitmap: &mut Bitmap, corner: Pixel, text: &str) {
        text.chars().fold(corner, |at, character| at.moved(0, self.draw(bitmap, at, character)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::token::Token;

    #[test]
    fn both_fonts_can_show_every_token() {
        for token in (0..=u16::MAX).map(Token).filter(|&token| token != Token::NEW_LINE) {
            for character in token.shown().chars() {
                let is_drawn = |font: &Font| font.glyphs.contains_key(&character);
                assert!(is_drawn(Font::large()) && is_drawn(Font::small()), "{character}");
            }
        }
    }

    #[test]
    fn small_letters_have_the_documented_widths() {
        for (characters, width) in [
            (" ", 1),
            ("!.:i'", 2),
            ("(),flst[]", 3),
            ("ABMWZ019-+=?θ⁻", 4),
            ("z→≤", 5),
            ("mw*π≠", 6),
        ] {
            assert!(characters.chars().all(|c| Font::small().width(c) == width), "{characters}");
        }
    }
}
