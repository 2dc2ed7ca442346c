//! Gives lines new numbers by editing the text in place, so that all else stays as it was typed.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use typein_listing::{
    Diagnostic, Edit, Edited, Outline, OutlineLine, Platform, SourceFile, Span, Target, Token,
    TokenKind, code,
};

const RENUMBER: &str = "renumber";

/// The code of a warning after which the renumbered program may not do what it did.
pub const BREAKS_PROGRAM: &str = "unmended";

/// The keywords that take an address.
const CALLS: [&str; 2] = ["SYS", "USR"];
const ACCESSES: [&str; 2] = ["POKE", "PEEK"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Numbering {
    pub start: u32,
    pub step: u32,
    /// The lines to renumber, by their old numbers.
    pub lines: RangeInclusive<u32>,
}

impl Default for Numbering {
    fn default() -> Self {
        Self { start: 10, step: 10, lines: 0..=u32::MAX }
    }
}

/// The listing's text with new numbers. What cannot be mended gets a warning in `notes`.
pub fn renumber(
    platform: &dyn Platform,
    file: &SourceFile,
    numbering: &Numbering,
    notes: &mut Vec<Diagnostic>,
) -> Result<String, Diagnostic> {
    let text = file.text().unwrap_or_default();
    let outline = platform.outline(file);
    let errors = || outline.problems.iter().filter(|problem| problem.is_error());
    let fatal = [code::LINE_NUMBER, code::LIMIT, code::FORMAT];
    if let Some(error) = errors().find(|error| fatal.contains(&error.code)) {
        return Err(error.clone());
    }
    if !platform.numbers_its_lines() {
        let message = format!("a {} program has no line numbers", platform.title());
        return Err(Diagnostic::error(RENUMBER, message));
    }
    if let Some(line) = outline.lines.iter().find(|line| line.number_span.is_none()) {
        let error = Diagnostic::error(RENUMBER, "this line has no number to change").at(line.span);
        return Err(error.help("`typein list` prints the program with a number on every line"));
    }
    let numbers = Numbers::new(&outline, numbering)?;
    notes.extend(errors().map(|error| unread_jumps(text, &outline, &numbers, error)));
    let mut edits = Vec::new();
    for token in outline.tokens().chain(&outline.entries) {
        edits.extend(numbers.mend(token, notes).map(|new| Edit::new(token.span, new.to_string())));
    }
    notes.extend(moved_code(text, &outline, &edits));
    edits.extend(line_edits(text, &outline, &numbers));
    notes.extend(outline.lines.iter().flat_map(|line| bare_jumps(line, &numbers)));
    let renumbered = Edited::new(text, &edits).text;
    verify(platform, file, &SourceFile::of_text(file.name(), &*renumbered), &numbers)?;
    Ok(renumbered)
}

/// Every line's new number, by its old one.
struct Numbers(BTreeMap<u32, u32>);

impl Numbers {
    fn new(outline: &Outline, numbering: &Numbering) -> Result<Self, Diagnostic> {
        let mut numbers: BTreeMap<_, _> =
            outline.lines.iter().map(|line| (line.number, line.number)).collect();
        let mut next = numbering.start;
        for (_, new) in numbers.iter_mut().filter(|(old, _)| numbering.lines.contains(old)) {
            *new = next;
            next = next.saturating_add(numbering.step);
        }
        let mut pairs = numbers.iter().zip(numbers.iter().skip(1));
        match pairs.find(|((_, earlier), (_, later))| earlier >= later) {
            Some(((earlier, its_new), (later, new))) => {
                let message = format!(
                    "line {earlier} would be {its_new} and line {later} would be {new}, \
                     which changes their order"
                );
                Err(Diagnostic::error(RENUMBER, message).help("choose another --start or --step"))
            }
            None => Ok(Self(numbers)),
        }
    }

    /// The number that a jump must now name, if that is another.
    fn mend(&self, token: &Token, notes: &mut Vec<Diagnostic>) -> Option<u32> {
        let TokenKind::Jump(target) = &token.kind else { return None };
        let (old, new) = match *target {
            Target::Line(old) if !self.0.contains_key(&old) => {
                // It must go on failing, not come to name some other line.
                let taken: Vec<_> = self.0.values().collect();
                let new = (old..=u32::MAX).find(|number| taken.binary_search(&number).is_err())?;
                let help = format!("it names {new} now, which is no line either");
                let warning = Diagnostic::warning(RENUMBER, format!("there is no line {old}"));
                notes.push(warning.at(token.span).help(help));
                (old, new)
            }
            Target::Line(old) | Target::LineOrNext(old) => {
                let past_the_end =
                    self.0.values().next_back().map_or(0, |last| last.saturating_add(1));
                (old, self.0.range(old..).next().map_or(old.max(past_the_end), |(_, &new)| new))
            }
            Target::Computed if self.0.iter().any(|(old, new)| old != new) => {
                let message = "this line number is computed, so it cannot be mended";
                let warning = Diagnostic::warning(BREAKS_PROGRAM, message).at(token.span);
                notes.push(warning.help("change it by hand"));
                return None;
            }
            Target::Computed | Target::Label(_) => return None,
        };
        (new != old).then_some(new)
    }
}

/// A line with an error may have a jump that was not read as one.
fn unread_jumps(
    text: &str,
    outline: &Outline,
    numbers: &Numbers,
    error: &Diagnostic,
) -> Diagnostic {
    let line = error.span.and_then(|span| outline.line_at(span)).map(|at| &outline.lines[at]);
    let names_a_line = |token: &Token| {
        let old = text[token.span.range()].parse().ok().filter(|_| token.kind == TokenKind::Number);
        old.is_some_and(|old| numbers.0.get(&old).is_some_and(|&new| new != old))
    };
    let is_unsafe = line.is_some_and(|line| line.tokens.iter().any(names_a_line));
    let warning =
        Diagnostic::warning(if is_unsafe { BREAKS_PROGRAM } else { RENUMBER }, &*error.message);
    Diagnostic { span: error.span, ..warning }.help("check this line's jumps by hand")
}

/// A jump with more or fewer digits moves all that follows it in memory, machine code too.
fn moved_code(text: &str, outline: &Outline, jumps: &[Edit]) -> Vec<Diagnostic> {
    let (mut addresses, mut has_computed_call) = (Vec::new(), false);
    let operands = outline.tokens().filter(|token| &text[token.span.range()] != "(");
    for (word, operand) in operands.clone().zip(operands.skip(1)) {
        let TokenKind::Keyword(word) = word.kind else { continue };
        let address = text[operand.span.range()].parse::<usize>().ok();
        addresses.extend(address.filter(|_| CALLS.contains(&word) || ACCESSES.contains(&word)));
        has_computed_call |= CALLS.contains(&word) && address.is_none();
    }
    addresses.sort_unstable();
    let mut growth = BTreeMap::new();
    for jump in jumps {
        let more = jump.text.len() as isize - jump.span.range().len() as isize;
        *growth.entry(outline.line_at(jump.span)).or_insert(0) += more;
    }
    let lines: BTreeMap<_, _> =
        outline.lines.iter().enumerate().map(|it| (it.1.number, it)).collect();
    let (mut end, mut shift, mut found) = (outline.address.unwrap_or(0), 0, Vec::new());
    for (index, line) in lines.into_values() {
        let first = addresses.get(addresses.partition_point(|&address| address < end));
        end += line.size;
        shift += growth.get(&Some(index)).unwrap_or(&0);
        let holds_bytes = |token: &Token| {
            token.kind == TokenKind::Remark && text[token.span.range()].contains(['{', '\\'])
        };
        let is_code = first.is_some_and(|&address| address < end)
            || has_computed_call && line.tokens.iter().any(holds_bytes);
        if is_code && shift != 0 {
            let message = "the program uses this line by its address, and the new numbers move it";
            let warning = Diagnostic::warning(BREAKS_PROGRAM, message).at(line.span);
            found.push(warning.help("choose numbers that keep the length of the jumps before it"));
        }
    }
    found
}

/// On the C64 a jump with no number goes to line 0.
fn bare_jumps(line: &OutlineLine, numbers: &Numbers) -> Vec<Diagnostic> {
    let Some(new) = numbers.0.get(&0).filter(|&&new| new != 0) else { return Vec::new() };
    let is_bare = |&(index, token): &(usize, &Token)| {
        matches!(token.kind, TokenKind::Keyword("GOTO" | "GOSUB"))
            && !line
                .tokens
                .get(index + 1)
                .is_some_and(|next| matches!(next.kind, TokenKind::Jump(_)))
    };
    let warning = Diagnostic::warning(BREAKS_PROGRAM, "with no number, this jump goes to line 0")
        .help(format!("that line is now {new}; add the number by hand"));
    let bare = line.tokens.iter().enumerate().filter(is_bare);
    bare.map(|(_, token)| warning.clone().at(token.span)).collect()
}

/// Numbers that were aligned on the right stay so.
fn line_edits(text: &str, outline: &Outline, numbers: &Numbers) -> Vec<Edit> {
    let fields: Vec<_> = (outline.lines.iter())
        .filter_map(|line| {
            let digits = line.number_span?;
            let start = text[..digits.start].trim_end_matches(' ').len();
            Some((digits, Span::new(start, digits.end), numbers.0[&line.number]))
        })
        .collect();
    let width = fields.first().map_or(0, |(_, field, _)| field.range().len());
    let is_aligned = fields.iter().all(|(_, field, _)| field.range().len() == width)
        && fields.iter().any(|(digits, field, _)| digits != field);
    let edit = |(digits, field, new): (Span, Span, u32)| {
        if is_aligned {
            Edit::new(field, format!("{new:width$}"))
        } else {
            Edit::new(digits, new.to_string())
        }
    };
    fields.into_iter().map(edit).collect()
}

/// Reads the result back. Longer numbers can move the breaks by which wrapped lines are joined.
fn verify(
    platform: &dyn Platform,
    before: &SourceFile,
    after: &SourceFile,
    numbers: &Numbers,
) -> Result<(), Diagnostic> {
    let last = numbers.0.values().next_back().copied().unwrap_or_default();
    let alone = platform.outline(&SourceFile::of_text(after.name(), format!("{last} REM")));
    if let Some(problem) = alone.problems.iter().find(|problem| problem.is_error()) {
        let message = format!("the last line would be {last}, but {}", problem.message);
        return Err(Diagnostic::error(RENUMBER, message).help("choose a smaller --start or --step"));
    }
    let text = before.text().unwrap_or_default();
    let is_wrapped = (platform.outline(before).lines.iter())
        .any(|line| text[line.span.range()].contains(['\n', '\r']));
    // The tokens show lines that are joined anew, and the stored form shows spaces at the breaks.
    let reading = |file: &SourceFile| {
        let size = |token: &Token| match token.kind {
            TokenKind::Jump(_) => None,
            _ => Some(token.span.range().len()),
        };
        let sizes = |line: &OutlineLine| line.tokens.iter().map(size).collect::<Vec<_>>();
        let without_numbers = |line: &str| line.trim_start().replace(char::is_numeric, "");
        let stored = is_wrapped.then(|| platform.list(file, None, &mut Vec::new()).ok());
        let stored = stored.flatten().unwrap_or_default();
        let lines: Vec<_> = platform.outline(file).lines.iter().map(sizes).collect();
        (lines, stored.lines().map(without_numbers).collect::<Vec<_>>())
    };
    if reading(before) == reading(after) {
        return Ok(());
    }
    Err(Diagnostic::error(RENUMBER, "with new numbers, its wrapped lines would be joined wrongly")
        .help("renumber what `typein list` prints for it"))
}
