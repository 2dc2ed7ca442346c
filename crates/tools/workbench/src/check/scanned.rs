//! Lines with several look-alikes at once, as a scanner leaves them: `F0R I=l T0 1O`.

use typein_listing::code::LOOK_ALIKE;
use typein_listing::{Diagnostic, OutlineLine, Span, TokenKind};

use super::Subject;
use super::look_alikes::as_number;
use super::variables::Variables;

/// So many words of a line are tried.
const MOST_TRIED: usize = 12;

/// The error as look-alikes, if the line is sound once all its words are mended.
pub(super) fn explain(
    subject: &Subject,
    variables: &Variables,
    line: &OutlineLine,
    error: &Diagnostic,
) -> Option<Diagnostic> {
    let mut text = subject.source(line.span).to_owned();
    let mut slips = Vec::new();
    let is_suspect = |word: &Span| {
        let word = subject.source(*word);
        word.contains(['0', '1']) && word.contains(char::is_alphabetic)
            || as_number(word).is_some()
                && !variables.is_set(&word.to_ascii_uppercase())
                && !variables.is_set(&word.to_ascii_lowercase())
                && !word.eq_ignore_ascii_case("I")
    };
    for word in subject.words(line).filter(is_suspect).take(MOST_TRIED) {
        let typed = subject.source(word);
        let Some(meant) = as_keyword(subject, typed).or_else(|| as_number(typed)) else { continue };
        text.replace_range(word.start - line.span.start..word.end - line.span.start, &meant);
        slips.push((word, format!("`{meant}` for `{typed}`")));
    }
    let (first, _) = slips.first()?;
    subject.repaired(line, line.span, &text)?;
    let changes: Vec<_> = slips.iter().map(|(_, change)| &**change).collect();
    let help = format!("did you mean {}?", changes.join(", and "));
    Some(Diagnostic { code: LOOK_ALIKE, ..error.clone() }.at(*first).help(help))
}

/// The word with letters for its digits, if that is one of the machine's keywords.
fn as_keyword(subject: &Subject, word: &str) -> Option<String> {
    let is_keyword = |text: &String| {
        let outline = subject.outline_of(format!("1 {text}"));
        let first = outline.tokens().next();
        first.is_some_and(|token| {
            matches!(token.kind, TokenKind::Keyword(_)) && token.span.range().len() == text.len()
        })
    };
    let in_its_case = |text: String| match word.contains(char::is_uppercase) {
        true => text,
        false => text.to_ascii_lowercase(),
    };
    let readings = ["I", "L"].map(|letter| word.replace('0', "O").replace('1', letter));
    readings.into_iter().map(in_its_case).find(is_keyword)
}
