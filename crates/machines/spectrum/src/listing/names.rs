//! The names that a program gives to its variables, so that `ln` or `INK` is not taken for a keyword.

use std::collections::BTreeSet;

use super::Unit;
use crate::basic::decode::{Initial, without_hidden_numbers};
use crate::basic::{Kind, program_bytes, stored_lines, variable_bytes, variable_records};
use crate::board::Board;
use crate::number::Number;
use crate::token;

#[derive(Default)]
pub struct Names {
    as_spelled: BTreeSet<Vec<u8>>,
    in_lower_case: BTreeSet<Vec<u8>>,
}

impl Names {
    pub(super) fn has_spelling(&self, word: &[u8]) -> bool {
        self.as_spelled.contains(word)
    }

    pub(super) fn has(&self, word: &[u8]) -> bool {
        self.in_lower_case.contains(&word.to_ascii_lowercase())
    }

    fn add(&mut self, word: &[u8]) {
        self.as_spelled.insert(word.to_vec());
        self.in_lower_case.insert(word.to_ascii_lowercase());
    }

    /// Takes the words that `LET`, `READ` and `INPUT` assign to.
    pub(super) fn gather(&mut self, line: &[Unit]) {
        let codes: Vec<u8> = line.iter().map(|unit| unit.code).collect();
        let outside_strings = codes.split(|&code| code == b'"').step_by(2);
        let is_word = |a: &u8, b: &u8| a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric();
        let pieces =
            outside_strings.flat_map(|part| part.chunk_by(is_word)).filter(|it| *it != b" ");
        let mut pieces = pieces.peekable();
        let (mut statement, mut depth) = (0, 0_usize);
        while let Some(piece) = pieces.next() {
            let is = |word: &[u8], code| piece.eq_ignore_ascii_case(word) || piece == [code];
            let ends_item = pieces.peek().is_none_or(|next| b",;:'".contains(&next[0]));
            match piece[0] {
                _ if statement == 0 && is(b"REM", token::REM) => return,
                _ if statement == 0 && is(b"LET", token::LET) => statement = token::LET,
                _ if is(b"READ", token::READ) || is(b"INPUT", token::INPUT) => {
                    statement = token::READ
                }
                b':' => (statement, depth) = (0, 0),
                b'(' => depth += 1,
                b')' => depth = depth.saturating_sub(1),
                b'=' if statement == token::LET && depth == 0 => statement = b'=',
                _ if depth > 0 || piece.len() < 2 => {}
                _ if statement == token::LET || statement == token::READ && ends_item => {
                    self.add(piece)
                }
                _ => {}
            }
        }
    }

    /// Those of the program in memory, and of its variables.
    pub fn in_memory(board: &Board) -> Self {
        let mut names = Self::default();
        for line in stored_lines(program_bytes(board)) {
            names.gather(&Unit::all_of(without_hidden_numbers(line.body).trim_ascii_end()));
        }
        for record in variable_records(variable_bytes(board)) {
            if Kind::of(record[0]) == Kind::LongNumber {
                let rest = record[1..record.len() - Number::SIZE].iter().map(|code| code & 0x7f);
                names.add(
                    &std::iter::once(Initial(record[0]).letter()).chain(rest).collect::<Vec<_>>(),
                );
            }
        }
        names
    }
}
