//! The end of a frame, and the interrupt that comes with it.

use crate::board::Board;
use crate::cost;
use crate::devices::console::scan_keyboard;
use crate::sysvar::FRAMES;

/// Lets the frames catch up with the clock. Returns whether the caller may go on at once.
#[inline]
pub fn keep_up(board: &mut Board) -> bool {
    while board.is_frame_over() {
        end_frame(board);
        if board.frames_left() == 0 || board.cpu.is_interrupted {
            return false;
        }
    }
    true
}

pub fn end_frame(board: &mut Board) {
    board.next_frame();
    if board.cpu.is_hooked() {
        board.cpu.is_interrupted = true;
    } else if board.cpu.iff1 {
        serve(board);
    }
}

/// What the ROM does fifty times a second: count the frame, and scan the keyboard.
#[inline]
pub fn serve(board: &mut Board) {
    board.charge(cost::INTERRUPT);
    let frames = board.word(FRAMES).wrapping_add(1);
    board.set_word(FRAMES, frames);
    if frames == 0 {
        board.set(FRAMES + 2, board.byte(FRAMES + 2).wrapping_add(1));
    }
    scan_keyboard(board);
}
