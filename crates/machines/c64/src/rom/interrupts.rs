//! Interrupts. The usual one is served without the processor; a program's own runs on it.

use super::entry::*;
use super::{Exit, Rom};
use crate::Clock;
use crate::board::LONGEST_INSTRUCTION;
use crate::control::Activity;
use crate::cpu::{BREAK, IRQ_ADDRESS, NMI_ADDRESS, NO_INTERRUPTS, UNUSED};
use crate::kernal::{self, RESTORE_REGISTERS, SAVE_REGISTERS, TAKE_INTERRUPT, at};
use crate::trap::{Crash, Result};

impl Rom<'_> {
    /// `due` is when the chips asked. The clock may be well past that, within a long operation.
    #[inline(always)]
    pub fn take_interrupts(&mut self, due: Clock) -> Result {
        if self.board.take_nmi() {
            self.interrupt(NMI_ADDRESS, due);
        } else if self.board.wants_interrupt() && !self.cpu.flag(NO_INTERRUPTS) {
            let vector = self.board.ram.word(at::IRQ_VECTOR);
            if !matches!(vector, IRQ | IRQ_CLOCK_TICKED)
                || !self.board.has_kernal()
                || kernal::needs_own_decoder(self.board)
            {
                self.interrupt(IRQ_ADDRESS, due);
                return Ok(());
            }
            kernal::serve_interrupt(self.board, vector == IRQ);
            if self.board.is_video_interrupting() {
                return Err(Crash::EndlessInterrupt.into());
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn interrupt(&mut self, vector: u16, due: Clock) {
        self.cpu.shelve_taint();
        let owed = self.board.clock.0.saturating_sub(due.0);
        if matches!(self.control.activity, Activity::MachineCode) && owed <= LONGEST_INSTRUCTION {
            self.cpu.push_word(&mut self.board.ram, self.cpu.pc);
        } else {
            self.control.suspend_for_interrupt(self.cpu, owed);
            self.board.clock.0 -= owed;
            self.cpu.push_word(&mut self.board.ram, RESUME);
        }
        self.board.clock.charge(TAKE_INTERRUPT);
        self.cpu.push(&mut self.board.ram, self.cpu.flags & !BREAK | UNUSED);
        self.cpu.set_flag(NO_INTERRUPTS, true);
        self.control.jump(
            self.cpu,
            u16::from_le_bytes([self.board.get(vector), self.board.get(vector + 1)]),
        );
    }

    /// As a BRK instruction would, whose routine returns to `back`.
    pub(super) fn break_to(&mut self, back: u16) -> Exit {
        self.board.clock.charge(TAKE_INTERRUPT);
        self.cpu.push_word(&mut self.board.ram, back);
        self.cpu.push(&mut self.board.ram, self.cpu.flags | BREAK | UNUSED);
        self.cpu.set_flag(NO_INTERRUPTS, true);
        self.dispatch_interrupt()
    }

    /// Goes on with what an interrupt broke into.
    pub(super) fn resume(&mut self) -> Result<Exit> {
        self.board.clock.0 += self.control.return_from_interrupt(self.cpu)?;
        Ok(Exit::Elsewhere)
    }

    /// The entry points of the ROM's own interrupt routines.
    pub(super) fn interrupt_call(&mut self, address: u16) -> Exit {
        match address {
            PULS => self.dispatch_interrupt(),
            IRQ => {
                kernal::tick_jiffy(self.board);
                Exit::Jump(IRQ_CLOCK_TICKED)
            }
            IRQ_CLOCK_TICKED | IRQ_CURSOR_DONE | IRQ_SCAN => {
                kernal::keep_house(self.board);
                Exit::Call(SCNKEY, IRQ_KEYS_DONE)
            }
            IRQ_KEYS_DONE => {
                self.board.cias[0].acknowledge();
                self.restore_registers_and_return()
            }
            IRQ_EXIT | NMI_EXIT | NMI_RS_232 => self.restore_registers_and_return(),
            IRQ_RTI | NMI_RTI => self.return_from_interrupt(),

            NMI => Exit::Through(at::NMI_VECTOR),
            NMI_UNHOOKED => {
                self.push_registers();
                Exit::Jump(NMI_SAVED)
            }
            // An NMI that the second CIA did not cause is the RESTORE key's.
            NMI_SAVED | NMI_MASKED if self.board.cias[1].is_interrupting() => {
                self.board.cias[1].acknowledge();
                self.restore_registers_and_return()
            }
            NMI_SAVED | NMI_MASKED | NMI_RESTORE if kernal::has_cartridge(&self.board.ram) => {
                Exit::Through(at::CARTRIDGE + 2)
            }
            NMI_SAVED | NMI_MASKED | NMI_RESTORE | NMI_NO_CARTRIDGE => {
                kernal::look_at_stop_key(self.board);
                Exit::Call(self.board.ram.word(at::STOP_VECTOR), NMI_STOP_TESTED)
            }
            NMI_STOP_TESTED if self.cpu.is_zero() => Exit::Jump(TIMB),
            NMI_STOP_TESTED => self.restore_registers_and_return(),
            _ => Exit::NotMine,
        }
    }

    fn push_registers(&mut self) {
        [self.cpu.a, self.cpu.x, self.cpu.y]
            .into_iter()
            .for_each(|byte| self.cpu.push(&mut self.board.ram, byte));
    }

    /// What the ROM does first on an IRQ or a BRK.
    fn dispatch_interrupt(&mut self) -> Exit {
        self.board.clock.charge(SAVE_REGISTERS);
        let flags = self.cpu.pull(&self.board.ram);
        self.cpu.push(&mut self.board.ram, flags);
        self.push_registers();
        Exit::Through(if flags & BREAK == 0 { at::IRQ_VECTOR } else { at::BRK_VECTOR })
    }

    fn restore_registers_and_return(&mut self) -> Exit {
        self.board.clock.charge(RESTORE_REGISTERS);
        [self.cpu.y, self.cpu.x, self.cpu.a] = [
            self.cpu.pull(&self.board.ram),
            self.cpu.pull(&self.board.ram),
            self.cpu.pull(&self.board.ram),
        ];
        self.return_from_interrupt()
    }

    fn return_from_interrupt(&mut self) -> Exit {
        self.cpu.flags = self.cpu.pull(&self.board.ram);
        let address = self.cpu.pull_word(&self.board.ram);
        Exit::Jump(address)
    }
}
