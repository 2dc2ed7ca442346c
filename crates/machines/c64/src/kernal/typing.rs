//! Keystrokes from outside that wait for their turn in the keyboard buffer.

use std::collections::VecDeque;

use typein_core::Key;

use super::at;
use super::keys::put_key;
use crate::hardware::{Board, keyboard};
use crate::petscii;

/// A keystroke waits for an empty buffer, but no longer than a typist would.
const PATIENCE_FRAMES: u8 = 8;
/// RUN/STOP counts only while it is down, so a keystroke holds it for longer than most statements.
const STOP_FRAMES: u8 = 12;

#[derive(Clone, Debug, Default, Hash)]
pub struct Typing {
    queue: VecDeque<u8>,
    waited: u8,
    stop_frames_left: u8,
    /// Modifiers that were typed on their own, and apply to the next keystroke.
    latched: u8,
}

impl Typing {
    #[inline]
    pub fn is_busy(&self) -> bool {
        !self.queue.is_empty() || self.stop_frames_left > 0
    }

    pub fn add(&mut self, key: Key, board: &mut Board) {
        if keyboard::modifier(key) != 0 {
            // Tab, typed again and again, goes through Commodore, Shift, Ctrl and nothing.
            self.latched = match (key, self.latched) {
                (Key::Tab, keyboard::COMMODORE) => keyboard::SHIFT,
                (Key::Tab, keyboard::SHIFT) => keyboard::CTRL,
                (Key::Tab, keyboard::CTRL) => 0,
                _ => keyboard::modifier(key),
            };
            return;
        }
        let Some(code) = keyboard::code(key) else { return };
        // Shift has already made its mark on any character but a letter.
        let spent = if matches!(key, Key::Char(_)) && !code.is_ascii_alphabetic() {
            keyboard::SHIFT
        } else {
            0
        };
        let modifiers = std::mem::take(&mut self.latched) | board.keyboard.modifiers() & !spent;
        let code =
            if keyboard::is_plain(code) { keyboard::modified(code, modifiers) } else { Some(code) };
        if code == Some(petscii::STOP) {
            self.hold_stop(board);
        } else {
            self.queue.extend(code);
        }
    }

    /// A terminal cannot hold RUN/STOP while RESTORE is struck, so the Commodore key stands for it.
    pub fn prepare_restore(&mut self, board: &mut Board) {
        if (std::mem::take(&mut self.latched) | board.keyboard.modifiers()) & keyboard::COMMODORE
            != 0
        {
            self.hold_stop(board);
        }
    }

    fn hold_stop(&mut self, board: &mut Board) {
        self.queue.clear();
        self.stop_frames_left = STOP_FRAMES;
        board.keyboard.set_key(Key::Break, true);
    }

    /// Called once a frame.
    pub fn offer(&mut self, board: &mut Board) {
        if self.stop_frames_left == 1 {
            board.keyboard.set_key(Key::Break, false);
        }
        self.stop_frames_left = self.stop_frames_left.saturating_sub(1);
        self.waited = self.waited.saturating_add(1);
        if board.ram[at::KEY_COUNT] == 0 || self.waited >= PATIENCE_FRAMES {
            self.feed(board);
        }
    }

    /// Whether a keystroke went into the buffer.
    pub fn feed(&mut self, board: &mut Board) -> bool {
        let fed = self.stop_frames_left == 0
            && self.queue.front().is_some_and(|&code| put_key(board, code));
        if fed {
            self.queue.pop_front();
            self.waited = 0;
        }
        fed
    }
}
