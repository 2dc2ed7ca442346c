//! Where variables, functions and lines were found, kept for as long as they do not move.

use crate::basic::decode::{Initial, LongName};
use crate::board::Board;
use crate::sysvar::{E_LINE, PROG, VARS};

const SHORT_NAMES: usize = 128;
const LONG_NAMES: usize = 256;

/// What a search found, and how long it took the original.
#[derive(Clone, Copy, Default)]
pub struct Place {
    /// 0 for nothing.
    pub address: u16,
    pub cycles: u32,
}

/// A line that a search has come to.
#[derive(Clone, Copy)]
pub struct KnownLine {
    /// The highest number so far, since a program that was tampered with may be out of order.
    pub highest: u16,
    pub address: u16,
}

pub struct Searches {
    /// One for each one-letter name, and then those that long names share.
    variables: [Place; SHORT_NAMES + LONG_NAMES],
    digests: [u64; LONG_NAMES],
    /// Which of `variables` are in use, so that forgetting them is quick.
    filled: Vec<u16>,
    /// None of them lies above this.
    highest: u16,
    functions: [Place; SHORT_NAMES],
    /// The first so many lines of the program.
    pub lines: Vec<KnownLine>,
    /// The program's bytes have changed since they were decoded.
    pub program_changed: bool,
}

impl Default for Searches {
    fn default() -> Self {
        Self {
            variables: [Place::default(); SHORT_NAMES + LONG_NAMES],
            digests: [0; LONG_NAMES],
            filled: Vec::new(),
            highest: 0,
            functions: [Place::default(); SHORT_NAMES],
            lines: Vec::new(),
            program_changed: false,
        }
    }
}

#[inline(always)]
fn short_slot(name: Initial) -> usize {
    usize::from(name.0) % SHORT_NAMES
}

#[inline(always)]
fn long_slot(name: &LongName) -> usize {
    (name.digest >> 8) as usize % LONG_NAMES
}

impl Searches {
    #[inline(always)]
    pub fn short(&self, name: Initial) -> Place {
        self.variables[short_slot(name)]
    }

    #[inline(always)]
    pub fn long(&self, name: &LongName) -> Place {
        let slot = long_slot(name);
        match self.digests[slot] == name.digest {
            true => self.variables[SHORT_NAMES + slot],
            false => Place::default(),
        }
    }

    pub fn function(&mut self, name: Initial) -> &mut Place {
        &mut self.functions[short_slot(name)]
    }

    pub fn keep_short(&mut self, name: Initial, place: Place) {
        self.keep(short_slot(name), place);
    }

    pub fn keep_long(&mut self, name: &LongName, place: Place) {
        if place.address != 0 {
            self.digests[long_slot(name)] = name.digest;
            self.keep(SHORT_NAMES + long_slot(name), place);
        }
    }

    fn keep(&mut self, slot: usize, place: Place) {
        if self.variables[slot].address == 0 && place.address != 0 {
            self.filled.push(slot as u16);
        }
        self.variables[slot] = place;
        self.highest = self.highest.max(place.address);
    }

    /// Those below the address have not moved, and a search still finds them as quickly.
    pub fn forget_variables_from(&mut self, address: u16) {
        if address > self.highest {
            return;
        }
        self.highest = address;
        self.filled.retain(|&slot| {
            let place = &mut self.variables[usize::from(slot)];
            if place.address >= address {
                place.address = 0;
            }
            place.address != 0
        });
    }

    /// Writes a byte, and forgets whatever that may have moved.
    #[inline]
    pub fn poke(&mut self, board: &mut Board, address: u16, value: u8) {
        let is_pointer = |pointer: u16| address.wrapping_sub(pointer) < 2;
        if address >= VARS && board.byte(address) != value {
            let (program, variables) = (board.word(PROG), board.word(VARS));
            if (program..=variables).contains(&address) || is_pointer(PROG) || is_pointer(VARS) {
                self.forget_program();
            } else if (variables..board.word(E_LINE)).contains(&address) {
                self.forget_variables_from(0);
            }
        }
        board.set(address, value);
    }

    pub fn forget_program(&mut self) {
        self.program_changed = true;
        self.forget_variables_from(0);
        self.functions.fill(Place::default());
        self.lines.clear();
    }
}
