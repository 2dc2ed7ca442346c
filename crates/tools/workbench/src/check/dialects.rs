//! Statements of other BASICs, which listings bring with them from other machines.

use typein_listing::{Diagnostic, OutlineLine, Span, code};

use super::Subject;

/// Words that start a statement elsewhere, and where.
const FOREIGN_WORDS: [(&str, &str); 2] = [
    (
        "BOX CHAR COLOR DCLOSE DLOAD DO DOPEN DSAVE FAST GETKEY GRAPHIC LOOP MOVSPR PAINT SCNCLR \
         SLOW SPRITE TRAP VOL",
        "the BASIC of the Plus/4 and the C128",
    ),
    (
        "CLEAR CLS DEFINT ELSE HOME HTAB LOCATE RANDOMIZE SWAP VTAB WEND WHILE",
        "other machines' BASICs",
    ),
];

/// The error with that cause, if the statement that has it starts with such a word.
pub(super) fn explain(
    subject: &Subject,
    line: &OutlineLine,
    error: &Diagnostic,
) -> Option<Diagnostic> {
    let (span, word) = subject.first_word(line, error).or_else(|| stray_else(subject, line))?;
    let is_it = |known: &str| known.eq_ignore_ascii_case(word);
    let (_, home) = FOREIGN_WORDS.iter().find(|(words, _)| words.split_whitespace().any(is_it))?;
    let title = subject.platform.title();
    let message = format!("the {title} has no statement {}", word.to_ascii_uppercase());
    Some(Diagnostic::error(code::SYNTAX, message).at(span).help(format!("it belongs to {home}")))
}

/// An `ELSE` comes within a statement, where the machine takes it for a name.
fn stray_else<'a>(subject: &Subject<'a>, line: &OutlineLine) -> Option<(Span, &'a str)> {
    let mut words = subject.words(line).map(|span| (span, subject.source(span)));
    words.find(|(_, word)| subject.is_numbered() && word.eq_ignore_ascii_case("ELSE"))
}
