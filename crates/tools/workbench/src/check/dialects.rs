//! Statements of other BASICs, which listings bring with them from other machines.

use typein_catalogue::dialect_of;
use typein_listing::{Diagnostic, OutlineLine, Span, code};

use super::Subject;

/// Those that many BASICs have.
const COMMON_WORDS: [&str; 4] = ["CLEAR", "CLS", "ELSE", "RANDOMIZE"];

/// The error with that cause, if the statement that has it starts with such a word.
pub(super) fn explain(
    subject: &Subject,
    line: &OutlineLine,
    error: &Diagnostic,
) -> Option<Diagnostic> {
    let (span, word) = subject.first_word(line, error).or_else(|| stray_else(subject, line))?;
    let is_common = COMMON_WORDS.iter().any(|known| known.eq_ignore_ascii_case(word));
    let home = dialect_of(word).or(is_common.then_some("other machines' BASICs"))?;
    let title = subject.platform.title();
    let message = format!("the {title} has no statement {}", word.to_ascii_uppercase());
    Some(Diagnostic::error(code::SYNTAX, message).at(span).help(format!("it belongs to {home}")))
}

/// An `ELSE` comes within a statement, where the machine takes it for a name.
fn stray_else<'a>(subject: &Subject<'a>, line: &OutlineLine) -> Option<(Span, &'a str)> {
    let mut words = subject.words(line).map(|span| (span, subject.source(span)));
    words.find(|(_, word)| subject.is_numbered() && word.eq_ignore_ascii_case("ELSE"))
}
