//! The places in the 48K ROM that programs know, and that typein serves with routines of its own.

// Restarts, and single instructions that programs borrow
pub const RESET: u16 = 0x0000;
pub const RESET_LATE: u16 = 0x0001;
pub const ERROR: u16 = 0x0008;
pub const ERROR_IN_L: u16 = 0x0055;
pub const PRINT: u16 = 0x0010;
pub const GET_CHARACTER: u16 = 0x0018;
pub const NEXT_CHARACTER: u16 = 0x0020;
pub const CALCULATOR: u16 = 0x0028;
pub const CALCULATOR_DIRECTLY: u16 = 0x335b;
pub const CALCULATOR_RESUMED: u16 = 0x3365;
pub const RESERVE: u16 = 0x0030;
pub const INTERRUPT: u16 = 0x0038;
/// The same, for a routine that has already pushed AF and HL.
pub const INTERRUPT_PREPARED: u16 = 0x003a;
pub const INTERRUPT_COUNTING: u16 = 0x003d;
/// A lone `RET`, which relocatable code calls to learn its own address.
pub const RETURN: u16 = 0x0052;
/// Others. Loaders point the screen's channel at 2415, so that no `Bytes:` spoils their picture.
pub const LONE_RETURNS: [u16; 22] = [
    0x007c, 0x03f7, 0x0555, 0x0604, 0x096f, 0x0a4e, 0x0a86, 0x0ad8, 0x0aef, 0x0afb, 0x0b02, 0x0c40,
    0x0c54, 0x0d6a, 0x0e87, 0x0e9a, 0x0eab, 0x11b6, 0x1792, 0x1f53, 0x1f5f, 0x22a9,
];
pub const JUMP_TO_HL: u16 = 0x006f;
pub const SECOND_JUMP_TO_HL: u16 = 0x162c;
pub const RETURN_ADDRESS_TO_HL: u16 = 0x1fc6;
pub const COPY_BYTES: u16 = 0x33c3;

// Keys and sound
pub const KEY_SCAN: u16 = 0x028e;
pub const KEYBOARD: u16 = 0x02bf;
pub const KEY_TEST: u16 = 0x031e;
pub const KEY_DECODE: u16 = 0x0333;
pub const KEY_INPUT: u16 = 0x10a8;
pub const WAIT_KEY: u16 = 0x15d4;
pub const READ_CHANNEL: u16 = 0x15e6;
pub const EDITOR: u16 = 0x0f2c;
pub const CLEAR_EDITED_LINE: u16 = 0x1097;
pub const SHOW_EDITED_LINE: u16 = 0x111d;
pub const BREAK_KEY: u16 = 0x1f54;
pub const PAUSE: u16 = 0x1f3a;
pub const PAUSE_BC: u16 = 0x1f3d;
pub const BEEPER: u16 = 0x03b5;
pub const BEEP: u16 = 0x03f8;

// Tape
pub const SAVE_BYTES: u16 = 0x04c2;
pub const SAVE_BYTES_DIRECTLY: u16 = 0x04c6;
pub const LOAD_BYTES: u16 = 0x0556;
/// The same, for a caller that has already put its flags in the other AF.
pub const LOAD_BYTES_PREPARED: u16 = 0x0562;
pub const LOAD_BYTES_RETURNING_TO_HL: u16 = 0x0561;
pub const LOAD_BYTES_LISTENING: u16 = 0x056b;
pub const LOAD_DATA_BLOCK: u16 = 0x0800;
pub const LOAD_BLOCK: u16 = 0x0802;
pub const AFTER_TAPE: u16 = 0x053f;
/// These wait for the signal to change, counting in B.
pub const AWAIT_TWO_EDGES: u16 = 0x05e3;
pub const AWAIT_EDGE: u16 = 0x05e7;
pub const AWAIT_EDGE_AT_ONCE: u16 = 0x05ed;
/// Places within the saving of bytes, which programs enter for its noise and its colours.
pub const SIGNAL_SYNC: u16 = 0x04f3;
pub const SIGNAL_SYNC_LATE: u16 = 0x04f5;
pub const SIGNAL_BIT: u16 = 0x0514;
pub const SIGNAL_HALF_BIT: u16 = 0x051e;
pub const SIGNAL_NEXT_BIT: u16 = 0x0522;
pub const SIGNAL_NEXT_BYTE: u16 = 0x0533;
/// This and the next four take a header at IX.
pub const TRANSFER_CODE_AT_BC: u16 = 0x0708;
pub const TRANSFER_DESCRIBED: u16 = 0x075a;
pub const LOAD_DESCRIBED: u16 = 0x0761;
pub const SAVE_DESCRIBED: u16 = 0x0970;
pub const SAVE_DESCRIBED_AT_ONCE: u16 = 0x0984;

