//! The end of a frame, and the interrupt that comes with it.

use crate::board::Board;
use crate::board::memory::CONTENDED;
use crate::cost;
use crate::devices::console::scan_keyboard;
use crate::sysvar::{FRAMES, RAMTOP};

/// Lets the frames catch up with the clock. Returns whether the caller may go on at once.
#[inline(always)]
pub fn keep_up(board: &mut Board) -> bool {
    !board.is_frame_over() || catch_up(board)
}

#[inline(never)]
fn catch_up(board: &mut Board) -> bool {
    let is_slowed = is_stack_contended(board);
    while board.is_frame_over() {
        end_frame(board, is_slowed);
        if board.frames_left() == 0 || board.cpu.is_interrupted {
            return false;
        }
    }
    true
}

/// `is_slowed` says that the original would be working in its ROM, with a contended stack.
#[inline(always)]
pub fn end_frame(board: &mut Board, is_slowed: bool) {
    board.next_frame();
    if is_slowed {
        board.charge(cost::CONTENDED_STACK);
    }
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

/// After a `CLEAR` below 32768 the display holds up every call and return of the ROM, which takes
/// a steady share of each frame.
#[inline]
pub fn is_stack_contended(board: &Board) -> bool {
    board.word(RAMTOP) < CONTENDED.end && !board.model.is_timex()
}

/// For the copying and filling of blocks, which makes no use of the stack and so is spared that.
#[inline]
pub fn charge_block(board: &mut Board, cycles: u64) {
    let frame = u64::from(board.model.cycles_per_frame());
    let spared = if is_stack_contended(board) { cycles * cost::CONTENDED_STACK / frame } else { 0 };
    board.charge(cycles - spared);
}
