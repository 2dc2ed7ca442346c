//! The parts of a reset, which programs also call one by one.

use super::{USUAL_PORT, at, channels, restore_vectors};
use crate::board::keyboard::NO_KEY;
use crate::board::{Board, CIA_1, CIA_2, Cia, PORT_DIRECTION, Ram, SID, VIC};
use crate::editor::{Editor, at as screen};
use crate::rom::entry::SHFLOG;
use crate::{palette, rom};

/// A sixtieth of a second, less the cycle that reloading takes.
const JIFFY_TIMER: u16 = 16_421;

/// The video chip's registers at power-on.
pub const VIDEO_SETTINGS: [u8; 0x2e] = {
    let mut registers = [0; _];
    (registers[0x11], registers[0x12]) = (0x9b, 0x37);
    (registers[0x16], registers[0x18], registers[0x19]) = (0x08, 0x14, 0x0f);
    let colours = [palette::LIGHT_BLUE, palette::BLUE, 1, 2, 3, 4, 0, 1, 2, 3, 4, 5, 6, 7];
    registers.split_at_mut(0x20).1.copy_from_slice(&colours);
    registers
};
/// The last register is not in the ROM's table.
const LAST_SPRITE_COLOUR: u8 = 12;

/// Programs plant a cartridge's signature in RAM, to catch a reset or the RESTORE key.
pub fn has_cartridge(ram: &Ram) -> bool {
    ram.bytes(at::CARTRIDGE + 4) == *b"\xc3\xc2\xcd80"
}

pub fn reset_chips(board: &mut Board) {
    board.ram.set_bytes(PORT_DIRECTION, USUAL_PORT);

    let keyboard_ports = [(0, 0x7f), (2, 0xff), (3, 0)];

    let quiet = [(Cia::INTERRUPTS, 0x7f), (Cia::CONTROL_A, 8), (Cia::CONTROL_B, 8)];

    for (register, value) in quiet.into_iter().chain(keyboard_ports) {
        board.write_chip(CIA_1 + u16::from(register), value);
    }
    for (register, value) in quiet.into_iter().chain([(0, 0x97), (2, 0x3f), (3, 0)]) {
        board.write_chip(CIA_2 + u16::from(register), value);
    }
    board.write_chip(SID + 24, 0);
    start_jiffy_timer(board, true);
}

pub fn start_jiffy_timer(board: &mut Board, sets_period: bool) {
    let [low, high] = JIFFY_TIMER.to_le_bytes();
    let period =
        [(Cia::TIMER_A, low), (Cia::TIMER_A + 1, high)].into_iter().filter(|_| sets_period);
    for (register, value) in period.chain([(Cia::INTERRUPTS, 0x81), (Cia::CONTROL_A, 0x11)]) {
        board.write_chip(CIA_1 + u16::from(register), value);
    }
}

pub fn reset_video(board: &mut Board) {
    let settings: [u8; VIDEO_SETTINGS.len()] =
        std::array::from_fn(|index| board.get(rom::at::VIDEO_SETTINGS + index as u16));
    for (address, value) in (VIC..).zip(settings.into_iter().chain([LAST_SPRITE_COLOUR])) {
        board.write_chip(address, value);
    }
    board.ram.set_bytes(at::INPUT_DEVICE, [channels::KEYBOARD, channels::SCREEN]);
}

pub fn reset_editor(board: &mut Board) {
    reset_video(board);
    reset_screen(board);
}

pub fn reset_screen(board: &mut Board) {
    let settings = [
        (screen::CASE_LOCK, 0),
        (screen::CURSOR_SHOWING, 0),
        (at::KEY_BUFFER_SIZE, 10),
        (at::REPEAT_DELAY, 10),
    ];
    for (address, value) in settings {
        board.ram.set(address, value);
    }
    board.ram.set_word(at::KEY_DECODER, SHFLOG);
    clear_screen_in(board, board.get(rom::at::CURSOR_COLOUR));
}

/// The last part of that, with a colour for the cursor.
pub fn clear_screen_in(board: &mut Board, colour: u8) {
    let settings = [
        (screen::COLOUR, colour),
        (screen::CURSOR_OFF, 1),
        (screen::BLINK_COUNTDOWN, 12),
        (at::REPEAT_PAUSE, 4),
    ];
    for (address, value) in settings {
        board.ram.set(address, value);
    }
    Editor::new(board).clear();
}

/// What power-on does before BASIC starts.
pub fn cold_start(board: &mut Board) {
    reset_chips(board);
    clear_memory(board);
    restore_vectors(board);
    reset_editor(board);
}

/// RAMTAS. The stack, and memory from the screen up, are left as they were.
pub fn clear_memory(board: &mut Board) {
    let ram = &mut board.ram;
    ram.fill(2, 0x100, 0);
    ram.fill(0x200, 0x200, 0);
    ram.set_word(at::TAPE_BUFFER, 828);
    ram.set_word(at::MEMORY_START, 0x0800);
    ram.set_word(at::MEMORY_END, 0xa000);
    let settings = [
        (screen::SCREEN_PAGE, 4),
        (at::IS_PAL, 1),
        (at::STOP_KEY, 0xff),
        (at::KEY, NO_KEY),
        (at::LAST_KEY, NO_KEY),
    ];
    for (address, value) in settings {
        ram.set(address, value);
    }
}
