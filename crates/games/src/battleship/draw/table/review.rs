//! The review's panel: one shot against the best, and all of them as a row of bars.

use typein_core::{Key, Picture, Rect, Shape, Spot, Text, text, theme};

use super::menus;
use super::palette::Palette;
use crate::battleship::draw::words;
use crate::battleship::game::{Game, Review};

const LEAST_WIDTH: i32 = 34;
const HEIGHT: i32 = 17;
const MARGIN: i32 = 2;
const BAR_ROWS: i32 = 3;
/// The lines of the panel on which its parts begin, below the verdict on one shot.
const BARS_LINE: i32 = 5;
const SUMMARY_LINE: i32 = 10;
const BUTTONS_LINE: i32 = 13;
const BUTTONS: [(&str, Key); 4] =
    [("[←]", Key::Left), ("[→]", Key::Right), ("[other side]", Key::Tab), ("[back]", Key::Escape)];

/// `room` is in cells.
pub fn panel(picture: &mut Picture, game: &Game, review: &Review, room: Rect, palette: Palette) {
    let width = room.width.max(LEAST_WIDTH);
    let cells = Rect::new(room.x + (room.width - width) / 2, room.y, width, HEIGHT);
    menus::panel(picture, cells, &words::review_title(review));
    let (column, top, inner) = (cells.x + MARGIN, cells.y + 2, width - 2 * MARGIN);

    let comparison = if review.verdict().is_best() { palette.good } else { theme::ACCENT };
    let inks = [theme::SEATS[review.seat.index()], theme::TEXT, theme::TEXT, comparison];
    let shot = words::verdict(game, review).into_iter().zip(inks);
    let summary = words::review_summary(review).map(|line| (line, theme::DIM));
    for (line, (text, ink)) in (0..).zip(shot).chain((SUMMARY_LINE..).zip(summary)) {
        picture.add(Text::new(column, top + line, text, ink));
    }
    bars(picture, review, Rect::new(column, top + BARS_LINE, inner, BAR_ROWS), palette);

    let mut column = column;
    for (label, key) in BUTTONS {
        let button = Text::new(column, top + BUTTONS_LINE, label, theme::ACCENT);
        column += text::width(label) + 1;
        picture.spot(button.area(), Spot::Key(key));
        picture.add(button);
    }
}

/// A column for each shot near the one shown, as tall as the shot was good.
fn bars(picture: &mut Picture, review: &Review, cells: Rect, palette: Palette) {
    let room = cells.width as usize;
    let first =
        review.index.saturating_sub(room / 2).min(review.verdicts.len().saturating_sub(room));
    let shown = review.verdicts.iter().enumerate().skip(first).take(room);
    for (column, (index, verdict)) in (cells.x..).zip(shown) {
        let whole = Rect::cells(column, cells.y, 1, cells.height);
        // Half cells are the finest steps that every display has.
        let steps = 2 * cells.height;
        let height = (verdict.quality() as i32 * steps / 100).max(1) * whole.height / steps;
        let bar = Rect::new(whole.x, whole.bottom() - height, whole.width - 1, height);
        picture.add(Shape::block(bar, if verdict.is_best() { palette.good } else { theme::LINE }));
        if index == review.index {
            picture.add(Text::new(column, cells.bottom(), "▲", theme::ACCENT));
        }
    }
}
