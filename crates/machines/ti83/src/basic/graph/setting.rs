//! The window, table and finance variables, which share one prefix.

use crate::token::Token;

pub const X_MIN: Token = Token::of("Xmin");
pub const X_MAX: Token = Token::of("Xmax");
pub const X_SCALE: Token = Token::of("Xscl");
pub const Y_MIN: Token = Token::of("Ymin");
pub const Y_MAX: Token = Token::of("Ymax");
pub const Y_SCALE: Token = Token::of("Yscl");
pub const X_RESOLUTION: Token = Token::of("Xres");
pub const X_STEP: Token = Token::of("ΔX");
pub const Y_STEP: Token = Token::of("ΔY");
pub const X_FACTOR: Token = Token::of("XFact");
pub const Y_FACTOR: Token = Token::of("YFact");
pub const TABLE_START: Token = Token::of("TblStart");
pub const TABLE_STEP: Token = Token::of("ΔTbl");
pub const PAYMENTS_A_YEAR: Token = Token::of("P/Y");
pub const COMPOUNDINGS_A_YEAR: Token = Token::of("C/Y");

/// Those of every graphing mode, in the order of a graph database.
pub const WINDOW: [Token; 6] = [X_MIN, X_MAX, X_SCALE, Y_MIN, Y_MAX, Y_SCALE];
/// The start, end and step of the parameter.
pub const PARAMETRIC: [Token; 3] = [Token::of("Tmin"), Token::of("Tmax"), Token::of("Tstep")];
pub const POLAR: [Token; 3] = [Token::of("θmin"), Token::of("θmax"), Token::of("θstep")];
pub const FIRST_INDEX: Token = Token::of("𝑛Min");
/// The first and last index, and which terms are plotted.
pub const SEQUENCE: [Token; 4] =
    [FIRST_INDEX, Token::of("𝑛Max"), Token::of("PlotStart"), Token::of("PlotStep")];
pub const FIRST_TERMS: [Token; 3] =
    [Token::of("u(𝑛Min)"), Token::of("v(𝑛Min)"), Token::of("w(𝑛Min)")];
/// In the order of the arguments of the `tvm_` functions.
pub const FINANCE: [Token; 7] = [
    Token::of("𝗡"),
    Token::of("I%"),
    Token::of("PV"),
    Token::of("PMT"),
    Token::of("FV"),
    PAYMENTS_A_YEAR,
    COMPOUNDINGS_A_YEAR,
];

/// The settings of a window's file, in their order. `None` is a sequence's second initial value.
pub fn in_file() -> impl Iterator<Item = Option<Token>> {
    let sequence =
        ["PlotStart", "𝑛Max", "u(𝑛Min)", "v(𝑛Min)", "𝑛Min", "", "", "w(𝑛Min)", "PlotStep"];
    let plain = WINDOW.into_iter().chain(POLAR).chain(PARAMETRIC).map(Some);
    plain.chain(sequence.map(Token::spelt)).chain([Some(X_RESOLUTION)])
}

/// Where `ZoomSto` keeps a window variable.
pub fn stored(setting: Token) -> Option<Token> {
    Token::words()
        .find(|(_, word)| word.strip_prefix('Z') == Some(setting.word()))
        .map(|found| found.0)
}