// Printing
pub const PRINT_OUT: u16 = 0x09f4;
pub const AWAIT_FIRST_PARAMETER: u16 = 0x0a6d;
pub const AWAIT_LAST_PARAMETER: u16 = 0x0a87;
pub const REDIRECT_CHANNEL_AFTER_CONTROL: u16 = 0x0a7d;
pub const REDIRECT_CHANNEL: u16 = 0x0a80;
/// These two start from the position in BC.
pub const PRINT_LEFT: u16 = 0x0a23;
pub const PRINT_NEW_LINE: u16 = 0x0a4f;
/// The row is in B, and the column in C.
pub const PRINT_AT: u16 = 0x0a9b;
/// This and the next five have a position in BC and HL.
pub const PRINT_AND_STORE: u16 = 0x0ad9;
pub const STORE_POSITION: u16 = 0x0adc;
pub const FETCH_POSITION: u16 = 0x0b03;
pub const PUT_ANY: u16 = 0x0b24;
pub const PUT_CHARACTER: u16 = 0x0b65;
pub const PUT_SHAPE: u16 = 0x0b7f;
pub const MAKE_BLOCK_GRAPHIC: u16 = 0x0b38;
pub const ADD_CHARACTER: u16 = 0x0f81;
pub const INVALID_DEVICE: u16 = 0x15c4;
pub const PRINT_DIGIT: u16 = 0x15ef;
pub const PRINT_A: u16 = 0x15f2;
pub const PRINT_MESSAGE: u16 = 0x0c0a;
pub const PRINT_KEYWORD: u16 = 0x0c10;
pub const PRINT_SAVING_REGISTERS: u16 = 0x0c3b;
pub const PRINT_FLASHING: u16 = 0x18c1;
pub const PRINT_ENTER_IF_RUNNING: u16 = 0x1ff5;
pub const PRINT_ENTER: u16 = 0x1ff8;
/// The code in A, with its parameters in C and B.
pub const PRINT_CONTROL: u16 = 0x201e;
/// The code in A, with the number on the stack as its parameter.
pub const PRINT_COLOUR: u16 = 0x2207;
pub const PRINT_LINE_NUMBER: u16 = 0x1a1b;
pub const PRINT_STORED_LINE_NUMBER: u16 = 0x1a28;
/// These two print HL, for a caller that has pushed DE and HL.
pub const PRINT_FOUR_DIGITS_SPACED: u16 = 0x1a2e;
pub const PRINT_FOUR_DIGITS: u16 = 0x1a30;
/// Prints how often BC, which is negative, goes into HL.
pub const PRINT_QUOTIENT: u16 = 0x192a;
pub const PRINT_STRING: u16 = 0x203c;
pub const PRINT_NUMBER: u16 = 0x2de3;
pub const LIST_AUTOMATICALLY: u16 = 0x1795;

// Channels, colours, clearing and scrolling
pub const OPEN_STREAM: u16 = 0x1601;
pub const SELECT_CHANNEL: u16 = 0x1615;
pub const TO_UPPER_SCREEN: u16 = 0x1642;
pub const USE_PERMANENT_COLOURS: u16 = 0x0d4d;
pub const MAKE_COLOURS_PERMANENT: u16 = 0x1cad;
pub const SET_COLOUR: u16 = 0x2211;
pub const COLOUR_CELL: u16 = 0x0bdb;
pub const CLS: u16 = 0x0d6b;
pub const CLEAR_LOWER_SCREEN: u16 = 0x0d6e;
pub const HOME_LOWER_SCREEN: u16 = 0x0d94;
pub const CLEAR_SCREEN: u16 = 0x0daf;
pub const SET_POSITION: u16 = 0x0dd9;
pub const SCROLL: u16 = 0x0dfe;
pub const SCROLL_LINES: u16 = 0x0e00;
pub const SCROLL_LINES_EARLY: u16 = 0x0dff;
/// Listings know these three as `USR 3282`, `USR 3280` and `USR 3190`.
pub const SCROLL_UPPER: u16 = 0x0cd2;
pub const SCROLL_UPPER_EARLY: u16 = 0x0cd0;
pub const SCROLL_UPPER_IF_ZERO: u16 = 0x0c76;
pub const SCROLL_IF_NEEDED: u16 = 0x0c55;
pub const ASK_AND_SCROLL: u16 = 0x0c8d;
pub const GROW_LOWER_SCREEN: u16 = 0x0d02;
pub const CLEAR_LINES: u16 = 0x0e44;
pub const ATTRIBUTES_OF_LINES: u16 = 0x0e88;
pub const LINE_ADDRESS: u16 = 0x0e9b;
pub const ROW_ADDRESS: u16 = 0x0e9e;
pub const COPY: u16 = 0x0eac;
pub const COPY_LINES: u16 = 0x0eb2;
pub const COPY_BUFFER: u16 = 0x0ecd;
pub const CLEAR_PRINTER_BUFFER: u16 = 0x0edf;

