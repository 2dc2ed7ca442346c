//! What the cabinet adds around a page: key hints, status, notices, and the plea for more room.

use typein_core::text::{width, wrap};
use typein_core::{Colour, Hint, Picture, Rect, Text, View, theme};

pub const MIN_COLUMNS: i32 = View::MIN_COLUMNS;
pub const MIN_ROWS: i32 = View::MIN_ROWS + 1;
/// The C64's rows.
pub const TALLEST_SCREEN: i32 = 25;
/// What the widest machine screen leaves free on each side at the least size.
const MARGIN: i32 = 8;
const DARKEST_UNDER_BLACK: i32 = 110;
const MOST_NOTICE_ROWS: usize = 6;

/// Adds a row below the picture. Hints that do not fit are dropped from the middle, since the
/// last is the way to the menu.
pub fn add_row(picture: &mut Picture, status: Option<&str>) {
    let row = picture.rows;
    picture.rows += 1;
    picture.fill(Rect::cells(0, row, picture.columns, 1), theme::PANEL);
    let status = status.unwrap_or_default();
    picture.add(Text::new(picture.columns - 1, row, status, theme::GOOD).right_aligned());

    let mut hints = picture.hints.clone();
    let length = |hint: &Hint| width(&hint.label()) + width(&hint.action) + 3;
    while hints.len() > 1
        && hints.iter().map(length).sum::<i32>() + width(status) > picture.columns - 1
    {
        hints.remove(hints.len() - 2);
    }
    let mut column = 1;
    for hint in &hints {
        picture.add(Text::new(column, row, hint.label(), theme::ACCENT));
        picture.add(Text::new(column + width(&hint.label()) + 1, row, &hint.action, theme::DIM));
        column += length(hint);
    }
}

/// Puts the hints and the status in the border beside a machine's screen.
pub fn add_margin(picture: &mut Picture, status: Option<&str>) {
    let is_light = picture.background.lightness() > DARKEST_UNDER_BLACK;
    let ink = if is_light { Colour::BLACK } else { Colour::WHITE }.mixed(picture.background, 25);
    let hints = picture.hints.iter().rev().map(|hint| format!("{}\n{}", hint.label(), hint.action));
    let notes: Vec<_> = hints.chain(status.map(str::to_owned)).collect();
    let lines =
        notes.iter().flat_map(|note| wrap(note, MARGIN - 1).into_iter().chain([String::new()]));
    for (row, line) in (1..).zip(lines) {
        picture.add(Text::new(picture.columns - MARGIN + 1, row, line, ink));
    }
}

/// Covers the bottom rows for as long as the notice lasts.
pub fn add_notice(picture: &mut Picture, notice: &str) {
    let mut lines = wrap(notice, picture.columns - 2);
    lines.truncate(MOST_NOTICE_ROWS);
    let top = picture.rows - lines.len() as i32;
    picture.fill(Rect::cells(0, top, picture.columns, lines.len() as i32), theme::ACCENT);
    for (row, line) in (top..).zip(lines) {
        picture.add(Text::new(1, row, line, theme::NIGHT).on(theme::ACCENT));
    }
}

pub fn too_small(columns: i32, rows: i32) -> Picture {
    let mut picture = Picture::new(&View::new(columns, rows), theme::NIGHT);
    let message = format!(
        "Paused: too small.\ntypein needs {MIN_COLUMNS}x{MIN_ROWS}, and this is {columns}x{rows}."
    );
    let lines = wrap(&message, columns);
    for (row, line) in (((rows - lines.len() as i32) / 2).max(0)..).zip(lines) {
        picture.add(Text::new(columns / 2, row, line, theme::TEXT).centred());
    }
    picture
}
