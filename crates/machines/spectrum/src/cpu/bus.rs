//! Steps the processor, and joins it to memory and ports.

use hg80::{BusCycle, BusRequest, Host};

use crate::board::Board;
use crate::board::memory::{CONTENDED, RAM};
use crate::board::video::{DISPLAY_START, HEIGHT, LINE_CYCLES, WIDTH};
use crate::lack::Lack;
use crate::rom::image;

const HALT: u8 = 0x76;
/// The longest wait; it shortens by one for each T-state, and repeats every eight.
const LONGEST_WAIT: u32 = 6;

struct Bus<'a, Poke> {
    board: &'a mut Board,
    poke: Poke,
    /// Where the present machine cycle starts, in T-states from the first pixel of the frame.
    beam: u32,
    result: Result<(), Lack>,
}

/// How long the display holds the processor up at this moment.
#[inline]
fn wait(beam: u32) -> u32 {
    let is_drawing = beam < HEIGHT as u32 * LINE_CYCLES && beam % LINE_CYCLES < WIDTH as u32 / 2;
    if is_drawing { LONGEST_WAIT.saturating_sub(beam % 8) } else { 0 }
}

/// A cycle can be held at its start, and in each T-state that it has beyond its transfer.
#[inline]
fn memory_waits(beam: u32, transfer: u32, length: u32) -> u32 {
    (transfer..length).fold(wait(beam), |waited, at| waited + wait(beam.wrapping_add(waited + at)))
}

/// A port that looks like contended memory is held as that is. The ULA's own, the even ones, are
/// held in their second T-state, and then no more.
#[inline(never)]
fn port_waits(beam: u32, port: u16) -> u32 {
    let first = if CONTENDED.contains(&port) { wait(beam) } else { 0 };
    match port % 2 {
        0 => first + wait(beam.wrapping_add(first + 1)),
        _ if CONTENDED.contains(&port) => memory_waits(beam, 1, 4),
        _ => 0,
    }
}

impl<Poke: FnMut(&mut Board, u16, u8)> Host for Bus<'_, Poke> {
    #[inline(always)]
    fn wait_states_for(&mut self, request: &BusRequest, length: u32) -> u32 {
        let (address, transfer) = match *request {
            BusRequest::OpcodeFetch { address } => (address, 4),
            BusRequest::MemoryRead { address } | BusRequest::MemoryWrite { address, .. } => {
                (address, 3)
            }
            BusRequest::Internal { address } => (address, 1),
            BusRequest::PortRead { port } | BusRequest::PortWrite { port, .. } => {
                return port_waits(self.beam, port);
            }
            _ => return 0,
        };
        if CONTENDED.contains(&address) { memory_waits(self.beam, transfer, length) } else { 0 }
    }

    #[inline]
    fn bus_cycle(&mut self, cycle: &BusCycle) {
        self.beam = self.beam.wrapping_add(cycle.t_states);
    }

    #[inline]
    fn read(&mut self, address: u16, _at: u32) -> u8 {
        image::read(self.board, address).inspect_err(|&lack| self.result = Err(lack)).unwrap_or(0)
    }

    #[inline]
    fn fetch(&mut self, address: u16, _at: u32) -> u8 {
        self.board.byte(address)
    }

    #[inline]
    fn write(&mut self, address: u16, value: u8, _at: u32) {
        (self.poke)(self.board, address, value);
    }

    fn input(&mut self, port: u16, _at: u32) -> u8 {
        self.board.read_port(port)
    }

    fn output(&mut self, port: u16, value: u8, _at: u32) {
        self.result = self.result.and(self.board.write_port(port, value));
    }
}

/// Until the frame ends, or the code jumps into the ROM. `poke` carries out its writes.
pub fn run(board: &mut Board, poke: impl FnMut(&mut Board, u16, u8)) -> Result<(), Lack> {
    board.cpu.refresh_until(board.clock);
    let mut cpu = hg80::Cpu::new();
    *cpu.registers_mut() = *board.cpu;
    let beam = (board.clock.wrapping_sub(board.frame_start()) as u32).wrapping_sub(DISPLAY_START);
    let mut bus = Bus { board, poke, beam, result: Ok(()) };
    let mut is_halted = false;
    while !bus.board.is_frame_over() && cpu.registers().pc >= RAM {
        let registers = cpu.registers_mut();
        if bus.board.byte(registers.pc) == HALT {
            registers.pc = registers.pc.wrapping_add(1);
            is_halted = true;
            break;
        }
        let cycles = cpu.step(&mut bus);
        bus.result?;
        bus.board.charge(cycles.into());
    }
    *bus.board.cpu = *cpu.registers();
    board.cpu.refreshed_at = board.clock;
    if is_halted {
        board.cpu.require_interrupts().map_err(Lack::Crash)?;
        board.idle_out_frame();
    }
    Ok(())
}
