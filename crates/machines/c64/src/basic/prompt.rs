//! The prompt: typed lines, which are stored or run.

use super::token::{self, Symbol};
use super::{at, program};
use crate::computer::Computer;
use crate::trap::{Error, Outcome};

/// INLIN, with which a program's own prompt reads a line.
pub const READ_LINE: u16 = 0xa560;
/// Where a line in the input buffer starts on its way, which programs can hook at several points.
pub const TAKE_LINE: u16 = 0xa48a;
const DIRECT: u8 = 0xff;
const BUFFER_SIZE: usize = 0x100;

const TOKENISE_CHARACTER: u32 = 300;

impl Computer {
    pub fn is_direct(&self) -> bool {
        self.board.ram[at::LINE + 1] == DIRECT
    }

    /// The line that an error would name.
    pub fn current_line(&self) -> Option<u16> {
        (!self.is_direct()).then(|| self.board.ram.word(at::LINE))
    }

    pub fn enter_direct_mode(&mut self) {
        self.board.ram.set(at::LINE + 1, DIRECT);
        self.basic.statement = at::INPUT_BUFFER;
    }

    /// Takes one line from the editor.
    pub fn run_prompt(&mut self) -> Outcome {
        self.read_line()?;
        if !self.typed_from(at::INPUT_BUFFER).trim_ascii().is_empty() {
            self.outcome = None;
        }
        self.go_to(at::INPUT_BUFFER - 1);
        self.run_code_at(TAKE_LINE);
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

    /// Stores the tokens in the buffer under the line number that was read last.
    pub fn store_typed_line(&mut self, length: u8) -> Outcome {
        let ram = &mut self.board.ram;
        let (number, tokens) =
            (ram.word(at::WORD), ram.slice(at::INPUT_BUFFER, length.into()).to_vec());
        if !program::put_line(ram, &mut self.board.clock, number, &tokens) {
            return Err(Error::OUT_OF_MEMORY.into());
        }
        self.is_edited = true;
        self.clear();
        Ok(())
    }
}
