//! Lines of text in the project's font.

use typein_core::font::{self, Glyph};
use typein_core::{CELL_HEIGHT, CELL_WIDTH, Rect, Text, TextSize};

use super::canvas::Brush;

/// Where each row of a glyph starts and the last one ends, in sixteenths of the cell's height.
type RowEdges = [i32; 9];

const EVEN_ROWS: RowEdges = [0, 2, 4, 6, 8, 10, 12, 14, 16];
/// Two rows of a letter hold only uprights. Halving them makes room between the lines.
const LETTER_ROWS: RowEdges = [2, 4, 5, 7, 9, 11, 12, 14, 16];
/// Box drawing and blocks, which must meet their neighbours.
const GRAPHICS: std::ops::RangeInclusive<char> = '─'..='▟';

pub fn paint(brush: &mut Brush, text: &Text) {
    let area = text.area();
    if brush.visible(area).is_none() {
        return;
    }
    if let Some(paper) = text.paper {
        brush.fill(area, paper);
    }
    let (columns, rows) = text.size.cells();
    let (dot, height) = (columns * CELL_WIDTH / 8, rows * CELL_HEIGHT);
    for (index, character) in (0..).zip(text.text.chars()) {
        let cell = Rect::new(area.x + index * dot * 8, area.y, dot * 8, height);
        if brush.visible(cell).is_none() {
            continue;
        }
        let is_letter = text.size != TextSize::Banner && !GRAPHICS.contains(&character);
        let edges = if is_letter { LETTER_ROWS } else { EVEN_ROWS }.map(|edge| edge * height / 16);
        // A banner's gap is wide enough to be shared between the two sides of a letter.
        let left = cell.x + if text.size == TextSize::Banner { dot / 2 } else { 0 };
        for (row, bits) in glyph_or_box(character).into_iter().enumerate() {
            let (top, bottom) = (edges[row], edges[row + 1]);
            for (start, length) in runs(bits) {
                let run = Rect::new(start * dot, top, length * dot, bottom - top);
                brush.fill(run.moved(left, cell.y).clipped(cell), text.ink);
            }
        }
    }
}

fn glyph_or_box(character: char) -> Glyph {
    font::glyph(character).or_else(|| font::glyph(char::REPLACEMENT_CHARACTER)).unwrap_or_default()
}

/// The stretches of set bits, as (start, length) from the left.
fn runs(mut bits: u8) -> impl Iterator<Item = (i32, i32)> {
    std::iter::from_fn(move || {
        let start = bits.leading_zeros();
        let length = bits.checked_shl(start)?.leading_ones();
        bits &= u8::MAX.checked_shr(start + length).unwrap_or(0);
        Some((start as i32, length as i32))
    })
}
