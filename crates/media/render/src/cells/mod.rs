//! A picture as a grid of characters.

mod canvas;
mod dots;
mod fallback;
mod layers;
mod lines;
mod screen;
mod shapes;
#[cfg(test)]
mod tests;

use typein_core::{CELL_HEIGHT, CELL_WIDTH, Colour, Picture, Rect, Spot};

use canvas::Canvas;
pub use dots::Dots;
use layers::Painter;
use screen::Placement;

/// Pictures without graphics after which a machine's screen is laid out for text again. A program
/// that erases its only sprite to move it must not make the layout jump.
const GRAPHICS_LINGER: u32 = 30;

/// What the display can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// Without colour, a cell's `ink` and `paper` are not needed to make sense of it.
    pub colour: bool,
    pub ascii: bool,
    pub dots: Dots,
}

impl Default for Options {
    fn default() -> Self {
        Self { colour: true, ascii: false, dots: Dots::default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// Always printable, and exactly one column wide.
    pub character: char,
    pub ink: Colour,
    pub paper: Colour,
    pub bold: bool,
    /// Set only without colour, like `dim`: with it, `ink` and `paper` say it all.
    pub reverse: bool,
    pub dim: bool,
}

impl Cell {
    pub fn new(character: char, ink: Colour, paper: Colour) -> Self {
        Self { character, ink, paper, bold: false, reverse: false, dim: false }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grid {
    columns: usize,
    cells: Vec<Cell>,
    spots: Vec<(Rect, Spot)>,
    screens: Vec<Placement>,
}

impl Grid {
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Cell]> {
        self.cells.chunks(self.columns.max(1))
    }

    /// What a pointer on this cell is on: a marked spot, or else a cell of a machine's screen.
    pub fn spot_at(&self, column: i32, row: i32) -> Option<Spot> {
        let (x, y) = (column * CELL_WIDTH + CELL_WIDTH / 2, row * CELL_HEIGHT + CELL_HEIGHT / 2);
        let marked = self.spots.iter().rev().find(|(area, _)| area.contains(x, y));
        marked
            .map(|(_, spot)| *spot)
            .or_else(|| self.screens.iter().rev().find_map(|screen| screen.spot_at(column, row)))
    }

    /// Its rows, without trailing blanks or empty rows at the end.
    pub fn lines(&self) -> Vec<String> {
        let line = |row: &[Cell]| {
            row.iter().map(|cell| cell.character).collect::<String>().trim_end().to_owned()
        };
        let mut lines: Vec<String> = self.rows().map(line).collect();
        lines.truncate(lines.iter().rposition(|line| !line.is_empty()).map_or(0, |last| last + 1));
        lines
    }
}

/// Renders the successive pictures of one display.
#[derive(Clone, Debug, Default)]
pub struct Renderer {
    options: Options,
    graphics_linger: u32,
}

impl Renderer {
    pub fn new(options: Options) -> Self {
        Self { options, graphics_linger: 0 }
    }

    pub fn render(&mut self, picture: &Picture) -> Grid {
        let mut canvas = Canvas::new(picture, self.options);
        let mut painter = Painter::new(&mut canvas, self.graphics_linger > 0);
        painter.paint(picture);
        let screens = painter.into_screens();
        self.graphics_linger = if screens.iter().any(Placement::has_graphics) {
            GRAPHICS_LINGER
        } else if screens.is_empty() {
            0
        } else {
            self.graphics_linger.saturating_sub(1)
        };
        Grid {
            columns: picture.columns.max(0) as usize,
            cells: canvas.finish(),
            spots: picture.spots.clone(),
            screens,
        }
    }
}

/// A picture as plain text, without trailing blanks or empty rows at the end.
pub fn text(picture: &Picture) -> Vec<String> {
    Renderer::new(Options { colour: false, ..Options::default() }).render(picture).lines()
}
