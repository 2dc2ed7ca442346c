//! The Z80: its registers, by the halves and flags that the ROM's routines use, and its bus.

mod bus;

use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};

pub use bus::run;
use hg80::InterruptMode;

use crate::lack::Crash;
use crate::rom::address;
use crate::sysvar::ERR_NR;

const CARRY: u16 = 0x01;
const ZERO: u16 = 0x40;
/// The ROM points the interrupt register at itself.
const ROM_VECTOR_PAGE: u8 = 0x3f;
/// On average, in the ROM.
const CYCLES_PER_FETCH: u64 = 7;

#[derive(Clone, Copy)]
pub struct Cpu {
    registers: hg80::Registers,
    /// An interrupt has come that a program's own routine is to handle.
    pub is_interrupted: bool,
    /// The time up to which R has counted.
    refreshed_at: u64,
}

/// As BASIC leaves them.
impl Default for Cpu {
    fn default() -> Self {
        let registers = hg80::Registers {
            iy: ERR_NR,
            i: ROM_VECTOR_PAGE,
            interrupt_mode: InterruptMode::Mode1,
            iff1: true,
            iff2: true,
            ..Default::default()
        };
        Self { registers, is_interrupted: false, refreshed_at: 0 }
    }
}

impl Cpu {
    /// Whether an interrupt now would go to a program's own routine.
    #[inline]
    pub fn is_hooked(&self) -> bool {
        self.iff1 && self.interrupt_mode == InterruptMode::Mode2
    }

    /// R counts the instructions that the ROM would have run, too. Programs take it for a random
    /// number. Its top bit is no part of the count.
    fn refresh_until(&mut self, clock: u64) {
        let fetches = clock.saturating_sub(self.refreshed_at) / CYCLES_PER_FETCH;
        self.r = self.r & 0x80 | self.r.wrapping_add(fetches as u8) & 0x7f;
    }

    /// Without them it would wait for ever, for the next frame or for a key.
    pub fn require_interrupts(&self) -> Result<(), Crash> {
        if self.iff1 { Ok(()) } else { Err(Crash::InterruptsOff) }
    }

    pub fn accept_interrupt(&mut self) {
        (self.is_interrupted, self.iff1, self.iff2) = (false, false, false);
    }

    pub fn prepare_for_usr(&mut self, routine: u16) {
        (self.bc, self.hl, self.hl_alt) = (routine, address::PUSH_BC, address::USR_CONTINUATION);
        self.iy = ERR_NR;
        self.set_a(routine as u8);
        self.set_flags(false, true);
    }

    pub fn a(&self) -> u8 {
        self.af.to_be_bytes()[0]
    }

    pub fn b(&self) -> u8 {
        self.bc.to_be_bytes()[0]
    }

    pub fn c(&self) -> u8 {
        self.bc as u8
    }

    pub fn carry(&self) -> bool {
        self.af & CARRY != 0
    }

    pub fn set_a(&mut self, value: u8) {
        self.af = u16::from_be_bytes([value, self.af as u8]);
    }

    pub fn set_flags(&mut self, carry: bool, zero: bool) {
        self.af = self.af & !(CARRY | ZERO) | (CARRY * u16::from(carry)) | (ZERO * u16::from(zero));
    }

    /// As `EXX` does.
    pub fn exchange(&mut self) {
        let all = &mut self.registers;
        (all.bc, all.bc_alt) = (all.bc_alt, all.bc);
        (all.de, all.de_alt) = (all.de_alt, all.de);
        (all.hl, all.hl_alt) = (all.hl_alt, all.hl);
    }
}

impl Hash for Cpu {
    fn hash<H: Hasher>(&self, state: &mut H) {
        [self.pc, self.sp, self.af, self.bc, self.de, self.hl, self.ix, self.iy].hash(state);
        [self.af_alt, self.bc_alt, self.de_alt, self.hl_alt, self.wz].hash(state);
        self.refreshed_at.hash(state);
        (self.i, self.r, self.interrupt_mode as u8, self.iff1, self.iff2, self.is_interrupted)
            .hash(state);
    }
}

impl Deref for Cpu {
    type Target = hg80::Registers;

    fn deref(&self) -> &Self::Target {
        &self.registers
    }
}

impl DerefMut for Cpu {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.registers
    }
}
