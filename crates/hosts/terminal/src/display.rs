//! Turns pictures into the escape sequences that change only what has to change.

use std::fmt::Write;
use std::ops::RangeInclusive;

use typein_core::{Picture, Spot};
use typein_render::cells::{self, Cell, Grid, Renderer};

use crate::Options;
use crate::colour::{Depth, Paint, Plane, are_close};

/// A terminal that knows these shows what lies between them all at once.
const BEGIN_FRAME: &str = "\x1b[?2026h";
const END_FRAME: &str = "\x1b[?2026l";
const RESET_AND_CLEAR: &str = "\x1b[0m\x1b[2J";

const BLOCKS: RangeInclusive<char> = '\u{2580}'..='\u{259f}';

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Pen {
    ink: Paint,
    paper: Paint,
    bold: bool,
    dim: bool,
    reverse: bool,
}

pub struct Display {
    depth: Depth,
    ascii: bool,
    renderer: Renderer,
    /// What the terminal shows; `None` when that is not known.
    picture: Option<Picture>,
    grid: Grid,
    title: String,
    pen: Pen,
}

impl Display {
    pub fn new(depth: Depth, Options { ascii, dots }: Options) -> Self {
        let renderer = Renderer::new(cells::Options { colour: depth != Depth::None, ascii, dots });
        let (picture, grid, title, pen) = Default::default();
        Self { depth, ascii, renderer, picture, grid, title, pen }
    }

    /// Has the next frame drawn in full.
    pub fn forget(&mut self) {
        self.picture = None;
        self.title.clear();
    }

    pub fn spot_at(&self, column: i32, row: i32) -> Option<Spot> {
        self.grid.spot_at(column, row)
    }

    /// What to send for the window to bear this title.
    pub fn retitle(&mut self, mut title: String) -> String {
        title.retain(|character| !character.is_control() && (character.is_ascii() || !self.ascii));
        if title == self.title {
            return String::new();
        }
        self.title = title;
        format!("\x1b]2;{}\x07", self.title)
    }

    /// What to send for the terminal to show this picture: nothing, if it does already.
    pub fn show(&mut self, picture: Picture) -> String {
        if self.picture.as_ref() == Some(&picture) {
            return String::new();
        }
        let size = |picture: &Picture| (picture.columns, picture.rows);
        let mut before = std::mem::take(&mut self.grid);
        let mut out = String::new();
        if self.picture.as_ref().map(size) != Some(size(&picture)) {
            out.push_str(RESET_AND_CLEAR);
            (before, self.pen) = Default::default();
        }
        let grid = self.renderer.render(&picture);
        let mut rows_before = before.rows();
        for (row, cells) in grid.rows().enumerate() {
            self.update_row(row, rows_before.next().unwrap_or_default(), cells, &mut out);
        }
        (self.picture, self.grid) = (Some(picture), grid);
        if out.is_empty() { out } else { format!("{BEGIN_FRAME}{out}{END_FRAME}") }
    }

    fn update_row(&mut self, row: usize, before: &[Cell], cells: &[Cell], out: &mut String) {
        let differs = |old: &Cell, new: &Cell| old != new && self.look(old) != self.look(new);
        let mut stale = vec![before.is_empty(); cells.len()];
        for (column, (old, new)) in before.iter().zip(cells).enumerate() {
            if differs(old, new) {
                // Fonts draw blocks a little too wide, which would leave a trail behind a ball.
                let smudge = usize::from(BLOCKS.contains(&old.character));
                stale[column.saturating_sub(smudge)..cells.len().min(column + smudge + 1)]
                    .fill(true);
            }
        }
        let mut cursor = None;
        for (column, cell) in cells.iter().enumerate().filter(|&(column, _)| stale[column]) {
            // Writing to a string cannot fail.
            let _ = match cursor {
                Some(at) if at == column => Ok(()),
                Some(at) => write!(out, "\x1b[{}C", column - at),
                None => write!(out, "\x1b[{};{}H", row + 1, column + 1),
            };
            let (character, pen) = self.look(cell);
            let ink = if character == ' ' { self.pen.ink } else { pen.ink };
            self.take_pen(Pen { ink, ..pen }, out);
            out.push(character);
            cursor = Some(column + 1);
        }
    }

    /// A cell as this terminal shows it. The ink of a blank does not matter.
    fn look(&self, cell: &Cell) -> (char, Pen) {
        let (mut ink, paper) = self.depth.fit(cell.ink, cell.paper);
        // The edge between two shades must not be made to stand out as text is.
        if BLOCKS.contains(&cell.character) && are_close(cell.ink, cell.paper) {
            ink = self.depth.fit(cell.ink, cell.ink).1;
        }
        let blank = Pen { paper, reverse: cell.reverse, ..Pen::default() };
        match cell.character {
            ' ' if !cell.reverse => (' ', blank),
            character => (character, Pen { ink, bold: cell.bold, dim: cell.dim, ..blank }),
        }
    }

    fn take_pen(&mut self, pen: Pen, out: &mut String) {
        if pen == self.pen {
            return;
        }
        out.push_str("\x1b[");
        let attributes = |pen: Pen| [(pen.bold, "1;"), (pen.dim, "2;"), (pen.reverse, "7;")];
        if attributes(pen) != attributes(self.pen) {
            out.push_str("0;");
            out.extend(attributes(pen).into_iter().filter_map(|(on, code)| on.then_some(code)));
            self.pen = Pen::default();
        }
        if pen.ink != self.pen.ink {
            pen.ink.select(Plane::Ink, out);
        }
        if pen.paper != self.pen.paper {
            pen.paper.select(Plane::Paper, out);
        }
        out.pop();
        out.push('m');
        self.pen = pen;
    }
}

#[cfg(test)]
mod tests {
    use typein_core::{Colour, Text, View};

    use super::*;

    fn saying(text: &str) -> Picture {
        let mut picture = Picture::new(&View::new(8, 2), Colour::BLACK);
        picture.add(Text::new(0, 1, text, Colour::WHITE));
        picture
    }

    #[test]
    fn only_changed_cells_are_sent() {
        let mut display = Display::new(Depth::True, Options::default());
        assert!(display.show(saying("score 10")).contains("score 10"));
        assert_eq!(display.show(saying("score 10")), "");
        let sent = display.show(saying("Score 11"));
        assert_eq!(sent, format!("{BEGIN_FRAME}\x1b[2;1HS\x1b[6C1{END_FRAME}"));
        display.forget();
        assert!(display.show(saying("Score 11")).contains("Score 11"));
    }

    #[test]
    fn each_depth_has_its_own_codes() {
        for (depth, expected) in [
            (Depth::True, "\x1b[2;1H\x1b[38;2;255;255;255mx"),
            (Depth::Indexed, "\x1b[2;1H\x1b[38;5;231mx"),
            (Depth::Sixteen, "\x1b[2;1H\x1b[97mx"),
            (Depth::None, "\x1b[2;1Hx"),
        ] {
            let sent = Display::new(depth, Options::default()).show(saying("x"));
            assert!(sent.contains(expected), "{sent:?}");
        }
    }

    #[test]
    fn a_title_cannot_smuggle_an_escape_sequence() {
        let mut display = Display::new(Depth::None, Options::default());
        assert_eq!(display.retitle("a\x07\x1b[2J\u{9c}".into()), "\x1b]2;a[2J\x07");
        assert_eq!(display.retitle("a[2J".into()), "");
    }
}
