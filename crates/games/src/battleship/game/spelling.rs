//! A square that is typed by its name. Where there is a row 10, a 1 waits a moment for its 0.

use typein_core::Key;

use super::{Game, Phase};
use crate::battleship::rules::{Berth, Square};

/// Counted from 0. The key 0 alone stands for it too, as on a keyboard.
const TENTH_ROW: u8 = 9;
/// A key script types its next key within this many ticks, but only into a game that is waiting,
/// and a headless run ends soon after its script unless the game is running.
const SCRIPT_TICKS: u32 = 18;

/// How much of a square's name has been typed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Spelling {
    #[default]
    Nothing,
    /// The cursor's column. Its row comes next.
    Column,
    /// That and a 1, so many ticks ago.
    RowOne(u32),
}

impl Game {
    pub(in crate::battleship) fn is_spelling(&self) -> bool {
        self.spelling != Spelling::Nothing
    }

    pub(super) fn type_column(&mut self, column: u8) {
        let board = self.battle.board();
        self.spelling = Spelling::Nothing;
        match board.square(column, self.cursor().row) {
            Some(square) => {
                self.set_cursor(square);
                self.spelling = Spelling::Column;
            }
            None => self.refuse(format!("the columns are A to {}", board.last_letter())),
        }
    }

    pub(super) fn type_digit(&mut self, digit: u8) {
        let board = self.battle.board();
        let row = digit.checked_sub(1).unwrap_or(TENTH_ROW);
        let may_be_ten = digit == 1 && board.size() > TENTH_ROW && self.timing.digit_ticks > 0;
        match board.square(self.cursor().column, row) {
            _ if !self.is_spelling() => self.refuse("the column letter comes first"),
            None => self.refuse(format!("the rows are 1 to {}", board.size())),
            Some(square) if may_be_ten => {
                self.set_cursor(square);
                self.spelling = Spelling::RowOne(0);
            }
            Some(square) => self.choose_spelled(square),
        }
    }

    /// Anything but a 0 settles that row 1 was meant. Gives the key back if it is to act now.
    pub(super) fn settle_row_before(&mut self, key: Key) -> Option<Key> {
        if key == Key::Char('0') || !self.settle_row() {
            return Some(key);
        }
        if self.is_scripted {
            // The script means its key for whatever the game asks after this square.
            self.typed_ahead = Some(key);
            return None;
        }
        (key != Key::Enter).then_some(key)
    }

    /// Takes a waiting 1 for row 1, and says whether there was one.
    pub(super) fn settle_row(&mut self) -> bool {
        let Spelling::RowOne(waited) = self.spelling else { return false };
        self.choose_spelled(self.cursor());
        if self.is_scripted && self.since_shot == 0 {
            // A script's waits count from its key.
            self.since_shot = waited;
        }
        true
    }

    pub(super) fn is_settling_row(&self) -> bool {
        matches!(self.spelling, Spelling::RowOne(SCRIPT_TICKS..))
    }

    pub(super) fn tick_spelling(&mut self) {
        if let Spelling::RowOne(ticks) = &mut self.spelling {
            *ticks += 1;
            if *ticks >= self.timing.digit_ticks {
                self.settle_row();
            }
        } else if let Some(key) = self.typed_ahead.filter(|_| !self.is_busy()) {
            self.typed_ahead = None;
            self.press(key);
        }
    }

    fn choose_spelled(&mut self, square: Square) {
        self.set_cursor(square);
        self.spelling = Spelling::Nothing;
        match self.phase {
            // A square that is spelled out is meant exactly, even if the ship will not fit.
            Phase::Berth(ship, heading) => self.place(Berth { ship, start: square, heading }),
            _ => self.fire_at(square),
        }
    }
}
