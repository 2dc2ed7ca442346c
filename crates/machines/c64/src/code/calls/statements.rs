//! Running statements, and work on the program: finding, linking and listing its lines.

use crate::basic::op::Entry;
use crate::basic::{self, at, program, token};
use crate::code::hooks::AFTER_HOOK;
use crate::code::processor::{CARRY, ZERO};
use crate::code::{AFTER_CHANNEL, AFTER_STATEMENT, AFTER_SYS, Exit, has_wedge};
use crate::computer::{Activity, Computer};
use crate::rom::entries;
use crate::trap::{Error, Outcome};

pub const NEW: u16 = 0xa644;
const AFTER_FIRST_CHARACTER: u16 = 0xa7e7;

// The stages of LIST that a program's own routine for tokens goes on with.
const LIST_LINE: u16 = 0xa6c9;
const LIST_LAST_LETTER: u16 = 0xa6ef;
const LIST_CHARACTER: u16 = 0xa6f3;
/// Where LIST keeps its place in the line while it spells a keyword.
const LISTED: u16 = at::TARGET;

/// What BASIC keeps free on the stack.
const STACK_RESERVE: u16 = 62;

const CHECK_STACK: u32 = 16;
const SEARCH_STACK: u32 = 19;
const SET_POINTER: u32 = 9;

impl Computer {
    pub(super) fn statement_call(&mut self, address: u16) -> Outcome<Exit> {
        match address {
            AFTER_SYS => {
                self.keep_registers();
                return Ok(Exit::Return);
            }
            AFTER_HOOK => return Ok(self.go_on_with_errand()),
            AFTER_CHANNEL => self.return_value(),
            // NEWSTT.
            AFTER_STATEMENT | 0xa7ae | 0xa7b1 => {
                self.board.check_basic()?;
                self.activity = Activity::Statements;
            }
            // GONE: by way of its vector, after that, and after its first character has been read.
            0xa7e1 => return Ok(self.jump_through(at::STATEMENT_VECTOR)),
            0xa7e4 if has_wedge(&mut self.board.ram) => {
                return Ok(self.read_through_wedge(AFTER_FIRST_CHARACTER));
            }
            0xa7e4 | AFTER_FIRST_CHARACTER => {
                self.board.check_basic()?;
                let text = self.board.ram.word(at::TEXT);
                self.go_to(text.wrapping_sub((address == AFTER_FIRST_CHARACTER).into()));
                self.activity = Activity::Enter(Entry::Statement);
            }
            0xa7ed | 0xa7ef => self.call_statement(None),
            _ => return self.program_call(address),
        }
        Ok(Exit::Elsewhere)
    }

    /// Loops and subroutines need the stack, so the caller's address is kept elsewhere meanwhile.
    fn call_statement(&mut self, keyword: Option<u8>) {
        let back = self.pull_return();
        let back = if back == AFTER_SYS { self.pull_return() } else { back };
        self.activity = Activity::Enter(Entry::Called { keyword, back });
    }

