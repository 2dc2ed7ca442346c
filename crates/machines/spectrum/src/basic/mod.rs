//! Runs BASIC: the program's flow, its variables, and its statements.

mod areas;
mod arrays;
mod commands;
mod decoded;
mod ending;
mod execute;
mod flow;
mod functions;
mod inspect;
mod list;
mod loops;
mod nesting;
mod places;
mod program;
mod strings;
mod timex;
mod variables;

pub use areas::{END_MARKER, SAFETY_MARGIN, cost_of_moving};
pub use decoded::Decoded;
pub use flow::{DIRECT_COMMAND, Flow};
pub use inspect::variable_key;
pub use places::Places;
pub use program::{LINE_HEADER, line_record, stored_lines};
pub use variables::{Kind, variable_records};

use crate::computer::Computer;
use crate::number::{Number, Slice};
use crate::report::Report;

/// What the statement that is running has in hand. The original keeps it on its two stacks.
#[derive(Clone, Default, Hash)]
pub struct Evaluation {
    /// The calculator's stack. Machine code finds it in memory.
    pub stack: Vec<Number>,
    target: variables::Target,
    /// The name of a number that its assignment will create.
    new_name: Vec<u8>,
    subscripts: Vec<arrays::Access>,
    calls: Vec<nesting::Call>,
    nests: Vec<nesting::Nest>,
}

impl Evaluation {
    pub fn clear(&mut self) {
        self.stack.clear();
        self.subscripts.clear();
        self.calls.clear();
        self.nests.clear();
    }
}

impl Computer {
    #[inline]
    pub fn push(&mut self, value: impl Into<Number>) {
        self.evaluation.stack.push(value.into());
    }

    /// Only machine code can have left the stack short.
    #[inline]
    pub fn pop(&mut self) -> Number {
        self.evaluation.stack.pop().unwrap_or_default()
    }

    /// In the order in which they were pushed.
    #[inline]
    pub fn pop_pair(&mut self) -> (Number, Number) {
        let second = self.pop();
        (self.pop(), second)
    }

    #[inline]
    pub fn pop_slice(&mut self) -> Slice {
        self.pop().into()
    }

    pub fn pop_bytes(&mut self) -> Vec<u8> {
        let slice = self.pop_slice();
        self.bytes(slice).to_vec()
    }

    #[inline]
    pub fn pop_word(&mut self) -> Result<u16, Report> {
        let value = self.pop();
        self.calculator().word(value)
    }

    pub fn pop_byte(&mut self) -> Result<u8, Report> {
        let value = self.pop();
        self.calculator().byte(value)
    }

    pub fn pop_signed_byte(&mut self) -> Result<i16, Report> {
        let value = self.pop();
        self.calculator().signed_byte(value)
    }

    /// Two coordinates, in the order in which they were pushed. Their signs are dropped.
    pub fn pop_coordinates(&mut self) -> Result<(u8, u8), Report> {
        let second = self.pop_signed_byte()?.unsigned_abs() as u8;
        Ok((self.pop_signed_byte()?.unsigned_abs() as u8, second))
    }

    #[inline]
    pub fn bytes(&self, slice: Slice) -> &[u8] {
        self.memory.slice(slice.address, slice.length)
    }
}
