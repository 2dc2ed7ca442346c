//! A panel's rows set in type. They flow through columns or pages, to fit whatever room there is.

use typein_core::scene::ui::{self, GAP};
use typein_core::scene::{Point, Rect, Scene, Style};
use typein_core::{Colour, theme};

use super::palette::{HAZE, SHADOW};
use crate::maze::panel::Row;
use crate::maze::screen::{CELL, is_inked};

const TILE_HEIGHT: f64 = 56.0;
const BIT: f64 = 15.0;
const NARROWEST_COLUMN: f64 = 165.0;
const WIDE_COLUMN: f64 = 420.0;
/// A narrower column sets figures that do not fit side by side as lines, and not as two rows.
const NARROWEST_TWO_ROWS: f64 = 260.0;

/// What is never split between two columns.
enum Block {
    Text(String, Style),
    Code(String, Style),
    Figure(String, String),
    /// Short figures side by side, as (label, value).
    Tiles(Vec<(String, String)>),
    Bits(u8, Colour, String),
    Gap,
}

/// A panel's first row.
pub fn heading(scene: &mut Scene, row: &Row, area: Rect) {
    let (title, note) = match row {
        Row::Heading(title) => (title, ""),
        Row::Title(title, note) => (title, note.as_str()),
        _ => return,
    };
    let y = area.center().y;
    let note =
        scene.text(note, Point::new(area.x1, y), Style::bold(ui::SMALL, HAZE).right_aligned());
    let width = note.x0 - GAP - area.x0;
    let style = Style::bold(ui::HEADING + 4.0, theme::TEXT).fitting(title, width - 1.0);
    let style = Style { size: style.size.max(ui::BODY), ..style };
    scene.text(&style.ellipsis(title, width), Point::new(area.x0, y), style);
}

/// Draws one page, of which there is always one, and says which of how many it was. The pages go
/// round in a ring.
pub fn draw(scene: &mut Scene, rows: &[Row], area: Rect, page: i32) -> (usize, usize) {
    let pages = columns(rows, area, text_size(scene, area));
    let shown = page.rem_euclid(pages.len() as i32) as usize;
    draw_column(scene, &pages[shown], area);
    (shown, pages.len())
}

pub fn fits(scene: &Scene, rows: &[Row], area: Rect) -> bool {
    columns(rows, area, text_size(scene, area)).len() == 1
}

/// In one column if that will do, and else in two.
pub fn draw_in_columns(scene: &mut Scene, rows: &[Row], area: Rect) {
    let is_narrow = area.width() < 2.0 * NARROWEST_COLUMN + ui::MARGIN;
    let count = if is_narrow || columns(rows, area, ui::SMALL).len() == 1 { 1 } else { 2 };
    let places =
        ui::columns(area.inflate(GAP / 2.0, 0.0), count).map(|it| it.inflate(-GAP / 2.0, 0.0));
    let places: Vec<_> = places.collect();
    for (blocks, &place) in columns(rows, places[0], ui::SMALL).iter().zip(&places) {
        draw_column(scene, blocks, place);
    }
}

fn text_size(scene: &Scene, area: Rect) -> f64 {
    match scene.viewport.is_roomy() {
        true if area.width() >= WIDE_COLUMN => ui::BODY + 2.0,
        true => ui::BODY,
        false => ui::SMALL + 1.0,
    }
}

fn columns(rows: &[Row], area: Rect, size: f64) -> Vec<Vec<Block>> {
    let (mut columns, mut column, mut used) = (Vec::new(), Vec::new(), 0.0);
    for block in blocks(rows, area.width(), size) {
        let is_gap = matches!(block, Block::Gap);
        if is_gap && matches!(column.last(), None | Some(Block::Gap)) {
            continue;
        }
        if !is_gap && !column.is_empty() && used + block.height() > area.height() {
            columns.push(std::mem::take(&mut column));
            used = 0.0;
        }
        used += block.height();
        column.push(block);
    }
    columns.push(column);
    columns
}