// Graphics
pub const BORDER: u16 = 0x2294;
pub const BORDER_A_CHECKED: u16 = 0x2297;
pub const BORDER_A: u16 = 0x229b;
pub const PIXEL_ADDRESS: u16 = 0x22aa;
/// The same, with the top line in A.
pub const PIXEL_ADDRESS_FROM_LINE: u16 = 0x22ac;
/// The same, with the line counted from the top, in A.
pub const PIXEL_ADDRESS_FROM_TOP: u16 = 0x22b0;
pub const PIXEL_ADDRESS_FROM_TOP_LATE: u16 = 0x22b1;
pub const POINT: u16 = 0x22cb;
pub const POINT_BC: u16 = 0x22ce;
pub const SCREEN_STRING: u16 = 0x2535;
pub const SCREEN_STRING_BC: u16 = 0x2538;
pub const ATTRIBUTE: u16 = 0x2580;
pub const ATTRIBUTE_BC: u16 = 0x2583;
pub const PLOT: u16 = 0x22dc;
pub const PLOT_BC_WITH_COLOURS: u16 = 0x22df;
pub const PLOT_BC: u16 = 0x22e5;
/// The same, without making it the last point plotted.
pub const PLOT_BC_IN_PASSING: u16 = 0x22e9;
pub const PLOT_AT_HL: u16 = 0x22ec;
pub const CIRCLE: u16 = 0x232d;
pub const ARC: u16 = 0x2394;
pub const LINE: u16 = 0x2477;
pub const LINE_BY_STACK: u16 = 0x24b7;
pub const LINE_BC: u16 = 0x24ba;

// Starting afresh, and going back to BASIC
pub const NEW: u16 = 0x11b7;
pub const START: u16 = 0x11cb;
/// The end of `NEW`, which keeps the program: `USR 4700`.
pub const WARM_START: u16 = 0x125c;
pub const EDITOR_LOOP: u16 = 0x12a2;
pub const EDITOR_LOOP_UNLISTED: u16 = 0x12a9;
pub const REPORT: u16 = 0x1303;
pub const STATEMENT_RETURN: u16 = 0x1b76;
pub const STATEMENT_RETURN_UNBROKEN: u16 = 0x1b7d;

// Statements, with their operands on the calculator's stack
pub const CLOSE: u16 = 0x16e5;
pub const OPEN: u16 = 0x1736;
pub const RESTORE: u16 = 0x1e42;
pub const RESTORE_BC: u16 = 0x1e45;
pub const RANDOMIZE: u16 = 0x1e4f;
pub const CONTINUE: u16 = 0x1e5f;
pub const GO_TO: u16 = 0x1e67;
pub const GO_TO_HL: u16 = 0x1e6e;
pub const GO_TO_HL_UNCHECKED: u16 = 0x1e73;
pub const OUT: u16 = 0x1e7a;
pub const POKE: u16 = 0x1e80;

// Reading the line that is running
pub const NEXT_BYTE: u16 = 0x0074;
pub const BYTE_AFTER_HL: u16 = 0x0077;
pub const BYTE_AT_HL: u16 = 0x0078;
pub const PASS_HIDDEN_NUMBER: u16 = 0x18b6;
pub const READ_NUMBER: u16 = 0x2c9b;
pub const READ_WHOLE_NUMBER: u16 = 0x2d3b;
pub const IS_STATEMENT_END: u16 = 0x2048;
pub const IS_LETTER_OR_DIGIT: u16 = 0x2c88;
pub const IS_LETTER: u16 = 0x2c8d;
pub const IS_DIGIT: u16 = 0x2d1b;
pub const IS_CHECKING_SYNTAX: u16 = 0x2530;
pub const END_SYNTAX_CHECK: u16 = 0x1bee;
pub const FIND_VARIABLE: u16 = 0x28b2;
pub const EXPRESSION: u16 = 0x24fb;
pub const NEXT_TWO_NUMBERS: u16 = 0x1c79;
pub const TWO_NUMBERS: u16 = 0x1c7a;
pub const SECOND_NUMBER: u16 = 0x1c7d;
pub const NEXT_NUMBER_EXPRESSION: u16 = 0x1c81;
pub const NUMBER_EXPRESSION: u16 = 0x1c82;
pub const REQUIRE_NUMBER: u16 = 0x1c85;
pub const STRING_EXPRESSION: u16 = 0x1c8c;
pub const REQUIRE_STRING: u16 = 0x1c8f;

