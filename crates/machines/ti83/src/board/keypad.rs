//! The calculator's fifty keys, and which of them each key of a PC stands for.

use typein_core::Key;

pub const SECOND: u8 = 21;
pub const MODE: u8 = 22;
pub const DELETE: u8 = 23;
pub const LEFT: u8 = 24;
pub const UP: u8 = 25;
pub const RIGHT: u8 = 26;
pub const ALPHA: u8 = 31;
pub const DOWN: u8 = 34;
pub const CLEAR: u8 = 45;
pub const ON: u8 = 101;
pub const ENTER: u8 = 105;

pub const QUIT: &str = "QUIT";
/// What ALPHA and then a key of the top row opens. At a prompt the PC's keys for these type.
pub const SHORTCUTS: [&str; 5] = ["STAT", "MATH", "MATRIX", "PRGM", "VARS"];

/// A drawn key is sent as the private character this far plus its code, so that a click on SIN can
/// be told from typing the E that it also carries.
const DRAWN_KEYS: u32 = 0xE000;

pub struct KeyCap {
    /// What `getKey` gives: its row, then its column.
    pub code: u8,
    pub face: &'static str,
    /// What it types, spelt as in a listing, or the name of the menu or screen that it opens.
    pub plain: &'static str,
    /// The same after 2nd.
    pub second: &'static str,
    /// What it types after ALPHA.
    pub letter: Option<char>,
}

const fn key(
    code: u8,
    face: &'static str,
    plain: &'static str,
    second: &'static str,
    letter: char,
) -> KeyCap {
    KeyCap { code, face, plain, second, letter: if letter == '\0' { None } else { Some(letter) } }
}

#[rustfmt::skip]
pub const KEYS: [KeyCap; 50] = [
    key(11, "Y=", "Y=", "PLOTS", '\0'), key(12, "WIND", "WINDOW", "TBLSET", '\0'), key(13, "ZOOM", "ZOOM", "FORMAT", '\0'),
    key(14, "TRACE", "TRACE", "CALC", '\0'), key(15, "GRAPH", "GRAPH", "TABLE", '\0'),
    key(SECOND, "2nd", "", "", '\0'), key(MODE, "MODE", "MODE", QUIT, '\0'), key(DELETE, "DEL", "", "INS", '\0'),
    key(LEFT, "←", "", "", '\0'), key(UP, "↑", "", "", '\0'), key(RIGHT, "→", "", "", '\0'),
    key(ALPHA, "ALPHA", "", "", '\0'), key(32, "X,T", "X", "", '\0'), key(33, "STAT", "STAT", "LIST", '\0'), key(DOWN, "↓", "", "", '\0'),
    key(41, "MATH", "MATH", "TEST", 'A'), key(42, "MATRX", "MATRIX", "ANGLE", 'B'), key(43, "PRGM", "PRGM", "DRAW", 'C'),
    key(44, "VARS", "VARS", "DISTR", '\0'), key(CLEAR, "CLEAR", "", "", '\0'),
    key(51, "1/x", "⁻¹", "FINANCE", 'D'), key(52, "SIN", "sin(", "sin⁻¹(", 'E'), key(53, "COS", "cos(", "cos⁻¹(", 'F'),
    key(54, "TAN", "tan(", "tan⁻¹(", 'G'), key(55, "^", "^", "π", 'H'),
    key(61, "x²", "²", "√(", 'I'), key(62, ",", ",", "ᴇ", 'J'), key(63, "(", "(", "{", 'K'), key(64, ")", ")", "}", 'L'), key(65, "/", "/", "𝑒", 'M'),
    key(71, "LOG", "log(", "10^(", 'N'), key(72, "7", "7", "u", 'O'), key(73, "8", "8", "v", 'P'), key(74, "9", "9", "w", 'Q'), key(75, "*", "*", "[", 'R'),
    key(81, "LN", "ln(", "𝑒^(", 'S'), key(82, "4", "4", "L₄", 'T'), key(83, "5", "5", "L₅", 'U'), key(84, "6", "6", "L₆", 'V'), key(85, "-", "-", "]", 'W'),
    key(91, "STO", "→", "", 'X'), key(92, "1", "1", "L₁", 'Y'), key(93, "2", "2", "L₂", 'Z'), key(94, "3", "3", "L₃", 'θ'), key(95, "+", "+", "", '"'),
    key(ON, "ON", "", "", '\0'), key(102, "0", "0", "CATALOG", ' '), key(103, ".", ".", "𝑖", ':'), key(104, "(-)", "⁻", "Ans", '?'), key(ENTER, "ENTER", "", "ENTRY", '\0'),
];

