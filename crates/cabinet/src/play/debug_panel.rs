//! The debugger's panel: the line that is about to run, and the variables.

use typein_core::text::{ellipsis, width, wrap};
use typein_core::{Form, Key, Machine, Picture, Rect, Shape, Text, theme};
use typein_runtime::debugger::{CurrentLine, Debugger};

const SOURCE_ROWS: i32 = 2;
const VARIABLE_ROWS: i32 = 5;

#[derive(Debug, Default)]
pub struct DebugPanel {
    scroll: usize,
    at_top: bool,
}

impl DebugPanel {
    pub fn handle(&mut self, key: Key, debugger: &mut Debugger) {
        match key {
            Key::SPACE | Key::Char('s') => debugger.step(),
            Key::Enter | Key::Escape | Key::Char('c') => debugger.resume(),
            Key::Up => self.scroll = self.scroll.saturating_sub(1),
            Key::Down => self.scroll += 1,
            Key::Tab => self.at_top = !self.at_top,
            _ => {}
        }
    }

    pub fn draw(&self, machine: &dyn Machine, picture: &mut Picture) {
        let Some(at) = machine.position() else { return };
        let height = SOURCE_ROWS + VARIABLE_ROWS + 2;
        let top = if self.at_top { 0 } else { picture.rows - height };
        let (area, columns) = (Rect::cells(0, top, picture.columns, height), picture.columns - 4);
        picture.fill(area, theme::PANEL);
        picture.add(Shape::new(Form::Frame, area, theme::LINE));
        let program = at.program.as_ref().map(|name| format!(" of {name}")).unwrap_or_default();
        let heading =
            format!(" Stopped before line {}{program}, statement {} ", at.line, at.statement);
        picture.add(Text::new(2, top, heading, theme::ACCENT).on(theme::PANEL));

        let source = CurrentLine::of(machine, |_, _| Vec::new()).map(|line| line.text);
        let source = wrap(&source.unwrap_or_default(), columns);
        for (row, line) in (top + 1..=top + SOURCE_ROWS).zip(source) {
            picture.add(Text::new(2, row, line, theme::TEXT));
        }
        let lines = variable_lines(machine, columns);
        let first = self.scroll.min(lines.len().saturating_sub(VARIABLE_ROWS as usize));
        for (row, line) in (top + 1 + SOURCE_ROWS..top + height - 1).zip(&lines[first..]) {
            picture.add(Text::new(2, row, line, theme::GOOD));
        }
        picture.hints.clear();
        for (key, action) in
            [("Space", "step"), ("↑↓", "variables"), ("Tab", "move this"), ("Enter", "continue")]
        {
            picture.hint(key, action);
        }
    }
}

/// As many variables to a line as fit.
fn variable_lines(machine: &dyn Machine, columns: i32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for variable in machine.variables() {
        let entry = ellipsis(&variable.to_string(), columns);
        match lines.last_mut().filter(|line| width(line) + 3 + width(&entry) <= columns) {
            Some(line) => *line += &format!("   {entry}"),
            None => lines.push(entry),
        }
    }
    if lines.is_empty() { vec!["No variables yet.".to_owned()] } else { lines }
}
