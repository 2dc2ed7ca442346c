//! The text screen without the rest of the machine, for a game that borrows its look.

use typein_core::{Screen, ScreenCell, ScreenText};

use super::{Editor, Memory, at};
use crate::board::COLOUR_RAM;
use crate::{Clock, charset, palette, petscii};

const SCREEN: usize = 1024;

/// Screen memory, colour RAM and the editor that prints to them, as at power-on but cleared.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TextScreen {
    /// The editor's variables, then screen memory.
    ram: Box<[u8; 2 * SCREEN]>,
    colours: Box<[u8; SCREEN]>,
    clock: Clock,
    pub border: u8,
    pub background: u8,
}

impl Default for TextScreen {
    fn default() -> Self {
        let mut screen = Self {
            ram: Box::new([0; _]),
            colours: Box::new([0; _]),
            clock: Clock::default(),
            border: palette::LIGHT_BLUE,
            background: palette::BLUE,
        };
        screen.set(at::SCREEN_PAGE, (SCREEN >> 8) as u8);
        screen.set(at::COLOUR, palette::LIGHT_BLUE);
        screen.print(petscii::CLEAR);
        screen
    }
}

impl TextScreen {
    pub const COLUMNS: usize = crate::editor::COLUMNS as usize;
    pub const ROWS: usize = crate::editor::ROWS as usize;
    pub const CELLS: usize = Self::COLUMNS * Self::ROWS;

    /// `PRINT CHR$(code);`. Gives the processor cycles that the editor took.
    pub fn print(&mut self, code: u8) -> u64 {
        Editor::new(self).print(code);
        std::mem::take(&mut self.clock).0
    }

    /// The screen codes, row by row: what lies at 1024.
    pub fn codes(&self) -> &[u8] {
        &self.ram[SCREEN..][..Self::CELLS]
    }

    pub fn codes_mut(&mut self) -> &mut [u8] {
        &mut self.ram[SCREEN..][..Self::CELLS]
    }

    /// The colour numbers, row by row: what lies at 55296.
    pub fn colours(&self) -> &[u8] {
        &self.colours[..Self::CELLS]
    }

    pub fn colours_mut(&mut self) -> &mut [u8] {
        &mut self.colours[..Self::CELLS]
    }

    pub fn to_screen(&self) -> Screen {
        let colour = |number: u8| palette::PALETTE[usize::from(number & 15)];
        let (width, height) = (Self::COLUMNS * 8, Self::ROWS * 8);
        let (generator, paper) = (charset::generator(), self.background & 15);
        let mut pixels = vec![paper; width * height];
        for (cell, (&code, &ink)) in self.codes().iter().zip(self.colours()).enumerate() {
            let corner = cell / Self::COLUMNS * 8 * width + cell % Self::COLUMNS * 8;
            for (y, &row) in generator[usize::from(code) * 8..][..8].iter().enumerate() {
                pixels[corner + y * width..][..8].copy_from_slice(&spread(row, ink & 15, paper));
            }
        }
        let cell = |(&code, &ink)| ScreenCell {
            character: Some(charset::character(code)),
            ink: colour(ink),
            paper: colour(self.background),
            reverse: code & petscii::REVERSED != 0,
        };
        let cells = self.codes().iter().zip(self.colours()).map(cell).collect();
        let (columns, rows) = (Self::COLUMNS, Self::ROWS);
        Screen {
            width,
            height,
            pixels,
            palette: palette::PALETTE.to_vec(),
            border: colour(self.border),
            margin: None,
            text: Some(ScreenText { columns, rows, cells, focus: self.cursor() }),
        }
    }

    /// The cursor's (column, row).
    pub fn cursor(&self) -> (usize, usize) {
        (usize::from(self.get(at::COLUMN)) % Self::COLUMNS, self.get(at::ROW).into())
    }
}

/// A row of a glyph as eight pixels, all at once: this runs 8,000 times a picture.
fn spread(row: u8, ink: u8, paper: u8) -> [u8; 8] {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    // The product has bit 7 - n of the row at the top of its byte n.
    let inked = u64::from(row).wrapping_mul(0x8040_2010_0804_0201) >> 7 & EACH_BYTE;
    (inked * u64::from(ink) + (inked ^ EACH_BYTE) * u64::from(paper)).to_le_bytes()
}

impl Memory for TextScreen {
    fn charge(&mut self, cycles: u32) {
        self.clock.charge(cycles);
    }

    fn get(&self, address: u16) -> u8 {
        let byte = match address.checked_sub(COLOUR_RAM) {
            Some(cell) => self.colours.get(usize::from(cell)),
            None => self.ram.get(usize::from(address)),
        };
        byte.copied().unwrap_or(0)
    }

    fn set(&mut self, address: u16, value: u8) {
        let byte = match address.checked_sub(COLOUR_RAM) {
            Some(cell) => self.colours.get_mut(usize::from(cell)),
            None => self.ram.get_mut(usize::from(address)),
        };
        if let Some(byte) = byte {
            *byte = value;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_spreads_to_its_bits_from_the_left() {
        for row in 0..=u8::MAX {
            let pixel = |x| if row << x & 0x80 == 0 { 6 } else { 14 };
            assert_eq!(spread(row, 14, 6), std::array::from_fn(pixel));
        }
    }

    /// The maze game is paced by these cycles, so its stored replays depend on them.
    #[test]
    fn a_screenful_costs_what_it_always_has() {
        let mut screen = TextScreen::default();
        assert_eq!((0..1000).map(|_| screen.print(205)).sum::<u64>(), 314_965);
    }

    #[test]
    fn printing_the_last_cell_scrolls_two_rows_away() {
        let mut screen = TextScreen::default();
        for _ in 0..999 {
            screen.print(205);
        }
        assert_eq!(screen.cursor(), (39, 24));
        screen.print(206);
        assert_eq!(screen.cursor(), (0, 23));
        assert_eq!(screen.codes()[918..921], [77, 78, b' ']);
    }
}
