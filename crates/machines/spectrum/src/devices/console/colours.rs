//! Permanent and temporary colours, and what they do to a cell's attribute.

use crate::board::video::{BRIGHT_BIT, FLASH_BIT, INK_BITS, PAPER_BITS, attribute_address};
use crate::cost;
use crate::devices::console::Console;
use crate::report::Report;
use crate::sysvar::*;
use crate::token::control;

/// The colours from green up are light, and have this bit.
const LIGHT: u8 = 4;
const TRANSPARENT: u8 = 8;
const CONTRAST: u8 = 9;
/// In P FLAG, each temporary bit has its permanent one just above it.
const TEMPORARY_BITS: u8 = 0x55;

/// ATTR T, MASK T and P FLAG, while something else is printed.
#[derive(Clone, Copy, Hash)]
pub struct SavedColours([u8; 3]);

impl Console<'_> {
    pub fn save_colours(&self) -> SavedColours {
        SavedColours([ATTR_T, MASK_T, P_FLAG].map(|address| self.board.byte(address)))
    }

    pub fn restore_colours(&mut self, saved: SavedColours) {
        self.board.write(ATTR_T, &saved.0);
    }

    /// The lower screen's permanent colours are those of the border.
    pub fn use_permanent_colours(&mut self) {
        let permanent = self.board.byte(P_FLAG) & !TEMPORARY_BITS;
        let colours = if self.board.flag(ON_LOWER_SCREEN) {
            [self.board.byte(BORDCR), 0, permanent]
        } else {
            [self.board.byte(ATTR_P), self.board.byte(MASK_P), permanent | permanent >> 1]
        };
        self.restore_colours(SavedColours(colours));
    }

    pub fn make_colours_permanent(&mut self) {
        self.board.set_word(ATTR_P, self.board.word(ATTR_T));
        let temporary = self.board.byte(P_FLAG) & TEMPORARY_BITS;
        self.board.set(P_FLAG, temporary | temporary << 1);
    }

    /// Drawing changes only the ink, unless the statement says otherwise.
    pub fn begin_drawing(&mut self) {
        self.board.set_flag(ON_LOWER_SCREEN, false);
        self.use_permanent_colours();
        self.set_bits(MASK_T, !INK_BITS, 0xff);
        self.board.set_flag(CONTRAST_PAPER, false);
    }

    pub fn temporary_colour(&mut self, control: u8, value: u8) -> Result<(), Report> {
        self.board.charge(match control {
            control::INK | control::PAPER => cost::INK,
            control::FLASH | control::BRIGHT => cost::FLASH,
            _ => 0,
        });
        let all_if = |on: bool| if on { 0xff } else { 0 };
        match (control, value) {
            (control::INK | control::PAPER, 0..=CONTRAST) => {
                let (bits, other_bits, contrast) = match control {
                    control::INK => (INK_BITS, PAPER_BITS, CONTRAST_INK),
                    _ => (PAPER_BITS, INK_BITS, CONTRAST_PAPER),
                };
                let attribute = self.board.byte(ATTR_T);
                let colour = match value {
                    TRANSPARENT => attribute,
                    CONTRAST => all_if(attribute & other_bits & (LIGHT | LIGHT << 3) == 0),
                    _ => value | value << 3,
                };
                self.set_bits(ATTR_T, bits, colour);
                self.set_bits(MASK_T, bits, all_if(value >= TRANSPARENT));
                self.board.set_flag(contrast, value == CONTRAST);
            }
            (control::FLASH | control::BRIGHT, 0 | 1 | TRANSPARENT) => {
                let bit = if control == control::FLASH { FLASH_BIT } else { BRIGHT_BIT };
                self.set_bits(ATTR_T, bit, all_if(value == 1));
                self.set_bits(MASK_T, bit, all_if(value == TRANSPARENT));
            }
            (control::INVERSE, 0 | 1) => self.board.set_flag(INVERSE, value == 1),
            (control::OVER, 0 | 1) => self.board.set_flag(OVER, value == 1),
            _ => return Err(Report::InvalidColour),
        }
        Ok(())
    }

    fn set_bits(&mut self, address: u16, bits: u8, from: u8) {
        self.board.set(address, self.board.byte(address) & !bits | from & bits);
    }

    /// Gives the temporary colours to the cell that a byte of pixels is in.
    #[inline]
    pub fn colour_cell(&mut self, pixels: u16) {
        let address = attribute_address(pixels);
        let kept = self.board.byte(MASK_T);
        let mut attribute = self.board.byte(address) & kept | self.board.byte(ATTR_T) & !kept;
        if self.board.flag(CONTRAST_PAPER) {
            attribute =
                attribute & !PAPER_BITS | if attribute & LIGHT == 0 { PAPER_BITS } else { 0 };
        }
        if self.board.flag(CONTRAST_INK) {
            attribute = with_contrasting_ink(attribute);
        }
        self.board.set(address, attribute);
    }

    pub fn border(&mut self, colour: u8) -> Result<(), Report> {
        if colour > INK_BITS {
            return Err(Report::InvalidColour);
        }
        self.board.write_ula(colour);
        self.colour_lower_screen(colour);
        Ok(())
    }

    pub fn colour_lower_screen(&mut self, paper: u8) {
        self.board.set(BORDCR, with_contrasting_ink(paper << 3));
    }
}

fn with_contrasting_ink(attribute: u8) -> u8 {
    attribute & !INK_BITS | if attribute & LIGHT << 3 == 0 { INK_BITS } else { 0 }
}