// Memory
pub const MAKE_ONE_SPACE: u16 = 0x1652;
pub const MAKE_ROOM: u16 = 0x1655;
/// From the line at HL.
pub const REMOVE_HIDDEN_NUMBERS: u16 = 0x11a7;
pub const CLEAR_EDIT_LINE: u16 = 0x16b0;
pub const CLEAR_WORKSPACE: u16 = 0x16bf;
pub const CLEAR_STACK: u16 = 0x16c5;
pub const FIND_LINE: u16 = 0x196e;
pub const NEXT_ONE: u16 = 0x19b8;
pub const RECLAIM_BETWEEN: u16 = 0x19e5;
pub const RECLAIM: u16 = 0x19e8;
pub const TEST_ROOM: u16 = 0x1f05;
pub const USED_MEMORY: u16 = 0x1f1a;
pub const MULTIPLY: u16 = 0x30a9;
pub const MULTIPLY_CHECKED: u16 = 0x2af4;
pub const LOOK_UP: u16 = 0x16dc;
pub const DIFFERENCE: u16 = 0x19dd;

// The calculator's stack
pub const POP_BYTE: u16 = 0x1e94;
pub const POP_WORD: u16 = 0x1e99;
pub const POP_ADDRESS_AND_BYTE: u16 = 0x1e85;
pub const POP_COORDINATES: u16 = 0x2307;
pub const POP_SIGNED_BYTE: u16 = 0x2314;
pub const PUSH_SLICE: u16 = 0x2ab1;
pub const PUSH_STRING: u16 = 0x2ab2;
pub const PUSH_REGISTERS: u16 = 0x2ab6;
pub const POP_REGISTERS: u16 = 0x2bf1;
pub const PUSH_A: u16 = 0x2d28;
/// Also where `USR` returns to.
pub const PUSH_BC: u16 = 0x2d2b;
pub const ROUND_TO_BC: u16 = 0x2da2;
pub const ROUND_TO_A: u16 = 0x2dd5;
pub const PUSH_FROM_MEMORY: u16 = 0x33b4;
pub const FETCH_INTEGER: u16 = 0x2d7f;
pub const IS_ZERO: u16 = 0x34e9;
pub const POINT_AT_STACK_TOP: u16 = 0x35bf;

/// Where the return address of a calculator's operation is expected in the other HL.
pub const USR_CONTINUATION: u16 = 0x2758;

// Late entries, which `late` serves
pub const RESET_UNLESS_A: u16 = 0x0002;
pub const RESET_TO_DE: u16 = 0x0005;
pub const ERROR_MARKED_AT_HL: u16 = 0x000b;
pub const ERROR_UNMARKED: u16 = 0x000e;
pub const INTERRUPT_UNCOUNTED: u16 = 0x0048;
pub const INTERRUPT_END_DE: u16 = 0x004d;
pub const INTERRUPT_END_HL: u16 = 0x004f;
pub const ENABLE_INTERRUPTS: u16 = 0x0051;
pub const ERROR_INLINE: u16 = 0x0053;
pub const ERROR_AS_SET: u16 = 0x0058;
pub const BEEPER_LATE: u16 = 0x03b6;
pub const BEEPER_END: u16 = 0x03f6;
pub const PRINT_RIGHT: u16 = 0x0a3d;
pub const PRINT_COMMA: u16 = 0x0a5f;
pub const PRINT_QUESTION_MARK: u16 = 0x0a69;
pub const FILL_TO_H: u16 = 0x0ac2;
pub const FILL_TO_A: u16 = 0x0ac3;
pub const PRINT_A_SPACES: u16 = 0x0acb;
pub const PRINT_D_SPACES: u16 = 0x0acc;
pub const PRINT_D_SPACES_LATE: u16 = 0x0ad0;
pub const PRINT_SPACE: u16 = 0x0c39;
pub const USE_PERMANENT_COLOURS_LATE: u16 = 0x0d4e;
pub const SHRINK_LOWER_SCREEN: u16 = 0x0d90;
pub const POSITION_ON_LOWER_SCREEN: u16 = 0x0daa;
pub const CLEAR_SCREEN_PLOTTING_AT_HL: u16 = 0x0db2;
pub const CLEAR_SCREEN_KEEPING_COORDS: u16 = 0x0db5;
pub const CLEAR_SCREEN_LATE: u16 = 0x0db9;
pub const POSITION_AT_TOP_UNSCROLLED: u16 = 0x0dd2;
pub const POSITION_AT_TOP: u16 = 0x0dd6;
pub const CLEAR_LAST_LINE: u16 = 0x0e42;
pub const SWAP_BC_TIMES_32: u16 = 0x0e91;
pub const HL_TIMES_32: u16 = 0x0e93;
pub const HL_TO_BC: u16 = 0x0e98;
pub const NEW_LATE: u16 = 0x11b8;
pub const REPORT_AT_ONCE: u16 = 0x1304;
pub const FORGET_KEY: u16 = 0x1f4f;
pub const PRINT_AND_RETURN: u16 = 0x1ffa;
pub const BORDER_COLOURS_ONLY: u16 = 0x229d;