pub const HELP: &[(&str, &str)] = &[
    ("A-Z", "the key that carries the letter; no ALPHA needed"),
    ("0-9 . , ( ) + - * / ^", "the same keys"),
    ("arrows, Enter", "arrows, ENTER"),
    ("Tab", "2nd"),
    ("` or F7", "ALPHA"),
    ("Esc", "CLEAR"),
    ("Backspace", "DEL"),
    ("F1-F5", "Y=, WINDOW, ZOOM, TRACE, GRAPH"),
    ("` then F1-F5", "at a prompt: STAT, MATH, MATRX, PRGM, VARS"),
    ("F6", "MODE; after Tab, QUIT"),
    ("F8", "ON, which breaks a program"),
    ("~ or _", "(-)"),
    ("Space ; [ ] \\", "0, X,T,θ,n, STAT, VARS, θ"),
    ("-> sin( pi L1 prgm", "at a prompt, type tokens as a listing spells them"),
    ("↑ at the home screen", "the last entry"),
];

impl KeyCap {
    pub fn of(code: u8) -> Option<&'static Self> {
        KEYS.iter().find(|cap| cap.code == code)
    }

    /// What a click on it sends.
    pub fn drawn_key(&self) -> Key {
        char::from_u32(DRAWN_KEYS + u32::from(self.code)).map_or(Key::Escape, Key::Char)
    }
}

/// The rows down and the columns right that an arrow moves.
pub fn direction(code: u8) -> (isize, isize) {
    match code {
        UP => (-1, 0),
        DOWN => (1, 0),
        LEFT => (0, -1),
        RIGHT => (0, 1),
        _ => (0, 0),
    }
}

/// The character that a key types at a prompt, if it is no key of the calculator's own.
pub fn typed_character(key: Key) -> Option<char> {
    match key {
        Key::Char('`') => None,
        Key::Char('_') => Some('~'),
        Key::Char('\\') => Some('θ'),
        Key::Char(character) if drawn_code(character).is_none() => Some(character),
        _ => None,
    }
}

fn drawn_code(character: char) -> Option<u8> {
    let code = u8::try_from(u32::from(character).checked_sub(DRAWN_KEYS)?).ok()?;
    KeyCap::of(code).map(|cap| cap.code)
}

/// The calculator key that a PC's key stands for.
pub fn code(key: Key) -> Option<u8> {
    Some(match key {
        Key::Enter => ENTER,
        Key::Left => LEFT,
        Key::Up => UP,
        Key::Right => RIGHT,
        Key::Down => DOWN,
        Key::Delete => DELETE,
        Key::Second | Key::Tab => SECOND,
        Key::Alpha | Key::Char('`') | Key::Function(7) => ALPHA,
        Key::Clear | Key::Escape => CLEAR,
        Key::Mode | Key::Function(6) => MODE,
        Key::Break | Key::Function(8) => ON,
        Key::Function(number @ 1..=5) => 10 + number,
        Key::Char(character) => return drawn_code(character).or_else(|| carrier(character)),
        _ => return None,
    })
}

fn carrier(character: char) -> Option<u8> {
    let mut buffer = [0; 4];
    let face = match character {
        '~' | '_' | '⁻' => "(-)",
        '\\' => "3",
        ';' => "X,T",
        '[' => "STAT",
        ']' => "VARS",
        other => other.encode_utf8(&mut buffer),
    };
    let carries = |cap: &&KeyCap| cap.letter == Some(character.to_ascii_uppercase());
    KEYS.iter().find(|cap| carries(cap) || cap.face == face).map(|cap| cap.code)
}
