//! `--trace`, `--profile`, `--break`, and what is told when a program stops with an error.

use std::collections::{HashMap, VecDeque};
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Stderr, Write};
use std::ops::ControlFlow;

use clap::Args;
use typein_cabinet::{Breakpoint, Program};
use typein_core::{Cartridge, Machine, Position, Speaker, Status};
use typein_listing::Diagnostic;
use typein_runtime::Rig;
use typein_runtime::headless::Observer;
use typein_workbench::inspect::{Context, LineId, Profile, line_id, show_line, source_lines};

use crate::workbench::console;

/// While the machine's screen may be using the terminal, so much of the trace is held for the end.
const ROWS_HELD: usize = 1000;

#[derive(Args, Clone)]
#[command(next_help_heading = "Debugging")]
pub struct ProbeOptions {
    /// Print each line as it runs, with the machine's time, on standard error
    #[arg(long)]
    trace: bool,

    /// At the end, print the machine time of each line, on standard error
    #[arg(long)]
    profile: bool,

    /// Pause before this line, to step and see the variables; PROGRAM:LINE on the TI-83.
    /// Headless, stop there and print them (repeatable)
    #[arg(long = "break", value_name = "LINE", value_parser = parse_breakpoint)]
    breakpoints: Vec<Breakpoint>,
}

fn parse_breakpoint(text: &str) -> Result<Breakpoint, &'static str> {
    let (program, line) =
        text.rsplit_once(':').map_or((None, text), |(name, line)| (Some(name), line));
    let line = line.parse().map_err(|_| "expected a line's number, or PROGRAM:LINE")?;
    Ok(Breakpoint { program: program.map(str::to_ascii_uppercase), line })
}

fn is_on(breakpoint: &Breakpoint, position: &Position) -> bool {
    breakpoint.line == position.line
        && (breakpoint.program.is_none() || breakpoint.program == position.program)
}

impl ProbeOptions {
    pub fn needs_statements(&self, headless: bool) -> bool {
        self.trace || self.profile || headless && !self.breakpoints.is_empty()
    }

    /// Refuses one that could never be reached, since that would pass for a line that never ran.
    pub fn breakpoints(&self, program: &Program) -> Result<Vec<Breakpoint>, Diagnostic> {
        let is_known = !program.at_prompt && !self.breakpoints.is_empty();
        if let Some(machine) = program.cartridge.as_machine().filter(|_| is_known) {
            let lines = machine.lines();
            let is_nowhere =
                |point: &&Breakpoint| !lines.iter().any(|(line, _)| is_on(point, line));
            if let Some(Breakpoint { program, line }) = self.breakpoints.iter().find(is_nowhere) {
                let program = program.as_deref().unwrap_or("the program");
                return Err(Diagnostic::error(
                    "call",
                    format!("--break: {program} has no line {line}"),
                ));
            }
        }
        Ok(self.breakpoints.clone())
    }
}

pub struct Probe<'a> {
    options: &'a ProbeOptions,
    headless: bool,
    profile: Profile,
    /// Looked up again when a line is missing, or may have been edited.
    texts: HashMap<LineId, String>,
    trace: Trace,
    has_stopped: bool,
}

enum Trace {
    Written(BufWriter<Stderr>),
    Held(VecDeque<String>),
}

impl<'a> Probe<'a> {
    pub fn new(options: &'a ProbeOptions, headless: bool) -> Self {
        let trace = if headless || !io::stderr().is_terminal() {
            Trace::Written(BufWriter::new(io::stderr()))
        } else {
            Trace::Held(VecDeque::new())
        };
        let (profile, texts) = Default::default();
        Self { options, headless, profile, texts, trace, has_stopped: false }
    }

    pub fn report(self, machine: &dyn Machine, status: &Status) {
        match self.trace {
            Trace::Written(rows) => drop(rows),
            Trace::Held(rows) => rows.iter().for_each(|row| console::say(row)),
        }
        let told = match status {
            Status::Error(fault) => Some(("error", &*fault.message, Context::of(machine))),
            Status::Unsupported(fault) => {
                Some(("unsupported", &*fault.message, Context::of(machine)))
            }
            _ if self.has_stopped => {
                let context = Context::of(machine)
                    .map(|line| Context { variables: machine.variables(), ..line });
                Some(("break", "stopped before this line", context))
            }
            _ => None,
        };
        if let Some((kind, message, context)) = told {
            let context = context.as_ref().map(Context::to_string).unwrap_or_default();
            let named = named_line(machine, status).unwrap_or_default();
            console::say(&format!("{kind}: {message}\n{named}{context}"));
        }
        if self.options.profile {
            console::say(&self.profile.table(machine));
        }
    }

    fn trace(&mut self, machine: &dyn Machine, line: &LineId) -> io::Result<()> {
        if !self.texts.contains_key(line) {
            self.texts = source_lines(machine);
        }
        let text = show_line(line, self.texts.get(line).map(String::as_str));
        let row = format!("{:9.3}  {text}", machine.seconds());
        match &mut self.trace {
            Trace::Written(rows) => writeln!(rows, "{row}"),
            Trace::Held(rows) => {
                rows.drain(..rows.len().saturating_sub(ROWS_HELD - 1));
                rows.push_back(row);
                Ok(())
            }
        }
    }
}

/// The line that an error names, if that is not the one that ran: the `DATA` that a `READ` met.
fn named_line(machine: &dyn Machine, status: &Status) -> Option<String> {
    let Status::Error(fault) = status else { return None };
    let (program, running) = line_id(machine.position()?);
    let line = (program, fault.line.filter(|&named| named != running)?);
    let text = source_lines(machine).remove(&line)?;
    Some(format!("    {}\n", show_line(&line, Some(&text))))
}

impl Observer for Probe<'_> {
    fn needs_every_tick(&self) -> bool {
        self.options.trace
    }

    fn tick(&mut self, rig: &mut Rig, _sound: &Speaker) {
        if !self.options.trace {
            return;
        }
        if rig.cartridge.as_machine().is_some_and(Machine::is_editing) {
            self.texts.clear();
        }
        if let (Trace::Written(rows), false) = (&mut self.trace, self.headless) {
            drop(rows.flush());
        }
    }

    fn statement(&mut self, cartridge: &dyn Cartridge) -> ControlFlow<()> {
        let Some(machine) = cartridge.as_machine() else { return ControlFlow::Continue(()) };
        let is_here =
            |position| self.options.breakpoints.iter().any(|point| is_on(point, &position));
        if self.headless && machine.position().is_some_and(is_here) {
            self.has_stopped = true;
            return ControlFlow::Break(());
        }
        if let Some(line) = self.profile.statement(machine).filter(|_| self.options.trace)
            && self.trace(machine, &line).is_err_and(|cause| cause.kind() == ErrorKind::BrokenPipe)
            // Someone at the machine's keys may have work to lose.
            && self.headless
        {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }
}
