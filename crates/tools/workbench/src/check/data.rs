//! Follows `READ` through `DATA`, by running the program as far as it goes without a key.

use typein_core::{Cartridge, Status};
use typein_listing::{BootOptions, Diagnostic, SourceFile, Token, TokenKind};
use typein_runtime::{Rig, headless};

use super::slips::items;
use super::{Subject, flow, is_keyword};

const DATA: &str = "data";

/// It runs in spells of so many machine seconds, for as long as each reaches new data.
const SPELL: f64 = 8.0;
const MOST_SPELLS: usize = 40;

/// The error that a run meets in reading its data, or on a value that it has read.
pub(super) fn mistake(subject: &Subject, file: &SourceFile) -> Option<Diagnostic> {
    let read: Vec<_> = flow::read_variables(subject).collect();
    if read.is_empty() || subject.outline.problems.iter().any(Diagnostic::is_error) {
        return None;
    }
    let machine =
        subject.platform.boot(std::slice::from_ref(file), &BootOptions::default(), &mut Vec::new());
    let (mut rig, mut reached) = (Rig::new(machine.ok()?), None);
    let fault = (0..MOST_SPELLS).find_map(|_| {
        let status = headless::run(&mut rig, SPELL, &mut ());
        let before = std::mem::replace(&mut reached, subject.platform.data_line(&*rig.cartridge));
        match status {
            Status::Error(fault) => Some(Some(fault)),
            _ => (before == reached).then_some(None),
        }
    })??;
    let line = |number| subject.outline.lines.iter().rfind(|line| Some(line.number) == number);
    let stop = line(fault.line)?;
    let is_read = |token: &&Token| {
        is_keyword(token, &["READ", "DATA"])
            || matches!(&token.kind, TokenKind::Variable { key, .. } if read.contains(&&**key))
    };
    let culprit = stop.tokens.iter().find(is_read)?;
    let message = fault.message.to_ascii_uppercase();
    let warning = Diagnostic::warning(DATA, format!("a run stops with {}", fault.message));
    if message.contains("OUT OF DATA") {
        return Some(
            warning.at(culprit.span).help("an item of DATA is missing, or a comma between two"),
        );
    }
    let about_a_value =
        ["ILLEGAL QUANTITY", "OUT OF RANGE", "SUBSCRIPT"].iter().any(|it| message.contains(it));
    let data = line(reached).filter(|data| about_a_value || data.number == stop.number)?;
    let values = data.tokens.iter().flat_map(|token| match token.kind {
        TokenKind::Data => items(subject.text, token.span).collect(),
        TokenKind::Number => vec![token.span],
        _ => Vec::new(),
    });
    let mut too_big =
        values.filter(|&item| subject.source(item).parse::<f64>().is_ok_and(|it| it > 255.0));
    let has_poke = stop.tokens.iter().any(|token| is_keyword(token, &["POKE"]));
    let at = too_big.next().filter(|_| has_poke && too_big.next().is_none()).unwrap_or(data.span);
    Some(warning.at(at).help(format!("the last value that it read is in line {}", data.number)))
}

/// After an error in a line that uses what `READ` set: the line of `DATA` that was read last.
pub fn explain_data(cartridge: &dyn Cartridge) -> Option<String> {
    let machine = cartridge.as_machine()?;
    let (Status::Error(fault), stop) = (machine.status(), machine.position()?) else { return None };
    let platform = typein_catalogue::platform(machine.name())?;
    let number = platform.data_line(cartridge).filter(|&line| Some(line) != fault.line)?;
    let lines = machine.lines();
    let file = SourceFile::of_text(
        "",
        lines.iter().flat_map(|(_, text)| [text, "\n"]).collect::<String>(),
    );
    let outline = platform.outline(&file);
    let read: Vec<_> = flow::read_variables(&Subject::new(platform, &file, &outline)).collect();
    let is_read = |token: &Token| matches!(&token.kind, TokenKind::Variable { key, .. } if read.contains(&&**key));
    outline
        .lines
        .iter()
        .find(|line| line.number == stop.line && line.tokens.iter().any(is_read))?;
    let (_, text) = lines.iter().find(|(position, _)| position.line == number)?;
    Some(format!("the last value that was READ is in line {number}:\n    {}", text.trim_start()))
}
