//! What the video chip shows, worked out from memory when someone looks.

use typein_core::{Screen, ScreenCell, ScreenText};

use super::Ram;
use super::vic::{self, Registers, Vic};
use crate::palette::PALETTE;
use crate::petscii::REVERSED;
use crate::{TextScreen, charset};

pub const WIDTH: usize = 320;
pub const HEIGHT: usize = 200;
const COLUMNS: usize = TextScreen::COLUMNS;
const FIRST_RASTER_LINE: usize = 51;

// In CONTROL_Y.
const EXTENDED_COLOUR: u8 = 0x40;
const BITMAP: u8 = 0x20;
// In CONTROL_X.
const MULTICOLOUR: u8 = 0x10;
// In both.
const FULL_SIZE: u8 = 0x08;
const SCROLL: u8 = 0x07;
const UNSCROLLED_Y: usize = 3;

pub struct Video<'a> {
    pub(super) ram: &'a Ram,
    pub(super) colours: &'a [u8; 1024],
    pub(super) vic: &'a Vic,
    /// The start of the 16 KB that the chip sees.
    pub(super) bank: u16,
}

/// Eight pixels of one cell.
struct Strip {
    bits: u8,
    /// Whether two bits make one wide pixel.
    multicolour: bool,
    /// By the value of a pair of bits; a single bit chooses the first or the last.
    colours: [u8; 4],
}

impl Strip {
    fn pair(&self, x: usize) -> usize {
        usize::from(if self.multicolour {
            self.bits >> (6 - (x & 6)) & 3
        } else {
            (self.bits >> (7 - x) & 1) * 3
        })
    }
}

