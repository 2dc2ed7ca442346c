//! Steps the processor, and joins it to memory and ports.

use hg80::Host;

use crate::board::Board;
use crate::board::memory::{CONTENDED, RAM};
use crate::lack::Lack;
use crate::rom::image;

const HALT: u8 = 0x76;
/// T-states from the interrupt to the first pixel, for a line, and for the part with pixels.
const DISPLAY_START: u64 = 14_335;
const LINE_CYCLES: u64 = 224;
const PIXEL_CYCLES: u64 = 128;
const DISPLAY_LINES: u64 = 192;
/// The longest wait; it shortens by one for each T-state, and repeats every eight.
const LONGEST_WAIT: u64 = 6;

struct Bus<'a, Poke> {
    board: &'a mut Board,
    poke: Poke,
    /// How far the instruction has got, by its memory accesses so far.
    elapsed: u64,
    result: Result<(), Lack>,
}

impl<Poke> Bus<'_, Poke> {
    #[inline]
    fn access(&mut self, address: u16, cycles: u32) {
        if CONTENDED.contains(&address) {
            self.contend();
        }
        self.elapsed += u64::from(cycles);
    }

    fn contend(&mut self) {
        let time = (self.board.clock + self.elapsed)
            .wrapping_sub(self.board.frame_start() + DISPLAY_START);
        if time < DISPLAY_LINES * LINE_CYCLES && time % LINE_CYCLES < PIXEL_CYCLES {
            self.board.charge(LONGEST_WAIT.saturating_sub(time % 8));
        }
    }
}

impl<Poke: FnMut(&mut Board, u16, u8)> Host for Bus<'_, Poke> {
    #[inline]
    fn read(&mut self, address: u16, _at: u32) -> u8 {
        self.access(address, 3);
        image::read(self.board, address).inspect_err(|&lack| self.result = Err(lack)).unwrap_or(0)
    }

    #[inline]
    fn fetch(&mut self, address: u16, _at: u32) -> u8 {
        self.access(address, 4);
        self.board.byte(address)
    }

    #[inline]
    fn write(&mut self, address: u16, value: u8, _at: u32) {
        self.access(address, 3);
        (self.poke)(self.board, address, value);
    }

    fn input(&mut self, port: u16, _at: u32) -> u8 {
        self.contend();
        self.board.read_port(port)
    }

    fn output(&mut self, port: u16, value: u8, _at: u32) {
        self.contend();
        self.result = self.result.and(self.board.write_port(port, value));
    }
}

/// Until the frame ends, or the code jumps into the ROM. `poke` carries out its writes.
pub fn run(board: &mut Board, poke: impl FnMut(&mut Board, u16, u8)) -> Result<(), Lack> {
    let mut cpu = hg80::Cpu::new();
    *cpu.registers_mut() = *board.cpu;
    let mut bus = Bus { board, poke, elapsed: 0, result: Ok(()) };
    while !bus.board.is_frame_over() && cpu.registers().pc >= RAM {
        let registers = cpu.registers_mut();
        if bus.board.byte(registers.pc) == HALT {
            // With interrupts off it stays halted for ever.
            registers.pc = registers.pc.wrapping_add(registers.iff1.into());
            bus.board.idle_out_frame();
            break;
        }
        bus.elapsed = 0;
        let cycles = cpu.step(&mut bus);
        bus.result?;
        bus.board.charge(cycles.into());
    }
    *bus.board.cpu = *cpu.registers();
    Ok(())
}
