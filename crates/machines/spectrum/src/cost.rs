//! What the original spends on each piece of work, in T-states, with average contention.
//!
//! The interpreter adds these up as it goes, so a statement's time follows from its text and its
//! data. The figures are a least-squares fit to runs of the 48K ROM; see `docs/spectrum.md`.
//! Work that always comes together shares its time between its charges in no particular way.

// Statements
pub const STATEMENT: u64 = 759;
pub const NEXT_LINE: u64 = 341;
/// Each character of a statement that is read, apart from the digits of a number.
pub const CHARACTER: u64 = 235;
pub const JUMP: u64 = 484;
pub const LINE_PASSED: u64 = 250;
/// What a line adds to that if its number has the high byte of the one that is sought.
pub const LINE_COMPARED: u64 = 28;
/// Each character between the start of a line and the statement that is wanted.
pub const CHARACTER_SKIPPED: u64 = 140;
/// Each byte of a hidden number.
pub const NUMBER_SKIPPED: u64 = 8;
pub const STATEMENT_SKIPPED: u64 = 282;
pub const LINE_SCANNED: u64 = 250;
pub const LET: u64 = 2848;
pub const IF: u64 = 2295;
pub const FOR: u64 = 14475;
pub const DEFAULT_STEP: u64 = 1587;
pub const NEXT: u64 = 7528;
pub const NEXT_DOWN: u64 = 7033;
pub const GO_TO: u64 = 229;
pub const GO_SUB: u64 = 366;
pub const RETURN: u64 = 195;
pub const DATA: u64 = 941;
pub const RESTORE: u64 = 1011;
pub const POKE: u64 = 706;
pub const RANDOMIZE: u64 = 438;
pub const CLEAR: u64 = 1523;

// Frames
pub const INTERRUPT: u64 = 900;
pub const KEY_HELD: u64 = 350;
/// For each frame, while the machine stack is in contended memory.
pub const CONTENDED_STACK: u64 = 3091;

// Expressions
pub const EXPRESSION: u64 = 1019;
pub const OPERATOR: u64 = 2073;
pub const OPERATOR_PASSED: u64 = 97;
pub const COMPARISON: u64 = 237;
/// `<` and `>=` exchange their operands first.
pub const REVERSAL: u64 = 317;
pub const NUMBER_LITERAL: u64 = 169;
pub const DIGIT_SKIPPED: u64 = 22;
pub const STRING_LITERAL: u64 = 837;
pub const STRING_CHARACTER: u64 = 118;
pub const QUOTED_CHARACTER: u64 = 14;
/// Making a whole number of a value, for a line number, an address or a coordinate.
pub const TO_INTEGER: u64 = 2489;
/// The same for a float.
pub const ROUND: u64 = 2303;

// Functions
pub const FUNCTION: u64 = 1728;
pub const NEGATION: u64 = 505;
pub const NOT: u64 = 416;
pub const SGN: u64 = 492;
pub const ABS: u64 = 488;
pub const CODE: u64 = 184;
pub const LEN: u64 = 115;
pub const CHR: u64 = 421;
pub const UDG: u64 = 265;
pub const POINT: u64 = 647;
pub const ATTR: u64 = 413;
pub const PI: u64 = 2491;
pub const RND: u64 = 9458;
pub const FN_CALL: u64 = 1998;
pub const ARGUMENT_PASSED: u64 = 563;
pub const VAL: u64 = 1789;
pub const VAL_INSTRUCTION: u64 = 1518;
pub const STR: u64 = 943;
pub const INKEY: u64 = 1182;
pub const USR: u64 = 32;

// Variables
pub const VARIABLE: u64 = 855;
pub const LONG_NAME: u64 = 404;
/// This and the next three are for each variable before the one that is sought.
pub const NUMBER_PASSED: u64 = 285;
pub const LOOP_PASSED: u64 = 264;
pub const ARRAY_PASSED: u64 = 247;
pub const LONG_NAME_PASSED: u64 = 287;
pub const NAME_LETTER: u64 = 32;
pub const NAME_COMPARED: u64 = 112;
pub const ARRAY: u64 = 1012;
pub const SUBSCRIPT: u64 = 1526;
pub const MIDDLE_SUBSCRIPT: u64 = 44;
/// Opening or closing a gap in memory, with all the pointers that this moves.
pub const MAKE_ROOM: u64 = 2707;
pub const BYTE_MOVED: u64 = 21;
/// What a byte in the lower 16 KB of RAM adds to that.
pub const MOVE_CONTENDED: u64 = 6;
/// `NEW` writes to each byte, and reads it back twice.
pub const BYTE_TESTED: u64 = 110;

// Strings
pub const STRING_VARIABLE: u64 = 1035;
pub const STRING_TARGET: u64 = 334;
pub const STRING_SUBSCRIPTS: u64 = 2237;
pub const SLICE_OF_ONE: u64 = 63;
pub const SLICE_OF_TWO: u64 = 412;
pub const SLICE_OF_VALUE: u64 = 1234;
/// A slice of a string in an array, rather than of a plain one.
pub const ROW_SLICED: u64 = 1253;
pub const LET_STRING: u64 = 694;
pub const LET_WHOLE_STRING: u64 = 334;
pub const CONCATENATE: u64 = 91;
pub const CHARACTER_COMPARED: u64 = 140;

