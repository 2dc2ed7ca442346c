//! What happens sixty times a second, before the keys are scanned: the clock and the cursor.

use super::at;
use super::keys::{IDLE_SCAN, LAST_ROW_SELECTED, note_no_keys};
use crate::editor::at::CURSOR_OFF;
use crate::hardware::keyboard::SHIFT;
use crate::hardware::{Board, PORT};

const JIFFIES_PER_DAY: u32 = 24 * 60 * 60 * 60;
const NO_KEYS_IN_ROW: u8 = 0xff;
const TAPE_MOTOR_OFF: u8 = 0x20;

const JIFFY: u32 = 62;
const HOUSEKEEPING: u32 = 55;
pub const IDLE_INTERRUPT: u32 = JIFFY + HOUSEKEEPING + IDLE_SCAN;

#[inline]
pub fn tick_jiffy(board: &mut Board) {
    board.clock.charge(JIFFY);
    add_jiffies(board, 1);
    look_at_stop_key(board);
}

#[inline]
fn add_jiffies(board: &mut Board, count: u32) {
    let [high, middle, low] = board.ram.bytes(at::JIFFIES);
    let mut jiffies = u32::from_be_bytes([0, high, middle, low]);
    if jiffies + count <= JIFFIES_PER_DAY {
        jiffies += count;
    } else {
        // A clock that was set beyond the end of the day starts again at once.
        jiffies = (jiffies.min(JIFFIES_PER_DAY) + count) % (JIFFIES_PER_DAY + 1);
    }
    let [_, bytes @ ..] = jiffies.to_be_bytes();
    board.ram.set_unwatched(at::JIFFIES, bytes);
}

#[inline]
pub fn look_at_stop_key(board: &mut Board) {
    if board.keyboard.is_idle() {
        board.ram.set_unwatched(at::STOP_KEY, [NO_KEYS_IN_ROW]);
    } else if board.keyboard.modifiers() & SHIFT == 0 {
        board.ram.set(at::STOP_KEY, board.keyboard.sense(board.cias[0].ports())[1]);
    }
}

/// The cursor and the tape's motor.
#[inline]
pub fn keep_house(board: &mut Board) {
    board.clock.charge(HOUSEKEEPING);
    board.editor().blink();
    stop_tape(board);
}

#[inline]
fn stop_tape(board: &mut Board) {
    board.ram.set_unwatched(PORT, [board.ram[PORT] | TAPE_MOTOR_OFF]);
}

/// No key is down, and the cursor is off.
#[inline]
pub fn is_idle(board: &Board) -> bool {
    board.keyboard.is_idle() && board.ram[CURSOR_OFF] != 0
}

/// What some interrupts leave behind while the machine is idle. Their time has been charged.
#[inline]
pub fn note_idle_interrupts(board: &mut Board, count: u32) {
    add_jiffies(board, count);
    board.ram.set_unwatched(at::STOP_KEY, [NO_KEYS_IN_ROW]);
    stop_tape(board);
    note_no_keys(board);
    board.cias[0].set_port_a(LAST_ROW_SELECTED);
}
