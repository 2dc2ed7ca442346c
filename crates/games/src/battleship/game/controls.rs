//! What the keys and the pointer do. Arrows, Enter and Escape are enough for everything.

use typein_core::{Key, Spot};

use super::action::Action;
use super::{Dialog, Event, Game, LONG_AGO, Menu, Phase, Spelling};
use crate::Rules;
use crate::battleship::draw;
use crate::battleship::rules::Square;

impl Game {
    pub(super) fn press(&mut self, key: Key) {
        if self.is_deaf() || key.is_modifier() {
            return;
        }
        self.notice = None;
        let Some(key) = self.settle_row_before(key) else { return };
        let accepts = matches!(key, Key::Enter | Key::SPACE);
        match (self.menu(), self.phase) {
            (_, Phase::Review) => self.press_in_review(key),
            _ if matches!(key, Key::Delete | Key::Escape) => self.back_out(),
            (Some(menu), _) => self.press_in_menu(&menu, key),
            (None, Phase::Report) if accepts => self.dismiss_report(),
            (None, Phase::Berth(ship, heading)) if matches!(key, Key::SPACE | Key::Tab) => {
                self.phase = Phase::Berth(ship, heading.turned());
                self.note(Event::Turned(ship));
            }
            (None, _) if matches!(key, Key::Char('?' | '/')) && self.offers_hint() => {
                self.act(Action::Hint);
            }
            (None, _) if !self.is_aiming() => {}
            (None, _) if accepts => self.choose_cursor(),
            (None, _) => self.aim_by_key(key),
        }
    }

    pub(super) fn hover(&mut self, spot: Spot) {
        if let Some(handle) = self.handle_at(spot) {
            return self.drag_over(handle);
        }
        match self.understand(spot) {
            Some(Spot::Item(index)) if self.entry(index).is_some() => self.set_choice(index.into()),
            Some(Spot::Cell { column, row }) if self.points_at_board() && !self.is_spelling() => {
                if let Some(square) = self.battle.board().square(column, row) {
                    self.set_cursor(square);
                }
            }
            _ => {}
        }
    }

    pub(super) fn click(&mut self, spot: Spot) {
        if self.is_deaf() {
            return;
        }
        self.notice = None;
        self.settle_row();
        if let Some(handle) = self.handle_at(spot) {
            return self.click_handle(handle);
        }
        match self.understand(spot) {
            Some(Spot::Key(key)) => self.press(key),
            _ if self.phase == Phase::Report && self.dialog.is_none() => self.dismiss_report(),
            Some(Spot::Item(index)) => {
                if let Some(action) = self.entry(index) {
                    self.act(action);
                }
            }
            Some(Spot::Cell { column, row }) => {
                if let Some(square) = self.battle.board().square(column, row) {
                    self.click_square(square);
                }
            }
            None => {}
        }
    }

    /// Whether the viewer is being asked for a square.
    pub(in crate::battleship) fn is_aiming(&self) -> bool {
        let firing = self.phase == Phase::Firing && self.next_viewer().is_none();
        self.is_human(self.viewer) && (firing || matches!(self.phase, Phase::Berth(..)))
    }

    /// A key meant for one more shot must not sweep the result away.
    fn is_deaf(&self) -> bool {
        self.phase == Phase::Over && !self.ended
    }

    fn back_out(&mut self) {
        match self.phase {
            _ if self.dialog.is_some() => self.act(Action::Cancel),
            Phase::Opening | Phase::Over => self.act(Action::Quit),
            Phase::Heading(_) => self.offer_next_ship(),
            _ => self.open(Dialog::Options),
        }
    }

    fn dismiss_report(&mut self) {
        self.enter(Phase::Firing);
        self.since_shot = LONG_AGO;
    }

    fn press_in_menu(&mut self, menu: &Menu, key: Key) {
        let count = menu.entries.len();
        let chosen = match key {
            Key::Up | Key::Left => return self.set_choice((menu.choice + count - 1) % count),
            Key::Down | Key::Right | Key::Tab => return self.set_choice((menu.choice + 1) % count),
            Key::Enter | Key::SPACE => menu.entries.get(menu.choice),
            Key::Char(digit @ '1'..='9') => menu.entries.get(digit as usize - '1' as usize),
            Key::Char(letter) => menu.entries.iter().find(|entry| entry.letter == Some(letter)),
            _ => None,
        };
        if let Some(entry) = chosen {
            self.act(entry.action);
        }
    }

    fn aim_by_key(&mut self, key: Key) {
        let step = match key {
            Key::Char(letter @ 'a'..='z') => return self.type_column(letter as u8 - b'a'),
            Key::Char(digit @ '0'..='9') => return self.type_digit(digit as u8 - b'0'),
            Key::Left => (-1, 0),
            Key::Right => (1, 0),
            Key::Up => (0, -1),
            Key::Down => (0, 1),
            _ => return,
        };
        let from = self.ship_in_hand().map_or(self.cursor(), |berth| berth.start);
        if let Some(square) = from.step(step, self.battle.board()) {
            self.set_cursor(square);
        }
        self.spelling = Spelling::Nothing;
    }

    fn choose_cursor(&mut self) {
        self.spelling = Spelling::Nothing;
        match self.ship_in_hand() {
            Some(berth) => self.place(berth),
            None => self.fire_at(self.cursor()),
        }
    }

    fn points_at_board(&self) -> bool {
        self.dialog.is_none() && (self.is_aiming() || self.ship_in_hand().is_some())
    }

    fn click_square(&mut self, square: Square) {
        if self.points_at_board() {
            self.set_cursor(square);
            self.choose_cursor();
        } else if self.phase == Phase::Ships && self.dialog.is_none() {
            // A click picks up the ship under it, or else the next one to place.
            let fleet = self.battle.fleet(self.viewer);
            if let Some(berth) = fleet.berth_at(square) {
                self.set_cursor(berth.start);
                self.enter(Phase::Berth(berth.ship, berth.heading));
            } else if let Some(ship) = fleet.unplaced() {
                self.set_cursor(square);
                self.act(Action::Pick(ship));
            }
        }
    }

    fn entry(&self, index: u16) -> Option<Action> {
        Some(self.menu()?.entries.get(usize::from(index))?.action)
    }

    /// On the calculator a cell is one of its display, not of the board.
    fn understand(&self, spot: Spot) -> Option<Spot> {
        match (self.rules, spot) {
            (Rules::Original, Spot::Cell { column, row }) => draw::lcd_spot(self, column, row),
            _ => Some(spot),
        }
    }
}
