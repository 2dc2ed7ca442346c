//! Our routines for the ROM's entry points, by subject. Comments give the names that manuals use.

mod arithmetic;
mod conversions;
mod files;
mod prompt;
mod screen;
mod statements;
mod strings;
mod system;
mod text;

use super::{Exit, is_routine};
use crate::computer::Computer;
use crate::hardware::PORT_DIRECTION;
use crate::kernal;
use crate::rom::{self, entries};
use crate::trap::{Missing, Outcome};

type Group = fn(&mut Computer, u16) -> Outcome<Exit>;

const GROUPS: [Group; 10] = [
    |computer, address| Ok(computer.interrupt_call(address)),
    |computer, address| Ok(computer.screen_call(address)),
    Computer::system_call,
    Computer::file_call,
    Computer::text_call,
    Computer::string_call,
    Computer::conversion_call,
    Computer::arithmetic_call,
    Computer::prompt_call,
    Computer::statement_call,
];

/// Whether an address is in the ROM and none of our routines answers there. It is found out by
/// trying, so that there is no second list of them to keep true.
pub fn lacks_routine(address: u16) -> bool {
    let mut computer = Computer::default();
    computer.board.ram.set_bytes(PORT_DIRECTION, kernal::USUAL_PORT);
    is_routine(&computer.board, address)
        && computer.serve(address) == Err(Missing::RomRoutine(address).into())
}

impl Computer {
    pub(super) fn serve(&mut self, address: u16) -> Outcome<Exit> {
        let address = match entries::jump(address) {
            Some(vector @ ..rom::KERNAL) => return Ok(self.jump_through(vector)),
            Some(routine) => routine,
            None if address < rom::BASIC => return Ok(self.reader_call(address)),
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
        let jumps = (entries::JUMP_TABLE..).step_by(3).take(entries::JUMPS.len());
        let vectors = kernal::VECTORS.into_iter().chain(crate::basic::VECTORS);
        // LEFT$, RIGHT$ and MID$ find their arguments on the machine's stack, where ours are not.
        let [functions @ .., _, _, _] = entries::FUNCTIONS;
        let all = jumps.chain(vectors).chain(entries::STATEMENTS).chain(functions);
        assert_eq!(all.filter(|&address| lacks_routine(address)).collect::<Vec<_>>(), [0; 0]);
    }
}
