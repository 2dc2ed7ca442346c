//! Looks into a running program: where it is, what its variables hold, where its time goes.

use std::collections::{BTreeMap, HashMap};
use std::fmt;

use typein_core::{Machine, Position, Variable};
use typein_listing::{Platform, SourceFile, TokenKind, printable};

/// A line: its program, on a machine that holds several, and its number.
pub type LineId = (Option<String>, u32);

pub fn line_id(position: Position) -> LineId {
    (position.program, position.line)
}

/// The text of every line in the machine's memory.
pub fn source_lines(machine: &dyn Machine) -> HashMap<LineId, String> {
    machine.lines().into_iter().map(|(position, text)| (line_id(position), text)).collect()
}

/// A line as it is shown outside the machine's screen. Where lines have no numbers of their own,
/// it is given its program's name and its count.
pub fn show_line(line: &LineId, text: Option<&str>) -> String {
    printable(&match (line, text) {
        ((Some(program), number), text) => {
            format!("{program}:{number} {}", text.unwrap_or_default())
        }
        ((None, _), Some(text)) => text.trim_start().to_owned(),
        ((None, number), None) => number.to_string(),
    })
}

/// The line at which a machine stands, with the values of the variables in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Context {
    pub line: LineId,
    pub text: String,
    pub variables: Vec<Variable>,
}

impl Context {
    pub fn of(machine: &dyn Machine) -> Option<Self> {
        let platform = crate::platform(machine.name())?;
        let line = line_id(machine.position()?);
        let text = source_lines(machine).remove(&line)?;
        let in_line = keys(platform, &text);
        // A variable's name alone is no line, so it is spelled out as one to learn its key.
        let number = if line.0.is_some() { "" } else { "1 PRINT " };
        let is_in_line = |variable: &Variable| {
            let name = variable.name.replace("()", if line.0.is_some() { "" } else { "(1)" });
            keys(platform, &format!("{number}{name}")).iter().any(|key| in_line.contains(key))
        };
        let variables = machine.variables().into_iter().filter(is_in_line).collect();
        Some(Self { line, text, variables })
    }
}

fn keys(platform: &dyn Platform, line: &str) -> Vec<String> {
    let lines = platform.outline(&SourceFile::new("LINE", line)).lines;
    (lines.into_iter().flat_map(|line| line.tokens))
        .filter_map(|token| match token.kind {
            TokenKind::Variable { key, .. } => Some(key),
            _ => None,
        })
        .collect()
}

impl fmt::Display for Context {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "    {}", show_line(&self.line, Some(&self.text)))?;
        self.variables.iter().try_for_each(|Variable { name, value }| {
            writeln!(out, "      {} = {}", printable(name), printable(value.trim()))
        })
    }
}

/// How often each line ran, and for how much of the machine's time.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    lines: BTreeMap<LineId, Tally>,
    /// The statement under way, and when it began.
    current: Option<(Position, f64)>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    runs: u64,
    seconds: f64,
}

impl Profile {
    /// Takes note of the statement that is about to run. Returns its line if it enters one: from
    /// another line, or by going back within it.
    pub fn statement(&mut self, machine: &dyn Machine) -> Option<LineId> {
        // Time goes back only when a new version of the program has been started, or on a rewind.
        if self.current.as_ref().is_some_and(|(_, began)| machine.seconds() < *began) {
            *self = Self::default();
        }
        let previous = self.close(machine.seconds());
        let position = machine.position()?;
        let goes_on = previous.is_some_and(|previous| {
            (&previous.program, previous.line) == (&position.program, position.line)
                && previous.statement < position.statement
        });
        self.current = Some((position.clone(), machine.seconds()));
        let line = line_id(position);
        self.lines.entry(line.clone()).or_default().runs += u64::from(!goes_on);
        (!goes_on).then_some(line)
    }

    fn close(&mut self, now: f64) -> Option<Position> {
        let (position, began) = self.current.take()?;
        self.lines.entry(line_id(position.clone())).or_default().seconds += (now - began).max(0.0);
        Some(position)
    }

    /// The lines that ran, the costliest first.
    pub fn table(mut self, machine: &dyn Machine) -> String {
        self.close(machine.seconds());
        let texts = source_lines(machine);
        let total =
            self.lines.values().map(|tally| tally.seconds).sum::<f64>().max(f64::MIN_POSITIVE);
        let mut lines: Vec<_> = self.lines.into_iter().collect();
        lines.sort_by(|(_, one), (_, other)| other.seconds.total_cmp(&one.seconds));
        let rows = lines.iter().map(|(line, Tally { runs, seconds })| {
            let text = show_line(line, texts.get(line).map(String::as_str));
            format!("{seconds:9.3} {:5.1}% {runs:9}  {text}\n", 100.0 * seconds / total)
        });
        format!("  seconds  share      runs  line\n{}", rows.collect::<String>())
    }
}
