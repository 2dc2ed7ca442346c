//! PLOT and straight DRAW, and the functions that read the screen.

use super::font::{CHARACTERS, Shape};
use super::{SCAN_LINE, attribute_address, row_address};
use crate::computer::Computer;
use crate::cost;
use crate::report::Report;
use crate::sysvar::{CHARS, COORDS, INVERSE, OVER};

const TOP: u8 = 175;

/// The byte that holds a pixel; `y` counts up from the bottom of the upper screen.
#[inline]
pub fn pixel_address(x: u8, y: u8) -> Result<u16, Report> {
    let line = TOP.checked_sub(y).ok_or(Report::IntegerOutOfRange)?;
    Ok(row_address(line / 8) + u16::from(line % 8) * SCAN_LINE + u16::from(x / 8))
}

#[inline]
fn pixel_bit(x: u8) -> u8 {
    0x80 >> (x % 8)
}

/// Whether a cell shows a shape, and if so whether inverted.
pub fn matches(cell: Shape, shape: Shape) -> Option<bool> {
    let difference = u64::from_le_bytes(cell) ^ u64::from_le_bytes(shape);
    (difference == 0 || difference == u64::MAX).then_some(difference != 0)
}

impl Computer {
    #[inline]
    pub fn plot(&mut self, x: u8, y: u8) -> Result<(), Report> {
        self.memory.set_word(COORDS, u16::from_le_bytes([x, y]));
        let address = pixel_address(x, y).inspect_err(|_| self.charge(cost::PIXEL))?;
        self.paint_pixel(address, x);
        Ok(())
    }

    /// `address` is that of its byte.
    #[inline]
    pub fn paint_pixel(&mut self, address: u16, x: u8) {
        self.charge(cost::PIXEL);
        let cleared = if self.memory.flag(OVER) { 0 } else { pixel_bit(x) };
        let flipped = if self.memory.flag(INVERSE) { 0 } else { pixel_bit(x) };
        self.memory.set(address, self.memory.byte(address) & !cleared ^ flipped);
        self.colour_cell(address);
    }

    pub fn plot_top(&mut self) -> Result<(), Report> {
        self.charge(cost::PLOT);
        let (x, y) = self.pop_coordinates()?;
        self.plot(x, y).map(|()| self.use_permanent_colours())
    }

    pub fn line_top(&mut self) -> Result<(), Report> {
        self.line_by_top().map(|()| self.use_permanent_colours())
    }

    pub(super) fn line_by_top(&mut self) -> Result<(), Report> {
        let (dy, dx) = (self.pop_signed_byte()?, self.pop_signed_byte()?);
        self.line(dx, dy)
    }

    /// From the last pixel plotted, which is not plotted again.
    pub fn line(&mut self, dx: i16, dy: i16) -> Result<(), Report> {
        self.charge(cost::DRAW);
        let diagonal = (dx.signum(), dy.signum());
        let straight = if dx.abs() >= dy.abs() { (diagonal.0, 0) } else { (0, diagonal.1) };
        let (long, short) = (dx.abs().max(dy.abs()), dx.abs().min(dy.abs()));
        let mut error = long / 2;
        for _ in 0..long {
            error += short;
            let (right, up) = if error >= long { diagonal } else { straight };
            error %= long;
            let [x, y] = self.memory.word(COORDS).to_le_bytes();
            let x = x.checked_add_signed(right as i8).ok_or(Report::IntegerOutOfRange)?;
            self.plot(x, y.wrapping_add_signed(up as i8))?;
        }
        Ok(())
    }

    pub fn point(&mut self) -> Result<bool, Report> {
        let (x, y) = self.pop_coordinates()?;
        self.is_ink(x, y)
    }

    pub fn is_ink(&self, x: u8, y: u8) -> Result<bool, Report> {
        Ok(self.memory.byte(pixel_address(x, y)?) & pixel_bit(x) != 0)
    }

    /// A row or column off the screen is not refused: its bits spill into the other's.
    fn pop_cell(&mut self) -> Result<u16, Report> {
        self.pop_coordinates().map(|(row, column)| row_address(row) ^ u16::from(column))
    }

    pub fn attr(&mut self) -> Result<u8, Report> {
        self.pop_cell().map(|cell| self.memory.byte(attribute_address(cell)))
    }

    pub(super) fn cell_shape(&self, address: u16) -> Shape {
        std::array::from_fn(|line| self.memory.byte(address + line as u16 * SCAN_LINE))
    }

    /// The first character of a font that a cell shows, and whether it is inverted.
    pub(super) fn recognise(&self, cell: Shape, font: u16) -> Option<(u8, bool)> {
        (0..CHARACTERS as u8).find_map(|index| {
            let shape = self.shape_at(font.wrapping_add(8 * u16::from(index)));
            matches(cell, shape).map(|is_inverted| (b' ' + index, is_inverted))
        })
    }

    /// The address of the shape of the space in the current character set.
    pub(super) fn current_font(&self) -> u16 {
        self.memory.word(CHARS).wrapping_add(8 * u16::from(b' '))
    }

    pub fn character_on_screen(&mut self) -> Result<Option<u8>, Report> {
        let cell = self.pop_cell()?;
        let code = self.recognise(self.cell_shape(cell), self.current_font()).map(|(code, _)| code);
        let compared = code.map_or(CHARACTERS as u64, |code| u64::from(code - b' '));
        self.charge(cost::SCREEN_READ + cost::SHAPE_COMPARED * compared);
        Ok(code)
    }
}
