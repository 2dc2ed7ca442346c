//! Two ways to look into the screen of any C64: a cell at a time, and as the video chip scans it.

mod cell;
mod scan;
#[cfg(test)]
mod tests;

use typein_c64::TextScreen;
use typein_core::scene::Scene;
use typein_core::{Cartridge, Hint, Input, Key, Picture, Spot, View, theme};

use super::cursor;
use super::exhibit::Exhibit;
use super::panel::Panel;
use super::screen::{COLOUR_NAMES, screen_of};
use crate::boards::toolbar::Tool;
use cell::Cell;
pub use scan::Scan;

const LAST_COLUMN: u8 = TextScreen::COLUMNS as u8 - 1;
const LAST_ROW: u8 = TextScreen::ROWS as u8 - 1;

/// Points at a cell, tells what it holds, and POKEs something else there.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Inspector {
    column: u8,
    row: u8,
    /// The screen code being typed.
    entry: Option<u8>,
}

impl Inspector {
    pub fn suits(machine: &dyn Cartridge) -> bool {
        machine.name() == "c64"
    }

    pub fn at(column: u8, row: u8) -> Self {
        Self { column: column.min(LAST_COLUMN), row: row.min(LAST_ROW), entry: None }
    }

    /// Says whether the inspector stays open.
    pub fn input(&mut self, input: &Input, machine: &mut dyn Cartridge) -> bool {
        match *input {
            Input::Type(key) | Input::Click(Spot::Key(key)) => {
                return self.press(key.lowercase(), machine);
            }
            // A hand that brushes the mouse must not move a POKE that is being typed.
            Input::Hover(_) if self.entry.is_some() => {}
            Input::Hover(Spot::Cell { column, row }) | Input::Click(Spot::Cell { column, row }) => {
                *self = Self::at(column, row);
            }
            _ => {}
        }
        true
    }

    fn press(&mut self, key: Key, machine: &mut dyn Cartridge) -> bool {
        let (column, row) = (self.column, self.row);
        let cell = Cell::read(machine, column, row);
        let mut poke = |address, value| {
            if let Some(machine) = machine.as_machine_mut() {
                machine.poke(address, value);
            }
        };
        match (key, self.entry.take()) {
            (Key::Escape | Key::Tab | Key::Char('i'), None) => return false,
            (Key::Left, _) => *self = Self::at(column.saturating_sub(1), row),
            (Key::Right, _) => *self = Self::at(column + 1, row),
            (Key::Up, _) => *self = Self::at(column, row.saturating_sub(1)),
            (Key::Down, _) => *self = Self::at(column, row + 1),
            (Key::Char(digit @ '0'..='9'), entry) => {
                let longer = entry.unwrap_or(0).checked_mul(10);
                self.entry = longer.and_then(|tens| tens.checked_add(digit as u8 - b'0')).or(entry);
            }
            (Key::Delete, Some(entry @ 10..)) => self.entry = Some(entry / 10),
            (Key::Enter, Some(code)) => poke(cell.address, code),
            (Key::Char('+' | '='), _) => poke(cell.address, cell.code.wrapping_add(1)),
            (Key::Char('-'), _) => poke(cell.address, cell.code.wrapping_sub(1)),
            (Key::Char('c'), _) => {
                poke(cell.colour_address, (cell.colour + 1) % COLOUR_NAMES.len() as u8);
            }
            _ => {}
        }
        true
    }

    pub fn draw(&self, machine: &dyn Cartridge, view: &View) -> Picture {
        self.exhibit(machine).picture(view)
    }

    pub fn scene(&self, machine: &dyn Cartridge, view: &View) -> Scene {
        let tools = [
            Tool::new("Code −", Spot::Key(Key::Char('-'))),
            Tool::new("Code +", Spot::Key(Key::Char('+'))),
            Tool::tapping("Colour", Key::Char('c')),
            Tool::tapping("Close", Key::Escape),
        ];
        self.exhibit(machine).scene(view, &[Tool::arrows(), tools].concat())
    }

    fn exhibit(&self, machine: &dyn Cartridge) -> Exhibit {
        let cell = Cell::read(machine, self.column, self.row);
        let mut panel = Panel::headed("Inspect");
        panel.figure("Column, row", format!("{},{}", self.column, self.row));
        panel.rule();
        panel.figure("Address", cell.address);
        panel.figure("Screen code", cell.code);
        let codes: Vec<String> = cell.printed_by().iter().map(u8::to_string).collect();
        panel.line(if cell.is_reversed() { "PETSCII, RVS ON" } else { "PETSCII" }, theme::DIM);
        panel.figure("", codes.join(" "));
        panel.figure("Colour at", cell.colour_address);
        panel.figure("", format!("{} {}", cell.colour, cell.colour_name()));
        panel.rule();
        panel.figure("Pattern at", cell.pattern_address);
        cell.describe_pattern(&mut panel, None);
        panel.rule();
        let entry = self.entry.map(|code| code.to_string()).unwrap_or_default();
        panel.line(&format!("POKE {},{entry}_", cell.address), theme::GOOD);

        let mut screen = screen_of(machine);
        cursor::frame(&mut screen, self.column, self.row);
        cursor::highlight(&mut screen, self.column, self.row, None);
        let hints = vec![
            Hint::new("←↑↓→", "point"),
            Hint::new("0-255 Enter", "POKE"),
            Hint::new("+-", "code"),
            Hint::new(Key::Char('c'), "colour"),
            Hint::new(Key::Escape, "close"),
        ];
        Exhibit { screen, panel, hints }
    }
}
