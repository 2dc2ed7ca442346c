//! The codes that magazines printed beside each line, and the lines that disagree with theirs.

use std::collections::HashMap;

use serde::Serialize;
use typein_catalogue::Opened;
use typein_listing::{Diagnostic, Proofreader, Span, code, physical_lines};

const CHECKSUM: &str = "checksum";

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Checksum {
    pub line: u32,
    pub code: String,
}

/// The code of every line. One that differs from a code typed in with its line is an error in `notes`.
pub fn of(
    proofreader: &Proofreader,
    opened: &Opened,
    notes: &mut Vec<Diagnostic>,
) -> Result<Vec<Checksum>, Diagnostic> {
    let (file, platform) = (opened.main(), opened.platform);
    if !platform.proofreaders().iter().any(|own| own.name == proofreader.name) {
        let message = format!("that magazine printed no codes for a {} program", platform.title());
        let help = format!("it is one because {}", opened.reason);
        return Err(Diagnostic::error(code::MACHINE, message).help(help));
    }
    let computed = (proofreader.codes)(file, opened.program.as_deref())?;
    let codes: HashMap<_, _> = computed.iter().map(|(line, code)| (line, code)).collect();
    let (text, lines) = (file.text().unwrap_or_default(), platform.outline(file).lines);
    let mismatch = |row: Span| {
        let printed = (proofreader.printed)(&text[row.range()])?;
        // A line that was wrapped has its code in its first row or in its last.
        let line = lines[..lines.partition_point(|line| line.span.start <= row.end)].last()?.number;
        let computed = codes.get(&line).filter(|computed| **computed != printed)?;
        let message = format!("line {line} gives the code {computed}, not {printed}");
        let help = "compare the line with the magazine, character by character";
        Some(Diagnostic::error(CHECKSUM, message).at(row).help(help).in_file(file))
    };
    notes.extend(physical_lines(text).filter_map(mismatch));
    Ok(computed.into_iter().map(|(line, code)| Checksum { line, code }).collect())
}
