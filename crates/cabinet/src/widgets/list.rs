//! A whole page that is a heading, a menu and a note, described once for both kinds of display.

use typein_core::scene::{Rect, Scene, Style, ui};
use typein_core::text::wrap;
use typein_core::{Hint, Picture, Text, View, theme};

use super::menu_scene::{PITCH, shape};
use super::{Menu, Row, headed};
use crate::scenery;

const WIDTH: f64 = 640.0;
/// For rows that come in two columns.
const CROWDED_WIDTH: f64 = 1000.0;
/// A long note leaves the menu at least this share of the page.
const LEAST_MENU_SHARE: f64 = 0.55;

pub struct List<'a, T> {
    pub heading: &'a str,
    pub menu: &'a Menu,
    pub rows: Vec<Row<T>>,
    /// The menu's width in cells.
    pub columns: i32,
    pub note: String,
    pub hints: Vec<Hint>,
}

impl<T> List<'_, T> {
    pub fn draw(&self, view: &View) -> Picture {
        let mut picture = headed(view, &self.heading.to_uppercase());
        let (middle, note) = (view.columns / 2, wrap(&self.note, View::MIN_COLUMNS - 4));
        let room = view.rows - 3 - note.len() as i32 - i32::from(!note.is_empty());
        let height = room.min(self.rows.len() as i32);
        let top = 2 + (room - height) / 3;
        self.menu.draw(
            &mut picture,
            &self.rows,
            (middle - self.columns / 2, top),
            (self.columns, height),
        );
        for (row, line) in (top + height + 1..).zip(note) {
            picture.add(Text::new(middle, row, line, theme::DIM).centred());
        }
        picture.hints.clone_from(&self.hints);
        picture
    }

    pub fn scene(&self, view: &View) -> Scene {
        let mut scene = scenery::backdrop(view, theme::SEATS[1]);
        let room = scenery::header(&mut scene, self.heading);
        let room = scenery::hint_bar(&mut scene, room, &self.hints);
        let is_crowded = shape(&self.rows, room).0 > 1;
        let room = scenery::column(room, if is_crowded { CROWDED_WIDTH } else { WIDTH });
        let style =
            Style::plain(if self.rows.is_empty() { ui::BODY } else { ui::SMALL }, theme::DIM)
                .centred();
        let lines = style.wrap(&self.note, room.width()).len() as f64;
        let kept =
            (lines * style.line_height() + ui::GAP).min(room.height() * (1.0 - LEAST_MENU_SHARE));
        let spare = room.height() - kept - self.rows.len() as f64 * PITCH;
        let top = room.y0 + spare.max(0.0) / 4.0;
        let taken = self.menu.paint(
            &mut scene,
            view,
            &self.rows,
            Rect { y0: top, y1: room.y1 - kept, ..room },
        );
        scene.paragraph(&self.note, Rect { y0: top + taken + ui::GAP, ..room }, style);
        scene
    }
}
