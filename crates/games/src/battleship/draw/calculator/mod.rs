//! The original look: one grid for the player's ships and shots, and prompts beside it.

mod font;
mod grid;
mod lcd;
mod messages;

use typein_core::{Screen, Seat, Spot};

use self::lcd::{LINES, Lcd};
use crate::Board;
use crate::battleship::game::{Game, Menu, Phase};
use crate::battleship::rules::Shot;

/// The column at which a whole-screen menu is written.
const MARGIN: i32 = 2;
/// The columns from the grid to the words beside it.
const PANEL_GAP: i32 = 3;

pub fn screen(game: &Game) -> Screen {
    let menu = game.menu();
    let mut lcd = match menu.as_ref().filter(|_| menu_fills_screen(game)) {
        Some(menu) => menu_heading(menu),
        None => grid_and_messages(game),
    };
    if let Some(menu) = &menu {
        entries(&mut lcd, game, menu);
    }
    lcd.into_screen()
}

/// What lies at a character cell of the display: an entry of a menu, or a square of the board.
pub fn lcd_spot(game: &Game, column: u8, row: u8) -> Option<Spot> {
    let (column, line) = (i32::from(column), Lcd::line_at(row));
    if let Some(menu) = game.menu() {
        let (left, top) = menu_corner(game, &menu);
        if column >= left {
            return (line - top).try_into().ok().map(Spot::Item);
        }
    }
    grid::spot_at(column, line)
}

fn menu_heading(menu: &Menu) -> Lcd {
    let mut lcd = Lcd::new(false);
    lcd.title(MARGIN, 0, &menu.title);
    lcd.paragraph(MARGIN, 1, &menu.text);
    lcd
}

fn grid_and_messages(game: &Game) -> Lcd {
    let board = game.battle().board();
    let mut lcd = Lcd::new(is_crowded(board));
    grid::draw(&mut lcd, board);
    let paragraphs = if let Some(review) = &game.review {
        grid::reviewed_marks(&mut lcd, game, review);
        messages::of_review(game, review)
    } else {
        grid::marks(&mut lcd, game);
        messages::of_game(game)
    };
    let mut line = 1;
    for paragraph in paragraphs {
        line = lcd.paragraph(panel_column(board), line, &paragraph);
    }
    lcd
}

/// Whether the letters and the rows take every line.
fn is_crowded(board: Board) -> bool {
    1 + i32::from(board.size()) == LINES
}

fn menu_fills_screen(game: &Game) -> bool {
    game.dialog.is_some() || matches!(game.phase, Phase::Opening | Phase::HandOver)
}

fn panel_column(board: Board) -> i32 {
    grid::last_column(board) + PANEL_GAP
}

/// The column and line of a menu's first entry: just below its title, or at the foot of the display
/// if more is written above it.
fn menu_corner(game: &Game, menu: &Menu) -> (i32, i32) {
    let board = game.battle().board();
    // Only a crowded display has room for its last line.
    let at_foot = |is_crowded: bool| LINES - i32::from(!is_crowded) - menu.entries.len() as i32;
    match (menu_fills_screen(game), game.phase) {
        (true, _) if menu.text.is_empty() => (MARGIN, 2),
        (true, _) => (MARGIN, at_foot(false)),
        (false, Phase::Over) => (panel_column(board), at_foot(is_crowded(board))),
        (false, _) => (panel_column(board), 3),
    }
}

/// Where the pixels have no room for numbers as well as names, the chosen name is set in reverse.
fn entries(lcd: &mut Lcd, game: &Game, menu: &Menu) {
    let (column, top) = menu_corner(game, menu);
    let labels: Vec<String> = menu.entries.iter().map(|entry| entry.label.to_uppercase()).collect();
    let fits = |label: &String| font::width("1▶") + font::width(label) <= Lcd::room(column);
    let has_room_for_numbers = labels.iter().all(fits);
    for (index, label) in labels.iter().enumerate() {
        let (line, is_chosen) = (top + index as i32, index == menu.choice);
        let numbered = format!("{}{}{label}", index + 1, if is_chosen { '▶' } else { ':' });
        lcd.characters(column, Lcd::row_of(line), &numbered);
        if has_room_for_numbers {
            lcd.pixel_line(column, line, &numbered, false);
        } else {
            lcd.pixel_line(column, line, label, is_chosen);
        }
    }
}

/// The other side's shot, for the short while that it shows.
fn incoming(game: &Game) -> Option<(Seat, Shot)> {
    let shows = game.since_shot < game.timing.glimpse_ticks || game.phase == Phase::Over;
    game.last_shot().filter(|&(seat, _)| seat != game.viewer && shows)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_ships_name_is_cut_beside_either_grid() {
        let names = |board: Board| -> Vec<String> {
            let names = board.ships().iter().map(|ship| ship.title().to_uppercase());
            names.flat_map(|name| font::lines(&name, Lcd::room(panel_column(board)))).collect()
        };
        assert_eq!(names(Board::Small), ["BATTLESHIP", "CRUISER", "DESTROYER"]);
        assert_eq!(names(Board::Classic), ["CARRIER", "B'SHIP", "CRUISER", "SUB", "DESTR."]);
    }
}
