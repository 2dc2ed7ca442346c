//! The display file, and all that writes to it or reads it.

mod channels;
mod clearing;
mod colours;
mod curves;
pub mod font;
mod picture;
mod pixels;
mod print;

pub use channels::{KEYBOARD_STREAM, PRINTER_STREAM, SCREEN_STREAM, SYSTEM_SCREEN_STREAM};
pub use colours::SavedColours;
pub use curves::Curve;
pub use pixels::pixel_address;
pub use print::{LEFT_EDGE, Position};

pub const DISPLAY_FILE: u16 = 0x4000;
pub const ATTRIBUTES: u16 = 0x5800;
/// Pixels and attributes together.
pub const SCREEN_BYTES: u16 = 6912;
pub const COLUMNS: u8 = 32;
pub const ROWS: u8 = 24;
/// From one row of a character's pixels to the next.
pub const SCAN_LINE: u16 = 0x100;

pub mod control {
    use crate::token;

    pub const COMMA: u8 = 0x06;
    pub const LEFT: u8 = 0x08;
    pub const RIGHT: u8 = 0x09;
    pub const INK: u8 = 0x10;
    pub const PAPER: u8 = 0x11;
    pub const FLASH: u8 = 0x12;
    pub const BRIGHT: u8 = 0x13;
    pub const INVERSE: u8 = 0x14;
    pub const OVER: u8 = 0x15;
    pub const AT: u8 = 0x16;
    pub const TAB: u8 = 0x17;

    /// For the keywords from INK to OVER.
    pub fn of_keyword(keyword: u8) -> u8 {
        keyword - token::INK + INK
    }
}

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
