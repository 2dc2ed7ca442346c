//! Steps the processor, and joins it to memory and ports.

use hg80::{Cpu, Host};

use crate::computer::Computer;
use crate::memory::{CONTENDED, RAM};
use crate::schedule::Step;

const HALT: u8 = 0x76;
/// T-states from the interrupt to the first pixel, for a line, and for the part with pixels.
const DISPLAY_START: u64 = 14_335;
const LINE_CYCLES: u64 = 224;
const PIXEL_CYCLES: u64 = 128;
const DISPLAY_LINES: u64 = 192;
/// The longest wait; it shortens by one for each T-state, and repeats every eight.
const LONGEST_WAIT: u64 = 6;

struct Bus<'a> {
    computer: &'a mut Computer,
    /// How far the instruction has got, by its memory accesses so far.
    elapsed: u64,
    outcome: Step,
}

impl Bus<'_> {
    #[inline]
    fn access(&mut self, address: u16, cycles: u32) {
        if CONTENDED.contains(&address) {
            self.contend();
        }
        self.elapsed += u64::from(cycles);
    }

    fn contend(&mut self) {
        let computer = &mut *self.computer;
        let frame_start = computer.frame_end - u64::from(computer.model.cycles_per_frame());
        let time = (computer.clock + self.elapsed).wrapping_sub(frame_start + DISPLAY_START);
        if time < DISPLAY_LINES * LINE_CYCLES && time % LINE_CYCLES < PIXEL_CYCLES {
            computer.charge(LONGEST_WAIT.saturating_sub(time % 8));
        }
    }
}

impl Host for Bus<'_> {
    #[inline]
    fn read(&mut self, address: u16, _at: u32) -> u8 {
        self.access(address, 3);
        self.computer.read_for_program(address)
    }

    #[inline]
    fn fetch(&mut self, address: u16, _at: u32) -> u8 {
        self.access(address, 4);
        self.computer.memory.byte(address)
    }

    #[inline]
    fn write(&mut self, address: u16, value: u8, _at: u32) {
        self.access(address, 3);
        self.computer.memory.poke(address, value);
    }

    fn input(&mut self, port: u16, _at: u32) -> u8 {
        self.contend();
        self.computer.read_port(port)
    }

    fn output(&mut self, port: u16, value: u8, _at: u32) {
        self.contend();
        self.outcome = self.computer.write_port(port, value);
    }
}

impl Computer {
    /// Until the frame ends, or the code jumps into the ROM.
    pub(super) fn run_processor(&mut self) -> Step {
        let mut cpu = Cpu::new();
        *cpu.registers_mut() = self.registers.0;
        let mut bus = Bus { computer: self, elapsed: 0, outcome: Ok(()) };
        while bus.computer.clock < bus.computer.frame_end && cpu.registers().pc >= RAM {
            let registers = cpu.registers_mut();
            if bus.computer.memory.byte(registers.pc) == HALT {
                // With interrupts off it stays halted for ever.
                registers.pc = registers.pc.wrapping_add(registers.iff1.into());
                bus.computer.clock = bus.computer.frame_end;
                break;
            }
            bus.elapsed = 0;
            let cycles = cpu.step(&mut bus);
            bus.outcome?;
            bus.computer.charge(cycles.into());
        }
        self.registers.0 = *cpu.registers();
        Ok(())
    }
}
