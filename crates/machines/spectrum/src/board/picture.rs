//! The display as a host shows it: pixels, and the characters that they spell.

use typein_core::{Colour, Screen, ScreenCell, ScreenText};

use super::font;
use crate::board::Board;
use crate::board::font::{BLOCKS, Shape};
use crate::board::video::{
    BRIGHT_BIT, COLUMNS, FLASH_BIT, HEIGHT, INK_BITS, PAPER_BITS, ROWS, SCAN_LINE, WIDTH,
    attribute_address, matches, row_address,
};

const NORMAL_LEVEL: u8 = 0xd7;
/// Ink and paper change places after this many frames.
const FLASH_FRAMES: u64 = 16;

/// Blue, red, green and bright are the bits of its index, from the lowest up.
fn colour(index: u8) -> Colour {
    let level = if index & 8 == 0 { NORMAL_LEVEL } else { 0xff };
    let [blue, red, green] = [1, 2, 4].map(|bit| if index & bit == 0 { 0 } else { level });
    Colour(red, green, blue)
}

fn cells() -> impl Iterator<Item = (u8, u8)> {
    (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| (row, column)))
}

/// A line along the bottom of a cell looks like an underscore. Where a run of them touches a drawing
/// they belong to it, and a terminal must show them in the same dots as the rest.
fn draw_rules_as_graphics(cells: &mut [ScreenCell]) {
    let width = usize::from(COLUMNS);
    for row in 0..usize::from(ROWS) {
        let mut column = 0;
        while column < width {
            let rest = &cells[row * width..][column..width];
            let is_rule = |cell: &&ScreenCell| cell.character == Some('_') && !cell.reverse;
            let end = column + rest.iter().take_while(is_rule).count();
            let beside = column.saturating_sub(1)..width.min(end + 1);
            let around = cells.chunks(width).take(row + 2).skip(row.saturating_sub(1));
            let mut around = around.flat_map(|cells| &cells[beside.clone()]);
            if end > column && around.any(|cell| cell.character.is_none()) {
                for cell in &mut cells[row * width..][column..end] {
                    cell.character = None;
                }
            }
            column = end + 1;
        }
    }
}

impl Board {
    /// `own_font` is the address of any font that a program has made for itself.
    pub fn screen(&self, may_flash: bool, own_font: u16, focus: (usize, usize)) -> Screen {
        let frame = self.frame_end / self.frame_length;
        let is_flashing = may_flash && frame / FLASH_FRAMES % 2 == 1;
        let mut pixels = vec![0; WIDTH * HEIGHT];
        let mut text = Vec::new();
        for (row, column) in cells() {
            let address = row_address(row) + u16::from(column);
            let (shape, attribute) =
                (self.cell_shape(address, SCAN_LINE), self.byte(attribute_address(address)));
            let bright = (attribute & BRIGHT_BIT) >> 3;
            let (ink, paper) =
                (attribute & INK_BITS | bright, (attribute & PAPER_BITS) >> 3 | bright);
            let is_swapped = is_flashing && attribute & FLASH_BIT != 0;
            let corner = usize::from(row) * 8 * WIDTH + usize::from(column) * 8;
            for (line, bits) in pixels[corner..].chunks_mut(WIDTH).zip(shape) {
                for (x, pixel) in line[..8].iter_mut().enumerate() {
                    *pixel = if (bits << x & 0x80 != 0) != is_swapped { ink } else { paper };
                }
            }
            let found = self.character_of(shape, own_font);
            text.push(ScreenCell {
                character: found.map(|(character, _)| character),
                ink: colour(ink),
                paper: colour(paper),
                reverse: is_swapped != found.is_some_and(|(_, is_inverted)| is_inverted),
            });
        }
        draw_rules_as_graphics(&mut text);
        let (columns, rows) = (COLUMNS.into(), ROWS.into());
        Screen {
            width: WIDTH,
            height: HEIGHT,
            pixels,
            palette: (0..16).map(colour).collect(),
            border: colour(self.ula & INK_BITS),
            margin: self.border.stripes(self.frame_start(), self.model).filter(|_| may_flash),
            text: Some(ScreenText { columns, rows, cells: text, focus }),
        }
    }

    /// The character that a cell shows, and whether it is inverted.
    fn character_of(&self, shape: Shape, own_font: u16) -> Option<(char, bool)> {
        let is_block = |&index: &u8| matches(shape, font::block(index)) == Some(false);
        // A program's own font is trusted for letters and digits; the rest are often its pictures.
        let in_own_font = || {
            let found = self.recognise(shape, own_font);
            found.filter(|(code, _)| code.is_ascii_alphanumeric())
        };
        if let Some(index) = (0..BLOCKS.len() as u8).find(is_block) {
            return Some((BLOCKS[usize::from(index)], false));
        }
        let (code, is_inverted) = self.recognise(shape, font::ADDRESS).or_else(in_own_font)?;
        Some((font::character(code), is_inverted))
    }

    /// Without empty rows at the bottom.
    pub fn screen_text(&self, own_font: u16) -> Vec<String> {
        let mut rows: Vec<_> =
            (0..ROWS).map(|row| self.row_text(row_address(row), SCAN_LINE, own_font)).collect();
        while rows.pop_if(|row| row.is_empty()).is_some() {}
        rows
    }

    /// What a row of cells spells, without blanks at its end.
    pub fn row_text(&self, address: u16, stride: u16, own_font: u16) -> String {
        let character =
            |address| match self.character_of(self.cell_shape(address, stride), own_font) {
                Some((character, _)) => character,
                None => char::REPLACEMENT_CHARACTER,
            };
        let text: String = (address..).take(COLUMNS.into()).map(character).collect();
        text.trim_end().to_owned()
    }
}
