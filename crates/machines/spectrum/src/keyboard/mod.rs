//! The keyboard: which keys are down, the ROM's scan of them, and keystrokes that wait their turn.

pub mod layout;

use std::collections::VecDeque;

use layout::{CAPS_LOCK_KEY, EXTEND, EXTENDED_MODE, GRAPHICS_KEY, GRAPHICS_MODE, Matrix};
use typein_core::{Key, Pad, Polls, Unhashed};

use crate::computer::Computer;
use crate::cost;
use crate::display::control;
use crate::sysvar::*;

/// A typed key is down for five frames, and then up for long enough for the ROM to forget it.
const TAP_FRAMES: u8 = 12;
const TAP_UP_FRAMES: u8 = 7;
const MOST_TYPED: usize = 1 << 20;

/// KSTATE is two records: a key (or this), frames until it is forgotten, frames until it repeats,
/// and what it typed.
const NO_KEY: u8 = 0xff;
const KEY_RECORDS: [u16; 2] = [KSTATE + 4, KSTATE];
const REMEMBERED_FRAMES: u8 = 5;

#[derive(Clone, Default, Hash)]
pub struct Keyboard {
    pub matrix: Matrix,
    pub pads: [Pad; 2],
    pub polls: Unhashed<Polls>,
    held: Vec<Key>,
    typed: VecDeque<Key>,
    /// A typed key that is being pressed for a running program, and the frames left of that.
    tap: Option<(Key, u8)>,
    /// The program has looked at the keyboard in this frame.
    was_polled: bool,
    /// BREAK has been pressed, and not yet acted on. A brief tap must stop even a slow statement.
    is_breaking: bool,
}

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

impl Keyboard {
    pub fn set(&mut self, key: Key, is_down: bool) {
        self.held.retain(|&held| held != key);
        if is_down {
            self.held.push(key);
        }
        self.update_matrix();
    }

    /// `is_running` says that no editor is there to take Escape, which then breaks in at once.
    pub fn type_key(&mut self, key: Key, is_running: bool) {
        if is_running && matches!(key, Key::Escape | Key::Break) {
            self.typed.clear();
            self.tap = Some((key, TAP_FRAMES));
            self.update_matrix();
        } else if self.typed.len() < MOST_TYPED {
            self.typed.push_back(key);
        }
    }

    pub fn is_typing(&self) -> bool {
        !self.typed.is_empty() || self.tap.is_some()
    }

    #[inline]
    pub fn is_breaking(&self) -> bool {
        self.is_breaking
    }

    pub fn forget_break(&mut self) {
        self.is_breaking = false;
    }

    #[inline]
    pub fn note_poll(&mut self) {
        self.was_polled = true;
    }

    #[inline]
    pub fn end_frame(&mut self) {
        let was_polled = std::mem::take(&mut self.was_polled);
        if self.tap.is_some() || was_polled && !self.typed.is_empty() {
            self.tap = match self.tap {
                None => self.typed.pop_front().map(|key| (key, TAP_FRAMES)),
                Some((key, frames)) => (frames > 1).then(|| (key, frames - 1)),
            };
            self.update_matrix();
        }
    }

    fn update_matrix(&mut self) {
        let tapped = self.tap.filter(|&(_, frames)| frames > TAP_UP_FRAMES).map(|(key, _)| key);
        let keys = || self.held.iter().copied().chain(tapped);
        // Shift may be down only because the PC needs it for a symbol.
        let has_symbol =
            keys().any(|key| !key.is_modifier() && Matrix::chord(key).has(Matrix::SYMBOL));
        let chords = keys().filter(|&key| key != Key::Shift || !has_symbol).map(Matrix::chord);
        let was_down = self.matrix.has(Matrix::BREAK);
        self.matrix = Matrix(chords.fold(0, |matrix, chord| matrix | chord.0));
        self.is_breaking |= self.matrix.has(Matrix::BREAK) && !was_down;
    }
}

impl Computer {
    /// Notices new keys and repeats held ones, for LAST K.
    #[inline(always)]
    pub fn scan_keyboard(&mut self) {
        let is_idle = KEY_RECORDS.iter().all(|&record| self.memory.byte(record) == NO_KEY);
        if !is_idle || self.keyboard.matrix != Matrix::default() {
            self.scan_busy_keyboard();
        }
    }