impl Video<'_> {
    /// In two of the banks the character generator hides 4 KB of RAM.
    pub(super) fn byte(&self, offset: usize) -> u8 {
        let offset = offset & 0x3fff;
        if self.bank & 0x4000 == 0 && offset >> 12 == 1 {
            return charset::generator()[offset & 0xfff];
        }
        self.ram[self.bank | offset as u16]
    }

    /// A byte of the screen's kilobyte.
    pub(super) fn matrix(&self, registers: &Registers, cell: usize) -> u8 {
        self.byte(usize::from(registers[vic::POINTERS] >> 4) * 1024 + cell)
    }

    pub(super) fn registers(&self, y: usize) -> &Registers {
        self.vic.registers_at((y + FIRST_RASTER_LINE) as u16)
    }

    /// The glyph that a cell of text shows.
    fn glyph_number(&self, registers: &Registers, cell: usize) -> u8 {
        let extended = registers[vic::CONTROL_Y] & EXTENDED_COLOUR != 0;
        self.matrix(registers, cell) & if extended { 0x3f } else { 0xff }
    }

    fn glyph_row(&self, registers: &Registers, number: u8, row: usize) -> u8 {
        let set = usize::from(registers[vic::POINTERS] >> 1 & 7) * charset::SET_SIZE;
        self.byte(set + usize::from(number) * 8 + row)
    }

    /// A row of a cell's bits, and whether they go in pairs.
    #[inline]
    fn bits(&self, registers: &Registers, cell: usize, row: usize) -> (u8, bool) {
        let multicolour = registers[vic::CONTROL_X] & MULTICOLOUR != 0;
        if registers[vic::CONTROL_Y] & BITMAP != 0 {
            (
                self.byte(usize::from(registers[vic::POINTERS] & 8) * 1024 + cell * 8 + row),
                multicolour,
            )
        } else {
            let bits = self.glyph_row(registers, self.glyph_number(registers, cell), row);
            (bits, multicolour && self.colours[cell] >= 8)
        }
    }

    fn strip(&self, registers: &Registers, cell: usize, row: usize) -> Strip {
        let (code, ink) = (self.matrix(registers, cell), self.colours[cell]);
        let background = |number: u8| registers[vic::BACKGROUND + usize::from(number)] & 15;
        let [bitmap, extended] =
            [BITMAP, EXTENDED_COLOUR].map(|mode| registers[vic::CONTROL_Y] & mode != 0);
        let multicolour = registers[vic::CONTROL_X] & MULTICOLOUR != 0;
        let colours = match (bitmap, multicolour, extended) {
            (false, false, false) => [background(0), 0, 0, ink],
            (false, false, true) => [background(code >> 6), 0, 0, ink],
            (false, true, false) => [background(0), background(1), background(2), ink & 7],
            (true, false, false) => [code & 15, 0, 0, code >> 4],
            (true, true, false) => [background(0), code >> 4, code & 15, ink],
            // The other mixtures of modes show black.
            (_, _, true) => [0; 4],
        };
        let (bits, multicolour) = self.bits(registers, cell, row);
        Strip { bits, multicolour, colours }
    }

    /// The pixels that sprites collide with and can pass behind, among those of `mask`, whose top
    /// bit is the one at `x`.
    pub(super) fn foreground(&self, registers: &Registers, x: i32, y: usize, mask: u64) -> u64 {
        let Some((first_cell, row)) = line_start(registers, y) else { return 0 };
        let x = x - i32::from(registers[vic::CONTROL_X] & SCROLL);
        let mut strips = (mask >> x.rem_euclid(8)).to_be_bytes();
        for (column, strip) in
            (x.div_euclid(8)..).zip(&mut strips).filter(|(_, strip)| **strip != 0)
        {
            let column = usize::try_from(column).ok().filter(|&column| column < COLUMNS);
            *strip &= match column.map(|column| self.bits(registers, first_cell + column, row)) {
                Some((bits, true)) => bits & 0xaa | (bits & 0xaa) >> 1,
                Some((bits, false)) => bits,
                None => 0,
            };
        }
        u64::from_be_bytes(strips) << x.rem_euclid(8)
    }

    fn draw_line(&self, y: usize, line: &mut [u8], has_sprite: &mut [bool]) {
        let registers = self.registers(y);
        let (control_x, control_y) = (registers[vic::CONTROL_X], registers[vic::CONTROL_Y]);
        let border = registers[vic::BORDER] & 15;
        let is_cut = control_y & FULL_SIZE == 0 && !(4..HEIGHT - 4).contains(&y);
        if control_y & vic::DISPLAY_ON == 0 || is_cut {
            return line.fill(border);
        }
        line.fill(registers[vic::BACKGROUND] & 15);
        if let Some((first_cell, row)) = line_start(registers, y) {
            for (cell, pixels) in
                (first_cell..).zip(line[usize::from(control_x & SCROLL)..].chunks_mut(8))
            {
                let strip = self.strip(registers, cell, row);
                for (x, pixel) in pixels.iter_mut().enumerate() {
                    *pixel = strip.colours[strip.pair(x)];
                }
            }
        }
        self.draw_sprites(registers, y, line, has_sprite);
        if control_x & FULL_SIZE == 0 {
            line[..7].fill(border);
            line[WIDTH - 9..].fill(border);
        }
    }

    /// `focus` is the cursor's (column, row).
    pub fn screen(&self, focus: (usize, usize)) -> Screen {
        let mut pixels = vec![0; WIDTH * HEIGHT];
        let mut has_sprite = [false; TextScreen::CELLS];
        for (y, line) in pixels.chunks_mut(WIDTH).enumerate() {
            self.draw_line(y, line, &mut has_sprite[y / 8 * COLUMNS..][..COLUMNS]);
        }
        let own_font = self.has_own_font(self.registers(HEIGHT / 2));
        let cells: Vec<_> = (0..TextScreen::CELLS)
            .map(|cell| {
                let plain = self.cell(cell, own_font);
                ScreenCell { character: plain.character.filter(|_| !has_sprite[cell]), ..plain }
            })
            .collect();
        let has_text = cells.iter().any(|cell| cell.character.is_some());
        Screen {
            width: WIDTH,
            height: HEIGHT,
            pixels,
            palette: PALETTE.to_vec(),
            border: PALETTE[usize::from(self.registers(HEIGHT / 2)[vic::BORDER] & 15)],
            margin: None,
            text: has_text.then_some(ScreenText {
                columns: COLUMNS,
                rows: TextScreen::ROWS,
                cells,
                focus,
            }),
        }
    }

    fn cell(&self, cell: usize, own_font: bool) -> ScreenCell {
        let registers = self.registers(cell / COLUMNS * 8 + 4);
        let colour = |number: u8| PALETTE[usize::from(number & 15)];
        if registers[vic::CONTROL_Y] & vic::DISPLAY_ON == 0 {
            let border = colour(registers[vic::BORDER]);
            return ScreenCell { character: Some(' '), ink: border, paper: border, reverse: false };
        }
        let (strip, number) = (self.strip(registers, cell, 0), self.glyph_number(registers, cell));
        let glyph = self.glyph(registers, number);
        let is_letter = own_font && (number & !REVERSED) < 64;
        let character = match standard_set(number, glyph) {
            _ if registers[vic::CONTROL_Y] & BITMAP != 0 => None,
            _ if glyph == [0; 8] => Some(' '),
            Some(lower_case) => Some(charset::character_in(lower_case, number)),
            None => is_letter.then(|| charset::character(number)),
        };
        let reverse = number & REVERSED != 0 && glyph != [0; 8];
        ScreenCell {
            character,
            ink: colour(strip.colours[3]),
            paper: colour(strip.colours[0]),
            reverse,
        }
    }

    fn glyph(&self, registers: &Registers, number: u8) -> [u8; 8] {
        std::array::from_fn(|row| self.glyph_row(registers, number, row))
    }

    /// A program that has redrawn the whole alphabet has a font, not the pieces of a picture.
    fn has_own_font(&self, registers: &Registers) -> bool {
        (1..=26).all(|number| {
            let glyph = self.glyph(registers, number);
            glyph != [0; 8] && standard_set(number, glyph).is_none()
        })
    }

    /// The page that the chip shows, as rows of text.
    pub fn text(&self) -> Vec<String> {
        let registers = &self.vic.registers;
        let lower_case = standard_set(1, self.glyph(registers, 1)) == Some(true);
        let character = |cell| match charset::character_in(lower_case, self.matrix(registers, cell))
        {
            '↑' => '^',
            other => other,
        };
        let rows: Vec<String> = (0..TextScreen::ROWS)
            .map(|row| (row * COLUMNS..).take(COLUMNS).map(character).collect::<String>())
            .map(|row| row.trim_end().to_owned())
            .collect();
        rows.join("\n").trim_end().lines().map(str::to_owned).collect()
    }
}

/// The first cell that a line of the display shows, and which row of it, after vertical scrolling.
fn line_start(registers: &Registers, y: usize) -> Option<(usize, usize)> {
    let y = (y + UNSCROLLED_Y).checked_sub(usize::from(registers[vic::CONTROL_Y] & SCROLL))?;
    (y < HEIGHT).then_some((y / 8 * COLUMNS, y % 8))
}

/// Whether a glyph is the second set's picture for its number, if it is either set's.
fn standard_set(number: u8, glyph: [u8; 8]) -> Option<bool> {
    let mut sets = charset::generator().chunks(charset::SET_SIZE);
    sets.position(|set| set[usize::from(number) * 8..][..8] == glyph).map(|set| set == 1)
}
