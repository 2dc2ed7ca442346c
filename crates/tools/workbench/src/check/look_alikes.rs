//! O typed for 0, l or I for 1, and the reverse.

use typein_listing::code::LOOK_ALIKE;
use typein_listing::{Diagnostic, OutlineLine, Severity, Span, Target, Token, TokenKind};

use super::Subject;
use super::variables::Variables;

/// So many characters of a line are tried, those nearest to the error first.
const MOST_TRIED: usize = 24;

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

/// What a character may have been typed for, in a line whose letters are mostly of one case.
fn alternatives(c: char, lower_case: bool) -> &'static [&'static str] {
    match (c, lower_case) {
        ('O' | 'o', _) => &["0"],
        ('0', true) => &["o", "O"],
        ('0', false) => &["O", "o"],
        ('1', true) => &["i", "l", "I"],
        ('1', false) => &["I", "L", "l"],
        ('l', true) => &["1", "i", "I"],
        ('l', false) => &["1", "I"],
        ('I' | 'i', _) => &["1", "l"],
        _ => &[],
    }
}

/// The error as a look-alike slip, if changing one character mends the line.
pub(super) fn explain(
    subject: &Subject,
    variables: &mut Variables,
    line: &OutlineLine,
    error: &Diagnostic,
) -> Option<Diagnostic> {
    let at = error.span?;
    let is_text = |token: &&Token| matches!(token.kind, TokenKind::String | TokenKind::Remark);
    let texts: Vec<_> = line.tokens.iter().filter(is_text).map(|token| token.span).collect();
    let code = (subject.source(line.span).char_indices())
        .map(|(offset, c)| (line.span.start + offset, c))
        .filter(|(start, _)| !texts.iter().any(|text| text.range().contains(start)));
    let case = |(_, c): (usize, char)| i32::from(c.is_lowercase()) - i32::from(c.is_uppercase());
    let lower_case = code.clone().map(case).sum::<i32>() > 0;
    let mut suspects: Vec<_> =
        code.filter(|&(_, c)| !alternatives(c, lower_case).is_empty()).collect();
    suspects.sort_by_key(|(start, _)| start.abs_diff(at.start));

    let repairs = suspects.into_iter().take(MOST_TRIED).flat_map(|(start, typed)| {
        alternatives(typed, lower_case)
            .iter()
            .map(move |&meant| (Span::new(start, start + 1), meant))
    });
    let (slip, meant, token, repaired) = repairs.into_iter().find_map(|(slip, meant)| {
        let repaired = subject.repaired(line, slip, meant)?;
        let token = believable_token(subject, variables, &repaired, slip.start - line.span.start)?;
        Some((
            slip,
            meant,
            Span::new(line.span.start + token.start, line.span.start + token.end),
            repaired,
        ))
    })?;
    for token in &repaired.tokens {
        if let TokenKind::Variable { key, .. } = &token.kind {
            variables.excuse(key);
        }
    }
    let (before, after) = (Span::new(token.start, slip.start), Span::new(slip.end, token.end));
    let word = [subject.source(before), meant, subject.source(after)].concat();
    let help =
        format!("did you mean `{}`, {}?", word.trim(), difference(subject.source(slip), meant));
    Some(Diagnostic { code: LOOK_ALIKE, ..error.clone() }.at(slip).help(help))
}

/// The token that a repair changed, unless that made it a name or a line that the program lacks.
fn believable_token(
    subject: &Subject,
    variables: &Variables,
    repaired: &OutlineLine,
    offset: usize,
) -> Option<Span> {
    if let Some(number) = repaired.number_span.filter(|span| span.range().contains(&offset)) {
        return Some(number);
    }
    let mut tokens =
        repaired.tokens.iter().filter(|token| token.kind != TokenKind::Jump(Target::Computed));
    let token = tokens.find(|token| token.span.range().contains(&offset))?;
    let is_repeated =
        || repaired.tokens.iter().filter(|other| same_variable(other, token)).count() > 1;
    let is_believable = match &token.kind {
        TokenKind::Variable { key, .. } => {
            variables.is_used(key, token.span.range().len()) || is_repeated()
        }
        TokenKind::Jump(Target::Line(number)) => subject.has_line(*number),
        TokenKind::Remark | TokenKind::Data | TokenKind::String => false,
        _ => true,
    };
    is_believable.then_some(token.span)
}

