//! A box over the picture, with a few words and a menu.

use typein_core::scene::Scene;
use typein_core::text::{width, wrap};
use typein_core::{Event, Form, Layer, Picture, Rect, Shape, Text, View, theme};

use super::{Menu, Pick, Row, dialog_scene};

const WIDEST_TEXT: i32 = 56;
const NARROWEST: i32 = 30;

/// What lies over a page, in both its forms.
pub trait Overlay {
    fn draw(&self, picture: &mut Picture);

    fn paint(&self, scene: &mut Scene, view: &View);
}

#[derive(Clone, Debug)]
pub struct Dialog<T> {
    title: String,
    text: String,
    pub rows: Vec<Row<T>>,
    menu: Menu,
}

impl<T: Clone> Dialog<T> {
    pub fn new(title: impl Into<String>, text: &str, rows: Vec<Row<T>>) -> Self {
        Self { title: title.into(), text: text.to_owned(), rows, menu: Menu::default() }
    }

    pub fn handle(&mut self, event: &Event) -> Option<Pick<T>> {
        self.menu.handle(event, &self.rows)
    }
}

impl<T> Overlay for Dialog<T> {
    fn paint(&self, scene: &mut Scene, view: &View) {
        dialog_scene::paint(scene, view, &self.title, &self.text, &self.menu, &self.rows);
    }

    fn draw(&self, picture: &mut Picture) {
        let lines = wrap(&self.text, WIDEST_TEXT);
        let row_widths =
            self.rows.iter().map(Row::texts).map(|(label, value)| width(&label) + width(value) + 9);
        let columns =
            lines.iter().map(|line| width(line)).chain(row_widths).fold(NARROWEST, i32::max);
        let text_rows = lines.len() as i32 + i32::from(!lines.is_empty());
        let (left, top) = panel(picture, &self.title, columns, text_rows + self.rows.len() as i32);
        for (row, line) in (top..).zip(&lines) {
            picture.add(Text::new(left, row, line, theme::TEXT));
        }
        self.menu.draw(
            picture,
            &self.rows,
            (left, top + text_rows),
            (columns, self.rows.len() as i32),
        );
        picture.hint("↑↓", "choose");
        picture.hint("Enter", "select");
        picture.hint("Esc", "back");
    }
}

/// Dims the picture and centres a titled box on it, which takes over the pointer and the hints.
/// Returns the top-left cell of the room inside.
fn panel(picture: &mut Picture, title: &str, columns: i32, rows: i32) -> (i32, i32) {
    picture.spots.clear();
    picture.hints.clear();
    picture.add(Layer::Shade(picture.area()));
    let (left, top) = ((picture.columns - columns) / 2, ((picture.rows - rows) / 2).max(2));
    let area = Rect::cells(left - 3, top - 2, columns + 6, rows + 4);
    picture.fill(area, theme::PANEL);
    picture.add(Shape::new(Form::Frame, area, theme::LINE));
    let title =
        Text::new(left + columns / 2, top - 2, format!(" {title} "), theme::ACCENT).centred();
    picture.fill(title.area(), theme::PANEL);
    picture.add(title);
    (left, top)
}
