//! The chip's way down the frame: which row of text and of each sprite a line shows, and whether
//! the border covers it.
//!
//! All of this depends on what the registers were on earlier lines. That is why a program can show
//! a sprite twice, push the text down, or keep the border open.

use super::{CONTROL_Y, DISPLAY_ON, FULL_SIZE, SCROLL, SPRITE_ENABLE, SPRITE_TALL, Settings};
use crate::board::timeline::{FIRST_BAD_LINE, bad_lines};

pub const COLUMNS: usize = 40;

/// Where the border opens and closes, for 24 rows and for 25.
const WINDOWS: [(u16, u16); 2] = [(55, 247), (51, 251)];
const SPRITE_HALF_ROWS: u8 = 2 * 21;

#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Beam {
    /// The next line to be drawn.
    pub line: u16,
    pub is_open: bool,
    /// The display was on at the first bad line. Otherwise the frame has none.
    has_text: bool,
    row: Option<Row>,
    /// The sprites that are being shown, and how far down each the beam is, in half rows.
    pub sprites: u8,
    progress: [u8; 8],
}

#[derive(Clone, Copy, Debug, Hash)]
pub struct Row {
    start: u16,
    pub first_cell: usize,
    /// Where the screen lay on its bad line, when its codes were fetched.
    pub matrix: u16,
}

impl Beam {
    /// Passes the lines up to `end`, as far as the text and the border go.
    pub fn pass_to(&mut self, end: u16, settings: &Settings) {
        let (lines, control) = (self.line..end, settings.registers[CONTROL_Y]);
        let (top, bottom) = WINDOWS[usize::from(control & FULL_SIZE != 0)];
        self.is_open |= lines.contains(&top) && control & DISPLAY_ON != 0;
        self.is_open &= !lines.contains(&bottom);
        if lines.contains(&FIRST_BAD_LINE) {
            self.has_text = control & DISPLAY_ON != 0;
        }
        let (first, count) = bad_lines(self.line, control & SCROLL);
        let starts = (0..if self.has_text { count } else { 0 }).map(|row| first + 8 * row);
        for start in starts.take_while(|&start| start < end) {
            // A row that is cut short is shown again from its top.
            let after = |row: Row| row.first_cell + if start < row.start + 8 { 0 } else { COLUMNS };
            let first_cell = self.row.map_or(0, after);
            self.row = Some(Row { start, first_cell, matrix: settings.matrix() });
        }
        self.line = end;
    }

    /// The row of text on the line that was passed last, and which of its eight lines that is.
    pub fn text(&self) -> Option<(Row, usize)> {
        let row = self.row?;
        Some((row, usize::from(self.line - 1 - row.start))).filter(|(_, line)| *line < 8)
    }

    pub fn sprite_row(&self, sprite: usize) -> usize {
        usize::from(self.progress[sprite] / 2)
    }

    /// Near the end of that line each sprite moves on a row, and one whose Y matches starts. Once
    /// it has started, it is shown to its end wherever it is moved.
    pub fn move_sprites(&mut self, settings: &Settings) {
        for sprite in members(self.sprites) {
            self.progress[sprite] += if settings.has(SPRITE_TALL, sprite) { 1 } else { 2 };
            if self.progress[sprite] >= SPRITE_HALF_ROWS {
                self.sprites &= !(1 << sprite);
            }
        }
        for sprite in members(settings.registers[SPRITE_ENABLE] & !self.sprites) {
            if settings.sprite_y(sprite) == (self.line - 1) as u8 {
                (self.sprites, self.progress[sprite]) = (self.sprites | 1 << sprite, 0);
            }
        }
    }

    /// The first line from here on at whose end a sprite would start.
    pub fn next_sprite(&self, settings: &Settings) -> u16 {
        let distance = |sprite| settings.sprite_y(sprite).wrapping_sub(self.line as u8);
        let nearest = members(settings.registers[SPRITE_ENABLE]).map(distance).min();
        nearest.map_or(u16::MAX, |distance| self.line + u16::from(distance))
    }

    pub fn next_frame(&mut self) {
        (self.line, self.row, self.has_text) = (0, None, false);
    }
}

/// The numbers of the bits that are set, lowest first.
#[inline]
pub fn members(mut set: u8) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let member = (set != 0).then_some(set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        member
    })
}
