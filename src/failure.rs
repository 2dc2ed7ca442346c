//! Why the command could not do what it was asked.

use std::fmt;
use std::path::Path;
use std::process::ExitCode;

/// The exit status for a wrong call, or a file that cannot be read or written.
pub const WRONG_CALL: u8 = 2;

pub type Outcome<T = ExitCode> = Result<T, Failure>;

#[derive(Debug)]
pub struct Failure(String);

impl Failure {
    pub fn new(cause: impl fmt::Display) -> Self {
        Self(cause.to_string())
    }

    pub fn in_file(path: &Path, cause: impl fmt::Display) -> Self {
        Self(format!("{}: {cause}", typein_listing::printable(&path.to_string_lossy())))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}
