//! The cache of decoded statements, and of where jumps land.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::Model;
use crate::code::Code;
use crate::memory::Memory;
use crate::sysvar::{CH_ADD, PROG, STKBOT, VARS, WORKSP};

const LANDINGS: usize = 512;
/// Spreads line numbers, which mostly go up in tens, over the landings.
const SPREAD: usize = 0x9e37;

/// The statement that a jump comes to, and the time that the original takes to find it.
#[derive(Clone, Copy)]
pub struct Landing {
    pub line: u16,
    pub statement: u8,
    pub address: u16,
    pub next_line: u16,
    pub cycles: u32,
}

/// A line and a statement.
type Destination = (u16, u8);

#[derive(Default)]
pub struct Decoded {
    /// For each byte of the program, the statement that starts there.
    statements: Vec<Option<Arc<Code>>>,
    /// The addresses that have an entry above, so that forgetting them is quick.
    filled: Vec<usize>,
    expressions: BTreeMap<u16, Arc<Code>>,
    landings: Vec<Option<(Destination, Landing)>>,
    /// Code from outside the program, such as a direct command, which may move at any time.
    fleeting: Arc<Code>,
}

impl Decoded {
    /// Drops everything if the program has changed.
    #[inline]
    pub fn refresh(&mut self, memory: &mut Memory) {
        if *memory.program_changed {
            *memory.program_changed = false;
            self.forget();
        }
    }

    #[cold]
    fn forget(&mut self) {
        for offset in self.filled.drain(..) {
            self.statements[offset] = None;
        }
        self.expressions.clear();
        self.landings.clear();
    }

    /// The statement at CH ADD.
    #[inline(always)]
    pub fn statement(&mut self, memory: &Memory, model: Model) -> &Arc<Code> {
        let offset = usize::from(memory.word(CH_ADD).wrapping_sub(memory.word(PROG)));
        if self.statements.get(offset).is_none_or(Option::is_none) {
            self.decode_statement(offset, memory, model);
        }
        self.statements.get(offset).and_then(Option::as_ref).unwrap_or(&self.fleeting)
    }

    #[cold]
    fn decode_statement(&mut self, offset: usize, memory: &Memory, model: Model) {
        let code = Arc::new(Code::statement(memory.from(memory.word(CH_ADD)), model));
        if !is_in_program(memory, code.length) {
            self.fleeting = code;
            return;
        }
        if self.statements.len() <= offset {
            self.statements.resize(offset + 1, None);
        }
        self.statements[offset] = Some(code);
        self.filled.push(offset);
    }

    /// The expression at CH ADD.
    pub fn expression(&mut self, memory: &Memory, model: Model) -> Arc<Code> {
        let address = memory.word(CH_ADD);
        if let Some(code) = self.expressions.get(&address) {
            return Arc::clone(code);
        }
        let is_in_workspace = (memory.word(WORKSP)..memory.word(STKBOT)).contains(&address);
        let code = Arc::new(Code::expression(memory.from(address), is_in_workspace, model));
        if is_in_program(memory, code.length) {
            self.expressions.insert(address, Arc::clone(&code));
        }
        code
    }

    #[inline]
    pub fn landing(&self, destination: Destination) -> Option<&Landing> {
        let (known, landing) = self.landings.get(slot(destination))?.as_ref()?;
        (*known == destination).then_some(landing)
    }

    pub fn remember(&mut self, destination: Destination, landing: Landing, memory: &Memory) {
        if is_in_program(memory, 0) {
            self.landings.resize(LANDINGS, None);
            self.landings[slot(destination)] = Some((destination, landing));
        }
    }
}

#[inline]
fn slot((line, statement): Destination) -> usize {
    (((usize::from(line) * SPREAD) >> 7) + usize::from(statement)) % LANDINGS
}

/// Whether so many bytes from CH ADD are, and so are watched for changes.
fn is_in_program(memory: &Memory, length: u16) -> bool {
    let start = memory.word(CH_ADD);
    start >= memory.word(PROG) && start.saturating_add(length) < memory.word(VARS)
}
