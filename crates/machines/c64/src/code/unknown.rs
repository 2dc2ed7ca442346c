//! Follows bytes of the ROM that machine code has read and we do not know.
//!
//! Two common idioms read the ROM without depending on it: BIT as a way to skip two bytes, and
//! copying the ROM to the RAM beneath. So the program stops only when it uses what it read.

use mos6502::Variant;
use mos6502::instruction::{AddressingMode, Instruction, Nmos6502};

use super::processor::{NEGATIVE, OVERFLOW, ZERO};
use crate::hardware::Board;
use crate::rom::Origin;
use crate::trap::Missing;

const LONGEST_INSTRUCTION: u16 = 3;

/// An instruction that has just been carried out.
#[derive(Clone, Copy)]
pub struct Done {
    pub address: u16,
    pub opcode: u8,
    /// The stack pointer before it.
    pub stack: u8,
    /// The unknown byte that it read, if any.
    pub read: Option<u16>,
    /// Where it wrote, if it is one that writes.
    pub written: u16,
}

/// The registers that depend on a byte of the ROM, and that byte's address.
#[derive(Clone, Copy, Debug, Default, Hash)]
struct Doubt {
    a: Option<u16>,
    /// A has been stored beneath the ROM, which is what it was read for.
    is_copied: bool,
    flags: u8,
    source_of_flags: u16,
}

#[derive(Clone, Debug, Default, Hash)]
pub struct Unknowns {
    now: Doubt,
    /// What an interrupt broke into, and the stack pointer at which that goes on.
    shelved: Option<(u8, Doubt)>,
}

impl Unknowns {
    #[inline]
    pub(super) fn are_any(&self) -> bool {
        self.now.is_any() || self.shelved.is_some()
    }

    pub(super) fn shelve(&mut self, stack_pointer: u8) {
        if self.now.is_any() {
            self.shelved = Some((stack_pointer, std::mem::take(&mut self.now)));
        }
    }

    /// One of our routines is about to run, and may take A as an argument.
    pub(super) fn hand_over(&mut self) -> Result<(), Missing> {
        match std::mem::take(&mut self.now) {
            Doubt { a: Some(source), is_copied: false, .. } => Err(Missing::RomByte(source)),
            _ => Ok(()),
        }
    }

    #[cold]
    pub(super) fn follow(&mut self, done: Done, board: &mut Board) -> Result<(), Missing> {
        if let Some((_, doubt)) = self.shelved.take_if(|(stack, _)| *stack == done.stack) {
            self.now = doubt;
        }
        let Some((instruction, mode)) = Nmos6502::decode(done.opcode) else { return Ok(()) };
        let doubt = &mut self.now;
        if doubt.flags & flags_read(instruction) != 0 {
            return Err(Missing::RomByte(doubt.source_of_flags));
        }
        doubt.flags &= !flags_written(instruction);
        match (doubt.a, instruction) {
            (_, Instruction::LDA | Instruction::PLA | Instruction::TXA | Instruction::TYA) => {
                doubt.a = None;
            }
            (Some(source), Instruction::STA) if done.written == source => {
                board.write_beneath(source, Origin::Copied);
                doubt.is_copied = true;
            }
            (Some(source), _) if reads_a(instruction, mode) => {
                return Err(Missing::RomByte(source));
            }
            _ => {}
        }
        let Some(source) = done.read else { return Ok(()) };
        match instruction {
            _ if source.wrapping_sub(done.address) < LONGEST_INSTRUCTION => {
                return Err(Missing::RomByte(source));
            }
            Instruction::LDA => (doubt.a, doubt.is_copied) = (Some(source), false),
            Instruction::BIT | Instruction::NOPA | Instruction::NOPAX => {}
            _ => return Err(Missing::RomByte(source)),
        }
        doubt.flags |= flags_written(instruction);
        doubt.source_of_flags = source;
        Ok(())
    }
}

impl Doubt {
    #[inline]
    fn is_any(self) -> bool {
        self.a.is_some() || self.flags != 0
    }
}

/// Of the flags that can be in doubt. V stays so for long, and PHP only saves it.
fn flags_read(instruction: Instruction) -> u8 {
    match instruction {
        Instruction::BEQ | Instruction::BNE => ZERO,
        Instruction::BMI | Instruction::BPL => NEGATIVE,
        Instruction::BVC | Instruction::BVS => OVERFLOW,
        Instruction::PHP => ZERO | NEGATIVE,
        _ => 0,
    }
}

fn flags_written(instruction: Instruction) -> u8 {
    use Instruction::*;
    match instruction {
        ADC | SBC | BIT | PLP | RTI => NEGATIVE | OVERFLOW | ZERO,
        AND | ORA | EOR | ASL | LSR | ROL | ROR | CMP | CPX | CPY | DEC | DEX | DEY | INC | INX
        | INY | LDA | LDX | LDY | PLA | TAX | TAY | TSX | TXA | TYA => NEGATIVE | ZERO,
        CLV => OVERFLOW,
        _ => 0,
    }
}

fn reads_a(instruction: Instruction, mode: AddressingMode) -> bool {
    use Instruction::*;
    match instruction {
        ASL | LSR | ROL | ROR => matches!(mode, AddressingMode::Accumulator),
        BCC | BCS | BEQ | BNE | BMI | BPL | BVC | BVS | JMP | JSR | RTS | RTI | NOP | PHP | PLP
        | CLC | CLD | CLI | CLV | SEC | SED | SEI | INC | DEC | TSX | TXS | LDX | LDY | STX
        | STY | CPX | CPY | INX | INY | DEX | DEY => false,
        _ => true,
    }
}
