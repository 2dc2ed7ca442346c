//! Serves the calls that machine code makes to the ROM, with the registers that it would use.

mod control;
mod graphics;
mod keys;
mod memory;
mod numbers;
mod printing;
mod statements;
mod tape;
mod timex;
mod variables;

use crate::computer::Computer;
use crate::cost;
use crate::schedule::Step;

/// `None` for an address that is not one of the service's own.
type Served = Step<Option<()>>;

const SERVICES: [fn(&mut Computer, u16) -> Served; 11] = [
    Computer::serve_printing,
    Computer::serve_numbers,
    Computer::serve_control,
    Computer::serve_keys_and_sound,
    Computer::serve_screen,
    Computer::serve_graphics,
    Computer::serve_memory,
    Computer::serve_statements,
    Computer::serve_parameters,
    Computer::serve_variables,
    Computer::serve_tape,
];

impl Computer {
    /// Returns to the caller first, so that a routine which has to wait can simply start a task.
    pub(super) fn serve_rom_call(&mut self) -> Step {
        let called = self.registers.pc;
        self.registers.pc = self.pop_stack_word();
        self.charge(cost::ROM_CALL);
        let routine = if self.model.is_timex() { timex::on_48k(called) } else { Some(called) };
        if let Some(routine) = routine {
            for service in SERVICES {
                if service(self, routine)?.is_some() {
                    return Ok(());
                }
            }
        }
        self.lack_rom(format!("ROM call {called}"))
    }

    fn lack_rom<T>(&mut self, thing: String) -> Step<T> {
        self.lack(thing, "typein has no ROM, and no routine of its own for that address")
    }

    /// For a way into the middle of a routine: a word that the caller pushed in the routine's stead,
    /// above its return address.
    fn pop_saved_word(&mut self) -> u16 {
        let below = self.pop_stack_word();
        std::mem::replace(&mut self.registers.pc, below)
    }

    /// Goes on at another address before returning to the caller.
    fn return_by(&mut self, address: u16) {
        self.push_word(self.registers.pc);
        self.registers.pc = address;
    }

    /// The same for one of the ROM's routines, wherever this model has it.
    pub(super) fn go_on_with(&mut self, routine: u16) {
        self.return_by(if self.model.is_timex() { timex::address_of(routine) } else { routine });
    }
}
