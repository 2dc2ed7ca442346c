//! A program's lines, as they are shown outside the machine's screen.

use std::collections::HashMap;
use std::fmt;

use typein_core::{Machine, Position, Status, Variable};

use crate::Rig;

/// A line: its program, on a machine that holds several, and its number.
pub type LineId = (Option<String>, u32);

/// Gives the variables that a line's text mentions. That takes a machine's grammar, which the
/// machines' catalogue has.
pub type VariablesIn = fn(&dyn Machine, &str) -> Vec<Variable>;

pub fn line_id(position: Position) -> LineId {
    (position.program, position.line)
}

/// The text of every line in the machine's memory.
pub fn source_lines(machine: &dyn Machine) -> HashMap<LineId, String> {
    machine.lines().into_iter().map(|(position, text)| (line_id(position), text)).collect()
}

/// Where lines have no numbers of their own, one is given its program's name and its count.
pub fn show_line(line: &LineId, text: Option<&str>) -> String {
    match (line, text) {
        ((Some(program), number), text) => {
            format!("{program}:{number} {}", text.unwrap_or_default())
        }
        ((None, _), Some(text)) => text.trim_start().to_owned(),
        ((None, number), None) => number.to_string(),
    }
}

/// The line at which a machine stands, with the values of some variables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CurrentLine {
    pub line: LineId,
    pub text: String,
    pub variables: Vec<Variable>,
}

impl CurrentLine {
    pub fn of(machine: &dyn Machine, variables_in: VariablesIn) -> Option<Self> {
        let line = line_id(machine.position()?);
        let text = source_lines(machine).remove(&line)?;
        Some(Self { variables: variables_in(machine, &text), line, text })
    }
}

impl fmt::Display for CurrentLine {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "    {}", show_line(&self.line, Some(&self.text)))?;
        self.variables.iter().try_for_each(|variable| writeln!(out, "      {variable}"))
    }
}

/// Why a machine's program has stopped and where, unless it just came to its end.
pub fn explain_stop(rig: &Rig, variables_in: VariablesIn) -> Option<String> {
    let machine = rig.cartridge.as_machine()?;
    let (heading, named, variables_in): (_, _, VariablesIn) = match machine.status() {
        _ if rig.debugger.is_stopped() => {
            ("break: stopped before this line".to_owned(), None, |machine, _| machine.variables())
        }
        Status::Error(fault) => (format!("error: {}", fault.message), fault.line, variables_in),
        Status::Unsupported(fault) => {
            (format!("unsupported: {}", fault.message), None, variables_in)
        }
        _ => return None,
    };
    let named = named.and_then(|line| other_line(machine, line)).unwrap_or_default();
    let current = CurrentLine::of(machine, variables_in).map(|line| line.to_string());
    Some(format!("{heading}\n{named}{}", current.unwrap_or_default()))
}

/// The line that an error names, if that is not the one that ran: the `DATA` that a `READ` met.
fn other_line(machine: &dyn Machine, named: u32) -> Option<String> {
    let (program, running) = line_id(machine.position()?);
    let line = (program, named);
    let text = source_lines(machine).remove(&line).filter(|_| named != running)?;
    Some(format!("    {}\n", show_line(&line, Some(&text))))
}
