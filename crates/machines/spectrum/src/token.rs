//! The keywords, each of which is one character of the machine's set.

use crate::Model;

pub const ENTER: u8 = 0x0d;
/// Marks the five hidden bytes that follow a number in a line.
pub const NUMBER: u8 = 0x0e;
pub const FIRST_BLOCK: u8 = 0x80;
pub const FIRST_UDG: u8 = 0x90;

macro_rules! keywords {
    ($($name:ident $spelling:literal)*) => {
        #[expect(non_camel_case_types, clippy::upper_case_acronyms, reason = "the constants' names")]
        enum Order { $($name),* }
        $(pub const $name: u8 = 0xa5 + Order::$name as u8;)*
        const SPELLINGS: &[&str] = &[$($spelling),*];
    };
}

keywords! {
    RND "RND" INKEY "INKEY$" PI "PI" FN "FN" POINT "POINT" SCREEN "SCREEN$" ATTR "ATTR" AT "AT"
    TAB "TAB" VAL_STRING "VAL$" CODE "CODE" VAL "VAL" LEN "LEN" SIN "SIN" COS "COS" TAN "TAN"
    ASN "ASN" ACS "ACS" ATN "ATN" LN "LN" EXP "EXP" INT "INT" SQR "SQR" SGN "SGN" ABS "ABS"
    PEEK "PEEK" IN "IN" USR "USR" STR "STR$" CHR "CHR$" NOT "NOT" BIN "BIN" OR "OR" AND "AND"
    AT_MOST "<=" AT_LEAST ">=" UNEQUAL "<>" LINE "LINE" THEN "THEN" TO "TO" STEP "STEP"
    DEF_FN "DEF FN" CAT "CAT" FORMAT "FORMAT" MOVE "MOVE" ERASE "ERASE" OPEN "OPEN #"
    CLOSE "CLOSE #" MERGE "MERGE" VERIFY "VERIFY" BEEP "BEEP" CIRCLE "CIRCLE" INK "INK"
    PAPER "PAPER" FLASH "FLASH" BRIGHT "BRIGHT" INVERSE "INVERSE" OVER "OVER" OUT "OUT"
    LPRINT "LPRINT" LLIST "LLIST" STOP "STOP" READ "READ" DATA "DATA" RESTORE "RESTORE" NEW "NEW"
    BORDER "BORDER" CONTINUE "CONTINUE" DIM "DIM" REM "REM" FOR "FOR" GO_TO "GO TO"
    GO_SUB "GO SUB" INPUT "INPUT" LOAD "LOAD" LIST "LIST" LET "LET" PAUSE "PAUSE" NEXT "NEXT"
    POKE "POKE" PRINT "PRINT" PLOT "PLOT" RUN "RUN" SAVE "SAVE" RANDOMIZE "RANDOMIZE" IF "IF"
    CLS "CLS" DRAW "DRAW" CLEAR "CLEAR" RETURN "RETURN" COPY "COPY"
}

// The TS2068 had no codes left, so its keywords double as characters.
pub const DELETE: u8 = 0x0c;
pub const ON_ERR: u8 = b'{';
pub const STICK: u8 = b'|';
pub const SOUND: u8 = b'}';
pub const FREE: u8 = b'~';
pub const RESET: u8 = 0x7f;

const TIMEX: [(u8, &str); 6] = [
    (DELETE, "DELETE"),
    (ON_ERR, "ON ERR"),
    (STICK, "STICK"),
    (SOUND, "SOUND"),
    (FREE, "FREE"),
    (RESET, "RESET"),
];

/// Every keyword of a machine, with its code.
pub fn keywords(model: Model) -> impl Iterator<Item = (u8, &'static str)> {
    let own: &[_] = if model.is_timex() { &TIMEX } else { &[] };
    (RND..=COPY).zip(SPELLINGS.iter().copied()).chain(own.iter().copied())
}

pub fn spelling(code: u8, model: Model) -> Option<&'static str> {
    match code.checked_sub(RND) {
        Some(index) => Some(SPELLINGS[usize::from(index)]),
        None if model.is_timex() => TIMEX.iter().find(|word| word.0 == code).map(|word| word.1),
        None => None,
    }
}

/// A keyword with the spaces that a listing puts round it.
pub fn printed(code: u8, model: Model, after_space: bool) -> impl DoubleEndedIterator<Item = u8> {
    let (before, after) = match code {
        RND..=PI | AT_MOST..=UNEQUAL => (false, false),
        FN..=BIN => (false, true),
        OPEN | CLOSE => (true, false),
        _ => (true, true),
    };
    let space = |wanted: bool| wanted.then_some(b' ').into_iter();
    let word = spelling(code, model).unwrap_or_default();
    space(before && !after_space).chain(word.bytes()).chain(space(after))
}

pub fn is_command(code: u8) -> bool {
    code >= DEF_FN || matches!(code, DELETE | ON_ERR | SOUND | RESET)
}

/// How many parameters follow a control character: INK to OVER have one, AT and TAB two.
pub fn parameters(code: u8) -> usize {
    match code {
        0x10..=0x15 => 1,
        0x16 | 0x17 => 2,
        _ => 0,
    }
}

/// Outside strings and remarks, the TS2068 lists the characters that are also commands as those.
pub fn with_timex_commands_spelled(line: &[u8]) -> Vec<u8> {
    let (mut spelled, mut is_quoted) = (Vec::new(), false);
    for (at, &code) in line.iter().enumerate() {
        is_quoted ^= code == b'"';
        match code {
            REM if !is_quoted => return [&spelled, &line[at..]].concat(),
            DELETE | ON_ERR | SOUND | RESET if !is_quoted => {
                let after_space = matches!(spelled.last(), Some(&(b' ' | THEN)));
                spelled.extend(printed(code, Model::Ts2068, after_space));
            }
            _ => spelled.push(code),
        }
    }
    spelled
}

/// The codes that move the position or change a colour.
pub mod control {
    pub const COMMA: u8 = 0x06;
    pub const LEFT: u8 = 0x08;
    pub const RIGHT: u8 = 0x09;
    pub const INK: u8 = 0x10;
    pub const PAPER: u8 = 0x11;
    pub const FLASH: u8 = 0x12;
    pub const BRIGHT: u8 = 0x13;
    pub const INVERSE: u8 = 0x14;
    pub const OVER: u8 = 0x15;
    pub const AT: u8 = 0x16;
    pub const TAB: u8 = 0x17;

    /// For the keywords from INK to OVER.
    pub fn of_keyword(keyword: u8) -> u8 {
        keyword - super::INK + INK
    }
}
