//! The prompt: typed lines, which are stored or run.

use super::token::{self, Symbol};
use super::{Basic, at, program};
use crate::rom::entry::MAIN_LINE_READ;
use crate::trap::{Error, Result};

const DIRECT: u8 = 0xff;
const BUFFER_SIZE: usize = 0x100;

const TOKENISE_CHARACTER: u32 = 300;

impl Basic<'_> {
    pub fn is_direct(&self) -> bool {
        self.board.ram[at::LINE + 1] == DIRECT
    }

    /// The line that an error would name.
    pub fn current_line(&self) -> Option<u16> {
        (!self.is_direct()).then(|| self.board.ram.word(at::LINE))
    }

    pub fn enter_direct_mode(&mut self) {
        self.board.ram.set(at::LINE + 1, DIRECT);
        self.state.statement = at::INPUT_BUFFER;
    }

    /// A command is about to run, so whatever stopped before it has not ended the program.
    pub fn begin_command(&mut self) {
        self.state.ending = None;
    }

    pub fn enter_prompt(&mut self) {
        self.control.enter_prompt();
        self.cpu.forget_taint();
        self.io.console.stop_editing();
    }

    /// Takes one line from the editor.
    pub fn run_prompt(&mut self) -> Result {
        self.read_line()?;
        if !self.typed_from(at::INPUT_BUFFER).trim_ascii().is_empty() {
            self.state.end = None;
        }
        self.go_to(at::INPUT_BUFFER - 1);
        self.run_code_at(MAIN_LINE_READ);
        Ok(())
    }

    fn typed_from(&self, address: u16) -> &[u8] {
        let rest = self.board.ram.slice(address, BUFFER_SIZE);
        rest.split(|&byte| byte == 0).next().unwrap_or_default()
    }

    /// Puts the tokens of the rest of the line at the start of the buffer, and gives their number.
    pub fn tokenise_typed_line(&mut self) -> u8 {
        let typed = self.typed_from(at::INPUT_BUFFER + u16::from(self.board.ram[at::TEXT]));
        let symbols: Vec<_> = typed.iter().copied().map(Symbol::Typed).collect();
        self.board.clock.charge(TOKENISE_CHARACTER * symbols.len() as u32);
        let keywords: Vec<_> = self.keywords().collect();
        let keywords: Vec<_> = keywords.iter().map(Vec::as_slice).collect();
        let stored = token::tokenise_with(&symbols, &keywords);
        // The zeros look like the end of a program.
        let tokens: Vec<u8> = stored.iter().map(|stored| stored.byte).chain([0; 3]).collect();
        self.board.ram.write(at::INPUT_BUFFER, &tokens);
        self.go_to(at::INPUT_BUFFER - 1);
        stored.len() as u8
    }

    /// Puts back lines that were typed and never saved, if they fit.
    pub fn restore_program(&mut self, lines: &[u8]) -> bool {
        let ram = &mut self.board.ram;
        let fits =
            usize::from(ram.word(at::PROGRAM)) + lines.len() <= ram.word(at::MEMORY_END).into();
        if fits {
            program::load(ram, lines);
            self.state.is_edited = true;
            self.clear();
        }
        fits
    }

    /// Stores the tokens in the buffer under the line number that was read last.
    pub fn store_typed_line(&mut self, length: u8) -> Result {
        let ram = &mut self.board.ram;
        let (number, tokens) =
            (ram.word(at::WORD), ram.slice(at::INPUT_BUFFER, length.into()).to_vec());
        if !program::put_line(ram, &mut self.board.clock, number, &tokens) {
            return Err(Error::OUT_OF_MEMORY.into());
        }
        self.state.is_edited = true;
        self.clear();
        Ok(())
    }
}
