//! What to tell the user about a line that cannot be stored.

use typein_listing::{Diagnostic, closest, code, plain_letter};

use crate::basic::decode::Problem;
use crate::{Model, token};

pub fn unknown_escape(escape: &str, model: Model) -> Diagnostic {
    let error =
        Diagnostic::error(code::SPELLING, format!("{escape} is no escape that typein knows"));
    let word = escape.trim_matches(['\\', '{', '}']).to_ascii_uppercase();
    match closest(&word, token::keywords(model).map(|(_, word)| word)) {
        Some(keyword) => error.help(format!("did you mean \\{{{keyword}}}?")),
        None => error.help("a code from 0 to 255 is written \\{16}, and a backslash \\\\"),
    }
}

/// An accent can be dropped, and nothing in a remark matters to the program.
pub fn foreign_character(character: char, is_in_remark: bool) -> Diagnostic {
    let message = format!("the Spectrum has no character {character:?}");
    match plain_letter(character).or(is_in_remark.then_some('?')) {
        Some(plain) => {
            Diagnostic::warning(code::SPELLING, format!("{message}, so {plain:?} was stored"))
        }
        None => Diagnostic::error(code::SPELLING, message)
            .help("write a code as \\{144}, or a graphic as \\a"),
    }
}

/// `rest` is the text from the mistake on.
pub fn syntax_error(problem: Problem, rest: &str, model: Model) -> Diagnostic {
    match problem {
        Problem::Expected(_)
            if rest.starts_with('@') && rest[1..].starts_with(char::is_alphabetic) =>
        {
            Diagnostic::error(code::SYNTAX, "there is no such label")
                .help("`@name:` makes one, in a listing that leaves out its line numbers")
        }
        Problem::Expected(what) => Diagnostic::error(code::SYNTAX, format!("expected {what}")),
        Problem::NoKeyword => {
            let error = Diagnostic::error(code::SYNTAX, "a statement must start with a keyword");
            let length = rest.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(rest.len());
            let (word, after) = rest.split_at(length);
            let commands = token::keywords(model).filter(|(code, _)| token::is_command(*code));
            match closest(&word.to_ascii_uppercase(), commands.map(|(_, word)| word)) {
                _ if word.parse::<u16>().is_ok() => error.help(format!("write GO TO {word}")),
                _ if after.trim_start_matches(['$', ' ']).starts_with('=') => {
                    error.help("an assignment needs LET")
                }
                _ if word.eq_ignore_ascii_case("END") => error.help("this BASIC has STOP instead"),
                Some(keyword) => error.help(format!("did you mean {keyword}?")),
                None => error,
            }
        }
        Problem::Mismatch { wants_string: true } => {
            Diagnostic::error(code::TYPE_MISMATCH, "this needs a string, and has a number")
        }
        Problem::Mismatch { wants_string: false } => {
            Diagnostic::error(code::TYPE_MISMATCH, "this needs a number, and has a string")
        }
        Problem::NumberTooBig => {
            Diagnostic::error(code::SYNTAX, "this number is too big for the machine")
        }
        Problem::TooDeep => Diagnostic::error(code::LIMIT, "these brackets are nested too deeply"),
        Problem::TooLong => {
            Diagnostic::error(code::LIMIT, "this line is longer than the machine's memory")
        }
        Problem::TooManyStatements => {
            Diagnostic::error(code::LIMIT, "a line may have at most 127 statements")
        }
    }
}
