//! What shows in the way that a program goes: loops that never began, subroutines that never
//! return, conditions that never change, and statements that a string has swallowed.

use std::collections::{BTreeMap, HashSet};

use typein_listing::{Access, Diagnostic, Edit, OutlineLine, Span, Target, Token, TokenKind, code};

use super::{Subject, is_keyword};

const FLOW: &str = "flow";
const CONSTANT: &str = "constant";

const CALLS: [&str; 2] = ["GOSUB", "GO SUB"];
const DEPARTURES: [&str; 6] = ["GOTO", "GO TO", "RETURN", "END", "STOP", "RUN"];

/// So many open strings are looked into, since each is parsed again.
const MOST_OPEN_STRINGS: usize = 200;

pub(super) fn warnings(subject: &Subject) -> Vec<Diagnostic> {
    if !subject.is_numbered() {
        return Vec::new();
    }
    let mut found: Vec<_> =
        subject.sound_lines().flat_map(|line| conditions(subject, line)).collect();
    found.extend(lost_quotes(subject));
    // A line with an error may hold what seems to be missing.
    if !subject.faulty.contains(&true) {
        found.extend(loops_never_begun(subject));
        found.extend(subroutines_never_left(subject));
    }
    found
}

/// What follows `THEN` is a statement of its own.
fn statements<'a>(tokens: &'a [Token], text: &'a str) -> impl Iterator<Item = &'a [Token]> {
    let is_end = move |token: &Token| {
        text.get(token.span.range()) == Some(":") || is_keyword(token, &["THEN"])
    };
    tokens.split(is_end).filter(|statement| !statement.is_empty())
}

fn statements_with<'a>(
    subject: &Subject<'a>,
    word: &'static str,
) -> impl Iterator<Item = &'a [Token]> + use<'a> {
    let text = subject.text;
    let all = subject.outline.lines.iter().flat_map(move |line| statements(&line.tokens, text));
    all.filter(move |statement| is_keyword(&statement[0], &[word]))
}

fn key(token: &Token) -> Option<&str> {
    if let TokenKind::Variable { key, .. } = &token.kind { Some(key) } else { None }
}

/// The keys of the variables that `READ` sets.
pub(super) fn read_variables<'a>(subject: &Subject<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    let is_set =
        |token: &&Token| matches!(token.kind, TokenKind::Variable { access: Access::Write, .. });
    statements_with(subject, "READ").flatten().filter(is_set).filter_map(key)
}

fn loops_never_begun(subject: &Subject) -> Vec<Diagnostic> {
    let counters: HashSet<_> =
        statements_with(subject, "FOR").filter_map(|it| key(it.get(1)?)).collect();
    let is_stray = |next: &&[Token]| {
        counters.is_empty()
            || next.iter().filter_map(key).any(|counter| !counters.contains(counter))
    };
    let warning = |next: &[Token]| {
        let span = next[0].span.to(next[next.len() - 1].span);
        let warning =
            Diagnostic::warning(FLOW, format!("`{}` is a NEXT without FOR", subject.source(span)));
        warning.at(span).help("no FOR in the program begins that loop")
    };
    statements_with(subject, "NEXT").filter(is_stray).map(warning).collect()
}

/// A line as a place in the program.
struct Node {
    runs_on: bool,
    /// It has a `RETURN`, or a jump that may go anywhere.
    may_return: bool,
    jumps: Vec<usize>,
    calls: Vec<(usize, Span)>,
}

/// One that ends the program is meant so. But one that runs on into a part that others jump to,
/// and from which there is no way back, has lost its `RETURN`.
fn subroutines_never_left(subject: &Subject) -> Vec<Diagnostic> {
    let lines: BTreeMap<_, _> =
        subject.outline.lines.iter().map(|line| (line.number, line)).collect();
    let lines: Vec<_> = lines.into_values().collect();
    let nodes: Vec<_> = lines.iter().map(|line| node(subject, line, &lines)).collect();
    let (mut sources, mut first_jump) =
        (vec![Vec::new(); nodes.len() + 1], vec![usize::MAX; nodes.len() + 1]);
    for (index, node) in nodes.iter().enumerate() {
        node.jumps.iter().for_each(|&target| first_jump[target] = first_jump[target].min(index));
        let next = node.runs_on.then_some(index + 1);
        node.jumps.iter().copied().chain(next).for_each(|target| sources[target].push(index));
    }
    let mut returns = vec![false; nodes.len() + 1];
    let mut waiting: Vec<_> = (0..nodes.len()).filter(|&index| nodes[index].may_return).collect();
    while let Some(index) = waiting.pop() {
        if !std::mem::replace(&mut returns[index], true) {
            waiting.extend(&sources[index]);
        }
    }
    let calls: BTreeMap<_, _> =
        nodes.iter().rev().flat_map(|node| node.calls.iter().copied()).collect();
    let warning = |(start, call): (usize, Span)| {
        let mut way = (start + 1..nodes.len()).take_while(|&index| nodes[index - 1].runs_on);
        let entered = way.find(|&index| first_jump[index] < start)?;
        let message =
            format!("the subroutine at line {} never comes to a RETURN", lines[start].number);
        let help = format!(
            "it runs on into line {}; is a RETURN missing before that?",
            lines[entered].number
        );
        Some(Diagnostic::warning(FLOW, message).at(call).help(help))
    };
    calls
        .into_iter()
        .filter(|&(start, _)| !returns[start])
        .take(MOST_OPEN_STRINGS)
        .filter_map(warning)
        .collect()
}

