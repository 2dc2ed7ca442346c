//! Starting afresh, reports, the interrupt, and the ways back into BASIC.

use super::{Served, inline_byte, pop_saved_word};
use crate::basic::{Interpreter, charge_move};
use crate::interrupt;
use crate::report::Report;
use crate::rom::address::*;
use crate::rom::image;
use crate::schedule::{Halt, Step, Task};
use crate::sysvar::RAMTOP;

/// The report that a jump to an address gives.
fn report_at(routine: u16) -> Option<Report> {
    Some(match routine {
        0x1bb0 => Report::Ok,
        0x1dd8 => Report::NextWithoutFor,
        0x0670 | 0x1c2e => Report::VariableNotFound,
        0x2a20 => Report::SubscriptWrong,
        0x1f15 => Report::OutOfMemory,
        0x0c86 => Report::OutOfScreen,
        0x31ad | 0x3703 => Report::NumberTooBig,
        0x1cee => Report::Stop,
        0x34e7 | 0x371a => Report::InvalidArgument,
        0x046c | 0x1e9f | 0x24f9 => Report::IntegerOutOfRange,
        0x1c8a | 0x21ce => Report::Nonsense,
        0x0552 | 0x0d00 => Report::BreakContinueRepeats,
        0x1e08 => Report::OutOfData,
        0x0642 | 0x1765 => Report::InvalidFileName,
        0x21d4 => Report::StopInInput,
        0x1d84 => Report::ForWithoutNext,
        INVALID_DEVICE => Report::InvalidDevice,
        0x2244 => Report::InvalidColour,
        0x1b7b => Report::BreakIntoProgram,
        0x1eda => Report::RamtopNoGood,
        0x1bec => Report::StatementLost,
        0x160e | 0x1725 => Report::InvalidStream,
        0x2812 => Report::FnWithoutDef,
        0x288b => Report::ParameterError,
        0x0806 => Report::TapeLoadingError,
        _ => return None,
    })
}

pub fn serve(basic: &mut Interpreter, routine: u16) -> Served {
    match routine {
        RESET | START if routine == RESET || basic.board.cpu.a() == 0 => {
            basic.reset();
            basic.greet()?
        }
        START => {
            basic.board.set_word(RAMTOP, basic.board.cpu.de);
            basic.start_afresh();
            basic.greet()?;
        }
        NEW => {
            basic.start_afresh();
            basic.greet()?
        }
        WARM_START => {
            basic.restore_settings();
            basic.greet()?
        }
        EDITOR_LOOP | EDITOR_LOOP_UNLISTED => basic.return_to_editor("")?,
        ERROR | ERROR_IN_L => {
            let code = if routine == ERROR { inline_byte(basic) } else { basic.board.cpu.hl as u8 };
            basic.fail(code.wrapping_add(1));
            return Err(Halt::Abandon);
        }
        REPORT => return_to_basic(basic, Task::Report),
        STATEMENT_RETURN | STATEMENT_RETURN_UNBROKEN => {
            return_to_basic(basic, Task::AfterStatement);
        }
        INTERRUPT | INTERRUPT_PREPARED | INTERRUPT_COUNTING => {
            if routine != INTERRUPT {
                basic.board.cpu.hl = pop_saved_word(basic);
                basic.board.cpu.af = pop_saved_word(basic);
            }
            interrupt::serve(basic.board);
            (basic.board.cpu.iff1, basic.board.cpu.iff2) = (true, true);
        }
        RETURN => {}
        JUMP_TO_HL | SECOND_JUMP_TO_HL => basic.return_by(basic.board.cpu.hl),
        RETURN_ADDRESS_TO_HL => basic.board.cpu.hl = basic.board.cpu.pc,
        COPY_BYTES => copy_bytes(basic)?,
        _ => return report_at(routine).map_or(Ok(None), |report| Err(report.into())),
    }
    Ok(Some(()))
}

fn return_to_basic(basic: &mut Interpreter, task: Task) {
    basic.abandon_tasks();
    basic.board.keyboard.forget_break();
    basic.schedule.tasks.push(task);
}

/// A byte at a time, as `LDIR` does, since programs fill memory with overlapping stretches.
fn copy_bytes(basic: &mut Interpreter) -> Step {
    charge_move(basic.board, basic.board.cpu.de, basic.board.cpu.bc);
    for _ in 0..=basic.board.cpu.bc.wrapping_sub(1) {
        let byte = image::read(basic.board, basic.board.cpu.hl)?;
        basic.poke(basic.board.cpu.de, byte);
        basic.board.cpu.hl = basic.board.cpu.hl.wrapping_add(1);
        basic.board.cpu.de = basic.board.cpu.de.wrapping_add(1);
    }
    basic.board.cpu.bc = 0;
    Ok(())
}
