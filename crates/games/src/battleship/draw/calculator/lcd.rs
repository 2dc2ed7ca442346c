//! The calculator's 96x64 display. All that is put on it is kept both as pixels and as
//! characters, in the same places, so that a terminal shows real text.

use typein_core::text::{self, wrap};
use typein_core::{Art, Colour, Rect, Screen, ScreenCell, ScreenText};

use super::font::{self, GLYPH_HEIGHT};

const WIDTH: i32 = 96;
const HEIGHT: i32 = 64;
const COLUMNS: i32 = 64;
const ROWS: i32 = 23;
/// Lines of writing. Each takes two rows of characters, or six pixels.
pub const LINES: i32 = 11;
const LINE_PITCH: i32 = 6;
/// Words are set this many pixels to the left of their column, where every pixel counts.
const OUTDENT: i32 = 2;

const GLASS: Colour = Colour::hex(0xa9b795);
const CRYSTAL: Colour = Colour::hex(0x1d261c);
const CASE: Colour = Colour::hex(0x23262e);

pub struct Lcd {
    pixels: Vec<u8>,
    cells: Vec<ScreenCell>,
    /// All lines are in use, which leaves no pixel to spare above or below the first.
    pub is_crowded: bool,
}

impl Lcd {
    pub fn new(is_crowded: bool) -> Self {
        let blank = ScreenCell { character: Some(' '), ink: CRYSTAL, paper: GLASS, reverse: false };
        let cells = vec![blank; (COLUMNS * ROWS) as usize];
        Self { pixels: vec![0; (WIDTH * HEIGHT) as usize], cells, is_crowded }
    }

    /// The line that a row of characters belongs to.
    pub fn line_at(row: u8) -> i32 {
        i32::from(row) / 2
    }

    /// The row of characters on which a line is written.
    pub fn row_of(line: i32) -> i32 {
        2 * line + 1
    }

    /// The top left pixel of what is written at a column of a line.
    pub fn origin(&self, column: i32, line: i32) -> (i32, i32) {
        let y = match (self.is_crowded, line) {
            (true, _) => (line * LINE_PITCH - 1).max(0),
            (false, 0) => 1,
            (false, _) => line * LINE_PITCH + 2,
        };
        (column * WIDTH / COLUMNS, y)
    }

    /// The pixels for words between a column and the right edge, where the last needs no gap.
    pub fn room(column: i32) -> i32 {
        WIDTH + 1 - (column * WIDTH / COLUMNS - OUTDENT)
    }

    /// Writes a heading, light on dark.
    pub fn title(&mut self, column: i32, line: i32, text: &str) {
        let text = text.to_uppercase();
        self.characters(column, Self::row_of(line), &text);
        self.pixel_line(column, line, &text, true);
        for column in column..column + text::width(&text) {
            if let Some(cell) = self.cell(column, Self::row_of(line)) {
                cell.reverse = true;
            }
        }
    }

    /// Writes a text between a column and the right edge, and returns the first line after it.
    pub fn paragraph(&mut self, column: i32, line: i32, text: &str) -> i32 {
        let text = text.to_uppercase();
        let in_pixels = font::lines(&text, Self::room(column));
        for (line, words) in (line..).zip(&in_pixels) {
            self.pixel_line(column, line, words, false);
        }
        for (row, words) in (Self::row_of(line)..).zip(wrap(&text, COLUMNS - column - 1)) {
            self.characters(column, row, &words);
        }
        line + in_pixels.len() as i32
    }

    /// Sets as many words as have room, in pixels only.
    pub fn pixel_line(&mut self, column: i32, line: i32, capitals: &str, is_inverted: bool) {
        let Some(words) = font::lines(capitals, Self::room(column)).into_iter().next() else {
            return;
        };
        let (x, y) = self.origin(column, line);
        let x = x - OUTDENT;
        self.glyphs((x, y), &words);
        if is_inverted {
            self.invert(Rect::new(x - 1, y - 1, font::width(&words) + 1, LINE_PITCH + 1));
        }
    }

    pub fn characters(&mut self, column: i32, row: i32, text: &str) {
        for (column, character) in (column..).zip(text.chars()) {
            if let Some(cell) = self.cell(column, row) {
                cell.character = Some(character);
            }
        }
    }

    pub fn glyphs(&mut self, (mut x, y): (i32, i32), text: &str) {
        for character in text.chars() {
            if let Some(glyph) = font::glyph(character) {
                let area = Rect::new(x, y, glyph.width as i32, GLYPH_HEIGHT as i32);
                self.change(area, |dx, dy, _| glyph.rows[dy] << dx & 0x80 != 0);
            }
            x += font::advance(character);
        }
    }

    /// Replaces what was there, light dots and dark alike.
    pub fn stamp(&mut self, (x, y): (i32, i32), art: Art) {
        let area = Rect::new(x, y, art[0].len() as i32, art.len() as i32);
        self.change(area, |dx, dy, _| art[dy].as_bytes()[dx] == b'#');
    }

    pub fn darken(&mut self, area: Rect) {
        self.change(area, |_, _, _| true);
    }

    pub fn invert(&mut self, area: Rect) {
        self.change(area, |_, _, was_dark| !was_dark);
    }

    pub fn into_screen(self) -> Screen {
        let (columns, rows) = (COLUMNS as usize, ROWS as usize);
        Screen {
            width: WIDTH as usize,
            height: HEIGHT as usize,
            pixels: self.pixels,
            palette: vec![GLASS, CRYSTAL],
            border: CASE,
            margin: None,
            text: Some(ScreenText { columns, rows, cells: self.cells, focus: (0, 0) }),
        }
    }

    fn cell(&mut self, column: i32, row: i32) -> Option<&mut ScreenCell> {
        let is_inside = Rect::new(0, 0, COLUMNS, ROWS).contains(column, row);
        is_inside.then(|| &mut self.cells[(row * COLUMNS + column) as usize])
    }

    /// Sets each pixel of an area from its place in the area and what it was.
    fn change(&mut self, area: Rect, is_dark: impl Fn(usize, usize, bool) -> bool) {
        let visible = area.clipped(Rect::new(0, 0, WIDTH, HEIGHT));
        for y in visible.y..visible.bottom() {
            for x in visible.x..visible.right() {
                let pixel = &mut self.pixels[(y * WIDTH + x) as usize];
                *pixel = is_dark((x - area.x) as usize, (y - area.y) as usize, *pixel == 1).into();
            }
        }
    }
}
