//! Names that hold a keyword, which the C64 finds wherever it stands: `SCORE` is `SC OR E`.

use typein_listing::{Diagnostic, OutlineLine, Span, Token, TokenKind};

use super::variables::Variables;
use super::{Subject, is_keyword};

const HIDDEN_KEYWORD: &str = "hidden-keyword";

/// Keywords that a name may follow without a space.
const LEADERS: [&str; 14] = [
    "FOR", "IF", "LET", "PRINT", "INPUT", "READ", "GET", "DIM", "NEXT", "POKE", "ON", "THEN", "TO",
    "STEP",
];

/// A name is no longer than this, in tokens.
const LONGEST_NAME: usize = 8;

/// The error as a hidden keyword, if the line is sound with a plain name in that place.
pub(super) fn explain(
    subject: &Subject,
    line: &OutlineLine,
    error: &Diagnostic,
) -> Option<Diagnostic> {
    let at = error.span.filter(|_| subject.is_numbered())?;
    let words = words(subject, line);
    // `IFSCORE` hides the keyword in `SCORE`, but `FORM` in itself.
    let readings = words.iter().flat_map(|word| {
        let after_leader = word.get(1..).filter(|_| is_keyword(&word[0], &LEADERS));
        after_leader.into_iter().chain([*word])
    });
    let name = readings
        .filter(|name| name.len() > 1 && name[0].span.start <= at.start && !is_crunched(name))
        .find(|name| is_sound_without(subject, line, span(name)))?;
    let finding = describe(subject, name)?;
    if is_keyword(&name[0], &["FOR", "IF"]) {
        // It may as well be an unfinished statement.
        return Some(error.clone().help(format!("if a name is meant: {}", finding.message)));
    }
    Some(Diagnostic { severity: error.severity, ..finding })
}

/// Names that the machine takes for an expression without complaint, as in `PRINT SCORE`.
pub(super) fn in_sound_lines(subject: &Subject, variables: &Variables) -> Vec<Diagnostic> {
    let is_stray = |token: &Token| match &token.kind {
        TokenKind::Variable { key, .. } => Some(!variables.is_set(key)),
        _ => None,
    };
    (subject.sound_lines().filter(|_| subject.is_numbered()))
        .flat_map(|line| words(subject, line))
        .filter(|word| is_stray(&word[0]) == Some(true) && !is_crunched(word))
        .filter(|word| word.iter().filter_map(is_stray).all(|is_stray| is_stray))
        .filter(|word| !subject.source(span(word)).contains(char::is_numeric))
        .filter_map(|word| describe(subject, word))
        .collect()
}

/// Whether it reads as code written without spaces, rather than as one name.
fn is_crunched(word: &[Token]) -> bool {
    word.len() > LONGEST_NAME
        || word.iter().any(|token| {
            is_keyword(token, &["THEN", "GOTO", "GOSUB"])
                || matches!(token.kind, TokenKind::Jump(_))
        })
}

/// The runs of two or more tokens that make one word on the page.
fn words<'a>(subject: &Subject, line: &'a OutlineLine) -> Vec<&'a [Token]> {
    let joins = |one: &Token, next: &Token| {
        one.span.end == next.span.start
            && subject.source(one.span).ends_with(|c: char| c.is_ascii_alphanumeric())
            && subject
                .source(next.span)
                .starts_with(|c: char| c.is_ascii_alphanumeric() || c == '$')
    };
    line.tokens.chunk_by(joins).filter(|word| word.len() > 1).collect()
}

fn span(word: &[Token]) -> Span {
    word.iter().fold(word[0].span, |span, token| span.to(token.span))
}

/// Whether the line has no error once every use of the name is replaced.
fn is_sound_without(subject: &Subject, line: &OutlineLine, name: Span) -> bool {
    let name = subject.source(name).trim_end_matches(['$', '%', '(']);
    let plain = if name.starts_with(char::is_lowercase) { "q" } else { "Q" };
    name.starts_with(char::is_alphabetic)
        && subject
            .repaired(line, line.span, &subject.source(line.span).replace(name, plain))
            .is_some()
}

fn describe(subject: &Subject, name: &[Token]) -> Option<Diagnostic> {
    let keyword = name.iter().find_map(|token| match token.kind {
        TokenKind::Keyword(keyword) => Some(keyword),
        _ => None,
    })?;
    let parts: Vec<_> = name.iter().map(|token| subject.source(token.span)).collect();
    let message = format!("the name `{}` holds the keyword {keyword}", parts.concat());
    let help = format!("the machine reads it as `{}`; choose another name", parts.join(" "));
    Some(Diagnostic::warning(HIDDEN_KEYWORD, message).at(span(name)).help(help))
}
