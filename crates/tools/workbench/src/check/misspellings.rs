//! Keywords with a letter missing, added or wrong, which the machine takes for names.

use typein_listing::{Diagnostic, OutlineLine, Span, TokenKind, closest, code};

use super::{Subject, is_keyword};

/// Of any numbered BASIC here; the machine itself says whether a repair suits it.
const STATEMENTS: &str = "PRINT INPUT GOTO GOSUB RETURN NEXT POKE READ DATA RESTORE STOP OPEN CLOSE \
    LOAD SAVE WAIT BEEP BORDER BRIGHT CIRCLE CLEAR DRAW FLASH INVERSE OVER PAPER PAUSE PLOT \
    RANDOMIZE";
const FUNCTIONS: [&str; 7] = ["CHR$", "STR$", "MID$", "LEFT$", "RIGHT$", "PEEK", "INKEY$"];
const SPECTRUM_FUNCTIONS: [&str; 10] =
    ["PI", "RND", "INT", "ABS", "SGN", "SQR", "SIN", "COS", "TAN", "PEEK"];
/// Their bracket is part of the keyword.
const BRACKETED: [&str; 2] = ["TAB", "SPC"];

/// The error with the keyword that its statement should start with, if that mends it.
pub(super) fn explain(
    subject: &Subject,
    line: &OutlineLine,
    error: &Diagnostic,
) -> Option<Diagnostic> {
    let (span, word) = subject.first_word(line, error)?;
    let meant = closest(word, STATEMENTS.split_whitespace())?;
    let meant = if word.contains(char::is_uppercase) { meant.into() } else { meant.to_lowercase() };
    subject.repaired(line, span, &meant)?;
    let message = format!("`{word}` is no keyword");
    Some(Diagnostic::error(error.code, message).at(span).suggest(&meant))
}

/// What a name that is never set may have been meant for.
pub(super) fn of_a_name(subject: &Subject, name: Span) -> Option<String> {
    let spelling = subject.source(name).trim().to_ascii_uppercase();
    if spelling.starts_with("ELSE") {
        Some("this BASIC has no ELSE".to_owned())
    } else if BRACKETED.contains(&&*spelling) {
        Some(format!("did you mean `{spelling}(`, with no space before the bracket?"))
    } else {
        let meant =
            closest(&spelling, FUNCTIONS).filter(|meant| spelling.starts_with(&meant[..2]))?;
        Some(format!("did you mean `{meant}`?"))
    }
}

/// What a calculator's letter that is never set may have been meant for, as forums spell things.
pub(super) fn of_a_letter(subject: &Subject, letter: Span) -> Option<&'static str> {
    let (before, rest) = subject.text.split_at_checked(letter.start)?;
    let is_digit = |c: char| c.is_ascii_digit();
    let exponent = rest.strip_prefix('E').map(|rest| rest.trim_start_matches(['-', '~', '⁻']));
    let name = &rest[..rest.bytes().take_while(u8::is_ascii_uppercase).count()];
    let is_stored = |arrow| subject.text.contains(&format!("{arrow}{name}"));
    if before.ends_with(is_digit) && exponent.is_some_and(|digits| digits.starts_with(is_digit)) {
        Some("for a power of ten, write `ᴇ` or `|E`")
    } else if name == "STO" && rest[name.len()..].starts_with(['>', '▶', '→']) {
        Some("to store, write `→` or `->`")
    } else if name.len() > 1 && name.starts_with('L') && ["→", "->"].into_iter().any(is_stored) {
        Some("a list is read with `ʟ` or `|L` before its name")
    } else {
        None
    }
}

/// On the Spectrum a keyword within quotes is only letters, which `VAL` takes for a variable.
pub(super) fn in_val_strings(subject: &Subject) -> Vec<Diagnostic> {
    let pairs = subject.sound_lines().flat_map(|line| line.tokens.windows(2));
    let strings =
        pairs.filter(|pair| is_keyword(&pair[0], &["VAL"]) && pair[1].kind == TokenKind::String);
    let warning = |string: Span| {
        let mut words = subject.source(string).split(|c: char| !c.is_alphabetic() && c != '{');
        let word = words.find(|word| SPECTRUM_FUNCTIONS.contains(word))?;
        let message = format!("within quotes, `{word}` is read as a variable");
        let help = format!("for the keyword, write `\\{{{word}}}`");
        Some(Diagnostic::warning(code::SPELLING, message).at(string).help(help))
    };
    let mut found: Vec<_> = strings.filter_map(|pair| warning(pair[1].span)).collect();
    // Only a machine that evaluates the string has `PI` as a word.
    let has_pi =
        || subject.outline_of("1 PRINT PI".into()).tokens().any(|it| is_keyword(it, &["PI"]));
    if !found.is_empty() && !has_pi() {
        found.clear();
    }
    found
}
