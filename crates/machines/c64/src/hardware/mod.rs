//! The board: memory, its banks, the chips and the time that they share.

mod cia;
mod events;
pub mod keyboard;
mod ram;
mod sid;
mod sprites;
mod timeline;
mod vic;
mod video;
mod watch;

pub use cia::Cia;
pub use ram::Ram;
pub use timeline::CYCLES_PER_FRAME;
pub use watch::{Found, Line, Search};

use typein_core::Unhashed;

use self::events::Pace;
use self::keyboard::Keyboard;
use self::sid::Sid;
use self::timeline::Timeline;
use self::vic::Vic;
use self::video::Video;
use crate::editor::{COLOUR_RAM, COLUMNS, Editor, Store};
use crate::rom::{self, Beneath, Origin};
use crate::trap::Missing;
use crate::{Clock, charset};

pub const PORT_DIRECTION: u16 = 0;
pub const PORT: u16 = 1;
pub const VIC: u16 = 0xd000;
pub const SID: u16 = 0xd400;
pub const CIA_1: u16 = 0xdc00;
pub const CIA_2: u16 = 0xdd00;
const EXPANSION: u16 = 0xde00;
/// The port's lines that read as 1 when they are inputs.
const PORT_PULL_UPS: u8 = 0x17;

/// What answers at an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bank {
    Ram,
    Rom,
    /// RAM that holds a byte of the ROM which we do not know.
    Copy,
    Characters,
    Chips,
}

#[derive(Clone, Debug, Hash)]
pub struct Board {
    pub ram: Ram,
    pub clock: Clock,
    pub keyboard: Keyboard,
    pub cias: [Cia; 2],
    pub pace: Unhashed<Pace>,
    colours: Box<[u8; 1024]>,
    vic: Vic,
    sid: Sid,
    timeline: Timeline,
    beneath: Beneath,
}

impl Default for Board {
    fn default() -> Self {
        let (ram, clock, keyboard, cias, pace, vic, sid, timeline, beneath) = Default::default();
        Self {
            ram,
            clock,
            keyboard,
            cias,
            pace,
            colours: Box::new([0; _]),
            vic,
            sid,
            timeline,
            beneath,
        }
    }
}

