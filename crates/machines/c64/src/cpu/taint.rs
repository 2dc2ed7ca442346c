//! Follows bytes of the ROM that machine code has read and we do not know.
//!
//! Two common idioms read the ROM without depending on it: BIT as a way to skip two bytes, and
//! copying the ROM to the RAM beneath. So the program stops only when it uses what it read.

use super::opcodes::Mnemonic::{self, *};
use super::opcodes::{Mode, meaning};
use super::{Cpu, NEGATIVE, OVERFLOW, ZERO};
use crate::board::{Board, Origin};
use crate::trap::Missing;

/// An instruction that has just been carried out.
#[derive(Clone, Copy)]
pub struct Done {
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
struct Taint {
    a: Option<u16>,
    /// A has been stored beneath the ROM, which is what it was read for.
    is_copied: bool,
    flags: u8,
    source_of_flags: u16,
}

#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Taints {
    now: Taint,
    /// What an interrupt broke into, and the stack pointer at which that goes on.
    shelved: Option<(u8, Taint)>,
}

impl Cpu {
    pub fn forget_taint(&mut self) {
        self.taints = Taints::default();
    }

    /// An interrupt is about to run.
    pub fn shelve_taint(&mut self) {
        if self.taints.now.is_any() {
            self.taints.shelved = Some((self.stack_pointer, std::mem::take(&mut self.taints.now)));
        }
    }

    /// One of our routines is about to run, and may take A as an argument.
    pub fn hand_over(&mut self) -> Result<(), Missing> {
        match std::mem::take(&mut self.taints.now) {
            Taint { a: Some(source), is_copied: false, .. } => Err(Missing::RomByte(source)),
            _ => Ok(()),
        }
    }
}

impl Taints {
    #[inline]
    pub(super) fn are_any(&self) -> bool {
        self.now.is_any() || self.shelved.is_some()
    }

    #[cold]
    pub(super) fn follow(&mut self, done: Done, board: &mut Board) -> Result<(), Missing> {
        if let Some((_, taint)) = self.shelved.take_if(|(stack, _)| *stack == done.stack) {
            self.now = taint;
        }
        let (instruction, mode) = meaning(done.opcode);
        let taint = &mut self.now;
        if taint.flags & flags_read(instruction) != 0 {
            return Err(Missing::RomByte(taint.source_of_flags));
        }
        taint.flags &= !flags_written(instruction);
        match (taint.a, instruction) {
            (_, Lda | Pla | Txa | Tya) => {
                taint.a = None;
            }
            (Some(source), Sta) if done.written == source => {
                board.write_beneath(source, Origin::Copied);
                taint.is_copied = true;
            }
            (Some(source), _) if reads_a(instruction, mode) => {
                return Err(Missing::RomByte(source));
            }
            _ => {}
        }
        let Some(source) = done.read else { return Ok(()) };
        match instruction {
            Lda => (taint.a, taint.is_copied) = (Some(source), false),
            Bit | Nop => {}
            _ => return Err(Missing::RomByte(source)),
        }
        taint.flags |= flags_written(instruction);
        taint.source_of_flags = source;
        Ok(())
    }
}

impl Taint {
    #[inline]
    fn is_any(self) -> bool {
        self.a.is_some() || self.flags != 0
    }
}

/// Of the flags that can be tainted. V stays so for long, and PHP only saves it.
fn flags_read(instruction: Mnemonic) -> u8 {
    match instruction {
        Beq | Bne => ZERO,
        Bmi | Bpl => NEGATIVE,
        Bvc | Bvs => OVERFLOW,
        Php => ZERO | NEGATIVE,
        _ => 0,
    }
}

fn flags_written(instruction: Mnemonic) -> u8 {
    match instruction {
        Adc | Sbc | Bit | Plp | Rti => NEGATIVE | OVERFLOW | ZERO,
        And | Ora | Eor | Asl | Lsr | Rol | Ror | Cmp | Cpx | Cpy | Dec | Dex | Dey | Inc | Inx
        | Iny | Lda | Ldx | Ldy | Pla | Tax | Tay | Tsx | Txa | Tya => NEGATIVE | ZERO,
        Clv => OVERFLOW,
        _ => 0,
    }
}

fn reads_a(instruction: Mnemonic, mode: Mode) -> bool {
    match instruction {
        Asl | Lsr | Rol | Ror => matches!(mode, Mode::Imp),
        Bcc | Bcs | Beq | Bne | Bmi | Bpl | Bvc | Bvs | Jmp | Jsr | Rts | Rti | Nop | Php | Plp
        | Clc | Cld | Cli | Clv | Sec | Sed | Sei | Inc | Dec | Tsx | Txs | Ldx | Ldy | Stx
        | Sty | Cpx | Cpy | Inx | Iny | Dex | Dey => false,
        _ => true,
    }
}
