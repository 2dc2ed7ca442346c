//! Why the command could not do what it was asked.

use std::fmt::Display;
use std::path::Path;

use typein_listing::{Diagnostic, SourceFile, printable};
use typein_workbench::report::Finding;

/// The code of a failure that is told in one line, with no place in a listing to show.
const CALL: &str = "call";

#[derive(Debug)]
pub struct Failure(pub Box<Finding>);

impl Failure {
    pub fn new(cause: impl Display) -> Self {
        Diagnostic::error(CALL, printable(&cause.to_string())).into()
    }

    pub fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::new(format!("{}: {cause}", path.display()))
    }

    /// Of an error in one of these files.
    pub fn about(files: &[SourceFile], error: &Diagnostic) -> Self {
        Self(Box::new(Finding::among(files, error)))
    }

    pub fn tell(&self) {
        if self.0.code == CALL && self.0.suggestion.is_none() {
            crate::announce(&self.0.message);
        } else {
            crate::tell(&self.0);
        }
    }
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self::about(&[], &error)
    }
}
