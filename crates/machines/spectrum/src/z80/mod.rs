//! Machine code: a Z80 on BASIC's memory and clock.
//!
//! It runs only in RAM. A jump into the ROM is served by `rom`, or stops the program by name.

pub mod address;
mod bus;
mod calculator;
mod registers;
mod rom;
mod usr;

pub use registers::Registers;
pub use usr::can_call;

use crate::computer::Computer;
use crate::memory::{Memory, RAM};
use crate::number::Number;
use crate::report::Report;
use crate::rom_tables;
use crate::schedule::{Step, Task};
use crate::sysvar::{ERR_NR, STKBOT, STKEND};

/// Leaves room for whatever the interrupted statement has on the machine stack.
const INTERRUPT_DEPTH: u16 = 40;
const INTERRUPT_CYCLES: u64 = 19;
/// Routines that never return, or that call each other through the ROM, end here.
const MOST_TASKS: usize = 20_000;

/// Who is waiting for a piece of machine code, and the stack pointer that it will return with.
#[derive(Clone, Copy, Hash)]
pub struct Caller {
    kind: CallerKind,
    stack: u16,
    /// The program counter and stack pointer of any machine code below it.
    resume: (u16, u16),
}

#[derive(Clone, Copy, Hash)]
enum CallerKind {
    /// The `USR` that ends at an address, this far into its statement.
    Usr { end: u16, offset: u16 },
    /// An interrupt or a channel. `owed` is time that was charged before the interrupt came but is
    /// still to pass.
    Machine { owed: u64 },
    /// Nobody: it has taken over.
    Nobody,
}

impl Computer {
    /// `depth` is what BASIC has on the machine stack, unless other machine code has it now.
    fn call_routine(&mut self, routine: u16, kind: CallerKind, depth: u16) -> Step {
        if self.tasks.len() > MOST_TASKS {
            return Err(Report::OutOfMemory.into());
        }
        let is_nested = self.tasks.iter().any(|task| matches!(task, Task::MachineCode(_)));
        let resume = (self.registers.pc, self.registers.sp);
        let stack = if is_nested { resume.1 } else { self.stack_base.wrapping_sub(depth) };
        (self.registers.pc, self.registers.sp) = (routine, stack);
        self.push_word(address::PUSH_BC);
        self.start(Task::MachineCode(Caller { kind, stack, resume }))
    }

    fn call_for_machine(&mut self, routine: u16, owed: u64) -> Step {
        self.call_routine(routine, CallerKind::Machine { owed }, INTERRUPT_DEPTH)
    }

    /// For a channel that a program has pointed at its own routine.
    pub fn call_output_routine(&mut self, routine: u16, code: u8) -> Step {
        // The ROM exchanges the registers first, so that the caller's are safe.
        self.registers.exchange();
        self.registers.set_a(code);
        self.tasks.push(Task::ExchangeRegisters);
        self.call_for_machine(routine, 0)
    }

    /// Interrupt mode 2. The bus is idle, so the vector is the last of its page.
    pub fn start_interrupt_routine(&mut self) {
        self.hook_is_due = false;
        (self.registers.iff1, self.registers.iff2) = (false, false);
        let Ok(routine) = self.interrupt_vector() else { return };
        self.charge(INTERRUPT_CYCLES);
        if let Some(Task::MachineCode(_)) = self.tasks.last() {
            self.push_word(self.registers.pc);
            self.registers.pc = routine;
            return;
        }
        let frame_start = self.frame_end - u64::from(self.model.cycles_per_frame());
        let owed = self.clock.saturating_sub(frame_start);
        self.clock -= owed;
        if self.call_for_machine(routine, owed) == Err(Report::OutOfMemory.into()) {
            self.fail(Report::OutOfMemory as u8);
        }
    }

    fn interrupt_vector(&mut self) -> Step<u16> {
        let address = u16::from_be_bytes([self.registers.i, 0xff]);
        match self.registers.i {
            _ if !Memory::is_rom_code(address) || rom_tables::has_byte(self.model, address) => {
                Ok(self.memory.word(address))
            }
            // The routines' addresses that books and magazines gave for these two pages.
            9 if !self.model.is_timex() => Ok(65_129),
            40 if !self.model.is_timex() => Ok(32_348),
            _ => self
                .lack(format!("interrupt vector {address}"), "typein has no ROM to read it from"),
        }
    }

    /// Does what a `RET` would with the stack pointer here, for a program that has put an address
    /// of its own among the ROM's.
    pub fn return_through(&mut self, stack: u16) {
        self.abandon_tasks();
        self.registers.sp = stack;
        self.registers.iy = ERR_NR;
        self.registers.pc = self.pop_stack_word();
        self.tasks.push(Task::MachineCode(Caller {
            kind: CallerKind::Nobody,
            stack,
            resume: (0, 0),
        }));
    }

    pub fn run_machine_code(&mut self, caller: Caller) -> Step {
        if self.registers.pc >= RAM {
            self.store_calculator_stack();
            self.tasks.push(Task::MachineCode(caller));
            let written = self.run_processor();
            self.fetch_calculator_stack();
            return written;
        }
        if (self.registers.pc, self.registers.sp) == (address::PUSH_BC, caller.stack) {
            (self.registers.pc, self.registers.sp) = caller.resume;
            self.finish_call(caller.kind);
            return Ok(());
        }
        self.tasks.push(Task::MachineCode(caller));
        self.serve_rom_call()
    }

    fn finish_call(&mut self, kind: CallerKind) {
        match kind {
            CallerKind::Usr { end, offset } => self.finish_usr(end, offset),
            CallerKind::Machine { owed } => self.charge(owed),
            CallerKind::Nobody => self.tasks.push(Task::Report),
        }
    }

    fn store_calculator_stack(&mut self) {
        let bytes: Vec<u8> = self.evaluation.stack.drain(..).flat_map(Number::to_bytes).collect();
        let bottom = self.memory.word(STKBOT);
        self.memory.write(bottom, &bytes);
        self.memory.set_word(STKEND, bottom.wrapping_add(bytes.len() as u16));
    }

    fn fetch_calculator_stack(&mut self) {
        let (entries, _) = self.memory.between(STKBOT, STKEND).as_chunks();
        self.evaluation.stack.extend(entries.iter().copied().map(Number::from_bytes));
        self.memory.set_word(STKEND, self.memory.word(STKBOT));
    }

    fn push_word(&mut self, value: u16) {
        self.registers.sp = self.registers.sp.wrapping_sub(2);
        for (offset, byte) in (0..).zip(value.to_le_bytes()) {
            self.memory.poke(self.registers.sp.wrapping_add(offset), byte);
        }
    }

    fn pop_stack_word(&mut self) -> u16 {
        let value = self.memory.word(self.registers.sp);
        self.registers.sp = self.registers.sp.wrapping_add(2);
        value
    }

    /// The byte at the program counter, for the calls that are followed by their operands.
    fn inline_byte(&mut self) -> u8 {
        let byte = self.memory.byte(self.registers.pc);
        self.registers.pc = self.registers.pc.wrapping_add(1);
        byte
    }
}
