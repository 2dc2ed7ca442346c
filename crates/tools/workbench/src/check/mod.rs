//! The proofreader: a machine's own verdict on each line, and the analyses that all share.

mod checksums;
mod dialects;
mod hidden_keywords;
mod jumps;
mod look_alikes;
mod misspellings;
mod report;
mod scanned;
mod subject;
mod unreached;
mod variables;

use std::collections::{HashMap, HashSet};

use typein_listing::{Diagnostic, OutlineLine, Platform, SourceFile, Span, Token, TokenKind, code};

pub use self::report::CheckReport;
use self::subject::Subject;
use self::variables::Variables;

/// Repairs are tried for so many errors, in lines of up to so many bytes. A listing with more is
/// for another machine.
const MOST_REPAIRS: usize = 100;
const MOST_REPAIRS_IN_A_LINE: usize = 3;
const LONGEST_LINE_REPAIRED: usize = 1000;

/// All that is wrong or doubtful in a text listing, in the order of the file.
pub fn check(platform: &dyn Platform, file: &SourceFile) -> Vec<Diagnostic> {
    let outline = platform.outline(file);
    let subject = Subject::new(platform, file, &outline);
    let mut variables = Variables::new(&subject);

    let mut found = explained_problems(&subject, &mut variables);
    found.extend(on_loading(platform, file, &found));

    // Each slip is reported once, by the analysis that knows most about it.
    let mut explained = look_alikes::in_numbers(&subject);
    explained.extend(look_alikes::in_products(&subject));
    explained.extend(misspellings::in_val_strings(&subject));
    explained.extend(hidden_keywords::in_sound_lines(&subject, &variables));
    let slips = found.iter().filter(|finding| finding.code == code::LOOK_ALIKE).chain(&explained);
    let bytes: HashSet<_> =
        slips.filter_map(|finding| finding.span).flat_map(Span::range).collect();
    let others = jumps::missing_targets(&subject).into_iter().chain(variables.warnings(&subject));
    found.extend(
        others.filter(|finding| finding.span.is_none_or(|span| !bytes.contains(&span.start))),
    );
    found.extend(explained);
    found.sort_by_key(|finding| finding.span.map(|span| span.start));
    found.into_iter().map(|finding| finding.in_file(file)).collect()
}

/// The machine's own problems, each error with its cause where an analysis can tell that.
fn explained_problems(subject: &Subject, variables: &mut Variables) -> Vec<Diagnostic> {
    let (mut repairs, mut errors_by_line) = (0, HashMap::new());
    let mut explain = |problem: &Diagnostic| {
        // The calculator's own reader already knows which word was meant.
        let has_suggestion = !subject.is_numbered()
            && problem.help.as_ref().is_some_and(|help| help.starts_with("did you"));
        let is_unexplained =
            problem.is_error() && problem.code != code::LOOK_ALIKE && !has_suggestion;
        let line = subject.line_at(problem.span.filter(|_| is_unexplained)?)?;
        let errors = errors_by_line.entry(line.span.start).or_insert(0);
        *errors += 1;
        if repairs == MOST_REPAIRS
            || *errors > MOST_REPAIRS_IN_A_LINE
            || line.span.range().len() > LONGEST_LINE_REPAIRED
        {
            return None;
        }
        repairs += 1;
        let mut mend = |line: &OutlineLine| {
            look_alikes::explain(subject, variables, line, problem)
                .or_else(|| scanned::explain(subject, variables, line, problem))
                .or_else(|| hidden_keywords::explain(subject, line, problem))
                .or_else(|| misspellings::explain(subject, line, problem))
        };
        dialects::explain(subject, line, problem)
            .or_else(|| mend(line))
            // A later statement may have a slip of its own.
            .or_else(|| mend(&subject.as_far_as(line, problem)?))
            .or_else(|| unreached::explain(subject, line, problem))
    };
    let problems = subject.outline.problems.iter();
    problems.map(|problem| explain(problem).unwrap_or_else(|| problem.clone())).collect()
}

/// What shows only when the lines are put together: their order, and whether they fit.
fn on_loading(platform: &dyn Platform, file: &SourceFile, known: &[Diagnostic]) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    let failure = platform.list(file, None, &mut found).err();
    found.extend(failure.filter(|_| !known.iter().any(Diagnostic::is_error)));
    let known: HashSet<_> = known.iter().map(|known| (known.code, known.span)).collect();
    found.retain(|new| new.code != code::LAYOUT && !known.contains(&(new.code, new.span)));
    found
}

fn is_keyword(token: &Token, words: &[&str]) -> bool {
    matches!(token.kind, TokenKind::Keyword(word) if words.contains(&word))
}