impl Board {
    pub fn editor(&mut self) -> Editor<'_, Self> {
        Editor { store: self }
    }

    #[inline]
    pub fn bank(&self, address: u16) -> Bank {
        if address < rom::BASIC {
            return Bank::Ram;
        }
        match (address >> 12, self.bank_lines()) {
            (0xa | 0xb, 3 | 7) | (0xe | 0xf, 2 | 3 | 6 | 7) => Bank::Rom,
            (0xd, 1..=3) => Bank::Characters,
            (0xd, 5..=7) => Bank::Chips,
            _ if self.beneath.hides(address) => Bank::Copy,
            _ => Bank::Ram,
        }
    }

    #[inline]
    pub fn has_kernal(&self) -> bool {
        self.bank_lines() & 2 != 0
    }

    #[inline]
    fn bank_lines(&self) -> u8 {
        (self.ram[PORT] | !self.ram[PORT_DIRECTION]) & 7
    }

    /// Whether the ROM that `address` lies in is there, or a copy that our routines can stand for.
    #[inline]
    pub fn check_rom(&mut self, address: u16) -> Result<(), Missing> {
        if self.bank(address) == Bank::Rom {
            Ok(())
        } else {
            self.beneath.check(&self.ram, address)
        }
    }

    /// The interpreter needs both ROMs.
    #[inline]
    pub fn check_basic(&mut self) -> Result<(), Missing> {
        if self.bank(rom::BASIC) == Bank::Rom {
            return Ok(());
        }
        self.check_rom(rom::BASIC).and_then(|()| self.check_rom(rom::KERNAL))
    }

    /// What the processor would read, without the effects of reading. `None` in the ROM.
    #[inline]
    pub fn peek(&self, address: u16) -> Option<u8> {
        match self.bank(address) {
            Bank::Ram if address == PORT => {
                let outputs = self.ram[PORT_DIRECTION];
                Some(self.ram[PORT] & outputs | PORT_PULL_UPS & !outputs)
            }
            Bank::Ram => Some(self.ram[address]),
            Bank::Chips => Some(self.peek_chip(address)),
            Bank::Characters => Some(charset::generator()[usize::from(address - VIC)]),
            Bank::Rom => rom::known_byte(address),
            Bank::Copy => None,
        }
    }

    fn peek_chip(&self, address: u16) -> u8 {
        let (register, now) = (address as u8, self.now());
        match address {
            ..SID => self.vic.peek(register, self.timeline.raster(now)),
            SID..COLOUR_RAM => self.sid.peek(register, now),
            COLOUR_RAM..CIA_1 => self.colours[usize::from(address - COLOUR_RAM)],
            CIA_1..CIA_2 if register % 16 < 2 => {
                self.keyboard.sense(self.cias[0].ports())[usize::from(register % 16)]
            }
            CIA_1..CIA_2 => self.cias[0].peek(register, now),
            CIA_2..EXPANSION => self.cias[1].peek(register, now),
            EXPANSION.. => 0,
        }
    }

    #[inline(always)]
    pub fn read(&mut self, address: u16) -> Result<u8, Missing> {
        if (PORT + 1..rom::BASIC).contains(&address) {
            Ok(self.ram[address])
        } else {
            self.read_bank(address)
        }
    }

    fn read_bank(&mut self, address: u16) -> Result<u8, Missing> {
        if self.bank(address) == Bank::Chips {
            return Ok(self.read_chip(address));
        }
        self.peek(address).ok_or(Missing::RomByte(address))
    }

    fn read_chip(&mut self, address: u16) -> u8 {
        let (register, now) = (address as u8, self.now());
        self.catch_up(now);
        if (SID..COLOUR_RAM).contains(&address) {
            self.sid.catch_up(now);
        }
        let value = self.peek_chip(address);
        match address {
            ..SID => self.vic.after_read(register),
            CIA_1..CIA_2 if register % 16 < 2 => self.keyboard.note_read(register % 16),
            CIA_1..EXPANSION => self.cias[usize::from(address >= CIA_2)].after_read(register, now),
            _ => {}
        }
        value
    }

    #[inline]
    pub fn write(&mut self, address: u16, value: u8) {
        if self.bank(address) == Bank::Chips {
            self.write_chip(address, value);
        } else {
            self.ram.set(address, value);
            self.beneath.note_write(address, Origin::Program);
        }
    }

    /// Writes a byte that we do not know to the RAM beneath the ROM.
    pub fn write_beneath(&mut self, address: u16, origin: Origin) {
        self.beneath.note_write(address, origin);
    }

    pub fn write_chip(&mut self, address: u16, value: u8) {
        if (COLOUR_RAM..CIA_1).contains(&address) {
            self.colours[usize::from(address - COLOUR_RAM)] = value & 15;
            return;
        }
        let (register, now) = (address as u8, self.now());
        self.catch_up(now);
        if address == CIA_1 {
            self.keyboard.note_row_selected();
        }
        match address {
            ..SID => self.vic.write(register, value, self.timeline.raster(now)),
            SID..COLOUR_RAM => self.sid.write(register, value, now),
            CIA_1..EXPANSION => {
                self.cias[usize::from(address >= CIA_2)].write(register, value, now)
            }
            _ => {}
        }
        self.vic.schedule(self.timeline.frame_start(), now);
        self.schedule();
        self.review_pace();
    }

    pub fn video(&self) -> Video<'_> {
        let bank = u16::from(!self.cias[1].ports()[0] & 3) << 14;
        Video { ram: &self.ram, colours: &self.colours, vic: &self.vic, bank }
    }

    fn colour_row(&self, address: u16) -> Option<usize> {
        let cell = usize::from(address.checked_sub(COLOUR_RAM)?);
        let fits = cell + usize::from(COLUMNS) <= self.colours.len();
        (fits && self.bank(address) == Bank::Chips).then_some(cell)
    }
}

impl Store for Board {
    #[inline]
    fn get(&self, address: u16) -> u8 {
        if address < rom::BASIC { self.ram[address] } else { self.peek(address).unwrap_or(0) }
    }

    #[inline]
    fn set(&mut self, address: u16, value: u8) {
        self.write(address, value);
    }

    #[inline]
    fn charge(&mut self, cycles: u32) {
        self.clock.charge(cycles);
    }

    fn copy_row(&mut self, from: u16, to: u16) {
        let length = usize::from(COLUMNS);
        if let (Some(from), Some(to)) = (self.colour_row(from), self.colour_row(to)) {
            self.colours.copy_within(from..from + length, to);
        } else {
            self.ram.copy(from, to, length);
        }
    }

    fn fill_row(&mut self, address: u16, value: u8) {
        match self.colour_row(address) {
            Some(cell) => self.colours[cell..][..COLUMNS.into()].fill(value & 15),
            None => self.ram.fill(address, COLUMNS.into(), value),
        }
    }
}