    fn program_call(&mut self, address: u16) -> Outcome<Exit> {
        let (ram, clock) = (&mut self.board.ram, &mut self.board.clock);
        match address {
            // NEW, RUNC, CLEAR and STKINI empty the stack, all but their return address.
            NEW | 0xa659 | 0xa65c | 0xa65e | 0xa660 | 0xa663 | 0xa67a | 0xa67e | 0xa871 => {
                let back = self.pull_return();
                match address {
                    NEW => self.erase_program(),
                    0xa659 | 0xa871 => self.restart(),
                    0xa663 => self.clear_variables(),
                    0xa67a => self.empty_stack(),
                    0xa67e => self.drop_frames(),
                    _ => self.clear(),
                }
                // After SYS, the statement's own return address has gone with the rest.
                if back == AFTER_SYS {
                    self.push_return(AFTER_STATEMENT);
                }
                self.push_return(back);
            }
            // GETSTK: is there room for A more words?
            0xa3fb => {
                clock.charge(CHECK_STACK);
                if u16::from(self.cpu.stack_pointer) < 2 * u16::from(self.cpu.a) + STACK_RESERVE {
                    return Err(Error::OUT_OF_MEMORY.into());
                }
                self.cpu.x = self.cpu.stack_pointer;
            }
            // FNDFOR looks beneath its own return address and its caller's.
            0xa38a => {
                clock.charge(SEARCH_STACK);
                let (pointer, mark, is_found) =
                    self.search_stack(self.cpu.stack_pointer.wrapping_add(4));
                (self.cpu.x, self.cpu.a) = (pointer, mark);
                self.cpu.set_flag(ZERO, is_found);
            }
            // LNKPRG, which leaves the address of the program's end; STXTPT; RESTORE.
            0xa533 => {
                let end = program::relink(ram, clock);
                ram.set_word(at::POINTER, end);
            }
            0xa68e => ram.set_word(at::TEXT, ram.word(at::PROGRAM).wrapping_sub(1)),
            0xa81d => self.restore(),
            // The end of RESTORE, for the address in A and Y, and the same with a borrow to pay.
            0xa824 | 0xa827 => {
                clock.charge(SET_POINTER);
                let borrows = address == 0xa824 && !self.cpu.flag(CARRY);
                self.cpu.y = self.cpu.y.wrapping_sub(borrows.into());
                ram.set_word(at::DATA, self.cpu.ay());
            }
            // FNDLIN, from the first line or from the one at A and X.
            0xa613 | 0xa617 => {
                let given = u16::from_le_bytes([self.cpu.a, self.cpu.x]);
                let start = if address == 0xa613 { ram.word(at::PROGRAM) } else { given };
                let search = program::search(ram, start, ram.word(at::WORD));
                clock.charge(search.cycles);
                ram.set_word(at::LINE_ADDRESS, search.address);
                self.cpu.set_flag(CARRY, search.is_found);
            }
            // GOTO: with its number to be read, already read, and already found.
            0xa8a0 | 0xa8a3 => {
                if address == 0xa8a0 {
                    self.read_line_number()?;
                }
                let ram = &self.board.ram;
                self.go_to_line(ram.word(at::PROGRAM), ram.word(at::WORD))?;
            }
            0xa8c5 => ram.set_word(at::TEXT, ram.word(at::LINE_ADDRESS).wrapping_sub(1)),
            _ => match entries::token_of(&entries::STATEMENTS, token::END, address) {
                Some(keyword) => {
                    self.call_statement(Some(keyword));
                    return Ok(Exit::Elsewhere);
                }
                None => return self.list_call(address),
            },
        }
        Ok(Exit::Return)
    }

    /// Y is the place in the line, and A the byte there.
    fn list_call(&mut self, address: u16) -> Outcome<Exit> {
        let (cpu, ram) = (&mut self.cpu, &mut self.board.ram);
        let next = match address {
            LIST_LINE => return self.list_line().map(|_| Exit::Elsewhere),
            basic::LIST_TEXT => {
                cpu.a = b' ';
                LIST_LAST_LETTER
            }
            // QPLOP, and the same for what is known to be a token.
            0xa71a if ram[at::IS_QUOTED] >= 0x80 || token::keyword(cpu.a).is_none() => {
                LIST_CHARACTER
            }
            0xa71a | 0xa724 => {
                self.put_keyword(self.cpu.a);
                return Ok(self.list_next_byte());
            }
            LIST_LAST_LETTER => {
                (cpu.y, cpu.a) = (ram[LISTED], cpu.a & 0x7f);
                LIST_CHARACTER
            }
            LIST_CHARACTER => {
                if cpu.a == b'"' {
                    ram.set(at::IS_QUOTED, !ram[at::IS_QUOTED]);
                }
                self.put(self.cpu.a);
                return Ok(self.list_next_byte());
            }
            0xa700 => return Ok(self.list_next_byte()),
            _ => return Ok(Exit::NotMine),
        };
        Ok(self.jump_to(next))
    }

    fn list_next_byte(&mut self) -> Exit {
        let (cpu, ram) = (&mut self.cpu, &mut self.board.ram);
        let line = ram.word(at::LINE_ADDRESS);
        cpu.y = cpu.y.wrapping_add(1);
        cpu.load(ram[line.wrapping_add(cpu.y.into())]);
        if cpu.a != 0 && cpu.y != 0 {
            return self.jump_through(at::LIST_VECTOR);
        }
        ram.set_word(at::LINE_ADDRESS, ram.word(line));
        self.jump_to(LIST_LINE)
    }
}
