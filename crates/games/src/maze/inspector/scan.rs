//! The display's endless scan, slow enough to follow.

use typein_c64::TextScreen;
use typein_core::scene::Scene;
use typein_core::{Cartridge, Colour, Hint, Input, Key, Picture, Screen, Spot, View, theme};

use super::cell::Cell;
use crate::boards::toolbar::Tool;
use crate::maze::cursor;
use crate::maze::exhibit::Exhibit;
use crate::maze::panel::Panel;
use crate::maze::screen::{CELL, is_inked, screen_of};

const WIDTH: u32 = (TextScreen::COLUMNS * CELL) as u32;
const PIXELS: u32 = WIDTH * (TextScreen::ROWS * CELL) as u32;
/// The beam's position is counted in these parts of a pixel.
const PARTS: u32 = 4;
/// Each speed is so many times the one before: from a part of a pixel each tick to three lines.
const SPEED_FACTOR: i64 = 4;
const FASTEST: u8 = 6;
const FADED_PERCENT: u8 = 50;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Scan {
    beam: u32,
    speed: u8,
    held: bool,
}

impl Scan {
    pub fn is_moving(&self) -> bool {
        !self.held
    }

    pub fn tick(&mut self) {
        if self.is_moving() {
            self.move_by(SPEED_FACTOR.pow(self.speed.into()));
        }
    }

    fn move_by(&mut self, parts: i64) {
        self.beam = (i64::from(self.beam) + parts).rem_euclid((PIXELS * PARTS).into()) as u32;
    }

    fn step(&mut self, pixels: i64) {
        self.held = true;
        self.move_by(pixels * i64::from(PARTS));
    }

    /// Says whether the scan stays open.
    pub fn input(&mut self, input: &Input) -> bool {
        match *input {
            Input::Type(key) | Input::Click(Spot::Key(key)) => match key.lowercase() {
                Key::Escape | Key::Enter | Key::Tab | Key::Char('s') => return false,
                Key::SPACE => self.held = !self.held,
                Key::Char('+' | '=') => self.speed = (self.speed + 1).min(FASTEST),
                Key::Char('-') => self.speed = self.speed.saturating_sub(1),
                Key::Left => self.step(-1),
                Key::Right => self.step(1),
                Key::Up => self.step(-i64::from(WIDTH)),
                Key::Down => self.step(WIDTH.into()),
                _ => {}
            },
            Input::Click(Spot::Cell { column, row }) => {
                let pixel = (u32::from(row) * WIDTH + u32::from(column)) * CELL as u32;
                self.beam = pixel % PIXELS * PARTS;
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
            Tool::new("Slower", Spot::Key(Key::Char('-'))).live_if(self.speed > 0),
            Tool::new("Faster", Spot::Key(Key::Char('+'))).live_if(self.speed < FASTEST),
            Tool::tapping(if self.held { "Go on" } else { "Hold" }, Key::SPACE),
            Tool::tapping("Close", Key::Escape),
        ];
        self.exhibit(machine).scene(view, &[Tool::arrows(), tools].concat())
    }

    fn exhibit(&self, machine: &dyn Cartridge) -> Exhibit {
        let pixel = self.beam / PARTS;
        let (x, y) = ((pixel % WIDTH) as usize, (pixel / WIDTH) as usize);
        let (column, row) = ((x / CELL) as u8, (y / CELL) as u8);
        let cell = Cell::read(machine, column, row);
        let bits = cell.pattern[y % CELL];

        let mut panel = Panel::headed("Scan");
        panel.figure("Line", y);
        panel.figure("Pixel", x);
        panel.rule();
        panel.figure("Address", cell.address);
        panel.figure("Screen code", cell.code);
        panel.figure("Bitmap row", y % CELL);
        panel.figure("Stored at", usize::from(cell.pattern_address) + y % CELL);
        cell.describe_pattern(&mut panel, Some(y % CELL));
        panel.rule();
        panel.code(&format!("{bits:08b}"), theme::ACCENT);
        let sends = if is_inked(bits, x % CELL) { "ink" } else { "paper" };
        panel.code(&format!("{:>1$} {sends}", '↑', x % CELL + 1), theme::TEXT);

        let mut screen = screen_of(machine);
        fade_from(&mut screen, x, y);
        cursor::frame(&mut screen, column, row);
        cursor::highlight(&mut screen, column, row, None);
        let speed = format!("speed {}", self.speed + 1);
        let hold = if self.held { "go on" } else { "hold" };
        let hints = vec![
            Hint::new("+-", speed),
            Hint::new(Key::SPACE, hold),
            Hint::new("←↑↓→", "step"),
            Hint::new(Key::Escape, "close"),
        ];
        Exhibit { screen, panel, hints }
    }
}

/// Dims all that the beam has yet to draw.
fn fade_from(screen: &mut Screen, x: usize, y: usize) {
    let fade = |colour: Colour| colour.mixed(Colour::BLACK, FADED_PERCENT);
    let colours = screen.palette.len();
    screen.palette.extend_from_within(..);
    screen.palette[colours..].iter_mut().for_each(|colour| *colour = fade(*colour));
    let undrawn = screen.pixels.iter_mut().skip(y * screen.width + x + 1);
    undrawn.for_each(|index| *index += colours as u8);
    if let Some(text) = &mut screen.text {
        for cell in text.cells.iter_mut().skip(y / CELL * text.columns + x / CELL + 1) {
            (cell.ink, cell.paper) = (fade(cell.ink), fade(cell.paper));
        }
    }
}
