//! Names and labels that differ only by O and 0, or l, I and 1.

use typein_listing::code::LOOK_ALIKE;
use typein_listing::{Diagnostic, Token, TokenKind};

use super::Subject;

/// The same for any two names that differ only in look-alike characters.
pub(super) fn shape(text: &str) -> String {
    text.chars().map(|c| as_digit(c).unwrap_or(c)).collect()
}

/// The number that this is, if its letters are all digits in disguise.
pub(super) fn as_number(text: &str) -> Option<String> {
    let number: Option<String> = text.chars().map(as_digit).collect();
    number.filter(|number| number != text)
}

fn as_digit(c: char) -> Option<char> {
    match c {
        'O' | 'o' => Some('0'),
        'l' | 'L' | 'I' | 'i' => Some('1'),
        _ => c.is_ascii_digit().then_some(c),
    }
}

/// Where a calculator takes `I0` or `1O` for a product. Nobody writes one so, as they do `2I`.
pub(super) fn in_products(subject: &Subject) -> Vec<Diagnostic> {
    let is_number = |token: &Token| {
        token.kind == TokenKind::Number && subject.source(token.span).starts_with(char::is_numeric)
    };
    let is_letter = |token: &Token| {
        matches!(token.kind, TokenKind::Variable { .. })
            && matches!(subject.source(token.span), "I" | "O")
    };
    let joins = |one: &Token, next: &Token| {
        one.span.end == next.span.start
            && [one, next].iter().all(|token| is_number(token) || is_letter(token))
    };
    let is_odd =
        |pair: &[Token]| is_number(&pair[1]) || matches!(subject.source(pair[0].span), "0" | "1");
    (subject.sound_lines().filter(|_| !subject.is_numbered()))
        .flat_map(|line| line.tokens.chunk_by(joins))
        .filter(|word| word.windows(2).any(is_odd))
        .map(|word| word[0].span.to(word[word.len() - 1].span))
        .map(|word| {
            let typed = subject.source(word);
            let message = format!("`{typed}` has a letter among its digits");
            Diagnostic::warning(LOOK_ALIKE, message).at(word).suggest(&shape(typed))
        })
        .collect()
}
