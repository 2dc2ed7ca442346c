//! The cache of decoded statements, and of where jumps land.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::searches::Searches;
use crate::basic::decode::Code;
use crate::board::Board;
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
    pub fn refresh(&mut self, searches: &mut Searches) {
        if searches.program_changed {
            searches.program_changed = false;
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
    pub fn statement(&mut self, board: &Board) -> &Arc<Code> {
        let offset = usize::from(board.word(CH_ADD).wrapping_sub(board.word(PROG)));
        if self.statements.get(offset).is_none_or(Option::is_none) {
            self.decode_statement(offset, board);
        }
        self.statements.get(offset).and_then(Option::as_ref).unwrap_or(&self.fleeting)
    }

    #[cold]
    fn decode_statement(&mut self, offset: usize, board: &Board) {
        let code = Arc::new(Code::statement(board.bytes_from(board.word(CH_ADD)), board.model));
        if !is_in_program(board, code.length) {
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
    pub fn expression(&mut self, board: &Board) -> Arc<Code> {
        let address = board.word(CH_ADD);
        if let Some(code) = self.expressions.get(&address) {
            return Arc::clone(code);
        }
        let is_in_workspace = (board.word(WORKSP)..board.word(STKBOT)).contains(&address);
        let code =
            Arc::new(Code::expression(board.bytes_from(address), is_in_workspace, board.model));
        if is_in_program(board, code.length) {
            self.expressions.insert(address, Arc::clone(&code));
        }
        code
    }

    #[inline]
    pub fn landing(&self, destination: Destination) -> Option<&Landing> {
        let (known, landing) = self.landings.get(slot(destination))?.as_ref()?;
        (*known == destination).then_some(landing)
    }

    pub fn remember(&mut self, destination: Destination, landing: Landing, board: &Board) {
        if is_in_program(board, 0) {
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
fn is_in_program(board: &Board, length: u16) -> bool {
    let start = board.word(CH_ADD);
    start >= board.word(PROG) && start.saturating_add(length) < board.word(VARS)
}
