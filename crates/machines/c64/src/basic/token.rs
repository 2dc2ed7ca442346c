//! Keywords, and the tokeniser that turns a typed line into bytes.

use crate::petscii::{self, SHIFTED};

/// From [`END`] up, in the order in which they are tried.
pub const KEYWORDS: [&str; 76] = [
    "END", "FOR", "NEXT", "DATA", "INPUT#", "INPUT", "DIM", "READ", "LET", "GOTO", "RUN", "IF",
    "RESTORE", "GOSUB", "RETURN", "REM", "STOP", "ON", "WAIT", "LOAD", "SAVE", "VERIFY", "DEF",
    "POKE", "PRINT#", "PRINT", "CONT", "LIST", "CLR", "CMD", "SYS", "OPEN", "CLOSE", "GET", "NEW",
    "TAB(", "TO", "FN", "SPC(", "THEN", "NOT", "STEP", "+", "-", "*", "/", "^", "AND", "OR", ">",
    "=", "<", "SGN", "INT", "ABS", "USR", "FRE", "POS", "SQR", "RND", "LOG", "EXP", "COS", "SIN",
    "TAN", "ATN", "PEEK", "LEN", "STR$", "VAL", "ASC", "CHR$", "LEFT$", "RIGHT$", "MID$", "GO",
];

macro_rules! tokens {
    ($value:expr;) => {};
    ($value:expr; $first:ident $($rest:ident)*) => {
        pub const $first: u8 = $value;
        tokens!($first + 1; $($rest)*);
    };
}

tokens!(0x80;
    END FOR NEXT DATA INPUT_FILE INPUT DIM READ LET GOTO RUN IF RESTORE GOSUB RETURN REM STOP ON WAIT
    LOAD SAVE VERIFY DEF POKE PRINT_FILE PRINT CONT LIST CLR CMD SYS OPEN CLOSE GET NEW TAB TO FN SPC
    THEN NOT STEP PLUS MINUS TIMES OVER POWER AND OR GREATER EQUAL LESS SGN INT ABS USR FRE POS SQR
    RND LOG EXP COS SIN TAN ATN PEEK LEN STR VAL ASC CHR LEFT RIGHT MID GO
);

pub fn keyword(token: u8) -> Option<&'static str> {
    KEYWORDS.get(usize::from(token.checked_sub(END)?)).copied()
}

/// A character on its way into the tokeniser.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symbol {
    /// Off the machine's screen. A shifted one is dropped, unless it is text or ends a keyword.
    Typed(u8),
    /// From a listing, where nothing is dropped.
    Written(u8),
    /// A listing's capital letter: shifted in text or where it cuts a keyword short, else plain.
    Capital(u8),
    /// A byte that stands for itself and has no effect on its neighbours.
    Exact(u8),
}

impl Symbol {
    fn in_code(self) -> Option<u8> {
        match self {
            Self::Typed(code) | Self::Written(code) | Self::Capital(code) => Some(code),
            Self::Exact(_) => None,
        }
    }

    pub fn in_text(self) -> u8 {
        match self {
            Self::Capital(letter) => letter | SHIFTED,
            Self::Typed(code) | Self::Written(code) | Self::Exact(code) => code,
        }
    }
}

/// The part of a line that a byte lies in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Region {
    #[default]
    Code,
    /// With its quotes.
    String,
    Data,
    Remark,
}

/// Follows a line from byte to byte.
#[derive(Clone, Copy, Debug, Default)]
pub struct Regions {
    outer: Region,
    is_quoted: bool,
}

impl Regions {
    /// Where the next byte lies, unless it opens a string or ends DATA.
    pub fn current(self) -> Region {
        if self.is_quoted { Region::String } else { self.outer }
    }

