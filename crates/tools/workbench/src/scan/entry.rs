//! How one program of a collection fared.

use std::fmt;

use serde::Serialize;
use typein_listing::{Diagnostic, printable};
use typein_runtime::{ErrorReport, RunStatus};

use typein_catalogue::Opened;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Category {
    Ran,
    /// It met a BASIC error.
    Error,
    Unsupported,
    /// It seems to be a program, but could not be loaded.
    Unreadable,
    /// typein itself failed on it, or did not come back.
    Crashed,
}

impl Category {
    pub fn label(self) -> &'static str {
        match self {
            Self::Ran => "ran",
            Self::Error => "error",
            Self::Unsupported => "unsupported",
            Self::Unreadable => "unreadable",
            Self::Crashed => "crashed",
        }
    }
}

/// Scripts depend on its JSON form: fields may only be added.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Entry {
    pub file: String,
    /// Its name within a file that holds several.
    pub program: Option<String>,
    pub machine: Option<&'static str>,
    pub outcome: Category,
    pub status: Option<RunStatus>,
    pub error: Option<ErrorReport>,
    /// The text of the line at which it stopped with an error.
    pub source: Option<String>,
    /// What the machine had to say of the run, such as that a file was not saved.
    pub notices: Vec<String>,
    pub seconds: f64,
    pub lines: usize,
    pub lines_reached: usize,
    /// `lines_reached` over `lines`.
    pub reached: f64,
    /// The key script that answered it, which `typein run --keys` can play again.
    pub keys: String,
    /// The earlier program that has nearly the same lines.
    pub duplicate_of: Option<String>,
    pub screen: Vec<String>,
    /// The name of its screenshot in the gallery.
    pub picture: Option<String>,
    /// Sorted digests of its lines, without their numbers.
    #[serde(skip)]
    pub(super) fingerprint: Vec<u64>,
}

impl Entry {
    pub fn unreadable(file: &str, cause: &Diagnostic) -> Self {
        Self::new(file, Category::Unreadable).because(cause.code, cause.message.to_string())
    }

    /// What is known of a program if its run never comes to an end.
    pub fn lost(opened: &Opened) -> Self {
        let (program, machine) = (opened.program.clone(), Some(opened.platform.name()));
        Self { program, machine, ..Self::new(opened.main().name(), Category::Crashed) }
    }

    #[must_use]
    pub fn because(self, code: &str, message: String) -> Self {
        Self { error: Some(ErrorReport { code: code.to_owned(), line: None, message }), ..self }
    }

    pub fn new(file: &str, outcome: Category) -> Self {
        Self {
            file: file.to_owned(),
            program: None,
            machine: None,
            outcome,
            status: None,
            error: None,
            source: None,
            notices: Vec::new(),
            seconds: 0.0,
            lines: 0,
            lines_reached: 0,
            reached: 0.0,
            keys: String::new(),
            duplicate_of: None,
            screen: Vec::new(),
            picture: None,
            fingerprint: Vec::new(),
        }
    }

    /// Whether it was stopped for reading a byte of a ROM.
    pub fn has_read_rom(&self) -> bool {
        self.error.as_ref().is_some_and(|error| error.code.starts_with("ROM byte"))
    }

    pub fn name(&self) -> String {
        self.program
            .as_ref()
            .map_or(self.file.clone(), |program| format!("{}/{program}", self.file))
    }
}

/// One row of the report.
impl fmt::Display for Entry {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (outcome, machine) = (self.outcome.label(), self.machine.unwrap_or("-"));
        write!(
            out,
            "{outcome:12}{:4.0}%  {machine:9}{}",
            self.reached * 100.0,
            printable(&self.name())
        )?;
        if let Some(error) = self.error.as_ref().filter(|_| self.outcome != Category::Ran) {
            write!(out, ": {}", printable(&error.message))?;
        }
        self.notices.iter().try_for_each(|notice| write!(out, " [{}]", printable(notice)))
    }
}
