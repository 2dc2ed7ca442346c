//! The signal of bytes being saved, as sound and as the border's colour.
//!
//! Programs jump into the middle of the ROM's routine for the effect. With no leader before it, it
//! is nothing that a tape could load.

use crate::basic::Interpreter;
use crate::board::layout::Matrix;
use crate::schedule::{Step, Task};

/// T-states for each half of a zero; a one takes twice as long.
const PULSE: u64 = 855;
/// What the port is given in the first half of each bit. The second has whatever is in C.
const BLUE: u8 = 1;
/// What the routine's count of a delay is left at, if SPACE ends it.
const DELAY_LEFT: u8 = 49;

/// Sends DE bytes from IX, and their parity, or fewer if SPACE is pressed.
pub fn send_signal(basic: &mut Interpreter) -> Step {
    let [mut parity, _] = basic.board.cpu.hl.to_be_bytes();
    let byte = match basic.board.cpu.de {
        0xff00.. => return end_signal(basic, 0),
        0 => parity,
        _ => basic.board.byte(basic.board.cpu.ix),
    };
    parity ^= byte;
    basic.board.cpu.hl = u16::from_be_bytes([parity, 0]);
    basic.schedule.start(Task::Signal { byte, bits_left: 8 })
}

pub fn send_bit(basic: &mut Interpreter, byte: u8, bits_left: u8) -> Step {
    for half in [BLUE, basic.board.cpu.c()] {
        basic.board.charge(PULSE << (byte >> 7));
        basic.board.write_ula(half);
    }
    if bits_left > 1 {
        return basic.schedule.start(Task::Signal { byte: byte << 1, bits_left: bits_left - 1 });
    }
    basic.board.cpu.de = basic.board.cpu.de.wrapping_sub(1);
    basic.board.cpu.ix = basic.board.cpu.ix.wrapping_add(1);
    basic.board.keyboard.note_poll();
    if basic.board.keyboard.matrix.has(Matrix::SPACE) {
        return end_signal(basic, DELAY_LEFT);
    }
    send_signal(basic)
}

/// The same from within the byte in L, whose bits end at the lowest one that is set.
pub fn finish_byte_of_signal(basic: &mut Interpreter) -> Step {
    let byte = basic.board.cpu.hl as u8;
    basic
        .schedule
        .start(Task::Signal { byte, bits_left: 7_u8.saturating_sub(byte.trailing_zeros() as u8) })
}

fn end_signal(basic: &mut Interpreter, delay: u8) -> Step {
    basic.board.cpu.bc = u16::from_be_bytes([delay, basic.board.cpu.c()]);
    Ok(())
}
