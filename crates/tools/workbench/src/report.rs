//! Diagnostics as people read them, and as scripts and editors do.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::{Serialize, Serializer};
use typein_listing::{
    Diagnostic, Included, Severity, SourceFile, Span, code, physical_lines, printable,
};

/// So much of a long row is shown on either side of a span's start, in characters.
const CONTEXT: usize = 400;

/// A file for another machine has a warning on every line; these are enough to show it.
pub const MOST_WARNINGS: usize = 20;

/// A diagnostic with its place worked out. Scripts depend on its JSON form: fields may only be added.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Finding {
    #[serde(serialize_with = "by_name")]
    pub severity: Severity,
    pub code: &'static str,
    pub message: String,
    pub suggestion: Option<String>,
    pub file: String,
    /// Rows of the file and characters within them, from 1. The end is just past the span.
    pub line: Option<usize>,
    pub column: Option<usize>,
    pub end_line: Option<usize>,
    pub end_column: Option<usize>,
    /// The row at `line`.
    pub snippet: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fix: Option<Replacement>,
    /// How many characters of a very long row come before `snippet`.
    #[serde(skip)]
    skipped: usize,
}

/// A [`Fix`](typein_listing::Fix) with its place worked out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Replacement {
    pub line: usize,
    pub column: usize,
    pub end_line: usize,
    pub end_column: usize,
    pub text: String,
    pub sure: bool,
}

fn by_name<S: Serializer>(severity: &Severity, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "note",
    })
}

/// Finds the places of spans in one file.
pub struct Locator<'a> {
    name: &'a str,
    text: &'a str,
    rows: Vec<Span>,
    included: &'a [Included],
}

impl<'a> Locator<'a> {
    pub fn new(file: &'a SourceFile) -> Self {
        let text = file.text().unwrap_or_default();
        Self {
            name: file.name(),
            text,
            rows: physical_lines(text).collect(),
            included: file.included(),
        }
    }

    pub fn locate(&self, diagnostic: &Diagnostic) -> Finding {
        let mut finding = self.locate_in_text(diagnostic);
        let holds_it =
            |file: &&Included| diagnostic.span.is_some_and(|span| file.span.covers(span));
        if let Some(file) = self.included.iter().find(holds_it) {
            let above = self.rows.partition_point(|row| row.start < file.span.start);
            let fix = finding.fix.iter_mut().flat_map(|fix| [&mut fix.line, &mut fix.end_line]);
            finding
                .line
                .iter_mut()
                .chain(&mut finding.end_line)
                .chain(fix)
                .for_each(|line| *line -= above);
            finding.file.clone_from(&file.name);
        }
        finding
    }

    fn locate_in_text(&self, diagnostic: &Diagnostic) -> Finding {
        let start = diagnostic.span.and_then(|span| self.place(span.start));
        let end = diagnostic.span.and_then(|span| self.place(span.end)).filter(|_| start.is_some());
        let skipped = start.map_or(0, |(_, column)| column.saturating_sub(CONTEXT));
        let snippet = |(line, _): (usize, usize)| {
            self.text[self.rows[line - 1].range()].chars().skip(skipped).take(2 * CONTEXT).collect()
        };
        Finding {
            severity: diagnostic.severity,
            code: diagnostic.code,
            message: diagnostic.message.to_string(),
            suggestion: diagnostic.help.as_deref().map(str::to_owned),
            file: diagnostic.file.as_deref().unwrap_or(self.name).to_owned(),
            line: start.map(|(line, _)| line),
            column: start.map(|(_, column)| column),
            end_line: end.map(|(line, _)| line),
            end_column: end.map(|(_, column)| column),
            snippet: start.map(snippet),
            fix: diagnostic.fix.as_ref().and_then(|fix| {
                let (line, column) = self.place(fix.edit.span.start)?;
                let (end_line, end_column) = self.place(fix.edit.span.end)?;
                let (text, sure) = (fix.edit.text.clone(), fix.is_sure);
                Some(Replacement { line, column, end_line, end_column, text, sure })
            }),
            skipped,
        }
    }

    fn place(&self, offset: usize) -> Option<(usize, usize)> {
        let line = self.rows.partition_point(|row| row.start <= offset);
        let row = self.rows.get(line.checked_sub(1)?)?;
        Some((line, self.text.get(row.start..offset.min(row.end))?.chars().count() + 1))
    }
}

impl Finding {
    /// Of a diagnostic about one of these files, or about one that could not be read.
    pub fn among(files: &[SourceFile], diagnostic: &Diagnostic) -> Self {
        let is_its =
            |file: &&SourceFile| diagnostic.file.as_deref().is_none_or(|name| name == file.name());
        let nothing = Locator { name: "", text: "", rows: Vec::new(), included: &[] };
        files.iter().find(is_its).map_or(nothing, Locator::new).locate(diagnostic)
    }

    /// In a compiler's manner, with nothing from the file that a terminal would obey.
    pub fn render(&self, colour: bool) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let (message, path) = (printable(&self.message), printable(&self.file));
        let row = printable(&self.snippet.as_deref().unwrap_or_default().replace('\t', " "));
        let mut group = Group::with_title(level.primary_title(message).id(self.code));
        if let (Some(line), Some(column)) = (self.line, self.column) {
            let offset = |column: usize| {
                row.char_indices().nth(column - 1 - self.skipped).map_or(row.len(), |(at, _)| at)
            };
            let end = self.end_column.filter(|&end| self.end_line == self.line && end >= column);
            let span = offset(column)..end.map_or(row.len(), offset);
            let snippet = Snippet::source(&*row).line_start(line).path(&*path);
            group = group.element(snippet.annotation(AnnotationKind::Primary.span(span)));
        } else if !path.is_empty() {
            group = group.element(Origin::path(&*path));
        }
        if let Some(help) = &self.suggestion {
            group = group.element(Level::HELP.message(printable(help)));
        }
        if colour { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }
}

/// On one line, where there is no room for more.
impl std::fmt::Display for Finding {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        out.write_str(&printable(&format!("{}{line}: {}", self.file, self.message)))
    }
}

/// Text from a file with its line ends and tabs, and nothing else that a terminal would obey.
pub fn printable_text(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for row in physical_lines(text) {
        let columns: Vec<_> = text[row.range()].split('\t').map(printable).collect();
        safe.push_str(&columns.join("\t"));
        safe.push_str(if text[row.end..].starts_with("\r\n") { "\r\n" } else { "\n" });
    }
    safe
}

/// Of the notes from loading. How a listing was laid out is of interest only to `check`.
pub fn worth_telling(files: &[SourceFile], notes: &[Diagnostic]) -> Vec<Finding> {
    let notes =
        notes.iter().filter(|note| note.severity > Severity::Note || note.code != code::LAYOUT);
    notes.take(MOST_WARNINGS + 1).map(|note| Finding::among(files, note)).collect()
}

/// `1 error`, `2 errors`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
