//! `--trace` and `--profile`: which lines run, and where the machine's time goes.

use std::collections::{BTreeMap, HashMap};
use std::ops::ControlFlow;

use typein_core::{Machine, Position, Speaker};

use super::{LineId, line_id, show_line, source_lines};
use crate::{Observer, Rig};

/// Takes each row of a trace. Breaking ends the run.
type Rows<'a> = &'a mut dyn FnMut(String) -> ControlFlow<()>;

/// Counts how often each line runs, and for how much of the machine's time.
#[derive(Default)]
pub struct Tracer<'a> {
    rows: Option<Rows<'a>>,
    is_unread: bool,
    tallies: BTreeMap<LineId, Tally>,
    /// The statement under way, and when it began.
    current: Option<(Position, f64)>,
    /// Looked up again when a line is missing, or may have been edited.
    texts: HashMap<LineId, String>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    runs: u64,
    seconds: f64,
}

impl<'a> Tracer<'a> {
    /// With `rows`, it also tells of each line as it is entered, with the machine's time.
    pub fn new(rows: Option<Rows<'a>>) -> Self {
        Self { rows, ..Self::default() }
    }

    /// The lines that ran, the costliest first.
    pub fn profile(mut self, machine: &dyn Machine) -> String {
        self.end_statement(machine.seconds());
        let texts = source_lines(machine);
        let total =
            self.tallies.values().map(|tally| tally.seconds).sum::<f64>().max(f64::MIN_POSITIVE);
        let mut lines: Vec<_> = self.tallies.into_iter().collect();
        lines.sort_by(|(_, one), (_, other)| other.seconds.total_cmp(&one.seconds));
        let rows = lines.iter().map(|(line, Tally { runs, seconds })| {
            let text = show_line(line, texts.get(line).map(String::as_str));
            format!("{seconds:9.3} {:5.1}% {runs:9}  {text}\n", 100.0 * seconds / total)
        });
        format!("  seconds  share      runs  line\n{}", rows.collect::<String>())
    }

    fn end_statement(&mut self, now: f64) -> Option<Position> {
        let (position, began) = self.current.take()?;
        self.tallies.entry(line_id(position.clone())).or_default().seconds +=
            (now - began).max(0.0);
        Some(position)
    }

    fn enter(&mut self, line: LineId, machine: &dyn Machine) {
        if let Some(rows) = &mut self.rows {
            if !self.texts.contains_key(&line) {
                self.texts = source_lines(machine);
            }
            let text = show_line(&line, self.texts.get(&line).map(String::as_str));
            self.is_unread = rows(format!("{:9.3}  {text}", machine.seconds())).is_break();
        }
        self.tallies.entry(line).or_default().runs += 1;
    }
}

impl Observer for Tracer<'_> {
    fn needs_every_tick(&self) -> bool {
        self.rows.is_some()
    }

    fn needs_statements(&self) -> bool {
        true
    }

    fn has_seen_enough(&self) -> bool {
        self.is_unread
    }

    fn tick(&mut self, rig: &mut Rig, _sound: &Speaker) {
        if rig.cartridge.as_machine().is_some_and(Machine::is_editing) {
            self.texts.clear();
        }
    }

    /// A line is entered from another, or by going back within it.
    fn statement(&mut self, machine: &dyn Machine) {
        // Time goes back only when a new version of the program has been started, or on a rewind.
        if self.current.take_if(|(_, began)| machine.seconds() < *began).is_some() {
            self.tallies.clear();
            self.texts.clear();
        }
        let previous = self.end_statement(machine.seconds());
        let Some(position) = machine.position() else { return };
        let goes_on = previous.is_some_and(|previous| {
            (&previous.program, previous.line) == (&position.program, position.line)
                && previous.statement < position.statement
        });
        if !goes_on {
            self.enter(line_id(position.clone()), machine);
        }
        self.current = Some((position, machine.seconds()));
    }
}
