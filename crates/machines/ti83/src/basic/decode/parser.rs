//! The cursor over one statement's tokens, and the reading of names.

use std::ops::Range;

use super::Label;
use crate::basic::memory::{Letter, ListName, MAX_LIST_NAME, Name};
use crate::error::{Error, Lack, Result, require};
use crate::token::Token;

/// What some tokens turned out to be, for the tools that check a listing.
#[derive(Clone, Debug)]
pub struct Mark {
    pub tokens: Range<usize>,
    pub role: Role,
}

#[derive(Clone, Copy, Debug)]
pub enum Role {
    Number,
    String,
    Read(Name),
    Write(Name),
    Label,
    Jump,
}

pub struct Parser<'a> {
    tokens: &'a [Token],
    pub at: usize,
    pub marks: Vec<Mark>,
    pub depth: usize,
    /// Whether `Ans(` is being read as an index rather than a product.
    pub ans_is_indexed: bool,
    pub saw_indexed_ans: bool,
}

impl<'a> Parser<'a> {
    pub fn new(tokens: &'a [Token]) -> Self {
        let marks = Vec::new();
        Self { tokens, at: 0, marks, depth: 0, ans_is_indexed: true, saw_indexed_ans: false }
    }

    pub fn token(&self) -> Option<Token> {
        self.tokens.get(self.at).copied()
    }

    pub fn rest(&self) -> &'a [Token] {
        &self.tokens[self.at..]
    }

    pub fn since(&self, start: usize) -> &'a [Token] {
        &self.tokens[start..self.at]
    }

    /// The next token's spelling; empty at the end, and for a token that is only text.
    pub fn word(&self) -> &'static str {
        self.token().map_or("", Token::word)
    }

    /// Spaces at the end do no harm, as many published programs show.
    pub fn is_at_end(&self) -> bool {
        self.rest().iter().all(|&token| token == const { Token::of(" ") })
    }

    pub fn take(&mut self, word: &str) -> bool {
        let is_next = self.word() == word;
        self.at += usize::from(is_next);
        is_next
    }

    pub fn take_while(&mut self, most: usize, test: impl Fn(Token) -> bool) -> &'a [Token] {
        let start = self.at;
        self.at += self.rest().iter().take(most).take_while(|&&token| test(token)).count();
        self.since(start)
    }

    /// A closing bracket, which the end of the statement, a store or a conversion stands in for.
    pub fn close(&mut self, bracket: &str) -> Result<()> {
        let is_implied = self.is_at_end() || self.word() == "→" || self.word().starts_with('▶');
        if is_implied || self.take(bracket) { Ok(()) } else { Err(self.surprise()) }
    }

    /// The comma before an argument that may not be left out.
    pub fn comma(&mut self) -> Result<()> {
        if self.take(",") {
            return Ok(());
        }
        Err(if self.is_at_end() || self.word() == ")" { Error::Argument } else { self.surprise() })
    }

    pub fn finish(&self) -> Result<()> {
        if self.is_at_end() { Ok(()) } else { Err(self.surprise()) }
    }

    /// The error for the next token, which does not belong here or is one that typein lacks.
    pub fn surprise(&self) -> Error {
        match self.token() {
            Some(token) if super::statement::is_lacking(token) => Lack::Token(token).into(),
            _ => Error::Syntax,
        }
    }

    pub fn mark(&mut self, start: usize, role: Role) {
        self.marks.push(Mark { tokens: start..self.at, role });
    }

    /// One or more of something, with commas between.
    pub fn separated<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Box<[T]>> {
        let mut items = vec![item(self)?];
        while self.take(",") {
            items.push(item(self)?);
        }
        Ok(items.into())
    }

    /// The variable that is named next, if one is.
    pub fn variable(&mut self, role: fn(Name) -> Role) -> Result<Option<Name>> {
        let start = self.at;
        let name = if self.take("ʟ") {
            Some(self.list_name()?)
        } else {
            self.token().and_then(Name::of).inspect(|_| self.at += 1)
        };
        Ok(name.inspect(|&name| self.mark(start, role(name))))
    }

    /// A variable that is given a value. Here a list may go without its `ʟ`; a single letter is
    /// taken for a list only if `is_list`.
    pub fn destination(&mut self, is_list: bool) -> Result<Name> {
        let start = self.at;
        match self.rest() {
            [first, rest @ ..]
                if first.letter().is_some()
                    && (is_list || rest.first().is_some_and(|next| next.is_alphanumeric())) =>
            {
                self.list_name().inspect(|&name| self.mark(start, Role::Write(name)))
            }
            _ => self.variable(Role::Write)?.ok_or_else(|| self.surprise()),
        }
    }

    fn list_name(&mut self) -> Result<Name> {
        require(self.token().and_then(Token::letter).is_some(), Error::Syntax)?;
        let letters = self.take_while(MAX_LIST_NAME, Token::is_alphanumeric);
        Ok(Name::List(ListName::from_bytes(&crate::token::to_bytes(letters))))
    }

    /// The variable of a loop or a sweep.
    pub fn counter(&mut self) -> Result<Letter> {
        let letter = self.token().and_then(Letter::of).ok_or(Error::Syntax)?;
        self.at += 1;
        self.mark(self.at - 1, Role::Write(Name::Letter(letter)));
        Ok(letter)
    }

    pub fn label(&mut self, role: Role) -> Result<Label> {
        let start = self.at;
        let tokens = self.take_while(2, Token::is_alphanumeric);
        let label = Label(*tokens.first().ok_or(Error::Syntax)?, tokens.get(1).copied());
        self.mark(start, role);
        Ok(label)
    }
}
