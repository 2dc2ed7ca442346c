//! How the display file and its attributes lie in memory, and the shapes that cells show.

use crate::board::Board;
use crate::board::font::{CHARACTERS, Shape};

pub const DISPLAY_FILE: u16 = 0x4000;
pub const ATTRIBUTES: u16 = 0x5800;
/// Pixels and attributes together.
pub const SCREEN_BYTES: u16 = 6912;
pub const COLUMNS: u8 = 32;
pub const ROWS: u8 = 24;
pub const WIDTH: usize = COLUMNS as usize * 8;
pub const HEIGHT: usize = ROWS as usize * 8;
/// T-states from the interrupt to the first pixel, and for a line. Two pixels take one.
pub const DISPLAY_START: u32 = 14_335;
pub const LINE_CYCLES: u32 = 224;
/// From one row of a character's pixels to the next.
pub const SCAN_LINE: u16 = 0x100;

pub const INK_BITS: u8 = 0x07;
pub const PAPER_BITS: u8 = 0x38;
pub const BRIGHT_BIT: u8 = 0x40;
pub const FLASH_BIT: u8 = 0x80;

/// The top row of the pixels of a row of characters. The screen lies in three interleaved thirds.
#[inline]
pub fn row_address(row: u8) -> u16 {
    DISPLAY_FILE | u16::from(row & 0x18) << 8 | u16::from(row & 7) << 5
}

/// The attribute of the cell that a byte of pixels is in.
#[inline]
pub fn attribute_address(pixels: u16) -> u16 {
    ATTRIBUTES | pixels >> 3 & 0x300 | pixels & 0xff
}

/// Whether a cell shows a shape, and if so whether inverted.
pub fn matches(cell: Shape, shape: Shape) -> Option<bool> {
    let difference = u64::from_le_bytes(cell) ^ u64::from_le_bytes(shape);
    (difference == 0 || difference == u64::MAX).then_some(difference != 0)
}

impl Board {
    /// `stride` leads from one row of its pixels to the next.
    pub fn cell_shape(&self, address: u16, stride: u16) -> Shape {
        std::array::from_fn(|line| self.byte(address + line as u16 * stride))
    }

    /// The first character of a font that a cell shows, and whether it is inverted.
    pub fn recognise(&self, cell: Shape, font: u16) -> Option<(u8, bool)> {
        (0..CHARACTERS as u8).find_map(|index| {
            let shape = self.chunk(font.wrapping_add(8 * u16::from(index)));
            matches(cell, shape).map(|is_inverted| (b' ' + index, is_inverted))
        })
    }
}