// The calculator
/// An operation that only moves a value: duplicate, exchange, store, recall.
pub const SHUFFLE: u64 = 417;
pub const ADD_INTEGERS: u64 = 746;
pub const ADD: u64 = 1560;
pub const ADD_NEGATIVE: u64 = 224;
pub const ALIGN_BIT: u64 = 62;
pub const NORMALISE_BIT: u64 = 92;
pub const TO_FLOAT: u64 = 131;
pub const TO_FLOAT_BIT: u64 = 58;
pub const NEGATE: u64 = 421;
pub const MULTIPLY_INTEGERS: u64 = 1798;
pub const MULTIPLY: u64 = 4720;
pub const MULTIPLY_BIT: u64 = 26;
pub const MULTIPLY_ZERO: u64 = 820;
pub const DIVIDE: u64 = 6924;
pub const DIVIDE_RESTORE: u64 = 23;
pub const INT: u64 = 2061;
pub const INT_NEGATIVE: u64 = 3226;
pub const INT_LOWERED: u64 = 1205;
pub const TRUNCATE: u64 = 564;
pub const TRUNCATE_BIT: u64 = 32;
pub const TRUNCATE_FRACTION: u64 = 381;
pub const SERIES_TERM: u64 = 5848;
pub const EXP: u64 = 2741;
pub const LN: u64 = 15256;
pub const POWER: u64 = 2898;
pub const SQR: u64 = 2288;
pub const REDUCE_ANGLE: u64 = 11693;
pub const FOLD_ANGLE: u64 = 2094;
pub const COS: u64 = 2455;
pub const TAN: u64 = 1630;
pub const ATN: u64 = 600;
pub const ATN_LARGE: u64 = 6968;
pub const ASN: u64 = 6970;

// Digits
pub const DIGIT_READ: u64 = 5380;
pub const DECIMAL_READ: u64 = 6728;
pub const SCALE_STEP: u64 = 2866;
pub const SCALE_BIT: u64 = 3234;
pub const FORMAT: u64 = 15858;
pub const FORMAT_ZERO: u64 = 4501;
pub const FORMAT_LARGE: u64 = 5657;
pub const FORMAT_FRACTION: u64 = 6715;
pub const FORMAT_BIT: u64 = 238;
pub const FORMAT_DIGIT: u64 = 623;
pub const ZERO_DROPPED: u64 = 199;

// The display
pub const PRINT: u64 = 1412;
pub const INPUT: u64 = 3887;
pub const STREAM: u64 = 1912;
pub const PRINT_STRING: u64 = 544;
pub const PRINT_NUMBER: u64 = 472;
pub const PRINT_AT: u64 = 674;
pub const PRINT_COLOUR: u64 = 794;
pub const PRINT_CHARACTER: u64 = 1654;
pub const PRINT_BLOCK: u64 = 423;
pub const PRINT_CONTROL: u64 = 409;
pub const PRINT_ENTER: u64 = 702;
/// A comma or a `TAB`, besides its spaces.
pub const FILL: u64 = 482;
/// Each keyword before the one that is looked up.
pub const KEYWORD_PASSED: u64 = 218;
pub const LINE_LISTED: u64 = 1577;
pub const PRINTER_LINE: u64 = 9483;
pub const SET_POSITION: u64 = 282;
pub const COLOUR: u64 = 1176;
pub const PERMANENT_COLOUR: u64 = 619;
pub const INK: u64 = 207;
pub const FLASH: u64 = 108;
pub const BORDER: u64 = 751;
pub const CLS: u64 = 6630;
pub const CLEAR_LINES: u64 = 1792;
pub const LINE_CLEARED: u64 = 7581;
pub const LINE_SCROLLED: u64 = 7893;
pub const PLOT: u64 = 1299;
pub const DRAW: u64 = 1554;
pub const PIXEL: u64 = 678;
pub const CURVE: u64 = 28650;
pub const CURVE_STEP: u64 = 13654;
pub const SCREEN_READ: u64 = 2036;
pub const SHAPE_COMPARED: u64 = 182;

// Machine code
/// A routine that machine code calls, besides the work that it does. Those below have their own.
pub const ROM_CALL: u64 = 20;
pub const ROM_RETURN: u64 = 10;
pub const ROM_OPEN: u64 = 536;
pub const ROM_KEY_SCAN: u64 = 524;
pub const ROM_PIXEL_ADDRESS: u64 = 137;
pub const ROM_CALCULATOR: u64 = 411;
/// An operation of the calculator in machine code, where BASIC pays for it in decoding.
pub const CALCULATOR_STEP: u64 = 1422;
pub const CALCULATOR_LOGIC: u64 = 1966;
pub const CALCULATOR_COMPARISON: u64 = 2450;
pub const CALCULATOR_CONSTANT: u64 = 1622;
/// The ROM finds a digit of a line number by counting up to it.
pub const DIGIT_COUNTED: u64 = 26;
pub const ATTRIBUTES_OF_LINES: u64 = 106;
