//! From the keys that are down to codes in the keyboard buffer.

use super::at;
use crate::board::Board;
use crate::board::keyboard::{COMMODORE, CTRL, NO_KEY, SHIFT};
use crate::editor::{LOWER_CASE_SET, at as screen};
use crate::petscii::{self, SHIFTED};
use crate::rom;
use crate::rom::entry::SHFLOG;

pub const LAST_ROW_SELECTED: u8 = 0x7f;
const REPEAT_ALL: u8 = 0x80;
const REPEAT_NONE: u8 = 0x40;
const REPEAT_DELAY: u8 = 16;
const REPEAT_PAUSE: u8 = 4;

pub const IDLE_SCAN: u32 = 59;
const FULL_SCAN: u32 = 1_450;
const TAKE_KEY: u32 = 55;

/// Whether a key is down that the program's own code has to see.
#[inline]
pub fn needs_own_decoder(board: &Board) -> bool {
    !board.keyboard.is_idle() && board.ram.word(at::KEY_DECODER) != SHFLOG
}

/// SCNKEY.
#[inline]
pub fn scan_keys(board: &mut Board) {
    if board.keyboard.is_idle() {
        note_no_keys(board);
    } else {
        read_matrix(board);
        if choose_key_table(board) {
            type_key(board);
        }
    }
    end_scan(board);
}

#[inline]
pub fn note_no_keys(board: &mut Board) {
    board.ram.set_unwatched(at::KEY, [NO_KEY]);
    board.ram.set_unwatched(at::LAST_KEY, [NO_KEY]);
    board.ram.set_unwatched(at::MODIFIERS, [0, 0]);
}

pub fn read_matrix(board: &mut Board) {
    board.clock.charge(FULL_SCAN);
    let (key, modifiers) = board.keyboard.scan();
    board.ram.set(at::KEY, key);
    board.ram.set(at::MODIFIERS, modifiers);
    board.ram.set_word(at::KEY_TABLE, rom::at::KEYS[0]);
}

/// False while Shift and Commodore stay down, which changes the character set once.
pub fn choose_key_table(board: &mut Board) -> bool {
    let modifiers = board.ram[at::MODIFIERS];
    if modifiers != SHIFT | COMMODORE {
        let table = if modifiers >= CTRL { 3 } else { modifiers };
        board.ram.set_word(at::KEY_TABLE, rom::at::KEYS[usize::from(table)]);
        return true;
    }
    let is_new = modifiers != board.ram[at::LAST_MODIFIERS];
    if is_new && board.ram[screen::CASE_LOCK] < 0x80 {
        board.write(screen::VIDEO_POINTERS, board.get(screen::VIDEO_POINTERS) ^ LOWER_CASE_SET);
    }
    is_new
}

/// Puts the key's code in the buffer, if it has just gone down or is due to repeat.
pub fn type_key(board: &mut Board) {
    let key = board.ram[at::KEY];
    let code = board.get(board.ram.word(at::KEY_TABLE).wrapping_add(key.into()));
    if code != rom::TYPES_NOTHING {
        if key != board.ram[at::LAST_KEY] {
            board.ram.set(at::REPEAT_DELAY, REPEAT_DELAY);
            put_key(board, code);
        } else if repeats(board, code) {
            put_key(board, code);
        }
    }
    board.ram.set(at::LAST_KEY, key);
    board.ram.set(at::LAST_MODIFIERS, board.ram[at::MODIFIERS]);
}

#[inline]
pub fn end_scan(board: &mut Board) {
    board.clock.charge(IDLE_SCAN);
    board.cias[0].set_port_a(LAST_ROW_SELECTED);
}

/// Counts down for a key that is being held, and says whether it is to be typed again.
fn repeats(board: &mut Board, code: u8) -> bool {
    let ram = &mut board.ram;
    let mode = ram[at::REPEAT_MODE];
    let by_default =
        matches!(code & !SHIFTED, petscii::DELETE | b' ' | petscii::RIGHT | petscii::DOWN);
    if mode & REPEAT_ALL == 0 && (mode & REPEAT_NONE != 0 || !by_default) {
        return false;
    }
    ram.set(at::REPEAT_DELAY, ram[at::REPEAT_DELAY].saturating_sub(1));
    if ram[at::REPEAT_DELAY] != 0 {
        return false;
    }
    let pause = ram[at::REPEAT_PAUSE].wrapping_sub(1);
    ram.set(at::REPEAT_PAUSE, if pause == 0 { REPEAT_PAUSE } else { pause });
    pause == 0 && ram[at::KEY_COUNT] == 0
}

/// False if the buffer is full.
pub fn put_key(board: &mut Board, code: u8) -> bool {
    let count = board.ram[at::KEY_COUNT];
    let has_room = count < board.ram[at::KEY_BUFFER_SIZE];
    if has_room {
        board.ram.set(at::KEY_BUFFER + u16::from(count), code);
        board.ram.set(at::KEY_COUNT, count + 1);
    }
    has_room
}

pub fn take_key(board: &mut Board) -> Option<u8> {
    let left = board.ram[at::KEY_COUNT].checked_sub(1)?;
    board.clock.charge(TAKE_KEY);
    let code = board.ram[at::KEY_BUFFER];
    board.ram.copy(at::KEY_BUFFER + 1, at::KEY_BUFFER, usize::from(left) + 1);
    board.ram.set(at::KEY_COUNT, left);
    Some(code)
}
