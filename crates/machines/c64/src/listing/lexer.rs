//! Splits a line into the tokens of an outline. It needs no correct syntax.

use typein_listing::{Access, Target, Token, TokenKind};

use super::lines::Tokenised;
use crate::basic::token::{self, Region};

const SYSTEM_VARIABLES: [&str; 3] = ["TI", "TI$", "ST"];

pub struct Lexer<'a> {
    line: &'a Tokenised<'a>,
    position: usize,
    /// The keyword that opened the statement, or LET.
    statement: u8,
    /// The last byte of the token before, or a colon at the start of a line.
    previous: u8,
    brackets: usize,
    /// An assignment has passed its equals sign.
    has_equals: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(line: &'a Tokenised<'a>) -> Self {
        Self {
            line,
            position: 0,
            statement: token::LET,
            previous: b':',
            brackets: 0,
            has_equals: false,
        }
    }

    /// Takes bytes for as long as they fit, with any spaces between them, and gives those bytes.
    fn gather(&mut self, mut fits: impl FnMut(&[u8], u8) -> bool) -> Vec<u8> {
        let (mut taken, start) = (Vec::new(), self.position);
        for (index, stored) in (start..).zip(&self.line.stored[start..]) {
            if stored.byte != b' ' {
                if !fits(&taken, stored.byte) {
                    break;
                }
                taken.push(stored.byte);
                self.position = index + 1;
            }
        }
        taken
    }

    fn text(&mut self, region: Region) -> TokenKind {
        let rest = &self.line.stored[self.position..];
        self.position += match region {
            Region::String => rest[1..]
                .iter()
                .position(|stored| stored.byte == b'"')
                .map_or(rest.len(), |end| end + 2),
            _ => rest.iter().take_while(|stored| stored.region != Region::Code).count(),
        };
        match region {
            Region::String => TokenKind::String,
            Region::Remark => TokenKind::Remark,
            _ => TokenKind::Data,
        }
    }

    fn number(&mut self) -> TokenKind {
        let is_jump =
            matches!(self.previous, token::GOTO | token::GOSUB | token::THEN | token::RUN)
                || self.statement == token::GO
                || self.statement == token::ON && self.previous == b',' && self.brackets == 0;
        if (is_jump || self.statement == token::LIST)
            && self.line.stored[self.position].byte != b'.'
        {
            let digits = self.gather(|_, byte| byte.is_ascii_digit());
            let number = digits.iter().fold(0u32, |sum, digit| {
                sum.saturating_mul(10).saturating_add((digit - b'0').into())
            });
            return TokenKind::Jump(if is_jump {
                Target::Line(number)
            } else {
                Target::LineOrNext(number)
            });
        }
        self.gather(|taken, byte| match byte {
            b'.' | b'E' => !taken.contains(&byte) && !taken.contains(&b'E'),
            token::PLUS | token::MINUS => taken.last() == Some(&b'E'),
            _ => byte.is_ascii_digit(),
        });
        TokenKind::Number
    }

    fn variable(&mut self) -> TokenKind {
        let name = self.gather(|taken, byte| {
            taken.last().is_none_or(u8::is_ascii_alphanumeric)
                && matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b'$' | b'%')
        });
        let (letters, mark): (Vec<u8>, Vec<u8>) =
            name.iter().partition(|byte| byte.is_ascii_alphanumeric());
        let short: String =
            letters.iter().take(2).chain(&mark).map(|&byte| char::from(byte)).collect();
        let next = self.line.stored[self.position..].iter().find(|stored| stored.byte != b' ');
        let key = match next {
            _ if self.previous == token::FN => format!("FN {short}"),
            Some(stored) if stored.byte == b'(' => format!("{short}("),
            _ => short,
        };
        let is_outermost = self.brackets == 0;
        let access = match self.statement {
            _ if SYSTEM_VARIABLES.contains(&key.as_str()) => Access::System,
            token::DIM if is_outermost => Access::Declare,
            token::DEF if !self.has_equals => Access::Write,
            token::LET | token::FOR if is_outermost && !self.has_equals => Access::Write,
            token::INPUT | token::READ if is_outermost => Access::Write,
            token::INPUT_FILE if is_outermost && self.previous == b',' => Access::Write,
            token::GET if is_outermost && matches!(self.previous, b',' | token::GET) => {
                Access::Write
            }
            _ => Access::Read,
        };
        TokenKind::Variable { key, access }
    }

    fn single(&mut self, byte: u8) -> TokenKind {
        self.position += 1;
        match byte {
            b':' | token::THEN => {
                (self.statement, self.brackets, self.has_equals) = (token::LET, 0, false)
            }
            b'(' | token::TAB | token::SPC => self.brackets += 1,
            b')' => self.brackets = self.brackets.saturating_sub(1),
            token::EQUAL => self.has_equals |= self.brackets == 0,
            token::END..=token::NEW | token::GO if matches!(self.previous, b':' | token::THEN) => {
                self.statement = byte
            }
            _ => {}
        }
        token::keyword(byte)
            .filter(|keyword| keyword.len() > 1)
            .map_or(TokenKind::Symbol, TokenKind::Keyword)
    }
}

impl Iterator for Lexer<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        self.position += self.line.stored[self.position..]
            .iter()
            .take_while(|stored| stored.byte == b' ')
            .count();
        let (start, first) = (self.position, self.line.stored.get(self.position)?);
        let kind = match (first.region, first.byte) {
            (Region::Code, b'0'..=b'9' | b'.') => self.number(),
            (Region::Code, b'A'..=b'Z') => self.variable(),
            (Region::Code, byte) => self.single(byte),
            (Region::String, _) if self.statement == token::DATA => self.text(Region::Data),
            (region, _) => self.text(region),
        };
        self.previous = self.line.stored[self.position - 1].byte;
        Some(Token { kind, span: self.line.span(start..self.position) })
    }
}
