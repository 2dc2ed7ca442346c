//! A machine's screen: real characters where it has text, dots where it has graphics.

use typein_core::{Colour, Rect, Screen, ScreenCell, ScreenText, Spot};

use super::canvas::{Canvas, in_quarters, points, share};
use super::dots::Mosaic;
use super::{Cell, Dots, lines};

/// A dot that stands for several pixels is set if one in this many is ink, so thin lines survive.
const PIXELS_PER_INK: i32 = 4;

const SURROUND_PERCENT: u8 = 12;

/// Prime, so that the sample does not keep to some columns of the character cells.
const GROUND_SAMPLE_STRIDE: usize = 37;

/// Where a screen lies on the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    /// All of the screen, in cells. It reaches outside `room` where it does not fit.
    whole: Rect,
    room: Rect,
    /// The machine's own columns and rows.
    text_size: Option<(i32, i32)>,
    has_graphics: bool,
}

impl Placement {
    pub fn has_graphics(&self) -> bool {
        self.has_graphics
    }

    /// The cells that show the screen itself, and not its border.
    pub fn cells(&self) -> Rect {
        self.whole.clipped(self.room)
    }

    pub fn spot_at(&self, column: i32, row: i32) -> Option<Spot> {
        let (columns, rows) = self.text_size?;
        self.cells().contains(column, row).then(|| Spot::Cell {
            column: ((column - self.whole.x) * columns / self.whole.width) as u8,
            row: ((row - self.whole.y) * rows / self.whole.height) as u8,
        })
    }
}

/// Draws a screen in `room`. While graphics are expected, text is laid out as if it had some.
pub fn draw(
    canvas: &mut Canvas,
    room: Rect,
    screen: &Screen,
    expects_graphics: bool,
) -> Option<Placement> {
    canvas.fill(in_quarters(room), screen.border);
    let pixels = Pixels::new(screen, canvas.options.colour)?;
    let text = screen.text.as_ref().filter(|text| !text.cells.is_empty());
    let has_graphics = text.is_none_or(|text| text.cells.iter().any(|c| c.character.is_none()));
    let fine = Mosaic::of(if canvas.options.ascii { Dots::Braille } else { canvas.options.dots });
    let shows_graphics = has_graphics || expects_graphics;
    let whole = match (text, pixels.exact_fit(room, fine).filter(|_| shows_graphics)) {
        (_, Some((mosaic, whole))) => pixels.draw(canvas, whole, mosaic),
        (None, None) => pixels.draw(canvas, pixels.shrunk_fit(room), fine),
        (Some(text), None) => {
            let pitch = if shows_graphics && text.columns as i32 * 2 <= room.width { 2 } else { 1 };
            // A small screen would be lost in a border of its own colour, as a calculator's is.
            if text.rows as i32 * 2 < room.height && screen.border == pixels.ground {
                canvas
                    .fill(in_quarters(room), screen.border.mixed(Colour::BLACK, SURROUND_PERCENT));
            }
            Characters { text, pixels, fine, pitch }.draw(canvas, room)
        }
    };
    let text_size = text.map(|text| (text.columns as i32, text.rows as i32));
    Some(Placement { whole, room, text_size, has_graphics })
}

fn centred(room: Rect, columns: i32, rows: i32) -> Rect {
    Rect::new(room.x + (room.width - columns) / 2, room.y + (room.height - rows) / 2, columns, rows)
}

#[derive(Clone, Copy)]
struct Pixels<'a> {
    screen: &'a Screen,
    width: i32,
    height: i32,
    /// The commonest colour, against which all others count as ink.
    ground: Colour,
    in_colour: bool,
}

impl<'a> Pixels<'a> {
    fn new(screen: &'a Screen, in_colour: bool) -> Option<Self> {
        let sample = screen.pixels.iter().copied().step_by(GROUND_SAMPLE_STRIDE);
        let ground = screen.palette[usize::from(commonest(sample)?)];
        let (width, height) = (screen.width as i32, screen.height as i32);
        Some(Self { screen, width, height, ground, in_colour })
    }

    /// The best way to show every pixel, if there is room for one.
    fn exact_fit(&self, room: Rect, fine: Mosaic) -> Option<(Mosaic, Rect)> {
        [Mosaic::HALVES, fine].into_iter().find_map(|mosaic| {
            let columns = (self.width + mosaic.across - 1) / mosaic.across;
            let rows = (self.height + mosaic.down - 1) / mosaic.down;
            let zoom = (room.width / columns).min(room.height / rows);
            (zoom > 0).then(|| (mosaic, centred(room, columns * zoom, rows * zoom)))
        })
    }

    /// The largest area in the screen's proportions; a cell is twice as high as it is wide.
    fn shrunk_fit(&self, room: Rect) -> Rect {
        let columns = room.width.min(room.height * 2 * self.width / self.height).max(1);
        centred(room, columns, (columns * self.height / (2 * self.width)).max(1))
    }

    fn draw(&self, canvas: &mut Canvas, whole: Rect, mosaic: Mosaic) -> Rect {
        for (column, row) in canvas.visible(whole) {
            canvas.put(column, row, self.cell(whole, column, row, mosaic));
        }
        whole
    }

