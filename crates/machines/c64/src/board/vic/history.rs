//! What a program changed in the course of a frame, and the beam's way through that.
//!
//! The chip is taken to look at its settings twice a line. A frame with no changes has no history.

use super::beam::Beam;
use super::{POINTERS, Registers};
use crate::board::timeline::CYCLES_PER_LINE;

/// The cycles of a line at which it looks: for all that the line shows, and for sprites to start.
const LOOKS: [u32; 2] = [24, 55];

/// All that decides the picture, but for the shapes and colours in memory.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Settings {
    pub registers: Registers,
    /// The start of the 16 KB that the chip sees.
    pub bank: u16,
    /// The sprites' pointers, which lie after the screen.
    pub shapes: [u8; 8],
}

impl Settings {
    pub fn has(&self, register: usize, sprite: usize) -> bool {
        self.registers[register] >> sprite & 1 == 1
    }

    pub fn sprite_y(&self, sprite: usize) -> u8 {
        self.registers[2 * sprite + 1]
    }

    pub fn matrix(&self) -> u16 {
        matrix(&self.registers, self.bank)
    }
}

/// The address of the screen's kilobyte.
pub fn matrix(registers: &Registers, bank: u16) -> u16 {
    bank | u16::from(registers[POINTERS] >> 4) << 10
}

/// How many looks the chip has taken by a cycle of the frame.
pub fn looks_by(cycle: u32) -> u16 {
    let passed = LOOKS.iter().filter(|&&look| cycle % CYCLES_PER_LINE >= look).count();
    (2 * (cycle / CYCLES_PER_LINE)) as u16 + passed as u16
}

/// The settings as they stood before each change, with the number of looks that they lasted for.
#[derive(Clone, Debug, Default, Hash)]
pub struct History(Vec<(u16, Settings)>);

impl History {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Settings that the chip never looked at are not kept.
    pub fn add(&mut self, looks: u16, settings: impl FnOnce() -> Settings) {
        if self.0.last().is_none_or(|(last, _)| *last < looks) {
            self.0.push((looks, settings()));
        }
    }

    /// The settings at a look, and the number of the first that sees others.
    fn at<'a>(&'a self, look: u16, latest: &'a Settings) -> (u16, &'a Settings) {
        let period = self.0.get(self.0.partition_point(|(end, _)| *end <= look));
        period.map_or((u16::MAX, latest), |(end, settings)| (*end, settings))
    }

    /// Takes the beam over one line, and shows that to `visit`.
    #[inline]
    pub fn scan(&self, beam: &mut Beam, latest: &Settings, visit: impl FnOnce(&Beam, &Settings)) {
        let look = 2 * beam.line;
        let (end, settings) = self.at(look, latest);
        beam.pass_to(beam.line + 1, settings);
        visit(beam, settings);
        beam.move_sprites(if end > look + 1 { settings } else { self.at(look + 1, latest).1 });
    }

    /// Takes it as far as `end`, and shows at least the lines with sprites on them.
    pub fn scan_sprites(
        &self,
        beam: &mut Beam,
        end: u16,
        latest: &Settings,
        mut visit: impl FnMut(&Beam, &Settings),
    ) {
        while beam.line < end {
            if beam.sprites == 0 {
                let (change, settings) = self.at(2 * beam.line, latest);
                beam.pass_to(beam.next_sprite(settings).min(change / 2).min(end), settings);
            }
            if beam.line < end {
                self.scan(beam, latest, &mut visit);
            }
        }
    }
}