fn blocks(rows: &[Row], width: f64, size: f64) -> Vec<Block> {
    let mut blocks = Vec::new();
    let are_figures =
        |one: &Row, next: &Row| matches!((one, next), (Row::Figure(..), Row::Figure(..)));
    for run in rows.chunk_by(are_figures) {
        match &run[0] {
            Row::Heading(_) | Row::Title(..) => {}
            Row::Figure(..) => blocks.extend(figures(run, width)),
            Row::Line(text, ink) => {
                blocks.push(Block::Text(text.clone(), Style::plain(ui::SMALL, legible(*ink))))
            }
            Row::Paragraph(text, ink) => {
                let style = Style::plain(size, legible(*ink));
                blocks.extend(
                    style
                        .wrap(text.trim_start(), width)
                        .into_iter()
                        .map(|line| Block::Text(line, style)),
                );
                blocks.push(Block::Gap);
            }
            Row::Code(text, ink) => {
                // A listing breaks at the edge, as on the machine: its spaces may matter.
                let style = Style::machine(ui::SMALL, *ink);
                let room = ((width - GAP) / style.width("M")).max(1.0) as usize;
                let characters: Vec<char> = text.chars().collect();
                blocks.extend(
                    characters.chunks(room).map(|part| Block::Code(String::from_iter(part), style)),
                );
            }
            Row::Bits(bits, ink, note) => {
                blocks.push(Block::Bits(*bits, legible(*ink), note.clone()))
            }
            Row::Rule => blocks.push(Block::Gap),
        }
    }
    blocks
}

/// A terminal's quiet inks are too faint on blue.
fn legible(ink: Colour) -> Colour {
    match ink {
        theme::DIM | theme::LINE => HAZE,
        theme::BAD => theme::BAD.toward(theme::TEXT, 0.35),
        _ => ink,
    }
}

fn figures(run: &[Row], width: f64) -> Vec<Block> {
    let pair = |row: &Row| {
        if let Row::Figure(label, value) = row {
            Some((label.clone(), value.clone()))
        } else {
            None
        }
    };
    let pairs: Vec<_> = run.iter().filter_map(pair).collect();
    let fit = |across: usize| {
        let room = (width + GAP) / across as f64 - 1.5 * GAP;
        let needed = |(label, value): &(String, String)| {
            label_style().width(label).max(tile_style().width(value))
        };
        across > 1 && pairs.iter().all(|pair| !pair.0.is_empty() && needed(pair) <= room)
    };
    let in_two_rows = (width >= NARROWEST_TWO_ROWS).then_some(pairs.len().div_ceil(2));
    if let Some(across) = [pairs.len()].into_iter().chain(in_two_rows).find(|&across| fit(across)) {
        return pairs
            .chunks(across)
            .flat_map(|row| [Block::Tiles(row.to_vec()), Block::Gap])
            .collect();
    }
    pairs
        .into_iter()
        .map(|(label, value)| Block::Figure(label, value))
        .chain([Block::Gap])
        .collect()
}

fn label_style() -> Style {
    Style::plain(ui::SMALL, HAZE)
}

fn tile_style() -> Style {
    Style::bold(ui::HEADING - 2.0, theme::TEXT)
}

fn draw_column(scene: &mut Scene, blocks: &[Block], area: Rect) {
    let mut place = Rect { y1: area.y0, ..area };
    for block in blocks {
        (place.y0, place.y1) = (place.y1, place.y1 + block.height());
        block.draw(scene, place);
    }
}

impl Block {
    fn height(&self) -> f64 {
        match self {
            Self::Text(_, style) => style.line_height(),
            Self::Code(..) | Self::Figure(..) => 20.0,
            Self::Tiles(_) => TILE_HEIGHT,
            Self::Bits(..) => BIT,
            Self::Gap => GAP,
        }
    }

    fn draw(&self, scene: &mut Scene, area: Rect) {
        let (left, right) =
            (Point::new(area.x0, area.center().y), Point::new(area.x1, area.center().y));
        match self {
            Self::Text(text, style) => _ = scene.text(text, left, *style),
            Self::Code(text, style) => {
                scene.fill(area.inflate(0.0, 1.0), SHADOW);
                scene.text(text, left + (GAP / 2.0, 0.0), *style);
            }
            Self::Figure(label, value) => {
                scene.text(label, left, label_style());
                scene.text(value, right, Style::bold(ui::SMALL, theme::TEXT).right_aligned());
            }
            Self::Tiles(pairs) => {
                for ((label, value), tile) in pairs.iter().zip(ui::columns(area, pairs.len())) {
                    scene.fill(tile.to_rounded_rect(1.5 * GAP), SHADOW.at(0.4));
                    scene.text(label, tile.center() - (0.0, 1.6 * GAP), label_style().centred());
                    scene.text(value, tile.center() + (0.0, 1.2 * GAP), tile_style().centred());
                }
            }
            Self::Bits(bits, ink, note) => {
                for x in 0..CELL {
                    let pixel = Rect::from_origin_size(
                        (area.x0 + BIT * x as f64, area.y0),
                        (BIT - 1.0, BIT - 1.0),
                    );
                    scene.fill(pixel, if is_inked(*bits, x) { *ink } else { SHADOW });
                }
                let note = note.split_whitespace().collect::<Vec<_>>().join(" ");
                scene.text(&note, right, Style::plain(ui::SMALL, *ink).right_aligned());
            }
            Self::Gap => {}
        }
    }
}