    fn indexes(&self, area: Rect) -> impl Iterator<Item = u8> {
        points(area).map(|(x, y)| self.screen.pixels[(y * self.width + x) as usize])
    }

    fn colour(&self, index: u8) -> Colour {
        self.screen.palette[usize::from(index)]
    }

    /// One cell of the screen when it is stretched over `whole`.
    fn cell(&self, whole: Rect, column: i32, row: i32, mosaic: Mosaic) -> Cell {
        let (across, down) = (mosaic.across, mosaic.down);
        let cell_dots =
            Rect::new((column - whole.x) * across, (row - whole.y) * down, across, down);
        let under = |(x, y)| {
            let (x, width) = share(self.width, x, whole.width * across);
            let (y, height) = share(self.height, y, whole.height * down);
            Rect::new(x, y, width, height)
        };
        let all = || points(cell_dots).flat_map(|dot| self.indexes(under(dot)));
        let commonest_but = |unwanted: Colour| {
            commonest(all().filter(|&i| self.colour(i) != unwanted)).map(|i| self.colour(i))
        };
        let Some(main) = commonest_but(self.ground) else {
            return Cell::new(' ', self.ground, self.ground);
        };
        let (ink, paper) = if !self.in_colour || all().any(|i| self.colour(i) == self.ground) {
            (main, self.ground)
        } else {
            (commonest_but(main).unwrap_or(main), main)
        };
        let pattern = points(cell_dots).map(under).enumerate().fold(0, |pattern, (bit, area)| {
            let inked = self.indexes(area).filter(|&i| self.colour(i) != paper).count() as i32;
            pattern | u8::from(inked * PIXELS_PER_INK >= area.width * area.height) << bit
        });
        Cell::new((mosaic.character)(pattern), ink, paper)
    }
}

fn commonest(indexes: impl Iterator<Item = u8>) -> Option<u8> {
    let mut counts = [0u32; 256];
    let mut best: Option<u8> = None;
    for index in indexes {
        counts[usize::from(index)] += 1;
        if best.is_none_or(|best| counts[usize::from(index)] > counts[usize::from(best)]) {
            best = Some(index);
        }
    }
    best
}

/// A screen shown with one row for each of its own.
struct Characters<'a> {
    text: &'a ScreenText,
    pixels: Pixels<'a>,
    fine: Mosaic,
    /// Columns for each of its own. Two keep graphics in proportion.
    pitch: i32,
}

impl Characters<'_> {
    fn draw(&self, canvas: &mut Canvas, room: Rect) -> Rect {
        let whole = self.position(room);
        for (column, row) in canvas.visible(whole.clipped(room)) {
            let (x, y) = (column - whole.x, row - whole.y);
            let source =
                self.text.cells[y as usize * self.text.columns + (x / self.pitch) as usize];
            let cell = match source.character {
                None => self.pixels.cell(whole, column, row, self.fine),
                Some('\u{2580}'..='\u{2590}' | '\u{2596}'..='\u{259f}') if self.pitch > 1 => {
                    self.pixels.cell(whole, column, row, Mosaic::QUADRANTS)
                }
                Some(character) if x % self.pitch == 0 => self.cell(source, character),
                Some(character) => self.cell(source, continuation(character)),
            };
            canvas.put(column, row, cell);
        }
        whole
    }

    fn cell(&self, source: ScreenCell, character: char) -> Cell {
        let ScreenCell { ink, paper, reverse, .. } = source;
        let (ink, paper) = if reverse { (paper, ink) } else { (ink, paper) };
        let character = if ink == paper { ' ' } else { character };
        let reverse = !self.pixels.in_colour && paper != self.pixels.ground;
        Cell { reverse, ..Cell::new(character, ink, paper) }
    }

    /// Centred if it fits. If not, the focus stays in sight, and blank rows are the first to go.
    fn position(&self, room: Rect) -> Rect {
        let mut whole = centred(room, self.text.columns as i32 * self.pitch, self.text.rows as i32);
        let (focus_column, focus_row) = (self.text.focus.0 as i32, self.text.focus.1 as i32);
        if whole.width > room.width {
            whole.x = room.x - (focus_column + 1 - room.width).clamp(0, whole.width - room.width);
        }
        if whole.height > room.height {
            let is_used = |row: &[ScreenCell]| {
                row.iter().any(|cell| cell.character != Some(' ') || cell.reverse)
            };
            let rows = || self.text.cells.chunks(self.text.columns);
            let blank_above = rows().position(is_used).unwrap_or(0) as i32;
            let used_below = rows().rposition(is_used).unwrap_or(0) as i32 + 1 - room.height;
            let skipped = blank_above.min(used_below).min(focus_row);
            let skipped = skipped.max(focus_row + 1 - room.height);
            whole.y = room.y - skipped.clamp(0, whole.height - room.height);
        }
        whole
    }
}

/// What follows a character that has two columns to itself.
fn continuation(character: char) -> char {
    match character {
        '▒' | '▔' | '_' => character,
        _ if lines::reaches_right(character) => '─',
        _ => ' ',
    }
}
