//! The ROM that is not there.
//!
//! When the processor reaches an address in one, our own routine for that [`entry`] point runs in
//! its place, or the program stops as unsupported. The routines are grouped by subject. They take
//! their arguments from the registers, and leave the work to the KERNAL and to BASIC.

mod arithmetic;
mod conversions;
pub mod entry;
mod files;
mod image;
mod interrupts;
mod prompt;
mod screen;
mod statements;
mod strings;
mod system;
mod tables;
mod text;

pub use image::{JMP, TYPES_NOTHING, at, image};

use crate::basic::{Basic, Interpreter, chrget};
use crate::board::{Bank, Board, HIGH_ROM, LOW_ROM, PORT_DIRECTION};
use crate::computer::Computer;
use crate::control::Control;
use crate::cpu::Cpu;
use crate::kernal::{self, Io, Kernal};
use crate::trap::{Missing, Result};

const JMP_CYCLES: u32 = 3;
const RTS_CYCLES: u32 = 6;

/// Our routines at work, with the parts that they borrow.
pub struct Rom<'a> {
    pub board: &'a mut Board,
    pub cpu: &'a mut Cpu,
    pub control: &'a mut Control,
    pub io: &'a mut Io,
    pub interpreter: &'a mut Interpreter,
}

/// How one of our routines ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Exit {
    Return,
    Jump(u16),
    /// By way of the vector at this address.
    Through(u16),
    /// To the first address, which is to return to the second.
    Call(u16, u16),
    /// It has said itself what comes next.
    Elsewhere,
    /// The address is none of this group's.
    NotMine,
}

const GROUPS: [fn(&mut Rom, u16) -> Result<Exit>; 10] = [
    |rom, address| Ok(rom.interrupt_call(address)),
    |rom, address| Ok(rom.screen_call(address)),
    |rom, address| rom.system_call(address),
    |rom, address| rom.file_call(address),
    |rom, address| rom.text_call(address),
    |rom, address| rom.string_call(address),
    |rom, address| rom.conversion_call(address),
    |rom, address| rom.arithmetic_call(address),
    |rom, address| rom.prompt_call(address),
    |rom, address| rom.statement_call(address),
];

#[inline]
fn is_routine(board: &Board, address: u16) -> bool {
    matches!(board.bank(address), Bank::Rom | Bank::Copy) || chrget::is_entry(&board.ram, address)
}

/// Whether an address is in the ROM and none of our routines answers there. It is found out by
/// trying, so that there is no second list of them to keep true.
pub fn lacks_routine(address: u16) -> bool {
    let mut computer = Computer::new();
    computer.board.ram.set_bytes(PORT_DIRECTION, kernal::USUAL_PORT);
    is_routine(&computer.board, address)
        && computer.rom().serve(address) == Err(Missing::RomRoutine(address).into())
}

impl Rom<'_> {
    fn basic(&mut self) -> Basic<'_> {
        self.interpreter.on(self.board, self.cpu, self.control, self.io)
    }

    fn kernal(&mut self) -> Kernal<'_> {
        self.io.on(self.board)
    }

    /// Runs one of our routines, or the program's instructions up to the next.
    pub fn run_machine_code(&mut self) -> Result {
        self.take_interrupts(self.board.clock)?;
        let address = self.cpu.pc;
        if !is_routine(self.board, address) {
            let keys = self.board.ram[kernal::at::KEY_COUNT];
            let result = self.cpu.run(self.board, is_routine);
            self.io.console.has_own_keys |= self.board.ram[kernal::at::KEY_COUNT] > keys;
            return Ok(result?);
        }
        self.board.check_rom(address)?;
        self.cpu.hand_over()?;
        let (start, exit) = (self.board.clock, self.serve(address));
        // However routines are chained, time passes.
        let jump = if self.board.clock == start { JMP_CYCLES } else { 0 };
        self.board.clock.charge(if exit == Ok(Exit::Return) { RTS_CYCLES } else { jump });
        let next = match exit? {
            Exit::Return => self.cpu.pull_return(&self.board.ram),
            Exit::Jump(address) => address,
            Exit::Through(vector) => self.board.ram.word(vector),
            Exit::Call(address, back) => {
                self.cpu.push_return(&mut self.board.ram, back);
                address
            }
            Exit::Elsewhere | Exit::NotMine => return Ok(()),
        };
        self.control.jump(self.cpu, next);
        Ok(())
    }

    fn serve(&mut self, address: u16) -> Result<Exit> {
        let address = match tables::jump(address) {
            Some(vector @ ..HIGH_ROM) => return Ok(Exit::Through(vector)),
            Some(routine) => routine,
            None if address < LOW_ROM => return Ok(self.chrget_call(address)),
            None if address == entry::RESUME => return self.resume(),
            None => address,
        };
        for group in GROUPS {
            match group(self, address)? {
                Exit::NotMine => {}
                exit => return Ok(exit),
            }
        }
        Err(Missing::RomRoutine(address).into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_entry_of_the_published_tables_is_served() {
        let jumps = (tables::JUMP_TABLE..).step_by(3).take(tables::JUMPS.len());
        let vectors = kernal::VECTORS.into_iter().chain(crate::basic::VECTORS);
        // LEFT$, RIGHT$ and MID$ find their arguments on the machine's stack, where ours are not.
        let [functions @ .., _, _, _] = tables::FUNCTIONS;
        let all = jumps.chain(vectors).chain(tables::STATEMENTS).chain(functions);
        assert_eq!(all.filter(|&address| lacks_routine(address)).collect::<Vec<_>>(), [0; 0]);
    }
}
