//! The ROM's view of the keyboard: its scan at each interrupt, and keystrokes for the editor.

use typein_core::Key;

use crate::board::layout::{
    CAPS_LOCK_KEY, EXTEND, EXTENDED_MODE, GRAPHICS_KEY, GRAPHICS_MODE, Matrix,
};
use crate::board::{Board, layout};
use crate::cost;
use crate::devices::console::Console;
use crate::sysvar::*;
use crate::token::control;

/// KSTATE is two records: a key (or this), frames until it is forgotten, frames until it repeats,
/// and what it typed.
const NO_KEY: u8 = 0xff;
const KEY_RECORDS: [u16; 2] = [KSTATE + 4, KSTATE];
const REMEMBERED_FRAMES: u8 = 5;

/// A keystroke as the editor gets it.
#[derive(Clone, Copy)]
pub struct Keystroke {
    /// 0 for a key that has no code.
    pub code: u8,
    /// Of a colour code.
    pub parameter: Option<u8>,
    /// The PC key, if it was typed rather than scanned.
    pub key: Option<Key>,
}

impl Keystroke {
    pub fn is_escape(self) -> bool {
        matches!(self.key, Some(Key::Escape | Key::Break))
    }
}

/// Notices new keys and repeats held ones, for LAST K.
#[inline(always)]
pub fn scan_keyboard(board: &mut Board) {
    let is_idle = KEY_RECORDS.iter().all(|&record| board.byte(record) == NO_KEY);
    if !is_idle || board.keyboard.matrix != Matrix::default() {
        scan_busy_keyboard(board);
    }
}

#[inline(never)]
fn scan_busy_keyboard(board: &mut Board) {
    board.charge(cost::KEY_HELD);
    let matrix = board.keyboard.matrix;
    if !matrix.is_legible() {
        return;
    }
    for record in KEY_RECORDS {
        if board.byte(record) < 0x80 && count_down(board, record + 1) {
            board.set(record, NO_KEY);
        }
    }
    let Some(key) = matrix.main_key() else { return };
    let keys = KEY_RECORDS.map(|record| (record, board.byte(record)));
    let record = if let Some(&(record, _)) = keys.iter().find(|(_, known)| *known == key) {
        board.set(record + 1, REMEMBERED_FRAMES);
        if !count_down(board, record + 2) {
            return;
        }
        board.set(record + 2, board.byte(REPPER));
        record
    } else if let Some(&(record, _)) = keys.iter().find(|(_, known)| *known >= 0x80) {
        let code = matrix.decode(key, board.byte(MODE), board.flag(CAPS_LOCK));
        board.write(record, &[key, REMEMBERED_FRAMES, board.byte(REPDEL), code]);
        record
    } else {
        return;
    };
    board.set(LAST_K, board.byte(record + 3));
    board.set_flag(NEW_KEY, true);
}

/// Returns whether it has reached zero.
fn count_down(board: &mut Board, address: u16) -> bool {
    let left = board.byte(address).wrapping_sub(1);
    board.set(address, left);
    left == 0
}

impl Console<'_> {
    /// What INKEY$ gives.
    pub fn key_held(&mut self) -> Option<u8> {
        self.board.keyboard.note_poll();
        self.board.keyboard.polls.0.note(self.board.word(PPC));
        let matrix = self.board.keyboard.matrix;
        matrix.main_key().map(|key| matrix.decode(key, 0, self.board.flag(CAPS_LOCK)))
    }

    /// The next keystroke for the editor or a prompt. One that changes the mode has no code.
    pub fn take_key(&mut self) -> Option<Keystroke> {
        let (code, key) = if self.board.flag(NEW_KEY) {
            self.board.set_flag(NEW_KEY, false);
            (Some(self.board.byte(LAST_K)), None)
        } else {
            let key = self.board.keyboard.take_typed()?;
            if self.board.keyboard.matrix == Matrix::default() {
                // Typing it would have taken long enough for the ROM to forget earlier keys.
                KEY_RECORDS.into_iter().for_each(|record| self.board.set(record, NO_KEY));
            }
            (layout::typed_code(key).map(|code| self.in_current_mode(code)), Some(key))
        };
        self.board.keyboard.forget_break();
        if self.board.flag(MESSAGE_SHOWN) {
            self.clear_lower_screen();
        }
        let Some(code) = code else { return Some(Keystroke { code: 0, parameter: None, key }) };
        self.board.set(LAST_K, code);
        let mode = self.board.byte(MODE);
        let toggled = |wanted| if mode == wanted { 0 } else { wanted };
        match code {
            EXTEND => self.board.set(MODE, toggled(EXTENDED_MODE)),
            GRAPHICS_KEY => self.board.set(MODE, toggled(GRAPHICS_MODE)),
            CAPS_LOCK_KEY => self.board.set_flag(CAPS_LOCK, !self.board.flag(CAPS_LOCK)),
            _ => self.board.set(MODE, mode & !EXTENDED_MODE),
        }
        let (code, parameter) = match code {
            EXTEND | GRAPHICS_KEY | CAPS_LOCK_KEY => (0, None),
            0x00..=0x05 => (control::FLASH + code / 2, Some(code % 2)),
            0x10..=0x17 => (control::PAPER, Some(code % 8)),
            0x18..=0x1f => (control::INK, Some(code % 8)),
            _ => (code, None),
        };
        if let Some(parameter) = parameter {
            self.board.set(K_DATA, parameter);
        }
        Some(Keystroke { code, parameter, key })
    }

    /// What a typed character becomes under caps lock, or in graphics or extended mode.
    fn in_current_mode(&self, code: u8) -> u8 {
        let chord = Matrix::chord(Key::Char(code.into()));
        let decode = |key| chord.decode(key, self.board.byte(MODE), self.board.flag(CAPS_LOCK));
        chord.main_key().filter(|_| code.is_ascii_graphic()).map_or(code, decode)
    }
}
