//! What the tokens so far say about how the next is spelt.

use crate::basic::decode;
use crate::basic::memory::Name;
use crate::token::Token;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Quote {
    #[default]
    Outside,
    /// Read letter by letter.
    Text,
    /// A string that will be evaluated, and so is read as code.
    Formula,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Naming {
    #[default]
    No,
    /// A variable comes next. If it starts with a letter, it is a list without its `ʟ`.
    Destination,
    /// A list's name comes next.
    ListStart,
    /// Within a list's name, which a word may follow at once.
    List,
    /// In a label or a program's name.
    Closed,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Preceding {
    pub quote: Quote,
    pub naming: Naming,
    /// The statement's first token; `None` at its start.
    pub head: Option<Token>,
    pub previous: Option<Token>,
}

impl Preceding {
    /// `is_formula` says whether a string that opens here is stored to an equation.
    #[must_use]
    pub fn after(self, token: Token, is_formula: impl FnOnce() -> bool) -> Self {
        let previous = self.previous.map_or("", Token::word);
        let head = self.head.unwrap_or(token);
        let quote = match (self.quote, token) {
            (Quote::Outside, Token::COLON) => return Self::default(),
            (Quote::Outside, Token::QUOTE) => {
                let is_evaluated = matches!(previous, "expr(" | "String▶Equ(") || is_formula();
                if is_evaluated { Quote::Formula } else { Quote::Text }
            }
            (_, Token::QUOTE | Token::STORE) => Quote::Outside,
            (quote, _) => quote,
        };
        if previous == "DelVar " && Name::of(token).is_some() {
            return Self::default();
        }
        let names_lists =
            |command: Token| matches!(command.word(), "SetUpEditor " | "Archive " | "UnArchive ");
        let naming = match (self.naming, token.word()) {
            _ if quote == Quote::Text => Naming::No,
            (_, "ʟ") => Naming::ListStart,
            (_, "Lbl " | "Goto " | "prgm") => Naming::Closed,
            (_, "→") => Naming::Destination,
            (_, word) if names_lists(head) && (word == "," || token == head) => Naming::Destination,
            _ if !token.is_alphanumeric() => Naming::No,
            (Naming::Destination | Naming::ListStart, _) => Naming::List,
            (naming, _) => naming,
        };
        Self { quote, naming, head: Some(head), previous: Some(token) }
    }

    /// Whether a minus sign here can only be a negation.
    pub fn expects_operand(self) -> bool {
        self.previous.is_none_or(|previous| {
            decode::is_operator(previous)
                || previous.word().ends_with(['(', ' ', ',', '{', '[', '⁻', 'ᴇ'])
                || (previous == Token::QUOTE && self.quote == Quote::Formula)
        })
    }
}
