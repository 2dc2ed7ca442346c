//! A machine's display: its exact pixels, and the same again as characters where it has any.

use crate::Colour;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Screen {
    pub width: usize,
    pub height: usize,
    /// Row by row, as indexes into `palette`. The border is not among them.
    pub pixels: Vec<u8>,
    pub palette: Vec<Colour>,
    pub border: Colour,
    /// `None` for a border of one colour.
    pub margin: Option<Margin>,
    /// `None` for a display that shows only graphics.
    pub text: Option<ScreenText>,
}

/// The pixels of a border that has stripes or sprites in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Margin {
    /// Its depth on each side. Where there is more room, its edges run on.
    pub size: usize,
    /// Row by row over the margin and the display, as indexes into the screen's palette. Those
    /// under the display are not shown.
    pub pixels: Vec<u8>,
}

impl Screen {
    /// Rows of `0x00RRGGBB`: the display, with so many pixels of border on each side of it.
    pub fn with_border(&self, across: usize, down: usize) -> Vec<u32> {
        let mut palette = [Colour::BLACK.to_hex(); 256];
        palette.iter_mut().zip(&self.palette).for_each(|(slot, colour)| *slot = colour.to_hex());
        let (width, height) = (self.width + 2 * across, self.height + 2 * down);
        let mut pixels = vec![self.border.to_hex(); width * height];
        for (y, row) in pixels.chunks_mut(width.max(1)).enumerate() {
            if let Some(Margin { size, pixels }) = &self.margin {
                let nearest = |at: usize, room: usize, side: usize| {
                    (at + size).saturating_sub(room).min(side + 2 * size - 1)
                };
                let source = &pixels[nearest(y, down, self.height) * (self.width + 2 * size)..];
                for (x, pixel) in row.iter_mut().enumerate() {
                    *pixel = palette[usize::from(source[nearest(x, across, self.width)])];
                }
            }
            let source =
                y.checked_sub(down).and_then(|y| self.pixels.chunks(self.width.max(1)).nth(y));
            for (pixel, index) in row[across..].iter_mut().zip(source.unwrap_or_default()) {
                *pixel = palette[usize::from(*index)];
            }
        }
        pixels
    }
}

/// A grid of equal cells that covers the pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScreenText {
    pub columns: usize,
    pub rows: usize,
    pub cells: Vec<ScreenCell>,
    /// The (column, row) to keep in sight where not all cells fit: usually the cursor.
    pub focus: (usize, usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScreenCell {
    /// The character that looks like this cell, or `None` if only its pixels can say.
    pub character: Option<char>,
    pub ink: Colour,
    pub paper: Colour,
    /// Ink and paper change places.
    pub reverse: bool,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_margin_surrounds_the_display_and_its_edges_run_on() {
        let screen = Screen {
            width: 1,
            height: 1,
            pixels: vec![9],
            palette: (0..10).map(Colour::hex).collect(),
            border: Colour::WHITE,
            margin: Some(Margin { size: 1, pixels: (0..9).collect() }),
            text: None,
        };
        assert_eq!(screen.with_border(2, 0), [3, 3, 9, 5, 5]);
        assert_eq!(screen.with_border(0, 2), [1, 1, 9, 7, 7]);
        assert_eq!(Screen { margin: None, ..screen }.with_border(1, 0), [0xffffff, 9, 0xffffff]);
    }
}
