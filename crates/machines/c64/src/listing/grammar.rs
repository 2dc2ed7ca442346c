//! What the interpreter's decoder says of a row, for the reader to join rows by.

use typein_listing::{Fragment, Grammar, Parse, Syntax, Tail};

use super::lines::Tokenised;
use super::outline::check;
use crate::basic::token::{self, Region, Regions};

pub const GRAMMAR: Grammar = Grammar { opens, parse };

/// No keyword is longer, however it is spelled.
const FIRST_WORD: usize = 10;

fn opens(text: &str) -> bool {
    let after_name = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
    let after_name = after_name.trim_start_matches(['$', '%']).trim_start();
    let is_assignment = text.starts_with(|first: char| first.is_ascii_alphabetic())
        && (after_name.starts_with('=') || after_name.starts_with('(') && text.contains('='));
    let start = Fragment::of(&text[..text.floor_char_boundary(FIRST_WORD)]);
    let first = Tokenised::new(&start, false).stored.first().map(|stored| stored.byte);
    is_assignment || matches!(first, Some(token::END..=token::NEW | token::GO | b':'))
}

fn parse(text: &str) -> Parse {
    let body = Fragment::of(text);
    let line = Tokenised::new(&body, super::brackets::are_shown_by(text));
    let (mut regions, mut last_statement, mut statement) = (Regions::default(), 0, None);
    let mut last = None;
    for (index, stored) in line.stored.iter().enumerate().filter(|(_, it)| it.byte != b' ') {
        let is_code = regions.pass(stored.byte) == Region::Code;
        (statement, last) = (statement.or(Some(stored.byte)), Some(stored.byte));
        if is_code && stored.byte == b':' {
            (last_statement, statement) = (line.span(index..index + 1).end, None);
        }
    }
    let tail = match regions.current() {
        Region::Code => Tail::Code,
        _ if statement == Some(token::REM) => Tail::Remark,
        Region::String => Tail::String,
        Region::Remark => Tail::Remark,
        Region::Data => Tail::Data,
    };
    let mut problems = Vec::new();
    check(&line, &mut problems);
    let error = problems.iter().find(|problem| problem.is_error()).and_then(|error| error.span);
    // The machine takes a jump with no number for one to line 0, which nobody means.
    let is_bare = matches!(last, Some(token::THEN | token::GOTO | token::GOSUB))
        || last == Some(b',') && statement == Some(token::ON);
    let end = (is_bare && tail == Tail::Code).then_some(text.len());
    Parse { syntax: Syntax::of(text, error.map(|span| span.start).or(end)), tail, last_statement }
}
