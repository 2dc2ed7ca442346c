//! Runs a program's own instructions, on the `mos6502` crate's processor.

use mos6502::cpu::{CPU, WaitState};
use mos6502::instruction::Nmos6502;
use mos6502::registers::{StackPointer, Status};

use super::Cpu;
use crate::board::Board;
use crate::trap::Missing;

struct Bus<'a> {
    board: &'a mut Board,
    /// The first byte of the ROM that the instruction read and we do not know.
    unknown: Option<u16>,
    last_written: u16,
}

impl mos6502::memory::Bus for Bus<'_> {
    #[inline]
    fn get_byte(&mut self, address: u16) -> u8 {
        self.board.read(address).unwrap_or_else(|_| {
            self.unknown.get_or_insert(address);
            0
        })
    }

    #[inline]
    fn set_byte(&mut self, address: u16, value: u8) {
        self.last_written = address;
        self.board.write(address, value);
    }
}

impl Cpu {
    /// Runs until time is up, an interrupt is due, or the program reaches one of our routines.
    pub fn run(
        &mut self,
        board: &mut Board,
        is_routine: impl Fn(&Board, u16) -> bool,
    ) -> Result<(), Missing> {
        let bus = Bus { board, unknown: None, last_written: 0 };
        let mut cpu = CPU::new(bus, Nmos6502);
        let theirs = &mut cpu.registers;
        (theirs.accumulator, theirs.index_x, theirs.index_y) = (self.a, self.x, self.y);
        (theirs.program_counter, theirs.stack_pointer) =
            (self.pc, StackPointer(self.stack_pointer));
        theirs.status = Status::from_bits_truncate(self.flags);
        let result = loop {
            let (address, stack) = (cpu.registers.program_counter, cpu.registers.stack_pointer.0);
            let opcode = cpu.memory.board.ram[address];
            let is_running = cpu.single_step() && cpu.wait_state() == WaitState::Running;
            let Bus { board, unknown, last_written } = &mut cpu.memory;
            board.clock.0 += std::mem::take(&mut cpu.cycles).max(1);
            if !is_running {
                break Err(Missing::Opcode(opcode));
            }
            if unknown.is_some() || self.taints.are_any() {
                let done = super::taint::Done {
                    address,
                    opcode,
                    stack,
                    read: unknown.take(),
                    written: *last_written,
                };
                if let Err(missing) = self.taints.follow(done, board) {
                    break Err(missing);
                }
            }
            let can_interrupt = !cpu.registers.status.contains(Status::PS_DISABLE_INTERRUPTS);
            if board.is_due()
                || is_routine(board, cpu.registers.program_counter)
                || can_interrupt && board.wants_interrupt()
            {
                break Ok(());
            }
        };
        let theirs = cpu.registers;
        (self.a, self.x, self.y) = (theirs.accumulator, theirs.index_x, theirs.index_y);
        (self.pc, self.stack_pointer) = (theirs.program_counter, theirs.stack_pointer.0);
        self.flags = theirs.status.bits();
        result
    }
}
