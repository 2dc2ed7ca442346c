//! A dialog as a card over a scene.

use typein_core::scene::{Point, Rect, Scene, Style, ui};
use typein_core::text::capitalised;
use typein_core::{View, theme};

use super::menu_scene::{PITCH, shape};
use super::{Menu, Row};

const WIDTH: f64 = 440.0;
/// For two columns of rows, where one would be too tall.
const DOUBLE_WIDTH: f64 = 760.0;
const HEADING_HEIGHT: f64 = 48.0;

pub fn paint<T>(
    scene: &mut Scene,
    view: &View,
    title: &str,
    text: &str,
    menu: &Menu,
    rows: &[Row<T>],
) {
    scene.shade(theme::NIGHT.at(0.72));
    scene.end_backdrop();
    let padding = if view.viewport.is_roomy() { 1.5 * ui::MARGIN } else { 1.5 * ui::GAP };
    let room = scene.area().inflate(-ui::GAP - padding, -ui::GAP - padding);
    let style = Style::plain(ui::BODY - 1.0, theme::TEXT).centred();
    let above_menu = |width: f64| {
        let lines = style.wrap(text, width).len() as f64;
        HEADING_HEIGHT + lines * style.line_height() + lines.min(1.0) * ui::MARGIN
    };
    let is_tall = above_menu(WIDTH) + rows.len() as f64 * PITCH > room.height();
    let width = room.width().min(if is_tall { DOUBLE_WIDTH } else { WIDTH });
    let (_, depth) = shape(rows, room.with_size((width, room.height() - above_menu(width))));
    let height = above_menu(width) + (depth as f64 - 1.0) * PITCH + ui::TARGET;
    let inside = Rect::from_center_size(room.center(), (width, height));

    ui::panel(scene, inside.inflate(padding, padding));
    let heading = Style::bold(ui::HEADING, theme::TEXT).centred();
    let is_shouted = !title.contains(char::is_lowercase);
    let title = if is_shouted { capitalised(title.to_lowercase()) } else { title.to_owned() };
    let at = Point::new(inside.center().x, inside.y0 + ui::MARGIN);
    scene.text(&heading.ellipsis(&title, width), at, heading);
    scene.paragraph(text, Rect { y0: inside.y0 + HEADING_HEIGHT, ..inside }, style);
    menu.paint(
        scene,
        view,
        rows,
        Rect { y0: inside.y0 + above_menu(width), y1: inside.y1 + 1.0, ..inside },
    );
}
