//! Serves the calls that machine code makes to the ROM, with the registers that it would use.

pub mod address;
mod calculator;
mod control;
mod graphics;
pub mod image;
mod keys;
mod late;
mod memory;
mod numbers;
mod printing;
mod statements;
mod tape;
mod timex;
mod variables;

use crate::basic::Interpreter;
use crate::cost;
use crate::devices::tape::Deck;
use crate::lack::Lack;
use crate::schedule::Step;

/// `None` for an address that is not one of the service's own.
type Served = Step<Option<()>>;

const SERVICES: [fn(&mut Interpreter, u16) -> Served; 13] = [
    printing::serve,
    numbers::serve,
    control::serve,
    keys::serve,
    graphics::serve_screen,
    graphics::serve_pixels,
    memory::serve,
    statements::serve,
    statements::serve_parameters,
    variables::serve,
    late::serve_printing,
    late::serve_screen,
    late::serve_control,
];

/// Returns to the caller first, so that a routine which has to wait can simply start a task.
pub fn serve_call(basic: &mut Interpreter, deck: &mut Deck) -> Step {
    let called = basic.board.cpu.pc;
    basic.board.cpu.pc = basic.pop_stack_word();

    let routine = if basic.board.model.is_timex() { timex::on_48k(called) } else { Some(called) };
    if let Some(routine) = routine {
        let routine = late::equivalent(&mut basic.board.cpu, routine);
        basic.board.charge(cost_of_entering(routine));
        for service in SERVICES {
            if service(basic, routine)?.is_some() {
                return Ok(());
            }
        }
        if tape::serve(basic, deck, routine)?.is_some() {
            return Ok(());
        }
    }
    Err(Lack::RomCall(called).into())
}

/// For a way into the middle of a routine: a word that the caller pushed in the routine's stead,
/// above its return address.
fn pop_saved_word(basic: &mut Interpreter) -> u16 {
    let below = basic.pop_stack_word();
    std::mem::replace(&mut basic.board.cpu.pc, below)
}

/// The same for one of the ROM's routines, wherever this model has it.
fn go_on_with(basic: &mut Interpreter, routine: u16) {
    basic.return_by(if basic.board.model.is_timex() {
        timex::address_of(routine)
    } else {
        routine
    });
}

/// The byte at the program counter, for the calls that are followed by their operands.
fn inline_byte(basic: &mut Interpreter) -> u8 {
    let byte = basic.board.byte(basic.board.cpu.pc);
    basic.board.cpu.pc = basic.board.cpu.pc.wrapping_add(1);
    byte
}

/// Besides the work that BASIC is charged for too.
fn cost_of_entering(routine: u16) -> u64 {
    use address::*;
    match routine {
        RETURN => cost::ROM_RETURN,

        OPEN_STREAM => cost::ROM_OPEN,
        KEY_SCAN | KEYBOARD => cost::ROM_KEY_SCAN,
        PIXEL_ADDRESS => cost::ROM_PIXEL_ADDRESS,
        CALCULATOR | CALCULATOR_DIRECTLY => cost::ROM_CALCULATOR,

        _ => cost::ROM_CALL,
    }
}
