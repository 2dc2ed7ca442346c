//! The C64's screen with a walk painted over it, both in its pixels and in its characters.

use typein_c64::{TextScreen, palette::PALETTE};
use typein_core::{Colour, Screen, View, theme};

use super::cursor;
use super::game::Maze;
use super::grid::{Edge, Side, triangle_of};
use super::program::Listing;
use super::screen::CELL;
use super::screen::colour::{BLACK, GREEN, LIGHT_RED, WHITE};
use super::walk::Walk;

/// How much of a route's colour is left in the paper of its characters, under the diagonal.
const TINT_PERCENT: u8 = 45;
/// A wall is its diagonal and so many pixels either side of it.
const WALL_REACH: usize = 1;

/// A colour number as this viewer sees it best.
pub fn colour(number: u8, view: &View) -> Colour {
    match number {
        LIGHT_RED if view.colour_blind => theme::SEATS[0],
        GREEN if view.colour_blind => theme::SEATS[1],
        _ => PALETTE[usize::from(number)],
    }
}

pub fn screen(maze: &Maze, view: &View) -> Screen {
    let mut text_screen = maze.program.screen.clone();
    if maze.walk.as_ref().is_some_and(|walk| walk.all_coloured) {
        // Black walls leave the corridors like stained glass.
        (text_screen.background, text_screen.border) = (BLACK, BLACK);
        text_screen.colours_mut().fill(BLACK);
    }
    let mut screen = text_screen.to_screen();
    screen.palette = (0..PALETTE.len() as u8).map(|number| colour(number, view)).collect();
    if let Some(walk) = &maze.walk {
        paint_pixels(&mut screen, walk);
        paint_characters(&mut screen, walk);
    } else if let (Some(text), Listing::Poke) = (&mut screen.text, maze.program.listing) {
        text.focus = (0, maze.program.next_cell().unwrap_or(0) / TextScreen::COLUMNS);
    }
    screen
}

fn walker_position(walk: &Walk) -> Option<Edge> {
    walk.walker.as_ref()?.position()
}

/// Colours the corridors on each side of every diagonal.
fn paint_pixels(screen: &mut Screen, walk: &Walk) {
    let mut triangles = walk.triangles.clone();
    for step in walker_position(walk).into_iter().chain([walk.cursor]) {
        triangles[walk.grid.triangle(step)] = Some(WHITE);
    }
    for cell in 0..walk.grid.diagonals.len() {
        let (left, top) = (cell % TextScreen::COLUMNS * CELL, cell / TextScreen::COLUMNS * CELL);
        for (x, y) in (0..CELL).flat_map(|y| (0..CELL).map(move |x| (x, y))) {
            let depth = walk.grid.depth(cell, (x, y), CELL);
            let is_wall = depth.unsigned_abs() <= WALL_REACH;
            if !is_wall && let Some(colour) = triangles[triangle_of(cell, depth > 0)] {
                screen.pixels[(top + y) * screen.width + left + x] = colour;
            }
        }
    }
    cursor::frame(screen, walk.cursor.column, walk.cursor.row);
}

fn paint_characters(screen: &mut Screen, walk: &Walk) {
    let Some(text) = &mut screen.text else { return };
    for (cell, colour) in text.cells.iter_mut().zip(&walk.cells) {
        let Some(colour) = colour.map(|number| screen.palette[usize::from(number)]) else {
            continue;
        };
        (cell.ink, cell.paper) = if walk.all_coloured {
            (colour, Colour::BLACK.mixed(colour, TINT_PERCENT))
        } else {
            (cell.paper, colour)
        };
    }
    let mut mark = |step: Edge, sign| cursor::highlight(screen, step.column, step.row, Some(sign));
    mark(walk.cursor, arrow(walk.cursor.side));
    if let Some(step) = walker_position(walk) {
        mark(step, '●');
    }
}

/// The way that a step goes when it enters by this side.
fn arrow(side: Side) -> char {
    match side {
        Side::Left => '→',
        Side::Top => '↓',
        Side::Right => '←',
        Side::Bottom => '↑',
    }
}
