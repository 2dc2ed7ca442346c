//! PLOT and straight DRAW, and the functions that read the screen.

use crate::board::video::{SCAN_LINE, row_address};
use crate::cost;
use crate::devices::console::Console;
use crate::report::Report;
use crate::sysvar::{COORDS, INVERSE, OVER};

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

impl Console<'_> {
    #[inline]
    pub fn plot(&mut self, x: u8, y: u8) -> Result<(), Report> {
        self.board.set_word(COORDS, u16::from_le_bytes([x, y]));
        let address = pixel_address(x, y).inspect_err(|_| self.board.charge(cost::PIXEL))?;
        self.paint_pixel(address, x);
        Ok(())
    }

    /// `address` is that of its byte.
    #[inline]
    pub fn paint_pixel(&mut self, address: u16, x: u8) {
        self.board.charge(cost::PIXEL);
        let cleared = if self.board.flag(OVER) { 0 } else { pixel_bit(x) };
        let flipped = if self.board.flag(INVERSE) { 0 } else { pixel_bit(x) };
        self.board.set(address, self.board.byte(address) & !cleared ^ flipped);
        self.colour_cell(address);
    }

    /// From the last pixel plotted, which is not plotted again.
    pub fn line(&mut self, dx: i16, dy: i16) -> Result<(), Report> {
        let diagonal = (dx.signum(), dy.signum());
        let straight = if dx.abs() >= dy.abs() { (diagonal.0, 0) } else { (0, diagonal.1) };
        let (long, short) = (dx.abs().max(dy.abs()), dx.abs().min(dy.abs()));

        let mut error = long / 2;
        for _ in 0..long {
            error += short;
            let (right, up) = if error >= long { diagonal } else { straight };
            error %= long;
            let [x, y] = self.board.word(COORDS).to_le_bytes();
            let x = x.checked_add_signed(right as i8).ok_or(Report::IntegerOutOfRange)?;
            self.plot(x, y.wrapping_add_signed(up as i8))?;
        }
        Ok(())
    }

    pub fn is_ink(&self, x: u8, y: u8) -> Result<bool, Report> {
        Ok(self.board.byte(pixel_address(x, y)?) & pixel_bit(x) != 0)
    }
}
