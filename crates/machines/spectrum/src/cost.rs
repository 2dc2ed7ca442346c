//! What the original spends on each piece of work, in T-states, with average contention.
//!
//! The interpreter adds these up as it goes, so a statement's time follows from its text and its
//! data. The figures are a least-squares fit to runs of the 48K ROM; see `docs/spectrum.md`.

// Statements
pub const STATEMENT: u64 = 1110;
pub const NEXT_LINE: u64 = 405;
/// Each character of a statement that is read, apart from the digits of a number.
pub const CHARACTER: u64 = 189;
pub const JUMP: u64 = 372;
pub const LINE_PASSED: u64 = 254;
/// Each character between the start of a line and the statement that is wanted.
pub const CHARACTER_SKIPPED: u64 = 172;
pub const STATEMENT_SKIPPED: u64 = 180;
pub const LINE_SCANNED: u64 = 261;
pub const LET: u64 = 1500;
pub const IF: u64 = 1280;
pub const FOR: u64 = 12800;
pub const NEXT: u64 = 6520;
pub const GO_SUB: u64 = 214;
pub const RETURN: u64 = 43;
pub const READ: u64 = 218;
pub const DIM: u64 = 671;
pub const POKE: u64 = 728;
pub const INTERRUPT: u64 = 900;
pub const KEY_HELD: u64 = 350;

// Expressions
pub const EXPRESSION: u64 = 1060;
pub const BRACKETS: u64 = 99;
pub const OPERATOR: u64 = 1510;
pub const FUNCTION: u64 = 1880;
pub const NUMBER_LITERAL: u64 = 830;
pub const DIGIT_SKIPPED: u64 = 13;
pub const STRING_LITERAL: u64 = 701;
pub const STRING_CHARACTER: u64 = 83;
pub const COMPARISON: u64 = 1240;
pub const LOGIC: u64 = 952;
/// Making a whole number of a value, for a line number, an address or a coordinate.
pub const TO_INTEGER: u64 = 1700;
pub const FROM_INTEGER: u64 = 1030;
pub const PI: u64 = 3200;
pub const RND: u64 = 10000;
pub const FN_CALL: u64 = 1390;
pub const FN_ARGUMENT: u64 = 334;
pub const ARGUMENT_PASSED: u64 = 119;
pub const VAL: u64 = 2620;
pub const VAL_INSTRUCTION: u64 = 1310;
pub const INKEY: u64 = 308;
pub const USR: u64 = 542;

// Variables
pub const VARIABLE: u64 = 1440;
pub const LONG_NAME: u64 = 703;
pub const VARIABLE_PASSED: u64 = 281;
pub const NAME_LETTER: u64 = 37;
pub const NAME_COMPARED: u64 = 81;
pub const ARRAY: u64 = 806;
pub const SUBSCRIPT: u64 = 1660;
pub const SLICE: u64 = 1600;
pub const LET_STRING: u64 = 141;
pub const CONCATENATE: u64 = 1010;
pub const STRING_COMPARISON: u64 = 1210;
pub const CHARACTER_COMPARED: u64 = 140;
/// Opening or closing a gap in memory, with all the pointers that this moves.
pub const MAKE_ROOM: u64 = 2230;
pub const BYTE_MOVED: u64 = 21;
/// What a byte in the lower 16 KB of RAM adds to that.
pub const MOVE_CONTENDED: u64 = 5;
/// `NEW` writes to each byte, and reads it back twice.
pub const BYTE_TESTED: u64 = 110;

// The calculator
/// An operation that only moves a value: duplicate, exchange, store, recall.
pub const SHUFFLE: u64 = 417;
pub const ADD_INTEGERS: u64 = 879;
pub const ADD: u64 = 2340;
pub const ADD_NEGATIVE: u64 = 113;
pub const ALIGN_BIT: u64 = 42;
pub const NORMALISE_BIT: u64 = 69;
pub const TO_FLOAT: u64 = 56;
pub const TO_FLOAT_BIT: u64 = 52;
pub const NEGATE: u64 = 112;
pub const MULTIPLY_INTEGERS: u64 = 1820;
pub const MULTIPLY: u64 = 5320;
pub const MULTIPLY_BIT: u64 = 4;
pub const MULTIPLY_ZERO: u64 = 1150;
pub const DIVIDE: u64 = 7120;
pub const DIVIDE_RESTORE: u64 = 33;
pub const INT: u64 = 2250;
pub const INT_NEGATIVE: u64 = 3430;
pub const TRUNCATE_BIT: u64 = 190;
pub const SERIES_TERM: u64 = 4540;
pub const EXP: u64 = 2520;
pub const LN: u64 = 14500;
pub const REDUCE_ANGLE: u64 = 9340;
pub const ATN: u64 = 2570;
pub const POWER: u64 = 6210;
pub const DIGIT_READ: u64 = 5410;
pub const SCALE_STEP: u64 = 2340;
pub const FORMAT: u64 = 15000;
pub const FORMAT_BIT: u64 = 273;
pub const FORMAT_DIGIT: u64 = 544;
pub const FORMAT_FRACTION: u64 = 7250;
pub const STR: u64 = 2280;
pub const STR_CHARACTER: u64 = 413;

// The display
pub const PRINT: u64 = 927;
pub const PRINTER_LINE: u64 = 9560;
pub const INPUT: u64 = 3860;
pub const PRINT_ITEM: u64 = 853;
pub const PRINT_CHARACTER: u64 = 1640;
pub const PRINT_BLOCK: u64 = 301;
pub const PRINT_CONTROL: u64 = 353;
/// Each keyword before the one that is looked up.
pub const KEYWORD_PASSED: u64 = 169;
pub const SET_POSITION: u64 = 995;
pub const COLOUR: u64 = 1580;
pub const CLS: u64 = 869;
pub const LINE_CLEARED: u64 = 7920;
pub const LINE_SCROLLED: u64 = 7880;
pub const PLOT: u64 = 1210;
pub const DRAW: u64 = 1060;
pub const PIXEL: u64 = 672;
pub const CURVE: u64 = 20300;
pub const CURVE_STEP: u64 = 15800;
pub const SCREEN_READ: u64 = 1710;
pub const SHAPE_COMPARED: u64 = 185;
pub const BEEP: u64 = 324;
/// A ROM routine that machine code calls, besides the work that it does.
pub const ROM_CALL: u64 = 59;
/// The ROM finds a digit of a line number by counting up to it.
pub const DIGIT_COUNTED: u64 = 27;
pub const ATTRIBUTES_OF_LINES: u64 = 106;
