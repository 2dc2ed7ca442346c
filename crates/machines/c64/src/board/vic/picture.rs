//! The last whole frame as pixels and as characters, worked out when someone looks.

use typein_core::{Colour, Margin, Screen, ScreenCell, ScreenText};

use super::beam::{Beam, COLUMNS};
use super::graphics::{Line, Memory, fetch};
use super::history::History;
use super::{BORDER, CONTROL_X, FULL_SIZE, Settings};
use crate::board::timeline::LINES;
use crate::charset;
use crate::palette::PALETTE;
use crate::petscii::REVERSED;

pub const WIDTH: usize = 8 * COLUMNS;
const ROWS: usize = 25;
const HEIGHT: usize = 8 * ROWS;
const FIRST_LINE: usize = 51;
/// How much of the border is shown on each side.
const MARGIN: usize = 32;
const WHOLE_WIDTH: usize = WIDTH + 2 * MARGIN;

pub struct Video<'a> {
    pub(super) memory: Memory<'a>,
    pub(super) history: Option<&'a History>,
    pub(super) settings: Settings,
}

fn colour(number: u8) -> Colour {
    PALETTE[usize::from(number & 15)]
}

impl Video<'_> {
    /// `focus` is the cursor's (column, row).
    pub fn screen(&self, focus: (usize, usize)) -> Screen {
        let (none, mut beam) = (History::default(), Beam::default());
        let history = self.history.unwrap_or(&none);
        // An open border and a low sprite last into the next frame, so the one before is run too.
        history.scan_sprites(&mut beam, LINES as u16, &self.settings, |_, _| {});
        beam.next_frame();
        history.scan_sprites(&mut beam, (FIRST_LINE - MARGIN) as u16, &self.settings, |_, _| {});

        let mut whole = vec![0; WHOLE_WIDTH * (HEIGHT + 2 * MARGIN)];
        let (mut cells, mut covered) = (Vec::with_capacity(ROWS * COLUMNS), [0; ROWS]);
        for (y, pixels) in whole.chunks_mut(WHOLE_WIDTH).enumerate() {
            history.scan(&mut beam, &self.settings, |beam, settings| {
                let line = Line { memory: self.memory, settings, beam };
                let columns = line.draw(pixels);
                if let Some(y) = y.checked_sub(MARGIN).filter(|&y| y < HEIGHT) {
                    covered[y / 8] |= columns;
                    if y % 8 == 4 {
                        line.add_cells(&mut cells);
                    }
                }
            });
        }
        for (index, cell) in cells.iter_mut().enumerate() {
            cell.character.take_if(|_| covered[index / COLUMNS] >> (index % COLUMNS) & 1 == 1);
        }
        let has_text = cells.iter().any(|cell| cell.character.is_some());
        let text = has_text.then_some(ScreenText { columns: COLUMNS, rows: ROWS, cells, focus });
        framed(whole, text)
    }

    /// The page that the chip shows, as rows of text.
    pub fn text(&self) -> Vec<String> {
        let line = Line { memory: self.memory, settings: &self.settings, beam: &Beam::default() };
        let lower_case = standard_set(1, line.glyph(1)) == Some(true);
        let code = |cell: usize| fetch(self.memory.ram, self.settings.matrix() | cell as u16);
        let character = |cell| match charset::character_in(lower_case, code(cell)) {
            '↑' => '^',
            other => other,
        };
        let rows: Vec<String> = (0..ROWS)
            .map(|row| (row * COLUMNS..).take(COLUMNS).map(character).collect::<String>())
            .map(|row| row.trim_end().to_owned())
            .collect();
        rows.join("\n").trim_end().lines().map(str::to_owned).collect()
    }
}

/// Cuts the display out, and keeps the margin's pixels if they are not all of one colour.
fn framed(whole: Vec<u8>, text: Option<ScreenText>) -> Screen {
    let border = whole[WHOLE_WIDTH * (MARGIN + HEIGHT / 2)];
    let (mut pixels, mut is_plain) = (Vec::with_capacity(WIDTH * HEIGHT), true);
    for (y, row) in whole.chunks(WHOLE_WIDTH).enumerate() {
        let is_beside = (MARGIN..MARGIN + HEIGHT).contains(&y);
        pixels.extend_from_slice(if is_beside { &row[MARGIN..][..WIDTH] } else { &[] });
        is_plain &= if is_beside { row[0] == border } else { row == [border; WHOLE_WIDTH] };
    }
    let margin = (!is_plain).then_some(Margin { size: MARGIN, pixels: whole });
    let (palette, border) = (PALETTE.to_vec(), colour(border));
    Screen { width: WIDTH, height: HEIGHT, pixels, palette, border, margin, text }
}

impl Line<'_> {
    /// With its margins. Gives a bit for each column of text that sprites show in.
    fn draw(&self, pixels: &mut [u8]) -> u64 {
        let border = self.settings.registers[BORDER] & 15;
        pixels.fill(border);
        if !self.beam.is_open {
            return 0;
        }
        let display = &mut pixels[MARGIN..][..WIDTH];
        self.draw_graphics(display);
        let columns = self.draw_sprites(display);
        if self.settings.registers[CONTROL_X] & FULL_SIZE == 0 {
            display[..7].fill(border);
            display[WIDTH - 9..].fill(border);
        }
        columns
    }

    /// The row of text that this line runs through.
    fn add_cells(&self, cells: &mut Vec<ScreenCell>) {
        let Some((row, _)) = self.beam.text() else {
            let (border, background) = (self.settings.registers[BORDER], self.strip(0).colours[0]);
            let paper = colour(if self.beam.is_open { background } else { border });
            let blank = ScreenCell { character: Some(' '), ink: paper, paper, reverse: false };
            return cells.extend([blank; COLUMNS]);
        };
        let own_font = self.has_own_font();
        cells.extend((0..COLUMNS).map(|column| {
            let code = self.cell(row, column).0 & if self.is_extended() { 0x3f } else { 0xff };
            let glyph = self.glyph(code);
            let character = match standard_set(code, glyph) {
                _ if self.is_bitmap() => None,
                _ if glyph == [0; 8] => Some(' '),
                Some(lower_case) => Some(charset::character_in(lower_case, code)),
                None => (own_font && code & !REVERSED < 64).then(|| charset::character(code)),
            };
            let [paper, .., ink] = self.strip(column).colours.map(colour);
            ScreenCell { character, ink, paper, reverse: code & REVERSED != 0 && glyph != [0; 8] }
        }));
    }

    fn glyph(&self, code: u8) -> [u8; 8] {
        std::array::from_fn(|row| self.byte(self.glyph_offset(code) + row))
    }

    /// A program that has redrawn the whole alphabet has a font, not the pieces of a picture.
    fn has_own_font(&self) -> bool {
        (1..=26).all(|code| {
            let glyph = self.glyph(code);
            glyph != [0; 8] && standard_set(code, glyph).is_none()
        })
    }
}

/// Whether a glyph is the second set's picture for its code, if it is either set's.
fn standard_set(code: u8, glyph: [u8; 8]) -> Option<bool> {
    let mut sets = charset::generator().chunks(charset::SET_SIZE);
    sets.position(|set| set[usize::from(code) * 8..][..8] == glyph).map(|set| set == 1)
}
