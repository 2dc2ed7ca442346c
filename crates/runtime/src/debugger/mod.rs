//! The one debugger. It decides where a program stops, and draws and prints nothing: the cabinet
//! and the command each show what they find in the machine then.

mod lines;
mod trace;

use std::mem;
use std::str::FromStr;

pub use lines::{CurrentLine, LineId, VariablesIn, explain_stop, line_id, show_line, source_lines};
pub use trace::Tracer;
use typein_core::{Machine, Position};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breakpoint {
    /// `None` stops at that line of any program.
    pub program: Option<String>,
    pub line: u32,
}

impl Breakpoint {
    fn is_on(&self, position: &Position) -> bool {
        self.line == position.line && (self.program.is_none() || self.program == position.program)
    }
}

impl FromStr for Breakpoint {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (program, line) =
            text.rsplit_once(':').map_or((None, text), |(name, line)| (Some(name), line));
        let line = line.parse().map_err(|_| "expected a line's number, or PROGRAM:LINE")?;
        Ok(Self { program: program.map(str::to_ascii_uppercase), line })
    }
}

#[derive(Debug, Default)]
pub struct Debugger {
    pub breakpoints: Vec<Breakpoint>,
    /// The line of the statement before the coming one.
    previous: Option<LineId>,
    stops_next: bool,
    is_stopped: bool,
    /// It stopped before a statement that has yet to run.
    holds_statement: bool,
}

impl Debugger {
    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    /// Lets the program go on as far as its next statement.
    pub fn step(&mut self) {
        (self.stops_next, self.is_stopped) = (true, false);
    }

    /// Lets the program go on to the next breakpoint.
    pub fn resume(&mut self) {
        self.is_stopped = false;
    }

    /// Refuses a breakpoint on no line of the program, which would pass for a line that never ran.
    pub fn check_breakpoints(&self, machine: &dyn Machine) -> Result<(), String> {
        let lines = if self.breakpoints.is_empty() { Vec::new() } else { machine.lines() };
        let is_stray = |point: &&Breakpoint| !lines.iter().any(|(line, _)| point.is_on(line));
        self.breakpoints.iter().find(is_stray).map_or(Ok(()), |Breakpoint { program, line }| {
            Err(format!("{} has no line {line}", program.as_deref().unwrap_or("the program")))
        })
    }

    pub(crate) fn needs_statements(&self) -> bool {
        self.stops_next || !self.breakpoints.is_empty()
    }

    /// A breakpoint holds at the start of its line, and wherever the program comes into the line
    /// from another, as by RETURN or NEXT.
    pub(crate) fn stops_before(&mut self, machine: &dyn Machine) -> bool {
        let at = self.needs_statements().then(|| machine.position());
        let Some(at) = at.flatten() else { return false };
        let previous = self.previous.replace(line_id(at.clone()));
        let enters = at.statement == 1 || previous != self.previous;
        self.is_stopped = mem::take(&mut self.stops_next)
            || enters && self.breakpoints.iter().any(|point| point.is_on(&at));
        self.holds_statement = self.is_stopped;
        self.is_stopped
    }

    /// Whether a statement was held back, which is now free to run.
    pub(crate) fn release(&mut self) -> bool {
        self.is_stopped = false;
        mem::take(&mut self.holds_statement)
    }
}
