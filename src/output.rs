//! Standard output and standard error.

use std::io::{self, Write};

use crate::failure::{Failure, Outcome};

/// Writes to standard output. A reader that has gone away is no error.
pub fn print(text: &str) -> Outcome<()> {
    print_bytes(text.as_bytes())
}

pub fn print_bytes(bytes: &[u8]) -> Outcome<()> {
    let mut out = io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::new(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Writes a message to standard error. It may quote a file, so control characters are spelled out.
pub fn tell(message: &str) {
    let spell = |c: char| {
        if c.is_control() && c != '\n' { c.escape_default().to_string() } else { c.to_string() }
    };
    let message: String = message.chars().map(spell).collect();
    // If standard error is gone too, there is nobody left to tell.
    let _ = writeln!(io::stderr(), "typein: {message}");
}
