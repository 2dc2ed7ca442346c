//! Something to tell the user about a file.

use std::fmt;

use crate::{Edit, Edited, Fix, SourceFile, Span};

/// The kinds of diagnostic that machines and tools share. Scripts see these names.
pub mod code {
    /// The machine would refuse the line, or stop on it with a syntax error.
    pub const SYNTAX: &str = "syntax";
    /// An escape or a character that the machine has no code for.
    pub const SPELLING: &str = "spelling";
    /// A string where a number must be, or the reverse.
    pub const TYPE_MISMATCH: &str = "type-mismatch";
    /// A jump to a line or a label that is not there.
    pub const MISSING_TARGET: &str = "missing-target";
    /// O typed for 0, l or I for 1, or the reverse.
    pub const LOOK_ALIKE: &str = "look-alike";
    /// Needs something that typein lacks.
    pub const UNSUPPORTED: &str = "unsupported";
    /// A file that is damaged, or of the wrong kind.
    pub const FORMAT: &str = "format";
    /// Something that came in would not be in what is written.
    pub const LOSS: &str = "loss";
    /// Too large or too deeply nested, for typein or for the machine.
    pub const LIMIT: &str = "limit";
    /// It is unclear which program of several is meant; `--program` settles it.
    pub const WHICH_PROGRAM: &str = "which-program";
    /// The encoding of a text had to be guessed.
    pub const ENCODING: &str = "encoding";
    /// A file cannot be read or written.
    pub const FILE: &str = "file";
    /// Which machine was taken, or that none could be.
    pub const MACHINE: &str = "machine";
    /// A line number that is missing, too large, out of order or given twice.
    pub const LINE_NUMBER: &str = "line-number";
    /// Text that was joined to a line, or left out of the program.
    pub const LAYOUT: &str = "layout";
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Note,
    Warning,
    Error,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    /// See [`code`].
    pub code: &'static str,
    /// Starts in lower case and has no full stop.
    pub message: Box<str>,
    /// What to do about it.
    pub help: Option<Box<str>>,
    /// The [`SourceFile::name`]. `None` means the first file, or the only one.
    pub file: Option<Box<str>>,
    pub span: Option<Span>,
    pub fix: Option<Box<Fix>>,
}

impl Diagnostic {
    pub fn error(code: &'static str, message: impl Into<String>) -> Self {
        let (severity, message) = (Severity::Error, message.into().into());
        Self { severity, code, message, help: None, file: None, span: None, fix: None }
    }

    pub fn warning(code: &'static str, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, message) }
    }

    pub fn note(code: &'static str, message: impl Into<String>) -> Self {
        Self { severity: Severity::Note, ..Self::error(code, message) }
    }

    /// A suggestion that was made before it had a place goes with it.
    #[must_use]
    pub fn at(self, span: Span) -> Self {
        let moved = |fix: Box<Fix>| Box::new(Fix { edit: Edit { span, ..fix.edit }, ..*fix });
        let fix = if self.span.is_none() { self.fix.map(moved) } else { self.fix };
        Self { span: Some(span), fix, ..self }
    }

    #[must_use]
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into().into()), ..self }
    }

    /// Offers this in place of the text at its span, in words and as an edit.
    #[must_use]
    pub fn suggest(self, meant: &str) -> Self {
        let edit = Edit::new(self.span.unwrap_or_default(), meant);
        self.help(format!("did you mean `{meant}`?")).fix(edit, false)
    }

    #[must_use]
    pub fn fix(self, edit: Edit, is_sure: bool) -> Self {
        Self { fix: Some(Box::new(Fix { edit, is_sure })), ..self }
    }

    #[must_use]
    pub fn in_file(self, file: &SourceFile) -> Self {
        Self { file: Some(file.name().into()), ..self }
    }

    /// With its places in the text as it was before those edits.
    #[must_use]
    pub fn before(mut self, edited: &Edited) -> Self {
        self.fix.iter_mut().for_each(|fix| fix.edit.span = edited.origin(fix.edit.span));
        Self { span: self.span.map(|span| edited.origin(span)), ..self }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Fails with the first error among a file's problems, or else adds them all to `notes`.
    pub fn sift(problems: Vec<Self>, file: &SourceFile, notes: &mut Vec<Self>) -> Result<(), Self> {
        if let Some(error) = problems.iter().find(|problem| problem.is_error()) {
            return Err(error.clone().in_file(file));
        }
        notes.extend(problems.into_iter().map(|problem| problem.in_file(file)));
        Ok(())
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(out, "{file}: ")?;
        }
        out.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(out, "; {help}"))
    }
}

impl std::error::Error for Diagnostic {}