    #[inline(never)]
    fn scan_busy_keyboard(&mut self) {
        self.charge(cost::KEY_HELD);
        let matrix = self.keyboard.matrix;
        if !matrix.is_legible() {
            return;
        }
        for record in KEY_RECORDS {
            if self.memory.byte(record) < 0x80 && self.count_down(record + 1) {
                self.memory.set(record, NO_KEY);
            }
        }
        let Some(key) = matrix.main_key() else { return };
        let keys = KEY_RECORDS.map(|record| (record, self.memory.byte(record)));
        let record = if let Some(&(record, _)) = keys.iter().find(|(_, known)| *known == key) {
            self.memory.set(record + 1, REMEMBERED_FRAMES);
            if !self.count_down(record + 2) {
                return;
            }
            self.memory.set(record + 2, self.memory.byte(REPPER));
            record
        } else if let Some(&(record, _)) = keys.iter().find(|(_, known)| *known >= 0x80) {
            let code = matrix.decode(key, self.memory.byte(MODE), self.memory.flag(CAPS_LOCK));
            self.memory.write(record, &[key, REMEMBERED_FRAMES, self.memory.byte(REPDEL), code]);
            record
        } else {
            return;
        };
        self.memory.set(LAST_K, self.memory.byte(record + 3));
        self.memory.set_flag(NEW_KEY, true);
    }

    /// Returns whether it has reached zero.
    fn count_down(&mut self, address: u16) -> bool {
        let left = self.memory.byte(address).wrapping_sub(1);
        self.memory.set(address, left);
        left == 0
    }

    /// What INKEY$ gives.
    pub fn key_held(&mut self) -> Option<u8> {
        self.keyboard.note_poll();
        self.keyboard.polls.0.note(self.memory.word(PPC));
        let matrix = self.keyboard.matrix;
        matrix.main_key().map(|key| matrix.decode(key, 0, self.memory.flag(CAPS_LOCK)))
    }

    /// The next keystroke for the editor or a prompt. One that changes the mode has no code.
    pub fn take_key(&mut self) -> Option<Keystroke> {
        let (code, key) = if self.memory.flag(NEW_KEY) {
            self.memory.set_flag(NEW_KEY, false);
            (Some(self.memory.byte(LAST_K)), None)
        } else if self.keyboard.tap.is_none() {
            let key = self.keyboard.typed.pop_front()?;
            if self.keyboard.matrix == Matrix::default() {
                // Typing it would have taken long enough for the ROM to forget earlier keys.
                KEY_RECORDS.into_iter().for_each(|record| self.memory.set(record, NO_KEY));
            }
            (layout::typed_code(key).map(|code| self.in_current_mode(code)), Some(key))
        } else {
            return None;
        };
        self.keyboard.forget_break();
        if self.memory.flag(MESSAGE_SHOWN) {
            self.clear_lower_screen();
        }
        let Some(code) = code else { return Some(Keystroke { code: 0, parameter: None, key }) };
        self.memory.set(LAST_K, code);
        let mode = self.memory.byte(MODE);
        let toggled = |wanted| if mode == wanted { 0 } else { wanted };
        match code {
            EXTEND => self.memory.set(MODE, toggled(EXTENDED_MODE)),
            GRAPHICS_KEY => self.memory.set(MODE, toggled(GRAPHICS_MODE)),
            CAPS_LOCK_KEY => self.memory.set_flag(CAPS_LOCK, !self.memory.flag(CAPS_LOCK)),
            _ => self.memory.set(MODE, mode & !EXTENDED_MODE),
        }
        let (code, parameter) = match code {
            EXTEND | GRAPHICS_KEY | CAPS_LOCK_KEY => (0, None),
            0x00..=0x05 => (control::FLASH + code / 2, Some(code % 2)),
            0x10..=0x17 => (control::PAPER, Some(code % 8)),
            0x18..=0x1f => (control::INK, Some(code % 8)),
            _ => (code, None),
        };
        if let Some(parameter) = parameter {
            self.memory.set(K_DATA, parameter);
        }
        Some(Keystroke { code, parameter, key })
    }

    /// What a typed character becomes under caps lock, or in graphics or extended mode.
    fn in_current_mode(&self, code: u8) -> u8 {
        let chord = Matrix::chord(Key::Char(code.into()));
        let decode = |key| chord.decode(key, self.memory.byte(MODE), self.memory.flag(CAPS_LOCK));
        chord.main_key().filter(|_| code > b' ').map_or(code, decode)
    }
}
