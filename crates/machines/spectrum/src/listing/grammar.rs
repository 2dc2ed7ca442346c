//! What the syntax check says of a row, for the reader to join rows by.

use typein_listing::{Fragment, Grammar, Parse, Syntax, Tail};

use super::read::Dialect;
use crate::{Model, token};

pub const GRAMMAR: Grammar = Grammar { opens, parse };

/// Its BASIC has all of the Spectrum's.
const MODEL: Model = Model::Ts2068;

fn opens(text: &str) -> bool {
    let letters = |text: &'_ str| -> Vec<u8> {
        text.bytes()
            .filter(|&byte| byte != b' ')
            .take(9)
            .map(|byte| byte.to_ascii_uppercase())
            .collect()
    };
    let start = letters(text);
    let is_first = |(code, word): (u8, &str)| {
        let is_command = token::is_command(code) || code < token::RND;
        is_command && start.first() == word.as_bytes().first() && start.starts_with(&letters(word))
    };
    text.starts_with(':') || text.starts_with("\\{") || token::keywords(MODEL).any(is_first)
}

fn parse(text: &str) -> Parse {
    let read = Dialect::new([text].into_iter(), MODEL, false).read_line(&Fragment::of(text));
    let (mut tail, mut last_statement) = (Tail::Code, 0);
    for (&byte, origin) in read.tokenised.bytes.iter().zip(&read.tokenised.origins) {
        match (tail, byte) {
            (Tail::Code, b'"') => tail = Tail::String,
            (Tail::String, b'"') => tail = Tail::Code,
            (Tail::Code, token::REM) => tail = Tail::Remark,
            (Tail::Code, b':') => last_statement = origin.end,
            _ => {}
        }
    }
    let error = read.problem.filter(|_| read.stored.is_none()).and_then(|problem| problem.span);
    let last = read.tokenised.bytes.trim_ascii_end().last();
    let syntax = match tail {
        Tail::String => Syntax::Unfinished,
        Tail::Code if last == Some(&token::THEN) => Syntax::Unfinished,
        _ => Syntax::of(text, error.map(|span| span.start)),
    };
    Parse { syntax, tail, last_statement }
}
