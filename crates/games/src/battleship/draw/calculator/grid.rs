//! The calculator's one grid, and the marks in it.

use typein_core::{Art, Rect, Spot};

use super::incoming;
use super::lcd::Lcd;
use crate::Board;
use crate::battleship::computer::Heat;
use crate::battleship::game::{Game, Phase, Review};
use crate::battleship::rules::{Answer, Chart, Shot, Square};

/// A square is this many columns of characters wide, with the grid line at its left.
const SQUARE_COLUMNS: i32 = 4;
/// And this many pixels each way.
const SQUARE_PIXELS: i32 = 6;
/// The column of the leftmost grid line.
const GRID_COLUMN: i32 = 3;

/// A square's contents, as characters and as pixels.
type Mark = (&'static str, Art);
const SHIP: Mark = ("███", &["#####"; 5]);
const HIT: Mark = (" X ", &[".....", ".#.#.", "..#..", ".#.#.", "....."]);
const MISS: Mark = (" O ", &[".....", ".###.", ".#.#.", ".###.", "....."]);
const SIGHTS: Mark = ("   ", &["..#..", "..#..", "#####", "..#..", "..#.."]);
const OUTLINE: Mark = ("▒▒▒", &["#.#.#", ".#.#.", "#.#.#", ".#.#.", "#.#.#"]);

/// The column of the rightmost grid line.
pub fn last_column(board: Board) -> i32 {
    GRID_COLUMN + i32::from(board.size()) * SQUARE_COLUMNS
}

/// The square at a column of a line, which may be beyond the board's far edges.
pub fn spot_at(column: i32, line: i32) -> Option<Spot> {
    let column = (column - GRID_COLUMN).div_euclid(SQUARE_COLUMNS).try_into().ok()?;
    Some(Spot::Cell { column, row: (line - 1).try_into().ok()? })
}

/// The grid with nothing in it.
pub fn draw(lcd: &mut Lcd, board: Board) {
    lines(lcd, board);
    coordinates(lcd, board);
}

fn lines(lcd: &mut Lcd, board: Board) {
    let size = i32::from(board.size());
    let (left, top) = square_origin(lcd, Square::default());
    // A crowded display has no row of pixels for the top line.
    let (first_y, side) = (if lcd.is_crowded { top } else { top - 1 }, size * SQUARE_PIXELS + 1);
    let below_letters = Rect::new(left - 1, first_y, side, side);
    let rule = |[start, joint, end]: [&str; 3]| {
        format!("{start}{}{end}", vec!["───"; size as usize].join(joint))
    };
    for index in 0..=size {
        let offset = index * SQUARE_PIXELS - 1;
        lcd.darken(Rect::new(left - 1, top + offset, side, 1).clipped(below_letters));
        lcd.darken(Rect::new(left + offset, top - 1, 1, side).clipped(below_letters));
        let joints = match index {
            0 => ["┌", "┬", "┐"],
            _ if index == size => ["└", "┴", "┘"],
            _ => ["├", "┼", "┤"],
        };
        lcd.characters(GRID_COLUMN, Lcd::row_of(index) + 1, &rule(joints));
    }
}

fn coordinates(lcd: &mut Lcd, board: Board) {
    let empty_squares = "│   ".repeat(board.size().into());
    for index in 0..board.size() {
        let square = Square::new(index, index);
        let ((column, line), (x, y)) = (square_place(square), square_origin(lcd, square));
        // A row goes by the key that chooses it, so the tenth is 0.
        let (letter, digit) = (square.letter().to_string(), ((index + 1) % 10).to_string());
        lcd.characters(1, Lcd::row_of(line), &format!("{digit} {empty_squares}│"));
        lcd.characters(column + 1, Lcd::row_of(0), &letter);
        lcd.glyphs((x + 1, lcd.origin(0, 0).1), &letter);
        lcd.glyphs((1, y), &digit);
    }
}

/// The column and line at which a square's mark is written.
fn square_place(square: Square) -> (i32, i32) {
    (GRID_COLUMN + 1 + i32::from(square.column) * SQUARE_COLUMNS, 1 + i32::from(square.row))
}

fn square_origin(lcd: &Lcd, square: Square) -> (i32, i32) {
    let (column, line) = square_place(square);
    lcd.origin(column, line)
}

fn mark(lcd: &mut Lcd, square: Square, (text, art): Mark) {
    let (column, line) = square_place(square);
    lcd.characters(column, Lcd::row_of(line), text);
    lcd.stamp(square_origin(lcd, square), art);
}

fn mark_shot(lcd: &mut Lcd, shot: Shot) {
    mark(lcd, shot.square, if shot.answer == Answer::Miss { MISS } else { HIT });
}

fn point_at(lcd: &mut Lcd, square: Square, sides: [&str; 2]) {
    let ((column, line), (x, y)) = (square_place(square), square_origin(lcd, square));
    lcd.characters(column, Lcd::row_of(line), sides[0]);
    lcd.characters(column + 2, Lcd::row_of(line), sides[1]);
    lcd.invert(Rect::new(x, y, SQUARE_PIXELS - 1, SQUARE_PIXELS - 1));
}

/// Later marks rub out earlier ones, ships included.
pub fn marks(lcd: &mut Lcd, game: &Game) {
    let (battle, in_hand) = (game.battle(), game.ship_in_hand());
    for berth in battle.fleet(game.viewer).berths() {
        if in_hand.is_none_or(|held| held.ship != berth.ship) {
            berth.squares().iter().for_each(|square| mark(lcd, square, SHIP));
        }
    }
    let enemy = battle.fleet(game.viewer.other()).berths();
    let revealed = enemy.iter().filter(|_| game.phase == Phase::Over);
    for berth in in_hand.iter().chain(revealed) {
        berth.squares().iter().for_each(|square| mark(lcd, square, OUTLINE));
    }
    battle.chart(game.viewer).shots().iter().for_each(|&shot| mark_shot(lcd, shot));
    if game.shows_hint() {
        heat_map(lcd, battle.chart(game.viewer));
    }
    if let Some((_, shot)) = incoming(game) {
        mark_shot(lcd, shot);
        point_at(lcd, shot.square, [">", "<"]);
    } else if game.phase == Phase::Firing && game.is_aiming() {
        if battle.chart(game.viewer).unfired().contains(game.cursor()) && !game.shows_hint() {
            mark(lcd, game.cursor(), SIGHTS);
        }
        point_at(lcd, game.cursor(), ["[", "]"]);
    }
}

/// A square has room for one digit: 9 for the likeliest, and the rest in proportion.
fn heat_map(lcd: &mut Lcd, chart: &Chart) {
    let heat = Heat::of(chart);
    for square in chart.unfired().iter() {
        let digit = (heat.share_of_best(square) * 9.0).round().to_string();
        let ((column, line), (x, y)) = (square_place(square), square_origin(lcd, square));
        lcd.characters(column, Lcd::row_of(line), &format!(" {digit} "));
        // A digit is as tall as a square, and could not be read between grid lines.
        lcd.stamp((x - 1, y - 1), &["......."; 7]);
        lcd.glyphs((x + 1, y), &digit);
    }
}

pub fn reviewed_marks(lcd: &mut Lcd, game: &Game, review: &Review) {
    let chart = game.battle().chart(review.seat).after(review.index);
    chart.shots().iter().for_each(|&shot| mark_shot(lcd, shot));
    heat_map(lcd, &chart);
    point_at(lcd, review.verdict().shot.square, ["[", "]"]);
}
