//! The processor's registers and its stack.

use super::Exit;
use crate::basic::{EMPTY_STACK, at};
use crate::computer::{Activity, Computer};

pub const CARRY: u8 = 0x01;
pub const ZERO: u8 = 0x02;
pub const NO_INTERRUPTS: u8 = 0x04;
pub const BREAK: u8 = 0x10;
pub const UNUSED: u8 = 0x20;
pub const OVERFLOW: u8 = 0x40;
pub const NEGATIVE: u8 = 0x80;

#[derive(Clone, Copy, Debug, Hash)]
pub struct Processor {
    pub a: u8,
    pub x: u8,
    pub y: u8,
    pub flags: u8,
    pub stack_pointer: u8,
    pub counter: u16,
}

impl Default for Processor {
    fn default() -> Self {
        Self { a: 0, x: 0, y: 0, flags: UNUSED, stack_pointer: EMPTY_STACK, counter: 0 }
    }
}

impl Processor {
    #[inline]
    pub(super) fn flag(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    pub(super) fn set_flag(&mut self, flag: u8, on: bool) {
        self.flags = self.flags & !flag | if on { flag } else { 0 };
    }

    pub fn is_zero(&self) -> bool {
        self.flag(ZERO)
    }

    /// As an instruction that loads A would.
    pub(super) fn load(&mut self, value: u8) {
        self.a = value;
        self.set_flag(ZERO, value == 0);
        self.set_flag(NEGATIVE, value >= 0x80);
    }

    /// BASIC's routines pass an address in A and Y, and the KERNAL's in X and Y.
    pub(super) fn ay(&self) -> u16 {
        u16::from_le_bytes([self.a, self.y])
    }

    pub(super) fn xy(&self) -> u16 {
        u16::from_le_bytes([self.x, self.y])
    }

    pub(super) fn set_ay(&mut self, word: u16) {
        [self.a, self.y] = word.to_le_bytes();
    }

    pub(super) fn set_xy(&mut self, word: u16) {
        [self.x, self.y] = word.to_le_bytes();
    }
}

impl Computer {
    pub(super) fn push(&mut self, byte: u8) {
        self.board.ram.set(at::STACK + u16::from(self.cpu.stack_pointer), byte);
        self.cpu.stack_pointer = self.cpu.stack_pointer.wrapping_sub(1);
    }

    pub(super) fn pull(&mut self) -> u8 {
        self.cpu.stack_pointer = self.cpu.stack_pointer.wrapping_add(1);
        self.board.ram[at::STACK + u16::from(self.cpu.stack_pointer)]
    }

    pub(super) fn push_word(&mut self, word: u16) {
        word.to_be_bytes().into_iter().for_each(|byte| self.push(byte));
    }

    pub(super) fn pull_word(&mut self) -> u16 {
        u16::from_le_bytes([self.pull(), self.pull()])
    }

    /// Leaves on the stack what JSR would, for RTS to go on at `address`.
    pub fn push_return(&mut self, address: u16) {
        self.push_word(address.wrapping_sub(1));
    }

    pub(super) fn pull_return(&mut self) -> u16 {
        self.pull_word().wrapping_add(1)
    }

    pub(super) fn return_from_routine(&mut self) {
        let address = self.pull_return();
        self.run_code_at(address);
    }

    pub fn run_code_at(&mut self, address: u16) {
        self.cpu.counter = address;
        self.activity = Activity::MachineCode;
    }

    pub(super) fn jump_to(&mut self, address: u16) -> Exit {
        self.run_code_at(address);
        Exit::Elsewhere
    }

    pub(super) fn jump_through(&mut self, vector: u16) -> Exit {
        self.jump_to(self.board.ram.word(vector))
    }

    /// Runs the code at `address` as a subroutine that returns to `back`.
    pub(super) fn call(&mut self, address: u16, back: u16) -> Exit {
        self.push_return(back);
        self.jump_to(address)
    }
}
