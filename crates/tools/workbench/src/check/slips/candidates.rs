//! What each character of a line may have been misread for.

use typein_listing::{Edit, Span, Token, TokenKind, digit_like};

use crate::check::is_keyword;

/// In capitals. A letter that is misread for a digit is in [`digit_like`].
const CONFUSIONS: [(&str, &str); 13] = [
    ("0", "O"),
    ("1", "I"),
    ("1", "L"),
    ("2", "Z"),
    ("5", "S"),
    ("8", "B"),
    ("l", "I"),
    ("S", "$"),
    ("5", "$"),
    ("M", "RN"),
    ("RN", "M"),
    (";", ":"),
    (":", ";"),
];

/// Each is one change, or those that make a number of a run of letters. Strings and remarks have none.
pub(super) fn of(text: &str, tokens: &[Token], has_small_names: bool) -> Vec<Vec<Edit>> {
    let within = |at: usize, kinds: &[TokenKind]| {
        tokens.iter().any(|token| kinds.contains(&token.kind) && token.span.range().contains(&at))
    };
    let (mut all, mut run) = (Vec::new(), Vec::new());
    for (at, typed) in text.char_indices().chain([(text.len(), '\n')]) {
        let is_text = within(at, &[TokenKind::String, TokenKind::Remark]);
        let (before, rest) = text.split_at(at);
        let digit = digit_like(typed).filter(|_| !is_text);
        if let Some(digit) = digit.filter(|_| !typed.is_ascii_digit()) {
            let edit = Edit::new(Span::new(at, at + typed.len_utf8()), digit.to_string());
            run.push(edit.clone());
            all.push(vec![edit]);
        } else if digit.is_none() {
            all.extend(Some(std::mem::take(&mut run)).filter(|run| run.len() > 1));
        }
        let is_digit = |c: char| c.is_ascii_digit();
        if typed == ' ' && !is_text && before.ends_with(is_digit) && rest[1..].starts_with(is_digit)
        {
            all.push(vec![Edit::new(Span::new(at, at + 1), "")]);
        }
        if is_text || within(at, &[TokenKind::Data]) {
            continue;
        }
        for (seen, meant) in CONFUSIONS {
            let Some(found) = rest.get(..seen.len()) else { continue };
            let is_in_list = || {
                tokens.iter().any(|it| {
                    it.span.start < at && is_keyword(it, &["PRINT", "PRINT#", "INPUT", "LPRINT"])
                })
            };
            if seen == ":" && (found != seen || !is_in_list()) {
                continue;
            }
            if found == seen || seen != "l" && found.eq_ignore_ascii_case(seen) {
                let after = &rest[seen.len()..];
                let is_small = is_small(before, after).unwrap_or(has_small_names);
                let meant = if is_small { meant.to_ascii_lowercase() } else { meant.to_owned() };
                all.push(vec![Edit::new(Span::new(at, at + seen.len()), meant)]);
            }
        }
    }
    all
}

/// Whether the letters of the word around a place are small. An `l` may be anything.
fn is_small(before: &str, after: &str) -> Option<bool> {
    let word = before.chars().rev().take_while(char::is_ascii_alphanumeric);
    let mut word = word.chain(after.chars().take_while(char::is_ascii_alphanumeric));
    word.find(|&c| c.is_alphabetic() && c != 'l').map(char::is_lowercase)
}

pub(super) fn difference(typed: &str, meant: &str) -> String {
    let name = |c: &str| match c.chars().next() {
        Some(digit) if digit.is_numeric() => format!("the digit {c}"),
        Some(letter) if letter.is_alphabetic() => format!("the letter {c}"),
        _ => format!("`{c}`"),
    };
    format!("with {} for {}", name(meant), name(typed))
}
