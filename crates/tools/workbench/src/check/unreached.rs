//! Remarks written without `REM` where the machine never reads them: a heading such as
//! `299 : * COLLISION *`, or words after a `RETURN`.

use typein_listing::{Diagnostic, OutlineLine, Severity, Span, Target, Token, TokenKind};

use super::{Subject, is_keyword};

/// After these a line does not run on into the next, unless they follow an `IF` or an `ON`.
const DEPARTURES: [&str; 4] = ["GOTO", "RETURN", "END", "RUN"];

/// The error as a warning, if it is in such a remark.
pub(super) fn explain(
    subject: &Subject,
    line: &OutlineLine,
    error: &Diagnostic,
) -> Option<Diagnostic> {
    let help = if is_heading(subject, line) && !is_reached(subject, line) {
        "no run reaches this line; if it is a heading, start it with REM"
    } else if follows_a_departure(subject, line, error.span?) {
        "no run reaches this; if it is a remark, start it with REM"
    } else {
        return None;
    };
    Some(Diagnostic { severity: Severity::Warning, ..error.clone() }.help(help))
}

fn follows_a_departure(subject: &Subject, line: &OutlineLine, at: Span) -> bool {
    let before = line.tokens.iter().take_while(|token| token.span.end <= at.start);
    before
        .take_while(|token| !is_keyword(token, &["IF", "ON"]))
        .skip_while(|token| !is_keyword(token, &["GOTO", "RETURN", "END"]))
        .any(|token| subject.source(token.span) == ":")
}

fn is_heading(subject: &Subject, line: &OutlineLine) -> bool {
    matches!(&line.tokens[..], [colon, mark, ..]
        if subject.source(colon.span) == ":" && subject.source(mark.span).starts_with(['*', '-', '=']))
}

/// Errs on the side of yes: only data, remarks and headings are looked past.
fn is_reached(subject: &Subject, line: &OutlineLine) -> bool {
    let is_idle = |line: &OutlineLine| {
        let is_text = |token: &Token| {
            matches!(token.kind, TokenKind::Data | TokenKind::Remark)
                || is_keyword(token, &["DATA", "REM"])
                || subject.source(token.span) == ":"
        };
        is_heading(subject, line) || line.tokens.iter().all(is_text)
    };
    let above = subject.outline.lines.iter().filter(|other| other.number < line.number);
    let Some(above) = above.filter(|other| !is_idle(other)).max_by_key(|other| other.number) else {
        return true;
    };
    let mut always = above.tokens.iter().take_while(|token| !is_keyword(token, &["IF", "ON"]));
    let lands_between = |token: &Token| {
        matches!(token.kind, TokenKind::Jump(Target::Line(target))
            if above.number < target && target <= line.number)
    };
    !always.any(|token| is_keyword(token, &DEPARTURES))
        || subject.outline.tokens().any(lands_between)
}
