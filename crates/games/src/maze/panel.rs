//! What is said beside a maze, and its form in characters. `scene/sidebar.rs` sets the same in type.

use typein_core::text::{self, ellipsis, wrap};
use typein_core::{Colour, Form, Picture, Rect, Shape, Text, TextSize, theme};

use super::screen::{CELL, is_inked};

/// Columns in which a window can show the C64's screen at three times its size, with a border.
const SCREEN_COLUMNS: i32 = 62;
const WIDEST: i32 = 34;
/// Eight pixels of two columns each, and a note.
const SQUARE_PIXELS_WIDTH: i32 = 22;

#[derive(Clone)]
pub enum Row {
    Heading(String),
    /// A heading too long to be set wide, and a note at its right.
    Title(String, String),
    /// It is never broken.
    Line(String, Colour),
    Paragraph(String, Colour),
    /// In the machine's own letters.
    Code(String, Colour),
    /// A label and its value.
    Figure(String, String),
    /// A byte as a row of eight pixels, and a note at its right.
    Bits(u8, Colour, String),
    Rule,
}

#[derive(Default)]
pub struct Panel {
    pub rows: Vec<Row>,
}

impl Panel {
    pub fn headed(heading: &str) -> Self {
        Self { rows: vec![Row::Heading(heading.to_owned())] }
    }

    pub fn titled(title: &str, note: &str) -> Self {
        Self { rows: vec![Row::Title(title.to_owned(), note.to_owned())] }
    }

    pub fn line(&mut self, text: &str, ink: Colour) {
        self.rows.push(Row::Line(text.to_owned(), ink));
    }

    pub fn paragraph(&mut self, text: &str, ink: Colour) {
        self.rows.push(Row::Paragraph(text.to_owned(), ink));
    }

    pub fn code(&mut self, text: &str, ink: Colour) {
        self.rows.push(Row::Code(text.to_owned(), ink));
    }

    pub fn figure(&mut self, label: &str, value: impl ToString) {
        self.rows.push(Row::Figure(label.to_owned(), value.to_string()));
    }

    pub fn bits(&mut self, bits: u8, ink: Colour, note: &str) {
        self.rows.push(Row::Bits(bits, ink, note.to_owned()));
    }

    pub fn rule(&mut self) {
        self.rows.push(Row::Rule);
    }

    /// Writes it down the right-hand side of a picture. Gives the area that is left for the screen.
    pub fn beside_screen(&self, picture: &mut Picture) -> Rect {
        let columns = (picture.columns - SCREEN_COLUMNS).min(WIDEST);
        self.in_columns(picture, columns)
    }

    pub fn in_columns(&self, picture: &mut Picture, columns: i32) -> Rect {
        let rest = Rect::cells(0, 0, picture.columns - columns, picture.rows);
        let margin = margin(picture.columns);
        let (left, width) = (picture.columns - columns + margin, columns - 2 * margin);
        let mut pen = Pen { picture, left, width, row: 1 };
        self.rows.iter().for_each(|row| pen.write(row));
        rest
    }
}

/// The columns left blank on each side of a panel's text, in a picture so many columns wide.
pub fn margin(columns: i32) -> i32 {
    if columns < SCREEN_COLUMNS + WIDEST { 1 } else { 2 }
}

struct Pen<'a> {
    picture: &'a mut Picture,
    left: i32,
    width: i32,
    row: i32,
}

impl Pen<'_> {
    fn write(&mut self, row: &Row) {
        match row {
            Row::Heading(text) => {
                let heading = Text::new(self.left, self.row, text.to_uppercase(), theme::ACCENT);
                self.picture.add(heading.sized(TextSize::Wide));
                self.row += 1;
            }
            Row::Title(title, note) => {
                self.at_right(note, theme::DIM);
                self.line(&ellipsis(title, self.width - text::width(note) - 1), theme::ACCENT);
            }
            Row::Line(text, ink) => self.line(text, *ink),
            Row::Paragraph(text, ink) | Row::Code(text, ink) => {
                wrap(text, self.width).iter().for_each(|line| self.line(line, *ink));
            }
            Row::Figure(label, value) => {
                self.at_right(value, theme::TEXT);
                self.line(label, theme::DIM);
            }
            Row::Bits(bits, ink, note) => self.bits(*bits, *ink, note),
            Row::Rule => {
                let area = Rect::cells(self.left, self.row, self.width, 1);
                self.picture.add(Shape::new(Form::Frame, area, theme::LINE));
                self.row += 1;
            }
        }
    }

    fn bits(&mut self, bits: u8, ink: Colour, note: &str) {
        let pitch = if self.width > SQUARE_PIXELS_WIDTH { 2 } else { 1 };
        self.picture.fill(Rect::cells(self.left, self.row, CELL as i32 * pitch, 1), theme::PANEL);
        for x in (0..CELL).filter(|&x| is_inked(bits, x)) {
            let pixel = Rect::cells(self.left + x as i32 * pitch, self.row, pitch, 1);
            self.picture.add(Shape::block(pixel, ink));
        }
        self.at_right(note, ink);
        self.row += 1;
    }

    fn at_right(&mut self, text: &str, ink: Colour) {
        self.picture.add(Text::new(self.left + self.width, self.row, text, ink).right_aligned());
    }

    fn line(&mut self, text: &str, ink: Colour) {
        self.picture.add(Text::new(self.left, self.row, text, ink));
        self.row += 1;
    }
}