fn same_variable(one: &Token, other: &Token) -> bool {
    one.span.range().len() == other.span.range().len()
        && matches!((&one.kind, &other.kind),
        (TokenKind::Variable { key, .. }, TokenKind::Variable { key: other, .. }) if key == other)
}

fn difference(typed: &str, meant: &str) -> String {
    let kind = |c: &str| if c.starts_with(char::is_numeric) { "digit" } else { "letter" };
    format!("with the {} {meant} for the {} {typed}", kind(meant), kind(typed))
}

/// Letters within numbers that the machine takes without complaint: in a line's number, after a
/// jump, in `PRINT` and in `DATA`.
pub(super) fn in_numbers(subject: &Subject) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for line in subject.sound_lines().filter(|_| subject.is_numbered()) {
        let own_number = line.number_span.and_then(|digits| {
            let word = with_letters(subject, digits)?;
            let rest = &subject.text[word.end..];
            let starts_statement = rest.trim_start_matches(' ').starts_with(char::is_alphabetic);
            (rest.starts_with(' ') && starts_statement).then_some(word)
        });
        let within =
            line.tokens.windows(2).filter_map(|pair| match (&pair[0].kind, &pair[1].kind) {
                (
                    TokenKind::Number | TokenKind::Jump(Target::Line(_)),
                    TokenKind::Variable { .. },
                ) => with_letters(subject, pair[0].span).filter(|word| word.covers(pair[1].span)),
                _ => None,
            });
        let data = line.tokens.iter().filter(|token| token.kind == TokenKind::Data);
        let words = own_number.into_iter().chain(within);
        found.extend(words.chain(data.flat_map(|data| in_data(subject, data.span))).map(|word| {
            // The machine reads a jump only as far as its digits go.
            let fails = line.tokens.iter().any(|token| {
                matches!(token.kind, TokenKind::Jump(Target::Line(number))
                    if word.covers(token.span) && !subject.has_line(number))
            });
            among_digits(subject, word, if fails { Severity::Error } else { Severity::Warning })
        }));
    }
    found
}

/// Where a calculator takes `I0` or `1O` for a product. Nobody writes one so, as they do `2I`.
pub(super) fn in_products(subject: &Subject) -> Vec<Diagnostic> {
    let is_number = |token: &Token| token.kind == TokenKind::Number;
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
        .map(|word| among_digits(subject, word, Severity::Warning))
        .collect()
}

fn among_digits(subject: &Subject, word: Span, severity: Severity) -> Diagnostic {
    let typed = subject.source(word);
    let finding = Diagnostic::error(LOOK_ALIKE, format!("`{typed}` has a letter among its digits"));
    Diagnostic { severity, ..finding }.at(word).help(format!("did you mean `{}`?", shape(typed)))
}

/// These digits with the look-alikes and digits that follow them, if any do.
fn with_letters(subject: &Subject, digits: Span) -> Option<Span> {
    let rest = subject.text.get(digits.end..)?;
    let length = rest.chars().map_while(as_digit).count();
    (length > 0 && digits.end > digits.start).then(|| Span::new(digits.start, digits.end + length))
}

/// The items that would be numbers but for a look-alike, in a list that is otherwise of numbers.
fn in_data(subject: &Subject, data: Span) -> Vec<Span> {
    let (mut start, mut numbers) = (data.start, 0);
    let mut suspects = Vec::new();
    for item in subject.source(data).split(',') {
        let word = item.trim();
        let at = start + item.len() - item.trim_start().len();
        start += item.len() + 1;
        if word.is_empty() || word.parse::<f64>().is_ok() {
            numbers += 1;
        } else if shape(word).parse::<f64>().is_ok() && !word.contains('L') {
            suspects.push(Span::new(at, at + word.len()));
        } else {
            return Vec::new();
        }
    }
    if numbers < suspects.len() {
        suspects.clear();
    }
    suspects
}
