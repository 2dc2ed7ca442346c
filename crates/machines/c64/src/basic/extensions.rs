//! The ways in which a program has hooked its own machine code into the interpreter.

use super::{at, chrget, default_vector};
use crate::board::{HIGH_ROM, Ram};
use crate::kernal;

/// While there are any, statements run one at a time, by way of their vector.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Extensions {
    /// The test for RUN/STOP before each statement leads to the program's code.
    pub tests_stop: bool,
    /// A wedge in CHRGET. It gets to see the first character of each statement.
    pub has_wedge: bool,
    /// If the program's code reads operands, what it has made of this statement's so far.
    pub operands: Option<Vec<Operand>>,
}

/// Only running the program's code shows where an operand ends, and of which type it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Operand {
    pub end: u16,
    pub is_string: bool,
}

impl Extensions {
    /// The answer is watched.
    pub fn find(ram: &mut Ram) -> Option<Self> {
        use kernal::at::{OUTPUT_VECTOR, STOP_VECTOR};
        let vectors = [at::STATEMENT_VECTOR, at::OPERAND_VECTOR, OUTPUT_VECTOR, STOP_VECTOR];
        for vector in vectors.map(usize::from) {
            ram.watch(vector..vector + 2);
        }
        let has_wedge = chrget::has_wedge(ram);
        // Pointed elsewhere in the ROM, the vector just disables the key.
        let tests_stop = ram.word(STOP_VECTOR) < HIGH_ROM;
        let operands = is_hooked(ram, at::OPERAND_VECTOR).then(Vec::new);
        let others = is_hooked(ram, at::STATEMENT_VECTOR) || kernal::is_hooked(ram, OUTPUT_VECTOR);
        (has_wedge || tests_stop || operands.is_some() || others).then_some(Self {
            tests_stop,
            has_wedge,
            operands,
        })
    }
}

/// For one of BASIC's own vectors.
pub fn is_hooked(ram: &Ram, vector: u16) -> bool {
    ram.word(vector) != default_vector(vector)
}