fn node(subject: &Subject, line: &OutlineLine, lines: &[&OutlineLine]) -> Node {
    let mut node = Node { runs_on: true, may_return: false, jumps: Vec::new(), calls: Vec::new() };
    let mut is_conditional = false;
    for statement in statements(&line.tokens, subject.text) {
        is_conditional |= is_keyword(&statement[0], &["IF"]);
        node.runs_on &= is_conditional || !is_keyword(&statement[0], &DEPARTURES);
        node.may_return |= is_keyword(&statement[0], &["RETURN"]);
        let is_call = statement.iter().any(|token| is_keyword(token, &CALLS));
        for token in statement.iter().filter(|_| !is_keyword(&statement[0], &["RESTORE", "LIST"])) {
            let place = |number: u32| lines.partition_point(|line| line.number < number);
            match token.kind {
                TokenKind::Jump(Target::Line(number) | Target::LineOrNext(number)) if is_call => {
                    node.calls.push((place(number), token.span));
                }
                TokenKind::Jump(Target::Line(number) | Target::LineOrNext(number)) => {
                    node.jumps.push(place(number))
                }
                TokenKind::Jump(_) => node.may_return |= !is_call,
                _ => {}
            }
        }
    }
    node
}

/// The parts of a line's conditions between `AND` and `OR`, without the brackets around them.
fn comparisons<'a>(
    tokens: &'a [Token],
    text: &'a str,
) -> impl Iterator<Item = (Vec<&'a str>, Span)> {
    let conditions =
        statements(tokens, text).filter(|statement| is_keyword(&statement[0], &["IF"]));
    let parts =
        conditions.flat_map(|it| it[1..].split(|token| is_keyword(token, &["AND", "OR", "GOTO"])));
    parts.filter_map(move |part| {
        let words = part.iter().map(|token| match token.kind {
            TokenKind::Keyword(word) => word,
            _ => text.get(token.span.range()).unwrap_or_default(),
        });
        Some((words.collect(), part.first()?.span.to(part.last()?.span)))
    })
}

/// The comparison that starts these words, and the number that ends them.
fn against_a_number(words: &[&str]) -> Option<(String, f64)> {
    let (number, signs) = words.split_last()?;
    let signs = signs.concat();
    let is_comparison =
        (1..=2).contains(&signs.len()) && signs.chars().all(|sign| "<=>".contains(sign));
    Some((signs, number_in(number).filter(|_| is_comparison)?))
}

fn number_in(word: &str) -> Option<f64> {
    word.parse().ok().filter(|_| word.starts_with(|c: char| c.is_ascii_digit() || c == '.'))
}

/// Those of two numbers. Bits are masked with `AND`, so `A AND 8=8` does not count.
pub(super) fn constant_comparisons<'a>(
    tokens: &'a [Token],
    text: &'a str,
) -> impl Iterator<Item = Span> {
    comparisons(tokens, text).filter_map(move |(words, span)| {
        let (first, rest) = words.split_first()?;
        let (left, (_, right)) = (number_in(first)?, against_a_number(rest)?);
        let is_mask = text[..span.start].trim_end().to_ascii_uppercase().ends_with("AND");
        (!is_mask || left != right && right != 0.0).then_some(span)
    })
}

fn conditions(subject: &Subject, line: &OutlineLine) -> Vec<Diagnostic> {
    let warning = |span, outcome: &str| {
        Diagnostic::warning(CONSTANT, format!("`{}` is always {outcome}", subject.source(span)))
            .at(span)
    };
    let of_chance = |(words, span): (Vec<&str>, Span)| {
        let (["RND", "(", _, ")", rest @ ..] | ["RND", rest @ ..]) = &words[..] else {
            return None;
        };
        let (signs, limit) =
            against_a_number(rest).filter(|(signs, _)| signs != "<>" && signs != "=")?;
        let outcome = if signs.contains('<') { "true" } else { "false" };
        (limit >= 1.0)
            .then(|| warning(span, outcome).help("RND is below 1; is a decimal point missing?"))
    };
    let constants =
        constant_comparisons(&line.tokens, subject.text).map(|span| warning(span, "the same"));
    constants.chain(comparisons(&line.tokens, subject.text).filter_map(of_chance)).collect()
}

/// The C64 lets the end of a line close a string, and so takes whole statements for text.
fn lost_quotes(subject: &Subject) -> Vec<Diagnostic> {
    let last = subject.sound_lines().filter_map(|line| line.tokens.last());
    let is_open = |token: &&Token| {
        token.kind == TokenKind::String
            && subject.source(token.span).matches(['"', '“', '”']).count() == 1
    };
    let warning = |string: &Token| {
        let text = subject.source(string.span);
        let (at, _) = text.match_indices(':').take(4).find(|&(at, _)| {
            let outline = subject.outline_of(format!("1 {}", &text[at + 1..]));
            let is_telling = |token: &Token| {
                matches!(token.kind, TokenKind::Jump(_) | TokenKind::Number)
                    || is_keyword(token, &["RETURN", "NEXT"])
            };
            !outline.problems.iter().any(Diagnostic::is_error) && outline.tokens().any(is_telling)
        })?;
        let end = string.span.start + text[..at].trim_end_matches(';').len();
        let warning = Diagnostic::warning(
            code::SYNTAX,
            "this string has no closing quote, and takes in the statements after it",
        );
        let help = format!("did you mean a quote before `{}`?", &text[end - string.span.start..]);
        Some(warning.at(string.span).help(help).fix(Edit::new(Span::new(end, end), "\""), false))
    };
    last.filter(is_open).take(MOST_OPEN_STRINGS).filter_map(warning).collect()
}
