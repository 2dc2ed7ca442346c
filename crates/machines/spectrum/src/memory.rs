//! The 64 KB, and the watch on it that keeps the caches honest.

use typein_core::Cached;

use crate::basic::Places;
use crate::display::font;
use crate::number::Number;
use crate::sysvar::{E_LINE, Flag, PROG, VARS};
use crate::{Model, rom_tables};

pub const RAM: u16 = 0x4000;
/// The display shares the lower 16 KB of RAM, and makes the processor wait for them.
pub const CONTENDED: std::ops::Range<u16> = RAM..0x8000;
const SIZE: usize = 0x1_0000;
/// Lets a number be read at any address.
const SLACK: usize = Number::SIZE;
/// The original has nothing but 255 here, which programs use as a table of interrupt vectors.
const BLANK_ROM: u16 = 0x386e;
/// Many interrupt routines start with a relative jump at 65535, whose distance is this byte.
const FIRST_ROM_BYTE: u8 = 0xf3;

#[derive(Clone, Hash)]
pub struct Memory {
    bytes: [u8; SIZE + SLACK],
    /// Where variables were last found.
    pub places: Cached<Places>,
    /// The program's bytes have changed since they were decoded.
    pub program_changed: Cached<bool>,
}

impl Memory {
    pub fn new(model: Model) -> Self {
        let mut bytes = [0; SIZE + SLACK];
        let (code, rest) = bytes.split_at_mut(usize::from(BLANK_ROM));
        // Programs read the ROM for noise, so what stands in for it is noise too.
        let mut state = 1_u32;
        code.fill_with(|| {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            state.to_be_bytes()[0]
        });
        code[0] = FIRST_ROM_BYTE;
        for (address, table) in rom_tables::tables(model) {
            code[usize::from(*address)..][..table.len()].copy_from_slice(table);
        }
        let (blank, rest) = rest.split_at_mut(usize::from(font::ADDRESS - BLANK_ROM));
        blank.fill(0xff);
        let shapes = font::shapes().as_flattened();
        rest[..shapes.len()].copy_from_slice(shapes);
        Self { bytes, places: Cached::default(), program_changed: Cached::default() }
    }

    /// Whether the original has its own code or tables here, of which typein has only some tables.
    pub fn is_rom_code(address: u16) -> bool {
        (1..BLANK_ROM).contains(&address)
    }

    #[inline]
    pub fn byte(&self, address: u16) -> u8 {
        self.bytes[usize::from(address)]
    }

    #[inline]
    pub fn word(&self, address: u16) -> u16 {
        let at = usize::from(address);
        u16::from_le_bytes([self.bytes[at], self.bytes[at + 1]])
    }

    /// It is read in the same two pieces as it is written, which lets the processor hand it on.
    #[inline]
    pub fn number(&self, address: u16) -> Number {
        let at = usize::from(address);
        let rest = self.bytes[at + 1..].first_chunk().copied().unwrap_or_default();
        Number::from_parts(self.bytes[at], u32::from_le_bytes(rest))
    }

    #[inline]
    pub fn flag(&self, flag: Flag) -> bool {
        self.byte(flag.address) & flag.mask != 0
    }

    /// From an address to the top of memory.
    #[inline]
    pub fn from(&self, address: u16) -> &[u8] {
        &self.bytes[usize::from(address)..SIZE]
    }

    /// Cut short at the top of memory.
    #[inline]
    pub fn slice(&self, address: u16, length: u16) -> &[u8] {
        let rest = self.from(address);
        &rest[..rest.len().min(usize::from(length))]
    }

    /// From where one system variable points to where another does.
    pub fn between(&self, start: u16, end: u16) -> &[u8] {
        self.slice(self.word(start), self.word(end).saturating_sub(self.word(start)))
    }

    /// A write by the interpreter, which knows when it disturbs a cache.
    #[inline]
    pub fn set(&mut self, address: u16, value: u8) {
        if address >= RAM {
            self.bytes[usize::from(address)] = value;
        }
    }

    #[inline]
    pub fn set_word(&mut self, address: u16, value: u16) {
        if address >= RAM {
            self.bytes[usize::from(address)..][..2].copy_from_slice(&value.to_le_bytes());
        }
    }

    #[inline]
    pub fn set_number(&mut self, address: u16, value: Number) {
        if address >= RAM {
            let at = usize::from(address);
            self.bytes[at] = value.exponent();
            self.bytes[at + 1..at + Number::SIZE].copy_from_slice(&value.rest().to_le_bytes());
        }
    }

    #[inline]
    pub fn set_flag(&mut self, flag: Flag, on: bool) {
        let others = self.byte(flag.address) & !flag.mask;
        self.set(flag.address, if on { others | flag.mask } else { others });
    }

    /// Empty if it starts in ROM, and cut short at the top of memory.
    #[inline]
    pub fn slice_mut(&mut self, address: u16, length: usize) -> &mut [u8] {
        let start = usize::from(address);
        let end = if address < RAM { start } else { SIZE.min(start + length) };
        &mut self.bytes[start..end]
    }

    #[inline]
    pub fn write(&mut self, address: u16, bytes: &[u8]) {
        let room = self.slice_mut(address, bytes.len());
        room.copy_from_slice(&bytes[..room.len()]);
    }

    /// The two stretches may overlap.
    #[inline]
    pub fn copy(&mut self, from: u16, to: u16, length: u16) {
        let length = usize::from(length).min(SIZE - usize::from(from.max(to)));
        if to >= RAM {
            self.bytes.copy_within(usize::from(from)..usize::from(from) + length, usize::from(to));
        }
    }

    /// A write by a program, which may be to anything.
    #[inline]
    pub fn poke(&mut self, address: u16, value: u8) {
        let is_pointer = |pointer: u16| address.wrapping_sub(pointer) < 2;
        if address >= VARS && self.byte(address) != value {
            let (program, variables) = (self.word(PROG), self.word(VARS));
            if (program..=variables).contains(&address) || is_pointer(PROG) || is_pointer(VARS) {
                self.forget_program();
            } else if (variables..self.word(E_LINE)).contains(&address) {
                self.places.forget_variables_from(0);
            }
        }
        self.set(address, value);
    }

    pub fn forget_program(&mut self) {
        *self.program_changed = true;
        self.places.forget_all();
    }
}