    /// Moves past a byte, and says where it lay.
    pub fn pass(&mut self, byte: u8) -> Region {
        let region = self.current();
        match (region, byte) {
            (Region::Remark, _) => {}
            (_, b'"') => {
                self.is_quoted = !self.is_quoted;
                return Region::String;
            }
            (Region::Data, b':') => {
                self.outer = Region::Code;
                return Region::Code;
            }
            (Region::Code, DATA) => self.outer = Region::Data,
            (Region::Code, REM) => self.outer = Region::Remark,
            _ => {}
        }
        region
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stored {
    pub byte: u8,
    pub region: Region,
    /// The index of the first symbol that it was made from.
    pub source: usize,
}

pub fn tokenise(symbols: &[Symbol]) -> Vec<Stored> {
    tokenise_with(symbols, &KEYWORDS.map(str::as_bytes))
}

/// With keywords that a program may have respelled. None is empty.
pub fn tokenise_with(symbols: &[Symbol], keywords: &[&[u8]]) -> Vec<Stored> {
    let (mut line, mut regions, mut source) = (Vec::new(), Regions::default(), 0);
    while let Some(&symbol) = symbols.get(source) {
        let (byte, length) = match (regions.current(), symbol) {
            (_, Symbol::Exact(byte)) => (byte, 1),
            (Region::Code | Region::Data, Symbol::Typed(code @ SHIFTED..))
                if code != petscii::PI =>
            {
                source += 1;
                continue;
            }
            (Region::Code, _) if symbol.in_code() == Some(b'?') => (PRINT, 1),
            (Region::Code, _) => keyword_at(&symbols[source..], keywords)
                .unwrap_or((symbol.in_code().unwrap_or(0), 1)),
            _ => (symbol.in_text(), 1),
        };
        let region =
            if symbol.in_code().is_some() { regions.pass(byte) } else { regions.current() };
        line.push(Stored { byte, region, source });
        source += length;
    }
    line
}

/// The first keyword that the symbols start with, and how many of them spell it.
fn keyword_at(symbols: &[Symbol], keywords: &[&[u8]]) -> Option<(u8, usize)> {
    let first = symbols[0].in_code().filter(|code| !matches!(code, b' ' | b'0'..=b';'))?;
    let is_candidate = |word: &&[u8]| word[0] == first;
    let range =
        keywords.iter().position(is_candidate)?..=keywords.iter().rposition(is_candidate)?;
    let tokens = (END..=u8::MAX).skip(*range.start());
    let candidates = || {
        tokens
            .clone()
            .zip(keywords[range.clone()].iter().copied())
            .filter(|(_, word)| is_candidate(word))
    };
    let whole = candidates().find(|(_, word)| {
        symbols
            .iter()
            .map(|symbol| symbol.in_code())
            .take(word.len())
            .eq(word.iter().copied().map(Some))
    });
    let short = candidates().find_map(|(token, word)| {
        let is_plain = |(symbol, letter): &(&Symbol, &u8)| {
            symbol.in_code().is_some() && symbol.in_text() == **letter
        };
        let plain = symbols.iter().zip(word).take_while(is_plain).count();
        let last = symbols.get(plain).filter(|last| plain > 0 && last.in_code().is_some())?;
        (last.in_text() == word.get(plain)? | SHIFTED).then_some((token, plain + 1))
    });
    // `gO` is GOTO and `goS` GOSUB although GO is whole, but `pRINT` is not PRINT# and INT.
    whole
        .map(|(token, word)| (token, word.len()))
        .filter(|whole| short.is_none_or(|short| whole.1 > short.1))
        .or(short)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(text: &[u8]) -> Vec<u8> {
        let symbols: Vec<_> = text.iter().copied().map(Symbol::Typed).collect();
        tokenise(&symbols).iter().map(|stored| stored.byte).collect()
    }

    #[test]
    fn the_names_and_the_keywords_are_in_step() {
        assert_eq!([PRINT, PLUS, SGN, GO].map(keyword), ["PRINT", "+", "SGN", "GO"].map(Some));
    }

    #[test]
    fn a_shifted_letter_cuts_a_keyword_short() {
        assert_eq!(
            typed(b"P\xcf:P\xd2:GO\xd3:L\xc9"),
            [POKE, b':', PRINT_FILE, b':', GOSUB, b':', LIST]
        );
    }

    #[test]
    fn other_shifted_characters_survive_only_in_text() {
        assert_eq!(typed(b"A\xd1\"\xd1\"REM\xd1"), [b'A', b'"', 0xd1, b'"', REM, 0xd1]);
    }
}
