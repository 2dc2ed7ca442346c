//! The text or the bitmap on one line, in each of the modes.

use super::beam::{Beam, COLUMNS, Row};
use super::{BACKGROUND, CONTROL_X, CONTROL_Y, POINTERS, SCROLL, Settings};
use crate::board::Ram;
use crate::charset;

// In CONTROL_Y.
const EXTENDED_COLOUR: u8 = 0x40;
const BITMAP: u8 = 0x20;
// In CONTROL_X.
const MULTICOLOUR: u8 = 0x10;
/// Extended colour takes these bits of an address for itself.
const EXTENDED_BITS: usize = 0x600;
/// Outside the rows of text the chip shows the last byte of its bank, in black.
const IDLE_BYTE: usize = 0x3fff;

/// Memory as the chip sees it.
#[derive(Clone, Copy)]
pub struct Memory<'a> {
    pub ram: &'a Ram,
    pub colours: &'a [u8; 1024],
}

/// In two of the banks the character generator hides 4 KB of RAM.
#[inline]
pub fn fetch(ram: &Ram, address: u16) -> u8 {
    if address & 0x7000 == 0x1000 {
        return charset::generator()[usize::from(address & 0xfff)];
    }
    ram[address]
}

/// One raster line.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub memory: Memory<'a>,
    pub settings: &'a Settings,
    pub beam: &'a Beam,
}

/// Eight pixels of one cell.
pub struct Strip {
    bits: u8,
    /// Whether two bits make one wide pixel.
    multicolour: bool,
    /// By the value of a pair of bits; a single bit chooses the first or the last.
    pub colours: [u8; 4],
}

impl Strip {
    fn pixel(&self, x: usize) -> u8 {
        let Self { bits, multicolour, colours } = *self;
        let pair = if multicolour { bits >> (6 - (x & 6)) & 3 } else { (bits >> (7 - x) & 1) * 3 };
        colours[usize::from(pair)]
    }
}

impl Line<'_> {
    /// At an offset into the bank.
    #[inline]
    pub fn byte(&self, offset: usize) -> u8 {
        fetch(self.memory.ram, self.settings.bank | offset as u16 & 0x3fff)
    }

    pub fn is_bitmap(&self) -> bool {
        self.settings.registers[CONTROL_Y] & BITMAP != 0
    }

    pub fn is_extended(&self) -> bool {
        self.settings.registers[CONTROL_Y] & EXTENDED_COLOUR != 0
    }

    /// The screen code and the colour in a column.
    #[inline]
    pub fn cell(&self, row: Row, column: usize) -> (u8, u8) {
        let cell = (row.first_cell + column) % 1024;
        (fetch(self.memory.ram, row.matrix | cell as u16), self.memory.colours[cell])
    }

    /// The offset of a character's eight rows.
    pub fn glyph_offset(&self, code: u8) -> usize {
        let set = usize::from(self.settings.registers[POINTERS] >> 1 & 7);
        set * charset::SET_SIZE + usize::from(code) * 8
    }

    /// A column's bits, whether they go in pairs, and its cell.
    #[inline]
    fn bits(&self, column: usize) -> (u8, bool, (u8, u8)) {
        let registers = &self.settings.registers;
        let (offset, cell) = self.beam.text().map_or((IDLE_BYTE, (0, 0)), |(row, line)| {
            let cell = self.cell(row, column);
            let bitmap = usize::from(registers[POINTERS] & 8) * 1024;
            let in_bitmap = bitmap + (row.first_cell + column) % 1024 * 8;
            (line + if self.is_bitmap() { in_bitmap } else { self.glyph_offset(cell.0) }, cell)
        });
        let bits = self.byte(if self.is_extended() { offset & !EXTENDED_BITS } else { offset });
        (bits, registers[CONTROL_X] & MULTICOLOUR != 0 && (self.is_bitmap() || cell.1 >= 8), cell)
    }

    pub fn strip(&self, column: usize) -> Strip {
        let (registers, (bits, multicolour, (code, ink))) =
            (&self.settings.registers, self.bits(column));
        let background = |number: u8| registers[BACKGROUND + usize::from(number)] & 15;
        let modes = (self.is_bitmap(), registers[CONTROL_X] & MULTICOLOUR != 0, self.is_extended());
        let colours = match modes {
            (false, false, false) => [background(0), 0, 0, ink],
            (false, false, true) => [background(code >> 6), 0, 0, ink],
            (false, true, false) => [background(0), background(1), background(2), ink & 7],
            (true, false, false) => [code & 15, 0, 0, code >> 4],
            (true, true, false) => [background(0), code >> 4, code & 15, ink],
            // The other mixtures of modes show black.
            (_, _, true) => [0; 4],
        };
        Strip { bits, multicolour, colours }
    }

    pub fn draw_graphics(&self, pixels: &mut [u8]) {
        let registers = &self.settings.registers;
        let (gap, pixels) = pixels.split_at_mut((registers[CONTROL_X] & SCROLL).into());
        gap.fill(registers[BACKGROUND] & 15);
        for (column, pixels) in pixels.chunks_mut(8).enumerate() {
            let strip = self.strip(column);
            pixels.iter_mut().enumerate().for_each(|(x, pixel)| *pixel = strip.pixel(x));
        }
    }

    /// The pixels that sprites collide with and can pass behind, among those of `mask`, whose top
    /// bit is the one at `x`.
    pub fn foreground(&self, x: i32, mask: u64) -> u64 {
        let x = x - i32::from(self.settings.registers[CONTROL_X] & SCROLL);
        let (mut rest, mut found) = (mask >> x.rem_euclid(8), 0);
        while rest != 0 {
            let byte = rest.leading_zeros() / 8;
            let place = 56 - 8 * byte;
            let column = usize::try_from(x.div_euclid(8) + byte as i32).ok();
            let bits = match column.filter(|&it| it < COLUMNS).map(|column| self.bits(column)) {
                // Of the pairs, only those whose first bit is set count.
                Some((bits, true, _)) => bits & 0xaa | (bits & 0xaa) >> 1,
                Some((bits, false, _)) => bits,
                None => 0,
            };
            (found, rest) = (found | rest & u64::from(bits) << place, rest & !(0xff << place));
        }
        found << x.rem_euclid(8)
    }
}
