//! Where the TS2068's ROM has the routines that it shares with the 48K's.

use crate::rom::address::*;

/// The restarts, and the little that lies among them, are in the same places.
const LAST_UNMOVED: u16 = 0x007c;

/// Each address, and the 48K's for that routine.
#[rustfmt::skip]
const MOVED: &[(u16, u16)] = &[
    (0x02b0, KEY_SCAN), (0x02e1, KEYBOARD), (0x035c, KEY_TEST), (0x0371, KEY_DECODE),
    (0x03f3, BEEPER), (0x0436, BEEP), (0x0500, PRINT_OUT), (0x05f3, STORE_POSITION),
    (0x061a, FETCH_POSITION), (0x0710, COLOUR_CELL), (0x073f, PRINT_MESSAGE),
    (0x0776, PRINT_SAVING_REGISTERS), (0x080d, SCROLL_UPPER), (0x0888, USE_PERMANENT_COLOURS),
    (0x08a6, CLS), (0x08a9, CLEAR_LOWER_SCREEN), (0x08ea, CLEAR_SCREEN), (0x0914, SET_POSITION),
    (0x0939, SCROLL), (0x093b, SCROLL_LINES), (0x097f, CLEAR_LINES), (0x09d6, LINE_ADDRESS),
    (0x0a02, COPY), (0x0c0e, KEY_INPUT), (0x0d1d, NEW), (0x0e8d, REPORT), (0x11cf, WAIT_KEY),
    (0x11ea, PRINT_DIGIT), (0x11ed, PRINT_A), (0x1230, OPEN_STREAM), (0x12b8, MAKE_ONE_SPACE),
    (0x12bb, MAKE_ROOM), (0x1676, PRINT_QUOTIENT), (0x16d6, FIND_LINE), (0x1720, NEXT_ONE),
    (0x174d, RECLAIM_BETWEEN), (0x1750, RECLAIM), (0x1788, PRINT_LINE_NUMBER),
    (0x179d, PRINT_FOUR_DIGITS), (0x1ab9, STATEMENT_RETURN), (0x1bdc, NEXT_TWO_NUMBERS),
    (0x1bdd, TWO_NUMBERS), (0x1be0, SECOND_NUMBER), (0x1be4, NEXT_NUMBER_EXPRESSION),
    (0x1be5, NUMBER_EXPRESSION), (0x1be8, REQUIRE_NUMBER), (0x1bef, STRING_EXPRESSION),
    (0x1bf2, REQUIRE_STRING), (0x1f1e, POP_BYTE), (0x1f23, POP_WORD), (0x1fef, PAUSE),
    (0x1ff2, PAUSE_BC), (0x2009, BREAK_KEY), (0x21db, PRINT_STRING), (0x243e, BORDER),
    (0x2441, BORDER_A_CHECKED), (0x2445, BORDER_A), (0x2603, PIXEL_ADDRESS), (0x2627, POINT_BC),
    (0x2635, PLOT), (0x263e, PLOT_BC), (0x2660, POP_COORDINATES), (0x2686, CIRCLE), (0x26ed, ARC),
    (0x2810, LINE_BY_STACK), (0x2813, LINE_BC), (0x2854, EXPRESSION), (0x2891, SCREEN_STRING_BC),
    (0x28da, ATTRIBUTE_BC), (0x2e70, PUSH_STRING), (0x2e74, PUSH_REGISTERS),
    (0x2faf, POP_REGISTERS), (0x30e6, PUSH_A), (0x30e9, PUSH_BC), (0x3160, ROUND_TO_BC),
    (0x3193, ROUND_TO_A), (0x31a1, PRINT_NUMBER), (0x3468, MULTIPLY), (0x3724, CALCULATOR_RESUMED),
];

/// typein puts these addresses of the 48K in the channels and on the machine stack of both models.
const BORROWED: [u16; 4] = [PRINT_OUT, KEY_INPUT, REPORT, STATEMENT_RETURN];

pub fn on_48k(address: u16) -> Option<u16> {
    let moved = MOVED.iter().find(|(own, _)| *own == address).map(|&(_, routine)| routine);
    moved.or((address <= LAST_UNMOVED || BORROWED.contains(&address)).then_some(address))
}

pub fn address_of(routine: u16) -> u16 {
    MOVED.iter().find(|(_, known)| *known == routine).map_or(routine, |&(own, _)| own)
}
