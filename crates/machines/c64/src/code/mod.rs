//! Machine code: a 6502 on the same memory and clock as BASIC.
//!
//! There is no ROM. When the processor reaches an address in one, our own routine for that entry
//! point runs in its place (`calls`), or the program stops as unsupported.

mod calls;
mod exchange;
mod hooks;
mod instructions;
mod interrupts;
mod processor;
mod reader;
mod unknown;

pub use calls::lacks_routine;
pub use hooks::Hooks;
pub use interrupts::{IDLE_INTERRUPT, Interrupts};
pub use processor::Processor;
pub use reader::has_wedge;
pub use unknown::Unknowns;

use crate::computer::Computer;
use crate::hardware::{Bank, Board};
use crate::kernal;
use crate::trap::Outcome;

/// The places in the ROM that SYS, USR and a program's reader of operands return to.
const AFTER_SYS: u16 = 0xe147;
const AFTER_USR: u16 = 0xafe3;
const AFTER_OPERAND: u16 = 0xadb4;
/// Where a statement returns to; a copy of this lies under SYS's own return address.
pub const AFTER_STATEMENT: u16 = 0xa7ea;
/// Where CMD and PRINT# go on once they have chosen their channel.
pub const AFTER_CHANNEL: u16 = 0xaa96;
/// Stands for what the machine's interpreter has on the stack and ours has not. Two of these lead
/// to [`UNKNOWN_RETURN`], where the program stops as unsupported.
const UNKNOWN_STACK: u8 = 0xad;
pub const UNKNOWN_RETURN: u16 = u16::from_le_bytes([UNKNOWN_STACK; 2]) + 1;

/// What any routine costs at least, so that time passes however routines are chained.
const RETURN: u32 = 6;

/// How one of our routines ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Exit {
    /// By returning to its caller.
    Return,
    /// It has said itself what comes next.
    Elsewhere,
    /// The address is none of this group's.
    NotMine,
}

#[inline]
fn is_routine(board: &Board, address: u16) -> bool {
    matches!(board.bank(address), Bank::Rom | Bank::Copy) || reader::is_entry(&board.ram, address)
}

impl Computer {
    pub fn run_machine_code(&mut self) -> Outcome {
        self.take_interrupts(self.board.clock);
        let address = self.cpu.counter;
        if !is_routine(&self.board, address) {
            let keys = self.board.ram[kernal::at::KEY_COUNT];
            let result = self.run_instructions();
            self.has_own_keys |= self.board.ram[kernal::at::KEY_COUNT] > keys;
            return result;
        }
        self.board.check_rom(address)?;
        self.unknowns.hand_over()?;
        self.board.clock.charge(RETURN);
        if self.serve(address)? == Exit::Return {
            self.return_from_routine();
        }
        Ok(())
    }
}
